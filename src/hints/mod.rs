//! Points each finding to the lines that may cause it, and looks for one edit that clears it.
//!
//! The student's code is woven with probes and with all its small edits, and built once. The runs of
//! the grade are made again on that build: first to see where they go, and then with one edit at a
//! time. Every limit is a count, so that reports repeat.

mod code;
mod leads;
mod naming;
mod runs;
mod sample;
mod search;
mod strength;
mod suspicion;
mod switch;
mod verify;
mod weave;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use strength::{Missed, Strength, strength};

use crate::error::Result;
use crate::grade::{Evidence, Finding, Pointer, Problem, Report, Status, Suspect};
use crate::referee::judge::Passage;
use crate::screen::printable;
use crate::submission::Submission;
use crate::suite::{Case, CaseKind, Hints, Item, Suite};
use crate::transcript::Judge;
use code::Code;
use naming::{MOST_SUSPECTS, Place, Signs};
use runs::Woven;
use sample::Sample;
use search::Searcher;
use verify::{Standing, Verifier};

/// More would slow the build, and could not all be tried.
const MOST_EDITS: usize = 1500;
const LINES_AROUND: u32 = 2;
const LINE_CHARS: usize = 160;

/// Judges a program on all cases, or on the one that is named.
pub type Examine<'a> = &'a dyn Fn(&Submission, Option<&str>) -> Result<Evidence>;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub judge: Judge<'a>,
    pub examine: Examine<'a>,
    /// The cases that no referee plays.
    pub verbatim: &'a [&'a Case],
}

/// A finding about what the program did.
struct Target<'a> {
    item: &'a Item,
    case: &'a Case,
    finding: Finding,
    /// Its place in the evidence: the result, and the problem in that.
    source: (usize, usize),
    /// How near each function is to its item.
    nearness: Vec<f64>,
    /// A crash may come long after the overrun that a sanitizer has noted.
    overrun: Option<Place>,
}

impl Target<'_> {
    fn problem<'e>(&self, evidence: &'e Evidence) -> &'e Problem {
        &evidence.results[self.source.0].problems[self.source.1]
    }

    /// A dialogue has no games of its own. If it broke down just as every game does, those stand in.
    fn missteps<'e>(&self, evidence: &'e Evidence) -> &'e [Passage] {
        let breakdown = |it: &Problem| Some(it.transcript.as_ref()?.breakdown()?.kind());
        let own = self.problem(evidence);
        let stands_in = |it: &&Problem| {
            it.is_general && breakdown(it).is_some() && breakdown(it) == breakdown(own)
        };
        let mut all = evidence.results.iter().flat_map(|it| &it.problems);
        let other = all.find(stands_in).filter(|_| own.missteps.is_empty());
        &other.unwrap_or(own).missteps
    }
}

/// Gives the problems in `evidence` their pointers. Whatever goes wrong here only leaves those out.
pub fn add(context: &Context, submission: &Submission, evidence: &mut Evidence, for_marker: bool) {
    let report = verify::report(context.judge.suite, evidence);
    let before = Standing::with(context.judge.suite, evidence, &report);
    let mut targets = targets(context.judge.suite, evidence, report);
    targets.retain(|target| for_marker || !target.case.hidden);
    if targets.is_empty() || !submission.has_code() {
        return;
    }
    let mut pointers = vec![Pointer::default(); targets.len()];
    let shows_edits = for_marker || context.judge.suite.hints == Hints::Edit;
    let point = || {
        point(
            context,
            submission,
            evidence,
            &mut targets,
            before,
            shows_edits,
            &mut pointers,
        )
    };
    let _ = catch_unwind(AssertUnwindSafe(point));
    for (target, pointer) in targets.iter().zip(pointers) {
        evidence.results[target.source.0].problems[target.source.1].pointer = pointer;
    }
}

