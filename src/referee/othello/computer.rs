//! Judges the computer's moves: legal, greedy and varied, or else clever.

use std::collections::HashMap;

use super::flips;
use super::game::{Deed, Stop, Turn};
use super::goals::{Judge, Moment, earliest};
use super::player::Purpose;
use crate::error::Result;
use crate::grade::{Problem, Skip};
use crate::referee::tally::Tally;
use crate::reference::othello::{Board, Colour, Square};
use crate::suite::{self, OthelloGoal as Goal, RulingName};

/// The share of games against greedy play that makes a computer clever.
const CLEVER: f64 = 0.55;
/// The shares at which extra credit starts and is complete.
const CREDIT: (f64, f64) = (0.5, 0.75);
const GAMES_A_WAVE: usize = 100;
const MAX_WAVES: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct Computer {
    /// It passes over moves that flip more.
    is_ungreedy: bool,
    /// Its share of the points from this many games against greedy play.
    strength: Option<(f64, usize)>,
}

impl Computer {
    fn is_clever(&self) -> bool {
        self.strength.is_some_and(|(share, _)| share >= CLEVER)
    }

    pub fn may_be_clever(&self) -> bool {
        self.is_ungreedy && self.strength.is_none_or(|(share, _)| share >= CLEVER)
    }

