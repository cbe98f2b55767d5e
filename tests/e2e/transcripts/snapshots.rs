use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use super::{ADDER, ADDER_CASE, Assignment};
use crate::support::{grader, in_project, write};

const SMALL: &str = "snapshots/small.txt";

fn recorded_adder() -> Assignment {
    let adder = Assignment::new(ADDER, &[ADDER_CASE]);
    adder.command("snapshot").assert().success();
    adder
}

#[test]
fn a_snapshot_is_plain_text_and_the_same_each_time() {
    let first = recorded_adder().read(SMALL);
    assert_eq!(recorded_adder().read(SMALL), first);
    // The hash is stored in users' suites: a change to it would put all their snapshots aside.
    insta::assert_snapshot!(first, @r"
    grader snapshot 1
    case small
    inputs 6476e8aeb4649231

    : First:\s
    > 2
    : Second:\s
    > 3
    | Sum: 5
    end exit 0
    ");
}

#[test]
fn the_examples_snapshots_are_up_to_date() {
    let mut check = grader();
    check.args(["snapshot", "--check", "--suite"]);
    check
        .arg(in_project("examples/rainfall/suite"))
        .assert()
        .success();
}

#[test]
fn a_stale_snapshot_is_shown_as_a_diff_and_left_alone() {
    let adder = recorded_adder();
    let before = adder.read(SMALL);
    adder.command("snapshot --check").assert().success();
    adder.script("solution", &ADDER.replace("Sum", "Total"));
    let stale = adder.command("snapshot --check").assert().code(1);
    stale.stdout(contains("small.txt is stale").and(contains("-| Sum: 5\n+| Total: 5\n")));
    let failed = adder.command("check").assert().code(1);
    failed.stderr(contains("snapshots are out of date"));
    assert_eq!(adder.read(SMALL), before);
    adder.passes(ADDER);

    adder.command("snapshot").assert().success();
    adder
        .command("check")
        .assert()
        .success()
        .stdout(contains("full marks: 10 / 10"));
    adder.fails(ADDER, "\"Total:\" was expected");
}

#[test]
fn missing_and_orphaned_snapshots_are_found_and_other_files_stay() {
    let adder = recorded_adder();
    write(adder.0.path(), "snapshots/notes.txt", "mine");
    adder.set_cases(
        "reference: solution",
        &[&ADDER_CASE.replace("small", "tiny")],
    );
    let stale = adder.command("snapshot --check").assert().code(1);
    stale.stdout(contains("tiny.txt is missing").and(contains("small.txt belongs to no case")));
    adder.command("snapshot").assert().success();
    let files = adder.path("snapshots").read_dir().unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["notes.txt", "tiny.txt"]);
}

#[test]
fn windows_line_ends_change_nothing() {
    let adder = recorded_adder();
    fs::write(adder.path(SMALL), adder.read(SMALL).replace('\n', "\r\n")).unwrap();
    adder.command("snapshot --check").assert().success();
    assert_eq!(adder.grade(ADDER, &["--compare", "exact"]).exit, 0);
}

#[test]
fn a_snapshot_for_other_input_gives_way_to_the_reference() {
    let adder = recorded_adder();
    adder.set_cases("reference: solution", &[&ADDER_CASE.replace('3', "4")]);
    adder.passes(ADDER);
    adder.command("snapshot --check").assert().code(1);
}

#[test]
fn snapshots_alone_are_enough_to_grade() {
    let adder = recorded_adder();
    fs::remove_file(adder.path("solution")).unwrap();
    adder.set_cases("", &[ADDER_CASE]);
    adder.passes(ADDER);
    adder.fails(&ADDER.replace('+', "-"), "\"5\" was expected");
    let refused = adder.command("run student --seed 1").assert().code(2);
    refused.stderr(contains(
        "case `small` has no snapshot for its input and seed",
    ));
}

#[test]
fn a_damaged_snapshot_is_named_and_can_be_recorded_again() {
    let adder = recorded_adder();
    fs::write(
        adder.path(SMALL),
        adder.read(SMALL).replace("> 3", "======="),
    )
    .unwrap();
    let refused = adder.command("run solution").assert().code(2);
    refused.stderr(contains("small.txt:8: this line is damaged"));
    adder.command("snapshot").assert().success();
    adder.passes(ADDER);
}

#[test]
fn a_reference_that_does_not_repeat_itself_is_refused_until_that_is_ignored() {
    let ticket = "echo Ticket $(od -An -N8 -tu8 /dev/urandom); echo Bye";
    let tickets = Assignment::new(ticket, &["{ name: one, item: all }"]);
    for command in ["snapshot", "check"] {
        let refused = tickets.command(command).assert().code(1);
        refused.stderr(contains(
            "in case `one`, the reference does not repeat itself",
        ));
    }
    assert!(!tickets.path("snapshots").exists());

    tickets.set_cases(
        r"reference: solution",
        &[r"{ name: one, item: all, ignore: ['Ticket \d+'] }"],
    );
    tickets.command("snapshot").assert().success();
    let first = tickets.read("snapshots/one.txt");
    tickets.command("snapshot").assert().success();
    assert_eq!(tickets.read("snapshots/one.txt"), first);
    tickets.command("snapshot --check").assert().success();
    tickets.passes(ticket);
}

#[test]
fn check_finds_cases_that_the_reference_fails_or_that_test_nothing() {
    let check = |reference, case| {
        Assignment::new(reference, &[case])
            .command("check")
            .assert()
    };
    let wrong_code = check(
        "exit 1",
        "{ name: a, item: all, hidden: true, exit_code: 0 }",
    );
    wrong_code
        .code(1)
        .stdout(contains("exit code is 1 where 0"));
    let no_file = check("true", "{ name: a, item: all, expect_files: [out] }");
    no_file
        .code(1)
        .stderr(contains("does not write the file out"));
    let idle = check("sort", "{ name: a, item: all, input: [b, a] }");
    idle.success()
        .stderr(contains("does the case need `eof: true`?"));
}
