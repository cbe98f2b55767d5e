//! The goals that are judged over all the games at once: the board, the moves, and the memory.

use std::collections::BTreeSet;

use super::dialogue::Talk;
use super::game::{Game, Stop};
use super::goals::{Judge, Scope};
use super::stage::Stage;
use crate::error::Result;
use crate::grade::{Problem, Skip};
use crate::process::Ending;
use crate::referee::tally::Tally;
use crate::referee::text;
use crate::reference::connectn::{Board, Outcome, Side};
use crate::screen::Glyph;
use crate::suite::{ConnectNGoal as Goal, RulingName};

/// A random computer that has made this many moves for each column has all but surely used them all.
const MOVES_A_COLUMN: usize = 25;

fn about(stage: &Stage, message: impl Into<String>, hint: &str) -> Problem {
    Problem {
        hint: Some(hint.to_owned()).filter(|hint| !hint.is_empty()),
        transcript: Some(stage.sample.clone()),
        ..Problem::new(message)
    }
}

fn with_boards(stage: &Stage, expected: &Board, actual: &Board, problem: Problem) -> Problem {
    Problem {
        expected: Some(stage.picture(expected, "")),
        actual: Some(stage.picture(actual, "")),
        ..problem
    }
}

fn size(board: &Board) -> String {
    format!("{} rows and {} columns", board.rows(), board.columns())
}

/// The computer has moved before the human, as opposed to the board starting with pieces on it.
fn computer_starts(stage: &Stage) -> bool {
    stage.start.pieces() == 1
        && stage
            .start
            .cells()
            .any(|cell| cell.row == 0 && stage.start.get(cell) == Some(Side::Computer))
}

impl<'a> Judge<'a> {
    fn games_of(&self, scope: &'a Scope, stage: &Stage) -> impl Iterator<Item = (usize, &'a Game)> {
        let n = stage.n();
        scope
            .games
            .iter()
            .map(|&index| (index, self.game(index)))
            .filter(move |(_, game)| game.board.n() == n)
    }

    pub fn allowed_n(&self, scope: &Scope, tally: &mut Tally) {
        tally.pass(scope.stages.len());
    }

    pub fn junk_memory(&self, scope: &Scope, talk: &Talk, tally: &mut Tally) -> Result<()> {
        for stage in &scope.stages {
            match talk.junk_memory(stage)? {
                Some(problem) => tally.rule_trial(RulingName::UninitialisedBoard, problem),
                None => tally.pass(1),
            }
        }
        Ok(())
    }

    pub fn empty_board(&self, scope: &Scope, tally: &mut Tally) {
        let mut problems = Vec::new();
        for stage in &scope.stages {
            let (right, n) = (self.dialect.rules.board(stage.n()), stage.n());
            let problem = if (stage.start.rows(), stage.start.columns())
                != (right.rows(), right.columns())
            {
                let message = format!(
                    "With N = {n} the board has {}, but it should have {}.",
                    size(&stage.start),
                    size(&right)
                );
                about(
                    stage,
                    message,
                    "Work out the rows and the columns from N, and check that they are not swapped.",
                )
            } else if stage.start.pieces() > 0 && !computer_starts(stage) {
                about(
                    stage,
                    "The board is not empty when the game starts.",
                    "Set every cell to empty in the constructor.",
                )
            } else {
                tally.pass(1);
                continue;
            };
            problems.push(with_boards(stage, &right, &stage.start, problem));
        }
        tally.fail_alike(problems);
    }

    pub fn whole_board(&self, scope: &Scope, tally: &mut Tally) {
        let mut problems = Vec::new();
        for stage in &scope.stages {
            let (played, drawn) = (
                Board::new(stage.n(), stage.start.rows(), stage.start.columns()),
                stage.drawn_board(),
            );
            if drawn.rows() < played.rows() || drawn.columns() < played.columns() {
                let message = format!(
                    "With N = {} only {} are drawn, of the board's {}.",
                    stage.n(),
                    size(&drawn),
                    size(&played)
                );
                problems.push(with_boards(
                    stage,
                    &played,
                    &drawn,
                    about(
                        stage,
                        message,
                        "Check where the drawing loops start and stop.",
                    ),
                ));
            } else {
                tally.pass(1);
            }
        }
        tally.fail_alike(problems);
        let (Some(stage), rules) = (scope.stages.first(), self.dialect.rules) else {
            return;
        };
        let is = |glyph: Glyph, letter: char| glyph.letter.eq_ignore_ascii_case(&letter);
        if !is(stage.reader.human, rules.human)
            || stage
                .reader
                .computer
                .is_some_and(|piece| !is(piece, rules.computer))
        {
            let message = format!(
                "The player's pieces should be drawn as `{}` and the computer's as `{}`, but other symbols are used.",
                rules.human, rules.computer
            );
            tally.rule(RulingName::OtherPieceSymbols, about(stage, message, ""));
        }
        let skips_last = self.games_of(scope, stage).any(|(_, game)| {
            game.stop == Stop::Over && !game.has_final_board && game.outcome().is_some()
        });
        if !stage.draws_after_each_move || skips_last {
            tally.rule(
                RulingName::DrawsOnceARound,
                about(stage, "The board is not drawn after every move.", ""),
            );
        }
        if !stage.draws_empty_board {
            tally.rule(
                RulingName::NoEmptyBoard,
                about(
                    stage,
                    "The empty board is not drawn before the first move.",
                    "",
                ),
            );
        }
    }

