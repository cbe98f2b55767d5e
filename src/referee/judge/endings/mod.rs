//! Learns what a program's last words mean, by grouping them against the games' true outcomes.

mod hearing;

use std::collections::{HashMap, HashSet};

use self::hearing::says_more_than_goodbye;
use super::claims::{Claim, claims};
use super::exhibit::OMITTED;
use super::refrain::Refrain;
use super::{Did, Names};
use crate::referee::Call;
use crate::referee::play::{Campaign, Log, Stop};
use crate::reference::{Outcome, Side};
use crate::words;

/// What a game's last words amount to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    Result(Outcome),
    /// A win that names no side, or the same side whoever has won.
    SameForBoth,
    Nothing,
    Unclear,
}

/// Modes that differ only in their size speak alike.
type Family = (usize, Option<Side>, Option<Call>);

/// How games with one outcome have ended.
#[derive(Default)]
struct Group {
    games: usize,
    /// How many of them had each template.
    templates: HashMap<String, usize>,
    /// The same for each line, numbers and all, that is never printed while a game goes on.
    lines: HashMap<String, usize>,
    /// How many were claimed for the true outcome, how many only for the other side, and how many surely so.
    claimed: usize,
    swapped: usize,
    denied: usize,
}

impl Group {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.templates.keys().flat_map(|it| it.split(' '))
    }

    fn share(&self, template: &str) -> f64 {
        *self.templates.get(template).unwrap_or(&0) as f64 / self.games.max(1) as f64
    }

    fn usually_has(&self, template: &str) -> bool {
        self.share(template) > 0.5
    }

    /// Whether one of `lines` comes in all these games, and in none of the `other`'s.
    fn is_told_from(&self, other: &Self, lines: &[String]) -> bool {
        let is_its = |line: &String| self.lines.get(line) == Some(&self.games);
        (lines.iter()).any(|it| is_its(it) && !other.lines.contains_key(it))
    }
}

pub struct Endings<'a> {
    campaign: &'a Campaign<'a>,
    /// The signatures of lines that were printed while a game went on.
    ordinary: HashSet<String>,
    refrains: Vec<(Family, Refrain)>,
    /// For each family: the first side's wins, the second's, and ties.
    groups: Vec<(Family, [Group; 3])>,
}

const OUTCOMES: [Outcome; 3] = [
    Outcome::Win(Side::First),
    Outcome::Win(Side::Second),
    Outcome::Tie,
];

fn slot(outcome: Outcome) -> usize {
    match outcome {
        Outcome::Win(side) => side as usize,
        Outcome::Tie => 2,
    }
}

impl<'a> Endings<'a> {
    /// `truth` is the outcome of a game that ended when it should.
    pub fn learn(campaign: &'a Campaign<'a>, truth: impl Fn(&Log) -> Option<Outcome>) -> Self {
        // For each line, in how many games it comes while they go on, and among the last words.
        let mut games: HashMap<&String, [usize; 2]> = HashMap::new();
        for log in &campaign.logs {
            let mut lines: HashSet<&String> = HashSet::new();
            let decided = log
                .decided
                .filter(|_| !campaign.mode(log).rules.flips())
                .map(|(turn, _)| &log.turns[turn]);
            let ended = log.replies.len() - usize::from(log.stop != Stop::Left);
            let last = decided.map_or(ended, |turn| turn.reply);
            for (index, reply) in log.replies.iter().enumerate().take(last + 1) {
                // The opening may quote the verdicts among its rules, so only what follows its first board counts.
                let from = if index == 0 {
                    reply
                        .sights
                        .first()
                        .map_or(reply.lines.len().saturating_sub(1), |(lines, _)| *lines)
                } else {
                    0
                };
                // A verdict may follow the deciding board, though further ones are drawn.
                let until = match decided.and_then(|turn| turn.sight) {
                    _ if index < last => reply.lines.len(),
                    Some(sight) => reply.last_words_start().min(reply.sights[sight].0),
                    None => reply.last_words_start(),
                };
                lines.extend(reply.lines.get(from..until).unwrap_or_default());
            }
            let closing = log
                .last_words()
                .iter()
                .filter(|line| log.stop == Stop::Over && !lines.contains(line));
            closing.for_each(|line| games.entry(line).or_default()[1] += 1);
            lines
                .into_iter()
                .for_each(|line| games.entry(line).or_default()[0] += 1);
        }
        let mut signatures: HashMap<String, [usize; 2]> = HashMap::new();
        for (line, [during, after]) in &games {
            let counts = signatures.entry(words::signature(line)).or_default();
            *counts = [counts[0] + during, counts[1] + after];
        }
        // A verdict stays one, though a few games went on after it.
        signatures.retain(|_, [during, after]| *during > 0 && *during * 4 > *after);
        let mut endings = Self {
            campaign,
            ordinary: signatures.into_keys().collect(),
            refrains: Vec::new(),
            groups: Vec::new(),
        };
        let mut families: Vec<(Family, [Vec<&Log>; 3])> = Vec::new();
        for log in &campaign.logs {
            let Some(outcome) = truth(log) else { continue };
            let family = endings.family(log);
            let at = families.iter().position(|(other, _)| *other == family);
            let at = at.unwrap_or_else(|| {
                families.push((family, Default::default()));
                families.len() - 1
            });
            families[at].1[slot(outcome)].push(log);
        }
        for (family, logs) in families {
            let said = |logs: &Vec<&Log>| logs.iter().map(|it| endings.telling(it)).collect();
            let refrain = Refrain::learn(&logs.each_ref().map(said));
            endings.refrains.push((family, refrain));
            let is_closing = |line: &String| games.get(line).is_none_or(|it| it[0] == 0);
            let groups = OUTCOMES.map(|it| endings.group(&logs[slot(it)], it, is_closing));
            endings.groups.push((family, groups));
        }
        endings
    }

