//! The program that students are compared with, and what it does in each case.

use super::Conduct;
use super::recording::Recording;
use super::script::Script;
use super::store::has_snapshot;
use crate::error::{Context, Error, Result};
use crate::grade::{CaseResult, Problem};
use crate::process::{self, Host, Launcher, Program};
use crate::screen::printable;
use crate::submission::{self, Build, Submission};
use crate::suite::{Case, CaseKind, Game, Language, Suite};
use crate::workers::Workers;

/// How often the reference is run again, to see that it repeats itself.
const REPEATS: usize = 2;

/// Has the referee play cases on the reference.
pub type Referee<'a> = &'a dyn Fn(&[&Case]) -> Result<Vec<CaseResult>>;

pub struct Reference<'a> {
    host: &'a Host,
    suite: &'a Suite,
    pub submission: Submission,
}

impl<'a> Reference<'a> {
    /// The suite's own solution, built like a submission, or else the game in this binary.
    pub fn open(host: &'a Host, suite: &'a Suite) -> Result<Self> {
        let submission = match (&suite.reference, &suite.game) {
            (Some(path), _) => {
                // `languages` binds students only.
                let mut in_any_language = suite.clone();
                in_any_language.recipe.languages = Language::ALL.into();
                let is_program = path.is_file() && process::is_executable(path);
                submission::prepare(
                    host,
                    if is_program { suite } else { &in_any_language },
                    path,
                )?
            }
            (None, Some(game)) => Submission::of_program(reference_program(game)?),
            (None, None) => return Err(Error::Usage("the suite has no `reference:`".into())),
        };
        Ok(Self {
            host,
            suite,
            submission,
        })
    }

    pub fn launcher(&self) -> Result<Box<dyn Launcher + 'a>> {
        match &self.submission.build {
            Build::Ready { program, harness } => match program.as_ref().or(harness.as_ref()) {
                Some(program) => self.host.launcher(program, &self.suite.limits),
                None => Err(Error::Usage("the reference has no `main`".into())),
            },
            Build::Failed(problem) | Build::Unsure(problem) => {
                let Problem {
                    message, actual, ..
                } = problem;
                let details = actual.as_deref().unwrap_or_default();
                let why = format!("the reference cannot be built: {message}\n{details}");
                Err(Error::Usage(printable(why.trim_end())))
            }
        }
    }

    /// Runs every case that has a snapshot, with the default seed.
    pub fn record(&self, workers: &Workers, referee: Referee) -> Result<Vec<Recording<'a>>> {
        let cases = self.suite.cases.iter().filter(|case| has_snapshot(case));
        let (verbatim, refereed): (Vec<&Case>, Vec<&Case>) = cases
            .partition(|case| self.suite.game.is_none() || matches!(case.kind, CaseKind::Input(_)));
        let mut recordings = refereed_recordings(&refereed, referee)?;
        for _ in 0..REPEATS {
            let again = refereed_recordings(&refereed, referee)?;
            for (recording, again) in recordings.iter_mut().zip(again) {
                recording.compare_with_repeat(&again.run);
            }
        }
        recordings.extend(self.record_verbatim(&verbatim, 0, workers)?);
        Ok(recordings)
    }

    pub(super) fn record_verbatim<'c>(
        &self,
        cases: &[&'c Case],
        seed: u64,
        workers: &Workers,
    ) -> Result<Vec<Recording<'c>>> {
        let program = self.launcher()?;
        workers.map(cases, |case| {
            let script = Script::new(case, seed);
            let mut recording = Recording::new(case, script.perform(&*program)?.run());
            let mut files = script.expect_files.iter();
            if let Some(name) = files.find(|name| recording.run.file(name).is_none()) {
                recording.reject(format!("does not write the file {name}"));
            }
            for _ in 0..REPEATS {
                if recording.fault().is_none() {
                    recording.compare_with_repeat(&script.perform(&*program)?.run());
                }
            }
            Ok(recording)
        })
    }
}

pub(super) fn refereed_recordings<'a>(
    cases: &[&'a Case],
    referee: Referee,
) -> Result<Vec<Recording<'a>>> {
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let results = referee(cases)?;
    let recording = |&case: &&'a Case| {
        let result = results.iter().find(|result| result.case == case.name);
        let transcript = result.and_then(|result| result.transcript.clone());
        let mut recording = Recording::new(case, transcript.map(Conduct::from).unwrap_or_default());
        if recording.run.transcript.exchanges.is_empty() {
            recording.reject("could not be played".into());
        }
        recording
    };
    Ok(cases.iter().map(recording).collect())
}

/// This binary, playing `game`. The rules go in flags, since a contained program cannot read a suite.
fn reference_program(game: &Game) -> Result<Program> {
    let mut args = vec!["play".to_owned()];
    match game {
        Game::ConnectN(rules) => {
            let allowed: Vec<_> = rules.n.iter().map(usize::to_string).collect();
            args.extend([
                "connectn".to_owned(),
                format!("--allowed-n={}", allowed.join(",")),
                format!("--extra-rows={}", rules.extra_rows),
                format!("--extra-columns={}", rules.extra_columns),
                format!("--human-piece={}", rules.human),
                format!("--computer-piece={}", rules.computer),
            ]);
        }
        Game::Othello(rules) => args.extend([
            "othello".to_owned(),
            format!("--size={}", rules.size),
            format!("--black-piece={}", rules.black),
            format!("--orange-piece={}", rules.orange),
        ]),
    }
    Ok(Program {
        executable: std::env::current_exe().or_machine("find the grader's own executable")?,
        args: args.into_iter().map(Into::into).collect(),
        ..Program::default()
    })
}
