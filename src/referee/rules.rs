//! What the referee must be told of a game.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::reference::{Board, Cell, Outcome, Side};

/// A game in which two sides take turns to put a piece on a grid. A move is the cell that gets it.
pub trait Rules: Send + Sync {
    /// The right starting position, and then any others that programs are likely to have.
    fn starts(&self) -> Vec<Board>;

    fn legal(&self, board: &Board, side: Side) -> Vec<Cell>;

    fn can_move(&self, board: &Board, side: Side) -> bool {
        !self.legal(board, side).is_empty()
    }

    /// The board after a legal move.
    fn after(&self, board: &Board, cell: Cell, side: Side) -> Board {
        board.with(cell, side)
    }

    /// How the game stands after a move to `last`.
    fn outcome(&self, board: &Board, last: Cell) -> Option<Outcome>;

    /// How the game would stand if `side` played `cell`.
    fn outcome_of(&self, board: &Board, cell: Cell, side: Side) -> Option<Outcome> {
        self.outcome(&self.after(board, cell, side), cell)
    }

    /// Pieces fall, so a move is typed as a column.
    fn falls(&self) -> bool {
        false
    }

    /// A move changes other pieces, so a free cell can be an illegal move.
    fn flips(&self) -> bool {
        false
    }

    fn allows(&self, board: &Board, cell: Cell, side: Side) -> bool {
        match self.falls() {
            true => board.landing(cell.column) == Some(cell),
            false => board.get(cell).is_none() && self.after(board, cell, side) != *board,
        }
    }
}

/// Whom the human plays against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    /// A computer that picks among its legal moves with `rand()`.
    Random,
    /// Othello: a computer that flips the most.
    Greedy,
    /// Any computer that plays legal moves.
    Any,
    /// A second human.
    Human,
    /// Whatever the program has.
    Offered,
}

impl Opponent {
    pub fn must_be_a_computer(self) -> bool {
        !matches!(self, Self::Human | Self::Offered)
    }
}

/// Who makes the first move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum First {
    /// The human.
    Human,
    /// Chance decides.
    Random,
    /// Either side.
    Any,
}

/// A way to start a game from the grader's own `main`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Call {
    pub humans: usize,
    /// The first player's.
    pub side: Side,
}

/// One course's version of a game.
#[derive(Clone)]
pub struct Spec {
    /// The rules for each size, such as each N, in rising order.
    pub sizes: Vec<(usize, Arc<dyn Rules>)>,
    /// The program asks which size to play.
    pub asks_size: bool,
    /// Whether any number of rows will do, and of columns.
    pub is_shape_free: [bool; 2],
    /// `None` if any two will do.
    pub pieces: Option<[char; 2]>,
    pub opponent: Opponent,
    pub first: First,
    /// The modes that the assignment calls for, if it has more than one.
    pub calls: Vec<Call>,
}

impl Spec {
    /// A computer that searches may take seconds for a move.
    pub fn may_think(&self) -> bool {
        !matches!(self.opponent, Opponent::Random | Opponent::Human)
    }

    pub fn rules(&self, size: usize) -> Option<&Arc<dyn Rules>> {
        self.sizes
            .iter()
            .find(|(other, _)| *other == size)
            .map(|(_, rules)| rules)
    }
}
