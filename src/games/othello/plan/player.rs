//! Chooses the humans' moves, to serve one game's purpose.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::endgame::{self, Endgame};
use super::passing::Passing;
use super::target::Target;
use super::wipeout;
use crate::error::Result;
use crate::games::othello::patterns::{self, Feature};
use crate::referee::learn::IdleMove;
use crate::referee::play::{Deed, LiveGame, Log, Steer, Stop, Turn};
use crate::referee::talk::offers;
use crate::reference::othello::{DIRECTIONS, Discs};
use crate::reference::{Board, Cell, Outcome, Side, Step};

/// Squares typed in a row without effect, after which a game is left.
const MOST_FUTILE_TURNS: usize = 10;

#[derive(Debug, Clone, PartialEq)]
pub enum Purpose {
    /// Random moves, to the end.
    Wander,
    /// The same for a seeded case. Snapshots hold its moves, so they must never change.
    Seeded,
    /// Tries these features, and leaves when it has done what it can.
    Hunt(Vec<Feature>),
    Result(Outcome),
    /// Between two humans, this side takes every piece within a few moves.
    Wipeout(Side),
    /// One side only forfeits, so that the game is soon blocked.
    Idle,
    /// Forfeits among the pieces, where a faulty count may find something to flip.
    Crowd,
    /// Leaves the other side as few moves as it can.
    Starve,
    /// The same few moves whatever the seed, to see the computer's replies vary.
    Repeat,
    /// Flips the most and never forfeits by choice: the yardstick for a smart computer.
    Greedy,
}

/// The most turns that a program which counts them can have counted.
pub fn turns_at_most(log: &Log, humans: usize) -> usize {
    match humans {
        0 => (log.turns.len() + 1).max(log.replies.iter().map(|reply| reply.sights.len()).sum()),
        1 => (2 * log.turns.iter().filter(|turn| turn.is_human()).count() + 1).max(log.turns.len()),
        _ => log.turns.len(),
    }
}

/// Whether a square was typed before turn `at` without effect. Some programs take it for a taken one then.
pub fn was_forfeited(log: &Log, at: usize, square: Cell) -> bool {
    log.turns[..at]
        .iter()
        .any(|turn| turn.typed == Some(square) && turn.deed == Deed::Nothing)
}

/// The human turns at the end of the game that changed nothing.
pub fn futile_turns(log: &Log) -> impl Iterator<Item = &Turn> {
    log.turns
        .iter()
        .rev()
        .take_while(|turn| turn.deed == Deed::Nothing)
        .filter(|turn| turn.is_human())
}

/// What was found to pass the turn, or else what the opening or the last reply says to type for that.
fn way_to_pass(log: &Log, passing: &Passing) -> Option<Vec<String>> {
    if let Passing::ByTyping(lines) = passing {
        return Some(lines.clone());
    }
    let replies = log.replies.first().into_iter().chain(log.replies.last());
    replies
        .flat_map(|reply| &reply.lines)
        .find_map(|line| Some(vec![offers::pass(line)?]))
}

pub struct Player {
    purpose: Purpose,
    rng: ChaCha8Rng,
    /// A loop of 64 turns traps a human at a full board, unless some early turns are forfeited.
    forfeits_due: usize,
    /// The number of turns after which the program stops, if it counts them.
    turn_limit: Option<usize>,
    target: Option<Target>,
    /// Where the mover's piece and the other side's have stood, around a square that was forfeited.
    crowds: Vec<[Step; 2]>,
    shuns_gaps: bool,
    /// The squares of a wipeout, once they are found.
    line: Option<Vec<Cell>>,
}

impl Player {
    pub fn new(purpose: &Purpose, seed: u64, turn_limit: Option<usize>) -> Self {
        let forfeits_due = match purpose {
            Purpose::Wander | Purpose::Seeded | Purpose::Starve => 4 + 2 * (seed >> 8 & 1) as usize,
            Purpose::Result(_) => 4 + usize::from(turn_limit.is_some_and(|limit| limit > 64)) * 2,
            _ => 0,
        };
        Self {
            purpose: purpose.clone(),
            rng: ChaCha8Rng::seed_from_u64(seed),
            forfeits_due,
            turn_limit,
            target: None,
            crowds: Vec::new(),
            shuns_gaps: false,
            line: None,
        }
    }

