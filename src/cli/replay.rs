//! `grader replay`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::shared::GradingArgs;
use crate::error::{Error, Exit, Result};
use crate::grade::{self, CaseResult, Finding, Problem, Skip, Status};
use crate::output;
use crate::pipeline::Grader;
use crate::report::{self, Look, Replay};
use crate::submission;
use crate::suite::{Case, Suite};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// An executable, a source file, a folder or a zip
    submission: PathBuf,
    #[command(flatten)]
    grading: GradingArgs,
    /// The case to show
    #[arg(long, value_name = "NAME")]
    case: String,
    /// Which of the case's problems to show [default: the first]
    #[arg(long, value_name = "N")]
    problem: Option<NonZeroUsize>,
    /// For instructors: show the input and output of a hidden case
    #[arg(long)]
    show_hidden: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let suite = args.grading.suite.load()?;
    let case = args.grading.options().find_case(&suite, &args.case)?;
    let result = examine(&args, &suite)?;
    let mut replay = Replay {
        case: &case.name,
        status: status(&result),
        frames: Vec::new(),
        ending: None,
        finding: None,
        remarks: Vec::new(),
    };
    if case.hidden && !args.show_hidden {
        let remark = "This case is hidden, so its input and output are not shown.";
        replay.remarks.push(remark.into());
    } else {
        reveal(&mut replay, case, &result, args.problem)?;
    }
    output::print(report::replay(&replay, Look::of_stdout()))?;
    Ok(match replay.status {
        Status::Pass | Status::Skipped => Exit::Passed,
        Status::Fail => Exit::Failed,
        Status::Review => Exit::Review,
    })
}

/// Plays the whole suite, since a case's finding may come from another case's game.
fn examine(args: &Args, suite: &Suite) -> Result<CaseResult> {
    let host = args.grading.machine.host()?;
    let submission = submission::prepare(&host, suite, &args.submission)?;
    let grader = Grader {
        host: &host,
        suite,
        options: &args.grading.options(),
        workers: &args.grading.machine.workers()?.with_progress("games"),
    };
    let mut results = grader.examine(&submission)?.results.into_iter();
    let result = results.find(|result| result.case == args.case);
    Ok(result.unwrap_or_default())
}

fn status(result: &CaseResult) -> Status {
    match (result.failed, result.unsure, result.passed) {
        (1.., _, _) => Status::Fail,
        (_, 1.., _) => Status::Review,
        (_, _, 1..) => Status::Pass,
        _ => Status::Skipped,
    }
}

fn reveal(
    replay: &mut Replay,
    case: &Case,
    result: &CaseResult,
    wanted: Option<NonZeroUsize>,
) -> Result<()> {
    let problems = distinct(&result.problems);
    let chosen = wanted.map_or(1, NonZeroUsize::get);
    let problem = problems.get(chosen - 1).copied();
    if wanted.is_some() && problem.is_none() {
        let count = problems.len();
        let message = format!("there is no problem {chosen}: this case found {count}");
        return Err(Error::Usage(message));
    }
    let mut shown = problem.cloned().unwrap_or_default();
    shown.transcript = shown.transcript.or_else(|| result.transcript.clone());
    let ending = shown.transcript.as_ref().and_then(|run| run.ending);
    let visible = Case {
        hidden: false,
        ..case.clone()
    };
    let mut finding = grade::finding(&visible, &shown, &|_| String::new());
    replay.frames = std::mem::take(&mut finding.transcript);
    replay.ending = ending.map(|ending| format!("The program {}.", ending.describe()));
    replay.finding = problem.map(|_| Finding {
        inputs: Vec::new(),
        ..finding
    });
    if problem.is_none() {
        replay.remarks.push(outcome(result));
    }
    for (other, number) in problems.iter().zip(1..).filter(|(_, n)| *n != chosen) {
        let remark = format!("Add --problem {number} to see: {}", other.message);
        replay.remarks.push(remark);
    }
    Ok(())
}

/// The first problem with each message, as a report shows them.
fn distinct(problems: &[Problem]) -> Vec<&Problem> {
    let mut first: Vec<&Problem> = Vec::new();
    for problem in problems {
        if first.iter().all(|known| known.message != problem.message) {
            first.push(problem);
        }
    }
    first
}

fn outcome(result: &CaseResult) -> String {
    let tried = result.passed + result.failed + result.unsure;
    match (&result.skipped, tried) {
        (Some(Skip::NeedsSource(reason) | Skip::Other(reason)), 0) => reason.clone(),
        (None, 0) => "Another fault in the program kept the grader from trying this case.".into(),
        (_, 1) if result.passed == 1 => "The case passed.".into(),
        _ => format!("{} of {tried} tries passed.", result.passed),
    }
}
