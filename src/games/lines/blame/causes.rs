//! Finds which part a crash or a hang belongs to, from what the games that broke down share.

use super::false_wins::ends_with;
use super::{Game, Inquiry, Story};
use crate::games::lines::plan::Decoy;
use crate::games::lines::{TIES, TURNS, VERDICTS, words};
use crate::referee::judge::common::NO_CHANCE;
use crate::referee::judge::{Fault, faults};
use crate::referee::play::Basis;
use crate::reference::Outcome;
use crate::reference::lines::Direction;

const RARE: &Fault = &faults::BREAKS_DOWN_RARELY;
const USUAL: &Fault = &faults::BREAKS_DOWN;
const ALWAYS: &Fault = &faults::ALWAYS_BREAKS_DOWN;
const IN_MID_GAME: &str = "in the middle of a game";

pub(super) struct Cause {
    pub fault: &'static Fault,
    pub goal: &'static str,
    /// Completes "The program crashed ...".
    pub when: String,
    pub hint: &'static str,
}

pub(super) fn cause(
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

fn is_computers_turn(game: &Game) -> bool {
    let last = game.log.turns.last();
    game.mode.humans == 1
        && game.log.decided.is_none()
        && last.is_none_or(|turn| turn.is_human() && turn.basis == Basis::Observed)
}

impl Inquiry<'_> {
    /// The first that fits, from the surest sign to the weakest.
    pub(super) fn cause_of(&self, games: &[Game]) -> Cause {
        let in_check =
            |it: Direction| cause(USUAL, self.goals.wins[it as usize], IN_MID_GAME, USUAL.hint);
        let is_constant = games.len() * 10 >= self.games.len() * 9;
        let fault = if is_constant { ALWAYS } else { USUAL };
        self.before_any_reply(games)
            .or_else(|| self.at_a_full_column(games))
            .or_else(|| self.at_a_full_board(games))
            .or_else(|| self.at_a_result(games))
            .or_else(|| self.overrun_check(games).map(in_check))
            .or_else(|| self.after_some_moves(games))
            .or_else(|| self.against_the_computer(games))
            .or_else(|| self.faulty_check(games).map(in_check))
            .unwrap_or_else(|| cause(fault, TURNS, IN_MID_GAME, USUAL.hint))
    }

    fn before_any_reply(&self, games: &[Game]) -> Option<Cause> {
        let has_computer_moved = self.games.iter().any(|game| {
            game.log
                .turns
                .iter()
                .any(|turn| !turn.is_human() && turn.placed().is_some())
        });
        if games.iter().all(is_computers_turn) && !has_computer_moved {
            // With no other game to compare, the second player may as well have been a human.
            if !self.campaign.spec.opponent.must_be_a_computer()
                && self.games.iter().all(|game| game.mode.humans == 1)
            {
                return Some(cause(
                    ALWAYS,
                    TURNS,
                    "before a second move was drawn",
                    USUAL.hint,
                ));
            }
            return Some(cause(
                ALWAYS,
                self.goals.computer_moves,
                "before the computer's first move was drawn",
                "Look at the computer's move, and at the checks that run just before it.",
            ));
        }
        None
    }

    fn at_a_full_column(&self, games: &[Game]) -> Option<Cause> {
        // A computer may move, and so break down, before the human's win is looked for.
        let open = games.iter().filter(|game| game.log.decided.is_none());
        if open.count() * 2 > games.len()
            && games
                .iter()
                .all(|game| self.may_have_drawn_full(game, &game.log.board))
        {
            return Some(cause(
                RARE,
                self.goals.computer_taken_cell,
                "on the computer's turn, when a column is full",
                "Check that the computer, and any search that it makes, stops at the top row, passes over full columns and can pick every other.",
            ));
        }
        None
    }

    fn at_a_full_board(&self, games: &[Game]) -> Option<Cause> {
        // The computer's last piece may not have been drawn.
        let is_full =
            |game: &Game| game.log.board.free().count() <= usize::from(is_computers_turn(game));
        if !games.iter().all(is_full) {
            return None;
        }
        let has_tied = self.games.iter().any(|game| {
            game.story == Story::Ended && game.log.board.is_full() && game.directions().is_empty()
        });
        // Where other games tie, the last cell is likelier to trouble the computer's search.
        if has_tied
            && games
                .iter()
                .all(|game| is_computers_turn(game) && !game.log.board.is_full())
        {
            let hint = "Check that the computer can pick every cell, the last one too.";
            return Some(cause(
                RARE,
                self.goals.computer_moves,
                "when only one cell is left",
                hint,
            ));
        }
        let has_pair_tied = self.games.iter().any(|game| {
            (game.story, game.mode.humans) == (Story::Ended, 2)
                && game.log.outcome() == Some(Outcome::Tie)
        });
        if has_pair_tied
            && games
                .iter()
                .all(|game| game.mode.humans == 1 && game.log.board.is_full())
        {
            let hint = "Check that the computer looks for a free cell only if there is one.";
            let when = "when the board is full, in games against the computer";
            return Some(cause(RARE, self.goals.computer_moves, when, hint));
        }
        Some(cause(
            if has_tied { RARE } else { ALWAYS },
            TIES,
            if games.iter().all(|game| game.log.board.is_full()) {
                "when the board is full"
            } else {
                "when only one cell is left"
            },
            "After each move, check for a win and for a full board before the other side looks for a free cell.",
        ))
    }

    fn on_a_win(&self, direction: Direction, when: &str, game: &Game) -> Cause {
        let when = format!("{when} a {} win", words::adjective(direction, game.mode));
        cause(USUAL, self.goals.wins[direction as usize], when, USUAL.hint)
    }

    fn at_a_result(&self, games: &[Game]) -> Option<Cause> {
        let is_shared = |it: &Direction| games.iter().all(|game| game.directions().contains(it));
        if let Some(direction) = Direction::ALL.into_iter().find(is_shared) {
            return Some(self.on_a_win(direction, "on", &games[0]));
        }
        let hint = "Check what the program does once a result is found.";
        (games.iter().all(|game| game.log.decided.is_some()))
            .then(|| cause(USUAL, VERDICTS, "when the game should end", hint))
    }

    fn after_some_moves(&self, games: &[Game]) -> Option<Cause> {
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
        let in_check = |at: usize| {
            self.on_a_win(
                Direction::ALL[at],
                "after some moves, among them",
                &games[0],
            )
        };
        // An earlier check that was not seen there may as well be the faulty one.
        if let Some(faulty) = faulty.filter(|&at| !safety[..at].contains(&None)) {
            return Some(in_check(faulty));
        }
        let place = |game: &Game| {
            let turn = game.last_move().filter(|turn| turn.is_human())?;
            Some(game.mode.legend.name(turn.placed()?))
        };
        if let Some(name) = place(&games[0])
            && games.len() > 2
            && !self.lessons.deadly.is_empty()
            && games.iter().all(|game| place(game).as_ref() == Some(&name))
        {
            // A move that was drawn has been made well, so the fault is in what follows it.
            let is_undrawn = games
                .iter()
                .all(|game| game.last_move().is_some_and(|it| it.sight.is_none()));
            let goal = if is_undrawn {
                self.goals.human_moves
            } else {
                TURNS
            };
            return Some(cause(
                USUAL,
                goal,
                format!("after a move to {name}"),
                USUAL.hint,
            ));
        }
        // A move's own code would break down on the other directions' wins too.
        let mut lines = Vec::from_iter(games.iter().map(Game::directions));
        lines.retain(|it| it.len() == 1);
        lines.dedup();
        let is_won = |it: &&Direction| self.sheet.has_passes(self.goals.wins[**it as usize]);
        let alone = (lines.first().map(|it| it[0] as usize))
            .filter(|_| lines.len() == 1 && Direction::ALL.iter().filter(is_won).count() > 2);
        faulty.or(alone).map(in_check)
    }

    fn against_the_computer(&self, games: &[Game]) -> Option<Cause> {
        if games.iter().all(is_computers_turn) && self.lessons.deadly.is_empty() {
            return Some(cause(
                USUAL,
                self.goals.computer_moves,
                "on the computer's turn",
                "Check that every choice is on the board.",
            ));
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
        if games.iter().all(is_computers) {
            let hint = "Follow the computer's turn by hand on this board. It must be able to pick every free cell, and no other.";
            return Some(cause(USUAL, self.goals.computer_moves, IN_MID_GAME, hint));
        }
        None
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
}
