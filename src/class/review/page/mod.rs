//! The marking page: the queue at the side, and one decision on the screen.

mod form;
mod screens;
mod side;
mod terminal;

use maud::{Markup, PreEscaped, html};

use super::desk::Desk;
use super::queue::{Queue, Subject};
use crate::class::pages;
use crate::class::state::Class;
use crate::error::Result;
use crate::report::html::prose;
use crate::report::words::one_line;
pub use terminal::terminal;

pub const SCRIPT: &str = include_str!("marking.js");
const STYLE: &str = include_str!("marking.css");
const POLICY: &str =
    "script-src 'self'; connect-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'";

/// With no subject in the query, the first that is open.
pub fn marking(desk: &Desk, query: &str) -> Result<String> {
    let queue = Queue::of(&desk.results);
    let mut subject = Subject::from_query(query);
    if subject.student.is_empty() && subject.group.is_empty() {
        subject = queue.next_open(&subject).unwrap_or_default();
    }
    let (title, screen) = if !subject.group.is_empty() {
        screens::group(desk, &mut subject)
    } else if !subject.student.is_empty() {
        screens::student(desk, &queue, &mut subject)?
    } else {
        screens::finished(desk)
    };
    let body = html! {
        style { (PreEscaped(STYLE)) }
        (bar(desk, &queue))
        @if let Some(trouble) = &desk.trouble { p.trouble.lines role="alert" { (prose(trouble)) } }
        article #screen { (screen) }
        (side::side(desk, &queue, &subject))
        script src="marking.js" {}
    };
    Ok(pages::page(&title, POLICY, body))
}

fn bar(desk: &Desk, queue: &Queue) -> Markup {
    let ((settled, all), (awarded, optional)) = (queue.progress(false), queue.progress(true));
    html! {
        header.bar {
            a.suite href="./" { (desk.results.class.suite) }
            span #progress {
                progress value=(settled) max=(all.max(1)) {}
                " " (settled) " of " (all) " reviews marked"
                @if optional > 0 { span.muted { " · " (awarded) " of " (optional) " optional" } }
            }
            span #said role="status" {}
            a href="index.html" { "Overview" }
        }
    }
}

/// An item's title, or an adjustment's.
fn title_of(class: &Class, id: &str) -> String {
    let item = class
        .rubric
        .iter()
        .find(|item| item.id == id && !item.title.is_empty());
    let adjustment = class.adjustment_named(id).map(|kind| kind.title());
    one_line(item.map(|item| &*item.title).or(adjustment).unwrap_or(id))
}
