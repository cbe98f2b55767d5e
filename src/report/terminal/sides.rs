//! `expected` and `actual` next to each other, or one above the other if they do not fit.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::look::{DIM, GREEN, Look, RED};
use crate::report::diff::{self, Line, Row, Span};
use crate::screen::printable;

const HEADINGS: [&str; 2] = ["Expected", "Your program"];
const STYLES: [Style; 2] = [GREEN, RED];
const INDENT: &str = "  ";
const GAP: usize = 3;

/// A line as it is printed, with a column of margin on its left.
#[derive(Default)]
struct Drawn {
    text: String,
    width: usize,
    /// The line of `^` to print below it, if any.
    carets: Option<Box<Drawn>>,
}

pub fn sides(look: Look, expected: &str, actual: &str) -> String {
    match (expected.is_empty(), actual.is_empty()) {
        (true, true) => String::new(),
        (true, false) => alone(look, "What happened", actual),
        (false, true) => alone(look, HEADINGS[0], expected),
        (false, false) => compared(look, &diff::compare(expected, actual)),
    }
}

fn alone(look: Look, heading: &str, text: &str) -> String {
    let mut block = format!("{INDENT} {}\n", look.paint(DIM, heading));
    for line in printable(text).lines() {
        block += format!("{INDENT}   {line}").trim_end();
        block.push('\n');
    }
    block
}

