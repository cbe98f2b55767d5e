//! Makes each slip in the reference, and finds those that the suite lets through.

use super::code::{Choice, Code};
use super::leads::Runs;
use super::runs::{Concern, Run, Woven};
use super::verify::Standing;
use super::{Context, sample};
use crate::error::{Error, Result};
use crate::grade::Edit;
use crate::run::Transcript;
use crate::submission::{Build, Submission};
use crate::suite::{Case, Inputs, Suite};
use crate::transcript::Judge;

/// How many new inputs each generating case is asked for.
const FURTHER_INPUTS: usize = 500;

pub struct Strength<'a> {
    pub caught: usize,
    /// In the order of the text.
    pub missed: Vec<Missed<'a>>,
}

pub struct Missed<'a> {
    pub edit: Edit,
    /// A run in which the edited reference goes wrong, and the case that generated its input.
    pub witness: Option<(&'a Case, Transcript)>,
}

pub fn strength<'a>(context: &Context<'a>, reference: &Submission) -> Result<Strength<'a>> {
    let (Judge { host, suite, .. }, examine) = (context.judge, context.examine);
    let mut code = Code::read(reference.own_files()?);
    for site in &mut code.sites {
        site.edits.retain(|edit| edit.is_slip);
        site.edits.sort_by_key(|edit| edit.range.start);
    }
    if code.choices().next().is_none() {
        let need = "--strength needs a `reference:` with source to edit, in C, C++ or Python";
        return Err(Error::Usage(need.into()));
    }
    let evidence = examine(reference, None)?;
    let before = Standing::of(suite, &evidence);
    let cases = sample::cases(context, &evidence, true);
    let Some(woven) = Woven::build(context, reference, &mut code, &cases)? else {
        return Err(Error::Machine(
            "cannot build the reference with its edits".into(),
        ));
    };
    let mut examples = Vec::new();
    for retrial in &woven.retrials {
        let counts = |case: &Case| {
            suite
                .rubric
                .iter()
                .any(|it| !it.extra && case.item.as_ref() == Some(&it.id))
        };
        for tested in retrial
            .verdicts()
            .filter(|it| it.has_passed && counts(it.case))
        {
            examples.push(Run::example(&code, retrial, tested.at)?);
        }
    }
    let runs = Runs {
        concern: Concern::Output,
        own: Vec::new(),
        kindred: Vec::new(),
        passing: examples.iter().collect(),
    };
    let choices: Vec<Choice> = code.choices().collect();
    let are_caught = context.judge.workers.map(&choices, |&choice| {
        for run in examples.iter().filter(|run| run.reaches(choice.site)) {
            if run
                .attempt(&code, runs.setting(&code, choice), runs.concern)?
                .rightness
                == 0.0
            {
                return Ok(true);
            }
        }
        Ok(false)
    })?;
    let (mut caught, mut missed) = (0, Vec::new());
    let further = with_further_inputs(suite);
    for (choice, is_caught) in choices.into_iter().zip(are_caught) {
        if is_caught {
            caught += 1;
            continue;
        }
        // The referee, the sanitizers and the source checks have yet to see it.
        let edited = reference.with_texts(&[code.edited(choice)], host, suite)?;
        if !matches!(edited.build, Build::Ready { .. }) {
            continue;
        }
        match Standing::of(suite, &examine(&edited, None)?).adds_nothing_to(&before) {
            false => caught += 1,
            true => missed.push(Missed {
                edit: code.shown(choice),
                witness: witness(context, &further, &edited)?,
            }),
        }
    }
    Ok(Strength { caught, missed })
}

/// The suite's generating cases alone, with other seeds and more inputs.
fn with_further_inputs(suite: &Suite) -> Suite {
    let mut further = suite.clone();
    further.hash += " further";
    further.cases.retain_mut(|case| {
        case.seed = Some(case.seed.unwrap_or(0).wrapping_add(1));
        let crate::suite::CaseKind::Input(input) = &mut case.kind else {
            return false;
        };
        match &mut input.inputs {
            Inputs::Drawn { count, .. }
            | Inputs::Printed {
                count,
                script: Some(_),
                ..
            } => {
                *count = FURTHER_INPUTS;
                true
            }
            _ => false,
        }
    });
    further
}

fn witness<'a>(
    context: &Context<'a>,
    further: &Suite,
    edited: &Submission,
) -> Result<Option<(&'a Case, Transcript)>> {
    for case in &further.cases {
        let wider = Judge {
            suite: further,
            ..context.judge
        };
        let results = match wider.judge(&[case], edited, &|launcher| launcher) {
            // The reference itself breaks down on one of the new inputs.
            Err(Error::Usage(_)) => continue,
            results => results?,
        };
        let failed = results.into_iter().find(|result| result.failed > 0);
        if let Some(run) = failed.and_then(|result| result.transcript) {
            let own = context
                .judge
                .suite
                .cases
                .iter()
                .find(|it| it.name == case.name);
            return Ok(own.map(|case| (case, run)));
        }
    }
    Ok(None)
}
