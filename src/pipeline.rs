//! Grades one submission: build it, judge every case, and score the evidence.

use std::path::Path;

use crate::error::Result;
use crate::grade::{Evidence, Report};
use crate::process::Host;
use crate::submission::{self, Submission};
use crate::suite::{Level, Suite};
use crate::workers::Workers;

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub seed: u64,
    /// Overrides every case's own level.
    pub compare: Option<Level>,
    /// Judges this case alone.
    pub only_case: Option<String>,
    /// Scores a bare executable out of the whole rubric.
    pub require_source: bool,
    /// What follows `--suite` in a finding's replay command, with any `--cases`, quoted for a shell.
    pub suite_arguments: String,
}

pub struct Grader<'a> {
    pub host: &'a Host,
    pub suite: &'a Suite,
    pub options: &'a Options,
    pub workers: &'a Workers,
}

impl Grader<'_> {
    pub fn grade(&self, path: &Path) -> Result<Report> {
        let submission = submission::prepare(self.host, self.suite, path)?;
        self.grade_prepared(&submission, &path.to_string_lossy())
    }

    /// `name` is what the report and its replay commands call the submission.
    pub fn grade_prepared(&self, _submission: &Submission, _name: &str) -> Result<Report> {
        todo!()
    }

    /// Every case's outcome and transcript, before scoring.
    pub fn examine(&self, _submission: &Submission) -> Result<Evidence> {
        todo!()
    }
}
