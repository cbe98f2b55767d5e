//! Writes down the turns that a reply's boards show, and those that must have gone undrawn.

use super::ending::has_verdict;
use super::{LiveGame, Steer};
use crate::error::Result;
use crate::referee::learn::{IdleMove, Sight};
use crate::referee::play::follow::{Change, Follower};
use crate::referee::play::{Basis, Deed, Stop, Turn};
use crate::reference::{Board, Cell, Side};

impl LiveGame<'_> {
    /// The first board that is drawn may be a move or two into the game.
    pub(super) fn find_start(&mut self, sights: &[Sight], typed: Option<Cell>) {
        // A falling piece may be drawn on its way down.
        let stays = |sight: &&Sight| {
            let last = &sights[sights.len() - 1];
            !self.mode.rules.falls() || last.board.free().all(|it| sight.board.get(it).is_none())
        };
        let Some(first) = sights.iter().find(stays) else {
            return;
        };
        let (rules, starts) = (self.mode.rules, self.mode.legend.starts(self.mode.rules));
        let leads_there = |start: &&Board| {
            let follower = Follower {
                rules,
                humans: 0,
                board: **start,
                computer: Side::First,
                sent_to: None,
                changes: Vec::new(),
            };
            let changes = follower.follow(std::slice::from_ref(first), None);
            let most = usize::from(self.mode.humans < 2) + 2 * usize::from(typed.is_some());
            let is_legal = |(at, change): (usize, &Change)| {
                let before = at.checked_sub(1).map_or(**start, |at| changes[at].after);
                matches!(change.deed, Deed::Placed(cell) if rules.allows(&before, cell, change.side) && rules.after(&before, cell, change.side) == change.after)
            };
            changes.len() <= most && changes.iter().enumerate().all(is_legal)
        };
        let start = starts.iter().find(leads_there).copied();
        let start = start.unwrap_or(if typed.is_none() {
            first.over(&starts[0])
        } else {
            self.log.start
        });
        (self.log.start, self.log.board, self.log.is_start_drawn) =
            (start, start, first.shows(&start));
    }

    pub(super) fn follow(&mut self, sights: &[Sight], typed: Option<Cell>, steer: &Steer) {
        self.catch_up(sights, typed);
        let (mode, board) = (self.mode, self.log.board);
        let is_refused = typed.is_some_and(|cell| mode.refuses_hidden && !mode.legend.draws(cell));
        if is_refused && sights.iter().all(|sight| sight.shows(&board)) {
            return self.log_idle(self.mover, typed);
        }
        let shown = typed
            .filter(|&cell| board.get(cell).is_none())
            .and_then(|cell| {
                let sight = sights.iter().find(|it| it.board.get(cell).is_some())?;
                // A board that shows the computer's answer too may show the piece flipped already.
                let may_be_flipped = mode.rules.flips()
                    && sight.added_to(&board).len() > 1
                    && mode.rules.allows(&board, cell, self.mover);
                sight.board.get(cell).filter(|_| !may_be_flipped)
            });
        // A toss may have given the human the other piece, if the computer answers with the usual one.
        let is_tossed = !mode.rules.flips()
            && self.log.turns.is_empty()
            && (sights.last())
                .is_some_and(|it| it.board.count(self.mover) == 1 && it.board.pieces() == 2);
        if let Some(side) =
            shown.filter(|_| (!self.is_mover_known || is_tossed) && mode.humans == 1)
        {
            self.mover = side;
        }
        let is_human_known = mode.humans == 1 && (self.is_mover_known || typed.is_some());
        let humans = if is_human_known || typed.is_some() {
            mode.humans
        } else {
            0
        };
        let computer = if is_human_known {
            self.mover.other()
        } else {
            self.log
                .turns
                .last()
                .map_or(Side::First, |turn| turn.side.other())
        };
        let follower = Follower {
            rules: mode.rules,
            humans,
            board,
            computer,
            sent_to: steer.to,
            changes: Vec::new(),
        };
        for change in follower.follow(sights, typed.map(|cell| (cell, self.mover))) {
            // One side twice running, between two computers: the other's turn went by unseen.
            if mode.humans == 0
                && change.basis == Basis::Observed
                && change.deed != Deed::Meddled
                && self
                    .log
                    .turns
                    .last()
                    .is_some_and(|last| last.side == change.side)
            {
                self.log_idle(change.side.other(), None);
            }
            self.log_turn(change, typed.filter(|_| change.is_human));
        }
    }

    /// A legal move that drew no board was played after all if its piece shows later.
    fn catch_up(&mut self, sights: &[Sight], typed: Option<Cell>) {
        let has_shown = |turn: &Turn| {
            let cell = turn.typed.filter(|_| turn.typed != typed);
            turn.seems_refused_unseen()
                && (cell.zip(sights.first())).is_some_and(|(cell, it)| it.board.get(cell).is_some())
        };
        // A computer may itself take a cell that was refused earlier.
        let most = match self.mode.humans {
            2 => usize::MAX,
            _ => usize::from(!self.mode.rules.flips()),
        };
        let turns = self.log.turns.iter().enumerate().rev().take(most);
        let unseen = turns.take_while(|(_, it)| it.deed == Deed::Nothing && it.sight.is_none());
        let Some((first, _)) = unseen.filter(|(_, it)| has_shown(it)).last() else {
            return;
        };
        for turn in self.log.turns.split_off(first) {
            let (board, cell) = (self.log.board, turn.typed.unwrap_or_default());
            if !has_shown(&turn) || board.get(cell).is_some() {
                let (before, after) = (board, board);
                self.log.turns.push(Turn {
                    before,
                    after,
                    ..turn
                });
                continue;
            }
            (self.mover, self.is_mover_known) = (turn.side, turn.due.is_some());
            self.log_undrawn(turn.side, cell, true, Basis::Inferred);
            if self.mode.humans == 1 && self.log.decided.is_none() {
                self.log_idle(turn.side.other(), None);
            }
        }
    }

    /// A legal move that drew no board seems refused. One more move shows whether it was, and is forgotten
    /// if so. Returns whether there was such a move.
    pub(super) fn confirm_refusal(&mut self) -> Result<bool> {
        let rules = self.mode.rules;
        let is_doubtful = |turn: &&Turn| !rules.flips() && turn.seems_refused_unseen();
        let Some(typed) = self
            .log
            .turns
            .last()
            .filter(is_doubtful)
            .and_then(|it| it.typed)
        else {
            return Ok(false);
        };
        let (kept, mover) = (self.log.clone(), self.mover);
        let mut others = rules.legal(&kept.board, mover).into_iter();
        if let Some(other) = others.rfind(|it| it.column != typed.column) {
            self.play(other, &Steer::default())?;
        }
        if self.log.board.get(typed) != Some(mover) {
            self.log = kept;
        }
        Ok(true)
    }

    /// A deciding move that brought a result, and no board, was played.
    pub(super) fn take_result_for_a_move(&mut self) {
        let rules = self.mode.rules;
        let decides = |turn: &Turn| {
            let outcome = |cell| rules.outcome_of(&turn.before, cell, turn.side);
            turn.seems_refused_unseen() && turn.typed.and_then(outcome).is_some()
        };
        if !rules.flips()
            && self.is_on()
            && self.log.turns.last().is_some_and(decides)
            && has_verdict(&self.log)
            && let Some(turn) = self.log.turns.pop()
        {
            self.log_undrawn(
                turn.side,
                turn.typed.unwrap_or_default(),
                true,
                Basis::Inferred,
            );
            let replies = self.log.replies.len();
            self.doubt.take_if(|it| it.log.replies.len() == replies);
        }
    }

    /// A legal move for which no board was seen.
    fn log_undrawn(&mut self, side: Side, cell: Cell, is_human: bool, basis: Basis) {
        let change = Change {
            side,
            is_human,
            deed: Deed::Placed(cell),
            after: self.mode.rules.after(&self.log.board, cell, side),
            basis,
            sight: None,
        };
        self.log_turn(change, is_human.then_some(cell));
    }

    /// The human is asked again after a turn that surely passed, and the computer has placed nothing.
    pub(super) fn note_missing_reply(&mut self) {
        let Some(last) = self.log.turns.last().filter(|turn| {
            turn.is_human() && self.mode.humans == 1 && turn.reply + 1 == self.log.replies.len()
        }) else {
            return;
        };
        if self.log.decided.is_none() && (last.placed().is_some() || self.has_surely_passed(last)) {
            self.log_idle(last.side.other(), None);
        }
    }

    /// Whether a human's turn was a forfeit just like the one that the mode was seen to take.
    fn has_surely_passed(&self, turn: &Turn) -> bool {
        let was_typed_before = self
            .log
            .turns
            .iter()
            .filter(|other| other.typed == turn.typed)
            .count()
            > 1;
        turn.deed == Deed::Nothing
            && turn.is_lawful
            && !turn.was_taken()
            && !was_typed_before
            && self.mode.idle_move == IdleMove::PassesTheTurn
    }

    /// A turn that left the board as it was.
    fn log_idle(&mut self, side: Side, typed: Option<Cell>) {
        let sight = self
            .log
            .replies
            .last()
            .and_then(|reply| reply.sights.len().checked_sub(1))
            .filter(|_| self.mode.humans > 0);
        self.log_turn(
            Change {
                side,
                is_human: typed.is_some(),
                deed: Deed::Nothing,
                after: self.log.board,
                basis: Basis::Observed,
                sight,
            },
            typed,
        );
    }

    fn log_turn(&mut self, change: Change, typed: Option<Cell>) {
        let Change {
            side,
            deed,
            after,
            basis,
            sight,
            ..
        } = change;
        let (rules, before, reply) = (self.mode.rules, self.log.board, self.log.replies.len() - 1);
        let can_move = |board: &Board, side| rules.can_move(board, side);
        let due = match (typed, self.log.turns.last()) {
            (Some(_), _) => Some(self.mover).filter(|_| self.is_mover_known),
            (None, Some(last))
                if self.mode.humans == 1 && !last.is_human() && last.reply == reply =>
            {
                Some(self.mover).filter(|&human| can_move(&before, human))
            }
            (None, _) => {
                Some(self.mover.other()).filter(|_| self.mode.humans == 1 && self.is_mover_known)
            }
        };
        let is_lawful = match deed {
            Deed::Placed(cell) => {
                typed.is_none_or(|typed| typed == cell)
                    && due != Some(side.other())
                    && rules.allows(&before, cell, side)
                    && rules.after(&before, cell, side) == after
            }
            Deed::Nothing => typed.map_or_else(
                || !can_move(&before, side),
                |cell| !rules.allows(&before, cell, side),
            ),
            Deed::Meddled => false,
        };
        let lead = match (typed, reply.checked_sub(1)) {
            (Some(_), Some(asked)) => (asked, self.log.replies[asked].after_last_board()),
            _ => {
                let lines =
                    |at: Option<usize>| at.map_or(0, |at| self.log.replies[reply].sights[at].0);
                (
                    reply,
                    lines(sight.and_then(|at| at.checked_sub(1)))..lines(sight),
                )
            }
        };
        if let (Deed::Placed(cell), None) = (deed, self.log.decided) {
            self.log.decided = rules
                .outcome(&after, cell)
                .map(|outcome| (self.log.turns.len(), outcome));
        }
        let turn = Turn {
            side,
            typed,
            deed,
            before,
            after,
            basis,
            due,
            is_lawful,
            reply,
            sight,
            lead,
        };
        self.log.board = after;
        self.log.turns.push(turn.clone());
        if typed.is_some() {
            (self.mover, self.is_mover_known) = match (self.mode.humans, deed) {
                (1, _) => (self.mover, self.is_mover_known || deed != Deed::Nothing),
                // Some programs ask a player who has no move, and some do not.
                (_, Deed::Placed(_)) => (
                    side.other(),
                    !rules.flips() || can_move(&after, side.other()),
                ),
                _ if self.has_surely_passed(&turn) => (
                    side.other(),
                    self.is_mover_known && can_move(&after, side.other()),
                ),
                _ if turn.was_taken() => (side, false),
                _ if self.mode.idle_move == IdleMove::IsAskedAgain && rules.flips() => {
                    (side, self.is_mover_known && turn.is_lawful)
                }
                _ => (if rules.flips() { side.other() } else { side }, false),
            };
        }
    }

    /// Ends the game, and adds the last moves if the program did not draw them.
    pub(super) fn conclude(&mut self, sent_to: Option<Cell>) {
        let (rules, log) = (self.mode.rules, &mut self.log);
        log.stop = Stop::Over;
        let reply = log.replies.len() - 1;
        log.turns
            .pop_if(|turn| !turn.is_human() && turn.deed == Deed::Nothing && turn.reply == reply);
        // Where the mover is in doubt, the square may have been the other side's.
        let is_others = |turn: &Turn| {
            turn.due.is_none()
                && turn.is_lawful
                && turn
                    .typed
                    .is_some_and(|cell| rules.allows(&turn.before, cell, turn.side.other()))
        };
        let is_undrawn = |turn: &mut Turn| {
            turn.reply == reply
                && turn.deed == Deed::Nothing
                && (!turn.is_lawful || is_others(turn))
                && log.replies[reply].sights.is_empty()
        };
        if let Some(turn) = log.turns.pop_if(is_undrawn) {
            let (cell, side) = (
                turn.typed.unwrap_or_default(),
                if is_others(&turn) {
                    turn.side.other()
                } else {
                    turn.side
                },
            );
            (self.mover, self.is_mover_known) = (side, turn.due.is_some());
            let basis = if turn.due.is_some() || !rules.flips() {
                Basis::Inferred
            } else {
                Basis::Unknown
            };
            self.log_undrawn(side, cell, true, basis);
        }
        let log = &self.log;
        let Some(last) = log.turns.last().filter(|turn| {
            let has_passed = turn.placed().is_some() || (rules.flips() && !turn.was_taken());
            let is_computers_turn = match turn.is_human() {
                true => has_passed,
                false => !rules.can_move(&log.board, turn.side.other()),
            };
            self.mode.humans == 1 && is_computers_turn && log.decided.is_none()
        }) else {
            return;
        };
        let board = log.board;
        let side = if last.is_human() {
            last.side.other()
        } else {
            last.side
        };
        let calls = |at: Option<usize>| log.replies[at?].rand_calls;
        // A steered computer that has not called `rand()` has not had its turn.
        let has_drawn = calls(Some(reply)) != calls(reply.checked_sub(1));
        let ends = |&cell: &Cell| rules.outcome_of(&board, cell, side).is_some();
        let (cell, basis) = match sent_to {
            Some(cell) => (
                Some(cell).filter(|cell| {
                    has_drawn
                        && rules.allows(&board, *cell, side)
                        && (ends(cell) || last.sight.is_none())
                }),
                Basis::Inferred,
            ),
            None if rules.flips() => (
                rules
                    .legal(&board, side)
                    .into_iter()
                    .find(|cell| last.sight.is_none() || ends(cell)),
                Basis::Unknown,
            ),
            None => (
                rules.legal(&board, side).into_iter().find(ends),
                Basis::Unknown,
            ),
        };
        if let Some(cell) = cell.filter(|_| {
            self.said.breakdown().is_none() || (sent_to.is_some() && last.sight.is_none())
        }) {
            self.log_undrawn(side, cell, false, basis);
        }
    }
}
