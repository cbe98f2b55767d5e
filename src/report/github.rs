//! What GitHub Actions reads: annotations, a step summary and outputs.

use std::path::Path;

use maud::html;

use super::terminal::{self, Look};
use super::{inert, words};
use crate::error::Exit;
use crate::grade::{Location, Report, Status};

/// The runner drops a step's annotations after this many of one kind.
const EACH_KIND: usize = 10;
/// The runner's limit is 4,096 characters, which is never fewer bytes.
const MESSAGE_LIMIT: usize = 4000;
/// A summary over 1 MiB is dropped whole.
const SUMMARY_LIMIT: usize = 900 << 10;
const FINDING_LIMIT: usize = 16 << 10;

struct Annotation {
    kind: &'static str,
    title: String,
    message: String,
    location: Option<Location>,
}

/// Workflow commands, a line each. `sources` is the submission's folder within the repository.
pub fn annotations(report: &Report, sources: Option<&Path>) -> String {
    let all = collect(report);
    let mut commands = String::new();
    for kind in ["error", "warning", "notice"] {
        let wanted: Vec<_> = all.iter().filter(|one| one.kind == kind).collect();
        let shown = match wanted.len() {
            count @ ..=EACH_KIND => count,
            _ => EACH_KIND - 1,
        };
        for annotation in &wanted[..shown] {
            commands += &annotation.command(sources);
        }
        if shown < wanted.len() {
            let rest = wanted.len() - shown;
            commands += &format!("::{kind} title=More::{rest} more are in the log.\n");
        }
    }
    commands
}

fn collect(report: &Report) -> Vec<Annotation> {
    let kind_of = |item| match words::standing(item).0 {
        Status::Fail => "error",
        Status::Review => "warning",
        Status::Pass | Status::Skipped => "notice",
    };
    let mut all = vec![Annotation {
        kind: "notice",
        title: format!("Earned {}", words::out_of(report.score, report.max)),
        message: words::verdict(report),
        location: None,
    }];
    all.extend(words::causes(report).iter().map(|cause| Annotation {
        kind: kind_of(cause.items[0]),
        title: cause.title(),
        message: terminal::finding(&cause.finding, Look::PLAIN),
        location: cause.finding.place(),
    }));
    let unexplained = report.items.iter().filter(|item| item.findings.is_empty());
    let open = unexplained.filter(|item| kind_of(item) != "notice");
    all.extend(open.map(|item| Annotation {
        kind: kind_of(item),
        title: words::title(item),
        message: format!("{}\n{}", words::points(item), terminal::item_text(item)),
        location: None,
    }));
    all.extend(report.notes.iter().map(|note| Annotation {
        kind: "notice",
        title: "Note".into(),
        message: words::note(note),
        location: note.location.clone(),
    }));
    all
}

impl Annotation {
    fn command(&self, sources: Option<&Path>) -> String {
        let mut properties = Vec::new();
        if let Some((location, folder)) = self.location.as_ref().zip(sources) {
            let file = folder.join(&location.file);
            properties.push(format!("file={}", property(&file.to_string_lossy())));
            if location.line > 0 {
                properties.push(format!("line={}", location.line));
            }
        }
        properties.push(format!("title={}", property(&self.title)));
        let message = words::capped(&inert(self.message.trim()), MESSAGE_LIMIT);
        let (kind, properties) = (self.kind, properties.join(","));
        format!("::{kind} {properties}::{}\n", data(&message))
    }
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    let text = data(&inert(&words::one_line(text)));
    text.replace(':', "%3A").replace(',', "%2C")
}

/// For `$GITHUB_STEP_SUMMARY`. Each block is HTML on one line, inside which Markdown is off.
pub fn step_summary(report: &Report) -> String {
    let score = words::out_of(report.score, report.max);
    let mut blocks = vec![
        html! { h2 { (words::one_line(&report.suite)) ": " (score) } },
        html! { pre { (words::capped(&words::overview(report), FINDING_LIMIT)) } },
        html! {
            table {
                tr { th { "Result" } th { "Item" } th { "Points" } }
                @for item in &report.items {
                    tr {
                        td { (symbol(words::standing(item).0)) " " (words::standing(item).1) }
                        td {
                            (words::title(item))
                            @for remark in words::remarks(item) { br; sub { (remark) } }
                        }
                        td align="right" { (words::points(item)) }
                    }
                }
            }
        },
    ];
    blocks.extend(words::causes(report).iter().map(|cause| {
        let text = terminal::finding(&cause.finding, Look::PLAIN);
        html! {
            h3 { (symbol(words::standing(cause.items[0]).0)) " " (cause.title()) }
            pre { (words::capped(&text, FINDING_LIMIT)) }
        }
    }));
    let mut summary = String::new();
    for block in blocks {
        let line = block.into_string().replace('\n', "&#10;");
        if summary.len() + line.len() > SUMMARY_LIMIT {
            return summary + "The rest is in the log.\n";
        }
        summary += &line;
        summary += "\n\n";
    }
    summary
}

fn symbol(status: Status) -> &'static str {
    match status {
        Status::Pass => "✅",
        Status::Fail => "❌",
        Status::Review => "🔍",
        Status::Skipped => "➖",
    }
}

/// For `$GITHUB_OUTPUT`. No value holds a student's text.
pub fn step_outputs(report: &Report, exit: Exit) -> String {
    let result = match exit {
        Exit::Passed => "pass",
        Exit::Review => "review",
        _ => "fail",
    };
    format!(
        "score={}\nmax={}\nawaiting-review={}\nnot-graded={}\nextra-credit={}\nresult={result}\n",
        report.score, report.max, report.awaiting_review, report.not_graded, report.extra_credit
    )
}
