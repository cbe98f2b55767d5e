//! One contained program on a terminal: send a line, and wait until it reads again.
//!
//! Each folder uses only those before it: `kernel`, `sandbox`, `start`, `follow`.

mod follow;
#[cfg(fuzzing)]
pub mod fuzzing;
mod host;
mod kernel;
mod sandbox;
mod session;
mod start;
#[cfg(test)]
mod tests;

pub use follow::tool::{Tool, ToolOutput};
pub use host::{Host, SandboxPolicy};
pub use sandbox::access::{installation_of, is_executable, search_path};
pub use sandbox::features::Check;
pub use session::{Ending, Heap, Launch, Launcher, Limits, Program, Reply, Session};
pub use start::control::{rand_stream, steered_rand};
