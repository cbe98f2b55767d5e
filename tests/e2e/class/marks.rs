//! People's marks.

use predicates::prelude::*;
use predicates::str::contains;

use super::course::{Course, RIGHT};

#[test]
fn the_review_sheet_is_filled_in_where_it_lies() {
    let course = Course::of_three().with_review();
    course.write("sheet.csv", "Username,Grade\nada,\nbo,9\ncy,\n");
    course
        .grade(&["--gradebook", "sheet.csv"])
        .code(4)
        .stdout(contains("--marks out/review.csv"));
    assert_eq!(
        course.read("out/gradebook.csv"),
        "Username,Grade\nada,\nbo,\ncy,\n"
    );

    let filled = (course.read("out/review.csv"))
        .replace("ada,style,,2,,", "ada,style,2,2,Clear names.,")
        .replace("ada,polish,,", "ada,polish,1.5,")
        .replace("bo,style,,", "bo,style,0.5,");
    course.write("out/review.csv", &filled);
    let flags = ["--gradebook", "sheet.csv", "--marks", "out/review.csv"];
    course.grade(&flags).code(4).stderr(contains("0 to grade"));
    assert_eq!(
        course.read("out/gradebook.csv"),
        "Username,Grade\nada,13.5\nbo,6.5\ncy,\n"
    );
    assert_eq!(course.read("out/review.csv"), filled);
    assert_eq!(
        course.cells("out/review-2.csv", &["student", "item"]),
        ["cy|style", "bo|polish", "cy|polish"]
    );
    let report = course.json("out/students/ada/report.json");
    assert_eq!(
        (&report["score"], &report["extra_credit"]),
        (&12.0.into(), &1.5.into())
    );
    assert!(
        course
            .read("out/students/ada/report.html")
            .contains("Clear names.")
    );
}

#[test]
fn a_group_is_marked_at_once_and_taking_the_mark_away_undoes_it() {
    let course = Course::of_three();
    course.grade(&[]).success();
    let group = course.first_group();
    course.write(
        "one.csv",
        format!("student,item,points,comment\n{group},signs,3,Nearly, but not quite\n"),
    );
    course.write(
        "two.csv",
        "Score,Item,Name\n25%,Adds a negative number,CY\n",
    );
    course
        .grade(&["--marks", "one.csv", "--marks", "two.csv"])
        .success();
    assert_eq!(course.totals(), ["ada|10", "bo|9", "cy|7"]);
    assert_eq!(
        course.json("out/students/bo/report.json")["items"][1]["comment"],
        "Nearly, but not quite"
    );
    assert_eq!(
        course.cells("out/changes.csv", &["why"]),
        ["marked in one.csv row 2", "marked in two.csv row 2"]
    );

    course.write("export/bo.cpp", RIGHT);
    course.write("export/cy.zip", super::course::zipped(RIGHT));
    course
        .grade_into("fixed", &["--marks", "one.csv"])
        .code(2)
        .stderr(contains("one.csv row 2: there is no bug group"));
    course
        .grade_into("fixed", &[])
        .success()
        .stderr(contains("0 to grade"));
    course
        .grade(&["--marks", "one.csv"])
        .success()
        .stderr(contains("nobody is in"));

    course.write("two.csv", "student,item,points\nada,adds,1\n");
    course.grade(&["--marks", "two.csv"]).success();
    assert_eq!(course.totals()[0], "ada|5");
    course.grade(&[]).success();
    assert_eq!(
        course.cells("out/changes.csv", &["after", "why"]),
        ["10|the mark on adds no longer applies"]
    );
}

#[test]
fn markers_who_disagree_leave_the_item_open() {
    let course = Course::of_three();
    course.write("one.csv", "student,item,points\nbo,signs,2\ncy,signs,1\n");
    course.write("two.csv", "student,item,points\ncy,signs,1\nbo,signs,3\n");
    let told = "conflict on `signs` for bo: one.csv row 2 gives 2, and two.csv row 3 gives 3";
    course
        .grade(&["--marks", "one.csv", "--marks", "two.csv"])
        .code(4)
        .stderr(contains(told));
    assert_eq!(course.totals(), ["ada|10", "bo|", "cy|7"]);
    let shown = told.replace("`signs`", "<code>signs</code>");
    assert!(course.read("out/index.html").contains(&shown));
}

