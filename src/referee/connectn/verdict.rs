//! Learns what a program's verdicts mean by contrast: what it says after a win, a loss and a tie.

use std::collections::{BTreeMap, BTreeSet};

use super::game::{Game, Stop};
use super::stage::Stage;
use crate::referee::claim::{self, Claim, Names};
use crate::referee::text;
use crate::reference::connectn::{Outcome, Side};

/// What a game's last words amount to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    Names(Outcome),
    /// A winner and a tie.
    Both,
    /// What it says whichever side wins.
    Either,
    Nothing,
    Unclear,
}

type Signatures = BTreeSet<String>;

pub struct Verdicts {
    names: Names<Side>,
    /// Lines that have been seen while a game went on.
    asides: Signatures,
    /// The usual last words for each true outcome.
    usual: BTreeMap<Outcome, Signatures>,
    /// The lines of each that set it apart from the others.
    telling: BTreeMap<Outcome, Vec<String>>,
}

impl Verdicts {
    pub fn learn<'a>(stage: &Stage, games: impl Iterator<Item = &'a Game> + Clone) -> Self {
        let mut verdicts = Self {
            names: stage.names.clone(),
            asides: games
                .clone()
                .flat_map(|game| game.asides.iter().cloned())
                .collect(),
            usual: BTreeMap::new(),
            telling: BTreeMap::new(),
        };
        let mut counts: BTreeMap<(Outcome, Signatures), (usize, &Game)> = BTreeMap::new();
        for game in games.filter(|game| matches!(game.stop, Stop::Over | Stop::Late)) {
            if let Some(outcome) = game.outcome() {
                counts
                    .entry((outcome, verdicts.signatures(game)))
                    .or_insert((0, game))
                    .0 += 1;
            }
        }
        let mut by_count: Vec<_> = counts.into_iter().collect();
        by_count.sort_by_key(|(_, (count, _))| *count);
        let mut examples = BTreeMap::new();
        for ((outcome, signatures), (_, game)) in by_count {
            verdicts.usual.insert(outcome, signatures);
            examples.insert(outcome, game);
        }
        verdicts.telling = examples
            .into_iter()
            .map(|(outcome, game)| (outcome, verdicts.telling_lines(game)))
            .collect();
        verdicts.learn_names(stage);
        verdicts
    }

    fn signatures(&self, game: &Game) -> Signatures {
        let all = game.words.iter().map(|line| text::signature(line));
        all.filter(|signature| !self.asides.contains(signature))
            .collect()
    }

    /// A game's last words, less what is said at every end, such as "Thanks for playing".
    fn telling_lines(&self, game: &Game) -> Vec<String> {
        let is_telling = |line: &&String| {
            let signature = text::signature(line);
            let is_common =
                self.usual.len() > 1 && self.usual.values().all(|usual| usual.contains(&signature));
            !is_common && !self.asides.contains(&signature)
        };
        game.words.iter().filter(is_telling).cloned().collect()
    }

    /// A word that only one side's verdict has, such as a colour, may be tied to that side elsewhere.
    fn learn_names(&mut self, stage: &Stage) {
        let words_of = |side| -> BTreeSet<String> {
            let lines = self.telling.get(&Outcome::Win(side)).into_iter().flatten();
            lines.flat_map(|line| text::words(line)).collect()
        };
        let (human, computer) = (words_of(Side::Human), words_of(Side::Computer));
        let parts: Vec<String> = stage
            .chatter
            .iter()
            .flat_map(|line| line.split([',', '|']).flat_map(|part| part.split(" and ")))
            .map(String::from)
            .collect();
        let clauses = claim::clauses(&parts);
        for word in human
            .symmetric_difference(&computer)
            .filter(|word| !claim::is_verb(word))
        {
            let is_in_prompt = stage
                .prompts
                .iter()
                .any(|prompt| prompt.split(' ').any(|other| other == word));
            let sides: BTreeSet<Side> = (clauses.iter().filter(|clause| clause.contains(word)))
                .filter_map(|clause| stage.names.only_side_in(clause))
                .collect();
            let initial = word
                .chars()
                .next()
                .filter(|_| word.len() > 2)
                .and_then(|letter| stage.names.side_of(&letter.to_string()));
            let side = sides.first().copied().filter(|_| sides.len() == 1);
            if let Some(side) = side
                .or(is_in_prompt.then_some(Side::Human))
                .or(initial.map(|(side, _)| side))
            {
                self.names.add(side, false, &[word]);
            }
        }
    }

    pub fn hear(&self, game: &Game) -> Heard {
        let (signatures, lines) = (self.signatures(game), self.telling_lines(game));
        let sounds_like = |outcome: Outcome| {
            self.usual.get(&outcome) == Some(&signatures) && game.outcome() != Some(outcome)
        };
        let wins = Side::BOTH.map(Outcome::Win);
        match self.names.read(&lines) {
            Claim::Win {
                side,
                is_sure: true,
            } => return Heard::Names(Outcome::Win(side)),
            Claim::Tie => return Heard::Names(Outcome::Tie),
            Claim::Both => return Heard::Both,
            _ if signatures.is_empty() => return Heard::Nothing,
            _ if wins
                .iter()
                .all(|win| self.usual.get(win) == Some(&signatures)) =>
            {
                return Heard::Either;
            }
            _ if lines.is_empty() => return Heard::Nothing,
            _ => {}
        }
        if let Some(outcome) = wins
            .into_iter()
            .chain([Outcome::Tie])
            .find(|&outcome| sounds_like(outcome) && self.is_trusted(outcome))
        {
            return Heard::Names(outcome);
        }
        match game.outcome() {
            Some(outcome) if self.suggests(&lines, outcome) || self.is_trusted(outcome) => {
                Heard::Names(outcome)
            }
            _ => Heard::Unclear,
        }
    }

    /// Whether the usual words for `outcome` can be taken to mean it.
    fn is_trusted(&self, outcome: Outcome) -> bool {
        let suggests = |said: Outcome, meant: Outcome| {
            self.telling
                .get(&said)
                .is_some_and(|lines| self.suggests(lines, meant))
        };
        match outcome {
            // If one side's verdict is right and the other's differs, that one names the other side.
            Outcome::Win(side) => {
                let other = Outcome::Win(side.other());
                suggests(outcome, outcome)
                    || (suggests(other, other)
                        && self.usual.get(&outcome) != self.usual.get(&other)
                        && !suggests(outcome, other))
            }
            Outcome::Tie => suggests(outcome, outcome),
        }
    }

    /// Whether `lines` lean towards `outcome`, without being sure to mean it.
    fn suggests(&self, lines: &[String], outcome: Outcome) -> bool {
        let words: Vec<String> = lines.iter().flat_map(|line| text::words(line)).collect();
        match (self.names.read(lines), outcome) {
            (Claim::Win { side, .. }, _) => outcome == Outcome::Win(side),
            (Claim::Tie, _) => outcome == Outcome::Tie,
            (_, Outcome::Win(side)) if text::has_any(&words, &["congratulations", "congrats"]) => {
                side == Side::Human
            }
            (_, Outcome::Win(side)) if text::has_any(&words, &["sorry", "luck"]) => {
                side == Side::Computer
            }
            (_, Outcome::Win(side)) => self.names.only_side_in(&words) == Some(side),
            // Words of its own for a tie, which name no winner and say more than that the game is over.
            (Claim::Nothing, Outcome::Tie) => {
                let is_own = |line: &String| {
                    !Side::BOTH.iter().any(|&side| {
                        self.usual
                            .get(&Outcome::Win(side))
                            .is_some_and(|usual| usual.contains(&text::signature(line)))
                    })
                };
                claim::says_more_than_goodbye(lines.iter().filter(|line| is_own(line)))
            }
            _ => false,
        }
    }
}
