//! What the words at the end of a game say about its result.
//!
//! Words never decide that a game has ended: the program's behaviour does. They only show which
//! side is named, and a reading that rests on a guess is marked as unsure.

use super::text::{has_any, is_number, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Claim<Side> {
    Win {
        side: Side,
        is_sure: bool,
    },
    /// Somebody wins or loses, but it is not clear who.
    Unnamed,
    Tie,
    /// A winner and a tie.
    Both,
    Nothing,
}

/// The words that a program uses for each side.
#[derive(Debug, Clone)]
pub struct Names<Side> {
    sides: [Side; 2],
    /// A word, its side, and whether it can mean nothing else.
    known: Vec<(String, Side, bool)>,
}

const WINS: [&str; 10] = [
    "win",
    "wins",
    "won",
    "winner",
    "victory",
    "victorious",
    "victor",
    "champion",
    "triumphs",
    "prevails",
];
const BEATS: [&str; 5] = ["beat", "beats", "beaten", "defeated", "defeats"];
const LOSES: [&str; 7] = [
    "lose", "loses", "lost", "loser", "loose", "looses", "defeat",
];
const TIES: [&str; 10] = [
    "tie",
    "tied",
    "ties",
    "draw",
    "drawn",
    "drew",
    "stalemate",
    "deadlock",
    "deadlocked",
    "cats",
];
const CHEERS: [&str; 6] = [
    "congratulations",
    "congrats",
    "done",
    "connected",
    "connects",
    "bravo",
];
const NOBODY: [&str; 11] = [
    "no",
    "nobody",
    "noone",
    "neither",
    "none",
    "without",
    "both",
    "anyone",
    "anybody",
    "everyone",
    "everybody",
];
const NEGATIONS: [&str; 4] = ["not", "t", "never", "cannot"];

impl<Side: Copy + PartialEq> Names<Side> {
    pub fn new(sides: [Side; 2]) -> Self {
        Self {
            sides,
            known: Vec::new(),
        }
    }

    /// The first meaning that a word is given stands.
    pub fn add(&mut self, side: Side, is_sure: bool, names: &[&str]) {
        for name in names.iter().flat_map(|name| words(name)) {
            if self.side_of(&name).is_none() {
                self.known.push((name, side, is_sure));
            }
        }
    }

    /// A name that was seen in use replaces one that was only assumed.
    pub fn learn(&mut self, side: Side, name: &str, is_sure: bool) {
        self.known
            .retain(|(other, _, was_sure)| other != name || *was_sure);
        self.add(side, is_sure, &[name]);
    }

    pub fn sides(&self) -> [Side; 2] {
        self.sides
    }

    pub fn side_of(&self, word: &str) -> Option<(Side, bool)> {
        let entry = self.known.iter().find(|(name, ..)| name == word);
        entry.map(|&(_, side, is_sure)| (side, is_sure))
    }

    /// The side that `words` speak of, if they speak of one alone.
    pub fn only_side_in(&self, words: &[String]) -> Option<Side> {
        let mentions = self.mentions(words);
        let &(_, side, _) = mentions.first()?;
        mentions
            .iter()
            .all(|mention| mention.1 == side)
            .then_some(side)
    }

    /// The same, counting only the names that can mean nothing else.
    pub fn surely_only_side_in(&self, words: &[String]) -> Option<Side> {
        let is_sure = |word: &&String| self.side_of(word).is_some_and(|(_, is_sure)| is_sure);
        self.only_side_in(&words.iter().filter(is_sure).cloned().collect::<Vec<_>>())
    }

    pub fn read(&self, lines: &[String]) -> Claim<Side> {
        let clauses = clauses(lines);
        let read = |index: usize| {
            self.read_clause(&clauses[index], &clauses[..index], &clauses[index + 1..])
        };
        let claims: Vec<Claim<Side>> = (0..clauses.len()).map(read).collect();
        let winners = |sure: bool| {
            claims.iter().filter_map(move |claim| match *claim {
                Claim::Win { side, is_sure } if is_sure == sure => Some(side),
                _ => None,
            })
        };
        let (sure, unsure): (Vec<Side>, Vec<Side>) =
            (winners(true).collect(), winners(false).collect());
        let is_tie = claims.contains(&Claim::Tie);
        match (sure.first(), unsure.first()) {
            (Some(_), _) if is_tie => Claim::Both,
            (None, _) if is_tie => Claim::Tie,
            (Some(&side), _) => Claim::Win {
                side,
                is_sure: sure.iter().all(|&other| other == side),
            },
            (None, Some(&side)) => Claim::Win {
                side,
                is_sure: false,
            },
            _ if claims.contains(&Claim::Unnamed) => Claim::Unnamed,
            _ => Claim::Nothing,
        }
    }

    fn read_clause(
        &self,
        clause: &[String],
        earlier: &[Vec<String>],
        later: &[Vec<String>],
    ) -> Claim<Side> {
        let Some(at) = clause.iter().position(|word| is_verb(word)) else {
            let is_cats_game = clause.windows(3).any(|three| three == ["cat", "s", "game"]);
            return match self.cheered(clause) {
                _ if has_any(clause, &TIES) || is_cats_game => Claim::Tie,
                Some(side) => Claim::Win {
                    side,
                    is_sure: false,
                },
                None => Claim::Nothing,
            };
        };
        let (before, verb, after) = (&clause[..at], clause[at].as_str(), &clause[at + 1..]);
        let just_before = &before[at.saturating_sub(4)..];
        let is_nobody = speaks_of_nobody(just_before)
            || has_any(before, &["neither", "nobody"])
            || has_any(&after[..after.len().min(2)], &["nobody", "none", "neither"])
            || (after == ["is"] && later.first().is_some_and(|next| speaks_of_nobody(next)));
        if is_nobody || has_any(clause, &TIES) {
            return Claim::Tie;
        }
        let mentions = self.mentions(clause);
        let subject = mentions.iter().rfind(|mention| mention.0 < at);
        // "The winner is X" names the side last, and "You win against X" must not.
        let is_noun = verb == "winner"
            && !has_any(
                &before[at.saturating_sub(2)..],
                &["is", "are", "was", "re", "s"],
            );
        let object = mentions.iter().find(|mention| mention.0 > at);
        let named = if is_noun {
            object.or(subject)
        } else {
            subject.or(object)
        };
        let Some(&(place, side, is_sure)) = named else {
            if verb == "winner" && has_any(just_before, &NEGATIONS) {
                return Claim::Tie;
            } else if is_won_by_name(clause) {
                return Claim::Unnamed;
            }
            // "And the winner is..." may stand on a line of its own.
            let nearby = later.first().into_iter().chain(earlier.last());
            let mut labels = nearby.filter(|clause| !clause.iter().any(|word| is_verb(word)));
            let side = labels.find_map(|clause| self.only_side_in(clause));
            return match side {
                Some(side) if WINS.contains(&verb) => Claim::Win {
                    side,
                    is_sure: false,
                },
                _ => Claim::Unnamed,
            };
        };
        // In "Well done, computer! You won", "you" is whoever was spoken to last.
        let (side, is_sure) = match (clause[place] == "you")
            .then(|| self.spoken_to(&clause[..place], earlier.last()))
            .flatten()
        {
            Some(other) => (other.unwrap_or(side), is_sure && other == Some(side)),
            None => (side, is_sure),
        };
        let is_beaten = BEATS.contains(&verb)
            && (place > at)
                != (has_any(after, &["by"])
                    || has_any(just_before, &["been", "were", "was", "got", "are", "is"]));
        let is_negated = has_any(just_before, &NEGATIONS);
        let has_lost = (LOSES.contains(&verb) || is_beaten) != is_negated;
        let is_roundabout =
            place > at && (!WINS.contains(&verb) || has_any(after, &["against", "over"]));
        Claim::Win {
            side: if has_lost { self.other(side) } else { side },
            is_sure: is_sure && !is_negated && !is_roundabout,
        }
    }

    /// The side that a clause with no verdict in it congratulates, or the other one of a side that it consoles.
    fn cheered(&self, clause: &[String]) -> Option<Side> {
        let side = self.only_side_in(clause)?;
        match has_any(clause, &CHEERS) {
            true => Some(side),
            false => (has_any(clause, &["sorry", "luck"])
                && self.side_of(clause.last()?).is_some())
            .then(|| self.other(side)),
        }
    }

    /// Whom a greeting addresses, `before` a word or in the `previous` clause. `Some(None)` is an unknown name.
    fn spoken_to(&self, before: &[String], previous: Option<&Vec<String>>) -> Option<Option<Side>> {
        let greeting = match previous {
            Some(clause) if before.is_empty() && !clause.iter().any(|word| is_verb(word)) => clause,
            _ => before,
        };
        let last = greeting.last()?;
        let is_greeting = |word: &String| CHEERS.contains(&word.as_str()) || word == "sorry";
        let side = self
            .side_of(last)
            .map(|(side, _)| side)
            .filter(|_| greeting.len() < 3 || greeting.iter().any(is_greeting));
        (side.is_some() || (!is_greeting(last) && greeting.iter().rev().take(3).any(is_greeting)))
            .then_some(side)
    }

    /// Where each side is named. A sure name, as in "player c", outranks an unsure one beside it.
    fn mentions(&self, words: &[String]) -> Vec<(usize, Side, bool)> {
        let all: Vec<Option<(Side, bool)>> = words.iter().map(|word| self.side_of(word)).collect();
        let is_sure_at = |at: Option<usize>| {
            at.and_then(|at| *all.get(at)?)
                .is_some_and(|(_, is_sure)| is_sure)
        };
        let mention = |(at, name): (usize, &Option<(Side, bool)>)| {
            let (side, is_sure) = (*name)?;
            let is_outranked =
                !is_sure && (is_sure_at(at.checked_sub(1)) || is_sure_at(Some(at + 1)));
            (!is_outranked).then_some((at, side, is_sure))
        };
        all.iter().enumerate().filter_map(mention).collect()
    }

    pub fn other(&self, side: Side) -> Side {
        self.sides[usize::from(side == self.sides[0])]
    }
}

/// Whether a word of a verdict could stand for a side.
pub fn may_be_a_name(word: &str) -> bool {
    let small = [
        "the", "a", "is", "has", "have", "with", "game", "to", "of", "by", "s", "it", "and",
        "this", "time", "next",
    ];
    !is_verb(word) && !small.contains(&word)
}

/// Whether a name is said to win, as in "Hal wins". The sides around it then say nothing of who won.
pub fn is_won_by_name(words: &[String]) -> bool {
    words
        .windows(2)
        .any(|pair| pair[1] == "wins" && may_be_a_name(&pair[0]))
}

/// Whether words that name nobody, such as "Victory!" or "Defeat", tell their reader of a win.
pub fn reader_wins(words: &[String]) -> Option<bool> {
    let (wins, loses) = (has_any(words, &WINS), has_any(words, &LOSES));
    (wins != loses).then_some(wins)
}

/// "No" counts only before a person, as it does not in "oh no" or "no more moves".
fn speaks_of_nobody(words: &[String]) -> bool {
    let is_person = |next: Option<&String>| {
        next.is_none_or(|next| ["one", "player", "side", "body", "clear"].contains(&next.as_str()))
    };
    words.iter().enumerate().any(|(at, word)| {
        NOBODY.contains(&word.as_str()) && (word != "no" || is_person(words.get(at + 1)))
    })
}

fn is_verb(word: &str) -> bool {
    [&WINS[..], &BEATS, &LOSES]
        .iter()
        .any(|verbs| verbs.contains(&word))
}

/// Whether `lines` hold more than that the game is over, a farewell or a question.
pub fn says_more_than_goodbye<'a>(lines: impl Iterator<Item = &'a String>) -> bool {
    let farewell = [
        "game", "over", "the", "is", "has", "end", "ended", "ends", "finished", "thanks", "thank",
        "you", "for", "playing", "bye", "goodbye", "good", "final", "board", "score", "scores",
        "y", "n",
    ];
    let statements = clauses(&lines.cloned().collect::<Vec<_>>());
    statements
        .iter()
        .flatten()
        .any(|word| !is_number(word) && !farewell.contains(&word.as_str()))
}

