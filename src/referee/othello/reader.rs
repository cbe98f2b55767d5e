//! Turns grids into boards and squares into what is typed, as learnt from a few blind games.

use std::collections::BTreeMap;

use super::probe::Probe;
use super::typing::Pair;
use crate::error::Result;
use crate::referee::table::Said;
use crate::reference::othello::{Board, Colour, Rules, Square};
use crate::screen::{self, Glyph, Grid, Layout, Screen, Shape};

#[derive(Debug, Clone)]
pub struct Reader {
    pub layout: Layout,
    pub size: usize,
    pub black: Glyph,
    pub orange: Glyph,
    /// Lines above and columns left of the board that look like part of it.
    margin: (usize, usize),
    pub axes: Axes,
}

/// How the typed numbers relate to the drawn board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Axes {
    pub x_is_column: bool,
    /// The index of the first row and of the first column.
    pub first: (i32, i32),
    pub rows_count_upwards: bool,
}

/// Why the probes leave the board unreadable.
pub enum Unreadable {
    NoBoard,
    TooSmall(Shape),
}

impl Reader {
    pub fn learn(rules: &Rules, probes: &[Probe]) -> Result<Self, Unreadable> {
        let size = rules.size;
        let said = probes.iter().flat_map(|probe| {
            [&probe.opening]
                .into_iter()
                .chain(probe.replies.iter().map(|(_, said)| said))
        });
        let screens: Vec<Screen> = said
            .map(|said| said.screen.clone())
            .filter(|screen| !screen.lines.is_empty())
            .collect();
        let layout = screen::discover(
            &screens,
            Shape {
                rows: size,
                columns: size,
            },
        )
        .ok_or(Unreadable::NoBoard)?;
        let layout = framed(layout, &screens, size).ok_or(Unreadable::NoBoard)?;
        if layout.rows() < size || layout.columns() < size {
            return Err(Unreadable::TooSmall(Shape {
                rows: layout.rows(),
                columns: layout.columns(),
            }));
        }
        let grids: Vec<Grid> = screens
            .iter()
            .flat_map(|screen| layout.read(screen).grids)
            .collect();
        let first = grids.first().ok_or(Unreadable::NoBoard)?;
        let margin = margin(&grids, layout.empty(), size);
        let (black, orange) = pieces(
            rules,
            &grids,
            first.get(margin.0 + size / 2 - 1, margin.1 + size / 2 - 1),
            layout.empty(),
        )
        .ok_or(Unreadable::NoBoard)?;
        let mut reader = Self {
            layout,
            size,
            black,
            orange,
            margin,
            axes: Axes::default(),
        };
        reader.axes = reader.find_axes(probes);
        Ok(reader)
    }

    /// Anything that is no piece, such as a hint or the blank left by a forfeit, is an empty square.
    pub fn board(&self, grid: &Grid) -> Board {
        let mut board = Board::empty(self.size);
        for square in board.squares() {
            let row = if self.axes.rows_count_upwards {
                self.size - 1 - square.row
            } else {
                square.row
            };
            let glyph = grid.get(row + self.margin.0, square.column + self.margin.1);
            let pieces = [(self.black, Colour::Black), (self.orange, Colour::Orange)];
            let exact = pieces.iter().find(|(piece, _)| *piece == glyph);
            let alike = || {
                pieces
                    .iter()
                    .find(|(piece, _)| piece.is_like(glyph) && glyph != self.layout.empty())
            };
            board.set(square, exact.or_else(alike).map(|&(_, colour)| colour));
        }
        board
    }

    pub fn boards(&self, said: &Said) -> Vec<Board> {
        self.layout
            .read(&said.screen)
            .grids
            .iter()
            .map(|grid| self.board(grid))
            .collect()
    }

    /// What is typed for a row and a column, which may be off the board.
    pub fn pair(&self, row: i32, column: i32) -> Pair {
        let (row, column) = (row + self.axes.first.0, column + self.axes.first.1);
        if self.axes.x_is_column {
            (column, row)
        } else {
            (row, column)
        }
    }

    pub fn pair_of(&self, square: Square) -> Pair {
        self.pair(square.row as i32, square.column as i32)
    }

    pub fn piece(&self, colour: Colour) -> Glyph {
        if colour == Colour::Black {
            self.black
        } else {
            self.orange
        }
    }

    /// The board under and beside the indices that the program takes, and then `caption`.
    pub fn picture(&self, rules: &Rules, board: &Board, caption: &str) -> String {
        let index = |at: usize, first: i32| ((at as i32 + first) % 10).to_string();
        let header: Vec<String> = (0..self.size)
            .map(|column| index(column, self.axes.first.1))
            .collect();
        let mut lines = vec![format!("  {}", header.join(" "))];
        for row in 0..self.size {
            let letter = |column| {
                board
                    .get(Square { row, column })
                    .map_or('_', |colour| rules.letter(colour))
            };
            let squares: Vec<String> = (0..self.size)
                .map(|column| letter(column).to_string())
                .collect();
            lines.push(format!(
                "{} {}",
                index(row, self.axes.first.0),
                squares.join(" ")
            ));
        }
        lines.extend((!caption.is_empty()).then(|| caption.to_owned()));
        lines.join("\n")
    }

