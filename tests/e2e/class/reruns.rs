//! A second run: what it grades, what it lists, and what it leaves alone.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;

use super::course::{BROKEN, Course, RIGHT, published, unsigned, zip, zipped};

fn changes(course: &Course) -> Vec<String> {
    course.cells(
        "out/changes.csv",
        &["id", "before", "after", "why", "items"],
    )
}

#[test]
fn an_unchanged_class_is_not_graded_again_even_from_a_new_download() {
    let course = Course::of_three();
    course.grade(&[]).success().stderr(contains("3 to grade"));
    let (first, report) = (
        published(&course.path("out")),
        course.path("out/students/bo/report.json"),
    );
    let written = report.metadata().unwrap().modified().unwrap();
    course.grade(&[]).success().stderr(contains("0 to grade"));
    course.write("export/bo.cpp", unsigned());
    course.grade(&[]).success().stderr(contains("0 to grade"));
    assert_eq!(report.metadata().unwrap().modified().unwrap(), written);

    std::fs::remove_file(report).unwrap();
    std::fs::remove_dir_all(course.path("out/students/ada")).unwrap();
    course.write("out/grader-state/results/cy.json", "{\"sch");
    let told = contains("cy.json is damaged").and(contains("2 to grade"));
    course.grade(&[]).success().stderr(told);
    assert_eq!(published(&course.path("out")), first);
}

#[test]
fn changes_lists_whose_grade_moved_and_why() {
    let course = Course::of_three();
    course.grade(&[]).success();
    assert_eq!(changes(&course), [""; 0]);

    // The same size and the same time of modification.
    let file = course.path("export/ada/main.cpp");
    let modified = file.metadata().unwrap().modified().unwrap();
    course.write("export/ada/main.cpp", RIGHT.replace("a + b", "a * b"));
    std::fs::File::open(file)
        .unwrap()
        .set_modified(modified)
        .unwrap();
    course.write("export/di.cpp", RIGHT);
    std::fs::remove_file(course.path("export/cy.zip")).unwrap();
    course
        .grade(&[])
        .success()
        .stderr(contains("2 to grade, 1 unchanged"));
    assert_eq!(
        changes(&course),
        [
            "ada|10|0|the submission changed|adds: 6 to 0; signs: 4 to 0",
            "cy|6||no longer in the download|",
            "di||10|a new submission|"
        ]
    );
    assert!(!course.path("out/students/cy").exists());
    assert_eq!(course.feedback(), ["ada.html", "bo.html", "di.html"]);

    course.write_suite(|suite| suite.replace("points: 4", "points: 5"));
    course
        .grade(&[])
        .success()
        .stderr(contains("0 to grade, 0 unchanged, 3 scored again"));
    assert_eq!(
        changes(&course),
        ["di|10|11|the suite changed|signs: 4 to 5"]
    );
}

