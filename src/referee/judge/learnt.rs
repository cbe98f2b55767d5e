//! Tells how the grader played a program and read its screen.

use crate::referee::learn::Mode;
use crate::referee::play::{Campaign, Log};
use crate::referee::talk::{self, Keys};
use crate::reference::Side;
use crate::screen::MINUS;

pub fn describe(campaign: &Campaign) -> Vec<String> {
    let played = |(index, _): &(usize, &Mode)| {
        campaign.dialect.impasse.is_none()
            && (campaign.logs.iter()).any(|log| log.mode == *index && !log.turns.is_empty())
    };
    let mut modes = Vec::from_iter(campaign.dialect.modes.iter().enumerate().filter(played));
    modes.sort_by_key(|(_, mode)| (mode.size, mode.legend.typing.is_none()));
    let Some(&(_, first)) = modes.first() else {
        return Vec::new();
    };
    // Of the ways into one kind of game, the shortest has the fewest answers that were only refused.
    modes.sort_by_key(|(_, mode)| mode.entry.answers.len());
    let (mut facts, mut kinds) = (Vec::new(), Vec::new());
    for &(index, mode) in modes.iter().filter(|(_, mode)| mode.size == first.size) {
        let logs = Vec::from_iter(campaign.logs.iter().filter(|it| it.mode == index));
        let kind = (mode.call.is_some(), who_played(mode, &logs));
        let is_listed = match mode.humans {
            // Another answer may choose another computer.
            1 => is_detour(mode, &modes),
            _ => kinds.contains(&kind),
        };
        let fact = format!("{}, {}.", way_in(mode, &logs), kind.1);
        if !is_listed && !facts.contains(&fact) {
            facts.push(fact);
            kinds.push(kind);
        }
    }
    let mut outputs = (campaign.logs.iter()).flat_map(|it| it.transcript.exchanges.first());
    if outputs.any(|it| str::from_utf8(&it.output).is_err_and(|it| it.error_len().is_some())) {
        facts.push("The output is not UTF-8. This report reads it as code page 437, so its symbols and words may look different on your screen.".into());
    }
    facts.push(board(first));
    facts.extend(typing(first));
    facts
}

/// Whether the way in comes back to the first menu, and so leads to no other game.
fn is_detour(mode: &Mode, modes: &[(usize, &Mode)]) -> bool {
    let answers = |it: &Mode| Vec::from_iter(it.entry.answers.iter().map(|it| it.text.clone()));
    let own = answers(mode);
    modes.iter().any(|(_, other)| {
        other.humans == mode.humans
            && (1..own.len().saturating_sub(1)).contains(&other.entry.answers.len())
            && own.ends_with(&answers(other))
    })
}

/// What was typed. Whether the program needed each answer is not known.
fn way_in(mode: &Mode, logs: &[&Log]) -> String {
    // The way in has its pauses too, but those between two computers' moves are no part of it.
    let shortest = logs.iter().min_by_key(|it| it.replies[0].exchanges);
    let mut typed = shortest.map_or_else(Vec::new, |it| {
        it.transcript.up_to(it.replies[0].exchanges - 1).inputs()
    });
    typed.dedup_by(|one, two| mode.humans == 0 && one.is_empty() && two.is_empty());
    match (mode.call, typed.is_empty()) {
        (Some(_), _) => "With its own main, which calls a constructor".into(),
        (None, true) => "From the program's start".into(),
        (None, false) => format!("After typing {}", talk::list_typed(&typed)),
    }
}

fn who_played(mode: &Mode, logs: &[&Log]) -> String {
    let mut sides = logs.iter().filter_map(|log| log.human());
    // Where the game goes wrong, the human's side may have been misread.
    let is_sound = logs
        .iter()
        .flat_map(|log| &log.turns)
        .all(|it| it.is_lawful || !mode.rules.flips());
    let human = (mode.human()).filter(|&side| is_sound && sides.all(|it| it == side));
    match (mode.humans, human) {
        _ if mode.oddity.is_some() || mode.is_presumed || mode.breaks_at_once => {
            "the grader typed moves".into()
        }
        (0, _) => "the grader watched the program play both sides".into(),
        (1, Some(side)) => format!(
            "the grader played {} against the program",
            mode.legend.letter(side)
        ),
        (1, None) => "the grader played against the program".into(),
        _ => "the grader played both sides".into(),
    }
}

fn board(mode: &Mode) -> String {
    let legend = &mode.legend;
    let [one, two] = Side::BOTH.map(|side| {
        legend.pieces[side as usize].map_or(
            "one that was not made out in the first moves".into(),
            |piece| match piece.letter {
                MINUS => format!("a negative number, which this report draws as `{MINUS}`"),
                letter => format!("`{letter}`"),
            },
        )
    });
    let pieces = match one == two {
        true => "differ only in colour, so this report draws them as `X` and `O`".to_owned(),
        false => format!("are read as {one} and {two}"),
    };
    let [rows, columns] = legend.drawn_shape();
    let way_up = match () {
        _ if legend.is_sideways => ", lying on its side",
        _ if legend.is_upside_down && mode.rules.falls() => ", with its rows in reverse order",
        _ => "",
    };
    format!(
        "The board is drawn as {rows} rows and {columns} columns{way_up}, and the pieces {pieces}."
    )
}

fn typing(mode: &Mode) -> Option<String> {
    let legend = &mode.legend;
    if let Some(keys) = &mode.entry.keys {
        return Some(match keys {
            Keys::ByPlace(number) => {
                format!("A move is typed as its place in the program's list, from {number}.")
            }
            _ => "A move is typed as the number or letter that the program gives it.".into(),
        });
    }
    let typing = legend.typing?;
    let top = usize::from(legend.is_upside_down) * (legend.blank.rows() - 1);
    // Where pieces fall, a first move can only be on the lowest row.
    let (row, place) = match (mode.rules.falls(), typing.is_by_column()) {
        (true, true) => (top, "The second column from the left"),
        (true, false) => (
            legend.blank.rows() - 1,
            "A first move in the second column from the left",
        ),
        (false, _) => (top, "The second cell of the top row"),
    };
    let lines = typing.lines(&legend.blank, row as i32, 1);
    Some(format!("{place} is typed as `{}`.", lines.join("` then `")))
}
