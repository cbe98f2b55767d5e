//! Chooses the humans' moves, to serve one game's purpose.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::endgame::{self, Endgame};
use super::flips::{self, Feature};
use super::game::{Deed, Game};
use super::hunt::Quarry;
use crate::reference::othello::{Board, Colour, Square};

#[derive(Debug, Clone, PartialEq)]
pub enum Purpose {
    /// Random moves, to the end.
    Wander,
    /// Tries these features, and leaves when it has done what it can.
    Hunt(Vec<Feature>),
    /// Plays for this winner, or for a tie.
    Result(Option<Colour>),
    /// One side only forfeits, so that the game is soon blocked.
    Idle,
    /// Leaves the other side as few moves as it can.
    Starve,
    /// The same few moves whatever the seed, to see the computer's replies vary.
    Repeat,
    /// Flips the most and never forfeits by choice: the yardstick for a smart computer.
    Greedy,
}

pub struct Player {
    purpose: Purpose,
    rng: ChaCha8Rng,
    /// A loop of 64 turns traps a human at a full board, unless some early turns are forfeited.
    forfeits_due: usize,
    /// The number of turns after which the program stops, if it counts them.
    turn_limit: Option<usize>,
    quarry: Option<Quarry>,
}

impl Player {
    pub fn new(purpose: &Purpose, seed: u64, turn_limit: Option<usize>) -> Self {
        let forfeits_due = match purpose {
            Purpose::Wander | Purpose::Starve => 4 + 2 * (seed >> 8 & 1) as usize,
            Purpose::Result(_) => 4 + usize::from(turn_limit.is_some_and(|limit| limit > 64)) * 2,
            _ => 0,
        };
        Self {
            purpose: purpose.clone(),
            rng: ChaCha8Rng::seed_from_u64(seed),
            forfeits_due,
            turn_limit,
            quarry: None,
        }
    }

    pub fn choose(&mut self, game: &Game) -> Option<Square> {
        let (board, mover) = (&game.board, game.mover);
        let refusals = game
            .turns
            .iter()
            .rev()
            .take_while(|turn| matches!(turn.deed, Deed::Refused(_)))
            .count();
        let mut moves: Vec<Square> = board
            .moves(mover)
            .filter(|&square| !was_turned_down(game, square))
            .collect();
        if refusals > 12 || (refusals > 2 && moves.is_empty()) {
            return None;
        }
        // Two forfeits running end some programs' games, and a side with few pieces can be wiped out.
        let may_forfeit = refusals == 0 && !game.just_forfeited() && board.can_move(mover.other());
        let is_time = game.turns.len() > 5 && board.count(mover) > 4 && self.rng.random_bool(0.6);
        if self.forfeits_due > 0 && may_forfeit && is_time {
            self.forfeits_due -= 1;
            moves.clear();
        }
        let chosen = match self.purpose {
            Purpose::Repeat if game.replies.len() > 6 => return None,
            Purpose::Hunt(_) => return self.hunt(game, &moves, may_forfeit),
            Purpose::Idle if game.humans == 1 || mover == Colour::Black => {
                moves.first().copied().filter(|_| refusals > 0)
            }
            Purpose::Wander | Purpose::Idle => moves.choose(&mut self.rng).copied(),
            Purpose::Repeat => moves.first().copied(),
            Purpose::Greedy => self.best(&moves, |square| board.flips(square, mover) as i32),
            Purpose::Starve => self.best(&moves, |square| {
                worth(board, square)
                    - 4 * board.after(square, mover).moves(mover.other()).count() as i32
            }),
            Purpose::Result(Some(winner)) => self.best(&moves, |square| {
                worth(board, square) * if winner == mover { 1 } else { -1 }
            }),
            Purpose::Result(None) => self.level(game, &moves),
        };
        chosen.or_else(|| self.forfeit(game))
    }

    fn best(&mut self, moves: &[Square], worth: impl Fn(Square) -> i32) -> Option<Square> {
        let rated: Vec<(i32, u32, Square)> = moves
            .iter()
            .map(|&square| (worth(square), self.rng.random(), square))
            .collect();
        rated.into_iter().max().map(|(.., square)| square)
    }

    /// A square that flips nothing: where it can, for either side, in case the turn has passed unseen.
    fn forfeit(&mut self, game: &Game) -> Option<Square> {
        let (board, mover) = (&game.board, game.mover);
        let idle = || {
            board
                .free_squares()
                .filter(|&square| board.flips(square, mover) == 0 && !game.dead.contains(&square))
        };
        let for_both = || idle().filter(|&square| board.flips(square, mover.other()) == 0);
        // Going back to a square shows whether its forfeit has left it free.
        let again = for_both().find(|square| {
            game.forfeited.len() == 2 && game.dead.is_empty() && game.forfeited.contains(square)
        });
        let fresh = again.or_else(|| {
            for_both()
                .filter(|square| !game.forfeited.contains(square))
                .choose(&mut self.rng)
        });
        fresh.or_else(|| idle().choose(&mut self.rng)).or_else(|| {
            board
                .free_squares()
                .find(|square| !game.dead.contains(square))
        })
    }

