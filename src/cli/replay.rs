//! `grader replay`.

use crate::error::{Exit, Result};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<Exit> {
    todo!()
}
