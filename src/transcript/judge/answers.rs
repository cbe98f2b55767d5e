//! Judges the outputs of all the examples at the `answers` level together, and words the verdicts.

use super::level_of;
use super::tally::{Tried, input_name};
use super::trial::Verdict;
use crate::answers::{self, Doubt, Fault, Input, Output, Trial};
use crate::error::Result;
use crate::grade::Problem;
use crate::process::Host;
use crate::suite::{Case, Level, Suite};
use crate::transcript::compare::{Standard, excerpt, head};
use crate::transcript::expected::{Example, Expectations};
use crate::transcript::rig::Setup;
use crate::transcript::script::Conduct;
use crate::workers::Workers;

const QUOTED: usize = 60;

fn standard(example: &Example) -> Standard {
    Standard::new(example.case, Level::Text)
}

fn output(example: &Example, run: &Conduct) -> Output {
    let exchanges = run
        .transcript
        .exchanges
        .iter()
        .map(|exchange| &exchange.output);
    let (standard, files) = (
        standard(example),
        run.files.iter().map(|(_, contents)| contents),
    );
    Output {
        replies: exchanges
            .chain(files)
            .map(|bytes| standard.text(bytes))
            .collect(),
        reads: run.transcript.inputs().len() + usize::from(run.transcript.ending.is_none()),
    }
}

fn trial<'a>(example: &Example<'a>, run: Option<&Conduct>) -> Trial<'a> {
    let launch = &example.script.launch;
    let files = launch
        .files
        .iter()
        .map(|(_, contents)| String::from_utf8_lossy(contents).into_owned());
    let standard = standard(example);
    let given = launch.args.iter().cloned().chain(files).collect();
    let typed = example
        .script
        .lines
        .iter()
        .map(|line| standard.text(line.as_bytes()))
        .collect();
    Trial {
        input: Input {
            seed: launch.seed,
            given,
            typed,
        },
        expected: output(example, &example.expected),
        actual: run.map(|run| output(example, run)),
        manner: &example.case.manner,
        tolerance: example.case.input().and_then(|input| input.tolerance),
    }
}

/// The `text` level takes these for punctuation, but one that stands alone may be an answer.
fn lone_marks(run: &Conduct) -> impl Iterator<Item = &[u8]> {
    let outputs = run
        .transcript
        .exchanges
        .iter()
        .map(|exchange| &exchange.output);
    let words = outputs.flat_map(|output| output.split(u8::is_ascii_whitespace));
    words.filter(|word| matches!(word, [mark] if mark.is_ascii_punctuation()))
}

/// The final verdict of each example.
pub fn settle(tried: &[Tried], level: Option<Level>) -> Vec<Verdict> {
    let settled = settle_with_faults(tried, level).into_iter();
    settled.map(|(verdict, _)| verdict).collect()
}

/// Each verdict, with what is wrong in the answers if it fails for that.
pub fn settle_with_faults(tried: &[Tried], level: Option<Level>) -> Vec<(Verdict, Option<Fault>)> {
    let mut verdicts: Vec<_> = tried
        .iter()
        .map(|(_, outcome)| (outcome.verdict.clone(), None))
        .collect();
    let pool: Vec<usize> = (0..tried.len())
        .filter(|&at| level_of(tried[at].0.case, level) == Some(Level::Answers))
        .collect();
    let is_sound = |at: usize| tried[at].1.run.transcript.breakdown().is_none();
    let is_alike =
        |at: usize| standard(tried[at].0).prints_alike(&tried[at].0.expected, &tried[at].1.run);
    let differs = |&at: &usize| {
        is_sound(at)
            && !(is_alike(at) && lone_marks(&tried[at].0.expected).eq(lone_marks(&tried[at].1.run)))
    };
    let doubtful: Vec<usize> = (0..pool.len())
        .filter(|&place| differs(&pool[place]))
        .collect();
    if doubtful.is_empty() {
        return verdicts;
    }
    let trials = pool
        .iter()
        .map(|&at| trial(tried[at].0, is_sound(at).then_some(&tried[at].1.run)));
    let judged = answers::judge(&trials.collect::<Vec<_>>());
    for place in doubtful {
        let (example, outcome) = tried[pool[place]];
        let is_dialogue = example.case.has_checks();
        let lacks_file = outcome.run.files.len() < example.expected.files.len();
        let with_outputs = |problem: Problem| Problem {
            expected: Some(excerpt(&example.expected)),
            actual: Some(excerpt(&outcome.run)),
            ..problem
        };
        verdicts[pool[place]].0 = match (&judged[place], &outcome.verdict) {
            (answers::Verdict::Right, _) => continue,
            (answers::Verdict::Unsure(_), _) if is_alike(pool[place]) => continue,
            (_, Verdict::Fail(_)) if is_dialogue || lacks_file => continue,
            (answers::Verdict::Wrong(fault), _) => {
                let other = |trial: usize| tried[pool[trial]].0;
                verdicts[pool[place]].1 = Some(fault.clone());
                Verdict::Fail(with_outputs(explain(fault, &other)))
            }
            // The wording is the driver's own.
            (answers::Verdict::Unsure(Doubt::TooAlike), _) if !example.case.drivers.is_empty() => {
                Verdict::of(standard(example).problem(&example.expected, &outcome.run))
            }
            (answers::Verdict::Unsure(_), Verdict::Fail(_)) => continue,
            // Its own checks have said what matters.
            (answers::Verdict::Unsure(_), _) if is_dialogue => continue,
            (answers::Verdict::Unsure(doubt), _) => Verdict::Review(question(doubt, with_outputs)),
        };
    }
    verdicts
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", head(text, QUOTED))
}