    /// The axes under which the most typed squares are the ones that got a piece.
    fn find_axes(&mut self, probes: &[Probe]) -> Axes {
        let mut best = (0, Axes::default());
        for rows_count_upwards in [false, true] {
            self.axes = Axes {
                rows_count_upwards,
                ..Axes::default()
            };
            let moves = self.filled_squares(probes);
            for (x_is_column, first) in [(0, 0), (1, 1), (0, 1), (1, 0)]
                .into_iter()
                .flat_map(|first| [(false, first), (true, first)])
            {
                self.axes = Axes {
                    x_is_column,
                    first,
                    rows_count_upwards,
                };
                let hits = moves.iter().filter(|(pair, filled)| {
                    filled.iter().any(|&square| self.pair_of(square) == *pair)
                });
                best = Some((hits.count(), self.axes))
                    .filter(|(hits, _)| *hits > best.0)
                    .unwrap_or(best);
            }
        }
        best.1
    }

    /// Each typed square, with the squares that were filled next. A second try may go astray, so only first tries count.
    fn filled_squares(&self, probes: &[Probe]) -> Vec<(Pair, Vec<Square>)> {
        let mut moves = Vec::new();
        for probe in probes {
            let (mut board, mut is_first_try) = (
                self.boards(&probe.opening)
                    .pop()
                    .or(Some(Board::start(self.size))),
                true,
            );
            for (pair, said) in &probe.replies {
                let next = self.boards(said).pop();
                if let (Some(before), Some(after), true) = (board, next, is_first_try) {
                    moves.push((
                        *pair,
                        before
                            .free_squares()
                            .filter(|&square| after.get(square).is_some())
                            .collect(),
                    ));
                }
                (board, is_first_try) = (next.or(board), next.is_some());
            }
        }
        moves
    }
}

/// Blank squares show nothing until they are played, so the board is taken to surround its first pieces.
fn framed(layout: Layout, screens: &[Screen], size: usize) -> Option<Layout> {
    if layout.is_frameless() {
        return None;
    } else if layout.empty() != Glyph::BLANK || layout.columns() >= size {
        return Some(layout);
    }
    let grid = screens
        .iter()
        .find_map(|screen| layout.read(screen).grids.into_iter().next())?;
    let is_used = |column: &usize| {
        (0..grid.rows)
            .filter(|&row| grid.get(row, *column) != Glyph::BLANK)
            .count()
            > 1
    };
    let left = (size / 2 - 1).checked_sub((0..grid.columns).find(is_used)?)?;
    layout.widened(left, size.checked_sub(layout.columns() + left)?)
}

/// Where a board of `size` lies in a larger grid: around the starting pieces.
fn margin(grids: &[Grid], empty: Glyph, size: usize) -> (usize, usize) {
    let (rows, columns) = (grids[0].rows, grids[0].columns);
    let centre_pieces = |&(top, left): &(usize, usize)| {
        let centre = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(row, column)| (top + size / 2 - 1 + row, left + size / 2 - 1 + column));
        grids
            .iter()
            .flat_map(|grid| centre.map(|(row, column)| grid.get(row, column)))
            .filter(|&glyph| glyph != empty)
            .count()
    };
    let all = (0..=rows - size)
        .rev()
        .flat_map(|top| (0..=columns - size).rev().map(move |left| (top, left)));
    all.max_by_key(centre_pieces).unwrap_or((0, 0))
}

/// The two symbols that stand in the centre. The assignment's letters, or else the start, say which is which.
fn pieces(rules: &Rules, grids: &[Grid], top_left: Glyph, empty: Glyph) -> Option<(Glyph, Glyph)> {
    let mut counts: BTreeMap<Glyph, usize> = BTreeMap::new();
    for grid in grids {
        for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            *counts
                .entry(grid.get((grid.rows - 1) / 2 + row, (grid.columns - 1) / 2 + column))
                .or_default() += 1;
        }
    }
    counts.remove(&empty);
    let mut symbols: Vec<Glyph> = counts.keys().copied().collect();
    symbols.sort_by_key(|symbol| std::cmp::Reverse(counts[symbol]));
    let &[one, two, ..] = &symbols[..] else {
        return None;
    };
    let is = |glyph: Glyph, letter: char| glyph.letter.eq_ignore_ascii_case(&letter);
    let is_swapped = match () {
        _ if one.letter == rules.black || two.letter == rules.orange => {
            one.letter == two.letter && two == top_left
        }
        _ if is(two, rules.black) || is(one, rules.orange) => true,
        _ => !is(one, rules.black) && !is(two, rules.orange) && two == top_left,
    };
    Some(if is_swapped { (two, one) } else { (one, two) })
}
