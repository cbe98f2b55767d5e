//! Sets aside the wins that prove nothing of a check: those after a taken cell, which may have left an
//! unseen trace, and those that stop for another reason.

use super::{Game, Inquiry, Story};
use crate::games::lines::{LAST_CELL_WINS, TIES, VERDICTS, words};
use crate::referee::judge::{Finding, Heard};
use crate::referee::play::Basis;
use crate::reference::Outcome;

impl<'a> Inquiry<'a> {
    /// Keeps such games from counting against any check.
    pub(super) fn set_aside_spoilt_games(&mut self) -> Vec<Game<'a>> {
        let is_wrong = |game: &Game| match (game.story, game.log.outcome()) {
            (Story::Ended, truth) => {
                let heard = self.endings.hear(game.log, truth);
                matches!(heard, Heard::Result(won @ Outcome::Win(_)) if Some(won) != truth)
            }
            (_, truth) => truth != Some(Outcome::Tie),
        };
        let mut games = self.unblamed(&[Story::Ended, Story::PlayedOn]);
        // A piece that overwrites its like is not seen, but counts as a move.
        if self.sheet.has(&words::OVERWRITES) {
            let open = games.iter().filter(|it| it.log.decided.is_none());
            let spoilt = open.filter(|it| it.has_had_taken_cell());
            spoilt.for_each(|game| self.is_blamed[game.index] = true);
        }
        games.retain(|game| {
            game.is_planned() && game.has_had_taken_cell() && !game.has_taken_cell_last()
        });
        // A missed tie is the count's fault, unless such games miss their wins too.
        let goes_on = |game: &Game| game.story == Story::PlayedOn;
        let misses_wins = games
            .iter()
            .filter(|it| goes_on(it) && is_wrong(it))
            .count()
            > 1;
        games.retain(|game| is_wrong(game) || misses_wins && goes_on(game));
        (games.iter()).for_each(|game| self.is_blamed[game.index] = true);
        games
    }

    /// Wins that end without a word, in a program that names other winners and also stops so with no
    /// line. They show neither that a line was noticed nor that its winner goes unnamed.
    pub(super) fn set_aside_chance_stops(&mut self) -> Vec<Game<'a>> {
        let hear = |game: &Game| self.endings.hear(game.log, game.log.outcome());
        let mut games = self.unblamed(&[Story::Ended]);
        games.retain(|game| !game.log.board.is_full() && game.log.basis() != Basis::Unknown);
        let (open, mut won): (Vec<Game>, _) = games.iter().partition(|it| it.log.decided.is_none());
        let is_so = open
            .iter()
            .any(|it| hear(it) == Heard::Nothing && !it.has_had_taken_cell())
            && won.iter().any(|it| matches!(hear(it), Heard::Result(_)));
        won.retain(|it| is_so && hear(it) == Heard::Nothing);
        (won.iter()).for_each(|game| self.is_blamed[game.index] = true);
        won
    }

    /// They are the taken cell's fault if no other game's result has gone wrong.
    pub(super) fn spoilt_games(&mut self, games: &[Game]) {
        let goals = self.goals;
        let mut others =
            goals
                .wins
                .iter()
                .chain(&goals.near_misses)
                .chain([&VERDICTS, &TIES, &LAST_CELL_WINS]);
        let known = Vec::from_iter(games.iter().filter(|it| it.log.basis() != Basis::Unknown));
        if known.len() < 2 || others.any(|goal| self.sheet.has_fault_under(goal)) {
            return;
        }
        let sightings = Vec::from_iter(known.iter().map(|game| self.quoting(game)));
        let finding = Finding::new(
            &words::WRONG_END_AFTER_TAKEN_CELL,
            goals.taken_cell,
            sightings,
        );
        (self.sheet).add(finding.with([words::places(known[0].mode.rules.falls()).taken]));
    }
}
