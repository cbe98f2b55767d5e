//! Judges whether the computer's moves are legal, greedy and varied.

use std::collections::HashMap;

use super::strength::{self, Strength};
use super::{Inquiry, Moment};
use crate::games::othello::plan::rim;
use crate::games::othello::{
    BEATS_GREEDY, GREEDY_COMPUTER, VARIED_COMPUTER, WHOLE_GAMES, patterns, words,
};
use crate::referee::Opponent;
use crate::referee::judge::{Finding, Sheet, Sighting, Unfit, common, faults};
use crate::referee::learn::Oddity;
use crate::referee::play::{Basis, Deed, MAX_MERGED, Turn};
use crate::reference::othello::Discs;
use crate::reference::{Board, Cell, Side};

/// A position must come up again this often, with one reply, before the computer is said never to vary.
const REPEATS_TO_TELL: usize = 6;

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lapse {
    Occupied,
    WrongFlips,
    FlipsNothing,
    Forfeits,
    Ungreedy,
    /// It has no move, and places a piece.
    DoesNotForfeit,
}

impl<'a> Inquiry<'a> {
    /// A mode in which the turn never passes may have no computer at all.
    fn has_computer(&self, moment: &Moment) -> bool {
        moment.mode.oddity != Some(Oddity::OneSided) || self.is_computer_idle()
    }

    /// Whether the modes in which one side plays alone were meant to have a computer.
    pub(super) fn is_computer_idle(&self) -> bool {
        let modes = &self.campaign.dialect.modes;
        modes.iter().any(|mode| mode.humans == 2)
            || self.has_woken
            || modes
                .iter()
                .all(|mode| mode.call.is_none_or(|call| call.humans < 2))
                && self.campaign.spec.opponent.must_be_a_computer()
    }

