//! The middle of the marking page. Each screen comes with its title.

use maud::{Markup, html};

use super::form::form;
use super::title_of;
use crate::class::out::{self, source_folder, student_folder};
use crate::class::pages::link;
use crate::class::pages::source::Files;
use crate::class::results::{Graded, Group};
use crate::class::review::desk::Desk;
use crate::class::review::queue::{self, Queue, Subject};
use crate::class::review::trial;
use crate::class::roster::Student;
use crate::class::sheet::{cell, values};
use crate::class::state::Record;
use crate::class::{counted, stored_suite};
use crate::error::Result;
use crate::grade::{AdjustmentKind, Finding, Report};
use crate::report::html::{badge, evidence, finding, prose};
use crate::report::words;

type Screen = (String, Markup);

/// Completes `subject`, which may hold a name as it was typed, and no item.
pub fn student(desk: &Desk, queue: &Queue, subject: &mut Subject) -> Result<Screen> {
    let class = &desk.results.class;
    let (student, graded) = match desk.student(&subject.student) {
        Ok(found) => found,
        Err(_) => match &matching(desk, &subject.student)[..] {
            [only] => *only,
            several => return Ok(choice(&subject.student, several)),
        },
    };
    subject.student.clone_from(&student.key);
    if graded.machine.item(&subject.item).is_none()
        && class.adjustment_named(&subject.item).is_none()
    {
        let open = graded.open_questions().first().map(|(id, _)| *id);
        let first = graded.report.items.first().map(|item| &*item.id);
        subject.item = open.or(first).unwrap_or_default().to_owned();
    }
    // A run that is grading the student again may have taken the stored result away.
    let stored = Record::load(&desk.root, &student.key)?;
    let report = &stored.as_ref().unwrap_or(&graded.machine.record).report;
    let findings = findings_on(report, &subject.item);
    let is_manual = class
        .rubric
        .iter()
        .any(|item| item.id == subject.item && item.manual);
    let question = queue::asked(graded, &subject.item, is_manual).map(|(text, _)| text);
    let folder = source_folder(&student.key);
    let files = Files::read(&desk.root.join(&folder))?;
    let place = findings
        .iter()
        .find_map(Finding::place)
        .or_else(|| files.definition(&subject.item))
        // An item such as `move_random` is about the function `move`.
        .or_else(|| files.definition(subject.item.rsplit_once('_')?.0));
    let title = title_of(class, &subject.item);
    let screen = html! {
        div.decision {
            h1 { (title) " " span.muted { "· " (student.label()) } }
            @if let Some(question) = question { p #question .lines { (prose(question)) } }
            (form(desk, subject, Some((graded, queue))))
        }
        div.panes {
            section.run {
                @for (at, found) in findings.iter().enumerate() {
                    // The question has said it, and the marker's page has no use for the command.
                    @let message = if question == Some(&found.message) { String::new() } else { found.message.clone() };
                    (finding(&Finding { message, replay: String::new(), ..(*found).clone() }, &format!("finding-{at}")))
                }
                (files.attachments(&folder))
                (trial_box(desk))
                (rubric(desk, student, graded, &subject.item))
                @if !report.notes.is_empty() {
                    h2 { "Notes" }
                    ul { @for note in &report.notes { li.lines { (prose(&words::note(note))) } } }
                }
            }
            section.code {
                h2 { "Source" @if let Some(place) = &place { " " code.muted { (words::place(place)) } } }
                div #source tabindex="-1" { (files.highlighted(place.as_ref())) }
            }
        }
    };
    Ok((format!("{title}: {}", student.name), screen))
}

/// In full, even where an earlier item has the explanation.
fn findings_on(report: &Report, item: &str) -> Vec<Finding> {
    let mut causes = words::causes(report);
    causes.retain(|cause| cause.items.iter().any(|own| own.id == item));
    causes.into_iter().map(|cause| cause.finding).collect()
}

fn matching<'a>(desk: &'a Desk, typed: &str) -> Vec<(&'a Student, &'a Graded)> {
    let words = values::words(typed);
    let has_all = |(student, _): &(&Student, _)| {
        let label = values::fold(&student.label());
        words.iter().all(|word| label.contains(word))
    };
    desk.results.graded().filter(has_all).collect()
}

fn choice(typed: &str, students: &[(&Student, &Graded)]) -> Screen {
    let title = format!(
        "{} named like \"{}\"",
        counted(students.len(), "student"),
        words::one_line(typed)
    );
    let screen = html! {
        h1 { (title) }
        ul { @for (student, _) in students { li { a href=(Subject::of(student, "").link()) { (student.label()) } } } }
    };
    (title, screen)
}

