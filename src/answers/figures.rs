//! Holds a program's values to the reference's, once it is learnt which of them are its answers.

use std::collections::{BTreeMap, BTreeSet};

use super::reading::Reading;
use super::tokens::Kind;
use super::values::{Nature, Value, values};
use super::{Doubt, Fault, Trial, Verdict};
use crate::words::Sense;

/// Past this many pairs of values, two outputs are compared in step, and are not learnt from.
const MOST_PAIRS: usize = 40_000;
/// An answer with fewer decimal places than the reference's must have this many.
const LEAST_PLACES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    /// Wording or an echo, which a program may print too.
    Optional,
    /// Printed for some inputs only and never seen to vary, so it may be an answer.
    Likely,
    Required,
}

/// A value of the reference's.
pub struct Need<'a> {
    pub value: Value<'a>,
    weight: Weight,
}

impl Need<'_> {
    pub fn is_answer(&self) -> bool {
        self.weight != Weight::Optional
    }
}

pub fn needs<'a>(readings: &'a [Reading]) -> Vec<Vec<Need<'a>>> {
    let weigh = |values: Vec<Value<'a>>| {
        let has_free = values.iter().any(|value| value.nature == Nature::Free);
        let need = |value: Value<'a>| {
            let refuses = value
                .line
                .tokens
                .iter()
                .any(|token| Sense::Refusal.has(&token.stem()));
            let is_wording = value.is_everywhere
                || refuses
                || value.line.is_prompt
                || has_free && value.inputs > 1;
            let weight = match value.nature {
                Nature::Free => Weight::Required,
                Nature::Fixed if !is_wording => Weight::Likely,
                Nature::Fixed | Nature::Echo | Nature::Counter => Weight::Optional,
            };
            Need { value, weight }
        };
        values.into_iter().map(need).collect()
    };
    values(readings).into_iter().map(weigh).collect()
}

/// Where nothing else varies, as in a greeting, the echo is the answer. Says whether there is one.
pub fn require_echoes(needs: &mut [Vec<Need>]) -> bool {
    let mut any = false;
    for need in needs.iter_mut().flatten() {
        if need.value.nature == Nature::Echo && need.value.inputs > 1 {
            (need.weight, need.value.is_shared, any) = (Weight::Required, true, true);
        }
    }
    any
}

pub struct Figures<'a> {
    trials: &'a [Trial<'a>],
    needs: &'a [Vec<Need<'a>>],
    printed: Vec<Vec<Value<'a>>>,
    /// The program's groups that are further figures, and no answers.
    further: BTreeSet<usize>,
    /// Those that are answers for sure: they have one of the reference's labels, or have been right.
    proven: BTreeSet<usize>,
}

/// How the values of one trial fail to agree.
#[derive(Default)]
struct Mismatch<'a> {
    count: usize,
    /// The first value of the reference's that is not met, and the first of the program's that is wrong.
    first: Option<(Option<&'a Value<'a>>, Option<&'a Value<'a>>)>,
}

