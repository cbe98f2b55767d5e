//! Compares the grade of an edited program with the student's own.

use std::collections::{BTreeMap, BTreeSet};

use crate::grade::{self, CaseResult, Evidence, Report, Scoring, Status};
use crate::suite::Suite;

/// All that is wrong with a program, in a form that two grades can share.
pub struct Standing {
    pub score: f64,
    /// Each diagnosed fault by item and code, and with no code each item that was not judged.
    faults: BTreeSet<(String, String)>,
    /// The trials of each other case that did not pass.
    cases: BTreeMap<String, u32>,
}

pub fn report(suite: &Suite, evidence: &Evidence) -> Report {
    let scoring = Scoring {
        suite,
        require_source: false,
        replay: &|_| String::new(),
    };
    grade::score(&scoring, evidence)
}

impl Standing {
    pub fn of(suite: &Suite, evidence: &Evidence) -> Self {
        Self::with(suite, evidence, &report(suite, evidence))
    }

    pub fn with(suite: &Suite, evidence: &Evidence, report: &Report) -> Self {
        let mut faults = BTreeSet::new();
        for item in report.items.iter().filter(|item| !item.extra) {
            let codes = item.findings.iter().filter_map(|it| it.code.clone());
            let is_unjudged = matches!(item.status, Status::Review | Status::Skipped);
            let codes = codes.chain(is_unjudged.then(String::new));
            faults.extend(codes.map(|code| (item.id.clone(), code)));
        }
        let is_counted = |result: &&CaseResult| {
            let case = suite.cases.iter().find(|case| case.name == result.case);
            let id = case.and_then(|case| case.item.as_ref());
            let item = report.items.iter().find(|item| Some(&item.id) == id);
            let is_diagnosed = result.problems.first().is_some_and(|it| it.fault.is_some());
            let is_hidden = case.is_some_and(|case| case.hidden);
            item.is_some_and(|item| !item.extra) && (is_hidden || !is_diagnosed)
        };
        let counted = evidence.results.iter().filter(is_counted);
        let cases = counted.map(|result| (result.case.clone(), result.failed + result.unsure));
        Self {
            score: report.score,
            faults,
            cases: cases.filter(|(_, trials)| *trials > 0).collect(),
        }
    }

    pub fn has(&self, item: &str, finding: &grade::Finding) -> bool {
        match &finding.code {
            Some(code) => self.faults.contains(&(item.to_owned(), code.clone())),
            None => self.cases.contains_key(&finding.case),
        }
    }

    pub fn adds_nothing_to(&self, before: &Self) -> bool {
        let is_known = |(case, trials)| before.cases.get(case).is_some_and(|known| trials <= known);
        self.faults.is_subset(&before.faults) && self.cases.iter().all(is_known)
    }
}
