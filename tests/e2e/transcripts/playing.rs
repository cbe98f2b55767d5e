use std::io::pipe;
use std::process::Stdio;
use std::time::Duration;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

use crate::support::grader;

fn play(words: &str, input: impl Into<Vec<u8>>) -> Assert {
    let mut command = grader();
    command
        .arg("play")
        .args(words.split(' '))
        .write_stdin(input);
    command.timeout(Duration::from_secs(60)).assert()
}

#[test]
fn a_seed_decides_the_game() {
    for (game, input) in [("connectn", "5\n1\n2\n3\n4\n"), ("othello", "0\n")] {
        let shown = |seed| {
            play(&format!("{game} --seed {seed}"), input)
                .success()
                .get_output()
                .stdout
                .clone()
        };
        assert_eq!(shown(2), shown(2));
        assert_ne!(shown(2), shown(3));
    }
}

#[test]
fn any_input_ends_quietly() {
    let junk = [
        b"\xff\xfe\0\n\n-1\nq\n".as_slice(),
        &[b'9'; 100_000],
        b"\r\n",
    ]
    .concat();
    for (game, start) in [
        ("connectn", ""),
        ("connectn", "4\n"),
        ("othello", ""),
        ("othello", "2\n\x1b[2J\nB\nb\n3\n"),
    ] {
        let played = play(game, [start.as_bytes(), &junk].concat())
            .success()
            .stderr("");
        played.stdout(ends_with("The input has ended. Goodbye.\n").and(contains("\x1b").not()));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(grader().get_program());
    command
        .args(["play", "othello", "--humans", "0"])
        .stdin(Stdio::null());
    Assert::new(command.stdout(writer).output().unwrap())
        .success()
        .stderr("");
}

#[test]
fn flags_answer_the_questions_and_change_the_rules() {
    let othello = "othello --humans 1 --name Ada --colour w --size 6 --orange-piece W";
    let small = contains("\t4\t5\n").and(contains("Ada (W) choose your square: "));
    play(othello, "")
        .success()
        .stdout(small.and(contains("player").not()));
    let connectn = "connectn --allowed-n 6,4 --extra-rows 0 --extra-columns 1 --human-piece X";
    let variant = contains("it must be 4 or 6").and(contains("\nX . . . .\n1 2 3 4 5\n"));
    play(connectn, "3\n4\n1\n").success().stdout(variant);
    play("othello --humans 0 --computer smart --size 10 --seed 1", "")
        .success()
        .stdout(contains(" versus "));
}

#[test]
fn impossible_flags_are_refused_by_name() {
    for (words, complaint) in [
        ("othello --size 7", "--size"),
        ("othello --humans 3", "--humans"),
        ("othello --humans 0 --name Ada", "--name"),
        ("othello --colour green", "--colour must be B or O"),
        ("othello --black-piece O", "two different"),
        ("othello --tui", "needs a terminal"),
        ("connectn --allowed-n 0", "--allowed-n"),
        ("connectn --extra-rows 18446744073709551615", "at most 12"),
    ] {
        play(words, "").code(2).stderr(contains(complaint));
    }
}
