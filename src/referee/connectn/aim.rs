//! What each planned game is for, and which games a case calls for.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::game::Game;
use super::near_miss::{Form, near_miss};
use super::planner::{self, Limits, Sketch};
use crate::reference::connectn::{Board, Cell, Direction, Outcome, Side};
use crate::suite::ConnectNGoal as Goal;

/// How many places a near miss or a last-cell win is tried in before it is given up.
const PLACES: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    /// `side` completes `line`, with its `last`-th cell if that can be done.
    Win {
        direction: Direction,
        line: Vec<Cell>,
        last: usize,
        side: Side,
    },
    NearMiss {
        direction: Direction,
        form: Form,
        side: Side,
    },
    Tie {
        column: usize,
    },
    LastCell {
        direction: Direction,
    },
    /// `side` chooses `column` when it is full.
    FullColumn {
        side: Side,
        column: usize,
    },
    /// Both sides' columns, from a case.
    Script(Vec<usize>),
    /// What can be asked of a computer that cannot be steered.
    Loose(Loose),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loose {
    /// Either side completes this line.
    Line(Direction, Vec<Cell>),
    /// The human draws out the game until it ends in this way.
    Ending(Outcome),
    LastCell,
    /// The human chooses a full column.
    FullColumn,
    /// The computer moves, many times, while a column is full.
    Crowded,
}

pub fn wins_goal(direction: Direction) -> Goal {
    match direction {
        Direction::Row => Goal::EveryRow,
        Direction::Column => Goal::EveryVertical,
        Direction::RightDiagonal => Goal::EveryRightDiagonal,
        Direction::LeftDiagonal => Goal::EveryLeftDiagonal,
    }
}

pub fn near_misses_goal(direction: Direction) -> Goal {
    match direction {
        Direction::Row => Goal::RowNearMisses,
        Direction::Column => Goal::VerticalNearMisses,
        Direction::RightDiagonal => Goal::RightDiagonalNearMisses,
        Direction::LeftDiagonal => Goal::LeftDiagonalNearMisses,
    }
}

pub fn direction_of(goal: Goal, family: fn(Direction) -> Goal) -> Option<Direction> {
    Direction::ALL
        .into_iter()
        .find(|&direction| family(direction) == goal)
}

/// The games that `goal` calls for on `board`, when the computer can be steered.
pub fn planned(goal: Goal, board: &Board) -> Vec<Aim> {
    if let Some(direction) = direction_of(goal, wins_goal) {
        return wins(board, direction);
    }
    if let Some(direction) = direction_of(goal, near_misses_goal) {
        return near_misses(board, direction);
    }
    let ties = (0..board.columns()).map(|column| Aim::Tie { column });
    let full = |side| {
        [0, board.columns() / 2, board.columns() - 1]
            .map(|column| Aim::FullColumn { side, column })
            .to_vec()
    };
    match goal {
        Goal::Ties | Goal::EveryColumn | Goal::ComputerColumns => ties.collect(),
        Goal::LastCellWins => Direction::ALL
            .map(|direction| Aim::LastCell { direction })
            .to_vec(),
        Goal::HumanFullColumn => full(Side::Human),
        Goal::ComputerFullColumn => full(Side::Computer),
        Goal::Turns | Goal::Verdicts | Goal::FreedMemory | Goal::WholeBoard => {
            let first_wins = Direction::ALL
                .into_iter()
                .flat_map(|direction| wins(board, direction).into_iter().take(2));
            first_wins.chain(ties.take(1)).collect()
        }
        _ => Vec::new(),
    }
}

