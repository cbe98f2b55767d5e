//! Explains a build that failed, in the student's own file names and lines.

use std::fmt::Write;

use super::diagnostics::{Diagnostic, simplified};
use super::library;
use super::link::Unlinked;
use super::workshop::{Failure, Workshop};
use crate::error::Result;
use crate::grade::Problem;
use crate::process::{Ending, Host};
use crate::submission::Build;
use crate::submission::code::{self, FileId, standard};
use crate::submission::names;
use crate::suite::{Ruling, RulingName, Suite};

const ERRORS_SHOWN: usize = 5;
const LINE_CHARS: usize = 240;

pub fn no_main() -> Problem {
    Problem {
        hint: Some("Hand in the file that holds `int main()` too.".into()),
        ..Problem::new("The code has no `main` function, so there is no program to run.")
    }
}

impl Workshop {
    pub fn explain(&self, host: &Host, suite: &Suite, unlinked: &Unlinked) -> Result<Build> {
        let sources = &self.tree.sources;
        let broken = self.culprits(unlinked);
        let is_own = |error: &Diagnostic| {
            error.place.is_some() && !error.is_in_system_header && error.missing_header().is_none()
        };
        let is_clear = broken
            .first()
            .map_or(!unlinked.undefined.is_empty(), |(_, failure)| {
                failure.errors.first().is_some_and(is_own)
            });
        if !is_clear {
            self.compiler.prove_itself(host)?;
        }
        let lacking = |(unit, failure): &(FileId, &Failure)| {
            library::missing(sources, *unit, failure.errors.first()?)
        };
        let units = &unlinked.units[..unlinked.likely];
        let library = match broken.is_empty() {
            true => (library::used(sources, units).map(str::to_owned)).or_else(|| {
                // C only warns of a function that it does not know. Its symbols have no parameters.
                let mut names = unlinked.undefined.iter().filter(|it| !it.contains('('));
                names.find_map(|name| library::from_windows(sources, units, name))
            }),
            false => broken.iter().find_map(lacking),
        };
        let problem = match broken.is_empty() {
            true => self.link_problem(unlinked),
            false => self.compile_problem(&broken),
        };
        let Some(library) = library else {
            return Ok(Build::Failed(problem));
        };
        let problem = Problem {
            message: format!(
                "The code needs {library}, which this machine lacks, so it could not be built."
            ),
            hint: Some("Grade it on a machine that has the library, or mark it by hand.".into()),
            ..problem
        };
        Ok(match suite.rulings.get(RulingName::MissingLibrary) {
            Ruling::Fail => Build::Failed(problem),
            Ruling::Pass | Ruling::Note | Ruling::Review => Build::Unsure(problem),
        })
    }

    /// The units that did not compile, apart from those that the program has no use for.
    fn culprits(&self, unlinked: &Unlinked) -> Vec<(FileId, &Failure)> {
        let could_define = |unit: FileId| {
            let names = unlinked
                .undefined
                .iter()
                .filter_map(|name| short_name(name));
            names
                .into_iter()
                .any(|name| self.tree.sources.files[unit].mentions(name))
        };
        let failed = |(at, id): (usize, &FileId)| {
            let unit = self.units.get(id).filter(|unit| unit.symbols.is_none())?;
            (at < unlinked.likely || could_define(*id)).then_some((*id, unit.failure.as_ref()?))
        };
        unlinked
            .units
            .iter()
            .enumerate()
            .filter_map(failed)
            .collect()
    }

