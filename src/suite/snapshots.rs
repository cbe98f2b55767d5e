//! Where a suite keeps its reference's transcripts.

use std::io;
use std::path::{Path, PathBuf};

use super::builtin;
use crate::error::{Context, Result};

#[derive(Debug, Clone)]
pub struct Snapshots {
    /// Where `grader snapshot` writes. For a built-in suite, that is `snapshots/NAME` of the
    /// checkout in which it is run.
    pub folder: PathBuf,
    /// A built-in suite's name. It is graded by the snapshots in the binary, never by `folder`.
    pub built_in: Option<&'static str>,
}

impl Snapshots {
    pub(super) fn of_built_in(name: &'static str) -> Self {
        Self {
            folder: Path::new("snapshots").join(name),
            built_in: Some(name),
        }
    }

    /// The snapshot to grade by, such as `bottom-row.txt`. `None` if it was never recorded.
    pub fn read(&self, file_name: &str) -> Result<Option<Vec<u8>>> {
        if let Some(suite) = self.built_in {
            let found = builtin::snapshots(suite).find(|&(name, _)| name == file_name);
            return Ok(found.map(|(_, contents)| contents.to_vec()));
        }
        let path = self.folder.join(file_name);
        match std::fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).or_usage(format!("read {}", path.display())),
        }
    }
}