    fn computer_moments(&self) -> impl Iterator<Item = &Moment<'a>> + Clone {
        self.observed()
            .filter(|moment| !moment.turn.is_human() && self.has_computer(moment))
    }

    /// What is wrong with a computer's turn, unless a bug in the flipping could explain it.
    fn lapse(&self, moment: &Moment) -> Option<Lapse> {
        let (turn, board, side) = (moment.turn, &moment.turn.before, moment.turn.side);
        let sees = |square: Cell| self.sees(moment.log, moment.at, board, square, side);
        let has_better = |flips: usize| {
            board
                .moves(side)
                .any(|square| board.flips(square, side) > flips && sees(square))
        };
        match turn.deed {
            Deed::Meddled => Some(Lapse::Occupied),
            // A human's square that changed nothing may have been asked for again.
            Deed::Nothing => (has_better(0) && !moment.is_retry()).then_some(Lapse::Forfeits),
            Deed::Placed(square) if patterns::is_wrong(turn, square) => {
                (!self.has_flip_faults()).then_some(Lapse::WrongFlips)
            }
            Deed::Placed(square) if !self.flips.vouches_for(board, square, side) => None,
            Deed::Placed(square) if board.flips(square, side) == 0 => Some(if has_better(0) {
                Lapse::FlipsNothing
            } else {
                Lapse::DoesNotForfeit
            }),
            Deed::Placed(square) => (self.campaign.spec.opponent == Opponent::Greedy
                && has_better(board.flips(square, side)))
            .then_some(Lapse::Ungreedy),
        }
    }

    pub(super) fn lapses(&self) -> Vec<(Moment<'a>, Lapse)> {
        let mut lapses: Vec<_> = self
            .computer_moments()
            .filter_map(|moment| Some((*moment, self.lapse(moment)?)))
            .collect();
        if self.has_flip_faults() {
            // A bug in the flipping can mislead the computer in ways that no single move reveals. It cannot
            // make a taken square look free, unless it changes pieces for a human too.
            let is_often = lapses
                .iter()
                .filter(|(_, lapse)| *lapse != Lapse::Occupied)
                .count()
                * 5
                > self.computer_moments().count();
            let meddles = self
                .observed()
                .any(|moment| moment.turn.is_human() && moment.turn.deed == Deed::Meddled);
            lapses.retain(|(_, lapse)| {
                if *lapse == Lapse::Occupied {
                    !meddles
                } else {
                    is_often
                }
            });
        } else {
            // No order of legal moves gives these boards. For more moves than that, none was looked for.
            let merged = self.moments.iter().filter(|moment| {
                !moment.turn.is_human()
                    && moment.turn.basis == Basis::Unknown
                    && moment.turn.sight.is_some()
                    && moment.turn.after.pieces() <= moment.turn.before.pieces() + MAX_MERGED
            });
            lapses.extend(merged.map(|moment| (*moment, Lapse::WrongFlips)));
        }
        // Where the turn does not pass, the computer has not had one to forfeit.
        if self.observed().any(|moment| self.skips_a_turn(moment)) {
            lapses.retain(|(_, lapse)| *lapse != Lapse::Forfeits);
        }
        // The humans' turns may share the code that leaves a forfeited piece on the board.
        if self
            .observed()
            .any(|moment| moment.turn.is_human() && self.has_left_piece(moment))
        {
            lapses.retain(|(_, lapse)| *lapse != Lapse::DoesNotForfeit);
        }
        lapses
    }

    /// Whether the computer plays legally but not greedily, as an attempt at the extra credit does.
    pub(super) fn may_be_clever(&self) -> bool {
        let lapses = self.lapses();
        let is_asked = [GREEDY_COMPUTER, VARIED_COMPUTER, BEATS_GREEDY]
            .iter()
            .any(|goal| self.campaign.wants(goal, self.size));
        is_asked && !lapses.is_empty() && lapses.iter().all(|(_, lapse)| *lapse == Lapse::Ungreedy)
    }

    pub(super) fn computer(&self, sheet: &mut Sheet, strength: Option<Strength>) {
        let (goals, opponent) = (
            [GREEDY_COMPUTER, VARIED_COMPUTER],
            self.campaign.spec.opponent,
        );
        let lapses = self.lapses();
        let is_positional = !lapses.is_empty()
            && lapses
                .iter()
                .all(|(moment, lapse)| *lapse == Lapse::Ungreedy && is_positional(moment.turn));
        strength::award(
            sheet,
            self.size,
            strength,
            is_positional,
            !lapses.is_empty(),
        );
        let modes = || {
            self.played
                .modes
                .iter()
                .map(|&mode| &self.campaign.dialect.modes[mode])
        };
        if opponent == Opponent::Human
            || !modes()
                .any(|mode| mode.humans < 2 && (mode.oddity.is_none() || self.is_computer_idle()))
        {
            return common::lacks_a_computer(self.campaign, sheet, &goals);
        }
        if self
            .moments
            .iter()
            .all(|moment| moment.turn.is_human() || moment.turn.deed == Deed::Nothing)
        {
            return self.absent_computer(sheet);
        }
        let is_clever = strength.is_some_and(Strength::is_clever);
        let has_choice = |moment: &&Moment| {
            lapses.is_empty()
                || moment.turn.before.greedy_moves(moment.turn.side).len()
                    < moment.turn.before.moves(moment.turn.side).count()
        };
        // Turns with no worse move to choose prove little, so they earn nothing for a computer that errs.
        let trials = self
            .computer_moments()
            .filter(|moment| moment.is_planned())
            .filter(has_choice)
            .count();
        sheet.pass(
            GREEDY_COMPUTER,
            self.size,
            if is_clever {
                trials.max(1)
            } else if is_positional {
                0
            } else {
                trials.saturating_sub(lapses.len())
            },
        );
        if let Some(worst) = lapses
            .iter()
            .map(|(_, lapse)| *lapse)
            .min()
            .filter(|_| !is_clever)
        {
            let fault = match worst {
                Lapse::Ungreedy if is_positional => &words::POSITIONAL_COMPUTER,
                Lapse::Ungreedy if strength.is_none() && self.takes_corners() => {
                    &words::MAY_BE_CLEVER
                }
                Lapse::Ungreedy => &words::COMPUTER_NOT_GREEDY,
                Lapse::Occupied => &words::COMPUTER_TAKES_OCCUPIED,
                Lapse::WrongFlips => &words::COMPUTER_FLIPS_WRONGLY,
                Lapse::FlipsNothing => &words::COMPUTER_FLIPS_NOTHING,
                Lapse::DoesNotForfeit => &words::COMPUTER_DOES_NOT_FORFEIT,
                Lapse::Forfeits => &words::COMPUTER_FORFEITS,
            };
            let examples = lapses
                .iter()
                .filter(|(_, lapse)| *lapse == worst)
                .map(|(moment, _)| beside_best(moment, worst));
            sheet.add(Finding::new(fault, GREEDY_COMPUTER, examples).failing(lapses.len()));
        }
        match opponent {
            Opponent::Greedy | Opponent::Random => {
                self.variety(sheet, is_clever, is_positional, !lapses.is_empty())
            }
            _ => drop(sheet.unfit_goals.insert(
                VARIED_COMPUTER,
                Unfit::Other("These rules let the computer choose as it likes.".into()),
            )),
        }
    }

    /// A computer that is absent, or always breaks down, fails both of its items, and the game does not work.
    fn absent_computer(&self, sheet: &mut Sheet) {
        let broken = self
            .logs()
            .filter(|(_, log)| self.campaign.mode(log).humans < 2)
            .filter_map(|(index, log)| Some((index, log.breakdown()?)));
        let idle = self
            .computer_moments()
            .filter(|moment| !moment.turn.is_lawful)
            .min_by_key(|moment| (!moment.is_planned(), moment.at));
        // Two computers that never move may go round for ever.
        let broken = broken
            .min_by_key(|(index, _)| {
                std::cmp::Reverse(self.campaign.mode(&self.campaign.logs[*index]).humans)
            })
            .filter(|_| idle.is_none());
        let finding = |goal| match (broken, idle) {
            (Some((log, ending)), _) => Finding::new(
                &faults::ALWAYS_BREAKS_DOWN,
                goal,
                [Sighting::end(log).should("The computer moves.")],
            )
            .with([
                ending.describe(),
                "in every game that has a computer player".into(),
            ]),
            _ => Finding::new(
                &words::COMPUTER_NEVER_MOVES,
                goal,
                idle.map(|moment| beside_best(moment, Lapse::Forfeits)),
            ),
        };
        sheet.add(finding(GREEDY_COMPUTER));
        sheet.add(finding(VARIED_COMPUTER));
        if sheet.has_fault_under(GREEDY_COMPUTER)
            && self.campaign.spec.opponent.must_be_a_computer()
        {
            sheet.add_general(
                Finding::new(&words::DOES_NOT_WORK, WHOLE_GAMES, [])
                    .with(["the computer never moves"])
                    .failing(self.played.games.len()),
            );
        }
    }

    fn variety(&self, sheet: &mut Sheet, is_clever: bool, is_positional: bool, has_lapses: bool) {
        let mut first_seen: HashMap<(Board, Side), Cell> = HashMap::new();
        let (mut varies, mut repeats) = (false, Vec::new());
        let is_random = self.campaign.spec.opponent == Opponent::Random;
        for moment in self.computer_moments().filter(|moment| moment.is_planned()) {
            let turn = moment.turn;
            // A square that was forfeited may count as taken, which makes equal boards unequal.
            let has_forfeit = moment.log.turns[..moment.at]
                .iter()
                .any(|turn| turn.is_human() && turn.deed == Deed::Nothing);
            let Some(square) = turn.placed().filter(|_| !has_forfeit) else {
                continue;
            };
            let is_equal = |&other: &Cell| {
                other != square
                    && self.flips.vouches_for(&turn.before, other, turn.side)
                    && (is_random
                        || turn.before.flips(other, turn.side)
                            == turn.before.flips(square, turn.side))
            };
            match first_seen.insert((turn.before, turn.side), square) {
                Some(earlier) if earlier != square => varies = true,
                Some(_) if turn.before.moves(turn.side).any(|other| is_equal(&other)) => {
                    repeats.push(moment)
                }
                _ => {}
            }
        }
        let calls = self
            .logs()
            .filter(|(_, log)| self.campaign.mode(log).humans < 2)
            .map(|(_, log)| log.rand_calls());
        let draws_every_turn = calls
            .clone()
            .sum::<Option<u32>>()
            .is_some_and(|calls| calls as usize * 3 > self.computer_moments().count());
        let example = repeats
            .iter()
            .copied()
            .min_by_key(|moment| (moment.mode.humans == 0, moment.at))
            .or(self.computer_moments().next());
        let finding = |fault| {
            Finding::new(
                fault,
                VARIED_COMPUTER,
                example.map(|moment| Sighting::turn(moment.index, moment.at)),
            )
        };
        match calls.max().flatten() {
            _ if is_clever => sheet.pass(VARIED_COMPUTER, self.size, 1),
            _ if is_positional && !varies => sheet.add(finding(&words::POSITIONAL_COMPUTER)),
            Some(0 | 1) if varies => sheet.add(finding(&words::OTHER_RANDOM_SOURCE)),
            // With no greedy choice to vary among, a computer that does draw has only the one bug.
            _ if varies || (draws_every_turn && (has_lapses || self.has_flip_faults())) => {
                sheet.pass(VARIED_COMPUTER, self.size, 1)
            }
            _ if repeats.len() < REPEATS_TO_TELL => {}
            // A static program that is seeded from the clock repeats itself for a second at a time.
            calls => sheet.add(finding(&words::NEVER_VARIES).sure_if(calls.is_some())),
        }
    }

    /// Any strategy worth the name takes most of the corners that it is offered.
    fn takes_corners(&self) -> bool {
        let is_corner = |turn: &Turn, square| rim(&turn.before, square) == (0, 0);
        let offered = self
            .computer_moments()
            .map(|moment| moment.turn)
            .filter(|turn| {
                turn.before
                    .moves(turn.side)
                    .any(|square| is_corner(turn, square))
            });
        offered
            .clone()
            .filter(|turn| turn.placed().is_some_and(|square| is_corner(turn, square)))
            .count()
            * 5
            >= offered.count() * 2
    }
}