    /// Every game is a trial of the turns, and every decided one a trial of the verdicts.
    pub fn whole_games(&self, goal: Goal, scope: &Scope, tally: &mut Tally) {
        for &index in &scope.games {
            let game = self.game(index);
            match self.fault(index) {
                Some(fault) if fault.goal == goal => self.count(index, tally),
                None if goal == Goal::Turns
                    || (game.stop == Stop::Over && game.outcome() != Some(Outcome::Tie)) =>
                {
                    tally.pass(1)
                }
                _ => {}
            }
        }
        if let Some(stage) = scope
            .stages
            .iter()
            .find(|stage| goal == Goal::Turns && computer_starts(stage))
        {
            tally.void_passes();
            let problem = about(
                stage,
                "The computer moves first, but the player should.",
                "",
            );
            tally.fail(
                1,
                with_boards(
                    stage,
                    &self.dialect.rules.board(stage.n()),
                    &stage.start,
                    problem,
                ),
            );
        }
    }

    pub fn human_columns(&self, scope: &Scope, tally: &mut Tally) {
        for stage in &scope.stages {
            let blamed = |&(index, _): &(usize, &Game)| {
                self.fault(index)
                    .is_some_and(|fault| fault.goal == Goal::EveryColumn)
            };
            let failed: BTreeSet<usize> = self
                .games_of(scope, stage)
                .filter(blamed)
                .map(|(_, game)| game.last_turn.column)
                .collect();
            tally.pass(
                self.columns_played(scope, stage, Side::Human)
                    .0
                    .difference(&failed)
                    .count(),
            );
            tally.result.failed += failed.len() as u32;
        }
    }

    pub fn computer_columns(&self, scope: &Scope, tally: &mut Tally) {
        let Some(first) = scope.stages.first() else {
            return;
        };
        let games = || scope.games.iter().map(|&index| self.game(index));
        let can_see_rand = games().any(|game| game.rand_calls.is_some());
        let mut problems = Vec::new();
        for stage in &scope.stages {
            let (mut used, moves) = self.columns_played(scope, stage, Side::Computer);
            let columns = stage.start.columns();
            used.extend((0..columns).filter(|&column| {
                stage
                    .steering
                    .as_ref()
                    .is_some_and(|steering| steering.reaches(column))
            }));
            tally.pass(used.len());
            if used.len() == columns
                || (stage.steering.is_none() && moves < MOVES_A_COLUMN * columns)
            {
                continue;
            }
            let never = text::list(
                (0..columns)
                    .filter(|column| !used.contains(column))
                    .map(|column| &stage.labels[column]),
            );
            let message = format!(
                "With N = {} the computer never plays in column {never}.",
                stage.n()
            );
            problems.push(about(
                stage,
                message,
                "`rand() % columns` gives every column, from 0 to columns - 1.",
            ));
        }
        let spoilt = scope.games.iter().filter(|&&index| {
            self.fault(index)
                .is_some_and(|fault| fault.goal == Goal::ComputerColumns)
        });
        tally.result.failed += (spoilt.count() * tally.result.passed as usize)
            .div_ceil(scope.games.len().max(1)) as u32;

        let has_moved = games().any(|game| game.moves.len() > 1);
        if has_moved && !self.is_computer_random(scope) && can_see_rand {
            let problem = about(
                first,
                "The computer's moves are not random: in the same position it always does the same.",
                "Pick the column with rand().",
            );
            return tally.rule(RulingName::ComputerWithoutRand, problem);
        }
        if can_see_rand {
            tally.fail_alike(problems);
        } else if let Some(problem) = problems.pop() {
            tally.doubt(
                1,
                Problem {
                    message: problem.message
                        + " Its randomness cannot be steered, so that may be chance.",
                    ..problem
                },
            );
        }
        if has_moved && can_see_rand && games().all(|game| game.rand_calls == Some(0)) {
            let problem = about(
                first,
                "The computer's moves are random, but do not come from rand(), which the assignment asks for.",
                "",
            );
            tally.rule(RulingName::OtherRandomSource, problem);
        }
    }

    /// The columns in which `side` has landed a piece, and how many moves it has made.
    fn columns_played(&self, scope: &Scope, stage: &Stage, side: Side) -> (BTreeSet<usize>, usize) {
        let moves = self
            .games_of(scope, stage)
            .flat_map(|(_, game)| &game.moves);
        let columns: Vec<usize> = moves
            .filter(|(mover, _)| *mover == side)
            .map(|(_, cell)| cell.column)
            .collect();
        (columns.iter().copied().collect(), columns.len())
    }

