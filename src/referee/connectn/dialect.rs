//! Learns by experiment how to play a program, for each value of N.

use std::collections::BTreeMap;

use super::adaptive;
use super::game::{Game, Stop};
use super::junk;
use super::opening::{self, Test};
use super::probe::{self, Alphabet, Probe};
use super::reading::Puzzle;
use super::stage::Stage;
use crate::error::Result;
use crate::grade::{CaseResult, Evidence, Problem};
use crate::process::{Ending, Launcher};
use crate::referee::entry::{Entry, Topic};
use crate::referee::setup::{Arrival, Explorer, Search};
use crate::referee::table::{Said, WAYS_OUT};
use crate::referee::{Brief, tally, text};
use crate::reference::connectn::Rules;
use crate::screen::Shape;
use crate::suite::{ConnectNGoal, Goal, Ruling, RulingName};

/// How many ways into a game are tried, in search of the one against the computer.
const MAX_ENTRIES: usize = 3;

pub struct Dialect<'a> {
    pub rules: &'a Rules,
    pub entry: Entry<'a>,
    /// Which of the entry's answers is N. `None` if the program does not ask.
    pub n_at: Option<usize>,
    pub alphabet: Alphabet,
    pub stages: BTreeMap<usize, Result<Stage<'a>, Obstacle>>,
}

/// Why one value of N cannot be played.
pub struct Obstacle {
    pub problem: Problem,
    /// The goal that it fails. `None` if the fault may be the grader's.
    pub goal: Option<ConnectNGoal>,
}

impl<'a> Dialect<'a> {
    /// The dialect, or else the outcome of every case of a program that cannot be played.
    pub fn learn(
        brief: &Brief,
        rules: &'a Rules,
        program: &'a dyn Launcher,
    ) -> Result<Result<Self, Evidence>> {
        let (mut found, search) = Self::search(brief, rules, program, Test::Strict)?;
        if found.is_empty() && search.is_stuck() {
            found = Self::search(brief, rules, program, Test::Lenient)?.0;
        }
        if found.is_empty() {
            return Self::without_a_game(brief, program, search).map(Err);
        }
        let mut dialect = found.swap_remove(found.iter().position(Self::has_opponent).unwrap_or(0));
        if dialect.playable().next().is_none() {
            return Ok(Err(dialect.without_a_stage(brief)));
        }
        dialect.learn_way_out(brief)?;
        Ok(Ok(dialect))
    }

