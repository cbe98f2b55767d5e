//! Plays the cases that are written out in YAML: scripted, seeded, `input` and `steps`.

use super::campaign::Played;
use super::flips;
use super::game::{Deed, Game, Stop};
use super::goals::{Judge, moments};
use super::player::{Player, Purpose};
use super::results;
use super::run::Run;
use super::seat::Seat;
use crate::error::Result;
use crate::grade::Problem;
use crate::referee::arena::Pace;
use crate::referee::tally::{self, Tally};
use crate::reference::othello::{Board, Colour, Square};
use crate::suite::{self, Case, CaseKind, Expect, Moves, OthelloGoal as Goal, Step};

impl<'a> Judge<'a> {
    pub fn scripted(&self, case: &Case, tally: &mut Tally) -> Result<()> {
        let humans = match &case.kind {
            CaseKind::Game(game) => Some(game.humans.unwrap_or(2)),
            CaseKind::Input(input) => input
                .lines
                .first()
                .and_then(|line| line.trim().parse().ok())
                .filter(|&humans| humans <= 2),
            _ => None,
        };
        let seat = match humans {
            Some(humans) => self.dialect.with_humans(humans).first().copied(),
            None => self.dialect.most_humans(),
        };
        let is_planned_too = self
            .brief
            .cases
            .iter()
            .any(|other| other.item == case.item && other.goal().is_some());
        let Some(seat) = seat else {
            if !is_planned_too {
                self.lacks(
                    ["no humans", "one human", "two humans"][humans.unwrap_or(1)],
                    tally,
                );
            }
            return Ok(());
        };
        let (dialect, seed) = (self.dialect, case.seed.unwrap_or(self.brief.seed));
        // Scripts start with black, which one side of the coin usually gives.
        let black_starts = seat.openings.iter().find(|opening| match seat.human() {
            Some(human) => {
                (opening.boards.last() == Some(&dialect.start)) == (human == Colour::Black)
            }
            None => opening.mover == Some(Colour::Black),
        });
        let coin = black_starts.map_or(0, |opening| opening.coin);
        let (unmet, game) = self
            .brief
            .arena
            .play(|pace| self.perform(case, seat, pace, (coin, seed)))?;
        tally.result.transcript = Some(game.transcript.clone());
        let played = Played { seat, game };
        // Steps expect the right squares to be taken at the start.
        let goal = if dialect.start == Board::start(dialect.rules.size) {
            Goal::BadSquares
        } else {
            Goal::StartingPosition
        };
        match (unmet, self.first_fault(&played)) {
            (Some(problem), _) if !self.is_excused(case, goal) => tally.fail(
                1,
                Problem {
                    transcript: Some(played.game.transcript),
                    ..problem
                },
            ),
            (_, Some((goal, problem))) if !self.is_excused(case, goal) => tally.fail(1, problem),
            (None, None) => tally.pass(1),
            _ => {}
        }
        Ok(())
    }

    /// Whether a planned case of another item answers for `goal`, or one of this case's own explains it.
    fn is_excused(&self, case: &Case, goal: Goal) -> bool {
        tally::is_paid_elsewhere(self.brief.cases, case, suite::Goal::Othello(goal))
    }

    fn perform(
        &self,
        case: &Case,
        seat: &Seat,
        pace: &Pace,
        (coin, seed): (u32, u64),
    ) -> Result<(Option<Problem>, Game)> {
        let mut run = Run::open(self.dialect, seat, pace, coin, seed)?;
        let size = self.dialect.rules.size;
        let game = match &case.kind {
            CaseKind::Steps(steps) => {
                return Ok((self.take_steps(&mut run, seat, steps)?, run.finish()));
            }
            CaseKind::Game(suite::GameCase {
                moves: Some(Moves::Squares(squares)),
                ..
            }) => {
                follow(&mut run, squares)?;
                run.finish()
            }
            CaseKind::Input(input) => {
                let numbers: Vec<usize> = input
                    .lines
                    .iter()
                    .skip(1)
                    .flat_map(|line| line.split_whitespace())
                    .filter_map(|word| word.parse().ok())
                    .collect();
                let mut squares = numbers.chunks_exact(2).map(|pair| Square {
                    row: pair[0],
                    column: pair[1],
                });
                run.play(|game| {
                    squares.find(|square| {
                        square.row < size
                            && square.column < size
                            && game.board.get(*square).is_none()
                    })
                })?
            }
            _ => {
                let mut player = Player::new(&Purpose::Wander, seed, None);
                run.play(|game| player.choose(game))?
            }
        };
        Ok((None, game))
    }

