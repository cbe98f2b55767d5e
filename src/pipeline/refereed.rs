//! Cases -> the referee's requests, and its verdicts -> evidence under the suite's rulings.

use crate::error::Result;
use crate::grade::{CaseResult, Evidence, Note, Problem, Skip};
use crate::referee::judge::{Remark, Unfit, Verdict};
use crate::referee::play::{Request, StepSeen, Task};
use crate::referee::{self, Conditions, Contestant};
use crate::suite::{Case, CaseKind, Expect, Origin, Ruling, Step, Suite};
use crate::transcript::Reference;
use crate::workers::Workers;

/// Plays the cases on a suite's reference.
pub fn play_reference(
    suite: &Suite,
    reference: &Reference,
    cases: &[&Case],
    seed: u64,
    workers: &Workers,
) -> Result<Vec<CaseResult>> {
    let program = reference.launcher()?;
    // The built-in reference does not ask the questions that `setup` answers.
    let setup = if suite.reference.is_some() {
        &suite.setup[..]
    } else {
        &[]
    };
    let contestant = Contestant {
        program: Some(&*program),
        harness: None,
        has_source: false,
        setup,
    };
    Ok(judge(suite, cases, contestant, seed, workers)?.results)
}

pub fn judge(
    suite: &Suite,
    cases: &[&Case],
    contestant: Contestant,
    seed: u64,
    workers: &Workers,
) -> Result<Evidence> {
    let Some(game) = suite.game.as_ref().filter(|_| !cases.is_empty()) else {
        return Ok(Evidence::default());
    };
    let conditions = &Conditions {
        seed,
        cpu_seconds: suite.limits.cpu_seconds,
        workers,
    };
    let requests: Vec<Request> = cases.iter().map(|case| request(case, seed)).collect();
    let judgement = referee::judge(&*game.variant, contestant, &requests, conditions)?;
    let mut evidence = Evidence {
        learnt: judgement.learnt,
        samples: judgement.samples,
        sound_games: judgement.sound_games,
        ..Evidence::default()
    };
    let judged: Vec<(&Case, Verdict)> = cases.iter().copied().zip(judgement.verdicts).collect();
    for (case, verdict) in &judged {
        let result = result(suite, case, verdict, &judged, &mut evidence.notes);
        evidence.results.push(result);
    }
    Ok(evidence)
}

fn request(case: &Case, seed: u64) -> Request {
    let mut request = Request {
        task: Task::Seeded,
        sizes: Vec::new(),
        humans: None,
        seed: case.seed.unwrap_or(seed),
    };
    match &case.kind {
        CaseKind::Game(game) => {
            (request.sizes, request.humans) = (game.n.clone(), game.humans);
            request.task = game
                .goal
                .map(Task::Goal)
                .or(game.moves.clone().map(Task::Moves))
                .unwrap_or(Task::Seeded);
        }
        CaseKind::Steps(steps) => {
            request.task = Task::Steps(steps.iter().map(|step| step.send.clone()).collect())
        }
        CaseKind::Input(input) => request.task = Task::Typed(input.lines.clone()),
        CaseKind::Source(_) => {}
    }
    request
}

fn result(
    suite: &Suite,
    case: &Case,
    verdict: &Verdict,
    all: &[(&Case, Verdict)],
    notes: &mut Vec<Note>,
) -> CaseResult {
    let mut result = CaseResult {
        passed: verdict.passed as u32,
        transcript: verdict.transcript.clone(),
        ..CaseResult::new(&case.name)
    };
    let (mut failures, mut doubts) = (Vec::new(), Vec::new());
    let (paid, own): (Vec<&Remark>, Vec<&Remark>) =
        (verdict.remarks.iter()).partition(|remark| is_paid_elsewhere(case, remark, all));
    // A game that another item's fault has spoilt earns nothing either.
    if paid.iter().any(|it| ruling(suite, it) == Ruling::Fail) {
        result.passed = 0;
    }
    for remark in own {
        let trials = remark.trials as u32;
        match ruling(suite, remark) {
            Ruling::Fail => {
                result.failed += trials;
                failures.push(problem(remark));
            }
            Ruling::Review => {
                result.unsure += trials;
                doubts.push(problem(remark));
            }
            lenient => {
                result.passed += trials;
                notes.extend(
                    (lenient == Ruling::Note && !case.hidden).then(|| Note::new(&remark.message)),
                );
            }
        }
    }
    if let CaseKind::Steps(steps) = &case.kind
        && !may_be_upset(suite, case, all)
        && let Some(problem) = steps
            .iter()
            .zip(&verdict.steps)
            .find_map(|(step, seen)| unmet(step, seen.as_ref()?))
    {
        (result.passed, result.failed) = (0, 1);
        failures.insert(0, problem);
    }
    result.problems = if failures.is_empty() {
        doubts
    } else {
        failures
    };
    if let Some(run) = result
        .problems
        .first()
        .and_then(|problem| problem.transcript.clone())
        .filter(|_| case.goal().is_some())
    {
        result.transcript = Some(run);
    }
    result.skipped = verdict
        .unfit
        .clone()
        .filter(|_| result.passed + result.failed + result.unsure == 0)
        .map(|unfit| match unfit {
            Unfit::NeedsSource(reason) => Skip::NeedsSource(reason),
            Unfit::Other(reason) => Skip::Other(reason),
        });
    result
}