    fn compile_problem(&self, broken: &[(FileId, &Failure)]) -> Problem {
        let mut errors: Vec<&Diagnostic> = Vec::new();
        for error in broken
            .iter()
            .flat_map(|(_, failure)| &failure.errors)
            .filter(|error| !error.is_in_harness)
        {
            // What the library says about a line only echoes the error on it.
            let repeats = |known: &&Diagnostic| {
                let line = |error: &Diagnostic| error.place.map(|place| (place.file, place.line));
                line(known) == line(error)
                    && (error.is_in_system_header || known.message == error.message)
            };
            if !errors.iter().any(repeats) {
                errors.push(error);
            }
        }
        let Some(first) = errors.first() else {
            let (unit, failure) = broken[0];
            let name = &self.tree.sources.files[unit].name;
            return Problem::new(match failure.ending {
                Ending::Spun | Ending::Stalled => {
                    format!("The code does not compile: `{name}` took the compiler too long.")
                }
                Ending::OutOfMemory => format!(
                    "The code does not compile: `{name}` took the compiler too much memory."
                ),
                _ => format!("The code does not compile: the compiler gave up on `{name}`."),
            });
        };
        let place = first
            .place
            .map(|place| self.tree.location(place.file, place.line));
        let at = place
            .as_ref()
            .map(|place| format!("{}:{}: ", place.file, place.line));
        let shown: String = errors
            .iter()
            .take(ERRORS_SHOWN)
            .map(|error| self.render(error))
            .collect();
        Problem {
            hint: Some(hint(first)),
            actual: Some(shown.trim_end().to_owned()),
            location: place,
            ..Problem::new(format!(
                "The code does not compile: {}{}.",
                at.unwrap_or_default(),
                self.in_own_names(first).trim_end_matches('.')
            ))
        }
    }

    /// The compiler saw the repaired code, in which a name that clashed has a suffix.
    fn in_own_names(&self, error: &Diagnostic) -> String {
        let mut message = simplified(&error.message);
        for word in code::words(&error.message) {
            if let Some(own) = word.strip_suffix("_yours")
                && !self
                    .tree
                    .sources
                    .files
                    .iter()
                    .any(|file| file.mentions(word))
            {
                message = message.replace(word, own);
            }
        }
        cut(&message)
    }

    fn render(&self, error: &Diagnostic) -> String {
        let message = self.in_own_names(error);
        let Some(place) = error.place else {
            return format!("error: {message}\n");
        };
        let file = &self.tree.sources.files[place.file];
        let mut text = format!("{}:{}: error: {message}\n", file.name, place.line);
        let _ = writeln!(
            text,
            "    {}",
            cut(file.text[file.line_range(place.line)].trim())
        );
        text
    }

    fn link_problem(&self, unlinked: &Unlinked) -> Problem {
        let root = &self.units[&unlinked.units[0]];
        if root
            .symbols
            .as_ref()
            .is_some_and(|symbols| !symbols.has_main())
        {
            return no_main();
        }
        let Some(first) = unlinked.undefined.first() else {
            return Problem::new(
                "The code does not compile: its files could not be linked into one program.",
            );
        };
        let name = short_name(first).unwrap_or_default();
        let mut files = self
            .tree
            .sources
            .closure(&unlinked.units)
            .into_iter()
            .map(|id| &self.tree.sources.files[id]);
        let location = files.find_map(|file| {
            let mut declared = file.outline().declarations.iter().copied();
            declared
                .find(|at| code::words(&file.mask.code[*at..]).next() == Some(name))
                .map(|at| file.location(at))
        });
        let lines = unlinked
            .undefined
            .iter()
            .take(ERRORS_SHOWN)
            .map(|name| format!("undefined reference to {}", cut(name)));
        Problem {
            hint: Some("Check that every .cpp file is handed in, and that each method is defined with its class's name in front, as in `Game::Play`.".into()),
            actual: Some(lines.collect::<Vec<_>>().join("\n")),
            location,
            ..Problem::new(format!("The code does not compile: `{}` is used but never defined.", cut(first)))
        }
    }
}

/// The `Play` of `Game::Play(int)`.
fn short_name(symbol: &str) -> Option<&str> {
    code::words(symbol.split('(').next()?).last()
}

fn hint(error: &Diagnostic) -> String {
    match error
        .missing_header()
        .map(|header| (header, standard::nearest_header(header)))
    {
        Some((_, Some(nearest))) => format!("Did you mean `<{nearest}>`?"),
        Some((header, None)) => format!(
            "`{}` is not in the submission. Hand in the whole folder, or a zip of it.",
            names::base(header)
        ),
        None => "Fix the first error first: the others often follow from it.".into(),
    }
}

fn cut(line: &str) -> String {
    match line.char_indices().nth(LINE_CHARS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}
