//! Plays towards a wish against a computer that goes where it likes.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::referee::play::Log;
use crate::reference::lines::{Direction, Lines};
use crate::reference::{Board, Cell, Outcome, Side};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wish {
    /// Either side completes this line.
    Line(Direction, Vec<Cell>),
    Ending(Outcome),
    LastCell,
    /// The human chooses a cell that is taken.
    TakenCell,
    /// The computer moves, many times, while a column is full.
    FullColumns,
}

impl Wish {
    pub fn is_met_by(&self, lines: Lines, log: &Log) -> bool {
        let decisive = log.decided.map(|(turn, _)| &log.turns[turn]);
        match self {
            Self::Line(direction, line) => decisive.is_some_and(|turn| {
                let is_made_by = |last| {
                    line.contains(&last)
                        && lines.through(&turn.after, last, turn.side).eq([*direction])
                };
                turn.placed().is_some_and(is_made_by)
                    && line
                        .iter()
                        .all(|&cell| turn.after.get(cell) == Some(turn.side))
            }),
            Self::Ending(outcome) => log.outcome() == Some(*outcome),
            Self::LastCell => {
                decisive.is_some_and(|turn| turn.after.is_full())
                    && log.outcome() != Some(Outcome::Tie)
            }
            Self::TakenCell => log.turns.iter().any(|turn| turn.was_taken()),
            Self::FullColumns => {
                log.turns
                    .iter()
                    .filter(|turn| lines.moves(&turn.before).len() < log.board.columns())
                    .count()
                    >= 2 * log.board.columns()
            }
        }
    }
}

pub struct Adaptive<'a> {
    lines: Lines,
    wish: &'a Wish,
    /// Other lines that are still wanted, for when the wish's own is spoilt.
    spares: &'a [&'a [Cell]],
    /// Leaves the line to the computer, since a good one blocks every line of the human's.
    gives_way: bool,
    rng: ChaCha8Rng,
}

impl<'a> Adaptive<'a> {
    pub fn new(
        lines: Lines,
        wish: &'a Wish,
        spares: &'a [&'a [Cell]],
        gives_way: bool,
        seed: u64,
    ) -> Self {
        Self {
            lines,
            wish,
            spares,
            gives_way,
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    pub fn choose(&mut self, log: &Log, own: Side) -> Option<Cell> {
        let (board, view) = (
            &log.board,
            View {
                lines: self.lines,
                board: &log.board,
                own,
            },
        );
        // To overwrite one's own piece changes nothing that can be seen.
        let taken = board.cells().find(|&cell| {
            if self.lines.falls {
                cell.row == 0 && board.get(cell).is_some()
            } else {
                board.get(cell) == Some(own.other())
            }
        });
        let tries = log.turns.iter().filter(|turn| turn.was_taken()).count();
        match (self.wish, taken) {
            (Wish::TakenCell, _)
                if tries > 1
                    && log
                        .turns
                        .iter()
                        .rfind(|turn| turn.is_human())
                        .is_some_and(|turn| !turn.was_taken()) =>
            {
                None
            }
            (Wish::TakenCell, Some(taken)) if tries < 2 => Some(taken),
            (Wish::Ending(Outcome::Win(side)), _) if *side == own => self.best(board, |cell| {
                view.run(cell, own) * 10 + view.run(cell, own.other()) * 9
            }),
            (Wish::Ending(Outcome::Win(_)), _) => {
                self.best(board, |cell| -view.harm(cell) - view.blocking(cell))
            }
            (Wish::Line(_, line), _) if self.gives_way => {
                let worth = |cell: Cell| {
                    if line.contains(&cell) {
                        -500
                    } else {
                        view.progress(line, cell)
                    }
                };
                self.best(board, |cell| worth(cell) - view.harm(cell))
            }
            (Wish::Line(_, line), _) => {
                let is_open = |line: &&[Cell]| {
                    line.iter()
                        .all(|&cell| board.get(cell) != Some(own.other()))
                };
                let nearest = || {
                    self.spares
                        .iter()
                        .copied()
                        .filter(is_open)
                        .min_by_key(|line| view.distance(line))
                };
                let line = Some(&line[..]).filter(is_open).or_else(nearest)?;
                self.best(board, |cell| view.building(line, cell))
            }
            (Wish::TakenCell | Wish::FullColumns, None) => {
                self.best(board, |cell| view.stalling(cell) - 10 * cell.row as i32)
            }
            (Wish::LastCell, _) if board.free().count() <= board.columns() / 2 + 2 => {
                self.best(board, |cell| -view.harm(cell) - view.danger(cell))
            }
            _ => self.best(board, |cell| view.stalling(cell)),
        }
    }

    fn best(&mut self, board: &Board, worth: impl Fn(Cell) -> i32) -> Option<Cell> {
        let rated = self
            .lines
            .moves(board)
            .into_iter()
            .map(|cell| (worth(cell), self.rng.random::<u32>(), cell));
        rated.max().map(|(.., cell)| cell)
    }
}

/// A board, as the side `own` sees it.
pub struct View<'a> {
    pub lines: Lines,
    pub board: &'a Board,
    pub own: Side,
}

