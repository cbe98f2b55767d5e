//! Plays one game, and holds each round to the board that the program last showed.

use super::stage::Stage;
use crate::error::Result;
use crate::process::{Ending, Heap, Launch};
use crate::referee::arena::Pace;
use crate::referee::claim::Claim;
use crate::referee::table::{Said, Table};
use crate::referee::{tally, text};
use crate::reference::connectn::{Board, Cell, Outcome, Side};
use crate::screen::Page;
use crate::transcript::Transcript;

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

    fn push(&mut self, side: Side, cell: Cell) {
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

/// A game in progress.
pub struct Run<'a> {
    stage: &'a Stage<'a>,
    table: Table<'a>,
    pub game: Game,
    pub said: Said,
    /// The last reply may have ended the game: it did not finish with a known prompt.
    is_in_doubt: bool,
    /// How much of the transcript belongs to the game.
    exchanges: usize,
}

impl<'a> Run<'a> {
    pub fn open(stage: &'a Stage, pace: &'a Pace, launch: Launch) -> Result<Self> {
        let (table, said) = stage.entry.enter(pace, launch)?;
        let mut board = stage.start.clone();
        if board.pieces() > 0
            && let Some(grid) = stage.reader.layout.read(&said.screen).grids.last()
        {
            board = stage.reader.board(grid, &board);
        }
        let game = Game {
            board,
            moves: Vec::new(),
            stop: said.ending.map_or(Stop::Left, Stop::Broke),
            last_turn: Turn::default(),
            was_full: false,
            lost_turns: Vec::new(),
            has_strayed: false,
            has_final_board: true,
            words: Vec::new(),
            asides: Vec::new(),
            transcript: Transcript::default(),
            rand_calls: None,
            last_ending: None,
            heap: None,
        };
        let exchanges = table.transcript().exchanges.len();
        Ok(Self {
            stage,
            table,
            game,
            said,
            is_in_doubt: false,
            exchanges,
        })
    }

    /// Types something that is no column.
    pub fn interject(&mut self, line: &str) -> Result<()> {
        self.said = self.table.say(line, &[])?;
        self.exchanges = self.table.transcript().exchanges.len();
        let page = self.stage.reader.layout.read(&self.said.screen);
        let grown = self
            .shown(&page, &self.game.board)
            .filter(|shown| shown.pieces() > self.game.board.pieces());
        if let Some(grown) = grown {
            self.game.board = grown;
        }
        Ok(())
    }

    pub fn close_input(&mut self) -> Result<()> {
        self.said = self.table.close_input()?;
        self.exchanges = self.table.transcript().exchanges.len();
        Ok(())
    }

