//! Plays one game, and logs each turn as the program's boards show it.

use super::dialect::Dialect;
use super::frames::{self, Change};
use super::game::{Deed, Game, Reply, Stop, Turn};
use super::seat::{self, Manner, Seat};
use crate::error::Result;
use crate::process::Ending;
use crate::referee::arena::Pace;
use crate::referee::claim::Claim;
use crate::referee::table::{Said, Table};
use crate::referee::text;
use crate::reference::othello::{Board, Colour, Square};
use crate::run::Transcript;
use crate::screen::Page;

/// A game in progress.
pub struct Run<'a> {
    dialect: &'a Dialect<'a>,
    seat: &'a Seat<'a>,
    pub table: Table<'a>,
    pub game: Game,
    pub said: Said,
    /// The signatures of the prompts that a move has followed.
    prompts: Vec<String>,
    opening_rand_calls: u32,
}

impl<'a> Run<'a> {
    pub fn open(
        dialect: &'a Dialect,
        seat: &'a Seat,
        pace: &'a Pace,
        coin: u32,
        seed: u64,
    ) -> Result<Self> {
        let mut launch = seat::launch(coin, seed);
        // Which of two humans starts is known only for the draws that were tried.
        if let (2, Some(opening)) = (seat.humans, seat.openings.get(coin as usize)) {
            launch.draws.clone_from(&opening.transcript.launch.draws);
        }
        let (table, said) = seat.entry.enter(pace, launch)?;
        let first = seat.first_mover(&dialect.reader, coin, &said);
        let game = Game {
            humans: seat.humans,
            board: dialect.start,
            mover: first.unwrap_or(Colour::Black),
            turns: Vec::new(),
            replies: Vec::new(),
            stop: Stop::Left,
            forfeited: Vec::new(),
            dead: Vec::new(),
            transcript: Transcript::default(),
            rand_calls: None,
        };
        let opening_rand_calls = table.rand_calls.unwrap_or(0).min(1);
        let mut run = Self {
            dialect,
            seat,
            table,
            game,
            said: Said::default(),
            prompts: Vec::new(),
            opening_rand_calls,
        };
        run.follow(said, None);
        if seat.humans == 0 && run.game.stop == Stop::Left {
            run.game.stop = Stop::Over;
        }
        Ok(run)
    }

    /// Types the squares that `player` chooses, until it has none or the game stops.
    pub fn play(mut self, mut player: impl FnMut(&Game) -> Option<Square>) -> Result<Game> {
        let size = self.game.board.size();
        while self.game.stop == Stop::Left {
            let has_room = self
                .game
                .board
                .free_squares()
                .any(|square| !self.game.dead.contains(&square));
            let is_overdue = self.game.turns_taken() > size * size + 6 && self.game.board.is_over();
            if !has_room || is_overdue || self.game.turns.len() > 3 * size * size {
                self.game.stop = if has_room {
                    Stop::Endless
                } else {
                    Stop::Trapped
                };
            } else if let Some(square) = player(&self.game) {
                self.type_square(square, &[])?;
            } else {
                break;
            }
        }
        Ok(self.finish())
    }

    pub fn type_square(&mut self, square: Square, draws: &[u32]) -> Result<()> {
        let lines = self
            .seat
            .typing
            .map(|typing| typing.lines(self.dialect.reader.pair_of(square)));
        self.type_lines(&lines.unwrap_or_default(), Some(square), draws)
    }

    /// Types `lines`, which should put a piece on `square` or, with none, change nothing.
    pub fn type_lines(
        &mut self,
        lines: &[String],
        square: Option<Square>,
        draws: &[u32],
    ) -> Result<()> {
        let prompt = text::signature(&text::prompt(&self.said.screen));
        if !self.prompts.contains(&prompt) {
            self.prompts.push(prompt);
        }
        let said = self.table.say_all(lines, draws)?;
        self.follow(said, square);
        Ok(())
    }

    pub fn finish(mut self) -> Game {
        self.game.rand_calls = self
            .table
            .rand_calls
            .map(|calls| calls - self.opening_rand_calls);
        self.game.transcript = self.table.into_transcript();
        self.game
    }

