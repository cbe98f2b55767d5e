//! Finds the phrases that the reference chooses among, and leaves out its prompts and its labels.

use std::collections::{BTreeMap, BTreeSet};

use super::cues::Phrase;
use super::{Spoken, spoken};
use crate::answers::figures::Need;
use crate::answers::reading::Reading;

/// With more kinds of line that hold values, a kind that is seen once is no label: its words vary.
const FEW_LABELS: usize = 4;
/// The search for lines that go together is quadratic in their number.
const MOST_COMPARED: usize = 200;

pub struct Choice {
    /// Lines that always come together are one choice.
    pub lines: Vec<Phrase>,
    pub all: Phrase,
    /// Its first line, as it was first printed.
    pub shown: String,
    pub inputs: usize,
    /// It is told from another choice by marks alone, as a letter or a drawing is.
    pub is_literal: bool,
    /// It is only ever a prompt beside values, and so may be no answer.
    pub is_prompt: bool,
    pub holds_values: bool,
}

pub struct Choices {
    pub all: Vec<Choice>,
    /// For each trial, the choices made, each with its line as printed.
    pub made: Vec<Vec<(usize, String)>>,
}

/// What is known of one kind of line.
struct Kind<'a> {
    spoken: &'a Spoken,
    counts: &'a [usize],
    /// The most answers that one such line holds.
    answers: usize,
    is_prompt: bool,
}

impl Choices {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn of(readings: &[Reading], needs: &[Vec<Need>]) -> Self {
        let (spoken, sequences) = spoken(readings, &[]);
        let mut kinds: Vec<Kind> = spoken
            .iter()
            .map(|spoken| Kind {
                spoken,
                counts: &spoken.counts,
                answers: 0,
                is_prompt: true,
            })
            .collect();
        let answers = |needs: &Vec<Need>| needs.iter().filter(|need| need.is_answer()).count();
        let totals: Vec<usize> = needs.iter().map(answers).collect();
        for (trial, sequence) in sequences.iter().enumerate() {
            let mut held: BTreeMap<usize, usize> = BTreeMap::new();
            for need in needs[trial].iter().filter(|need| need.is_answer()) {
                *held.entry(need.value.line_number).or_default() += 1;
            }
            for &(kind, line) in sequence {
                kinds[kind].answers = kinds[kind]
                    .answers
                    .max(held.get(&line).copied().unwrap_or(0));
                kinds[kind].is_prompt &= readings[trial].lines[line].is_prompt;
            }
        }
        let sample = Sample {
            readings,
            sequences: &sequences,
            totals: &totals,
            kinds: &kinds,
        };
        let mut kept: Vec<usize> = (0..kinds.len())
            .filter(|&kind| sample.is_choice(kind))
            .collect();
        let all_kept = kept.clone();
        kept.retain(|&kind| !sample.is_implied(kind, &all_kept));

        let mut all: Vec<Choice> = Vec::new();
        let mut choice_of: BTreeMap<usize, usize> = BTreeMap::new();
        let mut by_counts: BTreeMap<&[usize], usize> = BTreeMap::new();
        let mut marks_of: BTreeMap<Vec<&str>, BTreeSet<Vec<&str>>> = BTreeMap::new();
        for phrase in kept.iter().map(|&kind| &spoken[kind].phrase) {
            marks_of
                .entry(phrase.words().collect())
                .or_default()
                .insert(phrase.marks().collect());
        }
        for kind in kept {
            let Kind {
                counts,
                answers,
                is_prompt,
                ..
            } = kinds[kind];
            let phrase = &spoken[kind].phrase;
            let words: Vec<&str> = phrase.words().collect();
            let is_literal = words.is_empty() || marks_of[&words].len() > 1;
            if let Some(&partner) = by_counts.get(counts).filter(|_| !is_literal) {
                all[partner].lines.push(phrase.clone());
                all[partner].all.parts.extend_from_slice(&phrase.parts);
                continue;
            } else if !is_literal {
                by_counts.insert(counts, all.len());
            }
            choice_of.insert(kind, all.len());
            all.push(Choice {
                lines: vec![phrase.clone()],
                all: phrase.clone(),
                shown: spoken[kind].shown.clone(),
                inputs: sample.inputs(kind),
                is_literal,
                is_prompt: is_prompt && sample.is_only_beside_values(kind),
                holds_values: answers > 0,
            });
        }
        let made = |(sequence, reading): (&Vec<(usize, usize)>, &Reading)| {
            let chosen = |(kind, line): &(usize, usize)| {
                Some((*choice_of.get(kind)?, reading.lines[*line].text.clone()))
            };
            sequence.iter().filter_map(chosen).collect()
        };
        Self {
            made: sequences.iter().zip(readings).map(made).collect(),
            all,
        }
    }
}

