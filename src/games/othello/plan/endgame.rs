//! Searches the last few turns for a way to a tie, which random play seldom finds.

use crate::reference::othello::Discs;
use crate::reference::{Board, Cell, Outcome, Side};

/// The search starts this many turns from the end.
pub const HORIZON: usize = 8;
const MAX_POSITIONS: usize = 4000;

pub struct Endgame {
    /// The greedy computer's colour, if it plays.
    pub computer: Option<Side>,
    positions: usize,
}

impl Endgame {
    pub fn new(computer: Option<Side>) -> Self {
        Self {
            computer,
            positions: 0,
        }
    }

    /// The move that makes a tie likeliest with `turns` left, if one makes it possible.
    pub fn towards_tie(&mut self, board: &Board, mover: Side, turns: usize) -> Option<Cell> {
        let mut best = (0.0, None);
        for square in board.moves(mover) {
            let chance = self.chance(
                &board.after(square, mover),
                mover.other(),
                turns.saturating_sub(1),
            );
            if chance > best.0 {
                best = (chance, Some(square));
            }
            if chance >= 1.0 {
                break;
            }
        }
        best.1
    }

    fn chance(&mut self, board: &Board, mover: Side, turns: usize) -> f64 {
        self.positions += 1;
        let is_computer = self.computer == Some(mover);
        let moves: Vec<Cell> = match turns {
            0 => Vec::new(),
            _ if is_computer => board.greedy_moves(mover),
            _ => board.moves(mover).collect(),
        };
        if moves.is_empty() && turns > 0 && board.can_move(mover.other()) {
            return self.chance(board, mover.other(), turns - 1);
        }
        if moves.is_empty() || self.positions > MAX_POSITIONS {
            return f64::from(moves.is_empty() && board.result() == Outcome::Tie);
        }
        let (mut sum, mut best) = (0.0, 0.0f64);
        for &square in &moves {
            let chance = self.chance(&board.after(square, mover), mover.other(), turns - 1);
            (sum, best) = (sum + chance, best.max(chance));
            if !is_computer && best >= 1.0 {
                break;
            }
        }
        if is_computer {
            sum / moves.len() as f64
        } else {
            best
        }
    }
}
