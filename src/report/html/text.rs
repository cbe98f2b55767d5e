//! Sentences and screens, as markup.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use crate::report::{boards, words};
use crate::screen::printable;

/// A sentence, with what stands between backticks as code.
pub fn prose(text: &str) -> Markup {
    let text = printable(text);
    let parts: Vec<&str> = text.split('`').collect();
    html! {
        @if parts.len().is_multiple_of(2) { (text) } @else {
            @for (at, part) in parts.iter().enumerate() {
                @if at % 2 == 1 { code { (part) } } @else { (part) }
            }
        }
    }
}

/// A line that was typed.
pub fn key(input: &str) -> Markup {
    html! { kbd { @if input.is_empty() { "(Enter)" } @else { (words::one_line(input)) } } }
}

/// What a program printed. A narrow page leaves out the spare space between a board's columns.
pub struct Printed<'a> {
    /// Each line in runs, and whether the run is spare.
    lines: Vec<Vec<(&'a str, bool)>>,
    /// The widest row of a board, with and without its spare space.
    pub columns: [usize; 2],
}

impl<'a> Printed<'a> {
    pub fn new(lines: &[&'a str]) -> Self {
        let mut printed = Self {
            lines: lines.iter().map(|line| vec![(*line, false)]).collect(),
            columns: [0; 2],
        };
        for board in boards::find(lines) {
            let mut is_used: Vec<bool> = Vec::new();
            for line in &lines[board.clone()] {
                is_used.resize(is_used.len().max(line.len()), false);
                line.chars()
                    .zip(&mut is_used)
                    .for_each(|(letter, used)| *used |= letter != ' ');
            }
            let is_spare = |column: usize| column > 0 && !is_used[column] && !is_used[column - 1];
            for at in board {
                let runs = runs(lines[at], is_spare);
                let kept = runs
                    .iter()
                    .filter(|(_, is_spare)| !is_spare)
                    .map(|(run, _)| run.width());
                printed.widen([lines[at].width(), kept.sum()]);
                printed.lines[at] = runs;
            }
        }
        printed
    }

    fn widen(&mut self, columns: [usize; 2]) {
        self.columns = [0, 1].map(|at| self.columns[at].max(columns[at]));
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    pub fn markup(&self) -> Markup {
        html! {
            @for (at, line) in self.lines.iter().enumerate() {
                @if at > 0 { "\n" }
                @for (run, is_spare) in line {
                    @if *is_spare { i { (run) } } @else { (printable(run)) }
                }
            }
        }
    }
}

/// The style that makes a board of this many columns fit its place.
pub fn fitting([whole, narrow]: [usize; 2]) -> String {
    format!("--columns: {}; --narrow: {}", whole.max(1), narrow.max(1))
}

fn runs(line: &str, is_spare: impl Fn(usize) -> bool) -> Vec<(&str, bool)> {
    let letters: Vec<(usize, (usize, char))> = line.char_indices().enumerate().collect();
    let runs = letters.chunk_by(|one, other| is_spare(one.0) == is_spare(other.0));
    runs.map(|run| {
        let ((column, (start, _)), (_, (last, letter))) = (run[0], run[run.len() - 1]);
        (&line[start..last + letter.len_utf8()], is_spare(column))
    })
    .collect()
}
