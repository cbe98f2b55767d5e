use serde_json::Value;

use super::{SUM_IN_C, SUM_IN_PYTHON, Sums, findings, first_suspect, stops_short, with_hints};
use crate::support::in_project;

#[test]
fn one_edit_clears_two_findings_and_changes_no_score() {
    let sums = Sums::new("hints: edit");
    let report = sums.report("sum.c", &stops_short());
    let found = findings(&report);
    assert_eq!(found.len(), 2);
    for finding in &found {
        assert_eq!(first_suspect(finding), "sum.c:4 sum_to");
        assert_eq!(finding["bug"], 1);
    }
    let edit = |side: &str| found[0]["edit"][side].as_str().unwrap();
    let mended = stops_short().replace(edit("before"), edit("after"));
    assert_eq!(sums.report("mended.c", &mended)["score"], 10.0);

    let plain = sums.output("run sum.c --format json --no-hints");
    assert!(!plain.contains("suspects"), "{plain}");
    let plain: Value = serde_json::from_str(&plain).unwrap();
    assert_eq!(plain["score"], report["score"]);
    let on_one_thread = sums.output("run sum.c --format json --jobs 1");
    let on_one_thread: Value = serde_json::from_str(&on_one_thread).unwrap();
    assert_eq!(on_one_thread["items"], report["items"]);
    let shown = sums.output("run sum.c");
    assert_eq!(shown.matches("Check:").count(), 1, "{shown}");
    assert!(shown.contains("The same fix clears this too"), "{shown}");
}

#[test]
fn python_is_pointed_into_too() {
    let sums = Sums::new("hints: edit");
    let report = sums.report("sum.py", &SUM_IN_PYTHON.replace("total = 0", "total = 1"));
    let finding = findings(&report)[0];
    assert_eq!(first_suspect(finding), "sum.py:2 sum_to");
    assert_eq!(finding["edit"]["after"], "    total = 0");

    let report = sums.report("odd.py", &SUM_IN_PYTHON.replace("+= i", "+= j"));
    assert_eq!(first_suspect(findings(&report)[0]), "odd.py:4 sum_to");
}

#[test]
fn a_crash_and_an_endless_loop_name_their_own_lines() {
    let sums = Sums::new("limits: { cpu_seconds: 0.3 }");
    for (old, new, place) in [
        (
            "return sum;",
            "return last ? *(int *)0 : 0;",
            "sum.c:5 sum_to",
        ),
        ("i++", "i += 0", "sum.c:4 sum_to"),
    ] {
        let report = sums.report("sum.c", &SUM_IN_C.replace(old, new));
        assert_eq!(first_suspect(findings(&report)[0]), place, "{new}");
    }
}

#[test]
fn an_edit_that_breaks_another_case_is_not_given() {
    // Each constant is one edit from right for one case, and that edit spoils the other.
    let sums = Sums::with_suite(
        "reference: solution.c
hints: edit
rubric: [{ id: works, points: 10 }]
cases:
  - { name: zero, item: works, input: [0] }
  - { name: one, item: works, input: [1] }",
    );
    let constant = SUM_IN_C.replace("sum_to(last)", "0");
    let constant = constant.replace("int last;\n", "long last = 0;\n");
    let report = sums.report("sum.c", &constant);
    assert_eq!(report["score"], 5.0);
    assert!(findings(&report)[0]["edit"].is_null(), "{report}");
}

#[test]
fn with_no_edit_to_be_found_the_line_that_last_had_a_say_is_named() {
    let sums = Sums::new("hints: edit");
    let late = "    sum += 40;\n    double unused = last * 1.5;\n    return sum;";
    let report = sums.report(
        "sum.c",
        &SUM_IN_C
            .replace("int sum = 0;", "int sum = 7;")
            .replace("    return sum;", late),
    );
    let finding = findings(&report)[2];
    assert!(finding["edit"].is_null(), "{finding}");
    assert_eq!(first_suspect(finding), "sum.c:5 sum_to");
}

