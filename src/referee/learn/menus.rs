//! Finds the answers that lead from a program's first question to its games.
//!
//! The wording of a question only orders the answers to try. What the program does next decides.

use std::cell::Cell;

use super::Lab;
use super::calibrate::MOST_HIDDEN;
use super::question::{Question, size_answers};
use crate::error::Result;
use crate::process::Ending;
use crate::referee::talk::offers::is_choice;
use crate::referee::talk::{Entry, NAMES, Patience, Said, Topic, launch};
use crate::run::Transcript;
use crate::words::{self, Sense};

const FEWEST_ROWS: usize = 3;
const MAX_QUESTIONS: usize = 10;
const MAX_RUNS: usize = 160;
/// The most ways into a game that are tried.
const MAX_GAMES: usize = 10;
/// What is left for each choice of the first menu, however much the earlier ones took.
const RUNS_FOR_A_CHOICE: usize = 15;
const GAMES_FOR_A_CHOICE: usize = 1;
/// Hangs and floods on the way are costly, and seldom hide a game.
const MAX_RUNAWAYS: usize = 12;

/// A place that some answers have led to.
pub struct Place<'e, 'p> {
    pub entry: &'e Entry<'p>,
    pub said: &'e Said,
    pub run: &'e Transcript,
    /// The side of the coin on which it got this far.
    pub coin: u32,
}

/// What is made of a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// The game has not begun.
    NotYet,
    /// An answer on the way was taken for a move, so the game began at an earlier question.
    TooFar,
    /// A game has begun. Look for others too.
    Game,
    /// The search is over.
    Done,
}

/// Why no game could be played.
#[derive(Debug, Clone)]
pub enum Impasse {
    /// It ends in this way whatever is typed, in a run of answers that it asked for.
    Ends(Ending, Transcript),
    /// It breaks down, but perhaps on the grader's guesses.
    MayBeMisled(Ending, Transcript),
    Silent(Transcript),
    NotUnderstood(Transcript),
}

impl Impasse {
    pub fn run(&self) -> &Transcript {
        match self {
            Self::Ends(_, run)
            | Self::MayBeMisled(_, run)
            | Self::Silent(run)
            | Self::NotUnderstood(run) => run,
        }
    }
}

pub struct Explorer<'a, 'p> {
    lab: Lab<'a>,
    arrive: &'a mut dyn FnMut(Place<'_, 'p>) -> Result<Arrival>,
    runs_left: usize,
    games_left: usize,
    runaways: usize,
    is_done: bool,
    has_gone_too_far: bool,
    /// The run along the likeliest answers, as far as they went, and whether one of them was a guess.
    likeliest: Option<(Transcript, bool)>,
    /// Some run was left waiting, at a question that no answer got past.
    is_stuck: bool,
    has_spoken: bool,
    has_drawn: bool,
    /// Answers that bring a long silence are put off, since another may lead to a quicker game.
    is_hurried: bool,
    has_put_off: bool,
    has_arrived: bool,
}

impl<'a, 'p> Explorer<'a, 'p> {
    /// Offers each place to `arrive`. Returns what stood in the way, for when it took none.
    pub fn explore(
        lab: Lab<'a>,
        root: &Entry<'p>,
        arrive: &'a mut dyn FnMut(Place<'_, 'p>) -> Result<Arrival>,
    ) -> Result<Impasse> {
        let mut explorer = Self {
            lab,
            arrive,
            runs_left: MAX_RUNS,
            games_left: MAX_GAMES,
            runaways: 0,
            is_done: false,
            has_gone_too_far: false,
            likeliest: None,
            is_stuck: false,
            has_spoken: false,
            has_drawn: false,
            is_hurried: lab.spec.calls.is_empty() && lab.spec.may_think(),
            has_put_off: false,
            has_arrived: false,
        };
        explorer.visit(root, None, true)?;
        if explorer.has_put_off && !explorer.has_arrived {
            (explorer.is_hurried, explorer.likeliest) = (false, None);
            (explorer.runs_left, explorer.runaways) = (MAX_RUNS, 0);
            explorer.visit(root, None, true)?;
        }
        let (run, is_guessed) = explorer.likeliest.take().unwrap_or_default();
        // What a strict assignment calls for is no guess, even where the prompt does not offer it.
        let is_prescribed =
            lab.spec.pieces.is_some() && run.inputs().iter().all(|line| words::is_number(line));
        let is_fair = run.exchanges.len() == 1 || (!explorer.is_stuck && is_prescribed);
        Ok(match run.ending {
            Some(ending) if ending.is_breakdown() && is_fair => Impasse::Ends(ending, run),
            Some(ending) if ending.is_breakdown() => Impasse::MayBeMisled(ending, run),
            Some(ending)
                if run.exchanges.len() == 1 || (is_fair && !is_guessed && !explorer.has_drawn) =>
            {
                Impasse::Ends(ending, run)
            }
            _ if !explorer.has_spoken => Impasse::Silent(run),
            _ => Impasse::NotUnderstood(run),
        })
    }

