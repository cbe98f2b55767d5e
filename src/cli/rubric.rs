//! `grader rubric`.

use super::shared::SuiteArgs;
use crate::error::{Exit, Result};
use crate::{output, suite};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    output::print(suite::handout(&args.suite.load()?))?;
    Ok(Exit::Passed)
}
