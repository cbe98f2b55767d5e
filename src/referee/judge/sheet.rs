//! Where a game's blame writes down each goal's trials and findings.

use std::collections::BTreeMap;

use super::{Fault, Sighting};
use crate::referee::play::{Campaign, StepSeen, Task};
use crate::run::Transcript;

/// One cause, with every place where it was seen.
pub struct Finding {
    pub fault: &'static Fault,
    pub goal: &'static str,
    /// What fills the gaps in the fault's sentence.
    pub facts: Vec<String>,
    /// Replaces the fault's own.
    pub hint: Option<&'static str>,
    pub sightings: Vec<Sighting>,
    /// How many trials it fails. By default, one for each sighting.
    pub trials: Option<usize>,
    /// False if the fault may be the grader's, so that a person must look.
    pub is_sure: bool,
}

impl Finding {
    pub fn new(
        fault: &'static Fault,
        goal: &'static str,
        sightings: impl IntoIterator<Item = Sighting>,
    ) -> Self {
        Self {
            fault,
            goal,
            facts: Vec::new(),
            hint: None,
            sightings: Vec::from_iter(sightings),
            trials: None,
            is_sure: fault.severity.is_some(),
        }
    }

    pub fn with<T: ToString>(self, facts: impl IntoIterator<Item = T>) -> Self {
        Self {
            facts: facts.into_iter().map(|fact| fact.to_string()).collect(),
            ..self
        }
    }

    pub fn hinting(self, hint: &'static str) -> Self {
        Self {
            hint: Some(hint),
            ..self
        }
    }

    pub fn failing(self, trials: usize) -> Self {
        Self {
            trials: Some(trials),
            ..self
        }
    }

    pub fn sure_if(self, is_sure: bool) -> Self {
        Self {
            is_sure: self.is_sure && is_sure,
            ..self
        }
    }
}

/// Why a case cannot apply.
#[derive(Debug, Clone, PartialEq)]
pub enum Unfit {
    /// Source would have shown it, and the submission is an executable.
    NeedsSource(String),
    Other(String),
}

#[derive(Default)]
pub struct Sheet {
    pub(super) passes: BTreeMap<(&'static str, usize), usize>,
    pub(super) findings: Vec<Finding>,
    pub unfit_goals: BTreeMap<&'static str, Unfit>,
    /// Scripted cases that this program has no mode for, by their index.
    pub unfit_scripts: BTreeMap<usize, Unfit>,
    /// Scripted games that did not keep to their script, which a pass would need.
    pub strayed: Vec<usize>,
    pub steps: BTreeMap<usize, Vec<Option<StepSeen>>>,
    /// A run for `grader replay`, for goals that are tried outside any game.
    pub examples: BTreeMap<&'static str, Transcript>,
    /// What was learnt of the program, a sentence each.
    pub learnt: Vec<String>,
}

impl Sheet {
    pub fn pass(&mut self, goal: &'static str, size: usize, trials: usize) {
        *self.passes.entry((goal, size)).or_default() += trials;
    }

    /// Doing nothing earns nothing: passes that prove only that are taken back. Returns how many.
    pub fn take_back(&mut self, goal: &str) -> usize {
        self.passes
            .iter_mut()
            .filter(|((own, _), _)| *own == goal)
            .map(|(_, passes)| std::mem::take(passes))
            .sum()
    }

    /// Does nothing if the fault was never seen.
    pub fn add(&mut self, finding: Finding) {
        let is_same = |known: &&mut Finding| {
            (known.fault.code, known.goal, &known.facts, known.is_sure)
                == (
                    finding.fault.code,
                    finding.goal,
                    &finding.facts,
                    finding.is_sure,
                )
        };
        match self.findings.iter_mut().find(is_same) {
            Some(known) => known.sightings.extend(finding.sightings),
            None if finding.sightings.is_empty() => {}
            None => self.findings.push(finding),
        }
    }

    /// A finding that no single run shows.
    pub fn add_general(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// Leaves to a person every goal that has no trial.
    pub fn doubt_all(&mut self, campaign: &Campaign, fault: &'static Fault, sighting: &Sighting) {
        for request in campaign.requests {
            if let Task::Goal(goal) = request.task
                && !self.has_trials(goal)
            {
                self.add(Finding::new(fault, goal, [sighting.clone()]));
            }
        }
    }

    /// Drops the findings so far, and leaves their goals to a person with those that have no trial.
    pub fn disown(&mut self, campaign: &Campaign, sighting: &Sighting) {
        for finding in std::mem::take(&mut self.findings) {
            self.take_back(finding.goal);
        }
        self.doubt_all(campaign, &super::faults::NOT_UNDERSTOOD, sighting);
    }

    /// Leaves to a person the findings that a fault under `goal` may be the cause of.
    pub fn doubt_all_but(&mut self, goal: &str) {
        for finding in &mut self.findings {
            finding.is_sure &= finding.goal == goal;
        }
    }

    /// Gives `hint` to each finding under `goal` that was seen only in games for which `is_such` holds.
    pub fn hint_where(&mut self, goal: &str, hint: &'static str, is_such: impl Fn(usize) -> bool) {
        for finding in self.findings.iter_mut().filter(|it| it.goal == goal) {
            let mut logs = finding.sightings.iter().map(Sighting::log).peekable();
            if logs.peek().is_some() && logs.all(|log| log.is_some_and(&is_such)) {
                finding.hint = Some(hint);
            }
        }
    }

    pub fn has_passes(&self, goal: &str) -> bool {
        self.passes
            .iter()
            .any(|((own, _), passes)| *own == goal && *passes > 0)
    }

    pub fn has_trials(&self, goal: &str) -> bool {
        self.has_passes(goal) || self.findings.iter().any(|finding| finding.goal == goal)
    }

    pub fn has_fault_under(&self, goal: &str) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.goal == goal && finding.is_sure)
    }

    pub fn has(&self, fault: &Fault) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.fault.code == fault.code)
    }
}
