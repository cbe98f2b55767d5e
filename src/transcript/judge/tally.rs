//! The outcomes of a case's examples -> its result, with the simplest example of each kind of failure.

use super::trial::{Outcome, Verdict};
use crate::grade::{CaseResult, Problem};
use crate::suite::{Inputs, Level};
use crate::transcript::compare::head;
use crate::transcript::expected::Example;

const QUOTED: usize = 80;

pub type Tried<'t, 'a> = (&'t Example<'a>, &'t Outcome);

/// Lower is simpler to read.
pub fn simplicity(example: &Example) -> impl Ord + use<> {
    let lines = &example.script.lines;
    (
        lines.iter().map(|line| line.len() + 1).sum::<usize>(),
        lines.clone(),
    )
}

/// Completes "For ...".
pub fn input_name(example: &Example) -> String {
    let script = &example.script;
    let quoted = |words: &[String], gap| format!("\"{}\"", head(&words.join(gap), QUOTED));
    match (example.file, &script.lines[..], &script.launch.args[..]) {
        (Some(file), ..) => format!("the input in {file}"),
        (None, [], []) => format!("the case `{}`", example.case.name),
        (None, [], args) => format!("the arguments {}", quoted(args, " ")),
        (None, lines, _) => format!("the input {}", quoted(lines, "\", \"")),
    }
}

/// `shrunk` is a simpler failure than any that was tried. `by_chance` replaces every failure.
pub fn result(tried: &[Tried], shrunk: Option<Tried>, by_chance: Option<Problem>) -> CaseResult {
    let case = tried[0].0.case;
    let mut result = CaseResult::new(&case.name);
    for (_, outcome) in tried {
        match outcome.verdict {
            Verdict::Pass => result.passed += 1,
            Verdict::Fail(_) if by_chance.is_none() => result.failed += 1,
            Verdict::Fail(_) | Verdict::Review(_) => result.unsure += 1,
        }
    }
    let mut failed: Vec<Tried> = tried
        .iter()
        .copied()
        .filter(|(_, outcome)| outcome.verdict.failure().is_some())
        .collect();
    failed.sort_by_cached_key(|(example, _)| simplicity(example));
    failed.splice(0..0, shrunk);
    let is_breakdown = |tried: &&Tried| tried.1.run.transcript.breakdown().is_some();
    let other_kind = failed
        .iter()
        .find(|other| Some(is_breakdown(other)) != failed.first().as_ref().map(is_breakdown));
    let doubted = tried
        .iter()
        .find(|(_, outcome)| matches!(outcome.verdict, Verdict::Review(_)));
    let shown: Vec<&Tried> = failed
        .first()
        .or(doubted)
        .into_iter()
        .chain(other_kind)
        .collect();
    result.transcript = Some(
        shown
            .first()
            .map_or(tried[0].1, |tried| tried.1)
            .run
            .transcript
            .clone(),
    );
    let has_many = case
        .input()
        .is_some_and(|input| !matches!(input.inputs, Inputs::Written));
    for (example, outcome) in shown {
        let (Verdict::Fail(problem) | Verdict::Review(problem)) = &outcome.verdict else {
            continue;
        };
        let mut problem = problem.clone();
        problem
            .transcript
            .get_or_insert_with(|| outcome.run.transcript.clone());
        let is_typed = !example.script.lines.is_empty() || !example.script.launch.args.is_empty();
        if result.failed > 0 && (has_many || is_typed && case.compare == Some(Level::Answers)) {
            let (first, rest) = problem
                .message
                .split_at(problem.message.ceil_char_boundary(1));
            problem.message = format!(
                "For {}, {}{rest}",
                input_name(example),
                first.to_lowercase()
            );
        }
        if result.failed > 0 && has_many {
            let hint = format!(
                "{} The program fails {} of this case's {} inputs.",
                problem.hint.unwrap_or_default(),
                result.failed,
                tried.len()
            );
            problem.hint = Some(hint.trim_start().to_owned());
        }
        result.problems.push(problem);
    }
    if let Some(problem) = by_chance {
        result.problems = vec![problem];
    }
    result
}
