//! Finds boards in plain text, well enough to page through a game. No grade depends on it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const FEWEST_ROWS: usize = 3;

/// A row of a board repeats a few symbols, and a word does not.
pub fn is_row(line: &str) -> bool {
    let mut words = line.split(|letter: char| !letter.is_alphabetic());
    let is_word = |word: &str| word.chars().collect::<BTreeSet<_>>().len() > 2;
    line.trim().chars().count() > 2 && !words.any(is_word)
}

/// The lines of each board.
pub fn find(lines: &[&str]) -> Vec<Range<usize>> {
    let runs = |is_inside: &dyn Fn(&str) -> bool| {
        let (mut runs, mut start) = (Vec::new(), 0);
        for run in lines.chunk_by(|one, other| is_inside(one) == is_inside(other)) {
            if run.iter().filter(|line| is_row(line)).count() >= FEWEST_ROWS {
                runs.extend(unglued(run, start));
            }
            start += run.len();
        }
        runs
    };
    let found = runs(&is_row);
    match found.is_empty() {
        // Some programs leave a blank line between rows.
        true => runs(&|line| is_row(line) || line.trim().is_empty()),
        false => found,
    }
}

/// Boards with nothing between them each begin with the same heading.
fn unglued(run: &[&str], start: usize) -> Vec<Range<usize>> {
    let repeats = |height: &usize| {
        run.len().is_multiple_of(*height) && run.iter().step_by(*height).all(|line| *line == run[0])
    };
    let second = (FEWEST_ROWS..run.len()).find(|&at| run[at] == run[0]);
    let height = second
        .filter(|_| is_heading(run[0]))
        .filter(repeats)
        .unwrap_or(run.len());
    let starts = (start..start + run.len()).step_by(height);
    starts.map(|top| top..top + height).collect()
}

/// `0 1 2 3` or `a b c d`
fn is_heading(line: &str) -> bool {
    let labels = line.split(|letter: char| !letter.is_alphanumeric());
    let labels: Vec<&str> = labels.filter(|label| !label.is_empty()).collect();
    let distinct = labels.iter().collect::<BTreeSet<_>>().len();
    is_row(line) && labels.len() > 3 && distinct == labels.len()
}

/// A finding's board, and the sentence under it. `None` for any other text.
pub fn captioned(text: &str) -> Option<(Vec<&str>, Vec<&str>)> {
    let mut lines: Vec<&str> = text.lines().collect();
    let caption = lines.split_off(lines.iter().take_while(|line| is_row(line)).count());
    let headings = lines.iter().filter(|line| is_heading(line)).count();
    (lines.len() > FEWEST_ROWS && headings == 1 && caption.len() <= 2).then_some((lines, caption))
}

/// Whether `drawn`, in a program's own layout and symbols, has the pieces of a finding's `board`.
pub fn shows(drawn: &[&str], board: &[&str]) -> bool {
    let mut own = counts_by_row(drawn);
    let mut pieces = counts_by_row(board);
    pieces.retain(|symbol, _| symbol.is_alphabetic());
    let mut claim = |counts: &Vec<usize>| {
        let symbol = own
            .iter()
            .find(|(_, own)| *own == counts)
            .map(|(symbol, _)| *symbol);
        symbol.and_then(|symbol| own.remove(&symbol)).is_some()
    };
    !pieces.is_empty() && pieces.values().all(&mut claim)
}

/// For each symbol, how often it stands in each row that has it.
fn counts_by_row(lines: &[&str]) -> BTreeMap<char, Vec<usize>> {
    let mut all: BTreeMap<char, Vec<usize>> = BTreeMap::new();
    for line in lines.iter().filter(|line| !is_heading(line)) {
        for symbol in line.chars().collect::<BTreeSet<_>>() {
            all.entry(symbol)
                .or_default()
                .push(line.matches(symbol).count());
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "  0 1 2 3\n0 _ _ _ _\n1 _ B B _\n2 _ O B _\n3 _ _ _ _";

    fn lines(text: &str) -> Vec<&str> {
        text.lines().collect()
    }

    #[test]
    fn boards_are_parted_by_words_by_blank_lines_or_by_nothing() {
        for (between, second) in [("\nBlack plays 1, 2\n", 6), ("\n\n", 6), ("\n", 5)] {
            let game = [BOARD, BOARD].join(between);
            assert_eq!(
                find(&lines(&game)),
                [0..5, second..second + 5],
                "{between:?}"
            );
        }
        assert_eq!(find(&lines(&BOARD.replace('\n', "\n\n"))).len(), 1);
        assert!(find(&["Enter a number:", "The total is 12", "Goodbye"]).is_empty());
    }

    #[test]
    fn a_board_is_known_in_another_layout() {
        let drawn = "  a b c d\n|.|.|.|.|\n|.|b|b|.|\n|.|w|b|.|\n|.|.|.|.|";
        assert!(shows(&lines(drawn), &lines(BOARD)));
        assert!(!shows(
            &lines(&drawn.replace("|b|b|", "|b|w|")),
            &lines(BOARD)
        ));
    }

    #[test]
    fn only_a_board_has_a_caption() {
        let text = format!("{BOARD}\nIt is a tie.");
        assert_eq!(captioned(&text), Some((lines(BOARD), vec!["It is a tie."])));
        assert_eq!(
            captioned("1 2 3 4\n2 4 6 8\n3 6 9 12\n4 8 12 16\nTotal: 100"),
            None
        );
    }
}
