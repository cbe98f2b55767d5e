//! Arrangements that are no win, but that a faulty check may take for one.

use super::search::Sketch;
use crate::reference::lines::Direction;
use crate::reference::{Board, Cell, Side};

/// What a faulty check may be counting as a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decoy {
    /// An unbroken run of N - 1.
    OneShort,
    /// N pieces on one line, with only the other side's between them.
    Blocked,
    /// N pieces on one line, with only empty cells between them.
    Gapped,
    /// N pieces on one line, with anything between them.
    Scattered,
    /// N - 1 pieces within N cells.
    Holed,
    /// A run of N that leaves the board at one edge and comes back at the other.
    Wrapped(Wrap),
    /// N pieces in a run, of both sides.
    Mixed,
    /// Two pieces side by side.
    Pair,
}

/// How a line comes back, as it does when an index runs into the next row or column of an array.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrap {
    /// Moved over by this much.
    Shifted(isize),
    /// The same for a diagonal that leaves by the top or the bottom, and not by a side.
    Upright(isize),
}

impl Decoy {
    pub const ALL: [Self; 13] = [
        Self::OneShort,
        Self::Blocked,
        Self::Gapped,
        Self::Scattered,
        Self::Holed,
        Self::Wrapped(Wrap::Shifted(1)),
        Self::Wrapped(Wrap::Shifted(0)),
        Self::Wrapped(Wrap::Shifted(-1)),
        Self::Wrapped(Wrap::Upright(1)),
        Self::Wrapped(Wrap::Upright(-1)),
        Self::Wrapped(Wrap::Upright(0)),
        Self::Mixed,
        Self::Pair,
    ];

    /// Whether `side`'s piece on `cell` is part of this arrangement.
    pub fn is_at(
        self,
        n: usize,
        board: &Board,
        cell: Cell,
        side: Side,
        direction: Direction,
    ) -> bool {
        let reach = |sign: isize| {
            (1..).map_while(move |times| board.along(cell, direction.step(), sign * times))
        };
        let is_own = |cell: &Cell| board.get(*cell) == Some(side);
        match self {
            Self::OneShort => direction.run(board, cell, side) + 1 >= n,
            Self::Pair => direction.run(board, cell, side) >= 2,
            Self::Blocked | Self::Gapped | Self::Scattered => {
                let is_counted = |next: &Cell| match board.get(*next) {
                    Some(piece) => piece == side || self != Self::Gapped,
                    None => self != Self::Blocked,
                };
                let own = |sign| reach(sign).take_while(is_counted).filter(is_own).count();
                own(-1) + 1 + own(1) >= n
            }
            Self::Holed if Self::OneShort.is_at(n, board, cell, side, direction) => false,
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
            Self::Wrapped(wrap) => {
                let own = |sign| {
                    wrapping(board, cell, direction, sign, wrap)
                        .take(n - 1)
                        .take_while(is_own)
                        .count()
                };
                own(-1) + 1 + own(1) >= n
            }
        }
    }

    /// What completes "The last piece is in a horizontal line that ...", and a hint.
    pub fn words(self) -> (&'static str, &'static str) {
        let count = "Check where the count starts and what it is compared with, and that the new piece is counted only once.";
        match self {
            Self::OneShort => ("is one piece short", count),
            Self::Pair => ("is too short", count),
            Self::Blocked | Self::Gapped | Self::Scattered | Self::Holed => (
                "has a gap or the other side's piece in it",
                "Stop counting, or set the count back to zero, at the first cell that is not the mover's piece.",
            ),
            Self::Wrapped(_) => (
                "is long enough only if pieces at the opposite edge are counted too",
                "Check that the row and the column are both on the board before reading a cell, and start each line's count afresh.",
            ),
            Self::Mixed => (
                "holds both sides' pieces",
                "Compare each cell with the mover's piece, not just with an empty cell.",
            ),
        }
    }
}

/// The cells after `from`, going round the edge.
fn wrapping(
    board: &Board,
    from: Cell,
    direction: Direction,
    sign: isize,
    wrap: Wrap,
) -> impl Iterator<Item = Cell> {
    let (Wrap::Shifted(shift) | Wrap::Upright(shift)) = wrap;
    let is_upright = wrap == Wrap::Upright(shift);
    let (rows, columns, (down, right)) = (
        board.rows() as isize,
        board.columns() as isize,
        direction.step(),
    );
    let next = move |cell: &Cell| {
        let (mut row, mut column) = (
            cell.row as isize + down * sign,
            cell.column as isize + right * sign,
        );
        if !is_upright && !(0..columns).contains(&column) {
            (row, column) = (row + shift * sign, column.rem_euclid(columns));
        } else if (is_upright || right == 0 || shift == 0) && !(0..rows).contains(&row) {
            (row, column) = (row.rem_euclid(rows), column + shift * sign);
        }
        ((0..rows).contains(&row) && (0..columns).contains(&column))
            .then(|| Cell::at(row as usize, column as usize))
    };
    std::iter::successors(Some(from), next).skip(1)
}

