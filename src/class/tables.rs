//! `grades.csv`, and the sheet for markers to fill in.

use super::out::student_folder;
use super::results::{Outcome, Results};
use super::sheet::Table;
use crate::grade::{ItemReport, Status};

const BEFORE_ITEMS: [&str; 2] = ["id", "name"];
const AFTER_ITEMS: [&str; 11] = [
    "score",
    "extra_credit",
    "total",
    "max",
    "awaiting_review",
    "not_graded",
    "status",
    "late",
    "submitted_at",
    "submission",
    "folder",
];

/// A number, or an empty cell.
pub fn cell(points: Option<f64>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

pub fn late(outcome: &Outcome) -> &'static str {
    outcome
        .student
        .late
        .map_or("", |late| if late { "yes" } else { "no" })
}

pub fn grades(results: &Results) -> Vec<u8> {
    let rubric = &results.class.rubric;
    let is_taken = |id: &str| BEFORE_ITEMS.contains(&id) || AFTER_ITEMS.contains(&id);
    let prefix = |id: &str| if is_taken(id) { "item:" } else { "" };
    let items = rubric
        .iter()
        .map(|item| format!("{}{}", prefix(&item.id), item.id));
    let header = BEFORE_ITEMS.map(String::from).into_iter().chain(items);
    let mut table = Table::new(header.chain(AFTER_ITEMS.map(String::from)));
    for outcome in &results.outcomes {
        let (student, graded) = (outcome.student, outcome.graded());
        let report = graded.map(|graded| &graded.report);
        let mut row = vec![student.id.clone(), student.name.clone()];
        row.extend(
            rubric
                .iter()
                .map(|item| cell(graded.and_then(|graded| graded.points(&item.id)))),
        );
        row.extend([
            cell(report.map(|report| report.score)),
            cell(report.map(|report| report.extra_credit)),
            cell(outcome.total()),
            cell(report.map(|report| report.max)),
            cell(report.map(|report| report.awaiting_review)),
            cell(report.map(|report| report.not_graded)),
            outcome.status().into(),
            late(outcome).into(),
            student.submitted_at.clone().unwrap_or_default(),
            graded.map(|graded| graded.hash()).unwrap_or_default(),
            graded
                .map(|_| student_folder(&student.key))
                .unwrap_or_default(),
        ]);
        table.row(row);
    }
    table.into_bytes()
}

/// A row for each open review, and then for extra credit that a person may award. `None` if there are none.
pub fn review(results: &Results) -> Option<Vec<u8>> {
    let is_open = |item: &ItemReport| item.status == Status::Review;
    let is_optional = |item: &ItemReport| {
        let mut rubric = results.class.rubric.iter();
        item.status == Status::Skipped && rubric.any(|known| known.id == item.id && known.manual)
    };
    let mut rows = Vec::new();
    for (student, graded) in results.graded() {
        // The key, unlike a long number, comes back from a spreadsheet as it went in.
        let items = graded.report.items.iter();
        for item in items.filter(|item| is_open(item) || is_optional(item)) {
            let question = match &item.reason {
                Some(reason) if is_open(item) => reason,
                _ => "Optional: leave it blank to award nothing.",
            };
            let (max, hash) = (item.max.to_string(), graded.hash());
            let row = [&*student.key, &item.id, "", &max, "", question, &hash];
            rows.push((!is_open(item), row.map(String::from)));
        }
    }
    rows.sort_by_key(|(is_optional, _)| *is_optional);
    let mut table = Table::new([
        "student",
        "item",
        "points",
        "max",
        "comment",
        "question",
        "submission",
    ]);
    for (_, row) in &rows {
        table.row(row);
    }
    (!rows.is_empty()).then(|| table.into_bytes())
}
