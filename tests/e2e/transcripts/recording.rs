use std::fs;

use predicates::str::contains;
use tempfile::tempdir;

use super::{ADDER, ADDER_CASE, Assignment};
use crate::support::{grader, write};

#[test]
fn a_game_is_printed_as_a_scripted_case() {
    let mut record = grader();
    record.args("record --suite othello --humans 2 --name start --item placepiece".split(' '));
    let recorded = record
        .write_stdin("9 9\n2 4\n0 0\n3 5\n")
        .assert()
        .success();
    let case = "cases:\n  - name: start\n    item: placepiece\n    game: { moves: [\"24\", \"00\", \"35\"] }\n";
    recorded.stdout(case).stderr(contains("choose your square"));
}

#[test]
fn whole_games_are_added_to_a_file_that_then_loads() {
    let every_square: String = (0..64)
        .map(|at| format!("{} {}\n", at / 8, at % 8))
        .collect();
    let every_column = "4\n".to_owned() + &"1 2 3 4 5 6 7\n".repeat(7);
    for (suite, input) in [
        ("othello", every_square.repeat(40)),
        ("connectn", every_column),
    ] {
        let folder = tempdir().unwrap();
        let file = write(
            folder.path(),
            "mine.yaml",
            "\u{feff}# Mine\r\ncases: []\r\n",
        );
        for seed in ["1", "2", "3"] {
            let mut record = grader();
            record
                .args(["record", "--suite", suite, "--seed", seed, "--output"])
                .arg(&file);
            record
                .write_stdin(input.as_str())
                .assert()
                .success()
                .stdout("");
        }
        let text = fs::read_to_string(&file).unwrap();
        assert!(
            text.starts_with("\u{feff}# Mine\r\ncases:\r\n  - name: recorded-1\r\n"),
            "{text}"
        );
        let mut list = grader();
        list.args(["list", suite, "--cases"]).arg(&file);
        list.assert().success().stdout(contains("recorded-3"));
    }
}

#[test]
fn any_other_assignment_gets_an_input_case_that_grades() {
    let adder = Assignment::new(&format!("{ADDER}; cat"), &[ADDER_CASE]);
    let mut record = adder.command("record --name large --output suite.yaml");
    record
        .write_stdin("700\r\n80\r\n")
        .assert()
        .success()
        .stderr(contains("Sum: 780"));
    let case = "  - name: large\n    item: all\n    seed: 0\n    input: [\"700\", \"80\"]\n    eof: true\n";
    assert!(
        adder.read("suite.yaml").ends_with(case),
        "{}",
        adder.read("suite.yaml")
    );
    adder
        .command("check")
        .assert()
        .success()
        .stdout(contains("2 cases"));
    adder.fails(
        &format!("{}; cat", ADDER.replace("a + b", "5")),
        "\"780\" was expected",
    );
}

#[test]
fn a_recording_that_could_not_be_kept_is_refused_before_it_starts() {
    let adder = Assignment::new(ADDER, &[ADDER_CASE]);
    let inline = "cases: [{ name: a, item: all }]\n";
    write(adder.0.path(), "other/inline.yaml", inline);
    for (words, complaint) in [
        ("record --name small", "there is a case `small` already"),
        ("record --name ../up", "--name must be"),
        ("record --item most", "--item must be one of all"),
        (
            "record --output other/inline.yaml",
            "is not a list with a `-` for each case",
        ),
        (
            "record --output nowhere/new.yaml",
            "its folder does not exist",
        ),
    ] {
        let refused = adder.command(words).write_stdin("1\n2\n").assert().code(2);
        refused.stdout("").stderr(contains(complaint));
    }
    assert_eq!(adder.read("other/inline.yaml"), inline);
}