impl<'a> Figures<'a> {
    pub fn learn(
        trials: &'a [Trial<'a>],
        needs: &'a [Vec<Need<'a>>],
        readings: &'a [Reading],
    ) -> Self {
        let mut figures = Self {
            trials,
            needs,
            printed: values(readings),
            further: BTreeSet::new(),
            proven: BTreeSet::new(),
        };
        let answers = needs.iter().flatten().filter(|need| need.is_answer());
        let mut labels: BTreeSet<_> = answers.map(|need| need.value.label_words()).collect();
        labels.remove(&BTreeSet::new());
        let mut homes: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for (trial, values) in figures.printed.iter().enumerate() {
            for value in values.iter().filter(|value| may_answer(value)) {
                if value.is_alone && labels.contains(&value.label_words()) {
                    figures.proven.insert(value.group);
                } else if values.len() * needs[trial].len() <= MOST_PAIRS {
                    homes.entry(value.group).or_default().insert(trial);
                }
            }
        }
        homes.retain(|group, _| !figures.proven.contains(group));
        // Leaving out one group can show that another is a further figure too.
        for _ in 0..2 {
            let mut ranked: Vec<_> = homes
                .iter()
                .map(|(&group, home)| (-figures.gain(group, home), group))
                .collect();
            ranked.sort_unstable();
            for (_, group) in ranked {
                if figures.gain(group, &homes[&group]) > 0 {
                    figures.further.insert(group);
                    homes.remove(&group);
                }
            }
        }
        for (group, home) in homes {
            if home
                .iter()
                .any(|&trial| figures.mismatch(trial, false).count == 0)
            {
                figures.proven.insert(group);
            }
        }
        figures
    }

    /// How many mismatches go if `group` is taken for a further figure. None, if it is ever needed.
    fn gain(&mut self, group: usize, home: &BTreeSet<usize>) -> isize {
        let counts = |figures: &Self| {
            Vec::from_iter(
                home.iter()
                    .map(|&trial| figures.mismatch(trial, false).count as isize),
            )
        };
        let before = counts(self);
        self.further.insert(group);
        let after = counts(self);
        self.further.remove(&group);
        let pairs = || before.iter().zip(&after);
        match pairs().any(|(&before, &after)| before == 0 && after > 0) {
            true => 0,
            false => pairs().map(|(before, after)| before - after).sum(),
        }
    }

    fn is_answer(&self, value: &Value) -> bool {
        may_answer(value) && !self.further.contains(&value.group)
    }

    /// Whether the reference has values for answers in this trial.
    pub fn has_answers(&self, trial: usize) -> bool {
        self.needs[trial].iter().any(Need::is_answer)
    }

    pub fn has_answer_on(&self, trial: usize, line_number: usize) -> bool {
        let mut values = self.printed[trial].iter();
        values.any(|value| {
            value.line_number == line_number
                && self.is_answer(value)
                && self.proven.contains(&value.group)
        })
    }

    /// All that the program computed, answer or not.
    pub fn computed(&self, trial: usize) -> Vec<&str> {
        let free = self.printed[trial]
            .iter()
            .filter(|value| value.nature == Nature::Free);
        free.map(|value| value.token.text.as_str()).collect()
    }

    pub fn verdict(&self, trial: usize) -> Verdict {
        let Some((expected, actual)) = self.mismatch(trial, false).first else {
            return Verdict::Right;
        };
        if self.only_repeats(trial) {
            return Verdict::Right;
        }
        let shown = |value: &Value| value.token.shown.clone();
        let likely = self.needs[trial]
            .iter()
            .find(|need| need.weight == Weight::Likely);
        if let Some(likely) = likely.filter(|_| self.mismatch(trial, true).count == 0) {
            return Verdict::Unsure(Doubt::Unmatched(shown(expected.unwrap_or(&likely.value))));
        }
        if self.is_reordered(trial) {
            return Verdict::Unsure(Doubt::Order);
        }
        let has_several = self.needs[trial]
            .iter()
            .filter(|need| need.is_answer())
            .count()
            > 1;
        let line = expected
            .filter(|value| has_several && value.line.tokens.len() > 1)
            .map(|value| value.line.text.clone());
        let mut printed = self.printed[trial].iter();
        let printed_anyway = printed
            .rfind(|value| expected.is_some_and(|expected| self.agree(trial, expected, value)));
        Verdict::Wrong(match (expected.map(shown), actual.map(shown)) {
            (Some(expected), Some(actual)) if let Some(line) = line => Fault::DiffersIn {
                actual,
                expected,
                line,
            },
            (Some(expected), Some(actual)) => Fault::Differs { actual, expected },
            (Some(expected), None) => match printed_anyway {
                Some(value) if value.nature == Nature::Fixed && value.is_everywhere => {
                    Fault::Constant(shown(value))
                }
                Some(_) => Fault::Misplaced(expected),
                None => Fault::Missing(expected),
            },
            (None, actual) => Fault::Extra(actual.unwrap_or_default()),
        })
    }

    /// Whether the task has one answer, and the program gives it more than once and gives no other.
    fn only_repeats(&self, trial: usize) -> bool {
        let answers = |trial: usize| self.needs[trial].iter().filter(|need| need.is_answer());
        let given: Vec<&Value> = self.printed[trial]
            .iter()
            .filter(|value| self.is_answer(value))
            .collect();
        let is_right =
            |value: &&Value| answers(trial).any(|need| self.agree(trial, &need.value, value));
        let is_one_a_line = given
            .windows(2)
            .all(|pair| pair[0].line_number != pair[1].line_number);
        given.len() > 1
            && is_one_a_line
            && given.iter().all(is_right)
            && (0..self.needs.len()).all(|other| answers(other).count() <= 1)
    }

    /// Whether each answer is printed beside a word that only its own label has.
    fn is_reordered(&self, trial: usize) -> bool {
        let answers = self.needs[trial].iter().filter(|need| need.is_answer());
        let answers: Vec<&Value> = answers.map(|need| &need.value).collect();
        let before = |value: &Value| -> BTreeSet<String> {
            let label = value
                .label
                .split('|')
                .find(|part| part.contains(char::is_alphabetic));
            label
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned)
                .collect()
        };
        let is_labelled = |(at, answer): (usize, &&Value)| {
            let others = answers.iter().enumerate().filter(|(other, _)| *other != at);
            let own = others.fold(before(answer), |own, (_, other)| &own - &before(other));
            let mut printed = self.printed[trial].iter();
            printed
                .any(|value| !before(value).is_disjoint(&own) && self.agree(trial, answer, value))
        };
        (2..=16).contains(&answers.len()) && answers.iter().enumerate().all(is_labelled)
    }

    /// `is_lenient` asks for no likely value, and counts only the program's proven answers.
    fn mismatch(&self, trial: usize, is_lenient: bool) -> Mismatch<'_> {
        let is_needed = |need: &Need| {
            need.weight == Weight::Required || need.weight == Weight::Likely && !is_lenient
        };
        let counts = |value: &Value| {
            self.is_answer(value) && (!is_lenient || self.proven.contains(&value.group))
        };
        let mut ours: Vec<(&Value, bool)> = self.needs[trial]
            .iter()
            .map(|need| (&need.value, is_needed(need)))
            .collect();
        let mut theirs: Vec<(&Value, bool)> = self.printed[trial]
            .iter()
            .map(|value| (value, counts(value)))
            .collect();
        // A program whose one figure is always the same input has no other answer.
        let echoes = || {
            theirs
                .iter()
                .filter(|(value, _)| value.nature == Nature::Echo)
        };
        if !theirs.iter().any(|(value, _)| may_answer(value))
            && echoes().count() == 1
            && ours.iter().filter(|it| it.1).count() == 1
        {
            theirs
                .iter_mut()
                .for_each(|(value, counts)| *counts = value.nature == Nature::Echo);
        }
        let any_order = self.trials[trial].manner.any_order;
        if any_order || ours.len() * theirs.len() > MOST_PAIRS {
            for values in [&mut ours, &mut theirs] {
                values.retain(|(_, counts)| *counts);
                if any_order {
                    sort_lines(values);
                }
            }
        }
        let matches = |(ours, is_needed): (&Value, bool), (theirs, counts): (&Value, bool)| {
            let may_be_spare = !is_needed || ours.is_shared || ours.nature != Nature::Free;
            (counts || may_be_spare) && self.agree(trial, ours, theirs)
        };
        match ours.len() * theirs.len() > MOST_PAIRS {
            true => in_step(&ours, &theirs, matches),
            false => align(&ours, &theirs, matches),
        }
    }

    fn agree(&self, trial: usize, ours: &Value, theirs: &Value) -> bool {
        let (
            Kind::Number {
                value: expected, ..
            },
            Kind::Number { value: actual, .. },
        ) = (ours.token.kind, theirs.token.kind)
        else {
            return ours.token.text == theirs.token.text;
        };
        let rounding = |places: usize| 0.5 / 10f64.powi(places.min(300) as i32);
        let allowed = match (self.trials[trial].tolerance, ours.places, theirs.places) {
            (Some(tolerance), ..) if tolerance > 0.0 => tolerance,
            (_, 0, _) | (_, _, 0) => return ours.token.text == theirs.token.text,
            (_, ours, theirs) if theirs > ours => rounding(ours),
            (_, ours, theirs) if theirs < ours && theirs >= LEAST_PLACES => {
                rounding(theirs) + rounding(ours)
            }
            _ => 0.0,
        };
        // 1.01 - 1.00 is a little more than 0.01 in binary, and sums in another order differ as little.
        let noise = if ours.places == 0 {
            0.0
        } else {
            64.0 * f64::EPSILON * expected.abs()
        };
        ours.token.text == theirs.token.text || (expected - actual).abs() <= allowed + noise
    }
}

