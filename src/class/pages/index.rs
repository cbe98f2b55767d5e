//! `index.html`: the whole class at a glance.

use std::collections::{BTreeMap, HashSet};

use maud::{Markup, PreEscaped, html};

use super::histogram::histogram;
use super::page;
use super::roll::{roll, student_link};
use crate::class::groups::Bug;
use crate::class::out;
use crate::class::results::{Group, Outcome, Results};
use crate::class::roster::Student;
use crate::class::{counted, rounded};
use crate::grade::Status;
use crate::report::html::{evidence, prose};
use crate::report::words::{self, one_line};

const SCRIPT: &str = include_str!("roll.js");

pub fn index(results: &Results, warnings: &[String], review_sheet: Option<&str>) -> String {
    let class = &results.class;
    let title = match class.shard {
        Some(shard) => format!("{}, shard {shard}", class.suite),
        None => class.suite.clone(),
    };
    let mut totals: Vec<f64> = results.outcomes.iter().filter_map(Outcome::total).collect();
    totals.sort_by(f64::total_cmp);
    let groups = results.groups();
    let body = html! {
        header {
            p.muted { "Results from " (class.platform.describe()) }
            h1 { (title) }
            (figures(results, &totals))
            p.files {
                a href="#roll" { "All students" } " "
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
        (shared_bugs(results, &groups))
        (identical(results))
        (roll(results, &groups))
        script { (PreEscaped(SCRIPT)) }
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
            ul #warnings { @for warning in warnings { li { (prose(&one_line(warning))) } } }
        }
    }
}

fn queue(results: &Results, review_sheet: Option<&str>) -> Markup {
    let mut by_question: BTreeMap<(Vec<&str>, &str), Vec<&Student>> = BTreeMap::new();
    for (student, graded) in results.queue() {
        for alike in graded
            .open_questions()
            .chunk_by(|one, other| one.1 == other.1)
        {
            let items = alike.iter().map(|(id, _)| *id).collect();
            by_question
                .entry((items, alike[0].1))
                .or_default()
                .push(student);
        }
    }
    html! {
        h2 { "Review queue" }
        @if let Some(sheet) = review_sheet.filter(|_| !by_question.is_empty()) {
            p {
                "Mark these in a browser with " code { "grader review" } " and this folder. Or write the points in "
                a href=(sheet) { (sheet) } ", and run the command again with " code { "--marks" } " and that file."
            }
            table #queue {
                thead { tr { th { "Students" } th { "Items" } th { "Why" } } }
                tbody { @for ((items, why), students) in &by_question { tr {
                    td { (student_links(students)) }
                    td { (codes(items)) }
                    td { (prose(why)) }
                } } }
            }
        } @else {
            p.muted { "Nothing awaits a person." }
        }
    }
}

fn shared_bugs(results: &Results, groups: &[Group]) -> Markup {
    let (shared, single) = groups.split_at(groups.partition_point(|group| group.members.len() > 1));
    let item_count = results
        .class
        .rubric
        .iter()
        .filter(|item| !item.extra)
        .count();
    let mut open = HashSet::new();
    for (_, graded) in results.queue() {
        let questions = graded.open_questions();
        let is_open = |bug: &&Bug| {
            questions
                .iter()
                .any(|(id, _)| bug.items.iter().any(|item| item == id))
        };
        open.extend(
            graded
                .machine
                .bugs
                .iter()
                .filter(is_open)
                .map(|bug| &*bug.id),
        );
    }
    let card = |Group {
                    bug,
                    example,
                    members,
                }: &Group| {
        let kind = match bug.status {
            Status::Review if open.contains(&*bug.id) => "review",
            Status::Review => "marked",
            _ => "fail",
        };
        html! {
            section.card.group id=(bug.id) {
                h3 { span.badge.(kind) { (counted(members.len(), "student")) } " " (prose(&bug.message)) }
                p.muted {
                    code.id { (bug.id) } " · "
                    @if bug.items.len() >= item_count.max(2) { "every item" } @else { (codes(&bug.items)) }
                    @if let Some(case) = &bug.case { " · case " code { (case) } }
                    @if kind == "review" { " · for a person to decide" }
                    @if kind == "marked" { " · decided" }
                }
                (student_links(members))
                @if let (student, Some(finding)) = example {
                    details.example { summary { "Example, from " (student.name) } (evidence(finding)) }
                }
            }
        }
    };
    html! {
        h2 { "Shared bugs" }
        @if groups.is_empty() {
            p.muted { "No bugs were found." }
        } @else {
            p.muted { "A group's id can stand for all its students in a marks file. Numbers are the example's." }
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

/// A long list is folded, so that a large class stays quick to lay out.
fn student_links(students: &[&Student]) -> Markup {
    const MOST_SHOWN: usize = 30;
    let links = html! { @for (at, student) in students.iter().enumerate() { @if at > 0 { " · " } (student_link(student)) } };
    html! {
        @if students.len() > MOST_SHOWN {
            details.members { summary { (counted(students.len(), "student")) } (links) }
        } @else {
            p.members { (links) }
        }
    }
}

fn codes(ids: &[impl AsRef<str>]) -> Markup {
    html! { @for (at, id) in ids.iter().enumerate() { @if at > 0 { ", " } code { (id.as_ref()) } } }
}
