//! The build of the grader that goes into a bundle.

use std::path::Path;

use crate::error::{Context, Error, Result};

pub struct Binary {
    pub(super) bytes: Vec<u8>,
    pub(super) processor: Processor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Processor {
    X86_64,
    Arm64,
}

impl Binary {
    /// The file at `path`, or else the one that is running.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let bytes = match path {
            Some(path) => std::fs::read(path).or_usage(format_args!("read {}", path.display()))?,
            None => std::env::current_exe()
                .and_then(std::fs::read)
                .or_machine("read the grader's own executable")?,
        };
        let processor = Processor::of(&bytes).ok_or_else(|| {
            let name = path.unwrap_or(Path::new("this grader")).display();
            Error::Usage(format!(
                "{name} is not a Linux executable for x86-64 or ARM64"
            ))
        })?;
        Ok(Self { bytes, processor })
    }
}

impl Processor {
    /// Reads `e_machine` from an ELF header.
    fn of(executable: &[u8]) -> Option<Self> {
        let header = executable.starts_with(b"\x7fELF").then_some(executable)?;
        match header.get(18..20)? {
            [62, 0] => Some(Self::X86_64),
            [183, 0] => Some(Self::Arm64),
            _ => None,
        }
    }

    /// As `uname -m` prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::X86_64 => "x86_64",
            Self::Arm64 => "aarch64",
        }
    }

    pub fn docker_platform(self) -> &'static str {
        match self {
            Self::X86_64 => "linux/amd64",
            Self::Arm64 => "linux/arm64",
        }
    }
}
