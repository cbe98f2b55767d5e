//! Reads boards off a screen, once it is known how the program draws them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::glued::GluedRow;
use super::row::{RowPattern, is_blank};
use super::view::{NUMBERED, Spacing};
use super::{Glyph, Screen};
use crate::words;

/// Where a program draws its board's cells.
#[derive(Debug, Clone)]
pub struct Layout {
    pub(super) pattern: RowPattern,
    /// Lines from one row to the next.
    pub(super) line_step: usize,
    /// How many more lines may lie between two rows, where they are unevenly spaced.
    pub(super) slack: usize,
    pub(super) rows: usize,
    pub(super) empty: Glyph,
    /// What stands under the cells on each line between two rows. Empty if that is not known.
    pub(super) filler: Vec<Vec<Glyph>>,
    /// Cells, in row order, that are never all empty on a board. Set if other grids are drawn too.
    pub(super) anchors: Vec<usize>,
    /// Where nothing marks an empty row, how many lines the last row lies above the words that follow.
    pub(super) foot: Option<usize>,
}

/// A board as drawn: row 0 is the top.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    cells: Vec<Glyph>,
    /// The lines of the screen that it spans.
    pub lines: Range<usize>,
    glued_top: Option<GluedRow>,
}

impl Grid {
    pub fn get(&self, row: usize, column: usize) -> Glyph {
        self.cells[row * self.columns + column]
    }

    pub fn cells(&self) -> &[Glyph] {
        &self.cells
    }

    fn glued_at(&self, index: usize) -> Option<&GluedRow> {
        self.glued_top
            .as_ref()
            .filter(|_| index == self.lines.start)
    }

    fn line<'a>(&'a self, screen: &'a Screen, index: usize) -> &'a [Glyph] {
        self.glued_at(index)
            .map_or(&screen.lines[index], |glued| &glued.row)
    }
}

/// A screen, parted into boards and words.
#[derive(Debug, Clone, Default)]
pub struct Page {
    pub grids: Vec<Grid>,
    /// Each line that is not blank and no part of a board, after its place on the screen.
    pub text: Vec<(usize, String)>,
}

impl Page {
    /// The text after the last board, or all of it if there is none.
    pub fn text_below(&self) -> impl Iterator<Item = &String> {
        let end = self.grids.last().map_or(0, |grid| grid.lines.end);
        let below = self.text.iter().filter(move |(line, _)| *line >= end);
        below.map(|(_, text)| text)
    }
}

