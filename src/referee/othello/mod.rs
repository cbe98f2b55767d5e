//! The referee for Othello.
//!
//! `dialect` finds a `seat` for each mode that the program offers. `campaign` plays games from them,
//! each with a `player` that has a purpose, and `run` logs every turn as the boards show it. `flips`,
//! `computer`, `results` and `course` judge the logs, and `goals` counts each case's trials.

mod bad_squares;
mod breakdown;
mod campaign;
mod computer;
mod counts;
mod course;
mod dialect;
mod drawing;
mod endgame;
mod first_moves;
mod flipping;
mod flips;
mod frames;
mod game;
mod goals;
mod hunt;
mod modes;
mod placing;
mod player;
mod probe;
mod reader;
mod reconcile;
mod results;
mod run;
mod scripts;
mod seat;
mod strength;
mod turn_line;
mod typing;
mod variety;

use super::Brief;
use crate::error::Result;
use crate::grade::Evidence;
use crate::reference::othello::Rules;
use campaign::Campaign;
use dialect::Dialect;

pub(super) fn judge(brief: &Brief, rules: &Rules) -> Result<Evidence> {
    let dialect = match Dialect::learn(brief, rules)? {
        Ok(dialect) => dialect,
        Err(evidence) => return Ok(evidence),
    };
    let campaign = Campaign::run(brief, &dialect)?;
    let judge = goals::Judge::new(brief, &dialect, &campaign)?;
    if let Some(problem) = judge.misunderstanding() {
        return Ok(super::tally::only_failure(brief.cases, None, &problem));
    }
    let mut evidence = Evidence {
        learnt: dialect.describe(),
        samples: campaign.samples(),
        ..Evidence::default()
    };
    evidence.learnt.extend(judge.describe());
    for case in brief.cases {
        evidence
            .results
            .push(judge.case(case, &mut evidence.notes)?);
    }
    judge.settle_untried(&mut evidence);
    Ok(evidence)
}
