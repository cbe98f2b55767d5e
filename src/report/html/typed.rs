//! What the grader typed, each line beside the question that it answered.

use maud::{Markup, html};

use super::text::key;
use crate::grade::{Finding, Frame};
use crate::report::boards;
use crate::screen::printable;

/// The earlier answers of a longer run are folded away.
const MOST_SHOWN: usize = 8;

pub fn typed(finding: &Finding) -> Markup {
    let frames = &finding.transcript;
    let asked = frames.windows(2).filter(|pair| pair[1].input.is_some());
    let questions = asked
        .map(|pair| question(&pair[0]))
        .chain(std::iter::repeat(None));
    let answers: Vec<_> = questions.zip(&finding.inputs).collect();
    // Answers to one question share its line.
    let lines: Vec<_> = answers
        .chunk_by(|one, next| next.0.is_none() || one.0 == next.0)
        .collect();
    let (earlier, last) = lines.split_at(lines.len().saturating_sub(MOST_SHOWN));
    let list = |lines: &[&[(Option<&str>, &String)]]| {
        html! {
            ul {
                @for line in lines {
                    li {
                        samp { (printable(line[0].0.unwrap_or_default())) }
                        @for (_, answer) in *line { " " (key(answer)) }
                    }
                }
            }
        }
    };
    html! {
        @if !answers.is_empty() {
            div.typed {
                span.muted { "Typed" }
                @if !earlier.is_empty() {
                    details { summary { "Earlier answers" } (list(earlier)) }
                }
                (list(last))
            }
        }
    }
}

/// The last line of words before the program waited.
pub fn question(frame: &Frame) -> Option<&str> {
    let mut lines = frame.output.lines().rev().map(str::trim);
    lines.find(|line| !line.is_empty() && !boards::is_row(line))
}
