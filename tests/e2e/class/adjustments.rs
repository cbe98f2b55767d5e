//! The marks that stay, the late policy, and marks on a total.

use predicates::prelude::*;
use predicates::str::contains;

use super::course::{Course, RIGHT, unsigned};

const APART: [&str; 5] = [
    "score",
    "late_penalty",
    "adjustment",
    "total_override",
    "total",
];

fn with_policy(course: &Course, policy: &str) {
    course.write_suite(|suite| format!("{suite}late: {policy}\n"));
}

#[test]
fn the_results_own_marks_apply_on_every_run_and_dropped_marks_are_named() {
    let course = Course::of_three();
    course.write(
        "out/marks.csv",
        "student,item,points,submission\nada,polish,1,\ngone,polish,1,sha-0123456789ab\n",
    );
    course.write("one.csv", "student,item,points\nbo,signs,2\ncy,signs,2\n");
    course.write("two.csv", "student,item,points\ncy,signs,3\n");
    course
        .grade(&["--marks", "one.csv"])
        .success()
        .stderr(contains("row 3: its student is not in the download"));
    assert_eq!(course.totals(), ["ada|11", "bo|8", "cy|8"]);
    let told = contains("leaves out 1 mark that the last one had from one.csv");
    course
        .grade(&["--marks", "two.csv", "--marks", "out/marks.csv"])
        .success()
        .stderr(told);
    assert_eq!(course.totals(), ["ada|11", "bo|6", "cy|9"]);
    course
        .grade(&["--marks", "two.csv"])
        .success()
        .stderr(contains("leaves out").not());
    course
        .grader()
        .args(["report", "out", "--out", "copy"])
        .assert()
        .success();
    assert_eq!(
        course.cells("copy/grades.csv", &["total"]),
        ["11", "6", "9"]
    );
}

#[test]
fn lateness_and_adjustments_stand_apart_from_the_rubric() {
    let course = Course::new();
    for (name, time, source) in [
        ("ada", "17-23-59-00", RIGHT),
        ("bo", "19-00-00-00", RIGHT),
        ("cy", "30-12-00-00", &unsigned()),
        ("di", "18-08-00-00", RIGHT),
        ("ed", "30-12-00-00", "int main( {"),
    ] {
        course.write(
            &format!("export/HW_{name}_attempt_2026-09-{time}_main.cpp"),
            source,
        );
    }
    course.grade(&[]).success();
    with_policy(
        &course,
        "{ due: 2026-09-17T23:59:00-04:00, per_day: 10%, most: 50% }",
    );
    course.grade(&[]).success().stderr(contains("0 to grade"));
    assert_eq!(course.totals(), ["ada|10", "bo|8", "cy|1", "di|9", "ed|0"]);
    assert_eq!(
        course.cells("out/changes.csv", &["id", "why", "items", "adjustments"])[0],
        "bo|the late policy||late: none to 2"
    );

    course.write(
        "out/marks.csv",
        "student,item,points,comment\nall,adjustment,+1,A typo in the handout.\nada,adjustment,-2.5,No name.\n\
         di,late,0,An extension.\ncy,total,7,Agreed in person.\nall,signs,full\nbo,signs,3\n",
    );
    course.grade(&[]).success();
    assert_eq!(
        course.cells("out/grades.csv", &APART),
        [
            "10||-1.5||8.5",
            "9|2|1||8",
            "10|5|1|7|7",
            "10|0|1||11",
            "4|5|1||0"
        ]
    );
    let page = course.read("out/students/bo/report.html");
    for part in [
        "<dt>Late penalty</dt><dd>-2</dd>",
        "<dt>Total</dt><dd>8 / 10</dd>",
        "up to 2 days late",
        "A typo in the handout.",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(course.json("out/students/bo/report.json")["total"], 8.0);
}

#[test]
fn what_the_download_does_not_say_about_lateness_is_not_guessed() {
    let course = Course::new();
    course.write("export/sampleada_4021_9001_main.cpp", RIGHT);
    course.write("export/samplebo_LATE_4022_9002_main.cpp", RIGHT);
    with_policy(&course, "{ due: 2026-09-17 23:59 -04:00, per_day: 10% }");
    course
        .grade(&[])
        .code(4)
        .stderr(contains("not by how many days"));
    assert_eq!(course.totals(), ["4021|10", "4022|"]);
    assert!(
        course
            .read("out/review.csv")
            .contains("samplebo_4022,late,")
    );
    with_policy(&course, "{ flat: 25% }");
    course.grade(&[]).success();
    assert_eq!(course.totals(), ["4021|10", "4022|7.5"]);
    course
        .grade_into("plain", &["--platform", "plain"])
        .success()
        .stderr(contains("does not say who was late"));

    for (policy, fault) in [
        (
            "{ due: 2026-09-17T23:59:00, per_day: 10% }",
            "not a time with a zone",
        ),
        ("{ per_day: 10% }", "needs `due`"),
        ("{ flat: 10 }", "write a percentage"),
        ("{ most: 50% }", "what lateness costs"),
    ] {
        course.write(
            "suite/suite.yaml",
            format!("extends: connectn\nlate: {policy}\n"),
        );
        course.grade(&[]).code(2).stderr(contains(fault));
    }
}

#[test]
fn an_item_or_a_student_keeps_a_name_that_a_mark_could_take() {
    let course = Course::new();
    course.write_suite(|suite| suite.replace("signs", "total"));
    course.write("export/all.cpp", unsigned());
    course.write("export/bo.cpp", unsigned());
    course.write("out/marks.csv", "student,item,points\nall,total,1\n");
    course.grade(&[]).success();
    assert_eq!(course.totals(), ["all|7", "bo|6"]);
}

#[test]
fn moodles_worksheet_gives_the_time_and_any_extension() {
    let course = Course::new();
    course.write("export/Ada Sample_1_assignsubmission_file/main.cpp", RIGHT);
    course.write("export/Bo Sample_2_assignsubmission_file/main.cpp", RIGHT);
    let time = "\"Saturday, 19 September 2026, 9:00 AM\"";
    course.write(
        "sheet.csv",
        format!(
            "Identifier,Status,Grade,Last modified (submission)\nParticipant 1,Submitted - 1 day late,,{time}\n\
             Participant 2,Submitted - Extension granted until: Monday,,{time}\n"
        ),
    );
    with_policy(&course, "{ due: 2026-09-17T23:59:00Z, per_day: 10% }");
    course.grade(&["--gradebook", "sheet.csv"]).success();
    assert_eq!(course.cells("out/gradebook.csv", &["Grade"]), ["8", "10"]);
}
