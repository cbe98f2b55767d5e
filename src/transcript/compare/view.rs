//! Output as a comparison sees it: one text, however the program spread it between its reads.

use std::ops::Range;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::words::as_typed;

/// Where the `exact` level keeps bytes that are not UTF-8, at the end of Unicode's private use.
const RAW_BYTES: u32 = 0x10_ff00;

pub struct View {
    /// Everything, for excerpts.
    pub shown: String,
    /// What is left to compare once the ignored parts are out.
    pub kept: String,
    /// Where each stretch of `kept` starts, there and in `shown`.
    stretches: Vec<(usize, usize)>,
    /// Where each piece of the output ends in `shown`.
    piece_ends: Vec<usize>,
}

impl View {
    pub fn exact(pieces: &[&[u8]], ignore: &[Regex]) -> Self {
        Self::new(pieces.iter().map(|piece| lossless(piece)), ignore, "")
    }

    pub fn text(pieces: &[&[u8]], ignore: &[Regex]) -> Self {
        Self::new(pieces.iter().map(|piece| plain(piece)), ignore, " ")
    }

    fn new(pieces: impl Iterator<Item = String>, ignore: &[Regex], filler: &str) -> Self {
        let (mut shown, mut piece_ends) = (String::new(), Vec::new());
        for piece in pieces {
            shown += &piece;
            piece_ends.push(shown.len());
        }
        let (mut kept, mut stretches, mut next) = (String::new(), vec![(0, 0)], 0);
        for ignored in matches(&shown, ignore) {
            if ignored.start >= next {
                kept.extend([&shown[next..ignored.start], filler]);
            }
            next = next.max(ignored.end);
            stretches.push((kept.len(), next));
        }
        kept += &shown[next..];
        Self {
            shown,
            kept,
            stretches,
            piece_ends,
        }
    }

    /// The place in `shown` of a place in `kept`.
    pub fn place(&self, kept: usize) -> usize {
        let stretch = self.stretches.partition_point(|&(start, _)| start <= kept) - 1;
        let (start, shown) = self.stretches[stretch];
        self.shown.floor_char_boundary(shown + kept - start)
    }

    /// Which piece of the output holds a place in `kept`.
    pub fn piece(&self, kept: usize) -> usize {
        let place = self.place(kept);
        self.piece_ends.partition_point(|&end| end <= place)
    }
}

fn matches(text: &str, patterns: &[Regex]) -> Vec<Range<usize>> {
    let found = patterns.iter().flat_map(|pattern| pattern.find_iter(text));
    let mut ranges: Vec<_> = found.map(|found| found.range()).collect();
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges
}

/// Different bytes give different text.
fn lossless(bytes: &[u8]) -> String {
    let raw = |&byte: &u8| char::from_u32(RAW_BYTES + u32::from(byte));
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match u32::from(letter) {
                ..RAW_BYTES => text.push(letter),
                _ => text.extend(letter.to_string().as_bytes().iter().filter_map(raw)),
            }
        }
        text.extend(chunk.invalid().iter().filter_map(raw));
    }
    text
}

/// The bytes behind a part of an exact view.
pub fn bytes_of(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for letter in text.chars() {
        match u32::from(letter).checked_sub(RAW_BYTES) {
            Some(byte) => bytes.push(byte as u8),
            None => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

/// Text without escape codes, and with a line break at its end, as Enter leaves one on a screen.
///
/// A `Screen` would not do: it has edges, and a difference beyond them must still count.
fn plain(bytes: &[u8]) -> String {
    let mut decoded = String::new();
    for chunk in bytes.utf8_chunks() {
        decoded += chunk.valid();
        // Source saved as Latin-1 prints the same letters as source saved as UTF-8.
        decoded.extend(chunk.invalid().iter().copied().map(char::from));
    }
    if !decoded.is_ascii() {
        decoded = decoded.nfc().collect();
    }
    let mut letters = Letters(String::new());
    vte::Parser::new().advance(&mut letters, decoded.replace("\r\n", "\n").as_bytes());
    let Letters(mut text) = letters;
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

struct Letters(String);

impl vte::Perform for Letters {
    fn print(&mut self, letter: char) {
        self.0
            .extend((letter != '\u{feff}').then_some(as_typed(letter)));
    }

    fn execute(&mut self, byte: u8) {
        self.0.push(match byte {
            b'\n' | b'\r' => '\n',
            b'\t' | 0x80.. => char::from(byte),
            _ => ' ',
        });
    }

    fn csi_dispatch(&mut self, _: &vte::Params, _: &[u8], _: bool, action: char) {
        // Moving the cursor is spacing.
        self.0
            .extend(matches!(action, 'A'..='H' | 'f').then_some(' '));
    }
}
