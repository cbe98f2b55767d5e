//! `grades.csv`, and the sheet for markers to fill in.

use crate::class::out::student_folder;
use crate::class::results::Results;
use crate::class::sheet::{Table, cell};
use crate::grade::{AdjustmentKind, Status};

const BEFORE_ITEMS: [&str; 2] = ["id", "name"];
const AFTER_ITEMS: [&str; 14] = [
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
    "late_penalty",
    "adjustment",
    "total_override",
];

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
        let (student, graded) = (&outcome.student, outcome.graded());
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
            student.late_in_words().into(),
            student.submitted_at.clone().unwrap_or_default(),
            graded.map(|graded| graded.hash()).unwrap_or_default(),
            graded
                .map(|_| student_folder(&student.key))
                .unwrap_or_default(),
        ]);
        row.extend(
            AdjustmentKind::ALL
                .map(|kind| cell(report.and_then(|report| report.adjusted_by(kind)))),
        );
        table.row(row);
    }
    table.into_bytes()
}

/// A row for each open review, and then for extra credit that a person may award. `None` if there are none.
pub fn review(results: &Results) -> Option<Vec<u8>> {
    let rubric = &results.class.rubric;
    let mut rows = Vec::new();
    for (student, graded) in results.graded() {
        let skipped = graded
            .report
            .items
            .iter()
            .filter(|item| item.status == Status::Skipped);
        let optional = skipped.filter(|item| {
            rubric
                .iter()
                .any(|known| known.id == item.id && known.manual)
        });
        let optional = optional.map(|item| {
            (
                true,
                (&*item.id, "Optional: leave it blank to award nothing."),
            )
        });
        let open = graded
            .open_questions()
            .into_iter()
            .map(|question| (false, question));
        for (is_optional, (id, question)) in open.chain(optional) {
            let max = graded
                .machine
                .item(id)
                .map_or(graded.report.max, |item| item.max);
            // The key, unlike a long number, comes back from a spreadsheet as it went in.
            let row = [
                &*student.key,
                id,
                "",
                &max.to_string(),
                "",
                question,
                &graded.hash(),
            ];
            rows.push((is_optional, row.map(String::from)));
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
