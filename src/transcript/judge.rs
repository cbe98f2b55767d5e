//! Holds a student's runs to the reference's.

use super::compare::Standard;
use super::condense::condense;
use super::expected::Expectations;
use super::script::{Pace, Performance, Script};
use super::steps::{Dialogue, has_checks};
use super::store::has_snapshot;
use super::{Conduct, patience};
use crate::error::Result;
use crate::grade::{CaseResult, Problem};
use crate::process::{Host, Launcher};
use crate::suite::{Case, CaseKind, Expect, Level, Step, Suite};
use crate::workers::Workers;

/// Runs `cases` (`steps` and `input`) just as they are written, and holds the program to the
/// reference's transcripts. `level` overrides each case's own.
pub fn judge_verbatim(
    host: &Host,
    suite: &Suite,
    cases: &[&Case],
    program: &dyn Launcher,
    seed: u64,
    level: Option<Level>,
    workers: &Workers,
) -> Result<Vec<CaseResult>> {
    let expected = Expectations { suite, seed }.verbatim(host, cases, level, workers)?;
    let jobs: Vec<(&Case, Conduct)> = cases.iter().copied().zip(expected).collect();
    let limit = suite.limits.cpu_seconds;
    let mut results = patience::map(workers, limit, &jobs, |(case, expected), cpu_seconds| {
        let mut script = Script::new(case, seed);
        script.launch.cpu_seconds = cpu_seconds;
        let level = level.or(case.compare);
        let trial = Trial {
            case,
            expected,
            level,
            standard: Standard::new(case, level.unwrap_or(Level::Text)),
        };
        trial.attempt(program, &script)
    })?;
    condense(cases, &mut results);
    Ok(results)
}

/// Holds the transcripts in `results`, which the referee made, to the reference's, for each case
/// whose level is `exact` or `text`. `record_live` has the referee play cases on the reference.
pub fn hold_to_reference(
    suite: &Suite,
    seed: u64,
    level: Option<Level>,

    record_live: &dyn Fn(&[&Case]) -> Result<Vec<CaseResult>>,
    results: &mut [CaseResult],
) -> Result<()> {
    let mut held = Vec::new();
    // What the referee has failed keeps the referee's better explanation.
    for result in results.iter_mut().filter(|result| result.failed == 0) {
        let case = suite.cases.iter().find(|case| case.name == result.case);
        let case =
            case.filter(|case| has_snapshot(case) && !matches!(case.kind, CaseKind::Input(_)));
        if let (Some(case), Some(transcript)) = (case, result.transcript.clone())
            && let Some(level @ (Level::Exact | Level::Text)) = level.or(case.compare)
        {
            held.push((case, Conduct::from(transcript), level, result));
        }
    }
    let played: Vec<_> = held.iter().map(|(case, run, ..)| (*case, run)).collect();
    let expected = Expectations { suite, seed }.refereed(&played, record_live)?;
    for ((case, actual, level, result), expected) in held.into_iter().zip(expected) {
        if let Some(problem) = Standard::new(case, level).problem(&expected, &actual) {
            *result = CaseResult {
                transcript: Some(actual.transcript),
                ..CaseResult::fail(&case.name, problem)
            };
        }
    }
    Ok(())
}

struct Trial<'a> {
    case: &'a Case,
    expected: &'a Conduct,
    /// The level that was asked for, if any.
    level: Option<Level>,
    standard: Standard,
}

impl Trial<'_> {
    fn attempt(&self, program: &dyn Launcher, script: &Script) -> Result<(CaseResult, Pace)> {
        let mut performance = script.perform(program)?;
        let (run, result) = match &self.case.kind {
            CaseKind::Steps(steps) if has_checks(self.case) => {
                self.converse(&mut performance, program, script, steps)?
            }
            _ => self.compare(&mut performance)?,
        };
        let transcript = Some(run.transcript);
        Ok((
            CaseResult {
                transcript,
                ..result
            },
            performance.pace,
        ))
    }

    /// A dialogue that says what it expects leaves the wording open, unless a level is asked for.
    fn converse(
        &self,
        performance: &mut Performance,
        program: &dyn Launcher,
        script: &Script,
        steps: &[Step],
    ) -> Result<(Conduct, CaseResult)> {
        let should_end = steps.iter().any(|step| step.expect == Some(Expect::Ended));
        if self.outlives_reference(performance) || (should_end && performance.is_waiting()) {
            performance.pass_pause()?;
        }
        let run = performance.run();
        let dialogue = Dialogue {
            program,
            script,
            steps,
            expected: &self.expected.transcript,
            actual: &run.transcript,
        };
        let result = match dialogue.shortfall(&self.case.name)? {
            Some(result) => result,
            None if self.level.is_some() => self.result(&run),
            None => CaseResult::pass(&self.case.name),
        };
        Ok((run, result))
    }

    fn compare(&self, performance: &mut Performance) -> Result<(Conduct, CaseResult)> {
        let (expected, mut run) = (&self.expected.transcript, performance.run());
        if self.outlives_reference(performance) {
            if self.standard.outputs_agree(expected, &run.transcript) {
                performance.pass_pause()?;
                run = performance.run();
            } else if self.standard.is_cut_short(expected, &run.transcript) {
                performance.close_input()?;
                let closed = performance.run();
                if self.standard.problem(self.expected, &closed).is_none() {
                    let result = CaseResult::review(&self.case.name, needs_end_of_input(&closed));
                    return Ok((closed, result));
                }
            }
        }
        let result = self.result(&run);
        Ok((run, result))
    }

    fn outlives_reference(&self, performance: &Performance) -> bool {
        performance.is_waiting() && self.expected.transcript.ending.is_some()
    }

    fn result(&self, run: &Conduct) -> CaseResult {
        match self.standard.problem(self.expected, run) {
            Some(problem) => CaseResult::fail(&self.case.name, problem),
            None => CaseResult::pass(&self.case.name),
        }
    }
}

/// Reading everything first is right through a pipe and wrong at a keyboard, so a person decides.
fn needs_end_of_input(run: &Conduct) -> Problem {
    Problem {
        hint: Some("If that is allowed, the case needs `eof: true`.".into()),
        transcript: Some(run.transcript.clone()),
        ..Problem::new(
            "The output is right, but comes only when the input ends, which the reference does not wait for.",
        )
    }
}
