//! Every format, on a report with one item of each kind.

use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::grade::{Finding, Frame, ItemReport, Location, Note, Status};

fn item(id: &str, status: Status, score: f64) -> ItemReport {
    ItemReport {
        id: id.into(),
        title: format!("The {id}"),
        status,
        score,
        max: 5.0,
        ..ItemReport::default()
    }
}

fn failed(id: &str, finding: Finding) -> ItemReport {
    ItemReport {
        findings: vec![finding],
        ..item(id, Status::Fail, 2.5)
    }
}

fn report_of(items: Vec<ItemReport>) -> Report {
    let mut report = Report {
        suite: "connectn".into(),
        submission: "work".into(),
        items,
        ..Report::default()
    };
    report.retotal();
    report
}

fn sample() -> Report {
    let sentence = Finding {
        case: "every-column".into(),
        message: "A piece lands 100% too high.".into(),
        ..Finding::default()
    };
    let finding = Finding {
        hint: Some("Search from the bottom row.".into()),
        inputs: vec!["3".into(), String::new(), "2 3".into()],
        expected: ". . .\n. X .".into(),
        actual: ". X .\n. . .".into(),
        replay: "grader replay work --suite connectn --case every-column".into(),
        location: Some(Location {
            file: "a,b.cpp".into(),
            line: 7,
        }),
        ..sentence.clone()
    };
    let because = |reason: &str, item| ItemReport {
        reason: Some(reason.into()),
        ..item
    };
    let bonus = |id, status, score| ItemReport {
        extra: true,
        ..item(id, status, score)
    };
    Report {
        notes: vec![Note::new("Windows.h was replaced.")],
        learnt: vec!["Columns count from 1.".into()],
        ..report_of(vec![
            item("board", Status::Pass, 5.0),
            failed("move", finding),
            failed("game", sentence),
            because(
                "The last screen could not be read.",
                item("tie", Status::Review, 1.0),
            ),
            because(
                "This needs the source.",
                item("header", Status::Skipped, 0.0),
            ),
            bonus("colours", Status::Pass, 5.0),
            bonus("search", Status::Fail, 0.0),
        ])
    }
}

/// More findings, and longer ones, than any platform takes.
fn enormous() -> Report {
    let finding = |number| Finding {
        message: format!("Fault {number}."),
        actual: "<é>\n".repeat(4000),
        ..Finding::default()
    };
    let items = (0..40).map(|number| failed(&format!("item{number}"), finding(number)));
    report_of(items.collect())
}

#[test]
fn the_text_explains_a_shared_cause_once_and_ends_with_the_totals() {
    insta::assert_snapshot!("terminal", terminal(&sample(), Look::PLAIN));
}

#[test]
fn colour_adds_nothing_but_colour() {
    let look = Look {
        colour: true,
        columns: None,
    };
    let coloured = terminal(&sample(), look);
    assert!(coloured.contains('\x1b'));
    let stripped = anstream::adapter::strip_str(&coloured).to_string();
    assert_eq!(stripped, terminal(&sample(), Look::PLAIN));
}

#[test]
fn a_narrow_window_wraps_all_but_the_command_to_paste() {
    let look = Look {
        colour: false,
        columns: Some(40),
    };
    let text = terminal(&sample(), look);
    let long: Vec<_> = text
        .lines()
        .filter(|line| line.chars().count() > 40)
        .collect();
    assert_eq!(
        long,
        ["   Replay: grader replay work --suite connectn --case every-column"]
    );
}

#[test]
fn annotations_are_escaped_and_point_into_the_submission() {
    insta::assert_snapshot!(
        "annotations",
        annotations(&sample(), Some(Path::new("work")))
    );
}

#[test]
fn github_output_stays_within_the_runners_limits() {
    let report = enormous();
    let commands = annotations(&report, None);
    let errors: Vec<_> = commands
        .lines()
        .filter(|line| line.starts_with("::error "))
        .collect();
    assert_eq!(errors.len(), 10);
    assert!(errors[9].ends_with("31 more are in the log."));
    let message = errors[0]
        .splitn(3, "::")
        .nth(2)
        .unwrap()
        .replace("%0A", "\n");
    assert!(message.len() <= 4096 && message.ends_with("[cut short]"));
    let summary = step_summary(&report);
    assert!(summary.len() < 1 << 20 && summary.ends_with("The rest is in the log.\n"));
}

#[test]
fn gradescope_marks_as_failed_only_what_failed() {
    let results: Value = serde_json::from_str(&gradescope(&sample())).unwrap();
    let tests = results["tests"].as_array().unwrap().iter();
    let marks: Value = tests
        .map(|test| json!([test["status"], test["score"], test["max_score"]]))
        .collect();
    let expected = json!([
        ["passed", 5.0, 5.0],
        ["failed", 2.5, 5.0],
        ["failed", 2.5, 5.0],
        [null, 1.0, null],
        [null, null, null],
        ["passed", 5.0, 0.0],
        [null, 0.0, null]
    ]);
    assert_eq!(marks, expected);
    assert_eq!(results["score"], 16.0);
}

#[test]
fn junit_fails_only_what_failed() {
    insta::assert_snapshot!("junit", junit(&sample()).unwrap());
}

#[test]
fn a_game_between_computers_is_stepped_by_boards_and_opens_at_the_wrong_move() {
    let board = |pieces: usize, gap: &str| {
        let row = |at: usize| {
            [
                &*at.to_string(),
                if at < pieces { "B" } else { "_" },
                "O",
                "_",
                "_",
            ]
            .join(gap)
        };
        [
            [" ", "0", "1", "2", "3"].join(gap),
            row(0),
            row(1),
            row(2),
            row(3),
        ]
        .join("\n")
    };
    let game: Vec<String> = (1..=4)
        .map(|pieces| format!("Black moves.\n{}", board(pieces, "     ")))
        .collect();
    let finding = Finding {
        message: "`flip` misses a piece.".into(),
        actual: board(2, " ") + "\nAfter Black's move.",
        transcript: vec![Frame {
            input: None,
            output: game.join("\n"),
        }],
        ..Finding::default()
    };
    let page = html(&report_of(vec![failed("flips", finding)]));
    assert!(
        page.contains(r#"aria-label="Step 2 of 4" checked"#),
        "{page}"
    );
    assert!(
        page.contains("<code>flip</code> misses") && page.contains("--columns: 25; --narrow: 9")
    );
}

#[test]
fn a_compile_error_comes_first_and_a_settled_question_goes() {
    let finding = |message: &str| Finding {
        message: message.into(),
        ..Finding::default()
    };
    let settled = ItemReport {
        marked_from: Some(Status::Review),
        ..failed("tie", finding("Is it a tie?"))
    };
    let broken = ["board", "move"].map(|id| failed(id, finding("It does not compile.")));
    let page = html(&report_of([&broken[..], &[settled]].concat()));
    assert!(page.find("It does not compile.").unwrap() < page.find("Rubric").unwrap());
    assert!(!page.contains("Is it a tie?") && page.contains(">marked<"));
}
