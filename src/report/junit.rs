//! JUnit XML: one test case for each rubric item.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::inert::inert_markup;
use super::terminal::item_text;
use super::words;
use crate::error::{Context, Result};
use crate::grade::{ItemReport, Report, Status};

const TEXT_LIMIT: usize = 64 << 10;

pub fn junit(report: &Report) -> Result<String> {
    let name = words::one_line(&report.suite);
    let time = Duration::try_from_secs_f64(report.stats.seconds).unwrap_or_default();
    let mut suite = TestSuite::new(&name);
    suite.set_time(time);
    suite.add_test_cases(report.items.iter().map(|item| test_case(&name, item)));
    for (property, points) in [
        ("score", report.score),
        ("max", report.max),
        ("awaiting_review", report.awaiting_review),
        ("not_graded", report.not_graded),
        ("extra_credit", report.extra_credit),
    ] {
        suite.add_property((property, points.to_string().as_str()));
    }
    suite.set_system_out(words::capped(&words::overview(report), TEXT_LIMIT));
    let mut document = quick_junit::Report::new(words::one_line(&report.submission));
    document.set_time(time).add_test_suite(suite);
    let xml = document.to_string().or_machine("write JUnit XML")?;
    Ok(inert_markup(&xml))
}

fn test_case(suite: &str, item: &ItemReport) -> TestCase {
    let (standing, label) = words::standing(item);
    let points = words::points(item);
    // GitLab shows only the text, and Jenkins puts the message first.
    let text = words::capped(
        &format!("{label}: {points}\n\n{}", item_text(item)),
        TEXT_LIMIT,
    );
    let mut status = match standing {
        Status::Pass => TestCaseStatus::success(),
        Status::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Review | Status::Skipped => TestCaseStatus::skipped(),
    };
    let cause = item.findings.first().map(|finding| &finding.message);
    let cause = words::one_line(cause.or(item.reason.as_ref()).unwrap_or(&item.title));
    status.set_message(words::capped(&format!("{label}, {points}: {cause}"), 1024));
    status.set_description(text.trim_end());
    // With the id, two items of one title stay apart.
    let name = format!("{}: {}", words::one_line(&item.id), words::title(item));
    let mut case = TestCase::new(name, status);
    case.set_classname(suite);
    case
}
