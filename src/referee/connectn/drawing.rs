//! Judges the board itself: how it starts, and how it is drawn.

use super::dialogue::Talk;
use super::game::Stop;
use super::goals::{Judge, Scope};
use super::stage::Stage;
use crate::error::Result;
use crate::grade::Problem;
use crate::referee::tally::Tally;
use crate::reference::connectn::{Board, Side};
use crate::screen::Glyph;
use crate::suite::RulingName;

pub fn about(stage: &Stage, message: impl Into<String>, hint: &str) -> Problem {
    Problem {
        hint: Some(hint.to_owned()).filter(|hint| !hint.is_empty()),
        transcript: Some(stage.sample.clone()),
        ..Problem::new(message)
    }
}

pub fn with_boards(stage: &Stage, expected: &Board, actual: &Board, problem: Problem) -> Problem {
    Problem {
        expected: Some(stage.picture(expected, "")),
        actual: Some(stage.picture(actual, "")),
        ..problem
    }
}

/// The computer has moved before the human, as opposed to the board starting with pieces on it.
pub fn computer_starts(stage: &Stage) -> bool {
    stage.start.pieces() == 1
        && stage
            .start
            .cells()
            .any(|cell| cell.row == 0 && stage.start.get(cell) == Some(Side::Computer))
}

fn size(board: &Board) -> String {
    format!("{} rows and {} columns", board.rows(), board.columns())
}

impl Judge<'_> {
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
}
