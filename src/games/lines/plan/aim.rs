//! What each game is for, and which games a goal calls for.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::adaptive::Wish;
use super::decoy::NearMiss;
use super::search::{Search, Setting, Sketch};
use crate::games::lines::{Goals, LAST_CELL_WINS, TIES, TURNS, VERDICTS, WHOLE_BOARD};
use crate::reference::lines::Direction;
use crate::reference::{Cell, Outcome, Side};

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
        form: NearMiss,
        side: Side,
    },
    Tie {
        last: Cell,
    },
    /// The last free cell wins. With no `last`, any cell may be that one.
    LastCell {
        direction: Direction,
        last: Option<Cell>,
    },
    /// `cell` is chosen when it is taken, which at the top of a column means that the column is full.
    Taken {
        cell: Cell,
        is_by_computer: bool,
    },
    /// What can be asked of a computer that cannot be steered.
    Wish(Wish),
}

/// The games that `goal` calls for when both sides' moves can be chosen, those that tell most first.
/// `is_thorough` is for a game of one size, which has time to finish every line with each of its cells.
pub fn planned(goals: &Goals, goal: &str, setting: &Setting, is_thorough: bool) -> Vec<Aim> {
    let (start, lines) = (&setting.start, setting.lines);
    let directions = |names: [&'static str; 4]| {
        Direction::ALL
            .into_iter()
            .filter(move |&direction| names[direction as usize] == goal)
    };
    let mut aims: Vec<Aim> = directions(goals.wins)
        .flat_map(|direction| wins(setting, direction, is_thorough))
        .collect();
    for direction in directions(goals.near_misses) {
        // With several sizes, they take turns at the two ends of a line that wraps.
        let is_due = |form: &NearMiss| match form {
            NearMiss::Wrapped { sign, .. } => is_thorough || (*sign > 0) == (lines.n % 2 == 1),
            _ => true,
        };
        for (index, form) in NearMiss::all(lines.n, direction).filter(is_due).enumerate() {
            let sides = if lines.falls {
                vec![Side::BOTH[(index + index / 2 + lines.n) % 2]]
            } else {
                Side::BOTH.to_vec()
            };
            aims.extend(sides.into_iter().map(|side| Aim::NearMiss {
                direction,
                form,
                side,
            }));
        }
    }
    let lasts = || start.free().filter(|cell| cell.row == 0 || !lines.falls);
    let taken = |is_by_computer: bool| {
        let cells = [0, start.columns() / 2, start.columns() - 1]
            .map(|at| Cell::at(if lines.falls { 0 } else { at }, at));
        // Some programs have code of its own for each cell.
        let others =
            lasts().filter(move |it| is_thorough && !is_by_computer && !cells.contains(it));
        cells.into_iter().chain(others).map(move |cell| Aim::Taken {
            cell,
            is_by_computer,
        })
    };
    if [TIES, goals.human_moves, goals.computer_moves].contains(&goal) {
        aims.extend(lasts().map(|last| Aim::Tie { last }));
    }
    match goal {
        LAST_CELL_WINS => {
            aims.extend(Direction::ALL.map(|direction| Aim::LastCell {
                direction,
                last: None,
            }));
            // A small board's test for a tie may list the cells, and leave one out.
            let direction = Direction::Row;
            let lasts = lasts().filter(|_| !lines.falls).map(Some);
            aims.extend(lasts.map(|last| Aim::LastCell { direction, last }));
        }
        _ if goal == goals.taken_cell => aims.extend(taken(false)),
        _ if goal == goals.computer_taken_cell && lines.falls => aims.extend(taken(true)),
        _ if [TURNS, VERDICTS, WHOLE_BOARD].contains(&goal) || goals.cleanup == Some(goal) => {
            aims.extend(
                Direction::ALL
                    .into_iter()
                    .flat_map(|direction| wins(setting, direction, false).into_iter().take(2)),
            );
            aims.extend(lasts().take(1).map(|last| Aim::Tie { last }));
        }
        _ => {}
    }
    aims
}