/// "Y O U   W I N" as "YOU WIN".
fn unspaced(text: &str) -> String {
    let parts = || {
        text.split_whitespace()
            .filter(|part| part.contains(char::is_alphabetic))
    };
    match parts().count() > 2
        && parts().all(|part| part.chars().filter(|letter| letter.is_alphabetic()).count() == 1)
    {
        true => text
            .split("  ")
            .map(|word| word.replace(' ', ""))
            .collect::<Vec<_>>()
            .join(" "),
        false => text.to_owned(),
    }
}

/// Drops debugging output such as "win=1" or "tie = false", which names no result.
fn without_flags(part: &str) -> String {
    let joined = part
        .replace(" == ", "=")
        .replace(" = ", "=")
        .replace("= ", "=");
    let is_flag = |word: &&str| {
        let (name, value) = word
            .trim_end_matches([',', '.', ';'])
            .rsplit_once('=')
            .unwrap_or_default();
        let is_winner = name.to_lowercase().ends_with("winner");
        ["0", "false", "true"].contains(&value) || (value == "1" && !is_winner)
    };
    if !joined.split(' ').any(|word| is_flag(&word)) {
        return part.to_owned();
    }
    let kept: Vec<&str> = joined.split(' ').filter(|word| !is_flag(word)).collect();
    kept.join(" ")
}