    /// Such a player leaves alone a square that has a gap in line with it, while there is another.
    pub fn shunning_gaps(self, shuns_gaps: bool) -> Self {
        Self { shuns_gaps, ..self }
    }

    /// Plays until the purpose is served or the game stops.
    pub fn play(mut self, mut game: LiveGame, passing: &Passing) -> Result<Log> {
        // The board on which the last passes were typed, and how many.
        let mut passes = (game.log.board, 0);
        while game.is_on() && game.mode.humans > 0 {
            let (log, futile) = (&game.log, futile_turns(&game.log).count());
            let is_stuck = log.board.is_over() || (futile > 0 && !log.board.can_move(game.mover));
            let passed = if passes.0 == log.board { passes.1 } else { 0 };
            if is_stuck
                && passed < 2
                && !game.is_in_doubt()
                && let Some(lines) = way_to_pass(log, passing)
            {
                passes = (log.board, passed + 1);
                game.type_lines(&lines, None, &Steer::default())?;
                continue;
            }
            let may_count_turns = game.mode.idle_move != IdleMove::IsAskedAgain
                && turns_at_most(log, game.mode.humans) <= log.board.area() + 7;
            if log.board.is_over()
                && (log.board.is_full() || game.is_in_doubt() || (futile > 2 && !may_count_turns))
            {
                break;
            }
            if (futile >= MOST_FUTILE_TURNS && !(log.board.is_over() && may_count_turns))
                || log.turns.len() > 3 * log.board.area()
            {
                if game.may_be_over() && !log.board.is_over() {
                    break;
                }
                game.log.stop = if log.board.is_over() {
                    Stop::PlayedOn
                } else {
                    Stop::Left
                };
                return Ok(game.close());
            }
            let Some(square) = self.choose(&game) else {
                break;
            };
            game.play(square, &Steer::default())?;
        }
        game.finish()
    }

    fn choose(&mut self, game: &LiveGame) -> Option<Cell> {
        let (log, board, mover) = (&game.log, &game.log.board, game.mover);
        let tries = |square: Cell| {
            futile_turns(log)
                .filter(|turn| turn.typed == Some(square))
                .count()
        };
        let is_dead = |square: Cell| {
            log.turns
                .iter()
                .filter(|turn| turn.typed == Some(square) && turn.deed == Deed::Nothing)
                .count()
                > 2
        };
        let moves_of = |side| {
            board
                .moves(side)
                .filter(|&square| {
                    !is_dead(square) && tries(square) < 2 - usize::from(game.is_mover_known)
                })
                .collect::<Vec<_>>()
        };
        // Where moves are picked from a list, only one that it offers can show a faulty check.
        let is_offered_wrongly = |&square: &Cell| {
            game.lists(square) && board.flips(square, mover) == 0 && tries(square) == 0
        };
        if game.is_mover_known
            && let Some(square) = board.cells().find(is_offered_wrongly)
        {
            return Some(square);
        }
        let mut moves = moves_of(mover);
        let is_clear = |&square: &Cell| !patterns::has_gap(board, square, mover);
        if self.shuns_gaps && moves.iter().any(is_clear) {
            moves.retain(is_clear);
        }
        if !game.is_mover_known
            && game.mode.humans == 2
            && !log.turns.is_empty()
            && self.purpose != Purpose::Seeded
        {
            // The next piece will show whose turn it is, so a square that suits both sides is best.
            let others = moves_of(mover.other());
            let best = moves.iter().chain(&others).min_by_key(|&&square| {
                (
                    !(moves.contains(&square) && others.contains(&square)),
                    tries(square),
                )
            });
            return best.copied().or_else(|| self.forfeit(game));
        }
        // Two forfeits running end some programs' games, and a side with few pieces can be wiped out.
        let has_just_moved = log.turns.last().is_some_and(|turn| turn.placed().is_some());
        let may_forfeit = game.mode.idle_move != IdleMove::IsAskedAgain
            && has_just_moved
            && board.can_move(mover.other());
        let is_time = log.turns.len() > 5 && board.count(mover) > 4 && self.rng.random_bool(0.6);
        if self.forfeits_due > 0 && may_forfeit && is_time {
            self.forfeits_due -= 1;
            moves.clear();
        }
        let chosen = match self.purpose {
            Purpose::Repeat if log.replies.len() > 4 => return None,
            Purpose::Hunt(_) => return self.hunt(game, &moves, may_forfeit),
            Purpose::Wipeout(_) if board.is_over() => None,
            Purpose::Wipeout(winner) => return self.wipe_out(game, winner),
            Purpose::Crowd if log.turns.len() + 12 > board.area() => return None,
            Purpose::Crowd => (may_forfeit && game.is_mover_known && board.count(mover) > 3)
                .then(|| self.crowded(game))
                .flatten()
                .or_else(|| moves.choose(&mut self.rng).copied()),
            Purpose::Idle
                if (game.mode.humans == 1 || mover == Side::First)
                    && futile_turns(log).count() < 2
                    && game.mode.idle_move != IdleMove::IsAskedAgain =>
            {
                None
            }
            Purpose::Wander | Purpose::Seeded | Purpose::Idle => {
                moves.choose(&mut self.rng).copied()
            }
            Purpose::Repeat => moves.first().copied(),
            Purpose::Greedy => self.best(&moves, |square| board.flips(square, mover) as i32),
            Purpose::Starve => self.best(&moves, |square| {
                worth(board, square)
                    - 4 * board.after(square, mover).moves(mover.other()).count() as i32
            }),
            Purpose::Result(Outcome::Win(winner)) => self.best(&moves, |square| {
                worth(board, square) * if winner == mover { 1 } else { -1 }
            }),
            Purpose::Result(Outcome::Tie) => self.level(game, &moves),
        };
        chosen.or_else(|| self.forfeit(game))
    }

