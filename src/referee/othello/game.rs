//! The log of one game.

use crate::process::Ending;
use crate::referee::tally;
use crate::reference::othello::{Board, Colour, Square};
use crate::run::Transcript;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Placed(Square),
    /// The turn passed with no piece: after this square was typed, or for the computer with none.
    Forfeited(Option<Square>),
    /// A free square was asked for again.
    Refused(Square),
    /// This square was typed, and another got the piece.
    Misplaced(Square),
    /// Pieces changed, and none was added.
    Meddled,
}

#[derive(Debug, Clone)]
pub struct Turn {
    pub is_human: bool,
    pub colour: Colour,
    pub deed: Deed,
    pub before: Board,
    pub after: Board,
    /// See [`Change::is_blurred`](super::frames::Change).
    pub is_blurred: bool,
    /// Which of the game's replies showed it.
    pub reply: usize,
}

/// What was printed between two questions.
#[derive(Debug, Clone, Default)]
pub struct Reply {
    pub lines: Vec<String>,
    /// How many of them come before the last board that changed, and before the last of all.
    pub before_last_change: usize,
    pub before_last_board: usize,
    /// Which of them lie between the first board and the second.
    pub first_turn: std::ops::Range<usize>,
    /// How much of the transcript has been played by its end.
    pub exchanges: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The referee left a game that was still open.
    Left,
    Over,
    /// It asks for a move, and no square is free.
    Trapped,
    /// It goes on and on, though neither side can move.
    Endless,
    Broke(Ending),
}

#[derive(Debug, Clone)]
pub struct Game {
    pub humans: usize,
    pub board: Board,
    /// Who is thought to be asked.
    pub mover: Colour,
    pub turns: Vec<Turn>,
    pub replies: Vec<Reply>,
    pub stop: Stop,
    /// Free squares on which a turn was forfeited, and those of them that were refused later.
    pub forfeited: Vec<Square>,
    pub dead: Vec<Square>,
    pub transcript: Transcript,
    /// Calls to `rand()` after the coin was tossed.
    pub rand_calls: Option<u32>,
}

impl Game {
    /// Turns as a program that counts them would: every one that passed the move on.
    pub fn turns_taken(&self) -> usize {
        self.turns
            .iter()
            .filter(|turn| !matches!(turn.deed, Deed::Refused(_)))
            .count()
    }

    pub fn just_forfeited(&self) -> bool {
        self.turns
            .last()
            .is_some_and(|turn| matches!(turn.deed, Deed::Forfeited(_)))
    }

    /// What was printed from the last change to the board on, with what came just before it.
    pub fn last_words(&self) -> &[String] {
        self.replies
            .last()
            .map_or(&[], |reply| &reply.lines[reply.before_last_change..])
    }

    pub fn transcript_to(&self, turn: &Turn) -> Transcript {
        tally::cut(self.transcript.clone(), self.replies[turn.reply].exchanges)
    }
}
