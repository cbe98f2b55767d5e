//! Finds a legal game that arrives at a wanted position, with no win on the way.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::lure::Lure;
use crate::reference::connectn::{Board, Cell, Direction, Side};

/// Many short searches beat one long one, which can waste itself on an early mistake.
const ATTEMPTS: usize = 80;
const ATTEMPTS_ROUND_A_BUG: usize = 8;
const STEPS: usize = 150;
const STEPS_TO_FILL: usize = 1500;

/// What the last position must hold.
#[derive(Debug, Clone)]
pub struct Sketch {
    /// Cells that must hold this, before the last move.
    pub cells: Vec<(Cell, Option<Side>)>,
    pub last: Cell,
    pub side: Side,
    /// The one direction in which the last move makes a line, of exactly N.
    pub wins: Option<Direction>,
    pub fills_board: bool,
}

impl Sketch {
    pub fn tie(start: &Board, column: usize) -> Self {
        let last = Cell {
            row: start.rows() - 1,
            column,
        };
        Self {
            cells: Vec::new(),
            last,
            side: last_mover(start),
            wins: None,
            fills_board: true,
        }
    }

    pub fn win(line: &[Cell], last: Cell, side: Side, direction: Direction) -> Self {
        let cells = line
            .iter()
            .filter(|&&cell| cell != last)
            .map(|&cell| (cell, Some(side)));
        Self {
            cells: cells.collect(),
            last,
            side,
            wins: Some(direction),
            fills_board: false,
        }
    }
}

/// Who fills the last cell.
pub fn last_mover(start: &Board) -> Side {
    let free = start.rows() * start.columns() - start.pieces();
    if free.is_multiple_of(2) {
        Side::Computer
    } else {
        Side::Human
    }
}

/// What a plan must keep clear of, because the program cannot do it or has a known bug there.
#[derive(Debug, Clone, Default)]
pub struct Limits {
    pub closed: Vec<(Side, usize)>,
    pub lures: Vec<(Direction, Lure)>,
    pub cells: Vec<Cell>,
}

impl Limits {
    fn allow(&self, board: &Board, cell: Cell, side: Side) -> bool {
        !self.closed.contains(&(side, cell.column))
            && !self.cells.contains(&cell)
            && !self
                .lures
                .iter()
                .any(|&(direction, lure)| lure.is_at(board, cell, side, direction))
    }
}

/// Rules out, at little cost, a sketch that contradicts itself or `limits`.
pub fn is_possible(start: &Board, sketch: &Sketch, limits: &Limits) -> bool {
    Search::new(start, sketch, limits, 0).is_some()
}

/// Both sides' columns, the human first.
pub fn plan(start: &Board, sketch: &Sketch, limits: &Limits, seed: u64) -> Option<Vec<usize>> {
    let mut search = Search::new(start, sketch, limits, seed)?;
    let is_hampered = !limits.lures.is_empty() || !limits.cells.is_empty();
    let attempts = if is_hampered {
        ATTEMPTS_ROUND_A_BUG
    } else {
        ATTEMPTS
    };
    let future = search.future.clone();
    let found = (0..if sketch.fills_board {
        attempts / 4
    } else {
        attempts
    })
        .any(|_| {
            search.future = future.clone();
            search.steps = if sketch.fills_board {
                STEPS_TO_FILL
            } else {
                STEPS
            };
            search.dead_ends.clear();
            if sketch.fills_board {
                search.colour(0, search.pieces_to_place())
            } else {
                search.extend(Side::Human)
            }
        });
    found.then(|| [search.moves, vec![sketch.last.column]].concat())
}

struct Search<'a> {
    sketch: &'a Sketch,
    limits: &'a Limits,
    board: Board,
    /// The board with the wanted pieces already on it, so that clashes with them show early.
    future: Board,
    /// How high each column must be before the last move, and may be.
    floors: Vec<usize>,
    ceilings: Vec<usize>,
    moves: Vec<usize>,
    /// With a full board's pieces fixed, the heights from which no order of moves works.
    dead_ends: HashSet<Vec<usize>>,
    steps: usize,
    rng: ChaCha8Rng,
}

impl<'a> Search<'a> {
    fn new(start: &Board, sketch: &'a Sketch, limits: &'a Limits, seed: u64) -> Option<Self> {
        let mut search = Self {
            sketch,
            limits,
            board: start.clone(),
            future: start.clone(),
            floors: vec![if sketch.fills_board { start.rows() } else { 0 }; start.columns()],
            ceilings: vec![start.rows(); start.columns()],
            moves: Vec::new(),
            dead_ends: HashSet::new(),
            steps: 0,
            rng: ChaCha8Rng::seed_from_u64(seed),
        };
        search.floors[sketch.last.column] = sketch.last.row;
        for &(cell, piece) in sketch.cells.iter().chain([&(sketch.last, None)]) {
            if start.get(cell).is_some() {
                return None;
            }
            search.future.set(cell, piece);
            match piece {
                Some(_) => {
                    search.floors[cell.column] = search.floors[cell.column].max(cell.row + 1)
                }
                None => search.ceilings[cell.column] = search.ceilings[cell.column].min(cell.row),
            }
        }
        let is_closed = |&(cell, piece): &(Cell, Option<Side>)| {
            piece.is_some_and(|side| limits.closed.contains(&(side, cell.column)))
        };
        let is_possible = (search.floors.iter().zip(&search.ceilings))
            .all(|(floor, ceiling)| floor <= ceiling)
            && !sketch
                .cells
                .iter()
                .chain([&(sketch.last, Some(sketch.side))])
                .any(is_closed)
            && !(0..start.columns()).any(|column| {
                limits
                    .cells
                    .iter()
                    .any(|cell| cell.column == column && cell.row < search.floors[column])
            });
        (is_possible && search.keeps_the_ending()).then_some(search)
    }