    /// A step is a row and a column, as in "2 4", or the two in steps of their own.
    fn take_steps(&self, run: &mut Run, seat: &Seat, steps: &[Step]) -> Result<Option<Problem>> {
        let (mut numbers, size) = (Vec::new(), self.dialect.rules.size);
        for step in steps {
            let parsed: Option<Vec<i32>> = step
                .send
                .split([' ', ','])
                .filter(|word| !word.is_empty())
                .map(|word| word.parse().ok())
                .collect();
            numbers.extend(parsed.iter().flatten());
            let turns = run.game.turns.len();
            match (parsed, &numbers[..], seat.typing) {
                (Some(_), [_], _) => continue,
                (Some(_), &[row, column], Some(typing)) => {
                    let index =
                        |index: i32| usize::try_from(index).ok().filter(|&index| index < size);
                    let square = index(row)
                        .zip(index(column))
                        .map(|(row, column)| Square { row, column });
                    let free = square.filter(|&square| run.game.board.get(square).is_none());
                    run.type_lines(
                        &typing.lines(self.dialect.reader.pair(row, column)),
                        free,
                        &[],
                    )?;
                }
                _ => run.type_lines(std::slice::from_ref(&step.send), None, &[])?,
            }
            numbers.clear();
            let has_moved_on = run.game.turns[turns..]
                .iter()
                .any(|turn| !matches!(turn.deed, Deed::Refused(_)))
                || run.sounds_like_forfeit();
            let seen = match run.game.stop {
                Stop::Over if has_moved_on && step.expect == Some(Expect::Accepted) => {
                    Expect::Accepted
                }
                Stop::Left if has_moved_on => Expect::Accepted,
                Stop::Left => Expect::Reprompt,
                _ => Expect::Ended,
            };
            if let Some(problem) = tally::unmet(step, seen, &run.said) {
                return Ok(Some(problem));
            }
        }
        Ok(None)
    }

    /// The first thing that went wrong in one game, and the goal that answers for it.
    fn first_fault(&self, played: &Played) -> Option<(Goal, Problem)> {
        let game = &played.game;
        for moment in moments(game) {
            let (turn, unchanged) = (moment.turn, &moment.turn.before);
            if let Some((message, hint)) = self.misplacement(moment) {
                return Some((
                    Goal::Placement,
                    self.showing(moment, unchanged, message, hint),
                ));
            } else if let Some(lapse) = self
                .lapse(moment)
                .filter(|_| !turn.is_human && !self.computer.may_be_clever())
            {
                return Some((Goal::GreedyComputer, self.explain_lapse(moment, lapse)));
            } else if flips::is_wrong(turn) {
                return Some((
                    Goal::EveryFlip,
                    self.wrong_flips(moment, "A move does not flip the right pieces.".into(), ""),
                ));
            } else if turn.is_human
                && (self.left_piece(moment)
                    || (played.seat.never_forfeits && matches!(turn.deed, Deed::Refused(_))))
            {
                return Some((Goal::Forfeits, self.showing(moment, unchanged, "A move that flips nothing does not forfeit the turn and leave its square empty.", "")));
            }
        }
        if let (Some(goal), Stop::Broke(ending)) = (self.breakdown_goal(game), game.stop) {
            let message = format!("The program {} in this game.", ending.describe());
            return Some((
                goal,
                self.ending(
                    game,
                    "The game goes on.",
                    &format!("It {}.", ending.describe()),
                    message,
                    "",
                ),
            ));
        }
        if let Some(problem) = self.course_problem(game, true) {
            return Some((Goal::WholeGames, problem));
        }
        let verdicts = (self.has_result(played) && results::is_judgeable(game))
            .then(|| self.verdicts(played.seat, std::slice::from_ref(played)))?;
        let flaw = results::flaw(&verdicts, game).filter(|&flaw| flaw != results::Flaw::Unclear)?;
        Some((
            Goal::Results,
            self.explain_flaw(flaw, game, &verdicts.unusual(game.last_words())),
        ))
    }
}

/// Types the humans' squares of a script, for as long as the game keeps to it.
fn follow(run: &mut Run, squares: &[Square]) -> Result<()> {
    // A game that orange starts is the mirror image of one that black starts.
    let is_mirrored = run
        .game
        .turns
        .first()
        .map_or(run.game.mover, |turn| turn.colour)
        == Colour::Orange;
    let last = run.game.board.size() - 1;
    let squares: Vec<Square> = squares
        .iter()
        .map(|&square| {
            if is_mirrored {
                Square {
                    column: last - square.column,
                    ..square
                }
            } else {
                square
            }
        })
        .collect();
    let is_on_course = |game: &Game| {
        game.turns.iter().zip(&squares).all(|(turn, &square)| {
            matches!(turn.deed, Deed::Forfeited(_)) || turn.deed == Deed::Placed(square)
        })
    };
    while let Some(&square) = squares.get(run.game.turns.len()) {
        if run.game.stop != Stop::Left
            || !is_on_course(&run.game)
            || run.game.board.get(square).is_some()
        {
            break;
        }
        // Most computers pick among equal moves in row order, as the reference does.
        let equals = run
            .game
            .board
            .after(square, run.game.mover)
            .greedy_moves(run.game.mover.other());
        let reply = squares
            .get(run.game.turns.len() + 1)
            .and_then(|next| equals.iter().position(|equal| equal == next));
        let draws: Vec<u32> = reply
            .filter(|_| run.game.humans == 1)
            .map(|index| index as u32)
            .into_iter()
            .collect();
        run.type_square(square, &draws)?;
    }
    Ok(())
}