fn trial_box(desk: &Desk) -> Markup {
    let suite = stored_suite::load(&desk.root, &desk.results.class.suite).ok();
    let cases: Vec<&str> = suite
        .iter()
        .flat_map(trial::settings)
        .map(|(name, _)| name)
        .collect();
    html! {
        form #trial autocomplete="off" {
            h2 { "Try it" }
            pre #terminal hidden tabindex="0" role="log" {}
            div.fields {
                button #start type="button" data-key="t" { "Start the program " kbd { "t" } }
                @if !cases.is_empty() {
                    select #case aria-label="Arguments and files" {
                        @for name in cases { option value=(name) { "as in " (name) } }
                        option value="" { "with no arguments or files" }
                    }
                }
                input #line hidden aria-label="A line for the program" placeholder="Type a line; Esc leaves";
                button hidden {}
            }
            p #ending .muted role="status" {}
        }
    }
}

fn rubric(desk: &Desk, student: &Student, graded: &Graded, current: &str) -> Markup {
    let class = &desk.results.class;
    let entry = |id: &str| {
        html! {
            a href=(Subject::of(student, id).link()) aria-current=[(id == current).then_some("page")] { (title_of(class, id)) }
        }
    };
    let report = link(&format!("{}/report.html", student_folder(&student.key)));
    html! {
        h2 { "Rubric " a.aside href=(report) { "the student's report" } }
        table.items #rubric {
            @for item in &graded.report.items {
                tr { td { (badge(item)) } td { (entry(&item.id)) } td.number { (words::points(item)) } }
            }
            @for kind in AdjustmentKind::ALL.into_iter().filter(|kind| class.adjustment_named(kind.name()).is_some()) {
                tr {
                    td {}
                    td { (entry(kind.name())) @if let Some(one) = graded.report.adjustment(kind) { p.muted { (one.reason) } } }
                    td.number { (cell(graded.report.adjusted_by(kind))) }
                }
            }
        }
    }
}

pub fn group(desk: &Desk, subject: &mut Subject) -> Screen {
    let groups = desk.results.groups();
    let Some(Group {
        bug,
        example,
        members,
    }) = groups.iter().find(|group| group.bug.id == subject.group)
    else {
        return (
            "No such group".into(),
            html! { h1 { "Nobody is in this group now" } },
        );
    };
    if !bug.items.contains(&subject.item) {
        subject.item = bug.items.first().cloned().unwrap_or_default();
    }
    let class = &desk.results.class;
    let title = format!(
        "{} · {} with one bug",
        title_of(class, &subject.item),
        counted(members.len(), "student")
    );
    let is_member =
        |(_, graded): &(_, &Graded)| graded.machine.bugs.iter().any(|own| own.id == bug.id);
    let screen = html! {
        div.decision {
            h1 { (title) }
            p #question { (prose(&bug.message)) }
            (form(desk, subject, None))
        }
        div.panes {
            section {
                @if bug.items.len() > 1 {
                    p { "It also costs: " @for item in bug.items.iter().filter(|item| **item != subject.item) {
                        a href=(Subject { item: item.clone(), ..subject.clone() }.link()) { (title_of(class, item)) } ". "
                    } }
                }
                @if let (student, Some(found)) = example { h2 { "Example, from " (student.name) } (evidence(found)) }
            }
            section {
                table #members {
                    thead { tr { th { "Student" } th.number { "Item" } th.number { "Total" } } }
                    @for (student, graded) in desk.results.graded().filter(is_member) { tr {
                        @let shared = graded.machine.bugs.iter().filter(|own| own.items.contains(&subject.item)).count();
                        td {
                            a href=(Subject::of(student, &subject.item).link()) { (student.name) }
                            @if shared > 1 { span.muted { " has another bug in this item, which the mark covers too" } }
                        }
                        td.number { (cell(graded.points(&subject.item))) }
                        td.number { (cell(graded.report.final_grade())) }
                    } }
                }
            }
        }
    };
    (title, screen)
}

pub fn finished(desk: &Desk) -> Screen {
    let results = &desk.results;
    let gradebook = results
        .class
        .gradebook
        .as_ref()
        .map(|_| (out::GRADEBOOK, "to upload"));
    let files = [
        (out::FEEDBACK, "to hand back"),
        (out::GRADES, "with every item"),
    ];
    let screen = html! {
        h1 { "Nothing awaits a person" }
        p { (counted(results.graded().count(), "student")) " with a final grade, and " (results.faults().count()) " not graded." }
        ul { @for (name, purpose) in gradebook.into_iter().chain(files) { li { a href=(name) { (name) } ", " (purpose) } } }
        p { "To override an item or adjust a total, find the student." }
        p #error role="alert" {}
        div.keys { button type="button" data-key="u" { "Undo " kbd { "u" } } }
        @if !desk.warnings.is_empty() {
            h2 { "Warnings" }
            ul { @for warning in &desk.warnings { li { (prose(warning)) } } }
        }
    };
    ("Nothing awaits a person".into(), screen)
}
