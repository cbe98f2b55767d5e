//! Where every student stands once the marks are in. It holds no transcripts.

use std::collections::BTreeMap;
use std::path::Path;

use super::changes::History;
use super::groups::{self, Bug};
use super::marks::{self, Decision, Marking, Target};
use super::roster::Student;
use super::state::{Class, Record, Setup};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::grade::{Finding, ItemReport, Report, Status};

pub struct Results<'a> {
    pub class: &'a Class,
    pub outcomes: Vec<Outcome<'a>>,
    /// Marks that conflict or no longer apply, a sentence each.
    pub problems: Vec<String>,
}

pub struct Outcome<'a> {
    pub student: &'a Student,
    /// Or why the grader failed.
    pub result: Result<Graded, &'a str>,
}

pub struct Graded {
    /// With the marks applied, and only the sentence of each finding.
    pub report: Report,
    pub decisions: Vec<Decision>,
    /// What the machine found, whatever the marks say.
    pub bugs: Vec<Bug>,
    pub setup: Setup,
    pub source_hash: Option<String>,
    /// Changes whenever the student's own pages would.
    pub digest: String,
}

pub struct Group<'a> {
    /// As the first member has it.
    pub bug: &'a Bug,
    pub members: Vec<&'a Student>,
}

impl<'a> Results<'a> {
    pub fn gather(class: &'a Class, root: &Path, history: &mut History) -> Result<Self> {
        let mut marking = Marking {
            marks: &class.marks,
            first_seen: &mut history.marks_first_seen,
            problems: Vec::new(),
        };
        let mut outcomes = Vec::new();
        for student in class.students() {
            let result = match class.faults.get(&student.key) {
                Some(cause) => Err(&**cause),
                None => Ok(mark(
                    Record::require(root, &student.key)?,
                    student,
                    class,
                    &mut marking,
                )),
            };
            outcomes.push(Outcome { student, result });
        }
        let problems = marking.problems;
        let mut results = Self {
            class,
            outcomes,
            problems,
        };
        results.check_groups(history)?;
        Ok(results)
    }

    /// A group that has emptied is worth a word, but one that never was is a slip of the pen.
    fn check_groups(&mut self, history: &mut History) -> Result<()> {
        let current: Vec<String> = self
            .groups()
            .iter()
            .map(|group| group.bug.id.clone())
            .collect();
        for mark in self
            .class
            .marks
            .iter()
            .filter(|_| self.class.shard.is_none())
        {
            if let Target::Group(id) = &mark.target
                && !current.contains(id)
            {
                let place = &mark.place;
                if !history.groups.contains(id) && self.class.faults.is_empty() {
                    return Err(Error::Usage(format!(
                        "{place}: there is no bug group `{id}`; correct the row and run again, which grades nobody twice"
                    )));
                }
                self.problems.push(format!(
                    "{place}: nobody is in `{id}` now, so the mark is not used."
                ));
            }
        }
        history.groups.extend(current);
        Ok(())
    }

    pub fn graded(&self) -> impl Iterator<Item = (&'a Student, &Graded)> {
        (self.outcomes.iter()).filter_map(|outcome| Some((outcome.student, outcome.graded()?)))
    }

    /// The students who have an item that awaits a person.
    pub fn queue(&self) -> impl Iterator<Item = (&'a Student, &Graded)> {
        self.graded()
            .filter(|(_, graded)| graded.open_items().next().is_some())
    }

    pub fn faults(&self) -> impl Iterator<Item = (&'a Student, &'a str)> {
        (self.outcomes.iter())
            .filter_map(|outcome| Some((outcome.student, *outcome.result.as_ref().err()?)))
    }

    /// The largest first.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut by_id: BTreeMap<&str, Group> = BTreeMap::new();
        for (student, graded) in self.graded() {
            for bug in &graded.bugs {
                let members = Vec::new();
                by_id
                    .entry(&bug.id)
                    .or_insert(Group { bug, members })
                    .members
                    .push(student);
            }
        }
        let mut groups: Vec<Group> = by_id.into_values().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
        groups
    }

    /// Sets of students who handed in the same source.
    pub fn identical(&self) -> Vec<Vec<&Student>> {
        let mut by_hash: BTreeMap<&str, Vec<&Student>> = BTreeMap::new();
        for (student, graded) in self.graded() {
            if let Some(hash) = &graded.source_hash {
                by_hash.entry(hash).or_default().push(student);
            }
        }
        let mut sets: Vec<_> = by_hash.into_values().filter(|set| set.len() > 1).collect();
        sets.sort_by_key(|set| (std::cmp::Reverse(set.len()), &set[0].key));
        sets
    }
}

fn mark(record: Record, student: &Student, class: &Class, marking: &mut Marking) -> Graded {
    let Record {
        mut report,
        setup,
        source_hash,
        content,
        ..
    } = record;
    let bugs = groups::bugs(&report, class);
    let decisions = marking.decide(student, &report, &bugs);
    marks::apply(&decisions, &mut report);
    for finding in report.items.iter_mut().flat_map(|item| &mut item.findings) {
        let message = std::mem::take(&mut finding.message);
        *finding = Finding {
            message,
            ..Finding::default()
        };
    }
    let identity = serde_json::json!([student, report, setup, content, env!("CARGO_PKG_VERSION")]);
    let digest = Digest::default().add(identity.to_string()).hex();
    Graded {
        report,
        decisions,
        bugs,
        setup,
        source_hash,
        digest,
    }
}

impl Outcome<'_> {
    pub fn graded(&self) -> Option<&Graded> {
        self.result.as_ref().ok()
    }

    /// The grade to upload, with extra credit. There is none while a review is open.
    pub fn total(&self) -> Option<f64> {
        let graded = self
            .graded()
            .filter(|graded| graded.open_items().next().is_none())?;
        Some(graded.report.score_with_extra())
    }

    pub fn status(&self) -> &'static str {
        match (self.graded(), self.total()) {
            (None, _) => "error",
            (_, None) => "review",
            _ => "graded",
        }
    }
}

impl Graded {
    pub fn open_items(&self) -> impl Iterator<Item = &ItemReport> {
        self.report
            .items
            .iter()
            .filter(|item| item.status == Status::Review)
    }

    /// `None` for an item that was skipped.
    pub fn points(&self, id: &str) -> Option<f64> {
        let item = self.report.items.iter().find(|item| item.id == id)?;
        (item.status != Status::Skipped).then_some(item.score)
    }

    pub fn hash(&self) -> String {
        marks::short_hash(&self.report.provenance.submission_hash)
    }
}
