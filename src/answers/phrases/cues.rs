//! Which of the reference's phrases a program's line means, as far as shared words show it.

use std::collections::BTreeSet;

use crate::answers::reading::Line;
use crate::answers::tokens::Kind;
use crate::words::Sense;

const NOT: &str = "not";

/// A line without its values, its punctuation and the words that only hold a sentence together.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phrase {
    pub parts: Vec<String>,
}

impl Phrase {
    pub fn of(line: &Line) -> Self {
        let mut parts = Vec::new();
        for (at, token) in line
            .tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| !token.is_value)
        {
            let (stem, next) = (token.stem(), line.tokens.get(at + 1));
            let leads_words = next.is_some_and(|next| next.text.starts_with(char::is_alphabetic));
            if Sense::Denial.has(&stem) {
                parts.push(NOT.to_owned());
            } else if !(Sense::Glue.has(&stem) || leads_words && matches!(&*token.shown, "a" | "I"))
            {
                parts.push(if token.kind == Kind::Word {
                    stem
                } else {
                    token.text.clone()
                });
            }
        }
        Self { parts }
    }

    pub fn set(&self) -> BTreeSet<&str> {
        self.parts.iter().map(String::as_str).collect()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.parts
            .iter()
            .map(String::as_str)
            .filter(|part| !is_mark(part))
    }

    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.parts
            .iter()
            .map(String::as_str)
            .filter(|part| is_mark(part))
    }

    pub fn denies(&self) -> bool {
        self.parts.iter().any(|part| part == NOT)
    }
}

/// Spacing is a mark too, where a case is strict about it.
pub fn is_mark(part: &str) -> bool {
    part.chars().nth(1).is_none() || part.trim().is_empty()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cue {
    pub choice: usize,
    /// The line has all that sets the phrase apart from the others, and nothing of theirs.
    pub is_full: bool,
}

/// `usual` holds what all of the program's own phrases have.
pub fn cue(said: &Phrase, usual: &BTreeSet<&str>, choices: &[&Phrase]) -> Option<Cue> {
    let own = said.set();
    let weight = |parts: &mut dyn Iterator<Item = &&str>| -> usize {
        parts
            .filter(|part| own.contains(*part))
            .map(|part| 1 + usize::from(is_mark(part)))
            .sum()
    };
    let sets: Vec<BTreeSet<&str>> = choices.iter().map(|choice| choice.set()).collect();
    let fits = |at: &usize| {
        let choice = choices[*at];
        let is_drawing = choice.words().next().is_none();
        choice.denies() == said.denies()
            && !(is_drawing && choice.parts.len() > 1 && !choice.marks().eq(said.marks()))
    };
    let score = |at: &usize| {
        (
            weight(&mut sets[*at].iter()),
            std::cmp::Reverse(sets[*at].len()),
        )
    };
    let best = (0..choices.len()).filter(fits).max_by_key(score)?;
    let mut is_full = sets[best].is_subset(&own) || choices.len() > 1;
    for other in (0..choices.len()).filter(|&other| other != best) {
        let (ours, theirs) = (&sets[best] - &sets[other], &sets[other] - &sets[best]);
        let (support, doubt) = (weight(&mut ours.iter()), weight(&mut theirs.iter()));
        let wins = match (ours.is_empty(), theirs.is_empty()) {
            (false, _) => support > doubt,
            (true, true) => {
                !choices[best].marks().eq(choices[other].marks())
                    && said.marks().eq(choices[best].marks())
            }
            // The phrase is told from the other only by what it lacks.
            (true, false) => {
                let has_new_mark = said
                    .marks()
                    .any(|mark| !sets[best].contains(mark) && !usual.contains(mark));
                let is_by_words = theirs.iter().any(|part| !is_mark(part));
                doubt == 0 && sets[best].is_subset(&own) && (is_by_words || !has_new_mark)
            }
        };
        if !wins {
            return None;
        }
        is_full &= doubt == 0 && ours.is_subset(&own);
    }
    (score(&best).0 > 0).then_some(Cue {
        choice: best,
        is_full,
    })
}