/// A position that comes close to a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NearMiss {
    /// `length` cells, all the mover's but the one `at`, which is empty or the other side's.
    Broken {
        length: usize,
        at: usize,
        is_blocked: bool,
    },
    /// N - 1 in a run that touches the edge, at its start or its end.
    AtEdge { sign: isize },
    /// N in a run that goes round the edge, with one end alone beyond it. A bound that is off by one
    /// reaches no further.
    Wrapped { wrap: Wrap, sign: isize },
}

impl NearMiss {
    pub fn all(n: usize, direction: Direction) -> impl Iterator<Item = Self> {
        let broken = (0..n).map(move |at| (n, at)).chain([(n + 1, n / 2)]);
        let broken = broken.flat_map(|(length, at)| {
            [false, true].map(|is_blocked| Self::Broken {
                length,
                at,
                is_blocked,
            })
        });
        let (down, right) = direction.step();
        let wrapped = |wrap: fn(isize) -> Wrap| {
            let ends = move |shift| {
                [-1, 1].map(|sign| Self::Wrapped {
                    wrap: wrap(shift),
                    sign,
                })
            };
            [-1, 0, 1].into_iter().flat_map(ends)
        };
        wrapped(Wrap::Shifted)
            .chain(broken)
            .chain([-1, 1].map(|sign| Self::AtEdge { sign }))
            .chain(wrapped(Wrap::Upright).filter(move |_| down * right != 0))
    }

    /// One for each place, and each of the mover's pieces that could come last.
    pub fn sketches(
        self,
        n: usize,
        board: &Board,
        direction: Direction,
        side: Side,
    ) -> Vec<Sketch> {
        let lines: Vec<Vec<Cell>> = match self {
            Self::Broken { length, .. } => direction.lines(board, length),
            Self::AtEdge { sign } => {
                let touches = |line: &Vec<Cell>| {
                    line.iter()
                        .any(|&cell| board.along(cell, direction.step(), sign).is_none())
                };
                direction
                    .lines(board, n - 1)
                    .into_iter()
                    .filter(touches)
                    .collect()
            }
            Self::Wrapped { wrap, sign } => {
                let from = |cell| {
                    [cell]
                        .into_iter()
                        .chain(wrapping(board, cell, direction, sign, wrap))
                        .take(n)
                        .collect()
                };
                let wraps = |line: &Vec<Cell>| {
                    let straight =
                        |steps| board.along(line[0], direction.step(), sign * steps as isize);
                    line.len() == n && straight(n - 2).is_some() && straight(n - 1).is_none()
                };
                board.cells().map(from).filter(wraps).collect()
            }
        };
        let mut sketches = Vec::new();
        for line in lines {
            let mut cells: Vec<_> = line.into_iter().map(|cell| (cell, Some(side))).collect();
            if let Self::Broken { at, is_blocked, .. } = self {
                cells[at].1 = is_blocked.then_some(side.other());
            }
            for &(last, _) in cells.iter().filter(|(_, piece)| *piece == Some(side)) {
                let cells = cells
                    .iter()
                    .copied()
                    .filter(|&(cell, _)| cell != last)
                    .collect();
                sketches.push(Sketch {
                    cells,
                    last,
                    side,
                    wins: None,
                    fills_board: false,
                });
            }
        }
        sketches
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_is_tried_round_the_top_apart_from_round_the_side() {
        let direction = Direction::LeftDiagonal;
        let wrap = Wrap::Upright(direction.step().1);
        assert!(NearMiss::all(4, direction).any(|it| it == NearMiss::Wrapped { wrap, sign: 1 }));
        // In an array of columns, these lie seven cells apart.
        let cells = [(4, 0), (5, 1), (0, 3), (1, 4)].map(|(row, column)| Cell::at(row, column));
        let board = (cells.iter()).fold(Board::new(6, 7), |board, &it| board.with(it, Side::First));
        let shows = |wrap| Decoy::Wrapped(wrap).is_at(4, &board, cells[0], Side::First, direction);
        assert!(shows(wrap) && !shows(Wrap::Shifted(1)) && !shows(Wrap::Shifted(0)));
    }
}
