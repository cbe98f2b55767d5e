//! Judges the result that ends a game against the last board shown.

use std::collections::{BTreeMap, BTreeSet};

use super::{Inquiry, known_end};
use crate::games::othello::plan::passing::Passing;
use crate::games::othello::plan::piece_counts;
use crate::games::othello::{MODES, RESULTS, WHOLE_GAMES, words};
use crate::referee::judge::{
    Endings, Fault, Finding, Heard, Names, Sheet, Sighting, common, faults,
};
use crate::referee::learn::IdleMove;
use crate::referee::play::{Basis, Deed, Log, Stop, Turn};
use crate::referee::talk::offers;
use crate::reference::othello::Discs;
use crate::reference::{Outcome, Side};
use crate::words::{numbers, template};

impl Inquiry<'_> {
    /// Whether a game reached its result. A crash after that is another item's concern.
    pub(super) fn has_result(&self, log: &Log, endings: &Endings) -> bool {
        log.stop == Stop::Over
            || (log.breakdown().is_some_and(|ending| ending.is_crash())
                && endings.announce(log, log.last_words()))
    }

    /// Three trials: a win for each side, and a tie.
    pub(super) fn results(&self, sheet: &mut Sheet, endings: &Endings) {
        // Where the players are not who they should be, the grader does not know whose name is whose.
        let knows_players = !sheet.has_fault_under(MODES);
        let has_whole_games = self.logs().any(|(_, log)| {
            self.has_result(log, endings) && log.board.is_over() && self.is_long(log)
        });
        let mut judged: Vec<(usize, &Log, Option<&'static Fault>)> = (self.logs())
            .filter(|(_, log)| self.has_result(log, endings))
            .map(|(index, log)| (index, log, self.flaw(log, endings, knows_players)))
            // An undrawn last move may have flipped wrongly, and an early end has its own finding, so such
            // games can only bear a result out.
            .filter(|(_, log, flaw)| {
                let is_right = flaw.is_none_or(|it| it.code == words::MISSING_COUNTS.code);
                let is_known = self.is_judgeable(log)
                    || (known_end(log) == Basis::Inferred && (is_right || has_its_counts(log)));
                // A game that was cut short is no tie, and did not end at the right moment.
                let is_cut_short = !log.board.is_over() && !self.is_long(log);
                let is_unclear = flaw.is_some_and(|it| it.code == faults::UNCLEAR_RESULT.code);
                let is_excused = has_whole_games && self.has_ended_early(log)
                    || is_cut_short && (is_unclear || log.board.result() == Outcome::Tie);
                is_known && !(flaw.is_some() && is_excused)
            })
            .collect();
        let is_so =
            |flaw: Option<&Fault>, fault: &Fault| flaw.is_some_and(|flaw| flaw.code == fault.code);
        // Where most results give no counts, the numbers in the others are something else.
        let count = |fault| judged.iter().filter(|it| is_so(it.2, fault)).count();
        if count(&words::MISSING_COUNTS) > count(&words::WRONG_COUNTS) {
            judged.retain(|it| !is_so(it.2, &words::WRONG_COUNTS));
        }
        let wins = || {
            judged
                .iter()
                .filter(|(_, log, _)| log.board.result() != Outcome::Tie)
        };
        // A game that ends too early may have its result all the same.
        let is_ever_told = (self.logs()).any(|(_, log)| {
            self.has_ended_early(log) && matches!(endings.hear(log, None), Heard::Result(_))
        });
        let is_always_silent = wins().count() > 0
            && !is_ever_told
            && wins().all(|(_, log, flaw)| {
                is_so(*flaw, &faults::WINNER_NOT_NAMED)
                    && numbers(&endings.telling(log).concat()).len() < 2
            });
        let templates = |log: &Log| endings.telling(log).into_iter().map(|it| template(&it));
        let nameless = wins().filter(|(.., flaw)| {
            is_so(*flaw, &faults::WINNER_NOT_NAMED) || is_so(*flaw, &faults::SAME_WORDS_FOR_BOTH)
        });
        let nameless = Vec::from_iter(nameless.map(|(_, log, _)| *log));
        let nameless_words = BTreeSet::from_iter(nameless.iter().copied().flat_map(templates));
        let ends_namelessly = |log: &Log| {
            is_always_silent
                || !nameless.is_empty() && templates(log).all(|it| nameless_words.contains(&it))
        };
        let miscounts = judged
            .iter()
            .any(|(.., flaw)| is_so(*flaw, &words::WRONG_COUNTS));
        let mut outcomes: BTreeMap<Outcome, bool> = BTreeMap::new();
        for &(index, log, flaw) in &judged {
            let outcome = log.board.result();
            let is_cleared = judged.iter().any(|(_, other, flaw)| {
                other.board.result() == outcome && !flaw.is_some_and(|flaw| flaw.severity.is_none())
            });
            let fault = flaw.filter(|flaw| flaw.severity.is_some() || !is_cleared);
            if log.request.is_none() {
                *outcomes.entry(outcome).or_insert(true) &= fault.is_none();
            }
            // A miscount explains the wrong results that follow from it. Wins that name nobody explain a
            // tie that ends in their words.
            let is_echo = |fault: &&Fault| {
                (miscounts
                    && fault.code != words::WRONG_COUNTS.code
                    && fault.code != words::WINNER_MISLABELLED.code)
                    || (outcome == Outcome::Tie && ends_namelessly(log))
            };
            if let Some(fault) = fault.filter(|fault| !is_echo(fault)) {
                let counts = match is_so(Some(fault), &words::WRONG_COUNTS) {
                    true => piece_counts(&log.board).to_vec(),
                    false => Vec::new(),
                };
                let sighting = Sighting::end(index)
                    .counting(counts)
                    .should(self.should_say(log))
                    .did(endings.quote(log));
                let fault = if is_always_silent {
                    &faults::NEVER_NAMES_A_WINNER
                } else {
                    fault
                };
                let hint = match [&faults::WRONG_WINNER, &faults::WIN_CALLED_TIE].contains(&fault) {
                    true => words::COUNTS_DECIDE,
                    false => fault.hint,
                };
                let finding = Finding::new(fault, RESULTS, [sighting]).hinting(hint);
                sheet.add(finding.with(["side"]).failing(1));
            }
        }
        sheet.pass(
            RESULTS,
            self.size,
            outcomes.values().filter(|&&is_right| is_right).count(),
        );
        if is_always_silent {
            sheet.add_general(
                Finding::new(&words::DOES_NOT_WORK, WHOLE_GAMES, [])
                    .with(["no game that was played named its winner"])
                    .failing(self.played.games.len()),
            );
        }
        // What another bug, or a slow program, has put out of reach is left out. Only the rest needs a person.
        let is_hampered = self.has_flip_faults()
            || self.played.passing == Passing::Impossible
            || self.campaign.unplayed > 0
            || !self.closed_edges.is_empty()
            || self.logs().any(|(_, log)| {
                log.breakdown().is_some()
                    || self.has_ended_early(log)
                    || log.turns.iter().any(|turn| turn.deed == Deed::Meddled)
                    || self.campaign.mode(log).legend.hides_cells()
                    || self.campaign.mode(log).idle_move == IdleMove::KeepsItsPiece
            });
        let finals: BTreeSet<usize> = judged
            .iter()
            .map(|(_, log, _)| log.board.count(Side::First))
            .collect();
        if (1..3).contains(&outcomes.len()) && !is_hampered && finals.len() > 2 {
            let missing = if outcomes.contains_key(&Outcome::Tie) {
                "a win for each side"
            } else {
                "a tie"
            };
            sheet.add_general(
                Finding::new(&faults::NOT_REACHED, RESULTS, [])
                    .with([missing])
                    .failing(3 - outcomes.len()),
            );
        }
    }

    fn should_say(&self, log: &Log) -> String {
        let counts = piece_counts(&log.board);
        let result = match log.board.result() {
            Outcome::Win(side) => format!(
                "{} wins, by {} to {}.",
                self.campaign.mode(log).legend.letter(side),
                counts[side as usize],
                counts[side.other() as usize]
            ),
            Outcome::Tie => format!("It is a tie, with {} each.", counts[0]),
        };
        match log.board.is_over() {
            true => result,
            false => format!("If the game ends on this board: {result}"),
        }
    }

    fn flaw(&self, log: &Log, endings: &Endings, knows_players: bool) -> Option<&'static Fault> {
        let (outcome, lines, names) =
            (log.board.result(), endings.telling(log), endings.names(log));
        let counts = wrong_counts(&names, log, &lines);
        if counts.is_some_and(|fault| fault.code == words::WRONG_COUNTS.code) {
            return counts;
        } else if knows_players
            && self.campaign.mode(log).oddity.is_none()
            && is_mislabelled(&names, &lines)
        {
            return Some(&words::WINNER_MISLABELLED);
        }
        match (outcome, endings.hear(log, Some(outcome))) {
            (_, heard) if heard == Heard::Result(outcome) => counts,
            // Two computers may go by one name.
            (_, Heard::SameForBoth) if self.campaign.mode(log).humans == 0 => {
                Some(&faults::UNCLEAR_RESULT)
            }
            (Outcome::Win(side), heard) => common::wrong_verdict(heard, side),
            (Outcome::Tie, Heard::Unclear) => Some(&faults::UNCLEAR_RESULT),
            (Outcome::Tie, _) => Some(&words::UNANNOUNCED_TIE),
        }
    }
}

