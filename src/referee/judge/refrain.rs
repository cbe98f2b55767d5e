//! What a program says after every game, whatever the result: a farewell, a hint, a question. It tells
//! nothing, but may have words that seem to, or run on from the verdict with no line break.

use std::collections::HashSet;

use crate::words::{self, Sense};

#[derive(Default)]
pub struct Refrain {
    /// Whole lines, as templates.
    lines: HashSet<String>,
    /// How the verdict's own line ends.
    tail: String,
}

impl Refrain {
    /// From the last words of the games with each result: the first side's wins, the second's, and ties.
    /// Two wins share their verb, so only a tie shows what else they share.
    pub fn learn(endings: &[Vec<Vec<String>>; 3]) -> Self {
        let groups = Vec::from_iter(endings.iter().filter(|games| !games.is_empty()));
        if groups.len() < 2 || endings[2].is_empty() {
            return Self::default();
        }
        let games = || groups.iter().copied().flatten();
        let has = |game: &[String], line: &str| game.iter().any(|it| words::template(it) == line);
        // Counts and scores differ from game to game, though their templates do not.
        let uncounted = games().take(1).flatten();
        let uncounted = uncounted.filter(|line| words::numbers(line).is_empty());
        let mut refrain = Self {
            lines: uncounted.map(|line| words::template(line)).collect(),
            tail: String::new(),
        };
        (refrain.lines).retain(|line| games().all(|game| has(game, line)));
        let lasts: Option<Vec<String>> = games().map(|it| refrain.without(it).pop()).collect();
        // Where nothing else is said, those lines are the verdict, however wrong.
        let Some(lasts) = lasts else {
            return Self::default();
        };
        refrain.tail = tail_of(&lasts).to_owned();
        refrain
    }

    pub fn without(&self, lines: &[String]) -> Vec<String> {
        let own = lines.iter();
        let own = own.filter(|line| !self.lines.contains(&words::template(line)));
        let head = |line: &String| line.strip_suffix(&self.tail).unwrap_or(line).to_owned();
        own.map(head).collect()
    }
}

/// The end that all `lines` share, if it is a question or is glued to the word before it.
fn tail_of(lines: &[String]) -> &str {
    let is_shared = |tail: &&str| {
        let has_more = |line: &String| line.strip_suffix(tail).is_some_and(|it| !it.is_empty());
        lines.iter().all(has_more)
    };
    let starts = lines[0].char_indices().map(|(at, _)| &lines[0][at..]);
    let tails = Vec::from_iter(starts.filter(is_shared));
    let befores = |tail: &str| {
        let length = tail.len();
        lines.iter().map(move |line| &line[..line.len() - length])
    };
    let is_glued = |tail: &str| {
        tail.starts_with(char::is_alphabetic)
            && befores(tail).any(|head| head.ends_with(char::is_alphanumeric))
    };
    let is_new_sentence = |tail: &&&str| {
        let mut letters = tail.chars();
        is_glued(tail)
            && letters.next().is_some_and(char::is_uppercase)
            && letters.next().is_some_and(char::is_lowercase)
    };
    // Verdicts may end alike by chance, as "winner" and "loser" do.
    let is_whole = |tail: &&&str| {
        let said = words::words(tail);
        let first = said.first().filter(|_| words::has_word(tail));
        let has_verb = [Sense::Win, Sense::Lose].iter().any(|it| it.is_in(&said));
        let splits_a_word = |head: &str| {
            let joined = words::words(head).pop().unwrap_or_default() + first.map_or("", |it| it);
            first.is_some_and(|it| it.len() < 3) || words::is_known(&joined)
        };
        first.is_some()
            && !has_verb
            && match is_glued(tail) {
                true => !befores(tail).any(splits_a_word),
                false => tail.contains('?') && !tail.starts_with(['?', '!', '.']),
            }
    };
    let found = tails.iter().find(is_new_sentence);
    found.or(tails.iter().find(is_whole)).map_or("", |it| it)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdicts(endings: [&str; 3]) -> [String; 3] {
        let games = endings.map(|text| vec![Vec::from_iter(text.lines().map(String::from))]);
        let refrain = Refrain::learn(&games);
        games.map(|it| refrain.without(&it[0]).join("\n"))
    }

    #[test]
    fn what_follows_every_verdict_is_left_out() {
        for (own, refrain) in [
            (["X win", "O win", "Game draw"], " Want New game? (y/n)"),
            (["Rouge", "Jaune", "Partie nulle"], "Rejouer ? (y/n)"),
            (["YOU WON", "YOU LOST", "NOBODY WON"], "MORE Y/N"),
            (["Well played", "Ha", "Even"], "\nIf you won, try level two"),
        ] {
            let endings = own.map(|it| it.to_owned() + refrain);
            assert_eq!(verdicts([0, 1, 2].map(|at| &*endings[at])), own);
        }
    }

    #[test]
    fn a_verdict_that_is_always_given_or_ends_like_the_others_stays() {
        for endings in [
            ["X wins", "X wins", "Tie\nX wins"],
            ["X has won", "O has won", "Nobody has won"],
            ["The winner. Bye now", "The loser. Bye now", "Over. Bye now"],
        ] {
            assert_eq!(verdicts(endings), endings);
        }
    }
}
