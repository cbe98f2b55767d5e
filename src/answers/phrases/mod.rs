//! Holds the phrases that a program chooses to those that the reference chooses.

mod choices;
mod cues;

use std::collections::{BTreeMap, BTreeSet};

use crate::words::Sense;
use choices::Choice;
pub use choices::Choices;
use cues::{Cue, Phrase, cue};

use super::figures::Figures;
use super::reading::Reading;
use super::{Doubt, Fault, Trial, Verdict};
use crate::suite::Strict;

/// Past this many pairs of phrases, only a phrase that is the same as the reference's is known.
const MOST_PAIRS: usize = 100_000;
const MOST_SHOWN: usize = 6;
/// Among this few choices, the one that is left over can only mean one thing.
const FEW_CHOICES: usize = 3;

/// A kind of line that a program prints for some inputs more than for others.
struct Spoken {
    phrase: Phrase,
    shown: String,
    counts: Vec<usize>,
}

/// Gives each trial's lines of those kinds too: the kind, and the line's number. A line of the
/// reference's drawing, in `drawn`, is kept however often it is printed.
fn spoken(readings: &[Reading], drawn: &[&Phrase]) -> (Vec<Spoken>, Vec<Vec<(usize, usize)>>) {
    let mut found: BTreeMap<Phrase, Vec<(usize, usize)>> = BTreeMap::new();
    for (trial, reading) in readings.iter().enumerate() {
        for (number, line) in reading.lines.iter().enumerate() {
            found
                .entry(Phrase::of(line))
                .or_default()
                .push((trial, number));
        }
    }
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|(_, places)| places[0]);
    let sound = || (0..readings.len()).filter(|&trial| readings[trial].is_sound);
    let (mut spoken, mut sequences) = (Vec::new(), vec![Vec::new(); readings.len()]);
    for (phrase, places) in found
        .into_iter()
        .filter(|(phrase, _)| !phrase.parts.is_empty())
    {
        let (mut counts, mut opens) = (vec![0; readings.len()], vec![false; readings.len()]);
        for &(trial, number) in &places {
            counts[trial] += 1;
            opens[trial] |= readings[trial].is_opening(&readings[trial].lines[number]);
        }
        let (trial, number) = places[0];
        let is_steady =
            sound().all(|other| counts[other] == counts[trial]) && !drawn.contains(&&phrase);
        if is_steady || sound().all(|other| opens[other]) {
            continue;
        }
        for (trial, number) in places {
            sequences[trial].push((spoken.len(), number));
        }
        let shown = readings[trial].lines[number].text.clone();
        spoken.push(Spoken {
            phrase,
            shown,
            counts,
        });
    }
    sequences
        .iter_mut()
        .for_each(|sequence| sequence.sort_by_key(|&(_, number)| number));
    (spoken, sequences)
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Unknown,
    Cued(Cue),
    /// It is mostly printed where this choice would otherwise be missing.
    Guessed(usize),
}

impl Meaning {
    fn choice(self) -> Option<usize> {
        match self {
            Self::Unknown => None,
            Self::Cued(Cue { choice, .. }) | Self::Guessed(choice) => Some(choice),
        }
    }
}

/// What a program's phrases mean.
struct Translation<'a> {
    trials: &'a [Trial<'a>],
    choices: &'a Choices,
    readings: &'a [Reading<'a>],
    figures: &'a Figures<'a>,
    spoken: Vec<Spoken>,
    sequences: Vec<Vec<(usize, usize)>>,
    meanings: Vec<Meaning>,
}

pub fn judge(
    trials: &[Trial],
    choices: &Choices,
    readings: &[Reading],
    figures: &Figures,
) -> Vec<Verdict> {
    if choices.is_empty() {
        return vec![Verdict::Right; trials.len()];
    }
    let all = choices.all.iter().map(|choice| &choice.all);
    let drawn: Vec<&Phrase> = all
        .filter(|phrase| phrase.words().next().is_none())
        .collect();
    let (spoken, sequences) = spoken(readings, &drawn);
    let meanings = cues(&spoken, choices);
    let mut translation = Translation {
        trials,
        choices,
        readings,
        figures,
        spoken,
        sequences,
        meanings,
    };
    translation.forget_chance_cues();
    translation.guess();
    (0..trials.len())
        .map(|trial| translation.verdict(trial))
        .collect()
}

