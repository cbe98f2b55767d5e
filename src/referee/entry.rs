//! A way into a game: how to start a program, and what to answer.

use super::arena::Pace;
use super::table::{Said, Table};
use super::text::{self};
use crate::error::Result;
use crate::process::{Launch, Launcher};

/// The players' names. No program would print them of its own accord.
pub const NAMES: [&str; 2] = ["Ada", "Lin"];
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Name,
    Colour,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer {
    pub text: String,
    pub topic: Topic,
}

/// A way into a game: how to start the program, and what to answer.
#[derive(Clone)]
pub struct Entry<'a> {
    pub program: &'a dyn Launcher,
    pub args: Vec<String>,
    pub answers: Vec<Answer>,
}

impl<'a> Entry<'a> {
    pub fn new(program: &'a dyn Launcher, args: Vec<String>) -> Self {
        Self {
            program,
            args,
            answers: Vec::new(),
        }
    }

    /// Starts the program and gives every answer. Returns its reply to the last one.
    pub fn enter<'p>(&self, pace: &'p Pace, launch: Launch) -> Result<(Table<'p>, Said)>
    where
        'a: 'p,
    {
        let draws = launch.draws.clone();
        let (mut table, mut said) = Table::open(
            self.program,
            pace,
            Launch {
                args: self.args.clone(),
                ..launch
            },
        )?;
        for answer in &self.answers {
            if said.ending.is_none() {
                said = table.say(&answer.text, &draws)?;
            }
        }
        Ok((table, said))
    }

    pub fn then(&self, text: &str, topic: Topic) -> Self {
        let mut longer = self.clone();
        longer.answers.push(Answer {
            text: text.to_owned(),
            topic,
        });
        longer
    }

    pub fn answers_on(&self, topic: Topic) -> impl Iterator<Item = &str> {
        let on_topic = self
            .answers
            .iter()
            .filter(move |answer| answer.topic == topic);
        on_topic.map(|answer| answer.text.as_str())
    }

    /// The answers, as a report lists them.
    pub fn describe(&self) -> String {
        let shown = |answer: &Answer| {
            if answer.text.is_empty() {
                "Enter".to_owned()
            } else {
                format!("`{}`", answer.text)
            }
        };
        text::list(self.answers.iter().map(shown))
    }
}