/// What is printed for every input, and is fixed or an echo, answers nothing.
fn may_answer(value: &Value) -> bool {
    value.nature == Nature::Free || !value.is_everywhere && value.nature != Nature::Counter
}

fn sort_lines(values: &mut Vec<(&Value, bool)>) {
    let lines = values.chunk_by(|one, other| one.0.line_number == other.0.line_number);
    let mut lines: Vec<_> = lines.collect();
    lines.sort_by_cached_key(|line| {
        Vec::from_iter(line.iter().map(|(value, _)| value.token.text.clone()))
    });
    *values = lines.concat();
}

/// A value, and whether leaving it unmatched is a mismatch.
type Entry<'a> = (&'a Value<'a>, bool);

fn in_step<'a>(
    ours: &[Entry<'a>],
    theirs: &[Entry<'a>],
    matches: impl Fn(Entry, Entry) -> bool,
) -> Mismatch<'a> {
    let same = ours
        .iter()
        .zip(theirs)
        .take_while(|(ours, theirs)| matches(**ours, **theirs))
        .count();
    let count = ours.len().max(theirs.len()) - same;
    let first = (
        ours.get(same).map(|it| it.0),
        theirs.get(same).map(|it| it.0),
    );
    Mismatch {
        count,
        first: (count > 0).then_some(first),
    }
}

