//! `grader review`.

use std::path::PathBuf;

use super::report::GradebookArgs;
use crate::class::{self, Review};
use crate::error::{Exit, Result};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The --out folder of `grader class` or `grader report`
    results: PathBuf,
    /// Listen on this port of 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The name to save beside each mark [default: your login]
    #[arg(long, value_name = "NAME")]
    marker: Option<String>,
    #[command(flatten)]
    gradebook: GradebookArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let login = || {
        std::env::var("USER")
            .or_else(|_| std::env::var("LOGNAME"))
            .ok()
    };
    let user_id = || format!("user {}", rustix::process::getuid().as_raw());
    class::review(Review {
        results: args.results,
        port: args.port.unwrap_or(0),
        opens_browser: !args.no_open,
        marker: args.marker.or_else(login).unwrap_or_else(user_id),
        gradebook: args.gradebook.options(),
    })
}
