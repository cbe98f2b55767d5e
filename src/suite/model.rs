//! A suite after loading: merged, checked and ready to run.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::write::export::Flattened;
use super::{InputCase, Inputs, Language, Manner, Prices, Rulings, Snapshots, SourceCase};
use crate::games::Game;
use crate::process::Limits;
use crate::reference::Cell;

#[derive(Debug, Clone)]
pub struct Suite {
    pub name: String,
    /// SHA-256 over everything that decides a grade.
    pub hash: String,
    /// `None` for an assignment that brings its own reference.
    pub game: Option<Game>,
    pub reference: Option<PathBuf>,
    pub recipe: Recipe,
    pub limits: Limits,
    pub rulings: Rulings,
    /// `None` where an item earns the share of its trials that passed.
    pub prices: Option<Prices>,
    /// The answers to the questions before a game.
    pub setup: Vec<String>,
    /// No part of `hash`, since it changes no result.
    pub late: Option<super::LatePolicy>,
    pub hints: Hints,
    pub rubric: Vec<Item>,
    pub cases: Vec<Case>,
    pub snapshots: Snapshots,
    /// Inherited cases that `rules:` made impossible, by name.
    pub unfit: Vec<String>,
    /// The YAML files on disk that it was read from.
    pub files: Vec<PathBuf>,
    pub(super) flattened: Flattened,
}

impl Suite {
    /// The cases that count towards an item.
    pub fn cases_of(&self, item: &Item) -> impl Iterator<Item = &Case> {
        let cases = self.cases.iter();
        cases.filter(|case| case.item.as_ref() == Some(&item.id))
    }
}

/// How a submission is built: by the `build:` and `run:` shell commands, or else by its language.
#[derive(Debug, Clone, Default)]
pub struct Recipe {
    pub build: Option<String>,
    pub run: Option<String>,
    /// Given to the program in every run.
    pub args: Vec<String>,
    pub languages: Vec<Language>,
    pub provided: Vec<CourseFile>,
}

impl Recipe {
    pub fn has_commands(&self) -> bool {
        self.build.is_some() || self.run.is_some()
    }
}

/// A file that the course brings, under its name without folders.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct CourseFile {
    pub name: String,
    pub contents: Vec<u8>,
}

#[derive(Debug, Clone)]
pub struct Item {
    pub id: String,
    pub title: String,
    pub points: f64,
    /// Extra credit: outside `max`, and never fails a run.
    pub extra: bool,
    /// Marked by a person, so it needs no cases.
    pub manual: bool,
}

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    /// `None` for a case that only gives notes.
    pub item: Option<String>,
    /// Zero makes the case a condition: it earns nothing, but can fail its item or hold it for review.
    pub weight: f64,
    pub hidden: bool,
    pub seed: Option<u64>,
    pub compare: Option<Level>,
    pub manner: Manner,
    /// Programs that take the place of the student's `main`, at most one for each language.
    pub drivers: Vec<CourseFile>,
    pub kind: CaseKind,
    pub origin: Origin,
    /// Where it generates its inputs, the keys that another case needs to be judged alike, as YAML.
    pub other_keys: Vec<String>,
}

impl Case {
    pub fn input(&self) -> Option<&InputCase> {
        match &self.kind {
            CaseKind::Input(input) => Some(input),
            _ => None,
        }
    }

    /// Whether it is a dialogue that says what it expects.
    pub fn has_checks(&self) -> bool {
        let checks =
            |step: &Step| step.expect.is_some() || step.says.is_some() || step.has_further_checks();
        matches!(&self.kind, CaseKind::Steps(steps) if steps.iter().any(checks))
    }

    /// Whether a checker or the sanitizers judge it, and no level.
    pub fn has_own_standard(&self) -> bool {
        self.input()
            .is_some_and(|input| input.checks_memory || !input.checker.is_empty())
    }

    /// Whether it has keys that a game's referee does not know, and so is always run as written.
    pub fn is_beyond_referee(&self) -> bool {
        let by_kind = match &self.kind {
            CaseKind::Steps(steps) => steps.iter().any(Step::has_further_checks),
            CaseKind::Input(input) => !matches!(input.inputs, Inputs::Written),
            CaseKind::Game(_) | CaseKind::Source(_) => false,
        };
        by_kind || self.has_own_standard() || !self.drivers.is_empty()
    }

    /// What the referee plans for, if this is a planned case.
    pub fn goal(&self) -> Option<&'static str> {
        match &self.kind {
            CaseKind::Game(game) => game.goal,
            _ => None,
        }
    }
}

/// Where the part of a case that is played was last written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A built-in suite, whether it was named or extended.
    BuiltIn,
    /// The suite's own folder, or a folder that it extends.
    Folder,
    /// A `--cases` file.
    CasesFile,
}

/// How much a student is shown of where a fault is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Hints {
    /// Nothing.
    None,
    /// The suspected functions.
    Function,
    /// The suspected lines, with the source around the first.
    #[default]
    Line,
    /// The lines, and an edit that clears the finding.
    Edit,
}

/// How closely a transcript must agree with the reference's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Every byte
    Exact,
    /// The words and numbers; case, spacing, colour codes and line ends are ignored
    Text,
    /// What changes with the input, in any wording
    Answers,
    /// The boards, re-prompts, forfeits and result, in any layout
    Game,
}

#[derive(Debug, Clone)]
pub enum CaseKind {
    Steps(Vec<Step>),
    Game(GameCase),
    Input(InputCase),
    Source(SourceCase),
}

#[derive(Debug, Clone, Default)]
pub struct Step {
    pub send: String,
    pub expect: Option<Expect>,
    /// Words that the reply must hold, ignoring case and spacing.
    pub says: Option<String>,
    pub says_any: Vec<String>,
    pub says_none: Vec<String>,
    pub matches: Option<regex_lite::Regex>,
}

impl Step {
    fn has_further_checks(&self) -> bool {
        !self.says_any.is_empty() || !self.says_none.is_empty() || self.matches.is_some()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Expect {
    /// It refuses the line, and asks again.
    Reprompt,
    /// It takes the line, and goes on.
    Accepted,
    /// It exits.
    Ended,
}

/// Scripted if it has `moves`, planned if it has a `goal`, and seeded otherwise.
#[derive(Debug, Clone, Default)]
pub struct GameCase {
    /// Connect N: the line lengths to play. Empty means all that the rules allow.
    pub n: Vec<usize>,
    /// How many humans play. Scripted and seeded games default to two.
    pub humans: Option<usize>,
    /// Both sides' moves in turn, checked to be legal. Where pieces fall, the row is 0. Where they
    /// flip, a square that flips nothing is a forfeit.
    pub moves: Option<Vec<Cell>>,
    pub goal: Option<&'static str>,
}