struct Sample<'a> {
    readings: &'a [Reading<'a>],
    sequences: &'a [Vec<(usize, usize)>],
    /// How many values are answers in each trial.
    totals: &'a [usize],
    kinds: &'a [Kind<'a>],
}

impl Sample<'_> {
    fn trials(&self, kind: usize) -> impl Iterator<Item = usize> {
        (0..self.totals.len()).filter(move |&trial| self.kinds[kind].counts[trial] > 0)
    }

    fn inputs(&self, kind: usize) -> usize {
        self.trials(kind)
            .map(|trial| self.readings[trial].given.id)
            .collect::<BTreeSet<_>>()
            .len()
    }

    fn is_only_beside_values(&self, kind: usize) -> bool {
        self.trials(kind).all(|trial| self.totals[trial] > 0)
    }

    fn is_choice(&self, kind: usize) -> bool {
        let Kind {
            spoken,
            counts,
            answers,
            is_prompt,
        } = self.kinds[kind];
        let is_drawn =
            |kind: &Kind| kind.spoken.phrase.words().next().is_none() && kind.answers == 0;
        if answers > 0 {
            let labels = self.kinds.iter().filter(|kind| kind.answers > 0);
            let is_unsettled =
                self.inputs(kind) == 1 && labels.count() > FEW_LABELS.max(self.readings.len() / 2);
            let repeats = spoken.phrase.set().len() < spoken.phrase.parts.len();
            let has_words = spoken.phrase.words().next().is_some();
            return has_words
                && (is_unsettled && repeats
                    || (0..self.kinds.len().min(MOST_COMPARED))
                        .any(|other| self.are_rivals(kind, other)));
        }
        let unasked = |(reading, count): (&Reading, &usize)| {
            reading.given.typed_lines() as isize - *count as isize
        };
        let asks_for_each_line = is_prompt
            && self
                .readings
                .iter()
                .zip(counts)
                .map(unasked)
                .collect::<BTreeSet<_>>()
                .len()
                == 1;
        let has_company = |trial: usize| {
            self.totals[trial] > 0
                || self.sequences[trial]
                    .iter()
                    .any(|&(other, _)| !is_drawn(&self.kinds[other]))
        };
        let is_rule = is_drawn(&self.kinds[kind])
            && self.kinds.iter().filter(|kind| is_drawn(kind)).count() <= 2
            && self.trials(kind).all(has_company);
        !asks_for_each_line && !is_rule && !self.follows_from_values(kind)
    }

    /// Whether two kinds of line take each other's place, as "Profit: 5" and "Loss: 5" do.
    fn are_rivals(&self, one: usize, other: usize) -> bool {
        let [ours, theirs] = [one, other].map(|kind| &self.kinds[kind]);
        let pairs = || ours.counts.iter().zip(theirs.counts);
        let exclude = pairs().any(|(&ours, &theirs)| ours > 0 && theirs == 0)
            && pairs().any(|(&ours, &theirs)| ours == 0 && theirs > 0);
        let alternates = |sequence: &Vec<(usize, usize)>| {
            let mut order: Vec<usize> = sequence
                .iter()
                .map(|it| it.0)
                .filter(|kind| [one, other].contains(kind))
                .collect();
            order.dedup();
            order.len() > 2
        };
        let differ = ours.counts != theirs.counts
            && !ours.spoken.phrase.words().eq(theirs.spoken.phrase.words());
        ours.answers == theirs.answers
            && differ
            && (exclude || self.sequences.iter().any(alternates))
    }

    /// Whether the number of values says when the line is printed, as with a heading or "Two roots:".
    fn follows_from_values(&self, kind: usize) -> bool {
        let counts = self.kinds[kind].counts;
        let with: BTreeSet<usize> = self.trials(kind).map(|trial| self.totals[trial]).collect();
        let without = (0..counts.len()).filter(|&trial| counts[trial] == 0);
        let without: BTreeSet<usize> = without.map(|trial| self.totals[trial]).collect();
        let is_shown = with.len() < self.inputs(kind) || without.iter().all(|&total| total == 0);
        counts.iter().all(|&count| count <= 1)
            && !with.contains(&0)
            && with.is_disjoint(&without)
            && is_shown
    }

    /// Whether the line only goes with some others, as a farewell after any answer does.
    fn is_implied(&self, kind: usize, kept: &[usize]) -> bool {
        if kept.len() > MOST_COMPARED || self.kinds[kind].spoken.phrase.words().next().is_none() {
            return false;
        }
        let counts = self.kinds[kind].counts;
        let is_part = |other: &&[usize]| {
            *other != counts && other.iter().zip(counts).all(|(other, own)| other <= own)
        };
        let parts: BTreeSet<&[usize]> = kept
            .iter()
            .map(|&other| self.kinds[other].counts)
            .filter(is_part)
            .collect();
        let sum = |trial: usize| parts.iter().map(|part| part[trial]).sum::<usize>();
        (0..counts.len()).all(|trial| sum(trial) == counts[trial])
    }
}
