//! What the reference does in a case: its snapshot, or else a run made now.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::recording::Recording;
use super::reference::{Referee, Reference, refereed_recordings};
use super::rig::Rig;
use super::script::{Conduct, Script};
use super::{inputs, store};
use crate::error::{Error, Result};
use crate::process::{Ending, Host};
use crate::run::{Exchange, Transcript};
use crate::screen::printable;
use crate::suite::{Case, Inputs, Level, Suite};
use crate::workers::Workers;

/// One run that a case asks of a program.
#[derive(Clone)]
pub struct Example<'a> {
    pub case: &'a Case,
    /// The file that its input is from.
    pub file: Option<&'a str>,
    pub script: Script,
    /// Empty where the case needs no reference.
    pub expected: Conduct,
}

pub struct Expectations<'a> {
    pub suite: &'a Suite,
    pub seed: u64,
}

/// The runs made so far, by suite hash, seed and case, so that a class shares them.
type Remembered = BTreeMap<(String, u64, String), Vec<Conduct>>;

fn remembered() -> MutexGuard<'static, Remembered> {
    static RUNS: Mutex<Remembered> = Mutex::new(BTreeMap::new());
    RUNS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Expectations<'a> {
    /// Each case's examples.
    pub fn examples(
        &self,
        host: &Host,
        cases: &[&'a Case],
        level: Option<Level>,
        workers: &Workers,
    ) -> Result<Vec<Vec<Example<'a>>>> {
        let runs = self.verbatim(host, cases, level, workers)?;
        Ok(cases
            .iter()
            .zip(runs)
            .map(|(case, runs)| self.examples_of(case, runs))
            .collect())
    }

    fn examples_of(&self, case: &'a Case, runs: Vec<Conduct>) -> Vec<Example<'a>> {
        let script = Script::new(case, self.seed);
        let example = |file, lines, expected| Example {
            case,
            file,
            script: Script {
                lines,
                ..script.clone()
            },
            expected,
        };
        let mut runs = runs.into_iter();
        match case.input().map(|input| &input.inputs) {
            None | Some(Inputs::Written) => runs
                .map(|run| example(None, script.lines.clone(), run))
                .collect(),
            Some(Inputs::Drawn { .. } | Inputs::Printed { .. }) => {
                runs.map(|run| example(None, run.lines(), run)).collect()
            }
            Some(Inputs::Listed(inputs)) => (inputs.iter())
                .map(|input| {
                    let written = input
                        .expected
                        .as_ref()
                        .map(|output| as_run(&input.lines, output));
                    example(
                        Some(input.name.as_str()),
                        input.lines.clone(),
                        written.or_else(|| runs.next()).unwrap_or_default(),
                    )
                })
                .collect(),
        }
    }

    fn needs_reference(&self, case: &Case, level: Option<Level>) -> bool {
        let has_checker = case.input().is_some_and(|input| !input.checker.is_empty());
        let is_optional = has_checker || case.has_checks() && level.or(case.compare).is_none();
        store::runs_reference(case) && !(is_optional && self.suite.reference.is_none())
    }

    fn verbatim(
        &self,
        host: &Host,
        cases: &[&Case],
        level: Option<Level>,
        workers: &Workers,
    ) -> Result<Vec<Vec<Conduct>>> {
        let key = |case: &Case| (self.suite.hash.clone(), self.seed, case.name.clone());
        let mut known = Vec::new();
        for case in cases {
            let mut runs = store::read(self.suite, case, self.seed)?;
            runs = runs.or_else(|| remembered().get(&key(case)).cloned());
            if runs.is_none() && !self.needs_reference(case, level) {
                let inputs = inputs::to_record(host, self.suite, case, self.seed, workers)?;
                runs = Some(
                    inputs
                        .into_iter()
                        .map(|lines| Conduct::unrun(case, lines))
                        .collect(),
                );
            }
            known.push(runs);
        }
        complete(cases, known, |missing| {
            let reference = Reference::open(host, self.suite).map_err(|error| match error {
                Error::Usage(why) => Error::Usage(format!(
                    "case `{}` has no snapshot for its input and seed, and {why}",
                    printable(&missing[0].name)
                )),
                other => other,
            })?;
            let recordings = reference.record_verbatim(missing, self.seed, workers)?;
            let mut remembered = remembered();
            remembered.retain(|(hash, ..), _| *hash == self.suite.hash);
            let sound = recordings
                .iter()
                .filter(|recording| recording.fault().is_none());
            remembered.extend(sound.map(|recording| (key(recording.case), recording.runs.clone())));
            Ok(recordings)
        })
    }

    /// `played` holds each case with the student's run.
    pub fn refereed(&self, played: &[(&Case, &Conduct)], referee: Referee) -> Result<Vec<Conduct>> {
        // The referee chooses what to type, and another version of it may have chosen otherwise.
        let stored = played.iter().map(|&(case, actual)| {
            let typed_alike = |runs: &Vec<Conduct>| matches!(&runs[..], [run] if run.transcript.inputs() == actual.transcript.inputs());
            Ok(store::read(self.suite, case, self.seed)?.filter(typed_alike))
        });
        let cases: Vec<&Case> = played.iter().map(|&(case, _)| case).collect();
        let runs = complete(&cases, stored.collect::<Result<_>>()?, |missing| {
            refereed_recordings(missing, referee)
        })?;
        Ok(runs.concat())
    }
}

