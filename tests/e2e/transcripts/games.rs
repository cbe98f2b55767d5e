//! The built-in references and their snapshots.

use std::fs;

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

use super::Assignment;
use crate::support::{Graded, grade, grader, in_project, write};

/// Grades a script that runs `grader play WORDS`. The sandbox lets it run only an installed copy,
/// and none that is called `grader`.
fn grade_reference(folder: &Assignment, words: &str, suite: &str, flags: &[&str]) -> Graded {
    let (commands, mut command) = (folder.path("installed/bin"), grader());
    if !commands.exists() {
        fs::create_dir_all(&commands).unwrap();
        // Copied by another process: a file that a test thread has open for writing cannot be run.
        let mut copy = Command::new("cp");
        copy.arg(command.get_program())
            .arg(commands.join("reference"))
            .assert()
            .success();
    }
    let path = format!("{}:{}", commands.display(), std::env::var("PATH").unwrap());
    let student = folder.script("student", &format!("exec reference play {words}"));
    command
        .env("PATH", path)
        .arg("run")
        .arg(student)
        .args(flags);
    let output = command
        .args(["--suite", suite, "--format", "json"])
        .output()
        .unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    Graded {
        report: serde_json::from_slice(&output.stdout).expect(&complaint),
        exit: output.status.code().unwrap(),
    }
}

#[test]
fn the_built_in_snapshots_are_recorded_in_the_current_folder_as_committed() {
    let folder = tempfile::tempdir().unwrap();
    let snapshot = |flags: &[&str]| {
        let mut command = grader();
        command
            .current_dir(folder.path())
            .arg("snapshot")
            .args(flags)
            .assert()
    };
    snapshot(&["--suite", "connectn"]).success();
    let path = "snapshots/connectn/bottom-row.txt";
    let recorded = fs::read_to_string(folder.path().join(path)).unwrap();
    assert_eq!(recorded, fs::read_to_string(in_project(path)).unwrap());
    write(folder.path(), path, recorded.replace("You win", "You lose"));
    let stale = snapshot(&["--check"]).code(1);
    stale.stdout(
        contains("-| You lose!\n+| You win!").and(contains("othello/opening.txt is missing")),
    );
}

#[test]
fn the_reference_agrees_with_itself_byte_for_byte_under_any_seed() {
    let folder = Assignment::new("", &[]);
    for game in ["connectn", "othello"] {
        for seed in ["0", "5"] {
            let flags = ["--case", "seeded", "--compare", "exact", "--seed", seed];
            let graded = grade_reference(&folder, game, game, &flags);
            assert_eq!(graded.exit, 0, "{game} {seed}: {}", graded.messages());
        }
    }
}

#[test]
fn other_wording_passes_as_a_game_but_not_as_text() {
    let example = in_project("examples/connectn/correct");
    let at = |level| {
        grade(
            &example,
            "connectn",
            &["--case", "bottom-row", "--compare", level],
        )
    };
    assert_eq!(at("game").exit, 0);
    let text = at("text");
    assert_eq!(text.with_status("fail"), ["row_win"]);
    assert!(
        text.messages().contains("The output "),
        "{}",
        text.messages()
    );
}

#[test]
fn a_variant_is_compared_with_the_reference_under_its_own_rules() {
    let folder = Assignment::new("", &[]);
    let suite = "game: connectn\nrules: { n: [3], extra_rows: 1, pieces: [X, O] }\ncompare: exact\n\
                 rubric: [{ id: all, points: 1 }]\ncases:\n\
                 - { name: game, item: all, game: { moves: [1, 1, 2, 2, 3] } }\n\
                 - { name: typed, item: all, input: [4, 3, 2] }\n";
    write(folder.0.path(), "suite.yaml", suite);
    folder
        .command("check")
        .assert()
        .success()
        .stdout(contains("full marks"));
    let suite = folder.0.path().to_str().unwrap();
    let exit = |flags| grade_reference(&folder, &format!("connectn {flags}"), suite, &[]).exit;
    let variant = "--extra-rows 1 --human-piece X --computer-piece O";
    assert_eq!(exit(format!("{variant} --allowed-n 3")), 0);
    assert_eq!(exit(format!("{variant} --allowed-n 3,4")), 1);
}

#[test]
fn a_recorded_game_passes_against_the_reference() {
    for (game, input) in [("connectn", "3\n1\n1\n2\n"), ("othello", "2 4\n0 0\n")] {
        let folder = Assignment::new("", &[]);
        let (mut record, file) = (grader(), folder.path("mine.yaml"));
        record
            .args(["record", "--seed", "2", "--suite", game, "--output"])
            .arg(&file);
        record.write_stdin(input).assert().success();
        let flags = [
            "--cases",
            file.to_str().unwrap(),
            "--case",
            "recorded-1",
            "--compare",
            "exact",
        ];
        let graded = grade_reference(&folder, game, game, &flags);
        assert_eq!(
            graded.with_status("pass").len(),
            1,
            "{game}: {}",
            graded.messages()
        );
    }
}
