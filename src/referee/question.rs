//! What a question before the game is about, and whether it has been asked before.

use super::entry::{Entry, Topic};
use super::table::Said;
use super::text::{self, has_any, words};

/// A question, and the ones that led to it.
pub struct Question<'q> {
    /// What was last printed. A silent reply leaves the earlier words standing.
    pub sentences: Vec<String>,
    is_silent: bool,
    previous: Option<&'q Question<'q>>,
}

pub fn mentions_colour(line: &str) -> bool {
    has_any(
        &words(line),
        &[
            "colour", "color", "piece", "token", "symbol", "marker", "black", "orange",
        ],
    )
}

impl<'q> Question<'q> {
    pub fn new(said: &Said, previous: Option<&'q Question<'q>>) -> Self {
        let is_silent = said.is_silent();
        let sentences = match previous {
            Some(previous) if is_silent => previous.sentences.clone(),
            _ => text::sentences(&said.screen),
        };
        Self {
            sentences,
            is_silent,
            previous,
        }
    }

    pub fn topic(&self) -> Topic {
        let last = self
            .sentences
            .last()
            .map(String::as_str)
            .unwrap_or_default();
        let last_words = words(last);
        let wants_move = has_any(
            &last_words,
            &[
                "column",
                "row",
                "coordinate",
                "coordinates",
                "square",
                "where",
                "move",
                "many",
            ],
        );
        let wants_name = has_any(
            &last_words,
            &["name", "names", "nickname", "username", "who"],
        ) && !has_any(&last_words, &["first", "starts"]);
        let has_colour_menu = || {
            self.sentences
                .iter()
                .rev()
                .take(3)
                .filter(|line| mentions_colour(line))
                .count()
                > 1
        };
        match () {
            _ if wants_move => Topic::Other,
            _ if (wants_name || last_words.ends_with(&["first".into(), "name".into()]))
                && !self.is_silent =>
            {
                Topic::Name
            }
            _ if mentions_colour(last) || has_colour_menu() => Topic::Colour,
            _ => Topic::Other,
        }
    }

    /// Whether the last answer was refused, or led back to an earlier question.
    pub fn is_repeat(&self, entry: &Entry, said: &Said) -> bool {
        let earlier = || std::iter::successors(self.previous, |question| question.previous);
        let Some(previous) = self.previous else {
            return false;
        };
        if self.is_silent {
            // One question may take several answers, but a number is likelier to have been refused.
            let was_word = entry
                .answers
                .last()
                .is_some_and(|answer| answer.topic != Topic::Other);
            return !was_word || earlier().take(3).all(|question| question.is_silent);
        }
        let complaints = [
            "invalid",
            "again",
            "error",
            "wrong",
            "incorrect",
            "must",
            "valid",
            "sorry",
        ];
        let is_new_complaint = |line: &String| {
            has_any(&words(line), &complaints) && !previous.sentences.contains(line)
        };
        let is_short = self.sentences.len() <= previous.sentences.len() + 1
            && text::drawing(&said.screen).is_empty();
        let is_second_player = match self.topic() {
            Topic::Name => entry.answers_on(Topic::Name).count() < 2,
            Topic::Colour => {
                previous.sentences.last() != self.sentences.last()
                    && entry.answers_on(Topic::Colour).count() < 2
            }
            Topic::Other => false,
        };
        let was_asked = !self.sentences.is_empty()
            && earlier().any(|question| question.sentences.last() == self.sentences.last());
        (is_short && self.sentences.first().is_some_and(is_new_complaint))
            || (was_asked && !is_second_player)
    }
}
