//! Judges the course of whole games: turns alternate, nothing breaks, and the end comes when it should.

use super::campaign::Played;
use super::game::{Deed, Game, Stop};
use super::goals::{Judge, Moment, earliest, moments};
use crate::grade::Problem;
use crate::process::Ending;
use crate::referee::tally::Tally;
use crate::referee::text;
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

    fn is_endless(&self, game: &Game) -> bool {
        let is_blocked = || game.board.is_over() || self.flips.has_faults();
        let has_run_on = game.stop == Stop::Broke(Ending::Flooded)
            || (game.humans == 0
                && game.stop == Stop::Broke(Ending::Spun)
                && self.games().any(|other| other.stop == Stop::Endless));
        (game.stop == Stop::Endless || has_run_on) && is_blocked()
    }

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

    /// A line that calls on one colour, when the other's piece is placed next.
    fn wrong_turn_line(&self) -> Option<Problem> {
        let cues = ["choose", "turn", "enter", "select", "pick", "move", "go"];
        let past = [
            "over", "ended", "was", "played", "plays", "placed", "chose", "made", "took",
            "forfeit", "forfeits", "flipped", "flip", "next", "after", "against", "vs",
        ];
        for seat in self
            .dialect
            .playable()
            .into_iter()
            .filter(|seat| seat.humans > 0)
        {
            let letters = Colour::BOTH.map(|colour| {
                self.dialect
                    .reader
                    .piece(colour)
                    .letter
                    .to_lowercase()
                    .to_string()
            });
            let called = |moment: &Moment| {
                let prompt = &moment.game.replies[moment.turn.reply.checked_sub(1)?];
                let mut lines = prompt.lines[prompt.before_last_board..]
                    .iter()
                    .map(|line| text::words(line))
                    .filter(|words| text::has_any(words, &cues) && !text::has_any(words, &past));
                let colours = |words: Vec<String>| match [(0, "black"), (1, "orange")]
                    .map(|(side, name)| text::has_any(&words, &[&letters[side], name]))
                {
                    [true, false] => Some(Colour::Black),
                    [false, true] => Some(Colour::Orange),
                    _ => None,
                };
                lines.by_ref().filter_map(colours).last()
            };
            let games = self
                .played()
                .filter(|played| std::ptr::eq(played.seat, seat))
                .take(4);
            let placed: Vec<Moment> = games
                .flat_map(|played| moments(&played.game))
                .filter(|moment| {
                    moment.turn.is_human && matches!(moment.turn.deed, Deed::Placed(_))
                })
                .collect();
            let wrong: Vec<Moment> = placed
                .iter()
                .copied()
                .filter(|moment| called(moment) == Some(moment.turn.colour.other()))
                .collect();
            if let Some(moment) =
                earliest(wrong.iter().copied()).filter(|_| wrong.len() * 3 > placed.len())
            {
                let (letter, prompt) = (
                    self.dialect.rules.letter(moment.turn.colour),
                    &moment.game.replies[moment.turn.reply - 1],
                );
                return Some(Problem {
                    hint: Some("Print the piece of the player whose turn it is.".into()),
                    expected: Some(format!("It is {letter}'s turn.")),
                    actual: Some(text::quoted(&prompt.lines[prompt.before_last_board..])),
                    transcript: Some(moment.game.transcript_to(moment.turn)),
                    ..Problem::new("The line that says whose turn it is shows the wrong colour.")
                });
            }
        }
        None
    }
}

/// Whether a game has had a turn for every square. Each try at a square may have counted as one.
fn is_long(game: &Game) -> bool {
    let unseen = usize::from(game.humans < 2);
    game.turns.len() + unseen + 4 >= game.board.size().pow(2)
}
