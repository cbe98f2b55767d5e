//! A grade and its feedback reach the right student, and nobody else.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use predicates::prelude::*;
use predicates::str::contains;

use super::course::{Course, RIGHT, unsigned, unzipped, zipped};

const SHEET: [&str; 2] = ["--gradebook", "sheet.csv"];

#[test]
fn every_member_of_a_moodle_team_gets_its_grade_and_no_stranger_does() {
    let course = Course::new();
    course.write("export/Team 1.1_12_assignsubmission_file/main.cpp", RIGHT);
    course.write(
        "export/Ramp;D team_13_assignsubmission_file/main.cpp",
        unsigned(),
    );
    course.write(
        "export/Default group_assignsubmission_file/main.cpp",
        unsigned(),
    );
    let sheet = |title: &str| {
        format!(
            "Identifier,Full name,{title},Grade\nParticipant 12,Ada Sample,Team 11,\n\
             Participant 13,Bo Sample,Team 1.1,\nParticipant 14,Cy Sample,Team 1.1,\n\
             Participant 15,Di Sample,R&D_team,\nParticipant 16,Ed Sample,Default group,\n"
        )
    };
    for title in ["Group", "Ryhmä"] {
        course.write("sheet.csv", sheet(title));
        course.grade(&SHEET).success();
        assert_eq!(
            course.cells("out/gradebook.csv", &["Grade"]),
            ["", "10", "10", "6", "6"]
        );
    }
    course.write("marks.csv", "student,item,points\nParticipant 12,adds,0\n");
    course
        .grade(&[&SHEET[..], &["--marks", "marks.csv"]].concat())
        .code(2)
        .stderr(contains("unknown student `Participant 12`"));
    course.write(
        "sheet.csv",
        "Identifier,Full name,Grade\nParticipant 12,Ada Sample,\n",
    );
    course
        .grade(&SHEET)
        .code(2)
        .stderr(contains("needs its `Group` column"));
}

#[test]
fn canvas_gets_feedback_that_opens_under_the_students_own_file_name() {
    let course = Course::new();
    course.write("export/sampleada_4021_9001_main.cpp", RIGHT);
    course.write("export/sampleada_4021_9002_screen.png", "");
    course.write("export/team7_4022_9003_hw.zip", zipped(RIGHT));
    course.write(
        "export/samplecy_4023_link.html",
        "<a href='https://example.edu/cy'>",
    );
    course.write("export/sampledi_4024_text.html", "<p>int main() {}</p>");
    course.write("sheet.csv", "Student,ID,Sums (1)\n\"Sample, Ada\",4021,7\n\"Sample, Bo\",4022,10\n\"Sample, Cy\",4023,\n");
    let warnings = contains("row 3: team7 (4022) looks like a group")
        .and(contains(
            "replaces 1 mark already under `Sums (1)` in sheet.csv: row 2 (7 to 10).",
        ))
        .and(contains("Attach `samplecy_4023.html`"));
    course.grade(&SHEET).code(4).stderr(warnings);
    assert_eq!(course.totals(), ["4021|10", "4023|", "4024|", "4022|10"]);
    assert!(
        course
            .read("out/students/samplecy_4023/review.html")
            .contains("example.edu/cy")
    );

    let text = String::from_utf8(course.feedback_file("sampleada_4021_9001_feedback.txt")).unwrap();
    assert!(
        text.contains("10 / 10") && !text.contains("<html"),
        "{text}"
    );
    let page = unzipped(
        &course.feedback_file("team7_4022_9003_feedback.zip"),
        "report.html",
    );
    assert_eq!(
        page,
        course
            .read("out/students/team7_4022/report.html")
            .as_bytes()
    );
}

#[test]
fn an_anonymous_canvas_download_cannot_be_imported() {
    let course = Course::new();
    course.write("export/anon_x7Kq2_9001_main.cpp", RIGHT);
    course.write("sheet.csv", "Student,ID,Sums (1)\nAda,4021,\n");
    course
        .grade(&[])
        .success()
        .stderr(contains("Canvas imports no grades"));
    course
        .grade(&SHEET)
        .code(2)
        .stderr(contains("the download is anonymous"));
}

