//! Outputs as lines of tokens, with the words that are data told from those that are wording.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::tokens::{Kind, Token, lists_with_bare_commas, tokens};
use super::{Output, Trial};

/// With this many inputs that each bring a new word, the words are computed whatever they look like.
const MANY_INPUTS: usize = 8;

const MOST_PROMPTS: usize = 32;

/// A trial's input, as tokens.
pub struct Given {
    /// Equal for trials with the same input.
    pub id: usize,
    pub tokens: Vec<String>,
    /// How many of them the program had been given before each reply.
    known: Vec<usize>,
    lines: Vec<Vec<String>>,
}

impl Given {
    pub fn of(trials: &[Trial]) -> Vec<Self> {
        let mut ids = BTreeMap::new();
        let mut all = Vec::new();
        for trial in trials {
            let texts = |line: &str| {
                tokens(line, trial.manner, false)
                    .into_iter()
                    .map(|token| token.text)
                    .collect()
            };
            let mut lines: Vec<Vec<String>> = trial
                .input
                .given
                .iter()
                .flat_map(|text| text.lines())
                .map(texts)
                .collect();
            let mut known = vec![lines.iter().map(Vec::len).sum()];
            for line in &trial.input.typed {
                let line: Vec<String> = texts(line);
                known.push(known[known.len() - 1] + line.len());
                lines.push(line);
            }
            let next = ids.len();
            let id = *ids.entry(&trial.input).or_insert(next);
            all.push(Self {
                id,
                tokens: lines.concat(),
                known,
                lines,
            });
        }
        all
    }

    pub fn known_at(&self, reply: usize) -> &[String] {
        &self.tokens[..self.known.get(reply).copied().unwrap_or(self.tokens.len())]
    }

    pub fn typed_lines(&self) -> usize {
        self.known.len() - 1
    }
}

pub struct Line {
    pub text: String,
    pub tokens: Vec<Token>,
    pub reply: usize,
    /// The last line before a read.
    pub is_prompt: bool,
}

pub struct Reading<'a> {
    pub given: &'a Given,
    pub lines: Vec<Line>,
    /// False if the program broke down.
    pub is_sound: bool,
}

impl Reading<'_> {
    fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.lines.iter().flat_map(|line| &line.tokens)
    }

    /// Printed before anything was typed, so not an answer to it.
    pub fn is_opening(&self, line: &Line) -> bool {
        line.reply == 0 && self.given.typed_lines() > 0
    }
}

/// The lines that the program has left open before a read, where they are few enough to be wording.
fn prompts<'a>(outputs: &[Option<&'a Output>]) -> BTreeSet<&'a str> {
    let asking = outputs
        .iter()
        .flatten()
        .flat_map(|output| output.replies.iter().take(output.reads));
    let last_lines = asking.filter_map(|reply| Some(reply.trim_end().lines().last()?.trim()));
    let mut prompts: BTreeSet<&str> = last_lines.collect();
    prompts
        .retain(|prompt| prompt.ends_with([':', '>', '?']) && prompt.contains(char::is_alphabetic));
    if prompts.len() > MOST_PROMPTS {
        prompts.clear();
    }
    prompts
}

/// A prompt runs into what follows when its input was typed ahead. Gives each part, and whether it is one.
fn without_gluing<'a>(mut line: &'a str, prompts: &BTreeSet<&str>) -> Vec<(&'a str, bool)> {
    let mut parts = Vec::new();
    while let Some(prompt) = prompts
        .iter()
        .rfind(|prompt| line.trim().len() > prompt.len() && line.trim().starts_with(**prompt))
    {
        let (prompt, rest) = line.trim().split_at(prompt.len());
        parts.push((prompt, true));
        line = rest.trim_start();
    }
    parts.push((line, false));
    parts
}

pub fn read<'a>(
    trials: &[Trial],
    given: &'a [Given],
    outputs: &[Option<&Output>],
) -> Vec<Reading<'a>> {
    let mut replies = outputs.iter().flatten().flat_map(|output| &output.replies);
    let groups_thousands = !replies.any(|reply| lists_with_bare_commas(reply));
    let prompts = prompts(outputs);
    let reading = |((trial, given), output): ((&Trial, &'a Given), &Option<&Output>)| {
        let mut lines: Vec<Line> = Vec::new();
        for (reply, text) in output
            .iter()
            .flat_map(|output| output.replies.iter().enumerate())
        {
            let filled = text.lines().filter(|line| !line.trim().is_empty());
            let parts = filled.flat_map(|line| without_gluing(line, &prompts));
            lines.extend(parts.map(|(line, is_prompt)| Line {
                text: line.trim().to_owned(),
                tokens: tokens(line, trial.manner, groups_thousands),
                reply,
                is_prompt,
            }));
            if let Some(last) = lines.last_mut().filter(|last| last.reply == reply) {
                last.is_prompt = output.is_some_and(|output| reply < output.reads);
            }
        }
        Reading {
            given,
            lines,
            is_sound: output.is_some(),
        }
    };
    trials.iter().zip(given).zip(outputs).map(reading).collect()
}

/// A token's two neighbours, or the empty text for a line's edge.
fn neighbours(tokens: &[Token], at: usize) -> [&str; 2] {
    [at.checked_sub(1), Some(at + 1)].map(|at| match at.and_then(|at| tokens.get(at)) {
        Some(token) if token.is_number() => "#",
        Some(token) => &token.text,
        None => "",
    })
}

