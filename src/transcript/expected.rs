//! What the reference does in a case: its snapshot, or else a run made now.

use super::recording::Recording;
use super::reference::{Referee, Reference, refereed_recordings};
use super::steps::has_checks;
use super::{Conduct, store};
use crate::error::{Error, Result};
use crate::process::Host;
use crate::screen::printable;
use crate::suite::{Case, Level, Suite};
use crate::workers::Workers;

pub struct Expectations<'a> {
    pub suite: &'a Suite,
    pub seed: u64,
}

impl Expectations<'_> {
    /// A dialogue that is judged by its own checks can do without a reference, and gets an empty run.
    pub fn verbatim(
        &self,
        host: &Host,
        cases: &[&Case],
        level: Option<Level>,
        workers: &Workers,
    ) -> Result<Vec<Conduct>> {
        let stored = cases.iter().map(|case| {
            let needs_none = has_checks(case) && level.or(case.compare).is_none();
            let empty = (needs_none && self.suite.reference.is_none()).then(Conduct::default);
            Ok(store::read(self.suite, case, self.seed)?.or(empty))
        });
        complete(cases, stored.collect::<Result<_>>()?, |missing| {
            let reference = Reference::open(host, self.suite).map_err(|error| match error {
                Error::Usage(why) => Error::Usage(format!(
                    "case `{}` has no snapshot for its input and seed, and {why}",
                    printable(&missing[0].name)
                )),
                other => other,
            })?;
            reference.record_verbatim(missing, self.seed, workers)
        })
    }

    /// `played` holds each case with the student's run.
    pub fn refereed(&self, played: &[(&Case, &Conduct)], referee: Referee) -> Result<Vec<Conduct>> {
        // The referee chooses what to type, and another version of it may have chosen otherwise.
        let stored = played.iter().map(|&(case, actual)| {
            let typed_alike = |run: &Conduct| run.transcript.inputs() == actual.transcript.inputs();
            Ok(store::read(self.suite, case, self.seed)?.filter(typed_alike))
        });
        let cases: Vec<&Case> = played.iter().map(|&(case, _)| case).collect();
        complete(&cases, stored.collect::<Result<_>>()?, |missing| {
            refereed_recordings(missing, referee)
        })
    }
}

/// Sees that a suite without a reference has a snapshot for every case that needs one.
pub fn require_snapshots(host: &Host, suite: &Suite, workers: &Workers) -> Result<()> {
    let cases: Vec<&Case> = suite
        .cases
        .iter()
        .filter(|case| store::has_snapshot(case))
        .collect();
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
    let runs = Expectations { suite, seed }.verbatim(host, cases, None, workers)?;
    let file = |(case, run): (&&Case, Conduct)| {
        let snapshot = store::snapshot(suite, case, seed, run);
        (store::file_name(case), snapshot.to_text())
    };
    Ok(cases.iter().zip(runs).map(file).collect())
}

/// Fills the gaps in `stored` with the runs that `record` makes.
fn complete<'a>(
    cases: &[&'a Case],
    mut stored: Vec<Option<Conduct>>,
    record: impl FnOnce(&[&'a Case]) -> Result<Vec<Recording<'a>>>,
) -> Result<Vec<Conduct>> {
    let gaps = cases
        .iter()
        .zip(&mut stored)
        .filter(|(_, run)| run.is_none());
    let (missing, gaps): (Vec<&Case>, Vec<_>) = gaps.unzip();
    if !missing.is_empty() {
        for (gap, recording) in gaps.into_iter().zip(record(&missing)?) {
            if let Some(fault) = recording.fault() {
                return Err(Error::Usage(fault));
            }
            *gap = Some(recording.run);
        }
    }
    Ok(stored.into_iter().flatten().collect())
}