/// The same, when it cannot. Ties are sought on the largest board alone, where they are likeliest.
pub fn loose(goal: Goal, board: &Board, is_largest: bool) -> Vec<Aim> {
    let lines = |direction| {
        board
            .lines(direction, board.n())
            .into_iter()
            .map(move |line| Loose::Line(direction, line))
    };
    let endings = || {
        Side::BOTH
            .map(|side| Loose::Ending(Outcome::Win(side)))
            .to_vec()
    };
    let aims = match (
        direction_of(goal, wins_goal),
        direction_of(goal, near_misses_goal),
        goal,
    ) {
        (Some(direction), ..) => lines(direction).collect(),
        (_, Some(direction), _) => lines(direction).take(2).collect(),
        (.., Goal::Ties) if is_largest => vec![Loose::Ending(Outcome::Tie)],
        (.., Goal::LastCellWins) if is_largest => vec![Loose::LastCell],
        (.., Goal::HumanFullColumn) if is_largest => vec![Loose::FullColumn],
        (.., Goal::ComputerFullColumn) if is_largest => vec![Loose::Crowded],
        (.., Goal::EveryColumn | Goal::ComputerColumns) => lines(Direction::Column).collect(),
        (.., Goal::Turns | Goal::Verdicts | Goal::FreedMemory | Goal::WholeBoard) => endings(),
        _ => Vec::new(),
    };
    aims.into_iter().map(Aim::Loose).collect()
}

/// Every line for both sides, each finishing at its own end, and once more from the middle.
fn wins(board: &Board, direction: Direction) -> Vec<Aim> {
    let n = board.n();
    let mut aims = Vec::new();
    for (index, line) in board.lines(direction, n).into_iter().enumerate() {
        let (one, other) = (Side::BOTH[index % 2], Side::BOTH[1 - index % 2]);
        let finishes = match direction {
            Direction::Column => vec![(n - 1, one), (n - 1, other)],
            _ => vec![
                (n - 1, one),
                (0, other),
                (1 + index / 2 % (n - 2).max(1), one),
            ],
        };
        aims.extend(finishes.into_iter().map(|(last, side)| Aim::Win {
            direction,
            line: line.clone(),
            last,
            side,
        }));
    }
    aims
}

fn near_misses(board: &Board, direction: Direction) -> Vec<Aim> {
    let n = board.n();
    let broken = (0..n).map(|at| (n, at)).chain([(n + 1, n / 2)]);
    let forms = broken
        .flat_map(|(length, at)| {
            [false, true].map(|is_blocked| Form::Broken {
                length,
                at,
                is_blocked,
            })
        })
        .chain([-1, 1].map(|sign| Form::AtEdge { sign }))
        .chain([-1, 0, 1].map(|shift| Form::Wrapped { shift }));
    let aim = |(index, form): (usize, Form)| Aim::NearMiss {
        direction,
        form,
        side: Side::BOTH[(index + index / 2 + n) % 2],
    };
    forms.enumerate().map(aim).collect()
}

