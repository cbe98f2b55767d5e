//! Judges the course of whole games: turns alternate, nothing breaks, and the end comes when it should.

use super::game::{Deed, Game, Stop};
use super::goals::{Judge, Moment, earliest, moments};
use crate::grade::Problem;
use crate::process::Ending;
use crate::referee::tally::Tally;
use crate::reference::othello::Colour;
use crate::suite::{OthelloGoal as Goal, RulingName};

impl<'a> Judge<'a> {
    /// One trial for each game that was played to its end.
    pub fn whole_games(&self, tally: &mut Tally) {
        let mut problems: Vec<Problem> = Vec::new();
        let has_ever_ended = self
            .played()
            .any(|played| self.has_result(played) && played.game.turns.len() > 20);
        let mut games: Vec<&Game> = self.games().collect();
        games.sort_by_key(|game| game.turns.len());
        for &game in &games {
            match self.course_problem(game, has_ever_ended) {
                Some(problem) => {
                    tally.result.failed += 1;
                    if problems
                        .iter()
                        .all(|known| known.message != problem.message)
                    {
                        problems.push(problem);
                    }
                }
                None if game.stop == Stop::Over => tally.pass(1),
                None => {
                    tally.result.failed +=
                        u32::from(self.breakdown_goal(game) == Some(Goal::WholeGames))
                }
            }
        }
        tally.result.problems.extend(problems);
        if let Some(problem) = self.wrong_turn_line() {
            tally.fail((tally.result.passed as usize).div_ceil(4).max(1), problem);
        }
        if let Some(game) = games
            .iter()
            .find(|game| self.is_endless(game) && game.board.free_squares().next().is_some())
        {
            let message =
                "When neither side can move and squares are still free, the game never ends.";
            tally.rule(
                RulingName::EndlessWhenBlocked,
                self.ending(game, "The game ends.", "It goes on.", message, ""),
            );
        }
        if let Some(game) = games
            .iter()
            .find(|game| game.stop == Stop::Over && !game.board.is_over() && is_long(game))
        {
            let message =
                "The game stops after a fixed number of turns, while a side can still move.";
            tally.rule(
                RulingName::TurnLimit,
                self.ending(game, "The game goes on.", "It ended.", message, ""),
            );
        }
    }

    pub fn course_problem(&self, game: &Game, has_ever_ended: bool) -> Option<Problem> {
        if let Some(moment) = earliest(moments(game).filter(|&moment| self.is_skipped(moment))) {
            let message =
                "A player who has a move is not asked for it: the turns do not alternate.";
            return Some(self.showing(
                moment,
                &moment.turn.before,
                message,
                "Change to the other player once after every turn.",
            ));
        }
        let size = game.board.size();
        let is_full = game.board.free_squares().next().is_none();
        let is_overdue =
            (game.stop == Stop::Trapped && game.turns_taken() > size * size + 1 && !has_ever_ended)
                || (self.is_endless(game) && is_full);
        if is_overdue {
            let message = "The game never ends, even when the board is full.";
            return Some(self.ending(
                game,
                "The game ends, with its result.",
                "It goes on.",
                message,
                "Check the condition of the loop that runs the game.",
            ));
        }
        let has_move = |colour| {
            game.board.moves(colour).any(|square| {
                !game.forfeited.contains(&square)
                    && self.flips.vouches_for(&game.board, square, colour)
            })
        };
        let forfeits = game
            .turns
            .iter()
            .rev()
            .take_while(|turn| matches!(turn.deed, Deed::Forfeited(_)))
            .count();
        // Two forfeits running are a fair sign that nobody can move. The last may not have been seen.
        let is_unseen_forfeit =
            |colour: Colour| game.humans == 1 && colour != game.mover && !has_move(colour);
        let is_excused = forfeits >= 2
            || (forfeits == 1 && Colour::BOTH.into_iter().any(is_unseen_forfeit))
            || !super::results::is_judgeable(game);
        let is_early = game.stop == Stop::Over
            && !is_long(game)
            && !is_excused
            && Colour::BOTH.into_iter().any(has_move);
        // A computer that forfeits wrongly ends games early through no fault of the loop's.
        let is_computers_doing = || {
            game.humans < 2
                && self.moments().any(|moment| {
                    !moment.turn.is_human
                        && self
                            .lapse(moment)
                            .is_some_and(|lapse| lapse <= super::computer::Lapse::Forfeits)
                })
        };
        (is_early && !self.flips.has_faults() && !is_computers_doing()).then(|| {
            let hint =
                "The game goes on while either side can move. One side's forfeit does not end it.";
            self.ending(
                game,
                "A side can still move, so the game goes on.",
                "It ended.",
                "The game ends too early.",
                hint,
            )
        })
    }

    /// Whether a human who had a move was passed over.
    fn is_skipped(&self, Moment { game, turn, .. }: Moment) -> bool {
        let has_move = || {
            turn.before.moves(turn.colour).any(|square| {
                !game.forfeited.contains(&square)
                    && self.flips.vouches_for(&turn.before, square, turn.colour)
            })
        };
        turn.is_human && turn.deed == Deed::Forfeited(None) && has_move()
    }

    pub fn is_endless(&self, game: &Game) -> bool {
        let is_blocked = || game.board.is_over() || self.flips.has_faults();
        let has_run_on = game.stop == Stop::Broke(Ending::Flooded)
            || (game.humans == 0
                && game.stop == Stop::Broke(Ending::Spun)
                && self.games().any(|other| other.stop == Stop::Endless));
        (game.stop == Stop::Endless || has_run_on) && is_blocked()
    }
}

/// Whether a game has had a turn for every square. Each try at a square may have counted as one.
pub fn is_long(game: &Game) -> bool {
    let unseen = usize::from(game.humans < 2);
    game.turns.len() + unseen + 4 >= game.board.size().pow(2)
}
