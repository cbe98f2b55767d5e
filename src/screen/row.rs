//! Tells a row of a board from any other line.

use super::Glyph;
use super::view::View;

/// These may stand beside a cell, to mark a piece, the last move or the winning line.
const BRACKETS: &str = "[](){}<>*";

/// What one row of the board looks like.
#[derive(Debug, Clone)]
pub(super) struct RowPattern {
    pub view: View,
    pub first: usize,
    pub step: usize,
    pub columns: usize,
    /// Everything that has been seen in a cell.
    pub symbols: Vec<Glyph>,
    /// What may stand between two cells, by its distance from the one on the left.
    pub gaps: Vec<Vec<char>>,
    /// What may stand left of the first cell, with labels masked.
    pub margins: Vec<Vec<char>>,
    /// Whether a line with another margin is no row, whatever follows it.
    pub strict_margin: bool,
    /// Whether free cells may hold what is typed for them.
    pub has_keys: bool,
}

impl RowPattern {
    pub fn cells<'a>(&'a self, line: &'a [Glyph]) -> impl Iterator<Item = Glyph> + 'a {
        (0..self.columns).map(|column| self.view.symbol(line, self.first + column * self.step))
    }

    pub fn margin<'a>(&'a self, line: &'a [Glyph]) -> impl Iterator<Item = char> + 'a {
        let masked = |letter: char| {
            if letter.is_alphanumeric() {
                '#'
            } else {
                letter
            }
        };
        (0..self.first).map(move |x| masked(self.view.symbol(line, x).letter))
    }

    pub fn last(&self) -> usize {
        self.first + (self.columns - 1) * self.step
    }

    fn knows(&self, cell: Glyph) -> bool {
        self.symbols.iter().any(|symbol| symbol.is_like(cell))
    }

    /// A board that has keys marks each legal move with a number or a letter, unlike any of its symbols.
    pub fn is_key(&self, glyph: Glyph) -> bool {
        let is_digit = |it: &Glyph| it.letter.is_ascii_digit();
        self.has_keys
            && glyph.letter.is_ascii_alphanumeric()
            && !self.symbols.contains(&glyph)
            && !(is_digit(&glyph) && self.symbols.iter().any(is_digit))
    }

    /// Whether `x` lies in a piece that is one symbol several times over, such as `RRR`.
    fn is_in_a_wide_piece(&self, line: &[Glyph], x: usize) -> bool {
        let symbol = self.view.symbol(line, x);
        let is_same = |x: &usize| self.view.symbol(line, *x) == symbol;
        if symbol == Glyph::BLANK || !self.symbols.contains(&symbol) {
            return false;
        }
        let start = (0..x).rev().take_while(is_same).last().unwrap_or(x);
        let piece = start..x + (x..).take_while(is_same).count();
        let is_cell = |x: usize| x >= self.first && (x - self.first).is_multiple_of(self.step);
        piece.len() < self.step && piece.into_iter().any(is_cell)
    }

    pub fn body_fits(&self, line: &[Glyph]) -> bool {
        let gap_fits = |x: usize| {
            let offset = (x - self.first) % self.step;
            offset == 0 || {
                let letter = self.view.symbol(line, x).letter;
                let beside_cell = offset == 1 || offset == self.step - 1;
                self.gaps[offset].contains(&letter)
                    || (beside_cell && BRACKETS.contains(letter))
                    || (beside_cell && self.has_keys && letter.is_ascii_digit())
                    || self.is_in_a_wide_piece(line, x)
            }
        };
        if !(self.first..self.last()).all(gap_fits) {
            return false;
        }
        // A few strange symbols are hints or highlights. Many are a header or a sentence.
        let (mut known, mut strange) = (0, Vec::new());
        for cell in self.cells(line) {
            if self.knows(cell) {
                known += 1;
            } else if !strange.contains(&cell) {
                strange.push(cell);
            }
        }
        let is_word = self.step == 1 && strange.iter().any(|cell| cell.letter.is_alphanumeric());
        let are_keys = known > 0 && strange.iter().all(|&cell| self.is_key(cell));
        are_keys || known * 4 >= self.columns && strange.len() <= 2 && !is_word
    }

    /// Whether `line` is a row with no strange symbol in it.
    pub fn fits_exactly(&self, line: &[Glyph]) -> bool {
        self.fits(line) && self.cells(line).all(|cell| self.knows(cell))
    }

    pub fn fits(&self, line: &[Glyph]) -> bool {
        // A wide piece in the first cell reaches into the margin, as it does into any other gap.
        let is_of_a_piece = |x: usize, seen: char| {
            let offset = (x + self.step).checked_sub(self.first);
            offset.is_some_and(|at| {
                let is_near = at * 2 > self.step || at > 0 && seen != '#';
                is_near && self.gaps[at].len() > 1 && self.gaps[at].contains(&seen)
            })
        };
        let is_margin = |margin: &Vec<char>| {
            let mut pairs = self.margin(line).zip(margin).enumerate();
            pairs.all(|(x, (seen, &known))| {
                seen == known
                    || is_of_a_piece(x, seen)
                    || (x + 1 == self.first && known == ' ' && BRACKETS.contains(seen))
                    || (x + 1 == self.first && self.has_keys && seen == '#')
            })
        };
        let has_margin = || self.margins.iter().any(is_margin);
        let has_ink = || !is_blank(line.get(self.first..).unwrap_or_default());
        self.body_fits(line) && (has_margin() || (!self.strict_margin && has_ink()))
    }
}

pub(super) fn is_blank(line: &[Glyph]) -> bool {
    line.iter()
        .all(|glyph| glyph.is_blank() && glyph.colour <= 0xff)
}
