//! A template, a dialect and perhaps a bug become an executable.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{self, Graded};

pub struct Game {
    pub suite: &'static str,
    pub template: &'static str,
}

/// Replaces text that occurs exactly once in one of the template's functions.
pub struct Edit {
    pub function: &'static str,
    pub old: &'static str,
    pub new: &'static str,
}

pub struct Program {
    suite: &'static str,
    name: String,
    source: String,
}

impl Program {
    pub fn new(game: &Game, name: &str, settings: &[(&str, &str)]) -> Self {
        let console = include_str!("console.h");
        let mut program = Self {
            suite: game.suite,
            name: name.to_owned(),
            source: game.template.replace("#include \"../console.h\"", console),
        };
        for (key, value) in settings {
            program.define(key, &as_cpp(value));
        }
        program
    }

    pub fn with_bug(mut self, name: &str, edits: &[Edit]) -> Self {
        self.name = format!("{name}-{}", self.name);
        for edit in edits {
            self.apply(edit);
        }
        self
    }

    pub fn grade_every_size(&self) -> Graded {
        support::grade(&self.build(), self.suite, &[])
    }

    pub fn grade(&self) -> Graded {
        if self.suite != "connectn" {
            return self.grade_every_size();
        }
        let executable = self.build();
        // Each program is learnt for every N, but plays every line for the smallest, to keep the tests short.
        let cases = support::one_size_of_connect_n(3);
        let cases = support::write(executable.parent().unwrap(), "cases.yaml", cases);
        support::grade(
            &executable,
            self.suite,
            &["--cases", cases.to_str().unwrap()],
        )
    }

    fn define(&mut self, key: &str, value: &str) {
        let is_definition = |line: &&str| line.split(' ').take(2).eq(["#define", key]);
        let old = self.source.lines().find(is_definition);
        let old = old.unwrap_or_else(|| panic!("the template has no setting {key}"));
        let new = format!("#define {key} {value}\n");
        self.source = self.source.replace(&format!("{old}\n"), &new);
    }

    fn apply(&mut self, Edit { function, old, new }: &Edit) {
        let opening = format!(" {function}(");
        let is_heading = |line: &&str| line.contains(&opening) && !line.starts_with([' ', '#']);
        let heading = self.source.lines().find(is_heading);
        let heading = heading.unwrap_or_else(|| panic!("the template has no function {function}"));
        let start = self.source.find(heading).unwrap();
        let end = start + self.source[start..].find("\n}\n").unwrap();
        let body = &self.source[start..end];
        assert_eq!(body.matches(old).count(), 1, "`{old}` in {function}");
        let body = body.replace(old, new);
        self.source.replace_range(start..end, &body);
    }

    /// Compiles the program, unless an earlier run compiled the same source.
    fn build(&self) -> PathBuf {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("dialects")
            .join(format!("{}-{}", self.suite, self.name));
        let executable = folder.join("a.out");
        let stored = fs::read_to_string(folder.join("program.cpp"));
        if stored.is_ok_and(|stored| stored == self.source) && executable.exists() {
            return executable;
        }
        if executable.exists() {
            fs::remove_file(&executable).unwrap();
        }
        let is_static = self.source.contains("#define LINKED_STATICALLY true");
        let flags: &[&str] = if is_static { &["-static"] } else { &[] };
        // The rename keeps an interrupted build from being taken for a finished one.
        fs::rename(support::compile(&folder, &self.source, flags), &executable).unwrap();
        executable
    }
}

/// A value from a table of dialects, as the body of a `#define`.
fn as_cpp(tokens: &str) -> String {
    let inner = match tokens.strip_prefix(['(', '{']) {
        Some(rest) => &rest[..rest.len() - 1],
        None => tokens,
    };
    // Rust needs a `b` before a string that is not UTF-8.
    let inner = inner.replace("b\"\\x", "\"\\x");
    inner.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