/// The dearest first, and those of hidden cases last.
fn targets<'a>(suite: &'a Suite, evidence: &Evidence, report: Report) -> Vec<Target<'a>> {
    let failed = report
        .items
        .into_iter()
        .filter(|it| it.status == Status::Fail && !it.extra);
    let target = |id: &str, finding: Finding| {
        let case = suite.cases.iter().find(|case| case.name == finding.case)?;
        let result = evidence
            .results
            .iter()
            .position(|it| it.case == case.name)?;
        let problems = &evidence.results[result].problems;
        let problem = problems.get(finding.problem)?;
        // With neither, it is about the build or the source, and has its own place.
        let has_run = problem.transcript.is_some() || problem.fault.is_some();
        (has_run && !matches!(case.kind, CaseKind::Source(_))).then_some(Target {
            item: suite.rubric.iter().find(|item| item.id == id)?,
            source: (result, finding.problem),
            nearness: Vec::new(),
            overrun: None,
            case,
            finding,
        })
    };
    let mut targets = Vec::new();
    for item in failed {
        targets.extend(
            item.findings
                .into_iter()
                .filter_map(|it| target(&item.id, it)),
        );
    }
    let cost = |target: &Target| target.finding.cost.unwrap_or_default();
    targets.sort_by(|one, other| cost(other).total_cmp(&cost(one)));
    targets.sort_by_key(|target| target.case.hidden);
    targets
}

fn point(
    context: &Context,
    submission: &Submission,
    evidence: &Evidence,
    targets: &mut [Target],
    before: Standing,
    shows_edits: bool,
    pointers: &mut [Pointer],
) -> Result<()> {
    let mut code = Code::read(submission.own_files()?);
    let problem = |target: &Target| target.problem(evidence);
    for target in &mut *targets {
        target.nearness = match problem(target).is_general {
            true => vec![suspicion::UNRELATED; code.functions.len()],
            false => suspicion::nearness(&code, context.judge.suite, target.item),
        };
        let run = problem(target).transcript.as_ref();
        let has_crashed = run
            .and_then(|it| it.breakdown())
            .is_some_and(|it| it.kind().is_crash());
        let mut noted = evidence.notes.iter().filter(|_| has_crashed);
        let overrun = noted.find_map(|note| code.place_of(note.location.as_ref()?));
        target.overrun = overrun;
        for (function, near) in code.functions.iter().zip(&mut target.nearness) {
            if overrun.is_some_and(|(file, line)| function.holds(file, line)) {
                *near = suspicion::HELPER.max(*near);
            }
        }
    }
    let targets = &*targets;
    let reported = |code: &Code, target: &Target| {
        let run = problem(target).transcript.as_ref();
        let raised = run.and_then(|run| run.breakdown()?.exception?.place);
        let raised = raised
            .and_then(|(file, line)| submission.locate(&crate::grade::Location { file, line }));
        code.place_of(&problem(target).location.clone().or(raised)?)
    };
    let signs = |code: &Code, target: &Target| Signs {
        reported: reported(code, target),
        overrun: target.overrun,
        own_function: named_function(code, target),
    };
    // These stand if the search cannot be made.
    for (target, pointer) in targets.iter().zip(&mut *pointers) {
        pointer.suspects = suspects(&code, signs(&code, target).alone(&code));
    }
    let is_example = |target: &Target| {
        context
            .verbatim
            .iter()
            .any(|it| it.name == target.case.name)
    };
    let has_runs = |target: &Target| match is_example(target) {
        true => !target.case.input().is_some_and(|input| input.checks_memory),
        false => !target.missteps(evidence).is_empty(),
    };
    if code.sites.is_empty() || !targets.iter().any(has_runs) {
        return Ok(());
    }
    keep_likeliest_edits(&mut code, targets);
    let cases = sample::cases(context, evidence, targets.iter().any(is_example));
    let Some(woven) = Woven::build(context, submission, &mut code, &cases)? else {
        return Ok(());
    };
    let sample = Sample::take(context, &code, &woven, evidence, targets)?;
    let verifier = Verifier {
        context,
        submission,
        code: &code,
        woven: &woven,
        evidence,
        before,
    };
    let mut searcher = Searcher::new(verifier, shows_edits);
    let mut is_cured = vec![false; targets.len()];
    let runs_of = |at: usize| sample.runs_of(at, &targets[at]);
    let order = sample.order(targets);
    for (turn, &at) in order.iter().enumerate() {
        let (target, runs) = (&targets[at], runs_of(at));
        if is_cured[at] {
            continue;
        }
        let is_open = |&&other: &&usize| {
            other != at && !is_cured[other] && targets[other].case.hidden == target.case.hidden
        };
        let twins = sample
            .twins(at)
            .filter(|&twin| twin != at)
            .map(|_| runs_of(at));
        let others = order.iter().filter(is_open).map(|&other| runs_of(other));
        let others = Vec::from_iter(others.chain(twins.take(1)));
        let waiting = order[turn..].iter().filter(is_open).count();
        let mut found = searcher.search(target, &runs, &others, waiting)?;
        signs(&code, target).add_to(&mut found, &code, runs.own[0], &target.nearness);
        if !found.places.is_empty() {
            let suspects = suspects(&code, found.places);
            for twin in sample.twins(at).filter(|&twin| !is_cured[twin]) {
                pointers[twin].suspects.clone_from(&suspects);
            }
        }
        let Some((choice, after)) = found.cure else {
            continue;
        };
        // What a hidden case's runs have found is not passed on to a finding that the student sees.
        let is_cleared = |&other: &usize| {
            let Target {
                item,
                finding,
                case,
                ..
            } = &targets[other];
            !is_cured[other] && !after.has(&item.id, finding) && case.hidden >= target.case.hidden
        };
        let cleared: Vec<usize> = (0..targets.len()).filter(is_cleared).collect();
        let pointer = Pointer {
            suspects: pointers[at].suspects.clone(),
            edit: shows_edits.then(|| code.shown(choice)),
            bug: (cleared.len() > 1)
                .then(|| pointers.iter().filter_map(|it| it.bug).max().unwrap_or(0) + 1),
            ..Pointer::default()
        };
        for other in cleared {
            (pointers[other], is_cured[other]) = (pointer.clone(), true);
        }
    }
    Ok(())
}

