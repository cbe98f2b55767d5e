//! The report. Its JSON form is public: add fields, with defaults, but never rename one.

use serde::{Deserialize, Serialize};

use super::{Adjustment, Pointer};
use crate::referee::judge::Severity;

pub const SCHEMA: u32 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub schema: u32,
    pub suite: String,
    pub submission: String,
    pub seed: u64,
    /// Points earned, without extra credit.
    pub score: f64,
    /// Points that were graded or await review.
    pub max: f64,
    /// Points within `max` that a person may still award.
    pub awaiting_review: f64,
    /// Points of skipped items, which are outside `max`.
    pub not_graded: f64,
    pub extra_credit: f64,
    /// What a late policy or a marker changed, apart from the rubric.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<Adjustment>,
    /// The grade after `adjustments`, if there are any and nothing awaits a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<f64>,
    pub items: Vec<ItemReport>,
    pub notes: Vec<Note>,
    /// What the referee learnt about the program's dialect.
    pub learnt: Vec<String>,
    pub provenance: Provenance,
    pub stats: Stats,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ItemReport {
    pub id: String,
    pub title: String,
    pub status: Status,
    pub score: f64,
    pub max: f64,
    pub extra: bool,
    /// Why the item is skipped or awaits review.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What the person who marked the item wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// The status that the grader gave, if a person's mark has replaced it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marked_from: Option<Status>,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Pass,
    Fail,
    #[default]
    Review,
    Skipped,
}

/// All its text is free of control characters, apart from line breaks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    pub case: String,
    /// Which of the case's problems it tells of.
    #[serde(skip)]
    pub problem: usize,
    /// The kind of fault, if the referee diagnosed one. `grader rubric` lists the codes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    /// The points that it cost. Those of a failed item's findings add up to what the grader took off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// One plain sentence. Apart from its numbers, it is the same for everyone with this bug.
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    pub inputs: Vec<String>,
    /// For a game, a board in a fixed layout, and then perhaps a sentence.
    pub expected: String,
    pub actual: String,
    /// A command that shows the case move by move. Empty if there is nothing to replay.
    pub replay: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    #[serde(flatten)]
    pub pointer: Pointer,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub transcript: Vec<Frame>,
}

impl Finding {
    /// The one place to look first.
    pub fn place(&self) -> Option<Location> {
        let suspect = self.pointer.suspects.first();
        suspect.map(|it| it.location()).or(self.location.clone())
    }
}

/// A line that was typed, and what the program printed next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    pub input: Option<String>,
    pub output: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// Relative to the submission.
    pub file: String,
    pub line: u32,
}

/// A remark that carries no points.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

impl Note {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            location: None,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    pub grader: String,
    pub compiler: Option<String>,
    pub suite_hash: String,
    pub submission_hash: String,
}

/// The only part of a report that may differ between two runs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stats {
    pub runs: u64,
    pub exchanges: u64,
    pub seconds: f64,
}
