use std::collections::HashSet;

use super::*;
use crate::reference::lines::Direction;
use crate::reference::{Side, screens};

/// Plays the default game. The computer draws `draws`, and must use them all.
fn play(input: &str, draws: &[usize]) -> Vec<String> {
    let (rules, mut draws) = (Rules::default(), draws.iter().copied());
    let shown = screens(input.as_bytes(), |console| {
        Game::new(&rules).play(console, &mut || draws.next().unwrap())
    });
    assert_eq!(draws.next(), None);
    shown
}

/// The last screen of a game with these columns from 0, the human first.
fn ending(n: usize, moves: &str) -> String {
    let columns = || moves.bytes().map(|digit| usize::from(digit - b'0'));
    let typed: String = columns()
        .step_by(2)
        .map(|column| format!("{}\n", column + 1))
        .collect();
    let draws: Vec<_> = columns().skip(1).step_by(2).collect();
    let mut shown = play(&format!("{n}\n{typed}"), &draws);
    assert_eq!(
        shown.len(),
        2 + typed.lines().count(),
        "one write for each screen"
    );
    shown.pop().unwrap()
}

#[test]
fn the_boards_have_62_69_and_76_winning_lines() {
    let lines = |n| {
        let board = Rules::default().board(n);
        let count = |direction: Direction| direction.lines(&board, n).len();
        Direction::ALL.map(count).iter().sum::<usize>()
    };
    assert_eq!([3, 4, 5].map(lines), [62, 69, 76]);
}

#[test]
fn the_known_numbers_of_positions_follow_one_to_eight_moves() {
    // The cells of each side as bits, which hash far faster than a board does.
    let (mut open, mut counts) = (vec![([0u64; 2], Rules::default().board(4))], Vec::new());
    for turn in 0..8 {
        let (mut seen, side) = (HashSet::new(), Side::BOTH[turn % 2]);
        for (key, board) in std::mem::take(&mut open) {
            for cell in (0..board.columns()).filter_map(|column| board.landing(column)) {
                let mut key = key;
                key[turn % 2] |= 1 << (cell.row * board.columns() + cell.column);
                if seen.insert(key) && turn < 7 {
                    let next = board.with(cell, side);
                    open.extend(
                        Rules::lines(4)
                            .outcome_after(&next, cell)
                            .is_none()
                            .then_some((key, next)),
                    );
                }
            }
        }
        counts.push(seen.len());
    }
    assert_eq!(counts, [7, 49, 238, 1120, 4263, 16422, 54859, 184275]);
}

#[test]
fn the_known_tie_games_end_in_a_tie() {
    for (n, moves) in [
        (3, "012345012345103254103254012345"),
        (4, "012345601234560123456103254061234560123456"),
        (
            5,
            "01234567012345670123456701234567103254760123456701234567",
        ),
    ] {
        assert!(ending(n, moves).ends_with("It is a tie.\n"), "N = {n}");
    }
}

#[test]
fn a_line_in_each_direction_names_its_side() {
    for moves in ["00112", "01010", "0112422", "5443133"] {
        assert!(ending(3, moves).ends_with("You win!\n"), "{moves}");
    }
    assert!(ending(4, "03136303").ends_with("The computer wins!\n"));
}

#[test]
fn the_board_is_drawn_after_each_move() {
    let shown = play("3\n2\n", &[7]);
    let empty = ". . . . . .\n";
    let after_human = format!("\n{}. p . . . .\n1 2 3 4 5 6\n\n", empty.repeat(4));
    let after_computer = format!(
        "\n{}. c . . . .\n. p . . . .\n1 2 3 4 5 6\n\n",
        empty.repeat(3)
    );
    let between = "The computer chooses column 2.\n";
    assert_eq!(
        shown[2],
        format!("{after_human}{between}{after_computer}Choose a column (1-6): ")
    );
}

#[test]
fn bad_answers_are_asked_for_again() {
    let bad = "-3\nthree and four\n99999999999999999999\n3.5\n0\n";
    let shown = play(&format!("2\n6\n{bad}3\n7\n{bad}"), &[]).concat();
    assert_eq!(shown.matches("Invalid N").count(), 7);
    assert_eq!(shown.matches("Invalid column").count(), 6);
    assert_eq!(shown.matches("1 2 3 4 5 6").count(), 1);
}

#[test]
fn both_sides_choose_again_at_a_full_column() {
    let shown = play("3\n1\n1\n1\n1\n", &[0, 0, 0, 6, 5]);
    assert!(shown[4].contains("The computer chooses column 6."));
    assert!(shown[5].starts_with("That column is full."));
}
