//! What one run leaves for the next, and for `grader report`.
//!
//! These files outlive the grader that wrote them: add fields, with defaults, but rename none.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::marks::Mark;
use super::out::{self, STATE, shown};
use super::roster::{Finder, Platform, Student};
use super::shard::Shard;
use crate::error::{Context, Error, Result};
use crate::grade::{AdjustmentKind, Report};
use crate::output;
use crate::suite::{Hints, LatePolicy};

const SCHEMA: u32 = 1;

/// A class, with all that is needed of its download and its suite once it is graded.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Class {
    pub suite: String,
    pub rubric: Vec<RubricItem>,
    /// Cases whose findings read alike whatever the bug, so that only the case tells bugs apart.
    pub opaque_cases: BTreeSet<String>,
    pub setup: Setup,
    pub platform: Platform,
    pub assignment: Option<String>,
    /// Everyone in the download, in this shard or not.
    pub roster: Vec<Student>,
    /// The roster lists Moodle's groups, whose ids are not participant numbers.
    pub is_of_teams: bool,
    pub left_out: Vec<String>,
    pub shard: Option<Shard>,
    /// Why the grader failed on these students, by key.
    pub faults: BTreeMap<String, String>,
    /// From the command's own files. Those of `marks.csv` are read afresh each time.
    pub marks: Vec<Mark>,
    pub late: Option<LatePolicy>,
    pub hints: Hints,
    /// The sheet that the last run filled in, of which a copy is stored.
    pub gradebook: Option<GradebookOptions>,
    pub is_finished: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RubricItem {
    pub id: String,
    pub title: String,
    pub points: f64,
    pub extra: bool,
    pub manual: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GradebookOptions {
    #[serde(serialize_with = "as_text")]
    pub path: PathBuf,
    /// The title of the column to fill, or a part of it.
    pub column: Option<String>,
    /// Gives each student's share of the sheet's maximum, not the rubric's points.
    pub scale: bool,
}

fn as_text<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

/// All that decides a grade, besides the submission.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub suite_hash: String,
    pub seed: u64,
    pub compare: Option<String>,
    pub require_source: bool,
    pub grader: String,
    pub compiler: Option<String>,
    /// Faults have prices. Otherwise an item earns the share of its trials that passed.
    pub has_prices: bool,
    /// The lines at fault were looked for.
    pub has_hints: bool,
}

/// The machine's result for one student, before any marks.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub stamp: String,
    pub content: String,
    pub setup: Setup,
    pub source_hash: Option<String>,
    pub report: Report,
}

impl Class {
    /// The students of this shard.
    pub fn students(&self) -> impl Iterator<Item = &Student> {
        let is_own = |at| self.shard.is_none_or(|shard| shard.holds(at));
        let roster = self.roster.iter().enumerate();
        roster.filter_map(move |(at, student)| is_own(at).then_some(student))
    }

    pub fn finder(&self) -> Finder {
        let knows_participants = self.platform == Platform::Moodle && !self.is_of_teams;
        Finder::new(&self.roster, knows_participants)
    }

    /// The kind of adjustment that a mark's item names, unless the rubric has taken the name.
    pub fn adjustment_named(&self, name: &str) -> Option<AdjustmentKind> {
        let kind = AdjustmentKind::ALL
            .into_iter()
            .find(|kind| kind.name() == name);
        kind.filter(|_| self.rubric.iter().all(|item| item.id != name))
    }

    /// Canvas hides who handed in what while an assignment is graded anonymously.
    pub fn is_anonymous(&self) -> bool {
        let is_hidden = |student: &Student| student.name == "anon";
        self.platform == Platform::Canvas && self.roster.iter().all(is_hidden)
    }

    /// The rubric's points, without extra credit.
    pub fn max(&self) -> f64 {
        let items = self.rubric.iter().filter(|item| !item.extra);
        super::rounded(items.map(|item| item.points).sum())
    }

    pub fn load(root: &Path) -> Result<Option<Self>> {
        match load::<Self>(root, "class")? {
            Some(class) if class.roster.is_empty() => Err(lost(root, "class", "damaged")),
            class => Ok(class),
        }
    }

