//! Compares the counts that a result gives with the board.

use super::game::Game;
use super::results::Flaw;
use crate::referee::claim::{Claim, Names};
use crate::referee::text;
use crate::reference::othello::Colour;

pub fn wrong_counts(names: &Names<Colour>, game: &Game, unusual: &[String]) -> Option<Flaw> {
    let [black, orange] = Colour::BOTH.map(|colour| game.board.count(colour));
    let size = game.board.size();
    let numbers = |lines: &[String]| -> Vec<usize> {
        lines
            .iter()
            .map(|line| text::numbers(line))
            .filter(|numbers| numbers.len() < size)
            .flatten()
            .collect()
    };
    let has_both = |numbers: &[usize]| numbers.contains(&black) && numbers.contains(&orange);
    let stated = numbers(unusual);
    if has_both(&stated) {
        return are_swapped(names, unusual, [black, orange]).then_some(Flaw::WrongCounts);
    }
    let turns = game.turns_taken();
    let harmless = [
        black,
        orange,
        black.abs_diff(orange),
        black + orange,
        size * size - black - orange,
        size * size,
        size * size - 4,
        turns,
        turns + 1,
    ];
    let is_in_statement = |line: &&String| {
        !line.trim_end().ends_with([':', '?'])
            || names.read(std::slice::from_ref(line)) != Claim::Nothing
    };
    let claimed = numbers(
        &unusual
            .iter()
            .filter(is_in_statement)
            .cloned()
            .collect::<Vec<_>>(),
    );
    let is_shown_elsewhere = has_both(&numbers(game.last_words()));
    match claimed
        .iter()
        .any(|number| !harmless.contains(number) && *number > 3)
    {
        true => Some(Flaw::WrongCounts),
        false
            if is_shown_elsewhere
                || (black == orange
                    && claimed
                        .iter()
                        .all(|number| harmless.contains(number) || *number <= 3)) =>
        {
            None
        }
        false if claimed.iter().filter(|&&number| number > 2).count() > 1 => {
            Some(Flaw::WrongCounts)
        }
        false => Some(Flaw::NoCounts),
    }
}

/// Whether each side's name is followed by the other side's count.
fn are_swapped(names: &Names<Colour>, lines: &[String], counts: [usize; 2]) -> bool {
    let mut labelled = [None; 2];
    for line in lines {
        let mut side = None;
        for word in text::words(line) {
            match (word.parse::<usize>(), names.side_of(&word)) {
                (Ok(number), _) => drop(
                    side.take()
                        .map(|side: Colour| labelled[side as usize].get_or_insert(number)),
                ),
                (_, Some((named, true))) => side = Some(named),
                _ if [
                    "has", "had", "score", "pieces", "count", "total", "s", "discs",
                ]
                .contains(&word.as_str()) => {}
                _ => side = None,
            }
        }
    }
    counts[0] != counts[1] && labelled == [Some(counts[1]), Some(counts[0])]
}
