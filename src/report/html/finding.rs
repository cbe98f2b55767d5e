//! One finding's markup.

use maud::{Markup, html};

use super::player::player;
use super::text::{Printed, fitting, prose};
use super::typed::typed;
use crate::grade::{Finding, Pointer};
use crate::report::{boards, diff, words};
use crate::screen::printable;

/// `id` must differ for each finding on a page.
pub fn finding(finding: &Finding, id: &str) -> Markup {
    html! {
        p.message.lines { (prose(&finding.message)) }
        @if let Some(cost) = words::cost(finding) {
            p { span.muted { "Cost: " } (cost) }
        }
        (evidence(finding))
        @if let Some(hint) = &finding.hint {
            p.hint.lines { strong { "Hint: " } (prose(hint)) }
        }
        @if !finding.transcript.is_empty() { (player(finding, id)) }
        @if !finding.replay.is_empty() {
            @let is_local = finding.replay.starts_with("grader replay . ");
            p.replay {
                span.muted { "Replay it in a terminal" @if is_local { ", in the folder of your code" } ": " }
                code { (words::one_line(&finding.replay)) }
            }
        }
    }
}

/// What bears a finding's sentence out: the place, what was typed, and the two sides.
pub fn evidence(finding: &Finding) -> Markup {
    html! {
        @if let Some(location) = &finding.location {
            p { span.muted { "Where: " } code { (words::place(location)) } }
        }
        (typed(finding))
        (sides(&finding.expected, &finding.actual))
        (pointer(&finding.pointer))
    }
}

fn pointer(pointer: &Pointer) -> Markup {
    html! {
        @for (rank, suspect) in pointer.suspects.iter().enumerate() {
            p.suspect { span.muted { @if rank == 0 { "Check: " } @else { "Or: " } } code { (words::suspect(suspect)) } }
            @if !suspect.source.is_empty() {
                pre.excerpt tabindex="0" { @for (number, line) in words::excerpt(suspect) {
                    span.muted { (format!("{number:>4}  ")) }
                    @if number == suspect.line { mark { (line) } } @else { (line) }
                    "\n"
                } }
            }
        }
        @if let Some(edit) = &pointer.edit {
            p.suspect { (words::edit(edit)) }
            pre.excerpt tabindex="0" {
                del { "- " (printable(edit.before.trim())) } "\n"
                ins { "+ " (printable(edit.after.trim())) }
            }
        }
    }
}

fn sides(expected: &str, actual: &str) -> Markup {
    let figure = |class: &str, heading: &str, text: &str, marked: Option<Markup>| {
        let (lines, caption) =
            boards::captioned(text).unwrap_or((text.lines().collect(), Vec::new()));
        let printed = Printed::new(&lines);
        let [whole, narrow] = printed.columns;
        let columns = if marked.is_some() {
            [whole, whole]
        } else {
            [whole, narrow]
        };
        html! {
            figure.(class) {
                figcaption { (heading) }
                // A browser drops a line break that comes first in a `pre`.
                pre.fitted style=(fitting(columns)) tabindex="0" { "\n" (marked.unwrap_or_else(|| printed.markup())) }
                @if !caption.is_empty() { p.caption { (prose(&caption.join(" "))) } }
            }
        }
    };
    let figures = match (expected.is_empty(), actual.is_empty()) {
        (true, true) => return html! {},
        (true, false) => figure("actual", "What happened", actual, None),
        (false, true) => figure("expected", "Expected", expected, None),
        (false, false) => {
            let bare = |text| {
                boards::captioned(text).map_or(str::to_owned(text), |(board, _)| board.join("\n"))
            };
            let rows = diff::compare(&bare(expected), &bare(actual));
            html! {
                (figure("expected", "Expected", expected, Some(marked(&rows, 0))))
                (figure("actual", "Your program", actual, Some(marked(&rows, 1))))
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