#[test]
fn text_typed_into_moodle_or_blackboard_awaits_a_person() {
    for name in [
        "Ada Sample_731_assignsubmission_onlinetext/onlinetext.html",
        "HW_ada_attempt_2025-03-01-09-00-00.txt",
    ] {
        let course = Course::new();
        course.write(
            &format!("export/{name}"),
            "My code is at https://example.edu/ada",
        );
        course.grade(&[]).code(4);
        assert!(
            course
                .read("out/review.csv")
                .contains("only a link or text")
        );
    }
}

#[test]
fn brightspace_takes_the_newest_attempt_and_matches_by_name() {
    let course = Course::new();
    course.write(
        "export/101-678 - Ada Sample - Oct 6, 2026 959 PM/main.cpp",
        unsigned(),
    );
    course.write(
        "export/101-678 - Ada Sample - Oct 6, 2026 1159 PM/main.cpp",
        RIGHT,
    );
    course.write(
        "export/102-678 - Bo Li-Sample - Sep 30, 2026 1201 AM - my - main.cpp",
        unsigned(),
    );
    course.write(
        "export/103-678 - Cy Sample - Oct 1, 2026 100 PM/main.cpp",
        RIGHT,
    );
    course.write("export/index.html", "<table>");
    let sheet = |ada, bo| {
        format!(
            "OrgDefinedId,Username,Last Name,First Name,Sums Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator\r\n\
             #102,#ada,Sample,Ada,{ada},#\r\n#101,#bo,Li-Sample,Bo,{bo},#\r\n#7,#cy1,Sample,Cy,,#\r\n#8,#cy2,Sample,Cy,,#\r\n"
        )
    };
    course.write("sheet.csv", sheet("", ""));
    let told = contains("a Brightspace download")
        .and(contains("row 4: several rows could be Cy Sample"))
        .and(contains("index.html").not());
    course
        .grade(&[&SHEET[..], &["--scale"]].concat())
        .success()
        .stderr(told);
    assert_eq!(course.read("out/gradebook.csv"), sheet("20", "12"));
    assert_eq!(
        course.feedback()[0],
        "101-678 - Ada Sample - Oct 6, 2026 1159 PM/feedback.html"
    );
}

#[test]
fn folders_whose_names_only_read_alike_are_different_students() {
    let course = Course::new();
    for (name, source) in [
        (&b"zo\xe9"[..], RIGHT),
        (b"zo\xeb", &unsigned()),
        ("zoë".as_bytes(), RIGHT),
        ("zoe\u{308}".as_bytes(), &unsigned()),
    ] {
        let folder = course.path("export").join(OsStr::from_bytes(name));
        crate::support::write(&folder, "main.cpp", source);
    }
    course.grade(&[]).success();
    assert_eq!(
        course.totals(),
        [r"zo\xe9|10", r"zo\xeb|6", "zoë|6", "zoë|10"]
    );
}

#[test]
fn a_column_is_chosen_only_on_a_whole_match() {
    let course = Course::new();
    course.write("export/ada.cpp", RIGHT);
    course.write_suite(|suite| suite.replace("name: sums", "name: lab1"));
    for titles in [
        "Lab10 (1)",
        "Lab10 (1),Lab 1.0 (2)",
        "Lab1 report (1),Quiz (2)",
    ] {
        course.write("sheet.csv", format!("Name,{titles}\nada,\n"));
        course
            .grade(&SHEET)
            .code(2)
            .stderr(contains("give --column one of"));
    }
    course.write("sheet.csv", "Name,Lab10 (1)\nada,\n");
    course
        .grade(&[&SHEET[..], &["--column", "lab1"]].concat())
        .code(2);
    course.write("sheet.csv", "Name,Lab10 (1),Lab 1 (2)\nada,,\n");
    course.grade(&SHEET).success();
    assert_eq!(
        course.read("out/gradebook.csv"),
        "Name,Lab10 (1),Lab 1 (2)\nada,,10\n"
    );
}
