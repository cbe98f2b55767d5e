//! Phrases that every format shares.

use crate::grade::{
    AdjustmentKind, Edit, Finding, ItemReport, Location, Note, Report, Status, Suspect, rounded,
};
use crate::screen::printable;

/// `4.5 / 5`
pub fn out_of(score: f64, max: f64) -> String {
    format!("{score} / {max}")
}

/// A name or a title, safe to show and on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

pub fn title(item: &ItemReport) -> String {
    let name = if item.title.is_empty() {
        &item.id
    } else {
        &item.title
    };
    let suffix = if item.extra { " (extra credit)" } else { "" };
    one_line(name) + suffix
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Pass => "pass",
        Status::Fail => "fail",
        Status::Review => "review",
        Status::Skipped => "skipped",
    }
}

/// The status to show, and its word. Extra credit that was not earned is no failure.
pub fn standing(item: &ItemReport) -> (Status, &'static str) {
    let (shown, word) = match item.status {
        Status::Fail | Status::Review if item.extra => (Status::Skipped, "extra"),
        other => (other, status(other)),
    };
    (shown, item.marked_from.map_or(word, |_| "marked"))
}

/// What an item earned. A skipped one shows a dash, since it is not a zero.
pub fn points(item: &ItemReport) -> String {
    match item.status {
        Status::Skipped => format!("- / {}", item.max),
        _ => out_of(item.score, item.max),
    }
}

/// Why an item is skipped or in review, unless a finding says so, and what its marker wrote.
pub fn remarks(item: &ItemReport) -> Vec<String> {
    let is_new = |reason: &&String| item.findings.iter().all(|said| said.message != **reason);
    let reason = item.reason.as_ref().filter(is_new).cloned();
    let comment = item.comment.as_ref();
    let comment = comment.map(|comment| format!("Marker's comment: {comment}"));
    let remarks = reason.into_iter().chain(comment);
    remarks.map(|remark| printable(&remark)).collect()
}

/// `1.5 points (major fault: false_win)`
pub fn cost(finding: &Finding) -> Option<String> {
    let points = finding.cost?;
    let kind = finding
        .code
        .as_ref()
        .zip(finding.severity)
        .map(|(code, severity)| format!(" ({}: {})", severity.describe(), one_line(code)));
    Some(format!(
        "{points} point{}{}",
        if points == 1.0 { "" } else { "s" },
        kind.unwrap_or_default()
    ))
}

/// `board.cpp:12`
pub fn place(location: &Location) -> String {
    match location.line {
        0 => one_line(&location.file),
        line => format!("{}:{line}", one_line(&location.file)),
    }
}

/// `board.cpp:12, in draw`
pub fn suspect(suspect: &Suspect) -> String {
    let place = place(&suspect.location());
    match one_line(&suspect.function) {
        function if function.is_empty() => place,
        function => format!("{place}, in {function}"),
    }
}

/// A suspect's lines with their numbers, without the indent that they share.
pub fn excerpt(suspect: &Suspect) -> Vec<(u32, String)> {
    let spaced = |(number, text): &(u32, String)| (*number, one_line(&text.replace('\t', "    ")));
    let lines: Vec<(u32, String)> = suspect.source.iter().map(spaced).collect();
    let indents = lines
        .iter()
        .filter_map(|(_, text)| text.find(|it| it != ' '));
    let indent = indents.min().unwrap_or(0);
    let cut =
        |(number, text): (u32, String)| (number, text.get(indent..).unwrap_or_default().to_owned());
    lines.into_iter().map(cut).collect()
}

/// What was seen of an edit, before its lines.
pub fn edit(edit: &Edit) -> String {
    format!(
        "With this edit to {}:{}, the finding went away and no new one came.",
        one_line(&edit.file),
        edit.line
    )
}

pub fn note(note: &Note) -> String {
    let message = printable(&note.message);
    match &note.location {
        Some(location) => format!("{}: {message}", place(location)),
        None => message,
    }
}

/// One typed line, shown so that it stands apart from its neighbours.
pub fn typed(input: &str) -> String {
    match one_line(input) {
        line if line.is_empty() => "(Enter)".into(),
        line if line.contains([' ', ',']) => format!("\"{line}\""),
        line => line,
    }
}

/// The three totals, and any extra credit and adjustments: a label and its points.
pub fn totals(report: &Report) -> Vec<(&'static str, String)> {
    let mut totals = vec![
        ("Earned", out_of(report.score, report.max)),
        ("Awaiting review", report.awaiting_review.to_string()),
        ("Not graded", report.not_graded.to_string()),
    ];
    if report.extra_credit > 0.0 {
        totals.push(("Extra credit", format!("+{}", report.extra_credit)));
    }
    for one in &report.adjustments {
        let points = match (one.kind, one.points) {
            (_, None) => "undecided".into(),
            (AdjustmentKind::Late, Some(points)) => (0.0 - points).to_string(),
            (AdjustmentKind::Adjustment, Some(points)) => format!("{points:+}"),
            (AdjustmentKind::Total, Some(_)) => continue,
        };
        totals.push((one.kind.title(), points));
    }
    totals.extend(
        report
            .total
            .map(|total| ("Total", out_of(total, report.max))),
    );
    totals
}

/// Why the total is not the rubric's, a sentence each.
pub fn adjustments(report: &Report) -> Vec<String> {
    let said = report.adjustments.iter();
    let said = said.filter(|one| !one.reason.is_empty());
    said.map(|one| format!("{}: {}", one.kind.title(), printable(&one.reason)))
        .collect()
}

