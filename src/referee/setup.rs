//! Finds the answers that lead from a program's first question to its game.
//!
//! The wording of a question only orders the answers to try. What the program does next decides.

use super::arena::Arena;
use super::entry::{Entry, NAMES, Topic};
use super::question::{Question, mentions_colour};
use super::table::Said;
use super::text::{self};
use crate::error::Result;
use crate::grade::{CaseResult, Evidence, Problem};
use crate::process::Launch;
use crate::run::Transcript;
use crate::suite::Case;

const MAX_QUESTIONS: usize = 9;
const MAX_RUNS: usize = 200;
/// What is left for each choice of the first menu, however many runs the earlier ones took.
const RUNS_FOR_A_CHOICE: usize = 15;

/// What a game makes of the place that some answers have led to.
pub enum Arrival {
    /// The game has not begun.
    NotYet,
    /// A game has begun. Look for others too.
    Game,
    /// The search is over.
    Done,
}

pub struct Explorer<'a, 'p> {
    pub arena: &'a Arena<'a>,
    pub launch: Launch,
    /// The answers that the assignment itself calls for.
    pub expected: Vec<String>,
    /// The pieces' letters, for a program that lets the player choose.
    pub pieces: Vec<String>,
    pub arrive: &'a mut dyn FnMut(&Entry<'p>, &Said) -> Result<Arrival>,
}

/// How far the search got, for when it finds no game.
#[derive(Default)]
pub struct Search {
    runs_left: usize,
    is_done: bool,
    /// The first run that ended, on the likeliest answers.
    first_ending: Option<Transcript>,
    /// The first that broke down, although only numbers were typed.
    plain_breakdown: Option<Transcript>,
    /// The longest run that still waited, when no answer took it further.
    stuck_at: Option<Transcript>,
    has_spoken: bool,
}

