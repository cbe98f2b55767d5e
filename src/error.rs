//! Faults that stop the grader, and the exit codes. A student's fault is never an [`Error`].

use std::fmt::Display;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// The call is wrong. One line.
    #[error("{0}")]
    Usage(String),
    /// A user's file is wrong. Already rendered, with its place and its line.
    #[error("{0}")]
    Diagnostic(String),
    /// The grader or the machine failed.
    #[error("{0}")]
    Machine(String),
}

impl Error {
    pub fn exit(&self) -> Exit {
        match self {
            Self::Usage(_) | Self::Diagnostic(_) => Exit::Usage,
            Self::Machine(_) => Exit::Fault,
        }
    }
}

/// The documented exit codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Passed = 0,
    Failed = 1,
    Usage = 2,
    Fault = 3,
    Review = 4,
}

/// Says whose fault a failed operation is, and what was being done.
pub trait Context<T> {
    /// `doing` completes "cannot ...".
    fn or_machine(self, doing: impl Display) -> Result<T>;
    /// `doing` completes "cannot ...".
    fn or_usage(self, doing: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn or_machine(self, doing: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Machine(format!("cannot {doing}: {cause}")))
    }

    fn or_usage(self, doing: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Usage(format!("cannot {doing}: {cause}")))
    }
}
