//! Judges what becomes of the squares that a human types.

use std::collections::{BTreeSet, HashSet};

use super::{Inquiry, Moment};
use crate::error::Result;
use crate::games::kind::IllegalMove;
use crate::games::othello::plan::Played;
use crate::games::othello::plan::retries::{Bad, Failure, Retries};
use crate::games::othello::{BAD_SQUARES, FORFEITS, PLACEMENT, words};
use crate::referee::judge::{Finding, Sheet, Sighting, common};
use crate::referee::learn::IdleMove;
use crate::referee::play::{Campaign, Deed};
use crate::reference::othello::Discs;
use crate::words::{Sense, signature};

/// An edge is closed once this many legal moves on it were refused, and none was taken.
const REFUSALS_OF_AN_EDGE: usize = 4;

impl<'a> Inquiry<'a> {
    fn human_moments(&self) -> impl Iterator<Item = &Moment<'a>> + Clone {
        self.observed().filter(|moment| moment.turn.is_human())
    }

    fn is_refused(moment: &Moment) -> bool {
        moment.turn.deed == Deed::Nothing && !moment.turn.is_lawful && moment.turn.due.is_some()
    }

    pub(super) fn find_closed_edges(&self) -> Vec<(bool, usize)> {
        let is_closed = |&(is_row, index): &(bool, usize)| {
            let there = self.human_moments().filter(|moment| {
                moment
                    .turn
                    .typed
                    .is_some_and(|square| index == if is_row { square.row } else { square.column })
            });
            there.clone().all(|moment| moment.turn.placed().is_none())
                && there.filter(|moment| Self::is_refused(moment)).count() >= REFUSALS_OF_AN_EDGE
        };
        let edges: Vec<_> = [
            (true, 0),
            (true, self.size - 1),
            (false, 0),
            (false, self.size - 1),
        ]
        .into_iter()
        .filter(is_closed)
        .collect();
        // A program that refuses every move has no trouble with its edges.
        if self.has_ever_flipped() {
            edges
        } else {
            Vec::new()
        }
    }

    /// Whether a piece that flips nothing was left on the board.
    pub(super) fn has_left_piece(&self, moment: &Moment) -> bool {
        let turn = moment.turn;
        turn.placed().is_some_and(|square| {
            turn.before.flips(square, turn.side) == 0
                && turn.after == turn.before.with(square, turn.side)
        })
    }

    pub(super) fn placing(&self, sheet: &mut Sheet) {
        if self
            .played
            .modes
            .iter()
            .all(|&mode| self.campaign.dialect.modes[mode].humans == 0)
        {
            return common::lacks(
                self.campaign,
                sheet,
                &[PLACEMENT, BAD_SQUARES, FORFEITS],
                "a human player",
                true,
            );
        }
        let placed: BTreeSet<_> = self
            .human_moments()
            .filter(|moment| moment.is_planned() && moment.turn.placed() == moment.turn.typed)
            .map(|moment| moment.turn.typed)
            .collect();
        sheet.pass(PLACEMENT, self.size, placed.len());
        let right =
            |moment: &Moment| moment.beside_right_flips(moment.turn.typed.unwrap_or_default());
        // A second try is judged with the bad squares.
        let is_first_try = |moment: &&Moment| {
            moment.at == 0
                || moment.log.turns[moment.at - 1].deed != Deed::Nothing
                || !moment.log.turns[moment.at - 1].is_human()
        };
        let is_astray = |moment: &&Moment| {
            moment.turn.deed != Deed::Nothing && moment.turn.placed() != moment.turn.typed
        };
        // Pieces that change with none added may be a wrong flip's doing.
        let astray: Vec<&Moment> = self
            .human_moments()
            .filter(is_first_try)
            .filter(is_astray)
            .filter(|moment| moment.turn.deed != Deed::Meddled || !self.has_flip_faults())
            .collect();
        sheet.add(
            Finding::new(
                &words::PIECE_MISPLACED,
                PLACEMENT,
                astray.iter().map(|moment| right(moment)),
            )
            .failing(astray.len().min(placed.len())),
        );
        let refused = self.human_moments().filter(|moment| {
            Self::is_refused(moment)
                && moment
                    .turn
                    .typed
                    .is_some_and(|square| self.is_closed(square))
        });
        sheet.add(
            Finding::new(&words::LEGAL_MOVE_REFUSED, PLACEMENT, refused.map(right))
                .failing(self.size),
        );
        let swapped = self
            .human_moments()
            .find(|moment| moment.is_planned() && moment.mode.legend.numbering().is_swapped);
        sheet.add(Finding::new(
            &words::X_IS_COLUMN,
            PLACEMENT,
            swapped.map(|moment| Sighting::turn(moment.index, moment.at)),
        ));
        self.idle_moves(sheet);
    }

    /// Three trials: the square stays empty, the turn goes as the rules say, and the program says so.
    fn idle_moves(&self, sheet: &mut Sheet) {
        let (rule, unchanged) = (self.game.illegal_move, |moment: &Moment| {
            moment.beside(moment.turn.before)
        });
        let is_vouched = |moment: &&Moment| {
            moment.turn.placed().is_some_and(|square| {
                self.flips
                    .vouches_for(&moment.turn.before, square, moment.turn.side)
            })
        };
        let stayed = self
            .human_moments()
            .filter(|moment| self.has_left_piece(moment))
            .filter(|moment| {
                moment.mode.idle_move == IdleMove::KeepsItsPiece || is_vouched(moment)
            });
        if stayed.clone().next().is_some() {
            let should = if rule == IllegalMove::Forfeit {
                "the turn should be forfeited"
            } else {
                "the move should be refused"
            };
            let is_usual = |moment: &Moment| moment.mode.idle_move == IdleMove::KeepsItsPiece;
            let fault = match stayed.clone().any(is_usual) {
                true => &words::IDLE_PIECE_STAYS,
                false => &words::IDLE_PIECE_SOMETIMES_STAYS,
            };
            sheet.pass(FORFEITS, self.size, 1);
            return sheet.add(
                Finding::new(fault, FORFEITS, stayed.map(unchanged))
                    .with([should])
                    .failing(2),
            );
        }
        // Only between two humans is a forfeit told from a refusal whatever the computer does.
        let Some(mode) = self
            .played
            .modes
            .first()
            .map(|&mode| &self.campaign.dialect.modes[mode])
        else {
            return;
        };
        if mode.is_strict {
            sheet.learnt.push("An illegal move ends the game.".into());
            return match rule {
                IllegalMove::Any => sheet.pass(FORFEITS, self.size, 1),
                _ => sheet.add_general(Finding::new(&words::IDLE_MOVE_ENDS_THE_GAME, FORFEITS, [])),
            };
        }
        let is_idle = |moment: &&Moment| {
            moment.turn.deed == Deed::Nothing
                && moment.turn.is_lawful
                && moment.turn.due.is_some()
                && moment
                    .turn
                    .typed
                    .is_some_and(|square| !moment.is_spoilt(square))
        };
        let idle = self
            .human_moments()
            .filter(is_idle)
            .filter(|moment| moment.mode.humans == mode.humans);
        // Shown with the piece that comes next, which tells whose turn it was.
        let with_next = |moment: &Moment| {
            let next = moment.log.turns.get(moment.at + 1).filter(|next| {
                next.placed().is_some() && moment.turn.before.can_move(moment.turn.side)
            })?;
            let should = format!(
                "After {} plays {}, it is {}'s turn.",
                mode.legend.letter(moment.turn.side),
                mode.legend.name(moment.turn.typed?),
                mode.legend.letter(next.side.other())
            );
            ((next.side == moment.turn.side) == (mode.idle_move == IdleMove::IsAskedAgain)).then(
                || {
                    Sighting::turn(moment.index, moment.at + 1)
                        .expecting(moment.turn.before)
                        .should(should)
                },
            )
        };
        let wrong = match (mode.idle_move, rule) {
            (IdleMove::IsAskedAgain, IllegalMove::Forfeit) if mode.oddity.is_none() => {
                Some(&words::NEVER_FORFEITS)
            }
            (IdleMove::PassesTheTurn, IllegalMove::AskAgain) => {
                Some(&words::ILLEGAL_MOVE_LOSES_TURN)
            }
            _ => None,
        };
        sheet.pass(FORFEITS, self.size, if wrong.is_some() { 1 } else { 3 });
        if let Some(fault) = wrong {
            sheet.add(Finding::new(fault, FORFEITS, idle.filter_map(with_next)).failing(2));
        } else if rule == IllegalMove::Forfeit && mode.oddity.is_none() {
            sheet.add(
                Finding::new(
                    &words::SILENT_FORFEIT,
                    FORFEITS,
                    self.silent(idle.collect()).into_iter().map(unchanged),
                )
                .failing(1),
            );
        }
        let is_spoilt = |moment: &&Moment| {
            moment
                .turn
                .typed
                .is_some_and(|square| moment.is_spoilt(square))
                && moment.mode.idle_move == IdleMove::PassesTheTurn
        };
        if !self.has_flip_faults()
            && self
                .human_moments()
                .filter(is_spoilt)
                .all(|moment| moment.turn.placed().is_none())
        {
            let refused = self.human_moments().filter(is_spoilt).filter(|moment| {
                Self::is_refused(moment)
                    && moment
                        .turn
                        .typed
                        .is_some_and(|square| !self.is_closed(square))
            });
            sheet.add(Finding::new(
                &words::FORFEITED_SQUARE_REFUSED,
                FORFEITS,
                refused
                    .map(|moment| moment.beside_right_flips(moment.turn.typed.unwrap_or_default())),
            ));
        }
    }

    /// The forfeits that print nothing which an ordinary round does not, if that is most of them.
    fn silent<'m>(&self, forfeits: Vec<&'m Moment<'a>>) -> Vec<&'m Moment<'a>> {
        let lines = |moment: &Moment<'a>| &moment.log.replies[moment.turn.reply].lines;
        let is_plain = |moment: &&Moment| {
            let mut round = moment.log.turns[moment.at..]
                .iter()
                .take_while(|turn| turn.reply == moment.turn.reply);
            moment.turn.reply + 1 < moment.log.replies.len()
                && round.all(|turn| {
                    turn.placed().is_some()
                        && turn.is_lawful
                        && turn.after.can_move(turn.side.other())
                })
        };
        let ordinary: HashSet<&String> = self
            .human_moments()
            .filter(is_plain)
            .flat_map(lines)
            .collect();
        let ordinary: HashSet<String> = ordinary.into_iter().map(|line| signature(line)).collect();
        let says_so = |line: &String| {
            let words = crate::words::words(line);
            !ordinary.contains(&signature(line))
                || Sense::Forfeit.is_in(&words)
                || (line.to_lowercase().contains("flip") && words.iter().any(|word| word == "0"))
        };
        let silent: Vec<&Moment> = forfeits
            .iter()
            .copied()
            .filter(|moment| !lines(moment).iter().any(says_so))
            .collect();
        if silent.len() * 2 > forfeits.len() {
            silent
        } else {
            Vec::new()
        }
    }
}

