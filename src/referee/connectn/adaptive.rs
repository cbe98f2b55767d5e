//! Plays towards an aim against a computer that goes where it likes.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::aim::Loose;
use super::game::{Game, Turn};
use super::lure::longest_run;
use crate::reference::connectn::{Board, Cell, Outcome, Side};

/// Wins as soon as it can, for when any finished game will do.
pub fn hurry(game: &Game) -> Option<Turn> {
    let run = |&column: &usize| {
        game.board
            .landing(column)
            .map(|cell| longest_run(&game.board, cell, Side::Human))
    };
    let column = game.board.open_columns().into_iter().max_by_key(run)?;
    Some(Turn {
        column,
        reply: super::game::harmless_reply(&game.board, column),
        decoy: None,
    })
}

pub struct Adaptive<'a> {
    aim: &'a Loose,
    /// Other lines that are still wanted, for when the aim's own is spoilt.
    spares: &'a [&'a [Cell]],
    rng: ChaCha8Rng,
}

impl<'a> Adaptive<'a> {
    pub fn new(aim: &'a Loose, spares: &'a [&'a [Cell]], seed: u64) -> Self {
        Self {
            aim,
            spares,
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    pub fn turn(&mut self, game: &Game) -> Option<Turn> {
        let board = &game.board;
        let full = (0..board.columns()).find(|&column| board.landing(column).is_none());
        let column = match (self.aim, full) {
            (Loose::FullColumn, _) if game.lost_turns.len() > 1 && !game.was_full => return None,
            (Loose::FullColumn, Some(full)) if game.lost_turns.len() < 2 => full,
            (Loose::Ending(Outcome::Win(Side::Human)), _) => hurry(game)?.column,
            (Loose::Line(_, line), _) => {
                let is_open = |line: &&[Cell]| {
                    line.iter()
                        .all(|&cell| board.get(cell) != Some(Side::Computer))
                };
                let nearest = || {
                    self.spares
                        .iter()
                        .copied()
                        .filter(is_open)
                        .min_by_key(|line| distance(board, line))
                };
                let line = Some(&line[..]).filter(is_open).or_else(nearest)?;
                self.best(board, |cell| building(board, line, cell))?
            }
            (Loose::Ending(Outcome::Win(Side::Computer)), _) => {
                self.best(board, |cell| -harm(board, cell))?
            }
            (Loose::FullColumn | Loose::Crowded, None) => {
                self.best(board, |cell| stalling(board, cell) + 10 * cell.row as i32)?
            }
            (Loose::LastCell, _)
                if board.pieces() + board.columns() / 2 >= board.rows() * board.columns() =>
            {
                self.best(board, |cell| -harm(board, cell) - danger(board, cell))?
            }
            _ => self.best(board, |cell| stalling(board, cell))?,
        };
        Some(Turn {
            column,
            ..Turn::default()
        })
    }

    fn best(&mut self, board: &Board, worth: impl Fn(Cell) -> i32) -> Option<usize> {
        let landings = (0..board.columns()).filter_map(|column| board.landing(column));
        let rated: Vec<(i32, u32, usize)> = landings
            .map(|cell| (worth(cell), self.rng.random(), cell.column))
            .collect();
        rated.into_iter().max().map(|(.., column)| column)
    }
}

/// How many pieces must still fall before `line` is filled.
fn distance(board: &Board, line: &[Cell]) -> usize {
    let missing = |cell: &Cell| {
        board
            .landing(cell.column)
            .map_or(0, |landing| (cell.row + 1).saturating_sub(landing.row))
    };
    line.iter().map(missing).sum()
}

/// What a move does towards `line`.
fn building(board: &Board, line: &[Cell], cell: Cell) -> i32 {
    let is_last = line
        .iter()
        .all(|&other| other == cell || board.get(other).is_some());
    if line.contains(&cell) {
        return if is_last {
            10_000
        } else {
            300 - harm(board, cell)
        };
    }
    let above = line
        .iter()
        .filter(|other| other.column == cell.column && other.row > cell.row);
    let progress = match above.map(|other| other.row - cell.row).min() {
        // The human's piece under a vertical line would only make a lower line.
        Some(1) if line[0].column == line[1].column => -300,
        // Filling the cell just under the line offers the line to the computer, but someone must.
        Some(1) => 20,
        Some(_) => 40,
        None => 0,
    };
    progress + stalling(board, cell)
}

/// What a move does towards a game that nobody wins.
fn stalling(board: &Board, cell: Cell) -> i32 {
    let n = board.n();
    let blocked = longest_run(board, cell, Side::Computer);
    let block = if blocked >= n {
        100
    } else {
        3 * blocked as i32
    };
    block
        - harm(board, cell)
        - danger(board, cell)
        - 2 * longest_run(board, cell, Side::Human) as i32
}

/// A move that wins ends the game too soon.
fn harm(board: &Board, cell: Cell) -> i32 {
    if longest_run(board, cell, Side::Human) >= board.n() {
        1000
    } else {
        0
    }
}

/// A move can open a winning cell above it to the computer.
fn danger(board: &Board, cell: Cell) -> i32 {
    let above = Cell {
        row: cell.row + 1,
        ..cell
    };
    let is_open =
        above.row < board.rows() && longest_run(board, above, Side::Computer) >= board.n();
    if is_open { 30 } else { 0 }
}