fn ruling(suite: &Suite, remark: &Remark) -> Ruling {
    let is_free = suite
        .prices
        .as_ref()
        .is_some_and(|prices| prices.cost(remark.fault, 1.0) == 0.0);
    match suite.rulings.on(remark.fault.code) {
        Ruling::Fail if is_free => Ruling::Note,
        Ruling::Fail if !remark.is_sure || remark.fault.severity.is_none() => Ruling::Review,
        ruling => ruling,
    }
}

/// Whether a scripted game only met a fault that another item's planned case answers for.
///
/// An item with no planned case is an instructor's own, and answers for all that its cases meet.
fn is_paid_elsewhere(case: &Case, remark: &Remark, all: &[(&Case, Verdict)]) -> bool {
    let planned = || {
        all.iter()
            .map(|(other, _)| other)
            .filter(|other| other.goal().is_some())
    };
    let mut owners = planned()
        .filter(|other| other.goal() == Some(remark.goal))
        .peekable();
    case.goal().is_none()
        && planned().any(|other| other.item == case.item)
        && owners.peek().is_some()
        && owners.all(|owner| owner.item != case.item)
}

/// Whether another item's fault, such as a wrong start, may be what a built-in dialogue meets. Its own
/// item's planned cases try the same things, and allow for that.
fn may_be_upset(suite: &Suite, case: &Case, all: &[(&Case, Verdict)]) -> bool {
    let planned = || all.iter().filter(|(other, _)| other.goal().is_some());
    let fails = |verdict: &Verdict| {
        verdict
            .remarks
            .iter()
            .any(|remark| ruling(suite, remark) == Ruling::Fail)
    };
    case.origin == Origin::BuiltIn
        && planned().any(|(other, _)| other.item == case.item)
        && planned().any(|(other, verdict)| other.item != case.item && fails(verdict))
}

fn problem(remark: &Remark) -> Problem {
    let text = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
    Problem {
        fault: Some(remark.fault),
        hint: text(remark.hint),
        expected: text(&remark.expected),
        actual: text(&remark.actual),
        transcript: remark.transcript.clone(),
        missteps: remark.missteps.clone(),
        is_general: remark.is_general,
        ..Problem::new(&remark.message)
    }
}

/// What is wrong, if a step expected something other than what was seen.
fn unmet(step: &Step, seen: &StepSeen) -> Option<Problem> {
    let deed = match (seen.has_ended, seen.is_accepted) {
        // A move that ends the game was accepted too.
        (true, true) if step.expect == Some(Expect::Accepted) => Expect::Accepted,
        (true, _) => Expect::Ended,
        (false, true) => Expect::Accepted,
        (false, false) => Expect::Reprompt,
    };
    let words = |expect| match expect {
        Expect::Reprompt => ("ask again", "asked again"),
        Expect::Accepted => ("accept it", "accepted it"),
        Expect::Ended => ("end", "ended"),
    };
    let problem = |should: &str, did: &str, sides: [String; 2]| {
        let [expected, actual] = sides.map(Some);
        let message = format!(
            "After `{}` the program should {should}, but it {did}.",
            step.send
        );
        Some(Problem {
            expected,
            actual,
            transcript: Some(seen.run.clone()),
            ..Problem::new(message)
        })
    };
    let squeezed = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
    let should = match (step.expect, &step.says) {
        (Some(expect), _) if expect != deed || seen.breakdown.is_some() => words(expect).0,
        _ if seen.breakdown.is_some() => "go on",
        (_, Some(phrase)) if !squeezed(&seen.output).contains(&squeezed(phrase)) => {
            return problem(
                &format!("say \"{phrase}\""),
                "did not",
                [phrase.clone(), seen.output.clone()],
            );
        }
        _ => return None,
    };
    let did = seen
        .breakdown
        .map_or(words(deed).1.to_owned(), |ending| ending.describe());
    problem(
        should,
        &did,
        [format!("It should {should}."), format!("It {did}.")],
    )
}
