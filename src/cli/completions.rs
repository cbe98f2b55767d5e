//! `grader completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Command;
use crate::error::{Exit, Result};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell that will read them
    shell: Shell,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "grader", &mut script);
    output::print(script)?;
    Ok(Exit::Passed)
}