fn explain<'t, 'a: 't>(fault: &Fault, example: &dyn Fn(usize) -> &'t Example<'a>) -> Problem {
    let message = match fault {
        Fault::Differs { actual, expected } => format!(
            "The program's answer is {} where {} was expected.",
            quoted(actual),
            quoted(expected)
        ),
        Fault::DiffersIn {
            actual,
            expected,
            line,
        } => format!(
            "The program's answer is {} where {} was expected, as in {}.",
            quoted(actual),
            quoted(expected),
            quoted(line)
        ),
        Fault::Missing(expected) => {
            format!("The program does not give the answer {}.", quoted(expected))
        }
        Fault::Misplaced(expected) => format!(
            "The program prints {}, but not in the place of the answer that was expected.",
            quoted(expected)
        ),
        Fault::Constant(value) => format!(
            "The program prints {} whatever the input, so that is no answer.",
            quoted(value)
        ),
        Fault::Extra(actual) => {
            format!("The program gives an answer too many: {}.", quoted(actual))
        }
        Fault::SameAs { trial, expected } => {
            let other = example(*trial);
            let other = if other.case.hidden {
                "another input".to_owned()
            } else {
                input_name(other)
            };
            format!(
                "The answer should be {}, but the program answers as it does for {other}, whose answer is different.",
                quoted(expected)
            )
        }
    };
    Problem {
        hint: Some("The wording is yours to choose: only the answers count.".into()),
        ..Problem::new(message)
    }
}

fn question(doubt: &Doubt, with_outputs: impl Fn(Problem) -> Problem) -> Problem {
    let message = match doubt {
        Doubt::TooAlike => "The output differs from the reference's, and the suite's cases are too few or too alike to tell wording from answers.".to_owned(),
        Doubt::Unmatched(value) => format!("The reference prints {} here and the program does not. The grader cannot tell whether that is an answer or wording.", quoted(value)),
        Doubt::Order => "The answers are all there, but in another order than the reference's.".to_owned(),
        Doubt::Phrases(_, theirs) if theirs.is_empty() => "The reference chooses among phrases, and the grader finds no such choice in the program's output.".to_owned(),
        Doubt::Phrases(ours, theirs) => {
            let listed = |phrases: &[String]| phrases.iter().map(|phrase| quoted(phrase)).collect::<Vec<_>>().join(", ");
            let message = format!("The program's phrases are {}. The grader cannot tell whether they mean what the reference's do.", listed(theirs));
            return Problem { expected: Some(ours.join("\n")), actual: Some(theirs.join("\n")), ..Problem::new(message) };
        }
    };
    with_outputs(Problem::new(message))
}

/// The cases at the `answers` level for which the reference shows no answer that varies.
pub fn untelling_cases<'a>(
    host: &Host,
    suite: &'a Suite,
    workers: &Workers,
) -> Result<Vec<&'a Case>> {
    let by_answers = |case: &&Case| {
        level_of(case, None) == Some(Level::Answers)
            && case.drivers.is_empty()
            && (case.input().is_some() || suite.game.is_none())
    };
    let cases: Vec<&Case> = suite.cases.iter().filter(by_answers).collect();
    let examples = Expectations { suite, seed: 0 }.examples(host, &cases, None, workers)?;
    let mut untelling = Vec::new();
    for (_, places) in Setup::groups(&cases) {
        let trials = places
            .iter()
            .flat_map(|&at| &examples[at])
            .map(|example| trial(example, None));
        if !answers::is_telling(&trials.collect::<Vec<_>>()) {
            untelling.extend(
                places
                    .iter()
                    .map(|&at| cases[at])
                    .filter(|case| !case.has_checks()),
            );
        }
    }
    Ok(untelling)
}
