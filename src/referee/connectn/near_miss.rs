//! Positions that come close to a line, and must not be taken for a win.

use super::lure;
use super::planner::Sketch;
use crate::reference::connectn::{Board, Cell, Direction, Side};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// `length` cells, all the mover's but the one `at`, which is empty or the other side's.
    Broken {
        length: usize,
        at: usize,
        is_blocked: bool,
    },
    /// N - 1 in a run that touches the edge, at its start or its end.
    AtEdge { sign: isize },
    /// N in a run that goes round the edge.
    Wrapped { shift: isize },
}

type Placing = Vec<(Cell, Option<Side>)>;

impl Form {
    pub fn placings(self, board: &Board, direction: Direction, side: Side) -> Vec<Placing> {
        let own = |line: Vec<Cell>| {
            line.into_iter()
                .map(|cell| (cell, Some(side)))
                .collect::<Placing>()
        };
        match self {
            Self::Broken {
                length,
                at,
                is_blocked,
            } => {
                let broken = |mut cells: Placing| {
                    cells[at].1 = is_blocked.then_some(side.other());
                    cells
                };
                board
                    .lines(direction, length)
                    .into_iter()
                    .map(own)
                    .map(broken)
                    .collect()
            }
            Self::AtEdge { sign } => {
                let touches = |line: &Vec<Cell>| {
                    line.iter()
                        .any(|&cell| board.along(cell, direction, sign).is_none())
                };
                board
                    .lines(direction, board.n() - 1)
                    .into_iter()
                    .filter(touches)
                    .map(own)
                    .collect()
            }
            Self::Wrapped { shift } => {
                let from = |cell: Cell| -> Vec<Cell> {
                    [cell]
                        .into_iter()
                        .chain(lure::wrapping(board, cell, direction, 1, shift))
                        .take(board.n())
                        .collect()
                };
                let wraps = |line: &Vec<Cell>| {
                    line.len() == board.n()
                        && board
                            .along(line[0], direction, board.n() as isize - 1)
                            .is_none()
                };
                board.cells().map(from).filter(wraps).map(own).collect()
            }
        }
    }
}

/// One sketch for each of the mover's pieces that could come last.
pub fn near_miss(cells: Placing, side: Side) -> Vec<Sketch> {
    let sketch = |&(last, _): &(Cell, Option<Side>)| Sketch {
        cells: cells
            .iter()
            .copied()
            .filter(|&(cell, _)| cell != last)
            .collect(),
        last,
        side,
        wins: None,
        fills_board: false,
    };
    cells
        .iter()
        .filter(|(_, piece)| *piece == Some(side))
        .map(sketch)
        .collect()
}
