//! Connect N on a terminal, against the computer or a second human.

use super::Rules;
use crate::reference::random::Random;
use crate::reference::{Board, Cell, Console, Outcome, Side, Stop};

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
        let n = self.ask_n(console)?;
        let (humans, mut side) = self.rules.players.settle(console, random)?;
        let mut board = self.rules.board(n);
        self.draw(console, &board);
        let outcome = loop {
            if humans == 2 {
                console.say(format_args!(
                    "It is {}'s turn.",
                    self.rules.pieces[side as usize]
                ));
            }
            let cell = match humans == 2 || side == Side::First {
                true => human_move(console, &board)?,
                false => computer_move(console, &board, random),
            };
            board.set(cell, Some(side));
            self.moves.push(cell.column);
            self.draw(console, &board);
            match Rules::lines(n).outcome_after(&board, cell) {
                Some(outcome) => break outcome,
                None => side = side.other(),
            }
        };
        match outcome {
            Outcome::Win(side) if humans == 2 => {
                console.say(format_args!("{} wins!", self.rules.pieces[side as usize]))
            }
            Outcome::Win(Side::First) => console.say("You win!"),
            Outcome::Win(Side::Second) => console.say("The computer wins!"),
            Outcome::Tie => console.say("It is a tie."),
        }
        Ok(())
    }

    fn ask_n(&mut self, console: &mut Console) -> Result<usize, Stop> {
        if !self.rules.asks_n {
            return Ok(*self.n.insert(self.rules.n[0]));
        }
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
        for row in 0..board.rows() {
            for column in 0..board.columns() {
                let piece = board.get(Cell { row, column });
                let letter = piece.map_or('.', |side| self.rules.pieces[side as usize]);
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