/// The ways in which a token sits among its neighbours. An edge shows little unless there are two.
fn settings(tokens: &[Token], at: usize) -> impl Iterator<Item = [String; 3]> {
    let [before, after] = neighbours(tokens, at);
    let is_alone = before.is_empty() && after.is_empty();
    let sides = [
        (!before.is_empty() || is_alone).then_some([before, ""]),
        (!after.is_empty()).then_some(["", after]),
    ];
    sides
        .into_iter()
        .flatten()
        .map(move |[before, after]| [before, &tokens[at].text, after].map(str::to_owned))
}

/// Marks as values the words that come from the input or are values in the reference's `model`,
/// unless the program prints them in the same setting for inputs that lack them.
pub fn mark_data(readings: &mut [Reading], model: &[Reading]) {
    let data_of = |(trial, reading): (usize, &Reading)| -> HashSet<String> {
        let computed = model
            .get(trial)
            .into_iter()
            .flat_map(Reading::tokens)
            .filter(|token| token.is_value);
        reading
            .given
            .tokens
            .iter()
            .chain(computed.map(|token| &token.text))
            .cloned()
            .collect()
    };
    let data: Vec<HashSet<String>> = readings.iter().enumerate().map(data_of).collect();
    let words = readings
        .iter()
        .flat_map(Reading::tokens)
        .filter(|token| !token.is_value);
    let all_data: HashSet<&String> = data.iter().flatten().collect();
    let doubtful: HashSet<String> = words
        .filter(|token| all_data.contains(&token.text))
        .map(|token| token.text.clone())
        .collect();
    let mut wording = HashSet::new();
    for (reading, data) in readings.iter().zip(&data) {
        for line in &reading.lines {
            for (at, token) in line.tokens.iter().enumerate() {
                if doubtful.contains(&token.text)
                    && (!data.contains(&token.text) || reading.is_opening(line))
                {
                    wording.extend(settings(&line.tokens, at));
                }
            }
        }
    }
    for (reading, data) in readings.iter_mut().zip(&data) {
        let has_words = |typed: &&Vec<String>| {
            typed.len() > 1 && typed.iter().any(|text| doubtful.contains(text))
        };
        let typed: Vec<&Vec<String>> = reading.given.lines.iter().filter(has_words).collect();
        for line in &mut reading.lines {
            for at in 0..line.tokens.len() {
                let token = &line.tokens[at];
                if !token.is_value && data.contains(&token.text) {
                    let is_wording = settings(&line.tokens, at).any(|it| wording.contains(&it));
                    line.tokens[at].is_value = !is_wording;
                }
            }
            for typed in &typed {
                let is_echo =
                    |part: &[Token]| part.iter().map(|token| &token.text).eq(typed.iter());
                if let Some(at) = line.tokens.windows(typed.len()).position(is_echo) {
                    line.tokens[at..at + typed.len()]
                        .iter_mut()
                        .for_each(|token| token.is_value = true);
                }
            }
        }
    }
}

/// The words that are printed for one input only.
fn rare_words(readings: &[Reading]) -> HashSet<String> {
    let mut only_input: HashMap<&str, Option<usize>> = HashMap::new();
    for reading in readings {
        for token in reading
            .tokens()
            .filter(|token| token.kind == Kind::Word && !token.is_value)
        {
            let only = only_input
                .entry(&token.text)
                .or_insert(Some(reading.given.id));
            *only = only.filter(|id| *id == reading.given.id);
        }
    }
    let rare = only_input.into_iter().filter(|(_, only)| only.is_some());
    rare.map(|(word, _)| word.to_owned()).collect()
}

/// Whether most inputs bring words of their own, which look made from the input or are too many
/// to be a choice of phrases.
pub fn computes_words(readings: &[Reading]) -> bool {
    let rare = rare_words(readings);
    let (mut all, mut novel, mut derived) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for reading in readings {
        let given = &reading.given.tokens;
        let letters = given.concat().to_lowercase();
        let is_derived = |word: &&String| {
            let foreign = word
                .to_lowercase()
                .chars()
                .filter(|letter| !letters.contains(*letter))
                .count();
            let is_as_long = |typed: &String| {
                typed.len() == word.len() && typed.starts_with(char::is_alphabetic)
            };
            foreign * 3 <= word.len() || given.iter().any(is_as_long)
        };
        let own: Vec<&String> = reading
            .tokens()
            .map(|token| &token.text)
            .filter(|word| rare.contains(*word))
            .collect();
        all.insert(reading.given.id);
        if !own.is_empty() {
            novel.insert(reading.given.id);
            derived.extend(own.iter().all(is_derived).then_some(reading.given.id));
        }
    }
    let is_most = |some: &BTreeSet<usize>| some.len() * 2 > all.len();
    all.len() > 1 && is_most(&derived) || novel.len() >= MANY_INPUTS && is_most(&novel)
}

pub fn mark_rare_words(readings: &mut [Reading]) {
    let rare = rare_words(readings);
    let lines = readings.iter_mut().flat_map(|reading| &mut reading.lines);
    for token in lines.flat_map(|line| &mut line.tokens) {
        token.is_value |= rare.contains(&token.text);
    }
}
