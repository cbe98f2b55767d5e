//! Gradescope's `results.json`: one test for each rubric item.

use serde::Serialize;

use super::terminal::item_text;
use super::{pretty_json, words};
use crate::grade::{ItemReport, Report, Status};

/// Gradescope states no limit, so stay well below any likely one.
const TEXT_LIMIT: usize = 16 << 10;
/// Every other format would render a student's HTML.
const TEXT: &str = "text";

#[derive(Serialize)]
struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    visibility: &'static str,
    stdout_visibility: &'static str,
    execution_time: u64,
    extra_data: ExtraData,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct ExtraData {
    max: f64,
    awaiting_review: f64,
    not_graded: f64,
    extra_credit: f64,
}

#[derive(Serialize)]
struct Test {
    name: String,
    number: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    output: String,
    tags: [String; 2],
}

pub fn gradescope(report: &Report) -> String {
    let tests = report.items.iter().zip(1..);
    pretty_json(&Results {
        score: report.score_with_extra(),
        output: words::capped(&words::overview(report), TEXT_LIMIT),
        output_format: TEXT,
        test_output_format: TEXT,
        test_name_format: TEXT,
        visibility: "visible",
        stdout_visibility: "hidden",
        execution_time: report.stats.seconds.ceil() as u64,
        extra_data: ExtraData {
            max: report.max,
            awaiting_review: report.awaiting_review,
            not_graded: report.not_graded,
            extra_credit: report.extra_credit,
        },
        tests: tests.map(|(item, number)| test(item, number)).collect(),
    })
}

fn test(item: &ItemReport, number: u32) -> Test {
    let (standing, label) = words::standing(item);
    let graded = item.status != Status::Skipped;
    // A score below `max_score` is drawn as a failure, which an open item is not.
    let (status, max_score, suffix) = match standing {
        Status::Pass if item.extra => (Some("passed"), Some(0.0), String::new()),
        Status::Pass => (Some("passed"), Some(item.max), String::new()),
        Status::Fail => (Some("failed"), Some(item.max), String::new()),
        Status::Review => (
            None,
            None,
            format!(" (awaiting review, out of {})", item.max),
        ),
        Status::Skipped if graded => (None, None, String::new()),
        Status::Skipped => (None, None, " (not graded)".into()),
    };
    Test {
        name: words::title(item) + &suffix,
        number: number.to_string(),
        score: graded.then_some(item.score),
        max_score,
        status,
        output: words::capped(&item_text(item), TEXT_LIMIT),
        tags: [words::one_line(&item.id), label.into()],
    }
}
