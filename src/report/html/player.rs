//! Steps through a game with no script: each step is a radio button, shown while it is checked.
//!
//! The browser supplies the arrow keys, and the page works where scripts are stripped.

use maud::{Markup, html};

use super::finding::key;
use crate::grade::Frame;
use crate::screen::printable;

pub fn player(frames: &[Frame], id: &str) -> Markup {
    let last = frames.len().saturating_sub(1);
    let step_id = |step: usize| format!("{id}-step-{}", step + 1);
    let position = |step: usize| format!("Step {} of {}", step + 1, frames.len());
    // Hidden from screen readers, which have the radio buttons themselves.
    let button = |text: &str, from: usize, to: usize| {
        html! { label for=[(from != to).then(|| step_id(to))] aria-hidden="true" { (text) } }
    };
    html! {
        fieldset.player {
            legend { "Step through the run " span.muted { "(arrow keys work too)" } }
            @for (step, frame) in frames.iter().enumerate() {
                input type="radio" name=(id) id=(step_id(step)) aria-label=(position(step))
                    checked[step == last];
                div.frame {
                    div.controls {
                        (button("First", step, 0))
                        (button("Back", step, step.saturating_sub(1)))
                        (button("Next", step, last.min(step + 1)))
                        (button("Last", step, last))
                        span.position { (position(step)) }
                    }
                    (screen(frames[..step].last(), frame))
                }
            }
        }
    }
}

/// The prompt that was on the screen, the answer to it, and what came next.
fn screen(before: Option<&Frame>, frame: &Frame) -> Markup {
    let prompt = before.and_then(|before| before.output.trim_end().lines().last());
    html! {
        pre tabindex="0" {
            "\n"
            @if let Some(input) = &frame.input {
                @if let Some(prompt) = prompt { span.muted { (printable(prompt)) } " " }
                (key(input)) "\n"
            }
            @if frame.output.trim().is_empty() {
                em.muted { "(nothing was printed)" }
            } @else {
                (printable(&frame.output))
            }
        }
    }
}
