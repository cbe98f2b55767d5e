//! The `answers` level: holds a program to what the reference computes, in any wording. Pure.
//!
//! Each program's outputs for all the inputs show what is its wording, what echoes the input, and
//! what is an answer. An answer is a *value* (a number, or text made from the input) or a *phrase*
//! that the program chose, such as "too high". The two kinds are compared apart.

mod figures;
mod phrases;
mod reading;
#[cfg(test)]
mod tests;
mod tokens;
mod values;

use std::collections::BTreeSet;

use crate::suite::Manner;
use figures::{Figures, Need};
use phrases::Choices;
use reading::{Given, Reading};
pub use tokens::grouped_length;

/// All that a program was given.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Input {
    pub seed: u64,
    /// Its arguments, and the text of its files.
    pub given: Vec<String>,
    pub typed: Vec<String>,
}

/// Plain text: what came before any input, and then the reply to each typed line.
#[derive(Debug, Clone, Default)]
pub struct Output {
    pub replies: Vec<String>,
    /// How many of the replies were followed by a read.
    pub reads: usize,
}

pub struct Trial<'a> {
    pub input: Input,
    pub expected: Output,
    /// `None` if the program broke down, and so shows nothing of its wording.
    pub actual: Option<Output>,
    pub manner: &'a Manner,
    pub tolerance: Option<f64>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    Right,
    Wrong(Fault),
    Unsure(Doubt),
}

/// Each text is quoted from an output.
#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    Differs {
        actual: String,
        expected: String,
    },
    /// One of several answers, which the reference gives in this line.
    DiffersIn {
        actual: String,
        expected: String,
        line: String,
    },
    Missing(String),
    /// It is printed, but as an echo, a further figure or another of the answers.
    Misplaced(String),
    /// It is printed, but for every input.
    Constant(String),
    Extra(String),
    /// It answers as it does in the trial with this index, where the reference does not.
    SameAs {
        trial: usize,
        expected: String,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Doubt {
    /// The inputs do not show which part of the reference's output is the answer.
    TooAlike,
    /// The reference's phrases and the program's, which nothing shows to mean the same.
    Phrases(Vec<String>, Vec<String>),
    /// The reference prints this value, which may be an answer or wording.
    Unmatched(String),
    /// Every value is there under a like label, but in another order.
    Order,
}

/// What the reference's outputs show.
struct Model<'a> {
    readings: Vec<Reading<'a>>,
    /// Whether it computes words, as a cipher does, rather than choose among them.
    computes_words: bool,
}

impl<'a> Model<'a> {
    fn of(trials: &'a [Trial], given: &'a [Given]) -> Self {
        let outputs: Vec<_> = trials.iter().map(|trial| Some(&trial.expected)).collect();
        let mut readings = reading::read(trials, given, &outputs);
        reading::mark_data(&mut readings, &[]);
        let computes_words = reading::computes_words(&readings);
        if computes_words {
            reading::mark_rare_words(&mut readings);
        }
        Self {
            readings,
            computes_words,
        }
    }
}

/// Whether the reference's outputs differ enough to tell its wording from its answers.
pub fn is_telling(trials: &[Trial]) -> bool {
    let given = Given::of(trials);
    let model = Model::of(trials, &given);
    let needs = figures::needs(&model.readings);
    tells(&given, &needs, &Choices::of(&model.readings, &needs))
}

fn tells(given: &[Given], needs: &[Vec<Need>], choices: &Choices) -> bool {
    let inputs: BTreeSet<usize> = given.iter().map(|given| given.id).collect();
    inputs.len() > 1 && (!choices.is_empty() || needs.iter().flatten().any(Need::is_answer))
}

/// One verdict for each trial. That of a trial with no `actual` means nothing.
pub fn judge(trials: &[Trial]) -> Vec<Verdict> {
    let given = Given::of(trials);
    let model = Model::of(trials, &given);
    let mut needs = figures::needs(&model.readings);
    let choices = Choices::of(&model.readings, &needs);
    if !tells(&given, &needs, &choices) && !figures::require_echoes(&mut needs) {
        return vec![Verdict::Unsure(Doubt::TooAlike); trials.len()];
    }
    let outputs: Vec<_> = trials.iter().map(|trial| trial.actual.as_ref()).collect();
    let mut readings = reading::read(trials, &given, &outputs);
    reading::mark_data(&mut readings, &model.readings);
    if model.computes_words {
        reading::mark_rare_words(&mut readings);
    }
    let figures = Figures::learn(trials, &needs, &readings);
    let phrases = phrases::judge(trials, &choices, &readings, &figures);
    let verdict = |(trial, phrases)| match (figures.verdict(trial), phrases) {
        (
            Verdict::Wrong(Fault::Extra(_) | Fault::Missing(_)),
            wrong @ Verdict::Wrong(Fault::Differs { .. }),
        ) => wrong,
        (wrong @ Verdict::Wrong(_), _) | (_, wrong @ Verdict::Wrong(_)) => wrong,
        (Verdict::Right, other) | (other, _) => other,
    };
    phrases.into_iter().enumerate().map(verdict).collect()
}
