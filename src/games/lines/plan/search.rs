//! Finds a legal game that arrives at a wanted position, with no win on the way.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::Decoy;
use crate::reference::lines::{Direction, Lines};
use crate::reference::{Board, Cell, Side};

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
    /// The one direction in which the last move makes a line, of just these cells.
    pub wins: Option<Direction>,
    pub fills_board: bool,
}

/// Where a plan starts, and what it must keep clear of because the program cannot do it or has a bug there.
#[derive(Debug, Clone)]
pub struct Setting {
    pub lines: Lines,
    pub start: Board,
    pub starter: Side,
    /// Columns that a side cannot reach.
    pub closed: Vec<(Side, usize)>,
    pub decoys: Vec<(Direction, Decoy)>,
    pub cells: Vec<Cell>,
}

impl Setting {
    pub fn new(lines: Lines, start: Board, starter: Side) -> Self {
        Self {
            lines,
            start,
            starter,
            closed: Vec::new(),
            decoys: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// Who fills the last cell.
    pub fn last_mover(&self) -> Side {
        if self.start.free().count() % 2 == 1 {
            self.starter
        } else {
            self.starter.other()
        }
    }

    fn allows(&self, board: &Board, cell: Cell, side: Side) -> bool {
        !self.closed.contains(&(side, cell.column))
            && !self.cells.contains(&cell)
            && !self
                .decoys
                .iter()
                .any(|&(direction, decoy)| decoy.is_at(self.lines.n, board, cell, side, direction))
    }
}

pub struct Search<'a> {
    sketch: &'a Sketch,
    setting: &'a Setting,
    board: Board,
    /// The board with the wanted pieces already on it, so that clashes with them show early.
    future: Board,
    /// Marks, with either piece, the cells that must be filled before the last move, and those that must not.
    needed: Board,
    barred: Board,
    moves: Vec<Cell>,
    /// With a full board's pieces fixed, the positions from which no order of moves works.
    dead_ends: HashSet<Board>,
    steps: usize,
    rng: ChaCha8Rng,
}

impl<'a> Search<'a> {
    /// `None` for a sketch that contradicts itself or the setting.
    pub fn new(setting: &'a Setting, sketch: &'a Sketch, seed: u64) -> Option<Self> {
        let (start, falls) = (setting.start, setting.lines.falls);
        let blank = Board::new(start.rows(), start.columns());
        let (mut future, mut needed, mut barred) = (start, blank, blank);
        for &(cell, piece) in sketch.cells.iter().chain([&(sketch.last, None)]) {
            let mover = if cell == sketch.last {
                Some(sketch.side)
            } else {
                piece
            };
            if start.get(cell).is_some()
                || mover.is_some_and(|side| setting.closed.contains(&(side, cell.column)))
            {
                return None;
            }
            future.set(cell, piece);
            if piece.is_some() {
                &mut needed
            } else {
                &mut barred
            }
            .set(cell, Some(Side::First));
            for below in start.ray(cell, (1, 0)).filter(|_| falls && mover.is_some()) {
                needed.set(below, Some(Side::First));
            }
        }
        for cell in start
            .cells()
            .filter(|&cell| sketch.fills_board && cell != sketch.last)
        {
            needed.set(cell, Some(Side::First));
        }
        let is_blocked = |cell| {
            needed.get(cell).is_some()
                && (barred.get(cell).is_some() || setting.cells.contains(&cell))
        };
        let search = Self {
            sketch,
            setting,
            board: start,
            future,
            needed,
            barred,
            moves: Vec::new(),
            dead_ends: HashSet::new(),
            steps: 0,
            rng: ChaCha8Rng::seed_from_u64(seed),
        };
        (!start.cells().any(is_blocked) && search.keeps_the_ending()).then_some(search)
    }

