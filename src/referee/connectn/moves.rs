//! Judges the turns and both sides' moves, over all the games at once.

use std::collections::BTreeSet;

use super::drawing::{about, computer_starts, with_boards};
use super::game::{Game, Stop};
use super::goals::{Judge, Scope};
use super::stage::Stage;
use crate::grade::Problem;
use crate::referee::tally::Tally;
use crate::referee::text;
use crate::reference::connectn::{Outcome, Side};
use crate::suite::{ConnectNGoal as Goal, RulingName};

/// A random computer that has made this many moves for each column has all but surely used them all.
const MOVES_A_COLUMN: usize = 25;

impl Judge<'_> {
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
}