    fn best(&mut self, moves: &[Cell], worth: impl Fn(Cell) -> i32) -> Option<Cell> {
        moves
            .iter()
            .map(|&square| (worth(square), self.rng.random::<u32>(), square))
            .max()
            .map(|(.., square)| square)
    }

    /// A square that flips nothing: where it can, a fresh one that suits neither side.
    fn forfeit(&mut self, game: &LiveGame) -> Option<Cell> {
        let (log, board) = (&game.log, &game.log.board);
        let idle = board
            .free()
            .filter(|&square| board.flips(square, game.mover) == 0);
        let is_fresh = |square: &Cell| !was_forfeited(log, log.turns.len(), *square);
        let for_both = idle
            .clone()
            .filter(|&square| board.flips(square, game.mover.other()) == 0);
        let is_seeded = self.purpose == Purpose::Seeded;
        let forfeits = log
            .turns
            .iter()
            .filter(|turn| turn.is_human() && turn.deed == Deed::Nothing)
            .count();
        // Going back to a square shows whether its forfeit has left it free.
        let again = for_both
            .clone()
            .find(|square| is_seeded && forfeits == 2 && !is_fresh(square));
        again
            .or_else(|| for_both.filter(is_fresh).choose(&mut self.rng))
            .or_else(|| idle.clone().find(|square| !is_seeded && is_fresh(square)))
            .or_else(|| idle.choose(&mut self.rng))
            .or_else(|| board.free().choose(&mut self.rng))
    }

    /// A square that flips nothing, with the mover's piece and the other side's in new places around it.
    fn crowded(&mut self, game: &LiveGame) -> Option<Cell> {
        let (log, board) = (&game.log, &game.log.board);
        let news = |square: Cell| -> Vec<[Step; 2]> {
            let around = |side| {
                let holds = move |&step: &Step| {
                    (board.along(square, step, 1)).is_some_and(|next| board.get(next) == Some(side))
                };
                DIRECTIONS.into_iter().filter(holds)
            };
            let pairs = around(game.mover)
                .flat_map(|own| around(game.mover.other()).map(move |other| [own, other]));
            pairs.filter(|pair| !self.crowds.contains(pair)).collect()
        };
        let is_idle = |&square: &Cell| {
            board.flips(square, game.mover) == 0 && !was_forfeited(log, log.turns.len(), square)
        };
        let idle = board.free().filter(is_idle);
        let (square, pairs) = idle
            .map(|square| (square, news(square)))
            .max_by_key(|(_, pairs)| pairs.len())?;
        self.crowds.extend(&pairs);
        (!pairs.is_empty()).then_some(square)
    }

    /// The game is left as soon as a turn goes otherwise than planned.
    fn wipe_out(&mut self, game: &LiveGame, winner: Side) -> Option<Cell> {
        let (log, mover) = (&game.log, game.mover);
        if log.turns.is_empty() {
            self.line = wipeout::line(&log.board, mover, winner);
        }
        let is_as_planned = log.turns.iter().all(|turn| turn.is_lawful);
        let square = self.line.as_ref()?.get(log.turns.len())?;
        Some(*square).filter(|_| is_as_planned)
    }

