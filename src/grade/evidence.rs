//! What the judges hand to the scorer: outcomes and their explanations, but no points.
//!
//! A class stores it, to score it again. What scoring reads may be skipped only if
//! `class::evidence` keeps it in another form, as it does a problem's fault.

use serde::{Deserialize, Serialize};

use super::{Location, Note, Pointer};
use crate::referee::judge::{Fault, Passage};
use crate::run::Transcript;
use crate::suite::Case;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub results: Vec<CaseResult>,
    pub notes: Vec<Note>,
    /// What the referee learnt about the program's dialect, a sentence each.
    pub learnt: Vec<String>,
    /// A few runs of the student's own program, to try again under the sanitizers.
    #[serde(skip)]
    pub samples: Vec<Transcript>,
    /// A few games in which the referee found nothing wrong.
    #[serde(skip)]
    pub sound_games: Vec<Passage>,
}

impl Evidence {
    /// One problem that decides every case in the same way.
    pub fn alike(
        cases: &[&Case],
        outcome: fn(&str, Problem) -> CaseResult,
        problem: &Problem,
    ) -> Self {
        let scored = cases.iter().filter(|case| case.item.is_some());
        Self {
            results: scored
                .map(|case| {
                    outcome(
                        &case.name,
                        Problem {
                            is_general: true,
                            ..problem.clone()
                        },
                    )
                })
                .collect(),
            ..Self::default()
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.results.extend(other.results);
        self.notes.extend(other.notes);
        self.learnt.extend(other.learnt);
        self.samples.extend(other.samples);
        self.sound_games.extend(other.sound_games);
    }
}

/// How one case went. A case with no trials at all is left out of its item's share.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct CaseResult {
    pub case: String,
    pub passed: u32,
    pub failed: u32,
    /// Trials that the grader could not judge.
    pub unsure: u32,
    pub skipped: Option<Skip>,
    /// Why trials failed or were not judged. Problems with one message become one finding.
    pub problems: Vec<Problem>,
    /// A run of this case, for `grader replay` and for snapshots.
    #[serde(skip)]
    pub transcript: Option<Transcript>,
}

/// Why a case cannot apply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Skip {
    /// Source would have shown it, and the submission is an executable.
    NeedsSource(String),
    Other(String),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Problem {
    /// One plain sentence.
    pub message: String,
    /// Its kind, if the referee diagnosed it.
    #[serde(skip)]
    pub fault: Option<&'static Fault>,
    /// What to look at or change.
    pub hint: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub location: Option<Location>,
    /// The run up to the first wrong move.
    pub transcript: Option<Transcript>,
    /// A few games that show it.
    #[serde(skip)]
    pub missteps: Vec<Passage>,
    #[serde(default)]
    pub pointer: Pointer,
    /// It is about the submission as a whole, and so gives nothing of a hidden case away.
    pub is_general: bool,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            ..Self::default()
        }
    }
}

impl CaseResult {
    pub fn new(case: &str) -> Self {
        Self {
            case: case.to_owned(),
            ..Self::default()
        }
    }

    pub fn pass(case: &str) -> Self {
        Self {
            passed: 1,
            ..Self::new(case)
        }
    }

    pub fn fail(case: &str, problem: Problem) -> Self {
        Self {
            failed: 1,
            problems: vec![problem],
            ..Self::new(case)
        }
    }

    pub fn review(case: &str, problem: Problem) -> Self {
        Self {
            unsure: 1,
            problems: vec![problem],
            ..Self::new(case)
        }
    }

    pub fn skip(case: &str, reason: Skip) -> Self {
        Self {
            skipped: Some(reason),
            ..Self::new(case)
        }
    }
}
