//! The flags of `grader run`, and where its report goes.

use std::fs;
use std::os::unix::fs::FileTypeExt;

use predicates::prelude::*;
use predicates::str::{contains, is_empty, starts_with};

use super::course::{Course, stdout};

#[test]
fn a_failure_shows_the_input_both_sides_and_how_to_replay_it() {
    let text = stdout(Course::new().run("wrong", &[]).assert().code(1).stderr(""));
    let side_by_side = |line: &str| line.contains("Result: 42") && line.contains("Result: 63");
    let mut lines = text.lines().skip_while(|line| !side_by_side(line));
    let (sides, marks) = (lines.next().expect(&text), lines.next().unwrap());
    assert_eq!(sides.find("42"), marks.find("^^"), "{text}");
    assert_eq!(sides.find("63"), marks.rfind("^^"), "{text}");
    for wanted in [
        "Typed:  Sam, 21",
        "grader replay wrong --suite ./suite --case twenty-one",
        "Earned           6 / 10",
    ] {
        assert!(text.contains(wanted), "{wanted} is not in {text}");
    }
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let course = Course::new();
    let is_coloured = |variables: &[&str], flags: &[&str]| {
        let mut command = course.run("wrong", flags);
        command.envs(variables.iter().map(|name| (name, "1")));
        stdout(command.assert().code(1)).contains('\x1b')
    };
    assert!(!is_coloured(&[], &[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"], &[]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"], &[]));
    is_coloured(&["CLICOLOR_FORCE"], &["--output", "report.txt"]);
    assert!(!course.read("report.txt").contains('\x1b'));
}

#[test]
fn min_score_is_the_gate() {
    let course = Course::new();
    course.run("right", &[]).assert().code(0);
    for (percent, exit) in [("60", 0), ("60%", 0), ("60.1", 1)] {
        course
            .run("wrong", &["--min-score", percent])
            .assert()
            .code(exit);
    }
}

#[test]
fn a_min_score_that_is_no_percentage_is_refused() {
    let course = Course::new();
    for percent in ["-1", "100.5", "NaN", "inf", "most", ""] {
        let outcome = course.run("right", &["--min-score", percent]).assert();
        outcome.code(2).stderr(contains("from 0 to 100"));
    }
}

#[test]
fn one_case_can_be_judged_alone() {
    let outcome = Course::new().run("wrong", &["--case", "zero"]).assert();
    outcome
        .code(0)
        .stdout(contains("6 / 6").and(contains("small").not()));
}

#[test]
fn the_output_files_name_picks_the_format_unless_one_is_given() {
    let course = Course::new();
    for (flags, start) in [
        (&["--output", "report.HTML"][..], "<!DOCTYPE html>"),
        (&["--output", "report.json"], "{"),
        (&["--output", "report.xml"], "<?xml"),
        (&["--output", "report.xml", "--format", "json"], "{"),
    ] {
        course.run("wrong", flags).assert().code(1).stdout("");
        assert!(course.read(flags[1]).starts_with(start), "{flags:?}");
    }
}

#[test]
fn a_bad_output_path_is_found_before_the_submission_is_opened() {
    let course = Course::new();
    for (path, cause) in [
        ("nowhere/report.json", "its folder does not exist"),
        ("suite", "it is a folder"),
        ("new/", "it is a folder"),
        ("./suite/suite.yaml", "this command reads that file"),
    ] {
        let outcome = course.run("missing", &["--output", path]).assert();
        outcome
            .code(2)
            .stdout(is_empty())
            .stderr(contains(path).and(contains(cause)));
    }
}

#[test]
fn a_run_that_grades_nothing_leaves_the_old_report_and_no_other_file() {
    let course = Course::new();
    let old = crate::support::write(course.root(), "out/report.json", "old");
    let outcome = course
        .run("missing", &["--output", "out/report.json"])
        .assert();
    outcome.code(2).stderr(starts_with("error: "));
    assert_eq!(fs::read_to_string(old).unwrap(), "old");
    assert_eq!(fs::read_dir(course.path("out")).unwrap().count(), 1);
}

#[test]
fn output_to_a_named_pipe_goes_through_it() {
    let course = Course::new();
    let pipe = course.path("pipe");
    assert_cmd::Command::new("mkfifo")
        .arg(&pipe)
        .assert()
        .success();
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        || fs::read_to_string(pipe).unwrap()
    });
    course.run("right", &["--output", "pipe"]).assert().code(0);
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap().contains("10 / 10"));
}

#[test]
fn a_closed_pipe_keeps_the_grade_as_the_exit_code() {
    let course = Course::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = course
        .process(&["run", "wrong", "--suite", "./suite"])
        .stdout(writer)
        .output();
    let output = output.unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}