    /// Keeps the counts close, and near the end searches for a tie.
    fn level(&mut self, game: &Game, moves: &[Square]) -> Option<Square> {
        let (board, mover) = (&game.board, game.mover);
        let turns = self
            .turn_limit
            .map_or(usize::MAX, |limit| limit.saturating_sub(game.turns_taken()));
        if !moves.is_empty() && board.free_squares().count().min(turns) <= endgame::HORIZON {
            let computer = (game.humans == 1).then_some(mover.other());
            if let Some(square) = Endgame::new(computer).towards_tie(board, mover, turns) {
                return Some(square);
            }
        }
        self.best(moves, |square| {
            let next = board.after(square, mover);
            -((next.count(mover) as i32 - next.count(mover.other()) as i32 - 3).abs() / 3)
        })
    }

    fn hunt(&mut self, game: &Game, moves: &[Square], may_forfeit: bool) -> Option<Square> {
        let (board, mover, size) = (&game.board, game.mover, game.board.size());
        let Purpose::Hunt(wanted) = &mut self.purpose else {
            return None;
        };
        for turn in game.turns.iter().rev().take(3) {
            flips::of_turn(turn, |feature, _| wanted.retain(|&other| other != feature));
        }
        if wanted.is_empty() || game.turns_taken() + 6 > size * size || board.is_over() {
            return None;
        }
        let news = |square: Square| {
            let mut count = 0;
            flips::of_move(board, square, mover, |feature| {
                count += usize::from(wanted.contains(&feature))
            });
            count
        };
        let is_ready =
            |quarry: &&Quarry| quarry.colour == mover && quarry.distance(board) == Some(0);
        let ready = self
            .quarry
            .as_ref()
            .filter(is_ready)
            .map(|quarry| quarry.square)
            .filter(|&square| !was_turned_down(game, square));
        let spoils = |square: Square| {
            self.quarry
                .as_ref()
                .is_some_and(|quarry| quarry.distance(&board.after(square, mover)).is_none())
        };
        let lucky = || {
            moves
                .iter()
                .copied()
                .filter(|&square| news(square) > 0 && !spoils(square))
                .max_by_key(|&square| news(square))
        };
        if let Some(square) = ready.or_else(lucky) {
            self.quarry.take_if(|quarry| quarry.square == square);
            return Some(square);
        }
        if self.quarry.as_ref().is_none_or(|quarry| {
            quarry.distance(board).is_none() || game.dead.contains(&quarry.square)
        }) {
            let colours = if game.humans == 2 {
                &Colour::BOTH[..]
            } else {
                &[mover]
            };
            let rng = &mut self.rng;
            self.quarry = wanted
                .iter()
                .take(6)
                .find_map(|&feature| Quarry::choose(feature, board, colours, rng));
            wanted.rotate_left(1);
        }
        let Some(quarry) = self.quarry.clone() else {
            return moves
                .choose(&mut self.rng)
                .copied()
                .or_else(|| self.forfeit(game));
        };
        let nearness = |board: &Board| quarry.distance(board).map_or(-1000, |distance| -distance);
        let best = self.best(moves, |square| nearness(&board.after(square, mover)));
        let is_setback =
            best.is_none_or(|square| nearness(&board.after(square, mover)) < nearness(board));
        best.filter(|_| !(is_setback && may_forfeit))
            .or_else(|| self.forfeit(game))
    }
}

/// Whether this move has been tried on this board already, without effect.
fn was_turned_down(game: &Game, square: Square) -> bool {
    let mut unchanged = game
        .turns
        .iter()
        .rev()
        .take_while(|turn| turn.before == game.board);
    game.dead.contains(&square) || unchanged.any(|turn| turn.colour == game.mover && matches!(turn.deed, Deed::Refused(tried) | Deed::Forfeited(Some(tried)) if tried == square))
}

/// Corners are good, their neighbours bad, and other edges fair.
fn worth(board: &Board, square: Square) -> i32 {
    let from_edge = |index: usize| index.min(board.size() - 1 - index);
    let (near, far) = (
        from_edge(square.row).min(from_edge(square.column)),
        from_edge(square.row).max(from_edge(square.column)),
    );
    match (near, far) {
        (0, 0) => 40,
        (1, 1) => -20,
        (0, 1) => -8,
        (0, _) => 5,
        (1, _) => -2,
        _ => 0,
    }
}
