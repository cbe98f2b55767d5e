//! Breaks each move into the patterns that it tries, and sees which of them the program gets wrong.

use std::collections::BTreeMap;

use crate::referee::play::Turn;
use crate::reference::othello::{DIRECTIONS, Discs};
use crate::reference::{Board, Cell, Side, Step};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Run {
        direction: Step,
        length: usize,
    },
    Coloured {
        direction: Step,
        colour: Side,
    },
    /// The closing piece is the last on its line: in the outer row, the outer column or both.
    ToEdge {
        direction: Step,
        in_outer_row: bool,
        in_outer_column: bool,
    },
    /// The run lies along an edge: the one nearer index 0, or the other.
    AlongEdge {
        direction: Step,
        is_first: bool,
    },
    /// The move flips in this many directions, or more if it is four.
    Several(usize),
    /// Opposing pieces, an empty square, and further on the mover's own.
    Gap(Step),
    /// An empty square first, then opposing pieces and the mover's own.
    Detached(Step),
    /// Opposing pieces up to an empty square, with none of the mover's beyond.
    Open(Step),
    /// Opposing pieces up to the edge.
    OffEdge(Step),
    /// The same, with the mover's piece next in memory, where the row wraps round.
    Wrap(Step),
    /// The mover's own piece, with opposing ones and another own beyond it.
    Beyond(Step),
    /// Squares on none of the move's lines, or on lines with nothing to flip.
    Elsewhere,
}

impl Feature {
    pub fn is_flip(self) -> bool {
        matches!(
            self,
            Self::Run { .. }
                | Self::Coloured { .. }
                | Self::ToEdge { .. }
                | Self::AlongEdge { .. }
                | Self::Several(_)
        )
    }
}

/// The square that an index one step past `last` reaches in a flat array, if that step leaves by a side.
pub fn wrapped(size: usize, last: Cell, (down, right): Step) -> Option<Cell> {
    let leaves_by_side = last
        .column
        .checked_add_signed(right)
        .is_none_or(|column| column >= size);
    let index = (last.row * size + last.column).checked_add_signed(down * size as isize + right)?;
    (leaves_by_side && index < size * size).then_some(Cell {
        row: index / size,
        column: index % size,
    })
}

/// Visits what a move tries along one line.
pub fn of_line(
    board: &Board,
    square: Cell,
    colour: Side,
    direction: Step,
    mut visit: impl FnMut(Feature),
) {
    let (size, own, other) = (board.rows(), Some(colour), Some(colour.other()));
    let ray = || board.ray(square, direction);
    let length = ray().take_while(|&next| board.get(next) == other).count();
    let beyond = || ray().skip(length + 1).map(|next| board.get(next));
    let has_run_beyond = || {
        beyond()
            .skip_while(|&piece| piece != other)
            .any(|piece| piece == own)
    };
    let is_outer = |index: usize| index == 0 || index == size - 1;
    match ray().nth(length).map(|end| (end, board.get(end))) {
        Some((end, Some(_))) if length > 0 => {
            visit(Feature::Run { direction, length });
            visit(Feature::Coloured { direction, colour });
            let (in_outer_row, in_outer_column) = (
                direction.0 != 0 && is_outer(end.row),
                direction.1 != 0 && is_outer(end.column),
            );
            if in_outer_row || in_outer_column {
                visit(Feature::ToEdge {
                    direction,
                    in_outer_row,
                    in_outer_column,
                });
            }
            let across = [(direction.0, square.row), (direction.1, square.column)];
            if let Some((_, index)) = across
                .into_iter()
                .find(|&(step, index)| step == 0 && is_outer(index))
            {
                visit(Feature::AlongEdge {
                    direction,
                    is_first: index == 0,
                });
            }
            if has_run_beyond() {
                visit(Feature::Beyond(direction));
            }
        }
        Some((_, Some(_))) if has_run_beyond() => visit(Feature::Beyond(direction)),
        Some((_, None)) if length > 0 && beyond().any(|piece| piece == own) => {
            visit(Feature::Gap(direction))
        }
        Some((_, None)) if length > 0 => visit(Feature::Open(direction)),
        Some((_, None)) if has_run_beyond() => visit(Feature::Detached(direction)),
        None if length > 0 => {
            let next = ray().last().and_then(|last| wrapped(size, last, direction));
            visit(if next.is_some_and(|next| board.get(next) == own) {
                Feature::Wrap(direction)
            } else {
                Feature::OffEdge(direction)
            });
        }
        _ => {}
    }
}

/// Visits all that a move tries.
pub fn of_move(board: &Board, square: Cell, colour: Side, mut visit: impl FnMut(Feature)) {
    let mut directions = 0;
    for direction in DIRECTIONS {
        of_line(board, square, colour, direction, |feature| {
            directions += usize::from(matches!(feature, Feature::Run { .. }));
            visit(feature);
        });
    }
    if directions > 1 {
        visit(Feature::Several(directions.min(4)));
    }
}

