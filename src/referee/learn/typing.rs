//! How a move is typed.

use crate::reference::{Board, Cell};

/// The numbers of a move as they are typed. A move of one number has only the first.
pub type Numbers = (i32, i32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    Column,
    /// The cells are numbered, row after row.
    Index,
    /// A row and a column, with this between them, or each on a line of its own.
    Pair(Option<&'static str>),
}

/// How numbers are spelt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Form {
    pub parts: Parts,
    /// Which numbers are letters, and the letter that stands for 1.
    pub letter: Option<([bool; 2], u8)>,
}

impl Form {
    /// The likeliest first. Letters are typed only in the `cases` that the program shows, since most
    /// programs loop on one.
    pub fn candidates(falls: bool, is_small: bool, cases: &[u8]) -> Vec<Self> {
        let pairs = [None, Some(" "), Some(","), Some("")].map(Parts::Pair);
        let parts = match (falls, is_small) {
            (true, _) => vec![Parts::Column],
            (_, true) => [&[Parts::Index][..], &pairs].concat(),
            _ => pairs.to_vec(),
        };
        let mut forms: Vec<Self> = parts
            .iter()
            .map(|&parts| Self {
                parts,
                letter: None,
            })
            .collect();
        for &first in cases {
            for &parts in parts
                .iter()
                .rev()
                .filter(|&&parts| parts != Parts::Pair(Some(",")))
            {
                let ways = if matches!(parts, Parts::Pair(_)) {
                    3
                } else {
                    1
                };
                forms.extend(
                    [[true, false], [false, true], [true, true]]
                        .into_iter()
                        .take(ways)
                        .map(|at| Self {
                            parts,
                            letter: Some((at, first)),
                        }),
                );
            }
        }
        forms
    }

    pub fn spell(self, place: usize, number: i32) -> String {
        match self.letter {
            Some((at, first)) if at[place] => {
                char::from((i32::from(first) + number - 1).clamp(33, 126) as u8).to_string()
            }
            _ => number.to_string(),
        }
    }

    pub fn lines(self, (one, two): Numbers) -> Vec<String> {
        match self.parts {
            Parts::Column | Parts::Index => vec![self.spell(0, one)],
            Parts::Pair(None) => vec![self.spell(0, one), self.spell(1, two)],
            Parts::Pair(Some(joint)) => vec![[self.spell(0, one), self.spell(1, two)].join(joint)],
        }
    }

    /// Every way that this form's numbers may name cells, the likeliest first.
    pub fn typings(self) -> Vec<Typing> {
        let firsts: &[(i32, i32)] = match self.parts {
            Parts::Pair(_) => &[(0, 0), (1, 1), (0, 1), (1, 0)],
            _ => &[(1, 1), (0, 0)],
        };
        let with = |is_swapped| {
            firsts.iter().map(move |&first| Typing {
                form: self,
                first,
                is_swapped,
            })
        };
        with(false).chain(with(true)).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Typing {
    pub form: Form,
    /// The numbers of the first row and of the first column.
    pub first: (i32, i32),
    /// The column comes before the row or, where pieces fall, columns count from the right.
    pub is_swapped: bool,
}

impl Typing {
    /// What is typed for a row and a column from 0, which may be off the board.
    pub fn numbers(self, board: &Board, row: i32, column: i32) -> Numbers {
        let (rows, columns) = (board.rows() as i32, board.columns() as i32);
        match (self.form.parts, self.is_swapped) {
            (Parts::Column, false) => (column + self.first.1, 0),
            (Parts::Column, true) => (columns - 1 - column + self.first.1, 0),
            (Parts::Index, false) => (row * columns + column + self.first.0, 0),
            (Parts::Index, true) => (column * rows + row + self.first.0, 0),
            (Parts::Pair(_), false) => (row + self.first.0, column + self.first.1),
            (Parts::Pair(_), true) => (column + self.first.1, row + self.first.0),
        }
    }

    pub fn lines(self, board: &Board, row: i32, column: i32) -> Vec<String> {
        self.form.lines(self.numbers(board, row, column))
    }

    pub fn lines_for(self, board: &Board, cell: Cell) -> Vec<String> {
        self.lines(board, cell.row as i32, cell.column as i32)
    }

    /// The free cell that `numbers` would put a piece on.
    pub fn target(self, board: &Board, numbers: Numbers) -> Option<Cell> {
        let is_named =
            |cell: &Cell| self.numbers(board, cell.row as i32, cell.column as i32) == numbers;
        match self.form.parts {
            Parts::Column => (0..board.columns())
                .filter_map(|column| board.landing(column))
                .find(is_named),
            _ => board.free().find(is_named),
        }
    }

    /// Whether a row and a column are typed on lines of their own.
    pub fn has_two_lines(self) -> bool {
        self.form.parts == Parts::Pair(None)
    }

    pub fn row_label(self, row: i32) -> String {
        self.form
            .spell(usize::from(self.is_swapped), row + self.first.0)
    }

    pub fn column_label(self, board: &Board, column: i32) -> String {
        match self.form.parts {
            Parts::Pair(_) => self
                .form
                .spell(usize::from(!self.is_swapped), column + self.first.1),
            _ => self.lines(board, 0, column).concat(),
        }
    }

    /// A cell, in the program's own numbering.
    pub fn name(self, board: &Board, cell: Cell) -> String {
        let column = self.column_label(board, cell.column as i32);
        match self.form.parts {
            Parts::Column => format!("column {column}"),
            Parts::Index => format!("cell {}", self.lines_for(board, cell).concat()),
            Parts::Pair(_) => format!("row {}, column {column}", self.row_label(cell.row as i32)),
        }
    }
}
