//! A path -> a program that runs: unpack, build, and read the source's structure.

mod build;
mod checks;
mod code;
#[cfg(fuzzing)]
pub mod fuzzing;
mod intake;
mod names;
mod recipe;
mod sanitize;
mod toolchain;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::grade::{CaseResult, Evidence, Note, Problem};
use crate::process::{Host, Program};
use crate::run::Transcript;
use crate::suite::{Case, Suite};
use crate::text;
pub use build::chosen_program as compiler_command;
use build::{Built, Target};
use code::{FileId, Sources};
use intake::{Form, Stop, Store};
pub use intake::{MAX_ENTRIES, MAX_TOTAL_BYTES, tidy};
use names::Kind;
pub use names::is_clutter;
pub use toolchain::toolchain;

/// A submission in a work folder of its own, which is removed on drop.
pub struct Submission {
    /// SHA-256 of what was handed in.
    pub hash: String,
    /// The compiler's name and version, if one was used.
    pub compiler: Option<String>,
    /// Repairs, which cost nothing.
    pub notes: Vec<Note>,
    pub build: Build,
    /// `None` for a bare executable.
    source: Option<Source>,
}

struct Source {
    store: Store,
    code: Arc<Sources>,
    /// The grader's own build of C or C++.
    built: Option<Built>,
    /// Where a suite's `build:` command ran.
    recipe_folder: Option<TempDir>,
}

pub enum Build {
    Ready {
        /// The student's own program. `None` if it has no `main`, and only `harness` runs.
        program: Option<Program>,
        /// Othello: the student's classes under a `main` of ours, if they link. Its arguments are
        /// those of the constructor to call: none, `NAME PIECE`, or `NAME PIECE NAME PIECE`. If
        /// the class has no such constructor, it exits with code 97 and prints nothing.
        harness: Option<Program>,
    },
    /// It cannot be unpacked or compiled, and scores nothing.
    Failed(Problem),
    /// It cannot be built here, through no fault of the student's.
    Unsure(Problem),
}

/// Takes an executable, a source file, a folder or a zip. A missing path is a usage error.
pub fn prepare(host: &Host, suite: &Suite, path: &Path) -> Result<Submission> {
    let reading = || format!("read {}", intake::shown(path));
    let file_hash = || Digest::of_file(path, intake::MAX_TOTAL_BYTES).or_usage(reading());
    let form = intake::identify(path, &suite.recipe)?;
    if form == Form::Executable {
        let executable = std::path::absolute(path).or_usage(reading())?;
        let program = Program {
            executable,
            ..Program::default()
        };
        return Ok(Submission {
            hash: file_hash()?,
            ..Submission::of_program(program)
        });
    }
    let has_recipe = recipe::applies(&suite.recipe);
    let mut store = Store::new(host.work_folder()?, has_recipe);
    let unpacked = intake::unpack(path, form, &mut store)
        .and_then(|()| intake::require_code(&mut store, has_recipe));
    let mut hash = store.hash();
    if unpacked.is_err() && form != Form::Folder {
        // Nothing may have come out of it, and two broken zips still differ.
        hash = file_hash()?;
    }
    let mut notes = std::mem::take(&mut store.notes);
    let mut source = Source {
        store,
        code: Arc::default(),
        built: None,
        recipe_folder: None,
    };
    let build = match unpacked {
        Ok(()) => source.build(host, suite, &mut notes)?,
        Err(Stop::Unreadable(problem) | Stop::Refused(problem)) => Build::Failed(*problem),
        Err(Stop::Unsupported(problem)) => Build::Unsure(*problem),
        Err(Stop::Error(error)) => return Err(error),
    };
    let compiler = source
        .built
        .as_ref()
        .map(|built| built.compiler().to_owned());
    Ok(Submission {
        hash,
        compiler,
        notes,
        build,
        source: Some(source),
    })
}

impl Source {
    fn build(&mut self, host: &Host, suite: &Suite, notes: &mut Vec<Note>) -> Result<Build> {
        self.code = Arc::new(Sources::read(&self.store)?);
        if recipe::applies(&suite.recipe) {
            let cooked = recipe::cook(host, &suite.recipe, &self.store)?;
            notes.extend(cooked.notes);
            self.recipe_folder = Some(cooked.folder);
            return Ok(cooked.build);
        }
        let (built, build) = build::build(host, suite, &self.store, &self.code)?;
        notes.extend(built.notes.iter().cloned());
        self.built = Some(built);
        Ok(build)
    }

    /// Backups and abandoned files are no part of the program.
    fn used(&self) -> BTreeSet<FileId> {
        match &self.built {
            Some(built) => built.used.clone(),
            None => (0..self.code.files.len()).collect(),
        }
    }
}

impl Submission {
    /// A program that is ready to run, and has neither source nor a hash.
    pub fn of_program(program: Program) -> Self {
        Self {
            hash: String::new(),
            compiler: None,
            notes: Vec::new(),
            build: Build::Ready {
                program: Some(program),
                harness: None,
            },
            source: None,
        }
    }

    /// False for a bare executable.
    pub fn has_source(&self) -> bool {
        self.source.is_some()
    }

    /// The unpacked source and screenshots, under the student's own names.
    pub fn source_folder(&self) -> Option<&Path> {
        self.source.as_ref().map(|source| source.store.folder())
    }

    /// SHA-256 of the program's code alone, without file names, comments or spacing. It is equal
    /// for two students who hand in the same code. `None` if there is no code.
    pub fn source_hash(&self) -> Option<String> {
        let source = self.source.as_ref()?;
        let used = source.used();
        if !used.is_empty() {
            return Some(code::fingerprint(
                used.into_iter().map(|id| &source.code.files[id]),
            ));
        }
        source.recipe_folder.as_ref()?;
        let others = source
            .store
            .names()
            .filter(|name| Kind::of(name) == Kind::Other && recipe::is_source(name));
        let texts = others.filter_map(|name| Some(text::read(&source.store.read(name).ok()?)));
        let texts: BTreeSet<String> = texts
            .map(|text| text.split_whitespace().collect())
            .collect();
        (!texts.is_empty()).then(|| Digest::default().add(String::from_iter(texts)).hex())
    }

    /// Judges `source:` cases. Without source they are skipped.
    pub fn check_source(&self, suite: &Suite, cases: &[&Case]) -> Evidence {
        let Some(source) = &self.source else {
            return checks::skip(cases);
        };
        if let (Build::Unsure(problem), true) = (&self.build, source.code.files.is_empty()) {
            return Evidence::alike(cases, CaseResult::review, problem);
        }
        let has_harness = source
            .built
            .as_ref()
            .is_some_and(|built| built.has(Target::Harness));
        let code = checks::Code {
            handed_in: &source.store.seen,
            files: source
                .used()
                .into_iter()
                .map(|id| &source.code.files[id])
                .collect(),
            entry: has_harness.then_some(build::HARNESS_ENTRY),
        };
        checks::judge(suite, cases, &code)
    }

    /// Runs `games` of the student's own program again under ASan and UBSan. A game that starts
    /// with arguments is taken to be the harness's, if there is one.
    pub fn sanitize(&self, host: &Host, suite: &Suite, games: &[Transcript]) -> Result<Vec<Note>> {
        match self
            .source
            .as_ref()
            .and_then(|source| source.built.as_ref())
        {
            Some(built) => sanitize::replay(host, built, &suite.limits, games),
            None => Ok(Vec::new()),
        }
    }
}