#[test]
fn a_forgotten_statement_is_put_back() {
    let forgetful = SUM_IN_C.replace("sum += i;", "{\n        int term = i;\n    }");
    let report = Sums::new("hints: edit").report("sum.c", &forgetful);
    let after = &findings(&report)[0]["edit"]["after"];
    assert_eq!(after, "        int term = i; sum += term;");
}

#[test]
fn with_no_evidence_nothing_is_named() {
    let program = "#include <stdio.h>\nint main(void) {\n    puts(\"to do\");\n}\n";
    let report = Sums::new("").report("sum.c", program);
    assert_eq!(report["score"], 0.0);
    assert!(!report.to_string().contains("suspects"), "{report}");
}

#[test]
fn a_games_findings_point_into_their_methods() {
    let output = with_hints(&in_project("examples/connectn"))
        .args(["run", "buggy", "--suite", "connectn", "--format", "json"])
        .output();
    let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let places: Vec<String> = findings(&report).into_iter().map(first_suspect).collect();
    assert_eq!(
        places,
        [
            "ConnectNGame.cpp:36 ~ConnectNGame",
            "ConnectNGame.cpp:104 CheckRowWin"
        ]
    );
}

/// The first suspect, for a game's correct example with one edit.
fn suspect_after(game: &str, old: &str, new: &str) -> String {
    let sums = Sums::with_suite(&format!("extends: {game}"));
    let example = in_project(&format!("examples/{game}/correct"));
    for file in example.read_dir().unwrap().map(Result::unwrap) {
        let text = String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).replace(old, new);
        sums.write(&format!("game/{}", file.file_name().display()), &text);
    }
    let report: Value = serde_json::from_str(&sums.output("run game --format json")).unwrap();
    first_suspect(findings(&report)[0])
}

#[test]
fn a_late_crash_is_traced_to_the_overrun_that_a_sanitizer_saw() {
    let fill = " SIZE; y++) {\n            board[x][y] = EMPTY";
    let suspect = suspect_after("othello", &format!("<{fill}"), &format!("<={fill}"));
    assert_eq!(suspect, "Othello.cpp:72 makemat");
}

#[test]
fn a_crash_before_the_first_board_is_traced_too() {
    let fill = ") {\n        *(board + r) = new";
    let suspect = suspect_after("connectn", &format!("r++{fill}"), &format!("r--{fill}"));
    assert_eq!(suspect, "ConnectNGame.cpp:28 ConnectNGame");
}

#[test]
fn a_square_that_is_not_asked_for_again_is_traced_to_its_check() {
    let suspect = suspect_after(
        "othello",
        "y) && board[x][y] == EMPTY) {",
        "y) || board[x][y] == EMPTY) {",
    );
    assert_eq!(suspect, "Othello.cpp:103 placepiece");
}

#[test]
fn a_wrong_number_of_humans_is_traced_to_the_branch_that_asks() {
    let suspect = suspect_after("othello", "(numplayers == 1 &&", "(numplayers == 2 &&");
    assert_eq!(suspect, "Othello.cpp:55 playGame");
}

#[test]
fn a_miscount_is_traced_though_every_game_has_it() {
    let count = " piece) {\n                count++";
    let suspect = suspect_after("othello", &format!("=={count}"), &format!("!={count}"));
    assert_eq!(suspect, "Othello.cpp:203 countpieces");
}

#[test]
fn an_edit_that_keeps_a_game_from_ending_mends_no_verdict() {
    let suspect = suspect_after("connectn", "(playersTurn ? \"You", "(!playersTurn ? \"You");
    assert_eq!(suspect, "ConnectNGame.cpp:54 Play");
}

#[test]
fn a_fault_in_drawing_is_found_though_every_game_has_it() {
    let cells = "; c < cols; c++) {\n            std::cout << \"| ";
    let suspect = suspect_after("connectn", &format!("0{cells}"), &format!("1{cells}"));
    assert_eq!(suspect, "ConnectNGame.cpp:72 DisplayGameBoard");
}

#[test]
fn a_turn_that_never_passes_is_traced_to_the_end_of_its_loop() {
    let suspect = suspect_after("connectn", "playersTurn = !playersTurn;", "");
    assert_eq!(suspect, "ConnectNGame.cpp:60 Play");
}
