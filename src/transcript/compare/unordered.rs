//! `order: any`: every line must be there, wherever it stands.

use std::collections::HashMap;

use super::explain::head;
use super::{Difference, words::Rules};

const QUOTED: usize = 60;
const EXCERPT: usize = 1000;
/// Lines that are not the same letter for letter are paired by search, which is quadratic.
const MOST_SEARCHED: usize = 2000;

/// Without `rules`, lines must be the same.
pub fn difference(expected: &str, actual: &str, rules: Option<Rules>) -> Option<Difference> {
    let lines = |text| -> Vec<&str> {
        str::lines(text)
            .filter(|line| rules.is_none() || !line.trim().is_empty())
            .collect()
    };
    let key = |line: &str| rules.map_or(line.to_owned(), |rules| rules.key(line));
    let mut spare: HashMap<String, Vec<usize>> = HashMap::new();
    let mut theirs: Vec<Option<&str>> = lines(actual).into_iter().map(Some).collect();
    for (at, line) in theirs.iter().flatten().enumerate() {
        spare.entry(key(line)).or_default().push(at);
    }
    let mut missing = lines(expected);
    missing.retain(|line| {
        spare
            .get_mut(&key(line))
            .and_then(Vec::pop)
            .and_then(|at| theirs[at].take())
            .is_none()
    });
    let mut extra: Vec<&str> = theirs.into_iter().flatten().collect();
    if let Some(rules) = rules.filter(|_| missing.len().max(extra.len()) <= MOST_SEARCHED) {
        missing.retain(|line| {
            let partner = extra
                .iter()
                .position(|other| rules.first_difference(line, other).is_none());
            partner.map(|at| extra.remove(at)).is_none()
        });
    }
    let quoted = |lines: &[&str]| lines.first().map(|line| head(line.trim(), QUOTED));
    let sentence = match (quoted(&missing), quoted(&extra)) {
        (Some(missing), Some(extra)) => {
            format!("is missing the line \"{missing}\", and has an extra line \"{extra}\"")
        }
        (Some(missing), None) => format!("is missing the line \"{missing}\""),
        (None, Some(extra)) => format!("has an extra line \"{extra}\""),
        (None, None) => return None,
    };
    Some(Difference {
        sentence,
        expected: head(expected.trim_end(), EXCERPT),
        actual: head(actual.trim_end(), EXCERPT),
        piece: usize::MAX - 1,
        is_cut_short: extra.is_empty(),
    })
}