    pub fn describe(&self) -> Option<String> {
        let (share, games) = self.strength?;
        Some(format!(
            "The computer is not greedy, and won {:.0}% of {games} games against greedy play.",
            share * 100.0
        ))
    }
}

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
    fn computer_moments(&self) -> impl Iterator<Item = Moment<'a>> + use<'a> {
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

    fn lapses(&self) -> Vec<(Moment<'a>, Lapse)> {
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

    pub fn study_computer(&self) -> Result<Computer> {
        let lapses = self.lapses();
        let is_legal = lapses
            .iter()
            .all(|(_, lapse)| matches!(lapse, Lapse::Ungreedy(_)));
        let mut computer = Computer {
            is_ungreedy: lapses
                .iter()
                .any(|(_, lapse)| matches!(lapse, Lapse::Ungreedy(_))),
            strength: None,
        };
        let is_asked = [
            Goal::GreedyComputer,
            Goal::VariedComputer,
            Goal::BeatsGreedy,
        ]
        .map(|goal| Some(suite::Goal::Othello(goal)));
        if computer.is_ungreedy
            && is_legal
            && self
                .brief
                .cases
                .iter()
                .any(|case| is_asked.contains(&case.goal()))
        {
            computer.strength = self.measure_strength()?;
        }
        Ok(computer)
    }

    /// Plays greedily against the computer, until more games are unlikely to change its marks.
    fn measure_strength(&self) -> Result<Option<(f64, usize)>> {
        let seats = self.dialect.with_humans(1);
        let jobs: Vec<_> = seats
            .iter()
            .cycle()
            .take(GAMES_A_WAVE)
            .map(|&seat| (seat, Purpose::Greedy))
            .collect();
        let (mut points, mut games) = (0.0, 0);
        for wave in 0..MAX_WAVES {
            for played in self.campaign.play(("strength", wave), &jobs)? {
                let is_won = played.game.board.leader().map(|leader| {
                    leader != played.game.mover && !matches!(played.game.stop, Stop::Broke(_))
                });
                (points, games) = (points + is_won.map_or(0.5, f64::from), games + 1);
            }
            let share = points / games.max(1) as f64;
            let margin = 2.5 * (share * (1.0 - share) / games.max(1) as f64).sqrt();
            if share + margin < CLEVER
                || share - margin > CREDIT.1
                || (share - margin > CLEVER && wave >= 3)
            {
                break;
            }
        }
        Ok((games >= GAMES_A_WAVE / 4).then(|| (points / games as f64, games)))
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

    pub fn varied_computer(&self, tally: &mut Tally) {
        let mut first_seen: HashMap<(Board, Colour), Square> = HashMap::new();
        let (mut varies, mut repeats, mut ranks) = (false, Vec::new(), [true; 4]);
        for moment in self.computer_moments() {
            let (Deed::Placed(square), turn) = (moment.turn.deed, moment.turn) else {
                continue;
            };
            // A square that was forfeited may count as taken, which makes equal boards unequal.
            if moment.game.turns[..moment.number]
                .iter()
                .any(|turn| matches!(turn.deed, Deed::Forfeited(Some(_))))
            {
                continue;
            }
            let equals = turn.before.greedy_moves(turn.colour);
            match first_seen.insert((turn.before, turn.colour), square) {
                Some(earlier) if earlier != square => varies = true,
                Some(_) if equals.len() > 1 => repeats.push(moment),
                _ => {}
            }
            let by_column = |square: &&Square| (square.column, square.row);
            let extremes = [
                equals.first(),
                equals.last(),
                equals.iter().min_by_key(by_column),
                equals.iter().max_by_key(by_column),
            ];
            for (holds, extreme) in ranks.iter_mut().zip(extremes) {
                *holds &= extreme == Some(&square) || !equals.contains(&square);
            }
        }
        let calls: Option<u32> = self
            .games()
            .filter(|game| game.humans < 2)
            .map(|game| game.rand_calls)
            .sum();
        let draws_every_turn =
            calls.is_some_and(|calls| calls as usize * 3 > self.computer_moments().count());
        let is_positional = self.computer.is_ungreedy
            && self
                .lapses()
                .iter()
                .all(|(moment, _)| is_positional(moment.turn));
        let Some(example) = earliest(repeats.iter().copied()).or(self.computer_moments().next())
        else {
            return;
        };
        let problem = |message: &str, hint: &str| Problem {
            hint: Some(hint.to_owned()),
            transcript: Some(example.game.transcript_to(example.turn)),
            ..Problem::new(message)
        };
        let hint = "Collect every square that flips the most, and pick one of them with rand().";
        match calls {
            _ if self.computer.is_clever() => tally.pass(1),
            _ if is_positional && !varies => tally.rule_trial(RulingName::PositionalComputer, problem("The computer follows a strategy of its own, and does not vary among equal moves.", hint)),
            Some(_) if varies && !self.games().any(|game| game.humans < 2 && game.rand_calls > Some(1)) => {
                tally.rule_trial(RulingName::OtherRandomSource, problem("The computer varies among equal moves, but not with rand(), which the assignment asks for.", hint));
            }
            _ if varies => tally.pass(1),
            // With no greedy choice to vary among, a computer that does draw has only the one bug.
            Some(_) if draws_every_turn && !self.lapses().is_empty() => tally.pass(1),
            None if !ranks.contains(&true) => tally.pass(1),
            _ if repeats.len() < 6 && calls.is_some() => {}
            _ => tally.fail(1, problem("Among squares that flip equally many, the computer always takes the same one.", hint)),
        }
    }

    pub fn beats_greedy(&self, tally: &mut Tally) {
        let reason = match self.computer.strength {
            Some((share, games))
                if share >= CLEVER
                    || (share > CREDIT.0
                        && self
                            .lapses()
                            .iter()
                            .all(|(moment, _)| is_positional(moment.turn))) =>
            {
                let earned = (((share - CREDIT.0) / (CREDIT.1 - CREDIT.0)).min(1.0) * 100.0).round()
                    as usize;
                tally.pass(earned);
                if earned < 100 {
                    let message = format!(
                        "The computer won {:.0}% of {games} games against greedy play; full credit takes {:.0}%.",
                        share * 100.0,
                        CREDIT.1 * 100.0
                    );
                    tally.fail(100 - earned, Problem::new(message));
                }
                return;
            }
            Some(_) => "The computer does not beat greedy play.",
            None if self.computer.is_ungreedy => {
                "The computer could not be measured against greedy play."
            }
            None => "Not attempted: no computer that does better than greedy play was seen.",
        };
        tally.result.skipped = Some(Skip::Other(reason.into()));
    }
}

/// How far a square is from the nearest edge, and from the nearest one across it.
fn rim(board: &Board, square: Square) -> (usize, usize) {
    let [row, column] =
        [square.row, square.column].map(|index| index.min(board.size() - 1 - index));
    (row.min(column), row.max(column))
}

/// Whether a move takes an edge or a corner, or flips the most among those clear of a corner's neighbours.
fn is_positional(turn: &Turn) -> bool {
    let (Deed::Placed(chosen), board) = (turn.deed, &turn.before) else {
        return false;
    };
    let mut better = board
        .moves(turn.colour)
        .filter(|&square| board.flips(square, turn.colour) > board.flips(chosen, turn.colour));
    rim(board, chosen).0 == 0 || better.all(|square| matches!(rim(board, square), (0 | 1, 1)))
}
