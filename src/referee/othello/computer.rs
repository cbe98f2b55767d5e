//! Judges whether the computer's moves are legal and greedy.

use super::flips;
use super::game::{Deed, Turn};
use super::goals::{Judge, Moment, earliest};
use crate::grade::Problem;
use crate::referee::tally::Tally;
use crate::reference::othello::{Board, Square};
use crate::suite::RulingName;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lapse {
    Occupied,
    WrongFlips,
    FlipsNothing,
    Forfeits,
    /// This square would have flipped more.
    Ungreedy(Square),
}

impl<'a> Judge<'a> {
    pub fn computer_moments(&self) -> impl Iterator<Item = Moment<'a>> + use<'a> {
        self.moments()
            .filter(|moment| !moment.turn.is_human && !moment.turn.is_blurred)
    }

    /// What is wrong with a computer's turn, unless a bug in the flipping could explain it.
    pub fn lapse(&self, Moment { game, turn, .. }: Moment) -> Option<Lapse> {
        let (board, colour) = (&turn.before, turn.colour);
        let is_counted_right = |square: Square| self.flips.vouches_for(board, square, colour);
        let better_than = |flips: usize| {
            let better = board
                .moves(colour)
                .filter(|&square| board.flips(square, colour) > flips);
            // Some programs take a square on which a turn was forfeited for a taken one.
            better
                .filter(|square| !game.forfeited.contains(square) && is_counted_right(*square))
                .max_by_key(|&square| board.flips(square, colour))
        };
        match turn.deed {
            Deed::Meddled => Some(Lapse::Occupied),
            Deed::Forfeited(_) => better_than(0).map(|_| Lapse::Forfeits),
            Deed::Placed(_) if flips::is_wrong(turn) => {
                (!self.flips.has_faults()).then_some(Lapse::WrongFlips)
            }
            Deed::Placed(square) if !is_counted_right(square) => None,
            Deed::Placed(square) if board.flips(square, colour) == 0 => Some(Lapse::FlipsNothing),
            Deed::Placed(square) => better_than(board.flips(square, colour)).map(Lapse::Ungreedy),
            _ => None,
        }
    }

    pub fn lapses(&self) -> Vec<(Moment<'a>, Lapse)> {
        let mut lapses: Vec<_> = self
            .computer_moments()
            .filter_map(|moment| Some((moment, self.lapse(moment)?)))
            .collect();
        // A bug in the flipping can mislead the computer in ways that no single move reveals.
        if self.flips.has_faults() && lapses.len() * 8 < self.computer_moments().count() {
            lapses.clear();
        }
        // So can one shared with the humans' turns, that leaves a forfeited piece on the board.
        if self
            .moments()
            .any(|moment| moment.turn.is_human && self.left_piece(moment))
        {
            lapses.retain(|(moment, lapse)| {
                *lapse != Lapse::FlipsNothing || moment.turn.before.can_move(moment.turn.colour)
            });
        }
        lapses
    }

    pub fn greedy_computer(&self, tally: &mut Tally) {
        let mut lapses = self.lapses();
        if self.computer.is_clever() {
            lapses.clear();
        }
        let has_choice = |moment: &Moment| {
            let (board, colour) = (&moment.turn.before, moment.turn.colour);
            board.greedy_moves(colour).len() < board.moves(colour).count()
        };
        // Turns with no worse move to choose prove little, so they earn nothing for a computer that errs.
        let trials = self
            .computer_moments()
            .filter(|moment| lapses.is_empty() || has_choice(moment))
            .count();
        tally.pass(trials.saturating_sub(lapses.len()));
        let Some(&(_, worst)) = lapses.iter().min_by_key(|(_, lapse)| *lapse) else {
            return;
        };
        let is_alike =
            |lapse: &Lapse| std::mem::discriminant(lapse) == std::mem::discriminant(&worst);
        let Some(moment) = earliest(
            lapses
                .iter()
                .filter(|(_, lapse)| is_alike(lapse))
                .map(|(moment, _)| *moment),
        ) else {
            return;
        };
        let problem = self.explain_lapse(moment, worst);
        let is_positional = |&(moment, lapse): &(Moment, Lapse)| {
            matches!(lapse, Lapse::Ungreedy(_)) && is_positional(moment.turn)
        };
        if lapses.iter().all(is_positional) {
            let message = "The computer leaves the move that flips the most only for the sake of edges and corners, which may be an attempt at the extra credit.";
            tally.result.passed = 0;
            tally.rule_trial(
                RulingName::PositionalComputer,
                Problem {
                    message: message.into(),
                    ..problem
                },
            );
        } else if matches!(worst, Lapse::Ungreedy(_))
            && self.computer.strength.is_none()
            && self.takes_corners()
        {
            let message = "The computer is not greedy but may be clever, and it could not be measured against greedy play.";
            tally.doubt(
                lapses.len(),
                Problem {
                    message: message.into(),
                    ..problem
                },
            );
        } else {
            tally.fail(lapses.len(), problem);
        }
    }

