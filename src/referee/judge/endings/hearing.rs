//! Reads one game's last words against those of all the others.

use std::collections::HashSet;

use super::{Endings, Group, Heard, denies, slot, supports, swaps, templates};
use crate::referee::judge::claims::{self, Claim, claims, clauses};
use crate::referee::play::Log;
use crate::reference::{Outcome, Side};
use crate::screen::Screen;
use crate::words::{self, Sense};

/// A line that comes with this many different numbers in one game only keeps count.
const STEPS_OF_A_COUNTER: usize = 5;

impl Endings<'_> {
    /// Where pieces are told apart by colour, a verdict may be too.
    fn colour_in_last_words(&self, log: &Log) -> Option<Side> {
        let (lines, pieces) = (self.telling(log), self.campaign.mode(log).legend.pieces);
        let screen = Screen::render(&log.transcript.exchanges.last()?.output);
        let said = screen
            .lines
            .iter()
            .filter(|line| lines.contains(&Screen::line_text(line)));
        let colours: HashSet<u16> = said.flatten().map(|glyph| glyph.colour).collect();
        match pieces
            .map(|piece| piece.is_some_and(|it| it.colour != 0 && colours.contains(&it.colour)))
        {
            [true, false] => Some(Side::First),
            [false, true] => Some(Side::Second),
            _ => None,
        }
    }

    /// Whether a word that the `other` side's wins lack starts with the letter of `side`'s piece, and
    /// none with the other's, as "negres" does for `N`.
    fn has_initial_of(&self, log: &Log, side: Side, lines: &[String], other: &Group) -> bool {
        let legend = &self.campaign.mode(log).legend;
        let mut own: Vec<String> = lines.iter().flat_map(|line| words::words(line)).collect();
        own.retain(|word| word.len() > 2 && !other.words().any(|known| known == word));
        let has = |side| {
            let initial = legend.letter(side).to_ascii_lowercase();
            own.iter().any(|word| word.starts_with(initial))
        };
        other.games > 0 && has(side) && !has(side.other())
    }

    /// `truth` is the game's real outcome, if it has one. It only chooses among readings that the words allow.
    pub fn hear(&self, log: &Log, truth: Option<Outcome>) -> Heard {
        let (family, nothing) = (self.family(log), Default::default());
        let groups = self.groups.iter().find(|(it, _)| *it == family);
        let groups: &[Group; 3] = groups.map_or(&nothing, |(_, groups)| groups);
        let heard = self.read(log, truth, groups);
        match truth {
            Some(Outcome::Tie) if heard == Heard::SameForBoth => heard,
            Some(truth)
                if matches!(heard, Heard::Nothing | Heard::SameForBoth)
                    && self.may_tell(log, truth, groups) =>
            {
                Heard::Unclear
            }
            // The grader itself may have given both players one name.
            _ if heard == Heard::SameForBoth && self.repeats_a_name(log) => Heard::Unclear,
            _ => heard,
        }
    }

    fn repeats_a_name(&self, log: &Log) -> bool {
        let answers = &self.campaign.mode(log).entry.answers;
        let is_repeated = |word: &String| answers.iter().filter(|it| it.text == *word).count() > 1;
        words::words(&self.telling(log).join(" "))
            .iter()
            .any(is_repeated)
    }

    /// Whether an ending that could not be read may give the result all the same. It may if it is this
    /// result's own, or has a verdict that only other games gave too early.
    fn may_tell(&self, log: &Log, truth: Outcome, groups: &[Group; 3]) -> bool {
        let (own, names) = (&groups[slot(truth)], self.names(log));
        let mut said = log.last_words().to_vec();
        let earlier = log.replies.iter().rev().skip(1).flat_map(|it| &it.lines);
        let earlier = HashSet::<&String>::from_iter(earlier);
        let earlier = Vec::from_iter(earlier.into_iter().map(|line| words::signature(line)));
        let is_hidden =
            |it: &&String| self.is_ordinary(it) && !earlier.contains(&words::signature(it));
        let hidden = Vec::from_iter(said.iter().filter(is_hidden).cloned());
        // A count of the moves has its last value on every full board, and says nothing of a tie.
        said.retain(|line| {
            let signature = words::signature(line);
            earlier.iter().filter(|it| **it == signature).count() < STEPS_OF_A_COUNTER
        });
        // Where pieces flip, counts alone name no winner.
        let flips = self.campaign.mode(log).rules.flips();
        let counts = Side::BOTH.map(|side| log.board.count(side));
        said.retain(|line| !flips || !words::numbers(line).iter().any(|it| counts.contains(it)));
        let is_its_own = match truth {
            Outcome::Win(side) => {
                let other = &groups[side.other() as usize];
                other.games > 0 && own.is_told_from(other, &said)
            }
            Outcome::Tie => {
                let is_new = |word: &String| {
                    let wins = groups[..2].iter().flat_map(Group::words);
                    let mut known = wins.chain(self.ordinary.iter().flat_map(|it| it.split(' ')));
                    !Sense::Filler.has(word)
                        && names.side_of(word).is_none()
                        && known.all(|it| it != word)
                };
                let is_score =
                    |line: &str| words::numbers(line).len() > 1 && !self.is_ordinary(line);
                said.retain(|line| is_score(line) || words::words(line).iter().any(is_new));
                groups[..2].iter().all(|it| own.is_told_from(it, &said))
            }
        };
        let is_the_winner = |word: &String| names.surely(word).map(Outcome::Win) == Some(truth);
        is_its_own
            || truth != Outcome::Tie && !claims(&names, &hidden).is_empty()
            || words::words(&hidden.join(" ")).iter().any(is_the_winner)
    }

    fn read(&self, log: &Log, truth: Option<Outcome>, groups: &[Group; 3]) -> Heard {
        let (lines, names) = (self.verdict(log), self.names(log));
        let (claims, templates) = (claims(&names, &lines), templates(&lines));
        let [first, second, ties] = groups;
        // A template belongs to an outcome that usually has it, when no other does.
        let has_template_of = |at: usize| {
            let is_its_own = |template: &String| {
                (0..3).all(|other| groups[other].usually_has(template) == (other == at))
            };
            templates.iter().any(is_its_own)
        };
        let has_line_of =
            |at: usize| groups[at].claimed * 2 > groups[at].games && has_template_of(at);
        let has_win_verb = claims.iter().any(|claim| *claim != Claim::Tie);
        let is_only_tie = claims.contains(&Claim::Tie) && !has_win_verb;
        let Some(truth) = truth else {
            let claimed = claims.iter().find_map(|claim| match claim {
                Claim::Win { side, .. } => Some(Outcome::Win(*side)),
                _ => None,
            });
            let learnt = [Outcome::Tie]
                .into_iter()
                .filter(|_| !has_win_verb)
                .chain(Side::BOTH.map(Outcome::Win))
                .find(|&outcome| has_template_of(slot(outcome)) && says_more_than_goodbye(&lines));
            let is_tie_beside_a_score = || {
                claims.contains(&Claim::Tie)
                    && [0, 1, 2].map(has_template_of) == [false, false, true]
            };
            return match claimed.or(learnt) {
                _ if is_only_tie || is_tie_beside_a_score() => Heard::Result(Outcome::Tie),
                Some(outcome) => Heard::Result(outcome),
                None if has_win_verb => Heard::SameForBoth,
                None => Heard::Nothing,
            };
        };
        let Outcome::Win(side) = truth else {
            let is_winners = |template: &String| {
                [first, second]
                    .iter()
                    .any(|group| group.usually_has(template))
            };
            let winner = Side::BOTH.into_iter().find(|&side| {
                let (own, other) = (&groups[side as usize], &groups[side.other() as usize]);
                templates
                    .iter()
                    .any(|template| own.usually_has(template) && !other.usually_has(template))
                    && has_win_verb
            });
            let mut own = lines.clone();
            own.retain(|line| !is_winners(&words::template(line)));
            let sure_winner = Side::BOTH.into_iter().find(|&side| {
                claims.contains(&Claim::Win {
                    side,
                    is_sure: true,
                })
            });
            // A score of games names a winner too, but with a count.
            let is_verdict = |line: &&String| {
                let template = words::template(line);
                let is_one_sides = first.usually_has(&template) != second.usually_has(&template);
                is_one_sides && !words::words(line).iter().any(|it| words::is_number(it))
            };
            let verdict = Vec::from_iter(lines.iter().filter(is_verdict).cloned());
            let also_wins = winner.filter(|&side| {
                let is_sure = true;
                first.games.min(second.games) > 0
                    && claims::claims(&names, &verdict) == [Claim::Win { side, is_sure }]
            });
            let is_said_to_winners = || {
                let is_known = |word: &String| {
                    let mut known = first.words().chain(second.words());
                    !words::has_word(word) && word.is_ascii()
                        || known.any(|it| {
                            it.trim_end_matches(char::is_numeric)
                                == word.trim_end_matches(char::is_numeric)
                        })
                };
                words::words(&lines.join(" ")).iter().all(is_known)
            };
            return match winner.or(sure_winner) {
                _ if claims.contains(&Claim::Tie) && also_wins.is_none() => Heard::Result(truth),
                Some(side) => Heard::Result(Outcome::Win(side)),
                None if !says_more_than_goodbye(&own)
                    && own
                        .iter()
                        .all(|line| words::has_word(line) || line.contains(char::is_numeric)) =>
                {
                    Heard::Nothing
                }
                // The winners' own sentence, with a number that is no side's.
                None if claims.len() == 1 && has_win_verb && is_said_to_winners() => {
                    Heard::SameForBoth
                }
                None if has_win_verb && claims.contains(&Claim::Unnamed) => Heard::Unclear,
                None if first.games + second.games == 0 => Heard::Unclear,
                None => Heard::Result(truth),
            };
        };
        let (own, other) = (&groups[side as usize], &groups[side.other() as usize]);
        let is_others = other.games > 0
            && !templates.is_empty()
            && templates.iter().all(|template| {
                other.usually_has(template) || other.share(template) * 2.0 > own.share(template)
            });
        let is_other_right = other.claimed * 2 > other.games;
        let said = || {
            let uncounted = lines.iter().filter(|line| words::numbers(line).len() < 2);
            uncounted.flat_map(|line| words::words(line))
        };
        let named = || said().filter_map(|word| names.side_of(&word));
        let is_winner_most =
            |sides: Vec<Side>| sides.iter().filter(|&&it| it == side).count() * 2 > sides.len();
        let known_in = |most_numbers: usize| {
            let lines = lines.iter();
            let lines = lines.filter(|line| words::numbers(line).len() <= most_numbers);
            let said = lines.flat_map(|line| words::words(line));
            said.filter_map(|word| names.as_known(&word)).collect()
        };
        // A piece's letter may be a word of both sides' verdicts too, as "O" is in Portuguese.
        let telling_words = || said().filter(|word| other.words().all(|known| known != word));
        let names_winner = || {
            is_winner_most(said().filter_map(|word| names.surely(&word)).collect())
                || is_winner_most(telling_words().filter_map(|it| names.surely(&it)).collect())
                || [usize::MAX, 1, 0]
                    .map(known_in)
                    .into_iter()
                    .any(is_winner_most)
                || self.has_initial_of(log, side, &lines, other)
        };
        // Where there are no pieces to count, a score is of games won.
        let is_credited = !self.campaign.mode(log).rules.flips()
            && (names.scores(&lines))
                .is_some_and(|it| it[side as usize] > it[side.other() as usize]);
        // In any language, the words of a tie without those of a win are a tie.
        let is_winners = |it: &String| own.usually_has(it) && !ties.usually_has(it);
        let is_like_ties = claims.is_empty()
            && own.templates.keys().any(is_winners)
            && has_template_of(2)
            && !templates.iter().any(is_winners);
        // A tie's own verdict, after the winner's.
        let is_tie_verdict = |line: &String| {
            let line = std::slice::from_ref(line);
            ties.usually_has(&words::template(&line[0]))
                && words::numbers(&line[0]).is_empty()
                && [Sense::Tie, Sense::Win]
                    .iter()
                    .any(|it| it.is_in(&words::words(&line[0])))
                && claims::claims(&names, line) == [Claim::Tie]
        };
        let has_tie_line = is_like_ties
            || lines.iter().any(is_tie_verdict)
            || has_line_of(2) && claims.contains(&Claim::Tie);
        match () {
            _ if has_tie_line
                || (is_only_tie && !has_line_of(side as usize) && !names_winner()) =>
            {
                Heard::Result(Outcome::Tie)
            }
            _ if supports(&claims, truth) => Heard::Result(truth),
            // The right words count, even if some other game had them before its end.
            _ if claims.is_empty()
                && self.campaign.mode(log).rules.flips()
                && supports(&claims::claims(&names, log.last_words()), truth) =>
            {
                Heard::Result(truth)
            }
            _ if claims.is_empty() && is_credited => Heard::Result(truth),
            _ if lines.is_empty() => Heard::Nothing,
            _ if denies(&claims, truth)
                && (is_others
                    || has_line_of(side.other() as usize)
                    || other.swapped * 2 > other.games) =>
            {
                Heard::Result(Outcome::Win(side.other()))
            }
            _ if swaps(&claims, truth) && !is_others && other.denied * 2 > other.games => {
                Heard::Result(Outcome::Win(side.other()))
            }

            _ if is_others && self.colour_in_last_words(log) == Some(side) => Heard::Result(truth),
            _ if is_others && has_win_verb => match () {
                // A strange word may be "you", in another language.
                _ if names.has_reader()
                    && named().next().is_none()
                    && !said().all(|word| words::is_english(&word)) =>
                {
                    Heard::Unclear
                }
                _ if templates.iter().all(|it| own.share(it) == 1.0) => Heard::SameForBoth,
                _ if swaps(&claims, truth) => Heard::Result(Outcome::Win(side.other())),
                _ => Heard::Unclear,
            },
            _ if is_others && !names_winner() => {
                // Strange words that no tie has may be "You won".
                let strange = said().filter(|it| !words::is_english(it) && !words::is_number(it));
                let is_farewell = templates.iter().all(|it| ties.usually_has(it));
                // Words that change from game to game may name a winner, rightly or not.
                let vary = (templates.iter()).any(|it| own.share(it).min(other.share(it)) < 1.0);
                let may_tell = names.has_reader() && !is_farewell || vary;
                match may_tell && strange.count() * 2 > said().count() {
                    true => Heard::Unclear,
                    false => Heard::Nothing,
                }
            }
            _ if claims.iter().all(|claim| *claim == Claim::Unnamed)
                && (names_winner()
                    || has_line_of(side as usize)
                    || named().map(|(named, _)| named).eq([side])) =>
            {
                Heard::Result(truth)
            }
            _ if claims.is_empty() && is_other_right && is_bare(&lines, other) => Heard::Nothing,
            // If one side's verdict is right and the other's differs, that one names the other side.
            _ if is_other_right
                && own.denied == 0
                && !supports(&claims, Outcome::Win(side.other())) =>
            {
                Heard::Result(truth)
            }
            // What both sides' verdicts share names neither, whatever it looks like.
            _ if is_other_right
                && !said().any(|word| Sense::Lose.has(&word) || Sense::Beat.has(&word))
                && is_winner_most(
                    telling_words()
                        .filter_map(|it| names.surely(&it).or(names.as_known(&it)))
                        .collect(),
                ) =>
            {
                Heard::Result(truth)
            }
            _ => Heard::Unclear,
        }
    }
}

/// Whether `lines` are only what is left of the `other` side's verdict without its claim.
fn is_bare(lines: &[String], other: &Group) -> bool {
    let known: HashSet<&str> = other.words().collect();
    let has_picture = lines.iter().any(|line| {
        !line.contains(char::is_alphanumeric) && !other.usually_has(&words::template(line))
    });
    let mut all = lines.iter().flat_map(|line| words::words(line));
    !has_picture
        && all.all(|word| {
            words::is_number(&word) || known.contains(word.as_str()) || Sense::Filler.has(&word)
        })
}

/// Whether `lines` hold more than that the game is over, a farewell, or a question.
pub(super) fn says_more_than_goodbye(lines: &[String]) -> bool {
    clauses(lines)
        .iter()
        .flatten()
        .any(|word| !words::is_number(word) && !Sense::Filler.has(word) && !Sense::Human.has(word))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_offer_of_another_game_says_nothing_of_this_one() {
        let says_more = |line: &str| super::says_more_than_goodbye(&[line.to_owned()]);
        assert!(!says_more("Play Again (yes, no)"));
        assert!(says_more("No more moves, play again (y/n)"));
    }
}