    /// Whether one first move has met two different replies.
    pub fn is_computer_random(&self, scope: &Scope) -> bool {
        let opening = |&index: &usize| match self.game(index).moves[..] {
            [(_, first), (_, reply), ..] => Some((self.game(index).board.n(), first, reply)),
            _ => None,
        };
        let openings: BTreeSet<_> = scope.games.iter().filter_map(opening).collect();
        let firsts: BTreeSet<_> = openings.iter().map(|&(n, first, _)| (n, first)).collect();
        scope.stages.iter().any(|stage| stage.steering.is_some()) || openings.len() > firsts.len()
    }

    pub fn full_column_rulings(&self, scope: &Scope, tally: &mut Tally) {
        for (lost, ruling, message) in [
            (
                true,
                RulingName::FullColumnLosesTurn,
                "The player loses the turn on choosing a full column.",
            ),
            (
                false,
                RulingName::FullColumnAsksAgain,
                "The player is asked again on choosing a full column.",
            ),
        ] {
            let games = scope.games.iter().map(|&index| self.game(index));
            if let Some(game) = games
                .filter(|game| game.lost_turns.contains(&lost))
                .min_by_key(|game| game.moves.len())
            {
                tally.rule(
                    ruling,
                    Problem {
                        transcript: Some(game.transcript.clone()),
                        ..Problem::new(message)
                    },
                );
            }
        }
    }

    /// One trial for each way that a game can end.
    pub fn freed_memory(&self, scope: &Scope, tally: &mut Tally) {
        let mut ended: Vec<&Game> = scope
            .games
            .iter()
            .map(|&index| self.game(index))
            .filter(|game| matches!(game.stop, Stop::Over | Stop::Late))
            .collect();
        ended.sort_by_key(|game| game.moves.len());
        let citing = |game: &Game, message: String, hint: &str| Problem {
            hint: Some(hint.to_owned()),
            transcript: Some(game.transcript.clone()),
            ..Problem::new(message)
        };
        if let Some((game, ending)) = ended.iter().find_map(|game| {
            Some((
                game,
                game.last_ending
                    .filter(|ending| matches!(ending, Ending::Crashed(_)))?,
            ))
        }) {
            let message = format!(
                "After the result, the program {} while it cleans up.",
                ending.describe()
            );
            return tally.fail(
                1,
                citing(
                    game,
                    message,
                    "Free each row once with delete[], and only then the array of rows.",
                ),
            );
        }
        let Some(first) = ended.first() else { return };
        let Some(heap) = first.heap else {
            let reason = "Memory can be watched only in a dynamically linked C++ program.";
            return tally.result.skipped = Some(Skip::NeedsSource(reason.into()));
        };
        if heap.arrays_made == 0 {
            let message =
                "Nothing is allocated with new[], so the destructor has no board to free.";
            return tally.rule_trial(
                RulingName::NoAllocation,
                citing(
                    first,
                    message.into(),
                    "Make the board a `char **`, with new[].",
                ),
            );
        }
        let left = |game: &Game| game.heap.map_or(0, |heap| heap.arrays_left);
        let exited: Vec<&Game> = ended
            .iter()
            .copied()
            .filter(|game| game.last_ending.is_some() || left(game) == 0)
            .collect();
        if exited.is_empty() {
            let message = "The grader found no way to make the program quit after a game, so it cannot see the board freed.";
            return tally.doubt(
                1,
                citing(
                    first,
                    message.into(),
                    "The program should quit once the game is over.",
                ),
            );
        }
        let ways = [
            (Outcome::Win(Side::Human), "the player wins"),
            (Outcome::Win(Side::Computer), "the computer wins"),
            (Outcome::Tie, "it is a tie"),
        ];
        let tried = ways
            .iter()
            .filter(|(outcome, _)| exited.iter().any(|game| game.outcome() == Some(*outcome)));
        let (leaky, clean): (Vec<_>, Vec<_>) = tried.partition(|(outcome, _)| {
            exited
                .iter()
                .any(|game| game.outcome() == Some(*outcome) && left(game) > 0)
        });
        tally.pass(clean.len());
        let Some((game, heap)) = exited
            .iter()
            .find_map(|game| Some((game, game.heap.filter(|heap| heap.arrays_left > 0)?)))
        else {
            return;
        };
        let when = if clean.is_empty() || leaky.is_empty() {
            "the game ends".to_owned()
        } else {
            leaky
                .iter()
                .map(|(_, way)| *way)
                .collect::<Vec<_>>()
                .join(" or ")
        };
        let (message, hint) = if heap.arrays_left == heap.arrays_made {
            (
                format!(
                    "When {when}, none of the {} arrays made with new[] is freed.",
                    heap.arrays_made
                ),
                "The destructor must run and delete[] the board. exit() skips it, and so does an object made with new and never deleted.",
            )
        } else {
            (
                format!(
                    "When {when}, {} of the {} arrays made with new[] are not freed.",
                    heap.arrays_left, heap.arrays_made
                ),
                "Each new[] needs its own delete[]: every row, and then the array of rows.",
            )
        };
        tally.fail(leaky.len().max(1), citing(game, message, hint));
    }
}
