//! A way into a game: how to start a program, and what to answer.

use super::{Aside, Conversation, Keys, Pace, Said};
use crate::error::Result;
use crate::process::{Launch, Launcher};
use crate::words;

/// The players' names. No program would print them of its own accord.
pub const NAMES: [&str; 2] = ["Ada", "Lin"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Name,
    Piece,
    /// The program offered it, or the assignment calls for it.
    Offered,
    /// A stab in the dark, so what follows may be the grader's doing.
    Guessed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer {
    pub text: String,
    pub topic: Topic,
}

#[derive(Clone)]
pub struct Entry<'a> {
    pub program: &'a dyn Launcher,
    pub args: Vec<String>,
    pub answers: Vec<Answer>,
    pub asides: Vec<Aside>,
    /// The signature of the last question, if it comes again before every move.
    pub turn_menu: Option<String>,
    /// What the second player answers there, if that question asks whose move it is.
    pub second_answer: Option<String>,
    /// Set if a move is typed as the number or letter that the program gives it.
    pub keys: Option<Keys>,
}

/// The first draws settle who starts, whether they are taken as a remainder or scaled. They still differ
/// from seed to seed, since a program may seed a generator of its own with one.
pub fn launch(coin: u32, seed: u64) -> Launch {
    let steps = coin % 2 * 600_000 + (seed % 100_000) as u32;
    Launch {
        seed,
        draws: vec![coin % 2 + 2100 * steps; 2],
        ..Launch::default()
    }
}

impl<'a> Entry<'a> {
    pub fn new(program: &'a dyn Launcher, args: Vec<String>) -> Self {
        Self {
            program,
            args,
            answers: Vec::new(),
            asides: Vec::new(),
            turn_menu: None,
            second_answer: None,
            keys: None,
        }
    }

    /// Starts the program and gives every answer. Returns its reply to the last one.
    pub fn enter<'p>(&'p self, pace: &'p Pace, launch: Launch) -> Result<(Conversation<'p>, Said)> {
        let (draws, args) = (launch.draws.clone(), self.args.clone());
        let (mut conversation, mut said) =
            Conversation::open(self.program, pace, &self.asides, Launch { args, ..launch })?;
        for answer in &self.answers {
            if said.ending.is_none() {
                said = conversation.say(&answer.text, &draws)?;
            }
        }
        let last = self.answers.last().map(|answer| answer.text.as_str());
        let answers = last.map(|last| [self.second_answer.as_deref().unwrap_or(last), last]);
        conversation.turn_menu = self.turn_menu.as_deref().zip(answers);
        conversation.keys = self.keys.as_ref();
        conversation.read_keys(&said);
        Ok((conversation, said))
    }

    pub fn then(&self, text: &str, topic: Topic) -> Self {
        self.with_answers(
            self.answers.len()..self.answers.len(),
            &[text.to_owned()],
            topic,
        )
    }

    /// This entry with `texts` in the place of some answers.
    pub fn with_answers(
        &self,
        place: std::ops::Range<usize>,
        texts: &[String],
        topic: Topic,
    ) -> Self {
        let mut changed = self.clone();
        changed.answers.splice(
            place,
            texts.iter().map(|text| Answer {
                text: text.clone(),
                topic,
            }),
        );
        changed
    }

    pub fn answers_on(&self, topic: Topic) -> impl Iterator<Item = &str> {
        self.answers
            .iter()
            .filter(move |answer| answer.topic == topic)
            .map(|answer| answer.text.as_str())
    }

    pub fn knows_aside(&self, signature: &str) -> bool {
        self.asides.iter().any(|it| it.signature == signature)
    }

    pub fn is_guessed(&self) -> bool {
        self.answers_on(Topic::Guessed).next().is_some()
    }
}

/// Typed lines, as a report lists them.
pub fn list_typed(lines: &[String]) -> String {
    let shown = |line: &String| match line.as_str() {
        "" => "Enter".to_owned(),
        text => format!("`{text}`"),
    };
    words::list(lines.iter().map(shown), "and")
}
