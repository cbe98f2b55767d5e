//! `grader list`.

use std::path::PathBuf;

use crate::error::{Exit, Result};
use crate::{output, suite};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The same as --suite
    #[arg(value_name = "SUITE", group = "which")]
    name: Option<String>,
    /// List this suite's items and cases: a built-in name, or a path
    #[arg(long, group = "which")]
    suite: Option<String>,
    /// Add the cases in this YAML file; may be repeated
    #[arg(long, value_name = "FILE", requires = "which")]
    cases: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let text = match args.suite.or(args.name) {
        Some(name) => suite::outline(&suite::load(&name, &args.cases)?),
        None => suite::built_in_names()
            .into_iter()
            .map(|name| Ok(suite::summary(&suite::load(name, &[])?)))
            .collect::<Result<_>>()?,
    };
    output::print(text)?;
    Ok(Exit::Passed)
}
