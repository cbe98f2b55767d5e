//! Grades an edited program, and compares that grade with the student's own.

use std::collections::{BTreeMap, BTreeSet};

use super::code::{Choice, Code};
use super::runs::Woven;
use super::switch::Setting;
use super::{Context, Target};
use crate::error::Result;
use crate::grade::{self, CaseResult, Evidence, Report, Scoring, Skip, Status};
use crate::submission::Submission;
use crate::suite::Suite;
use crate::transcript::Judge;

/// All that is wrong with a program, in a form that two grades can share.
pub struct Standing {
    pub score: f64,
    /// Each diagnosed fault by item and code, and with no code each item that was not judged.
    faults: BTreeSet<(String, String)>,
    /// The trials of each other case that did not pass.
    cases: BTreeMap<String, u32>,
}

pub struct Verifier<'a> {
    pub context: &'a Context<'a>,
    pub submission: &'a Submission,
    pub code: &'a Code,
    pub woven: &'a Woven<'a>,
    pub evidence: &'a Evidence,
    pub before: Standing,
}

pub enum Trial {
    Refuted,
    /// The finding is gone, as far as it was tried: the program was not graded in full.
    Passes,
    /// It clears the finding, and brings a smaller one to light.
    Clears,
    Cures(Standing),
}

impl Verifier<'_> {
    /// The referee plays the finding's own case, with the edit switched on.
    pub fn on_its_case(&self, target: &Target, setting: Setting) -> Result<Trial> {
        let evidence = self.switched(setting, Some(&target.case.name))?;
        let after = Standing::of(self.context.judge.suite, &evidence);
        let share = |evidence: &Evidence| {
            let own = evidence
                .results
                .iter()
                .find(|it| it.case == target.case.name);
            own.map(|it| f64::from(it.passed) / f64::from(1.max(it.passed + it.failed + it.unsure)))
        };
        Ok(match after.has(&target.item.id, &target.finding) {
            false if share(&evidence) == Some(0.0) => Trial::Refuted,
            false if after.adds_nothing_to(&self.before) => Trial::Passes,
            false if share(&evidence) > share(self.evidence) => Trial::Clears,
            _ => Trial::Refuted,
        })
    }

    /// Every case, with the edit switched on. That takes no build, and leaves the source unchecked.
    pub fn on_all_cases(&self, target: &Target, setting: Setting) -> Result<Trial> {
        let mut evidence = self.switched(setting, None)?;
        for result in &mut evidence.results {
            let known = self
                .evidence
                .results
                .iter()
                .find(|it| it.case == result.case);
            if let (Some(Skip::NeedsSource(_)), Some(known)) = (&result.skipped, known) {
                result.clone_from(known);
            }
        }
        Ok(self.compare(target, &evidence))
    }

    /// The program is built with this edit alone, and graded in full.
    pub fn rebuilt(&self, target: &Target, choice: Choice) -> Result<Trial> {
        let Judge { host, suite, .. } = self.context.judge;
        let edited = self
            .submission
            .with_texts(&[self.code.edited(choice)], host, suite)?;
        Ok(self.compare(target, &(self.context.examine)(&edited, None)?))
    }

    fn switched(&self, setting: Setting, case: Option<&str>) -> Result<Evidence> {
        let switched = self
            .woven
            .switched(self.code, setting.for_any_game(self.code));
        (self.context.examine)(&switched, case)
    }

    fn compare(&self, target: &Target, evidence: &Evidence) -> Trial {
        let after = Standing::of(self.context.judge.suite, evidence);
        match after.has(&target.item.id, &target.finding) {
            false if after.adds_nothing_to(&self.before) => Trial::Cures(after),
            false if after.score > self.before.score => Trial::Clears,
            _ => Trial::Refuted,
        }
    }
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
