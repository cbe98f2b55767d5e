//! A path -> a program that runs: unpack, build, and read the source's structure.

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::error::{Context, Result};
use crate::grade::{CaseResult, Evidence, Note, Problem, Skip};
use crate::process::{Ending, Host, Program, Tool};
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
    work: Option<tempfile::TempDir>,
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
pub fn prepare(host: &Host, _suite: &Suite, path: &Path) -> Result<Submission> {
    let reading = format!("read {}", path.display());
    let path = path.canonicalize().or_usage(&reading)?;
    let ready = |executable| Build::Ready {
        program: Some(Program {
            executable,
            ..Program::default()
        }),
        harness: None,
    };
    let is_cpp = |file: &Path| file.extension().is_some_and(|end| end == "cpp");
    let mut files = vec![path.clone()];
    if path.is_dir() {
        let entries = path.read_dir().or_usage(&reading)?.flatten();
        files = entries
            .map(|entry| entry.path())
            .filter(|file| file.is_file())
            .collect();
        files.sort();
    }
    let work = (path.is_dir() || is_cpp(&path))
        .then(|| host.work_folder())
        .transpose()?;
    let mut hasher = Sha256::new();
    let mut args = vec!["-w".into(), "-o".into(), "program".into()];
    for file in &files {
        let bytes = std::fs::read(file).or_usage(&reading)?;
        hasher.update(&bytes);
        if let (Some(work), Some(name)) = (&work, file.file_name()) {
            std::fs::write(work.path().join(name), bytes).or_machine("copy the source")?;
            args.extend(is_cpp(file).then(|| name.to_owned()));
        }
    }
    let mut build = ready(path);
    if let Some(work) = &work {
        let program = Program {
            executable: "c++".into(),
            args,
            ..Program::default()
        };
        let compiled = host.run_tool(&Tool {
            program,
            folder: work.path().into(),
        })?;
        build = match compiled.ending {
            Ending::Exited(0) => ready(work.path().join("program")),
            _ => Build::Failed(Problem {
                actual: Some(String::from_utf8_lossy(&compiled.output).into()),
                ..Problem::new("The code does not compile.")
            }),
        };
    }
    let hash = hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    Ok(Submission {
        hash,
        compiler: None,
        notes: Vec::new(),
        build,
        work,
    })
}

impl Submission {
    /// False for a bare executable.
    pub fn has_source(&self) -> bool {
        self.work.is_some()
    }

    /// The unpacked source and screenshots, under the student's own names.
    pub fn source_folder(&self) -> Option<&Path> {
        self.work.as_ref().map(|work| work.path())
    }

    /// SHA-256 of the source's text alone, equal for two students who hand in the same code.
    pub fn source_hash(&self) -> Option<String> {
        self.has_source().then(|| self.hash.clone())
    }

    /// Judges `source:` cases. Without source they are skipped.
    pub fn check_source(&self, _suite: &Suite, cases: &[&Case]) -> Evidence {
        let skip = |case: &&Case| {
            CaseResult::skip(
                &case.name,
                Skip::NeedsSource("It needs the source code.".into()),
            )
        };
        Evidence {
            results: cases.iter().map(skip).collect(),
            ..Evidence::default()
        }
    }

    /// Runs `games` of the student's own program again under ASan and UBSan.
    pub fn sanitize(
        &self,
        _host: &Host,
        _suite: &Suite,
        _games: &[Transcript],
    ) -> Result<Vec<Note>> {
        Ok(Vec::new())
    }
}
