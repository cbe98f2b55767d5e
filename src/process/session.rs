//! What the rest of the grader sees of a running program.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::Result;

/// Something that can be run.
#[derive(Debug, Clone, Default)]
pub struct Program {
    /// A path, or a bare name to look up on `PATH`.
    pub executable: PathBuf,
    pub args: Vec<OsString>,
    /// Files and folders that it may read, besides itself and the system's.
    pub readable: Vec<PathBuf>,
    /// Where `executable` is a shell, the program that takes over its process.
    pub successor: Option<PathBuf>,
    /// Built with AddressSanitizer, which needs its own settings and memory limit.
    pub sanitized: bool,
    /// Put in the folder of every run, under those of the [`Launch`].
    pub files: Vec<(String, Vec<u8>)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Limits {
    /// CPU time between one read of the terminal and the next.
    pub cpu_seconds: f64,
    pub memory_mb: u64,
    pub stack_mb: u64,
    pub processes: u64,
    pub file_mb: u64,
    /// Output between one read of the terminal and the next.
    pub output_kb: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_seconds: 2.0,
            memory_mb: 512,
            stack_mb: 8,
            processes: 64,
            file_mb: 16,
            output_kb: 512,
        }
    }
}

impl Limits {
    pub(super) fn memory_bytes(&self) -> u64 {
        self.memory_mb.saturating_mul(1 << 20)
    }

    pub(super) fn file_bytes(&self) -> u64 {
        self.file_mb.saturating_mul(1 << 20)
    }

    /// For all of a program's files together.
    pub(super) fn folder_bytes(&self) -> u64 {
        self.file_bytes().saturating_mul(4)
    }

    pub(super) fn output_bytes(&self) -> usize {
        self.output_kb.saturating_mul(1 << 10) as usize
    }
}

/// How one run starts.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Launch {
    /// Seeds the stream behind `rand()`, and the clock that the program sees.
    pub seed: u64,
    /// What `rand()` returns before the first input. The stream follows when these run out.
    pub draws: Vec<u32>,
    /// Added to the program's own arguments.
    pub args: Vec<String>,
    /// Files to put in its scratch folder: a relative name, and the contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// Fills memory from `new` with junk instead of zeros.
    pub junk_memory: bool,
    /// Puts the clock forward for a search that looks at it between long steps.
    pub hurries_searches: bool,
    /// Replaces [`Limits::cpu_seconds`] for this run.
    pub cpu_seconds: Option<f64>,
}

/// What a program did between two reads of the terminal.
#[derive(Debug, Clone, Default)]
pub struct Reply {
    /// Standard output and standard error as written, with no echo of the input.
    pub output: Vec<u8>,
    /// `None` while it waits for input.
    pub ending: Option<Ending>,
    /// Calls to `rand()` or `random()`. `None` if the preload library is not in the program.
    pub rand_calls: Option<u32>,
    /// CPU time that it used. Varies from run to run, so it never goes into a report.
    pub cpu_seconds: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// Killed by this signal.
    Crashed(i32),
    /// Exited on an uncaught exception. Only its output shows this, so no session reports it.
    Raised,
    /// Used up its CPU time.
    Spun,
    /// Printed more than its limit.
    Flooded,
    /// Blocked for good on something other than the terminal.
    Stalled,
    /// Stopped itself with a signal.
    Stopped,
    OutOfMemory,
}

impl Ending {
    pub fn is_crash(self) -> bool {
        matches!(self, Self::Crashed(_) | Self::Raised)
    }

    /// A crash, a hang or the like: any end but the program's own exit.
    pub fn is_breakdown(self) -> bool {
        !matches!(self, Self::Exited(_))
    }

    /// Completes "The program ...", in a beginner's words.
    pub fn describe(self) -> String {
        match self {
            Self::Exited(0) => "quit".into(),
            Self::Raised => "crashed with an uncaught exception".into(),
            Self::Exited(code) => format!("quit with exit code {code}"),
            Self::Crashed(libc::SIGSEGV | libc::SIGBUS) => {
                "crashed (segmentation fault: usually an index outside an array, a bad pointer or endless recursion)"
                    .into()
            }
            Self::Crashed(libc::SIGFPE) => "crashed (it divided by zero, with / or %)".into(),
            Self::Crashed(libc::SIGABRT) => {
                "crashed (aborted: an uncaught exception, a failed assert or damaged memory)".into()
            }
            Self::Crashed(libc::SIGXFSZ) => "wrote more to its files than is allowed".into(),
            Self::Crashed(libc::SIGILL | libc::SIGTRAP) => {
                "crashed (illegal instruction: often a function that ends without its return)"
                    .into()
            }
            Self::Crashed(signal) => format!("crashed (signal {signal})"),
            Self::Spun => "used up its CPU time (an endless loop is the usual cause)".into(),
            Self::Flooded => "flooded the screen (and was stopped)".into(),
            Self::Stalled => "hung, sleeping or waiting for something other than the keyboard".into(),
            Self::Stopped => "stopped itself with a signal".into(),
            Self::OutOfMemory => "ran out of memory".into(),
        }
    }
}

/// Calls of `new[]` made by the program's own code, not by its libraries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Heap {
    pub arrays_made: u64,
    pub arrays_left: u64,
}

pub trait Launcher: Sync {
    /// Runs the program until it first waits for input, or ends.
    fn start(&self, launch: &Launch) -> Result<(Box<dyn Session + '_>, Reply)>;
}

/// A running program. Dropping it ends the program and all that it started.
pub trait Session {
    /// Types `line` and Enter. `rand()` returns `draws` (at most 256), then the seeded stream,
    /// until the program waits again. An ended program replies with its ending and no output.
    fn send(&mut self, line: &str, draws: &[u32]) -> Result<Reply>;

    /// Signals end of input, for this and every later read.
    fn close_input(&mut self) -> Result<Reply>;

    /// `None` unless this is a C++ program with the preload library in it.
    fn heap(&self) -> Option<Heap>;

    /// A regular file in its scratch folder.
    fn read_file(&self, name: &str) -> Option<Vec<u8>>;
}
