//! A path -> a program that runs: unpack, build, and read the source's structure.

mod build;
mod checks;
mod code;
mod course;
#[cfg(fuzzing)]
pub mod fuzzing;
mod intake;
mod languages;
mod luggage;
mod names;
mod recipe;
mod rewritten;
mod sanitize;
mod source;
mod toolchain;
mod variants;

use std::collections::BTreeSet;
use std::path::Path;

use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::grade::{CaseResult, Evidence, Location, Note, Problem};
use crate::process::{Host, Program};
use crate::suite::{Case, Language, Suite};
use crate::text;
use crate::workers::Workers;
use build::Target;
pub use build::sanitized_file;
pub use code::same_name;
use intake::{Form, Stop};
pub use intake::{MAX_ENTRIES, MAX_TOTAL_BYTES, tidy};
use names::Kind;
pub use names::is_clutter;
pub use rewritten::OwnFile;
use source::Source;
pub use toolchain::toolchain;
pub use variants::{Instrumented, helper};

/// How many other programs of one hand-in are tried.
const MOST_OTHERS: usize = 3;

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

pub enum Build {
    Ready {
        /// The student's own program. `None` if it has no `main`, and only `harness` runs.
        program: Option<Program>,
        /// Othello: the student's classes under a `main` of ours, if they link. Its arguments are
        /// those of the constructor to call: none, `NAME PIECE`, or `NAME PIECE NAME PIECE`. If
        /// the class has no such constructor, it exits with code 97 and prints nothing.
        harness: Option<Program>,
    },
    /// It holds no work or does not compile, and scores nothing.
    Failed(Problem),
    /// It cannot be opened or built here, but may hold work.
    Unsure(Problem),
}

