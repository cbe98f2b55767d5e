//! Puts the first difference between two outputs into a sentence and two excerpts.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::view::bytes_of;
use crate::transcript::escape::{escape, escape_line};

const LINES_BEFORE: usize = 6;
const LINES_AFTER: usize = 3;
/// Characters kept on either side of a difference, in an excerpt's line and in a quotation.
const LINE_REACH: usize = 100;
pub const QUOTE_REACH: usize = 30;
const WORDS_ALIGNED: usize = 60;
const WORDS_QUOTED: usize = 8;

/// A text, cut at a difference.
#[derive(Clone, Copy)]
pub struct Cut<'a> {
    before: &'a str,
    after: &'a str,
}

impl<'a> Cut<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        let (before, after) = text.split_at(at);
        Self { before, after }
    }

    /// The part of the cut line that lies within `reach` characters.
    fn line(self, reach: usize) -> String {
        let start = self.before.rsplit('\n').next().unwrap_or_default();
        let end = self.after.split_inclusive('\n').next().unwrap_or_default();
        tail(start, reach) + &head(end, reach)
    }

    /// The cut line and the lines around it, with what is invisible spelt out.
    pub fn exact_excerpt(self) -> String {
        let later = self.after.split_terminator('\n').skip(1).take(LINES_AFTER);
        let mut lines = self.lines_after(self);
        lines.extend(later.map(|line| head(line, 2 * LINE_REACH)));
        self.join(lines.iter().map(|line| escape_line(&bytes_of(line))))
    }

    /// The cut line, below the lines that lead up to `actual`. Those agree, and showing the same
    /// ones on both sides keeps a forgiven difference from looking like a fault.
    pub fn text_excerpt(self, actual: Self) -> String {
        let lines = self.lines_after(actual);
        self.join(lines.iter().map(|line| line.trim_end().to_owned()))
    }

    fn lines_after(self, lead: Self) -> Vec<String> {
        let earlier = lead.before.rsplit('\n').skip(1).take(LINES_BEFORE);
        let mut lines: Vec<_> = earlier.map(|line| head(line, 2 * LINE_REACH)).collect();
        lines.reverse();
        lines.push(self.line(LINE_REACH).trim_end_matches('\n').to_owned());
        lines
    }

    fn join(self, lines: impl Iterator<Item = String>) -> String {
        match lines.collect::<Vec<_>>().join("\n").trim_end() {
            "" if self.before.is_empty() && self.after.is_empty() => "(nothing)".to_owned(),
            excerpt => excerpt.to_owned(),
        }
    }

    fn is_inside_word(self) -> bool {
        self.before.ends_with(char::is_alphabetic) && self.after.starts_with(char::is_alphabetic)
    }
}

/// Completes "The output ...", quoting the lines in which a byte differs.
pub fn bytes_sentence(expected: Cut, actual: Cut) -> String {
    let quote = |cut: Cut| escape(&bytes_of(&cut.line(QUOTE_REACH))).replace('\t', r"\t");
    match (quote(expected), quote(actual)) {
        (ours, theirs) if theirs.is_empty() => format!("stops where \"{ours}\" was expected"),
        (ours, theirs) if ours.is_empty() => format!("has an extra \"{theirs}\" at its end"),
        (ours, theirs) => format!("has \"{theirs}\" where \"{ours}\" was expected"),
    }
}

/// Completes "The output ...", quoting the first words that are wrong, missing or extra.
pub fn words_sentence(expected: Cut, actual: Cut) -> String {
    let rewind = expected.is_inside_word() || actual.is_inside_word();
    let ((context, ours), (_, theirs)) = (words_from(expected, rewind), words_from(actual, rewind));
    let key = |word: &String| {
        let bare = word.trim_end_matches(['.', ',', ':', ';', '!', '?']);
        if bare.is_empty() { word } else { bare }.to_lowercase()
    };
    let keys = |words: &[String]| words.iter().map(key).collect::<Vec<_>>();
    let edits = capture_diff_slices(Algorithm::Myers, &keys(&ours), &keys(&theirs));
    let (missing, extra) = match edits.first().map(|edit| edit.as_tag_tuple()) {
        Some((DiffTag::Replace, old, new)) => (old.len(), new.len()),
        // A word that only seems to be missing or extra, as 2 in "2 3" against "3 4", is a wrong one.
        Some((DiffTag::Delete, old, _)) if ours.len() > theirs.len() || old.len() > 1 => {
            (old.len(), 0)
        }
        Some((DiffTag::Insert, _, new)) if theirs.len() > ours.len() || new.len() > 1 => {
            (0, new.len())
        }
        _ => (ours.len().min(1), theirs.len().min(1)),
    };
    let (ours, theirs) = (joined(&ours[..missing]), joined(&theirs[..extra]));
    let pairs = ours.chars().zip(theirs.chars());
    let alike = pairs
        .take_while(|(one, other)| one.eq_ignore_ascii_case(other))
        .count();
    let (ours, theirs) = (quote_around(&ours, alike), quote_around(&theirs, alike));
    let place = match context.as_str() {
        "" => String::new(),
        context => format!(" after \"{context}\""),
    };
    match (missing, extra) {
        (_, 0) => format!("is missing {ours}{place}"),
        (0, _) => format!("has an extra {theirs}{place}"),
        _ => format!("has {theirs} where {ours} was expected{place}"),
    }
}

/// What leads up to the cut on its line, and the words after it. `rewind` first moves the cut
/// back to the start of the last word.
fn words_from(cut: Cut, rewind: bool) -> (String, Vec<String>) {
    let before = match rewind {
        false => cut.before,
        true => cut.before.trim_end().trim_end_matches(char::is_alphabetic),
    };
    let rest = cut.before[before.len()..].to_owned() + cut.after;
    let words = rest.split_whitespace().take(WORDS_ALIGNED);
    let line = before.rsplit('\n').next().unwrap_or_default();
    let context = line.split_whitespace().collect::<Vec<_>>().join(" ");
    (
        tail(&context, QUOTE_REACH),
        words.map(str::to_owned).collect(),
    )
}

fn joined(words: &[String]) -> String {
    let quoted = words[..words.len().min(WORDS_QUOTED)].join(" ");
    let more = if words.len() > WORDS_QUOTED {
        " …"
    } else {
        ""
    };
    quoted + more
}

/// Quotes a text so that its character number `at` shows.
fn quote_around(text: &str, at: usize) -> String {
    let start = text
        .char_indices()
        .nth(at)
        .map_or(text.len(), |(start, _)| start);
    let (before, after) = text.split_at(start);
    let room = 2 * QUOTE_REACH - at.min(QUOTE_REACH);
    format!("\"{}{}\"", tail(before, QUOTE_REACH), head(after, room))
}

pub fn head(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

pub fn tail(text: &str, length: usize) -> String {
    match text.char_indices().nth_back(length) {
        Some((cut, letter)) => format!("…{}", &text[cut + letter.len_utf8()..]),
        None => text.to_owned(),
    }
}
