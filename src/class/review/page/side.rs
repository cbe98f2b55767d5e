//! The queue, the bug groups and the search for a student.

use maud::{Markup, html};

use super::title_of;
use crate::class::review::desk::Desk;
use crate::class::review::queue::{Question, Queue, Subject};
use crate::grade::Status;
use crate::report::html::prose;

/// Of a question's students, those this near to the current one are listed.
const NEARBY: usize = 12;

pub fn side(desk: &Desk, queue: &Queue, current: &Subject) -> Markup {
    let class = &desk.results.class;
    let mut groups = desk.results.groups();
    groups.retain(|group| group.bug.status == Status::Fail);
    html! {
        nav.side {
            form action="./" {
                input #find name="student" list="students" placeholder="Find a student  /" aria-label="Find a student" autocomplete="off" required;
                datalist #students {
                    @for (student, _) in desk.results.graded() { option value=(student.key) { (student.label()) } }
                }
            }
            h2 { "Queue" }
            @if queue.0.is_empty() { p.muted { "It is empty." } }
            @for questions in queue.0.chunk_by(|one, other| one.item == other.item) {
                h3 { (title_of(class, questions[0].item)) }
                @for question in questions { (listed(question, current)) }
            }
            @if !groups.is_empty() {
                details open[!current.group.is_empty()] {
                    summary { "Reprice a bug" }
                    @for group in &groups {
                        @let subject = Subject { group: group.bug.id.clone(), ..Subject::default() };
                        a.question href=(subject.link()) aria-current=[(current.group == subject.group).then_some("page")] {
                            span { (prose(&group.bug.message)) } span.count { (group.members.len()) }
                        }
                    }
                }
            }
        }
    }
}

fn listed(question: &Question, current: &Subject) -> Markup {
    let entries = &question.entries;
    let link = |at: usize| Subject::of(entries[at].student, question.item).link();
    let at = entries
        .iter()
        .position(|entry| entry.student.key == current.student && question.item == current.item);
    let settled = entries.iter().filter(|entry| entry.is_settled).count();
    let first_open = entries.iter().position(|entry| !entry.is_settled);
    html! {
        a.question.done[first_open.is_none()] href=(link(first_open.unwrap_or(0))) {
            span { (prose(question.text)) } span.count { (settled) "/" (entries.len()) }
        }
        @if let Some(at) = at {
            @let start = at.saturating_sub(NEARBY);
            ol.entries start=(start + 1) {
                @for (place, entry) in entries.iter().enumerate().skip(start).take(2 * NEARBY) {
                    li.done[entry.is_settled] {
                        a href=(link(place)) aria-current=[(place == at).then_some("page")] { (entry.student.name) }
                    }
                }
            }
        }
    }
}
