//! Where every student stands once the marks are in. It holds no whole transcripts.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::groups::{self, Bug};
use super::late::{self, Lateness};
use super::marks::{self, Decision, FirstSeen, Mark, Marking, Target};
use super::roster::Student;
use super::state::{Class, Record};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::grade::{AdjustmentKind, Finding, ItemReport, Report, Status};
use crate::report::html::question;

/// A class as the machine graded it.
pub struct Unmarked {
    pub class: Class,
    /// By key, for everyone on whom the grader did not fail.
    machine: HashMap<String, Arc<Machine>>,
}

/// One student's result before any marks.
pub struct Machine {
    /// Of its transcripts, only the questions and the answers.
    pub record: Record,
    pub bugs: Vec<Bug>,
    digest: String,
}

pub struct Results {
    pub class: Class,
    pub marks: Vec<Mark>,
    pub outcomes: Vec<Outcome>,
    /// Marks that conflict or no longer apply, a sentence each.
    pub problems: Vec<String>,
}

pub struct Outcome {
    pub student: Student,
    /// Or why the grader failed.
    pub result: Result<Graded, String>,
}

pub struct Graded {
    pub machine: Arc<Machine>,
    /// With the marks applied, and no findings.
    pub report: Report,
    pub decisions: Vec<Decision>,
    pub lateness: Lateness,
    /// Changes whenever the student's own pages would.
    pub digest: String,
}

pub struct Group<'a> {
    /// As the member who shows it best has it.
    pub bug: &'a Bug,
    pub example: (&'a Student, Option<&'a Finding>),
    pub members: Vec<&'a Student>,
}

impl Unmarked {
    pub fn load(class: Class, root: &Path) -> Result<Self> {
        let mut machine = HashMap::new();
        for student in class
            .students()
            .filter(|one| !class.faults.contains_key(&one.key))
        {
            let mut record = Record::require(root, &student.key)?;
            for finding in record
                .report
                .items
                .iter_mut()
                .flat_map(|item| &mut item.findings)
            {
                for frame in &mut finding.transcript {
                    frame.output = question(frame).unwrap_or_default().to_owned();
                }
            }
            let Record {
                report,
                setup,
                content,
                ..
            } = &record;
            let identity =
                serde_json::json!([student, report, setup, content, env!("CARGO_PKG_VERSION")]);
            let result = Machine {
                bugs: groups::bugs(report, &class),
                digest: Digest::default().add(identity.to_string()).hex(),
                record,
            };
            machine.insert(student.key.clone(), Arc::new(result));
        }
        Ok(Self { class, machine })
    }

    pub fn mark(&self, marks: Vec<Mark>, first_seen: &mut FirstSeen) -> Results {
        let class = &self.class;
        let mut marking = Marking::new(&marks, first_seen);
        let outcome = |student: &Student| Outcome {
            student: student.clone(),
            result: match self.machine.get(&student.key) {
                Some(machine) => Ok(Graded::new(machine, student, class, &mut marking)),
                None => Err(class.faults[&student.key].clone()),
            },
        };
        let outcomes = class.students().map(outcome).collect();
        Results {
            class: class.clone(),
            outcomes,
            problems: marking.problems,
            marks,
        }
    }
}

impl Results {
    /// A group that has emptied is worth a word, but one that never was is a slip of the pen.
    pub fn check_groups(&mut self, ever: &mut BTreeSet<String>) -> Result<()> {
        let bugs = self.graded().flat_map(|(_, graded)| &graded.machine.bugs);
        let current: BTreeSet<String> = bugs.flat_map(Bug::ids).cloned().collect();
        for mark in self.marks.iter().filter(|_| self.class.shard.is_none()) {
            if let Target::Group(id) = &mark.target
                && !current.contains(id)
            {
                let place = &mark.place;
                if !ever.contains(id) && self.class.faults.is_empty() {
                    return Err(Error::Usage(format!(
                        "{place}: there is no bug group `{id}`; correct the row and run again, which grades nobody twice"
                    )));
                }
                self.problems.push(format!(
                    "{place}: nobody is in `{id}` now, so the mark is not used."
                ));
            }
        }
        ever.extend(current);
        Ok(())
    }

    pub fn graded(&self) -> impl Iterator<Item = (&Student, &Graded)> {
        (self.outcomes.iter()).filter_map(|outcome| Some((&outcome.student, outcome.graded()?)))
    }

    /// The students whose grade awaits a person.
    pub fn queue(&self) -> impl Iterator<Item = (&Student, &Graded)> {
        self.graded()
            .filter(|(_, graded)| graded.report.final_grade().is_none())
    }

