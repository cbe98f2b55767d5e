//! One contained program on a terminal: send a line, and wait until it reads again.

mod access;
mod blocked;
mod bpf;
mod child;
mod control;
mod dialogue;
mod elf;
mod executable;
mod family;
mod features;
#[cfg(fuzzing)]
pub mod fuzzing;
mod host;
mod identity;
mod janitor;
mod launcher;
mod notify;
mod recipe;
mod scratch;
mod session;
mod shared;
mod spawn;
mod syscalls;
mod terminal;
#[cfg(test)]
mod tests;
mod tool;
mod watch;

pub use control::rand_stream;
pub use executable::{is_executable, search_path};
pub use features::Check;
pub use host::Host;
pub use session::{Ending, Heap, Launch, Launcher, Limits, Program, Reply, Session};

/// What to do when the kernel cannot enforce all of the sandbox.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SandboxPolicy {
    /// Use what the machine has, and say in the report what it lacks
    #[default]
    Auto,
    /// Exit 3 unless the whole sandbox is available
    Require,
}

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