pub fn bad_squares(campaign: &mut Campaign, played: &Played, sheet: &mut Sheet) -> Result<()> {
    let size = campaign.spec.sizes[0].0;
    let Some(index) = played.modes.first().copied().filter(|&mode| {
        campaign.dialect.modes[mode].humans > 0 && campaign.wants(BAD_SQUARES, size)
    }) else {
        return Ok(());
    };
    let mode = campaign.dialect.modes[index].clone();
    let Some(retries) = Retries::prepare(campaign, &mode)? else {
        return Ok(());
    };
    let mut failures = Vec::new();
    // Where an illegal move ends the game, there is no second try.
    sheet.pass(BAD_SQUARES, size, usize::from(mode.is_strict));
    for bads in if mode.is_strict {
        Vec::new()
    } else {
        retries.series()?
    } {
        match retries.attempt(&bads)? {
            Some(failure) => failures.push(failure),
            None => sheet.pass(BAD_SQUARES, size, 1),
        }
    }
    let Some(plain) = retries
        .plain
        .turns
        .iter()
        .find(|turn| turn.is_human())
        .cloned()
    else {
        return Ok(());
    };
    sheet
        .examples
        .insert(BAD_SQUARES, retries.plain.transcript.clone());
    let is_taken = |failure: &Failure| matches!(failure.bads[..], [Bad::Taken { .. }]);
    if !failures.iter().any(is_taken)
        && let Some(log) = retries.trespass()?
    {
        let at = log
            .turns
            .iter()
            .rposition(|turn| turn.is_human())
            .unwrap_or(0);
        let turn = log.turns[at].clone();
        let square = mode.legend.name(turn.typed.unwrap_or_default());
        let sighting = Sighting::turn(campaign.keep(index, None, log), at)
            .expecting(turn.before)
            .should(format!(
                "The square in {square} is taken, so nothing changes."
            ));
        sheet.add(Finding::new(
            &words::TAKEN_SQUARE_ACCEPTED,
            BAD_SQUARES,
            [sighting],
        ));
    }
    let trials = failures.len();
    // One finding for taken squares and one for those off the board, unless both go wrong in the same way.
    let (has_single, mut kinds) = (
        failures.iter().any(|failure| failure.bads.len() == 1),
        BTreeSet::new(),
    );
    let has_second_try = failures
        .iter()
        .any(|failure| is_taken(failure) && !failure.was_accepted);
    failures.retain(|failure| {
        let is_taken = matches!(failure.bads[0], Bad::Taken { .. });
        (failure.bads.len() == 1 || !has_single)
            && (is_taken || failure.was_accepted || !has_second_try)
            && kinds.insert(is_taken && has_single)
    });
    let share = trials.div_ceil(failures.len().max(1));
    for Failure {
        bads,
        log,
        was_accepted,
    } in failures
    {
        let (typing, ending) = (
            mode.legend.numbering(),
            log.breakdown().map(|ending| ending.describe()),
        );
        let (fault, fact) = match (&bads[..], &ending, was_accepted) {
            ([_, _, ..], ..) => (&words::ASKS_AGAIN_ONCE, None),
            ([Bad::Taken { .. }], Some(_), _) => (&words::TAKEN_SQUARE_BREAKS_DOWN, ending),
            ([Bad::Taken { .. }], ..) => (
                if was_accepted {
                    &words::TAKEN_SQUARE_ACCEPTED
                } else {
                    &words::SECOND_TRY_GOES_WRONG
                },
                None,
            ),
            (_, Some(_), _) => (&words::OFF_BOARD_BREAKS_DOWN, ending),
            ([Bad::Column(column)], _, true) => (
                &words::OFF_BOARD_ACCEPTED,
                Some(typing.column_label(&mode.legend.blank, *column)),
            ),
            ([Bad::Row(row) | Bad::Both(row)], _, true) => {
                (&words::OFF_BOARD_ACCEPTED, Some(typing.row_label(*row)))
            }
            _ => (&words::OFF_BOARD_GOES_WRONG, None),
        };
        let (letter, square) = (
            mode.legend.letter(plain.side),
            mode.legend.name(plain.typed.unwrap_or_default()),
        );
        let sighting = match was_accepted {
            true => Sighting::end(campaign.keep(index, None, log))
                .expecting(plain.before)
                .should(format!("It asks {letter} again, and nothing changes.")),
            false => Sighting::end(campaign.keep(index, None, log))
                .expecting(plain.after)
                .should(format!("It asks again, and then {letter} plays {square}.")),
        };
        sheet.add(
            Finding::new(fault, BAD_SQUARES, [sighting])
                .with(fact)
                .failing(share),
        );
    }
    Ok(())
}
