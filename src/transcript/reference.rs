//! The program that students are compared with, and what it does in each case.

use super::recording::Recording;
use super::rig::{Rig, Setup};
use super::script::Script;
use super::store::{has_snapshot, runs_reference};
use super::{Conduct, inputs};
use crate::error::{Context, Error, Result};
use crate::games::Game;
use crate::grade::CaseResult;
use crate::process::{self, Host, Launcher, Program};
use crate::submission::{self, Submission};
use crate::suite::{Case, Language, Suite};
use crate::workers::Workers;

/// How often the reference is run again, to see that it repeats itself.
const REPEATS: usize = 2;
/// For how many of a case's inputs.
const REPEATED_INPUTS: usize = 3;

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
        Ok(self.rig(Setup::default())?.launcher)
    }

    pub(super) fn rig(&self, setup: Setup) -> Result<Rig<'a>> {
        Rig::new(self.host, self.suite, &self.submission, setup)?
            .map_err(|why| why.into_error("the reference"))
    }

    /// Runs every case that has a snapshot, with the default seed.
    pub fn record(&self, workers: &Workers, referee: Referee) -> Result<Vec<Recording<'a>>> {
        let cases = self.suite.cases.iter().filter(|case| has_snapshot(case));
        let (verbatim, refereed): (Vec<&Case>, Vec<&Case>) = cases.partition(|case| {
            self.suite.game.is_none() || case.input().is_some() || case.is_beyond_referee()
        });
        let mut recordings = refereed_recordings(&refereed, referee)?;
        for _ in 0..REPEATS {
            let again = refereed_recordings(&refereed, referee)?;
            for (recording, again) in recordings.iter_mut().zip(again) {
                recording.compare_with_repeat(&again.runs);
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
        let mut recordings: Vec<Option<Recording>> = cases.iter().map(|_| None).collect();
        for (setup, places) in Setup::groups(cases) {
            let is_run = places.iter().any(|&at| runs_reference(cases[at]));
            let rig = is_run.then(|| self.rig(setup)).transpose()?;
            let (program, host, suite) = (
                rig.as_ref().map(|rig| &*rig.launcher),
                self.host,
                self.suite,
            );
            let recorded = workers.map(&places, |&at| {
                let inputs = inputs::to_record(host, suite, cases[at], seed, workers)?;
                match program.filter(|_| runs_reference(cases[at])) {
                    Some(program) => record_case(program, cases[at], inputs, seed, workers),
                    None => Ok(Recording::new(
                        cases[at],
                        inputs
                            .into_iter()
                            .map(|lines| Conduct::unrun(cases[at], lines))
                            .collect(),
                    )),
                }
            })?;
            for (at, recording) in places.into_iter().zip(recorded) {
                recordings[at] = Some(recording);
            }
        }
        Ok(recordings.into_iter().flatten().collect())
    }
}

fn record_case<'c>(
    program: &dyn Launcher,
    case: &'c Case,
    inputs: Vec<Vec<String>>,
    seed: u64,
    workers: &Workers,
) -> Result<Recording<'c>> {
    let script = Script::new(case, seed);
    let run = |lines: &Vec<String>| {
        Ok(Script {
            lines: lines.clone(),
            ..script.clone()
        }
        .perform(program)?
        .run()
        .keeping(case, lines))
    };
    // A reference that hangs on every input is found out before it is given the rest.
    let (first, rest) = inputs.split_at(inputs.len().min(REPEATED_INPUTS));
    let mut recording = Recording::new(case, workers.map(first, run)?);
    if recording.fault().is_none() && !rest.is_empty() {
        recording = Recording::new(case, [recording.runs, workers.map(rest, run)?].concat());
    }
    let is_missing = |name: &&String| recording.runs.iter().any(|run| run.file(name).is_none());
    if let Some(name) = script.expect_files.iter().find(is_missing) {
        recording.reject(format!("does not write the file {name}"));
    }
    for _ in 0..REPEATS {
        if recording.fault().is_none() {
            recording.compare_with_repeat(&workers.map(first, run)?);
        }
    }
    Ok(recording)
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
        let mut recording = Recording::new(
            case,
            vec![transcript.map(Conduct::from).unwrap_or_default()],
        );
        if recording.runs[0].transcript.exchanges.is_empty() {
            recording.reject("could not be played".into());
        }
        recording
    };
    Ok(cases.iter().map(recording).collect())
}

/// This binary, playing `game`. The rules go in flags, since a contained program cannot read a suite.
fn reference_program(game: &Game) -> Result<Program> {
    let args = [
        vec!["play".to_owned(), game.kind.name.to_owned()],
        game.variant.reference_flags(),
    ]
    .concat();
    Ok(Program {
        executable: std::env::current_exe().or_machine("find the grader's own executable")?,
        args: args.into_iter().map(Into::into).collect(),
        ..Program::default()
    })
}