    fn follow(&mut self, said: Said, typed: Option<Square>) {
        let mut page = self.dialect.reader.layout.read(&said.screen);
        let mut boards: Vec<Board> = page
            .grids
            .iter()
            .map(|grid| self.dialect.reader.board(grid))
            .collect();
        // A flood is cut off anywhere, even in a board's last row.
        if said.ending == Some(Ending::Flooded) {
            boards.pop();
        }
        // A program that starts over shows its first board again.
        let has_progressed = |at: usize| {
            self.game.turns.len() + at > 8
                && at.checked_sub(1).map_or(self.game.board, |at| boards[at]) != self.dialect.start
        };
        let restart =
            (0..boards.len()).find(|&at| boards[at] == self.dialect.start && has_progressed(at));
        boards.truncate(restart.unwrap_or(boards.len()));
        let changes = frames::changes(
            self.game.board,
            &boards,
            typed.map(|square| (square, self.game.mover)),
        );
        let new_game = restart.map_or(usize::MAX, |at| page.grids[at].lines.start);
        page.text.retain(|(line, _)| *line < new_game);
        let reply = self.reply(&page, &boards);
        self.game.replies.push(reply);
        self.said = said;

        let is_over =
            self.said.ending.is_some() || restart.is_some() || self.has_verdict(boards.last());
        let mut changes = &changes[..];
        if let Some(square) = typed {
            changes = self.human_turn(square, changes, is_over, !boards.is_empty());
        }
        for change in changes {
            self.log_change(change, false);
        }
        let is_waiting_for_human = self.seat.humans == 1 && !is_over;
        if is_waiting_for_human
            && self
                .game
                .turns
                .last()
                .is_some_and(|turn| turn.is_human && !matches!(turn.deed, Deed::Refused(_)))
        {
            self.log(
                false,
                self.game.mover.other(),
                Deed::Forfeited(None),
                self.game.board,
                false,
            );
        }
        self.game.stop = match self.said.breakdown() {
            Some(ending) => Stop::Broke(ending),
            None if is_over => Stop::Over,
            None => Stop::Left,
        };
    }

    /// Whether a program that still waits has ended its game: it asks something new, after a result.
    fn has_verdict(&self, board: Option<&Board>) -> bool {
        let prompt = text::signature(&text::prompt(&self.said.screen));
        if self.prompts.is_empty() || self.prompts.contains(&prompt) {
            return false;
        }
        let board = board.unwrap_or(&self.game.board);
        let is_due = board.is_over() || self.game.turns.len() + 8 >= board.size() * board.size();
        let is_move_prompt = self.seat.forfeit.signatures.contains(&prompt)
            || self.seat.refusal.signatures.contains(&prompt);
        let has_claim = || {
            self.seat
                .names(&self.dialect.reader)
                .read(self.game.last_words())
                != Claim::Nothing
        };
        let asks_for_more = || {
            text::has_any(
                &text::words(&prompt),
                &["again", "another", "rematch", "quit", "exit"],
            )
        };
        // "You won 3 pieces" sounds like a verdict, so words alone never end a game.
        let signs = [
            has_claim(),
            asks_for_more(),
            is_due,
            board.free_squares().next().is_none(),
        ];
        !is_move_prompt && signs.iter().filter(|&&sign| sign).count() > 1
    }

    fn reply(&self, page: &Page, boards: &[Board]) -> Reply {
        let lines_before = |grid: Option<usize>| {
            grid.map_or(0, |grid| {
                page.text
                    .iter()
                    .take_while(|(line, _)| *line < page.grids[grid].lines.end)
                    .count()
            })
        };
        let last_change = boards
            .iter()
            .rposition(|board| Some(board) != boards.last());
        Reply {
            lines: page.text.iter().map(|(_, line)| line.clone()).collect(),
            before_last_change: lines_before(last_change),
            first_turn: lines_before((!boards.is_empty()).then_some(0))
                ..lines_before(boards.iter().position(|board| *board != boards[0])),
            before_last_board: lines_before(boards.len().checked_sub(1)),
            exchanges: self.table.transcript().exchanges.len(),
        }
    }

