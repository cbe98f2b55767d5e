//! What version 0.1.0 stored still opens. It wrote everything in `released/`, apart from the suite's
//! YAML, the programs and the marks, which it read. Never write those files again.

use assert_cmd::Command;
use predicates::str::contains;

use super::course::Course;
use super::server::Server;
use crate::support::in_project;

const COLUMNS: [&str; 6] = ["id", "score", "total", "max", "status", "submission"];

fn released() -> Course {
    let course = Course::empty();
    let mut copy = Command::new("cp");
    copy.arg("-R").arg(in_project("tests/e2e/class/released/."));
    copy.arg(course.path("")).assert().success();
    course
}

fn run(course: &Course, arguments: &str) -> assert_cmd::assert::Assert {
    course.grader().args(arguments.split(' ')).assert()
}

/// Every field of `old` is in `new`, with its value.
fn assert_kept(old: &serde_json::Value, new: &serde_json::Value) {
    use serde_json::Value::{Array, Object};
    match (old, new) {
        (Object(old), _) => old
            .iter()
            .for_each(|(key, old)| assert_kept(old, &new[key])),
        (Array(old), Array(new)) if old.len() == new.len() => {
            old.iter()
                .zip(new)
                .for_each(|(old, new)| assert_kept(old, new));
        }
        _ => assert_eq!(old, new),
    }
}

#[test]
fn its_results_give_the_same_grades_and_reports() {
    let course = released();
    let grades = course.cells("results/grades.csv", &COLUMNS);
    let report = course.json("results/students/cy/report.json");
    run(&course, "report results --out results").success();
    assert_eq!(course.cells("results/grades.csv", &COLUMNS), grades);
    assert_kept(&report, &course.json("results/students/cy/report.json"));
    assert!(
        course
            .read("results/students/ada/report.html")
            .contains("Clear names.")
    );
}

#[test]
fn its_suite_snapshots_and_marks_grade_a_class_as_they_did() {
    let course = released();
    let grades = course.cells("results/grades.csv", &COLUMNS[..5]);
    run(&course, "snapshot --check --suite ./suite").success();
    for out in ["results", "fresh"] {
        let command = format!("class export --suite ./suite --marks marks.csv --out {out}");
        run(&course, &command).success();
        assert_eq!(
            course.cells(&format!("{out}/grades.csv"), &COLUMNS[..5]),
            grades
        );
    }
    // It noted which submission each mark was for.
    course.write("export/ada.py", course.read("export/bo.py"));
    run(
        &course,
        "class export --suite ./suite --marks marks.csv --out results",
    )
    .code(4)
    .stderr(contains("the submission of ada has changed"));
}

#[test]
fn its_bug_group_in_a_game_keeps_its_mark() {
    let course = released();
    let grades = course.cells("connectn/results/grades.csv", &COLUMNS);
    run(
        &course,
        "report connectn/results --out merged --marks connectn/marks.csv",
    )
    .success();
    assert_eq!(course.cells("merged/grades.csv", &COLUMNS), grades);
    assert_eq!(course.cells("merged/grades.csv", &["row_win"]), ["4.5"]);
}

#[test]
fn its_results_are_marked_in_the_browser() {
    let course = released();
    let grades = course.read("results/grades.csv");
    let server = Server::start(&course, "results");
    assert!(
        server
            .request("GET", "", "")
            .contains("3 of 3 reviews marked")
    );
    assert_eq!(course.read("results/grades.csv"), grades);
    server.mark("bo", "style", "2", "");
    assert_eq!(
        course.cells("results/grades.csv", &["total"]),
        ["12", "9", "8"]
    );
}
