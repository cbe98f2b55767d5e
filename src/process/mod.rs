//! One contained program on a terminal: send a line, and wait until it reads again.

mod session;

pub use session::{Ending, Heap, Launch, Launcher, Limits, Program, Reply, Session};

use crate::error::Result;

/// What to do when the kernel cannot enforce all of the sandbox.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SandboxPolicy {
    /// Use what the machine has, and say in the report what it lacks
    #[default]
    Auto,
    /// Exit 3 unless the whole sandbox is available
    Require,
}

/// This machine's means of running programs. One serves a whole command, from any thread.
pub struct Host {}

/// A command that runs to its end without a terminal, such as the compiler.
#[derive(Debug, Clone, Default)]
pub struct Tool {
    pub program: Program,
    /// Its working directory, and the only place where it may write.
    pub folder: std::path::PathBuf,
}

#[derive(Debug, Clone)]
pub struct ToolOutput {
    /// Standard output and standard error together, capped.
    pub output: Vec<u8>,
    pub ending: Ending,
}

impl Host {
    pub fn new(_policy: SandboxPolicy) -> Result<Self> {
        todo!()
    }

    /// One sentence for each protection that this machine lacks.
    pub fn shortfalls(&self) -> Vec<String> {
        todo!()
    }

    /// A fresh folder that contained programs can reach. Removed on drop, and on Ctrl-C.
    pub fn work_folder(&self) -> Result<tempfile::TempDir> {
        todo!()
    }

    /// Prepares to run `program` many times. A file that cannot run is [`Error::Usage`](crate::error::Error).
    pub fn launcher(&self, _program: &Program, _limits: &Limits) -> Result<Box<dyn Launcher + '_>> {
        todo!()
    }

    pub fn run_tool(&self, _tool: &Tool) -> Result<ToolOutput> {
        todo!()
    }
}
