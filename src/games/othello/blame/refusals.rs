//! Tells a legal move that is refused from one whose flips are not seen.

use super::{Inquiry, Moment};
use crate::games::othello::patterns::{self, Record};
use crate::games::othello::plan::Played;
use crate::games::othello::{PLACEMENT, WHOLE_GAMES, words};
use crate::referee::judge::{Finding, Sheet, Sighting, faults};
use crate::referee::learn::{IdleMove, Oddity};
use crate::referee::play::{Campaign, Deed};
use crate::reference::Side;
use crate::reference::othello::Discs;

/// An edge is closed once this many legal moves on it were refused, and none was taken.
const REFUSALS_OF_AN_EDGE: usize = 4;

/// In each game, the first move that shows the one before it to have been played, though it seemed refused.
pub(super) fn played_anyway(
    campaign: &Campaign,
    played: &Played,
) -> impl Iterator<Item = Sighting> {
    played.games.iter().filter_map(|&index| {
        let log = &campaign.logs[index];
        let at = (0..log.turns.len()).find(|&at| log.repeats_an_undrawn_move(at))?;
        let turn = &log.turns[at];
        // A wrong flip may have filled the refused square, and then the board is wrong elsewhere too.
        (turn.placed()).filter(|&square| turn.after == turn.before.after(square, turn.side))?;
        let due = campaign.mode(log).legend.letter(turn.side.other());
        let sighting = Sighting::turn(index, at).expecting(turn.before);
        Some(sighting.should(format!("It is {due}'s turn.")))
    })
}

impl Inquiry<'_> {
    pub(super) fn is_refused(moment: &Moment) -> bool {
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

    /// Whether each piece that is placed flips rightly, in most of the very patterns that are refused.
    /// Where a move can be forfeited, a refusal is only a count of no flips.
    pub(super) fn flips_what_it_refuses(&self) -> bool {
        if (self.human_moments()).all(|it| it.mode.idle_move != IdleMove::IsAskedAgain) {
            return false;
        }
        let (mut placed, mut refused) = (Record::default(), Vec::new());
        for moment in self.human_moments() {
            match (self.square_of(moment), moment.turn.deed) {
                (Some(square), Deed::Placed(_)) => placed.add(moment.turn, square),
                (Some(square), _) if !moment.turn.is_lawful => refused.push((moment, square)),
                _ => {}
            }
        }
        let is_flipped_elsewhere = |&&(moment, square): &&(&Moment, _)| {
            let mut is_so = moment.mode.idle_move == IdleMove::IsAskedAgain;
            patterns::of_move(&moment.turn.before, square, moment.turn.side, |feature| {
                is_so &= !feature.is_flip() || placed.0.contains_key(&feature);
            });
            is_so
        };
        !placed.has_faults()
            && refused.iter().filter(is_flipped_elsewhere).count() * 2 > refused.len()
    }

    pub(super) fn refusals(&self, sheet: &mut Sheet) {
        let square = |moment: &Moment| moment.turn.typed.unwrap_or_default();
        let right = |moment: &&Moment| moment.beside_right_flips(square(moment));
        let repeated = played_anyway(self.campaign, self.played);
        sheet.add(Finding::new(
            &faults::MOVES_AGAIN_UNDRAWN,
            PLACEMENT,
            repeated,
        ));
        let (at_edges, mut others): (Vec<&Moment>, Vec<&Moment>) = self
            .human_moments()
            .filter(|it| Self::is_refused(it) && it.mode.legend.draws(square(it)))
            // Where the same colour is placed again and again, the other side may be the one that is asked.
            .filter(|it| it.mode.oddity != Some(Oddity::OneSided))
            .partition(|it| self.is_closed(square(it)));
        let finding = Finding::new(
            &words::LEGAL_MOVE_REFUSED,
            PLACEMENT,
            at_edges.iter().map(right),
        );
        sheet.add(finding.failing(self.size));
        others.retain(|it| self.refuses_apart && !it.is_retry() && !it.is_spoilt(square(it)));
        let follows_a_pass = |moment: &&Moment| {
            let mut earlier = moment.log.turns[..moment.at].iter();
            earlier.any(|turn| Side::BOTH.iter().any(|&side| !turn.after.can_move(side)))
        };
        let (fault, goal) = match others.iter().all(follows_a_pass) {
            true => (&words::REFUSED_AFTER_A_PASS, WHOLE_GAMES),
            false => (&words::REFUSED_THOUGH_IT_FLIPS, PLACEMENT),
        };
        sheet.add(Finding::new(fault, goal, others.iter().map(right)));
        let unlisted = self.unlisted.iter().map(|it| {
            let (legend, side) = (&it.mode.legend, it.turn.side);
            let should = format!(
                "{} may play {}.",
                legend.letter(side),
                legend.name(square(it))
            );
            Sighting::reply(it.index, it.turn.lead.0)
                .expecting(it.turn.before)
                .should(should)
        });
        sheet.add(Finding::new(&words::MOVE_NOT_LISTED, PLACEMENT, unlisted));
    }
}
