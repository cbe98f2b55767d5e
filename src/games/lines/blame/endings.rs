//! Judges whether a game ends when it should.

use super::{Game, Inquiry, Story};
use crate::games::lines::{LAST_CELL_WINS, TIES, TURNS, VERDICTS, words};
use crate::referee::judge::{Finding, Heard, faults};
use crate::reference::Outcome;
use crate::reference::lines::Direction;

/// Whether the move after the win decides a game too, so that the result may be its own.
fn has_two_lines(game: &Game) -> bool {
    let last = game.log.turns.iter().rfind(|turn| turn.placed().is_some());
    last.and_then(|turn| game.mode.rules.outcome(&turn.after, turn.placed()?))
        .is_some()
}

impl Inquiry<'_> {
    /// Whether the program announced a result on the move that decided the game.
    fn has_announced(&self, game: &Game) -> bool {
        game.last_move().is_some_and(|turn| {
            self.endings
                .announce(game.log, &game.log.replies[turn.reply].lines)
                || self.endings.first_claims_result(game.log, turn.reply)
                || self.remarks_on_wins && game.has_remark(&self.endings)
        })
    }

    /// Whether the result was announced before the board of a further move, in the same reply.
    fn has_announced_before_moving(&self, game: &Game) -> bool {
        let reply = game.last_move().map(|turn| &game.log.replies[turn.reply]);
        let last_board = reply.and_then(|it| Some(&it.lines[..it.sights.last()?.0]));
        let is_drawn_apart =
            game.last_move().map(|it| it.sight) != game.log.turns.last().map(|it| it.sight);
        is_drawn_apart
            && !has_two_lines(game)
            && last_board.is_some_and(|it| self.endings.claim_result(game.log, it))
    }

    /// Wins that end the game only after one more move, whatever their direction.
    pub(super) fn late_wins(&mut self) {
        let mut missed = self.unblamed(&[Story::PlayedOn]);
        missed.retain(|game| !game.directions().is_empty() && !self.has_announced(game));
        let late = Vec::from_iter(missed.iter().filter(|game| game.log.ends_a_move_late));
        // A win that is missed on some boards only is often noticed on the next.
        let is_timely = |game: &Game| {
            let is_alike =
                |it: &&Game| (it.log.mode, it.log.outcome()) == (game.log.mode, game.log.outcome());
            game.story == Story::Ended && !game.log.board.is_full() && late.iter().any(is_alike)
        };
        // After the other ones, the next move made a line or filled the board.
        if late.len() * 2 > missed.len()
            && late
                .iter()
                .any(|it| it.directions() != late[0].directions())
            && !self.games.iter().any(is_timely)
        {
            let sightings = late.iter().map(|game| game.end());
            self.blame(
                &missed,
                Finding::new(&words::WIN_NOTICED_LATE, VERDICTS, sightings),
            );
            for game in late.iter().filter(|game| game.is_planned()) {
                self.count_noticed(game);
            }
            // No move follows a win on the last cell, so that one is never noticed.
            for game in self.unblamed(&[Story::Ended]) {
                self.is_blamed[game.index] |=
                    game.log.board.is_full() && !game.directions().is_empty();
            }
        }
    }

    /// A program that notices no result at all has one fault, whatever its checks would find.
    pub(super) fn never_ends(&mut self) -> bool {
        let decided: Vec<Game> = self
            .unblamed(&[Story::Ended, Story::Late, Story::PlayedOn, Story::Broke])
            .into_iter()
            .filter(|game| game.log.decided.is_some())
            .collect();
        let is_unnoticed = |game: &Game| {
            !self.has_announced(game) && (game.story != Story::Ended || game.log.board.is_full())
        };
        let missed: Vec<&Game> = decided
            .iter()
            .filter(|game| game.story == Story::PlayedOn)
            .collect();
        let is_so = decided.iter().all(is_unnoticed)
            && missed
                .iter()
                .any(|game| game.directions() != missed[0].directions());
        if is_so {
            self.blame(
                &decided,
                Finding::new(
                    &faults::NEVER_NAMES_A_RESULT,
                    VERDICTS,
                    missed.iter().map(|game| game.end()),
                ),
            );
            // Words that are printed only then may be a result that the grader cannot read.
            let is_silent = |game: &Game| {
                let reply = game.last_move().map(|turn| &game.log.replies[turn.reply]);
                reply.is_none_or(|reply| self.endings.unusual(&reply.lines).is_empty())
            };
            let is_sure = missed.iter().all(|game| is_silent(game));
            for game in decided.iter().filter(|game| game.story != Story::Late) {
                let (goal, result) = match game.directions()[..] {
                    [] => (TIES, "tie"),
                    [direction] => (self.goals.wins[direction as usize], "win"),
                    _ => continue,
                };
                let finding = Finding::new(&faults::RESULT_NEVER_REACHED, goal, [game.end()]);
                self.sheet.add(finding.with([result]).sure_if(is_sure));
            }
            self.goals
                .near_misses
                .iter()
                .for_each(|goal| _ = self.sheet.take_back(goal));
        }
        is_so
    }

    /// Results that are announced, in games that go on all the same.
    pub(super) fn goes_on(&mut self) {
        let games: Vec<Game> = self
            .unblamed(&[Story::PlayedOn, Story::Late])
            .into_iter()
            .filter(|game| self.has_announced(game))
            .filter(|game| game.story != Story::Late || self.has_announced_before_moving(game))
            .collect();
        // A win on the last cell may have been taken for a tie.
        let is_after_wins = games.iter().any(|game| !game.log.board.is_full());
        let fault = if is_after_wins {
            &words::GOES_ON_AFTER_A_WIN
        } else {
            &words::GOES_ON_AFTER_A_TIE
        };
        // Where only one direction's wins go on, its check gives no answer to the game's loop.
        let is_alone = |direction: &_| {
            let stops = |game: &Game| {
                game.story == Story::Ended && game.directions().iter().any(|it| it != direction)
            };
            games
                .iter()
                .all(|game| game.directions().contains(direction))
                && self.games.iter().any(stops)
        };
        let alone = Direction::ALL.into_iter().find(is_alone);
        let goal = match games.iter().all(Game::has_had_taken_cell) {
            true => self.goals.taken_cell,
            false => alone.map_or(VERDICTS, |it| self.goals.wins[it as usize]),
        };
        self.blame(
            &games,
            Finding::new(fault, goal, games.iter().map(Game::end)),
        );
        // Where nothing else can have ended the game, the words need not be understood.
        let is_heard = |game: &Game| match self.endings.hear(game.log, game.log.outcome()) {
            Heard::Unclear => !has_two_lines(game),
            heard => heard == Heard::Result(game.log.outcome().unwrap_or(Outcome::Tie)),
        };
        let mut late = self.unblamed(&[Story::Late]);
        // If other wins of the human's end the game at once, these were missed at first.
        let is_prompt = |game: &Game| {
            let last = game
                .last_move()
                .filter(|turn| turn.is_human() && !turn.after.is_full());
            game.story == Story::Ended
                && game.mode.humans == 1
                && game.log.decided.is_some()
                && last.is_some()
        };
        // An extra move may be drawn only when it makes a line.
        let are_overtaken = late.iter().all(has_two_lines)
            && late
                .iter()
                .any(|game| game.directions() != late[0].directions())
            && (self.unblamed(&[Story::PlayedOn]).iter()).all(|game| game.directions().is_empty());
        if !are_overtaken && self.games.iter().filter(|game| is_prompt(game)).count() > late.len() {
            late.clear();
        }
        let is_usual = are_overtaken || late.iter().any(is_heard);
        late.retain(|game| {
            is_heard(game) || is_usual && (has_two_lines(game) || self.has_announced(game))
        });
        self.blame(
            &late,
            Finding::new(
                &words::MOVES_AFTER_THE_WIN,
                TURNS,
                late.iter().map(|game| self.quoting(game)),
            ),
        );
        for game in games.iter().chain(&late).filter(|game| game.is_planned()) {
            self.count_noticed(game);
        }
    }

    /// A passed trial for the check that found this game's result.
    pub(super) fn count_noticed(&mut self, game: &Game) {
        let goal = match game.directions()[..] {
            [] => TIES,
            _ if game.last_move().is_some_and(|turn| turn.after.is_full()) => LAST_CELL_WINS,
            [direction] => self.goals.wins[direction as usize],
            _ => return,
        };
        self.sheet.pass(goal, game.mode.size, 1);
    }
}
