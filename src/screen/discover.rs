//! Finds how a program draws its board, from what changes between its screens.
//!
//! Two rows of a board often differ in one cell alone. Such edits fall on evenly spaced columns
//! and swap the same few symbols, which no other text does. They give the cells' places, and the
//! lines that hold them give the frame. No layout and no symbol is known in advance.

use std::collections::{BTreeMap, BTreeSet};

use super::row::{RowPattern, is_blank};
use super::view::{Spacing, View};
use super::{Glyph, Layout, Screen};

/// Bounds the work on output that is no board at all.
const MAX_LINES: usize = 400;
const MAX_WIDTH: usize = 200;
/// A row has its symbols and perhaps a label. A line with more letters is a sentence.
const MAX_LETTERS: usize = 7;
const MAX_STEP: usize = 16;
const MAX_LINE_STEP: usize = 6;
const MIN_SIDE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
}

/// Every layout that `screens`, which show games from their start, may be drawn in.
///
/// They come a view at a time, the likeliest first, and the rules of the game choose among them.
/// `expected` only settles doubts: a board of another shape is found as it is.
pub fn discover(screens: &[Screen], expected: Shape) -> impl Iterator<Item = Vec<Layout>> {
    (View::ALL.into_iter()).map(move |view| in_view(view, screens, expected))
}

/// The layouts of a board with full-width blanks. Such a row looks straight only until it starts with a
/// disc, unless a full-width label shows how wide discs are.
pub fn discover_full_width(screens: &[Screen], expected: Shape) -> Vec<Layout> {
    let is_so = |line: &Vec<Glyph>| {
        let is_wide_blank = |pair: &[Glyph]| pair[0].letter == ' ' && pair[1] == Glyph::FILLER;
        let has_label = line.iter().any(|it| ('！'..='～').contains(&it.letter));
        line.windows(2).filter(|it| is_wide_blank(it)).count() >= MIN_SIDE && !has_label
    };
    let view = View {
        spacing: Spacing::Characters,
        ..View::PLAIN
    };
    match screens.iter().flat_map(|it| &it.lines).any(is_so) {
        true => in_view(view, screens, expected),
        false => Vec::new(),
    }
}

fn in_view(view: View, screens: &[Screen], expected: Shape) -> Vec<Layout> {
    let edits = Edits::among(screens, view);
    let patterns = edits.patterns();
    patterns
        .flat_map(|it| layouts(it, screens, expected))
        .collect()
}

type Pair = (Glyph, Glyph);

/// Every place where two lines differ in one symbol.
struct Edits {
    view: View,
    lines: Vec<Vec<Glyph>>,
    /// For each pair of symbols, the columns where they are swapped, and in which lines.
    swaps: BTreeMap<Pair, BTreeMap<usize, BTreeSet<usize>>>,
}

impl Edits {
    fn among(screens: &[Screen], view: View) -> Self {
        let lines = candidate_lines(screens, view);
        let mut swaps: BTreeMap<Pair, BTreeMap<usize, BTreeSet<usize>>> = BTreeMap::new();
        for (index, line) in lines.iter().enumerate() {
            for (other_index, other) in lines[..index].iter().enumerate() {
                if let Some(x) = lone_difference(line, other) {
                    let (one, two) = (view.symbol(line, x), view.symbol(other, x));
                    // Among tokens, a blank is only the end of a shorter line.
                    if matches!(view.spacing, Spacing::Tokens | Spacing::Words)
                        && [one, two].contains(&Glyph::BLANK)
                    {
                        continue;
                    }
                    let columns = swaps.entry((one.min(two), one.max(two))).or_default();
                    columns.entry(x).or_default().extend([index, other_index]);
                }
            }
        }
        Self { view, lines, swaps }
    }

    /// A pattern for each of the pairs that are swapped in the most columns.
    fn patterns(&self) -> impl Iterator<Item = RowPattern> {
        let mut pairs: Vec<_> = self
            .swaps
            .iter()
            .filter(|(_, columns)| columns.len() > 1)
            .collect();
        pairs.sort_by_key(|(_, columns)| {
            let lines: usize = columns.values().map(BTreeSet::len).sum();
            std::cmp::Reverse((columns.len(), lines))
        });
        let mut covered: Vec<Glyph> = Vec::new();
        pairs.into_iter().take(6).filter_map(move |(&pair, _)| {
            if covered.contains(&pair.0) && covered.contains(&pair.1) {
                return None;
            }
            let pattern = self.pattern(pair)?;
            covered.extend(&pattern.symbols);
            Some(pattern)
        })
    }

