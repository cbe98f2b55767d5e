//! Finds which part a crash or a hang belongs to, from what the games that broke down share.

use std::collections::BTreeSet;

use super::false_wins::ends_with;
use super::{Game, Inquiry, Story};
use crate::games::lines::plan::Decoy;
use crate::games::lines::{TIES, TURNS, VERDICTS, words};
use crate::referee::judge::common::NO_CHANCE;
use crate::referee::judge::{Fault, Finding, faults};
use crate::referee::play::Basis;
use crate::reference::Outcome;
use crate::reference::lines::Direction;

struct Cause {
    fault: &'static Fault,
    goal: &'static str,
    /// Completes "The program crashed ...".
    when: String,
    hint: &'static str,
}

fn cause(
    fault: &'static Fault,
    goal: &'static str,
    when: impl Into<String>,
    hint: &'static str,
) -> Cause {
    Cause {
        fault,
        goal,
        when: when.into(),
        hint,
    }
}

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
        let after_result: Vec<Game> = self.games.iter().filter(has_crashed).copied().collect();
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
                if cleanup.is_some() { hint } else { "" },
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

    /// A check reads a line's last cell only when the others match, so one that steps off the board
    /// does so on lines that are one piece short.
    fn overrun_check(&self, games: &[Game]) -> Option<Direction> {
        let hits = |direction| {
            let is_short = |game: &&Game| ends_with(game, (direction, Decoy::OneShort));
            games.iter().filter(is_short).count()
        };
        let direction = Direction::ALL.into_iter().max_by_key(|&it| hits(it))?;
        let mut others = Direction::ALL.into_iter().filter(|&it| it != direction);
        // A computer looks for such lines too, in order to block them.
        let is_no_computers = games.iter().any(|game| game.mode.humans == 2)
            || (self.sheet).has_fault_under(self.goals.wins[direction as usize]);
        (is_no_computers
            && hits(direction) >= NO_CHANCE.max(games.len() / 2)
            && others.all(|other| hits(other) * 3 < hits(direction)))
        .then_some(direction)
    }

    /// Of the checks that are known to be faulty, the one that most of these crashes begin a line for,
    /// if most begin one for some such check.
    fn faulty_check(&self, games: &[Game]) -> Option<Direction> {
        let is_faulty = |it: &Direction| {
            let goals = [self.goals.wins, self.goals.near_misses].map(|all| all[*it as usize]);
            goals.iter().any(|goal| self.sheet.has_fault_under(goal))
        };
        let faulty = || Direction::ALL.into_iter().filter(is_faulty);
        let begins = |game: &Game, direction| {
            game.log.breakdown().is_some_and(|it| it.is_crash())
                && ends_with(game, (direction, Decoy::Pair))
        };
        let are_explained = 3 * games
            .iter()
            .filter(|game| faulty().any(|it| begins(game, it)))
            .count()
            > 2 * games.len();
        let hits = |&direction: &Direction| games.iter().filter(|it| begins(it, direction)).count();
        faulty()
            .max_by_key(hits)
            .filter(|_| are_explained && games.len() >= NO_CHANCE)
    }

    fn cause_of(&self, games: &[Game]) -> Cause {
        let (all, goals) = (
            |holds: &dyn Fn(&Game) -> bool| games.iter().all(holds),
            self.goals,
        );
        let (rare, usual, always) = (
            &faults::BREAKS_DOWN_RARELY,
            &faults::BREAKS_DOWN,
            &faults::ALWAYS_BREAKS_DOWN,
        );
        let is_computers_turn = |game: &Game| {
            game.mode.humans == 1
                && game.log.decided.is_none()
                && game
                    .log
                    .turns
                    .last()
                    .is_none_or(|turn| turn.is_human() && turn.basis == Basis::Observed)
        };
        let has_computer_moved = self.games.iter().any(|game| {
            game.log
                .turns
                .iter()
                .any(|turn| !turn.is_human() && turn.placed().is_some())
        });
        if all(&is_computers_turn) && !has_computer_moved {
            // With no other game to compare, the second player may as well have been a human.
            if !self.campaign.spec.opponent.must_be_a_computer()
                && self.games.iter().all(|game| game.mode.humans == 1)
            {
                return cause(always, TURNS, "before a second move was drawn", usual.hint);
            }
            return cause(
                always,
                goals.computer_moves,
                "before the computer's first move was drawn",
                "Look at the computer's move, and at the checks that run just before it.",
            );
        }
        // A computer may move, and so break down, before the human's win is looked for.
        let open = games.iter().filter(|game| game.log.decided.is_none());
        if open.count() * 2 > games.len()
            && all(&|game| self.may_have_drawn_full(game, &game.log.board))
        {
            return cause(
                rare,
                goals.computer_taken_cell,
                "on the computer's turn, when a column is full",
                "Check that the computer, and any search that it makes, passes over full columns and can pick every other.",
            );
        }
        // The computer's last piece may not have been drawn.
        if all(&|game| game.log.board.free().count() <= usize::from(is_computers_turn(game))) {
            let has_tied = self.games.iter().any(|game| {
                game.story == Story::Ended
                    && game.log.board.is_full()
                    && game.directions().is_empty()
            });
            // Where other games tie, the last cell is likelier to trouble the computer's search.
            if has_tied && all(&|game| is_computers_turn(game) && !game.log.board.is_full()) {
                let hint = "Check that the computer can pick every cell, the last one too.";
                return cause(
                    rare,
                    goals.computer_moves,
                    "when only one cell is left",
                    hint,
                );
            }
            let has_pair_tied = self.games.iter().any(|game| {
                (game.story, game.mode.humans) == (Story::Ended, 2)
                    && game.log.outcome() == Some(Outcome::Tie)
            });
            if has_pair_tied && all(&|game| game.mode.humans == 1 && game.log.board.is_full()) {
                let hint = "Check that the computer looks for a free cell only if there is one.";
                let when = "when the board is full, in games against the computer";
                return cause(rare, goals.computer_moves, when, hint);
            }
            return cause(
                if has_tied { rare } else { always },
                TIES,
                if all(&|game| game.log.board.is_full()) {
                    "when the board is full"
                } else {
                    "when only one cell is left"
                },
                "After each move, check for a win and for a full board before the other side looks for a free cell.",
            );
        }
        let checking = |direction: Direction, when: &str| {
            cause(
                usual,
                goals.wins[direction as usize],
                format!(
                    "{when} a {} win",
                    words::adjective(direction, games[0].mode)
                ),
                usual.hint,
            )
        };
        if let Some(direction) = Direction::ALL
            .into_iter()
            .find(|direction| all(&|game| game.directions().contains(direction)))
        {
            return checking(direction, "on");
        }
        if all(&|game| game.log.decided.is_some()) {
            return cause(
                usual,
                VERDICTS,
                "when the game should end",
                "Check what the program does once a result is found.",
            );
        }
        if let Some(direction) = self.overrun_check(games) {
            let goal = goals.wins[direction as usize];
            return cause(usual, goal, "in the middle of a game", usual.hint);
        }
        // Checks run one after another until one finds a line. So where a piece brings the program down,
        // the lines of the checks before the faulty one still win.
        let is_safe = |direction: Direction| {
            let is_deadly = |game: &Game| {
                game.last_move()
                    .and_then(|turn| turn.placed())
                    .is_some_and(|cell| self.lessons.deadly.contains(&(game.mode.size, cell)))
            };
            let there = self
                .games
                .iter()
                .filter(|game| game.directions() == [direction] && is_deadly(game));
            there
                .map(|game| game.story == Story::Ended)
                .reduce(|one, two| one && two)
        };
        let safety = Direction::ALL.map(is_safe);
        let faulty = (safety.iter())
            .position(|&is_safe| is_safe == Some(false))
            .filter(|_| safety.contains(&Some(true)));
        let in_check = |at: usize| checking(Direction::ALL[at], "after some moves, among them");
        // An earlier check that was not seen there may as well be the faulty one.
        if let Some(faulty) = faulty.filter(|&at| !safety[..at].contains(&None)) {
            return in_check(faulty);
        }
        let place = |game: &Game| {
            let turn = game.last_move().filter(|turn| turn.is_human())?;
            Some(game.mode.legend.name(turn.placed()?))
        };
        if let Some(name) = place(&games[0])
            && games.len() > 2
            && !self.lessons.deadly.is_empty()
            && all(&|game| place(game).as_ref() == Some(&name))
        {
            // A move that was drawn has been made well, so the fault is in what follows it.
            let is_undrawn = all(&|game| game.last_move().is_some_and(|it| it.sight.is_none()));
            let goal = if is_undrawn { goals.human_moves } else { TURNS };
            return cause(usual, goal, format!("after a move to {name}"), usual.hint);
        }
        // A move's own code would break down on the other directions' wins too.
        let mut lines = Vec::from_iter(games.iter().map(Game::directions));
        lines.retain(|it| it.len() == 1);
        lines.dedup();
        let is_won = |it: &&Direction| self.sheet.has_passes(goals.wins[**it as usize]);
        let alone = (lines.first().map(|it| it[0] as usize))
            .filter(|_| lines.len() == 1 && Direction::ALL.iter().filter(is_won).count() > 2);
        if let Some(faulty) = faulty.or(alone) {
            return in_check(faulty);
        }
        if all(&is_computers_turn) && self.lessons.deadly.is_empty() {
            return cause(
                usual,
                goals.computer_moves,
                "on the computer's turn",
                "Check that every choice is on the board.",
            );
        }
        // Before an undrawn move's answer, only a search for a cell is likely to go round for ever.
        let has_sound_pairs =
            (self.games.iter()).any(|it| it.mode.humans == 2 && it.story == Story::Ended);
        let is_computers = |game: &Game| {
            let has_hung = game.log.breakdown().is_some_and(|it| !it.is_crash());
            // On a small board the checks read the same cells every time.
            let has_plain_checks = !game.mode.rules.falls() && game.log.decided.is_none();
            game.mode.humans == 1 && (has_hung || has_sound_pairs || has_plain_checks)
        };
        if all(&is_computers) {
            let hint = "Check that the computer can pick every free cell, and no other.";
            return cause(usual, goals.computer_moves, "in the middle of a game", hint);
        }
        if let Some(direction) = self.faulty_check(games) {
            let goal = goals.wins[direction as usize];
            return cause(usual, goal, "in the middle of a game", usual.hint);
        }
        cause(
            if games.len() * 10 >= self.games.len() * 9 {
                always
            } else {
                usual
            },
            TURNS,
            "in the middle of a game",
            usual.hint,
        )
    }
}