/// Compares the counts that a result gives with the board.
fn wrong_counts(names: &Names, log: &Log, lines: &[String]) -> Option<&'static Fault> {
    let ([black, orange], area) = (piece_counts(&log.board), log.board.area());
    // A line of many numbers is a board's header. One with a fraction, a unit, or a number far beyond any count,
    // gives a time, a share or a date.
    let is_no_count = |line: &&String| {
        let is_point = |three: &[u8]| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9']);
        let numbers = numbers(line);
        let has_unit = crate::words::words(line).iter().any(|it| it == "ms");
        (has_unit
            || line.as_bytes().windows(3).any(is_point)
            || numbers.iter().any(|&it| it > 10 * area))
            && !(numbers.contains(&black) && numbers.contains(&orange))
    };
    let stated = |lines: &[String]| {
        lines
            .iter()
            .filter(|line| !is_no_count(line))
            .map(|line| numbers(line))
            .filter(|numbers| numbers.len() < log.board.rows())
            .flatten()
            .collect::<Vec<_>>()
    };
    let has_both = |numbers: &[usize]| numbers.contains(&black) && numbers.contains(&orange);
    let given = stated(lines);
    if has_both(&given) {
        let are_swapped = black != orange && names.scores(lines) == Some([orange, black]);
        return are_swapped.then_some(&words::WRONG_COUNTS);
    }
    // In tournaments the free squares go to the winner.
    let awarded = [area - black.min(orange), black.min(orange)];
    if black != orange && awarded.iter().all(|it| given.contains(it)) {
        return None;
    }
    let turns = log.turns.len();
    let harmless = [
        black,
        orange,
        black.abs_diff(orange),
        black + orange,
        area - black - orange,
        area,
        area - 4,
        turns,
        turns + 1,
        black + orange - 4,
    ];
    // A menu may follow the result.
    let is_choice = |line: &String| !offers::menu_number(line).is_empty();
    let has_menu = lines.iter().filter(|line| is_choice(line)).count() > 1;
    let statements: Vec<String> = lines
        .iter()
        .take_while(|line| !(has_menu && is_choice(line)))
        .filter(|line| !line.trim_end().ends_with([':', '?', '>']))
        .cloned()
        .collect();
    let mut claimed = stated(&statements);
    // The last round's squares may be named among the last words.
    let squares = log.turns.iter().rev().filter_map(Turn::placed).take(2);
    for index in squares.flat_map(|it| [it.row, it.column]) {
        let names_it = |&it: &usize| it == index || it == index + 1;
        if let Some(at) = claimed.iter().position(names_it) {
            claimed.remove(at);
        }
    }
    let strange = claimed
        .iter()
        .filter(|&number| !harmless.contains(number) && (4..=2 * area).contains(number))
        .count();
    match () {
        _ if has_both(&stated(log.last_words())) && claimed.len() < 2 => None,
        _ if strange > 0 && claimed.len() > 1 => Some(&words::WRONG_COUNTS),
        _ if has_both(&stated(log.last_words())) || black == orange => None,
        _ if claimed.iter().filter(|&&number| number > 2).count() > 1 => Some(&words::WRONG_COUNTS),
        _ => Some(&words::MISSING_COUNTS),
    }
}

/// Whether a name is followed by the other side's piece in brackets, as in "Ada(O) won" when Ada is B.
fn is_mislabelled(names: &Names, lines: &[String]) -> bool {
    let mut brackets = lines.iter().flat_map(|line| {
        line.match_indices('(')
            .map(move |(at, _)| line.split_at(at))
    });
    brackets.any(|(before, after)| {
        let is_lone_piece =
            after.chars().nth(2) == Some(')') && before.trim_end().ends_with(char::is_alphanumeric);
        let sides = crate::words::words(before)
            .last()
            .and_then(|name| names.surely(name))
            .zip(
                crate::words::words(after)
                    .first()
                    .and_then(|piece| names.surely(piece)),
            );
        is_lone_piece && sides.is_some_and(|(name, piece)| name != piece)
    })
}

/// Whether the last words bear out a board that was not drawn.
fn has_its_counts(log: &Log) -> bool {
    let stated = numbers(&log.last_words().join(" "));
    let counts = piece_counts(&log.board);
    counts[0] != counts[1]
        && counts
            .iter()
            .all(|it| *it > log.board.rows() && stated.contains(it))
}
