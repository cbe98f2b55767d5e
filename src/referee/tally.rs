//! Collects one case's trials, and what is said about them.

use super::table::Said;
use super::text;
use crate::grade::{CaseResult, Evidence, Note, Problem};
use crate::process::Ending;
use crate::run::Transcript;
use crate::suite::{Case, Expect, Goal, Ruling, RulingName, Rulings, Step};

pub struct Tally<'a> {
    pub result: CaseResult,
    rulings: &'a Rulings,
    notes: &'a mut Vec<Note>,
    /// Why trials went unjudged. They matter only if none failed.
    doubts: Vec<Problem>,
    is_hidden: bool,
}

impl<'a> Tally<'a> {
    pub fn new(case: &Case, rulings: &'a Rulings, notes: &'a mut Vec<Note>) -> Self {
        Self {
            result: CaseResult::new(&case.name),
            rulings,
            notes,
            doubts: Vec::new(),
            is_hidden: case.hidden,
        }
    }

    pub fn pass(&mut self, trials: usize) {
        self.result.passed += trials as u32;
    }

    pub fn fail(&mut self, trials: usize, problem: Problem) {
        self.result.failed += trials as u32;
        self.result.problems.push(problem);
    }

    /// Failed trials with one cause. The first explains them all.
    pub fn fail_alike(&mut self, problems: Vec<Problem>) {
        let trials = problems.len();
        if let Some(first) = problems.into_iter().next() {
            self.fail(trials, first);
        }
    }

    pub fn is_empty(&self) -> bool {
        is_untried(&self.result)
    }

    pub fn doubt(&mut self, trials: usize, problem: Problem) {
        self.result.unsure += trials as u32;
        self.doubts.push(problem);
    }

    pub fn note(&mut self, message: impl Into<String>) {
        if !self.is_hidden {
            self.notes.push(Note::new(message));
        }
    }

    /// One trial, which passes unless there is a problem.
    pub fn check(&mut self, problem: Option<Problem>) {
        match problem {
            Some(problem) => self.fail(1, problem),
            None => self.pass(1),
        }
    }

    /// Something that the suite's rulings decide. It adds no passed trial.
    pub fn rule(&mut self, name: RulingName, problem: Problem) {
        match self.rulings.get(name) {
            Ruling::Pass => {}
            Ruling::Note => self.note(problem.message),
            Ruling::Review => self.doubt(self.result.passed.max(1) as usize, problem),
            Ruling::Fail => self.fail(self.result.passed.max(1) as usize, problem),
        }
    }

    /// One trial that the suite's rulings decide.
    pub fn rule_trial(&mut self, name: RulingName, problem: Problem) {
        if matches!(self.rulings.get(name), Ruling::Pass | Ruling::Note) {
            self.pass(1);
        }
        self.rule(name, problem);
    }

    /// Doing nothing earns nothing: passes that prove only that are taken back.
    pub fn void_passes(&mut self) {
        self.result.failed += std::mem::take(&mut self.result.passed);
    }

    /// `sample` is what `grader replay` shows if nothing went wrong.
    pub fn finish(mut self, sample: Option<&Transcript>) -> CaseResult {
        if self.result.failed == 0 {
            self.result.problems.append(&mut self.doubts);
        }
        self.result.transcript = self.result.transcript.take().or_else(|| sample.cloned());
        self.result
    }
}

/// Whether a fault that belongs to `goal` is paid for under another item, so that `case` need not.
///
/// An item with no planned case is an instructor's own, and answers for all that its cases meet.
pub fn is_paid_elsewhere(cases: &[&Case], case: &Case, goal: Goal) -> bool {
    let is_planned = cases
        .iter()
        .any(|other| other.item == case.item && other.goal().is_some());
    let owners: Vec<_> = cases
        .iter()
        .filter(|other| other.goal() == Some(goal))
        .collect();
    is_planned && !owners.is_empty() && owners.iter().all(|owner| owner.item != case.item)
}

/// The first `exchanges` of a run.
pub fn cut(mut transcript: Transcript, exchanges: usize) -> Transcript {
    if exchanges < transcript.exchanges.len() {
        transcript.exchanges.truncate(exchanges);
        transcript.ending = None;
    }
    transcript
}

fn is_untried(result: &CaseResult) -> bool {
    result.passed + result.failed + result.unsure == 0 && result.skipped.is_none()
}

/// Fails every scored case that has no trial, because the program broke down in nearly every game.
pub fn fail_untried(
    cases: &[&Case],
    evidence: &mut Evidence,
    ending: Ending,
    example: &Transcript,
) {
    let problem = Problem {
        transcript: Some(example.clone()),
        ..Problem::new(format!(
            "The program {} in nearly every game.",
            ending.describe()
        ))
    };
    for result in evidence
        .results
        .iter_mut()
        .filter(|result| is_untried(result))
    {
        if cases
            .iter()
            .any(|case| case.name == result.case && case.item.is_some())
        {
            *result = CaseResult::fail(&result.case, problem.clone());
        }
    }
}

/// A problem that stops all play: it fails `goal`, if it is sure to be the student's, and leaves the rest to a person.
pub fn only_failure(cases: &[&Case], goal: Option<Goal>, problem: &Problem) -> Evidence {
    let (failed, others): (Vec<&Case>, Vec<&Case>) = cases
        .iter()
        .partition(|case| goal.is_some() && case.goal() == goal);
    let mut evidence = Evidence::alike(&failed, CaseResult::fail, problem);
    evidence.absorb(Evidence::alike(&others, CaseResult::review, problem));
    evidence
}

/// What is wrong, if a step expected something other than what was `seen` and `said`.
pub fn unmet(step: &Step, seen: Expect, said: &Said) -> Option<Problem> {
    let deed = |expect| match expect {
        Expect::Reprompt => ("ask again", "asked again"),
        Expect::Accepted => ("accept it", "accepted it"),
        Expect::Ended => ("end", "ended"),
    };
    let (sent, output) = (&step.send, said.screen.text());
    let did = said
        .breakdown()
        .map_or(deed(seen).1.to_owned(), |ending| ending.describe());
    let should = match (step.expect, &step.says) {
        (Some(expect), _) if expect != seen || said.breakdown().is_some() => {
            deed(expect).0.to_owned()
        }
        _ if said.breakdown().is_some() => "go on".to_owned(),
        (_, Some(phrase)) if !text::says(&output, phrase) => {
            let message =
                format!("After `{sent}` the program should say \"{phrase}\", but it did not.");
            return Some(Problem {
                expected: Some(phrase.clone()),
                actual: Some(output),
                ..Problem::new(message)
            });
        }
        _ => return None,
    };
    Some(Problem {
        expected: Some(format!("It should {should}.")),
        actual: Some(format!("It {did}.")),
        ..Problem::new(format!(
            "After `{sent}` the program should {should}, but it {did}."
        ))
    })
}