impl Layout {
    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.pattern.columns
    }

    pub fn empty(&self) -> Glyph {
        self.empty
    }

    /// Whether an empty row is a blank line, which leaves the board's top and bottom unmarked.
    pub fn is_frameless(&self) -> bool {
        self.empty == Glyph::BLANK && self.pattern.fits(&[])
    }

    /// Whether a board is taken to end at its lowest piece, as it does only where pieces fall.
    pub fn ends_at_a_piece(&self) -> bool {
        self.is_frameless() && self.foot.is_none()
    }

    /// Whether something other than blanks parts the cells, and stands before the first.
    pub fn is_walled(&self) -> bool {
        let is_wall = |letter: &char| {
            *letter != ' ' && self.pattern.gaps.iter().any(|gap| gap.contains(letter))
        };
        self.pattern.margins.iter().flatten().any(is_wall)
    }

    /// Adds a symbol that was seen in too few columns to be taken for a piece.
    pub fn admit(&mut self, symbol: Glyph) {
        self.pattern.symbols.push(symbol);
    }

    /// This layout with more columns on each side, if the lines have room for them.
    pub fn widened(&self, left: usize, right: usize) -> Option<Self> {
        let mut wider = self.clone();
        let pattern = &mut wider.pattern;
        pattern.first = pattern.first.checked_sub(left * pattern.step)?;
        pattern.columns += left + right;
        pattern
            .margins
            .iter_mut()
            .for_each(|margin| margin.truncate(pattern.first));
        for line in &mut wider.filler {
            let [first, last] = [line.first(), line.last()].map(|it| *it.unwrap_or(&Glyph::BLANK));
            *line = [vec![first; left], line.clone(), vec![last; right]].concat();
        }
        Some(wider)
    }

    pub fn with_one_more_row(&self) -> Self {
        Self {
            rows: self.rows + 1,
            ..self.clone()
        }
    }

    /// A blank line between two rows can look just like an empty row. What lies between rows that hold
    /// pieces tells the two apart.
    pub(super) fn learn_filler(&mut self, screens: &[Screen]) {
        let mut counts: BTreeMap<Vec<Vec<Glyph>>, usize> = BTreeMap::new();
        for screen in screens.iter().filter(|_| self.line_step > 1) {
            let has_piece = |index: usize| {
                let line = self.pattern.view.line(&screen.lines[index]);
                self.pattern.cells(&line).any(|cell| cell != self.empty)
            };
            for run in self.runs(screen) {
                // Two boards with a sentence between them may be just one step apart.
                let is_within_board = |pair: &&[usize]| {
                    screen.lines[pair[0] + 1..pair[1]]
                        .iter()
                        .all(|line| Glyph::distinct_letters(line) < 3)
                };
                for pair in run
                    .windows(2)
                    .filter(is_within_board)
                    .filter(|pair| pair.iter().any(|&index| has_piece(index)))
                {
                    *counts
                        .entry(self.filler_below(screen, pair[0]))
                        .or_default() += 1;
                }
            }
        }
        let all: usize = counts.values().sum();
        let usual = counts.into_iter().find(|(_, count)| count * 10 >= all * 9);
        self.filler = usual.map(|(filler, _)| filler).unwrap_or_default();
    }

    fn filler_below(&self, screen: &Screen, row: usize) -> Vec<Vec<Glyph>> {
        let under_cells =
            |line: &Vec<Glyph>| self.pattern.cells(&self.pattern.view.line(line)).collect();
        screen.lines[row + 1..row + self.line_step]
            .iter()
            .map(under_cells)
            .collect()
    }

    /// What stands left and right of the cells on each row of `grid`.
    pub fn beside_rows(&self, screen: &Screen, grid: &Grid) -> Vec<[String; 2]> {
        let sides = |index: usize| {
            let line = self.pattern.view.line(grid.line(screen, index));
            let left = &line[..self.pattern.first.min(line.len())];
            let right = line.get(self.pattern.last() + 1..).unwrap_or_default();
            [left, right].map(Screen::line_text)
        };
        grid.lines
            .clone()
            .step_by(self.line_step)
            .map(sides)
            .collect()
    }

    pub fn read(&self, screen: &Screen) -> Page {
        let runs = self.runs(screen);
        let is_torn = runs.iter().any(|run| !self.is_whole(run));
        let mut grids = self.grids_in(screen, runs);
        if is_torn && self.pattern.strict_margin {
            self.mend(screen, &mut grids);
        }
        let words = |(index, line): (usize, &Vec<Glyph>)| {
            if let Some(glued) = grids.iter().find_map(|grid| grid.glued_at(index)) {
                return Some((index, glued.text.clone()));
            }
            let is_row = grids.iter().any(|grid| grid.lines.contains(&index));
            // A panel beside the board may hold the score or whose turn it is.
            let from = match self.pattern.view.spacing {
                _ if !is_row => 0,
                Spacing::Aligned => {
                    let next = self.pattern.last() + 1;
                    next + usize::from(
                        !line.get(next).is_some_and(|it| it.letter.is_alphanumeric()),
                    )
                }
                _ => line.len(),
            };
            let part = line.get(from..).unwrap_or_default();
            let letters = part
                .iter()
                .filter(|glyph| glyph.letter.is_alphabetic())
                .count();
            let has_number = || part.iter().any(|glyph| glyph.letter.is_ascii_digit());
            let is_text = if is_row {
                letters > 1 || (letters > 0 && has_number())
            } else {
                !is_blank(part)
            };
            is_text.then(|| (index, Screen::line_text(part)))
        };
        let text = screen.lines.iter().enumerate().filter_map(words).collect();
        let is_anchored = |grid: &Grid| self.anchors.iter().any(|&at| grid.cells[at] != self.empty);
        grids.retain(|grid| self.anchors.is_empty() || is_anchored(grid));
        Page { grids, text }
    }

    /// Whether a letter or a digit stands next to a cell of `grid`, and so may be part of its symbol.
    pub fn splits_symbols(&self, screen: &Screen, grid: &Grid) -> bool {
        let pattern = &self.pattern;
        let is_split = |index: usize| {
            let line = pattern.view.line(grid.line(screen, index));
            let cells = (pattern.first..=pattern.last()).step_by(pattern.step);
            let beside = cells.flat_map(|x| [x.wrapping_sub(1), x + 1]);
            beside
                .filter_map(|x| line.get(x))
                .any(|it| it.letter.is_alphanumeric())
        };
        pattern.step > 1
            && !pattern.has_keys
            && grid.lines.clone().step_by(self.line_step).any(is_split)
    }

    /// Whether `symbol` is read in the place of several.
    pub fn merges(&self, symbol: Glyph) -> bool {
        self.pattern.view.numbered_from.is_some() && symbol == NUMBERED
    }

    /// The keys on the last board, each with its row and column.
    pub fn keys_on(&self, screen: &Screen) -> Vec<(String, [usize; 2])> {
        let Some(grid) = self.read(screen).grids.pop() else {
            return Vec::new();
        };
        let pattern = &self.pattern;
        let whole_key = |row: usize, column: usize| {
            let index = grid.lines.clone().step_by(self.line_step).nth(row)?;
            let (line, x) = (
                pattern.view.line(grid.line(screen, index)),
                pattern.first + column * pattern.step,
            );
            // A number from 10 up reaches into the gap on one side.
            let has_digit = |x: usize| line.get(x).is_some_and(|it| it.letter.is_ascii_digit());
            let reaches =
                |beside: usize| usize::from(pattern.step > 2 && has_digit(x) && has_digit(beside));
            let key = line.get(x - reaches(x.wrapping_sub(1))..=x + reaches(x + 1))?;
            Some(Screen::line_text(key)).filter(|it| it.contains(grid.get(row, column).letter))
        };
        let cells = (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |it| [row, it]));
        let key_at = |[row, column]: [usize; 2]| {
            let key = whole_key(row, column).unwrap_or(grid.get(row, column).letter.into());
            (key, [row, column])
        };
        (cells.filter(|&[row, column]| self.is_key(grid.get(row, column))))
            .map(key_at)
            .collect()
    }

    /// What a cell that holds `glyph` is read as. Colour mostly makes no difference.
    pub fn symbol(&self, glyph: Glyph) -> Glyph {
        self.pattern.view.symbol(&[glyph], 0)
    }

    pub fn is_key(&self, glyph: Glyph) -> bool {
        self.pattern.is_key(glyph)
    }

    /// How many lines look like a row, in whatever colours, and whether or not they are part of a board.
    pub fn rows_on(&self, screen: &Screen) -> usize {
        let recoloured = |line: &[Glyph]| {
            let known = |it: &Glyph| {
                self.pattern
                    .symbols
                    .iter()
                    .find(|own| own.letter == it.letter)
            };
            Vec::from_iter(line.iter().map(|it| *known(it).unwrap_or(it)))
        };
        let inked = screen.lines.iter().filter(|line| !is_blank(line));
        inked
            .filter(|line| self.is_row(line) || self.is_row(&recoloured(line)))
            .count()
    }

    /// Whether several rows, some with pieces, belong to no board on `screen`.
    pub fn has_torn_board(&self, screen: &Screen) -> bool {
        let page = self.read(screen);
        let outside = page.text.iter().map(|(index, _)| *index);
        let outside = outside.filter(|it| !page.grids.iter().any(|grid| grid.lines.contains(it)));
        let rows = outside.map(|it| self.pattern.view.line(&screen.lines[it]));
        let rows = Vec::from_iter(rows.filter(|line| self.pattern.body_fits(line)));
        let has_piece = |line: &[Glyph]| self.pattern.cells(line).any(|it| it != self.empty);
        // Labels above and below a board may look like rows too.
        let are_many = rows.len() + 1 >= self.rows && rows.len() > page.grids.len()
            || rows.len() > 2 * page.grids.len().max(1);
        are_many && rows.iter().any(|line| has_piece(line))
    }

    fn is_row(&self, line: &[Glyph]) -> bool {
        (self.empty == Glyph::BLANK || !is_blank(line))
            && self.pattern.fits(&self.pattern.view.line(line))
    }

    fn is_whole(&self, run: &[usize]) -> bool {
        run.len().is_multiple_of(self.rows)
    }

    /// Adds the boards in which some row has a margin that the probes never showed, such as an arrow.
    fn mend(&self, screen: &Screen, grids: &mut Vec<Grid>) {
        let mut lenient = self.clone();
        lenient.pattern.strict_margin = false;
        let mut runs = lenient.runs(screen);
        runs.retain(|run| {
            let has_known_margin = run.iter().any(|&it| self.is_row(&screen.lines[it]));
            has_known_margin
                && self.is_whole(run)
                && !grids.iter().any(|grid| run.contains(&grid.lines.start))
        });
        grids.extend(self.grids_in(screen, runs));
        grids.sort_by_key(|grid| grid.lines.start);
    }

    fn grids_in(&self, screen: &Screen, runs: Vec<Vec<usize>>) -> Vec<Grid> {
        let mut grids = Vec::new();
        for mut run in runs {
            if let Some(foot) = self.foot {
                let rows = self.rows_above_words(screen, &run, foot);
                grids.extend(rows.map(|rows| self.grid(screen, &rows, None)));
                continue;
            }
            // A sentence just below a board may have a piece's letter in a cell's place.
            let is_sentence = |index: &mut usize| {
                let line = &screen.lines[*index];
                words::has_word(&Screen::line_text(line))
                    && !self.pattern.fits_exactly(&self.pattern.view.line(line))
            };
            if run.len() % self.rows == 1 && run.len() > 1 {
                run.pop_if(is_sentence);
            }
            let lacks_one_row = (run.len() + 1).is_multiple_of(self.rows);
            let mut glued = lacks_one_row
                .then(|| self.glued_above(screen, &run))
                .flatten();
            if glued.is_some() {
                run.insert(0, run[0] - self.line_step);
            }
            // Blank lines can pass for empty rows, so a board is measured up from its last ink.
            while let Some(bottom) = run
                .iter()
                .rposition(|&index| !is_blank(&screen.lines[index]))
            {
                let Some(top) = (bottom + 1).checked_sub(self.rows) else {
                    break;
                };
                grids.push(self.grid(screen, &run[top..=bottom], glued.take_if(|_| top == 0)));
                run.truncate(top);
            }
        }
        grids.sort_by_key(|grid| grid.lines.start);
        // The lines between tall cells look like the rows of an empty board.
        grids.dedup_by(|later, earlier| {
            let overlaps = later.lines.start < earlier.lines.end;
            if overlaps && earlier.cells.iter().all(|cell| *cell == self.empty) {
                std::mem::swap(later, earlier);
            }
            overlaps
        });
        grids
    }

    /// The rows of the board that `run` has pieces of, if it ends `foot` lines above the next words.
    fn rows_above_words(&self, screen: &Screen, run: &[usize], foot: usize) -> Option<Vec<usize>> {
        let has_ink = |index: &usize| !is_blank(&screen.lines[*index]);
        let last = run.iter().copied().rfind(has_ink)?;
        let words = (last + 1..screen.lines.len()).find(has_ink)?;
        let top = words.checked_sub(foot + (self.rows - 1) * self.line_step)?;
        let rows = Vec::from_iter((top..).step_by(self.line_step).take(self.rows));
        let is_inside = |index: &usize| !has_ink(index) || rows.contains(index);
        (run.iter().all(is_inside) && rows.iter().all(|it| run.contains(it))).then_some(rows)
    }

    pub(super) fn glued_above(&self, screen: &Screen, run: &[usize]) -> Option<GluedRow> {
        let above = run.first()?.checked_sub(self.line_step)?;
        GluedRow::find(&self.pattern, &screen.lines[above], &screen.lines[run[0]])
    }

    /// The line numbers of each unbroken series of rows.
    pub(super) fn runs(&self, screen: &Screen) -> Vec<Vec<usize>> {
        let mut unused = Vec::from_iter(screen.lines.iter().map(|line| self.is_row(line)));
        let mut runs = Vec::new();
        for start in 0..unused.len() {
            let mut run = Vec::new();
            for index in (start..unused.len()).step_by(self.line_step) {
                let is_joined = |&above: &usize| {
                    self.filler.is_empty() || self.filler_below(screen, above) == self.filler
                };
                if !unused[index] && run.last().is_some_and(|last| index - last <= self.slack) {
                    continue;
                } else if !unused[index] || !run.last().is_none_or(is_joined) {
                    break;
                }
                unused[index] = false;
                run.push(index);
            }
            if !run.is_empty() {
                runs.push(run);
            }
        }
        runs
    }

    fn grid(&self, screen: &Screen, rows: &[usize], glued_top: Option<GluedRow>) -> Grid {
        let mut grid = Grid {
            rows: rows.len(),
            columns: self.columns(),
            cells: Vec::new(),
            lines: rows[0]..rows[rows.len() - 1] + 1,
            glued_top,
        };
        let mut cells = Vec::with_capacity(rows.len() * self.columns());
        for &index in rows {
            cells.extend(
                self.pattern
                    .cells(&self.pattern.view.line(grid.line(screen, index))),
            );
        }
        grid.cells = cells;
        grid
    }
}