    pub fn round(&mut self, turn: Turn) -> Result<()> {
        let (stage, before) = (self.stage, self.game.board.clone());
        let mut assumed = before.clone();
        let landing = assumed.drop_piece(turn.column, Side::Human);
        let steer = |column| Some(stage.steering.as_ref()?.draws(&assumed, column));
        let mut draws = turn.decoy.and_then(steer).unwrap_or_default();
        draws.truncate(6);
        draws.extend(turn.reply.and_then(steer).unwrap_or_default());
        let reply = turn.reply.filter(|_| !draws.is_empty());
        if let (Some(reply), Some(None)) = (reply, landing.map(|cell| assumed.outcome_after(cell)))
        {
            assumed.drop_piece(reply, Side::Computer);
        }

        let rand_calls = self.table.rand_calls;
        let said = self.table.say(&stage.labels[turn.column], &draws)?;
        let page = stage.reader.layout.read(&said.screen);
        let shown = self.shown(&page, &assumed);
        if self.is_in_doubt
            && !shown
                .as_ref()
                .is_some_and(|shown| continues(&before, shown))
        {
            self.game.stop = Stop::Over;
            self.is_in_doubt = false;
            return Ok(());
        }
        let earlier = std::mem::replace(&mut self.game.words, stage.unusual(&page));
        self.game
            .asides
            .extend(earlier.iter().map(|line| text::signature(line)));
        self.exchanges = self.table.transcript().exchanges.len();
        (self.game.last_turn, self.game.was_full) = (turn, landing.is_none());
        self.is_in_doubt = said.ending.is_none()
            && (self.has_restarted(&page)
                || !stage
                    .prompts
                    .contains(&text::signature(&text::prompt(&said.screen))));
        self.said = said;
        let round = Round {
            landing,
            reply,
            shown,
            may_have_drawn: stage.steering.is_none()
                || self.table.rand_calls != rand_calls
                || rand_calls == Some(0),
        };
        self.game.stop = self.judge(round)?;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Game> {
        if self.game.stop == Stop::Left && self.is_in_doubt && self.is_over()? {
            self.game.stop = Stop::Over;
        }
        self.game.last_ending = self.said.ending;
        if let (Stop::Over | Stop::Late, Some(attempt)) = (&self.game.stop, self.stage.way_out)
            && self.table.transcript().exchanges.len() == self.exchanges
        {
            self.game.last_ending = self.table.take_leave(&self.said, attempt)?;
        }
        self.game.heap = self.table.heap();
        self.game.rand_calls = self.table.rand_calls;
        self.game.transcript = tally::cut(self.table.into_transcript(), self.exchanges);
        Ok(self.game)
    }

    /// The fullest board on the page. A new game's empty board may follow it.
    fn shown(&self, page: &Page, assumed: &Board) -> Option<Board> {
        let empty = self.stage.reader.layout.empty();
        let pieces = |grid: &&crate::screen::Grid| {
            grid.cells().iter().filter(|&&cell| cell != empty).count()
        };
        let fullest = page.grids.iter().max_by_key(pieces)?;
        let is_new_game = pieces(&fullest) == 0 && self.game.moves.len() > 2;
        (!is_new_game).then(|| self.stage.reader.board(fullest, assumed))
    }

    fn has_restarted(&self, page: &Page) -> bool {
        let empty = self.stage.reader.layout.empty();
        self.game.moves.len() > 2
            && page
                .grids
                .last()
                .is_some_and(|grid| grid.cells().iter().all(|&cell| cell == empty))
    }

    /// Whether the last reply ended the game. In doubt, it tries a move and sees.
    fn is_over(&mut self) -> Result<bool> {
        if !std::mem::take(&mut self.is_in_doubt) {
            return Ok(self.said.ending.is_some());
        }
        let has_verdict = self.game.outcome().is_some() && self.has_claim();
        let Some(&column) = self
            .game
            .board
            .open_columns()
            .first()
            .filter(|_| !has_verdict)
        else {
            return Ok(true);
        };
        let said = self.table.say(&self.stage.labels[column], &[])?;
        let shown = self.shown(
            &self.stage.reader.layout.read(&said.screen),
            &self.game.board,
        );
        Ok(!shown.is_some_and(|shown| continues(&self.game.board, &shown)))
    }

    fn has_claim(&self) -> bool {
        self.stage.names.read(&self.game.words) != Claim::Nothing
    }

    fn judge(&mut self, round: Round) -> Result<Stop> {
        let before = self.game.board.clone();
        let Some(shown) = round.shown.clone().filter(|shown| *shown != before) else {
            return self.judge_unseen(&round);
        };
        let wrong = |side, slip| {
            Ok(Stop::WrongMove {
                side,
                slip,
                shown: shown.clone(),
            })
        };
        let changed = |side: Side| -> Vec<Cell> {
            before
                .cells()
                .filter(|&cell| shown.get(cell) == Some(side) && before.get(cell) != Some(side))
                .collect()
        };
        let (ours, theirs) = (changed(Side::Human), changed(Side::Computer));
        let has_vanished = before
            .cells()
            .any(|cell| before.get(cell).is_some() && shown.get(cell).is_none());
        let is_buried = round.landing.is_some_and(|cell| theirs == [cell])
            && ours.is_empty()
            && round.reply == Some(self.game.last_turn.column);
        match (slip(&before, &ours, has_vanished), round.landing) {
            (Some(Slip::Missing), Some(cell)) if is_buried && self.game.moves.len() > 1 => {
                self.game.push(Side::Human, cell);
                return wrong(Side::Computer, Slip::Overwrote);
            }
            (None, Some(cell)) if ours != [cell] => return wrong(Side::Human, Slip::Misplaced),
            // Moving on from a full column to one with room overwrites nothing.
            (None, _) => self.game.push(Side::Human, ours[0]),
            (Some(Slip::Missing), None) => {}
            (Some(slip), _) => return wrong(Side::Human, slip),
        }
        if self.game.was_full {
            self.game.lost_turns.push(ours.is_empty());
        }

        if !ours.is_empty() && self.game.outcome().is_some() {
            let board = std::mem::replace(&mut self.game.board, shown.clone());
            let stop = self.after_last_move();
            self.game.board = board;
            return Ok(match stop? {
                Stop::Over if !theirs.is_empty() => Stop::Late,
                stop => stop,
            });
        }
        match slip(&self.game.board, &theirs, false) {
            None => {
                self.game.has_strayed |= round.reply.is_some_and(|reply| reply != theirs[0].column);
                self.game.push(Side::Computer, theirs[0]);
                self.after_last_move()
            }
            Some(Slip::Missing) if self.said.breakdown().is_some() && !self.has_claim() => {
                self.after_last_move()
            }
            Some(Slip::Missing) if self.is_over()? => {
                self.assume_reply(&round);
                Ok(self.ended())
            }
            Some(slip) => wrong(Side::Computer, slip),
        }
    }

    /// No new board was drawn: the move was refused, or the game ended without a last board.
    fn judge_unseen(&mut self, round: &Round) -> Result<Stop> {
        let shown = self.game.board.clone();
        let may_be_over = self.said.ending.is_some() || (self.is_in_doubt && self.has_claim());
        let Some(cell) = round.landing else {
            self.is_in_doubt = false;
            self.game.lost_turns.extend((!may_be_over).then_some(false));
            return Ok(if may_be_over {
                self.ended()
            } else {
                Stop::Left
            });
        };
        self.game.push(Side::Human, cell);
        if may_be_over || (self.is_in_doubt && self.game.outcome().is_some()) {
            self.game.has_final_board = false;
            self.assume_reply(round);
            return Ok(self.ended());
        }
        self.game.moves.pop();
        self.game.board = shown.clone();
        Ok(Stop::WrongMove {
            side: Side::Human,
            slip: Slip::Missing,
            shown,
        })
    }

    /// Adds the computer's last move, if there was one that the program did not draw.
    fn assume_reply(&mut self, round: &Round) {
        let board = &self.game.board;
        let ends_game = |&column: &usize| {
            let mut next = board.clone();
            next.drop_piece(column, Side::Computer)
                .is_some_and(|cell| next.outcome_after(cell).is_some())
        };
        let claim = self.stage.names.read(&self.game.words);
        let column = match round.reply {
            _ if self.game.outcome().is_some() => None,
            _ if !round.may_have_drawn => None,
            Some(reply) => Some(reply).filter(|reply| ends_game(reply) || round.shown.is_none()),
            None if matches!(
                claim,
                Claim::Win {
                    side: Side::Human,
                    ..
                }
            ) =>
            {
                None
            }
            None => board.open_columns().into_iter().find(ends_game),
        };
        if let Some(cell) = column.and_then(|column| board.landing(column)) {
            self.game.has_final_board = false;
            self.game.push(Side::Computer, cell);
        }
    }

    fn after_last_move(&mut self) -> Result<Stop> {
        let is_decided = (self.game.moves.last())
            .is_some_and(|&(_, cell)| self.game.board.outcome_after(cell).is_some());
        let ending = self.said.ending;
        Ok(match ending {
            Some(_) => self.ended(),
            None if !is_decided => Stop::Left,
            None if self.is_over()? => Stop::Over,
            None => Stop::PlayedOn,
        })
    }

    /// A crash after the verdict is a fault in cleaning up, and leaves the game itself whole.
    fn ended(&self) -> Stop {
        match self.said.breakdown() {
            Some(Ending::Crashed(_)) if self.has_claim() => Stop::Over,
            Some(ending) => Stop::Broke(ending),
            None => Stop::Over,
        }
    }
}

/// What one line led to.
struct Round {
    /// Where the human's piece should come to rest. `None` in a full column.
    landing: Option<Cell>,
    /// Where the computer was sent.
    reply: Option<usize>,
    shown: Option<Board>,
    /// False if the computer is known to have had no turn, since it did not call `rand()`.
    may_have_drawn: bool,
}

/// What is wrong with the cells that one side has gained.
fn slip(before: &Board, gained: &[Cell], has_vanished: bool) -> Option<Slip> {
    match gained {
        _ if has_vanished || gained.iter().any(|&cell| before.get(cell).is_some()) => {
            Some(Slip::Overwrote)
        }
        [] => Some(Slip::Missing),
        [cell] => (before.landing(cell.column) != Some(*cell)).then_some(Slip::Misplaced),
        _ => Some(Slip::Several),
    }
}

fn continues(before: &Board, after: &Board) -> bool {
    after.pieces() > before.pieces()
}