fn compared(look: Look, rows: &[Row]) -> String {
    let whole = draw(look, rows);
    let board_rows = rows.iter().take_while(|row| is_board_row(row)).count();
    let lines = beside(look, &whole).unwrap_or_else(|| {
        // A long sentence under the boards need not part them.
        let (boards, rest) = rows.split_at(board_rows);
        match beside(look, &draw(look, boards)).filter(|_| board_rows > 1) {
            Some(boards) => [boards, stacked(&draw(look, rest))].join(&String::new()),
            None => stacked(&whole),
        }
    });
    let indented = lines.iter().map(|line| format!("{INDENT}{line}"));
    indented
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

fn draw(look: Look, rows: &[Row]) -> Vec<[Option<Drawn>; 2]> {
    let headings = HEADINGS.map(|heading| {
        Some(Drawn {
            text: format!(" {}", look.paint(DIM, heading)),
            width: heading.len() + 1,
            carets: None,
        })
    });
    let rows = rows.iter().map(|row| draw_row(look, row));
    [headings].into_iter().chain(rows).collect()
}

fn column(rows: &[[Option<Drawn>; 2]], side: usize) -> impl Iterator<Item = &Drawn> {
    rows.iter().filter_map(move |row| row[side].as_ref())
}

/// `None` if the two sides do not fit in the window.
fn beside(look: Look, rows: &[[Option<Drawn>; 2]]) -> Option<Vec<String>> {
    let widest = |side| column(rows, side).map(|line| line.width).max().unwrap_or(0);
    let left_width = widest(0) + GAP;
    if INDENT.len() + left_width + widest(1) > look.width() {
        return None;
    }
    let blank = Drawn::default();
    let mut lines = Vec::new();
    for row in rows {
        let texts = [row[0].as_ref(), row[1].as_ref()];
        let carets = texts.map(|line| line.and_then(|line| line.carets.as_deref()));
        for pair in [texts, carets] {
            if pair.iter().any(Option::is_some) {
                let [left, right] = pair.map(|line| line.unwrap_or(&blank));
                let padding = " ".repeat(left_width - left.width);
                lines.push(format!("{}{padding}{}", left.text, right.text));
            }
        }
    }
    Some(lines)
}

fn stacked(rows: &[[Option<Drawn>; 2]]) -> Vec<String> {
    let blocks = [0, 1].map(|side| {
        let lines = column(rows, side).flat_map(|line| [Some(line), line.carets.as_deref()]);
        let texts = lines.flatten().map(|line| line.text.clone());
        texts.collect::<Vec<_>>()
    });
    blocks.join(&String::new())
}

fn draw_row(look: Look, row: &Row) -> [Option<Drawn>; 2] {
    let mark = if is_board_row(row) {
        bracketed
    } else {
        underlined
    };
    [0, 1].map(|side| Some(mark(look, STYLES[side], row[side].as_ref()?)))
}

fn is_board_row(row: &Row) -> bool {
    matches!(row, [Some(left), Some(right)] if is_cells(left) && is_cells(right))
}

/// Whether a line is a board's row: short cells, with a space around each one that is marked.
fn is_cells(line: &Line) -> bool {
    let text = diff::text_of(line);
    let cells: Vec<_> = text.split_whitespace().collect();
    let fits = |pair: &[Span]| match pair[0].differs {
        true => pair[1].text.starts_with(' '),
        false => pair[0].text.ends_with(' '),
    };
    let has_piece = |span: &Span| !span.differs || !span.text.trim().is_empty();
    cells.len() > 2
        && cells.iter().all(|cell| cell.width() <= 2)
        && line.windows(2).all(fits)
        && line.iter().all(has_piece)
}

/// Brackets take the place of the spaces around a cell, so the board keeps its shape.
fn bracketed(look: Look, style: Style, line: &Line) -> Drawn {
    let mut text = String::from(" ");
    let mut after_bracket = false;
    for span in line {
        if span.differs {
            text.pop();
            text += &look.paint(style, &format!("[{}]", span.text));
        } else {
            text += &span.text[usize::from(after_bracket)..];
        }
        after_bracket = span.differs;
    }
    Drawn {
        text,
        width: 1 + diff::text_of(line).width() + usize::from(after_bracket),
        carets: None,
    }
}

fn underlined(look: Look, style: Style, line: &Line) -> Drawn {
    let (mut text, mut carets) = (String::from(" "), String::from(" "));
    for span in line {
        let width = span.text.width();
        if span.differs {
            text += &look.paint(style, &span.text);
            carets += &look.paint(style, &"^".repeat(width));
        } else {
            text += &span.text;
            carets += &" ".repeat(width);
        }
    }
    let width = 1 + line.iter().map(|span| span.text.width()).sum::<usize>();
    let carets = line.iter().any(|span| span.differs).then(|| {
        Box::new(Drawn {
            text: carets,
            width,
            carets: None,
        })
    });
    Drawn {
        text,
        width,
        carets,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_cell_is_bracketed_without_moving_its_neighbours() {
        let shown = sides(Look::PLAIN, ". . .\nX O X", "O . .\nX O .");
        let lines: Vec<_> = shown.lines().collect();
        assert_eq!(
            lines,
            [
                "   Expected    Your program",
                "  [.]. .      [O]. .",
                "   X O[X]      X O[.]"
            ]
        );
    }

    #[test]
    fn sides_too_wide_for_the_window_are_stacked() {
        let narrow = Look {
            colour: false,
            columns: Some(40),
        };
        let shown = sides(
            narrow,
            "The total of the dice is 12",
            "The total of the dice is 7",
        );
        let lines: Vec<_> = shown.lines().collect();
        assert_eq!(
            lines,
            [
                "   Expected",
                "   The total of the dice is 12",
                "                            ^^",
                "",
                "   Your program",
                "   The total of the dice is 7",
                "                            ^"
            ]
        );
    }

    #[test]
    fn boards_stay_side_by_side_above_sentences_that_are_too_long() {
        let board = |sentence: &str| format!(". . .\nX X X\n{}", sentence.repeat(12));
        let shown = sides(Look::PLAIN, &board("It ends. "), &board("It goes on. "));
        assert!(
            shown.contains("\n   X X X       X X X\n\n   Expected\n   It ends."),
            "{shown}"
        );
    }

    proptest::proptest! {
        #[test]
        fn any_two_texts_are_drawn_without_control_characters(
            expected in "[ .XO棋é\u{301}\t\n\r\x1b]{0,24}",
            actual in "[ .XO棋é\u{301}\t\n\r\x1b]{0,24}",
        ) {
            let shown = sides(Look::PLAIN, &expected, &actual);
            proptest::prop_assert!(!shown.contains(['\r', '\x1b']));
        }
    }
}
