//! Holds one run to another, at the `exact` or the `text` level.

mod explain;
mod unordered;
mod view;
mod words;

use regex_lite::{Regex, RegexBuilder};

use explain::Cut;
pub use explain::head;
use view::View;
use words::Rules;

use super::Conduct;
use crate::grade::{Location, Problem};
use crate::process::Ending;
use crate::run::Transcript;
use crate::suite::{Case, Level, Strict};

/// The most of an output that is shown beside a verdict on the whole of it.
const EXCERPT: usize = 2000;

/// How closely two runs must agree.
#[derive(Debug, Clone, Default)]
pub struct Standard {
    exact: bool,
    rules: Rules,
    any_order: bool,
    ignore: Vec<Regex>,
    exit_code: Option<i32>,
}

/// The first place where two outputs disagree.
struct Difference {
    /// Completes "The output ...".
    sentence: String,
    expected: String,
    actual: String,
    /// The piece of the actual output that it lies in.
    piece: usize,
    /// All of the actual output is right, but there is too little of it.
    is_cut_short: bool,
}

impl Standard {
    /// Any level but `exact` compares text.
    pub fn new(case: &Case, level: Level) -> Self {
        let exact = level == Level::Exact;
        let (input, is_strict) = (case.input(), |about| case.manner.is_strict(about));
        let ignore = input.iter().flat_map(|input| &input.ignore);
        Self {
            exact,
            rules: Rules {
                tolerance: input.and_then(|input| input.tolerance),
                case: is_strict(Strict::Case),
                punctuation: is_strict(Strict::Punctuation),
                spacing: is_strict(Strict::Spacing),
            },
            any_order: case.manner.any_order,
            ignore: ignore.map(|pattern| by_lines(pattern, !exact)).collect(),
            exit_code: input.and_then(|input| input.exit_code),
        }
    }

    pub fn with_any_exit_code(mut self) -> Self {
        self.exit_code = None;
        self
    }

    /// The first way in which `actual` falls short, with the run up to there.
    pub fn problem(&self, expected: &Conduct, actual: &Conduct) -> Option<Problem> {
        let run = &actual.transcript;
        let problem = unforeseen_breakdown(&expected.transcript, run)
            .or_else(|| self.output_problem(&expected.transcript, run))
            .or_else(|| self.ending_problem(expected.transcript.ending, run.ending))
            .or_else(|| self.file_problem(expected, actual))?;
        Some(Problem {
            transcript: problem.transcript.or_else(|| Some(run.clone())),
            ..problem
        })
    }

    /// All that falls short apart from what was printed or written.
    pub fn problem_beside_output(&self, expected: &Conduct, actual: &Conduct) -> Option<Problem> {
        let mut names = expected.files.iter().map(|(name, _)| name);
        let unwritten = names
            .find(|name| actual.file(name).is_none())
            .map(|name| missing_file(name));
        unwritten
            .or_else(|| self.ending_problem(expected.transcript.ending, actual.transcript.ending))
    }

    pub fn exit_code_problem(&self, actual: &Transcript) -> Option<Problem> {
        self.ending_problem(actual.ending, actual.ending)
    }

    /// Whether the outputs and the files agree.
    pub fn prints_alike(&self, expected: &Conduct, actual: &Conduct) -> bool {
        self.outputs_agree(&expected.transcript, &actual.transcript)
            && self.file_problem(expected, actual).is_none()
    }

    /// Plain text, without what is ignored.
    pub fn text(&self, output: &[u8]) -> String {
        View::text(&[output], &self.ignore).kept
    }

    /// Whether `output` holds `words`, as the `text` level compares them.
    pub fn says(&self, output: &[u8], words: &str) -> bool {
        self.rules
            .contains(&self.text(output), self.text(words.as_bytes()).trim_end())
    }

    pub fn matches(&self, output: &[u8], pattern: &Regex) -> bool {
        by_lines(pattern, !self.rules.case).is_match(&self.text(output))
    }

    pub fn agree(&self, expected: &[u8], actual: &[u8]) -> bool {
        self.difference(&[expected], &[actual]).is_none()
    }

    pub fn outputs_agree(&self, expected: &Transcript, actual: &Transcript) -> bool {
        self.difference(&outputs(expected), &outputs(actual))
            .is_none()
    }

    /// Whether more output could still make `actual` right.
    pub fn is_cut_short(&self, expected: &Transcript, actual: &Transcript) -> bool {
        let difference = self.difference(&outputs(expected), &outputs(actual));
        difference.is_some_and(|difference| difference.is_cut_short)
    }

    fn output_problem(&self, expected: &Transcript, actual: &Transcript) -> Option<Problem> {
        let difference = self.difference(&outputs(expected), &outputs(actual))?;
        let sentence = &difference.sentence;
        let message = match actual.ending.filter(|_| difference.is_cut_short) {
            Some(ending) => {
                format!(
                    "The program {} too early: its output {sentence}.",
                    ending.describe()
                )
            }
            None => format!("The output {sentence}."),
        };
        Some(Problem {
            transcript: Some(actual.up_to(difference.piece)),
            ..self.illustrate(message, difference)
        })
    }

    fn ending_problem(&self, expected: Option<Ending>, actual: Option<Ending>) -> Option<Problem> {
        let message = match (expected, actual, self.exit_code) {
            (_, Some(Ending::Exited(code)), Some(wanted)) if code != wanted => {
                format!("The program's exit code is {code} where {wanted} was expected.")
            }
            (Some(_), None, _) | (_, None, Some(_)) => {
                "The program waits for more input when it should quit.".to_owned()
            }
            (None, Some(ending), _) => {
                format!(
                    "The program {} when it should wait for more input.",
                    ending.describe()
                )
            }
            _ => return None,
        };
        Some(Problem::new(message))
    }

