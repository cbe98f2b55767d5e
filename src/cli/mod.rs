//! The command line: arguments, and one small function a command.

mod bundle;
mod check;
mod class;
mod completions;
mod doctor;
mod init;
mod list;
mod man;
mod play;
mod record;
mod replay;
mod report;
mod review;
mod rubric;
mod run;
mod schema;
mod shared;
mod snapshot;
mod watch;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::error::{Error, Exit, Result};
use crate::report::inert;
use crate::screen::printable;

/// Plays students' terminal programs and scores a rubric
#[derive(Debug, Parser)]
#[command(name = "grader", version)]
enum Command {
    /// Grade one submission
    Run(run::Args),
    /// Show one case of a submission, move by move
    Replay(replay::Args),
    /// Play a reference program
    Play(play::Args),
    /// Record the reference's transcripts, or see whether they are stale
    Snapshot(snapshot::Args),
    /// See that a suite is valid and that its reference earns full marks
    Check(check::Args),
    /// Print a suite's items, points and rulings as Markdown
    Rubric(rubric::Args),
    /// List the built-in suites, or one suite's items and cases
    List(list::Args),
    /// Start a suite
    Init(init::Args),
    /// Play the reference by hand, and keep the game as a case
    Record(record::Args),
    /// Print the JSON Schema of suite files
    Schema(schema::Args),
    /// Grade a whole class from a platform's download
    Class(class::Args),
    /// Mark a graded class in a browser
    Review(review::Args),
    /// Merge the shards of a class
    Report(report::Args),
    /// Pack an autograder for Gradescope or Classroom 50, or a kit for students
    Bundle(bundle::Args),
    /// Show what this machine can do
    Doctor(doctor::Args),
    /// Print completions for a shell
    Completions(completions::Args),
    /// Print the man page
    Man(man::Args),
}

impl Command {
    fn run(self) -> Result<Exit> {
        match self {
            Self::Run(args) => run::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Play(args) => play::run(args),
            Self::Snapshot(args) => snapshot::run(args),
            Self::Check(args) => check::run(args),
            Self::Rubric(args) => rubric::run(args),
            Self::List(args) => list::run(args),
            Self::Init(args) => init::run(args),
            Self::Record(args) => record::run(args),
            Self::Schema(args) => schema::run(args),
            Self::Class(args) => class::run(args),
            Self::Review(args) => review::run(args),
            Self::Report(args) => report::run(args),
            Self::Bundle(args) => bundle::run(args),
            Self::Doctor(args) => doctor::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Man(args) => man::run(args),
        }
    }
}

/// Runs the `grader` command with this process's arguments.
pub fn main() -> ExitCode {
    let command = Command::parse();
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| command.run()))
        .unwrap_or_else(|_| {
            Err(Error::Machine(
                "the grader failed; nothing was graded".into(),
            ))
        });
    let exit = outcome.unwrap_or_else(|error| {
        complain(&error);
        error.exit()
    });
    ExitCode::from(exit as u8)
}

/// A message may hold a file's name, which a student chose.
fn complain(error: &Error) {
    let message = match error {
        Error::Diagnostic(rendered) => rendered.clone(),
        _ => format!("error: {}", printable(&error.to_string())),
    };
    // With standard error gone too, the exit code is all that is left to tell.
    let _ = writeln!(anstream::stderr(), "{}", inert(&message));
}
