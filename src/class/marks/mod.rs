//! What people decide: read from their sheets, and laid over the machine's results.

mod adjust;
mod kept;
mod read;
mod settle;

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

pub use adjust::adjust;
pub use kept::{Change, Kept};
pub use read::{points_for, read};
pub use settle::{Decision, FirstSeen, Marking, Verdict, apply};

use super::counted;

/// Without a letter in front, a spreadsheet takes some hashes for numbers.
const HASH_PREFIX: &str = "sha-";

/// One row of a marks file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// Its file and row.
    pub place: String,
    pub target: Target,
    /// An item's id, or the name of a kind of adjustment.
    pub item: String,
    /// `None` for a comment alone, which settles nothing.
    pub points: Option<f64>,
    pub comment: Option<String>,
    /// The start of the hash of the submission that was looked at.
    pub submission: Option<String>,
    /// The points of other rows on this item, which its marker saw and overruled.
    #[serde(default)]
    pub replaces: Vec<f64>,
    #[serde(default)]
    pub marker: String,
    #[serde(default)]
    pub time: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// By key.
    Student(String),
    Group(String),
    All,
}

impl Mark {
    /// Whom and what it marks.
    pub fn subject(&self) -> (&Target, &str) {
        (&self.target, &self.item)
    }

    /// Whether two rows say the same, wherever they stand.
    fn says_as(&self, other: &Self) -> bool {
        self.subject() == other.subject()
            && (self.points, &self.comment, &self.submission)
                == (other.points, &other.comment, &other.submission)
    }
}

/// The marks of `marks.csv` and then those given to the command, less any that are overruled.
pub fn in_force(kept: &[Mark], given: &[Mark]) -> Vec<Mark> {
    let all = || kept.iter().chain(given);
    let overruling: Vec<&Mark> = all().filter(|mark| !mark.replaces.is_empty()).collect();
    let is_overruled = |mark: &Mark| {
        let names = |other: &&Mark| {
            mark.points
                .is_some_and(|points| other.replaces.contains(&points))
        };
        let mut others = overruling
            .iter()
            .filter(|other| other.subject() == mark.subject());
        mark.replaces.is_empty() && others.any(names)
    };
    all().filter(|mark| !is_overruled(mark)).cloned().collect()
}

/// A sentence for each file whose marks the last run had, and that nothing now stands in for.
pub fn left_out(last: &[Mark], now: &[Mark]) -> Vec<String> {
    let marked: HashSet<_> = now.iter().map(Mark::subject).collect();
    let mut by_file: BTreeMap<&str, usize> = BTreeMap::new();
    for mark in last.iter().filter(|mark| !marked.contains(&mark.subject())) {
        let (file, _) = mark.place.rsplit_once(" row ").unwrap_or_default();
        *by_file.entry(file).or_default() += 1;
    }
    let sentence = |(file, count)| {
        format!(
            "This run leaves out {} that the last one had from {file}. Give every file of marks on every run, or keep the rows in the results' marks.csv, which always applies.",
            counted(count, "mark")
        )
    };
    by_file.into_iter().map(sentence).collect()
}

/// A submission's hash, as sheets and pages show it.
pub fn short_hash(hash: &str) -> String {
    format!("{HASH_PREFIX}{}", hash_start(hash))
}

pub fn hash_start(hash: &str) -> &str {
    hash.get(..12).unwrap_or(hash)
}
