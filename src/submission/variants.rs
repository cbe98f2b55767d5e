//! Other builds of one hand-in: with a driver, or under the sanitizers. Also the course's own programs.

use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;

use super::build::Target;
use super::intake::{Store, write_file};
use super::source::Source;
use super::{Build, Submission, course, languages, sanitize};
use crate::error::{Context, Result};
use crate::grade::Problem;
use crate::process::{Host, Program};
use crate::suite::{CourseFile, Language, Recipe, Suite};
use crate::text;

pub enum Instrumented {
    Ready(Program),
    /// The language looks after memory itself.
    Needless,
    Impossible(&'static str),
}

impl Submission {
    /// False if the hand-in could not be opened, holds no code, or is an executable.
    pub fn has_code(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.has_code)
    }

    /// The student's code under the driver for its language. Each is built in a folder of its own,
    /// so that no other case can read it.
    pub fn with_driver(
        &self,
        drivers: &[CourseFile],
        host: &Host,
        suite: &Suite,
    ) -> Result<Option<Self>> {
        let Some(whole) = &self.source else {
            return Ok(None);
        };
        let mut source = Source::new(whole.store.clone());
        let offered: Vec<Language> = drivers
            .iter()
            .filter_map(|file| Language::of_file(&file.name))
            .collect();
        let accepted = if suite.recipe.has_commands() {
            &offered
        } else {
            &suite.recipe.languages
        };
        let language = languages::chosen(accepted, &source.store)?;
        let has_cpp = source
            .store
            .own_names()
            .any(|name| Language::of_file(name) == Some(Language::Cpp));
        let fits = drivers
            .iter()
            .zip(&offered)
            .filter(|(_, own)| **own == language || own.is_native() && language.is_native());
        let build = match fits.min_by_key(|(_, own)| (**own == Language::Cpp) != has_cpp) {
            None => Build::Unsure(Problem::new(format!(
                "This case has no test program for {language}."
            ))),
            Some((driver, _)) => {
                let main = course::drive(&mut source.store, driver, language)?;
                source.read_code()?;
                match source.build_as(language, Some(&main), host, suite)? {
                    Build::Failed(problem) => Build::Failed(with_driver_named(problem, &main)),
                    build => build,
                }
            }
        };
        Ok(Some(Self::of_source(source, build, String::new())))
    }

    pub fn instrumented(&self, host: &Host, suite: &Suite) -> Result<Instrumented> {
        let source = self.source.as_ref();
        Ok(match source.and_then(|source| source.built.as_ref()) {
            Some(built) => {
                let target = if built.has(Target::Program) {
                    Target::Program
                } else {
                    Target::Harness
                };
                let checked = built.checked_for_leaks(host, target)?;
                checked.map_or(
                    Instrumented::Impossible(sanitize::NO_SANITIZERS),
                    Instrumented::Ready,
                )
            }
            None if suite.recipe.has_commands()
                && source.is_some_and(|source| !source.used().is_empty()) =>
            {
                Instrumented::Impossible(
                    "Memory errors were not looked for, as the suite builds the program by its own command.",
                )
            }
            None => Instrumented::Needless,
        })
    }

    /// The first fault that the sanitizers report in `output`, or why they could not look.
    pub fn memory_problem(&self, output: &str) -> Result<Option<Problem>, &'static str> {
        match self
            .source
            .as_ref()
            .and_then(|source| source.built.as_ref())
        {
            Some(built) => sanitize::problem(built, output),
            None => Ok(None),
        }
    }

    /// False if the code is known, and has no word that speaks of chance.
    pub fn may_be_random(&self) -> bool {
        let Some(source) = &self.source else {
            return true;
        };
        let speaks = |name: &str| {
            let text = String::from_utf8_lossy(&source.store.read(name).unwrap_or_default())
                .to_lowercase();
            ["rand", "shuffle", "mt19937", "secrets"]
                .iter()
                .any(|word| text.contains(word))
        };
        source
            .store
            .names()
            .filter(|name| super::recipe::is_source(name))
            .any(speaks)
    }
}

fn with_driver_named(problem: Problem, driver: &str) -> Problem {
    let message = problem.message.replacen(
        "The code does not compile",
        "The code does not build with this case's test program",
        1,
    );
    let is_in_driver = problem
        .location
        .as_ref()
        .is_some_and(|place| place.file == driver);
    let hint = "The test program calls your functions. Check that each is written, with the name and the parameters that the assignment gives.";
    Problem {
        message,
        hint: if is_in_driver || problem.location.is_none() {
            Some(hint.into())
        } else {
            problem.hint
        },
        location: problem.location.filter(|_| !is_in_driver),
        ..problem
    }
}

/// Builds a checker or a generator, the first of `files`. It may also be a script with `#!`, or an
/// executable, which lies in the folder that is given with it.
pub fn helper(host: &Host, suite: &Suite, files: &[CourseFile]) -> Result<(Submission, TempDir)> {
    let (folder, main) = (host.work_folder()?, &files[0]);
    let Some(language) = Language::of_file(&main.name) else {
        let is_script = !main.contents.starts_with(b"\x7fELF");
        let contents = if is_script {
            text::read(&main.contents).into_bytes()
        } else {
            main.contents.clone()
        };
        write_file(folder.path(), &main.name, &contents)?;
        let executable = folder.path().join(&main.name);
        std::fs::set_permissions(&executable, PermissionsExt::from_mode(0o755))
            .or_machine("write to the work folder")?;
        let files = files[1..]
            .iter()
            .map(|file| (file.name.clone(), file.contents.clone()))
            .collect();
        return Ok((
            Submission::of_program(Program {
                executable,
                files,
                ..Program::default()
            }),
            folder,
        ));
    };
    let mut source = Source::new(Store::new(host.work_folder()?, false));
    for file in files {
        source.store.replace(&file.name, file.contents.clone());
    }
    let mut bare = suite.clone();
    (bare.game, bare.cases, bare.recipe, bare.limits) =
        (None, Vec::new(), Recipe::default(), Default::default());
    source.read_code()?;
    let build = source.build_as(language, Some(&main.name), host, &bare)?;
    Ok((Submission::of_source(source, build, String::new()), folder))
}