    pub fn save(&self, root: &Path) -> Result<()> {
        save(root, "class", self)
    }
}

impl Setup {
    /// What differs, each as the subject of "changed".
    pub fn differences(&self, other: &Self) -> Vec<&'static str> {
        let checks = [
            (self.suite_hash != other.suite_hash, "the suite"),
            (self.seed != other.seed, "the seed"),
            (self.compare != other.compare, "--compare"),
            (
                self.require_source != other.require_source,
                "--no-require-source",
            ),
            (self.has_prices != other.has_prices, "the scoring scheme"),
            (self.has_hints != other.has_hints, "--no-hints"),
            (self.grader != other.grader, "the grader's version"),
            (self.compiler != other.compiler, "the compiler"),
        ];
        let differing = checks.into_iter().filter(|(differs, _)| *differs);
        differing.map(|(_, what)| what).collect()
    }
}

impl Record {
    pub fn load(root: &Path, key: &str) -> Result<Option<Self>> {
        load_or_redo(root, &format!("results/{key}"))
    }

    /// For a student whom the class lists as graded.
    pub fn require(root: &Path, key: &str) -> Result<Self> {
        Self::load(root, key)?.ok_or_else(|| {
            let root = shown(root);
            Error::Usage(format!(
                "{root} lacks the result of {key}; run `grader class` again"
            ))
        })
    }

    pub fn save(&self, root: &Path, key: &str) -> Result<()> {
        save(root, &format!("results/{key}"), self)
    }

    pub fn remove(root: &Path, key: &str) -> Result<()> {
        remove(root, &format!("results/{key}"))?;
        remove(root, &Self::evidence_name(key))
    }

    pub fn evidence_name(key: &str) -> String {
        format!("evidence/{key}")
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    schema: u32,
    data: T,
}

pub fn path_of(root: &Path, name: &str) -> PathBuf {
    root.join(STATE).join(format!("{name}.json"))
}

/// For a file that only saves work: a damaged one is reported, and the work is done again.
pub fn load_or_redo<T: DeserializeOwned>(root: &Path, name: &str) -> Result<Option<T>> {
    Ok(read(root, name)?.unwrap_or_else(|Damaged| {
        let path = shown(&path_of(root, name));
        super::warn(&format!("{path} is damaged, and is made again"));
        None
    }))
}

/// `None` for a file that is missing.
pub fn load<T: DeserializeOwned>(root: &Path, name: &str) -> Result<Option<T>> {
    read(root, name)?.map_err(|Damaged| lost(root, name, "damaged"))
}

pub fn lost(root: &Path, name: &str, how: &str) -> Error {
    Error::Usage(format!(
        "{} is {how}; restore it from a copy, or grade into a new --out and check that each mark is for the current submission",
        shown(&path_of(root, name))
    ))
}

struct Damaged;

fn read<T: DeserializeOwned>(root: &Path, name: &str) -> Result<Result<Option<T>, Damaged>> {
    let path = path_of(root, name);
    let bytes = match std::fs::read(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Ok(None));
        }
        other => other.or_machine(format_args!("read {}", shown(&path)))?,
    };
    let (schema, data) = match serde_json::from_slice::<Versioned<T>>(&bytes) {
        Ok(stored) => (stored.schema, Ok(Some(stored.data))),
        Err(_) => {
            let stored = serde_json::from_slice::<Versioned<serde::de::IgnoredAny>>(&bytes);
            (stored.map_or(SCHEMA, |stored| stored.schema), Err(Damaged))
        }
    };
    if schema > SCHEMA {
        return Err(Error::Usage(format!(
            "a later version of the grader wrote {}; use that version, or another folder",
            shown(root)
        )));
    }
    Ok(data)
}

pub fn save<T: Serialize>(root: &Path, name: &str, data: &T) -> Result<()> {
    let schema = SCHEMA;
    let json = serde_json::to_vec(&Versioned { schema, data }).or_machine("store a result")?;
    output::write(&path_of(root, name), json)
}

pub fn remove(root: &Path, name: &str) -> Result<()> {
    out::remove_file(&path_of(root, name))
}
