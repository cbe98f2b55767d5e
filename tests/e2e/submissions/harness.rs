//! Othello's classes run under the grader's `main`, whatever the student's own offers.

use super::kit::{Files, assert_only};

const HEADER: &str = "Othello.hpp";
const UNIT: &str = "Othello.cpp";
/// Every item, without the cases that take the most games.
const BRIEF_SUITE: &str = "extends: othello
rubric: [{ id: smarter_computer, drop: true }]
cases: [{ name: every-flip, drop: true }, { name: no-false-flips, drop: true }]";

/// The correct example, with a `main` that offers one mode.
fn one_mode() -> Files {
    let main = "#include \"Othello.hpp\"\nint main() { Othello game; game.playGame(); }";
    Files::example("othello").with("main.cpp", main)
}

fn assert_modes_pass(files: &Files) {
    let graded = files.grade("othello", &["--case", "modes"]);
    assert_eq!(
        graded.with_status("pass"),
        ["constructors"],
        "{}",
        graded.report
    );
}

#[test]
fn a_computer_that_is_always_orange_costs_the_constructors() {
    let files = one_mode().edit(
        UNIT,
        "Player(\"computer\", opposite(piece))",
        "Player(\"computer\", 'O')",
    );
    assert_only(&files.grade_by(BRIEF_SUITE), &["constructors"], &[]);
}

#[test]
fn the_piece_may_be_a_string_and_the_class_may_share_a_file_with_main() {
    let files = one_mode()
        .edit(
            HEADER,
            "std::string name, char piece);",
            "std::string &name, const std::string &colour);",
        )
        .edit(
            UNIT,
            "std::string name, char piece) {",
            "std::string &name, const std::string &colour) { char piece = colour[0];",
        )
        .edit_all("playGame", "PlayGame");
    assert_modes_pass(&files.joined(
        &["Player.hpp", HEADER, "Player.cpp", UNIT, "main.cpp"],
        "all.cpp",
    ));
}

#[test]
fn classes_that_no_main_uses_are_played() {
    assert_modes_pass(&one_mode().with("main.cpp", "int main() {}"));
    assert_modes_pass(&one_mode().without("main.cpp"));
}

#[test]
fn a_board_that_main_sets_up_is_set_up() {
    let files = one_mode()
        .edit(HEADER, "private:", "")
        .edit(UNIT, "    makemat();\n", "");
    assert_modes_pass(&files.edit("main.cpp", "game.playGame", "game.makemat(); game.playGame"));
}

#[test]
fn a_constructor_that_is_never_defined_affects_only_its_own_item() {
    let files = one_mode()
        .edit(
            HEADER,
            "void playGame();",
            "void playGame(); void unused(std::string, char);",
        )
        .edit(
            UNIT,
            "Othello::Othello(std::string name, char piece)",
            "void Othello::unused(std::string name, char piece)",
        );
    let graded = files.grade_by(BRIEF_SUITE);
    let lost = [graded.with_status("fail"), graded.with_status("review")].concat();
    assert_eq!(lost, ["constructors"], "{}", graded.messages());
}

#[test]
fn a_menu_that_takes_a_move_for_its_choice_is_no_game() {
    let main = r#"#include <iostream>
#include "Othello.hpp"
int main() {
    int choice = 0;
    std::cout << "1) One player\n2) Two players\n3) Watch\nOption: ";
    std::cin >> choice;
    if (choice == 1) Othello("Ana", 'B').playGame();
    else if (choice == 2) Othello("Ana", 'B', "Luis", 'O').playGame();
    else Othello().playGame();
}"#;
    let graded = Files::example("othello")
        .with("main.cpp", main)
        .grade_by(BRIEF_SUITE);
    assert_eq!(graded.with_status("fail"), [""; 0], "{}", graded.messages());
}

#[test]
fn a_question_that_names_a_colour_may_ask_for_a_name() {
    let main = r#"#include <iostream>
#include "Othello.hpp"
int main() {
    std::string name;
    std::cout << "Who is black? ";
    std::cin >> name;
    Othello(name, 'B').playGame();
}"#;
    assert_modes_pass(&Files::example("othello").with("main.cpp", main));
}
