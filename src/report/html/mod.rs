//! The report as one page that needs no script and no other file.

mod finding;
mod player;
mod text;
mod typed;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use finding::{evidence, finding};
pub use text::prose;
pub use typed::question;

use super::inert::inert_markup;
use super::words;
use crate::grade::{ItemReport, Report};

const STYLE: &str = include_str!("style.css");
/// A second defence: were a student's text ever to escape, it could neither run nor load anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub fn html(report: &Report) -> String {
    let name = words::one_line(&report.submission);
    let head = html! { meta http-equiv="Content-Security-Policy" content=(POLICY); };
    let body = html! {
        header {
            p.muted { (words::one_line(&report.suite)) }
            h1 { (name) }
            (totals(report))
            p.lines { (prose(&words::verdict(report))) }
        }
        (findings_and_items(report))
        @for (heading, entries) in words::lists(report) {
            h2 { (heading) }
            ul { @for entry in entries { li.lines { (prose(&entry)) } } }
        }
        (provenance(report))
    };
    let score = words::out_of(report.total.unwrap_or(report.score), report.max);
    page(&format!("{score}: {name}"), head, body)
}

/// A whole document with the shared style. `head` may add styles or scripts of its own.
pub fn page(title: &str, head: Markup, body: Markup) -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (words::one_line(title)) }
                style { (PreEscaped(STYLE)) }
                (head)
            }
            body { main { (body) } }
        }
    };
    inert_markup(&document.into_string()) + "\n"
}

/// An item's status, as a coloured word.
pub fn badge(item: &ItemReport) -> Markup {
    let (_, label) = words::standing(item);
    html! { span.badge.(label) { (label) } }
}

pub fn totals(report: &Report) -> Markup {
    let grade = if report.total.is_some() {
        "Total"
    } else {
        "Earned"
    };
    html! {
        dl.totals {
            @for (label, points) in words::totals(report) {
                div.grade[label == grade] { dt { (label) } dd { (points) } }
            }
        }
    }
}

fn findings_and_items(report: &Report) -> Markup {
    let causes = words::causes(report);
    let anchor = |index: usize| format!("finding-{}", index + 1);
    let first_cause = |item: &ItemReport| {
        let explains = |cause: &words::Cause| cause.items.iter().any(|one| one.id == item.id);
        causes.iter().position(explains).map(anchor)
    };
    let card = |(index, cause): (usize, &words::Cause)| {
        html! {
            section.card id=(anchor(index)) {
                h3 { (badge(cause.items[0])) " " (prose(&cause.title())) }
                (finding(&cause.finding, &anchor(index)))
            }
        }
    };
    // Until the program builds, nothing else in the report matters.
    let stops_all =
        |(_, cause): &(usize, &words::Cause)| report.stats.runs == 0 && cause.items.len() > 1;
    let (first, rest): (Vec<_>, Vec<_>) = causes.iter().enumerate().partition(stops_all);
    html! {
        @if !first.is_empty() { h2 { "Start here" } }
        @for cause in first { (card(cause)) }
        h2 { "Rubric" }
        table.items {
            thead { tr { th { "Result" } th { "Item" } th.number { "Points" } } }
            tbody { @for item in &report.items { (row(item, first_cause(item))) } }
        }
        @if !rest.is_empty() { h2 { "What to look at" } }
        @for cause in rest { (card(cause)) }
    }
}

fn row(item: &ItemReport, anchor: Option<String>) -> Markup {
    html! {
        tr {
            td { (badge(item)) }
            td {
                @match anchor {
                    Some(anchor) => a href={ "#" (anchor) } { (prose(&words::title(item))) },
                    None => (prose(&words::title(item))),
                }
                @for remark in words::remarks(item) { p.muted.lines { (prose(&remark)) } }
            }
            td.number { (words::points(item)) }
        }
    }
}

fn provenance(report: &Report) -> Markup {
    let made = &report.provenance;
    let short = |hash: &str| hash.chars().take(12).collect::<String>();
    let facts = [
        ("grader", made.grader.clone()),
        ("compiler", made.compiler.clone().unwrap_or_default()),
        ("seed", report.seed.to_string()),
        ("suite", short(&made.suite_hash)),
        ("submission", short(&made.submission_hash)),
    ];
    let known = facts.iter().filter(|(_, value)| !value.is_empty());
    let facts: Vec<_> = known
        .map(|(name, value)| format!("{name} {value}"))
        .collect();
    html! { footer.muted { (words::one_line(&facts.join(" · "))) } }
}
