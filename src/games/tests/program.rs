//! A student's program with no process: it plays any [`Rules`] in a [`Style`], perhaps with a [`Bug`].

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Bug, Manner, Style};
use crate::referee::Rules;
use crate::reference::lines::{Direction, Lines};
use crate::reference::othello::Discs;
use crate::reference::{Board, Cell, Outcome, Side};

pub struct Program<'a> {
    pub rules: &'a dyn Rules,
    /// In a game of lines, N.
    pub size: usize,
    pub style: Style,
    pub bug: Option<Bug>,
    pub runs: AtomicU32,
    /// The CPU time of all its runs.
    pub seconds: Mutex<f64>,
}

impl Program<'_> {
    pub fn toss(&self) -> usize {
        let run = self.runs.fetch_add(1, Ordering::Relaxed);
        usize::from(self.style.manner == Manner::UnseededToss && run.count_ones() % 2 == 1)
    }

    pub fn as_drawn(&self, mut board: Board) -> Board {
        match self.bug {
            Some(Bug::DrawsACellTwice) => board.set(Cell::at(2, 2), board.get(Cell::at(2, 1))),
            Some(Bug::NeverDrawsTheLastCell) => board.set(Cell::at(2, 2), None),
            _ => {}
        }
        board
    }

    pub fn after(&self, board: &Board, cell: Cell, side: Side) -> Board {
        let mut next = self.rules.after(board, cell, side);
        if self.bug == Some(Bug::ListsAnIdleSquare) {
            next.set(cell, Some(side));
        }
        let is_others =
            |step| board.along(cell, step, 1).and_then(|it| board.get(it)) == Some(side.other());
        if self.bug == Some(Bug::FlipsTheNewPiece)
            && is_others((1, 0))
            && is_others((-1, 0))
            && board.pieces() > 12
        {
            next.set(cell, Some(side.other()));
        }
        let unflipped = match self.bug {
            Some(Bug::NeverFlips(step)) => Some(step),
            Some(Bug::NeverFlipsRightOrPasses) => Some((0, 1)),
            _ => None,
        };
        if let Some(step) = unflipped {
            for passed in board.ray(cell, step) {
                next.set(passed, board.get(passed));
            }
        }
        let ray = || board.ray(cell, (0, 1));
        if self.bug == Some(Bug::FillsGaps)
            && ray().next().and_then(|it| board.get(it)) == Some(side.other())
            && let Some(end) = ray().position(|it| board.get(it) == Some(side))
        {
            ray().take(end).for_each(|it| next.set(it, Some(side)));
        }
        next
    }

    pub fn outcome(&self, board: &Board, last: Cell) -> Option<Outcome> {
        let has_corner = |column| board.get(Cell::at(2, column)) == Some(Side::Second);
        if self.bug == Some(Bug::CornersWin) && has_corner(0) && has_corner(2) {
            return Some(Outcome::Win(Side::Second));
        }
        let is_movers = |(row, column)| board.get(Cell::at(row, column)) == board.get(last);
        if self.bug == Some(Bug::DiagonalBendsAtTheCentre)
            && (last.row, last.column % 2) == (0, 0)
            && [(0, 0), (1, 1), (0, 2)].into_iter().all(is_movers)
        {
            return board.get(last).map(Outcome::Win);
        }
        let is_empty = |column| (0..3).all(|row| board.get(Cell::at(row, column)).is_none());
        if self.bug == Some(Bug::EmptyColumnWins) && board.pieces() > 4 && (0..3).any(is_empty) {
            return board.get(last).map(Outcome::Win);
        }
        if self.bug == Some(Bug::EmptyFirstColumnWins) && is_empty(0) {
            return board.get(last).map(Outcome::Win);
        }
        let is_free = |at: usize| board.get(Cell::at(at, 2 - at)).is_none();
        if self.bug == Some(Bug::EmptyDiagonalWinsForTheCorner)
            && let Some(side) = board.get(Cell::default()).filter(|_| (0..3).all(is_free))
        {
            return Some(Outcome::Win(side));
        }
        let wraps = |(column, step): (usize, isize)| {
            let at = |row: usize| {
                Some(Cell::at(
                    (row + 5) % 6,
                    column.checked_add_signed(step * row as isize)?,
                ))
            };
            (0..4).all(|row| {
                at(row).is_some_and(|it| board.has(it) && board.get(it) == board.get(last))
            })
        };
        let mut starts = (0..board.columns()).flat_map(|column| [(column, 1), (column, -1)]);
        if self.bug == Some(Bug::DiagonalsWrapAtTheTop) && starts.any(wraps) {
            return board.get(last).map(Outcome::Win);
        }
        let has_carried_count = |direction: Direction| {
            let back = |cell: &Cell| board.along(*cell, direction.step(), -1);
            let starts = board.cells().filter(|cell| back(cell).is_none());
            let line = |start| {
                [start]
                    .into_iter()
                    .chain(board.ray(start, direction.step()))
            };
            let scan = Vec::from_iter(starts.flat_map(line).map(|it| board.get(it)));
            scan.windows(4).any(|four| four == [board.get(last); 4])
        };
        let carriers = [Direction::Row, Direction::RightDiagonal];
        if self.bug == Some(Bug::CountsAreCarriedOver)
            && carriers.into_iter().any(has_carried_count)
        {
            return board.get(last).map(Outcome::Win);
        }
        let reach = |step| {
            let ray = board.ray(last, step);
            ray.take_while(|&it| board.get(it) == board.get(last))
                .count()
        };
        if self.bug == Some(Bug::RowCheckStepsDown) && reach((1, -1)) + 1 + reach((0, 1)) >= 4 {
            return board.get(last).map(Outcome::Win);
        }
        let is_mixed = |line: Vec<Cell>| {
            (Side::BOTH.iter()).all(|&side| line.iter().any(|&it| board.get(it) == Some(side)))
        };
        let mut lines = Direction::ALL
            .into_iter()
            .flat_map(|it| it.lines(board, self.size));
        if self.style.manner == Manner::ForeseesATie && lines.all(is_mixed) {
            return Some(Outcome::Tie);
        }
        let mover = board.get(last)?;
        if self.bug == Some(Bug::NeverFlipsRightOrPasses) && !board.can_move(mover.other()) {
            return Some(board.result());
        }
        if self.bug == Some(Bug::CountsSixOfSevenRows) && board.pieces() == 42 {
            return self.rules.outcome(board, last).or(Some(Outcome::Tie));
        }
        let is_full_but_first = board.free().eq([Cell::default()]);
        if self.bug == Some(Bug::TiesWithTheFirstCellFree) && is_full_but_first {
            return self.rules.outcome(board, last).or(Some(Outcome::Tie));
        }
        if self.bug == Some(Bug::LooksForLinesWhenFull) {
            let mut wins = board.cells().filter_map(|it| self.rules.outcome(board, it));
            let win = wins.find(|it| *it != Outcome::Tie);
            return board.is_full().then(|| win.unwrap_or(Outcome::Tie));
        }
        let outcome = self.rules.outcome(board, last)?;
        if self.bug == Some(Bug::CountsFreeSquares) && 2 * board.count(Side::Second) < board.area()
        {
            return Some(Outcome::Win(Side::First));
        }
        if self.bug == Some(Bug::CallsOneDiagonalATie)
            && Direction::LeftDiagonal.run(board, last, mover) >= self.size
        {
            return Some(Outcome::Tie);
        }
        let is_empty_row = |row| (0..3).all(|column| board.get(Cell::at(row, column)).is_none());
        if self.bug == Some(Bug::StopsAtAnEmptyLine)
            && ((0..last.row).any(is_empty_row) || (0..last.column).any(is_empty))
        {
            return None;
        }
        let unchecked = match (self.bug, outcome) {
            (Some(Bug::NeverTies), Outcome::Tie)
            | (
                Some(Bug::SecondSideNeverWins | Bug::SecondSideAndColumnsNeverWin),
                Outcome::Win(Side::Second),
            ) => return None,
            (Some(Bug::GoesOnAfterALastCellWin), Outcome::Win(_)) if board.is_full() => {
                return None;
            }
            (Some(Bug::NamesTheLoser), Outcome::Win(side)) => {
                return Some(Outcome::Win(side.other()));
            }
            (Some(Bug::FavoursTheFirst), Outcome::Win(_)) if board.count(Side::First) > 9 => {
                return Some(Outcome::Win(Side::First));
            }
            (Some(Bug::NeverWins(direction)), Outcome::Win(_)) => direction,
            (Some(Bug::RowCheckStepsDown), Outcome::Win(_)) => Direction::Row,
            (Some(Bug::SecondSideAndColumnsNeverWin), Outcome::Win(_)) => Direction::Column,
            (Some(Bug::BottomRowNeverWins), Outcome::Win(_)) if last.row + 1 == board.rows() => {
                Direction::Row
            }
            _ => return Some(outcome),
        };
        let (n, falls) = (self.size, self.rules.falls());
        let mut directions = Lines { n, falls }.through(board, last, board.get(last)?);
        if directions.any(|direction| direction != unchecked) {
            Some(outcome)
        } else {
            board.is_full().then_some(Outcome::Tie)
        }
    }
}
