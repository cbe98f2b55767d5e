//! Closes a game's log, after finding out whether the program has ended the game.

use super::{LiveGame, Steer};
use crate::error::Result;
use crate::process::Ending;
use crate::referee::learn::{Sight, prompt_among};
use crate::referee::play::{Deed, Log, Stop, Turn};
use crate::referee::talk::{Said, offers};
use crate::reference::Cell;
use crate::words::{self, Sense};

/// Each side may be told that it has no move, and wait for Enter, before the result comes.
const PAUSES_AT_THE_END: usize = 2;
/// Three refusals may make one pass, and each side needs one.
const TRIES_TO_PASS: usize = 6;

impl LiveGame<'_> {
    /// Ends the log, after finding out whether a program that still waits has ended its game.
    pub fn finish(mut self) -> Result<Log> {
        self.take_result_for_a_move();
        if self.is_on() && self.doubt.is_none() && self.confirm_refusal()? {
            return Ok(self.close());
        }
        if self.is_on()
            && self.mode.humans > 0
            && (self.doubt.is_some() || self.log.decided.is_some())
        {
            // The question after a result may refuse an answer in the words that refuse a move.
            let is_past_a_result = self.doubt.as_ref().is_some_and(|it| has_verdict(&it.log));
            let (kept, steer) = self.doubt.take().map_or_else(
                || (self.log.clone(), None),
                |doubt| (doubt.log, doubt.steer),
            );
            let log = self.log.clone();
            if self.goes_on(is_past_a_result)? {
                let decides = |turn: &Turn| {
                    let cell = turn.placed();
                    cell.is_some_and(|it| self.mode.rules.outcome(&turn.after, it).is_some())
                };
                let later = self.log.turns.get(log.turns.len()..).unwrap_or_default();
                let has_ended = self.log.stop == Stop::Over || self.is_in_doubt();
                self.log = Log {
                    ends_a_move_late: has_ended
                        && !log.board.is_full()
                        && !later.iter().any(decides),
                    stop: if log.decided.is_some() {
                        Stop::PlayedOn
                    } else {
                        Stop::Left
                    },
                    ..log
                };
            } else if let Some(reply) = self.interrupted_reply(&kept) {
                self.log = kept;
                self.log.leave_before(reply);
            } else {
                self.end_at(kept, steer);
            }
        }
        Ok(self.close())
    }

    /// The last reply of `kept`, if it was only a question that came between a move and its board.
    fn interrupted_reply(&self, kept: &Log) -> Option<usize> {
        let last = kept.turns.last().filter(|it| it.seems_refused_unseen())?;
        let (cell, later) = (last.typed?, self.log.replies.get(kept.replies.len())?);
        let is_drawn = |(_, it): &(usize, Sight)| it.added_to(&last.before).contains(&cell);
        let is_waiting = self.said.ending.is_none() && !self.has_restarted;
        (is_waiting && !has_verdict(kept) && later.sights.iter().any(is_drawn))
            .then_some(last.reply)
    }

    /// The reply that gave a result, if `said` shows the typed cell as the first move of another game.
    /// So early in a game, no drop in the number of pieces tells that.
    pub(super) fn reply_before_another_game(&self, said: &Said, typed: Cell) -> Option<usize> {
        let (rules, log, blank) = (self.mode.rules, &self.log, &self.mode.legend.blank);
        let at = log.turns.iter().rfind(|it| it.placed().is_some())?.reply;
        let is_new_result = |line: &String| {
            log.replies[..at].iter().all(|it| !it.lines.contains(line)) && is_verdict(line)
        };
        let is_first_move = |sight: &Sight| {
            let cell = blank.landing(typed.column).filter(|_| rules.falls());
            sight.added_to(blank) == [cell.unwrap_or(typed)]
        };
        let is_open = !rules.flips() && log.decided.is_none() && log.board.get(typed).is_none();
        (is_open
            && at > 0
            && log.replies[at].lines.iter().any(is_new_result)
            && (self.mode.legend.sights(&said.screen).first()).is_some_and(is_first_move))
        .then_some(at)
    }

    /// Ends the log of a game that should be over, and answers questions until the program quits.
    pub fn take_leave(mut self, attempt: usize) -> Result<Log> {
        if let Some(doubt) = self.doubt.take().filter(|_| self.is_on()) {
            self.log = doubt.log;
            self.conclude(doubt.steer);
        }
        if self.log.stop == Stop::Over {
            self.said.ending = self.conversation.take_leave(&self.said, attempt)?;
        }
        Ok(self.close())
    }

    /// Ends the log just as it stands.
    pub fn close(mut self) -> Log {
        if let Some(reply) = self.unread.filter(|&it| it < self.log.replies.len()) {
            self.log.leave_before(reply);
        }
        // A game that the referee has lost by an illegal move shows nothing of how games end.
        let last = self.log.turns.iter().rposition(|turn| turn.is_human());
        let is_illegal = |&at: &usize| self.log.turns[at].deed == Deed::Nothing;
        if let Some(at) = last
            .filter(|_| self.mode.is_strict && self.log.stop == Stop::Over)
            .filter(is_illegal)
        {
            let turn = self.log.turns[at].clone();
            self.log.turns.truncate(at + usize::from(!turn.is_lawful));
            let reply = &mut self.log.replies[turn.reply];
            reply.lines.clear();
            reply.sights.iter_mut().for_each(|(lines, _)| *lines = 0);
            (self.log.board, self.log.stop, self.log.decided) = (turn.before, Stop::Left, None);
        }
        let (heap, last_ending) = (self.conversation.heap(), self.said.ending);
        let exchanges = self.log.replies.last().map_or(1, |reply| reply.exchanges);
        let mut transcript = self.conversation.into_transcript();
        if exchanges < transcript.exchanges.len() {
            transcript = transcript.up_to(exchanges - 1);
        }
        Log {
            transcript,
            heap,
            last_ending,
            ..self.log
        }
    }

    /// Goes back to `kept`, at which the game turns out to have ended. If it only paused there, what it
    /// said on its way out belongs to its last words.
    pub(super) fn end_at(&mut self, kept: Log, steer: Option<Cell>) {
        let later = std::mem::replace(&mut self.log, kept).replies;
        let last = self.log.replies.len() - 1;
        if self.log.decided.is_none() && !has_verdict(&self.log) && self.asks_for_a_move(last) {
            self.unread.get_or_insert(last.max(1));
        }
        self.conclude(steer);
        let has_left = matches!(self.said.ending, Some(Ending::Exited(_))) || self.has_restarted;
        if has_left && self.log.decided.is_some() && !has_verdict(&self.log) {
            let count = self.log.replies.len();
            let last = &mut self.log.replies[count - 1];
            for reply in later.into_iter().skip(count) {
                last.lines.extend(reply.lines);
                last.exchanges = reply.exchanges;
            }
        }
    }

    /// Whether `reply`, which ends in no known question, asks for a move all the same: of a name that
    /// the program has spoilt, or before the second half of a move whose lines are out of step.
    fn asks_for_a_move(&self, reply: usize) -> bool {
        let reply = &self.log.replies[reply];
        let asked = prompt_among(reply.lines.iter());
        let is_like_it = |it: &String| *it != asked && words::are_alike(it, &asked);
        let is_known = |line: &String| self.mode.prompts.contains(&words::signature(line));
        self.mode.prompts.iter().any(is_like_it)
            || self.mode.legend.numbering().has_two_lines()
                && !reply.sights.is_empty()
                && reply.lines[reply.after_last_board()].iter().any(is_known)
    }

    /// Tries more moves. On a full board none can work, so the same question again is the sign.
    fn goes_on(&mut self, is_past_a_result: bool) -> Result<bool> {
        let (rules, board) = (self.mode.rules, self.log.board);
        let (mut moves, was_move_prompt) = (rules.legal(&board, self.mover), self.is_move_prompt());
        let refused = self
            .log
            .turns
            .last()
            .and_then(|turn| turn.typed.filter(|_| turn.deed == Deed::Nothing));
        moves.sort_by_key(|&cell| {
            (
                refused == Some(cell),
                !self.mode.legend.draws(cell),
                rules.outcome_of(&board, cell, self.mover).is_some(),
                cell.column == 0,
            )
        });
        let Some(&cell) = moves.first() else {
            if !was_move_prompt {
                let replies = self.log.replies.len();
                for _ in 0..PAUSES_AT_THE_END {
                    if self.said.ending.is_none() && !has_verdict(&self.log) {
                        self.type_lines(&[key_for(&self.said.prompt())], None, &Steer::default())?;
                    }
                }
                // Two sides that are blocked may pass in turn for ever, with the board drawn each time.
                let passes = self.log.replies.iter().skip(replies);
                return Ok(self.said.ending.is_none()
                    && !self.has_restarted
                    && !board.is_full()
                    && !has_verdict(&self.log)
                    && passes.filter(|it| !it.sights.is_empty()).count() == PAUSES_AT_THE_END);
            }
            // Whatever it does with a move that cannot be made, it has asked for one. Where pieces flip,
            // though, such moves may be how each side passes. Only on a full board can they change nothing.
            let may_pass = rules.flips() && !self.mode.is_strict && board.is_full();
            for _ in 0..if may_pass { TRIES_TO_PASS } else { 1 } {
                if self.is_on() {
                    self.play(board.free().next().unwrap_or_default(), &Steer::default())?;
                }
            }
            let has_passed = may_pass && matches!(self.said.ending, Some(Ending::Exited(_)));
            return Ok(!has_passed && (self.said.ending.is_some() || self.is_on()));
        };
        self.doubt = None;
        let is_open = self.log.decided.is_none() && !has_verdict(&self.log);
        let (asked, mover) = (self.prompt.clone(), self.mover);
        self.play(cell, &Steer::default())?;
        let was_move_prompt =
            was_move_prompt || self.log.board == board && self.prompts.contains(&asked);
        // At another question the move may have been a menu's choice, such as one that resumes the game.
        let is_played = |sight: &Sight| {
            let side = sight
                .board
                .get(cell)
                .filter(|_| sight.added_to(&board) == [cell]);
            let is_own = side.is_some_and(|it| it == mover || self.mode.humans == 2 || is_open);
            let is_round = sight.board.get(cell).is_some() && sight.added_to(&board).len() == 2;
            sight.over(&board).pieces() > board.pieces() && (was_move_prompt || is_own || is_round)
        };
        let sights = self.log.replies.last().map(|reply| &reply.sights);
        let has_drawn = sights.is_some_and(|all| all.iter().any(|(_, it)| is_played(it)));
        Ok(has_drawn
            || (was_move_prompt
                && !is_past_a_result
                && !self.has_restarted
                && self.log.replies.last().is_some_and(|reply| {
                    reply.sights.iter().all(|(_, sight)| sight.shows(&board))
                })))
    }
}

pub(super) fn has_verdict(log: &Log) -> bool {
    is_verdict(&log.last_words().join(" "))
}

fn is_verdict(text: &str) -> bool {
    let said = words::words(text);
    let senses = [Sense::Win, Sense::Beat, Sense::Lose, Sense::Tie];
    senses.iter().any(|sense| sense.is_in(&said))
}

/// What gets past a pause: Enter, or the one number that it offers for a pass.
fn key_for(prompt: &str) -> String {
    match &offers::numbers(prompt)[..] {
        [number] if Sense::Forfeit.is_in(&words::words(prompt)) => number.clone(),
        _ => String::new(),
    }
}