/// An expected file does not say when each part of it was printed.
fn as_run(lines: &[String], output: &str) -> Conduct {
    let inputs = [None].into_iter().chain(lines.iter().cloned().map(Some));
    let mut exchanges: Vec<Exchange> = inputs
        .map(|input| Exchange {
            input,
            ..Exchange::default()
        })
        .collect();
    exchanges[lines.len()].output = output.into();
    Conduct::from(Transcript {
        exchanges,
        ending: Some(Ending::Exited(0)),
        ..Transcript::default()
    })
}

/// Sees that a suite without a reference has a snapshot for every case that needs one, and that its
/// checkers can be built.
pub fn require_snapshots(host: &Host, suite: &Suite, workers: &Workers) -> Result<()> {
    let cases: Vec<&Case> = suite
        .cases
        .iter()
        .filter(|case| store::has_snapshot(case))
        .collect();
    for input in suite
        .cases
        .iter()
        .filter_map(Case::input)
        .filter(|input| !input.checker.is_empty())
    {
        Rig::helper(host, suite, &input.checker, "")?;
    }
    Expectations { suite, seed: 0 }
        .verbatim(host, &cases, None, workers)
        .map(drop)
}

/// The snapshots that `cases` are graded by, each with its file's name, for a copy of the suite
/// that must do without the reference. Those that are not stored are recorded now.
pub fn snapshots_to_pack(
    host: &Host,
    suite: &Suite,
    cases: &[&Case],
    seed: u64,
    workers: &Workers,
) -> Result<Vec<(String, String)>> {
    let cases: Vec<&Case> = cases
        .iter()
        .copied()
        .filter(|case| store::has_snapshot(case))
        .collect();
    let runs = Expectations { suite, seed }.verbatim(host, &cases, None, workers)?;
    let file = |(case, runs): (&&Case, Vec<Conduct>)| {
        (
            store::file_name(case),
            store::snapshot(suite, case, seed, runs).to_text(),
        )
    };
    Ok(cases.iter().zip(runs).map(file).collect())
}

/// Fills the gaps in `stored` with the runs that `record` makes.
fn complete<'a>(
    cases: &[&'a Case],
    mut stored: Vec<Option<Vec<Conduct>>>,
    record: impl FnOnce(&[&'a Case]) -> Result<Vec<Recording<'a>>>,
) -> Result<Vec<Vec<Conduct>>> {
    let gaps = cases
        .iter()
        .zip(&mut stored)
        .filter(|(_, runs)| runs.is_none());
    let (missing, gaps): (Vec<&Case>, Vec<_>) = gaps.unzip();
    if !missing.is_empty() {
        for (gap, recording) in gaps.into_iter().zip(record(&missing)?) {
            if let Some(fault) = recording.fault() {
                return Err(Error::Usage(fault));
            }
            *gap = Some(recording.runs);
        }
    }
    Ok(stored.into_iter().flatten().collect())
}