impl View<'_> {
    /// The longest run that `side` would have through `cell`.
    pub fn run(&self, cell: Cell, side: Side) -> i32 {
        Direction::ALL
            .map(|direction| direction.run(self.board, cell, side))
            .into_iter()
            .max()
            .unwrap_or(1) as i32
    }

    /// How many pieces must still be placed before `line` is filled.
    fn distance(&self, line: &[Cell]) -> usize {
        let beneath = |cell: Cell| {
            self.board
                .ray(cell, (1, 0))
                .filter(|_| self.lines.falls)
                .chain([cell])
        };
        line.iter()
            .flat_map(|&cell| beneath(cell))
            .filter(|&cell| self.board.get(cell).is_none())
            .count()
    }

    /// What a move under `line` does towards it.
    fn progress(&self, line: &[Cell], cell: Cell) -> i32 {
        let above = line.iter().filter(|other| {
            self.lines.falls && other.column == cell.column && other.row < cell.row
        });
        match above.map(|other| cell.row - other.row).min() {
            // Filling the cell just under the line offers the line to the computer, but someone must.
            Some(1) => 20,
            Some(_) => 40,
            None => 0,
        }
    }

    fn building(&self, line: &[Cell], cell: Cell) -> i32 {
        match line.contains(&cell) {
            true if line
                .iter()
                .all(|&other| other == cell || self.board.get(other).is_some()) =>
            {
                10_000
            }
            true => 300 - self.harm(cell),
            // A piece just under a vertical line would only make a lower line.
            false if line[0].column == line[1].column && self.progress(line, cell) == 20 => -300,
            false => self.progress(line, cell) + self.stalling(cell),
        }
    }

    fn blocking(&self, cell: Cell) -> i32 {
        if self.lines.wins(self.board, cell, self.own.other()) {
            100
        } else {
            0
        }
    }

    /// What a move does towards a game that nobody wins.
    fn stalling(&self, cell: Cell) -> i32 {
        let shape = if self.lines.falls {
            3 * self.run(cell, self.own.other()) - 2 * self.run(cell, self.own)
        } else {
            0
        };
        self.blocking(cell) - self.harm(cell) - self.danger(cell) + shape
    }

    /// A move that wins ends the game too soon.
    fn harm(&self, cell: Cell) -> i32 {
        if self.lines.wins(self.board, cell, self.own) {
            1000
        } else {
            0
        }
    }

    /// A move can leave the computer a win, or a reply that threatens two.
    fn danger(&self, cell: Cell) -> i32 {
        let (next, other) = (self.board.with(cell, self.own), self.own.other());
        let wins = |board: &Board| {
            self.lines
                .moves(board)
                .into_iter()
                .filter(|&cell| self.lines.wins(board, cell, other))
                .count()
        };
        match self
            .lines
            .moves(&next)
            .into_iter()
            .any(|reply| wins(&next.with(reply, other)) > 1)
        {
            _ if wins(&next) > 0 => 60,
            true => 30,
            false => 0,
        }
    }
}