    /// Whether a game lies beyond `entry`. `None` if the last answer seems to have been refused, and
    /// `may_repeat` does not allow going on from there.
    fn visit(
        &mut self,
        entry: &Entry<'p>,
        previous: Option<&Question>,
        may_repeat: bool,
    ) -> Result<Option<bool>> {
        if self.runs_left.min(self.games_left) == 0
            || self.runaways > MAX_RUNAWAYS
            || self.lab.budget.is_spent()
        {
            return Ok(Some(false));
        }
        self.runs_left -= 1;
        let is_hurried = self.is_hurried && previous.is_some();
        let (run, said, coin) = self.open(entry, is_hurried)?;
        // The answer was taken, so no other guess is needed in its place.
        let is_put_off = is_hurried && said.ending == Some(Ending::Spun);
        self.has_put_off |= is_put_off;
        if is_put_off && !has_shown_play(&said) {
            return Ok(Some(true));
        }
        let mut lines: Vec<String> = said.lines().rev().take(40).collect();
        lines.reverse();
        let is_silent = lines.is_empty();
        self.has_spoken |= !is_silent
            && entry
                .answers
                .last()
                .is_none_or(|answer| lines != [answer.text.clone()]);
        self.has_drawn |= said.drawn_lines() >= FEWEST_ROWS;
        let rows = self.lab.spec.sizes[0].1.starts()[0].rows();
        let rows = rows.saturating_sub(MOST_HIDDEN).max(FEWEST_ROWS);
        // A choice in few letters looks like a row.
        let is_short = |line: &&String| Said::of_text(line).drawn_lines() > 0;
        let choices = lines.iter().filter(|line| is_choice(line)).filter(is_short);
        let has_board = said.drawn_lines() >= rows + choices.count();
        // The suite's own answers may have led past a board.
        let was_drawn = || {
            run.exchanges
                .iter()
                .any(|it| Said::of(it).drawn_lines() >= rows)
        };
        let question = Question {
            lines: previous
                .filter(|_| is_silent)
                .map_or(lines, |previous| previous.lines.clone()),
            is_silent,
            has_board_been_drawn: has_board
                || previous.map_or_else(was_drawn, Question::follows_a_board),
            is_untried: Cell::new(true),
            previous,
        };
        let follows_a_name = (entry.answers.last()).is_some_and(|it| it.topic == Topic::Name);
        let is_second_player = match entry.answers_on(Topic::Name).count() {
            1 => follows_a_name || question.asks_for_name(),
            2 => question.was_put_to_the_first_player(),
            _ => false,
        };
        let repeats = question
            .times_asked_before()
            .saturating_sub(usize::from(is_second_player));
        let is_sized = self.lab.spec.asks_size
            && entry
                .answers
                .iter()
                .any(|answer| size_answers(self.lab.spec).contains(&answer.text));
        let has_played_alone = said.drawn_lines() > 100;
        if said.ending.is_none() && !has_played_alone && repeats > usize::from(may_repeat) {
            // To refuse an answer is what the question for N should do.
            self.is_stuck |= !self.lab.spec.asks_size || is_sized;
            // An answer that brings a board, and then the same question, may have been a move.
            self.has_gone_too_far = has_board && previous.is_some_and(|it| it.is_untried.get());
            self.likeliest.get_or_insert((run, entry.is_guessed()));
            return Ok(None);
        }
        let place = || Place {
            entry,
            said: &said,
            run: &run,
            coin,
        };
        let looks_like_a_game = question.has_board_been_drawn
            || is_sized
            || (!self.lab.spec.asks_size && Sense::Move.is_in(&words::words(question.prompt())));
        // A blind move at a menu may start a long game between two computers.
        let is_other_question = question.asks_for_name()
            || !has_board && (question.menu().len() > 1 || question.wants_yes_or_no());
        let is_eager = said.ending.is_some() || (looks_like_a_game && !is_other_question);
        let may_go_on = said.ending.is_none() && entry.answers.len() < MAX_QUESTIONS;
        let mut is_found = is_eager && self.arrives(place(), &question)?;
        // Answers come first at a question that looks like no move, until one of them turns out to be a move.
        for _ in 0..2 {
            if may_go_on && !is_found && !self.has_gone_too_far {
                is_found = self.answer(entry, &question)?;
            }
            if !may_go_on || is_found || !question.is_untried.get() {
                break;
            }
            let was_interrupted = self.has_gone_too_far;
            is_found = self.arrives(place(), &question)?;
            if !was_interrupted {
                break;
            }
        }
        self.is_stuck |= said.ending.is_none() && !may_go_on;
        self.likeliest.get_or_insert((run, entry.is_guessed()));
        Ok(Some(is_found || is_put_off))
    }

