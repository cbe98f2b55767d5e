//! Hands each case to the judge of its goal, and holds what those judges share.

use super::campaign::{Campaign, Played};
use super::dialect::Dialect;
use super::flips::Record;
use super::game::{Game, Stop, Turn};
use super::strength::Computer;
use crate::error::Result;
use crate::grade::{CaseResult, Evidence, Note, Problem, Skip};
use crate::referee::Brief;
use crate::referee::tally::{self, Tally};
use crate::reference::othello::{Board, Square};
use crate::suite::{self, Case, OthelloGoal as Goal};

pub struct Judge<'a> {
    pub brief: &'a Brief<'a>,
    pub dialect: &'a Dialect<'a>,
    pub campaign: &'a Campaign<'a>,
    /// How the flipping itself has fared, apart from what only the computer's turns get wrong.
    pub flips: Record,
    pub computer: Computer,
}

/// A turn, with the game that it belongs to.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub game: &'a Game,
    pub turn: &'a Turn,
    /// How many turns came before it.
    pub number: usize,
}

pub fn moments(game: &Game) -> impl Iterator<Item = Moment<'_>> {
    game.turns
        .iter()
        .enumerate()
        .map(move |(number, turn)| Moment { game, turn, number })
}

/// The example that is quickest to follow.
pub fn earliest<'a>(moments: impl IntoIterator<Item = Moment<'a>>) -> Option<Moment<'a>> {
    moments.into_iter().min_by_key(|moment| {
        (
            moment.turn.is_blurred,
            moment.game.humans == 0,
            moment.number,
        )
    })
}

impl<'a> Judge<'a> {
    pub fn new(brief: &'a Brief, dialect: &'a Dialect, campaign: &'a Campaign<'a>) -> Result<Self> {
        let mut judge = Self {
            brief,
            dialect,
            campaign,
            flips: super::flipping::shared_record(campaign),
            computer: Computer::default(),
        };
        judge.computer = judge.study_computer()?;
        Ok(judge)
    }

    pub fn case(&self, case: &Case, notes: &mut Vec<Note>) -> Result<CaseResult> {
        let mut tally = Tally::new(case, &self.brief.suite.rulings, notes);
        let Some(suite::Goal::Othello(goal)) = case.goal() else {
            self.scripted(case, &mut tally)?;
            return Ok(tally.finish(None));
        };
        let needs_human = matches!(goal, Goal::Placement | Goal::BadSquares | Goal::Forfeits);
        let needs_computer = matches!(
            goal,
            Goal::GreedyComputer | Goal::VariedComputer | Goal::BeatsGreedy
        );
        let seats = self.dialect.playable();
        match goal {
            _ if needs_human && seats.iter().all(|seat| seat.humans == 0) => {
                self.lacks("a human player", &mut tally)
            }
            Goal::GreedyComputer if let Some((run, ending)) = self.dialect.computer_breakdown() => {
                let message = format!(
                    "The program {} in every game that has a computer player.",
                    ending.describe()
                );
                tally.fail(
                    1,
                    Problem {
                        transcript: Some(run.clone()),
                        ..Problem::new(message)
                    },
                )
            }
            _ if needs_computer
                && seats.iter().all(|seat| seat.humans == 2)
                && goal != Goal::BeatsGreedy =>
            {
                self.lacks("a computer player", &mut tally)
            }
            Goal::Modes => self.modes(&mut tally),
            Goal::StartingPosition => self.starting_position(&mut tally),
            Goal::WholeBoard => self.whole_board(&mut tally),
            Goal::Placement => self.placement(&mut tally),
            Goal::BadSquares => self.bad_squares(&mut tally)?,
            Goal::Forfeits => self.forfeits(&mut tally),
            Goal::EveryFlip => self.flipping(true, &mut tally),
            Goal::NoFalseFlips => self.flipping(false, &mut tally),
            Goal::Results => self.results(&mut tally),
            Goal::GreedyComputer => self.greedy_computer(&mut tally),
            Goal::VariedComputer => self.varied_computer(&mut tally),
            Goal::WholeGames => self.whole_games(&mut tally),
            Goal::BeatsGreedy => self.beats_greedy(&mut tally),
        }
        self.cite_breakdowns(goal, &mut tally);
        Ok(tally.finish(self.games().next().map(|game| &game.transcript)))
    }

