//! Builds Java whatever its package, its classes' names and its IDE's folders.

use std::collections::BTreeMap;
use std::path::Path;

use walkdir::WalkDir;

use super::{Text, installed, rank, run_in};
use crate::error::{Context, Result};
use crate::grade::Problem;
use crate::process::{Ending, Host, Limits, Program};
use crate::submission::code::{Mask, Token};
use crate::submission::intake::{Store, write_file};
use crate::submission::{names, recipe};
use crate::suite::Language;

const CLASSES: &str = "grader-classes";
/// These make short runs start sooner, and keep the JVM's own remarks out of the output.
const JVM_FLAGS: [&str; 5] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:-PrintWarnings",
    "-Xlog:disable",
];
/// With these, the preload library gives Java code a clock from the seed, and so seeds `Random`.
const SEEDING_FLAGS: [&str; 2] = [
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:DisableIntrinsic=_nanoTime,_currentTimeMillis",
];

/// What a file declares.
#[derive(Debug, Default, PartialEq)]
pub struct Unit {
    pub package: Option<String>,
    /// The public type, or else the first.
    class: Option<String>,
    /// The class with `main`, as `java` names it within its package.
    pub main: Option<String>,
}

impl Unit {
    pub fn of(text: &str) -> Self {
        let mask = Mask::of(text);
        let tokens = mask.tokens();
        let word = |at: usize| tokens.get(at).map_or("", |token: &Token| token.text);
        let mut unit = Self::default();
        // For each open brace, the type whose body it starts.
        let mut open: Vec<Option<&str>> = Vec::new();
        let (mut named, mut is_public) = (None, false);
        for at in 0..tokens.len() {
            match word(at) {
                "package" if at == 0 => {
                    let parts = (1..tokens.len()).map(word).take_while(|part| *part != ";");
                    unit.package = Some(parts.collect());
                }
                "public" if open.is_empty() => is_public = true,
                "class" | "interface" | "enum" | "record" if word(at.wrapping_sub(1)) != "." => {
                    named = Some(word(at + 1));
                    if open.is_empty() && (std::mem::take(&mut is_public) || unit.class.is_none()) {
                        unit.class = named.map(str::to_owned);
                    }
                }
                "{" => open.push(named.take()),
                "}" => drop(open.pop()),
                "void" if word(at + 1) == "main" && word(at + 2) == "(" => {
                    let classes: Vec<&str> = open.iter().flatten().copied().collect();
                    unit.main.get_or_insert(classes.join("$"));
                }
                _ => {}
            }
        }
        unit
    }

    /// Where `javac` looks for it.
    fn path(&self, name: &str) -> String {
        let class = self.class.as_deref().unwrap_or(names::stem(name));
        let parts = self.package.iter().flat_map(|package| package.split('.'));
        let plain = |part: &str| {
            part.replace(
                |letter: char| !letter.is_alphanumeric() && letter != '$',
                "_",
            )
        };
        parts
            .chain([class])
            .map(plain)
            .collect::<Vec<_>>()
            .join("/")
            + ".java"
    }
}

/// The files with a `main`, best first.
pub fn entries(files: &[Text]) -> Vec<String> {
    let has_main = |file: &&Text| Unit::of(&file.text).main.is_some();
    let mut mains: Vec<&Text> = files.iter().filter(has_main).collect();
    // A helper's own `main` only tries the helper out.
    let is_helper = |file: &Text| {
        let uses = |one: &Text, other: &Text| {
            let mask = Mask::of(&one.text);
            (mask.tokens().iter()).any(|token| token.text == names::stem(&other.name))
        };
        let is_test = |other: &Text| other.name.to_lowercase().contains("test");
        (files.iter()).any(|other| !is_test(other) && uses(other, file) && !uses(file, other))
    };
    mains.sort_by_cached_key(|file| {
        (
            names::discard_marks(&file.name),
            is_helper(file),
            rank(file),
        )
    });
    mains.iter().map(|file| file.name.clone()).collect()
}

/// The compiled classes that the course provides.
pub fn library(store: &Store) -> Result<Vec<(String, Vec<u8>)>> {
    let provided = store
        .names()
        .filter(|name| is_class(name) && store.is_provided(name));
    provided
        .map(|name| Ok((names::base(name).to_owned(), store.read(name)?)))
        .collect()
}

fn is_class(name: &str) -> bool {
    names::extension(name) == "class"
}

/// A failed build is left to a person if it lacks a class that was handed in compiled, as a course's helper may be.
pub fn lacks_source(store: &Store, files: &[Text], failure: &Problem) -> Option<Problem> {
    let mut missing = failure.actual.as_ref()?.lines().filter_map(|line| {
        line.trim()
            .strip_prefix("symbol:")?
            .split_whitespace()
            .last()
    });
    let is_compiled = |class: &&str| {
        (store.seen.iter()).any(|name| is_class(name) && names::stem(name) == *class)
            && files.iter().all(|file| names::stem(&file.name) != *class)
    };
    let class = missing.find(is_compiled)?;
    Some(Problem {
        hint: Some(format!(
            "Hand in `{class}.java`, or ask the course to list `{class}.class` under `provide`."
        )),
        ..Problem::new(format!(
            "The code needs the class `{class}`, which was handed in without its source."
        ))
    })
}

