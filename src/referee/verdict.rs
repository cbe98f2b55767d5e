//! Learns what a program's verdicts mean by contrast: what it says when each side wins, and on a tie.

use std::collections::{BTreeMap, BTreeSet};

use super::claim::{self, Claim, Names};
use super::text;

/// The winner, or `None` for a tie.
pub type Winner<Side> = Option<Side>;

/// What a game's last words amount to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heard<Side> {
    Winner(Side),
    Tie,
    /// A winner and a tie.
    Both,
    /// What it says whichever side wins.
    Either,
    Nothing,
    Unclear,
}

impl<Side> From<Winner<Side>> for Heard<Side> {
    fn from(winner: Winner<Side>) -> Self {
        winner.map_or(Self::Tie, Self::Winner)
    }
}

/// A piece may be drawn as the first letter of one of these.
const COLOURS: [&str; 9] = [
    "red", "yellow", "blue", "black", "white", "green", "purple", "pink", "cyan",
];

type Signatures = BTreeSet<String>;

/// What is known of a program's talk, apart from its verdicts.
pub struct Talk<'a, Side> {
    pub names: Names<Side>,
    /// The signatures of lines that have been seen while a game went on.
    pub asides: Signatures,
    /// Lines that may tie a word to a side, as "Red (R) to move" does.
    pub chatter: &'a [String],
    /// Words with which the program addresses one side.
    pub addresses: Vec<(String, Side)>,
    /// The side that a program would congratulate.
    pub human: Option<Side>,
}

pub struct Verdicts<Side> {
    names: Names<Side>,
    asides: Signatures,
    human: Option<Side>,
    /// The usual last words for each true result.
    usual: BTreeMap<Winner<Side>, Signatures>,
    /// Every true result that each set of last words has followed.
    followed: BTreeSet<(Winner<Side>, Signatures)>,
    /// The lines of each that set it apart from the others.
    telling: BTreeMap<Winner<Side>, Vec<String>>,
}

impl<Side: Copy + Ord> Verdicts<Side> {
    /// `endings` are the true result and the last words of games that ended when they should.
    pub fn learn<'a>(
        talk: Talk<Side>,
        endings: impl Iterator<Item = (Winner<Side>, &'a [String])>,
    ) -> Self {
        let mut verdicts = Self {
            names: talk.names.clone(),
            asides: talk.asides.clone(),
            human: talk.human,
            usual: BTreeMap::new(),
            followed: BTreeSet::new(),
            telling: BTreeMap::new(),
        };
        let mut counts: BTreeMap<_, (usize, &[String])> = BTreeMap::new();
        for (winner, words) in endings {
            counts
                .entry((winner, verdicts.signatures(words)))
                .or_insert((0, words))
                .0 += 1;
        }
        verdicts.followed = counts.keys().cloned().collect();
        let mut by_count: Vec<_> = counts.into_iter().collect();
        by_count.sort_by_key(|(_, (count, _))| *count);
        let mut examples = BTreeMap::new();
        for ((winner, signatures), (_, words)) in by_count {
            verdicts.usual.insert(winner, signatures);
            examples.insert(winner, words);
        }
        verdicts.telling = examples
            .into_iter()
            .map(|(winner, words)| (winner, verdicts.telling_lines(words)))
            .collect();
        verdicts.learn_names(&talk);
        verdicts
    }

    pub fn names(&self) -> &Names<Side> {
        &self.names
    }

    /// The lines among `words` that are never printed while a game goes on.
    pub fn unusual(&self, words: &[String]) -> Vec<String> {
        let is_unusual = |line: &&String| !self.asides.contains(&text::signature(line));
        words.iter().filter(is_unusual).cloned().collect()
    }

    fn signatures(&self, words: &[String]) -> Signatures {
        self.unusual(words)
            .iter()
            .map(|line| text::signature(line))
            .collect()
    }

