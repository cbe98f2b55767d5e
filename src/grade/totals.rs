//! A report's totals, and the exit code that follows from them.

use super::{ItemReport, Report, Status};
use crate::error::Exit;

/// Points are kept to hundredths.
pub fn rounded(points: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (points * 100.0).round() / 100.0 + 0.0
}

impl Report {
    /// Adds the items up again, as is needed after any of them changes.
    pub fn retotal(&mut self) {
        let sum = |points: fn(&ItemReport) -> f64, wanted: fn(&ItemReport) -> bool| {
            rounded(
                self.items
                    .iter()
                    .filter(|item| wanted(item))
                    .map(points)
                    .sum(),
            )
        };
        let graded = |item: &ItemReport| !item.extra && item.status != Status::Skipped;
        self.score = sum(|item| item.score, graded);
        self.max = sum(|item| item.max, graded);
        self.awaiting_review = sum(
            |item| item.max - item.score,
            |item| !item.extra && item.status == Status::Review,
        );
        self.not_graded = sum(
            |item| item.max,
            |item| !item.extra && item.status == Status::Skipped,
        );
        self.extra_credit = sum(|item| item.score, |item| item.extra);
    }

    /// What goes into a gradebook.
    pub fn score_with_extra(&self) -> f64 {
        rounded(self.score + self.extra_credit)
    }

    /// `min_score` is a percentage of `max`.
    pub fn exit(&self, min_score: Option<f64>) -> Exit {
        let any = |status| {
            let mut items = self.items.iter();
            items.any(|item| !item.extra && item.status == status)
        };
        let reaches = |points: f64, percent: f64| points * 100.0 + 1e-6 >= percent * self.max;
        match min_score {
            Some(percent) if reaches(self.score, percent) => Exit::Passed,
            Some(percent) if reaches(self.score + self.awaiting_review, percent) => Exit::Review,
            Some(_) => Exit::Failed,
            None if any(Status::Fail) => Exit::Failed,
            None if any(Status::Review) => Exit::Review,
            None => Exit::Passed,
        }
    }
}
