//! What each clause of a game's last words seems to claim.
//!
//! Claims never decide that a game has ended, or that two endings differ. They only show which side a
//! verdict is for, and endings with mixed claims never fail.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Names;
use crate::reference::Side;
use crate::words::{self, Sense};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Win {
        side: Side,
        is_sure: bool,
    },
    /// Somebody wins or loses, but it is not clear who.
    Unnamed,
    Tie,
}

pub fn claims(names: &Names, lines: &[String]) -> Vec<Claim> {
    if let Some(side) = names.addressed(lines) {
        return claims(&Names::against_computer(side), lines);
    }
    let clauses = Vec::from_iter(clauses(lines).iter().flat_map(|it| without_noughts(it)));
    let claim = |(index, clause): (usize, &Vec<String>)| {
        let nearby = clauses
            .get(index + 1)
            .into_iter()
            .chain(index.checked_sub(1).map(|before| &clauses[before]));
        read(
            names,
            clause,
            nearby.filter(|clause| verb_at(clause).is_none()).collect(),
            clauses.iter().all(|clause| verb_at(clause).is_none()),
        )
    };
    clauses.iter().enumerate().filter_map(claim).collect()
}

/// The parts of a clause, less any that a tally denies, as in "X wins: 0" and "Tie: False".
fn without_noughts(clause: &[String]) -> Vec<Vec<String>> {
    let is_tally = |at: usize| {
        let is_value = |it: &String| words::is_number(it) || it == "true" || it == "false";
        let is_result = [Sense::Win, Sense::Lose, Sense::Tie].map(|it| it.has(&clause[at - 1]));
        is_result.contains(&true)
            && clause[at - 1] != "winner"
            && is_value(&clause[at])
            && (clause.get(at + 1)).is_none_or(|it| !words::is_number(it) && it != "to")
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    let is_nought = |&at: &usize| clause[at] == "0" || clause[at] == "false";
    let ends = Vec::from_iter((1..clause.len()).filter(|&at| is_tally(at)));
    for &end in ends.iter().filter(|_| ends.iter().any(is_nought)) {
        parts.extend((!is_nought(&end)).then(|| clause[start..=end].to_vec()));
        start = end + 1;
    }
    parts.extend(Some(clause[start..].to_vec()).filter(|rest| !rest.is_empty()));
    parts
}

/// `nearby` are the clauses next to it that claim nothing themselves. It `is_alone` if no clause says who wins.
fn read(
    names: &Names,
    clause: &[String],
    nearby: Vec<&Vec<String>>,
    is_alone: bool,
) -> Option<Claim> {
    let named = mentions(names, clause);
    // A side may be called "Cats".
    let has_tie = (clause.iter()).any(|word| Sense::Tie.has(word) && names.side_of(word).is_none());
    let unsure = |side| Claim::Win {
        side,
        is_sure: false,
    };
    // In "Defeat - the computer wins", the verb with a subject tells.
    let with_subject = named
        .first()
        .and_then(|&(first, ..)| Some(first + verb_at(&clause[first..])?));
    let Some(at) = with_subject.or(verb_at(clause)) else {
        let reader = named.first().map(|&(_, side, _)| side).or(names.human);
        return match () {
            _ if has_tie || (speaks_of_nobody(clause) && Sense::Cheer.is_in(clause)) => {
                Some(Claim::Tie)
            }
            // "Bravo Ada", and nothing more, is said to nobody but the winner.
            _ if Sense::Cheer.is_in(clause) => reader.map(|side| Claim::Win {
                side,
                is_sure: clause.len() == 2 && matches!(named[..], [(1, _, true)]) && is_alone,
            }),
            _ if Sense::Console.is_in(clause) => reader.map(|side| unsure(side.other())),
            _ => None,
        };
    };
    let (before, verb, after) = (
        &clause[at.saturating_sub(4)..at],
        clause[at].as_str(),
        &clause[at + 1..],
    );
    let is_negated = Sense::Not.is_in(before);
    let is_nobodys = speaks_of_nobody(before)
        || clause[..at].iter().any(|word| word == "neither")
        || speaks_of_nobody(&after[..after.len().min(2)]);
    if is_nobodys
        || has_tie
        || (named.is_empty()
            && (is_negated
                || nearby
                    .first()
                    .is_some_and(|next| next.len() == 1 && speaks_of_nobody(next))))
    {
        return Some(Claim::Tie);
    }
    let (subject, object) = (
        named.iter().rfind(|mention| mention.0 < at),
        named.iter().find(|mention| mention.0 > at),
    );
    // "The winner is X" names the side last, and "You win against X" must not.
    let is_noun = verb == "winner" && !Sense::Is.is_in(&clause[at.saturating_sub(2)..at]);
    let Some(&(place, side, is_sure)) = (if is_noun {
        object.or(subject)
    } else {
        subject.or(object)
    }) else {
        // "And the winner is..." may stand on a line of its own, and "Victory!" speaks to the human.
        let has_stranger = at > 0 && !Sense::Filler.has(&clause[at - 1]);
        // A clause that names both sides, as the score does, labels neither.
        let label = nearby.iter().find_map(|clause| {
            let mut sides = mentions(names, clause).into_iter().map(|(_, side, _)| side);
            sides.next().filter(|&one| sides.all(|other| other == one))
        });
        let side = label
            .or(names.human.filter(|_| clause.len() == 1))
            .filter(|_| !has_stranger);
        return Some(side.map_or(Claim::Unnamed, |side| {
            unsure(if Sense::Lose.has(verb) {
                side.other()
            } else {
                side
            })
        }));
    };
    // "By 18" is a margin.
    let is_agent = |pair: &[String]| pair[0] == "by" && !words::is_number(&pair[1]);
    let is_beaten = Sense::Beat.has(verb)
        && (place > at) != (after.windows(2).any(is_agent) || Sense::Is.is_in(before));
    let has_lost = (Sense::Lose.has(verb) || is_beaten) != is_negated;
    // In "Well done, computer! You won", "you" may be anyone.
    let is_vague = Sense::Human.has(&clause[place])
        && nearby
            .iter()
            .copied()
            .chain([&clause[..place].to_vec()])
            .any(|words| {
                mentions(names, words)
                    .iter()
                    .any(|mention| mention.1 != side)
            });
    // As in "Victory goes to X" and "Won by X".
    let is_awarded = Sense::Win.has(verb)
        && (clause.get(at..place).into_iter().flatten())
            .any(|word| ["to", "for", "by"].contains(&word.as_str()));
    Some(Claim::Win {
        side: if has_lost { side.other() } else { side },
        is_sure: is_sure && !is_negated && !is_vague && (is_noun || is_awarded || place < at),
    })
}

fn verb_at(clause: &[String]) -> Option<usize> {
    let is_wont = |at: usize| clause.get(at + 1).is_some_and(|next| next == "t");
    (0..clause.len()).find(|&at| {
        [Sense::Win, Sense::Beat, Sense::Lose]
            .iter()
            .any(|sense| sense.has(&clause[at]))
            && !is_wont(at)
    })
}

/// Where each side is named. A sure name, as in "player c", outranks an unsure one beside it, and any number.
fn mentions(names: &Names, words: &[String]) -> Vec<(usize, Side, bool)> {
    let is_sure_at = |at: Option<usize>| at.and_then(|at| names.surely(words.get(at)?)).is_some();
    let mention = |(at, word): (usize, &String)| {
        let (side, is_sure) = names.side_of(word)?;
        let is_count = words::is_number(word) && (0..words.len()).any(|at| is_sure_at(Some(at)));
        (is_sure || !(is_count || is_sure_at(at.checked_sub(1)) || is_sure_at(Some(at + 1))))
            .then_some((at, side, is_sure))
    };
    words.iter().enumerate().filter_map(mention).collect()
}

/// "No" counts only before a person, as it does not in "oh no" or "no more moves".
fn speaks_of_nobody(words: &[String]) -> bool {
    let is_person = |next: Option<&String>| {
        next.is_none_or(|next| {
            ["one", "player", "people", "side", "team", "body", "clear"].contains(&next.as_str())
        })
    };
    words
        .iter()
        .enumerate()
        .any(|(at, word)| Sense::Nobody.has(word) && (word != "no" || is_person(words.get(at + 1))))
}

/// The statements in `lines`. A question claims nothing, nor does debugging output such as "win=1".
pub fn clauses(lines: &[String]) -> Vec<Vec<String>> {
    /// Dots that only lead the eye to a number.
    static LEADER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\.{2,} *(\d)").expect("the pattern is valid"));
    // Python prints this for a function that returns nothing.
    let said = lines.iter().map(|it| it.trim()).filter(|it| *it != "None");
    let text = Vec::from_iter(said).join(";").replace("?!", "!");
    let text = LEADER.replace_all(&text, " $1");
    let statements = text
        .split_inclusive(['.', '!', '?', ';'])
        .filter(|part| !part.ends_with('?') && !shows_a_flag(part));
    statements
        .map(|part| words::words(&unspaced(&unframed(part).replace(": ", " "))))
        .filter(|words| !words.is_empty())
        .collect()
}

/// "*  YOU WIN  *" without its frame.
fn unframed(text: &str) -> &str {
    let line = text.trim_end_matches(';').trim();
    let frame = line.chars().next().filter(|it| !it.is_alphanumeric());
    let inner = frame.and_then(|it| line.strip_prefix(it)?.strip_suffix(it));
    inner.unwrap_or(text)
}

fn shows_a_flag(text: &str) -> bool {
    text.match_indices('=').any(|(at, _)| {
        let (name, value) = (words::words(&text[..at]), words::words(&text[at..]));
        name.last().zip(value.first()).is_some_and(|(name, value)| {
            (Sense::Win.has(name) || Sense::Tie.has(name))
                && (["0", "false", "true"].contains(&&**value) || value == "1" && name != "winner")
        })
    })
}

/// "Y O U   W I N" as "YOU WIN".
fn unspaced(text: &str) -> String {
    let letters = || {
        text.split_whitespace()
            .map(|part| part.chars().filter(|letter| letter.is_alphabetic()).count())
            .filter(|&count| count > 0)
    };
    match letters().count() > 2 && letters().all(|count| count == 1) {
        true => text
            .split("  ")
            .map(|word| word.replace(' ', ""))
            .collect::<Vec<_>>()
            .join(" "),
        false => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<Claim> {
        claims(
            &Names::against_computer(Side::First),
            &text.lines().map(String::from).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn the_winner_is_found_however_it_is_put() {
        for (text, side) in [
            ("win=1 tie = 0\nComputer wins", Side::Second),
            ("You=0 CPU=6 CPU wins", Side::Second),
            ("Sorry, you lose. Want to win?", Side::Second),
            ("You beat the computer!", Side::First),
            ("You beat the CPU by 18!", Side::First),
            ("あなたの負け", Side::Second),
            ("You were beaten by the computer", Side::Second),
            ("The computer has been defeated", Side::First),
            ("Thank you, the winner is: CPU", Side::Second),
            ("Victory goes to the computer!", Side::Second),
            ("You ..... 3\nCPU ..... 6  <-- WINNER", Side::Second),
            ("Oh no, you lost", Side::Second),
            ("DEFEAT - AI wins", Side::Second),
            ("* Y O U   W I N *", Side::First),
            ("Winner winner chicken dinner, that's you!", Side::First),
            ("You got beaten by a random number generator.", Side::Second),
        ] {
            assert_eq!(
                read(text),
                [Claim::Win {
                    side,
                    is_sure: true
                }],
                "{text}"
            );
        }
    }

    #[test]
    fn a_guess_is_never_sure() {
        for text in [
            "The winner is...\nComputer",
            "You didn't win",
            "Congratulations computer! You won.",
            "I win! You won't beat me.",
        ] {
            let claims = read(text);
            assert!(
                claims.contains(&Claim::Win {
                    side: Side::Second,
                    is_sure: false
                }),
                "{text}"
            );
            assert!(
                !claims
                    .iter()
                    .any(|claim| matches!(claim, Claim::Win { is_sure: true, .. })),
                "{text}"
            );
        }
        assert_eq!(read("Hal wins! Poor you."), [Claim::Unnamed]);
        assert_eq!(read("The winner is -\nNone"), [Claim::Unnamed]);
    }

    #[test]
    fn a_score_beside_a_lone_verb_does_not_name_the_winner() {
        let (side, is_sure) = (Side::First, false);
        assert_eq!(
            read("CPU 23, you 41\nVictory!"),
            [Claim::Win { side, is_sure }]
        );
        assert_eq!(read("*  Victory  *"), [Claim::Win { side, is_sure }]);
    }

    #[test]
    fn ties_are_found() {
        for text in [
            "Nobody wins.",
            "It's a draw",
            "nobody wins?! 32 : 32",
            "No one is the winner",
            "Winner: none",
            "The board is full, there is not a winner.",
            "Out of moves - there is no winner.",
            "And the winner is...\nNOBODY!",
            "Neither the player nor the computer has won.",
            "Cat's game!",
        ] {
            assert_eq!(read(text), [Claim::Tie], "{text}");
        }
    }
}
