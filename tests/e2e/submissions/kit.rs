//! Submissions to edit, pack and grade.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Graded, grade, grader, in_project, write};

/// A program that passes [`ok_suite`].
pub const OK: &str = "#include <cstdio>\nint main() { getchar(); puts(\"ok\"); }\n";
pub const OK_SUITE: &str = "rubric: [{ id: works, points: 1 }]\n\
    cases: [{ name: go, item: works, steps: [{ send: 7 x, says: ok }] }]\n";

#[derive(Clone, Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn of(files: &[(&str, &str)]) -> Self {
        files
            .iter()
            .fold(Self::default(), |all, (name, text)| all.with(name, text))
    }

    /// The correct example's code.
    pub fn example(game: &str) -> Self {
        let folder = in_project(&format!("examples/{game}/correct"));
        let files = folder.read_dir().unwrap().map(|entry| entry.unwrap());
        let read = files.map(|file| {
            (
                file.file_name().into_string().unwrap(),
                std::fs::read(file.path()).unwrap(),
            )
        });
        Self(
            read.filter(|(name, _)| name.contains(".h") || name.contains(".c"))
                .collect(),
        )
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.0[name].clone()).unwrap()
    }

    pub fn with(mut self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.0.insert(name.into(), contents.as_ref().into());
        self
    }

    pub fn edit(self, name: &str, old: &str, new: &str) -> Self {
        let text = self.text(name);
        assert!(text.contains(old), "{name} lacks {old:?}");
        self.with(name, text.replace(old, new))
    }

    pub fn edit_all(self, old: &str, new: &str) -> Self {
        let names = self.0.keys().filter(|name| self.text(name).contains(old));
        let names: Vec<String> = names.cloned().collect();
        assert!(!names.is_empty(), "no file has {old:?}");
        names
            .iter()
            .fold(self, |files, name| files.edit(name, old, new))
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.remove(name).unwrap();
        self
    }

    pub fn rename(self, old: &str, new: &str) -> Self {
        let contents = self.0[old].clone();
        self.without(old).with(new, contents)
    }

    pub fn inside(self, folder: &str) -> Self {
        Self(
            self.0
                .into_iter()
                .map(|(name, bytes)| (format!("{folder}/{name}"), bytes))
                .collect(),
        )
    }

    pub fn and(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    /// These files joined into one, without their includes of each other.
    pub fn joined(&self, names: &[&str], as_name: &str) -> Self {
        let text: String = names.iter().map(|name| self.text(name)).collect();
        let lines = text.lines().filter(|line| !line.starts_with("#include \""));
        Self::default().with(as_name, lines.collect::<Vec<_>>().join("\n"))
    }

    pub fn zipped(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in &self.0 {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(contents).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    pub fn folder(&self) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in &self.0 {
            write(folder.path(), name, contents);
        }
        folder
    }

    pub fn grade(&self, suite: &str, flags: &[&str]) -> Graded {
        grade(self.folder().path(), suite, flags)
    }

    /// Grades by the suite that this YAML describes.
    pub fn grade_by(&self, yaml: &str) -> Graded {
        self.grade(suite(yaml).path().to_str().unwrap(), &[])
    }

    /// Grades every item of Connect N, but without the hundreds of games that try each line.
    pub fn grade_briefly(&self) -> Graded {
        let lines = ["row", "vertical", "right-diagonal", "left-diagonal"];
        let dropped = lines.map(|line| {
            format!(
                "{{ name: every-{line}, drop: true }}, {{ name: {line}-near-misses, drop: true }}"
            )
        });
        self.grade_by(&format!(
            "extends: connectn\ncases: [{}]",
            dropped.join(", ")
        ))
    }

    /// Requires that the program builds and prints "ok", and gives the notes.
    pub fn assert_works(&self) -> String {
        let graded = self.grade_by(OK_SUITE);
        assert_eq!(graded.exit, 0, "{}", graded.report);
        graded.messages()
    }
}

pub fn suite(yaml: &str) -> TempDir {
    Files::default()
        .with("suite.yaml", format!("name: sample\n{yaml}"))
        .folder()
}

/// A file in a folder of its own.
pub fn lone_file(name: &str, contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), name, contents);
    (folder, path)
}

pub fn run(submission: &Path, suite: &Path) -> Command {
    let mut command = grader();
    command
        .arg("run")
        .arg(submission)
        .arg("--suite")
        .arg(suite)
        .args(["--format", "json"]);
    command
}

/// The report, without the part that may differ from run to run.
pub fn stable_report(command: &mut Command) -> serde_json::Value {
    let output = command.output().unwrap();
    let mut report: serde_json::Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    report["stats"].take();
    report
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

/// The places of the notes that hold `phrase`, as in `main.cpp:3`.
pub fn noted_at(graded: &Graded, phrase: &str) -> Vec<String> {
    let notes = graded.report["notes"].as_array().unwrap().iter();
    let found = notes.filter(|note| note["message"].as_str().unwrap().contains(phrase));
    found
        .map(|note| {
            format!(
                "{}:{}",
                note["location"]["file"].as_str().unwrap(),
                note["location"]["line"]
            )
        })
        .collect()
}

#[track_caller]
pub fn assert_only(graded: &Graded, failed: &[&str], in_review: &[&str]) {
    let found = (graded.with_status("fail"), graded.with_status("review"));
    assert_eq!(
        found,
        (failed.to_vec(), in_review.to_vec()),
        "{}",
        graded.messages()
    );
}
