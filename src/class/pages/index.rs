//! `index.html`: the whole class at a glance.

use maud::{Markup, PreEscaped, html};

use super::histogram::histogram;
use super::{link, page};
use crate::class::out::{self, student_folder};
use crate::class::results::{Group, Outcome, Results};
use crate::class::roster::Student;
use crate::class::state::RubricItem;
use crate::class::{counted, rounded, tables};
use crate::grade::Status;
use crate::report::words::{self, one_line};

const SORT: &str = include_str!("sort.js");

pub fn index(results: &Results, warnings: &[String], review_sheet: Option<&str>) -> String {
    let class = results.class;
    let title = match class.shard {
        Some(shard) => format!("{}, shard {shard}", class.suite),
        None => class.suite.clone(),
    };
    let mut totals: Vec<f64> = results.outcomes.iter().filter_map(Outcome::total).collect();
    totals.sort_by(f64::total_cmp);
    let body = html! {
        header {
            p.muted { "Results from " (class.platform.describe()) }
            h1 { (title) }
            (figures(results, &totals))
            p.files {
                a href="#students" { "All students" } " "
                @for name in [out::GRADES, out::CHANGES, out::FEEDBACK].into_iter().chain(review_sheet) {
                    a href=(name) { (name) } " "
                }
            }
        }
        (trouble(results, warnings))
        (queue(results, review_sheet))
        @if !totals.is_empty() {
            h2 { "Histogram of final grades" }
            (histogram(&totals, class.max()))
        }
        (groups(results))
        (identical(results))
        (table(results))
        script { (PreEscaped(SORT)) }
    };
    page(&title, "script-src 'unsafe-inline'", body)
}

/// `totals` are in order.
fn figures(results: &Results, totals: &[f64]) -> Markup {
    let (count, max) = (totals.len(), results.class.max());
    html! {
        dl.totals {
            div { dt { "Students" } dd { (results.outcomes.len()) } }
            div { dt { "Awaiting review" } dd { (results.queue().count()) } }
            @if count > 0 {
                @let median = rounded(f64::midpoint(totals[(count - 1) / 2], totals[count / 2]));
                @let mean = rounded(totals.iter().sum::<f64>() / count as f64);
                div { dt { "Median" } dd { (words::out_of(median, max)) } }
                div { dt { "Mean" } dd { (words::out_of(mean, max)) } }
            }
        }
    }
}

fn trouble(results: &Results, warnings: &[String]) -> Markup {
    html! {
        @if results.faults().next().is_some() {
            h2 { "Not graded" }
            p { "The grader or the machine failed on these students. The next run tries them again." }
            ul #faults {
                @for (student, cause) in results.faults() { li { (student.label()) ": " (cause) } }
            }
        }
        @if !warnings.is_empty() {
            h2 { "Warnings" }
            ul #warnings { @for warning in warnings { li { (one_line(warning)) } } }
        }
    }
}

fn queue(results: &Results, review_sheet: Option<&str>) -> Markup {
    html! {
        h2 { "Review queue" }
        @if let (Some(_), Some(sheet)) = (results.queue().next(), review_sheet) {
            p {
                "Open each student's page, write the points in " a href=(sheet) { (sheet) }
                ", and run the command again with " code { "--marks" } " and that file."
            }
            table #queue {
                thead { tr { th { "Student" } th { "Items" } th { "Why" } } }
                tbody { @for (student, graded) in results.queue() {
                    @let items: Vec<_> = graded.open_items().collect();
                    @for alike in items.chunk_by(|one, other| one.reason == other.reason) {
                        tr {
                            td { (student_link(student)) }
                            td { (codes(alike.iter().map(|item| &item.id))) }
                            td { (alike[0].reason.as_deref().unwrap_or_default()) }
                        }
                    }
                } }
            }
        } @else {
            p.muted { "Nothing awaits a person." }
        }
    }
}

fn groups(results: &Results) -> Markup {
    let groups = results.groups();
    let (shared, single) = groups.split_at(groups.partition_point(|group| group.members.len() > 1));
    let item_count = results
        .class
        .rubric
        .iter()
        .filter(|item| !item.extra)
        .count();
    let card = |Group { bug, members }: &Group| {
        let kind = if bug.status == Status::Review {
            "review"
        } else {
            "fail"
        };
        html! {
            section.card.group id=(bug.id) {
                h3 { span.badge.(kind) { (counted(members.len(), "student")) } " " (bug.message) }
                p.muted {
                    code.id { (bug.id) } " · "
                    @if bug.items.len() >= item_count.max(2) { "every item" } @else { (codes(&bug.items)) }
                    @if let Some(case) = &bug.case { " · case " code { (case) } }
                    @if kind == "review" { " · for a person to decide" }
                }
                p { (student_links(members)) }
            }
        }
    };
    html! {
        h2 { "Shared bugs" }
        @if groups.is_empty() {
            p.muted { "No bugs were found." }
        } @else {
            p.muted { "A group's id can stand for all its students in a marks file. Numbers are the first student's." }
            @for group in shared { (card(group)) }
            @if !single.is_empty() {
                details open[shared.is_empty()] {
                    summary { (counted(single.len(), "bug")) " that only one student has" }
                    @for group in single { (card(group)) }
                }
            }
        }
    }
}

fn identical(results: &Results) -> Markup {
    let sets = results.identical();
    html! {
        h2 { "Identical sources" }
        @if sets.is_empty() {
            p.muted { "No two students handed in the same source." }
        } @else {
            p.muted { "Partners may hand in the same source. This changes no grade." }
            ul #identical { @for set in &sets { li { (student_links(set)) } } }
        }
    }
}

fn table(results: &Results) -> Markup {
    let has_late = results
        .class
        .students()
        .any(|student| student.late.is_some());
    let has_time = results
        .class
        .students()
        .any(|student| student.submitted_at.is_some());
    let rubric = &results.class.rubric;
    html! {
        h2 { "Students" }
        div.scrolls tabindex="0" { table #students {
            thead { tr {
                @for title in ["Name", "Id", "Status"] { th { button { (title) } } }
                th.number { button { "Total" } }
                @if has_late { th { button { "Late" } } }
                @if has_time { th { button { "Submitted" } } }
                @for item in rubric {
                    th.item title=(one_line(&format!("{} ({})", item.title, item.points))) { button { (item.id) } }
                }
            } }
            tbody { @for outcome in &results.outcomes { tr {
                @let student = outcome.student;
                td { @if outcome.graded().is_some() { (student_link(student)) } @else { (student.name) } }
                td { (student.id) }
                td { span.badge.(outcome.status()) { (outcome.status()) } }
                td.number { strong { (tables::cell(outcome.total())) } }
                @if has_late { td { (tables::late(outcome)) } }
                @if has_time { td { (one_line(student.submitted_at.as_deref().unwrap_or_default())) } }
                @for item in rubric { (item_cell(outcome, item)) }
            } } }
        } }
    }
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

fn student_link(student: &Student) -> Markup {
    let page = link(&format!("{}/review.html", student_folder(&student.key)));
    html! { a href=(page) title=(student.id) { (student.name) } }
}

fn student_links(students: &[&Student]) -> Markup {
    html! { @for (at, student) in students.iter().enumerate() { @if at > 0 { " · " } (student_link(student)) } }
}

fn codes<'a>(ids: impl IntoIterator<Item = &'a String>) -> Markup {
    html! { @for (at, id) in ids.into_iter().enumerate() { @if at > 0 { ", " } code { (id) } } }
}