    /// A computer that breaks down when it starts may leave the games that the human starts.
    fn open(&mut self, entry: &Entry, is_hurried: bool) -> Result<(Transcript, Said, u32)> {
        let mut first = None;
        let patience = match is_hurried {
            true => Patience::Brief,
            false => self.lab.patience(),
        };
        for coin in [0, 1] {
            let is_enough = |(_, said): &(Transcript, Said)| has_shown_play(said);
            let timed = self.lab.budget.run_until(patience, is_enough, |pace| {
                let (conversation, said) = entry.enter(pace, launch(coin, self.lab.seed))?;
                Ok((conversation.into_transcript(), said))
            })?;
            self.runaways += timed.runaways();
            let (mut run, said) = timed.outcome;
            // It was stopped while it was still getting on, which is no hang.
            run.ending.take_if(|_| timed.is_out_of_time);
            if said.ending.is_none() {
                return Ok((run, said, coin));
            }
            let is_final = said.breakdown().is_none()
                || said.drawn_lines() < FEWEST_ROWS
                || has_shown_play(&said);
            first.get_or_insert((run, said, coin));
            if is_final {
                break;
            }
        }
        Ok(first.unwrap_or_default())
    }

    fn arrives(&mut self, place: Place<'_, 'p>, question: &Question) -> Result<bool> {
        let arrival = (self.arrive)(place)?;
        question.is_untried.set(false);
        self.has_gone_too_far = arrival == Arrival::TooFar
            && question.earlier().any(|earlier| earlier.is_untried.get());
        self.is_done |= arrival == Arrival::Done;
        let is_game = matches!(arrival, Arrival::Game | Arrival::Done);
        self.has_arrived |= is_game;
        self.games_left = self.games_left.saturating_sub(usize::from(is_game));
        Ok(is_game)
    }

    fn answer(&mut self, entry: &Entry<'p>, question: &Question) -> Result<bool> {
        let (mut tried, mut refused) = (Vec::new(), Vec::new());
        for (topic, answers, is_menu) in question.guesses(self.lab.spec, entry) {
            let mut is_found = false;
            for answer in answers {
                if tried.contains(&answer) || self.is_done || (is_found && !is_menu) {
                    continue;
                }
                if is_menu && entry.answers.is_empty() {
                    self.runs_left = self.runs_left.max(RUNS_FOR_A_CHOICE);
                    self.games_left = self.games_left.max(GAMES_FOR_A_CHOICE);
                }
                let next = entry.then(
                    &answer,
                    if NAMES.contains(&answer.as_str()) {
                        Topic::Name
                    } else {
                        topic
                    },
                );
                let mut outcome = self.visit(&next, Some(question), false)?;
                if outcome.is_none() && self.is_put_twice(&next, question)? {
                    outcome = self.visit(&next, Some(question), true)?;
                }
                match outcome {
                    Some(found) => is_found |= found,
                    None => refused.push(next),
                }
                tried.push(answer);
                if self.has_gone_too_far {
                    return Ok(is_found);
                }
            }
            if is_found {
                return Ok(true);
            }
        }
        if refused.is_empty() || question.times_asked_before() > 0 {
            return Ok(false);
        }
        // One question may take two answers, and so only seem to have refused the first. The next may
        // also end in the same prompt.
        let taken = self.answered_otherwise(&refused)?;
        for next in refused.first().into_iter().chain(taken) {
            if self.visit(next, Some(question), true)? == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// An offered word among `refused` that brings other lines than the first answer does.
    fn answered_otherwise<'r>(&self, refused: &'r [Entry<'p>]) -> Result<Option<&'r Entry<'p>>> {
        let lines_after = |entry: &Entry| {
            self.lab.budget.run(Patience::Glance, |pace| {
                Ok(entry
                    .enter(pace, launch(0, self.lab.seed))?
                    .1
                    .lines()
                    .count())
            })
        };
        let is_offered_word = |entry: &&Entry| {
            let last = entry.answers.last();
            last.is_some_and(|it| {
                it.topic != Topic::Guessed && it.text.starts_with(char::is_alphabetic)
            })
        };
        for entry in refused[1..].iter().filter(is_offered_word).take(2) {
            if lines_after(entry)? != lines_after(&refused[0])? {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// Whether a menu that came again after `entry`'s last choice is left behind by the same choice, as
    /// one that is put to each of two players is.
    fn is_put_twice(&self, entry: &Entry, question: &Question) -> Result<bool> {
        let is_menu = question.menu().len() > 1 && question.times_asked_before() == 0;
        let choice = entry.answers.last().filter(|it| it.topic == Topic::Offered);
        let Some(choice) = choice.filter(|_| is_menu && !self.has_gone_too_far) else {
            return Ok(false);
        };
        let twice = entry.then(&choice.text, choice.topic);
        self.lab.budget.run(Patience::Glance, |pace| {
            let said = twice.enter(pace, launch(0, self.lab.seed))?.1;
            Ok(said.ending.is_none() && ![question.prompt(), ""].contains(&&*said.prompt()))
        })
    }
}

/// Whether more has been drawn than a game's first board.
fn has_shown_play(said: &Said) -> bool {
    said.drawn_lines() > 30
}
