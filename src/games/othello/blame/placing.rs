//! Judges what becomes of the squares that a human types.

use std::collections::{BTreeSet, HashSet};

use super::{Inquiry, Moment, is_played_for_the_human};
use crate::games::kind::IllegalMove;
use crate::games::othello::{BAD_SQUARES, FORFEITS, PLACEMENT, words};
use crate::referee::judge::{Finding, Sheet, Sighting, common};
use crate::referee::learn::IdleMove;
use crate::referee::play::Deed;
use crate::reference::othello::Discs;
use crate::words::{Sense, signature};

impl<'a> Inquiry<'a> {
    pub(super) fn human_moments(&self) -> impl Iterator<Item = &Moment<'a>> + Clone {
        self.observed().filter(|moment| moment.turn.is_human())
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
        let is_astray = |moment: &&Moment| {
            moment.turn.deed != Deed::Nothing && moment.turn.placed() != moment.turn.typed
        };
        let takes_bad_squares = sheet.has(&words::TAKEN_SQUARE_ACCEPTED);
        // Pieces that change with none added may be a wrong flip's doing.
        let astray: Vec<&Moment> = self
            .human_moments()
            // A second try is judged with the bad squares.
            .filter(|moment| !moment.is_retry())
            .filter(is_astray)
            // A taken square goes through the same code as one that flips nothing.
            .filter(|moment| !(takes_bad_squares && is_played_for_the_human(moment.turn)))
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
        self.refusals(sheet);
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
            let square = moment
                .mode
                .legend
                .name(moment.turn.typed.unwrap_or_default());
            let should = format!("A piece in {square} flips nothing, so it does not stay.");
            match moment.turn.placed().is_some() && !moment.plays_a_refused_square() {
                true => Sighting::turn(moment.index, moment.at)
                    .expecting(moment.turn.before)
                    .should(should),
                false => moment.beside(moment.turn.before),
            }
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
                // A square typed for the side whose turn was skipped may flip for that side.
                moment.mode.idle_move == IdleMove::KeepsItsPiece
                    || (is_vouched(moment) && !moment.turn.is_out_of_turn())
            })
            .chain(
                self.human_moments()
                    .filter(|it| !self.has_flip_faults() && it.plays_a_refused_square()),
            );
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
        if mode.fatal_idle.is_some() {
            return;
        } else if mode.is_strict {
            sheet
                .learnt
                .push("A move that flips nothing ends the game.".into());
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
