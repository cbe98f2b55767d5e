//! The words that a program uses for each side.

use crate::referee::learn::Mode;
use crate::referee::play::{Log, Turn};
use crate::referee::talk::NAMES;
use crate::reference::Side;
use crate::screen::{Glyph, MINUS};
use crate::words::{self, Sense};

/// How many of each side's turns are read for a name, and how many lines before each.
const TURNS_READ: usize = 3;
const LINES_READ: usize = 3;
/// Symbols that have a name of their own.
const SYMBOLS: [(char, &str); 8] = [
    ('x', "cross crosses"),
    ('o', "nought noughts naught naughts circle circles"),
    ('🔴', "red"),
    ('🟡', "yellow"),
    ('🔵', "blue"),
    ('🟢', "green"),
    ('⚫', "black"),
    ('⚪', "white"),
];

#[derive(Debug, Clone, Default)]
pub struct Names {
    /// A word, its side, and whether it can mean nothing else. The first entry for a word stands.
    known: Vec<(String, Side, bool)>,
    /// The human's side, against a computer.
    pub human: Option<Side>,
    /// Of two humans, the one who typed the last move, to whom "you" speaks.
    reader: Option<Side>,
}

impl Names {
    pub fn against_computer(human: Side) -> Self {
        Self {
            human: Some(human),
            ..Self::default()
        }
    }

    /// From the pieces, the mode, and the words with which this game called on each side.
    pub fn of(mode: &Mode, log: &Log) -> Self {
        let mut names = (log.human())
            .filter(|_| mode.humans == 1)
            .map_or_else(Self::default, Self::against_computer);
        // Where pieces flip, the last to move is not the one who has won.
        if mode.humans == 2 && !mode.rules.flips() {
            names.reader = log.turns.last().map(|turn| turn.side);
        }
        let letters = mode.legend.pieces.map(|piece| {
            piece.map(|glyph| glyph.letter.to_lowercase().to_string().replace(MINUS, "-"))
        });
        for (side, letter) in Side::BOTH
            .into_iter()
            .zip(&letters)
            .filter(|_| letters[0] != letters[1])
        {
            // A piece called "a", "i" or "1" is also an ordinary word.
            let is_sure = |letter: &String| !words::is_number(letter) && !"aist".contains(letter);
            names.known.extend(
                letter
                    .iter()
                    .map(|letter| (letter.clone(), side, is_sure(letter))),
            );
        }
        for (side, piece) in Side::BOTH.into_iter().zip(mode.legend.pieces) {
            let symbol = piece.map(|piece| piece.letter.to_ascii_lowercase());
            let own = SYMBOLS.iter().filter(|(it, _)| symbol == Some(*it));
            let words = own.flat_map(|(_, words)| words.split(' '));
            names
                .known
                .extend(words.map(|word| (word.to_owned(), side, true)));
        }
        for (word, side) in own_words(log, |turn| Vec::from_iter(log.lead(turn))) {
            names.learn(&word, side, mode.humans, true);
        }
        if mode.rules.flips() {
            names.learn_from_counts(log);
        }
        // A line above the board may tell of the last move instead, so its names are never sure.
        let above_the_board = |turn: &Turn| {
            let reply = &log.replies[turn.lead.0];
            let lines = reply.lines.get(reply.last_words_start()..turn.lead.1.start);
            let calls = |line: &&String| turn.is_human() && Sense::Turn.is_in(&words::words(line));
            Vec::from_iter(lines.unwrap_or_default().iter().filter(calls))
        };
        let called_above = own_words(log, above_the_board);
        // Before the first move there is no last one, so it does show who has which name after a toss.
        let called = NAMES.map(|name| {
            let is_its = |(word, _): &&(String, Side)| name.eq_ignore_ascii_case(word);
            called_above.iter().find(is_its).map(|(_, side)| *side)
        });
        let starter = log.turns.first().map_or(Side::First, |turn| turn.side);
        let is_tossed =
            (mode.openings.iter()).any(|it| it.mover != Some(starter)) || mode.humans < 2;
        // The first player chooses a piece, whoever then starts.
        let chosen = mode.entry.answers.iter().find_map(|answer| {
            let is_its = |&side: &Side| letters[side as usize] == Some(answer.text.to_lowercase());
            Side::BOTH
                .into_iter()
                .find(is_its)
                .filter(|_| !words::is_number(&answer.text))
        });
        let first = mode
            .call
            .map(|call| call.side)
            .or(names.human)
            .or_else(|| names.introduced(log))
            .or(called[0].filter(|_| called[1].is_some()))
            .or(chosen)
            .unwrap_or(if mode.rules.flips() && is_tossed {
                Side::First
            } else {
                starter
            });
        for (side, name, numbered) in [
            (first, NAMES[0], ["player1", "computer1", "1"]),
            (first.other(), NAMES[1], ["player2", "computer2", "2"]),
        ] {
            names
                .known
                .push((name.to_lowercase(), side, names.human.is_some()));
            names.known.extend(
                numbered
                    .iter()
                    .filter(|word| !mode.rules.flips() || word.len() > 1)
                    .map(|word| (word.to_string(), side, false)),
            );
        }
        // The suite's own answers may be names too.
        let answers = mode.entry.answers.iter().map(|it| it.text.to_lowercase());
        let typed = answers.filter(|it| words::has_word(it) && !words::is_known(it) && it != "yes");
        let sides = typed.zip([first, first.other()]);
        names
            .known
            .extend(sides.map(|(name, side)| (name, side, false)));
        if mode.rules.flips() && names.side_of("black").or(names.side_of("white")).is_none() {
            let usual = [
                ("black", starter),
                ("dark", starter),
                ("黒", starter),
                ("white", starter.other()),
                ("light", starter.other()),
                ("白", starter.other()),
            ];
            names
                .known
                .extend(usual.map(|(word, side)| (word.to_owned(), side, false)));
        }
        for (word, side) in called_above {
            names.learn(&word, side, mode.humans, false);
        }
        for (side, piece) in Side::BOTH.into_iter().zip(mode.legend.pieces) {
            let colour = piece.and_then(Glyph::colour_name);
            names
                .known
                .extend(colour.map(|it| (it.to_owned(), side, false)));
        }
        names
    }

