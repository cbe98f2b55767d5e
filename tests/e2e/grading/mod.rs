//! The main job: the examples, programs that never play, added cases, rulings and repeatability.

use std::path::{Path, PathBuf};

use predicates::str::contains;
use tempfile::tempdir;

use crate::support::{Graded, compile, grade, grader, in_project, one_size_of_connect_n, write};

const SUITES: [&str; 2] = ["connectn", "othello"];

fn example(suite: &str, name: &str) -> PathBuf {
    in_project("examples").join(suite).join(name)
}

/// The correct Connect N example with one edit, graded for N = 3 under `rulings`.
fn edited_connect_n(old: &str, new: &str, rulings: &str) -> Graded {
    edited_connect_n_under(old, new, &format!("rulings: {{ {rulings} }}"))
}

fn edited_connect_n_under(old: &str, new: &str, keys: &str) -> Graded {
    let folder = tempdir().unwrap();
    let mut edits = 0;
    for entry in example("connectn", "correct").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        edits += text.matches(old).count();
        let name = format!("work/{}", path.file_name().unwrap().display());
        write(folder.path(), &name, text.replace(old, new));
    }
    assert!(edits > 0, "`{old}` is not in the example");
    let suite = format!("name: mine\nextends: connectn\n{keys}\n");
    let suite = write(folder.path(), "suite/suite.yaml", suite);
    let cases = write(folder.path(), "small.yaml", one_size_of_connect_n(3));
    grade(
        &folder.path().join("work"),
        suite.to_str().unwrap(),
        &["--cases", cases.to_str().unwrap()],
    )
}

#[test]
fn the_correct_examples_earn_the_whole_rubric() {
    for (suite, points) in SUITES.into_iter().zip([50.0, 100.0]) {
        let graded = grade(&example(suite, "correct"), suite, &[]);
        assert_eq!(
            (graded.score(), graded.exit),
            (points, 0),
            "{}",
            graded.messages()
        );
    }
}

#[test]
fn other_courses_examples_pass_or_fail_just_their_two_items() {
    for (suite, faulty) in [
        ("connect4", ["column_win", "tie"]),
        ("reversi", ["flips", "result"]),
        ("tictactoe", ["player_move", "diagonal_win"]),
    ] {
        let [correct, buggy] =
            ["correct", "buggy"].map(|name| grade(&example(suite, name), suite, &[]));
        assert_eq!(correct.exit, 0, "{suite}: {}", correct.messages());
        assert_eq!(buggy.with_status("fail"), faulty, "{}", buggy.messages());
    }
}

#[test]
fn a_fault_costs_its_price_and_a_suite_can_set_that() {
    let (old, new) = ("delete[] *(board + r);", "");
    for (scheme, cost) in [
        ("", 0.8),
        ("deductions: { major: 50% }", 1.0),
        ("faults: { leaks: 0.25 }", 0.25),
        ("faults: { leaks: minor }", 0.4),
        ("deductions: trials", 2.0),
    ] {
        let graded = edited_connect_n_under(old, new, scheme);
        let finding = &graded.item("destructor")["findings"][0];
        assert_eq!(
            (finding["code"].as_str(), finding["cost"].as_f64()),
            (Some("leaks"), Some(cost)),
            "{scheme}"
        );
        assert_eq!(graded.score(), 50.0 - cost, "{scheme}");
    }
}

#[test]
fn arguments_and_a_run_command_keep_the_leak_check() {
    for keys in [
        "args: [--plain]",
        "build: g++ *.cpp -o game\nrun: ./game --plain",
    ] {
        let graded = edited_connect_n_under("delete[] *(board + r);", "", keys);
        assert_eq!(graded.with_status("fail"), ["destructor"], "{keys}");
    }
}

#[test]
fn a_python_module_that_the_machine_lacks_is_left_to_a_person() {
    let folder = tempdir().unwrap();
    let graded = grade(
        &write(folder.path(), "game.py", "import no_such_module\n"),
        "tictactoe",
        &[],
    );
    assert_eq!(graded.with_status("fail"), [""; 0]);
    assert!(
        graded.messages().contains("`no_such_module`"),
        "{}",
        graded.messages()
    );
}

