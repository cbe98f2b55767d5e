//! The report as text: the items, what went wrong, notes, and the totals last, where the eye rests.

mod look;
mod replay;
mod sides;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

pub use look::Look;
use look::{BOLD, CYAN, DIM, GREEN, RED, style_of};
pub use replay::{Replay, replay};

use super::{inert, words};
use crate::grade::{Finding, ItemReport, Pointer, Report, Status};
use crate::screen::printable;

const PLAIN: Style = Style::new();

pub fn terminal(report: &Report, look: Look) -> String {
    let heading = format!(
        "{} {}\n",
        look.paint(BOLD, &words::one_line(&report.submission)),
        look.paint(DIM, &format!("({})", words::one_line(&report.suite)))
    );
    let mut blocks = vec![heading, items(report, look)];
    for cause in words::causes(report) {
        let (status, label) = words::standing(cause.items[0]);
        let heading = rule(look, status, label, &cause.title());
        blocks.push(format!("{heading}\n{}", finding(&cause.finding, look)));
    }
    for (heading, entries) in words::lists(report) {
        let entries = entries
            .iter()
            .map(|entry| look.hanging("  - ", PLAIN, entry));
        blocks.push(look.hanging("", BOLD, heading) + &entries.collect::<String>());
    }
    blocks.push(totals(report, look));
    blocks.retain(|block| !block.is_empty());
    inert(&blocks.join("\n"))
}

/// One item's remarks and findings, for the formats that hold plain text.
pub(super) fn item_text(item: &ItemReport) -> String {
    let remarks = words::remarks(item).into_iter().map(|line| line + "\n");
    let findings = item.findings.iter().map(|one| finding(one, Look::PLAIN));
    remarks.chain(findings).collect::<Vec<_>>().join("\n")
}

fn items(report: &Report, look: Look) -> String {
    let points = report.items.iter().map(words::points);
    let widest = points.map(|points| points.len()).max().unwrap_or(0);
    let mut table = String::new();
    for item in &report.items {
        let (status, label) = words::standing(item);
        let label = match status {
            Status::Fail | Status::Review => label.to_uppercase(),
            Status::Pass | Status::Skipped => label.to_owned(),
        };
        let label = look.paint(style_of(status), &format!("{label:7}"));
        let lead = format!("  {label} {:>widest$}  ", words::points(item));
        table += &look.hanging(&lead, PLAIN, &words::title(item));
        for remark in words::remarks(item) {
            table += &look.hanging(&" ".repeat(widest + 14), DIM, &remark);
        }
    }
    table
}

fn rule(look: Look, status: Status, label: &str, title: &str) -> String {
    let text = format!("── {}: {title} ", label.to_uppercase());
    let rest = look.width().min(72).saturating_sub(text.width());
    let line = text + &"─".repeat(rest);
    look.hanging("", style_of(status), line.trim_end())
}

pub(super) fn finding(finding: &Finding, look: Look) -> String {
    let lead = |label| lead(look, label);
    let mut facts = String::new();
    if let Some(cost) = words::cost(finding) {
        facts += &look.hanging(&lead("Cost:"), PLAIN, &cost);
    }
    if let Some(location) = &finding.location {
        facts += &look.hanging(&lead("Where:"), CYAN, &words::place(location));
    }
    if !finding.inputs.is_empty() {
        let typed: Vec<_> = finding
            .inputs
            .iter()
            .map(|line| words::typed(line))
            .collect();
        facts += &look.hanging(&lead("Typed:"), PLAIN, &typed.join(", "));
    }
    let mut advice = String::new();
    if let Some(hint) = &finding.hint {
        advice += &look.hanging(&lead("Hint:"), PLAIN, &printable(hint));
    }
    if !finding.replay.is_empty() {
        // Never wrapped, so that it can be pasted.
        let command = look.paint(CYAN, &words::one_line(&finding.replay));
        advice += &format!("{}{command}\n", lead("Replay:"));
    }
    let message = look.hanging("   ", BOLD, &printable(&finding.message));
    let sides = sides::sides(look, &finding.expected, &finding.actual);
    let mut blocks = vec![
        message,
        facts,
        sides,
        pointer(&finding.pointer, look),
        advice,
    ];
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

/// Source is never wrapped.
fn pointer(pointer: &Pointer, look: Look) -> String {
    let mut text = String::new();
    for (rank, suspect) in pointer.suspects.iter().enumerate() {
        let label = if rank == 0 { "Check:" } else { "Or:" };
        text += &look.hanging(&lead(look, label), CYAN, &words::suspect(suspect));
        for (number, line) in words::excerpt(suspect) {
            let (mark, style) = if number == suspect.line {
                ('>', BOLD)
            } else {
                (' ', DIM)
            };
            let line = format!("{mark} {number:>4} | {line}");
            text += &format!("{:11}{}\n", "", look.paint(style, line.trim_end()));
        }
    }
    if let Some(edit) = &pointer.edit {
        text += &look.hanging(&lead(look, "Edit:"), PLAIN, &words::edit(edit));
        for (sign, style, lines) in [('-', RED, &edit.before), ('+', GREEN, &edit.after)] {
            for line in lines.lines().filter(|line| !line.trim().is_empty()) {
                let line = format!("{sign} {}", words::one_line(line.trim()));
                text += &format!("{:11}{}\n", "", look.paint(style, &line));
            }
        }
    }
    text
}

fn lead(look: Look, label: &str) -> String {
    format!("   {} ", look.paint(DIM, &format!("{label:7}")))
}

fn totals(report: &Report, look: Look) -> String {
    let mut text = String::new();
    for (index, (label, points)) in words::totals(report).into_iter().enumerate() {
        let style = if index == 0 { BOLD } else { PLAIN };
        text += &look.paint(style, &format!("{label:16} {points}"));
        text.push('\n');
    }
    text + "\n" + &look.hanging("", PLAIN, &words::verdict(report))
}