    /// Logs what became of the typed square, and returns the changes that are not its doing.
    fn human_turn<'c>(
        &mut self,
        square: Square,
        changes: &'c [Change],
        is_over: bool,
        has_board: bool,
    ) -> &'c [Change] {
        let (mover, board) = (self.game.mover, self.game.board);
        let is_humans = |change: &&Change| {
            self.seat.humans == 2 || change.placed.is_some_and(|(_, colour)| colour == mover)
        };
        if let Some(change) = changes.first().filter(is_humans) {
            self.log_change(change, true);
            if let (Some(turn), Some((other, _))) = (self.game.turns.last_mut(), change.placed)
                && other != square
            {
                turn.deed = Deed::Misplaced(square);
            }
            return &changes[1..];
        }
        if is_over && changes.is_empty() && board.flips(square, mover) > 0 && !has_board {
            // The last board was not drawn, or the program broke down before it could be.
            self.log(
                true,
                mover,
                Deed::Placed(square),
                board.after(square, mover),
                true,
            );
        } else if changes.is_empty() && !is_over && self.was_refused(has_board) {
            self.game
                .dead
                .extend(self.game.forfeited.contains(&square).then_some(square));
            self.log(true, mover, Deed::Refused(square), board, false);
        } else {
            self.game.forfeited.push(square);
            self.log(true, mover, Deed::Forfeited(Some(square)), board, false);
        }
        changes
    }

    /// Whether the last reply is more like a forfeit than a refusal, for a square that is neither free nor on the board.
    pub fn sounds_like_forfeit(&self) -> bool {
        let is_forfeits_own = |signature: &String| {
            self.seat.forfeit.signatures.contains(signature)
                && !self.seat.refusal.signatures.contains(signature)
        };
        let mut signatures = self.last_signatures();
        signatures.retain(is_forfeits_own);
        text::speaks_of_forfeit(&signatures)
    }

    fn last_signatures(&self) -> Vec<String> {
        let lines = self
            .game
            .replies
            .last()
            .into_iter()
            .flat_map(|reply| &reply.lines);
        lines.map(|line| text::signature(line)).collect()
    }

    /// Tells a refusal from a forfeit, which both leave the board as it was.
    fn was_refused(&self, has_board: bool) -> bool {
        let (forfeit, refusal) = (&self.seat.forfeit, &self.seat.refusal);
        let signatures = self.last_signatures();
        let echoes = |own: &Manner, other: &Manner| {
            signatures.iter().any(|signature| {
                own.signatures.contains(signature) && !other.signatures.contains(signature)
            })
        };
        match () {
            _ if self.seat.never_forfeits => true,
            _ if forfeit.draws_board != refusal.draws_board => has_board == refusal.draws_board,
            _ => {
                echoes(refusal, forfeit)
                    && !echoes(forfeit, refusal)
                    && !text::speaks_of_forfeit(&signatures)
            }
        }
    }

    fn log_change(&mut self, change: &Change, is_human: bool) {
        let last = self.game.turns.last().map(|turn| turn.colour);
        let (deed, colour) = match change.placed {
            Some((square, colour)) => (Deed::Placed(square), colour),
            None if is_human => (Deed::Meddled, self.game.mover),
            None => (Deed::Meddled, last.map_or(self.game.mover, Colour::other)),
        };
        // One colour twice running: the other's turn went by unseen.
        let is_after_move = self.game.turns.last().is_some_and(|turn| {
            !matches!(turn.deed, Deed::Refused(_))
                && (!is_human || matches!(turn.deed, Deed::Placed(_)))
        });
        if last == Some(colour) && is_after_move && !change.is_blurred {
            let is_humans = self.seat.humans == 2 || (self.seat.humans == 1 && !is_human);
            self.log(
                is_humans,
                colour.other(),
                Deed::Forfeited(None),
                self.game.board,
                false,
            );
        }
        self.log(is_human, colour, deed, change.after, change.is_blurred);
    }

    fn log(&mut self, is_human: bool, colour: Colour, deed: Deed, after: Board, is_blurred: bool) {
        let (before, reply) = (self.game.board, self.game.replies.len() - 1);
        self.game.turns.push(Turn {
            is_human,
            colour,
            deed,
            before,
            after,
            is_blurred,
            reply,
        });
        self.game.board = after;
        if self.seat.humans == 2 && !matches!(deed, Deed::Refused(_)) {
            self.game.mover = colour.other();
        }
    }
}
