//! Whose grade has moved since the last run that finished, and why.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::marks::FirstSeen;
use super::out::{self, Out};
use super::results::{Outcome, Results};
use super::rounded;
use super::sheet::Table;
use super::state::{self, Setup};
use super::tables::cell;
use crate::error::Result;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// By key. Empty before the first run.
    grades: BTreeMap<String, Grade>,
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
    submission: String,
    setup: Setup,
    /// For each marked item, the rows that marked it.
    marks: BTreeMap<String, String>,
}

impl History {
    /// Starts one in a new folder. Taking a lost one for empty would bring stale marks back.
    pub fn prepare(out: &Out) -> Result<()> {
        match state::load::<Self>(out.root(), "history")? {
            None if !out.has_written(out::CHANGES) => Self::default().save(out.root()),
            _ => Self::load(out.root()).map(drop),
        }
    }

    pub fn load(root: &Path) -> Result<Self> {
        state::load(root, "history")?.ok_or_else(|| state::lost(root, "history", "missing"))
    }

    pub fn save(&self, root: &Path) -> Result<()> {
        state::save(root, "history", self)
    }

    /// Takes in the new grades. Gives `changes.csv`, and the number of students in it.
    pub fn advance(&mut self, results: &Results) -> (Vec<u8>, usize) {
        let grade = |outcome: &Outcome| (outcome.student.key.clone(), Grade::of(outcome));
        let before = std::mem::replace(
            &mut self.grades,
            results.outcomes.iter().map(grade).collect(),
        );
        let mut table = Table::new(["id", "name", "before", "after", "change", "why", "items"]);
        let keys: BTreeSet<&String> = before.keys().chain(self.grades.keys()).collect();
        let mut count = 0;
        for key in keys.into_iter().filter(|_| !before.is_empty()) {
            if let Some(row) = change(before.get(key), self.grades.get(key)) {
                table.row(row);
                count += 1;
            }
        }
        (table.into_bytes(), count)
    }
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
            let points = graded
                .points(&item.id)
                .map_or("skipped".into(), |points| points.to_string());
            grade.items.insert(item.id.clone(), points);
        }
        grade.items.extend(
            graded
                .open_items()
                .map(|item| (item.id.clone(), "review".into())),
        );
        let decisions = graded.decisions.iter();
        grade.marks = decisions
            .map(|made| (made.item.clone(), made.places.join(", ")))
            .collect();
        Self {
            submission: graded.hash(),
            setup: graded.setup.clone(),
            ..grade
        }
    }
}

fn change(old: Option<&Grade>, new: Option<&Grade>) -> Option<[String; 7]> {
    let who = new.or(old)?;
    let (why, items) = match (old, new) {
        (Some(old), Some(new)) if old.items == new.items && old.total == new.total => return None,
        (Some(old), Some(_)) if old.items.is_empty() => {
            ("graded after an error".into(), String::new())
        }
        (Some(_), Some(new)) if new.items.is_empty() => ("the grader failed".into(), String::new()),
        (Some(old), Some(new)) => explain(old, new),
        (None, _) => ("a new submission".into(), String::new()),
        (_, None) => ("no longer in the download".into(), String::new()),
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
    ])
}

/// The causes, and the items that moved.
fn explain(old: &Grade, new: &Grade) -> (String, String) {
    let mut changed = old.setup.differences(&new.setup);
    changed.extend((old.submission != new.submission).then_some("the submission"));
    let mut causes: Vec<String> = changed
        .iter()
        .map(|what| format!("{what} changed"))
        .collect();
    let mut moves = Vec::new();
    let ids: BTreeSet<&String> = old.items.keys().chain(new.items.keys()).collect();
    for id in ids
        .into_iter()
        .filter(|id| old.items.get(*id) != new.items.get(*id))
    {
        let [from, to] = [old, new].map(|grade| grade.items.get(id).map_or("none", String::as_str));
        moves.push(format!("{id}: {from} to {to}"));
        causes.extend(match (old.marks.get(id), new.marks.get(id)) {
            (_, Some(places)) => Some(format!("marked in {places}")),
            (Some(_), None) => Some(format!("the mark on {id} no longer applies")),
            (None, None) => None,
        });
    }
    if causes.is_empty() {
        causes.push("graded again".into());
    }
    (causes.join("; "), moves.join("; "))
}
