//! Turns a grid as drawn into a board, and a board into the picture that findings show.

use crate::reference::connectn::{Board, Cell, Rules, Side};
use crate::screen::{Glyph, Grid, Layout};

#[derive(Debug, Clone)]
pub struct Reader {
    pub layout: Layout,
    pub human: Glyph,
    /// `None` if the computer has not been seen to move.
    pub computer: Option<Glyph>,
    pub is_upside_down: bool,
    /// Lines under the bottom row that look like empty rows.
    pub floor: usize,
    /// Columns on the left that the program has but does not draw.
    pub hidden_left: usize,
    /// The same for rows at the bottom.
    pub hidden_below: usize,
}

impl Reader {
    pub fn visible_rows(&self) -> usize {
        self.layout.rows() - self.floor
    }

    pub fn draws(&self, cell: Cell) -> bool {
        let columns = self.hidden_left..self.hidden_left + self.layout.columns();
        let rows = self.hidden_below..self.hidden_below + self.visible_rows();
        columns.contains(&cell.column) && rows.contains(&cell.row)
    }

    /// The round of a probe in which `side`'s first column shows.
    pub fn first_seen(&self, side: Side) -> usize {
        match (self.hidden_below, side) {
            (0, _) => 1,
            (_, Side::Human) => 2,
            (_, Side::Computer) => 3,
        }
    }

    /// Cells that are not drawn, or are hidden by a highlight, are taken to be as `assumed`.
    pub fn board(&self, grid: &Grid, assumed: &Board) -> Board {
        let mut board = assumed.clone();
        for cell in assumed.cells() {
            match self.glyph(grid, cell) {
                Some(glyph) if glyph == self.layout.empty() => board.set(cell, None),
                Some(glyph) if glyph == self.human => board.set(cell, Some(Side::Human)),
                Some(glyph) if self.computer.is_some_and(|piece| piece.is_like(glyph)) => {
                    board.set(cell, Some(Side::Computer));
                }
                Some(glyph) if glyph.is_like(self.human) => board.set(cell, Some(Side::Human)),
                _ => {}
            }
        }
        board
    }

    fn glyph(&self, grid: &Grid, cell: Cell) -> Option<Glyph> {
        let column = cell
            .column
            .checked_sub(self.hidden_left)
            .filter(|&column| column < grid.columns)?;
        let height = (cell.row + self.floor)
            .checked_sub(self.hidden_below)
            .filter(|&height| height < grid.rows)?;
        Some(grid.get(
            if self.is_upside_down {
                height
            } else {
                grid.rows - 1 - height
            },
            column,
        ))
    }
}

/// The board over the labels that the program takes for its columns, and then `caption`.
pub fn picture(rules: &Rules, board: &Board, labels: &[String], caption: &str) -> String {
    let width = labels.iter().map(String::len).max().unwrap_or(1);
    let line = |cells: Vec<String>| {
        cells
            .iter()
            .map(|cell| format!("{cell:>width$}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let row = |row| {
        let letter = |column| {
            board
                .get(Cell { row, column })
                .map_or('.', |side| rules.letter(side))
        };
        line(
            (0..board.columns())
                .map(|column| letter(column).to_string())
                .collect(),
        )
    };
    let mut lines: Vec<String> = (0..board.rows()).rev().map(row).collect();
    lines.push(line(labels.to_vec()));
    lines.extend((!caption.is_empty()).then(|| caption.to_owned()));
    lines.join("\n")
}