    fn pattern(&self, seed: Pair) -> Option<RowPattern> {
        let symbols = self.alphabet(seed);
        let mut lines_at: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for ((one, two), columns) in &self.swaps {
            if symbols.contains(one) && symbols.contains(two) && columns.len() > 1 {
                for (&x, lines) in columns {
                    lines_at.entry(x).or_default().extend(lines);
                }
            }
        }
        self.drop_captions(&mut lines_at, &symbols);
        let (first, step, columns) = longest_progression(&lines_at.keys().copied().collect())?;
        let mut pattern = RowPattern {
            view: self.view,
            first,
            step,
            columns,
            symbols,
            gaps: vec![Vec::new(); step],
            margins: Vec::new(),
            strict_margin: true,
            has_keys: false,
        };
        let edited: BTreeSet<usize> = (0..columns)
            .flat_map(|column| &lines_at[&(first + column * step)])
            .copied()
            .collect();
        let is_row = |line: &&[Glyph]| {
            !is_blank(line)
                && pattern
                    .cells(line)
                    .all(|cell| pattern.symbols.contains(&cell))
        };
        let rows: Vec<&[Glyph]> = edited
            .iter()
            .map(|&index| &self.lines[index][..])
            .filter(is_row)
            .collect();
        learn_gaps(&mut pattern, &rows);
        let rows: Vec<&[Glyph]> = rows
            .into_iter()
            .filter(|line| pattern.body_fits(line))
            .collect();
        if rows.is_empty() {
            return None;
        }
        widen(&mut pattern, &rows, &lines_at);
        let margins: BTreeSet<Vec<char>> = rows
            .iter()
            .map(|line| pattern.margin(line).collect())
            .collect();
        pattern.margins = margins.into_iter().collect();
        Some(pattern)
    }

    /// Captions such as "B to move" and "O to move" swap symbols too, perhaps in line with the cells.
    fn drop_captions(&self, lines_at: &mut BTreeMap<usize, BTreeSet<usize>>, symbols: &[Glyph]) {
        let Some((first, step, columns)) = longest_progression(&lines_at.keys().copied().collect())
        else {
            return;
        };
        let place = |column: usize| first + column * step;
        let is_row = |&index: &usize| {
            (1..columns - 1).all(|column| {
                symbols.contains(&self.view.symbol(&self.lines[index], place(column)))
            })
        };
        // Row labels may be the pieces' digits, but none is ever the usual symbol of a cell.
        let column = |x: usize| self.lines.iter().map(move |line| self.view.symbol(line, x));
        let times = |symbol: &&Glyph| {
            column(place(columns / 2))
                .filter(|it| it == *symbol)
                .count()
        };
        let usual = symbols.iter().max_by_key(times).copied();
        for x in [place(0), place(columns - 1)] {
            let is_label = columns > MIN_SIDE && column(x).all(|it| Some(it) != usual);
            if is_label || !lines_at[&x].iter().any(is_row) {
                lines_at.remove(&x);
            }
        }
    }

    /// `seed`'s symbols, and those that take their place in more than one column.
    fn alphabet(&self, seed: Pair) -> Vec<Glyph> {
        let mut symbols = vec![seed.0, seed.1];
        for (&(one, two), columns) in &self.swaps {
            for (known, new) in [(one, two), (two, one)] {
                if columns.len() > 1 && symbols[..2].contains(&known) && !symbols.contains(&new) {
                    symbols.push(new);
                }
            }
        }
        symbols
    }
}

fn candidate_lines(screens: &[Screen], view: View) -> Vec<Vec<Glyph>> {
    let mut seen = std::collections::HashSet::new();
    let all = screens.iter().flat_map(|screen| &screen.lines);
    all.filter(|line| line.len() <= MAX_WIDTH && seen.insert(*line))
        .filter(|line| Glyph::distinct_letters(line) <= MAX_LETTERS)
        .map(|line| {
            let line = view.line(line);
            (0..line.len()).map(|x| view.symbol(&line, x)).collect()
        })
        .take(MAX_LINES)
        .collect()
}

/// The column of the one cell in which two lines differ. A piece may bring brackets with it.
fn lone_difference(one: &[Glyph], two: &[Glyph]) -> Option<usize> {
    let at = |line: &[Glyph], x: usize| line.get(x).copied().unwrap_or(Glyph::BLANK);
    let mut differences = (0..one.len().max(two.len())).filter(|&x| at(one, x) != at(two, x));
    let first = differences.next()?;
    let mut last = first;
    for x in differences {
        if x > first + 2 {
            return None;
        }
        last = x;
    }
    let is_letter = |x: &usize| {
        at(one, *x) != at(two, *x)
            && [one, two]
                .iter()
                .any(|line| at(line, *x).letter.is_alphabetic())
    };
    let is_bracketed = last == first + 2 && at(one, first + 1) != at(two, first + 1);
    let middle = is_bracketed.then_some(first + 1);
    let has_digit = |x: &usize| {
        [one, two]
            .iter()
            .any(|line| at(line, *x).letter.is_ascii_digit())
    };
    let digits = Vec::from_iter((first..=last).filter(has_digit));
    // A piece may be one symbol twice over, which makes it square.
    let is_one_symbol =
        last <= first + 1 && [one, two].iter().all(|it| at(it, first) == at(it, last));
    (first..=last)
        .find(is_letter)
        .or(middle)
        .or(is_one_symbol.then_some(first))
        .or(digits.first().copied().filter(|_| digits.len() == 1))
}

