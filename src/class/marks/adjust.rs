//! The late policy, and the marks on a total.

use super::{Decision, Verdict};
use crate::class::late::Lateness;
use crate::grade::{Adjustment, AdjustmentKind, Report};

/// Follows [`super::apply`]. A mark called `late` stands in for the policy.
pub fn adjust(decisions: &[Decision], lateness: &Lateness, report: &mut Report) {
    for kind in AdjustmentKind::ALL {
        let is_item = report.items.iter().any(|item| item.id == kind.name());
        let decision = decisions
            .iter()
            .find(|made| made.item == kind.name() && !is_item);
        let by_policy = match lateness {
            Lateness::Costs(points, why) if kind == AdjustmentKind::Late => {
                Some((Some(*points), why.clone()))
            }
            Lateness::Uncounted(why) if kind == AdjustmentKind::Late => Some((None, why.clone())),
            _ => None,
        };
        let comment = decision.and_then(|made| made.comment.clone());
        let outcome = match decision.map(|made| made.verdict) {
            Some(Verdict::Points(points)) => Some((Some(points), comment.unwrap_or_default())),
            Some(Verdict::Conflict) => Some((None, "The markers disagree about this.".into())),
            Some(Verdict::CommentOnly) | None => match (by_policy, comment) {
                (Some((points, why)), Some(comment)) => Some((points, format!("{why} {comment}"))),
                (None, Some(comment)) if kind != AdjustmentKind::Total => {
                    Some((Some(0.0), comment))
                }
                (by_policy, _) => by_policy,
            },
        };
        let adjustment = |(points, reason)| Adjustment {
            kind,
            points,
            reason,
        };
        report.adjustments.extend(outcome.map(adjustment));
    }
    report.total = report
        .final_grade()
        .filter(|_| !report.adjustments.is_empty());
}
