//! `grader class`.

use std::path::PathBuf;

use super::report::ResultArgs;
use super::shared::{GradingArgs, HintArgs};
use crate::class::{self, Batch, Platform, Shard};
use crate::error::{Exit, Result};
use crate::pipeline::{Grader, Options, Reader};
use crate::workers::Workers;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A download from Canvas, Moodle, Blackboard, Brightspace or Gradescope, zipped or not, or a plain folder
    export: PathBuf,
    #[command(flatten)]
    grading: GradingArgs,
    #[command(flatten)]
    results: ResultArgs,
    /// How the download is laid out [default: what its names show]
    #[arg(long, value_enum)]
    platform: Option<Platform>,
    /// Grade only the K-th of N equal parts of the class, for `grader report` to merge
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Score a bare executable out of the whole rubric (the default)
    #[arg(long, overrides_with = "no_require_source")]
    require_source: bool,
    /// Leave what a bare executable cannot show out of its maximum
    #[arg(long)]
    no_require_source: bool,
    #[command(flatten)]
    hints: HintArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let suite = args.grading.suite.load()?;
    let options = Options {
        require_source: args.require_source || !args.no_require_source,
        hints_for: args.hints.wanted_for(Reader::Marker),
        ..args.grading.options()
    };
    let grader = Grader {
        host: &args.grading.machine.host()?,
        suite: &suite,
        options: &options,
        // Students are graded side by side, and each one's cases in turn.
        workers: &Workers::serial(),
    };
    let batch = Batch {
        download: args.export,
        platform: args.platform,
        shard: args.shard,
        jobs: args.grading.machine.jobs,
    };
    class::grade(&grader, &batch, &args.results.destination())
}