    /// The dialect behind each way into a game.
    fn search(
        brief: &Brief,
        rules: &'a Rules,
        program: &'a dyn Launcher,
        test: Test,
    ) -> Result<(Vec<Self>, Search)> {
        let mut found: Vec<Self> = Vec::new();
        let mut arrive = |entry: &Entry<'a>, said: &Said| {
            let Some(alphabet) = opening::alphabet(brief, rules, entry, said, test)? else {
                return Ok(Arrival::NotYet);
            };
            let entry = &opening::without_refused_n(brief, rules, entry, test)?;
            if found.iter().any(|known| known.is_entered_by(entry)) {
                return Ok(Arrival::Game);
            }
            let dialect = Self::behind(brief, rules, entry, alphabet)?;
            let is_final =
                dialect.has_opponent() || found.len() + 1 == MAX_ENTRIES || entry.answers.len() < 2;
            found.push(dialect);
            Ok(if is_final {
                Arrival::Done
            } else {
                Arrival::Game
            })
        };
        let search = Explorer {
            arena: &brief.arena,
            launch: opening::launch(brief),
            expected: rules.n.iter().map(usize::to_string).collect(),
            pieces: vec![rules.human.to_string()],
            arrive: &mut arrive,
        }
        .explore(&Entry::new(program, Vec::new()))?;
        Ok((found, search))
    }

    pub fn playable(&self) -> impl Iterator<Item = &Stage<'a>> {
        self.stages.values().flatten()
    }

    pub fn stage(&self, n: usize) -> Option<&Stage<'a>> {
        self.stages.get(&n)?.as_ref().ok()
    }

    /// The entry, with `answers` where N is asked for.
    pub fn asking(&self, answers: &[String]) -> Entry<'a> {
        let mut entry = self.entry.clone();
        if let Some(at) = self.n_at {
            let given = answers
                .iter()
                .fold(Entry::new(entry.program, Vec::new()), |given, text| {
                    given.then(text, Topic::Other)
                });
            entry.answers.splice(at..=at, given.answers);
        }
        entry
    }

    /// Whether `entry` is this dialect's own, with any N.
    fn is_entered_by(&self, entry: &Entry) -> bool {
        let n = self.n_at.and_then(|at| entry.answers.get(at));
        n.is_some_and(|n| self.asking(std::slice::from_ref(&n.text)).describe() == entry.describe())
    }

    /// Whether the entry ends in numbers besides N, which the program may have taken for columns.
    fn may_have_moved(&self) -> bool {
        let answers = &self.entry.answers;
        let numbers = answers
            .iter()
            .filter(|answer| text::is_number(&answer.text));
        numbers.count() > 1
            && answers
                .last()
                .is_some_and(|last| text::is_number(&last.text))
    }

    fn has_opponent(&self) -> bool {
        self.playable()
            .any(|stage| stage.reader.computer.is_some() && stage.start.pieces() == 0)
    }

    fn behind(
        brief: &Brief,
        rules: &'a Rules,
        entry: &Entry<'a>,
        alphabet: Alphabet,
    ) -> Result<Self> {
        let mut dialect = Self {
            rules,
            entry: entry.clone(),
            n_at: None,
            alphabet,
            stages: BTreeMap::new(),
        };
        dialect.find_n(brief)?;
        for &n in &rules.n {
            let stage = dialect.learn_stage(brief, n)?;
            dialect.stages.insert(n, stage);
        }
        Ok(dialect)
    }

    /// N is the answer that changes the size of the board.
    fn find_n(&mut self, brief: &Brief) -> Result<()> {
        let allowed: Vec<String> = self.rules.n.iter().map(usize::to_string).collect();
        let answers = self.entry.answers.clone();
        let candidates: Vec<usize> = (0..answers.len())
            .filter(|&at| allowed.contains(&answers[at].text))
            .collect();
        for &at in &candidates {
            self.n_at = Some(at);
            let height = |n: &String| -> Result<usize> {
                let reply = opening::reply_to(
                    brief,
                    &self.asking(std::slice::from_ref(n)),
                    &[&self.alphabet.spell(1)],
                    0,
                )?;
                Ok(text::drawing(&reply.screen).len())
            };
            if candidates.len() > 1 && height(&allowed[0])? != height(&allowed[allowed.len() - 1])?
            {
                break;
            }
        }
        Ok(())
    }

    fn learn_stage(&self, brief: &Brief, n: usize) -> Result<Result<Stage<'a>, Obstacle>> {
        let (entry, launch, board) = (
            self.asking(&[n.to_string()]),
            opening::launch(brief),
            self.rules.board(n),
        );
        let shape = Shape {
            rows: board.rows(),
            columns: board.columns(),
        };
        let obstacle = |goal, message: String, probes: &[Probe]| {
            let transcript = probes.first().map(|probe| probe.transcript.clone());
            Ok(Err(Obstacle {
                goal,
                problem: Problem {
                    transcript,
                    ..Problem::new(message)
                },
            }))
        };
        let (transcript, said) = brief.arena.play(|pace| {
            let (table, said) = entry.enter(pace, launch.clone())?;
            Ok((table.into_transcript(), said))
        })?;
        if let Some(refusal) = self.refusal(brief, n, &said)? {
            let problem = Problem {
                transcript: Some(transcript),
                ..Problem::new(refusal)
            };
            return Ok(Err(Obstacle {
                goal: Some(ConnectNGoal::AllowedN),
                problem,
            }));
        }
        let survey = match probe::survey(brief, &entry, &launch, self.alphabet, shape)? {
            Ok(survey) => survey,
            Err(probes) => {
                let ending = probes
                    .first()
                    .and_then(|probe| probe.replies.last()?.breakdown());
                return match ending {
                    Some(ending) => obstacle(
                        Some(ConnectNGoal::Turns),
                        format!(
                            "The program {} in the first moves of a game.",
                            ending.describe()
                        ),
                        &probes,
                    ),
                    None => obstacle(
                        None,
                        "The grader could not find the cells of this program's board.".into(),
                        &probes,
                    ),
                };
            }
        };
        let (goal, message) = match Stage::learn(
            brief,
            self.rules,
            n,
            &entry,
            self.alphabet,
            &survey,
        )? {
            Ok(stage) if stage.start.pieces() > 1 && self.may_have_moved() => (
                None,
                "The grader could not tell where this program's questions end and its game begins.",
            ),
            Ok(stage) if self.n_at.is_some() || stage.start.rows() == shape.rows => {
                return Ok(Ok(stage));
            }
            Ok(_) => (
                Some(ConnectNGoal::AllowedN),
                "The program never asks for N.",
            ),
            Err(Puzzle::OneSymbol) => (
                Some(ConnectNGoal::WholeBoard),
                "The player's and the computer's pieces are drawn with the same symbol.",
            ),
            Err(Puzzle::NoHumanPiece) => (
                None,
                "The player's first piece does not appear on the board, so the grader cannot follow a game.",
            ),
            Err(Puzzle::LateDrawing) => (
                None,
                "The computer's move is not drawn until the player has moved again, so the grader cannot follow a game.",
            ),
        };
        obstacle(goal, message.into(), &survey.probes)
    }

    /// What is wrong, if `said` in answer to `n` is not the start of a game.
    fn refusal(&self, brief: &Brief, n: usize, said: &Said) -> Result<Option<String>> {
        if let Some(ending) = said.ending {
            return Ok(Some(format!(
                "With N = {n} the program {} instead of starting a game.",
                ending.describe()
            )));
        }
        let is_known_to_work = self
            .n_at
            .is_none_or(|at| self.entry.answers[at].text == n.to_string());
        if is_known_to_work || !text::drawing(&said.screen).is_empty() {
            return Ok(None);
        }
        let reply = opening::reply_to(
            brief,
            &self.asking(&[n.to_string()]),
            &[&self.alphabet.spell(1)],
            0,
        )?;
        let is_refused = reply.ending.is_none() && text::drawing(&reply.screen).is_empty();
        Ok(is_refused
            .then(|| format!("N = {n} is allowed, but the program does not start a game with it.")))
    }

    fn learn_way_out(&mut self, brief: &Brief) -> Result<()> {
        let Some(mut stage) = self.playable().next().cloned() else {
            return Ok(());
        };
        let mut best = None;
        for attempt in 0..WAYS_OUT {
            stage.way_out = Some(attempt);
            let game = brief.arena.glance(|pace| {
                Game::play(&stage, pace, stage.launch(brief.seed), &mut adaptive::hurry)
            })?;
            match game.last_ending {
                // Without a finished game there is nothing to learn from, and the likeliest way stands.
                _ if !matches!(game.stop, Stop::Over) => best = Some(0),
                Some(Ending::Exited(_)) => best = Some(attempt),
                Some(Ending::Crashed(_)) => {
                    best = best.or(Some(attempt));
                    continue;
                }
                _ => continue,
            }
            break;
        }
        for stage in self.stages.values_mut().flatten() {
            stage.way_out = best;
        }
        Ok(())
    }

    /// A board that was never emptied refuses every column as full.
    fn without_a_game(brief: &Brief, program: &dyn Launcher, search: Search) -> Result<Evidence> {
        let costs = brief.suite.rulings.get(RulingName::UninitialisedBoard) == Ruling::Fail;
        if let Some(run) = search.last_run().filter(|_| costs && search.is_stuck())
            && let Some(problem) = junk::drawn_after(brief, program, &run.inputs())?
        {
            let goal = Goal::ConnectN(ConnectNGoal::JunkMemory);
            return Ok(tally::only_failure(brief.cases, Some(goal), &problem));
        }
        Ok(search.without_a_game(brief.cases))
    }

    /// The one sure fault is failed, and the rest is left to a person. A breakdown fails everything.
    fn without_a_stage(&self, brief: &Brief) -> Evidence {
        let mut obstacles = self
            .stages
            .values()
            .filter_map(|stage| stage.as_ref().err());
        let Some(Obstacle { problem, goal }) = obstacles.next() else {
            return Evidence::default();
        };
        if *goal == Some(ConnectNGoal::Turns) {
            return Evidence::alike(brief.cases, CaseResult::fail, problem);
        }
        tally::only_failure(brief.cases, goal.map(Goal::ConnectN), problem)
    }

    pub fn describe(&self) -> Vec<String> {
        let Some(stage) = self.playable().next() else {
            return Vec::new();
        };
        let symbol = text::symbol;
        let reader = &stage.reader;
        let mut facts = Vec::new();
        if self.entry.answers.len() > 1 {
            facts.push(format!(
                "A game starts after the answers {}.",
                self.entry.describe()
            ));
        }
        facts.push(format!(
            "An empty cell is {}, the player is {} and the computer is {}.",
            symbol(reader.layout.empty()),
            symbol(reader.human),
            reader.computer.map_or("never seen".to_owned(), symbol),
        ));
        facts.push(format!(
            "The board is drawn {}{}.",
            if stage.draws_after_each_move {
                "after each move"
            } else {
                "once a round"
            },
            if reader.is_upside_down {
                ", with its bottom row first"
            } else {
                ""
            },
        ));
        facts.push(format!("The leftmost column is `{}`.", stage.labels[0]));
        facts.push(match &stage.steering {
            Some(steering) if steering.counts_open_columns => "rand() picks among the columns that have room, so every game was planned.",
            Some(_) => "rand() picks the computer's column, so every game was planned.",
            None => "The computer cannot be steered through rand(), so the games followed its moves.",
        }.to_owned());
        facts
    }
}
