//! Tells whether some answers have led into a game, by trying first moves.

use super::probe::Alphabet;
use super::steering;
use crate::error::Result;
use crate::process::{Ending, Launch};
use crate::referee::entry::Entry;
use crate::referee::table::Said;
use crate::referee::{Brief, text};
use crate::reference::connectn::Rules;

/// How much is overlooked in a program's first moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Strict,
    /// The first column may be refused, and the bottom row not drawn. A menu could pass this test.
    Lenient,
}

pub fn launch(brief: &Brief) -> Launch {
    Launch {
        seed: brief.seed,
        ..Launch::default()
    }
}

/// The reply to the last of `typed`, with the computer steered towards `column`.
pub fn reply_to(brief: &Brief, entry: &Entry, typed: &[&str], column: usize) -> Result<Said> {
    brief.arena.play(|pace| {
        let (mut table, mut said) = entry.enter(pace, launch(brief))?;
        for line in typed {
            if said.ending.is_none() {
                said = table.say(line, &steering::choosing(column, 6, 5))?;
            }
        }
        Ok(said)
    })
}

fn is_n(rules: &Rules, answer: &str) -> bool {
    rules.n.iter().any(|n| n.to_string() == answer)
}

/// How columns are typed, if `said` asks for one: two different moves must draw two different boards.
pub fn alphabet(
    brief: &Brief,
    rules: &Rules,
    entry: &Entry,
    said: &Said,
    test: Test,
) -> Result<Option<Alphabet>> {
    let has_n = entry.answers.iter().any(|answer| is_n(rules, &answer.text));
    if said.ending.is_some() || (!has_n && text::drawing(&said.screen).is_empty()) {
        return Ok(None);
    }
    let (first, stacked) = match test {
        Test::Strict => (1, 1),
        Test::Lenient => (2, 2),
    };
    // Letters are typed only where the program speaks of them, since most programs loop on one.
    let letters = text::letter_cases(&said.screen)
        .into_iter()
        .map(Alphabet::Letters);
    for alphabet in [Alphabet::Numbers].into_iter().chain(letters) {
        let mut replies = Vec::new();
        for number in first..5 {
            let label = alphabet.spell(number);
            let reply = reply_to(
                brief,
                entry,
                &vec![label.as_str(); stacked],
                (number + 2) % 6,
            )?;
            // A crash may be one column's alone.
            if !text::drawing(&reply.screen).is_empty() {
                replies.push(reply);
            } else if !reply.ending.is_some_and(Ending::is_crash) {
                break;
            }
            if let [one, two] = &replies[..] {
                let (one, two) = (text::drawing(&one.screen), text::drawing(&two.screen));
                if one != two && one.len().abs_diff(two.len()) <= usize::from(has_n) {
                    return Ok(Some(alphabet));
                }
                break;
            }
        }
    }
    Ok(None)
}

/// `entry` without a value of N that was only refused, which shows in the game starting without it.
pub fn without_refused_n<'a>(
    brief: &Brief,
    rules: &Rules,
    entry: &Entry<'a>,
    test: Test,
) -> Result<Entry<'a>> {
    for (at, pair) in entry.answers.windows(2).enumerate() {
        if pair[0] == pair[1] || !pair.iter().all(|answer| is_n(rules, &answer.text)) {
            continue;
        }
        let mut shorter = entry.clone();
        shorter.answers.remove(at);
        let said = reply_to(brief, &shorter, &[], 0)?;
        if alphabet(brief, rules, &shorter, &said, test)?.is_some() {
            return without_refused_n(brief, rules, &shorter, test);
        }
    }
    Ok(entry.clone())
}
