//! Finds a known position in a single screen, for a program that may never draw a second board.

use std::collections::{BTreeMap, BTreeSet};

use super::row::RowPattern;
use super::view::{View, is_wall};
use super::{Glyph, Layout, Screen, Shape};

const MAX_LINES: usize = 80;
const MAX_LEFT: usize = 40;
const MAX_STEP: usize = 16;
const MAX_LINE_STEP: usize = 6;

/// Evenly spaced places on a screen.
#[derive(Clone, Copy)]
struct Lattice {
    top: usize,
    left: usize,
    line_step: usize,
    step: usize,
}

/// What a picture has in one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Empty,
    /// A piece of this kind.
    Piece(usize),
    /// It is free, and may hold a number or a letter of its own.
    Open,
}

/// The layouts in which `screen` shows `cells`, which are in row order.
pub fn layouts_showing(screen: &Screen, shape: Shape, cells: &[Content]) -> Vec<Layout> {
    let mut found = Vec::new();
    // Where pieces are narrower or wider than free cells, only the walls tell which cell is which.
    let has_walls =
        |line: &&Vec<Glyph>| line.iter().filter(|it| is_wall(it)).count() > shape.columns;
    let last_walls = (screen.lines.iter().filter(has_walls)).map(|it| it.iter().rposition(is_wall));
    if BTreeSet::from_iter(last_walls).len() > 1 {
        let lines = screen.lines.iter().map(|it| View::FIELDS.line(it).into());
        let fields = Screen {
            lines: lines.collect(),
        };
        found = on_lattices(&fields, shape, cells);
        found
            .iter_mut()
            .for_each(|it| it.pattern.view = View::FIELDS);
    }
    let all = on_lattices(screen, shape, cells).into_iter().chain(found);
    all.map(|it| it.anchored(screen, cells)).collect()
}

fn on_lattices(screen: &Screen, shape: Shape, cells: &[Content]) -> Vec<Layout> {
    let mut found = Vec::new();
    for line_step in 1..=MAX_LINE_STEP {
        let height = (shape.rows - 1) * line_step;
        for top in 0..screen.lines.len().min(MAX_LINES).saturating_sub(height) {
            for (left, step) in
                (0..MAX_LEFT).flat_map(|left| (1..=MAX_STEP).map(move |step| (left, step)))
            {
                let lattice = Lattice {
                    top,
                    left,
                    line_step,
                    step,
                };
                if let Some((symbols, has_keys)) = lattice.symbols(screen, shape, cells) {
                    found.push(lattice.layout(screen, shape, symbols, has_keys));
                }
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    // A second board may have the keys, and a layout that allows for them reads both.
    found.sort_by_key(|layout| !layout.pattern.has_keys);
    found.truncate(4);
    found
}

impl Lattice {
    /// `None` beyond the end of a line.
    fn at(self, screen: &Screen, row: isize, column: isize) -> Option<Glyph> {
        let line = screen
            .lines
            .get(self.top.checked_add_signed(row * self.line_step as isize)?)?;
        let x = self.left.checked_add_signed(column * self.step as isize)?;
        (x < line.len()).then(|| View::PLAIN.symbol(line, x))
    }

    /// The symbol for each kind of cell, the empty one first, and whether open cells hold keys.
    fn symbols(
        self,
        screen: &Screen,
        shape: Shape,
        cells: &[Content],
    ) -> Option<(Vec<Glyph>, bool)> {
        let (rows, columns) = (shape.rows as isize, shape.columns as isize);
        let (mut symbols, mut keys) = (BTreeMap::new(), Vec::new());
        for (index, kind) in (0..).zip(cells) {
            let glyph = self.at(screen, index / columns, index % columns)?;
            if *kind == Content::Open {
                keys.push(glyph);
                continue;
            }
            let is_taken = symbols
                .iter()
                .any(|(other, &symbol)| other != kind && symbol == glyph);
            if is_taken || *symbols.entry(*kind).or_insert(glyph) != glyph {
                return None;
            }
        }
        // An empty board has no landmark, so it must end on every side just where it should.
        let empty = symbols.get(&Content::Empty).copied();
        keys.retain(|&key| Some(key) != empty);
        let is_key = |(at, key): (usize, &Glyph)| {
            let mut others = symbols.values().chain(&keys[..at]);
            key.letter.is_ascii_alphanumeric() && !others.any(|other| other.is_like(*key))
        };
        if keys.len() == 1 || !keys.iter().enumerate().all(is_key) {
            return None;
        }
        let goes_on = [-1, rows]
            .iter()
            .any(|&row| (0..columns).all(|column| self.at(screen, row, column) == empty))
            || [-1, columns]
                .iter()
                .any(|&column| (0..rows).all(|row| self.at(screen, row, column) == empty));
        (symbols.len() > 1 || !goes_on).then(|| (symbols.into_values().collect(), !keys.is_empty()))
    }

    fn layout(self, screen: &Screen, shape: Shape, symbols: Vec<Glyph>, has_keys: bool) -> Layout {
        let lines = || {
            screen.lines[self.top..]
                .iter()
                .step_by(self.line_step)
                .take(shape.rows)
        };
        let mut gaps = vec![Vec::new(); self.step];
        for (line, x) in
            lines().flat_map(|line| (0..(shape.columns - 1) * self.step).map(move |x| (line, x)))
        {
            let (gap, letter) = (
                &mut gaps[x % self.step],
                View::PLAIN.symbol(line, self.left + x).letter,
            );
            if !gap.contains(&letter) {
                gap.push(letter);
            }
        }
        let empty = symbols[0];
        let mut pattern = RowPattern {
            view: View::PLAIN,
            first: self.left,
            step: self.step,
            columns: shape.columns,
            symbols,
            gaps,
            margins: Vec::new(),
            strict_margin: true,
            has_keys,
        };
        pattern.margins = lines().map(|line| pattern.margin(line).collect()).collect();
        pattern.margins.dedup();
        let mut layout = Layout {
            slack: 0,
            pattern,
            line_step: self.line_step,
            rows: shape.rows,
            empty,
            filler: Vec::new(),
            anchors: Vec::new(),
            foot: None,
        };
        // Labels tell rows from the lines between them.
        if !layout.pattern.margins.iter().all(|it| it.contains(&'#')) {
            layout.learn_filler(std::slice::from_ref(screen));
        }
        layout
    }
}

impl Layout {
    /// A grid that comes with the picture, and has none of its pieces, is no board but one of hints.
    fn anchored(self, screen: &Screen, cells: &[Content]) -> Self {
        let is_piece = |&at: &usize| matches!(cells[at], Content::Piece(_));
        let anchored = Self {
            anchors: (0..cells.len()).filter(is_piece).collect(),
            ..self.clone()
        };
        match anchored.read(screen).grids.len() < self.read(screen).grids.len() {
            true => anchored,
            false => self,
        }
    }
}