/// The start, step and length of the longest evenly spaced series in `columns`.
fn longest_progression(columns: &BTreeSet<usize>) -> Option<(usize, usize, usize)> {
    let length = |first: usize, step: usize| {
        (0..)
            .take_while(|index| columns.contains(&(first + index * step)))
            .count()
    };
    let all = (1..=MAX_STEP).rev().flat_map(|step| {
        columns
            .iter()
            .map(move |&first| (first, step, length(first, step)))
    });
    all.max_by_key(|&(_, _, length)| length)
        .filter(|&(_, _, length)| length > 1)
}

/// Keeps what often stands between cells, the most usual first.
fn learn_gaps(pattern: &mut RowPattern, rows: &[&[Glyph]]) {
    for offset in 1..pattern.step {
        let mut counts: BTreeMap<char, usize> = BTreeMap::new();
        for line in rows {
            for column in 0..pattern.columns - 1 {
                let x = pattern.first + column * pattern.step + offset;
                *counts
                    .entry(pattern.view.symbol(line, x).letter)
                    .or_default() += 1;
            }
        }
        let mut usual: Vec<_> = counts
            .into_iter()
            .filter(|&(_, count)| count * 3 >= rows.len())
            .collect();
        usual.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        pattern.gaps[offset] = usual.into_iter().map(|(letter, _)| letter).collect();
    }
}

/// Takes in the outer columns, which may never have changed.
fn widen(pattern: &mut RowPattern, rows: &[&[Glyph]], edited: &BTreeMap<usize, BTreeSet<usize>>) {
    let (view, step) = (pattern.view, pattern.step);
    let is_column = |pattern: &RowPattern, x: usize, outwards: isize| {
        let holds = |test: &dyn Fn(&[Glyph]) -> bool| {
            rows.iter().filter(|line| test(line)).count() * 10 >= rows.len() * 9
        };
        let symbol =
            |line: &[Glyph], x: Option<usize>| x.map_or(Glyph::BLANK, |x| view.symbol(line, x));
        let is_joined = |line: &[Glyph]| {
            (1..step).all(|distance| {
                let offset = if outwards > 0 {
                    step - distance
                } else {
                    distance
                };
                let between = x.checked_add_signed(-outwards * distance as isize);
                pattern.gaps[offset].contains(&symbol(line, between).letter)
            })
        };
        // Blank paper goes on for ever, so a blank cell needs a wall or a piece further out.
        let separator =
            |letter: char| letter != ' ' && pattern.gaps.iter().any(|gap| gap.contains(&letter));
        let is_walled = |line: &[Glyph]| {
            (1..step).any(|distance| {
                separator(symbol(line, x.checked_add_signed(outwards * distance as isize)).letter)
            })
        };
        // A word that follows the board may start with a piece's letter.
        let is_piece = |line: &[Glyph]| {
            let is_in_word = step > 1 && view.symbol(line, x + 1).letter.is_alphabetic();
            view.symbol(line, x) != Glyph::BLANK && !is_in_word
        };
        let is_used = (0..3).any(|further| {
            x.checked_add_signed(outwards * (further * step) as isize)
                .is_some_and(|x| edited.contains_key(&x))
        });
        holds(&|line| pattern.symbols.contains(&view.symbol(line, x)) && is_joined(line))
            && (is_used || rows.iter().any(|line| is_piece(line)) || holds(&is_walled))
    };
    while let Some(x) = pattern
        .first
        .checked_sub(step)
        .filter(|&x| is_column(pattern, x, -1))
    {
        (pattern.first, pattern.columns) = (x, pattern.columns + 1);
    }
    while is_column(pattern, pattern.first + pattern.columns * step, 1) {
        pattern.columns += 1;
    }
}