#[test]
fn a_mark_on_a_submission_that_has_changed_is_not_used() {
    let course = Course::of_three();
    course.grade(&[]).success();
    let hash_of = |at: usize| course.rows("out/grades.csv")[at]["submission"].clone();
    let marks = |ada: &str, bo: &str| {
        course.write(
            "marks.csv",
            format!("student,item,points,submission\nada,polish,3,{ada}\nbo,polish,2,{bo}\n"),
        );
        course.grade(&["--marks", "marks.csv"]).success()
    };
    let first = hash_of(0);
    marks(&first, "");
    assert_eq!(course.totals()[..2], ["ada|13", "bo|8"]);

    course.write("export/ada/main.cpp", format!("{RIGHT}// Tidied.\n"));
    course.write("export/bo.cpp", RIGHT);
    let stale = |row, id| {
        contains(format!(
            "marks.csv row {row}: the submission of {id} has changed"
        ))
    };
    marks(&first, "").stderr(stale(2, "ada").and(stale(3, "bo")));
    assert_eq!(course.totals()[..2], ["ada|10", "bo|10"]);
    marks(&hash_of(0), &hash_of(1)).stderr(contains("has changed").not());
    assert_eq!(course.totals()[..2], ["ada|13", "bo|12"]);
}

#[test]
fn every_wrong_row_is_named_before_anything_is_graded() {
    let course = Course::of_three();
    let rows = [
        ("zed,adds,1", "unknown student `zed`"),
        ("ada,adds,6.5", "6.5 is above the maximum of 6"),
        (
            "ada,sings,1",
            "there is no item `sings`; did you mean `signs`?",
        ),
        ("ada,adds,-1", "-1 is below 0"),
        ("ada,adds,NaN", "`NaN` is not a mark"),
        ("ada,adds,4,5,good", "it has more cells than the header"),
        ("ada,adds,4,5", "`4,5` is ambiguous"),
        (",adds,1", "it names no student"),
        (
            "1.23457E+11,adds,1",
            "unknown student `1.23457E+11`, who has no submission in the download; a spreadsheet has rounded",
        ),
    ];
    course.write(
        "marks.csv",
        format!(
            "student,item,points,comment\n\n{}",
            rows.map(|row| row.0).join("\n")
        ),
    );
    let mut told = course.grade(&["--marks", "marks.csv"]).code(2);
    for ((_, fault), number) in rows.iter().zip(3..) {
        told = told.stderr(contains(format!("marks.csv row {number}: {fault}")));
    }
    for (contents, fault) in [
        ("student,points\n", "no `item` column"),
        ("", "no header row"),
        ("PK\x03\x04", "save it as CSV"),
        (
            "id,name,item,points\nada,bo,adds,1",
            "row 2: `ada` and `bo` are different students",
        ),
    ] {
        course.write("marks.csv", contents);
        course
            .grade(&["--marks", "marks.csv"])
            .code(2)
            .stderr(contains(fault));
    }
    assert!(!course.path("out").exists());
}

#[test]
fn marks_are_read_as_spreadsheets_save_them() {
    let course = Course::new();
    course.write("export/004021.cpp", RIGHT);
    let utf16 = "\u{feff}Comment\tPoints\tItem\tStudent ID\r\nTrès bien\t4.5\tadds\t4021.0\r\n";
    for sheet in [
        "\u{feff}\"student\",\"item\",\"points\",\"comment\"\r\n=\"004021\",adds,\"4,5\",Très bien".into(),
        b"sep=;\r\nWeek 2;;;\r\n;;;\r\nStudent;Item;Score;Feedback\r\n4021;Adds;4,50;Tr\xe8s bien\r\n;;;\r\nTotal;;4,5;\r\n".to_vec(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        course.write("marks.csv", sheet);
        course.grade(&["--marks", "marks.csv"]).success();
        let item = &course.json("out/students/004021/report.json")["items"][0];
        assert_eq!((&item["score"], &item["comment"]), (&4.5.into(), &"Très bien".into()));
    }
}

#[test]
fn a_mark_for_a_hidden_case_skips_code_that_never_ran() {
    let course = Course::of_three();
    course.write_suite(|suite| {
        suite.replace("name: negative,", "name: negative, hidden: true,")
            + "  - { name: both, item: signs, input: [-1 0] }\n"
    });
    course.write("export/di.cpp", "int main( {");
    course.grade(&[]).success();
    course.write(
        "marks.csv",
        format!("bug,item,points\n{},signs,full\n", course.first_group()),
    );
    course.grade(&["--marks", "marks.csv"]).success();
    assert_eq!(course.totals(), ["ada|10", "bo|10", "cy|10", "di|0"]);
}