impl Aim {
    /// Both sides' columns, up to the move that matters. `None` if no legal game was found.
    pub fn plan(&self, start: &Board, limits: &Limits, seed: u64) -> Option<Vec<usize>> {
        if let Self::Script(moves) = self {
            return Some(moves.clone());
        }
        let mut sketches = self.sketches(start);
        if !matches!(self, Self::Win { .. }) {
            sketches.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        let possible = sketches
            .iter()
            .filter(|sketch| planner::is_possible(start, sketch, limits));
        possible
            .take(PLACES)
            .find_map(|sketch| planner::plan(start, sketch, limits, seed))
    }

    fn sketches(&self, start: &Board) -> Vec<Sketch> {
        let top = start.rows() - 1;
        match *self {
            Self::Win {
                direction,
                ref line,
                last,
                side,
            } => {
                let finishes = line.iter().cycle().skip(last).take(line.len());
                finishes
                    .map(|&last| Sketch::win(line, last, side, direction))
                    .collect()
            }
            Self::NearMiss {
                direction,
                form,
                side,
            } => form
                .placings(start, direction, side)
                .into_iter()
                .flat_map(|cells| near_miss(cells, side))
                .collect(),
            Self::Tie { column } => vec![Sketch::tie(start, column)],
            Self::LastCell { direction } => {
                let lines = start.lines(direction, start.n());
                let ends = lines.iter().flat_map(|line| {
                    line.iter()
                        .filter(|cell| cell.row == top)
                        .map(move |&last| (line, last))
                });
                let sketch = |(line, last): (&Vec<Cell>, Cell)| Sketch {
                    fills_board: true,
                    ..Sketch::win(line, last, planner::last_mover(start), direction)
                };
                ends.map(sketch).collect()
            }
            Self::FullColumn { column, .. } => {
                vec![Sketch {
                    cells: Vec::new(),
                    last: Cell { row: top, column },
                    side: Side::Computer,
                    wins: None,
                    fills_board: false,
                }]
            }
            Self::Script(_) | Self::Loose(_) => Vec::new(),
        }
    }
}

impl Loose {
    pub fn is_met_by(&self, game: &Game) -> bool {
        let Some(&(side, last)) = game.moves.last() else {
            return false;
        };
        match self {
            Self::Line(direction, line) => {
                line.contains(&last)
                    && line.iter().all(|&cell| game.board.get(cell) == Some(side))
                    && game.board.lines_through(last, side).eq([*direction])
            }
            Self::Ending(outcome) => game.outcome() == Some(*outcome),
            Self::LastCell => game.board.is_full() && game.outcome() != Some(Outcome::Tie),
            Self::FullColumn => game.was_full || !game.lost_turns.is_empty(),
            Self::Crowded => {
                let crowded = game
                    .moves
                    .iter()
                    .skip_while(|(_, cell)| cell.row + 1 < game.board.rows());
                crowded.count() >= 2 * game.board.columns()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::reference::connectn::Rules;

    /// The last move of a plan, which must be the first to end the game.
    fn play_out(aim: &Aim, board: &mut Board) -> Option<(Side, Cell)> {
        let moves = aim.plan(board, &Limits::default(), 1)?;
        let mut last = None;
        for (column, side) in moves.into_iter().zip(Side::BOTH.into_iter().cycle()) {
            assert_eq!(
                last.and_then(|(_, cell)| board.outcome_after(cell)),
                None,
                "{aim:?}"
            );
            last = Some((side, board.drop_piece(column, side).unwrap()));
        }
        last
    }

    fn boards() -> [Board; 3] {
        [3, 4, 5].map(|n| Rules::default().board(n))
    }

    #[test]
    fn all_414_wins_are_planned_in_one_direction_alone() {
        let (mut reached, mut elsewhere) = (BTreeSet::new(), 0);
        for start in boards() {
            for aim in Direction::ALL
                .into_iter()
                .flat_map(|direction| wins(&start, direction))
            {
                let Aim::Win {
                    direction,
                    line,
                    last,
                    side,
                } = aim.clone()
                else {
                    unreachable!()
                };
                let mut board = start.clone();
                let (mover, cell) = play_out(&aim, &mut board).unwrap();
                assert!(mover == side && line.iter().all(|&cell| board.get(cell) == Some(side)));
                assert!(board.lines_through(cell, side).eq([direction]));
                elsewhere += usize::from(cell != line[last]);
                reached.insert((line, side));
            }
        }
        assert_eq!((reached.len(), elsewhere), (414, 0));
    }

    #[test]
    fn ties_end_in_every_column_and_the_last_cell_can_win() {
        for start in boards() {
            let outcome = |aim: Aim| {
                let mut board = start.clone();
                let (_, cell) = play_out(&aim, &mut board)?;
                assert!(board.is_full());
                board.outcome_after(cell)
            };
            for aim in planned(Goal::Ties, &start) {
                assert_eq!(outcome(aim), Some(Outcome::Tie));
            }
            let wins: Vec<_> = planned(Goal::LastCellWins, &start)
                .into_iter()
                .filter_map(outcome)
                .collect();
            assert!(
                !wins.is_empty()
                    && wins
                        .iter()
                        .all(|&outcome| outcome == Outcome::Win(Side::Computer))
            );
        }
    }

    #[test]
    fn near_misses_end_nothing() {
        for start in boards() {
            for aim in near_misses(&start, Direction::Row) {
                let mut board = start.clone();
                let (_, cell) = play_out(&aim, &mut board).unwrap();
                assert_eq!(board.outcome_after(cell), None);
            }
        }
    }
}
