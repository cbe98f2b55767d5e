//! A grid of two sides' pieces, which every game is played on.

use std::hash::{Hash, Hasher};

/// In Connect N the first side is the human, in Othello black, and in tic-tac-toe X.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    Win(Side),
    Tie,
}

/// Row 0 is the top, and column 0 the left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    pub const fn at(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

/// Rows down and columns right.
pub type Step = (isize, isize);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Board {
    rows: u8,
    columns: u8,
    cells: [[Option<Side>; Self::MAX_SIDE]; Self::MAX_SIDE],
}

/// A row at a time: the derived hash takes eight bytes for each cell, and searches spend their time in it.
impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for row in &self.cells[..self.rows()] {
            let digit = |piece: &Option<Side>| piece.map_or(0, |side| 1 + side as u32);
            state.write_u32(row.iter().fold(0, |all, piece| all << 2 | digit(piece)));
        }
    }
}

impl Board {
    /// The most rows or columns that a board may have.
    pub const MAX_SIDE: usize = 12;

    pub fn new(rows: usize, columns: usize) -> Self {
        assert!(rows.max(columns) <= Self::MAX_SIDE);
        Self {
            rows: rows as u8,
            columns: columns as u8,
            cells: Default::default(),
        }
    }

    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    pub fn columns(&self) -> usize {
        self.columns as usize
    }

    pub fn area(&self) -> usize {
        self.rows() * self.columns()
    }

    pub fn has(&self, cell: Cell) -> bool {
        cell.row < self.rows() && cell.column < self.columns()
    }

    pub fn get(&self, cell: Cell) -> Option<Side> {
        self.cells[cell.row][cell.column]
    }

    pub fn set(&mut self, cell: Cell, piece: Option<Side>) {
        self.cells[cell.row][cell.column] = piece;
    }

    pub fn with(mut self, cell: Cell, side: Side) -> Self {
        self.set(cell, Some(side));
        self
    }

    /// Every cell, in row order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let columns = self.columns();
        (0..self.area()).map(move |index| Cell::at(index / columns, index % columns))
    }

    pub fn free(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells().filter(|&cell| self.get(cell).is_none())
    }

    pub fn count(&self, side: Side) -> usize {
        let cells = self.cells[..self.rows()].as_flattened().iter();
        cells.filter(|&&piece| piece == Some(side)).count()
    }

    pub fn pieces(&self) -> usize {
        self.count(Side::First) + self.count(Side::Second)
    }

    pub fn is_full(&self) -> bool {
        self.free().next().is_none()
    }

    /// The cell that lies `times` steps away, if it is on the board.
    pub fn along(&self, from: Cell, (down, right): Step, times: isize) -> Option<Cell> {
        // A step past row or column 0 wraps round to a number that no board has.
        let cell = Cell {
            row: from.row.wrapping_add_signed(down * times),
            column: from.column.wrapping_add_signed(right * times),
        };
        self.has(cell).then_some(cell)
    }

    /// The cells from the one after `from` to the edge.
    pub fn ray(&self, from: Cell, step: Step) -> impl Iterator<Item = Cell> {
        (1..).map_while(move |times| self.along(from, step, times))
    }

    /// Where a piece dropped into `column` comes to rest. `None` if it is full or not there.
    pub fn landing(&self, column: usize) -> Option<Cell> {
        let mut upwards = (0..self.rows()).rev().map(|row| Cell { row, column });
        upwards.find(|&cell| self.has(cell) && self.get(cell).is_none())
    }
}
