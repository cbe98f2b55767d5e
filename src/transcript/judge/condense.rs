//! Keeps one bug that fails many cases from filling a report.

use std::collections::{BTreeMap, HashSet};

use crate::grade::CaseResult;
use crate::suite::Case;

/// An item with no more failures than this explains them all.
const FEW: usize = 3;
const MOST_EXAMPLES: usize = 5;
const MOST_NAMES: usize = 12;

/// Where many of an item's cases fail, leaves the shortest example of each kind of failure, and
/// names the others in a hint. Every case still counts.
pub fn condense(cases: &[&Case], results: &mut [CaseResult]) {
    let mut failures: BTreeMap<_, Vec<&mut CaseResult>> = BTreeMap::new();
    for (case, result) in cases.iter().zip(results) {
        if result.failed > 0 && !case.hidden {
            failures.entry(&case.item).or_default().push(result);
        }
    }
    for results in failures.into_values().filter(|results| results.len() > FEW) {
        condense_item(results);
    }
}

fn condense_item(mut results: Vec<&mut CaseResult>) {
    results.sort_by_key(|result| result.transcript.as_ref().map(|run| run.exchanges.len()));
    let mut kinds = HashSet::new();
    let is_example =
        |result: &&mut CaseResult| kinds.len() < MOST_EXAMPLES && kinds.insert(kind(result));
    let (mut examples, others): (Vec<_>, Vec<_>) = results.into_iter().partition(is_example);
    let mut names = Vec::new();
    for other in others {
        other.problems.clear();
        names.push(other.case.as_str());
    }
    let first = examples
        .first_mut()
        .and_then(|example| example.problems.first_mut());
    if let Some(problem) = first.filter(|_| !names.is_empty()) {
        let listed = names[..names.len().min(MOST_NAMES)].join(", ");
        let rest = match names.len().saturating_sub(MOST_NAMES) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let hint = problem.hint.take().unwrap_or_default();
        let hint = format!("{hint} These cases fail too: {listed}{rest}.");
        problem.hint = Some(hint.trim_start().to_owned());
    }
}

/// A failure's message without its numbers.
fn kind(result: &CaseResult) -> String {
    let letters = result
        .problems
        .iter()
        .flat_map(|problem| problem.message.chars());
    letters.filter(|letter| letter.is_alphabetic()).collect()
}
