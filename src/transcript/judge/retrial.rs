//! Judges single examples again, on a program that can be made to behave otherwise.

use super::checker::Checkers;
use super::trial::{Bench, Outcome, Verdict};
use super::{Judge, answers};
use crate::answers::Fault;
use crate::error::Result;
use crate::grade::Problem;
use crate::process::Launcher;
use crate::run::Transcript;
use crate::submission::Submission;
use crate::suite::{Case, Level};
use crate::transcript::expected::{Example, Expectations};
use crate::transcript::rig::{Rig, Setup, Unrigged};
use crate::transcript::script::Conduct;
use crate::workers::spread;

/// How many other examples tell an answer from its wording.
const COMPANY: usize = 24;

/// The examples that share a rig, with how each went at first.
pub struct Retrial<'a> {
    rig: Rig<'a>,
    checkers: Checkers<'a>,
    examples: Vec<Example<'a>>,
    outcomes: Vec<Outcome>,
    verdicts: Vec<(Verdict, Option<Fault>)>,
    level: Option<Level>,
}

/// An example that passed or failed.
pub struct Tested<'a> {
    pub at: usize,
    pub case: &'a Case,
    pub has_passed: bool,
    /// Of its input.
    pub length: usize,
}

/// How an example went when it was run again.
pub struct Retried {
    pub has_passed: bool,
    /// It still fails, but the part of its output that is wrong has changed.
    pub fails_otherwise: bool,
    pub run: Transcript,
}

impl<'a> Judge<'a> {
    /// None of `cases` may check memory. Gives the problem if a program cannot be built.
    pub fn retrials(
        &self,
        cases: &[&'a Case],
        submission: &Submission,
    ) -> Result<Result<Vec<Retrial<'a>>, Box<Problem>>> {
        let expectations = Expectations {
            suite: self.suite,
            seed: self.seed,
        };
        let mut retrials = Vec::new();
        for (setup, places) in Setup::groups(cases) {
            let cases: Vec<&Case> = places.iter().map(|&at| cases[at]).collect();
            let rig = match Rig::new(self.host, self.suite, submission, setup)? {
                Ok(rig) => rig,
                Err(Unrigged::Failed(problem) | Unrigged::Unsure(problem)) => {
                    return Ok(Err(problem));
                }
                Err(Unrigged::Skipped(_)) => continue,
            };
            let examples = expectations.examples(self.host, &cases, self.level, self.workers)?;
            let mut retrial = Retrial {
                rig,
                checkers: Checkers::build(self.host, self.suite, &cases)?,
                examples: examples.concat(),
                outcomes: Vec::new(),
                verdicts: Vec::new(),
                level: self.level,
            };
            let attempt = |example: &Example| retrial.outcome(example, retrial.program());
            retrial.outcomes = self.workers.map(&retrial.examples, attempt)?;
            let tried = Vec::from_iter(retrial.examples.iter().zip(&retrial.outcomes));
            retrial.verdicts = answers::settle_with_faults(&tried, self.level);
            retrials.push(retrial);
        }
        Ok(Ok(retrials))
    }
}

impl<'a> Retrial<'a> {
    pub fn program(&self) -> &dyn Launcher {
        &*self.rig.launcher
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Tested<'a>> {
        let all = self.examples.iter().zip(&self.verdicts).enumerate();
        let decided = all.filter(|(_, (_, (verdict, _)))| !matches!(verdict, Verdict::Review(_)));
        decided.map(|(at, (example, (verdict, _)))| Tested {
            at,
            case: example.case,
            has_passed: matches!(verdict, Verdict::Pass),
            length: example.script.lines.iter().map(|line| line.len() + 1).sum(),
        })
    }

    fn outcome(&self, example: &Example, program: &dyn Launcher) -> Result<Outcome> {
        let bench = Bench {
            program,
            // Only a check of memory asks for its source.
            submission: &Submission::of_program(Default::default()),
            checkers: self.checkers.launchers(),
            level: self.level,
        };
        Ok(bench.attempt(example, None)?.0)
    }

    /// Runs an example on `program`.
    pub fn attempt(&self, at: usize, program: &dyn Launcher) -> Result<Retried> {
        let outcome = self.outcome(&self.examples[at], program)?;
        let settled;
        let verdict = if outcome.run == self.outcomes[at].run {
            Some(&self.verdicts[at])
        } else {
            let others = (0..self.examples.len()).filter(|&other| other != at);
            let company = spread(others.collect(), COMPANY).into_iter();
            let mut pool = vec![(&self.examples[at], &outcome)];
            pool.extend(company.map(|other| (&self.examples[other], &self.outcomes[other])));
            let is_whole = outcome.run.transcript.breakdown().is_none();
            settled =
                is_whole.then(|| answers::settle_with_faults(&pool, self.level).swap_remove(0));
            settled.as_ref()
        };
        let then = Symptom::of(&self.verdicts[at], &self.outcomes[at]);
        let now = verdict.and_then(|verdict| Symptom::of(verdict, &outcome));
        Ok(Retried {
            has_passed: matches!(verdict, Some((Verdict::Pass, _))),
            fails_otherwise: then.zip(now).is_some_and(|(then, now)| then != now),
            run: outcome.run.transcript,
        })
    }
}

/// The part of a run that is wrong.
#[derive(PartialEq)]
enum Symptom<'a> {
    Answer(&'a Fault),
    /// It answers as it does for another input. Which one depends on its company.
    Indifference,
    /// What the program printed where it should not have.
    Excerpt(&'a str),
    /// A checker, or a check of the ending, does not say where.
    Whole(&'a Conduct),
}

impl<'a> Symptom<'a> {
    fn of((verdict, fault): &'a (Verdict, Option<Fault>), outcome: &'a Outcome) -> Option<Self> {
        Some(match (fault, &verdict.failure()?.actual) {
            (Some(Fault::SameAs { .. }), _) => Self::Indifference,
            (Some(fault), _) => Self::Answer(fault),
            (None, Some(excerpt)) => Self::Excerpt(excerpt),
            (None, None) => Self::Whole(&outcome.run),
        })
    }
}