    pub fn faults(&self) -> impl Iterator<Item = (&Student, &str)> {
        (self.outcomes.iter())
            .filter_map(|outcome| Some((&outcome.student, &**outcome.result.as_ref().err()?)))
    }

    /// The largest first.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut by_id: BTreeMap<&str, Vec<(&Student, &Machine, &Bug)>> = BTreeMap::new();
        for (student, graded) in self.graded() {
            for bug in &graded.machine.bugs {
                by_id
                    .entry(&bug.id)
                    .or_default()
                    .push((student, &graded.machine, bug));
            }
        }
        let mut groups: Vec<Group> = by_id
            .values()
            .filter_map(|members| Group::of(members))
            .collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
        groups
    }

    /// Sets of students who handed in the same source.
    pub fn identical(&self) -> Vec<Vec<&Student>> {
        let mut by_hash: BTreeMap<&str, Vec<&Student>> = BTreeMap::new();
        for (student, graded) in self.graded() {
            if let Some(hash) = &graded.machine.record.source_hash {
                by_hash.entry(hash).or_default().push(student);
            }
        }
        let mut sets: Vec<_> = by_hash.into_values().filter(|set| set.len() > 1).collect();
        sets.sort_by_key(|set| (std::cmp::Reverse(set.len()), &set[0].key));
        sets
    }
}

impl<'a> Group<'a> {
    /// The example is from the member with the fewest other bugs to cloud it.
    fn of(members: &[(&'a Student, &'a Machine, &'a Bug)]) -> Option<Self> {
        let clarity = |(_, machine, bug): &&(&Student, &Machine, &Bug)| {
            (machine.evidence(bug).is_none(), machine.bugs.len())
        };
        let (student, machine, bug) = *members.iter().min_by_key(clarity)?;
        Some(Self {
            bug,
            example: (student, machine.evidence(bug)),
            members: members.iter().map(|(student, ..)| *student).collect(),
        })
    }
}

impl Machine {
    /// The finding that shows more of a bug than its sentence.
    fn evidence(&self, bug: &Bug) -> Option<&Finding> {
        let mut findings = self
            .record
            .report
            .items
            .iter()
            .flat_map(|item| &item.findings);
        findings.find(|found| {
            let shows =
                !found.expected.is_empty() || !found.actual.is_empty() || !found.inputs.is_empty();
            found.message == bug.message && (shows || found.location.is_some())
        })
    }

    pub fn item(&self, id: &str) -> Option<&ItemReport> {
        self.record.report.items.iter().find(|item| item.id == id)
    }
}

impl Outcome {
    pub fn graded(&self) -> Option<&Graded> {
        self.result.as_ref().ok()
    }

    /// The grade to upload. There is none while a review is open.
    pub fn total(&self) -> Option<f64> {
        self.graded()?.report.final_grade()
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
    fn new(
        machine: &Arc<Machine>,
        student: &Student,
        class: &Class,
        marking: &mut Marking,
    ) -> Self {
        let found = &machine.record.report;
        let bare = |item: &ItemReport| ItemReport {
            findings: Vec::new(),
            ..item.clone()
        };
        let mut report = Report {
            items: found.items.iter().map(bare).collect(),
            provenance: found.provenance.clone(),
            ..Report::default()
        };
        let decisions = marking.decide(student, found, &machine.bugs);
        marks::apply(&decisions, &mut report);
        let lateness = late::lateness(class.late.as_ref(), student, report.max);
        marks::adjust(&decisions, &lateness, &mut report);
        let identity = serde_json::json!([machine.digest, decisions, report.adjustments]);
        Self {
            machine: machine.clone(),
            digest: Digest::default().add(identity.to_string()).hex(),
            report,
            decisions,
            lateness,
        }
    }

    /// Lays the marks over the whole report of which this is the outline.
    pub fn marked(&self, mut report: Report) -> Report {
        marks::apply(&self.decisions, &mut report);
        marks::adjust(&self.decisions, &self.lateness, &mut report);
        report
    }

    /// What keeps the grade from being final: an item's id or an adjustment's name, and why.
    pub fn open_questions(&self) -> Vec<(&str, &str)> {
        let report = &self.report;
        if report.adjusted_by(AdjustmentKind::Total).is_some() {
            return Vec::new();
        }
        let items = report
            .items
            .iter()
            .filter(|item| item.status == Status::Review);
        let items = items.map(|item| (&*item.id, item.reason.as_deref().unwrap_or_default()));
        let adjustments = report.adjustments.iter().filter(|one| one.points.is_none());
        items
            .chain(adjustments.map(|one| (one.kind.name(), &*one.reason)))
            .collect()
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
