//! Plays one game, and holds each round to the board that the program last showed.

use super::game::{Game, Slip, Stop, Turn};
use super::stage::Stage;
use crate::error::Result;
use crate::process::{Ending, Launch};
use crate::referee::arena::Pace;
use crate::referee::claim::Claim;
use crate::referee::table::{Said, Table};
use crate::referee::{tally, text};
use crate::reference::connectn::{Board, Cell, Side};
use crate::run::Transcript;
use crate::screen::{Grid, Page};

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
            && landing.is_some()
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
                || !stage.prompts.contains(&text::signature(page.last_words())));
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
        let pieces = |grid: &&Grid| grid.cells().iter().filter(|&&cell| cell != empty).count();
        let fullest = page.grids.iter().max_by_key(pieces)?;
        let is_new_game = pieces(&fullest) == 0 && self.has_visible_pieces();
        (!is_new_game).then(|| self.stage.reader.board(fullest, assumed))
    }

    fn has_visible_pieces(&self) -> bool {
        let is_drawn = |(_, cell): &&(Side, Cell)| self.stage.reader.draws(*cell);
        self.game.moves.iter().filter(is_drawn).count() > 2
    }

    fn has_restarted(&self, page: &Page) -> bool {
        let empty = self.stage.reader.layout.empty();
        self.has_visible_pieces()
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
        // A winning move may be drawn in symbols that cannot be read.
        let wins = |&column: &usize| would_end(&self.game.board, column, Side::Human);
        let open = self.game.board.open_columns();
        let Some(column) = open.into_iter().min_by_key(wins).filter(|_| !has_verdict) else {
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
            // A complaint can sound like a verdict. If it was one, the next move will show it.
            let has_ended = self.said.ending.is_some();
            self.game.lost_turns.extend((!has_ended).then_some(false));
            return Ok(if has_ended { self.ended() } else { Stop::Left });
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
        let ends_game = |&column: &usize| would_end(board, column, Side::Computer);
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

fn would_end(board: &Board, column: usize, side: Side) -> bool {
    let mut next = board.clone();
    next.drop_piece(column, side)
        .is_some_and(|cell| next.outcome_after(cell).is_some())
}

fn continues(before: &Board, after: &Board) -> bool {
    after.pieces() > before.pieces()
}
