//! The `late` key: what a late submission costs. Only `grader class` knows who was late.

use chrono::{DateTime, FixedOffset};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::yaml::{At, Fault, Text};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LateKeys {
    /// The deadline with its offset from UTC, such as `2026-09-17T23:59:00-04:00`.
    due: Option<At<Text>>,
    /// The share of the maximum that each day begun costs, such as `10%`.
    per_day: Option<At<Text>>,
    /// The share that lateness costs where the days are not counted.
    flat: Option<At<Text>>,
    /// The largest share that lateness can cost.
    most: Option<At<Text>>,
}

/// Shares are percentages. A class's results store it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LatePolicy {
    due: Option<String>,
    pub per_day: Option<f64>,
    pub flat: Option<f64>,
    pub most: f64,
}

impl LatePolicy {
    pub fn due(&self) -> Option<DateTime<FixedOffset>> {
        instant(self.due.as_deref()?)
    }

    pub(super) fn check(keys: &At<LateKeys>) -> Result<Self, Fault> {
        let share = |key: &Option<At<Text>>| key.as_ref().map(percentage).transpose();
        let policy = Self {
            due: keys.due.as_ref().map(|due| due.0.clone()),
            per_day: share(&keys.per_day)?,
            flat: share(&keys.flat)?,
            most: share(&keys.most)?.unwrap_or(100.0),
        };
        let example =
            "write the day, the time and the offset from UTC: `due: 2026-09-17T23:59:00-04:00`";
        match (&keys.due, &keys.per_day, &keys.flat) {
            (Some(due), ..) if policy.due().is_none() => {
                Err(due.fault("this is not a time with a zone").help(example))
            }
            (None, Some(per_day), _) => Err(per_day.fault("`per_day` needs `due`").help(example)),
            (_, None, None) => {
                let fault = keys.fault("this does not say what lateness costs");
                Err(fault.help("add `per_day: 10%` or `flat: 10%`"))
            }
            _ => Ok(policy),
        }
    }
}

fn instant(text: &str) -> Option<DateTime<FixedOffset>> {
    let forms = ["%Y-%m-%d %H:%M:%S %#z", "%Y-%m-%d %H:%M %#z"];
    let text = text.replacen('T', " ", 1);
    (forms.iter()).find_map(|form| DateTime::parse_from_str(&text, form).ok())
}

fn percentage(written: &At<Text>) -> Result<f64, Fault> {
    let number = written.0.strip_suffix('%');
    let number = number.and_then(|number| number.trim().parse().ok());
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or_else(|| {
            let fault = written.fault("this is not a share of the maximum");
            fault.help("write a percentage from `0%` to `100%`")
        })
}