/// The fewest changes that turn one list into the other. Entries that do not count are free to skip.
fn align<'a>(
    ours: &[Entry<'a>],
    theirs: &[Entry<'a>],
    matches: impl Fn(Entry, Entry) -> bool,
) -> Mismatch<'a> {
    let width = theirs.len() + 1;
    let mut costs = vec![0; (ours.len() + 1) * width];
    // Each is what the step costs, and how far it goes in both lists.
    let steps = |our: usize, their: usize| {
        let (one, other) = (ours.get(our).copied(), theirs.get(their).copied());
        let both = one
            .zip(other)
            .and_then(|(one, other)| match matches(one, other) {
                true => Some((0, 1, 1)),
                false => (one.1 && other.1).then_some((1, 1, 1)),
            });
        let skips = [
            one.map(|one| (usize::from(one.1), 1, 0)),
            other.map(|other| (usize::from(other.1), 0, 1)),
        ];
        both.into_iter().chain(skips.into_iter().flatten())
    };
    let best = |costs: &[usize], our: usize, their: usize| {
        let total = |(cost, down, across): (usize, usize, usize)| {
            (
                cost + costs[(our + down) * width + their + across],
                cost,
                down,
                across,
            )
        };
        steps(our, their)
            .map(total)
            .min_by_key(|&(total, cost, ..)| (total, cost))
    };
    for our in (0..=ours.len()).rev() {
        for their in (0..width).rev() {
            costs[our * width + their] = best(&costs, our, their).map_or(0, |step| step.0);
        }
    }
    let (mut our, mut their) = (0, 0);
    while let Some((_, cost, down, across)) = best(&costs, our, their) {
        if cost > 0 {
            let first = (
                (down > 0).then(|| ours[our].0),
                (across > 0).then(|| theirs[their].0),
            );
            return Mismatch {
                count: costs[0],
                first: Some(first),
            };
        }
        (our, their) = (our + down, their + across);
    }
    Mismatch::default()
}
