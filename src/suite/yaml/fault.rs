//! One mistake in a file, and what to do about it.

use std::fmt::Display;

use serde::de;

use super::Place;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// `None` only on its way out of a `Deserialize`, which does not know where it is.
    pub(super) spot: Option<Spot>,
    pub(super) message: String,
    pub(super) help: Option<String>,
    /// Where a repeated name stood first.
    pub(super) first: Option<Place>,
    pub(super) is_missing_key: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spot {
    Node(Place),
    /// In text that could not be parsed.
    Byte {
        file: usize,
        offset: usize,
    },
}

impl Fault {
    pub fn new(place: Place, message: impl Display) -> Self {
        <Self as de::Error>::custom(message).or_at(place)
    }

    pub(super) fn at_byte(file: usize, offset: usize, message: impl Display) -> Self {
        Self {
            spot: Some(Spot::Byte { file, offset }),
            ..de::Error::custom(message)
        }
    }

    pub fn help(mut self, help: impl Display) -> Self {
        self.help = Some(help.to_string());
        self
    }

    /// Changes the message, and keeps the suggestion.
    pub fn saying(mut self, message: String) -> Self {
        self.message = message;
        self
    }

    pub fn first_at(mut self, first: Place) -> Self {
        self.first = Some(first);
        self
    }

    /// Gives it a place, unless it has a more exact one.
    pub fn or_at(mut self, place: Place) -> Self {
        self.spot.get_or_insert(Spot::Node(place));
        self
    }

    pub fn place(&self) -> Option<Place> {
        match self.spot? {
            Spot::Node(place) => Some(place),
            Spot::Byte { .. } => None,
        }
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self {
            spot: None,
            message: message.to_string(),
            help: None,
            first: None,
            is_missing_key: false,
        }
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let help = match key.split_once(':') {
            Some((start, rest)) if known.contains(&start) => {
                format!("put a space after the colon: `{start}: {rest}`")
            }
            _ if key.contains(' ') && did_you_mean(key, known).is_none() => {
                "if this is part of a text with a comma in it, put the text in 'single quotes'"
                    .into()
            }
            _ => suggest(key, known),
        };
        Self::custom(format_args!("unknown key `{key}`")).help(help)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("unknown word `{word}`")).help(suggest(word, known))
    }

    fn missing_field(key: &'static str) -> Self {
        Self {
            is_missing_key: true,
            ..Self::custom(format_args!("`{key}` is missing")).help(format_args!("add `{key}:`"))
        }
    }
}

/// Names the choice that `word` is a slip for, or else all of them.
pub fn suggest(word: &str, choices: &[&str]) -> String {
    let quoted: Vec<_> = choices.iter().map(|choice| format!("`{choice}`")).collect();
    match (did_you_mean(word, choices), quoted.as_slice()) {
        (Some(question), _) => question,
        (None, []) => "there is nothing to choose from".to_owned(),
        (None, [only]) => format!("the only choice is {only}"),
        (None, [most @ .., last]) => format!("the choices are {} and {last}", most.join(", ")),
    }
}

/// Names the choice that `word` is a slip for, if there is one.
pub fn did_you_mean(word: &str, choices: &[&str]) -> Option<String> {
    const LONGEST_SLIP: usize = 100;
    if word.len() > LONGEST_SLIP {
        return None;
    }
    let simple = |text: &str| text.to_lowercase().replace(['-', ' '], "_");
    let word = simple(word);
    let distances = choices.iter().filter_map(|&choice| {
        let meant = simple(choice);
        let distance = strsim::damerau_levenshtein(&word, &meant);
        let shorter = word.len().min(meant.len());
        let cut_short = shorter >= 3 && (meant.starts_with(&word) || word.starts_with(&meant));
        (cut_short || distance <= shorter.div_ceil(3).min(shorter / 2))
            .then_some((distance, choice))
    });
    let best = distances.min_by_key(|&(distance, _)| distance);
    best.map(|(_, choice)| format!("did you mean `{choice}`?"))
}
