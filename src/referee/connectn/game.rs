//! A game as it was played, and the ways to play one.

use super::run::Run;
use super::stage::Stage;
use crate::error::Result;
use crate::process::{Ending, Heap, Launch};
use crate::referee::arena::Pace;
use crate::reference::connectn::{Board, Cell, Outcome, Side};
use crate::run::Transcript;

/// The human's move, and where to send the computer after it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Turn {
    pub column: usize,
    pub reply: Option<usize>,
    /// A full column that the computer draws before `reply`.
    pub decoy: Option<usize>,
}

/// Chooses the next turn, or leaves the game.
pub type Player<'a> = &'a mut dyn FnMut(&Game) -> Option<Turn>;

#[derive(Debug, Clone, PartialEq)]
pub enum Stop {
    /// The referee left a game that was still open.
    Left,
    /// The program ended the game, rightly or not.
    Over,
    /// The game is decided, but the program asks for another move.
    PlayedOn,
    /// The computer moved after the human had won, and then the game ended.
    Late,
    Broke(Ending),
    WrongMove {
        side: Side,
        slip: Slip,
        shown: Board,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    /// No piece appeared.
    Missing,
    Misplaced,
    Overwrote,
    Several,
}

#[derive(Debug, Clone)]
pub struct Game {
    /// The board after `moves`.
    pub board: Board,
    pub moves: Vec<(Side, Cell)>,
    pub stop: Stop,
    pub last_turn: Turn,
    /// The human's last column was full.
    pub was_full: bool,
    /// For each full column that the human chose, whether the turn was lost.
    pub lost_turns: Vec<bool>,
    /// The computer did not go where it was sent.
    pub has_strayed: bool,
    pub has_final_board: bool,
    /// The unusual lines of the last reply, and the signatures of those before it.
    pub words: Vec<String>,
    pub asides: Vec<String>,
    /// Up to the stop.
    pub transcript: Transcript,
    pub rand_calls: Option<u32>,
    /// How the program ended and what it left allocated, after the referee took its leave.
    pub last_ending: Option<Ending>,
    pub heap: Option<Heap>,
}

impl Game {
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.outcome_after(self.moves.last()?.1)
    }

    pub fn play(stage: &Stage, pace: &Pace, launch: Launch, player: Player) -> Result<Self> {
        let mut run = Run::open(stage, pace, launch)?;
        while run.game.stop == Stop::Left && run.game.outcome().is_none() {
            let Some(turn) = player(&run.game) else { break };
            run.round(turn)?;
        }
        run.finish()
    }

    /// Plays both sides' columns, for as long as the computer keeps to them.
    pub fn follow(stage: &Stage, pace: &Pace, launch: Launch, moves: &[usize]) -> Result<Self> {
        Self::play(stage, pace, launch, &mut |game| game.next_of(moves))
    }

    pub fn next_of(&self, moves: &[usize]) -> Option<Turn> {
        let at = self.moves.len();
        let column = *moves.get(at).filter(|_| !self.has_strayed)?;
        let reply = moves
            .get(at + 1)
            .copied()
            .or_else(|| harmless_reply(&self.board, column));
        Some(Turn {
            column,
            reply,
            decoy: None,
        })
    }

    /// The computer's first column, when `rand()` returns `draws`.
    pub fn first_reply(
        stage: &Stage,
        pace: &Pace,
        seed: u64,
        draws: &[u32],
    ) -> Result<Option<usize>> {
        let (mut table, _) = stage.entry.enter(pace, stage.launch(seed))?;
        let said = table.say(&stage.labels[1], draws)?;
        let shown = stage.reader.layout.read(&said.screen).grids.pop();
        let shown = shown.map(|grid| stage.reader.board(&grid, &stage.start));
        let is_new = |board: &Board, cell: &Cell| {
            board.get(*cell) == Some(Side::Computer) && stage.start.get(*cell).is_none()
        };
        Ok(shown
            .and_then(|board| board.cells().find(|cell| is_new(&board, cell)))
            .map(|cell| cell.column))
    }

    pub fn push(&mut self, side: Side, cell: Cell) {
        self.board.set(cell, Some(side));
        self.moves.push((side, cell));
    }
}

/// A column for the computer that does not end the game after the human's `column`.
pub fn harmless_reply(board: &Board, column: usize) -> Option<usize> {
    let mut board = board.clone();
    board.drop_piece(column, Side::Human);
    let exposure = |&column: &usize| {
        board
            .landing(column)
            .map(|cell| super::lure::longest_run(&board, cell, Side::Computer))
    };
    board.open_columns().into_iter().min_by_key(exposure)
}
