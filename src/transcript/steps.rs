//! Judges a dialogue's `expect:` and `says:` for an assignment that has no referee.

use super::compare::{Standard, head, says, unforeseen_breakdown};
use super::script::Script;
use crate::error::Result;
use crate::grade::{CaseResult, Problem};
use crate::process::Launcher;
use crate::run::{Exchange, Transcript};
use crate::screen::Screen;
use crate::suite::{Case, CaseKind, Expect, Step};

const QUOTED: usize = 60;
const EXCERPT: usize = 2000;

/// Whether the case is a dialogue with an `expect:` or a `says:`.
pub fn has_checks(case: &Case) -> bool {
    let checks = |step: &Step| step.expect.is_some() || step.says.is_some();
    matches!(&case.kind, CaseKind::Steps(steps) if steps.iter().any(checks))
}

pub struct Dialogue<'a> {
    pub program: &'a dyn Launcher,
    pub script: &'a Script,
    pub steps: &'a [Step],
    pub expected: &'a Transcript,
    pub actual: &'a Transcript,
}

/// Each text completes "After this was typed, the program ...".
enum Verdict {
    Met,
    Unmet(String),
    Unclear(&'static str),
}

impl Dialogue<'_> {
    /// The result for the first step that is not seen to be met.
    pub fn shortfall(&self, case: &str) -> Result<Option<CaseResult>> {
        if let Some(problem) = unforeseen_breakdown(self.expected, self.actual) {
            return Ok(Some(CaseResult::fail(case, problem)));
        }
        let mut doubt = None;
        for index in 0..self.steps.len() {
            match self.verdict(index)? {
                Verdict::Met => {}
                Verdict::Unmet(how) => {
                    return Ok(Some(CaseResult::fail(case, self.problem(index, &how))));
                }
                Verdict::Unclear(why) => {
                    doubt.get_or_insert_with(|| CaseResult::review(case, self.problem(index, why)));
                }
            }
        }
        Ok(doubt)
    }

    fn verdict(&self, index: usize) -> Result<Verdict> {
        let unmet = |how: &str| Verdict::Unmet(how.to_owned());
        let step = &self.steps[index];
        let Some(reply) = self.reply(index) else {
            return Ok(unmet("had already quit"));
        };
        if let Some(words) = step
            .says
            .as_ref()
            .filter(|words| !says(&reply.output, words))
        {
            return Ok(unmet(&format!("did not say \"{}\"", head(words, QUOTED))));
        }
        let has_ended = self.actual.ending.is_some() && self.reply(index + 1).is_none();
        Ok(match step.expect {
            Some(Expect::Ended) if !has_ended => unmet("went on when it should quit"),
            Some(Expect::Reprompt) if has_ended => unmet("quit when it should ask again"),
            Some(Expect::Reprompt) if !self.asks_again(index)? => {
                unmet("went on when it should ask again")
            }
            Some(Expect::Accepted) if !has_ended && self.asks_again(index)? => {
                self.accepted_in_a_loop(index)
            }
            _ => Verdict::Met,
        })
    }

    fn reply(&self, index: usize) -> Option<&Exchange> {
        self.actual.exchanges.get(index + 1)
    }

    /// It says nothing, repeats its question, or gives the same line the same answer again.
    fn asks_again(&self, index: usize) -> Result<bool> {
        let [question, reply] = [index, index + 1].map(|at| lines(&self.actual.exchanges[at]));
        if reply.is_empty() || reply.last() == question.last() {
            return Ok(true);
        }
        let mut twice = self.script.clone();
        twice.lines.truncate(index + 1);
        twice.lines.push(self.steps[index].send.clone());
        let again = twice.perform(self.program)?.run().transcript;
        let second = again.exchanges.get(index + 2).map(lines);
        Ok(again.ending.is_none() && second.is_some_and(|second| second.last() == reply.last()))
    }

    /// A program that works in a loop asks again after good input too, so only contrast can tell.
    fn accepted_in_a_loop(&self, index: usize) -> Verdict {
        let reply = &self.actual.exchanges[index + 1];
        let is_refused = |&other: &usize| self.steps[other].expect == Some(Expect::Reprompt);
        let refusals = (0..self.steps.len()).filter(is_refused);
        let refusals: Vec<_> = refusals.filter_map(|other| self.reply(other)).collect();
        let is_alike = refusals
            .iter()
            .any(|other| wording(other) == wording(reply));
        let model = self.expected.exchanges.get(index + 1);
        let is_model = |model: &Exchange| Standard::default().agree(&model.output, &reply.output);
        if is_alike && lines(reply).len() > 1 {
            Verdict::Unmet("answered just as it did to input that it should refuse".into())
        } else if model.is_some_and(is_model) || !(is_alike || refusals.is_empty()) {
            Verdict::Met
        } else {
            Verdict::Unclear("asked again, and the grader cannot tell whether it took the input")
        }
    }

    fn problem(&self, index: usize, what: &str) -> Problem {
        let typed = head(&self.steps[index].send, QUOTED);
        let shown = |run: &Transcript| {
            let reply = run.exchanges.get(index + 1)?;
            Some(head(&lines(reply).join("\n"), EXCERPT))
        };
        let when = if self.reply(index).is_some() {
            "After"
        } else {
            "Before"
        };
        Problem {
            expected: shown(self.expected),
            actual: shown(self.actual),
            transcript: Some(self.actual.up_to(index + 1)),
            ..Problem::new(format!("{when} \"{typed}\" was typed, the program {what}."))
        }
    }
}

/// The lines of a reply that are not blank.
fn lines(reply: &Exchange) -> Vec<String> {
    let text = Screen::render(&reply.output).text();
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    filled.map(str::to_owned).collect()
}

/// A reply's letters, without the numbers and without any echo of the input.
fn wording(reply: &Exchange) -> String {
    let text = lines(reply).join(" ");
    let words = text.split(|letter: char| !letter.is_alphabetic());
    words
        .filter(|&word| Some(word) != reply.input.as_deref())
        .collect()
}