    fn file_problem(&self, expected: &Conduct, actual: &Conduct) -> Option<Problem> {
        expected.files.iter().find_map(|(name, contents)| {
            let Some(written) = actual.file(name) else {
                return Some(missing_file(name));
            };
            let difference = self.difference(&[contents], &[written])?;
            let message = format!("The file {name} {}.", difference.sentence);
            Some(self.illustrate(message, difference))
        })
    }

    fn illustrate(&self, message: String, difference: Difference) -> Problem {
        let hint = match (self.exact, self.rules.tolerance) {
            (true, _) => Some(
                r"Every character counts here. \n is a line break, \t a tab and \s a space.".into(),
            ),
            (false, Some(tolerance)) => Some(format!("A number may be off by {tolerance}.")),
            (false, None) => None,
        };
        Problem {
            hint,
            expected: Some(difference.expected),
            actual: Some(difference.actual),
            ..Problem::new(message)
        }
    }

    fn difference(&self, expected: &[&[u8]], actual: &[&[u8]]) -> Option<Difference> {
        let view = if self.exact { View::exact } else { View::text };
        let (ours, theirs) = (view(expected, &self.ignore), view(actual, &self.ignore));
        if self.any_order {
            return unordered::difference(
                &ours.kept,
                &theirs.kept,
                (!self.exact).then_some(self.rules),
            );
        }
        let (our_place, their_place) = match self.exact {
            true => first_unequal(&ours.kept, &theirs.kept).map(|place| (place, place))?,
            false => self.rules.first_difference(&ours.kept, &theirs.kept)?,
        };
        // A number is compared whole, and may be longer than an excerpt.
        let alike = first_unequal(&ours.kept[our_place..], &theirs.kept[their_place..]);
        let alike = alike
            .filter(|&alike| alike > explain::QUOTE_REACH)
            .unwrap_or(0);
        let our_cut = Cut::new(&ours.shown, ours.place(our_place + alike));
        let their_cut = Cut::new(&theirs.shown, theirs.place(their_place + alike));
        let sentence = match self.exact || self.rules.is_strict() {
            true => explain::bytes_sentence(our_cut, their_cut),
            false => explain::words_sentence(
                Cut::new(&ours.kept, our_place),
                Cut::new(&theirs.kept, their_place),
            ),
        };
        let [expected, actual] = [our_cut, their_cut].map(|cut| match self.exact {
            true => cut.exact_excerpt(),
            false => cut.text_excerpt(their_cut),
        });
        Some(Difference {
            sentence,
            expected,
            actual,
            piece: theirs.piece(their_place),
            is_cut_short: their_place == theirs.kept.len(),
        })
    }
}

/// A crash, an uncaught exception, an endless loop or any other ending but the program's own exit.
pub fn breakdown(run: &Transcript) -> Option<Problem> {
    let breakdown = run.breakdown()?;
    let exception = breakdown.exception.as_ref();
    let place = exception.and_then(|exception| exception.place.clone());
    let (when, hint) = match run.is_input_closed() {
        true => (
            "When its input ended, the",
            Some("Check whether each read worked, and stop reading once one has failed.".into()),
        ),
        false => ("The", None),
    };
    Some(Problem {
        hint,
        actual: exception.map(|exception| exception.trace.clone()),
        location: place.map(|(file, line)| Location { file, line }),
        transcript: Some(run.clone()),
        ..Problem::new(format!("{when} program {}.", breakdown.describe()))
    })
}

/// An assignment may ask for an exception, and then the reference ends in it too.
pub fn unforeseen_breakdown(expected: &Transcript, actual: &Transcript) -> Option<Problem> {
    let thrown = |run: &Transcript| Some(run.breakdown()?.exception?.name);
    breakdown(actual).filter(|_| thrown(expected).is_none_or(|name| Some(name) != thrown(actual)))
}

fn missing_file(name: &str) -> Problem {
    Problem {
        hint: Some("Check the file's name, and write it in the current folder.".into()),
        ..Problem::new(format!("The program did not write the file {name}."))
    }
}

/// `^` and `$` match at each line.
fn by_lines(pattern: &Regex, ignores_case: bool) -> Regex {
    let mut builder = RegexBuilder::new(pattern.as_str());
    let built = builder
        .multi_line(true)
        .case_insensitive(ignores_case)
        .build();
    built.unwrap_or_else(|_| pattern.clone())
}

/// What a run printed and wrote, as plain text. The end is kept, where answers usually are.
pub fn excerpt(run: &Conduct) -> String {
    let mut pieces = outputs(&run.transcript);
    pieces.extend(run.files.iter().map(|(_, contents)| &contents[..]));
    match View::text(&pieces, &[]).shown.trim_end() {
        "" => "(nothing)".to_owned(),
        text => explain::tail(text, EXCERPT),
    }
}

fn outputs(run: &Transcript) -> Vec<&[u8]> {
    let exchanges = run.exchanges.iter();
    exchanges.map(|exchange| &exchange.output[..]).collect()
}

fn first_unequal(expected: &str, actual: &str) -> Option<usize> {
    let pairs = expected.chars().zip(actual.chars());
    let shared = pairs.take_while(|(ours, theirs)| ours == theirs);
    (expected != actual).then(|| shared.map(|(letter, _)| letter.len_utf8()).sum())
}

#[cfg(test)]
mod tests;
