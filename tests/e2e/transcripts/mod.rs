//! The reference programs, snapshots, and assignments that are graded against their own reference.

mod comparing;
mod dialogues;
mod games;
mod languages;
mod playing;
mod recording;
mod snapshots;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::support::{Graded, grade, grader, write};

/// Adds two numbers, with a prompt for each.
const ADDER: &str =
    r#"printf 'First: '; read a; printf 'Second: '; read b; echo "Sum: $((a + b))""#;
const ADDER_CASE: &str = "{ name: small, item: all, input: [2, 3] }";

/// A suite with one item, `all`, whose reference and submissions are shell scripts.
struct Assignment(TempDir);

impl Assignment {
    fn new(reference: &str, cases: &[&str]) -> Self {
        let assignment = Self(tempfile::tempdir().unwrap());
        assignment.script("solution", reference);
        assignment.set_cases("reference: solution", cases);
        assignment
    }

    fn set_cases(&self, settings: &str, cases: &[&str]) {
        let cases: String = cases.iter().map(|case| format!("  - {case}\n")).collect();
        let suite = format!("{settings}\nrubric: [{{ id: all, points: 10 }}]\ncases:\n{cases}");
        write(self.0.path(), "suite.yaml", suite);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn script(&self, name: &str, body: &str) -> PathBuf {
        let path = write(self.0.path(), name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(&path, Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// `grader WORDS --suite .`, in the suite's folder.
    fn command(&self, words: &str) -> Command {
        let mut command = grader();
        command.current_dir(self.0.path());
        command.args(words.split(' ')).args(["--suite", "."]);
        command
    }

    fn grade(&self, student: &str, flags: &[&str]) -> Graded {
        let suite = self.0.path().to_str().unwrap();
        grade(&self.script("student", student), suite, flags)
    }

    #[track_caller]
    fn passes(&self, student: &str) {
        let graded = self.grade(student, &[]);
        assert_eq!(
            (graded.exit, graded.score()),
            (0, 10.0),
            "{}",
            graded.messages()
        );
    }

    #[track_caller]
    fn fails(&self, student: &str, words: &str) {
        let graded = self.grade(student, &[]);
        assert_eq!(graded.exit, 1, "{}", graded.messages());
        let message = graded.item("all")["findings"][0]["message"]
            .as_str()
            .unwrap();
        assert!(message.contains(words), "{message}");
    }
}
