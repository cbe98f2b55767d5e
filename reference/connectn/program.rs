//! Connect N on a terminal, a human against the computer.

use super::{Board, Cell, Outcome, Rules, Side};
use crate::reference::random::Random;
use crate::reference::{Console, Stop};

/// One game, and as much of it as has been played.
pub struct Game<'a> {
    rules: &'a Rules,
    pub n: Option<usize>,
    /// Both sides' columns, from 0.
    pub moves: Vec<usize>,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            n: None,
            moves: Vec::new(),
        }
    }

    pub fn play(&mut self, console: &mut Console, random: Random) -> Result<(), Stop> {
        let mut board = self.rules.board(self.ask_n(console)?);
        self.draw(console, &board);
        let mut side = Side::Human;
        let outcome = loop {
            let cell = match side {
                Side::Human => human_move(console, &board)?,
                Side::Computer => computer_move(console, &board, random),
            };
            board.set(cell, Some(side));
            self.moves.push(cell.column);
            self.draw(console, &board);
            match board.outcome_after(cell) {
                Some(outcome) => break outcome,
                None => side = side.other(),
            }
        };
        console.say(match outcome {
            Outcome::Win(Side::Human) => "You win!",
            Outcome::Win(Side::Computer) => "The computer wins!",
            Outcome::Tie => "It is a tie.",
        });
        Ok(())
    }

    fn ask_n(&mut self, console: &mut Console) -> Result<usize, Stop> {
        let allowed = alternatives(&self.rules.n);
        let n = console.choice(
            &format!("Enter N, the length of a winning line ({allowed}): "),
            &format!("Invalid N: it must be {allowed}."),
            |n| self.rules.n.contains(&n),
        )?;
        Ok(*self.n.insert(n))
    }

    fn draw(&self, console: &mut Console, board: &Board) {
        let width = board.columns().to_string().len();
        let gap = |column| if column == 0 { width } else { width + 1 };
        console.say("");
        for row in (0..board.rows()).rev() {
            for column in 0..board.columns() {
                let piece = board.get(Cell { row, column });
                let letter = piece.map_or('.', |side| self.rules.letter(side));
                console.print(format_args!("{letter:>0$}", gap(column)));
            }
            console.say("");
        }
        for column in 0..board.columns() {
            console.print(format_args!("{:>1$}", column + 1, gap(column)));
        }
        console.say("\n");
    }
}

fn human_move(console: &mut Console, board: &Board) -> Result<Cell, Stop> {
    let last = board.columns();
    let prompt = format!("Choose a column (1-{last}): ");
    let complaint = format!("Invalid column: it must be from 1 to {last}.");
    loop {
        let column = console.choice(&prompt, &complaint, |column| (1..=last).contains(&column))?;
        match board.landing(column - 1) {
            Some(cell) => return Ok(cell),
            None => console.say("That column is full. Try again."),
        }
    }
}

fn computer_move(console: &mut Console, board: &Board, random: Random) -> Cell {
    loop {
        if let Some(cell) = board.landing(random() % board.columns()) {
            console.say(format_args!(
                "The computer chooses column {}.",
                cell.column + 1
            ));
            return cell;
        }
    }
}

/// Such as "3, 4 or 5".
fn alternatives(numbers: &[usize]) -> String {
    let words: Vec<_> = numbers.iter().map(usize::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
