//! `grader check`.

use super::shared::{MachineArgs, SuiteArgs};
use super::snapshot::record;
use crate::error::{Error, Exit, Result};
use crate::grade::{Report, Status};
use crate::hints::{self, Missed, Strength};
use crate::output;
use crate::pipeline::{Grader, Options};
use crate::process::Host;
use crate::report::words::{one_line, out_of};
use crate::report::{self, Look};
use crate::shell;
use crate::submission::Build;
use crate::suite::Suite;
use crate::transcript::{self, NewCase, Reference};
use crate::words::counted;
use crate::workers::Workers;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
    #[command(flatten)]
    machine: MachineArgs,
    /// Make small edits to the reference, and list those that the suite does not catch
    #[arg(long)]
    strength: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut suite = args.suite.load()?;
    // The author needs to see why a hidden case fails.
    for case in &mut suite.cases {
        case.hidden = false;
    }
    let (host, workers) = (args.machine.host()?, args.machine.workers()?);
    if args.strength && suite.reference.is_none() {
        let need = "--strength edits the reference's source, and the suite has no `reference:`";
        return Err(Error::Usage(need.into()));
    }
    if suite.reference.is_none() && suite.game.is_none() {
        transcript::require_snapshots(&host, &suite, &workers)?;
        warn_of_sameness(&host, &suite, &workers)?;
        output::print(format!(
            "{}It has no reference to grade.\n",
            validity(&suite)
        ))?;
        return Ok(Exit::Passed);
    }
    output::print(validity(&suite))?;

    let reference = Reference::open(&host, &suite)?;
    // The report says best why a reference cannot be built.
    if matches!(reference.submission.build, Build::Ready { .. }) {
        let Some(recordings) = record(&suite, &reference, &workers)? else {
            return Ok(Exit::Failed);
        };
        warn_of_sameness(&host, &suite, &workers)?;
        let changes = transcript::changes(&suite, &recordings)?;
        if args.suite.cases.is_empty() && changes.iter().any(|change| change.stored.is_some()) {
            anstream::eprintln!(
                "warning: snapshots are out of date; `grader snapshot --suite {}` records them again",
                one_line(&shell::quote(&args.suite.suite))
            );
        }
    }
    let options = Options {
        suite_arguments: args.suite.for_replay(),
        ..Options::default()
    };
    let grader = Grader {
        host: &host,
        suite: &suite,
        options: &options,
        workers: &workers,
    };
    let path = suite.reference.as_ref().map(|path| path.to_string_lossy());
    let exit = conclude(&grader.grade_prepared(
        &reference.submission,
        path.as_deref().unwrap_or("REFERENCE"),
    )?)?;
    if args.strength && exit == Exit::Passed {
        let measure = |context: &hints::Context| {
            hints::strength(context, &reference.submission).map(|it| weaknesses(&it))
        };
        output::print(report::inert(&grader.with_context(measure)?))?;
    }
    Ok(exit)
}

fn weaknesses(strength: &Strength) -> String {
    let Strength { caught, missed } = strength;
    let edits = counted(caught + missed.len(), "edit");
    let mut text = format!("\nThe suite catches {caught} of {edits} to the reference.\n");
    if !missed.is_empty() {
        text += "These earn full marks. Each needs a case, unless it leaves the program right.\n";
    }
    let (mut cases, mut previous) = (Vec::<(NewCase, String)>::new(), None);
    for Missed { edit, witness } in missed {
        let place = format!("{}:{}", one_line(&edit.file), edit.line);
        if previous.replace(place.clone()).as_ref() != Some(&place) {
            text += &format!("\n{place}\n  - {}\n", one_line(edit.before.trim()));
        }
        let after = one_line(edit.after.trim());
        text += &format!(
            "  + {}\n",
            if after.is_empty() {
                "(left out)"
            } else {
                &after
            }
        );
        if let Some((case, run)) = witness {
            let given = format!("{} {:?}", case.name, run.inputs());
            let at = cases
                .iter()
                .position(|(_, known)| *known == given)
                .unwrap_or(cases.len());
            if at == cases.len() {
                let name = format!("{}-found-{}", case.name, at + 1);
                cases.push((NewCase::like(case, &name, run), given));
            }
            text += &format!("    caught by {}, below\n", one_line(&cases[at].0.name));
        }
    }
    if !cases.is_empty() {
        text += "\nTo catch them, add these under `cases:`\n\n";
        text.extend(cases.iter().map(|(case, _)| case.entry("  ")));
    }
    text
}

fn warn_of_sameness(host: &Host, suite: &Suite, workers: &Workers) -> Result<()> {
    let cases = transcript::untelling_cases(host, suite, workers)?;
    let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
    if !names.is_empty() {
        anstream::eprintln!(
            "warning: these cases are too few or too alike to tell wording from answers: {}. \
             Add inputs whose answers differ, or `generate` them",
            one_line(&names.join(", "))
        );
    }
    Ok(())
}

fn validity(suite: &Suite) -> String {
    let mut text = format!(
        "The suite {} is valid, with {} and {}.\n",
        one_line(&suite.name),
        counted(suite.rubric.len(), "item"),
        counted(suite.cases.len(), "case")
    );
    if !suite.unfit.is_empty() {
        let names = one_line(&suite.unfit.join(", "));
        text += &format!("Its rules leave out these inherited cases: {names}.\n");
    }
    text
}

fn conclude(report: &Report) -> Result<Exit> {
    let score = out_of(report.score, report.max);
    if report.exit(None) != Exit::Passed {
        let findings = report::terminal(report, Look::of_stdout());
        output::print(format!("\n{findings}\nIts reference earns only {score}.\n"))?;
        return Ok(Exit::Failed);
    }
    let mut text = format!("Its reference earns full marks: {score}.\n");
    for item in report
        .items
        .iter()
        .filter(|item| item.status == Status::Skipped && !item.extra)
    {
        let reason = item.reason.as_deref().unwrap_or_default();
        text += &format!("Not checked: {}. {reason}\n", one_line(&item.id));
    }
    output::print(text)?;
    Ok(Exit::Passed)
}