/// A computer's turn, beside a move that it could have made.
fn beside_best(moment: &Moment, lapse: Lapse) -> Sighting {
    let (turn, legend) = (moment.turn, &moment.mode.legend);
    let sighting = Sighting::turn(moment.index, moment.at);
    match (
        lapse,
        turn.placed(),
        turn.before.greedy_moves(turn.side).first(),
    ) {
        (Lapse::WrongFlips, Some(square), _) => moment.beside_right_flips(square),
        (_, chosen, Some(&best)) => {
            let flipping = |square| {
                format!(
                    "{} flips {}",
                    legend.name(square),
                    turn.before.flips(square, turn.side)
                )
            };
            let instead = chosen.map_or(String::new(), |square| {
                format!(", and {}", flipping(square))
            });
            sighting
                .expecting(turn.before.after(best, turn.side))
                .should(format!(
                    "For {}, {}{instead}.",
                    legend.letter(turn.side),
                    flipping(best)
                ))
        }
        _ => sighting.expecting(turn.before).should(format!(
            "{} has no move, and forfeits.",
            legend.letter(turn.side)
        )),
    }
}

/// Whether a move takes an edge or a corner, or flips the most among those clear of a corner's neighbours.
fn is_positional(turn: &Turn) -> bool {
    let (Some(chosen), board) = (turn.placed(), &turn.before) else {
        return false;
    };
    let mut better = board
        .moves(turn.side)
        .filter(|&square| board.flips(square, turn.side) > board.flips(chosen, turn.side));
    rim(board, chosen).0 == 0 || better.all(|square| matches!(rim(board, square), (0 | 1, 1)))
}
