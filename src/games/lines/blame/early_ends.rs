//! Finds what ends games that are still open, where no check for a line is at fault.

use std::collections::HashSet;

use super::{Game, Inquiry, Story};
use crate::games::lines::{TIES, words};
use crate::referee::judge::{Finding, Heard, common};
use crate::referee::play::{Basis, Turn};
use crate::reference::{Board, Cell, Outcome};

impl<'a> Inquiry<'a> {
    fn ended_while_open(&self) -> Vec<Game<'a>> {
        let mut games = self.unblamed(&[Story::Ended]);
        games.retain(|game| game.log.decided.is_none() && game.log.basis() != Basis::Unknown);
        games
    }

    /// Where no game outlives its first full column, the test for a full board ends them, whatever is said.
    pub(super) fn ends_at_a_full_column(&mut self) {
        let mut games = self.ended_while_open();
        games.retain(|game| game.has_full_column(&game.log.board));
        let has_outlived = |game: &Game| {
            let mut moves = game.log.turns.iter().filter(|it| it.placed().is_some());
            moves.any(|turn| turn.basis == Basis::Observed && game.has_full_column(&turn.before))
        };
        if games.len() >= common::NO_CHANCE && !self.games.iter().any(has_outlived) {
            let sightings = games.iter().map(|game| self.quoting(game));
            let finding = Finding::new(&words::ENDS_AT_A_FULL_COLUMN, TIES, sightings);
            self.blame(&games, finding);
        }
    }

    /// Where open games end as soon as the same cells are taken, and those are most, the test for a full
    /// board leaves out the others. A winner that is then named is no check's doing.
    pub(super) fn ends_with_cells_left_out(&mut self) {
        let games = self.ended_while_open();
        let boards = HashSet::<&Board>::from_iter(games.iter().map(|game| &game.log.board));
        let calls_no_tie =
            |game: &Game| self.endings.hear(game.log, None) != Heard::Result(Outcome::Tie);
        if boards.len() < common::NO_CHANCE || !games.iter().all(calls_no_tie) {
            return;
        }
        let is_always_taken = |&cell: &Cell| boards.iter().all(|it| it.get(cell).is_some());
        let cells = Vec::from_iter(games[0].log.board.cells().filter(is_always_taken));
        let has_them = |turn: &Turn| cells.iter().all(|&it| turn.after.get(it).is_some());
        let has_outlived = self.games.iter().flat_map(Game::survived).any(has_them);
        if 2 * cells.len() > games[0].log.board.area() && !has_outlived {
            let sightings = games.iter().map(|game| self.quoting(game));
            let finding = Finding::new(&words::ENDS_WHEN_NEARLY_FULL, TIES, sightings);
            self.blame(&games, finding.hinting(words::CELLS_ARE_LEFT_OUT));
        }
    }

    /// Where open games end only on the computer's turn, and often in the face of a win, its search has
    /// found no move worth making.
    pub(super) fn computer_gives_up(&mut self) {
        let games = self.ended_while_open();
        let is_computers_turn = |game: &Game| {
            let last = game.log.turns.last();
            game.mode.humans == 1 && last.is_some_and(|it| it.is_human() && it.placed().is_some())
        };
        let is_threatened = |game: &&Game| {
            !game.is_nearly_full() && game.log.human().is_some_and(|side| game.can_win(side))
        };
        let threatened = games.iter().filter(is_threatened).count();
        if games.iter().all(is_computers_turn)
            && threatened >= common::NO_CHANCE
            && threatened * 3 >= games.len()
        {
            let sightings = games.iter().map(|game| self.quoting(game));
            let goal = self.goals.computer_moves;
            self.blame(
                &games,
                Finding::new(&words::COMPUTER_GIVES_UP, goal, sightings),
            );
        }
    }
}
