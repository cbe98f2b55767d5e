//! Which marks count for a student, and what they do to the report.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Mark, Target, short_hash};
use crate::class::groups::Bug;
use crate::class::roster::Student;
use crate::digest::Digest;
use crate::grade::{Report, Status};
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
    pub marks: &'a [Mark],
    pub first_seen: &'a mut FirstSeen,
    /// Conflicts, and marks that no longer apply.
    pub problems: Vec<String>,
}

impl Marking<'_> {
    pub fn decide(&mut self, student: &Student, report: &Report, bugs: &[Bug]) -> Vec<Decision> {
        let hash = &report.provenance.submission_hash;
        let (marks, mut decisions) = (self.marks, Vec::new());
        let is_for_student = |mark: &&Mark| match &mark.target {
            Target::Student(key) => *key == student.key,
            Target::Group(id) => bugs.iter().any(|bug| bug.id == *id),
        };
        let relevant: Vec<&Mark> = marks.iter().filter(is_for_student).collect();
        for item in &report.items {
            let on_item = relevant.iter().filter(|mark| mark.item == item.id);
            let (mut current, stale): (Vec<&Mark>, Vec<&Mark>) =
                on_item.partition(|mark| self.is_current(mark, hash));
            let is_own = |mark: &Mark| matches!(mark.target, Target::Student(_));
            if current
                .iter()
                .any(|mark| is_own(mark) && mark.points.is_some())
            {
                // A mark for one student is the exception to the mark for the group.
                current.retain(|mark| is_own(mark));
            } else {
                self.problems
                    .extend(stale.iter().map(|mark| stale_problem(mark, student, hash)));
            }
            if !current.is_empty() {
                decisions.push(self.combine(student, &current));
            }
        }
        decisions
    }

    fn is_current(&mut self, mark: &Mark, hash: &str) -> bool {
        match (&mark.target, &mark.submission) {
            (Target::Group(_), _) => true,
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

    fn combine(&mut self, student: &Student, marks: &[&Mark]) -> Decision {
        let given: Vec<(f64, &str)> = (marks.iter())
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
