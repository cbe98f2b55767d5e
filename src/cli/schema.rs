//! `grader schema`.

use crate::error::{Exit, Result};
use crate::output;
use crate::suite::{self, FileKind};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The kind of file that the schema describes
    #[arg(value_enum, default_value_t)]
    kind: FileKind,
}

pub fn run(args: Args) -> Result<Exit> {
    output::print(suite::schema(args.kind))?;
    Ok(Exit::Passed)
}