    fn group(
        &self,
        logs: &[&Log],
        outcome: Outcome,
        is_closing: impl Fn(&String) -> bool,
    ) -> Group {
        let mut group = Group::default();
        for log in logs {
            let lines = self.verdict(log);
            let claims = claims(&self.names(log), &lines);
            group.games += 1;
            group.claimed += usize::from(supports(&claims, outcome));
            group.swapped += usize::from(swaps(&claims, outcome));
            group.denied += usize::from(denies(&claims, outcome));
            for template in templates(&lines) {
                *group.templates.entry(template).or_default() += 1;
            }
            let closing = log.last_words().iter().filter(|line| is_closing(line));
            for line in HashSet::<&String>::from_iter(closing) {
                *group.lines.entry(line.clone()).or_default() += 1;
            }
        }
        group
    }

    pub fn names(&self, log: &Log) -> Names {
        Names::of(self.campaign.mode(log), log)
    }

    fn family(&self, log: &Log) -> Family {
        let mode = self.campaign.mode(log);
        // Where a toss gives the human a side, "You win" is for either.
        let human = log.human().filter(|_| mode.humans == 1).or(mode.human());
        (mode.humans, human, mode.call)
    }

    pub fn is_ordinary(&self, line: &str) -> bool {
        self.ordinary.contains(&words::signature(line))
    }

    /// The lines among `lines` that are never printed while a game goes on.
    pub fn unusual(&self, lines: &[String]) -> Vec<String> {
        lines
            .iter()
            .filter(|line| !self.is_ordinary(line))
            .cloned()
            .collect()
    }

    /// A game's unusual last words. If they claim nothing, a result that is also printed in mid-game counts.
    pub fn telling(&self, log: &Log) -> Vec<String> {
        let (last, names) = (log.last_words(), self.names(log));
        let has_claim = |lines: &[String]| !claims(&names, lines).is_empty();
        let mut unusual = self.unusual(last);
        // A list of the cells, printed for debugging, has most of the winner's pieces and names nobody.
        let legend = &self.campaign.mode(log).legend;
        unusual.retain(|line| {
            let is_listed = |&side: &Side| line.matches(legend.letter(side)).count() > 1;
            words::has_word(line) || !Side::BOTH.iter().all(is_listed)
        });
        let has_counts = unusual.iter().any(|line| words::numbers(line).len() > 1);
        if has_claim(&unusual)
            || (has_counts && says_more_than_goodbye(&unusual))
            || !self.campaign.mode(log).rules.flips()
        {
            return unusual;
        }
        let is_result =
            |line: &String| words::numbers(line).len() > 1 && has_claim(std::slice::from_ref(line));
        last.iter()
            .filter(|line| !self.is_ordinary(line) || is_result(line))
            .cloned()
            .collect()
    }

    fn without_refrain(&self, log: &Log, lines: Vec<String>) -> Vec<String> {
        let family = self.family(log);
        match self.refrains.iter().find(|(it, _)| *it == family) {
            Some((_, refrain)) => refrain.without(&lines),
            None => lines,
        }
    }

    fn verdict(&self, log: &Log) -> Vec<String> {
        self.without_refrain(log, self.telling(log))
    }

    /// Whether `lines` announce some result.
    pub fn announce(&self, log: &Log, lines: &[String]) -> bool {
        let unusual = self.without_refrain(log, self.unusual(lines));
        let groups = || self.groups.iter().flat_map(|(_, groups)| groups);
        !claims(&self.names(log), &unusual).is_empty()
            || templates(&unusual)
                .iter()
                .any(|template| groups().any(|group| group.share(template) > 0.0))
    }