    /// Keeps the counts close, and near the end searches for a tie.
    fn level(&mut self, game: &LiveGame, moves: &[Cell]) -> Option<Cell> {
        let (board, mover) = (&game.log.board, game.mover);
        let turns = self.turn_limit.map_or(usize::MAX, |limit| {
            limit.saturating_sub(game.log.turns.len())
        });
        if !moves.is_empty() && board.free().count().min(turns) <= endgame::HORIZON {
            let computer = (game.mode.humans == 1).then_some(mover.other());
            if let Some(square) = Endgame::new(computer)
                .towards_tie(board, mover, turns)
                .filter(|square| moves.contains(square))
            {
                return Some(square);
            }
        }
        self.best(moves, |square| {
            let next = board.after(square, mover);
            -((next.count(mover) as i32 - next.count(mover.other()) as i32 - 3).abs() / 3)
        })
    }

    fn hunt(&mut self, game: &LiveGame, moves: &[Cell], may_forfeit: bool) -> Option<Cell> {
        let (log, board, mover) = (&game.log, &game.log.board, game.mover);
        let Purpose::Hunt(wanted) = &mut self.purpose else {
            return None;
        };
        for turn in log.turns.iter().rev().take(3) {
            if let Some(square) = turn.placed().or(turn.typed) {
                patterns::of_move(&turn.before, square, turn.side, |feature| {
                    wanted.retain(|&other| other != feature)
                });
            }
        }
        if wanted.is_empty() || log.turns.len() + 6 > board.area() || board.is_over() {
            return None;
        }
        let news = |square: Cell| {
            let mut count = 0;
            patterns::of_move(board, square, mover, |feature| {
                count += usize::from(wanted.contains(&feature))
            });
            count
        };
        let is_ready = |target: &&Target| {
            target.colour == mover
                && target.distance(board) == Some(0)
                && !was_forfeited(log, log.turns.len(), target.square)
        };
        let spoils = |square: Cell| {
            self.target
                .as_ref()
                .is_some_and(|target| target.distance(&board.after(square, mover)).is_none())
        };
        let lucky = || {
            moves
                .iter()
                .copied()
                .filter(|&square| news(square) > 0 && !spoils(square))
                .max_by_key(|&square| news(square))
        };
        if let Some(square) = self
            .target
            .as_ref()
            .filter(is_ready)
            .map(|target| target.square)
            .or_else(lucky)
        {
            self.target.take_if(|target| target.square == square);
            return Some(square);
        }
        if self.target.as_ref().is_none_or(|target| {
            target.distance(board).is_none() || was_forfeited(log, log.turns.len(), target.square)
        }) {
            let colours = if game.mode.humans == 2 {
                &Side::BOTH[..]
            } else {
                &[mover]
            };
            self.target = wanted
                .iter()
                .take(6)
                .find_map(|&feature| Target::choose(feature, board, colours, &mut self.rng));
            wanted.rotate_left(1);
        }
        let Some(target) = self.target.clone() else {
            return moves
                .choose(&mut self.rng)
                .copied()
                .or_else(|| self.forfeit(game));
        };
        let nearness = |board: &Board| target.distance(board).map_or(-1000, |distance| -distance);
        let best = self.best(moves, |square| nearness(&board.after(square, mover)));
        let is_setback =
            best.is_none_or(|square| nearness(&board.after(square, mover)) < nearness(board));
        best.filter(|_| !(is_setback && may_forfeit))
            .or_else(|| self.forfeit(game))
    }
}

/// How far a square is from the nearest edge, and from the nearest one across it.
pub fn rim(board: &Board, square: Cell) -> (usize, usize) {
    let [row, column] =
        [square.row, square.column].map(|index| index.min(board.rows() - 1 - index));
    (row.min(column), row.max(column))
}

/// Corners are good, their neighbours bad, and other edges fair.
fn worth(board: &Board, square: Cell) -> i32 {
    match rim(board, square) {
        (0, 0) => 40,
        (1, 1) => -20,
        (0, 1) => -8,
        (0, _) => 5,
        (1, _) => -2,
        _ => 0,
    }
}
