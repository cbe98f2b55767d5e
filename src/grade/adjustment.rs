//! Changes to a total that belong to no item. Their JSON form is public.

use serde::{Deserialize, Serialize};

use super::{Report, Status, rounded};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    pub kind: AdjustmentKind,
    /// `None` while a person must decide.
    pub points: Option<f64>,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdjustmentKind {
    /// Its points are taken off.
    Late,
    /// Its points are added.
    Adjustment,
    /// Its points are the grade, whatever else holds.
    Total,
}

impl AdjustmentKind {
    pub const ALL: [Self; 3] = [Self::Late, Self::Adjustment, Self::Total];

    /// What a marks file calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Late => "late",
            Self::Adjustment => "adjustment",
            Self::Total => "total",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Late => "Late penalty",
            Self::Adjustment => "Adjustment",
            Self::Total => "Total set by a marker",
        }
    }
}

impl Report {
    pub fn adjustment(&self, kind: AdjustmentKind) -> Option<&Adjustment> {
        self.adjustments.iter().find(|one| one.kind == kind)
    }

    pub fn adjusted_by(&self, kind: AdjustmentKind) -> Option<f64> {
        self.adjustment(kind)?.points
    }

    /// All that is decided so far, before a marker's own total and the floor of 0.
    pub fn running_sum(&self) -> f64 {
        let [added, late] = [AdjustmentKind::Adjustment, AdjustmentKind::Late]
            .map(|kind| self.adjusted_by(kind).unwrap_or(0.0));
        rounded(self.score_with_extra() + added - late)
    }

    /// `None` while anything that it depends on awaits a person.
    pub fn final_grade(&self) -> Option<f64> {
        if let Some(total) = self.adjustment(AdjustmentKind::Total) {
            return total.points;
        }
        let is_open = self.items.iter().any(|item| item.status == Status::Review)
            || self.adjustments.iter().any(|one| one.points.is_none());
        (!is_open).then(|| self.running_sum().max(0.0))
    }
}