impl<'p> Explorer<'_, 'p> {
    pub fn explore(&mut self, root: &Entry<'p>) -> Result<Search> {
        let mut search = Search {
            runs_left: MAX_RUNS,
            ..Search::default()
        };
        self.visit(root, None, &mut search)?;
        Ok(search)
    }

    /// Whether a game lies beyond `entry`.
    fn visit(
        &mut self,
        entry: &Entry<'p>,
        previous: Option<&Question>,
        search: &mut Search,
    ) -> Result<bool> {
        if search.runs_left == 0 || self.arena.is_closed() {
            return Ok(false);
        }
        search.runs_left -= 1;
        let (transcript, said) = self.arena.play(|pace| {
            let (table, said) = entry.enter(pace, self.launch.clone())?;
            Ok((table.into_transcript(), said))
        })?;
        let is_echo = entry
            .answers
            .last()
            .is_some_and(|answer| said.screen.text().trim() == answer.text);
        search.has_spoken |= !said.is_silent() && !is_echo;
        let question = Question::new(&said, previous);
        if said.ending.is_none() && question.is_repeat(entry, &said) {
            return Ok(false);
        }
        let arrival = if question.topic() == Topic::Name && said.ending.is_none() {
            Arrival::NotYet
        } else {
            (self.arrive)(entry, &said)?
        };
        search.is_done |= matches!(arrival, Arrival::Done);
        if !matches!(arrival, Arrival::NotYet) {
            return Ok(true);
        }
        if said.ending.is_some() {
            if said.breakdown().is_some() && typed_only_numbers(&transcript) {
                search
                    .plain_breakdown
                    .get_or_insert_with(|| transcript.clone());
            }
            search.first_ending.get_or_insert(transcript);
            return Ok(false);
        }
        let endings_before = search.first_ending.is_some();
        let found = entry.answers.len() < MAX_QUESTIONS && self.answer(entry, &question, search)?;
        if !found && (endings_before || search.first_ending.is_none()) {
            search.stuck_at.get_or_insert(transcript);
        }
        Ok(found)
    }

    fn answer(
        &mut self,
        entry: &Entry<'p>,
        question: &Question,
        search: &mut Search,
    ) -> Result<bool> {
        let mut tried: Vec<String> = Vec::new();
        for (topic, answers, is_menu) in self.guesses(entry, question) {
            let mut found = false;
            for answer in answers {
                if tried.contains(&answer) || search.is_done || (found && !is_menu) {
                    continue;
                }
                let topic = if NAMES.contains(&answer.as_str()) {
                    Topic::Name
                } else {
                    topic
                };
                if is_menu && entry.answers.is_empty() {
                    search.runs_left = search.runs_left.max(RUNS_FOR_A_CHOICE);
                }
                found |= self.visit(&entry.then(&answer, topic), Some(question), search)?;
                tried.push(answer);
            }
            if found {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Groups of answers, the likeliest first. In a menu each may lead to another game.
    /// Numbers come before letters, which make a program that reads a number loop.
    fn guesses(&self, entry: &Entry, question: &Question) -> Vec<(Topic, Vec<String>, bool)> {
        let name = NAMES[entry.answers_on(Topic::Name).count() % 2].to_owned();
        let last = question
            .sentences
            .last()
            .map(String::as_str)
            .unwrap_or_default();
        let everywhere = |offered: fn(&str) -> Vec<String>| {
            question
                .sentences
                .iter()
                .flat_map(|line| offered(line))
                .collect::<Vec<_>>()
        };
        let several = |answers: Vec<String>| {
            if answers.len() > 1 {
                answers
            } else {
                Vec::new()
            }
        };
        let mut guesses = Vec::new();
        match question.topic() {
            Topic::Name => guesses.push((Topic::Name, vec![name.clone()], false)),
            Topic::Colour => {
                let menu = question
                    .sentences
                    .iter()
                    .rev()
                    .take(4)
                    .rev()
                    .filter(|line| mentions_colour(line));
                let numbers = several(
                    menu.flat_map(|line| text::numbers_offered(&text::without_seats(line)))
                        .collect(),
                );
                // Programs seldom check that the second player takes the other colour.
                for mut answers in [
                    numbers,
                    several(text::letters_offered(last)),
                    self.pieces.clone(),
                ] {
                    answers.retain(|answer| {
                        entry.answers_on(Topic::Colour).all(|taken| taken != answer)
                    });
                    guesses.push((Topic::Colour, answers, true));
                }
            }
            Topic::Other => {}
        }
        if text::numbers_offered(last).len() < 2 {
            guesses.push((Topic::Other, several(text::letters_offered(last)), true));
        }
        let is_lettered =
            everywhere(text::numbers_offered).is_empty() && everywhere(text::menu_letter).len() > 1;
        if is_lettered {
            guesses.push((Topic::Other, everywhere(text::menu_letter), true));
        }
        guesses.push((
            Topic::Other,
            [self.expected.clone(), everywhere(text::numbers_offered)].concat(),
            true,
        ));
        guesses.push((Topic::Other, everywhere(text::letters_offered), true));
        let usual = ["", "1", &name, "y", "n", "yes", &self.pieces[0]];
        guesses.push((Topic::Other, usual.map(String::from).to_vec(), false));
        guesses
    }
}

impl Search {
    /// Whether the program was left waiting, at a question that no answer got past.
    pub fn is_stuck(&self) -> bool {
        self.stuck_at.is_some() && self.has_spoken
    }

    /// The run that best shows why no game was found.
    pub fn last_run(&self) -> Option<Transcript> {
        self.stuck_at.clone().or(self.first_ending.clone())
    }

    /// A crash on the likeliest answers, which may be hiding a game.
    pub fn crash(&self) -> Option<Problem> {
        let run = self.first_ending.as_ref()?;
        let crashed = run.ending.filter(|ending| ending.is_crash())?.describe();
        Some(Problem {
            transcript: Some(run.clone()),
            ..Problem::new(format!(
                "The program {crashed} before a game could be played. The grader's answers may be the cause, so a person needs to try it."
            ))
        })
    }

    /// The outcome of every case, when no game was found.
    pub fn without_a_game(self, cases: &[&Case]) -> Evidence {
        let first = self.first_ending.as_ref();
        // Unlikely answers may break a sound program, so the likeliest must break it in the same way.
        let is_like_first =
            |run: &&Transcript| first.is_some_and(|first| first.ending == run.ending);
        let ended = match self.stuck_at {
            None => first,
            Some(_) => self.plain_breakdown.as_ref().filter(is_like_first),
        };
        if let Some((run, ending)) = ended.and_then(|run| Some((run, run.ending?))) {
            let when = if run.exchanges.len() == 1 {
                "before it read any input"
            } else {
                "before a game could be played"
            };
            let problem = Problem {
                transcript: Some(run.clone()),
                ..Problem::new(format!("The program {} {when}.", ending.describe()))
            };
            return Evidence::alike(cases, CaseResult::fail, &problem);
        }
        if let Some(problem) = self.crash() {
            return Evidence::alike(cases, CaseResult::review, &problem);
        }
        let (outcome, message): (fn(&str, Problem) -> CaseResult, _) = if self.has_spoken {
            (
                CaseResult::review,
                "The grader could not get this program to show a board that follows the moves, so a person needs to try it.",
            )
        } else {
            (
                CaseResult::fail,
                "The program reads input, but never asks a question or draws a board.",
            )
        };
        let transcript = self.last_run();
        Evidence::alike(
            cases,
            outcome,
            &Problem {
                transcript,
                ..Problem::new(message)
            },
        )
    }
}

/// A word typed where a number was wanted is the grader's mistake, whatever follows.
fn typed_only_numbers(run: &Transcript) -> bool {
    run.inputs().iter().all(|line| text::is_number(line))
}
