//! Runs one example, and judges as much of it as can be judged alone.

use super::checker::{self, Checker};
use super::level_of;
use super::steps::Dialogue;
use crate::error::Result;
use crate::grade::Problem;
use crate::process::Launcher;
use crate::submission::Submission;
use crate::suite::{CaseKind, Expect, Level, Step};
use crate::transcript::compare::{Standard, breakdown, unforeseen_breakdown};
use crate::transcript::expected::Example;
use crate::transcript::script::{Conduct, Pace, Performance, Script};

#[derive(Clone)]
pub enum Verdict {
    Pass,
    Fail(Problem),
    Review(Problem),
}

impl Verdict {
    pub fn of(problem: Option<Problem>) -> Self {
        problem.map_or(Self::Pass, Self::Fail)
    }

    pub fn failure(&self) -> Option<&Problem> {
        match self {
            Self::Fail(problem) => Some(problem),
            Self::Pass | Self::Review(_) => None,
        }
    }
}

/// At the `answers` level, the verdict is at first about everything but the output.
#[derive(Clone)]
pub struct Outcome {
    pub run: Conduct,
    pub verdict: Verdict,
}

pub struct Bench<'a> {
    pub program: &'a dyn Launcher,
    pub submission: &'a Submission,
    pub checkers: Vec<Checker<'a>>,
    pub level: Option<Level>,
}

impl Bench<'_> {
    /// `cpu_seconds` replaces the suite's limit.
    pub fn attempt(&self, example: &Example, cpu_seconds: Option<f64>) -> Result<(Outcome, Pace)> {
        let mut script = example.script.clone();
        script.launch.cpu_seconds = cpu_seconds;
        let case = example.case;
        let checker = self.checkers.iter().find(|checker| checker.serves(case));
        if let Some(checker) = checker.filter(|checker| checker.is_interactive) {
            return checker::converse(checker, self.program, case, &script);
        }
        let level = level_of(case, self.level);
        let trial = Trial {
            expected: &example.expected,
            level,
            standard: Standard::new(case, level.unwrap_or(Level::Text)),
        };
        let mut performance = script.perform(self.program)?;
        let outcome = match (&case.kind, checker) {
            (CaseKind::Steps(steps), _) if case.has_checks() => {
                trial.converse(&mut performance, self.program, &script, steps)?
            }
            (CaseKind::Input(input), _) if input.checks_memory => {
                self.inspect_memory(&mut performance, &script)?
            }
            (_, Some(checker)) => {
                performance.finish()?;
                let run = performance.run();
                let problem = breakdown(&run.transcript)
                    .or_else(|| trial.standard.exit_code_problem(&run.transcript));
                let verdict = match problem {
                    Some(problem) => Verdict::Fail(problem),
                    None => checker::check(checker, example, &run)?,
                };
                Outcome { run, verdict }
            }
            _ if level == Some(Level::Answers) => trial.gather_answers(&mut performance)?,
            _ => trial.compare(&mut performance)?,
        };
        Ok((outcome, performance.pace))
    }

    fn inspect_memory(&self, performance: &mut Performance, script: &Script) -> Result<Outcome> {
        // A leak shows only once the program has ended.
        if performance.is_waiting() {
            performance.pass_pause()?;
        }
        let run = performance.run();
        let outputs = run
            .transcript
            .exchanges
            .iter()
            .map(|exchange| String::from_utf8_lossy(&exchange.output));
        let output = outputs.collect::<Vec<_>>().join("\n");
        let verdict = match self.submission.memory_problem(&output) {
            Err(why) => Verdict::Review(Problem::new(why)),
            Ok(Some(problem)) => Verdict::Fail(problem),
            Ok(None) if !script.lines.is_empty() && run.transcript.exchanges.len() == 1 => {
                Verdict::Fail(
                    breakdown(&run.transcript)
                        .unwrap_or(Problem::new("The program quit before it read any input.")),
                )
            }
            Ok(None) => Verdict::of(breakdown(&run.transcript)),
        };
        Ok(Outcome {
            run: run.without_sanitizer_reports(),
            verdict,
        })
    }
}

struct Trial<'a> {
    expected: &'a Conduct,
    level: Option<Level>,
    standard: Standard,
}

impl Trial<'_> {
    /// A dialogue that says what it expects leaves the wording open, unless a level is asked for.
    fn converse(
        &self,
        performance: &mut Performance,
        program: &dyn Launcher,
        script: &Script,
        steps: &[Step],
    ) -> Result<Outcome> {
        let should_end = steps.iter().any(|step| step.expect == Some(Expect::Ended));
        if self.outlives_reference(performance) || (should_end && performance.is_waiting()) {
            performance.pass_pause()?;
        }
        let run = performance.run();
        let dialogue = Dialogue {
            program,
            script,
            steps,
            standard: &self.standard,
            expected: &self.expected.transcript,
            actual: &run.transcript,
        };
        let verdict = match (dialogue.verdict()?, self.level) {
            (Verdict::Pass, Some(level)) if level != Level::Answers => {
                Verdict::of(self.standard.problem(self.expected, &run))
            }
            (verdict, _) => verdict,
        };
        Ok(Outcome { run, verdict })
    }

    fn compare(&self, performance: &mut Performance) -> Result<Outcome> {
        let (expected, mut run) = (&self.expected.transcript, performance.run());
        if self.outlives_reference(performance) {
            if self.standard.outputs_agree(expected, &run.transcript) {
                performance.pass_pause()?;
                run = performance.run();
            } else if self.standard.is_cut_short(expected, &run.transcript) {
                performance.close_input()?;
                let closed = performance.run();
                if self.standard.problem(self.expected, &closed).is_none() {
                    return Ok(Outcome {
                        run: closed,
                        verdict: needs_end_of_input(),
                    });
                }
            }
        }
        let verdict = Verdict::of(self.standard.problem(self.expected, &run));
        Ok(Outcome { run, verdict })
    }

    fn gather_answers(&self, performance: &mut Performance) -> Result<Outcome> {
        let mut verdict = None;
        if self.outlives_reference(performance) && performance.is_silent() {
            let waiting = performance.run();
            performance.close_input()?;
            if performance.is_silent() || performance.run().transcript.breakdown().is_some() {
                let verdict = Verdict::of(
                    self.standard
                        .problem_beside_output(self.expected, &waiting)
                        .filter(|_| !performance.is_silent()),
                );
                return Ok(Outcome {
                    run: waiting,
                    verdict,
                });
            }
            verdict = Some(needs_end_of_input());
        } else if self.outlives_reference(performance) {
            performance.pass_pause()?;
            let waits = "The answers are right, but the program then waits for more input, where the reference quits.";
            verdict = performance
                .is_waiting()
                .then(|| Verdict::Review(Problem::new(waits)));
        }
        let run = performance.run();
        let verdict = match unforeseen_breakdown(&self.expected.transcript, &run.transcript) {
            Some(problem) => Verdict::Fail(problem),
            None => verdict.unwrap_or_else(|| {
                Verdict::of(self.standard.problem_beside_output(self.expected, &run))
            }),
        };
        Ok(Outcome { run, verdict })
    }

    fn outlives_reference(&self, performance: &Performance) -> bool {
        performance.is_waiting() && self.expected.transcript.ending.is_some()
    }
}

/// Reading everything first is right through a pipe and wrong at a keyboard, so a person decides.
fn needs_end_of_input() -> Verdict {
    Verdict::Review(Problem {
        hint: Some("If that is allowed, the case needs `eof: true`.".into()),
        ..Problem::new(
            "The output is right, but comes only when the input ends, which the reference does not wait for.",
        )
    })
}