/// The statements in `lines`. A question, such as "Want to win again?", claims nothing.
pub fn clauses(lines: &[String]) -> Vec<Vec<String>> {
    let parts = lines
        .iter()
        .flat_map(|line| line.split_inclusive(['.', '!', '?', ';']));
    let statements = parts
        .filter(|part| !part.ends_with('?'))
        .map(|part| words(&unspaced(&without_flags(part))));
    statements.filter(|words| !words.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Claim<char> {
        let mut names = Names::new(['p', 'c']);
        names.add('p', true, &["you", "p"]);
        names.add('c', true, &["computer", "c"]);
        names.add('p', false, &["player"]);
        names.read(&text.lines().map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn a_nameless_win_borrows_no_name_from_another_verdict() {
        let unsure = Claim::Win {
            side: 'c',
            is_sure: false,
        };
        assert_eq!(read("row win\nYou did not win"), unsure);
    }

    #[test]
    fn the_winner_is_found_however_it_is_put() {
        for (text, side) in [
            ("Player c wins", 'c'),
            ("win=1 tie = 0\nc wins", 'c'),
            ("Sorry, you lose. Want to win?", 'c'),
            ("You beat the computer!", 'p'),
            ("You were beaten by the computer", 'c'),
            ("The computer has been defeated", 'p'),
            ("Thank you, the winner is: c", 'c'),
            ("Oh no, you lost", 'c'),
            ("* Y O U   W I N *", 'p'),
            ("Winner winner chicken dinner, that's you!", 'p'),
            ("You got beaten by a random number generator.", 'c'),
        ] {
            assert_eq!(
                read(text),
                Claim::Win {
                    side,
                    is_sure: true
                },
                "{text}"
            );
        }
    }

    #[test]
    fn a_guess_is_never_sure() {
        assert_eq!(
            read("The winner is...\nComputer"),
            Claim::Win {
                side: 'c',
                is_sure: false
            }
        );
        assert_eq!(
            read("You didn't win"),
            Claim::Win {
                side: 'c',
                is_sure: false
            }
        );
        assert_eq!(
            read("Congratulations computer! You won."),
            Claim::Win {
                side: 'c',
                is_sure: false
            }
        );
        assert_eq!(read("Red wins"), Claim::Unnamed);
        assert_eq!(read("Hal wins! Poor you."), Claim::Unnamed);
    }

    #[test]
    fn ties_are_found() {
        for text in [
            "Nobody wins.",
            "It's a draw",
            "No one is the winner",
            "Winner: none",
            "The board is full, there is not a winner.",
            "Out of moves - there is no winner.",
            "And the winner is...\nNOBODY!",
            "Neither the player nor the computer has won.",
            "Cat's game!",
        ] {
            assert_eq!(read(text), Claim::Tie, "{text}");
        }
        assert_eq!(read("c wins!\nTie game."), Claim::Both);
    }
}