    /// A game's last words, less what is said at every end, such as "Thanks for playing".
    fn telling_lines(&self, words: &[String]) -> Vec<String> {
        let mut lines = self.unusual(words);
        lines.retain(|line| {
            let signature = text::signature(line);
            self.usual.len() < 2 || !self.usual.values().all(|usual| usual.contains(&signature))
        });
        lines
    }

    /// A word that only one side's verdict has, such as a colour, may be tied to that side elsewhere.
    fn learn_names(&mut self, talk: &Talk<Side>) {
        let [one, two] = self.names.sides().map(|side| -> BTreeSet<String> {
            let others = self.usual.get(&Some(self.names.other(side)));
            let is_own = |line: &&String| {
                others.is_none_or(|others| !others.contains(&text::signature(line)))
            };
            let lines = self
                .telling
                .get(&Some(side))
                .into_iter()
                .flatten()
                .filter(is_own);
            lines
                .flat_map(|line| text::words(line))
                .filter(|word| !text::is_number(word))
                .collect()
        });
        let parts = talk
            .chatter
            .iter()
            .flat_map(|line| line.split([',', '|']).flat_map(|part| part.split(" and ")));
        let clauses = claim::clauses(&parts.map(String::from).collect::<Vec<_>>());
        let alone = |sides: BTreeSet<Side>| sides.first().copied().filter(|_| sides.len() == 1);
        for word in one
            .symmetric_difference(&two)
            .filter(|word| claim::may_be_a_name(word))
        {
            let beside = clauses.iter().filter(|clause| clause.contains(word));
            let beside = alone(
                beside
                    .filter_map(|clause| talk.names.surely_only_side_in(clause))
                    .collect(),
            );
            let addressed = alone(
                talk.addresses
                    .iter()
                    .filter(|(other, _)| other == word)
                    .map(|&(_, side)| side)
                    .collect(),
            );
            let initial = word
                .chars()
                .next()
                .filter(|_| COLOURS.contains(&word.as_str()));
            let initial = initial
                .and_then(|letter| talk.names.side_of(&letter.to_string()))
                .filter(|(_, is_sure)| *is_sure);
            // Between two humans, whose piece is placed next says more than any label.
            let seen = if self.human.is_none() {
                addressed.or(beside)
            } else {
                beside.or(addressed)
            };
            if let Some(side) = seen.or(initial.map(|(side, _)| side)) {
                self.names
                    .learn(side, word, beside.is_some() && beside == addressed);
            }
        }
    }

    /// `truth` is the game's real result, if it has one. It only breaks ties between readings.
    pub fn hear(&self, words: &[String], truth: Option<Winner<Side>>) -> Heard<Side> {
        let (signatures, lines) = (self.signatures(words), self.telling_lines(words));
        let sounds_like = |winner: Winner<Side>| self.usual.get(&winner) == Some(&signatures);
        let wins = self.names.sides().map(Some);
        let follows_both = wins
            .iter()
            .all(|&winner| self.followed.contains(&(winner, signatures.clone())));
        match self.names.read(&lines) {
            Claim::Win {
                side,
                is_sure: true,
            } => return Heard::Winner(side),
            Claim::Tie => return Heard::Tie,
            Claim::Both => return Heard::Both,
            _ if signatures.is_empty() => return Heard::Nothing,
            _ if wins.into_iter().all(sounds_like) => return Heard::Either,
            _ if lines.is_empty() => return self.hear_common(words, truth),
            // Words that are right for one side have been used for the other as well.
            Claim::Win { side, .. } if follows_both => return Heard::Winner(side),
            _ => {}
        }
        let is_other = |&winner: &Winner<Side>| {
            truth != Some(winner) && sounds_like(winner) && self.is_trusted(winner)
        };
        match (wins.into_iter().chain([None]).find(is_other), truth) {
            (Some(winner), _) => winner.into(),
            (_, Some(Some(side))) if self.is_bare(&lines, side) => Heard::Nothing,
            (_, Some(winner)) if self.suggests(&lines, winner) || self.is_trusted(winner) => {
                winner.into()
            }
            _ => Heard::Unclear,
        }
    }

