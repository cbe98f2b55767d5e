//! Which marks count for a student, and what they do to the report.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::{Mark, Target, short_hash};
use crate::class::groups::Bug;
use crate::class::roster::Student;
use crate::digest::Digest;
use crate::grade::{AdjustmentKind, Report, Status, rounded};
use crate::screen::printable;

/// For each mark that names no submission, the hash of the one that it first met.
pub type FirstSeen = BTreeMap<String, String>;

/// What the marks on one item come to.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Decision {
    pub item: String,
    pub verdict: Verdict,
    pub comment: Option<String>,
    /// The rows that it comes from.
    #[serde(skip)]
    pub places: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Verdict {
    Points(f64),
    Conflict,
    CommentOnly,
}

pub struct Marking<'a> {
    by_student: HashMap<&'a str, Vec<&'a Mark>>,
    /// The marks for groups, and for everyone.
    shared: Vec<&'a Mark>,
    first_seen: &'a mut FirstSeen,
    /// Conflicts, and marks that no longer apply.
    pub problems: Vec<String>,
}

impl<'a> Marking<'a> {
    pub fn new(marks: &'a [Mark], first_seen: &'a mut FirstSeen) -> Self {
        let (mut by_student, mut shared) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for mark in marks {
            match &mark.target {
                Target::Student(key) => by_student.entry(&**key).or_default().push(mark),
                _ => shared.push(mark),
            }
        }
        Self {
            by_student,
            shared,
            first_seen,
            problems: Vec::new(),
        }
    }

    pub fn decide(&mut self, student: &Student, report: &Report, bugs: &[Bug]) -> Vec<Decision> {
        let hash = &report.provenance.submission_hash;
        let is_for_student = |mark: &&Mark| match &mark.target {
            Target::Group(id) => bugs.iter().any(|bug| bug.ids().any(|own| own == id)),
            _ => true,
        };
        let mut relevant: Vec<&Mark> = self.shared.iter().copied().filter(is_for_student).collect();
        relevant.extend(self.by_student.get(&*student.key).into_iter().flatten());
        let ids = || report.items.iter().map(|item| &*item.id);
        let names = AdjustmentKind::ALL.map(AdjustmentKind::name);
        let adjustments = names.into_iter().filter(|name| ids().all(|id| id != *name));
        let mut decisions = Vec::new();
        for (at, id) in ids().chain(adjustments).enumerate() {
            let adds_up = at >= report.items.len() && id == AdjustmentKind::Adjustment.name();
            let on_item = relevant.iter().filter(|mark| mark.item == id);
            let (mut current, stale): (Vec<&Mark>, Vec<&Mark>) =
                on_item.partition(|mark| self.is_current(mark, hash));
            let settling = current.iter().filter(|mark| mark.points.is_some());
            let narrowest = settling
                .map(|mark| breadth(mark))
                .min()
                .filter(|_| !adds_up);
            // A mark for one student is the exception to the group's, and that to everyone's.
            current.retain(|mark| narrowest.is_none_or(|narrowest| breadth(mark) <= narrowest));
            if narrowest != Some(0) {
                self.problems
                    .extend(stale.iter().map(|mark| stale_problem(mark, student, hash)));
            }
            if !current.is_empty() {
                decisions.push(self.combine(student, &current, adds_up));
            }
        }
        decisions
    }

    fn is_current(&mut self, mark: &Mark, hash: &str) -> bool {
        match (&mark.target, &mark.submission) {
            (Target::Group(_) | Target::All, _) => true,
            (_, Some(start)) => hash.starts_with(start),
            (Target::Student(key), None) => {
                let mut identity = Digest::default();
                let points = mark.points.map(|points| points.to_string());
                for field in [
                    Some(key),
                    Some(&mark.item),
                    points.as_ref(),
                    mark.comment.as_ref(),
                ] {
                    identity.add(field.map_or("", String::as_str));
                }
                self.first_seen
                    .entry(identity.hex())
                    .or_insert_with(|| hash.to_owned())
                    == hash
            }
        }
    }

    fn combine(&mut self, student: &Student, marks: &[&Mark], adds_up: bool) -> Decision {
        // A row that stands in two files must not be added twice.
        let is_repeat =
            |at: usize| adds_up && marks[..at].iter().any(|earlier| earlier.says_as(marks[at]));
        let given: Vec<(f64, &str)> = (0..marks.len())
            .filter(|&at| !is_repeat(at))
            .map(|at| marks[at])
            .filter_map(|mark| Some((mark.points?, &*mark.place)))
            .collect();
        let item = marks[0].item.clone();
        let mut comments: Vec<&str> = Vec::new();
        for comment in marks.iter().filter_map(|mark| mark.comment.as_deref()) {
            if !comments.contains(&comment) {
                comments.push(comment);
            }
        }
        let verdict = match given[..] {
            [] => Verdict::CommentOnly,
            _ if adds_up => Verdict::Points(rounded(given.iter().map(|(points, _)| points).sum())),
            [(first, _), ..] if given.iter().all(|(points, _)| *points == first) => {
                Verdict::Points(first)
            }
            _ => {
                let sides = given
                    .iter()
                    .map(|(points, place)| format!("{place} gives {points}"));
                self.problems.push(format!(
                    "Marks conflict on `{item}` for {}: {}. It awaits review until they agree.",
                    student.label(),
                    sides.collect::<Vec<_>>().join(", and ")
                ));
                comments.clear();
                Verdict::Conflict
            }
        };
        Decision {
            item,
            verdict,
            comment: (!comments.is_empty()).then(|| printable(&comments.join("\n"))),
            places: marks.iter().map(|mark| mark.place.clone()).collect(),
        }
    }
}

fn breadth(mark: &Mark) -> u8 {
    match mark.target {
        Target::Student(_) => 0,
        Target::Group(_) => 1,
        Target::All => 2,
    }
}

fn stale_problem(mark: &Mark, student: &Student, hash: &str) -> String {
    format!(
        "{}: the submission of {} has changed since `{}` was marked, so the stale mark is not used. \
         If it still holds, put {} in its `submission` column.",
        mark.place,
        student.label(),
        mark.item,
        short_hash(hash)
    )
}

pub fn apply(decisions: &[Decision], report: &mut Report) {
    for item in &mut report.items {
        let Some(decision) = decisions.iter().find(|decision| decision.item == item.id) else {
            continue;
        };
        item.comment.clone_from(&decision.comment);
        match decision.verdict {
            Verdict::Points(points) => {
                item.marked_from = Some(item.status);
                // The mark takes the place of what the findings cost.
                item.findings
                    .iter_mut()
                    .for_each(|finding| finding.cost = None);
                item.status = if points < item.max {
                    Status::Fail
                } else {
                    Status::Pass
                };
                item.score = points;
                item.reason = Some("A person marked this item.".into());
            }
            Verdict::Conflict => {
                (item.status, item.score) = (Status::Review, 0.0);
                item.reason = Some("The markers disagree about this item.".into());
            }
            Verdict::CommentOnly => {}
        }
    }
    report.retotal();
}