fn keep_likeliest_edits(code: &mut Code, targets: &[Target]) {
    let nearest = |function: usize| {
        targets
            .iter()
            .map(|it| it.nearness[function])
            .fold(0.0, f64::max)
    };
    let promise =
        |choice: code::Choice| code.edit(choice).weight * nearest(code.sites[choice.site].function);
    let mut choices: Vec<_> = code.choices().collect();
    choices.sort_by(|one, other| promise(*other).total_cmp(&promise(*one)));
    // A site's edits are in the order of their weights.
    for choice in choices.into_iter().skip(MOST_EDITS) {
        code.sites[choice.site].edits.truncate(choice.edit);
    }
    (code.sites).retain(|it| !it.range.is_empty() || !it.edits.is_empty() || it.is_hollow);
}

/// The head of the function that the item names, if it names just one.
fn named_function(code: &Code, target: &Target) -> Option<Place> {
    let near = code.functions.iter().zip(&target.nearness);
    let named: Vec<_> = near
        .filter(|(_, near)| **near == suspicion::NAMED)
        .collect();
    match named[..] {
        [(function, _)] => Some((function.file, function.lines.start)),
        _ => None,
    }
}

fn suspects(code: &Code, places: impl IntoIterator<Item = Place>) -> Vec<Suspect> {
    let mut seen = std::collections::BTreeSet::new();
    let places = places.into_iter().filter(|place| seen.insert(*place));
    let suspect = |(rank, (index, line)): (usize, Place)| {
        let (file, around) = (&code.files[index], if rank == 0 { LINES_AROUND } else { 0 });
        let lines = (1..).zip(file.text.lines());
        let near = lines.filter(|(number, _): &(u32, _)| number.abs_diff(line) <= around);
        let cut = |text: &str| printable(&String::from_iter(text.chars().take(LINE_CHARS)));
        let function = code.function_at(index, line);
        Suspect {
            file: printable(&file.name),
            line,
            function: function.map_or_else(String::new, |it| cut(&it.name)),
            source: near.map(|(number, text)| (number, cut(text))).collect(),
        }
    };
    places
        .take(MOST_SUSPECTS)
        .enumerate()
        .map(suspect)
        .collect()
}
