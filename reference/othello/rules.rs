//! The rules of Othello, with no input or output.

use std::cmp::Ordering;

use crate::reference::{Board, Cell, Outcome, Side, Step};

/// A course's variant of the game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    /// Squares along an edge: even, from 4 to [`Self::MAX_SIZE`].
    pub size: usize,
    /// Black's and orange's.
    pub pieces: [char; 2],
    /// Black starts on the rising diagonal, as in tournaments, and not on the falling one.
    pub has_standard_start: bool,
    /// A square that flips nothing is asked for again, and does not forfeit the turn.
    pub asks_again: bool,
    /// If not, black starts.
    pub is_start_random: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            size: 8,
            pieces: ['B', 'O'],
            has_standard_start: false,
            asks_again: false,
            is_start_random: true,
        }
    }
}

impl Rules {
    pub const MIN_SIZE: usize = 4;
    /// Every index is one digit.
    pub const MAX_SIZE: usize = 10;

    pub fn letter(&self, colour: Side) -> char {
        self.pieces[colour as usize]
    }

    pub fn start(&self) -> Board {
        let (low, high) = (self.size / 2 - 1, self.size / 2);
        let falling = Side::BOTH[usize::from(self.has_standard_start)];
        Board::new(self.size, self.size)
            .with(Cell::at(low, low), falling)
            .with(Cell::at(high, high), falling)
            .with(Cell::at(low, high), falling.other())
            .with(Cell::at(high, low), falling.other())
    }
}

pub const DIRECTIONS: [Step; 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

/// What a board means in Othello.
pub trait Discs {
    /// How many pieces a move by `colour` on `square` flips in one direction.
    fn run(&self, square: Cell, colour: Side, direction: Step) -> usize;
    /// How many pieces a move flips. None, if the square is taken.
    fn flips(&self, square: Cell, colour: Side) -> usize;
    /// The legal moves, in row order.
    fn moves(&self, colour: Side) -> impl Iterator<Item = Cell>;
    /// The board after a move. A move that flips nothing changes nothing.
    fn after(&self, square: Cell, colour: Side) -> Self;
    /// The side with more pieces wins.
    fn result(&self) -> Outcome;

    fn can_move(&self, colour: Side) -> bool {
        self.moves(colour).next().is_some()
    }

    /// Neither side can move.
    fn is_over(&self) -> bool {
        !Side::BOTH.into_iter().any(|colour| self.can_move(colour))
    }

    /// The legal moves that flip the most, in row order.
    fn greedy_moves(&self, colour: Side) -> Vec<Cell> {
        let mut moves: Vec<Cell> = self.moves(colour).collect();
        let most = moves.iter().map(|&square| self.flips(square, colour)).max();
        moves.retain(|&square| Some(self.flips(square, colour)) == most);
        moves
    }
}

impl Discs for Board {
    fn run(&self, square: Cell, colour: Side, direction: Step) -> usize {
        let mut passed = 0;
        while let Some(piece) = self
            .along(square, direction, passed + 1)
            .and_then(|next| self.get(next))
        {
            if piece == colour {
                return passed as usize;
            }
            passed += 1;
        }
        0
    }

    fn flips(&self, square: Cell, colour: Side) -> usize {
        if self.get(square).is_some() {
            return 0;
        }
        DIRECTIONS
            .iter()
            .map(|&direction| self.run(square, colour, direction))
            .sum()
    }

    fn moves(&self, colour: Side) -> impl Iterator<Item = Cell> {
        self.free().filter(move |&square| {
            DIRECTIONS
                .iter()
                .any(|&direction| self.run(square, colour, direction) > 0)
        })
    }

    fn after(&self, square: Cell, colour: Side) -> Self {
        let mut next = *self;
        if self.get(square).is_some() {
            return next;
        }
        for direction in DIRECTIONS {
            for flipped in self
                .ray(square, direction)
                .take(self.run(square, colour, direction))
            {
                next.set(flipped, Some(colour));
                next.set(square, Some(colour));
            }
        }
        next
    }

    fn result(&self) -> Outcome {
        match self.count(Side::First).cmp(&self.count(Side::Second)) {
            Ordering::Greater => Outcome::Win(Side::First),
            Ordering::Less => Outcome::Win(Side::Second),
            Ordering::Equal => Outcome::Tie,
        }
    }
}