    /// Words that end every game seen so far. They may be one side's verdict, misused for a tie.
    fn hear_common(&self, words: &[String], truth: Option<Winner<Side>>) -> Heard<Side> {
        match self.names.read(&self.unusual(words)) {
            Claim::Win {
                side,
                is_sure: true,
            } => Heard::Winner(side),
            Claim::Win { .. } | Claim::Unnamed => Heard::Unclear,
            Claim::Tie if truth == Some(None) => Heard::Tie,
            _ => Heard::Nothing,
        }
    }

    /// Whether the usual words for a result can be taken to mean it.
    fn is_trusted(&self, winner: Winner<Side>) -> bool {
        let suggests = |said, meant| {
            self.telling
                .get(&said)
                .is_some_and(|lines| self.suggests(lines, meant))
        };
        // If one side's verdict is right and the other's differs, that one names the other side.
        let is_the_other = |side| {
            let other = Some(self.names.other(side));
            suggests(other, other)
                && self.usual.get(&winner) != self.usual.get(&other)
                && !suggests(winner, other)
        };
        suggests(winner, winner) || winner.is_some_and(is_the_other)
    }

    /// Whether `lines` are only what is left of the other side's verdict without its claim.
    fn is_bare(&self, lines: &[String], side: Side) -> bool {
        let Some(others) = self.telling.get(&Some(self.names.other(side))) else {
            return false;
        };
        let words = |lines: &[String]| -> BTreeSet<String> {
            let words = words_in(lines).into_iter();
            words.filter(|word| !text::is_number(word)).collect()
        };
        let own = words(lines);
        self.names.read(lines) == Claim::Nothing
            && matches!(self.names.read(others), Claim::Win { .. })
            && lines.len() <= others.len()
            && !own.is_empty()
            && own.is_subset(&words(others))
            && own.iter().all(|word| self.names.side_of(word).is_none())
    }

    /// Whether the human reads of a win when they have won, and of a loss when they have not.
    fn is_told_to_human(&self, lines: &[String], winner: Winner<Side>) -> bool {
        let reader_wins = |lines: &[String]| claim::reader_wins(&words_in(lines));
        let Some(human) = self.human else {
            return false;
        };
        let loss = self.telling.get(&Some(self.names.other(human)));
        loss.is_some_and(|loss| reader_wins(loss) == Some(false))
            && reader_wins(lines) == Some(winner == self.human)
    }

    /// Whether `lines` lean towards a result, without being sure to mean it.
    fn suggests(&self, lines: &[String], winner: Winner<Side>) -> bool {
        let words = words_in(lines);
        let says = |any: &[&str]| self.human.is_some() && text::has_any(&words, any);
        match (self.names.read(lines), winner) {
            (Claim::Win { side, .. }, _) => winner == Some(side),
            (Claim::Tie, _) => winner.is_none(),
            (_, Some(_)) if says(&["congratulations", "congrats"]) => winner == self.human,
            (_, Some(_)) if says(&["sorry", "luck"]) => winner != self.human,
            (Claim::Unnamed, Some(_)) if claim::is_won_by_name(&words) => false,
            (Claim::Unnamed, Some(_)) if self.is_told_to_human(lines, winner) => true,
            (_, Some(_)) => self.names.only_side_in(&words) == winner,
            // Words of its own for a tie, which name no winner and say more than that the game is over.
            (Claim::Nothing, None) => {
                let wins = || self.usual.iter().filter(|(winner, _)| winner.is_some());
                let is_own = |line: &&String| {
                    !wins().any(|(_, usual)| usual.contains(&text::signature(line)))
                };
                claim::says_more_than_goodbye(lines.iter().filter(is_own))
            }
            _ => false,
        }
    }
}

fn words_in(lines: &[String]) -> Vec<String> {
    lines.iter().flat_map(|line| text::words(line)).collect()
}
