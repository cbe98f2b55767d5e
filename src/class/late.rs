//! What the late policy makes of what the download says.

use super::roster::Student;
use super::state::Class;
use super::{counted, rounded, time};
use crate::suite::LatePolicy;

#[derive(Debug, Clone, PartialEq)]
pub enum Lateness {
    /// On time, or there is no policy.
    Free,
    /// The download does not say.
    Unknown,
    /// The points, and why.
    Costs(f64, String),
    /// Late by an unknown number of days, which a person must settle.
    Uncounted(String),
}

/// `max` is what the student's grade is out of.
pub fn lateness(policy: Option<&LatePolicy>, student: &Student, max: f64) -> Lateness {
    const DAY: u64 = 24 * 60 * 60;
    let Some(policy) = policy else {
        return Lateness::Free;
    };
    let days = policy
        .due()
        .filter(|_| !student.has_extension)
        .and_then(|due| {
            let handed_in = time::read(student.submitted_at.as_deref()?, *due.offset())?;
            Some(
                (handed_in - due)
                    .num_seconds()
                    .max(0)
                    .unsigned_abs()
                    .div_ceil(DAY) as usize,
            )
        });
    let costs = |percent: f64, why: String| {
        let percent = rounded(percent.min(policy.most));
        Lateness::Costs(
            rounded(max * percent / 100.0),
            format!("{why}, which costs {percent}% of {max} points."),
        )
    };
    match (days, student.late, policy.per_day, policy.flat) {
        (Some(0), ..) | (None, Some(false), ..) => Lateness::Free,
        (None, None, ..) => Lateness::Unknown,
        (Some(days), _, Some(per_day), _) => costs(
            per_day * days as f64,
            format!("Handed in up to {} late", counted(days, "day")),
        ),
        (.., Some(flat)) => costs(flat, "Handed in late".into()),
        (.., Some(per_day), None) if per_day >= policy.most => {
            costs(per_day, "Handed in late".into())
        }
        _ => Lateness::Uncounted(
            "Handed in late, but the download does not say by how many days.".into(),
        ),
    }
}

pub fn warnings(class: &Class) -> Vec<String> {
    let all = class
        .students()
        .map(|student| lateness(class.late.as_ref(), student, 0.0));
    let (mut unknown, mut uncounted) = (0, 0);
    for lateness in all {
        unknown += usize::from(lateness == Lateness::Unknown);
        uncounted += usize::from(matches!(lateness, Lateness::Uncounted(_)));
    }
    let mut warnings = Vec::new();
    if unknown > 0 {
        warnings.push(format!(
            "The download does not say who was late, so the late policy takes nothing from {}. Give a `late` mark to any who were.",
            counted(unknown, "student")
        ));
    }
    if uncounted > 0 {
        warnings.push(format!(
            "The download marks {} as late, but not by how many days, so a `late` mark must settle each. `flat:` in the late policy would settle them all.",
            counted(uncounted, "student")
        ));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn cost(flat: Option<f64>, time: Option<&str>, late: Option<bool>) -> String {
        let policy =
            json!({ "due": "2026-09-17T23:59:00-04:00", "per_day": 10, "flat": flat, "most": 35 });
        let student = Student {
            submitted_at: time.map(String::from),
            late,
            ..Student::default()
        };
        match lateness(
            Some(&serde_json::from_value(policy).unwrap()),
            &student,
            50.0,
        ) {
            Lateness::Costs(points, _) => points.to_string(),
            Lateness::Uncounted(_) => "Uncounted".into(),
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn each_day_begun_counts_in_the_zone_of_the_deadline() {
        for (time, expected) in [
            ("2026-09-17 23:59:00", "Free"),
            ("2026-09-18 03:59:00.400000000 Z", "Free"),
            ("2026-09-17 23:59:01", "5"),
            ("2026-09-18 23:59:00", "5"),
            ("Sep 19, 2026 12:00 AM", "10"),
            ("2026-10-30 09:00:00", "17.5"),
        ] {
            assert_eq!(cost(Some(2.0), Some(time), None), expected, "{time}");
        }
    }

    #[test]
    fn days_that_are_not_known_are_never_guessed() {
        assert_eq!(cost(Some(20.0), None, Some(true)), "10");
        assert_eq!(cost(None, Some("18/09/26"), Some(true)), "Uncounted");
        assert_eq!(cost(None, None, Some(false)), "Free");
        assert_eq!(cost(Some(20.0), None, None), "Unknown");
    }
}