#[test]
fn another_seed_version_or_compiler_grades_again() {
    let course = Course::new();
    course.write("export/ada.cpp", RIGHT);
    course.grade(&[]).success();
    // An earlier version's evidence has another origin, or it kept none.
    std::fs::remove_dir_all(course.path("out/grader-state/evidence")).unwrap();
    let stored = "out/grader-state/results/ada.json";
    course.write(
        stored,
        course
            .read(stored)
            .replace(env!("CARGO_PKG_VERSION"), "0.0.1"),
    );
    course.grade(&[]).success().stderr(contains("1 to grade"));

    let script =
        "#!/bin/sh\n[ \"$1\" = --version ] && { echo 'other 1.0'; exit; }\nexec c++ \"$@\"\n";
    course.write("bin/other", script);
    std::fs::set_permissions(course.path("bin/other"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = course.grader();
    command.env("CXX", course.path("bin/other"));
    command.args(["class", "export", "--suite", "./suite", "--out", "out"]);
    command.assert().success().stderr(contains("1 to grade"));
    assert_eq!(
        course.json("out/students/ada/report.json")["provenance"]["compiler"],
        "other 1.0"
    );
    command
        .args(["--seed", "5"])
        .assert()
        .success()
        .stderr(contains("1 to grade"));
    command.assert().success().stderr(contains("0 to grade"));
}

#[test]
fn new_titles_and_points_give_what_a_new_run_would_without_one() {
    let course = Course::of_three();
    course.write("export/di.cpp", BROKEN);
    let with_secret = |suite: String| {
        suite + "  - { name: secret, item: signs, hidden: true, input: [7351919 -1] }\n"
    };
    course.write_suite(with_secret);
    course.grade_into("shard", &[]).success();
    assert!(
        !course
            .read("shard/grader-state/evidence/bo.json")
            .contains("73519")
    );
    course
        .grader()
        .args(["report", "shard", "--out", "out"])
        .assert()
        .success();

    let repriced = |suite: String| {
        with_secret(suite).replace("Adds a negative number, points: 4", "Signs, points: 9")
    };
    course.write_suite(repriced);
    course
        .grade(&[])
        .success()
        .stderr(contains("0 to grade, 0 unchanged, 4 scored again"));
    course.grade_into("fresh", &[]).success();
    let students = |out: &str| published(&course.path(out).join("students"));
    assert_eq!(students("out"), students("fresh"));
    assert_eq!(course.totals(), ["ada|15", "bo|6", "cy|6", "di|0"]);

    course.write_suite(|suite| repriced(suite).replace("7 -4", "7 -5"));
    course.grade(&[]).success().stderr(contains("4 to grade"));
}

#[test]
fn a_killed_run_resumes() {
    let course = Course::of_three();
    // Slow to grade, and last.
    course.write(
        "export/di.cpp",
        RIGHT.replace(
            "int a, b;",
            "int a, b; for (volatile int i = 0; i < 30000000; i++) {}",
        ),
    );
    let grader = course.grader();
    let mut running = Command::new(grader.get_program())
        .envs(
            grader
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        )
        .env("TMPDIR", course.path(""))
        .current_dir(course.path(""))
        .args([
            "class", "export", "--suite", "./suite", "--out", "out", "--jobs", "1",
        ])
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(running.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("[1/4]")));
    running.kill().unwrap();
    running.wait().unwrap();

    course
        .grade(&[])
        .success()
        .stderr(contains(" 0 unchanged").not());
    assert_eq!(course.totals(), ["ada|10", "bo|6", "cy|6", "di|10"]);
}

#[test]
fn a_fault_of_ours_is_never_a_score_and_is_retried() {
    let course = Course::new();
    let download = zip(&[
        ("ada.cpp", RIGHT.as_bytes()),
        ("bo.cpp", unsigned().as_bytes()),
    ]);
    let mut corrupt = download.clone();
    corrupt[download
        .windows(5)
        .position(|bytes| bytes == b"b < 0")
        .unwrap()] = b'a';
    course.write("export", corrupt);
    course.write("sheet.csv", "Username,Grade\nada,\nbo,1\n");
    course
        .grade(&["--gradebook", "sheet.csv"])
        .code(3)
        .stderr(contains("error: bo was not graded"));
    assert_eq!(
        course.cells("out/grades.csv", &["id", "score", "total", "status"]),
        ["ada|10|10|graded", "bo|||error"]
    );
    assert_eq!(
        course.read("out/gradebook.csv"),
        "Username,Grade\nada,10\nbo,\n"
    );
    assert_eq!(course.feedback(), ["ada.html"]);

    course.write("export", download);
    course.grade(&[]).success().stderr(contains("1 to grade"));
    assert_eq!(changes(&course), ["bo||6|graded after an error|"]);
    assert!(!course.path("out/gradebook.csv").exists());
}

#[test]
fn other_peoples_files_are_never_lost() {
    let course = Course::of_three();
    course
        .grade_into("export/../export/results", &[])
        .code(2)
        .stderr(contains("would be written inside export"));
    course.write("out/grades.csv", "last year's");
    course
        .grade(&[])
        .code(2)
        .stderr(contains("grades.csv is in the way"));
    std::fs::rename(course.path("out/grades.csv"), course.path("out/old.csv")).unwrap();
    course.grade(&[]).success();

    course.write("out/grades.csv", "edited");
    course.write("out/students/bo/notes.txt", "mine");
    course.write("out/students/cy/source/hw/main.cpp", "a fix that I tried");
    std::fs::remove_file(course.path("export/bo.cpp")).unwrap();
    course.write("export/cy.zip", zipped(RIGHT));
    course
        .grade(&[])
        .success()
        .stderr(contains("kept as out/grades.edited-1.csv"));
    assert_eq!(course.totals(), ["ada|10", "cy|10"]);
    let kept = published(&course.path("out"));
    for text in ["last year's", "edited", "mine", "a fix that I tried"] {
        assert!(kept.values().any(|contents| contents == text), "{text}");
    }
    assert!(!course.path("out/students/bo/report.json").exists());
}

#[test]
fn results_of_a_later_version_are_left_alone() {
    let course = Course::of_three();
    course.write("out/grader-state/class.json", r#"{"schema": 2, "data": 7}"#);
    course
        .grade(&[])
        .code(2)
        .stderr(contains("a later version"));
}

#[test]
fn damaged_state_is_reported_and_never_taken_as_empty() {
    let course = Course::new();
    course.write("export/ada.cpp", RIGHT);
    course.grade(&[]).success();
    for name in ["history", "class"] {
        let path = format!("out/grader-state/{name}.json");
        let whole = course.read(&path);
        for damage in ["", "{}", r#"{"schema":1,"data":{}}"#, &whole[..40]] {
            course.write(&path, damage);
            let told = contains(format!("{name}.json is damaged"));
            course.grade(&[]).code(2).stderr(told);
        }
        course.write(&path, whole);
    }
    std::fs::remove_file(course.path("out/grader-state/history.json")).unwrap();
    course
        .grade(&[])
        .code(2)
        .stderr(contains("history.json is missing"));
}
