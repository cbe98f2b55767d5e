//! How a program's screens and its inputs stand for boards and moves.

use super::typing::{Form, Parts, Typing};
use crate::referee::Rules;
use crate::reference::{Board, Cell, Side};
use crate::screen::{Glyph, Grid, Layout, Screen};

/// A board as it was drawn. Some cells may be left out, or hidden by a highlight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sight {
    /// Unknown cells are empty here.
    pub board: Board,
    unknown: [u16; Board::MAX_SIDE],
}

impl Sight {
    pub fn whole(board: Board) -> Self {
        Self {
            board,
            unknown: Default::default(),
        }
    }

    pub fn knows(&self, cell: Cell) -> bool {
        self.unknown[cell.row] >> cell.column & 1 == 0
    }

    pub fn is_partial(&self) -> bool {
        self.unknown != [0; Board::MAX_SIDE]
    }

    /// The board, with what is unknown taken from `assumed`.
    pub fn over(&self, assumed: &Board) -> Board {
        let mut board = self.board;
        if self.is_partial() {
            for cell in board.cells().filter(|&cell| !self.knows(cell)) {
                board.set(cell, assumed.get(cell));
            }
        }
        board
    }

    pub fn shows(&self, board: &Board) -> bool {
        self.over(board) == *board
    }

    /// The cells that are free on `before`, and hold a piece here.
    pub fn added_to(&self, before: &Board) -> Vec<Cell> {
        before
            .free()
            .filter(|&cell| self.board.get(cell).is_some())
            .collect()
    }
}

#[derive(Debug, Clone)]
pub struct Legend {
    pub layout: Layout,
    /// An empty board of the size that the program plays on.
    pub blank: Board,
    /// Where the board's corner lies in the grid that is drawn. Negative if an edge is left out.
    pub corner: (isize, isize),
    pub is_upside_down: bool,
    /// Each of the board's columns is drawn as a line.
    pub is_sideways: bool,
    /// `None` for a side that has not been seen to move.
    pub pieces: [Option<Glyph>; 2],
    /// All that has stood for a free cell: its symbol, numbers, hints.
    pub empties: Vec<Glyph>,
    /// `None` if no human has played.
    pub typing: Option<Typing>,
}

impl Legend {
    pub fn starts(&self, rules: &dyn Rules) -> Vec<Board> {
        if rules.flips() {
            rules.starts()
        } else {
            vec![self.blank]
        }
    }

    /// The row and the column of the grid at which `cell` is drawn.
    fn place(&self, cell: Cell) -> Option<(usize, usize)> {
        let row = if self.is_upside_down {
            self.blank.rows() - 1 - cell.row
        } else {
            cell.row
        };
        let (row, column) = (
            row.checked_add_signed(self.corner.0)?,
            cell.column.checked_add_signed(self.corner.1)?,
        );
        let (row, column) = if self.is_sideways {
            (column, row)
        } else {
            (row, column)
        };
        (row < self.layout.rows() && column < self.layout.columns()).then_some((row, column))
    }

    pub fn glyph(&self, grid: &Grid, cell: Cell) -> Option<Glyph> {
        self.place(cell).map(|(row, column)| grid.get(row, column))
    }

    pub fn draws(&self, cell: Cell) -> bool {
        self.place(cell).is_some()
    }

    /// How many of the board's rows and columns are drawn.
    pub fn drawn_shape(&self) -> [usize; 2] {
        let drawn = || self.blank.cells().filter(|&cell| self.draws(cell));
        let first = drawn().next().unwrap_or_default();
        [
            drawn().filter(|cell| cell.column == first.column).count(),
            drawn().filter(|cell| cell.row == first.row).count(),
        ]
    }

    pub fn hides_cells(&self) -> bool {
        self.drawn_shape() != [self.blank.rows(), self.blank.columns()]
    }