    /// The first player's side, if the opening gives each player a piece, as after a toss.
    fn introduced(&self, log: &Log) -> Option<Side> {
        let side_of = |player: &str| {
            let lines = log
                .replies
                .first()?
                .lines
                .iter()
                .map(|line| words::words(line));
            let mut lines = lines.filter(|said| said.iter().any(|word| word == player));
            lines.find_map(|said| {
                let mut sides = said.iter().filter_map(|word| self.surely(word));
                sides.next().filter(|&one| sides.all(|other| other == one))
            })
        };
        side_of("player1").filter(|&first| side_of("player2") == Some(first.other()))
    }

    /// Takes in a word that comes before each of one side's turns, and none of the other's.
    fn learn(&mut self, word: &str, side: Side, humans: usize, is_prompt: bool) {
        let is_numbered = word.ends_with(['0', '1', '2']) && (word.len() > 1 || humans == 2);
        let is_name = is_numbered
            || Sense::Colour.has(word)
            || NAMES.iter().any(|name| name.eq_ignore_ascii_case(word));
        let is_common = [
            Sense::Filler,
            Sense::Turn,
            Sense::Move,
            Sense::OtherTurn,
            Sense::Win,
            Sense::Is,
        ]
        .iter()
        .any(|sense| sense.has(word))
            || (words::is_number(word) && !is_numbered)
            // Japanese writes its particles in this script.
            || word.starts_with(|letter| ('ぁ'..='ゖ').contains(&letter));
        match self.side_of(word) {
            // The prompt may also tell of the computer's last move, so it can only confirm these.
            // "Your" may be followed by "opponent".
            Some((known, _)) if known == side && is_prompt && word != "your" => {
                self.known.push((word.to_owned(), side, true))
            }
            None if !is_common => self
                .known
                .push((word.to_owned(), side, is_name && is_prompt)),
            _ => {}
        }
    }

    /// Takes in the word before each side's final count, as in "Noir: 40, Blanc: 24".
    fn learn_from_counts(&mut self, log: &Log) {
        let said = words::words(&log.last_words().join(" "));
        let [Some(one), Some(two)] = Side::BOTH.map(|side| {
            let count = log.board.count(side).to_string();
            let before = said[..said.iter().rposition(|word| *word == count)?].iter();
            Some(before.rev().filter(|word| !Sense::Filler.has(word)))
        }) else {
            return;
        };
        // What stands before both counts alike, as "has" does, is no name.
        if let Some((one, two)) = one.zip(two).find(|(one, two)| one != two)
            && !Sense::Has.has(one)
            && !Sense::Has.has(two)
            && [one, two].into_iter().zip(Side::BOTH).all(|(word, side)| {
                self.side_of(word).is_none_or(|known| known.0 == side) && !words::is_number(word)
            })
        {
            for (word, side) in [one, two].into_iter().zip(Side::BOTH) {
                let is_sure = self.surely(word).is_some();
                self.known.push((word.clone(), side, is_sure));
            }
        }
    }

