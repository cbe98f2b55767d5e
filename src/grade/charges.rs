//! What each problem of a failed item costs.

use super::{CaseResult, Problem};
use crate::suite::{Case, CaseKind, Origin, Prices};

pub type Judged<'a> = (&'a Case, &'a CaseResult);

pub struct Charge<'a> {
    pub case: &'a Case,
    pub problem: &'a Problem,
    /// Its index among the case's problems.
    pub at: usize,
    pub points: f64,
}

/// A fault that a planned case diagnosed costs its price, once. Any other failure costs its case's share.
pub fn charges<'a>(points: f64, cases: &[Judged<'a>], prices: Option<&Prices>) -> Vec<Charge<'a>> {
    let failed = || {
        cases
            .iter()
            .copied()
            .filter(|(_, result)| result.failed > 0)
    };
    let mut charges = prices.map_or(Vec::new(), |prices| priced(points, cases, prices));
    let codes: Vec<&str> = charges
        .iter()
        .filter_map(|charge| Some(charge.problem.fault?.code))
        .collect();
    let is_priced = |problem: &&Problem| {
        problem
            .fault
            .is_some_and(|fault| codes.contains(&fault.code))
    };
    let total: f64 = cases
        .iter()
        .filter(|(_, result)| result.passed + result.failed > 0)
        .map(weight)
        .sum();
    // Echoes, and cases that one finding stands for, add to the first finding that is shown whole.
    let mut unexplained = 0.0;
    for judged @ (case, result) in failed() {
        let lost = points * weight(&judged) / total * f64::from(result.failed)
            / f64::from(result.passed + result.failed);
        let problems = result.problems.iter().enumerate();
        let problems = problems.filter(|(_, problem)| !is_priced(problem));
        if is_echo(case, cases, |result| result.failed) {
            unexplained += if codes.is_empty() { lost } else { 0.0 };
            continue;
        }
        unexplained += if result.problems.is_empty() {
            lost
        } else {
            0.0
        };
        charges.extend(problems.map(|(at, problem)| Charge {
            case,
            problem,
            at,
            points: lost / result.problems.len() as f64,
        }));
    }
    if let Some(first) = charges.iter_mut().min_by_key(|charge| charge.case.hidden) {
        first.points += unexplained;
    }
    charges
}

fn priced<'a>(points: f64, cases: &[Judged<'a>], prices: &Prices) -> Vec<Charge<'a>> {
    let planned = || cases.iter().filter(|(case, _)| case.goal().is_some());
    let mut charges: Vec<Charge> = Vec::new();
    for &(case, result) in planned().filter(|(_, result)| result.failed > 0) {
        for (at, problem) in result.problems.iter().enumerate() {
            let Some(fault) = problem.fault else { continue };
            let is_paid = charges.iter().any(|charge| {
                charge
                    .problem
                    .fault
                    .is_some_and(|paid| paid.code == fault.code)
            });
            charges.push(Charge {
                case,
                problem,
                at,
                points: if is_paid {
                    0.0
                } else {
                    prices.cost(fault, points)
                },
            });
        }
    }
    charges.sort_by(|one, other| other.points.total_cmp(&one.points));
    let has_worked = planned().any(|(_, result)| result.passed > 0);
    let dearest = charges.first().map_or(0.0, |charge| charge.points);
    let mut left = dearest.max(if has_worked {
        points * (1.0 - Prices::KEPT)
    } else {
        points
    });
    for charge in &mut charges {
        charge.points = charge.points.min(left);
        left -= charge.points;
    }
    charges
}

/// A condition weighs nothing until it fails.
pub fn weight((case, result): &Judged) -> f64 {
    if case.weight == 0.0 && result.failed > 0 {
        1.0
    } else {
        case.weight
    }
}

/// A built-in scripted game meets no bug that its item's planned games do not explain better.
pub fn is_echo(case: &Case, cases: &[Judged], trials: fn(&CaseResult) -> u32) -> bool {
    let is_scripted = case.origin == Origin::BuiltIn
        && case.goal().is_none()
        && !matches!(case.kind, CaseKind::Source(_));
    is_scripted
        && cases
            .iter()
            .any(|(other, result)| other.goal().is_some() && trials(result) > 0)
}
