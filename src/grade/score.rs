//! Turns the outcomes of cases into each item's status and points.

use std::collections::HashSet;

use super::charges::{self, Charge, Judged};
use super::totals::rounded;
use super::{
    CaseResult, Evidence, Finding, ItemReport, Note, Problem, Report, SCHEMA, Skip, Status, finding,
};
use crate::screen::printable;
use crate::suite::{Case, Item, Price, Suite};

pub struct Scoring<'a> {
    pub suite: &'a Suite,
    /// Keeps in `max` what an executable cannot show.
    pub require_source: bool,
    /// The command that replays a case.
    pub replay: &'a dyn Fn(&str) -> String,
}

/// What a problem says and shows, and where.
type Identity = (String, Option<String>, Option<super::Location>);

pub fn score(scoring: &Scoring, evidence: &Evidence) -> Report {
    let result_of = |case: &Case| {
        evidence
            .results
            .iter()
            .find(|result| result.case == case.name)
    };
    let judged: Vec<Judged> = (scoring.suite.cases.iter())
        .filter_map(|case| Some((case, result_of(case)?)))
        .collect();
    let mut explained = HashSet::new();
    let items = scoring.suite.rubric.iter().filter_map(|item| {
        let is_own = |(case, _): &&Judged| case.item.as_ref() == Some(&item.id);
        let own: Vec<Judged> = judged.iter().filter(is_own).copied().collect();
        (item.manual || !own.is_empty()).then(|| scoring.item(item, &own, &mut explained))
    });
    let mut report = Report {
        schema: SCHEMA,
        suite: printable(&scoring.suite.name),
        items: items.collect(),
        notes: notes(&judged, &evidence.notes),
        learnt: evidence.learnt.iter().map(|fact| printable(fact)).collect(),
        ..Report::default()
    };
    report.retotal();
    report
}

impl Scoring<'_> {
    fn item(&self, item: &Item, cases: &[Judged], explained: &mut HashSet<Identity>) -> ItemReport {
        let mut report = ItemReport {
            id: item.id.clone(),
            title: printable(&item.title),
            max: item.points,
            extra: item.extra,
            ..ItemReport::default()
        };
        let any =
            |trials: fn(&CaseResult) -> u32| cases.iter().any(|(_, result)| trials(result) > 0);
        // A failed item never rounds to full marks, and one in review leaves something to award.
        let short_of_full =
            |share: f64| rounded((share * item.points).min(item.points - 0.01).max(0.0));
        if any(|result| result.failed) {
            report.status = Status::Fail;
            let charges = charges::charges(item.points, cases, self.suite.prices.as_ref());
            let lost: f64 = charges.iter().map(|charge| charge.points).sum();
            report.score = short_of_full(if charges.is_empty() {
                0.0
            } else {
                1.0 - lost / item.points
            });
            report.findings = self.findings(&charges, explained);
            settle_costs(&mut report);
        } else if any(|result| result.unsure) {
            let is_held = cases
                .iter()
                .any(|(case, result)| case.weight == 0.0 && result.unsure > 0);
            let share = share(cases, |result| result.unsure).filter(|_| !is_held);
            report.status = Status::Review;
            report.score = short_of_full(share.unwrap_or(0.0));
            let doubted = cases.iter().filter(|(case, result)| {
                result.unsure > 0 && !charges::is_echo(case, cases, |result| result.unsure)
            });
            let doubts = doubted.flat_map(|(case, result)| {
                result
                    .problems
                    .iter()
                    .enumerate()
                    .map(|(at, problem)| Charge {
                        case,
                        problem,
                        at,
                        points: 0.0,
                    })
            });
            report.findings = self.findings(&doubts.collect::<Vec<_>>(), explained);
            report
                .findings
                .iter_mut()
                .for_each(|finding| finding.cost = None);
            report.reason = report
                .findings
                .first()
                .map(|finding| finding.message.clone());
        } else if share(cases, |_| 0).is_some() || only_conditions_that_passed(cases) {
            (report.status, report.score) = (Status::Pass, item.points);
        } else {
            self.leave_unjudged(item, cases, &mut report);
        }
        report
    }

    fn leave_unjudged(&self, item: &Item, cases: &[Judged], report: &mut ItemReport) {
        // A skipped condition says nothing of why the cases that earn points went untried.
        let has_weighted = cases.iter().any(|(case, _)| case.weight > 0.0);
        let mut earning = cases
            .iter()
            .filter(|(case, _)| case.weight > 0.0 || !has_weighted);
        let skip = earning.find_map(|(case, result)| Some((case, result.skipped.as_ref()?)));
        let counts = self.require_source && !item.extra;
        let (status, reason) = match skip {
            _ if item.manual && !item.extra && counts => {
                (Status::Review, "A person marks this item.")
            }
            _ if item.manual => (Status::Skipped, "A person marks this item."),
            Some((case, Skip::NeedsSource(_))) if counts => {
                let problem = Problem::new(
                    "This item needs the source code, but only an executable was handed in.",
                );
                report.status = Status::Fail;
                report.findings = vec![Finding {
                    cost: Some(item.points),
                    ..finding::brief(case, &problem)
                }];
                return;
            }
            Some((_, Skip::Other(reason))) if counts => (Status::Review, reason.as_str()),
            Some((_, Skip::NeedsSource(reason) | Skip::Other(reason))) => {
                (Status::Skipped, reason.as_str())
            }
            None => (
                Status::Review,
                "No game that was played gave a clear trial of this item.",
            ),
        };
        (report.status, report.reason) = (status, Some(printable(reason)));
    }

    /// A problem that an earlier item has explained keeps only its sentence.
    fn findings(&self, charges: &[Charge], explained: &mut HashSet<Identity>) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        for &Charge {
            case,
            problem,
            at,
            points,
        } in charges
        {
            let mut finding = finding::brief(case, problem);
            if let Some(known) = findings
                .iter_mut()
                .find(|known| known.message == finding.message)
            {
                known.cost = known.cost.map(|cost| cost + points);
                continue;
            }
            if explained.insert((
                finding.message.clone(),
                problem.actual.clone(),
                problem.location.clone(),
            )) {
                finding = finding::full(case, problem, self.replay);
            }
            if let Some((prices, fault)) = self.suite.prices.as_ref().zip(problem.fault)
                && let Price::Severity(severity) = prices.of(fault)
            {
                finding.severity = finding.severity.map(|_| severity);
            }
            findings.push(Finding {
                problem: at,
                cost: Some(points),
                ..finding
            });
        }
        findings
    }
}