/// Whether an empty square lies between `square` and a piece of its colour, with the other's too.
pub fn has_gap(board: &Board, square: Cell, colour: Side) -> bool {
    let mut has_gap = false;
    of_move(board, square, colour, |feature| {
        has_gap |= matches!(feature, Feature::Gap(_) | Feature::Detached(_))
    });
    has_gap
}

/// Visits what a turn on `square` tried, and whether it came out right.
pub fn of_turn(turn: &Turn, square: Cell, mut visit: impl FnMut(Feature, bool)) {
    let mut right = turn.before.after(square, turn.side);
    // Whether a piece that flips nothing stays is the placing's business.
    right.set(square, turn.after.get(square));
    if right == turn.after {
        visit(Feature::Elsewhere, true);
        return of_move(&turn.before, square, turn.side, |feature| {
            visit(feature, true)
        });
    }
    let (mut unexplained, mut runs, mut are_runs_right) = (turn.after, 0, true);
    for direction in DIRECTIONS {
        let length = turn.before.run(square, turn.side, direction);
        let is_right = |next: Cell| right.get(next) == turn.after.get(next);
        let ray = || turn.before.ray(square, direction);
        let (is_run_right, is_rest_right) = (
            ray().take(length).all(is_right),
            ray().skip(length).all(is_right),
        );
        (runs, are_runs_right) = (
            runs + usize::from(length > 0),
            are_runs_right && is_run_right,
        );
        let mut is_rest_explained = false;
        of_line(&turn.before, square, turn.side, direction, |feature| {
            is_rest_explained |= !feature.is_flip();
            visit(
                feature,
                if feature.is_flip() {
                    is_run_right
                } else {
                    is_rest_right
                },
            );
        });
        for next in ray().take(if is_rest_explained {
            usize::MAX
        } else {
            length
        }) {
            unexplained.set(next, right.get(next));
        }
    }
    if runs > 1 {
        visit(Feature::Several(runs.min(4)), are_runs_right);
    }
    visit(Feature::Elsewhere, unexplained == right);
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Count {
    pub right: usize,
    pub wrong: usize,
}

/// How each feature has fared over many turns.
#[derive(Debug, Clone, Default)]
pub struct Record(pub BTreeMap<Feature, Count>);

impl Record {
    pub fn add(&mut self, turn: &Turn, square: Cell) {
        of_turn(turn, square, |feature, is_right| {
            let count = self.0.entry(feature).or_default();
            *if is_right {
                &mut count.right
            } else {
                &mut count.wrong
            } += 1;
        });
    }

    pub fn has_faults(&self) -> bool {
        self.0.values().any(|count| count.wrong > 0)
    }

    /// Whether the program can be expected to count this move's flips rightly.
    pub fn vouches_for(&self, board: &Board, square: Cell, colour: Side) -> bool {
        if !self.has_faults() {
            return true;
        }
        // A colour that never flips shows nothing of what it takes for a run.
        let mut is_sound = self.0.iter().any(|(feature, count)| {
            matches!(*feature, Feature::Coloured { colour: its, .. } if its == colour && count.right > 0)
        });
        of_move(board, square, colour, |feature| {
            is_sound &= self.0.get(&feature).is_some_and(|count| count.wrong == 0)
        });
        is_sound
    }

    /// Whether this move has a run of a kind that the program mostly flips.
    pub fn mostly_flips(&self, board: &Board, square: Cell, colour: Side) -> bool {
        DIRECTIONS.into_iter().any(|direction| {
            let mut is_so = board.run(square, colour, direction) > 0;
            of_line(board, square, colour, direction, |feature| {
                let count = self.0.get(&feature);
                is_so &= count.is_some_and(|it| it.right > 3 * it.wrong) || !feature.is_flip();
            });
            is_so
        })
    }
}

pub fn is_wrong(turn: &Turn, square: Cell) -> bool {
    let mut is_wrong = false;
    of_turn(turn, square, |_, is_right| is_wrong |= !is_right);
    is_wrong
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_that_never_flips_vouches_for_none_of_its_moves() {
        let (direction, mut record) = ((0, 1), Record::default());
        for (colour, right, wrong) in [(Side::First, 9, 0), (Side::Second, 0, 9)] {
            let count = Count { right, wrong };
            record
                .0
                .insert(Feature::Coloured { direction, colour }, count);
        }
        let vouches = |colour| record.vouches_for(&Board::new(8, 8), Cell::at(3, 3), colour);
        assert_eq!(Side::BOTH.map(vouches), [true, false]);
    }
}
