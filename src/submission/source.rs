//! An unpacked hand-in, and its build by the suite's commands or by its language.

use std::collections::BTreeSet;
use std::sync::Arc;

use tempfile::TempDir;

use super::build::{self, Built};
use super::checks::without_python_text;
use super::code::{FileId, SourceFile, Sources};
use super::intake::Store;
use super::languages::{self, java, python};
use super::{Build, luggage, names, recipe};
use crate::error::Result;
use crate::grade::{Note, Problem};
use crate::process::{Host, Program};
use crate::suite::{CaseKind, Language, Suite};

/// A C or C++ program without one of these words has no use for data files.
const OPENERS: [&str; 7] = [
    "fopen",
    "fopen_s",
    "freopen",
    "ifstream",
    "wifstream",
    "fstream",
    "open",
];

pub struct Source {
    pub store: Store,
    pub code: Arc<Sources>,
    /// The grader's own build of C or C++.
    pub built: Option<Built>,
    /// Where a suite's `build:` command ran.
    recipe_folder: Option<TempDir>,
    /// The file that the program starts in, where that is known. It may be set before the build.
    pub main: Option<String>,
    /// Whether files other than C and C++ may have a say in the grade.
    pub uses_other_files: bool,
    pub notes: Vec<Note>,
    /// False if the hand-in could not be opened, or holds no code.
    pub has_code: bool,
}

impl Source {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            code: Arc::default(),
            built: None,
            recipe_folder: None,
            main: None,
            uses_other_files: true,
            notes: Vec::new(),
            has_code: false,
        }
    }

    pub fn read_code(&mut self) -> Result<()> {
        (self.code, self.has_code) = (Arc::new(Sources::read(&self.store)?), true);
        Ok(())
    }

    pub fn build(&mut self, host: &Host, suite: &Suite) -> Result<Build> {
        let mut build = self.make(host, suite)?;
        if let Build::Ready {
            program: Some(program),
            ..
        } = &mut build
        {
            program
                .args
                .extend(suite.recipe.args.iter().map(Into::into));
        }
        Ok(build)
    }

    fn make(&mut self, host: &Host, suite: &Suite) -> Result<Build> {
        self.read_code()?;
        let mut run = suite
            .cases
            .iter()
            .filter(|case| !matches!(case.kind, CaseKind::Source(_)))
            .peekable();
        if run.peek().is_some() && run.all(|case| !case.drivers.is_empty()) {
            return Ok(Build::Ready {
                program: None,
                harness: None,
            });
        }
        if !suite.recipe.has_commands() {
            let language = languages::chosen(&suite.recipe.languages, &self.store)?;
            let is_in_it = |main: &String| languages::of_file(main) == Some(language);
            let main = self.main.take().filter(is_in_it);
            return self.build_as(language, main.as_deref(), host, suite);
        }
        if let Some(plain) = recipe::plain_java(&suite.recipe, &self.store)? {
            let build = self.java(plain.namesake.as_deref(), &plain.flags, host, suite)?;
            let other = self.main.iter().filter(|_| !plain.is_same_class);
            self.notes.extend(other.map(|main| {
                Note::new(format!("The assignment's commands expect another class, package or file name, so the `main` in `{main}` was used."))
            }));
            return Ok(build);
        }
        let cooked = recipe::cook(host, suite, &self.store)?;
        self.notes.extend(cooked.notes);
        self.recipe_folder = Some(cooked.folder);
        Ok(cooked.build)
    }

    /// `main` is the file to start in. Without it, the course's or else the likeliest is taken.
    pub fn build_as(
        &mut self,
        language: Language,
        main: Option<&str>,
        host: &Host,
        suite: &Suite,
    ) -> Result<Build> {
        match language {
            Language::Cpp | Language::C => self.native(host, suite),
            Language::Java => self.java(main, &[], host, suite),
            Language::Python => {
                let main = main.map(str::to_owned).or(python::main_file(&self.store)?);
                let main = main.unwrap_or_default();
                let program = python::program(host, names::base(&main))?;
                self.ready(Ok(program), main, suite)
            }
        }
    }

    fn native(&mut self, host: &Host, suite: &Suite) -> Result<Build> {
        let (mut built, mut build) = build::build(host, suite, &self.store, &self.code)?;
        let mut used = built.used.iter().map(|id| &self.code.files[*id]);
        self.main = (used.clone().find(|file| file.defines_main())).map(|file| file.name.clone());
        let opens_files = used.any(|file| file.words().any(|word| OPENERS.contains(&word)));
        self.uses_other_files = false;
        if let (Build::Ready { program, harness }, Some(main), true) =
            (&mut build, &self.main, opens_files)
        {
            let files = luggage::beside(main, &self.store, suite)?;
            self.uses_other_files = !files.is_empty();
            for program in program.iter_mut().chain(harness) {
                program.files.clone_from(&files);
            }
            built.luggage = files;
        }
        self.notes.extend(built.notes.iter().cloned());
        self.built = Some(built);
        Ok(build)
    }

    fn java(
        &mut self,
        main: Option<&str>,
        flags: &[String],
        host: &Host,
        suite: &Suite,
    ) -> Result<Build> {
        let files = languages::texts(&self.store, Language::Java)?;
        let entries = java::entries(&files);
        let provided = entries.iter().find(|name| self.store.is_provided(name));
        let main = main.or(provided.or(entries.first()).map(String::as_str));
        let Some(main) = files.iter().find(|file| Some(file.name.as_str()) == main) else {
            return Ok(Build::Failed(java::no_main()));
        };
        let library = java::library(&self.store)?;
        let program = java::build(host, &files, main, library, flags, &suite.limits)?;
        let failure = program.as_ref().err();
        if let Some(doubt) = failure.and_then(|it| java::lacks_source(&self.store, &files, it)) {
            return Ok(Build::Unsure(doubt));
        }
        self.ready(program, main.name.clone(), suite)
    }

    fn ready(
        &mut self,
        program: Result<Program, Problem>,
        main: String,
        suite: &Suite,
    ) -> Result<Build> {
        let main = self.main.insert(main);
        let mut program = match program {
            Ok(program) => program,
            Err(problem) => return Ok(Build::Failed(problem)),
        };
        program
            .files
            .extend(luggage::beside(main, &self.store, suite)?);
        Ok(Build::Ready {
            program: Some(program),
            harness: None,
        })
    }

    /// The student's own Python and Java, where that is what the program is in. Backups and tests are left out.
    pub fn scripts(&self) -> Result<Vec<SourceFile>> {
        let mut scripts = Vec::new();
        for language in [Language::Python, Language::Java]
            .into_iter()
            .filter(|_| self.built.is_none())
        {
            let mut files = languages::texts(&self.store, language)?;
            files.retain(|file| !self.store.is_provided(&file.name));
            let marks = files
                .iter()
                .map(|file| names::discard_marks(&file.name))
                .min();
            for file in files
                .into_iter()
                .filter(|file| Some(names::discard_marks(&file.name)) == marks)
            {
                let text = if language == Language::Python {
                    without_python_text(&file.text)
                } else {
                    file.text
                };
                scripts.push(SourceFile::new(&file.name, text, encoding_rs::UTF_8));
            }
        }
        Ok(scripts)
    }

    /// The student's own C and C++. Backups and abandoned files are no part of the program.
    pub fn used(&self) -> BTreeSet<FileId> {
        let mut used = match &self.built {
            Some(built) => built.used.clone(),
            None if self.main.is_some() => BTreeSet::new(),
            None => (0..self.code.files.len()).collect(),
        };
        used.retain(|id| !self.store.is_provided(&self.code.files[*id].name));
        used
    }
}