/// Rounds the findings' costs so that they add up to what the item lost.
fn settle_costs(item: &mut ItemReport) {
    let (lost, count) = (rounded(item.max - item.score), item.findings.len());
    let (mut exact, mut shown) = (0.0, 0.0);
    for (index, finding) in item.findings.iter_mut().enumerate() {
        exact += finding.cost.unwrap_or_default();
        let so_far = if index + 1 == count {
            lost
        } else {
            rounded(exact).min(lost)
        };
        finding.cost = Some(rounded(so_far - shown));
        shown = so_far;
    }
}

/// The weighted share of passed trials, among those and the ones that count `against` them.
fn share(cases: &[Judged], against: fn(&CaseResult) -> u32) -> Option<f64> {
    let (mut earned, mut total) = (0.0, 0.0);
    for judged @ (_, result) in cases {
        let trials = result.passed + against(result);
        let weight = charges::weight(judged);
        if trials > 0 {
            earned += weight * f64::from(result.passed) / f64::from(trials);
            total += weight;
        }
    }
    (total > 0.0).then(|| earned / total)
}

fn only_conditions_that_passed(cases: &[Judged]) -> bool {
    let passed = |(case, result): &Judged| case.weight == 0.0 && result.passed > 0;
    !cases.is_empty() && cases.iter().all(passed)
}

/// The judges' own notes, after the problems of cases that belong to no item.
fn notes(judged: &[Judged], others: &[Note]) -> Vec<Note> {
    let unscored = judged
        .iter()
        .filter(|(case, _)| case.item.is_none() && !case.hidden);
    let problems = unscored.flat_map(|(_, result)| &result.problems);
    let mut notes: Vec<Note> = Vec::new();
    let all = (problems.map(|problem| finding::note(&problem.message, problem.location.as_ref())))
        .chain(
            others
                .iter()
                .map(|note| finding::note(&note.message, note.location.as_ref())),
        );
    for note in all {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes
}
