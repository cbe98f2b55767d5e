//! The platform's own sheet, in its less usual forms.

use predicates::prelude::*;
use predicates::str::contains;

use super::course::{Course, RIGHT, unsigned};
use crate::support::compile;

const SHEET: [&str; 2] = ["--gradebook", "sheet.csv"];

fn canvas() -> Course {
    let course = Course::new();
    course.write("export/sampleada_123456789012_9001_main.cpp", RIGHT);
    course.write("export/samplebo_4022_9002_main.cpp", unsigned());
    course
}

#[test]
fn a_translated_worksheet_keeps_its_encoding_and_moodles_maximum() {
    let course = Course::new();
    course.write(
        "export/Zoë Sample_731_assignsubmission_file/main.cpp",
        RIGHT,
    );
    course.write(
        "export/Bo Sample_732_assignsubmission_file/main.cpp",
        unsigned(),
    );
    course.write(
        "marks.csv",
        "student,item,points\n731,polish,1\nParticipant 732,polish,0.5\n",
    );
    let sheet = |zoe, bo, max| {
        let text = format!(
            "ID;Vollständiger Name;Bewertung;Bestwertung\r\n\
             Teilnehmer/in731;Zoë Sample;{zoe};{max},00\r\nTeilnehmer/in732;Bo Sample;{bo};{max},00\r\n"
        );
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
    };
    let filled = || std::fs::read(course.path("out/gradebook.csv")).unwrap();
    let flags = [&SHEET[..], &["--marks", "marks.csv"]].concat();
    course.write("sheet.csv", sheet("", "", 10));
    course
        .grade(&flags)
        .success()
        .stderr(contains("earned 11, which is cut"));
    assert_eq!(filled(), sheet("10", "6,5", 10));

    course.write("sheet.csv", sheet("", "", 5));
    course.grade(&flags).code(2).stderr(contains("add --scale"));
    course.grade(&[&flags[..], &["--scale"]].concat()).success();
    assert_eq!(filled(), sheet("5", "3,25", 5));
}

#[test]
fn an_unclear_column_is_asked_for() {
    let course = canvas();
    let sheet = |bo| {
        format!("Student,ID,HW 1 (1),HW 10 (2)\nPoints Possible,,20,5\nBo Sample,4022,{bo},\n")
    };
    course.write("sheet.csv", sheet(""));
    course
        .grade(&SHEET)
        .code(2)
        .stderr(contains("--column one of `HW 1 (1)`, `HW 10 (2)`"));
    assert!(!course.path("out").exists());
    let warnings =
        contains("out of 20, but the rubric is out of 10").and(contains("no row for sampleada"));
    course
        .grade(&[&SHEET[..], &["--column", "hw 1"]].concat())
        .success()
        .stderr(warnings);
    assert_eq!(course.read("out/gradebook.csv"), sheet("6"));
}

#[test]
fn a_rounded_id_falls_back_on_the_name_and_an_excuse_stays() {
    let course = canvas();
    let sheet = |ada| {
        format!("Week 2\n\nSums (1),ID,Student\n{ada},1.23457E+11,\"Sample, Ada\"\nEX,4022.0,Bo\n")
    };
    course.write("sheet.csv", sheet(""));
    course
        .grade(&SHEET)
        .success()
        .stderr(contains("row 5: samplebo (4022) is excused"));
    assert_eq!(course.read("out/gradebook.csv"), sheet("10"));
}

#[test]
fn a_sheet_that_could_give_the_wrong_student_a_grade_is_refused() {
    let course = canvas();
    course.write("sheet.csv", "Student,ID,Sums (1)\n\"Sample, Ada\",77,\n");
    course
        .grade(&SHEET)
        .code(2)
        .stderr(contains("no row for anyone"));
    course.write(
        "sheet.csv",
        "Student,ID,Sums (1)\nAda Sample,1.23457E+11,\nAda Sample,1.23458E+11,\n",
    );
    course
        .grade(&SHEET)
        .code(2)
        .stderr(contains("row 3: this row and row 2"));
}

#[test]
fn a_bare_executable_is_scored_out_of_the_whole_rubric_unless_told_otherwise() {
    let course = Course::new();
    let case = "  - { name: has-main, item: tidy, source: { files: [main.cpp] } }\n";
    course.write_suite(|suite| {
        suite.replace("cases:", "  - { id: tidy, points: 10 }\ncases:") + case
    });
    course.write(
        "export/ada",
        std::fs::read(compile(&course.path("build"), RIGHT, &[])).unwrap(),
    );
    course.write("sheet.csv", "Name,Grade,Max\nada,,20\n");
    let columns = ["total", "max", "not_graded"];
    course.grade(&SHEET).success();
    assert_eq!(course.cells("out/grades.csv", &columns), ["10|20|0"]);
    let flags = [&SHEET[..], &["--no-require-source"]].concat();
    course
        .grade(&flags)
        .success()
        .stderr(contains("10 points of ada were not graded"));
    assert_eq!(course.cells("out/grades.csv", &columns), ["10|10|10"]);
    course.grade(&[&flags[..], &["--scale"]].concat()).success();
    assert_eq!(course.cells("out/gradebook.csv", &["Grade"]), ["20"]);
}
