//! This machine's means of running programs.

use super::follow::launcher::TerminalLauncher;
use super::follow::tool::{self, Tool, ToolOutput};
use super::sandbox::Sandbox;
use super::sandbox::features::Check;
use super::session::{Launcher, Limits, Program};
use crate::error::{Error, Result};

/// What to do when the kernel cannot enforce all of the sandbox.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SandboxPolicy {
    /// Use what the machine has, and say in the report what it lacks
    #[default]
    Auto,
    /// Exit 3 unless the whole sandbox is available
    Require,
}

/// One serves a whole command, from any thread.
pub struct Host {
    pub(super) sandbox: Sandbox,
}

impl Host {
    pub fn new(policy: SandboxPolicy) -> Result<Self> {
        let host = Self {
            sandbox: Sandbox::new()?,
        };
        match (policy, &host.shortfalls()[..]) {
            (SandboxPolicy::Require, [first, ..]) => Err(Error::Machine(format!(
                "the whole sandbox is required. {first} See `grader doctor`."
            ))),
            _ => Ok(host),
        }
    }

    /// What the kernel offers and lacks.
    pub fn checks(&self) -> Vec<Check> {
        self.sandbox.features.checks()
    }

    /// One sentence for each protection that this machine lacks.
    pub fn shortfalls(&self) -> Vec<String> {
        let checks = self.checks().into_iter();
        let lacking = checks.filter(|check| check.protects && !check.present);
        lacking.map(|check| check.loss.to_owned()).collect()
    }

    /// Whether [`Program::readable`] opens what it names and nothing more.
    pub fn confines_files(&self) -> bool {
        self.sandbox.features.landlock > 0
    }

    /// A fresh folder that contained programs can reach. Removed on drop, and on Ctrl-C.
    pub fn work_folder(&self) -> Result<tempfile::TempDir> {
        self.sandbox.work_folder()
    }

    /// Prepares to run `program` many times. A file that cannot run is [`Error::Usage`].
    pub fn launcher(&self, program: &Program, limits: &Limits) -> Result<Box<dyn Launcher + '_>> {
        Ok(Box::new(TerminalLauncher::new(
            &self.sandbox,
            program,
            limits,
        )?))
    }

    pub fn run_tool(&self, tool: &Tool) -> Result<ToolOutput> {
        let output = tool::run(&self.sandbox, tool);
        self.sandbox.janitor.halt_if_closing();
        output
    }
}