    /// Whether the last move would still do what the sketch says, and no more.
    fn keeps_the_ending(&self) -> bool {
        Direction::ALL.into_iter().all(|direction| {
            let (behind, ahead) =
                self.future
                    .neighbours(self.sketch.last, self.sketch.side, direction);
            behind + 1 + ahead < self.future.n() + usize::from(self.sketch.wins == Some(direction))
        })
    }

    /// Settles whose piece `cell` will hold, if that makes no line.
    fn reserve(&mut self, cell: Cell, side: Side) -> bool {
        self.future.set(cell, Some(side));
        let last = self.sketch.last;
        let (rows, columns) = (
            cell.row.abs_diff(last.row),
            cell.column.abs_diff(last.column),
        );
        let bears_on_ending =
            side == self.sketch.side && (rows == 0 || columns == 0 || rows == columns);
        let is_harmless = self.future.lines_through(cell, side).next().is_none()
            && (!bears_on_ending || self.keeps_the_ending());
        if !is_harmless {
            self.future.set(cell, None);
        }
        is_harmless
    }

    fn heights(&self) -> Vec<usize> {
        let height = |column| {
            self.board
                .landing(column)
                .map_or(self.board.rows(), |cell| cell.row)
        };
        (0..self.board.columns()).map(height).collect()
    }

    /// Adds moves until all is ready for the last one.
    fn extend(&mut self, side: Side) -> bool {
        let heights = self.heights();
        if side == self.sketch.side
            && heights
                .iter()
                .zip(&self.floors)
                .all(|(height, floor)| height >= floor)
        {
            return true;
        }
        if self.steps == 0 || self.dead_ends.contains(&heights) {
            return false;
        }
        self.steps -= 1;
        let mut cells: Vec<Cell> = (heights.iter().enumerate())
            .filter(|&(column, &row)| row < self.ceilings[column])
            .map(|(column, &row)| Cell { row, column })
            .filter(|&cell| self.future.get(cell) != Some(side.other()))
            .collect();
        cells.shuffle(&mut self.rng);
        cells.sort_by_key(|&cell| {
            (
                cell.row >= self.floors[cell.column],
                self.future.get(cell).is_none(),
            )
        });
        for cell in cells {
            let was_free = self.future.get(cell).is_none();
            if !self.limits.allow(&self.board, cell, side)
                || (was_free && !self.reserve(cell, side))
            {
                continue;
            }
            self.board.set(cell, Some(side));
            self.moves.push(cell.column);
            if self.extend(side.other()) {
                return true;
            }
            self.moves.pop();
            self.board.set(cell, None);
            if was_free {
                self.future.set(cell, None);
            }
        }
        if self.sketch.fills_board {
            self.dead_ends.insert(heights);
        }
        false
    }

    /// How many pieces each side has to place on a full board, besides those that the sketch fixes.
    fn pieces_to_place(&self) -> [usize; 2] {
        let moves_before_last = self.board.rows() * self.board.columns() - self.board.pieces() - 1;
        Side::BOTH.map(|side| {
            let share = (moves_before_last + usize::from(side == Side::Human)) / 2;
            let fixed = self
                .sketch
                .cells
                .iter()
                .filter(|(_, piece)| *piece == Some(side));
            share.saturating_sub(fixed.count())
        })
    }

    /// Full boards with no line are rare, so the pieces are chosen first and their order after.
    fn colour(&mut self, index: usize, left: [usize; 2]) -> bool {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        if index == rows * columns {
            self.dead_ends.clear();
            return self.extend(Side::Human);
        }
        let cell = Cell {
            row: index / columns,
            column: index % columns,
        };
        if cell == self.sketch.last || self.future.get(cell).is_some() {
            return self.colour(index + 1, left);
        }
        let mut side = if self.rng.random() {
            Side::Human
        } else {
            Side::Computer
        };
        for _ in 0..2 {
            side = side.other();
            if self.steps == 0
                || self.limits.closed.contains(&(side, cell.column))
                || left[side as usize] == 0
            {
                continue;
            }
            self.steps -= 1;
            if self.reserve(cell, side) {
                let mut left = left;
                left[side as usize] -= 1;
                if self.colour(index + 1, left) {
                    return true;
                }
                self.future.set(cell, None);
            }
        }
        false
    }
}