    /// Both sides' moves, the starter first.
    pub fn run(mut self) -> Option<Vec<Cell>> {
        let is_hampered = !self.setting.decoys.is_empty() || !self.setting.cells.is_empty();
        let attempts = if is_hampered {
            ATTEMPTS_ROUND_A_BUG
        } else {
            ATTEMPTS
        };
        let (future, fills_board) = (self.future, self.sketch.fills_board);
        let is_found = (0..if fills_board { attempts / 4 } else { attempts }).any(|_| {
            (self.future, self.steps) = (future, if fills_board { STEPS_TO_FILL } else { STEPS });
            if fills_board {
                self.colour(self.board.area(), self.pieces_to_place())
            } else {
                self.extend(self.setting.starter)
            }
        });
        is_found.then(|| [self.moves, vec![self.sketch.last]].concat())
    }

    /// Whether the last move would still do what the sketch says, and no more.
    fn keeps_the_ending(&self) -> bool {
        let Sketch {
            last, side, wins, ..
        } = *self.sketch;
        Direction::ALL.into_iter().all(|direction| {
            let longest = if wins == Some(direction) {
                self.sketch.cells.len() + 1
            } else {
                self.setting.lines.n - 1
            };
            direction.run(&self.future, last, side) <= longest
        })
    }

    /// Settles whose piece `cell` will hold, if that makes no line.
    fn reserve(&mut self, cell: Cell, side: Side) -> bool {
        self.future.set(cell, Some(side));
        let is_harmless = !self.setting.lines.wins(&self.future, cell, side)
            && (side != self.sketch.side || self.keeps_the_ending());
        if !is_harmless {
            self.future.set(cell, None);
        }
        is_harmless
    }

    /// Adds moves until all is ready for the last one.
    fn extend(&mut self, side: Side) -> bool {
        let mut cells = self.setting.lines.moves(&self.board);
        if side == self.sketch.side && cells.iter().all(|&cell| self.needed.get(cell).is_none()) {
            return self.setting.decoys.iter().all(|&(direction, decoy)| {
                self.sketch.wins.is_some()
                    || !decoy.is_at(
                        self.setting.lines.n,
                        &self.board,
                        self.sketch.last,
                        side,
                        direction,
                    )
            });
        }
        if self.steps == 0 || (self.sketch.fills_board && self.dead_ends.contains(&self.board)) {
            return false;
        }
        self.steps -= 1;
        cells.retain(|&cell| {
            self.barred.get(cell).is_none() && self.future.get(cell) != Some(side.other())
        });
        cells.shuffle(&mut self.rng);
        cells.sort_by_key(|&cell| {
            (
                self.needed.get(cell).is_none(),
                self.future.get(cell).is_none(),
            )
        });
        for cell in cells {
            let was_free = self.future.get(cell).is_none();
            if !self.setting.allows(&self.board, cell, side)
                || (was_free && !self.reserve(cell, side))
            {
                continue;
            }
            self.board.set(cell, Some(side));
            self.moves.push(cell);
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
            self.dead_ends.insert(self.board);
        }
        false
    }

    /// How many pieces each side has to place on a full board, besides those that the sketch fixes.
    fn pieces_to_place(&self) -> [usize; 2] {
        let moves_before_last = self.board.free().count() - 1;
        Side::BOTH.map(|side| {
            let fixed = self
                .sketch
                .cells
                .iter()
                .filter(|(_, piece)| *piece == Some(side))
                .count();
            ((moves_before_last + usize::from(side == self.setting.starter)) / 2)
                .saturating_sub(fixed)
        })
    }

    /// Full boards with no line are rare, so the pieces of the first `cells` are chosen first, from the
    /// bottom up, and their order after.
    fn colour(&mut self, cells: usize, left: [usize; 2]) -> bool {
        let Some(index) = cells.checked_sub(1) else {
            self.dead_ends.clear();
            return self.extend(self.setting.starter);
        };
        let cell = Cell::at(index / self.board.columns(), index % self.board.columns());
        if cell == self.sketch.last || self.future.get(cell).is_some() {
            return self.colour(index, left);
        }
        let first = Side::BOTH[usize::from(self.rng.random::<bool>())];
        for side in [first, first.other()] {
            if self.steps == 0
                || self.setting.closed.contains(&(side, cell.column))
                || left[side as usize] == 0
            {
                continue;
            }
            self.steps -= 1;
            if self.reserve(cell, side) {
                let mut left = left;
                left[side as usize] -= 1;
                if self.colour(index, left) {
                    return true;
                }
                self.future.set(cell, None);
            }
        }
        false
    }
}
