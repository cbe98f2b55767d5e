//! Looks for the simplest drawn input that still fails.

use super::tally::Tried;
use super::trial::{Bench, Outcome};
use super::{Judge, Spare, answers};
use crate::error::Result;
use crate::process::Ending;
use crate::suite::{Inputs, complexity};
use crate::transcript::expected::Example;
use crate::transcript::script::{Conduct, Script};
use crate::transcript::{inputs, store};

/// The search is bounded by a count of runs, so that reports repeat.
const MOST_RUNS: usize = 200;
const WAVE: usize = 10;

/// Hangs and floods cost too much to look for more of them.
fn fails_quickly(outcome: &Outcome) -> bool {
    let is_quick = matches!(
        outcome.run.transcript.ending,
        None | Some(Ending::Exited(_) | Ending::Crashed(_))
    );
    outcome.verdict.failure().is_some() && is_quick
}

impl<'a> Judge<'a> {
    /// `own` are one case's examples, and `all` are those that answers were learnt from.
    pub(super) fn shrink(
        &self,
        bench: &Bench,
        own: &[Tried<'_, 'a>],
        all: &[Tried<'_, 'a>],
        spare: &Spare,
    ) -> Result<Option<(Example<'a>, Outcome)>> {
        let case = own[0].0.case;
        let Some(Inputs::Drawn { count, template }) = case.input().map(|input| &input.inputs)
        else {
            return Ok(None);
        };
        let draws = inputs::draws(case, template, *count, self.seed)
            .into_iter()
            .zip(own);
        let failing = draws.filter(|(draw, (example, outcome))| {
            fails_quickly(outcome) && template.lines(draw) == example.script.lines
        });
        let Some((mut draw, (example, outcome))) = failing
            .min_by_key(|(draw, _)| complexity(draw))
            .filter(|_| !case.hidden)
        else {
            return Ok(None);
        };
        let mut best = ((*example).clone(), (*outcome).clone());
        let uses_reference = store::runs_reference(case)
            && !example
                .expected
                .transcript
                .exchanges
                .iter()
                .all(|it| it.input.is_none() && it.output.is_empty());
        let reference = if uses_reference {
            spare.rig(case)?
        } else {
            None
        };
        if uses_reference && reference.is_none() {
            return Ok(Some(best));
        }
        let reference = reference.as_ref().map(|rig| &*rig.launcher);
        let mut tried: Vec<Vec<String>> = own
            .iter()
            .map(|(example, _)| example.script.lines.clone())
            .collect();
        while tried.len() < own.len() + MOST_RUNS {
            let mut simpler = template.simpler(&draw);
            simpler.retain(|draw| !tried.contains(&template.lines(draw)));
            simpler.truncate(WAVE);
            if simpler.is_empty() {
                break;
            }
            tried.extend(simpler.iter().map(|draw| template.lines(draw)));
            let examples = self.workers.map(&simpler, |draw| {
                let script = Script {
                    lines: template.lines(draw),
                    ..example.script.clone()
                };
                let expected = match reference {
                    Some(reference) => script.perform(reference)?.run(),
                    None => Conduct::default(),
                };
                Ok(Example {
                    script,
                    expected,
                    case,
                    file: None,
                })
            })?;
            let usable = simpler
                .into_iter()
                .zip(examples)
                .filter(|(_, example)| example.expected.transcript.breakdown().is_none());
            let (draws, examples): (Vec<_>, Vec<_>) = usable.unzip();
            let outcomes = self.attempt(bench, &examples)?;
            let has_hung = outcomes
                .iter()
                .any(|outcome| outcome.verdict.failure().is_some() && !fails_quickly(outcome));
            let pool: Vec<Tried> = examples
                .iter()
                .zip(&outcomes)
                .chain(all.iter().copied())
                .collect();
            let verdicts = answers::settle(&pool, self.level);
            let outcomes = outcomes
                .into_iter()
                .zip(verdicts)
                .map(|(outcome, verdict)| Outcome { verdict, ..outcome });
            if let Some((simpler, found)) = draws
                .into_iter()
                .zip(examples.into_iter().zip(outcomes))
                .find(|(_, (_, outcome))| fails_quickly(outcome))
            {
                (draw, best) = (simpler, found);
            }
            if has_hung {
                break;
            }
        }
        Ok(Some(best))
    }
}
