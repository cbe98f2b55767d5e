//! The overview's table of students, with its search box and filters.

use maud::{Markup, html};

use super::link;
use crate::class::late::Lateness;
use crate::class::out::student_folder;
use crate::class::results::{Group, Outcome, Results};
use crate::class::roster::Student;
use crate::class::sheet::cell;
use crate::class::state::RubricItem;
use crate::grade::{AdjustmentKind, Status};
use crate::report::words::one_line;

pub fn roll(results: &Results, groups: &[Group]) -> Markup {
    let class = &results.class;
    let has_late = class.students().any(|student| student.late.is_some());
    let has_time = class
        .students()
        .any(|student| student.submitted_at.is_some());
    let is_used = |kind: &AdjustmentKind| {
        results
            .graded()
            .any(|(_, graded)| graded.report.adjustment(*kind).is_some())
    };
    let kinds: Vec<_> = AdjustmentKind::ALL.into_iter().filter(is_used).collect();
    let columns = class.rubric.len() + kinds.len();
    html! {
        section #roll style={ "--items: " (columns) } {
            h2 { "Students" }
            (filters(results, groups))
            div.scrolls tabindex="0" { table #students .paged {
                thead { tr {
                    @for title in ["Name", "Id", "Status"] { th { button { (title) } } }
                    th.number { button { "Total" } }
                    @if has_late { th { button { "Late" } } }
                    @if has_time { th { button { "Submitted" } } }
                    @for item in &class.rubric {
                        th.item title=(one_line(&format!("{} ({})", item.title, item.points))) { button { (item.id) } }
                    }
                    @for kind in &kinds { th.item { button { (kind.title()) } } }
                } }
                tbody { @for outcome in &results.outcomes { tr data-tags=(tags(outcome, &class.rubric)) {
                    @let student = &outcome.student;
                    td { @if outcome.graded().is_some() { (student_link(student)) } @else { (student.name) } }
                    td { (student.id) }
                    td { span.badge.(outcome.status()) { (outcome.status()) } }
                    td.number { strong { (cell(outcome.total())) } }
                    @if has_late { td { (student.late_in_words()) } }
                    @if has_time { td { (one_line(student.submitted_at.as_deref().unwrap_or_default())) } }
                    @for item in &class.rubric { (item_cell(outcome, item)) }
                    @for kind in &kinds {
                        td.number { (cell(outcome.graded().and_then(|graded| graded.report.adjusted_by(*kind)))) }
                    }
                } } }
            } }
        }
    }
}

/// An option's value is one of the [`tags`] of the rows that it keeps.
fn filters(results: &Results, groups: &[Group]) -> Markup {
    let short = |message: &str| {
        one_line(message)
            .replace('`', "")
            .chars()
            .take(70)
            .collect::<String>()
    };
    html! {
        search.filters {
            input type="search" placeholder="Name or id" aria-label="Name or id";
            select aria-label="Status" {
                option value="" { "Any status" }
                option value="graded" { "Final" }
                option value="review" { "Awaiting review" }
                option value="error" { "Not graded" }
                option value="marked" { "Marked by a person" }
                option value="late" { "Late" }
            }
            select aria-label="Item" {
                option value="" { "Any item" }
                @for (at, item) in results.class.rubric.iter().enumerate().filter(|(_, item)| !item.extra) {
                    option value=(at) { "Lost points on " (item.id) }
                }
            }
            select aria-label="Bug" {
                option value="" { "Any bug" }
                @for group in groups { option value=(group.bug.id) { (short(&group.bug.message)) } }
            }
            output.muted {}
            button #all type="button" hidden { "Show all" }
        }
    }
}

fn tags(outcome: &Outcome, rubric: &[RubricItem]) -> String {
    let mut tags = vec![outcome.status().to_owned()];
    let is_late = outcome.student.late == Some(true)
        || outcome
            .graded()
            .is_some_and(|graded| matches!(graded.lateness, Lateness::Costs(..)));
    tags.extend(is_late.then(|| "late".into()));
    if let Some(graded) = outcome.graded() {
        tags.extend((!graded.decisions.is_empty()).then(|| "marked".into()));
        let failed = graded
            .report
            .items
            .iter()
            .filter(|item| item.status == Status::Fail);
        let failed = failed.filter_map(|item| rubric.iter().position(|known| known.id == item.id));
        tags.extend(failed.map(|at| at.to_string()));
        tags.extend(graded.machine.bugs.iter().map(|bug| bug.id.clone()));
    }
    tags.join(" ")
}

fn item_cell(outcome: &Outcome, wanted: &RubricItem) -> Markup {
    let mut items = outcome
        .graded()
        .into_iter()
        .flat_map(|graded| &graded.report.items);
    match items.find(|item| item.id == wanted.id) {
        Some(item) if item.status == Status::Review => html! { td.number.review { "?" } },
        Some(item) if item.status != Status::Skipped => {
            html! { td.number.fail[item.status == Status::Fail && !item.extra] { (item.score) } }
        }
        _ => html! { td {} },
    }
}

pub fn student_link(student: &Student) -> Markup {
    let page = link(&format!("{}/review.html", student_folder(&student.key)));
    html! { a href=(page) title=(student.id) { (student.name) } }
}
