//! Sorts the mutants by what became of them, and prints the result.

use crate::edits::Mutant;
use crate::{Outcome, Reasons};

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    OneItem,
    OneItemAndReview,
    BrokenGame,
    SharedCode,
    ChargedTwice,
    CaughtThoughAlike,
    InReview,
    SurvivedAlike,
    SurvivedExplained,
    SurvivedUnexplained,
    CaughtThoughExplained,
    Unconfirmed,
    GraderFailed,
}

const HEADINGS: [(Fate, &str); 13] = [
    (Fate::OneItem, "caught, costing one item"),
    (
        Fate::OneItemAndReview,
        "caught, costing one item and putting others in review",
    ),
    (
        Fate::BrokenGame,
        "caught, costing several, since the game does not work",
    ),
    (
        Fate::SharedCode,
        "caught, costing several that share the edited code",
    ),
    (Fate::ChargedTwice, "caught, and charged twice"),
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

/// Why the edited line, or its function, may cost several items.
fn sharing<'a>(mutant: &Mutant, shared: &'a Reasons) -> Option<&'a String> {
    let above = mutant.source.lines().take(mutant.line_number);
    let heading = above
        .filter(|line| line.starts_with(char::is_alphabetic))
        .last()?;
    let function = heading.split('(').next()?.rsplit([' ', ':']).next()?;
    let line = format!("{}:{}", mutant.file, mutant.line_number);
    shared.get(&line).or(shared.get(function))
}

fn fate(outcome: &Outcome, explained: bool, is_shared: bool) -> Fate {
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
        (1, _) => Fate::OneItemAndReview,
        _ if grade.is_game_broken => Fate::BrokenGame,
        _ if is_shared => Fate::SharedCode,
        _ => Fate::ChargedTwice,
    }
}

/// Tells whether every mutant got a report, and all that is not one item lost is accounted for.
pub fn print(outcomes: &[(&Mutant, Outcome)], explained: &Reasons, shared: &Reasons) -> bool {
    let with_fate = |wanted: Fate| {
        outcomes.iter().filter(move |(mutant, outcome)| {
            let is_shared = sharing(mutant, shared).is_some();
            fate(outcome, explained.contains_key(&mutant.name), is_shared) == wanted
        })
    };
    let count = |fates: &[Fate]| fates.iter().flat_map(|&it| with_fate(it)).count();

    let is_caught =
        |outcome: &Outcome| outcome.grade.as_ref().is_ok_and(|it| !it.failed.is_empty());
    let caught = outcomes.iter().filter(|(_, it)| is_caught(it)).count();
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
            let sharing = sharing(mutant, shared).filter(|_| fate == Fate::SharedCode);
            for remark in remarks(outcome)
                .iter()
                .chain(explained.get(&mutant.name))
                .chain(sharing)
            {
                println!("      {remark}");
            }
        }
    }
    count(&[
        Fate::ChargedTwice,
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