#[cfg(test)]
mod tests {
    use crate::screen::Content::{Empty, Open, Piece};
    use crate::screen::{Screen, Shape, layouts_showing};

    #[test]
    fn a_board_is_torn_however_many_of_its_rows_are_pushed_along() {
        let cell = |at| match at {
            14 | 21 => Piece(0),
            15 | 20 => Piece(1),
            _ => Empty,
        };
        let (free, start) = ("|.|.|.|.|.|.|\n", "|.|.|W|B|.|.|\n|.|.|B|W|.|.|\n");
        let whole = [free, free, start, free, free].concat();
        let shape = Shape {
            rows: 6,
            columns: 6,
        };
        let screen = |text: &str| Screen::render(text.as_bytes());
        let layout =
            &layouts_showing(&screen(&whole), shape, &Vec::from_iter((0..36).map(cell)))[0];
        let pushed = "|10|11|.|.|.|.|\n";
        let torn = [&whole, "Then:\n", pushed, free, start, pushed, pushed].concat();
        assert!(!layout.has_torn_board(&screen(&whole)));
        assert!(layout.has_torn_board(&screen(&torn)));
    }

    #[test]
    fn a_key_of_two_digits_is_read_whole() {
        let first = Screen::render(b"*  1  *  *\n2  W  B  *\n*  B  W  3\n*  *  4  *\n");
        let cells = [
            [Empty, Open, Open, Empty],
            [Open, Piece(0), Piece(1), Open],
            [Open, Piece(1), Piece(0), Open],
            [Empty, Open, Open, Empty],
        ];
        let shape = Shape {
            rows: 4,
            columns: 4,
        };
        let layout = &layouts_showing(&first, shape, cells.as_flattened())[0];
        let later = Screen::render(b"*  11 *  *\n1  W  B  *\n*  B  W  3\n* 10  *  *\n");
        let keys = [("11", [0, 1]), ("1", [1, 0]), ("3", [2, 3]), ("10", [3, 1])];
        assert_eq!(
            layout.keys_on(&later),
            keys.map(|(key, at)| (key.to_owned(), at))
        );
    }
}
