//! Lines up what was expected with what was seen, and marks where they differ.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::boards;
use crate::screen::printable;

/// Beyond this many lines or words, a search for the best alignment would be slow.
const SEARCH_LIMIT: usize = 2000;

/// A stretch of a line.
#[derive(Debug, Clone, PartialEq)]
pub struct Span {
    pub text: String,
    pub differs: bool,
}

pub type Line = Vec<Span>;

/// The expected line and the actual one. `None` where a side has no such line.
pub type Row = [Option<Line>; 2];

pub fn compare(expected: &str, actual: &str) -> Vec<Row> {
    let (expected, actual) = (shown(expected), shown(actual));
    let (Some(left), Some(right)) = (boards::captioned(&expected), boards::captioned(&actual))
    else {
        return align(
            &Vec::from_iter(expected.lines()),
            &Vec::from_iter(actual.lines()),
        );
    };
    // The captions are two remarks, not two versions of one.
    let caption =
        |at: usize| [&left.1, &right.1].map(|side| side.get(at).map(|line| join([(*line, false)])));
    let mut rows = align(&left.0, &right.0);
    rows.extend((0..left.1.len().max(right.1.len())).map(caption));
    rows
}

fn align(left: &[&str], right: &[&str]) -> Vec<Row> {
    // A board has many equal rows, and a search may pair the wrong ones.
    let in_place = pair_in_place(left, right);
    if left.len().max(right.len()) > SEARCH_LIMIT {
        return in_place;
    }
    let searched: Vec<_> = capture_diff_slices(Algorithm::Myers, left, right)
        .iter()
        .flat_map(|step| pair_in_place(&left[step.old_range()], &right[step.new_range()]))
        .collect();
    if marked(&searched) < marked(&in_place) {
        searched
    } else {
        in_place
    }
}

pub fn text_of(line: &[Span]) -> String {
    line.iter().map(|span| span.text.as_str()).collect()
}

fn shown(text: &str) -> String {
    printable(text).replace('\t', "    ")
}

fn marked(rows: &[Row]) -> usize {
    let spans = rows.iter().flatten().flatten().flatten();
    let differing = spans.filter(|span| span.differs);
    differing.map(|span| span.text.len()).sum()
}

fn pair_in_place(left: &[&str], right: &[&str]) -> Vec<Row> {
    let row = |index: usize| match (left.get(index), right.get(index)) {
        (Some(left), Some(right)) => compare_lines(left, right).map(Some),
        // A blank line that the other side lacks still needs something to mark.
        (left, right) => [left, right]
            .map(|line| line.map(|text| join([(if text.is_empty() { " " } else { *text }, true)]))),
    };
    (0..left.len().max(right.len())).map(row).collect()
}

fn compare_lines(left: &str, right: &str) -> [Line; 2] {
    let sides = [words(left), words(right)];
    let [old, new] = &sides;
    let mut differs = [vec![true; old.len()], vec![true; new.len()]];
    if old.len() == new.len() {
        let unequal: Vec<_> = old.iter().zip(new).map(|(old, new)| old != new).collect();
        differs = [unequal.clone(), unequal];
    } else if old.len().max(new.len()) <= SEARCH_LIMIT {
        let steps = capture_diff_slices(Algorithm::Myers, old, new);
        for step in steps.iter().filter(|step| step.tag() == DiffTag::Equal) {
            differs[0][step.old_range()].fill(false);
            differs[1][step.new_range()].fill(false);
        }
    }
    [0, 1].map(|side| {
        let (words, differs) = (&sides[side], &differs[side]);
        // The space between two marked words is marked too, so that they read as one change.
        let bridges = |at: usize| {
            words[at] == " " && at > 0 && differs[at - 1] && differs.get(at + 1) == Some(&true)
        };
        join((0..words.len()).map(|at| (words[at], differs[at] || bridges(at))))
    })
}

/// Runs of letters and digits, and every other character on its own.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let run = rest.find(|letter: char| !letter.is_alphanumeric());
        let (word, tail) = rest.split_at(run.unwrap_or(rest.len()).max(first.len_utf8()));
        words.push(word);
        rest = tail;
    }
    words
}

pub fn join<'a>(pieces: impl IntoIterator<Item = (&'a str, bool)>) -> Line {
    let mut line = Line::new();
    for (text, differs) in pieces {
        match line.last_mut() {
            Some(last) if last.differs == differs => last.text += text,
            _ => line.push(Span {
                text: text.into(),
                differs,
            }),
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marks(expected: &str, actual: &str) -> [Vec<String>; 2] {
        let rows = compare(expected, actual);
        [0, 1].map(|side| {
            let spans = rows.iter().filter_map(|row| row[side].clone()).flatten();
            let differing = spans.filter(|span| span.differs);
            differing.map(|span| span.text).collect()
        })
    }

    #[test]
    fn a_piece_in_the_wrong_row_marks_two_cells_and_not_two_rows() {
        let found = marks(". . .\n. . .\n. X .", ". . .\n. X .\n. . .");
        assert_eq!(found, [[".", "X"], ["X", "."]]);
    }

    #[test]
    fn the_captions_of_two_boards_are_not_compared() {
        let board = |piece, caption| format!(". . . .\n. . . .\n. {piece} . .\n1 2 3 4\n{caption}");
        let found = marks(
            &board("p", "The player wins."),
            &board("c", "It asked for a move."),
        );
        assert_eq!(found, [["p"], ["c"]]);
    }

    #[test]
    fn a_missing_line_does_not_mark_the_lines_after_it() {
        let found = marks("one\ntwo\nthree\nfour", "one\nthree\nfour");
        assert_eq!(found, [vec!["two"], vec![]]);
    }

    #[test]
    fn only_the_changed_words_of_a_sentence_are_marked() {
        let found = marks("Total: 12 points", "Total: 13 points in all");
        assert_eq!(found, [vec!["12"], vec!["13", " in all"]]);
    }
}
