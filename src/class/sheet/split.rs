//! Text -> rows and cells.
//!
//! The `csv` crate does not say where a cell lies, which a sheet that is filled in place needs,
//! and it passes over blank rows and a quote that is never closed.

use std::ops::Range;

#[derive(Debug, Default)]
pub struct Row {
    /// From 1.
    pub number: usize,
    pub(super) is_unclosed: bool,
    cells: Vec<(String, Range<usize>)>,
}

impl Row {
    /// Without the space around them.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|(value, _)| trimmed(value))
    }

    /// Empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| trimmed(&cell.0))
    }

    pub fn is_quoted(&self, column: usize) -> bool {
        let cell = self.cells.get(column);
        cell.is_some_and(|(value, span)| value.len() < span.len())
    }

    /// Where a cell lies in the text, and how many delimiters a short row lacks before it.
    pub(super) fn span(&self, column: usize) -> (Range<usize>, usize) {
        if let Some((_, span)) = self.cells.get(column) {
            return (span.clone(), 0);
        }
        let end = self.cells.last().map_or(0, |(_, span)| span.end);
        (end..end, column + 1 - self.cells.len())
    }
}

fn trimmed(cell: &str) -> &str {
    let is_invisible = |letter| matches!(letter, '\u{feff}' | '\u{200b}' | '\x1a' | '\0');
    cell.trim_matches(|letter: char| letter.is_whitespace() || is_invisible(letter))
}

pub fn rows(text: &str, delimiter: char) -> impl Iterator<Item = Row> {
    let mut at = 0;
    (1..).map_while(move |number| {
        (at < text.len()).then(|| {
            let mut row = Row {
                number,
                ..Row::default()
            };
            loop {
                let (value, length, is_unclosed) = cell(&text[at..], delimiter);
                row.cells.push((value, at..at + length));
                row.is_unclosed |= is_unclosed;
                let rest = &text[at + length..];
                at += length + if rest.starts_with("\r\n") { 2 } else { 1 };
                if !rest.starts_with(delimiter) {
                    return row;
                }
            }
        })
    })
}

/// The first cell's value, its length in the text, and whether its quote is left open.
fn cell(text: &str, delimiter: char) -> (String, usize, bool) {
    let (mut value, mut rest) = (String::new(), text);
    if let Some(quoted) = text.trim_start_matches(' ').strip_prefix('"') {
        rest = quoted;
        loop {
            let Some((inside, after)) = rest.split_once('"') else {
                return (value + rest, text.len(), true);
            };
            value += inside;
            rest = after;
            let Some(after) = rest.strip_prefix('"') else {
                break;
            };
            value.push('"');
            rest = after;
        }
    }
    let end = rest.find([delimiter, '\r', '\n']).unwrap_or(rest.len());
    (value + &rest[..end], text.len() - rest.len() + end, false)
}