    /// The side of a word that this program was seen to use for it.
    pub fn as_known(&self, word: &str) -> Option<Side> {
        let entry = self
            .known
            .iter()
            .find(|(known, ..)| known == word && known.len() > 1);
        entry.map(|&(_, side, _)| side)
    }

    /// The side that `word` stands for, and whether it can mean nothing else.
    pub fn side_of(&self, word: &str) -> Option<(Side, bool)> {
        let by_sense = |senses: [Sense; 2], is_sure| {
            let human = self.human?;
            senses
                .iter()
                .zip([human, human.other()])
                .find(|(sense, _)| sense.has(word))
                .map(|(_, side)| (side, is_sure))
        };
        let known = |name: &str| {
            self.known
                .iter()
                .find(|(known, ..)| known == name)
                .map(|&(_, side, is_sure)| (side, is_sure))
        };
        // A piece may be drawn as its colour's initial.
        let by_initial =
            || known(word.get(..1)?).filter(|&(_, is_sure)| is_sure && Sense::Colour.has(word));
        by_sense([Sense::Human, Sense::Computer], true)
            .or_else(|| known(word))
            .or_else(by_initial)
            .or_else(|| {
                // The prompt's "Player 1" may be the verdict's "Spieler 1".
                let party = word
                    .strip_suffix(['1', '2'])
                    .filter(|it| Sense::MaybeHuman.has(it))?;
                Some((known(&word.replace(party, "player"))?.0, false))
            })
            .or_else(|| {
                known(word.strip_suffix('s').filter(|piece| piece.len() == 1)?)
                    .filter(|&(_, is_sure)| is_sure)
            })
            .or_else(|| {
                Some((
                    known(word.strip_suffix('s').filter(|it| it.len() > 3)?)?.0,
                    false,
                ))
            })
            .or_else(|| by_sense([Sense::MaybeHuman, Sense::MaybeComputer], false))
            .or_else(|| Some((self.human.filter(|_| Sense::MaybeYou.has(word))?, false)))
    }

    pub fn has_reader(&self) -> bool {
        self.reader.is_some()
    }

    /// The side that "you" stands for in `lines`, if they name no other.
    pub fn addressed(&self, lines: &[String]) -> Option<Side> {
        self.reader.filter(|_| {
            let said = words::words(&lines.join(" "));
            (Sense::Human.is_in(&said) || Sense::MaybeYou.is_in(&said))
                && said.iter().all(|word| self.side_of(word).is_none())
        })
    }

    /// The number that follows each side's name.
    pub fn scores(&self, lines: &[String]) -> Option<[usize; 2]> {
        let mut scores = [None; 2];
        for line in lines {
            let mut side: Option<Side> = None;
            for word in words::words(line) {
                match (word.parse::<usize>(), side.take()) {
                    (Ok(number), Some(side)) => drop(scores[side as usize].get_or_insert(number)),
                    (Err(_), named) => {
                        side = self
                            .surely(&word)
                            .or(named.filter(|_| Sense::Has.has(&word)))
                    }
                    _ => {}
                }
            }
        }
        Some([scores[0]?, scores[1]?])
    }

    /// The side of a word that can mean nothing else.
    pub fn surely(&self, word: &str) -> Option<Side> {
        self.side_of(word)
            .filter(|(_, is_sure)| *is_sure)
            .map(|(side, _)| side)
    }
}

/// The words that come before each of one side's first turns, and none of the other's.
fn own_words<'a>(log: &Log, lead: impl Fn(&Turn) -> Vec<&'a String>) -> Vec<(String, Side)> {
    let said = |turn| -> Vec<String> {
        let lines = lead(turn).into_iter().rev().take(LINES_READ);
        lines.flat_map(|line| words::words(line)).collect()
    };
    let called = Side::BOTH.map(|side| {
        let turns = (log.turns.iter()).filter(|turn| turn.side == side && turn.placed().is_some());
        Vec::from_iter(turns.take(TURNS_READ).map(said))
    });
    let mut found = Vec::new();
    for side in Side::BOTH {
        let (own, others) = (&called[side as usize], &called[side.other() as usize]);
        let is_its_own = |word: &&String| {
            !others.is_empty()
                && own.iter().all(|words| words.contains(word))
                && others.iter().all(|words| !words.contains(word))
        };
        let words = own.first().into_iter().flatten().filter(is_its_own);
        found.extend(words.map(|word| (word.clone(), side)));
    }
    found
}
