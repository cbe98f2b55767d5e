//! Chooses which of a grade's runs are made again, and sorts them by finding.

use super::code::Code;
use super::leads::Runs;
use super::runs::{Concern, Run, Woven};
use super::{Context, Target};
use crate::error::Result;
use crate::grade::Evidence;
use crate::suite::Case;
use crate::workers::spread;

const OWN: usize = 5;
const OWN_GAMES: usize = 3;
const KINDRED: usize = 6;
const PASSING: usize = 24;

pub struct Sample<'a> {
    /// For each target.
    own: Vec<Vec<Run<'a>>>,
    /// For each target, the first with the same fault in the same game. That one has the runs.
    firsts: Vec<usize>,
    /// Examples of visible cases, each with its case.
    failing: Vec<(&'a Case, Run<'a>)>,
    passing: Vec<Run<'a>>,
}

/// The cases whose examples can be tried again: those that ran, and not under the sanitizers.
pub fn cases<'a>(context: &Context<'a>, evidence: &Evidence, is_wanted: bool) -> Vec<&'a Case> {
    let fits = |case: &&Case| {
        let result = evidence.results.iter().find(|it| it.case == case.name);
        result.is_some_and(|result| result.transcript.is_some())
            && !case.input().is_some_and(|input| input.checks_memory)
    };
    let cases = context.verbatim.iter().copied();
    cases.filter(|case| is_wanted && fits(case)).collect()
}

impl<'a> Sample<'a> {
    pub fn take(
        context: &Context,
        code: &Code,
        woven: &'a Woven<'a>,
        evidence: &'a Evidence,
        targets: &[Target],
    ) -> Result<Self> {
        let workers = context.judge.workers;
        let mut examples: Vec<_> = (woven.retrials.iter())
            .flat_map(|retrial| retrial.verdicts().map(move |verdict| (retrial, verdict)))
            .collect();
        examples.sort_by_key(|(_, verdict)| verdict.length);
        let examples = |most: usize, fits: &dyn Fn(&crate::transcript::Tested) -> bool| {
            let chosen = spread(examples.iter().filter(|(_, it)| fits(it)).collect(), most);
            workers.map(&chosen, |(retrial, it)| {
                Ok((it.case, Run::example(code, retrial, it.at)?))
            })
        };
        let identity = |it: &Target| {
            let run = &it.missteps(evidence).first()?.run;
            Some((it.problem(evidence).fault?.code, run, it.case.hidden))
        };
        let (mut own, mut firsts) = (Vec::new(), Vec::new());
        for (at, target) in targets.iter().enumerate() {
            let is_twin = |it: &Target| identity(it).is_some() && identity(it) == identity(target);
            firsts.push(targets[..at].iter().position(is_twin).unwrap_or(at));
            if firsts[at] != at {
                own.push(Vec::new());
                continue;
            }
            let problem = target.problem(evidence);
            let breaks = problem
                .transcript
                .as_ref()
                .is_some_and(|run| run.breakdown().is_some());
            let missteps = spread(Vec::from_iter(target.missteps(evidence)), OWN_GAMES);
            let games = workers.map(&missteps, |it| woven.game(code, it, false))?;
            let mut runs: Vec<Run> = games.into_iter().flatten().collect();
            let failed = examples(OWN, &|it| {
                !it.has_passed && it.case.name == target.case.name
            })?;
            runs.extend(failed.into_iter().map(|(_, run)| run));
            // A case has one finding for its crashes, and one for its wrong answers.
            runs.sort_by_key(|run| run.breakdown.is_some() != breaks);
            own.push(runs);
        }
        // What a hidden case does must not show in the lines that are named.
        let passed = examples(PASSING, &|it| it.has_passed && !it.case.hidden)?;
        let games = workers.map(&Vec::from_iter(&evidence.sound_games), |game| {
            woven.game(code, game, true)
        })?;
        let mut passing: Vec<Run> = games.into_iter().flatten().collect();
        passing.extend(passed.into_iter().map(|(_, run)| run));
        Ok(Self {
            own,
            firsts,
            failing: examples(KINDRED, &|it| !it.has_passed && !it.case.hidden)?,
            passing,
        })
    }

    /// The targets to search. A wrong first board may upset all else, and a known right board tells most.
    pub fn order(&self, targets: &[Target]) -> Vec<usize> {
        let mut order = Vec::from_iter((0..targets.len()).filter(|&at| !self.own[at].is_empty()));
        order.sort_by_key(|&at| {
            let run = &self.own[at][0];
            let length = (!run.is_judged()).then_some(run.trace.work);
            (
                targets[at].case.hidden,
                !run.is_opening(),
                !run.knows_its_answer(),
                length,
            )
        });
        order
    }

    /// The targets for which this one's runs stand, itself among them.
    pub fn twins(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..self.firsts.len()).filter(move |&other| self.firsts[other] == at)
    }

    pub fn runs_of(&'a self, at: usize, target: &Target) -> Runs<'a> {
        let others = self
            .failing
            .iter()
            .filter(|(case, _)| case.name != target.case.name);
        // Short and long ones in turn: the short are cheap, and the long see more.
        let mut passing: Vec<&Run> = self.passing.iter().collect();
        passing.sort_by_key(|run| run.trace.work);
        let mut passing: Vec<(usize, &Run)> = passing.into_iter().enumerate().collect();
        passing.sort_by_key(|(rank, _)| (*rank as u8).reverse_bits());
        Runs {
            concern: concern(target.finding.code.as_deref(), self.own[at].first()),
            own: self.own[at].iter().collect(),
            kindred: others.map(|(_, run)| run).collect(),
            passing: passing.into_iter().map(|(_, run)| run).collect(),
        }
    }
}

/// From the fault's code, or else from the run that shows it.
fn concern(code: Option<&str>, run: Option<&Run>) -> Concern {
    match code.unwrap_or_default() {
        "leaks" | "frees_nothing" => Concern::Leak,
        "goes_on_after_a_win" | "goes_on_after_a_tie" => Concern::Overrun,
        "off_board_square"
        | "taken_square_accepted"
        | "second_try_goes_wrong"
        | "astray_after_taken_cell" => Concern::Retry,
        "uninitialised_board" => Concern::Opening,
        "never_names_a_result" => Concern::Result,
        "wrong_counts" if run.is_some_and(Run::knows_its_answer) => Concern::Result,
        "last_cell_win_called_tie" => Concern::Order,
        "wrong_number_of_humans" => Concern::Humans,
        "players_share_a_colour" | "players_share_a_name" | "wrong_colour_given" => {
            Concern::Players
        }
        _ if run.is_some_and(Run::is_opening) => Concern::Opening,
        _ if run.is_some_and(Run::knows_its_answer) => Concern::Board,
        _ => Concern::Output,
    }
}