/// The same against a computer that goes where it likes. `is_thorough` asks for every line.
pub fn wished(goals: &Goals, goal: &str, setting: &Setting, is_thorough: bool) -> Vec<Aim> {
    let mut wishes = Vec::new();
    for direction in Direction::ALL {
        let lines = direction
            .lines(&setting.start, setting.lines.n)
            .into_iter()
            .rev()
            .map(|line| Wish::Line(direction, line));
        if goals.wins[direction as usize] == goal || goals.near_misses[direction as usize] == goal {
            wishes.extend(lines.take(if is_thorough { usize::MAX } else { 3 }));
        }
    }
    match goal {
        TIES => wishes.push(Wish::Ending(Outcome::Tie)),
        LAST_CELL_WINS => wishes.extend(is_thorough.then_some(Wish::LastCell)),
        _ if goal == goals.taken_cell => wishes.push(Wish::TakenCell),
        _ if goal == goals.computer_taken_cell && setting.lines.falls => {
            wishes.push(Wish::FullColumns)
        }
        _ if wishes.is_empty() => {
            wishes.extend(Side::BOTH.map(|side| Wish::Ending(Outcome::Win(side))))
        }
        _ => {}
    }
    wishes.into_iter().map(Aim::Wish).collect()
}

/// Every line for both sides, one finishing at each end, some once more from the middle, and a few that are too long. On a small
/// board, every cell of every line comes last for each side.
fn wins(setting: &Setting, direction: Direction, is_thorough: bool) -> Vec<Aim> {
    let (n, mut aims) = (setting.lines.n, Vec::new());
    for (index, line) in direction
        .lines(&setting.start, n)
        .into_iter()
        .rev()
        .enumerate()
    {
        let (one, other) = (Side::BOTH[index % 2], Side::BOTH[1 - index % 2]);
        let finishes: Vec<(usize, Side)> = match direction {
            _ if !setting.lines.falls => (0..n)
                .flat_map(|last| [(last, one), (last, other)])
                .collect(),
            Direction::Column => vec![(n - 1, one), (n - 1, other)],
            _ => [(n - 1, one), (0, other)]
                .into_iter()
                .chain((1..n - 1).map(|last| (last, one)).filter(|&(last, _)| {
                    is_thorough || (index % 3 == 0 && last == 1 + index / 3 % (n - 2))
                }))
                .collect(),
        };
        aims.extend(finishes.into_iter().map(|(last, side)| Aim::Win {
            direction,
            line: line.clone(),
            last,
            side,
        }));
    }
    // A check that wants exactly N misses a piece that joins two runs.
    let longer = direction
        .lines(&setting.start, n + 1)
        .into_iter()
        .rev()
        .filter(|_| direction != Direction::Column);
    // One that counts on one side alone still sees a gap beside a run that is long enough.
    let finishes = Side::BOTH.map(|side| (n / 2, side)).into_iter();
    let finishes = finishes.chain(is_thorough.then_some((1, Side::First)));
    aims.extend(longer.zip(finishes).map(|(line, (last, side))| Aim::Win {
        direction,
        line,
        last,
        side,
    }));
    aims
}

