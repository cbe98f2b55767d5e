//! What people decide: read from their sheets, and laid over the machine's results.

mod read;
mod settle;

use serde::{Deserialize, Serialize};

pub use read::read;
pub use settle::{Decision, FirstSeen, Marking, apply};

/// Without a letter in front, a spreadsheet takes some hashes for numbers.
const HASH_PREFIX: &str = "sha-";

/// One row of a marks file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// Its file and row.
    pub place: String,
    pub target: Target,
    pub item: String,
    /// `None` for a comment alone, which settles nothing.
    pub points: Option<f64>,
    pub comment: Option<String>,
    /// The start of the hash of the submission that was looked at.
    pub submission: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// By key.
    Student(String),
    Group(String),
}

/// A submission's hash, as sheets and pages show it.
pub fn short_hash(hash: &str) -> String {
    format!("{HASH_PREFIX}{}", hash.get(..12).unwrap_or(hash))
}
