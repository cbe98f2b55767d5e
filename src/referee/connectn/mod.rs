//! The referee for Connect N.
//!
//! `dialect` learns to play the program. `aim` lists the games that the cases call for, `planner`
//! or `adaptive` finds their moves, and `run` plays them. `blame` then looks at all the games
//! together to give each fault one cause, and `goals` counts each case's trials.

mod adaptive;
mod aim;
mod blame;
mod breakdown;
mod campaign;
mod dialect;
mod dialogue;
mod drawing;
mod false_wins;
mod fault;
mod game;
mod goals;
mod junk;
mod lure;
mod memory;
mod missed_wins;
mod moves;
mod names;
mod near_miss;
mod opening;
mod pattern;
mod planner;
mod probe;
mod reader;
mod reading;
mod run;
mod scripts;
mod stage;
mod steering;
mod steps;

use super::Brief;
use crate::error::Result;
use crate::grade::Evidence;
use crate::reference::connectn::Rules;
use campaign::Campaign;
use dialect::Dialect;

pub(super) fn judge(brief: &Brief, rules: &Rules) -> Result<Evidence> {
    let Some(program) = brief.contestant.program else {
        return Ok(Evidence::default());
    };
    let dialect = match Dialect::learn(brief, rules, program)? {
        Ok(dialect) => dialect,
        Err(evidence) => return Ok(evidence),
    };
    let campaign = Campaign::run(brief, &dialect)?;
    let mut evidence = Evidence {
        learnt: dialect.describe(),
        samples: campaign.samples(),
        ..Evidence::default()
    };
    let judge = goals::Judge {
        brief,
        dialect: &dialect,
        campaign: &campaign,
    };
    for case in brief.cases {
        evidence
            .results
            .push(judge.case(case, &mut evidence.notes)?);
    }
    campaign.settle_untried(brief, &mut evidence);
    Ok(evidence)
}