/// What the result means, and what to do next.
pub fn verdict(report: &Report) -> String {
    let count = |wanted| {
        let items = report.items.iter();
        items.filter(|item| standing(item).0 == wanted).count()
    };
    let mut sentences = Vec::new();
    match count(Status::Fail) {
        0 => {}
        1 => sentences.push("1 item needs work.".to_owned()),
        many => sentences.push(format!("{many} items need work.")),
    }
    match count(Status::Review) {
        0 => {}
        1 => sentences.push("1 item waits for a person to mark it.".into()),
        many => sentences.push(format!("{many} items wait for a person to mark them.")),
    }
    if report.adjusted_by(AdjustmentKind::Total).is_some() {
        sentences = vec!["A marker has set the total, whatever the items say.".into()];
    } else if sentences.is_empty() {
        sentences.push(match count(Status::Pass) {
            0 => "Nothing could be graded.".into(),
            _ => "Every graded item passed.".into(),
        });
    }
    if report.not_graded > 0.0 {
        let max = report.max;
        sentences.push(format!("Skipped items are left out of the {max} points."));
    }
    let mut lines = vec![sentences.join(" ")];
    lines.extend(adjustments(report));
    lines.join("\n")
}

/// All that belongs to no item, as plain text.
pub(super) fn overview(report: &Report) -> String {
    let totals = totals(report).into_iter();
    let mut text: String = totals
        .map(|(label, points)| format!("{label}: {points}\n"))
        .collect();
    text += &format!("\n{}\n", verdict(report));
    for (heading, entries) in lists(report) {
        text += &format!("\n{heading}\n- {}\n", entries.join("\n- "));
    }
    text
}

/// The notes and what was learnt, each under its heading. An empty list is left out.
pub(super) fn lists(report: &Report) -> Vec<(&'static str, Vec<String>)> {
    let notes: Vec<_> = report.notes.iter().map(note).collect();
    let learnt = report.learnt.iter().map(|fact| printable(fact)).collect();
    let mut lists = vec![
        ("Notes (they cost no points)", notes),
        ("How the grader read your program", learnt),
    ];
    lists.retain(|(_, entries)| !entries.is_empty());
    lists
}

/// A finding, and every item that it explains.
pub struct Cause<'a> {
    /// Its cost is that of all the items together.
    pub finding: Finding,
    /// Never empty, and all of one standing.
    pub items: Vec<&'a ItemReport>,
}

/// Every finding once: a program that does not compile fails each item for the same reason.
pub fn causes(report: &Report) -> Vec<Cause<'_>> {
    let mut causes: Vec<Cause> = Vec::new();
    // A mark answers the grader's question, and full marks overrule its finding.
    let is_settled = |item: &&ItemReport| {
        item.marked_from
            .is_some_and(|before| before == Status::Review || item.status == Status::Pass)
    };
    let all = || report.items.iter().flat_map(|item| &item.findings);
    for item in report.items.iter().filter(|item| !is_settled(item)) {
        for finding in &item.findings {
            let same = causes.iter_mut().find(|cause| {
                standing(cause.items[0]).0 == standing(item).0
                    && (repeats(finding, &cause.finding) || is_one_bug(finding, &cause.finding))
            });
            let is_seen = |cause: &Cause| cause.items.iter().any(|seen| seen.id == item.id);
            match same {
                Some(cause) if is_seen(cause) && !is_one_bug(finding, &cause.finding) => {}
                Some(cause) => {
                    if !is_seen(cause) {
                        cause.items.push(item);
                    }
                    let first = &mut cause.finding;
                    if !first.message.contains(&finding.message) {
                        first.message +=
                            &format!("\nThe same fix clears this too: {}", finding.message);
                        first.severity = None;
                    }
                    cause.finding.cost = cause
                        .finding
                        .cost
                        .into_iter()
                        .chain(finding.cost)
                        .reduce(|sum, cost| rounded(sum + cost));
                }
                None => causes.push(Cause {
                    // The item that explained it first may be settled.
                    finding: Finding {
                        cost: finding.cost,
                        pointer: finding.pointer.clone(),
                        ..all()
                            .find(|first| repeats(finding, first))
                            .unwrap_or(finding)
                            .clone()
                    },
                    items: vec![item],
                }),
            }
        }
    }
    causes
}

/// The scorer explains a problem once, and gives later items only its sentence.
fn repeats(later: &Finding, first: &Finding) -> bool {
    let sentence_alone = Finding {
        case: later.case.clone(),
        problem: later.problem,
        message: first.message.clone(),
        code: first.code.clone(),
        severity: first.severity,
        cost: later.cost,
        pointer: later.pointer.clone(),
        ..Finding::default()
    };
    *later == sentence_alone
}

/// Whether one edit clears both.
fn is_one_bug(one: &Finding, other: &Finding) -> bool {
    one.pointer.bug.is_some() && one.pointer.bug == other.pointer.bug
}

impl Cause<'_> {
    /// The first item's title, and how many others share the cause.
    pub fn title(&self) -> String {
        let first = title(self.items[0]);
        match self.items[1..] {
            [] => first,
            [second] => format!("{first}; {}", title(second)),
            ref others => format!("{first}, and {} more items", others.len()),
        }
    }
}

/// Cuts `text` to at most `limit` bytes, and says so.
pub(super) fn capped(text: &str, limit: usize) -> String {
    const NOTICE: &str = "\n[cut short]";
    if text.len() <= limit {
        return text.to_owned();
    }
    let end = text.floor_char_boundary(limit.saturating_sub(NOTICE.len()));
    format!("{}{NOTICE}", &text[..end])
}
