//! Arrangements that are no win, but that a faulty check may take for one.

use crate::reference::connectn::{Board, Cell, Direction, Side};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lure {
    /// An unbroken run of N - 1.
    OneShort,
    /// N pieces on one line, with something between them.
    Scattered,
    /// N - 1 pieces within N cells.
    Holed,
    /// A run of N that leaves the board at one edge and comes back at the other.
    Wrapped,
    /// N pieces in a run, of both sides.
    Mixed,
    /// Two pieces side by side.
    Pair,
}

impl Lure {
    pub const ALL: [Self; 6] = [
        Self::OneShort,
        Self::Scattered,
        Self::Holed,
        Self::Wrapped,
        Self::Mixed,
        Self::Pair,
    ];

    /// Whether `side`'s piece on `cell` is part of this arrangement.
    pub fn is_at(self, board: &Board, cell: Cell, side: Side, direction: Direction) -> bool {
        let n = board.n();
        let reach =
            |sign: isize| (1..).map_while(move |steps| board.along(cell, direction, sign * steps));
        let is_own = |cell: &Cell| board.get(*cell) == Some(side);
        match self {
            Self::OneShort => run(board, cell, side, direction) + 1 >= n,
            Self::Pair => run(board, cell, side, direction) >= 2,
            Self::Scattered => 1 + reach(-1).chain(reach(1)).filter(is_own).count() >= n,
            Self::Holed => (0..n).any(|behind| {
                2 + reach(-1)
                    .take(behind)
                    .chain(reach(1).take(n - 1 - behind))
                    .filter(is_own)
                    .count()
                    >= n
            }),
            Self::Mixed => {
                let filled = |sign| {
                    reach(sign)
                        .take_while(|&next| board.get(next).is_some())
                        .count()
                };
                filled(-1) + 1 + filled(1) >= n
            }
            Self::Wrapped => (-1..=1).any(|shift| {
                let own = |sign| {
                    wrapping(board, cell, direction, sign, shift)
                        .take(n - 1)
                        .take_while(is_own)
                        .count()
                };
                own(-1) + 1 + own(1) >= n
            }),
        }
    }

    /// Completes "A horizontal win is announced for ...".
    pub fn describe(self) -> &'static str {
        match self {
            Self::OneShort => "a line that is one piece short",
            Self::Scattered | Self::Holed => {
                "pieces that have a gap or the other side's piece between them"
            }
            Self::Wrapped => "a line that runs off one edge and goes on at the other",
            Self::Mixed => "a line that holds both sides' pieces",
            Self::Pair => "a line that is too short",
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::OneShort | Self::Pair => {
                "Check where the count starts and what it is compared with, and that the new piece is counted only once."
            }
            Self::Scattered | Self::Holed => {
                "Stop counting, or set the count back to zero, at the first cell that is not the mover's piece."
            }
            Self::Wrapped => {
                "Check that the row and the column are both on the board before reading a cell, and start each line's count afresh."
            }
            Self::Mixed => "Compare each cell with the mover's piece, not just with an empty cell.",
        }
    }
}

fn run(board: &Board, cell: Cell, side: Side, direction: Direction) -> usize {
    let (behind, ahead) = board.neighbours(cell, side, direction);
    behind + 1 + ahead
}

pub fn longest_run(board: &Board, cell: Cell, side: Side) -> usize {
    Direction::ALL
        .map(|direction| run(board, cell, side, direction))
        .into_iter()
        .max()
        .unwrap_or(1)
}

/// The cells after `from`, going round the edge. Coming back, the line moves over by `shift`,
/// as it does when an index runs into the next row of an array.
pub fn wrapping(
    board: &Board,
    from: Cell,
    direction: Direction,
    sign: isize,
    shift: isize,
) -> impl Iterator<Item = Cell> {
    let (rows, columns) = (board.rows() as isize, board.columns() as isize);
    let (up, right) = direction.step();
    let next = move |cell: &Cell| {
        let (mut row, mut column) = (
            cell.row as isize + up * sign,
            cell.column as isize + right * sign,
        );
        if !(0..columns).contains(&column) {
            (row, column) = (row + shift * sign, column.rem_euclid(columns));
        } else if right == 0 && !(0..rows).contains(&row) {
            (row, column) = (row.rem_euclid(rows), column + shift * sign);
        }
        let is_on_board = (0..rows).contains(&row) && (0..columns).contains(&column);
        is_on_board.then_some(Cell {
            row: row as usize,
            column: column as usize,
        })
    };
    std::iter::successors(Some(from), next).skip(1)
}
