//! Judges a dialogue's `expect:`, `says:` and the like, where no referee does.

use super::trial::Verdict;
use crate::error::Result;
use crate::grade::Problem;
use crate::process::Launcher;
use crate::run::{Exchange, Transcript};
use crate::screen::Screen;
use crate::suite::{Expect, Step};
use crate::transcript::compare::{Standard, head, unforeseen_breakdown};
use crate::transcript::script::Script;

const QUOTED: usize = 60;
const EXCERPT: usize = 2000;

pub struct Dialogue<'a> {
    pub program: &'a dyn Launcher,
    pub script: &'a Script,
    pub steps: &'a [Step],
    pub standard: &'a Standard,
    pub expected: &'a Transcript,
    pub actual: &'a Transcript,
}

/// Each text completes "After this was typed, the program ...".
enum Reaction {
    Met,
    Unmet(String),
    Unclear(&'static str),
}

impl Dialogue<'_> {
    /// Speaks of the first step that is not seen to be met.
    pub fn verdict(&self) -> Result<Verdict> {
        if let Some(problem) = unforeseen_breakdown(self.expected, self.actual) {
            return Ok(Verdict::Fail(problem));
        }
        let mut doubt = None;
        for index in 0..self.steps.len() {
            match self.reaction(index)? {
                Reaction::Met => {}
                Reaction::Unmet(how) => return Ok(Verdict::Fail(self.problem(index, &how))),
                Reaction::Unclear(why) => {
                    doubt.get_or_insert_with(|| self.problem(index, why));
                }
            }
        }
        Ok(doubt.map_or(Verdict::Pass, Verdict::Review))
    }

    /// How the words of a reply fall short of its step.
    fn misspoke(&self, step: &Step, reply: &Exchange) -> Option<String> {
        let says = |words: &&String| self.standard.says(&reply.output, words);
        let quoted = |words: &str| format!("\"{}\"", head(words, QUOTED));
        if let Some(words) = step.says.as_ref().filter(|words| !says(words)) {
            return Some(format!("did not say {}", quoted(words)));
        }
        if !step.says_any.is_empty() && !step.says_any.iter().any(|words| says(&words)) {
            let all: Vec<String> = step.says_any.iter().map(|words| quoted(words)).collect();
            return Some(format!("did not say {}", all.join(" or ")));
        }
        if let Some(words) = step.says_none.iter().find(says) {
            return Some(format!("said {}, which it should not", quoted(words)));
        }
        let unmatched = step
            .matches
            .as_ref()
            .filter(|pattern| !self.standard.matches(&reply.output, pattern));
        unmatched.map(|pattern| {
            format!(
                "said nothing that matches the pattern {}",
                quoted(pattern.as_str())
            )
        })
    }

    fn reaction(&self, index: usize) -> Result<Reaction> {
        let unmet = |how: &str| Reaction::Unmet(how.to_owned());
        let step = &self.steps[index];
        let Some(reply) = self.reply(index) else {
            return Ok(unmet("had already quit"));
        };
        if let Some(how) = self.misspoke(step, reply) {
            return Ok(Reaction::Unmet(how));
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
            _ => Reaction::Met,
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
    fn accepted_in_a_loop(&self, index: usize) -> Reaction {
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
            Reaction::Unmet("answered just as it did to input that it should refuse".into())
        } else if model.is_some_and(is_model) || !(is_alike || refusals.is_empty()) {
            Reaction::Met
        } else {
            Reaction::Unclear("asked again, and the grader cannot tell whether it took the input")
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