fn cues(spoken: &[Spoken], choices: &Choices) -> Vec<Meaning> {
    let lines = choices
        .all
        .iter()
        .enumerate()
        .flat_map(|(at, choice)| choice.lines.iter().map(move |line| (line, at)));
    let same: BTreeMap<&Phrase, usize> = lines.collect();
    let all: Vec<&Phrase> = choices.all.iter().map(|choice| &choice.all).collect();
    let usual = spoken
        .iter()
        .map(|it| it.phrase.set())
        .reduce(|one, other| &one & &other)
        .unwrap_or_default();
    let meaning = |said: &Spoken| {
        let same = same.get(&said.phrase).map(|&choice| Cue {
            choice,
            is_full: true,
        });
        let like =
            || (spoken.len() * all.len() <= MOST_PAIRS).then(|| cue(&said.phrase, &usual, &all))?;
        same.or_else(like).map_or(Meaning::Unknown, Meaning::Cued)
    };
    spoken.iter().map(meaning).collect()
}

impl Translation<'_> {
    fn sound(&self) -> impl Iterator<Item = usize> {
        (0..self.trials.len()).filter(|&trial| self.readings[trial].is_sound)
    }

    fn is_cued(&self, choice: usize) -> bool {
        self.meanings
            .iter()
            .any(|meaning| matches!(meaning, Meaning::Cued(cue) if cue.choice == choice))
    }

    /// The reference's choices. A prompt counts only where the program has the same one.
    fn wanted(&self, trial: usize) -> Vec<(usize, &str)> {
        let counts = |choice: usize| {
            !self.choices.all[choice].is_prompt
                || self.meanings.contains(&Meaning::Cued(Cue {
                    choice,
                    is_full: true,
                }))
        };
        let made = self.choices.made[trial]
            .iter()
            .filter(|(choice, _)| counts(*choice));
        let mut wanted: Vec<_> = made
            .map(|(choice, line)| (*choice, line.as_str()))
            .collect();
        if self.trials[trial].manner.any_order {
            wanted.sort_unstable();
        }
        wanted
    }

    /// The program's choices, each with its kind of line and its line.
    fn said(&self, trial: usize) -> Vec<(usize, usize, &str)> {
        let (mut said, mut first_kind) = (Vec::new(), BTreeMap::new());
        let wanted: BTreeSet<usize> = self.wanted(trial).iter().map(|it| it.0).collect();
        for &(kind, line) in &self.sequences[trial] {
            let Some(choice) = self.meanings[kind].choice() else {
                continue;
            };
            // Two lines may say one thing, and a like prompt may be asked for another reason.
            let is_stray = self.choices.all[choice].is_prompt && wanted.is_empty();
            if *first_kind.entry(choice).or_insert(kind) == kind && !is_stray {
                said.push((choice, kind, self.readings[trial].lines[line].text.as_str()));
            }
        }
        if self.trials[trial].manner.any_order {
            said.sort_unstable();
        }
        said
    }

    /// How often each choice is wanted and not said.
    fn gaps(&self, trial: usize) -> BTreeMap<usize, usize> {
        let mut gaps: BTreeMap<usize, usize> = BTreeMap::new();
        for (choice, _) in self.wanted(trial) {
            *gaps.entry(choice).or_default() += 1;
        }
        for (choice, ..) in self.said(trial) {
            gaps.entry(choice)
                .and_modify(|gap| *gap = gap.saturating_sub(1));
        }
        gaps.retain(|_, gap| *gap > 0);
        gaps
    }

    /// A label or a remark can share a word with a phrase that it has nothing to do with.
    fn forget_chance_cues(&mut self) {
        let is_complete: Vec<bool> = (0..self.trials.len())
            .map(|trial| self.gaps(trial).is_empty())
            .collect();
        let mut is_chance = vec![true; self.spoken.len()];
        for trial in self.sound() {
            for &(kind, line) in &self.sequences[trial] {
                if let Meaning::Cued(Cue { choice, is_full }) = self.meanings[kind] {
                    let is_wanted = self.choices.made[trial].iter().any(|made| made.0 == choice);
                    let choice = &self.choices.all[choice];
                    let is_label = self.figures.has_answer_on(trial, line) && !choice.holds_values;
                    is_chance[kind] &= !is_wanted
                        && is_complete[trial]
                        && (is_label || choice.is_prompt || !is_full && !choice.is_literal);
                }
            }
        }
        for kind in (0..self.spoken.len()).filter(|&kind| is_chance[kind]) {
            self.meanings[kind] = Meaning::Unknown;
        }
    }

    /// Whether the program writes the reference's letters or drawings as the reference does.
    fn shares_notation(&self) -> bool {
        let mut cued = self
            .meanings
            .iter()
            .filter(|meaning| matches!(meaning, Meaning::Cued(_)));
        let literal = || self.choices.all.iter().filter(|choice| choice.is_literal);
        cued.any(|meaning| {
            meaning
                .choice()
                .is_some_and(|choice| self.choices.all[choice].is_literal)
        }) || self.spoken.iter().any(|said| {
            literal()
                .take(MOST_SHOWN)
                .any(|choice| choice.all.words().eq(said.phrase.words()))
        })
    }

    fn guess(&mut self) {
        let shares_notation = self.shares_notation();
        let mut gaps: Vec<_> = (0..self.trials.len())
            .map(|trial| self.gaps(trial))
            .collect();
        let mut unknown: Vec<usize> = (0..self.spoken.len())
            .filter(|&kind| self.meanings[kind] == Meaning::Unknown)
            .collect();
        // How many of its lines fill a gap, less those that do not.
        let best = |kind: usize, gaps: &[BTreeMap<usize, usize>]| {
            let counts = &self.spoken[kind].counts;
            let mut filled: BTreeMap<usize, usize> = BTreeMap::new();
            for (gaps, &count) in gaps.iter().zip(counts).filter(|(_, count)| **count > 0) {
                for (&choice, &gap) in gaps {
                    *filled.entry(choice).or_default() += gap.min(count);
                }
            }
            filled.retain(|&choice, _| !(shares_notation && self.choices.all[choice].is_literal));
            let (choice, filled) = filled.into_iter().max_by_key(|&(_, filled)| filled)?;
            Some((
                2 * filled as isize - counts.iter().sum::<usize>() as isize,
                choice,
            ))
        };
        unknown.sort_by_cached_key(|&kind| std::cmp::Reverse(best(kind, &gaps)));
        for kind in unknown {
            if let Some((0.., choice)) = best(kind, &gaps) {
                self.meanings[kind] = Meaning::Guessed(choice);
                for (gaps, &count) in gaps.iter_mut().zip(&self.spoken[kind].counts) {
                    gaps.entry(choice)
                        .and_modify(|gap| *gap = gap.saturating_sub(count));
                    gaps.retain(|_, gap| *gap > 0);
                }
            }
        }
    }

    /// A guess is safe when every other choice is known by its words, so that none can be swapped.
    fn is_left_over(&self, kind: usize, choice: usize) -> bool {
        let (all, said) = (&self.choices.all, &self.spoken[kind].phrase);
        let is_known =
            |other: usize| other == choice || all[other].is_prompt || self.is_cued(other);
        // "Your grade is" with no letter after it says nothing.
        let is_frame = |other: &Choice| other.is_literal && other.all.words().eq(said.words());
        if said.marks().next().is_none() && all.iter().any(is_frame) {
            return false;
        }
        let is_phrase = all[choice].all.words().nth(1).is_some();
        let is_akin = || {
            said.denies() == all[choice].all.denies()
                && (is_phrase
                    || all
                        .iter()
                        .any(|other| !other.all.set().is_disjoint(&said.set())))
        };
        let is_plausible = match all.len() <= FEW_CHOICES {
            true => is_phrase || all[choice].inputs > 1,
            false => is_phrase && is_akin(),
        };
        (0..all.len()).all(is_known)
            && !self.is_cued(choice)
            && !all[choice].is_literal
            && is_plausible
    }

    /// All that the program says or computes for a trial, wording aside.
    fn signature(&self, trial: usize) -> (Vec<usize>, Vec<&str>) {
        (
            self.sequences[trial].iter().map(|it| it.0).collect(),
            self.figures.computed(trial),
        )
    }

    /// A trial that the program answers alike, and the reference does not.
    fn twin(&self, trial: usize) -> Option<usize> {
        let choices = |trial| Vec::from_iter(self.wanted(trial).into_iter().map(|it| it.0));
        let (signature, wanted) = (self.signature(trial), choices(trial));
        self.sound()
            .find(|&other| self.signature(other) == signature && choices(other) != wanted)
    }

    /// Whether the lines' words come out the same, however they are spread over lines.
    fn agrees_across_lines(&self, trial: usize) -> bool {
        let wanted = self.wanted(trial);
        let known: BTreeSet<&str> = self
            .choices
            .all
            .iter()
            .flat_map(|choice| choice.all.set())
            .collect();
        let ours = wanted
            .iter()
            .flat_map(|it| &self.choices.all[it.0].all.parts);
        let theirs = self.sequences[trial]
            .iter()
            .flat_map(|it| &self.spoken[it.0].phrase.parts);
        let is_drawn = wanted.iter().any(|it| self.choices.all[it.0].is_literal);
        let theirs = theirs.filter(|part| known.contains(part.as_str()) || Sense::Denial.has(part));
        !is_drawn && wanted.len() != self.sequences[trial].len() && ours.eq(theirs)
    }

    /// A line in the marks of the reference's drawing, which no drawing of the reference's has.
    fn stray_row(&self, trial: usize) -> Option<&str> {
        let is_drawn = |phrase: &&Phrase| phrase.words().next().is_none();
        let rows = self.choices.made[trial]
            .iter()
            .map(|made| &self.choices.all[made.0].all);
        let marks: BTreeSet<&str> = rows.filter(is_drawn).flat_map(Phrase::marks).collect();
        let mut unknown = self.sequences[trial]
            .iter()
            .filter(|it| self.meanings[it.0] == Meaning::Unknown);
        let &(_, line) = unknown.find(|it| self.spoken[it.0].phrase.set().is_subset(&marks))?;
        Some(&self.readings[trial].lines[line].text)
    }

    fn verdict(&self, trial: usize) -> Verdict {
        let (wanted, said) = (self.wanted(trial), self.said(trial));
        let same = wanted
            .iter()
            .zip(&said)
            .take_while(|(wanted, said)| wanted.0 == said.0)
            .count();
        let (missing, wrong) = (wanted.get(same), said.get(same));
        if !wanted.is_empty()
            && self.agrees_across_lines(trial)
            && !self.trials[trial].manner.is_strict(Strict::Case)
        {
            return Verdict::Right;
        } else if missing.is_none() && wrong.is_none() {
            if let Some(row) = self.stray_row(trial) {
                return Verdict::Wrong(Fault::Extra(row.into()));
            }
            let is_guess = |&(choice, kind, _): &(usize, usize, &str)| {
                self.meanings[kind] == Meaning::Guessed(choice) && !self.is_left_over(kind, choice)
            };
            let mut pairs = wanted.iter().zip(&said);
            return match pairs.find(|(wanted, said)| self.differs_in_case(trial, wanted.1, said.2))
            {
                Some((wanted, said)) => Verdict::Wrong(Fault::Differs {
                    actual: said.2.into(),
                    expected: wanted.1.into(),
                }),
                None if said.iter().any(is_guess) => self.doubt(),
                None => Verdict::Right,
            };
        } else if self.agrees_across_lines(trial) {
            return Verdict::Right;
        }
        let mut unknown = self.sequences[trial]
            .iter()
            .filter(|it| self.meanings[it.0] == Meaning::Unknown);
        let unknown = unknown.find(|it| !self.figures.has_answer_on(trial, it.1));
        let unknown = unknown.map(|it| self.readings[trial].lines[it.1].text.as_str());
        let is_certain = match (wrong.map(|wrong| self.meanings[wrong.1]), missing) {
            // A word or two in common may mislead, but not if the split is wrong as well.
            (Some(Meaning::Cued(cue)), _) if said.len() >= wanted.len() || unknown.is_none() => {
                cue.is_full
                    || self.choices.all[cue.choice].is_literal
                    || self.sound().any(|other| {
                        self.wanted(other).iter().any(|it| it.0 == cue.choice)
                            && self.spoken[said[same].1].counts[other] > 0
                    })
            }
            (_, Some(&(choice, _)))
                if self.choices.all[choice].is_literal && self.shares_notation() =>
            {
                true
            }
            (_, Some(&(choice, _))) => {
                wrong.is_none()
                    && unknown.is_none()
                    && (self.is_cued(choice) || self.is_only_silence(trial, choice))
            }
            (_, None) => false,
        };
        let actual = wrong.map(|wrong| wrong.2).or(unknown).map(str::to_owned);
        let expected = missing.map(|missing| missing.1.to_owned());
        let twin = self
            .twin(trial)
            .filter(|_| !self.figures.has_answers(trial));
        Verdict::Wrong(match (is_certain, expected, twin) {
            (true, Some(expected), _) if said.len() > wanted.len() => {
                Fault::Extra(actual.unwrap_or(expected))
            }
            (true, Some(expected), _) => {
                match actual.filter(|_| said.len() == wanted.len() || wrong.is_none()) {
                    Some(actual) => Fault::Differs { actual, expected },
                    None => Fault::Missing(expected),
                }
            }
            (true, None, _) => Fault::Extra(actual.unwrap_or_default()),
            (false, Some(expected), Some(trial)) => Fault::SameAs { trial, expected },
            (false, ..) => return self.doubt(),
        })
    }

    /// Whether the program has words for each of several other choices, and nothing for this one.
    fn is_only_silence(&self, trial: usize, choice: usize) -> bool {
        let all = &self.choices.all;
        let refuses = all[choice].all.words().any(|word| Sense::Refusal.has(word));
        let is_silent =
            self.signature(trial) == Default::default() && !self.figures.has_answers(trial);
        let others = (0..all.len()).filter(|&other| other != choice && !all[other].is_prompt);
        is_silent
            && !refuses
            && others.clone().count() > 1
            && others.clone().all(|other| self.is_cued(other))
    }

    fn differs_in_case(&self, trial: usize, ours: &str, theirs: &str) -> bool {
        let words = |line| -> BTreeSet<&str> {
            str::split(line, |letter: char| !letter.is_alphabetic()).collect()
        };
        let is_shared = |word: &str| {
            self.choices.all.len() > 1
                && self
                    .choices
                    .all
                    .iter()
                    .all(|choice| words(&choice.shown).contains(word))
        };
        let (ours, theirs) = (words(ours), words(theirs));
        let is_miscased = |word: &&str| {
            !is_shared(word)
                && theirs
                    .iter()
                    .any(|other| other.to_lowercase() == word.to_lowercase())
        };
        self.trials[trial].manner.is_strict(Strict::Case)
            && ours.difference(&theirs).any(is_miscased)
    }

    /// The same for all who wrote the same phrases, so that one mark settles them.
    fn doubt(&self) -> Verdict {
        let ours = self
            .choices
            .all
            .iter()
            .filter(|choice| !choice.is_prompt)
            .map(|choice| choice.shown.clone());
        let theirs = self.spoken.iter().map(|said| said.shown.clone());
        Verdict::Unsure(Doubt::Phrases(
            ours.take(MOST_SHOWN).collect(),
            theirs.take(MOST_SHOWN).collect(),
        ))
    }
}