impl Aim {
    /// Both sides' moves, up to the one that matters. `None` if no legal game was found.
    pub fn plan(&self, setting: &Setting, seed: u64) -> Option<Vec<Cell>> {
        let mut sketches = self.sketches(setting);
        if !matches!(self, Self::Win { .. }) {
            sketches.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        sketches
            .iter()
            .filter_map(|sketch| Search::new(setting, sketch, seed))
            .take(PLACES)
            .find_map(Search::run)
    }

    fn sketches(&self, setting: &Setting) -> Vec<Sketch> {
        let (start, n) = (&setting.start, setting.lines.n);
        let ending = |last, side, fills_board| Sketch {
            cells: Vec::new(),
            last,
            side,
            wins: None,
            fills_board,
        };
        let win = |line: &[Cell], last, side, direction| Sketch {
            cells: line
                .iter()
                .filter(|&&cell| cell != last)
                .map(|&cell| (cell, Some(side)))
                .collect(),
            wins: Some(direction),
            ..ending(last, side, false)
        };
        match *self {
            Self::Win {
                direction,
                ref line,
                last,
                side,
            } => line
                .iter()
                .cycle()
                .skip(last)
                .take(n)
                .map(|&last| win(line, last, side, direction))
                .collect(),
            Self::NearMiss {
                direction,
                form,
                side,
            } => form.sketches(n, start, direction, side),
            Self::Tie { last } => vec![ending(last, setting.last_mover(), true)],
            Self::LastCell {
                direction,
                last: wanted,
            } => {
                let lines = direction.lines(start, n);
                let ends = lines
                    .iter()
                    .flat_map(|line| line.iter().map(move |&last| (line, last)));
                let sketch = |(line, last): (&Vec<Cell>, Cell)| Sketch {
                    fills_board: true,
                    ..win(line, last, setting.last_mover(), direction)
                };
                ends.filter(|(_, last)| last.row == 0 || !setting.lines.falls)
                    .filter(|(_, last)| wanted.is_none_or(|it| it == *last))
                    .map(sketch)
                    .collect()
            }
            // Each side may have code of its own, so each gets to try a cell of the other's.
            Self::Taken { cell, .. } => {
                vec![ending(
                    cell,
                    Side::BOTH[usize::from(cell.column == 0)],
                    false,
                )]
            }
            Self::Wish(_) => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::reference::{Board, connectn::Rules};

    fn settings() -> [Setting; 3] {
        [3, 4, 5].map(|n| Setting::new(Rules::lines(n), Rules::default().board(n), Side::First))
    }

    /// The last board and move of a plan. No earlier move may end the game.
    fn play_out(aim: &Aim, setting: &Setting) -> Option<(Board, Cell)> {
        let (mut board, mut last) = (setting.start, None);
        for (cell, side) in aim
            .plan(setting, 1)?
            .into_iter()
            .zip(Side::BOTH.into_iter().cycle())
        {
            assert_eq!(
                last.and_then(|last| setting.lines.outcome_after(&board, last)),
                None,
                "{aim:?}"
            );
            assert_eq!(board.landing(cell.column), Some(cell));
            (board, last) = (board.with(cell, side), Some(cell));
        }
        Some((board, last?))
    }

    #[test]
    fn all_414_wins_are_planned_in_one_direction_alone() {
        let mut reached = BTreeSet::new();
        for setting in settings() {
            for aim in Direction::ALL
                .into_iter()
                .flat_map(|direction| wins(&setting, direction, false))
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
                let (board, cell) = play_out(&aim, &setting).unwrap();
                assert!(
                    cell == line[last] && line.iter().all(|&cell| board.get(cell) == Some(side))
                );
                assert!(setting.lines.through(&board, cell, side).eq([direction]));
                reached.extend((line.len() == setting.lines.n).then_some((line, side)));
            }
        }
        assert_eq!(reached.len(), 414);
    }

    #[test]
    fn ties_end_in_every_column_the_last_cell_can_win_and_near_misses_end_nothing() {
        for setting in settings() {
            let outcome = |aim| {
                play_out(&aim, &setting).map(|(board, cell)| {
                    (board.is_full(), setting.lines.outcome_after(&board, cell))
                })
            };
            for column in 0..setting.start.columns() {
                assert_eq!(
                    outcome(Aim::Tie {
                        last: Cell::at(0, column)
                    }),
                    Some((true, Some(Outcome::Tie)))
                );
            }
            let wins: BTreeSet<_> = Direction::ALL
                .into_iter()
                .filter_map(|direction| {
                    outcome(Aim::LastCell {
                        direction,
                        last: None,
                    })
                })
                .collect();
            assert_eq!(wins, [(true, Some(Outcome::Win(Side::Second)))].into());
            for form in NearMiss::all(setting.lines.n, Direction::Row) {
                assert_eq!(
                    outcome(Aim::NearMiss {
                        direction: Direction::Row,
                        form,
                        side: Side::First
                    }),
                    Some((false, None))
                );
            }
        }
    }
}
