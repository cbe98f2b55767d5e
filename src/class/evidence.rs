//! What the judges saw of each student's program, kept so that new titles or points need no new run.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::state::{self, Record, Setup};
use crate::digest::Digest;
use crate::error::Result;
use crate::grade::Evidence;
use crate::referee::judge::{Fault, Severity};
use crate::suite::{self, Suite};

#[derive(Serialize, Deserialize)]
struct Stored {
    /// A hash of all that decides the evidence.
    origin: String,
    evidence: Evidence,
    /// The code and severity of each problem's fault, in order.
    faults: Vec<Option<(String, Option<Severity>)>>,
}

pub struct Shelf<'a> {
    root: &'a Path,
    suite: &'a Suite,
    setup: Setup,
}

impl<'a> Shelf<'a> {
    pub fn new(root: &'a Path, suite: &'a Suite, setup: &Setup) -> Result<Self> {
        let setup = Setup {
            suite_hash: suite::evidence_hash(suite)?,
            has_prices: false,
            ..setup.clone()
        };
        Ok(Self { root, suite, setup })
    }

    pub fn save(&self, key: &str, record: &Record, mut evidence: Evidence) -> Result<()> {
        // Markers may be given the results, and no report shows a hidden case's input or output.
        let is_hidden = |name: &str| {
            self.suite
                .cases
                .iter()
                .any(|case| case.hidden && case.name == name)
        };
        let hidden = evidence
            .results
            .iter_mut()
            .filter(|result| is_hidden(&result.case));
        for problem in hidden
            .flat_map(|result| &mut result.problems)
            .filter(|problem| !problem.is_general)
        {
            (problem.expected, problem.actual, problem.transcript) = (None, None, None);
            (problem.message, problem.hint) = (String::new(), None);
        }
        let problems = evidence.results.iter().flat_map(|result| &result.problems);
        let faults = problems.map(|problem| {
            problem
                .fault
                .map(|fault| (fault.code.into(), fault.severity))
        });
        let stored = Stored {
            origin: self.origin(record),
            faults: faults.collect(),
            evidence,
        };
        state::save(self.root, &Record::evidence_name(key), &stored)
    }

    /// `None` unless running the record's submission again would show the same.
    pub fn load(&self, key: &str, record: &Record) -> Result<Option<Evidence>> {
        let stored: Option<Stored> = state::load_or_redo(self.root, &Record::evidence_name(key))?;
        let current = stored.filter(|stored| stored.origin == self.origin(record));
        Ok(current.and_then(|stored| self.with_faults(stored)))
    }

    /// `None` if the game does not know one of them.
    fn with_faults(
        &self,
        Stored {
            mut evidence,
            faults,
            ..
        }: Stored,
    ) -> Option<Evidence> {
        let problems = evidence
            .results
            .iter_mut()
            .flat_map(|result| &mut result.problems);
        for (problem, fault) in problems.zip(faults) {
            if let Some((code, severity)) = fault {
                let is_named = |fault: &&Fault| fault.code == code && fault.severity == severity;
                problem.fault = Some(self.faults().find(is_named)?);
            }
        }
        Some(evidence)
    }

    fn faults(&self) -> impl Iterator<Item = &'static Fault> {
        let game = self.suite.game.iter();
        game.flat_map(|game| game.kind.faults_in_all_wordings())
    }

    fn origin(&self, record: &Record) -> String {
        // A fault that costs nothing is only a note, so its trials count as passed.
        let prices = self.suite.prices.as_ref();
        let free = self
            .faults()
            .filter(|fault| prices.is_some_and(|prices| prices.cost(fault, 1.0) == 0.0));
        let free: Vec<_> = free.map(|fault| (fault.code, fault.severity)).collect();
        let origin = serde_json::json!([self.setup, free, record.content]);
        Digest::default().add(origin.to_string()).hex()
    }
}

pub fn copy(from: &Path, to: &Path, key: &str) -> Result<()> {
    let name = Record::evidence_name(key);
    let stored: Option<Stored> = state::load_or_redo(from, &name)?;
    stored.map_or(Ok(()), |stored| state::save(to, &name, &stored))
}
