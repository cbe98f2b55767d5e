//! Students who share a bug, or a question for a person.

use super::state::Class;
use crate::digest::Digest;
use crate::grade::{Report, Status};

const PREFIX: &str = "bug-";
const DIGITS: usize = 8;

/// One student's membership of a group.
#[derive(Debug, Clone, PartialEq)]
pub struct Bug {
    /// The same in every run, shard and class.
    pub id: String,
    pub status: Status,
    pub items: Vec<String>,
    pub message: String,
    /// The case, where the message alone does not tell the bug from others.
    pub case: Option<String>,
}

pub fn is_id(text: &str) -> bool {
    let digits = text.strip_prefix(PREFIX).unwrap_or_default();
    digits.len() == DIGITS && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A finding that stands under several items, as a compile error does, is one bug.
pub fn bugs(report: &Report, class: &Class) -> Vec<Bug> {
    let mut bugs: Vec<Bug> = Vec::new();
    for item in &report.items {
        let is_unearned_extra = item.extra && item.status == Status::Fail;
        if is_unearned_extra || !matches!(item.status, Status::Fail | Status::Review) {
            continue;
        }
        let findings = item
            .findings
            .iter()
            .map(|found| (&found.message, Some(&found.case)));
        let reason = item.reason.iter().filter(|_| item.findings.is_empty());
        for (message, case) in findings.chain(reason.map(|reason| (reason, None))) {
            let is_same = |bug: &&mut Bug| bug.status == item.status && bug.message == *message;
            match bugs.iter_mut().find(is_same) {
                Some(bug) => {
                    bug.items.push(item.id.clone());
                    bug.case = None;
                }
                None => bugs.push(Bug {
                    id: String::new(),
                    status: item.status,
                    items: vec![item.id.clone()],
                    message: message.clone(),
                    case: case
                        .filter(|case| class.opaque_cases.contains(*case))
                        .cloned(),
                }),
            }
        }
    }
    // Code that never ran fails the hidden cases too, but does not have their bugs.
    if report.stats.runs == 0 && bugs.iter().any(|bug| bug.items.len() > 1) {
        bugs.retain(|bug| bug.case.is_none());
    }
    let mut named: Vec<Bug> = Vec::new();
    for mut bug in bugs {
        bug.id = id_of(&bug);
        if named.iter().all(|known| known.id != bug.id) {
            named.push(bug);
        }
    }
    named
}

/// Marks files hold these ids, so what goes into one must not change.
fn id_of(bug: &Bug) -> String {
    let words = bug.message.split(|letter: char| letter.is_ascii_digit());
    let shape: Vec<&str> = words.filter(|words| !words.is_empty()).collect();
    let mut digest = Digest::default();
    digest.add(shape.join("#"));
    digest.add(bug.items.join(" "));
    digest.add(bug.case.as_deref().unwrap_or_default());
    digest.add([u8::from(bug.status == Status::Review)]);
    format!("{PREFIX}{}", &digest.hex()[..DIGITS])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::{Finding, ItemReport};

    fn ids(failures: &[(&str, &str)]) -> Vec<String> {
        let item = |(id, message): &(&str, &str)| ItemReport {
            id: id.to_string(),
            status: Status::Fail,
            findings: vec![Finding {
                message: message.to_string(),
                ..Finding::default()
            }],
            ..ItemReport::default()
        };
        let report = Report {
            items: failures.iter().map(item).collect(),
            ..Report::default()
        };
        bugs(&report, &Class::default())
            .into_iter()
            .map(|bug| bug.id)
            .collect()
    }

    #[test]
    fn an_id_ignores_numbers_and_stays_the_same_between_releases() {
        assert_eq!(ids(&[("tie", "Missed (3 of 12).")]), ["bug-c8179035"]);
        assert_eq!(
            ids(&[("tie", "Missed (12 of 12).")]),
            ids(&[("tie", "Missed (3 of 4).")])
        );
        assert_ne!(ids(&[("tie", "Missed.")]), ids(&[("play", "Missed.")]));
    }

    #[test]
    fn one_finding_under_every_item_is_one_bug() {
        assert_eq!(ids(&[("tie", "No build."), ("play", "No build.")]).len(), 1);
    }
}