/// `flags` are for the JVM. The classes go with the program, into its folder.
pub fn build(
    host: &Host,
    files: &[Text],
    main: &Text,
    library: Vec<(String, Vec<u8>)>,
    flags: &[String],
    limits: &Limits,
) -> Result<Result<Program, Problem>> {
    let folder = host.work_folder()?;
    let mut nearest: Vec<&Text> = files.iter().collect();
    nearest.retain(|file| names::stem(&file.name) != "module-info");
    nearest.sort_by_key(|file| {
        let (marks, distance) = (
            names::discard_marks(&file.name),
            names::distance(&main.name, &file.name),
        );
        (file.name != main.name, marks, distance)
    });
    let mut placed: BTreeMap<String, &Text> = BTreeMap::new();
    for file in nearest {
        placed
            .entry(Unit::of(&file.text).path(&file.name))
            .or_insert(file);
    }
    for (path, file) in &placed {
        write_file(folder.path(), path, file.text.as_bytes())?;
    }
    for (name, contents) in &library {
        write_file(folder.path(), name, contents)?;
    }
    let compile = |paths: &[String]| {
        let mut args: Vec<String> = JVM_FLAGS.iter().map(|flag| format!("-J{flag}")).collect();
        let own = format!("-encoding UTF-8 -nowarn -proc:none -sourcepath . -d {CLASSES}");
        args.extend(own.split(' ').map(str::to_owned));
        args.extend_from_slice(paths);
        run_in(
            host,
            folder.path(),
            installed("javac", Language::Java, &args)?,
        )
    };
    // Only what `main` leads to is compiled, so an abandoned file costs nothing.
    let unit = Unit::of(&main.text);
    let root = unit.path(&main.name);
    let ran = compile(std::slice::from_ref(&root))?;
    if ran.ending != Ending::Exited(0) {
        // `javac` does not find a class that shares its file with another.
        let is_current =
            |file: &Text| names::discard_marks(&file.name) <= names::discard_marks(&main.name);
        let all = placed.iter().filter(|(_, file)| is_current(file));
        let all: Vec<String> = all.map(|(path, _)| path.clone()).collect();
        if all.len() == 1 || compile(&all)?.ending != Ending::Exited(0) {
            return recipe::failure(&ran, folder.path()).map(Err);
        }
    }
    let class = unit.main.filter(|class| !class.is_empty());
    let class = class.unwrap_or_else(|| names::stem(&root).to_owned());
    let mut args: Vec<String> = JVM_FLAGS.map(String::from).into();
    args.extend(SEEDING_FLAGS.map(String::from));
    args.extend([
        format!("-Xss{}m", limits.stack_mb.min(1024)),
        // The JVM would otherwise let garbage pile up past the limit.
        format!("-Xmx{}m", (limits.memory_mb / 4 * 3).max(16)),
    ]);
    args.extend_from_slice(flags);
    args.extend(["-cp".to_owned(), ".".to_owned()]);
    args.push(
        unit.package
            .map_or(class.clone(), |package| format!("{package}.{class}")),
    );
    Ok(Ok(Program {
        files: [library, classes(&folder.path().join(CLASSES))?].concat(),
        ..installed("java", Language::Java, &args)?
    }))
}

fn classes(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut classes = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry.or_machine("read the compiled classes")?;
        if let (true, Ok(name)) = (
            entry.file_type().is_file(),
            entry.path().strip_prefix(folder),
        ) {
            let contents = std::fs::read(entry.path()).or_machine("read the compiled classes")?;
            classes.push((name.to_string_lossy().into_owned(), contents));
        }
    }
    Ok(classes)
}

pub fn no_main() -> Problem {
    Problem {
        hint: Some(
            "Hand in the file that holds `public static void main(String[] args)` too.".into(),
        ),
        ..Problem::new("The code has no `main` method, so there is no program to run.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_of_a_class_that_another_uses_comes_second() {
        let file = |name: &str, body: &str| Text {
            name: format!("{name}.java"),
            text: format!("class {name} {{ static void main(String[] a) {{ {body} }} }}"),
        };
        let helper = file("Input", "// The longer of the two, which Game calls.\n");
        let files = [helper, file("Game", "Input.read();")];
        assert_eq!(entries(&files), ["Game.java", "Input.java"]);
    }

    #[test]
    fn the_package_the_public_class_and_the_class_with_main_are_found() {
        let text = "// package old;\npackage edu.hw1;\nclass Helper { Object o = String.class; }\n\
            public final class Game { static class Start { public static void main(String[] a) {} } }";
        let unit = Unit::of(text);
        assert_eq!(unit.path("src/Game-1.java"), "edu/hw1/Game.java");
        assert_eq!(unit.main.as_deref(), Some("Game$Start"));
        assert_eq!(
            Unit::of("class A { String s = \"void main(\"; }").main,
            None
        );
    }
}