#[test]
fn spacer_lines_that_look_like_empty_rows_are_no_part_of_the_board() {
    let source = r#"
#include <cstdio>
#include <cstdlib>
char cells[] = "         ";
bool owns(char piece, int first, int step) {
    return cells[first] == piece && cells[first + step] == piece && cells[first + 2 * step] == piece;
}
int main() {
    for (int turn = 0;; turn++) {
        for (int at = 0; at < 9; at += 3)
            printf("%s   |   |\n %c | %c | %c\n   |   |\n", at ? "-----------\n" : "", cells[at], cells[at + 1], cells[at + 2]);
        char last = "OX"[turn % 2];
        for (int i = 0; i < 3; i++)
            if (owns(last, 3 * i, 1) || owns(last, i, 3) || owns(last, 0, 4) || owns(last, 2, 2))
                return printf("%cs win\n", last) < 0;
        if (turn == 9) return puts("Tie") < 0;
        int cell = 0;
        while (cell < 1 || cell > 9 || cells[cell - 1] != ' ')
            if (turn % 2) cell = 1 + rand() % 9;
            else if (printf("Your cell: ") && scanf("%d", &cell) != 1) return 0;
        if (turn % 2) puts("The computer has moved.");
        cells[cell - 1] = "XO"[turn % 2];
    }
}"#;
    let folder = tempdir().unwrap();
    let graded = grade(&compile(folder.path(), source, &[]), "tictactoe", &[]);
    assert_eq!(graded.score(), 25.0, "{}", graded.messages());
}

#[test]
fn each_bug_of_the_buggy_othello_is_one_finding_whatever_the_number_of_jobs() {
    let [mut one, mut many] =
        ["1", "3"].map(|jobs| grade(&example("othello", "buggy"), "othello", &["--jobs", jobs]));
    assert_eq!(
        (one.with_status("fail"), one.exit),
        (vec!["placepiece", "ckwin"], 1)
    );
    insta::assert_snapshot!(one.messages(), @r#"
    "placepiece": "A piece that flips nothing stays on the board, but the turn should be forfeited and the square left empty."
    "ckwin": "A tie is not announced as one."
    note: "The submission has no screenshot."
    "#);
    one.report["stats"].take();
    many.report["stats"].take();
    assert_eq!(one.report, many.report);
}

#[test]
fn a_program_that_never_plays_scores_nothing_and_is_told_why() {
    let folder = tempdir().unwrap();
    let crash = compile(folder.path(), "int main() { *(volatile int *)0 = 1; }", &[]);
    for (program, why) in [
        (Path::new("/bin/true"), "quit"),
        (&crash, "crashed"),
        (Path::new("/bin/cat"), "never asks"),
    ] {
        for suite in SUITES {
            let graded = grade(program, suite, &[]);
            assert_eq!(
                (graded.score(), graded.exit),
                (0.0, 1),
                "{}",
                graded.messages()
            );
            assert!(graded.messages().contains(why), "{}", graded.messages());
        }
    }
}

#[test]
fn a_program_that_cannot_be_understood_is_left_to_a_person() {
    let folder = tempdir().unwrap();
    let source = r#"#include <cstdio>
        int main() { char line[99]; do puts("Password?"); while (fgets(line, 99, stdin)); }"#;
    let program = compile(folder.path(), source, &[]);
    for suite in SUITES {
        let graded = grade(&program, suite, &[]);
        assert_eq!((graded.with_status("fail"), graded.exit), (vec![], 4));
    }
}

#[test]
fn a_wrong_call_is_one_line_and_exit_2() {
    for (submission, suite, why) in [
        ("no-such-file", "connectn", "no-such-file"),
        ("/bin/true", "chess", "chess"),
    ] {
        let run = grader()
            .args(["run", submission, "--suite", suite])
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(why));
        assert_eq!(
            String::from_utf8_lossy(&run.get_output().stderr)
                .lines()
                .count(),
            1
        );
    }
}

#[test]
fn an_added_case_changes_the_result() {
    let folder = tempdir().unwrap();
    let cases = "cases:\n  - { name: six, item: main, steps: [{ send: 6, expect: accepted }] }\n";
    let cases = write(folder.path(), "extra.yaml", cases);
    let graded = grade(
        &example("connectn", "correct"),
        "connectn",
        &["--cases", cases.to_str().unwrap(), "--case", "six"],
    );
    assert_eq!((graded.with_status("fail"), graded.exit), (vec!["main"], 1));
    assert!(
        graded
            .messages()
            .contains("After `6` the program should accept it, but it asked again.")
    );
}

#[test]
fn a_check_that_never_fires_earns_nothing_for_having_no_false_wins() {
    let graded = edited_connect_n(
        "CheckColumnWin(last)",
        "(CheckColumnWin(last) && false)",
        "",
    );
    assert_eq!(
        graded.with_status("fail"),
        ["column_win"],
        "{}",
        graded.messages()
    );
    assert_eq!(graded.item("column_win")["score"], 0.0);
}

#[test]
fn a_ruling_can_make_an_accepted_habit_cost_its_item() {
    let graded = edited_connect_n("int main", "int main", "full_column_asks_again: fail");
    assert_eq!(
        graded.with_status("fail"),
        ["player_move"],
        "{}",
        graded.messages()
    );
}
