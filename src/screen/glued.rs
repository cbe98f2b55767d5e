//! Finds a board's top row at the end of a line of text, where a newline was forgotten.

use super::row::RowPattern;
use super::{Glyph, Screen};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GluedRow {
    /// What stands before the row.
    pub text: String,
    /// The row, as it would look on a line of its own.
    pub row: Vec<Glyph>,
}

impl GluedRow {
    /// The row that ends `line`, if it is just like the row `below` but for its cells and its label.
    pub(super) fn find(pattern: &RowPattern, line: &[Glyph], below: &[Glyph]) -> Option<Self> {
        let (ink, ink_below) = (ink(line), ink(below));
        // The last cells of the two may differ in width.
        let shifted = |slack: isize| {
            let start = ink.last()?.checked_sub(*ink_below.last()?)?;
            let start = start
                .checked_add_signed(slack)
                .filter(|&it| it < line.len())?;
            Some((start, line[start..].to_vec()))
        };
        // Text before a tab changes the tab's width.
        let respaced = || {
            let own = &ink[ink.len().checked_sub(ink_below.len())?..];
            let mut row = below.to_vec();
            for (&from, &to) in own.iter().zip(&ink_below) {
                row[to] = line[from];
            }
            Some((*own.first()?, row))
        };
        let is_row = |(start, row): &(usize, Vec<Glyph>)| {
            // A rule of dashes ends in what looks like a row of free cells.
            let is_text = |glyph: &Glyph| !glyph.is_blank() && Some(glyph) != line.last();
            line[..*start].iter().any(is_text) && pattern.fits_exactly(&pattern.view.line(row))
        };
        let nearly = [-1, 1, -2, 2]
            .into_iter()
            .filter(|it: &isize| it.unsigned_abs() + 1 < pattern.step);
        let mut rows = [shifted(0), respaced()]
            .into_iter()
            .chain(nearly.map(shifted));
        let (start, row) = rows.find_map(|row| row.filter(is_row))?;
        Some(Self {
            text: Screen::line_text(&line[..start]),
            row,
        })
    }
}

fn ink(line: &[Glyph]) -> Vec<usize> {
    (0..line.len()).filter(|&x| !line[x].is_blank()).collect()
}
