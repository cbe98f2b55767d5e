//! Runs `input` and `steps` cases, and judges what a student's program does in them.

mod answers;
mod chance;
mod checker;
mod condense;
mod patience;
mod refereed;
mod retrial;
mod shrink;
mod steps;
mod tally;
mod trial;

use std::cell::OnceCell;

pub use answers::untelling_cases;
pub use refereed::hold_to_reference;
pub use retrial::{Retrial, Tested};

use super::expected::{Example, Expectations};
use super::reference::Reference;
use super::rig::{Rig, Setup, Unrigged};
use crate::error::Result;
use crate::grade::{CaseResult, Problem};
use crate::process::{Host, Launcher};
use crate::submission::Submission;
use crate::suite::{Case, CaseKind, Level, Suite};
use crate::workers::Workers;
use checker::Checkers;
use trial::{Bench, Outcome};

pub type Wrapper<'a> = &'a dyn Fn(Box<dyn Launcher + 'a>) -> Box<dyn Launcher + 'a>;

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub host: &'a Host,
    pub suite: &'a Suite,
    pub seed: u64,
    /// Overrides each case's own level.
    pub level: Option<Level>,
    pub workers: &'a Workers,
}

/// The reference, which is built only when a failure calls for more runs of it.
struct Spare<'a> {
    host: &'a Host,
    suite: &'a Suite,
    reference: OnceCell<Reference<'a>>,
}

impl<'a> Spare<'a> {
    /// `None` for a suite that has only snapshots.
    fn rig(&self, case: &Case) -> Result<Option<Rig<'a>>> {
        if self.suite.reference.is_none() && self.suite.game.is_none() {
            return Ok(None);
        }
        if self.reference.get().is_none() {
            let _ = self.reference.set(Reference::open(self.host, self.suite)?);
        }
        self.reference
            .get()
            .map(|reference| reference.rig(Setup::of(case)))
            .transpose()
    }
}

/// The level at which a case is held to the reference, if a level is asked for.
fn level_of(case: &Case, forced: Option<Level>) -> Option<Level> {
    forced.or(case.compare).filter(|_| !case.has_own_standard())
}

impl<'a> Judge<'a> {
    /// `wrap` is put around the student's program.
    pub fn judge(
        &self,
        asked: &[&'a Case],
        submission: &Submission,
        wrap: Wrapper<'a>,
    ) -> Result<Vec<CaseResult>> {
        let cases = self.with_company(asked);
        let expectations = Expectations {
            suite: self.suite,
            seed: self.seed,
        };
        let mut examples = expectations.examples(self.host, &cases, self.level, self.workers)?;
        let checkers = Checkers::build(self.host, self.suite, &cases)?;
        let spare = Spare {
            host: self.host,
            suite: self.suite,
            reference: OnceCell::new(),
        };
        let mut results = vec![CaseResult::default(); cases.len()];
        for (setup, places) in Setup::groups(&cases) {
            let found = match Rig::new(self.host, self.suite, submission, setup)? {
                Ok(mut rig) => {
                    rig.launcher = wrap(rig.launcher);
                    let submission = rig.built.as_ref().unwrap_or(submission);
                    let bench = Bench {
                        program: &*rig.launcher,
                        submission,
                        checkers: checkers.launchers(),
                        level: self.level,
                    };
                    let examples = places
                        .iter()
                        .flat_map(|&at| std::mem::take(&mut examples[at]));
                    self.judge_on(&bench, &examples.collect::<Vec<_>>(), &spare)?
                }
                Err(why) => places.iter().map(|&at| unrigged(cases[at], &why)).collect(),
            };
            for (at, result) in places.into_iter().zip(found) {
                results[at] = result;
            }
        }
        results.truncate(asked.len());
        self.give_benefit_of_doubt(asked, &mut results);
        condense::condense(asked, &mut results);
        Ok(results)
    }

    /// Answers are told from wording by all the cases together, even when one is asked for.
    fn with_company(&self, asked: &[&'a Case]) -> Vec<&'a Case> {
        let by_answers = |case: &Case| level_of(case, self.level) == Some(Level::Answers);
        let is_company = |other: &&Case| {
            let is_run = other.input().is_some()
                || self.suite.game.is_none() && matches!(other.kind, CaseKind::Steps(_));
            let shares_rig = |case: &&Case| by_answers(case) && Setup::of(case) == Setup::of(other);
            is_run
                && by_answers(other)
                && asked.iter().any(shares_rig)
                && asked.iter().all(|case| case.name != other.name)
        };
        asked
            .iter()
            .copied()
            .chain(self.suite.cases.iter().filter(is_company))
            .collect()
    }

    fn attempt(&self, bench: &Bench, examples: &[Example]) -> Result<Vec<Outcome>> {
        let limit = self.suite.limits.cpu_seconds;
        patience::map(self.workers, limit, examples, |example, cpu_seconds| {
            bench.attempt(example, cpu_seconds)
        })
    }

    /// One result for each case, whose examples stand together.
    fn judge_on(
        &self,
        bench: &Bench,
        examples: &[Example<'a>],
        spare: &Spare,
    ) -> Result<Vec<CaseResult>> {
        let mut outcomes = self.attempt(bench, examples)?;
        let verdicts = answers::settle(
            &examples.iter().zip(&outcomes).collect::<Vec<_>>(),
            self.level,
        );
        for (outcome, verdict) in outcomes.iter_mut().zip(verdicts) {
            outcome.verdict = verdict;
        }
        let all: Vec<(&Example, &Outcome)> = examples.iter().zip(&outcomes).collect();
        let mut results = Vec::new();
        for own in all.chunk_by(|one, other| one.0.case.name == other.0.case.name) {
            let by_chance = chance::doubt(bench, own, spare)?;
            let shrunk = match by_chance {
                None => self.shrink(bench, own, &all, spare)?,
                Some(_) => None,
            };
            results.push(tally::result(
                own,
                shrunk.as_ref().map(|(example, outcome)| (example, outcome)),
                by_chance,
            ));
        }
        Ok(results)
    }

    /// An item that fails goes to nobody for review, so answers that may be right count as right.
    fn give_benefit_of_doubt(&self, cases: &[&Case], results: &mut [CaseResult]) {
        let pairs = cases.iter().zip(&*results);
        let failed: Vec<_> = pairs
            .filter(|(_, result)| result.failed > 0)
            .map(|(case, _)| &case.item)
            .collect();
        for (case, result) in cases.iter().zip(results) {
            if level_of(case, self.level) == Some(Level::Answers) && failed.contains(&&case.item) {
                result.passed += std::mem::take(&mut result.unsure);
            }
        }
    }
}

fn unrigged(case: &Case, why: &Unrigged) -> CaseResult {
    match why {
        Unrigged::Failed(problem) => CaseResult::fail(&case.name, Problem::clone(problem)),
        Unrigged::Unsure(problem) => CaseResult::review(&case.name, Problem::clone(problem)),
        Unrigged::Skipped(skip) => CaseResult::skip(&case.name, skip.clone()),
    }
}
