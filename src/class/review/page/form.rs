//! The fields for points and a comment, with the keys that fill them.

use maud::{Markup, html};

use crate::class::counted;
use crate::class::marks::Mark;
use crate::class::results::Graded;
use crate::class::review::desk::Desk;
use crate::class::review::queue::{Queue, Subject};
use crate::class::sheet::cell;
use crate::grade::AdjustmentKind;

const MOST_COMMENTS: usize = 30;

/// `student` is `None` for a bug group.
pub fn form(desk: &Desk, subject: &Subject, student: Option<(&Graded, &Queue)>) -> Markup {
    let class = &desk.results.class;
    let max = class
        .rubric
        .iter()
        .find(|item| item.id == subject.item)
        .map(|item| item.points);
    let own = desk.marks_on(subject);
    let only = own.first().filter(|_| own.len() == 1);
    let question = student.and_then(|(_, queue)| queue.question_of(subject));
    let others = question.map_or(0, |question| {
        question.others_unmarked(&subject.student).count()
    });
    let [previous, next] = student
        .map(|(_, queue)| queue.neighbours(subject))
        .unwrap_or_default();
    let label = |name: &str, key: &str| html! { (name) " " kbd { (key) } };
    html! {
        form #mark autocomplete="off" data-student=(subject.student) data-group=(subject.group) data-item=(subject.item)
            data-version=(desk.version(subject)) data-link=(subject.link()) data-max=(max.unwrap_or(class.max())) {
            div.fields {
                label.points {
                    span { "Points" @if let Some(max) = max { " of " (max) } }
                    input #points inputmode=[max.map(|_| "decimal")] value=(cell(only.and_then(|mark| mark.points)));
                }
                label.comment {
                    span { (label("Comment for the student", "c")) }
                    input #comment list="comments" value=[only.and_then(|mark| mark.comment.as_deref())];
                }
                button.save { (label("Save", "Enter")) }
            }
            datalist #comments {
                @for mark in comments(desk, &subject.item) {
                    option value=[&mark.comment] data-points=(cell(mark.points)) {}
                }
            }
            @if others > 0 {
                label.all {
                    input #for-all type="checkbox" data-key="a";
                    " " (label(&format!("Also for the {} with this question and no mark", counted(others, "other")), "a"))
                }
            }
            p.effect {
                (meaning(desk, subject, student.map(|(graded, _)| graded)))
                @if let Some((graded, _)) = student { " " (total(desk, subject, graded, &own)) }
            }
            @for mark in &own { p.muted.earlier { (attribution(mark)) } }
            p #error role="alert" {}
            div.keys {
                @if max.is_some() { button type="button" data-key="f" { (label("Full", "f")) } }
                button type="button" data-key="n" { (label("None", "n")) }
                button type="button" data-key="r" { (label("Reuse a comment", "r")) }
                @if !own.is_empty() { button type="button" data-key="x" { (label("Remove", "x")) } }
                button type="button" data-key="u" { (label("Undo", "u")) }
                @if let Some(previous) = previous { a data-key="k" href=(previous.link()) { (label("Previous", "k")) } }
                @if let Some(next) = next { a data-key="j" href=(next.link()) { (label("Next", "j")) } }
            }
        }
    }
}

/// Those given on this item, the newest first.
fn comments<'a>(desk: &'a Desk, item: &str) -> Vec<&'a Mark> {
    let mut distinct: Vec<&Mark> = Vec::new();
    for mark in desk
        .results
        .marks
        .iter()
        .rev()
        .filter(|mark| mark.item == item && mark.comment.is_some())
    {
        if distinct.len() < MOST_COMMENTS
            && distinct.iter().all(|known| known.comment != mark.comment)
        {
            distinct.push(mark);
        }
    }
    distinct
}

fn meaning(desk: &Desk, subject: &Subject, graded: Option<&Graded>) -> String {
    let found = graded.and_then(|graded| graded.machine.item(&subject.item));
    match (desk.results.class.adjustment_named(&subject.item), found) {
        (Some(AdjustmentKind::Late), _) => "A mark replaces the late penalty, and 0 waives it.".into(),
        (Some(AdjustmentKind::Adjustment), _) => "A mark is added to the total, and may be negative.".into(),
        (Some(AdjustmentKind::Total), _) => "A mark replaces the whole total, and settles any open review.".into(),
        (None, Some(found)) => format!("A mark replaces the item's score; the grader gave {}.", found.score),
        (None, None) => "A mark replaces the item's score for everyone in the group who has no mark of their own.".into(),
    }
}

/// The script shows `rest + factor * points` as the points are typed.
fn total(desk: &Desk, subject: &Subject, graded: &Graded, own: &[&Mark]) -> Markup {
    let (report, sum) = (&graded.report, graded.report.running_sum());
    let fixed = report.adjusted_by(AdjustmentKind::Total);
    let (rest, factor) = match (desk.results.class.adjustment_named(&subject.item), fixed) {
        (Some(AdjustmentKind::Total), _) => (0.0, 1),
        (_, Some(total)) => (total, 0),
        (Some(AdjustmentKind::Late), _) => (
            sum + report.adjusted_by(AdjustmentKind::Late).unwrap_or(0.0),
            -1,
        ),
        (Some(AdjustmentKind::Adjustment), _) => (
            sum - own.iter().filter_map(|mark| mark.points).sum::<f64>(),
            1,
        ),
        (None, None) => (sum - graded.points(&subject.item).unwrap_or(0.0), 1),
    };
    let others = graded
        .open_questions()
        .iter()
        .filter(|(id, _)| *id != subject.item)
        .count();
    html! {
        strong {
            "Total: " (fixed.unwrap_or(sum.max(0.0)))
            output #total data-rest=(rest) data-factor=(factor) {}
            " / " (report.max)
        }
        @if others > 0 { ", with " (counted(others, "other review")) " open." }
    }
}

fn attribution(mark: &Mark) -> String {
    let mut said = mark
        .points
        .map_or("A comment".into(), |points| format!("Marked {points}"));
    for (word, fact) in [
        ("by", &mark.marker),
        ("at", &mark.time),
        ("in", &mark.place),
    ] {
        if !fact.is_empty() {
            said += &format!(" {word} {fact}");
        }
    }
    said + "."
}
