//! Steps through a game with no script: each step is a radio button, shown while it is checked.
//!
//! The browser supplies the arrow keys, and the page works where scripts are stripped.

use maud::{Markup, html};

use super::text::{Printed, fitting, key};
use super::typed::question;
use crate::grade::Finding;
use crate::report::boards;
use crate::screen::printable;

/// A taller step scrolls.
const MOST_LINES: usize = 32;

/// One board and what led to it, or else all that was printed after one line of input.
struct Step<'a> {
    question: Option<&'a str>,
    input: Option<&'a str>,
    printed: Printed<'a>,
    is_blank: bool,
}

pub fn player(finding: &Finding, id: &str) -> Markup {
    let (steps, wrong) = steps(finding);
    let last = steps.len().saturating_sub(1);
    let step_id = |step: usize| format!("{id}-step-{}", step + 1);
    let position = |step: usize| format!("Step {} of {}", step + 1, steps.len());
    // Hidden from screen readers, which have the radio buttons themselves.
    let button = |text: &str, from: usize, to: usize| {
        html! { label for=[(from != to).then(|| step_id(to))] aria-hidden="true" { (text) } }
    };
    // Every step is as tall as the tallest, so that nothing on the page moves.
    let height = steps
        .iter()
        .map(|step| step.printed.height() + 2)
        .max()
        .unwrap_or(0);
    let widest = |at: usize| {
        steps
            .iter()
            .map(|step| step.printed.columns[at])
            .max()
            .unwrap_or(0)
    };
    let style = format!(
        "{}; --lines: {}",
        fitting([0, 1].map(widest)),
        height.min(MOST_LINES)
    );
    html! {
        fieldset.player style=(style) {
            legend { "Step through the run " span.muted { "(arrow keys work too)" } }
            @for (at, step) in steps.iter().enumerate() {
                input.wrong[wrong == Some(at)] type="radio" name=(id) id=(step_id(at)) aria-label=(position(at))
                    checked[at == wrong.unwrap_or(last)];
                div.frame {
                    div.controls {
                        (button("First", at, 0))
                        (button("Back", at, at.saturating_sub(1)))
                        (button("Next", at, last.min(at + 1)))
                        (button("Last", at, last))
                        @if let Some(wrong) = wrong.filter(|wrong| *wrong != last) { (button("Wrong move", at, wrong)) }
                        span.position { (position(at)) }
                    }
                    (screen(step))
                }
            }
        }
    }
}

/// Also gives the step that draws the finding's own board, if that can be told.
fn steps(finding: &Finding) -> (Vec<Step<'_>>, Option<usize>) {
    let board = boards::captioned(&finding.actual).map(|(board, _)| board);
    let (frames, mut steps, mut wrong) = (&finding.transcript, Vec::new(), None);
    for (at, frame) in frames.iter().enumerate() {
        let lines: Vec<&str> = frame.output.lines().collect();
        let drawn = boards::find(&lines);
        // A few tables in the answer to another assignment are read better together.
        let is_game = board.is_some() || lines.len() > MOST_LINES;
        let drawn = if is_game { &drawn[..] } else { &[] };
        let mut start = 0;
        for number in 0..drawn.len().max(1) {
            let is_last = number + 1 >= drawn.len();
            let end = if is_last {
                lines.len()
            } else {
                drawn[number].end
            };
            // The run ends with the reply that holds the wrong move.
            if let (Some(board), Some(own), None) = (&board, drawn.get(number), wrong)
                && at + 1 == frames.len()
                && boards::shows(&lines[own.clone()], board)
            {
                wrong = Some(steps.len());
            }
            let shown = &lines[start..end];
            let blank = shown
                .iter()
                .take_while(|line| line.trim().is_empty())
                .count();
            steps.push(Step {
                question: frames[..at].last().and_then(question),
                input: frame.input.as_deref().filter(|_| number == 0),
                printed: Printed::new(&shown[blank..]),
                is_blank: blank == shown.len(),
            });
            start = end;
        }
    }
    (steps, wrong)
}

/// The prompt that was on the screen, the answer to it, and what came next.
fn screen(step: &Step) -> Markup {
    html! {
        pre.fitted tabindex="0" {
            "\n"
            @if let Some(input) = step.input {
                @if let Some(prompt) = step.question { span.muted { (printable(prompt)) } " " }
                (key(input)) "\n"
            }
            @if step.is_blank { em.muted { "(nothing was printed)" } } @else { (step.printed.markup()) }
        }
    }
}