    pub fn describe(&self) -> Vec<String> {
        let wanted = super::hunt::wanted(self.dialect.rules.size).len();
        let mut facts = Vec::new();
        if !self.campaign.games.is_empty() {
            facts.push(format!(
                "The games tried {} of {wanted} planned patterns of flips.",
                wanted - self.campaign.untried().len()
            ));
        }
        facts.extend(
            self.campaign
                .turn_limit
                .map(|turns| format!("A game stops after {turns} turns.")),
        );
        facts.extend(self.computer.describe());
        facts
    }

    /// A program that breaks down in nearly every game earns nothing from the cases that it blocks.
    pub fn settle_untried(&self, evidence: &mut Evidence) {
        let broken: Vec<&Game> = self
            .games()
            .filter(|game| matches!(game.stop, Stop::Broke(_)))
            .collect();
        if let Some(
            game @ Game {
                stop: Stop::Broke(ending),
                ..
            },
        ) = broken.iter().min_by_key(|game| game.turns.len())
            && broken.len() * 10 >= self.games().count() * 7
        {
            tally::fail_untried(self.brief.cases, evidence, *ending, &game.transcript);
        }
    }

    pub fn played(&self) -> impl Iterator<Item = &'a Played<'a>> + Clone + use<'a> {
        self.campaign.games.iter()
    }

    pub fn games(&self) -> impl Iterator<Item = &'a Game> + Clone + use<'a> {
        self.played().map(|played| &played.game)
    }

    pub fn moments(&self) -> impl Iterator<Item = Moment<'a>> + use<'a> {
        self.games().flat_map(moments)
    }

    /// What cannot be tried in the modes that were found: skipped for an executable, else left to a person.
    pub fn lacks(&self, what: &str, tally: &mut Tally) {
        if let Some(crash) = &self.dialect.crash {
            tally.doubt(1, crash.clone());
        } else if self.brief.contestant.has_source {
            tally.doubt(1, Problem::new(format!("The grader could not start a game with {what}, from the program's main or its own.")));
        } else {
            tally.result.skipped = Some(Skip::NeedsSource(format!(
                "This executable offers no game with {what}."
            )));
        }
    }

    /// A problem that shows one turn: `right` beside what the program drew.
    pub fn showing(
        &self,
        moment: Moment,
        right: &Board,
        message: impl Into<String>,
        hint: &str,
    ) -> Problem {
        let Moment { game, turn, .. } = moment;
        let who = if turn.is_human { "" } else { "the computer, " };
        let letter = self.dialect.rules.letter(turn.colour);
        let caption = match super::flips::square_of(turn) {
            Some(square) => format!("After {who}{letter}, plays {}.", self.name(square))
                .replace(&format!("After {letter},"), &format!("After {letter}")),
            None => format!("After the turn of {who}{letter}."),
        };
        Problem {
            message: message.into(),
            hint: Some(hint.to_owned()).filter(|hint| !hint.is_empty()),
            expected: Some(self.dialect.picture(right, &caption)),
            actual: Some(self.dialect.picture(&turn.after, &caption)),
            transcript: Some(game.transcript_to(turn)),
            ..Problem::default()
        }
    }

    /// A problem that shows how a game stopped.
    pub fn ending(
        &self,
        game: &Game,
        expected: &str,
        actual: &str,
        message: impl Into<String>,
        hint: &str,
    ) -> Problem {
        Problem {
            message: message.into(),
            hint: Some(hint.to_owned()).filter(|hint| !hint.is_empty()),
            expected: Some(self.dialect.picture(&game.board, expected)),
            actual: Some(self.dialect.picture(&game.board, actual)),
            transcript: Some(game.transcript.clone()),
            ..Problem::default()
        }
    }

    pub fn name(&self, square: Square) -> String {
        let first = self.dialect.reader.axes.first;
        format!(
            "row {}, column {}",
            square.row as i32 + first.0,
            square.column as i32 + first.1
        )
    }
}