    /// Whether `reply` is the first in its game to claim the true result, in words that other games may
    /// have had too early.
    pub fn first_claims_result(&self, log: &Log, reply: usize) -> bool {
        let earlier = log.replies[..reply].iter().flat_map(|it| &it.lines);
        let earlier: HashSet<String> = earlier.map(|line| words::signature(line)).collect();
        let mut lines = log.replies[reply].lines.clone();
        lines.retain(|line| !earlier.contains(&words::signature(line)));
        // Most replies claim nothing, and need not be held against every other game.
        if !self.claim_result(log, &lines) {
            return false;
        }
        lines.retain(|line| !self.is_routine(log, reply, line));
        self.claim_result(log, &lines)
    }

    /// Whether most open games have `line` in that reply, as they have "Checking for a win by X".
    fn is_routine(&self, log: &Log, reply: usize, line: &str) -> bool {
        let is_open = |it: &&Log| {
            let decided = it.decided.map(|(turn, _)| it.turns[turn].reply);
            it.mode == log.mode && decided.is_none_or(|at| at > reply)
        };
        let replies =
            (self.campaign.logs.iter().filter(is_open)).filter_map(|it| it.replies.get(reply));
        let with_it = replies
            .clone()
            .filter(|it| it.lines.iter().any(|it| it == line));
        with_it.count() * 2 > replies.count()
    }

    pub fn claim_result(&self, log: &Log, lines: &[String]) -> bool {
        (log.outcome()).is_some_and(|it| supports(&claims(&self.names(log), lines), it))
    }

    /// The last words, as a finding quotes them.
    pub fn quote(&self, log: &Log) -> Did {
        let closing = log
            .replies
            .last()
            .map_or(&[][..], |reply| &reply.lines[reply.after_last_board()]);
        let is_said = |line: &&String| words::has_word(line);
        let closing = Vec::from_iter(closing.iter().filter(is_said).cloned());
        let mut telling = self.telling(log);
        let follows_a_colon = |it: &&String| it.trim_end().ends_with(':');
        let colon = telling.last().filter(follows_a_colon).cloned();
        let flips = self.campaign.mode(log).rules.flips();
        let mut is_after_colon = false;
        // What follows a colon belongs to the result, as counts do, however often it was printed before.
        let whole = (log.last_words().iter())
            .skip_while(|it| !telling.contains(it))
            .filter(|&it| {
                let has_counts = flips && (1..=2).contains(&words::numbers(it).len());
                let belongs = is_after_colon || has_counts || telling.contains(it);
                is_after_colon |= colon.as_ref() == Some(it);
                belongs
            });
        telling = whole.cloned().collect();
        [telling, closing]
            .into_iter()
            .find(|lines| !lines.is_empty())
            .map_or(Did::SaidNothing, |lines| {
                Did::Said(with_omissions(lines, log.last_words()))
            })
    }
}

/// `quoted`, with a mark wherever words of `all` stand between two of its lines.
fn with_omissions(quoted: Vec<String>, all: &[String]) -> Vec<String> {
    let (mut marked, mut rest) = (Vec::new(), all);
    for line in quoted {
        if let Some(at) = rest.iter().position(|it| *it == line) {
            let has_text = |it: &String| it.contains(char::is_alphanumeric);
            let is_gap = !marked.is_empty() && rest[..at].iter().any(has_text);
            marked.extend(is_gap.then(|| OMITTED.to_owned()));
            rest = &rest[at + 1..];
        }
        marked.push(line);
    }
    marked
}

fn templates(lines: &[String]) -> HashSet<String> {
    lines.iter().map(|line| words::template(line)).collect()
}

fn supports(claims: &[Claim], outcome: Outcome) -> bool {
    claims.iter().any(|claim| match (*claim, outcome) {
        (Claim::Win { side, .. }, Outcome::Win(winner)) => side == winner,
        (claim, outcome) => (claim, outcome) == (Claim::Tie, Outcome::Tie),
    })
}

/// Whether the claims seem to be only for the side that has lost.
fn swaps(claims: &[Claim], outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Win(side) if supports(claims, Outcome::Win(side.other())))
        && !supports(claims, outcome)
}

/// Whether the claims are surely, and only, for the side that has lost.
fn denies(claims: &[Claim], outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Win(side) if claims.contains(&Claim::Win { side: side.other(), is_sure: true }))
        && !supports(claims, outcome)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quotation_marks_the_words_that_it_leaves_out() {
        let all = ["Over", "White wins", "", "Bye", "White 33", "Again?"].map(String::from);
        let quoted = [1, 3, 5].map(|at| all[at].clone()).to_vec();
        let marked = super::with_omissions(quoted, &all);
        assert_eq!(marked, ["White wins", "Bye", "[...]", "Again?"]);

        let all = ["Score:", "X 30", "O wins"].map(String::from);
        let marked = super::with_omissions([0, 2].map(|at| all[at].clone()).to_vec(), &all);
        assert_eq!(marked, ["Score:", "[...]", "O wins"]);
    }
}
