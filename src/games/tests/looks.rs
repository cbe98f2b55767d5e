//! Boards put together at random from parts that real programs have.

use super::style::pick;
use crate::reference::{Board, Cell};

const EMPTIES: [&str; 24] = [
    " ", " ", " ", ".", "_", "-", "*", "0", "O", "o", "[]", "__", "___", "--", "-1", "None", "·",
    "□", "⚪", "\0", "E", "#", "+", "?",
];
const PIECES: [[&str; 2]; 16] = [
    ["X", "O"],
    ["X", "O"],
    ["x", "o"],
    ["X", "0"],
    ["1", "2"],
    ["1", "2"],
    ["R", "Y"],
    ["B", "W"],
    ["🔴", "🟡"],
    ["●", "○"],
    ["P1", "P2"],
    ["Red", "Blue"],
    ["1", "-1"],
    ["1", "0"],
    ["@", "#"],
    ["*", "+"],
];

#[derive(Debug, Clone, Copy)]
pub struct Look {
    empty: &'static str,
    pub pieces: [&'static str; 2],
    is_padded: bool,
    brackets: [&'static str; 2],
    separator: &'static str,
    has_walls: bool,
    rule: Option<&'static str>,
    /// Above, below, left and right.
    labels: [bool; 4],
}

impl Look {
    /// `None` for a board that a person could not read either.
    pub fn new(mut seed: u64) -> Option<Self> {
        let dice = &mut seed;
        pick(dice, &[()]);
        let look = Self {
            empty: pick(dice, &EMPTIES),
            pieces: pick(dice, &PIECES),
            is_padded: pick(dice, &[true, false]),
            brackets: pick(
                dice,
                &[
                    ["", ""],
                    ["", ""],
                    ["", ""],
                    ["", ""],
                    ["[", "]"],
                    ["(", ")"],
                    ["[ ", " ]"],
                    ["_", "_"],
                    ["'", "'"],
                ],
            ),
            separator: pick(
                dice,
                &[
                    "", " ", " ", "|", " | ", " | ", "\t", ", ", "  ", " || ", " │ ",
                ],
            ),
            has_walls: pick(dice, &[true, false]),
            rule: pick(
                dice,
                &[
                    None,
                    None,
                    None,
                    Some(""),
                    Some("-"),
                    Some("---+"),
                    Some("- "),
                    Some("_"),
                    Some("="),
                ],
            ),
            labels: [(); 4].map(|()| pick(dice, &[true, false, false])),
        };
        let is_bare = look.brackets[0].is_empty() && look.separator.trim().is_empty();
        let is_wide = |cell: &&str| cell.len() > 1;
        let is_crooked = !look.is_padded
            && [look.empty, look.pieces[0], look.pieces[1]]
                .iter()
                .any(is_wide);
        let is_unreadable = look
            .pieces
            .iter()
            .any(|it| it.eq_ignore_ascii_case(look.empty))
            || is_bare && is_crooked && (look.separator.is_empty() || look.empty == " ")
            || is_bare && look.empty == " " && look.separator != " "
            || look.empty == "[]" && !look.brackets[0].is_empty()
            || look.brackets[0] == "_" && look.empty.contains('_');
        (!is_unreadable).then_some(look)
    }

    pub fn draw(&self, board: &Board, origin: usize) -> String {
        use unicode_width::UnicodeWidthStr;
        let widest = [self.empty, self.pieces[0], self.pieces[1]].map(|it| it.width());
        let widest = widest.into_iter().max().unwrap();
        let padded =
            |text: &str| text.to_owned() + &" ".repeat(widest.saturating_sub(text.width()));
        let [open, close] = self.brackets;
        let blank = |text: &str| {
            String::from_iter(text.chars().map(|it| if it == '\t' { it } else { ' ' }))
        };
        let wall = if self.has_walls { self.separator } else { "" };
        let row = |row: usize| {
            let cell = |column| {
                let side = board.get(Cell::at(row, column));
                let text = side.map_or(self.empty, |it| self.pieces[it as usize]);
                let text = if self.is_padded {
                    padded(text)
                } else {
                    text.to_owned()
                };
                format!("{open}{text}{close}")
            };
            let cells = Vec::from_iter((0..board.columns()).map(cell)).join(self.separator);
            let label = |is_shown: bool, text: String| if is_shown { text } else { String::new() };
            let left = label(self.labels[2], format!("{} ", row + origin));
            let right = label(self.labels[3], format!(" {}", row + origin));
            format!("{left}{wall}{cells}{wall}{right}\n")
        };
        let label = |at: usize| blank(open) + &padded(&(at + origin).to_string()) + &blank(close);
        let labels = Vec::from_iter((0..board.columns()).map(label)).join(&blank(self.separator));
        let heading = format!(
            "{}{}{labels}\n",
            if self.labels[2] { "  " } else { "" },
            blank(wall)
        );
        let width = heading.len();
        let rule = self.rule.map_or(String::new(), |it| {
            it.repeat(width / it.len().max(1)) + "\n"
        });
        let rows = Vec::from_iter((0..board.rows()).map(row)).join(&rule);
        let [above, below] = [0, 1].map(|at| if self.labels[at] { &heading[..] } else { "" });
        let outer = if self.has_walls { &rule[..] } else { "" };
        format!("\n{above}{outer}{rows}{outer}{below}")
    }
}
