//! Tic-tac-toe on a terminal. Free cells show their numbers.

use super::lines::{Lines, Players};
use super::random::Random;
use super::{Board, Cell, Console, Outcome, Side, Stop};

pub const SIZE: usize = 3;
pub const LINES: Lines = Lines {
    n: SIZE,
    falls: false,
};

/// Plays one game, and adds each move to `moves`.
pub fn play(
    players: Players,
    pieces: [char; 2],
    console: &mut Console,
    random: Random,
    moves: &mut Vec<Cell>,
) -> Result<(), Stop> {
    let (humans, mut side) = players.settle(console, random)?;
    let mut board = Board::new(SIZE, SIZE);
    draw(console, &board, pieces);
    loop {
        let piece = pieces[side as usize];
        let cell = if humans == 2 || side == Side::First {
            ask_cell(console, &board, piece)?
        } else {
            let free = LINES.moves(&board);
            console.say("The computer moves.");
            free[random() % free.len()]
        };
        board.set(cell, Some(side));
        moves.push(cell);
        draw(console, &board, pieces);
        match LINES.outcome_after(&board, cell) {
            Some(Outcome::Win(_)) => break console.say(format_args!("{piece} wins!")),
            Some(Outcome::Tie) => break console.say("It is a tie."),
            None => side = side.other(),
        }
    }
    Ok(())
}

fn ask_cell(console: &mut Console, board: &Board, piece: char) -> Result<Cell, Stop> {
    let cell = |number: usize| Cell::at((number - 1) / SIZE, (number - 1) % SIZE);
    let is_free =
        |number| (1..=board.area()).contains(&number) && board.get(cell(number)).is_none();
    let prompt = format!("{piece}, choose a cell (1-{}): ", board.area());
    console
        .choice(&prompt, "That cell is not free. Try again.", is_free)
        .map(cell)
}

fn draw(console: &mut Console, board: &Board, pieces: [char; 2]) {
    let shown = |(cell, number)| {
        board
            .get(cell)
            .map_or(number, |side| pieces[side as usize])
            .to_string()
    };
    let cells: Vec<String> = board.cells().zip('1'..).map(shown).collect();
    let rows: Vec<String> = cells.chunks(SIZE).map(|row| row.join(" | ")).collect();
    console.say(format_args!("\n {}\n", rows.join("\n---+---+---\n ")));
}
