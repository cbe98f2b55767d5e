//! Sorts the games that crashed or hung by their cause, and reports each cause once.

use std::collections::BTreeSet;

use super::causes::{Cause, cause};
use super::{Game, Inquiry, Story};
use crate::games::lines::{TURNS, VERDICTS, words};
use crate::referee::judge::{Finding, faults};
use crate::reference::lines::Direction;

impl Inquiry<'_> {
    pub(super) fn breakdowns(&mut self) {
        let all = self.unblamed(&[Story::Broke]);
        // The try after a taken cell is to blame, unless games break down without one too.
        let are_retries = all.iter().all(Game::has_just_retried)
            || all.len() > 1 && all.iter().all(Game::has_had_taken_cell);
        // Nor is it where no game at all gets further.
        let most = self.games.iter().map(|it| it.log.turns.len()).max();
        let is_at_a_limit = |game: &Game| Some(game.log.turns.len() + 1) >= most;
        let has_limit = (all.iter()).any(|it| is_at_a_limit(it) && !it.has_had_taken_cell());
        let (taken, broken): (Vec<Game>, Vec<Game>) = all.into_iter().partition(|game| {
            are_retries || game.has_taken_cell_last() && !(has_limit && is_at_a_limit(game))
        });
        if let Some(game) = taken.first() {
            let when = format!(
                "after the player chooses {}",
                words::places(game.mode.rules.falls()).taken
            );
            self.report(
                &taken,
                cause(
                    &faults::BREAKS_DOWN_RARELY,
                    self.goals.taken_cell,
                    when,
                    words::OVERWRITES.hint,
                ),
            );
        }
        let has_crashed = |game: &&Game| {
            matches!(game.story, Story::Ended | Story::Late) && game.log.breakdown().is_some()
        };
        let mut after_result: Vec<Game> = self.games.iter().filter(has_crashed).copied().collect();
        // A false result would make a puzzling example.
        if after_result.iter().any(|game| game.log.decided.is_some()) {
            after_result.retain(|game| game.log.decided.is_some());
        }
        let cleanup = self.goals.cleanup.filter(|goal| {
            after_result
                .iter()
                .filter(|game| game.log.breakdown().is_some_and(|it| it.is_crash()))
                .any(|game| self.campaign.wants(goal, game.mode.size))
        });
        let hint = "Free each row once with delete[], and only then the array of rows.";
        self.report(
            &after_result,
            cause(
                &faults::BREAKS_DOWN,
                cleanup.unwrap_or(TURNS),
                "after it gives the result",
                cleanup.map_or("Follow what runs once the result is printed.", |_| hint),
            ),
        );
        if broken.is_empty() {
            return;
        }
        let survived: BTreeSet<_> = self
            .games
            .iter()
            .flat_map(|game| game.survived().map(|turn| (game.mode.size, turn.placed())))
            .collect();
        let lasts = broken
            .iter()
            .filter_map(|game| Some((game.mode.size, game.last_move()?.placed()?)));
        self.lessons
            .deadly
            .extend(lasts.filter(|&(size, cell)| !survived.contains(&(size, Some(cell)))));
        for games in self.by_cause(broken) {
            let cause = self.cause_of(&games);
            self.report(&games, cause);
        }
    }

    /// Breakdowns that share nothing may be a crash and a hang with a cause each. Those that come only
    /// on lines longer than a win needs are each direction's own.
    fn by_cause<'g>(&self, games: Vec<Game<'g>>) -> Vec<Vec<Game<'g>>> {
        let has_cause = |games: &[Game]| ![TURNS, VERDICTS].contains(&self.cause_of(games).goal);
        let overlong = |game: &Game| {
            let turn = game.last_move()?;
            let length = |it: &Direction| {
                turn.placed()
                    .map(|cell| it.run(&turn.after, cell, turn.side))
            };
            Direction::ALL
                .into_iter()
                .find(|it| length(it) > Some(game.mode.size))
        };
        let kind = |game: &Game| {
            (
                game.log.breakdown().is_some_and(|it| it.is_crash()),
                overlong(game),
            )
        };
        let mut sorted = games.clone();
        sorted.sort_by_key(kind);
        let parts = Vec::from_iter(
            sorted
                .chunk_by(|one, two| kind(one) == kind(two))
                .map(<[_]>::to_vec),
        );
        match !has_cause(&games) && parts.iter().all(|part| has_cause(part)) {
            true => parts,
            false => vec![games],
        }
    }

    fn report(
        &mut self,
        games: &[Game],
        Cause {
            fault,
            goal,
            when,
            hint,
        }: Cause,
    ) {
        // A wild pointer ends in more ways than one, and is one fault all the same.
        let endings = || games.iter().filter_map(|game| game.log.breakdown());
        let Some(usual) =
            endings().max_by_key(|ending| endings().filter(|other| other == ending).count())
        else {
            return;
        };
        let sightings = games
            .iter()
            .filter(|game| game.log.breakdown() == Some(usual))
            .map(Game::end);
        // Where no game gets anywhere, a guess on the way in may be the cause.
        let may_be_misled = self
            .games
            .iter()
            .all(|it| it.story == Story::Broke && it.mode.entry.is_guessed());
        self.blame(
            games,
            Finding::new(fault, goal, sightings)
                .sure_if(!may_be_misled)
                .with([usual.describe(), when])
                .hinting(hint),
        );
    }
}
