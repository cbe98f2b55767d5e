//! Whose grade has moved since the last run that finished, and why.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::marks::{FirstSeen, Mark};
use super::out::{self, Out};
use super::results::{Outcome, Results};
use super::rounded;
use super::sheet::{Table, cell};
use super::state::{self, Setup};
use crate::error::Result;
use crate::grade::Status;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// By key. Empty before the first run.
    grades: BTreeMap<String, Grade>,
    /// The grades of the run before that.
    #[serde(default)]
    earlier: BTreeMap<String, Grade>,
    /// The marks that were last in force. The first version kept none here.
    #[serde(default)]
    pub marks: Option<Vec<Mark>>,
    pub marks_first_seen: FirstSeen,
    /// Every bug group that there has been.
    pub groups: BTreeSet<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Grade {
    id: String,
    name: String,
    total: Option<f64>,
    /// Each item's points, as text. Empty if the grader failed.
    items: BTreeMap<String, String>,
    /// Each adjustment's points, as text.
    adjustments: BTreeMap<String, String>,
    submission: String,
    setup: Setup,
    /// For each marked item, the rows that marked it.
    marks: BTreeMap<String, String>,
}

impl History {
    /// Starts one in a new folder. Taking a lost one for empty would bring stale marks back.
    pub fn start(out: &Out) -> Result<Self> {
        let is_new = !out.has_written(out::CHANGES);
        if is_new && state::load::<Self>(out.root(), "history")?.is_none() {
            Self::default().save(out.root())?;
        }
        Self::load(out.root())
    }

    pub fn load(root: &Path) -> Result<Self> {
        state::load(root, "history")?.ok_or_else(|| state::lost(root, "history", "missing"))
    }

    pub fn save(&self, root: &Path) -> Result<()> {
        state::save(root, "history", self)
    }

    /// Takes in a run's grades. Gives `changes.csv`, and the number of students in it.
    pub fn advance(&mut self, results: &Results) -> (Vec<u8>, usize) {
        self.earlier = std::mem::replace(&mut self.grades, grades_of(results));
        table(&self.earlier, &self.grades)
    }

    /// The last run's `changes.csv`, with all that has been marked since.
    pub fn extend(&self, results: &Results) -> (Vec<u8>, usize) {
        let before = if self.earlier.is_empty() {
            &self.grades
        } else {
            &self.earlier
        };
        table(before, &grades_of(results))
    }
}

fn grades_of(results: &Results) -> BTreeMap<String, Grade> {
    let grade = |outcome: &Outcome| (outcome.student.key.clone(), Grade::of(outcome));
    results.outcomes.iter().map(grade).collect()
}

fn table(before: &BTreeMap<String, Grade>, after: &BTreeMap<String, Grade>) -> (Vec<u8>, usize) {
    let mut table = Table::new([
        "id",
        "name",
        "before",
        "after",
        "change",
        "why",
        "items",
        "adjustments",
    ]);
    let keys: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    let mut count = 0;
    for key in keys.into_iter().filter(|_| !before.is_empty()) {
        if let Some(row) = change(before.get(key), after.get(key)) {
            table.row(row);
            count += 1;
        }
    }
    (table.into_bytes(), count)
}

impl Grade {
    fn of(outcome: &Outcome) -> Self {
        let mut grade = Self {
            id: outcome.student.id.clone(),
            name: outcome.student.name.clone(),
            total: outcome.total(),
            ..Self::default()
        };
        let Some(graded) = outcome.graded() else {
            return grade;
        };
        for item in &graded.report.items {
            let points = match item.status {
                Status::Review => "review".into(),
                Status::Skipped => "skipped".into(),
                Status::Pass | Status::Fail => item.score.to_string(),
            };
            grade.items.insert(item.id.clone(), points);
        }
        for one in &graded.report.adjustments {
            let points = one
                .points
                .map_or("review".into(), |points| points.to_string());
            grade.adjustments.insert(one.kind.name().into(), points);
        }
        let decisions = graded.decisions.iter();
        grade.marks = decisions
            .map(|made| (made.item.clone(), made.places.join(", ")))
            .collect();
        Self {
            submission: graded.hash(),
            setup: graded.machine.record.setup.clone(),
            ..grade
        }
    }
}

fn change(old: Option<&Grade>, new: Option<&Grade>) -> Option<[String; 8]> {
    let who = new.or(old)?;
    let (why, [items, adjustments]) = match (old, new) {
        (Some(old), Some(new))
            if (&old.items, &old.adjustments, old.total)
                == (&new.items, &new.adjustments, new.total) =>
        {
            return None;
        }
        (Some(old), Some(_)) if old.items.is_empty() => {
            ("graded after an error".into(), Default::default())
        }
        (Some(_), Some(new)) if new.items.is_empty() => {
            ("the grader failed".into(), Default::default())
        }
        (Some(old), Some(new)) => explain(old, new),
        (None, _) => ("a new submission".into(), Default::default()),
        (_, None) => ("no longer in the download".into(), Default::default()),
    };
    let (before, after) = (old.and_then(|old| old.total), new.and_then(|new| new.total));
    // A minus sign would have to be guarded, like a formula.
    let change = before
        .zip(after)
        .map(|(before, after)| match rounded(after - before) {
            0.0 => "none".to_owned(),
            ..0.0 => format!("down {}", rounded(before - after)),
            gain => format!("up {gain}"),
        });
    let (id, name) = (who.id.clone(), who.name.clone());
    Some([
        id,
        name,
        cell(before),
        cell(after),
        change.unwrap_or_default(),
        why,
        items,
        adjustments,
    ])
}

/// The causes, and the items and the adjustments that moved.
fn explain(old: &Grade, new: &Grade) -> (String, [String; 2]) {
    let mut changed = old.setup.differences(&new.setup);
    changed.extend((old.submission != new.submission).then_some("the submission"));
    let mut causes: Vec<String> = changed
        .iter()
        .map(|what| format!("{what} changed"))
        .collect();
    let parts = [
        (&old.items, &new.items, None),
        (&old.adjustments, &new.adjustments, Some("the late policy")),
    ];
    let moves = parts.map(|(before, after, unmarked)| {
        let mut moves = Vec::new();
        let ids: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
        for id in ids
            .into_iter()
            .filter(|id| before.get(*id) != after.get(*id))
        {
            let [from, to] =
                [before, after].map(|points| points.get(id).map_or("none", String::as_str));
            moves.push(format!("{id}: {from} to {to}"));
            causes.extend(match (old.marks.get(id), new.marks.get(id)) {
                (_, Some(places)) => Some(format!("marked in {places}")),
                (Some(_), None) => Some(format!("the mark on {id} no longer applies")),
                (None, None) => unmarked.map(String::from),
            });
        }
        moves.join("; ")
    });
    if causes.is_empty() {
        causes.push("graded again".into());
    }
    (causes.join("; "), moves)
}