    pub fn sight(&self, grid: &Grid) -> Sight {
        let mut sight = Sight::whole(self.blank);
        let owner = |is_its: &dyn Fn(Glyph) -> bool| {
            Side::BOTH
                .into_iter()
                .find(|&side| self.pieces[side as usize].is_some_and(is_its))
        };
        for cell in self.blank.cells() {
            let glyph = self.glyph(grid, cell);
            if glyph.is_some_and(|glyph| self.empties.contains(&glyph) || self.layout.is_key(glyph))
            {
                continue;
            }
            match glyph
                .filter(|&it| !self.may_be_number(cell, it))
                .and_then(|glyph| {
                    owner(&|piece| piece == glyph).or_else(|| owner(&|piece| piece.is_like(glyph)))
                }) {
                Some(side) => sight.board.set(cell, Some(side)),
                None => sight.unknown[cell.row] |= 1 << cell.column,
            }
        }
        sight
    }

    /// On a board that is numbered from 0, the piece `0` cannot be told from the first cell's number.
    fn may_be_number(&self, cell: Cell, glyph: Glyph) -> bool {
        let is_from_zero = |it: Typing| it.form.parts == Parts::Index && it.first.0 == 0;
        (glyph.letter, cell) == ('0', Cell::default())
            && self.typing.is_some_and(is_from_zero)
            && self.empties.iter().any(|it| it.letter.is_ascii_digit())
    }

    /// Whether `glyph`, as it stands anywhere on a screen, is drawn as `side`'s piece is.
    pub fn is_piece_of(&self, side: Side, glyph: Glyph) -> bool {
        self.pieces[side as usize] == Some(self.layout.symbol(glyph))
    }

    pub fn is_piece(&self, glyph: Glyph) -> bool {
        Side::BOTH.iter().any(|&side| self.is_piece_of(side, glyph))
    }

    pub fn sights(&self, screen: &Screen) -> Vec<Sight> {
        self.layout
            .read(screen)
            .grids
            .iter()
            .map(|grid| self.sight(grid))
            .collect()
    }

    /// What findings call each side: its own symbol, if that tells the two apart.
    pub fn letter(&self, side: Side) -> char {
        match self.pieces.map(|piece| {
            piece
                .map(|glyph| glyph.letter)
                .filter(|&letter| letter != ' ')
        }) {
            [Some(one), Some(two)] if one != two => [one, two][side as usize],
            [Some(one), None] if side == Side::First => one,
            _ => ['X', 'O'][side as usize],
        }
    }

    /// The numbering of findings: the program's own, if it is known.
    pub fn numbering(&self) -> Typing {
        self.typing.unwrap_or(Typing {
            form: Form::of(Parts::Pair(None)),
            first: (0, 0),
            is_swapped: false,
        })
    }

    pub fn name(&self, cell: Cell) -> String {
        self.numbering().name(&self.blank, cell)
    }

    /// A board in a fixed layout, the way up that the program draws it, with the labels that it takes.
    pub fn picture(&self, sight: &Sight) -> String {
        let (board, typing) = (&sight.board, self.numbering());
        let is_pair = matches!(typing.form.parts, Parts::Pair(_));
        let is_own_size =
            (board.rows(), board.columns()) == (self.blank.rows(), self.blank.columns());
        let is_shown = |cell: Cell| !sight.is_partial() || self.draws(cell);
        let columns = || {
            (0..board.columns())
                .filter(|&column| (0..board.rows()).any(|row| is_shown(Cell { row, column })))
        };
        let labels: Vec<String> = columns()
            .map(|column| typing.column_label(board, column as i32))
            .collect();
        let width = labels.iter().map(String::len).max().unwrap_or(1);
        let line = |label: String, cells: Vec<String>| {
            let all = is_pair.then_some(label).into_iter().chain(cells);
            all.map(|text| format!("{text:>width$}"))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let symbol = |cell| match board.get(cell) {
            Some(side) => self.letter(side),
            None if !sight.knows(cell) => '?',
            None if is_pair => '_',
            None => '.',
        };
        let rows =
            (0..board.rows()).filter(|&row| columns().any(|column| is_shown(Cell { row, column })));
        let draw = |row| {
            line(
                typing.row_label(row as i32),
                columns()
                    .map(|column| symbol(Cell { row, column }).to_string())
                    .collect(),
            )
        };
        let mut lines: Vec<String> = rows.map(draw).collect();
        if self.is_upside_down {
            lines.reverse();
        }
        match typing.form.parts {
            Parts::Pair(_) => lines.insert(0, line(" ".into(), labels.clone())),
            Parts::Column if is_own_size => lines.push(line(String::new(), labels.clone())),
            _ => {}
        }
        lines.join("\n")
    }
}
