//! Sorts the mutants by what became of them, and prints the result.

use std::collections::BTreeMap;

use crate::Outcome;
use crate::edits::Mutant;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    OneItem,
    SeveralItems,
    CaughtThoughAlike,
    InReview,
    SurvivedAlike,
    SurvivedExplained,
    SurvivedUnexplained,
    CaughtThoughExplained,
    Unconfirmed,
    GraderFailed,
}

const HEADINGS: [(Fate, &str); 10] = [
    (Fate::OneItem, "caught, costing one item"),
    (
        Fate::SeveralItems,
        "caught, costing or putting in review several",
    ),
    (
        Fate::CaughtThoughAlike,
        "caught, yet played like the original",
    ),
    (Fate::InReview, "failed nothing, but await review"),
    (
        Fate::SurvivedAlike,
        "survived, and played like the original",
    ),
    (Fate::SurvivedExplained, "survived, and explained"),
    (Fate::SurvivedUnexplained, "survived, and not explained"),
    (
        Fate::CaughtThoughExplained,
        "explained, and yet not given full marks",
    ),
    (
        Fate::Unconfirmed,
        "had a finding that its transcript did not bear out",
    ),
    (Fate::GraderFailed, "got no report"),
];

fn fate(outcome: &Outcome, explained: bool) -> Fate {
    let Ok(grade) = &outcome.grade else {
        return Fate::GraderFailed;
    };
    let alike = outcome.plays_like_original;
    match (grade.failed.len(), grade.in_review.len()) {
        _ if grade.is_unconfirmed => Fate::Unconfirmed,
        (0, 0) if alike => Fate::SurvivedAlike,
        (0, 0) if explained => Fate::SurvivedExplained,
        (0, 0) => Fate::SurvivedUnexplained,
        _ if explained => Fate::CaughtThoughExplained,
        (0, _) => Fate::InReview,
        _ if alike => Fate::CaughtThoughAlike,
        (1, 0) => Fate::OneItem,
        _ => Fate::SeveralItems,
    }
}

/// Tells whether every mutant got a report, and the survivors are just those accounted for.
pub fn print(outcomes: &[(&Mutant, Outcome)], explained: &BTreeMap<String, String>) -> bool {
    let with_fate = |wanted: Fate| {
        outcomes.iter().filter(move |(mutant, outcome)| {
            fate(outcome, explained.contains_key(&mutant.name)) == wanted
        })
    };
    let count = |fates: &[Fate]| fates.iter().flat_map(|&it| with_fate(it)).count();

    let caught = count(&[Fate::OneItem, Fate::SeveralItems, Fate::CaughtThoughAlike]);
    println!("{} compile, and {caught} are caught", outcomes.len());
    for (fate, heading) in HEADINGS {
        println!("{:5}  {heading}", count(&[fate]));
    }
    for (fate, heading) in HEADINGS {
        if fate == Fate::OneItem || count(&[fate]) == 0 {
            continue;
        }
        println!("\n{heading}:");
        for (mutant, outcome) in with_fate(fate) {
            println!("  {:32}  {}", mutant.name, mutant.line);
            for remark in remarks(outcome).iter().chain(explained.get(&mutant.name)) {
                println!("      {remark}");
            }
        }
    }
    count(&[
        Fate::SurvivedUnexplained,
        Fate::CaughtThoughExplained,
        Fate::Unconfirmed,
        Fate::GraderFailed,
    ]) == 0
}

fn remarks(outcome: &Outcome) -> Vec<String> {
    match &outcome.grade {
        Err(error) => vec![error.clone()],
        Ok(grade) => [("fail", &grade.failed), ("review", &grade.in_review)]
            .iter()
            .filter(|(_, items)| !items.is_empty())
            .map(|(status, items)| format!("{status}: {}", items.join(", ")))
            .collect(),
    }
}
