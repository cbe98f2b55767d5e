//! One student's page for a marker: the open questions, the transcripts, the screenshots and the source.

use std::path::Path;

use maud::{Markup, html};

use super::{page, source};
use crate::class::results::Graded;
use crate::class::roster::Student;
use crate::error::Result;
use crate::grade::{Report, Status};
use crate::report::html::{badge, finding, prose, totals};
use crate::report::words::{self, Cause};

/// `report` is the whole of what `graded` has in outline.
pub fn review(
    student: &Student,
    graded: &Graded,
    report: &Report,
    source: &Path,
) -> Result<String> {
    let causes = words::causes(report);
    let (open, settled): (Vec<_>, Vec<_>) =
        (causes.iter().enumerate()).partition(|(_, cause)| cause.items[0].status == Status::Review);
    let body = html! {
        header {
            p.muted { a href="../../index.html" { (report.suite) } " · " a href="report.html" { "the student's report" } }
            h1 { (student.label()) }
            (totals(report))
            @for sentence in words::adjustments(report) { p { (sentence) } }
            p.muted {
                "Submission " code { (graded.hash()) }
                @if student.late == Some(true) { " · late" }
                @if let Some(time) = &student.submitted_at { " · " (words::one_line(time)) }
            }
        }
        (questions(student, graded))
        @for (at, cause) in open { (card(at, cause)) }
        @if !settled.is_empty() { h2 { "Findings" } }
        @for (at, cause) in settled { (card(at, cause)) }
        (marked(graded))
        @if !report.notes.is_empty() {
            h2 { "Notes" }
            ul { @for note in &report.notes { li.lines { (prose(&words::note(note))) } } }
        }
        (source::Files::read(source)?.plain())
    };
    let title = format!("Review: {}", student.label());
    Ok(page(&title, "img-src 'self' file:", body))
}

fn questions(student: &Student, graded: &Graded) -> Markup {
    let questions = graded.open_questions();
    html! {
        @if !questions.is_empty() {
            h2 { "To decide" }
            p.muted { "In a marks file, this student is " code { (student.key) } "." }
            table #questions {
                thead { tr { th { "Item" } th { "Why" } th.number { "Earned so far" } } }
                tbody { @for (id, why) in questions { tr {
                    @let item = graded.report.items.iter().find(|item| item.id == id);
                    td { (item.map(words::title).unwrap_or_default()) " " code.muted { (id) } }
                    td { (prose(why)) }
                    td.number { (item.map(words::points).unwrap_or_default()) }
                } } }
            }
        }
    }
}

fn marked(graded: &Graded) -> Markup {
    let is_decided = |id: &String| graded.decisions.iter().any(|decision| decision.item == *id);
    let items = graded
        .report
        .items
        .iter()
        .filter(|item| is_decided(&item.id));
    let items: Vec<_> = items.collect();
    html! {
        @if !items.is_empty() {
            h2 { "Marks" }
            table { @for item in items { tr {
                td { (words::title(item)) }
                td.lines { (item.comment.as_deref().unwrap_or_default()) }
                td.number { (words::points(item)) }
            } } }
        }
    }
}

fn card(at: usize, cause: &Cause) -> Markup {
    html! {
        section.card {
            h3 { (badge(cause.items[0])) " " (cause.title()) }
            p.muted { "Case " code { (cause.finding.case) } }
            (finding(&cause.finding, &format!("finding-{at}")))
        }
    }
}
