//! `grader snapshot`.

use super::shared::MachineArgs;
use crate::error::{Exit, Result};
use crate::output;
use crate::pipeline::play_reference;
use crate::process::Host;
use crate::report::words::one_line;
use crate::shell;
use crate::suite::{self, Case, Suite};
use crate::transcript::{self, Change, Recording, Reference};
use crate::words::counted;
use crate::workers::Workers;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A built-in suite, or the path of a suite's folder [default: the built-in suites, in ./snapshots]
    #[arg(long)]
    suite: Option<String>,
    /// Write nothing: show how the snapshots are out of date, and exit 1 if they are
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let names = match &args.suite {
        Some(name) => vec![name.as_str()],
        None => suite::built_in_names(),
    };
    let suites = names.iter().map(|name| suite::load(name, &[]));
    let suites = suites.collect::<Result<Vec<_>>>()?;
    let (host, workers) = (args.machine.host()?, args.machine.workers()?);
    let mut exit = Exit::Passed;
    for suite in &suites {
        if !args.update(&host, suite, &workers)? {
            exit = Exit::Failed;
        }
    }
    Ok(exit)
}

impl Args {
    /// Whether the suite's snapshots are up to date afterwards.
    fn update(&self, host: &Host, suite: &Suite, workers: &Workers) -> Result<bool> {
        let reference = Reference::open(host, suite)?;
        let Some(recordings) = record(suite, &reference, workers)? else {
            return Ok(false);
        };
        let changes = transcript::changes(suite, &recordings)?;
        for change in &changes {
            self.carry_out(change)?;
        }
        let folder = one_line(&suite.snapshots.folder.to_string_lossy());
        let is_stale = self.check && !changes.is_empty();
        output::print(match is_stale {
            true => format!(
                "{folder} is out of date. `{}` records it again.\n",
                self.command()
            ),
            false => format!(
                "{folder} is up to date, with {}.\n",
                counted(recordings.len(), "snapshot")
            ),
        })?;
        Ok(!is_stale)
    }

    fn carry_out(&self, change: &Change) -> Result<()> {
        let path = one_line(&change.path.to_string_lossy());
        let (state, deed) = match (&change.stored, &change.recorded) {
            (None, _) => ("is missing", "Recorded"),
            (_, None) => ("belongs to no case", "Removed"),
            _ => ("is stale", "Updated"),
        };
        if !self.check {
            change.apply()?;
            return output::print(format!("{deed} {path}\n"));
        }
        output::print(format!(
            "{path} {state}.\n{}",
            change.diff().unwrap_or_default()
        ))
    }

    fn command(&self) -> String {
        match &self.suite {
            Some(suite) => format!("grader snapshot --suite {}", one_line(&shell::quote(suite))),
            None => "grader snapshot".to_owned(),
        }
    }
}

/// The reference's run of every case. `None`, after saying why, if one is unfit to hold students to.
pub(super) fn record<'a>(
    suite: &Suite,
    reference: &Reference<'a>,
    workers: &Workers,
) -> Result<Option<Vec<Recording<'a>>>> {
    let play = |cases: &[&Case]| play_reference(suite, reference, cases, 0, workers);
    let recordings = reference.record(workers, &play)?;
    for warning in recordings.iter().filter_map(Recording::warning) {
        anstream::eprintln!("warning: {warning}");
    }
    let faults: Vec<String> = recordings.iter().filter_map(Recording::fault).collect();
    for fault in &faults {
        anstream::eprintln!("error: {fault}");
    }
    Ok(faults.is_empty().then_some(recordings))
}
