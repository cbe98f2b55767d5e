//! The log of one game.

use std::ops::Range;

use crate::process::{Ending, Heap};
use crate::referee::learn::Sight;
use crate::referee::talk::offers;
use crate::reference::{Board, Cell, Outcome, Side};
use crate::run::Transcript;

/// How a turn is known. Only what was observed can count against the turn itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    Observed,
    /// It was not drawn, but what was typed leaves no other possibility.
    Inferred,
    /// One of several possibilities.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    /// This cell got a piece. For a human, it need not be the one that was typed.
    Placed(Cell),
    /// The board stayed as it was: a refusal, a forfeit or a pass.
    Nothing,
    /// Pieces changed, and none was added.
    Meddled,
}

#[derive(Debug, Clone)]
pub struct Turn {
    pub side: Side,
    /// The cell that a human typed. `None` for the computer.
    pub typed: Option<Cell>,
    pub deed: Deed,
    pub before: Board,
    pub after: Board,
    pub basis: Basis,
    /// Whose turn it was, if that is certain.
    pub due: Option<Side>,
    /// It did just what the rules say.
    pub is_lawful: bool,
    /// The reply that showed it, and which of that reply's boards.
    pub reply: usize,
    pub sight: Option<usize>,
    /// The reply, and the lines in it, that led up to this turn.
    pub lead: (usize, Range<usize>),
}

impl Turn {
    pub fn is_human(&self) -> bool {
        self.typed.is_some()
    }

    pub fn placed(&self) -> Option<Cell> {
        match self.deed {
            Deed::Placed(cell) => Some(cell),
            _ => None,
        }
    }

    pub fn is_out_of_turn(&self) -> bool {
        self.placed().is_some() && self.due == Some(self.side.other())
    }

    /// The cell, if a human typed a legal move and the board stayed as it was.
    pub fn unplayed(&self) -> Option<Cell> {
        self.typed
            .filter(|_| self.deed == Deed::Nothing && !self.is_lawful)
    }

    /// A legal move that has changed nothing so far, and drew no board.
    pub fn seems_refused_unseen(&self) -> bool {
        (self.deed, self.is_lawful, self.sight) == (Deed::Nothing, false, None)
    }

    /// A human typed a cell that is taken, or a column that is full.
    pub fn was_taken(&self) -> bool {
        self.typed
            .is_some_and(|cell| self.before.get(cell).is_some())
    }
}

/// What was printed between two questions.
#[derive(Debug, Clone, Default)]
pub struct Reply {
    /// All but the boards' rows.
    pub lines: Vec<String>,
    /// Each board, after the number of lines that come before its end.
    pub sights: Vec<(usize, Sight)>,
    /// How much of the transcript has been played by its end.
    pub exchanges: usize,
    pub rand_calls: Option<u32>,
}

impl Reply {
    /// Where the lines begin that follow the last board but one. A result may stand before the last.
    pub fn last_words_start(&self) -> usize {
        let last = self.sights.last().map(|(_, sight)| sight);
        self.sights
            .iter()
            .rfind(|(_, sight)| Some(sight) != last)
            .map_or(0, |(lines, _)| *lines)
    }

    pub fn after_last_board(&self) -> Range<usize> {
        self.sights.last().map_or(0, |(lines, _)| *lines)..self.lines.len()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The referee left a game that was still open.
    Left,
    /// The program ended the game, rightly or not.
    Over,
    /// The game is decided, but the program goes on.
    PlayedOn,
    Broke(Ending),
}

#[derive(Debug, Clone)]
pub struct Log {
    pub mode: usize,
    /// The scripted case that it was played for. Other cases never cite it.
    pub request: Option<usize>,
    /// The first board, and whether the program drew it.
    pub start: Board,
    pub is_start_drawn: bool,
    pub board: Board,
    pub turns: Vec<Turn>,
    pub replies: Vec<Reply>,
    /// The turn that decided the game by the rules, and how.
    pub decided: Option<(usize, Outcome)>,
    pub stop: Stop,
    /// It played on after the result, and the next move ended the game though that decided nothing.
    pub ends_a_move_late: bool,
    /// Up to the stop.
    pub transcript: Transcript,
    /// How the program ended and what it left allocated, after the referee took its leave.
    pub last_ending: Option<Ending>,
    pub heap: Option<Heap>,
}

impl Log {
    /// The side of the first piece that a human placed.
    pub fn human(&self) -> Option<Side> {
        let mut placed = self.turns.iter().filter(|turn| turn.placed().is_some());
        placed.find(|turn| turn.is_human()).map(|turn| turn.side)
    }

