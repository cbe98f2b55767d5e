//! A path -> a program that runs: unpack, build, and read the source's structure.

use std::path::Path;

use crate::error::Result;
use crate::grade::{Evidence, Note, Problem};
use crate::process::{Host, Program};
use crate::suite::{Case, Suite};
use crate::transcript::Transcript;

/// A submission in a work folder of its own, which is removed on drop.
pub struct Submission {
    /// SHA-256 of what was handed in.
    pub hash: String,
    /// The compiler's name and version, if one was used.
    pub compiler: Option<String>,
    /// Repairs, which cost nothing.
    pub notes: Vec<Note>,
    pub build: Build,
}

pub enum Build {
    Ready {
        /// The student's own program. `None` if it has no `main`, and only `harness` runs.
        program: Option<Program>,
        /// Othello: the student's classes under a `main` of ours, if they link. Its arguments are
        /// those of the constructor to call: none, `NAME PIECE`, or `NAME PIECE NAME PIECE`.
        harness: Option<Program>,
    },
    /// It cannot be unpacked or compiled, and scores nothing.
    Failed(Problem),
    /// It cannot be built here, through no fault of the student's.
    Unsure(Problem),
}

/// Takes an executable, a source file, a folder or a zip. A missing path is a usage error.
pub fn prepare(_host: &Host, _suite: &Suite, _path: &Path) -> Result<Submission> {
    todo!()
}

impl Submission {
    /// False for a bare executable.
    pub fn has_source(&self) -> bool {
        todo!()
    }

    /// The unpacked source and screenshots, under the student's own names.
    pub fn source_folder(&self) -> Option<&Path> {
        todo!()
    }

    /// Judges `source:` cases. Without source they are skipped.
    pub fn check_source(&self, _suite: &Suite, _cases: &[&Case]) -> Evidence {
        todo!()
    }

    /// Runs `games` of the student's own program again under ASan and UBSan.
    pub fn sanitize(
        &self,
        _host: &Host,
        _suite: &Suite,
        _games: &[Transcript],
    ) -> Result<Vec<Note>> {
        todo!()
    }
}
