//! Arguments that several commands take.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::error::Result;
use crate::pipeline::{Options, Reader};
use crate::process::{Host, SandboxPolicy};
use crate::shell;
use crate::suite::{self, Level, Suite};
use crate::workers::Workers;

#[derive(Debug, clap::Args)]
pub struct SuiteArgs {
    /// A built-in suite (connectn, othello), or the path of a suite's folder
    #[arg(long)]
    pub suite: String,
    /// Add the cases in this YAML file; may be repeated
    #[arg(long, value_name = "FILE")]
    pub cases: Vec<PathBuf>,
}

impl SuiteArgs {
    pub fn load(&self) -> Result<Suite> {
        suite::load(&self.suite, &self.cases)
    }

    pub fn for_replay(&self) -> String {
        let mut arguments = shell::quote(&self.suite);
        for file in &self.cases {
            arguments += &format!(" --cases {}", shell::quote(&file.to_string_lossy()));
        }
        arguments
    }
}

#[derive(Debug, clap::Args)]
pub struct MachineArgs {
    /// How many programs to run at once [default: one for each core; two, for a class]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// What to do on a machine that lacks part of the sandbox
    #[arg(long, value_enum, default_value_t)]
    pub sandbox: SandboxPolicy,
}

impl MachineArgs {
    pub fn host(&self) -> Result<Host> {
        Host::new(self.sandbox)
    }

    pub fn workers(&self) -> Result<Workers> {
        Workers::new(self.jobs)
    }
}

#[derive(Debug, clap::Args)]
pub struct HintArgs {
    /// Do not look for the lines that cause the findings
    #[arg(long, env = "GRADER_NO_HINTS", hide_env_values = true, value_parser = clap::builder::FalseyValueParser::new())]
    no_hints: bool,
}

impl HintArgs {
    pub fn wanted_for(&self, reader: Reader) -> Option<Reader> {
        (!self.no_hints).then_some(reader)
    }
}

#[derive(Debug, clap::Args)]
pub struct GradingArgs {
    #[command(flatten)]
    pub suite: SuiteArgs,
    /// Seeds the planned games and the program's rand()
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Compare transcripts at this level, whatever the cases say
    #[arg(long, value_enum, value_name = "LEVEL")]
    pub compare: Option<Level>,
    #[command(flatten)]
    pub machine: MachineArgs,
}

impl GradingArgs {
    pub fn options(&self) -> Options {
        Options {
            seed: self.seed,
            compare: self.compare,
            suite_arguments: self.suite.for_replay(),
            ..Options::default()
        }
    }
}