    /// A game that was stopped while it was still getting on has not broken down.
    pub fn timed_out_if(mut self, is_out_of_time: bool) -> Self {
        if is_out_of_time {
            (self.stop, self.transcript.ending, self.last_ending) = (Stop::Left, None, None);
        }
        self
    }

    /// The last turn, if it was a legal move that placed nothing.
    pub fn unplayed_move(&self) -> Option<(&Turn, Cell)> {
        let turn = self.turns.last()?;
        Some((turn, turn.unplayed()?))
    }

    /// Whether turn `at` is a human's second piece running, after one that drew no board.
    pub fn repeats_an_undrawn_move(&self, at: usize) -> bool {
        let last = self.turns[..at].iter().rfind(|it| it.placed().is_some());
        let is_own = |it: &Turn| it.is_human() && it.side == self.turns[at].side;
        self.turns[at].is_out_of_turn() && last.is_some_and(|it| is_own(it) && it.sight.is_none())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.decided.map(|(_, outcome)| outcome)
    }

    pub fn breakdown(&self) -> Option<Ending> {
        match self.stop {
            Stop::Broke(ending) => Some(ending),
            _ => None,
        }
    }

    pub fn last_words(&self) -> &[String] {
        self.replies
            .last()
            .map_or(&[], |reply| &reply.lines[reply.last_words_start()..])
    }

    /// Whether `reply` ends with choices that no earlier one had.
    pub fn has_new_menu(&self, reply: usize) -> bool {
        let (earlier, own) = (&self.replies[..reply], &self.replies[reply]);
        let is_new_choice = |line: &&String| {
            offers::is_choice(line) && earlier.iter().all(|it| !it.lines.contains(line))
        };
        own.lines[own.after_last_board()]
            .iter()
            .filter(is_new_choice)
            .count()
            > 1
    }

    /// Forgets `reply` and all after it, as if the game had been left there.
    pub fn leave_before(&mut self, reply: usize) {
        self.replies.truncate(reply);
        self.turns.retain(|turn| turn.reply < reply);
        self.board = self.turns.last().map_or(self.start, |turn| turn.after);
        self.decided.take_if(|(turn, _)| *turn >= self.turns.len());
        self.stop = match self.decided {
            Some(_) => Stop::PlayedOn,
            None => Stop::Left,
        };
    }

    /// The lines that led up to `turn`: for a human, the prompt.
    pub fn lead(&self, turn: &Turn) -> &[String] {
        &self.replies[turn.lead.0].lines[turn.lead.1.clone()]
    }

    /// How well the last board is known.
    pub fn basis(&self) -> Basis {
        let last = self
            .turns
            .iter()
            .rev()
            .take_while(|turn| turn.sight.is_none() || turn.basis != Basis::Observed);
        let is_drawn = self
            .replies
            .last()
            .and_then(|reply| reply.sights.last())
            .is_some_and(|(_, sight)| sight.board == self.board);
        last.filter(|_| !is_drawn)
            .map(|turn| turn.basis)
            .max()
            .unwrap_or(Basis::Observed)
    }

    /// Whether two right moves were first drawn on one board.
    pub fn shares_a_board(&self) -> bool {
        self.turns.windows(2).any(|pair| {
            pair.iter()
                .all(|turn| turn.placed().is_some() && turn.is_lawful)
                && (pair[0].reply, pair[0].sight) == (pair[1].reply, pair[1].sight)
        })
    }

    pub fn rand_calls(&self) -> Option<u32> {
        self.replies.last()?.rand_calls
    }
}