    pub fn explain_lapse(&self, moment: Moment, lapse: Lapse) -> Problem {
        let (board, colour) = (&moment.turn.before, moment.turn.colour);
        let (message, hint) = match lapse {
            Lapse::WrongFlips => return self.wrong_flips(moment, "The computer's move does not flip the right pieces, though a human's does.".into(), "While it compares squares the computer must only count, and then flip for the chosen square alone."),
            Lapse::Occupied => ("The computer plays on a square that is taken, or changes pieces without placing one.", "Consider only the squares that are empty."),
            Lapse::FlipsNothing => ("The computer places a piece that flips nothing.", "If the best square flips no pieces, forfeit and leave the board as it is."),
            Lapse::Forfeits => ("The computer forfeits although it has a move.", "Check that the search visits every empty square, with the computer's own piece."),
            Lapse::Ungreedy(_) => ("The computer does not take the square that flips the most.", "Keep the highest count so far, and forget the earlier squares whenever a higher one is found."),
        };
        let best = board.greedy_moves(colour).first().copied();
        let mut problem = self.showing(moment, board, message, hint);
        let flipping = |square: Square| {
            format!(
                "{}: flips {}.",
                self.name(square),
                board.flips(square, colour)
            )
        };
        problem.expected = Some(match best {
            Some(square) => self
                .dialect
                .picture(&board.after(square, colour), &flipping(square)),
            None => self.dialect.picture(board, "It has no move, and forfeits."),
        });
        let actual = flips::square_of(moment.turn).map_or("No piece was added.".into(), flipping);
        Problem {
            actual: Some(self.dialect.picture(&moment.turn.after, &actual)),
            ..problem
        }
    }

    /// Any strategy worth the name takes most of the corners that it is offered.
    fn takes_corners(&self) -> bool {
        let offered = self
            .computer_moments()
            .map(|moment| moment.turn)
            .filter(|turn| {
                turn.before
                    .moves(turn.colour)
                    .any(|square| rim(&turn.before, square) == (0, 0))
            });
        let taken: Vec<bool> = offered.map(|turn| matches!(turn.deed, Deed::Placed(square) if rim(&turn.before, square) == (0, 0))).collect();
        taken.iter().filter(|&&is_taken| is_taken).count() * 5 >= taken.len() * 2
    }
}

/// How far a square is from the nearest edge, and from the nearest one across it.
fn rim(board: &Board, square: Square) -> (usize, usize) {
    let [row, column] =
        [square.row, square.column].map(|index| index.min(board.size() - 1 - index));
    (row.min(column), row.max(column))
}

/// Whether a move takes an edge or a corner, or flips the most among those clear of a corner's neighbours.
pub fn is_positional(turn: &Turn) -> bool {
    let (Deed::Placed(chosen), board) = (turn.deed, &turn.before) else {
        return false;
    };
    let mut better = board
        .moves(turn.colour)
        .filter(|&square| board.flips(square, turn.colour) > board.flips(chosen, turn.colour));
    rim(board, chosen).0 == 0 || better.all(|square| matches!(rim(board, square), (0 | 1, 1)))
}
