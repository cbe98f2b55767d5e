//! `grader replay`.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use super::course::{Course, SECRETS, stdout, workflow_commands};

fn replay(course: &Course, submission: &str, flags: &[&str]) -> assert_cmd::assert::Assert {
    let mut command = course.grader(&["replay", submission, "--suite", "./suite", "--case"]);
    command.args(flags).assert()
}

#[test]
fn a_failing_case_is_shown_move_by_move_and_then_explained() {
    let text = stdout(replay(&Course::new(), "wrong", &["twenty-one"]).code(1));
    let moves = "The program starts\n  │ Name?\n\nInput 1: Sam\n  │ Hello. Number?\n\n\
                 Input 2: 21\n  │ Result: 63\n";
    assert!(text.starts_with(moves), "{text}");
    let (_, problem) = text.split_once("FAIL: twenty-one").unwrap();
    assert!(problem.contains("Result: 42"), "{text}");
}

#[test]
fn a_passing_case_is_shown_too() {
    let shown = contains("│ Result: 0").and(contains("The case passed."));
    replay(&Course::new(), "wrong", &["zero"])
        .code(0)
        .stdout(shown);
}

#[test]
fn an_unknown_case_or_problem_is_a_usage_error() {
    let course = Course::new();
    replay(&course, "wrong", &["twenty_on"])
        .code(2)
        .stderr(contains("did you mean `twenty-one`?"));
    replay(&course, "wrong", &["qqq"])
        .code(2)
        .stderr(contains("grader list --suite ./suite"));
    replay(&course, "wrong", &["twenty-one", "--problem", "2"])
        .code(2)
        .stderr(contains("found 1"));
}

#[test]
fn a_hidden_case_is_shown_only_on_request() {
    let course = Course::new();
    let hidden = stdout(replay(&course, "wrong", &["millions"]).code(1));
    let shown = stdout(replay(&course, "wrong", &["millions", "--show-hidden"]).code(1));
    for secret in SECRETS {
        assert!(!hidden.contains(secret), "{hidden}");
        assert!(shown.contains(secret), "{shown}");
    }
}

#[test]
fn the_programs_raw_bytes_are_never_printed() {
    let course = Course::new();
    let text = stdout(replay(&course, course.awkward(), &["zero"]).code(1));
    assert!(text.contains("error]mine"), "{text}");
    assert!(!text.contains(|letter: char| letter != '\n' && letter.is_control()));
    assert_eq!(workflow_commands(&text), [""; 0]);
}

#[test]
fn the_command_in_a_games_finding_replays_the_same_moves() {
    let course = Course::of_game();
    let report = stdout(
        course
            .run("wrong", &["--seed", "5", "--format", "json"])
            .assert(),
    );
    let report: Value = serde_json::from_str(&report).unwrap();
    let finding = &report["items"][0]["findings"][0];
    let command: Vec<_> = finding["replay"].as_str().unwrap().split(' ').collect();

    let text = stdout(course.grader(&command[1..]).assert().code(1));
    let inputs = text
        .lines()
        .filter_map(|line| line.strip_prefix("Input ")?.split_once(": "));
    let inputs: Value = inputs.map(|(_, typed)| typed).collect();
    assert_eq!(inputs, finding["inputs"]);
    assert!(
        text.contains(finding["message"].as_str().unwrap()),
        "{text}"
    );
}
