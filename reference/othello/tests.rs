use super::*;
use crate::reference::{Board, Cell, Side, screens};

/// The handout's game. Orange starts, and always takes the first best square in row order.
const SAMPLE: &str = "23 22 21 24 25 35 45 36 26 54 46 37 27 17 32 31 16 07 30 20 12 40 14 04 03 02 64 74 05 06 \
                      13 53 42 01 11 55 63 00 56 73 52 47 15 41 10 57 66 77 51 67 50 61 62 72 71 70 65 60 76 75";

fn sample() -> impl Iterator<Item = Cell> {
    SAMPLE.split(' ').map(|digits| {
        let number: usize = digits.parse().unwrap();
        let (row, column) = (number / 10, number % 10);
        Cell { row, column }
    })
}

/// Plays with every question asked. `first` decides who starts, and each later draw is `later`.
fn run(input: &str, first: usize, later: usize) -> (Vec<String>, Vec<Option<Cell>>) {
    let (rules, mut turns) = (Rules::default(), Vec::new());
    let shown = screens(input.as_bytes(), |console| {
        let players = Setup::default().players(console, &rules)?;
        let mut game = Game::new(&rules, players, &mut || first);
        let played = play(&mut game, console, &mut || later);
        turns = game.turns;
        played
    });
    (shown, turns)
}

fn typed(squares: impl Iterator<Item = Cell>) -> String {
    let lines = |Cell { row, column }| format!("{row}\n{column}\n");
    squares.map(lines).collect()
}

fn count_sequences(board: &Board, colour: Side, counts: &mut [u64]) {
    let Some((count, deeper)) = counts.split_first_mut() else {
        return;
    };
    for square in board.moves(colour) {
        *count += 1;
        if !deeper.is_empty() {
            count_sequences(&board.after(square, colour), colour.other(), deeper);
        }
    }
}

#[test]
fn the_known_numbers_of_sequences_follow_one_to_seven_moves() {
    let mut counts = [0; 7];
    count_sequences(&Rules::default().start(), Side::First, &mut counts);
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55092]);
}

#[test]
fn the_computer_plays_the_sample_game_and_loses_by_50_to_14() {
    let input = format!("1\nb1\nB\n{}", typed(sample().skip(1).step_by(2)));
    let (shown, turns) = run(&input, 1, 0);
    assert_eq!(turns, Vec::from_iter(sample().map(Some)));
    assert!(shown.concat().ends_with("\nb1(B) won with: 50 versus 14\n"));
}

#[test]
fn two_humans_can_play_the_sample_game_in_either_order_of_seats() {
    let moves = typed(sample());
    for (players, first) in [("b1\nb\no2", 1), ("o2\norange\nb1", 0)] {
        let (shown, _) = run(&format!("2\n{players}\n{moves}"), first, 0);
        assert!(shown.concat().ends_with("\nb1(B) won with: 50 versus 14\n"));
    }
}

#[test]
fn the_screens_have_the_handouts_forms() {
    let (shown, _) = run("1\nb1\nB\n0\n0\n", 0, 0);
    let row = |index, middle| format!("{index}\t_\t_\t_\t{middle}\t_\t_\t_\n");
    let rows = (0..8).map(|index| match index {
        3 => row(index, "B\tO"),
        4 => row(index, "O\tB"),
        _ => row(index, "_\t_"),
    });
    let board = format!("\n\t0\t1\t2\t3\t4\t5\t6\t7\n{}", rows.collect::<String>());
    assert_eq!(
        shown[3],
        format!("{board}b1 (B) choose your square: \nEnter the x coordinate: ")
    );
    assert_eq!(shown[4], "Enter the y coordinate: ");
    assert!(shown[5].starts_with(&format!("Player forfeits turn\n{board}")));
}

#[test]
fn bad_answers_are_asked_for_again_and_cost_no_turn() {
    let (shown, turns) = run(
        "3\nx\n1\nb1\ngreen\nB\n8 0\n0 -1\n3 3\nx y\n2 y\n2 4\n",
        0,
        0,
    );
    let shown = shown.concat();
    assert_eq!(shown.matches("Try again.").count(), 5);
    assert_eq!(turns[0], Some(Cell { row: 2, column: 4 }));
    assert!(!shown.contains("forfeits"));
}

#[test]
fn the_computer_chooses_among_equals_by_rand() {
    let openings = (0..5).map(|draw| run("1\nb1\nO\n", 1, draw).1[0].unwrap());
    let equals = Rules::default().start().greedy_moves(Side::First);
    assert_eq!(
        Vec::from_iter(openings),
        [&equals[..], &equals[..1]].concat()
    );
}

#[test]
fn a_side_without_a_move_forfeits_unasked() {
    let mut games = (0..50).map(|draw| run("0\n", 0, draw));
    let (shown, turns) = games.find(|(_, turns)| turns.contains(&None)).unwrap();
    let forfeits = turns.iter().filter(|turn| turn.is_none()).count();
    assert_eq!(
        shown.concat().matches("computer forfeits turn\n").count(),
        forfeits
    );

    let input = format!("2\nb1\nB\no2\n{}", typed(turns.iter().flatten().copied()));
    let (shown, again) = run(&input, 0, 0);
    assert_eq!(again, turns);
    assert_eq!(
        shown.concat().matches("Player forfeits turn\n").count(),
        forfeits
    );
}

#[test]
fn equal_counts_are_a_tie() {
    let rules = Rules::default();
    let players = Side::BOTH.map(|colour| Player {
        human: None,
        colour,
    });
    assert_eq!(
        Game::new(&rules, players, &mut || 0).result(),
        "The game is a tie: 2 versus 2"
    );
}
