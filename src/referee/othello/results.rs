//! Judges the result that ends a game against the last board shown.

use std::collections::{BTreeMap, BTreeSet};

use super::campaign::Played;
use super::counts::wrong_counts;
use super::game::{Deed, Game, Stop};
use super::goals::Judge;
use super::seat::Seat;
use crate::grade::Problem;
use crate::referee::claim::{Claim, Names};
use crate::referee::tally::Tally;
use crate::referee::text;
use crate::referee::verdict::{Heard, Talk, Verdicts};
use crate::reference::othello::Colour;
use crate::suite::RulingName;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    WrongWinner,
    NoWinner,
    WinCalledTie,
    UnannouncedTie,
    WrongCounts,
    NoCounts,
    Unclear,
}

/// A finished game, after its flaw and before its unusual last words.
type Judged<'a> = (Option<Flaw>, &'a Game, Vec<String>);

impl<'a> Judge<'a> {
    /// Whether a game reached its result. A crash after that is another item's concern.
    pub fn has_result(&self, played: &Played) -> bool {
        match played.game.stop {
            Stop::Over => true,
            Stop::Broke(ending) => {
                ending.is_crash()
                    && played
                        .seat
                        .names(&self.dialect.reader)
                        .read(played.game.last_words())
                        != Claim::Nothing
            }
            _ => false,
        }
    }

    /// What the last words of `seat`'s games mean. `others` are more of its games to learn from.
    pub fn verdicts(&self, seat: &Seat, others: &[Played]) -> Verdicts<Colour> {
        let own: Vec<&Played> = self
            .played()
            .chain(others)
            .filter(|played| std::ptr::eq(played.seat, seat))
            .collect();
        let (mut chatter, mut addresses) = (BTreeMap::new(), BTreeSet::new());
        for Played { game, .. } in &own {
            for (index, reply) in game.replies.iter().enumerate() {
                let is_last = index + 1 == game.replies.len() && game.stop != Stop::Left;
                // The opening may quote the verdicts among its rules, so only its end counts.
                let from = if index == 0 {
                    reply.first_turn.start
                } else {
                    0
                };
                let lines = &reply.lines[from..if is_last {
                    reply.before_last_change.max(from)
                } else {
                    reply.lines.len()
                }];
                for line in lines {
                    chatter
                        .entry(text::signature(line))
                        .or_insert_with(|| line.clone());
                }
            }
            // Between two computers, what is said before the first move is said of its mover.
            if let (0, Some(reply), Some(turn)) =
                (game.humans, game.replies.first(), game.turns.first())
            {
                let lines = reply
                    .lines
                    .get(reply.first_turn.clone())
                    .unwrap_or_default();
                addresses.extend(
                    lines
                        .iter()
                        .flat_map(|line| text::words(line))
                        .map(|word| (word, turn.colour)),
                );
            }
            for turn in game
                .turns
                .iter()
                .filter(|turn| turn.is_human && matches!(turn.deed, Deed::Placed(_)))
                .take(6)
            {
                let prompt = &game.replies[turn.reply.saturating_sub(1)];
                addresses.extend(
                    prompt.lines[prompt.before_last_board..]
                        .iter()
                        .flat_map(|line| text::words(line))
                        .map(|word| (word, turn.colour)),
                );
            }
        }
        let names = seat.names(&self.dialect.reader);
        let talk = Talk {
            asides: chatter.keys().cloned().chain([String::new()]).collect(),
            names,
            chatter: &chatter.values().cloned().collect::<Vec<_>>(),
            addresses: addresses.into_iter().collect(),
            human: seat.human(),
        };
        let ended = own.iter().filter(|played| self.has_result(played));
        Verdicts::learn(
            talk,
            ended.map(|played| (played.game.board.leader(), played.game.last_words())),
        )
    }

    /// Three trials: a win for each side, and a tie.
    pub fn results(&self, tally: &mut Tally) {
        let mut seen: BTreeMap<Option<Colour>, Vec<Judged>> = BTreeMap::new();
        for seat in self.dialect.playable() {
            let verdicts = self.verdicts(seat, &[]);
            for Played { game, .. } in self
                .played()
                .filter(|played| std::ptr::eq(played.seat, seat) && self.has_result(played))
            {
                if is_judgeable(game) {
                    seen.entry(game.board.leader()).or_default().push((
                        flaw(&verdicts, game),
                        game,
                        verdicts.unusual(game.last_words()),
                    ));
                }
            }
        }
        let mut cited = BTreeSet::new();
        for games in seen.values().rev() {
            let is_cleared = games.iter().any(|(flaw, ..)| flaw.is_none());
            let flawed = games.iter().filter_map(|(flaw, game, words)| {
                Some((
                    flaw.filter(|&flaw| flaw != Flaw::Unclear || !is_cleared)?,
                    game,
                    words,
                ))
            });
            let Some((flaw, game, words)) =
                flawed.min_by_key(|(flaw, game, _)| (*flaw, game.transcript.exchanges.len()))
            else {
                tally.pass(1);
                continue;
            };
            let problem = self.explain_flaw(flaw, game, words);
            match flaw {
                Flaw::Unclear => tally.doubt(1, problem),
                // A miscount explains the wrong results that follow from it.
                _ if flaw != Flaw::WrongCounts && cited.contains(&Flaw::WrongCounts) => {
                    tally.result.failed += 1
                }
                Flaw::UnannouncedTie
                    if !cited.contains(&Flaw::NoWinner)
                        && seen.values().flatten().any(|(flaw, game, _)| {
                            flaw != &Some(Flaw::NoWinner) && game.board.leader().is_some()
                        }) =>
                {
                    tally.rule_trial(RulingName::UnannouncedTie, problem);
                }
                _ => tally.fail(1, problem),
            }
            cited.insert(flaw);
        }
        // What another bug has put out of reach is left out, and only the rest needs a person.
        let is_hampered = self.flips.has_faults()
            || self.moments().any(|moment| self.left_piece(moment))
            || self
                .games()
                .any(|game| matches!(game.stop, Stop::Broke(ending) if ending.is_crash()))
            || self
                .dialect
                .playable()
                .iter()
                .any(|seat| seat.never_forfeits);
        let finals: BTreeSet<_> = seen
            .values()
            .flatten()
            .map(|(_, game, _)| game.board.count(Colour::Black))
            .collect();
        if (1..3).contains(&seen.len()) && !is_hampered && finals.len() > 2 {
            let missing = if seen.contains_key(&None) {
                "a win for each side"
            } else {
                "a tie"
            };
            tally.doubt(
                3 - seen.len(),
                Problem::new(format!(
                    "No game could be steered to {missing}, so that result was not seen."
                )),
            );
        }
    }

