//! Tells a wrong output from one that differs because the program draws random numbers its own way.

use super::Spare;
use super::tally::Tried;
use super::trial::Bench;
use crate::error::Result;
use crate::grade::Problem;
use crate::process::Launcher;
use crate::run::Recorder;
use crate::suite::Level;
use crate::transcript::compare::{Standard, excerpt};
use crate::transcript::expected::Example;
use crate::transcript::script::Conduct;

/// A tossed coin falls the same way for this many more seeds once in a thousand times.
const OTHER_SEEDS: u64 = 10;
const SMALL_DRAWS: u32 = 13;
const RAND_MAX: u32 = i32::MAX as u32;

/// Why the failures of one case are a question for a person, if they are.
pub fn doubt(bench: &Bench, own: &[Tried], spare: &Spare) -> Result<Option<Problem>> {
    let mut failed = own
        .iter()
        .filter(|(_, outcome)| outcome.verdict.failure().is_some());
    let is_sound = failed
        .clone()
        .all(|(_, outcome)| outcome.run.transcript.breakdown().is_none());
    let Some(&(example, outcome)) = failed
        .next()
        .filter(|_| is_sound && bench.submission.may_be_random())
    else {
        return Ok(None);
    };
    if example.case.has_own_standard() || example.case.has_checks() {
        return Ok(None);
    }
    let Some(actual) = steady_words(bench.program, example, &outcome.run)? else {
        return Ok(None);
    };
    if let Some(reference) = spare.rig(example.case)? {
        let reference = &*reference.launcher;
        let first = example.script.perform(reference)?.run();
        let Some(expected) = steady_words(reference, example, &first)? else {
            return Ok(None);
        };
        let standard = Standard::new(example.case, Level::Text);
        let mut pairs = expected
            .iter()
            .zip(&actual)
            .filter_map(|(ours, theirs)| ours.as_ref().zip(theirs.as_ref()));
        let errs_anyway = expected.len() == actual.len()
            && pairs.any(|(ours, theirs)| !standard.agree(ours.as_bytes(), theirs.as_bytes()));
        let by_answers = bench.level.or(example.case.compare) == Some(Level::Answers);
        if !by_answers && (errs_anyway || is_wrong_at_lowest(bench.program, reference, example)?) {
            return Ok(None);
        }
    }
    Ok(Some(Problem {
        hint: Some("A fair use of another random call or source gives other numbers, so a person has to compare the two outputs.".into()),
        expected: Some(excerpt(&example.expected)),
        actual: Some(excerpt(&outcome.run)),
        transcript: Some(outcome.run.transcript.clone()),
        ..Problem::new("The output differs from the reference's, and depends on random numbers.")
    }))
}

/// The words of `first`, without those that change with the seed. `None` if nothing does.
fn steady_words(
    program: &dyn Launcher,
    example: &Example,
    first: &Conduct,
) -> Result<Option<Vec<Option<String>>>> {
    let (standard, mut script) = (
        Standard::new(example.case, Level::Text),
        example.script.clone(),
    );
    let words = |run: &Conduct| -> Vec<String> {
        let replies = run
            .transcript
            .exchanges
            .iter()
            .map(|exchange| standard.text(&exchange.output));
        replies
            .collect::<String>()
            .split_whitespace()
            .map(str::to_owned)
            .collect()
    };
    let (mut steady, mut varies) = (Vec::from_iter(words(first).into_iter().map(Some)), false);
    for _ in 0..OTHER_SEEDS {
        script.launch.seed = script.launch.seed.wrapping_add(1);
        let run = script.perform(program)?.run();
        varies |= !standard.prints_alike(first, &run);
        let words = words(&run);
        let is_in_step = words.len() == steady.len();
        for (at, word) in steady.iter_mut().enumerate() {
            word.take_if(|word| !is_in_step || *word != words[at]);
        }
    }
    Ok(varies.then_some(steady))
}

/// Where both programs call `rand()`, any fair use of its lowest value gives an output that the
/// reference can give too. `rand() % 6` for a die does not.
fn is_wrong_at_lowest(
    program: &dyn Launcher,
    reference: &dyn Launcher,
    example: &Example,
) -> Result<bool> {
    let standard = Standard::new(example.case, Level::Text);
    let Some(lowest) = steered(program, example, 0)? else {
        return Ok(false);
    };
    for draw in (0..SMALL_DRAWS).chain([RAND_MAX]) {
        if steered(reference, example, draw)?.is_none_or(|run| standard.prints_alike(&run, &lowest))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The run in which `rand()` always gives `draw`. `None` if it is not called, or too often to steer.
fn steered(program: &dyn Launcher, example: &Example, draw: u32) -> Result<Option<Conduct>> {
    let (draws, mut launch) = (vec![draw; 256], example.script.launch.clone());
    launch.draws.clone_from(&draws);
    let (mut recorder, reply) = Recorder::start(program, launch)?;
    let mut calls = vec![reply.rand_calls];
    for line in &example.script.lines {
        calls.push(recorder.send(line, &draws)?.rand_calls);
    }
    if example.script.eof {
        // Nothing steers what follows the end of the input.
        calls.push(
            recorder
                .close_input()?
                .rand_calls
                .filter(|&calls| calls == 0),
        );
    }
    let is_steered = calls
        .iter()
        .all(|calls| calls.is_some_and(|calls| calls as usize <= draws.len()))
        && calls.iter().any(|calls| *calls > Some(0));
    Ok(is_steered.then(|| recorder.transcript.into()))
}
