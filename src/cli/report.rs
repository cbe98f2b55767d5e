//! `grader report`.

use std::path::PathBuf;

use crate::class::{self, Destination, GradebookOptions};
use crate::error::{Exit, Result};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The --out folder of every shard, or of one whole class
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    results: ResultArgs,
}

#[derive(Debug, clap::Args)]
pub struct ResultArgs {
    /// The folder for the results; use the same one again to resume or update them
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A CSV file of people's marks: student, item, points, comment; may be repeated
    #[arg(long, value_name = "FILE")]
    marks: Vec<PathBuf>,
    #[command(flatten)]
    gradebook: GradebookArgs,
}

#[derive(Debug, clap::Args)]
pub struct GradebookArgs {
    /// The platform's own sheet, which is filled in and saved as gradebook.csv
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, by its title or a part of it
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    column: Option<String>,
    /// Convert the rubric's points to the gradebook's maximum
    #[arg(long, requires = "gradebook")]
    scale: bool,
}

impl ResultArgs {
    pub fn destination(self) -> Destination {
        Destination {
            out: self.out,
            marks: self.marks,
            gradebook: self.gradebook.options(),
        }
    }
}

impl GradebookArgs {
    pub fn options(self) -> Option<GradebookOptions> {
        self.gradebook.map(|path| GradebookOptions {
            path,
            column: self.column,
            scale: self.scale,
        })
    }
}

pub fn run(args: Args) -> Result<Exit> {
    class::merge(&args.shards, &args.results.destination())
}
