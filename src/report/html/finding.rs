//! One finding's markup.

use maud::{Markup, html};

use super::player::player;
use crate::grade::Finding;
use crate::report::{diff, words};
use crate::screen::printable;

/// `id` must differ for each finding on a page.
pub fn finding(finding: &Finding, id: &str) -> Markup {
    html! {
        p.message.lines { (printable(&finding.message)) }
        @if let Some(location) = &finding.location {
            p { span.muted { "Where: " } code { (words::place(location)) } }
        }
        @if !finding.inputs.is_empty() {
            p.typed {
                span.muted { "Typed:" }
                @for input in &finding.inputs { " " (key(input)) }
            }
        }
        (sides(&finding.expected, &finding.actual))
        @if let Some(hint) = &finding.hint {
            p.hint.lines { strong { "Hint: " } (printable(hint)) }
        }
        @if !finding.transcript.is_empty() { (player(&finding.transcript, id)) }
        @if !finding.replay.is_empty() {
            p.replay {
                span.muted { "Replay it in a terminal: " }
                code { (words::one_line(&finding.replay)) }
            }
        }
    }
}

/// A line that was typed.
pub(super) fn key(input: &str) -> Markup {
    html! { kbd { @if input.is_empty() { "(Enter)" } @else { (words::one_line(input)) } } }
}

fn sides(expected: &str, actual: &str) -> Markup {
    let figure = |class: &str, caption: &str, text: Markup| {
        // A browser drops a line break that comes first in a `pre`.
        html! { figure.(class) { figcaption { (caption) } pre tabindex="0" { "\n" (text) } } }
    };
    let plain = |text: &str| html! { (printable(text)) };
    let figures = match (expected.is_empty(), actual.is_empty()) {
        (true, true) => return html! {},
        (true, false) => figure("actual", "What happened", plain(actual)),
        (false, true) => figure("expected", "Expected", plain(expected)),
        (false, false) => {
            let rows = diff::compare(expected, actual);
            html! {
                (figure("expected", "Expected", marked(&rows, 0)))
                (figure("actual", "Your program", marked(&rows, 1)))
            }
        }
    };
    html! { div.sides { (figures) } }
}

fn marked(rows: &[diff::Row], side: usize) -> Markup {
    html! {
        @for row in rows {
            @for span in row[side].iter().flatten() {
                @if span.differs { mark { (span.text) } } @else { (span.text) }
            }
            "\n"
        }
    }
}
