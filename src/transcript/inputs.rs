//! The inputs of a case: written in it, drawn, printed by a script, or read from files.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use sha2::{Digest, Sha256};

use super::rig::{ERRORS, Rig, helper_fault};
use super::script::Script;
use crate::error::{Error, Result};
use crate::process::{Ending, Host, Launch};
use crate::screen::printable;
use crate::suite::{Case, CourseFile, Draw, Inputs, Suite, Template};
use crate::text;
use crate::workers::Workers;

/// The lines to type in each run that the case's own files give no expected output for.
pub fn to_record(
    host: &Host,
    suite: &Suite,
    case: &Case,
    seed: u64,
    workers: &Workers,
) -> Result<Vec<Vec<String>>> {
    Ok(match case.input().map(|input| &input.inputs) {
        None | Some(Inputs::Written) => vec![Script::new(case, seed).lines],
        Some(Inputs::Drawn { count, template }) => {
            let draws = draws(case, template, *count, seed);
            draws.iter().map(|draw| template.lines(draw)).collect()
        }
        Some(Inputs::Listed(inputs)) => {
            let open = inputs.iter().filter(|input| input.expected.is_none());
            open.map(|input| input.lines.clone()).collect()
        }
        Some(Inputs::Printed {
            count,
            script: Some(script),
            ..
        }) => printed(host, suite, case, script, *count, seed, workers)?,
        Some(Inputs::Printed { script: None, .. }) => {
            let message = format!(
                "case `{}` has no snapshot for this seed, and no script to make its inputs",
                case.name
            );
            return Err(Error::Usage(printable(&message)));
        }
    })
}

/// Each case has a stream of its own, so that adding a case changes no other.
pub fn draws(case: &Case, template: &Template, count: usize, seed: u64) -> Vec<Draw> {
    let key = Sha256::digest(format!("{} {}", case.seed.unwrap_or(seed), case.name));
    template.draws(count, &mut ChaCha8Rng::from_seed(key.into()))
}

fn printed(
    host: &Host,
    suite: &Suite,
    case: &Case,
    script: &CourseFile,
    count: usize,
    seed: u64,
    workers: &Workers,
) -> Result<Vec<Vec<String>>> {
    let rig = Rig::helper(host, suite, std::slice::from_ref(script), "</dev/null")?;
    let (launcher, count) = (&*rig.launcher, count as u64);
    // Small enough for an `int`, whatever the case's own seed.
    let first = case.seed.unwrap_or(seed) % (i32::MAX as u64 / count) * count;
    let seeds: Vec<u64> = (first..first + count).collect();
    let mut inputs = workers.map(&seeds, |&seed| {
        let launch = Launch {
            seed,
            args: vec![seed.to_string()],
            ..Launch::default()
        };
        let (session, reply) = launcher.start(&launch)?;
        if reply.ending != Some(Ending::Exited(0)) {
            let how = reply
                .ending
                .map_or("waits for input".into(), Ending::describe);
            return Err(helper_fault(
                case,
                &script.name,
                &format!("{how}, for the seed {seed}"),
                session.read_file(ERRORS),
            ));
        }
        Ok(text::read(&reply.output)
            .lines()
            .map(str::to_owned)
            .collect::<Vec<_>>())
    })?;
    let mut seen = std::collections::BTreeSet::new();
    inputs.retain(|lines| seen.insert(lines.clone()));
    Ok(inputs)
}