    pub fn explain_flaw(&self, flaw: Flaw, game: &Game, words: &[String]) -> Problem {
        let [black, orange] = Colour::BOTH.map(|colour| game.board.count(colour));
        let expected = match game.board.leader() {
            Some(winner) => format!(
                "{} wins, by {} to {}.",
                self.dialect.rules.letter(winner),
                black.max(orange),
                black.min(orange)
            ),
            None => format!("It is a tie, with {black} each."),
        };
        let (message, hint) = match flaw {
            Flaw::WrongWinner => (
                "The side with fewer pieces is named as the winner.",
                "Compare the two counts, and name the player whose piece has the larger one.",
            ),
            Flaw::NoWinner => (
                "The game ends without saying which side has won.",
                "Name the side with more pieces.",
            ),
            Flaw::WinCalledTie => (
                "A tie is announced although one side has more pieces.",
                "Count each colour's pieces over the whole board.",
            ),
            Flaw::UnannouncedTie => (
                "A tie is not announced as one.",
                "Equal counts are a third case, besides a win for each side.",
            ),
            Flaw::WrongCounts => (
                "The final counts are not those of the board.",
                "Count each colour separately over every square, from zero, and skip the empty ones.",
            ),
            Flaw::NoCounts => (
                "The result does not give both sides' counts.",
                "Print how many pieces each side has.",
            ),
            Flaw::Unclear => ("The grader cannot tell which side the last words name.", ""),
        };
        self.ending(game, &expected, &text::quoted(words), message, hint)
    }
}

/// A last move that was never drawn leaves the final board unknown, if the computer moved after it.
pub fn is_judgeable(game: &Game) -> bool {
    let is_drawn = game
        .replies
        .last()
        .is_some_and(|reply| reply.before_last_board > 0)
        || game
            .turns
            .last()
            .is_some_and(|turn| !turn.is_blurred && turn.after != turn.before);
    is_drawn || game.humans == 2 || game.board.is_over()
}

pub fn flaw(verdicts: &Verdicts<Colour>, game: &Game) -> Option<Flaw> {
    let (winner, words) = (game.board.leader(), game.last_words());
    let unusual = verdicts.unusual(words);
    match (winner, verdicts.hear(words, Some(winner))) {
        (_, heard) if heard == winner.into() && !is_mislabelled(verdicts.names(), &unusual) => {
            wrong_counts(verdicts.names(), game, &unusual)
        }
        (_, Heard::Unclear)
            if winner.is_none() && verdicts.names().read(&unusual) != Claim::Nothing =>
        {
            Some(Flaw::UnannouncedTie)
        }
        (_, Heard::Unclear) => {
            wrong_counts(verdicts.names(), game, &unusual).or(Some(Flaw::Unclear))
        }
        // A result that rests on a miscount is that miscount's doing.
        _ if wrong_counts(verdicts.names(), game, &unusual) == Some(Flaw::WrongCounts) => {
            Some(Flaw::WrongCounts)
        }
        (None, _) => Some(Flaw::UnannouncedTie),
        (_, Heard::Winner(_)) => Some(Flaw::WrongWinner),
        (_, Heard::Tie | Heard::Both) => Some(Flaw::WinCalledTie),
        (_, Heard::Either)
            if verdicts.names().read(&unusual) != Claim::Nothing
                && verdicts.names().read(&unusual) != Claim::Unnamed =>
        {
            Some(Flaw::WrongWinner)
        }
        // Names that differ only in a number read alike.
        (_, Heard::Either) if unusual.iter().flat_map(|line| text::numbers(line)).count() > 2 => {
            Some(Flaw::Unclear)
        }
        (_, Heard::Either | Heard::Nothing) => Some(Flaw::NoWinner),
    }
}

/// Whether a name is followed by the other side's piece in brackets, as in "Ada(O) won" when Ada is B.
fn is_mislabelled(names: &Names<Colour>, lines: &[String]) -> bool {
    let sure = |word: Option<&String>| {
        names
            .side_of(word?)
            .filter(|(_, is_sure)| *is_sure)
            .map(|(side, _)| side)
    };
    let mut brackets = lines.iter().flat_map(|line| {
        line.match_indices('(')
            .map(move |(at, _)| line.split_at(at))
    });
    brackets.any(|(before, after)| {
        let is_lone_piece =
            after.chars().nth(2) == Some(')') && before.trim_end().ends_with(char::is_alphanumeric);
        let (name, piece) = (
            sure(text::words(before).last()),
            sure(text::words(after).first()),
        );
        is_lone_piece && name.is_some() && piece.is_some() && name != piece
    })
}
