//! Each platform's download becomes the right grades and the right gradebook.

use predicates::prelude::*;
use predicates::str::contains;

use super::course::{
    BROKEN, Course, RIGHT, damaged_zip, in_two_files, published, unsigned, zip, zipped,
};
use crate::support::{grade, in_project};

/// Grades the files as a zip and as a folder, which must agree.
fn grade_download(files: &[(&str, &[u8])], gradebook: impl AsRef<[u8]>) -> Course {
    let course = Course::new();
    course.write("sheet.csv", gradebook);
    course.write("export", zip(files));
    course.grade(&["--gradebook", "sheet.csv"]).success();
    std::fs::remove_file(course.path("export")).unwrap();
    for (name, contents) in files {
        course.write(&format!("export/{name}"), contents);
    }
    course
        .grade_into("unpacked", &["--gradebook", "sheet.csv"])
        .success();
    assert_eq!(
        published(&course.path("out")),
        published(&course.path("unpacked"))
    );
    course
}

fn first_finding(course: &Course, key: &str) -> String {
    let report = course.json(&format!("out/students/{key}/report.json"));
    report["items"][0]["findings"][0]["message"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn canvas() {
    let ((main, header), (four_main, _)) = (in_two_files("sum.h"), in_two_files("sum-4.h"));
    let sheet = |ada, bo, zoe, cy, di| {
        format!(
            "\u{feff}Student,ID,SIS User ID,Section,Quiz (17),Sums (5512),Current Score\r\n\
             ,,,,Manual Posting,Manual Posting,\r\n    Points Possible,,,,5.00,10.00,(read only)\r\n\
             \"Sample, Ada\",4021,4022,A,5.00,{ada},100\r\n\"Sample, Bo\",4022,0007,A,EX,{bo},\r\n\
             \"Sample, Zoë\",4023,,A,,{zoe},\r\n\"Sample, Cy\",4024,,A,,{cy},\r\n\
             \"Sample, Di\",4025,,A,,{di},\r\n\"Sample, Ada\",4099,,B,,3.00,\r\n"
        )
    };
    let course = grade_download(
        &[
            ("sampleada_4021_9001_main-2.cpp", main.as_bytes()),
            ("sampleada_4021_9002_sum-1.h", header.as_bytes()),
            ("samplebo_LATE_4022_9003_hw.zip", &zipped(BROKEN)),
            ("samplezoë_4023_9004_20250101_hw.zip", &zipped(&unsigned())),
            ("samplecy_4024_999_main.cpp", unsigned().as_bytes()),
            ("samplecy_4024_1000_main-1.cpp", RIGHT.as_bytes()),
            ("sampledi_4025_9005_main.cpp", four_main.as_bytes()),
            ("sampledi_4025_9006_sum-4.h", header.as_bytes()),
            ("__MACOSX/._sampledi_4025_9006_sum-4.h", b""),
        ],
        sheet("", "", "", "1.00", ""),
    );
    assert_eq!(
        course.read("out/gradebook.csv"),
        sheet("10", "0", "6", "10", "10")
    );
    assert_eq!(
        course.cells(
            "out/grades.csv",
            &["id", "name", "adds", "signs", "max", "late"]
        ),
        [
            "4021|sampleada|6|4|10|no",
            "4022|samplebo|0|0|10|yes",
            "4024|samplecy|6|4|10|no",
            "4025|sampledi|6|4|10|no",
            "4023|samplezoë|6|0|10|no"
        ]
    );
    assert!(first_finding(&course, "samplebo_4022").contains("compile"));
    assert_eq!(
        course.read("out/students/sampleada_4021/source/sum.h"),
        header
    );
    assert_eq!(course.feedback()[1], "samplebo_LATE_4022_9003_feedback.zip");
}

#[test]
fn moodle() {
    let sheet = |ada, bo, zoe| {
        format!(
            "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (submission)\"\n\
             \"Participant 731\",\"Ada Sample\",Submitted,{ada},10.00,-\n\
             \"Participant 732\",\"Bo Sample\",Submitted - 2 hours late,{bo},10.00,\"1 March 2025, 9:00 AM\"\n\
             \"Participant 73\",\"Zoë Sample\",Submitted,{zoe},10.00,-\n\
             \"Participant 734\",\"Cy Sample\",\"No submission\",,10.00,-\n"
        )
    };
    let course = grade_download(
        &[
            (
                "Ada Sample_731_assignsubmission_file/hw.zip",
                &zipped(RIGHT),
            ),
            (
                "Ada Sample_731_assignsubmission_onlinetext/onlinetext.html",
                b"Second try",
            ),
            (
                "Bo Sample_732_assignsubmission_file_/hw.zip",
                &zipped(BROKEN),
            ),
            (
                "Zoe\u{308} Sample_73_assignsubmission_file_my_main.cpp",
                unsigned().as_bytes(),
            ),
        ],
        sheet("2.00", "", ""),
    );
    assert_eq!(course.read("out/gradebook.csv"), sheet("10", "0", "6"));
    assert_eq!(
        course.cells("out/grades.csv", &["id", "late", "submitted_at"]),
        ["731|no|", "732|yes|1 March 2025, 9:00 AM", "73|no|"]
    );
    assert_eq!(
        course.feedback()[2],
        "Zoë Sample_73_assignsubmission_file_feedback.html"
    );
    assert!(
        course
            .path("out/students/Zoë_Sample_73/source/my_main.cpp")
            .is_file()
    );
}

#[test]
fn blackboard() {
    let sheet = |ada, bo, zoe| {
        let text = format!(
            "\u{feff}\"Last Name\"\t\"Username\"\t\"Total [Total Pts: up to 15 Score] |1\"\t\
             \"HW_1 [Total Pts: 5 Score] |2\"\t\"HW_2 [Total Pts: 10 Score] |3\"\r\n\
             \"Sample\"\t\"a_sample\"\t\"5\"\t\"5\"\t\"{ada}\"\r\n\"Sample\"\t\"bo\"\t\"\"\t\"\"\t\"{bo}\"\r\n\
             \"Sämple\"\t\"zoe\"\t\"\"\t\"\"\t\"{zoe}\"\r\n"
        );
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let (main, header) = in_two_files("my sum.h");
    let (old, new) = (
        "HW_2_a_sample_attempt_2025-03-01-09-00-00",
        "HW_2_a_sample_attempt_2025-03-02-18-30-05",
    );
    let receipt = format!(
        "Name: Ada Sample (a_sample)\r\nAssignment: HW_2\r\n\r\nFiles:\r\n\
         \tOriginal filename: my sum.h\r\n\tFilename: {new}_my20sum.h\r\n"
    );
    let course = grade_download(
        &[
            (&format!("{old}_first.cpp"), unsigned().as_bytes()),
            (&format!("{new}.txt"), receipt.as_bytes()),
            (&format!("{new}_main.cpp"), main.as_bytes()),
            (&format!("{new}_my20sum.h"), header.as_bytes()),
            (
                "HW_2_bo_attempt_2025-03-01-10-00-00_hw.zip",
                &zipped(BROKEN),
            ),
            (
                "HW_2_zoe_attempt_2025-03-01-11-00-00.txt",
                "Name: Zoë Sämple (zoe)\n".as_bytes(),
            ),
            (
                "HW_2_zoe_attempt_2025-03-01-11-00-00_hw.zip",
                &zipped(&unsigned()),
            ),
        ],
        sheet("Needs Grading", "Needs Grading", ""),
    );
    assert_eq!(
        std::fs::read(course.path("out/gradebook.csv")).unwrap(),
        sheet("10", "0", "6")
    );
    assert_eq!(
        course.cells("out/grades.csv", &["id", "name", "submitted_at"]),
        [
            "a_sample|Ada Sample|2025-03-02 18:30:05",
            "bo|bo|2025-03-01 10:00:00",
            "zoe|Zoë Sämple|2025-03-01 11:00:00"
        ]
    );
}

#[test]
fn gradescope_gives_each_partner_a_row() {
    let metadata = "---
submission_99:
  :submitters:
  - { ':name': Ada Sample, ':sid': '0012', ':email': ada@example.edu }
  :created_at: 2025-03-01 09:00:00.000000000 Z
submission_101:
  :submitters:
  - :name: Ada Sample
    :sid: '0012'
    :email: ada@example.edu
  - :name: Zoë Sample
    :sid:
    :email: zoe@example.edu
  :created_at: &1 2025-03-02 18:30:05.123456000 Z
  :zone: &zone { name: Etc/UTC }
  :history: [{ ':created_at': *1, ':score': 0.0 }]
submission_102:
  :submitters:
  - :name: Bo Sample
    :sid: 13
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: 2025-03-01 10:00:00.000000000 Z
    zone: *zone
";
    let sheet = |grade, bo| {
        format!(
            "Name,SID,Email,Total Score,Max Points\nAda Sample,12,,{grade},10.0\n\
             Z. Sample,,zoe@example.edu,{grade},10.0\nBo Sample,13,,{bo},10.0\n"
        )
    };
    let course = grade_download(
        &[
            (
                "assignment_5_export/submission_metadata.yml",
                metadata.as_bytes(),
            ),
            (
                "assignment_5_export/submission_99/main.cpp",
                unsigned().as_bytes(),
            ),
            (
                "assignment_5_export/submission_101/main.cpp",
                RIGHT.as_bytes(),
            ),
            ("assignment_5_export/submission_102/hw.zip", &zipped(BROKEN)),
        ],
        sheet("", ""),
    );
    assert_eq!(course.read("out/gradebook.csv"), sheet("10", "0"));
    assert_eq!(course.totals(), ["0012|10", "13|0", "zoe@example.edu|10"]);
    assert_eq!(
        course.cells("out/grades.csv", &["submitted_at"])[..2],
        [
            "2025-03-02 18:30:05.123456000 Z",
            "2025-03-01 10:00:00.000000000 Z"
        ]
    );
}

#[test]
fn a_bad_submission_is_explained_and_stops_nobody() {
    let course = Course::new();
    let (main, header) = in_two_files("ada.h");
    course.write("export/ada.cpp", main);
    course.write("export/ada.h", header);
    course.write("export/broken/main.cpp", "int main( {");
    course.write("export/ragged.zip", damaged_zip());
    course.write("export/essay.pdf", "%PDF-1.4");
    course.write(
        "export/other_cpu",
        b"\x7fELF\x02\x01\x01 not for this machine",
    );
    course.write("export/packed.rar", b"Rar!\x1a\x07\x00");
    course.write("export/windows/game.exe", "MZ");
    course.write("export/roster.csv", "name\n");
    std::fs::create_dir(course.path("export/nothing")).unwrap();
    course
        .grade(&[])
        .code(4)
        .stderr(contains("`roster.csv`").and(contains("[8/8]")));
    let bad = [
        "broken",
        "essay",
        "nothing",
        "other_cpu",
        "packed",
        "windows",
    ];
    // What could not be opened may hold work, so its grade is left to a person.
    assert_eq!(
        course.totals()[..7],
        [
            "ada|10",
            "broken|0",
            "essay|",
            "nothing|0",
            "other_cpu|",
            "packed|",
            "ragged|"
        ]
    );
    for (key, cause) in bad.into_iter().zip([
        "compile",
        "essay.pdf",
        "empty",
        "other_cpu",
        "rar",
        "Windows",
    ]) {
        let message = first_finding(&course, key);
        assert!(
            message.contains(cause) && !message.contains("/submission"),
            "{key}: {message}"
        );
    }
}

#[test]
fn names_stay_text_and_stay_inside_the_results() {
    let course = Course::new();
    let names = [
        "=1+1.cpp",
        "../../Up.cpp",
        "up.cpp",
        "<b>\x1b[2J##[error].cpp",
    ];
    course.write("export", zip(&names.map(|name| (name, RIGHT.as_bytes()))));
    course
        .grade(&[])
        .success()
        .stderr(contains("\x1b").not().and(contains("##[").not()));
    assert_eq!(
        course.cells("out/grades.csv", &["name", "folder"]),
        [
            "'=1+1|students/1_1",
            "<b>␛[2J##[error]|students/b_2J_error",
            "Up|students/Up",
            "up|students/up~2"
        ]
    );
    assert!(!course.read("out/index.html").contains("<b>"));
}

#[test]
fn names_that_only_look_like_canvas_are_a_plain_folder() {
    let course = Course::new();
    course.write("export/ada_2025_10_hw.cpp", RIGHT);
    course.write("export/bo_2025_10_hw.cpp", unsigned());
    course.grade(&[]).success();
    assert_eq!(course.totals(), ["ada_2025_10_hw|10", "bo_2025_10_hw|6"]);
    course
        .grade(&["--platform", "moodle"])
        .code(2)
        .stderr(contains("holds no submissions"));
}

#[test]
fn a_wrong_download_is_one_line_and_leaves_nothing() {
    let course = Course::new();
    course
        .grade(&[])
        .code(2)
        .stderr(contains("cannot read export"));
    course.write("export", damaged_zip());
    course
        .grade(&[])
        .code(2)
        .stderr(contains("download it again"));
    assert!(!course.path("out").exists());
}

#[test]
fn a_student_is_graded_as_grader_run_grades_them() {
    let course = Course::of_three();
    course.grade(&[]).success();
    let alone = grade(
        &course.path("export/cy.zip"),
        course.path("suite").to_str().unwrap(),
        &[],
    )
    .report;
    let in_class = course.json("out/students/cy/report.json");
    for field in ["score", "max", "notes", "provenance"] {
        assert_eq!(in_class[field], alone[field], "{field}");
    }
}

#[test]
fn a_class_of_connect_n_programs() {
    let course = Course::new();
    let mut command = course.grader();
    command.arg("class").arg(in_project("examples/connectn"));
    // The id of its bug group is the one that version 0.1.0 gave.
    command
        .args(["--suite", "connectn", "--out", "out", "--marks"])
        .arg(in_project("tests/e2e/class/released/connectn/marks.csv"))
        .assert()
        .success();
    assert_eq!(course.cells("out/grades.csv", &["row_win"]), ["4.5", "5"]);
    assert_eq!(course.totals()[1], "correct|50");
    let buggy = course.json("out/students/buggy/report.json");
    let items = buggy["items"].as_array().unwrap().iter();
    let failed = items.filter(|item| item["status"] == "fail").count();
    let groups = course.read("out/index.html").matches("id=\"bug-").count();
    assert!(
        failed > 0 && groups == failed,
        "{groups} groups for {failed} items"
    );

    // A game's stored evidence is whole: scored under other points and then these, it reads as before.
    let first = published(&course.path("out/students"));
    course.write(
        "suite.yaml",
        "extends: connectn\nrubric: [{ id: tie, title: Draws, points: 9 }]\n",
    );
    for (suite, total) in [("./suite.yaml", "correct|54"), ("connectn", "correct|50")] {
        let mut command = course.grader();
        command.arg("class").arg(in_project("examples/connectn"));
        command.args(["--suite", suite, "--out", "out", "--marks"]);
        command.arg(in_project("tests/e2e/class/released/connectn/marks.csv"));
        command
            .assert()
            .success()
            .stderr(contains("2 scored again"));
        assert_eq!(course.totals()[1], total);
    }
    assert_eq!(published(&course.path("out/students")), first);
}