/// Every way to stack `pattern`'s rows into boards.
fn layouts(pattern: RowPattern, screens: &[Screen], expected: Shape) -> Vec<Layout> {
    // Games are seen from their start, so most cells are empty.
    let lines = screens.iter().flat_map(|screen| &screen.lines);
    let rows = lines.map(|line| pattern.view.line(line));
    let rows = rows.filter(|line| !is_blank(line) && pattern.fits(line));
    let cells = rows
        .take(MAX_LINES)
        .flat_map(|line| Vec::from_iter(pattern.cells(&line)));
    let cells = Vec::from_iter(cells);
    let times = |symbol: &&Glyph| cells.iter().filter(|cell| cell == symbol).count();
    let Some(&empty) = pattern
        .symbols
        .iter()
        .max_by_key(times)
        .filter(|_| !cells.is_empty())
    else {
        return Vec::new();
    };

    let mut found = Vec::new();
    for strict_margin in [true, false] {
        let even = (1..=MAX_LINE_STEP).map(|line_step| (line_step, 0));
        for (line_step, slack) in even.chain([(1, MAX_LINE_STEP)]) {
            // Only a small board is printed row by row, unevenly. Its rows can be told from the lines
            // between them if cells are never blank, or if no such line looks like a row.
            let has_rows_alone = |screen: &Screen| {
                let is_row = |line: &&Vec<Glyph>| pattern.fits(&pattern.view.line(line));
                [0, MIN_SIDE].contains(&screen.lines.iter().filter(is_row).count())
            };
            let may_be_uneven = || match empty == Glyph::BLANK {
                true => strict_margin && screens.iter().all(has_rows_alone),
                false => found.is_empty(),
            };
            if slack > 0 && !(expected.rows == MIN_SIDE && may_be_uneven()) {
                continue;
            }
            let pattern = RowPattern {
                strict_margin,
                ..pattern.clone()
            };
            let mut layout = Layout {
                pattern,
                line_step,
                slack,
                rows: expected.rows,
                empty,
                filler: Vec::new(),
                anchors: Vec::new(),
                foot: None,
            };
            layout.learn_filler(screens);
            let runs = || {
                screens.iter().flat_map(|screen| {
                    layout
                        .runs(screen)
                        .into_iter()
                        .map(move |run| (screen, run))
                })
            };
            // With no frame, only rows that hold pieces can show how far apart rows are.
            let inked = |(screen, run): (&Screen, Vec<usize>)| {
                let ink: Vec<bool> = run
                    .iter()
                    .map(|&index| !is_blank(&screen.lines[index]))
                    .collect();
                let is_short = !run.len().is_multiple_of(expected.rows);
                let glued = usize::from(is_short && layout.glued_above(screen, &run).is_some());
                ink.chunk_by(|one, two| one == two)
                    .filter(|chunk| chunk[0])
                    .map(|chunk| chunk.len() + glued)
                    .max()
            };
            // The lines between tall cells look like empty rows, in runs that a piece cuts short.
            let may_be_filler = |(screen, run): &(&Screen, Vec<usize>)| {
                let cells = |&index: &usize| {
                    layout
                        .pattern
                        .cells(&layout.pattern.view.line(&screen.lines[index]))
                        .collect::<Vec<_>>()
                };
                line_step > 1 && run.iter().flat_map(cells).all(|cell| cell == Glyph::BLANK)
            };
            let heights: Vec<usize> = runs()
                .filter(|run| !may_be_filler(run))
                .filter_map(inked)
                .collect();
            let rows = if layout.is_frameless() {
                heights
                    .iter()
                    .any(|&height| height > 1)
                    .then_some(expected.rows)
            } else {
                usual_height(&heights, expected.rows)
            };
            // Every reply may hold two boards, back to back.
            let half = rows.filter(|&rows| rows > expected.rows + 1 && rows.is_multiple_of(2));
            for rows in rows.into_iter().chain(half.map(|rows| rows / 2)) {
                found.push(Layout {
                    rows,
                    ..layout.clone()
                });
            }
            // On a small board, the bottom row may be as empty as any other.
            if layout.is_frameless() && rows == Some(MIN_SIDE) {
                found.extend((1..=MAX_LINE_STEP).map(|foot| Layout {
                    foot: Some(foot),
                    ..layout.clone()
                }));
            }
        }
    }
    found
}

/// The shortest common run of rows. Longer ones are boards drawn back to back.
fn usual_height(heights: &[usize], expected: usize) -> Option<usize> {
    let rows_in = |height: usize| {
        heights
            .iter()
            .filter(|&&other| other == height)
            .sum::<usize>()
    };
    let all: usize = heights.iter().sum();
    let common: BTreeSet<usize> = heights
        .iter()
        .copied()
        .filter(|&height| height >= MIN_SIDE)
        .collect();
    let height = common
        .into_iter()
        .find(|&height| rows_in(height) * 10 >= all)?;
    Some(if height.is_multiple_of(expected) {
        expected
    } else {
        height
    })
}
