//! Faults in the handling of memory cost their own item, or are noted on their line.

use super::kit::{Files, assert_only, noted_at};

const UNIT: &str = "ConnectNGame.cpp";

fn edited(old: &str, new: &str) -> Files {
    Files::example("connectn").edit(UNIT, old, new)
}

#[test]
fn leaked_rows_cost_the_destructor() {
    let files = edited("delete[] *(board + r);", "");
    assert_only(&files.grade_briefly(), &["destructor"], &[]);
}

#[test]
fn exit_on_one_ending_costs_the_destructor() {
    let files = edited("tie!\" << std::endl;", "tie!\" << std::endl; exit(0);");
    assert_only(&files.grade_briefly(), &["destructor"], &[]);
}

#[test]
fn an_uninitialised_board_costs_the_constructor() {
    let files = edited("*(*(board + r) + c) = EMPTY;", "").edit(UNIT, "EMPTY = ' '", "EMPTY = 0");
    assert_only(&files.grade_briefly(), &["constructor"], &[]);
}

#[test]
fn what_the_sanitizers_find_is_a_note_on_its_line() {
    let (overflow, overrun) = (
        "int most = 2147483647; most += cols;",
        "char past = *(*board + cols);",
    );
    let files = edited(
        "bool playersTurn = true;",
        &format!("bool playersTurn = true;\n{overflow}\n{overrun}"),
    );
    let line = files
        .text(UNIT)
        .lines()
        .position(|line| line == overflow)
        .unwrap()
        + 1;
    let graded = files.inside("my game").grade_briefly();
    assert_only(&graded, &[], &[]);
    assert_eq!(
        noted_at(&graded, "too large"),
        [format!("my game/{UNIT}:{line}")]
    );
    assert_eq!(
        noted_at(&graded, "outside an array"),
        [format!("my game/{UNIT}:{}", line + 1)]
    );
}

#[test]
fn the_sanitized_build_has_the_programs_data_files_too() {
    let reads =
        "if (fgetc(fopen(\"scores.txt\", \"r\")) != '7') return;\nchar past = *(*board + cols);";
    let mut files = edited(
        "bool playersTurn = true;",
        &format!("bool playersTurn = true;\n{reads}"),
    );
    let line = files
        .text(UNIT)
        .lines()
        .position(|it| it.starts_with("char past"));
    files = files.with("scores.txt", "7");
    let graded = files.grade_briefly();
    assert_eq!(
        noted_at(&graded, "outside an array"),
        [format!("{UNIT}:{}", line.unwrap() + 1)]
    );
}

#[test]
fn a_finding_names_the_line_that_its_last_input_takes_out_of_bounds() {
    let harmless = "bool playersTurn = true;\nint most = 2147483647; most += cols;";
    let overrun = "{ char past = *(*board + cols); } if (false)";
    let files = edited("bool playersTurn = true;", harmless);
    let tie = "std::cout << \"It's a tie!\"";
    let files = files.edit(UNIT, tie, &format!("{overrun} {tie}"));
    // A second fault, which no memory error comes with.
    let files = files.edit(UNIT, "\"You win!\"", "\"The computer wins!\"");
    let line = files.text(UNIT).lines().position(|it| it.contains(overrun));
    let graded = files.grade_briefly();
    let report = graded.report["items"].to_string();
    let named = format!("On the last input, {UNIT}:{}", line.unwrap() + 1);
    assert!(report.contains(&named), "{report}");
    assert_eq!(report.matches("On the last input").count(), 1, "{report}");
}

#[test]
fn the_run_of_a_hidden_case_brings_no_note() {
    let overrun = "(last.col = *(*board + cols), \"The computer wins!\")";
    let files = edited("\"You win!\"", overrun);
    // Only the second case is played to a win.
    let suite = "\
game: connectn
rubric: [{ id: play, title: Plays, points: 1 }]
cases:
  - { name: board, item: play, game: { goal: empty_board } }
  - { name: win, item: play, hidden: true, game: { n: 3, moves: [1, 1, 2, 2, 3] } }
";
    let notes = |suite: &str| noted_at(&files.grade_by(suite), "outside an array").len();
    assert_eq!(notes(suite), 0);
    assert_eq!(notes(&suite.replace("hidden: true,", "")), 1);
}
