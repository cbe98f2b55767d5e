//! Writing suites: YAML, diagnostics and the authors' tools.

mod diagnostics;
mod loading;
mod manual;
mod tools;
mod variants;

use std::path::Path;

use assert_cmd::assert::Assert;

use crate::support::grader;

fn run_in(folder: &Path, arguments: &[&str]) -> Assert {
    grader().current_dir(folder).args(arguments).assert()
}

/// What a command that must succeed prints.
fn printed(folder: &Path, arguments: &[&str]) -> String {
    let assert = run_in(folder, arguments).success();
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

/// What a command that must be refused says.
fn refusal(folder: &Path, arguments: &[&str]) -> String {
    let assert = run_in(folder, arguments).code(2).stdout("");
    String::from_utf8(assert.get_output().stderr.clone()).unwrap()
}