/// Takes an executable, a source file, a folder or an archive. A missing path is a usage error.
pub fn prepare(host: &Host, suite: &Suite, path: &Path) -> Result<Submission> {
    let reading = || format!("read {}", intake::shown(path));
    let file_hash = || Digest::of_file(path, intake::MAX_TOTAL_BYTES).or_usage(reading());
    let form = intake::identify(path, &suite.recipe)?;
    if form == Form::Executable {
        let executable = std::path::absolute(path).or_usage(reading())?;
        let program = Program {
            executable,
            args: suite.recipe.args.iter().map(Into::into).collect(),
            ..Program::default()
        };
        return Ok(Submission {
            hash: file_hash()?,
            ..Submission::of_program(program)
        });
    }
    let (handed_in, received) = intake::receive(host, path, form, &suite.recipe)?;
    let mut source = Source::new(handed_in.clone());
    source.notes.clone_from(&handed_in.notes);
    // Nothing may have come out of it, and two broken zips still differ.
    let is_opaque = received.is_err() && form != Form::Folder;
    let build = match received {
        Ok(()) => {
            course::provide(&mut source.store, &suite.recipe.provided)?;
            source.build(host, suite)?
        }
        Err(Stop::Refused(problem)) => Build::Failed(*problem),
        Err(Stop::Unopened(problem) | Stop::Unbuilt(problem)) => Build::Unsure(*problem),
        Err(Stop::Error(error)) => return Err(error),
    };
    let hash = match is_opaque {
        true => file_hash()?,
        false => handed_in.hash(source.uses_other_files),
    };
    Ok(Submission::of_source(source, build, hash))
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

    fn of_source(mut source: Source, build: Build, hash: String) -> Self {
        Self {
            hash,
            compiler: source
                .built
                .as_ref()
                .map(|built| built.compiler().to_owned()),
            notes: std::mem::take(&mut source.notes),
            build,
            source: Some(source),
        }
    }

    /// The files in which the hand-in's other programs start. A backup or a test is none.
    pub fn other_programs(&self, suite: &Suite) -> Result<Vec<String>> {
        let Some(source) = &self.source else {
            return Ok(Vec::new());
        };
        let mut entries = languages::entries(&source.store, &source.code)?;
        entries.retain(|name| recipe::reads(&suite.recipe, name));
        let marks = entries.iter().map(|name| names::discard_marks(name)).min();
        if entries.len() < 2 || entries.iter().any(|name| source.store.is_provided(name)) {
            return Ok(Vec::new());
        }
        entries.retain(|name| {
            Some(names::discard_marks(name)) == marks && Some(name) != source.main.as_ref()
        });
        entries.truncate(MOST_OTHERS);
        Ok(entries)
    }

    /// The hand-in without any program but the one that starts in `main`. `lack` says what the first one did.
    pub fn with_only(
        &self,
        main: &str,
        lack: &str,
        host: &Host,
        suite: &Suite,
    ) -> Result<Option<Self>> {
        let Some(whole) = &self.source else {
            return Ok(None);
        };
        let mut source = Source::new(whole.store.clone());
        // In Python and Java, a file with a start of its own may be a part of this program too.
        let language = languages::of_file(main).filter(|it| {
            matches!(it, Language::Python | Language::Java) && !suite.recipe.has_commands()
        });
        for other in languages::entries(&whole.store, &whole.code)? {
            if other != main && (language.is_none() || languages::of_file(&other) != language) {
                source.store.withhold(&other);
            }
        }
        source.main = language.map(|_| main.to_owned());
        let chosen = whole.main.as_ref().map_or("The first".to_owned(), |name| {
            format!("The one in `{name}`")
        });
        source.notes.push(Note::new(format!(
            "The submission holds several programs. {chosen} {lack}, so the one in `{main}` was graded."
        )));
        let build = source.build(host, suite)?;
        Ok(Some(Self::of_source(source, build, self.hash.clone())))
    }

    /// Turns the file that a running program names into the student's own path for it.
    pub fn locate(&self, place: &Location) -> Option<Location> {
        let source = self.source.as_ref()?;
        let is_called = |name: &&str| names::base(name) == names::base(&place.file);
        let main = source.main.as_deref().unwrap_or_default();
        let namesakes = source.store.own_names().filter(is_called);
        let file =
            namesakes.min_by_key(|name| (*name != place.file, names::distance(main, name)))?;
        Some(Location {
            file: file.to_owned(),
            line: place.line,
        })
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
        let others = source
            .store
            .own_names()
            .filter(|name| Kind::of(name) == Kind::Other && recipe::is_source(name));
        let texts = others.filter_map(|name| Some(text::read(&source.store.read(name).ok()?)));
        let texts: BTreeSet<String> = texts
            .map(|text| text.split_whitespace().collect())
            .collect();
        (!texts.is_empty()).then(|| Digest::default().add(String::from_iter(texts)).hex())
    }

    /// Judges `source:` cases. Without source they are skipped.
    pub fn check_source(&self, suite: &Suite, cases: &[&Case]) -> Result<Evidence> {
        let Some(source) = &self.source else {
            return Ok(checks::skip(cases));
        };
        if let (Build::Unsure(problem), true) = (&self.build, source.code.files.is_empty()) {
            return Ok(Evidence::alike(cases, CaseResult::review, problem));
        }
        let has_harness = source
            .built
            .as_ref()
            .is_some_and(|built| built.has(Target::Harness));
        let scripts = if cases.is_empty() {
            Vec::new()
        } else {
            source.scripts()?
        };
        let code = checks::Code {
            scripts: &scripts,
            handed_in: &source.store.seen,
            files: source
                .used()
                .into_iter()
                .map(|id| &source.code.files[id])
                .collect(),
            entry: has_harness.then_some(build::HARNESS_ENTRY),
        };
        Ok(checks::judge(suite, cases, &code))
    }

    /// Does `work` while the build for [`Self::sanitize`] is made.
    pub fn sanitize_soon<T>(&self, host: &Host, work: impl FnOnce() -> T) -> T {
        match self
            .source
            .as_ref()
            .and_then(|source| source.built.as_ref())
        {
            Some(built) => sanitize::build_during(host, built, work),
            None => work(),
        }
    }

    /// Runs some games of the student's own program again under ASan and UBSan. A game that starts
    /// with arguments is taken to be the harness's, if there is one.
    pub fn sanitize(
        &self,
        host: &Host,
        suite: &Suite,
        evidence: &mut Evidence,
        workers: &Workers,
    ) -> Result<()> {
        match self
            .source
            .as_ref()
            .and_then(|source| source.built.as_ref())
        {
            Some(built) => sanitize::replay(host, built, suite, evidence, workers),
            None => Ok(()),
        }
    }
}
