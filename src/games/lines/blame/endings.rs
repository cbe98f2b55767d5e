//! Judges what is said when a game ends, and whether it does.

use super::{Game, Inquiry, Story};
use crate::games::lines::{LAST_CELL_WINS, TIES, TURNS, VERDICTS, words};
use crate::referee::judge::{Finding, Heard, common, faults};
use crate::referee::play::{Basis, Turn};
use crate::reference::lines::Direction;
use crate::reference::{Cell, Outcome, Side};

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
        is_drawn_apart && last_board.is_some_and(|it| self.endings.claim_result(game.log, it))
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
        // The extra move may make a line too, and be named as the winner.
        let has_two_lines = |game: &Game| {
            let last = game.log.turns.iter().rfind(|turn| turn.placed().is_some());
            last.and_then(|turn| game.mode.rules.outcome(&turn.after, turn.placed()?))
                .is_some()
        };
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

    /// Where no game outlives its first full column, the test for a full board ends them, whatever is said.
    pub(super) fn ends_at_a_full_column(&mut self) {
        let mut games = self.unblamed(&[Story::Ended]);
        games.retain(|game| {
            game.log.decided.is_none()
                && game.log.basis() != Basis::Unknown
                && game.has_full_column(&game.log.board)
        });
        let has_outlived = |game: &Game| {
            let mut moves = game.log.turns.iter().filter(|it| it.placed().is_some());
            moves.any(|turn| turn.basis == Basis::Observed && game.has_full_column(&turn.before))
        };
        if games.len() >= common::NO_CHANCE && !self.games.iter().any(has_outlived) {
            let sightings = Vec::from_iter(games.iter().map(|game| self.quoting(game)));
            let finding = Finding::new(&words::ENDS_AT_A_FULL_COLUMN, TIES, sightings);
            self.blame(&games, finding);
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

    pub(super) fn verdicts(&mut self) {
        let ended = self.unblamed(&[Story::Ended]);
        let heard: Vec<Heard> = ended
            .iter()
            .map(|game| self.endings.hear(game.log, game.log.outcome()))
            .collect();
        let is_ever_heard = |outcome: Option<Outcome>| {
            ended.iter().zip(&heard).any(|(game, heard)| {
                game.log.outcome() == outcome && outcome.map(Heard::Result) == Some(*heard)
            })
        };
        let wins = || {
            ended
                .iter()
                .zip(&heard)
                .filter(|(game, _)| matches!(game.log.outcome(), Some(Outcome::Win(_))))
        };
        let is_always_silent =
            wins().count() > 0 && wins().all(|(_, heard)| *heard == Heard::Nothing);
        let are_other_wins_told = !is_always_silent
            && wins().all(|(game, heard)| game.log.board.is_full() || *heard != Heard::Nothing);
        let is_early_tie = |(game, heard): (&Game, &Heard)| {
            game.log.decided.is_none() && *heard == Heard::Result(Outcome::Tie)
        };
        let mut early_ties = ended.iter().zip(&heard).filter(|it| is_early_tie(*it));
        let has_early_ties = early_ties.any(|(game, _)| !cannot_be_won(game));
        let are_wins_ties = !has_early_ties
            && wins().any(|(game, heard)| {
                *heard == Heard::Result(Outcome::Tie) && !game.log.board.is_full()
            });
        let has_false_wins =
            (self.goals.near_misses.iter()).any(|it| self.sheet.has_fault_under(it));
        let are_open_wins_ties = wins()
            .any(|(game, heard)| *heard == Heard::Result(Outcome::Tie) && !game.is_nearly_full());
        // Words that end open games on nearly full boards are the tie's, wherever else they come.
        let tie_words = ended.iter().zip(&heard).filter(|(game, heard)| {
            game.log.decided.is_none() && **heard == Heard::Nothing && game.is_nearly_full()
        });
        let mut tie_words =
            Vec::from_iter(tie_words.map(|(game, _)| self.endings.telling(game.log)));
        tie_words.retain(|lines| !lines.is_empty());
        // Where one direction's wins alone get a wrong verdict, its check gives the wrong answer.
        let is_wrong = |(game, heard): &(&Game, &Heard)| {
            !game.log.board.is_full()
                && **heard != Heard::Unclear
                && game.log.outcome().map(Heard::Result) != Some(**heard)
        };
        let (wrong, right): (Vec<_>, Vec<_>) = wins().partition(is_wrong);
        let is_alone = |goal: &&str| {
            let is_its = |game: &Game| {
                game.directions()
                    .iter()
                    .any(|&it| self.goals.wins[it as usize] == *goal)
            };
            let is_right_elsewhere = |game: &Game| {
                let is_alike = |it: &Game| {
                    (it.log.mode, it.log.outcome()) == (game.log.mode, game.log.outcome())
                };
                right.iter().any(|(it, _)| is_alike(it) && !is_its(it))
            };
            wrong.len() >= common::NO_CHANCE
                && wrong
                    .iter()
                    .all(|(game, _)| is_its(game) && is_right_elsewhere(game))
        };
        let loses_turns = self.sheet.has(&words::columns::COMPUTER_LOSES_TURN)
            || self.sheet.has(&words::COMPUTER_MISSES_TURNS);
        // Where no game gets further, a count of moves stands in for the test for a full board.
        let most = self.games.iter().map(|it| it.log.board.pieces()).max();
        let is_at_a_limit = |game: &Game| {
            let board = &game.log.board;
            let moves = board.pieces() + game.log.turns.iter().filter(|it| it.was_taken()).count();
            Some(moves) >= most && 4 * moves > 3 * board.area()
        };
        let misanswered = self.goals.wins.into_iter().find(is_alone);
        // So do checks that miss wins, if the same side's wins in other directions are told rightly.
        let missing = self
            .goals
            .wins
            .map(|it| Some(it).filter(|it| self.sheet.has_fault_under(it)));
        let missing_in = |game: &Game| {
            game.directions()
                .iter()
                .find_map(|&it| missing[it as usize])
        };
        let are_checks_at_fault = wrong.iter().all(|(game, _)| {
            let is_sound =
                |it: &Game| it.log.outcome() == game.log.outcome() && missing_in(it).is_none();
            missing_in(game).is_some() && right.iter().any(|(it, _)| is_sound(it))
        });
        for (game, &heard) in ended.iter().zip(&heard) {
            let has_tie_words =
                !tie_words.is_empty() && tie_words.contains(&self.endings.telling(game.log));
            if has_tie_words
                && !is_always_silent
                && heard == Heard::Nothing
                && !game.directions().is_empty()
            {
                continue;
            }
            // A tie that comes too early can come before a winning move is looked at, or even made.
            if has_early_ties
                && heard == Heard::Result(Outcome::Tie)
                && game.log.decided.is_some()
                && !game.log.board.is_full()
            {
                continue;
            }
            // A turn that the computer has lost may have been counted towards a tie.
            if loses_turns
                && game.mode.humans == 1
                && game.log.decided.is_none()
                && game.is_nearly_full()
                && game.last_move().is_some_and(Turn::is_human)
            {
                continue;
            }
            // A game that goes on after its win goes on to the check for a tie, or to the other side's words.
            if matches!(heard, Heard::Result(Outcome::Tie) | Heard::SameForBoth)
                && !game.directions().is_empty()
                && self.sheet.has(&words::GOES_ON_AFTER_A_WIN)
            {
                continue;
            }
            let taken = words::places(game.mode.rules.falls()).taken;
            let (fault, goal, fact) = match (game.log.outcome(), heard) {
                (Some(outcome), _)
                    if heard == Heard::Result(outcome)
                        || (heard == Heard::Unclear && is_ever_heard(Some(outcome))) =>
                {
                    (None, VERDICTS, "")
                }
                (Some(Outcome::Win(_)), Heard::Result(Outcome::Tie))
                    if game.log.board.is_full() && !are_wins_ties =>
                {
                    (Some(&words::LAST_CELL_WIN_CALLED_TIE), LAST_CELL_WINS, "")
                }
                // Where the same side's other wins are told, it is the test for a tie that comes too soon.
                (Some(won @ Outcome::Win(_)), Heard::Result(Outcome::Tie))
                    if game.is_nearly_full() && is_ever_heard(Some(won)) && !are_open_wins_ties =>
                {
                    (Some(&faults::WIN_CALLED_TIE), TIES, "")
                }
                (Some(Outcome::Win(_)), Heard::Nothing) if are_other_wins_told => {
                    (Some(&words::LAST_CELL_WIN_UNANNOUNCED), LAST_CELL_WINS, "")
                }
                (Some(Outcome::Win(side)), _) => {
                    let check = missing_in(game)
                        .filter(|_| are_checks_at_fault && !game.log.board.is_full());
                    let goal = misanswered.or(check).filter(|_| heard != Heard::Unclear);
                    (
                        common::wrong_verdict(heard, side),
                        goal.unwrap_or(VERDICTS),
                        "side",
                    )
                }
                (Some(Outcome::Tie), Heard::Nothing) if is_always_silent => (None, VERDICTS, ""),
                (Some(Outcome::Tie), Heard::Nothing) => (Some(&words::MISSES_SOME_TIES), TIES, ""),
                (Some(Outcome::Tie), Heard::Unclear) => (Some(&words::UNCLEAR_TIE), TIES, ""),
                (Some(Outcome::Tie), _) => (Some(&words::TIE_CALLED_WIN), TIES, ""),
                (None, Heard::Nothing | Heard::Unclear) if game.has_taken_cell_last() => (
                    Some(&words::TAKEN_CELL_ENDS_THE_GAME),
                    self.goals.taken_cell,
                    taken,
                ),
                (None, _) if game.has_taken_cell_last() => (
                    Some(&words::TAKEN_CELL_GIVES_A_RESULT),
                    self.goals.taken_cell,
                    taken,
                ),
                (None, Heard::Result(Outcome::Tie)) if cannot_be_won(game) => {
                    let counts = game.is_planned() && !has_early_ties;
                    self.sheet.pass(TIES, game.mode.size, usize::from(counts));
                    continue;
                }
                (None, Heard::Result(Outcome::Tie)) if game.unplayed_move().is_some() => {
                    (Some(&words::TIE_BEFORE_THE_MOVE), TIES, "")
                }
                (None, Heard::Result(Outcome::Tie)) => (Some(&words::EARLY_TIE), TIES, ""),
                (None, _) if game.is_nearly_full() || has_tie_words || is_at_a_limit(game) => {
                    (Some(&words::ENDS_WHEN_NEARLY_FULL), TIES, "")
                }
                // Words that the grader cannot read may announce one more of the false wins.
                (None, _) if has_false_wins && !self.endings.telling(game.log).is_empty() => {
                    continue;
                }
                (None, _) => (Some(&words::STOPS_EARLY), TURNS, ""),
            };
            if game.log.basis() == Basis::Unknown && fault.is_some() {
                continue;
            }
            if game.is_planned() && game.log.decided.is_some() && goal == VERDICTS {
                self.count_noticed(game);
                self.sheet
                    .pass(VERDICTS, game.mode.size, usize::from(fault.is_none()));
            }
            if let Some(fault) = fault {
                self.blame(
                    &[*game],
                    Finding::new(fault, goal, [self.quoting(game)]).with([fact]),
                );
            }
        }
        let missed: Vec<Game> = self
            .unblamed(&[Story::PlayedOn])
            .into_iter()
            .filter(|game| game.log.outcome() == Some(Outcome::Tie))
            .collect();
        let is_ever_noticed = self
            .games
            .iter()
            .any(|game| game.log.outcome() == Some(Outcome::Tie) && game.story == Story::Ended);
        self.blame(
            &missed,
            Finding::new(
                if is_ever_noticed {
                    &words::MISSES_SOME_TIES
                } else {
                    &words::NEVER_FINDS_A_TIE
                },
                TIES,
                missed.iter().map(Game::end),
            ),
        );
        // A win on the last cell proves nothing of a program that is never seen to tie.
        if !self.sheet.has_passes(TIES)
            && (!is_ever_noticed || !self.sheet.has_trials(TIES))
            && self
                .campaign
                .spec
                .sizes
                .iter()
                .any(|(size, _)| self.campaign.wants(TIES, *size))
        {
            self.sheet.take_back(LAST_CELL_WINS);
        }
    }
}

/// Whether no side can finish a line with the moves that it has left, so that a tie is certain. Only on
/// a small board do the games also try every position in which it is not.
fn cannot_be_won(game: &Game) -> bool {
    let (board, free) = (&game.log.board, game.log.board.free().count());
    let is_open = |line: &Vec<Cell>, side: Side| {
        let has_moved = game.last_move().is_some_and(|turn| turn.side == side);
        let lacking = line.iter().filter(|&&it| board.get(it) != Some(side));
        line.iter().all(|&it| board.get(it) != Some(side.other()))
            && lacking.count() <= (free + usize::from(!has_moved)) / 2
    };
    let mut lines = (Direction::ALL.into_iter()).flat_map(|it| it.lines(board, game.mode.size));
    !game.mode.rules.falls() && !lines.any(|line| Side::BOTH.iter().any(|&it| is_open(&line, it)))
}
