//! [`Report`] -> text, in each format. Nothing here counts points or decides what is hidden.

mod boards;
mod diff;
mod github;
mod gradescope;
pub mod html;
mod inert;
mod junit;
mod terminal;
#[cfg(test)]
mod tests;
pub mod words;

use std::path::Path;

use serde::Serialize;

pub use github::{annotations, step_outputs, step_summary};
pub use gradescope::gradescope;
pub use html::html;
pub use inert::inert;
pub use junit::junit;
pub use terminal::{Look, Replay, replay, terminal};

use crate::grade::Report;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Text for a person to read
    Terminal,
    /// Everything, for a program to read
    Json,
    /// One page, in which a student steps through each failing game
    Html,
    /// JUnit XML, for GitLab and Jenkins
    Junit,
    /// Gradescope's results.json
    Gradescope,
    /// The text, with annotations, a step summary and outputs for GitHub Actions
    Github,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn for_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            "xml" => Some(Self::Junit),
            _ => None,
        }
    }
}

pub fn json(report: &Report) -> String {
    pretty_json(report)
}

fn pretty_json(value: &impl Serialize) -> String {
    let text = serde_json::to_string_pretty(value).expect("a report's keys are all strings");
    inert::inert_json(&text) + "\n"
}
