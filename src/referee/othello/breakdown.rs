//! Finds which method a crash or a hang belongs to, from what the games that broke down share.

use super::campaign::Played;
use super::course::is_long;
use super::game::{Game, Stop};
use super::goals::Judge;
use crate::referee::tally::Tally;
use crate::suite::OthelloGoal as Goal;

impl Judge<'_> {
    /// The goal that answers for a game's crash or hang, from what all such games have in common.
    pub fn breakdown_goal(&self, game: &Game) -> Option<Goal> {
        self.is_broken(game).then(|| self.cause_of_breakdowns().0)
    }

    fn is_broken(&self, game: &Game) -> bool {
        matches!(game.stop, Stop::Broke(_)) && !self.is_endless(game)
    }

    fn cause_of_breakdowns(&self) -> (Goal, &'static str, &'static str) {
        let broken: Vec<&Played> = self
            .played()
            .filter(|played| self.is_broken(&played.game))
            .collect();
        let all = |holds: &dyn Fn(&Game) -> bool| broken.iter().all(|played| holds(&played.game));
        let next = |game: &Game| game.turns.last().map(|turn| turn.colour.other());
        let is_computers_turn = |game: &Game| {
            game.humans == 0
                || (game.humans == 1 && game.turns.last().is_none_or(|turn| turn.is_human))
        };
        let has_no_move = |game: &Game, colour| {
            game.board
                .moves(colour)
                .all(|square| game.forfeited.contains(&square))
        };
        let bounds =
            "Before reading a square, check that its row and its column are both on the board.";
        if broken.iter().all(|played| self.has_result(played)) {
            (
                Goal::WholeGames,
                "after it gives the result",
                "Check what is freed or used once the game is over.",
            )
        } else if all(&|game| {
            is_computers_turn(game) && next(game).is_some_and(|colour| has_no_move(game, colour))
        }) && !all(&|game| game.board.is_over() && is_long(game))
        {
            (
                Goal::GreedyComputer,
                "when the computer has no move",
                "With no square that flips a piece, the computer must forfeit before it picks among them.",
            )
        } else if all(&|game| {
            game.board.is_over() || game.turns_taken() + 4 >= game.board.size().pow(2)
        }) && !self.games().any(|game| game.stop == Stop::Over)
        {
            (
                Goal::WholeGames,
                "when the game should end",
                "Check what the program does once the last move is made.",
            )
        } else if all(&is_computers_turn)
            && self
                .games()
                .any(|game| game.humans == 2 && game.stop == Stop::Over)
        {
            (Goal::GreedyComputer, "on the computer's turn", bounds)
        } else {
            (Goal::WholeGames, "in the middle of a game", bounds)
        }
    }

    pub fn cite_breakdowns(&self, goal: Goal, tally: &mut Tally) {
        let broken: Vec<&Game> = self.games().filter(|game| self.is_broken(game)).collect();
        let Some(
            game @ Game {
                stop: Stop::Broke(ending),
                ..
            },
        ) = broken.iter().min_by_key(|game| game.turns.len())
        else {
            return;
        };
        let (blamed, when, hint) = self.cause_of_breakdowns();
        if blamed == goal {
            let (did, message) = (
                format!("It {}.", ending.describe()),
                format!("The program {} {when}.", ending.describe()),
            );
            // A game is one trial of `whole_games`, which has counted it, but many trials of any other goal.
            let share =
                (tally.result.passed as usize * broken.len()).div_ceil(self.games().count());
            tally.fail(
                if goal == Goal::WholeGames {
                    0
                } else {
                    share.max(1)
                },
                self.ending(game, "The game goes on.", &did, message, hint),
            );
        }
    }
}
