//! `grader run --watch`.

use std::io::{BufRead, BufReader, Lines, PipeReader};
use std::process::Child;

use super::course::{Course, multiplier};
use crate::support::write;

/// Under `timeout`, so that a missed save fails the test and does not hang it.
fn watch(course: &Course, flags: &[&str]) -> (Child, Lines<BufReader<PipeReader>>) {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = course.program("timeout");
    command.args([
        "120",
        super::course::GRADER,
        "run",
        "--suite",
        "./suite",
        "--watch",
    ]);
    command
        .args(flags)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer);
    (command.spawn().unwrap(), BufReader::new(reader).lines())
}

fn next_with(lines: &mut Lines<BufReader<PipeReader>>, word: &str) -> String {
    let found = lines.map(Result::unwrap).find(|line| line.contains(word));
    found.unwrap_or_else(|| panic!("the grader ended before it printed {word}"))
}

#[test]
fn each_save_is_graded_and_a_broken_suite_does_not_end_it() {
    let course = Course::new();
    let (mut child, mut lines) = watch(&course, &["wrong"]);
    assert!(next_with(&mut lines, "Earned").ends_with("6 / 10"));

    std::fs::rename(course.script("draft", &multiplier(2)), course.path("wrong")).unwrap();
    assert!(next_with(&mut lines, "Earned").ends_with("10 / 10"));

    let more = "cases: [{ name: more, item: smal, input: [Sam, 1] }]";
    write(course.root(), "suite/more.yaml", more);
    next_with(&mut lines, "smal");
    write(
        course.root(),
        "suite/more.yaml",
        more.replace("smal", "small"),
    );
    next_with(&mut lines, "Every graded item passed");

    drop(lines);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_mistake_in_the_call_ends_it_at_once() {
    let course = Course::new();
    let (mut child, mut lines) = watch(&course, &["missing"]);
    next_with(&mut lines, "missing");
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
