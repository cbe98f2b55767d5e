//! Chooses the layout, size, way up, symbols and numbering under which the probes best obey the rules.

use std::collections::{BTreeMap, BTreeSet};

use super::probes::Probe;
use super::typing::{Form, Numbers, Typing};
use super::{Lab, Legend, Sight};
use crate::referee::{Rules, Spec};
use crate::reference::{Board, Cell, Side};
use crate::screen::{self, Content, Glyph, Grid, Layout, Screen, Shape};

/// What a piece on the typed cell is worth, beside the lesser signs.
const HIT: i32 = 4;
/// How many rows or columns of a board may be left undrawn.
pub const MOST_HIDDEN: usize = 2;
const MOST_RIVALS: usize = 6;

/// For each probe, for the opening and each reply, the boards in it.
type Drawn<T> = Vec<Vec<Vec<T>>>;

#[derive(Clone, Copy, Default)]
struct Fit {
    score: i32,
    /// The probes whose first move landed where it was typed.
    first_hits: usize,
    /// Above 0 if those pieces were mostly the first side's.
    lean: i32,
    /// A later move did not show where an earlier one had, or the starting pieces stand elsewhere. The
    /// board may have shifted.
    has_lapses: bool,
    /// Only a part of some symbol is read, so two may look alike, or the board may shift later.
    splits_symbols: bool,
}

/// The best legend, and then those of other sizes that fit as well. Empty if none fits beyond doubt.
pub fn legends(lab: Lab, rules: &dyn Rules, form: Form, probes: &[Probe]) -> Vec<Legend> {
    let Some(opening) = probes.first().map(|probe| &probe.opening.screen) else {
        return Vec::new();
    };
    let replies = probes
        .iter()
        .flat_map(|probe| &probe.replies)
        .map(|(_, said)| &said.screen);
    let screens: Vec<Screen> = [opening].into_iter().chain(replies).cloned().collect();
    let start = rules.starts()[0];
    let pictured = rules.flips().then(|| {
        screens
            .iter()
            .take(6)
            .map(|screen| showing(screen, rules))
            .find(|found| !found.is_empty())
    });
    let mut best: Option<(Fit, Vec<Legend>)> = None;
    // Where any size will do, rows that first moves do not reach may differ in their margins.
    let merit = |(fit, legends): &(Fit, Vec<Legend>)| {
        let layout = &legends[0].layout;
        let rows = (lab.spec.is_shape_free[0] && layout.is_walled()).then(|| layout.rows());
        (
            fit.score,
            legends[0].has_both_pieces(),
            !fit.splits_symbols && !legends[0].hides_cells(),
            rows,
        )
    };
    let full_width = screen::discover_full_width(&screens, shape_of(&start));
    let upright = [full_width].into_iter().chain(pictured.flatten());
    let upright = upright.chain(screen::discover(&screens, shape_of(&start)));
    let turned = Shape {
        rows: start.columns(),
        columns: start.rows(),
    };
    let sideways =
        (lab.is_last_resort && rules.falls()).then(|| screen::discover(&screens, turned));
    let sideways = sideways
        .into_iter()
        .flatten()
        .map(|layouts| (layouts, true));
    let mut is_read = false;
    for (layouts, is_sideways) in upright.map(|layouts| (layouts, false)).chain(sideways) {
        for layout in layouts.iter().flat_map(|layout| widenings(layout, rules)) {
            let found = rate(lab.spec, rules, form, probes, &layout, is_sideways);
            // An odd view may fit a faulty program better by luck, but not without a lapse.
            best = found
                .filter(|(fit, _)| !(is_read && fit.has_lapses))
                .filter(|found| {
                    best.as_ref()
                        .is_none_or(|known| merit(found) > merit(known))
                })
                .or(best);
        }
        let is_whole = |legend: &Legend| {
            legend.has_both_pieces() && legend.drawn_shape() == [start.rows(), start.columns()]
        };
        match best.as_ref().filter(|(_, legends)| is_whole(&legends[0])) {
            Some((fit, _)) if !fit.has_lapses && !fit.splits_symbols => break,
            whole => is_read = whole.is_some(),
        }
    }
    best.map(|(_, legends)| legends).unwrap_or_default()
}

/// A legend from one screen that shows a starting position, for a program in which no move can be typed.
pub fn from_picture(spec: &Spec, rules: &dyn Rules, screen: &Screen) -> Option<Legend> {
    let start = rules.starts()[0];
    let layout = showing(screen, rules).into_iter().next()?;
    let grids = vec![vec![layout.read(screen).grids]];
    let mut legend = Legend {
        layout,
        blank: Board::new(start.rows(), start.columns()),
        corner: (0, 0),
        is_upside_down: false,
        is_sideways: false,
        pieces: [None; 2],
        empties: Vec::new(),
        typing: None,
    };
    legend.learn_symbols(spec, rules, &grids);
    Some(legend).filter(|_| !grids[0][0].is_empty())
}

fn shape_of(board: &Board) -> Shape {
    Shape {
        rows: board.rows(),
        columns: board.columns(),
    }
}

/// The layouts in which `screen` shows the starting position.
pub fn showing(screen: &Screen, rules: &dyn Rules) -> Vec<Layout> {
    let start = rules.starts()[0];
    let is_open =
        |cell| rules.flips() && Side::BOTH.iter().any(|&it| rules.allows(&start, cell, it));
    let content = |cell| match start.get(cell) {
        Some(side) => Content::Piece(side as usize),
        None if is_open(cell) => Content::Open,
        None => Content::Empty,
    };
    screen::layouts_showing(
        screen,
        shape_of(&start),
        &Vec::from_iter(start.cells().map(content)),
    )
}

/// Blank cells with no wall beyond them show nothing until they are played.
fn widenings(layout: &Layout, rules: &dyn Rules) -> Vec<Layout> {
    let lacking = rules.starts()[0].columns().saturating_sub(layout.columns());
    let is_open = lacking > 0 && layout.empty() == Glyph::BLANK;
    // A wall that stands before each cell leaves the last one open, which Othello's first moves do not reach.
    let wider = (0..=lacking)
        .filter(|&left| {
            is_open && (!layout.is_walled() || rules.flips() && (left, lacking) == (0, 1))
        })
        .filter_map(|left| layout.widened(left, lacking - left));
    wider.chain([layout.clone()]).collect()
}

/// The lengths that one side of the board may have, each with where it starts in what is drawn.
fn spans(drawn: usize, right: usize, may_differ: bool, is_free: bool) -> Vec<(usize, isize)> {
    let slack = drawn as isize - right as isize;
    let fitted = (slack.min(0)..=slack.max(0))
        .rev()
        .filter(|_| drawn + MOST_HIDDEN >= right && (!is_free || slack > 0));
    let mut spans: Vec<(usize, isize)> = fitted.map(|offset| (right, offset)).collect();
    if may_differ && (3..=Board::MAX_SIDE).contains(&drawn) && (slack != 0 || is_free) {
        // Anything that is drawn may be the board, and so may all but a floor.
        let place = if is_free || slack < 0 { 0 } else { spans.len() };
        spans.insert(place, (drawn, 0));
        spans.extend((drawn > 4 && slack != 1).then_some((drawn - 1, 0)));
    }
    spans
}

/// The best fit that `layout` can reach, and the legends that reach it.
fn rate(
    spec: &Spec,
    rules: &dyn Rules,
    form: Form,
    probes: &[Probe],
    layout: &Layout,
    is_sideways: bool,
) -> Option<(Fit, Vec<Legend>)> {
    if layout.ends_at_a_piece() && !rules.falls() {
        return None;
    }
    let read = |probe: &Probe| {
        let said = [&probe.opening]
            .into_iter()
            .chain(probe.replies.iter().map(|(_, said)| said));
        said.map(|said| layout.read(&said.screen).grids).collect()
    };
    let grids: Drawn<Grid> = probes.iter().map(read).collect();
    let start = rules.starts()[0];
    let mut drawn = [layout.rows(), layout.columns()];
    drawn.rotate_left(usize::from(is_sideways));
    let rows = spans(drawn[0], start.rows(), rules.falls(), spec.is_shape_free[0]);
    let columns = spans(
        drawn[1],
        start.columns(),
        rules.falls(),
        spec.is_shape_free[1],
    );
    let mut rated: Vec<(Fit, i32, Legend)> = Vec::new();
    for is_upside_down in [false, true] {
        for (&(rows, top), &(columns, left)) in rows
            .iter()
            .flat_map(|rows| columns.iter().map(move |columns| (rows, columns)))
        {
            let blank = Board::new(rows, columns);
            let mut legend = Legend {
                layout: layout.clone(),
                blank,
                corner: (top, left),
                is_upside_down,
                is_sideways,
                pieces: [None; 2],
                empties: Vec::new(),
                typing: None,
            };
            legend.learn_symbols(spec, rules, &grids);
            let see = |grids: &Vec<Grid>| grids.iter().map(|grid| legend.sight(grid)).collect();
            let sights: Drawn<Sight> = grids
                .iter()
                .map(|probe| probe.iter().map(see).collect())
                .collect();
            let mut fits: Vec<(Fit, Typing)> = form
                .typings()
                .into_iter()
                .map(|typing| (fit(rules, &legend, typing, probes, &sights), typing))
                .collect();
            fits.sort_by_key(|(fit, _)| -fit.score);
            let (mut fit, margin) = (fits[0].0, fits[0].0.score - fits[1].0.score);
            // A floor or a heading never changes. Rows above the board that do are its own.
            let above = |grid: &Grid| grid.cells()[..top.max(0) as usize * grid.columns].to_vec();
            if rules.falls() && !is_sideways && !is_upside_down {
                let tops = BTreeSet::from_iter(grids.iter().flatten().flatten().map(above));
                fit.score -= HIT * HIT * i32::from(tops.len() > 1);
            }
            legend.typing = Some(fits[0].1);
            if fit.lean < 0 && !rules.flips() {
                legend.pieces.reverse();
            }
            rated.push((fit, margin, legend));
        }
    }
    // Where any free cell is a move, a few hits may be luck: an answer and a move, taken for one pair.
    let least_hits = match (rules.flips(), rules.falls()) {
        (true, _) => 2,
        (_, true) => 3,
        _ => 5,
    };
    rated.retain(|(fit, margin, _)| fit.first_hits >= least_hits && *margin >= HIT);
    let mut best = rated
        .iter()
        .map(|(fit, ..)| *fit)
        .max_by_key(|fit| fit.score)?;
    best.splits_symbols = probes.iter().zip(&grids).any(|(probe, grids)| {
        let mut drawn = probe.replies.iter().zip(&grids[1..]);
        drawn.any(|((_, said), grids)| {
            grids
                .iter()
                .any(|it| layout.splits_symbols(&said.screen, it))
        })
    });
    let legends = rated
        .into_iter()
        .filter(|(fit, ..)| fit.score == best.score)
        .map(|(.., mut legend)| {
            // A row may be full of the marks that hint at legal moves.
            let marks = legend
                .empties
                .iter()
                .filter(|it| !it.letter.is_alphanumeric());
            let marks = marks.filter(|it| rules.flips() && !it.is_blank());
            for &symbol in legend.pieces.iter().flatten().chain(marks) {
                legend.layout.admit(symbol);
            }
            legend
        });
    // No piece is one of the symbols that are read as one, and two may look alike where a part is not read.
    let is_told_apart = |legend: &Legend| {
        let is_merged = legend.pieces.iter().flatten().any(|&it| layout.merges(it));
        // A dash is then the sign of -1.
        let letters = legend.pieces.map(|it| it.map_or(' ', |it| it.letter));
        let is_signed = letters.contains(&'-') && letters.contains(&'1');
        !is_merged && !is_signed && (legend.pieces[1].is_some() || !best.splits_symbols)
    };
    let legends = Vec::from_iter(legends.filter(is_told_apart).take(MOST_RIVALS));
    Some((best, legends)).filter(|(_, legends)| !legends.is_empty())
}

/// Plays the probes over, to see how often the typed cell got a piece.
fn fit(
    rules: &dyn Rules,
    legend: &Legend,
    typing: Typing,
    probes: &[Probe],
    sights: &Drawn<Sight>,
) -> Fit {
    let (mut fit, starts) = (Fit::default(), legend.starts(rules));
    // Where an illegal move forfeits, each brings the same reply of the computer's.
    let follows_any_move = |numbers: Numbers, last: &Sight| {
        let mut firsts = probes
            .iter()
            .zip(sights)
            .filter_map(|(probe, sights)| Some((probe.replies.first()?.0, sights[1].last()?)));
        rules.flips() && firsts.any(|(other, its)| other != numbers && its == last)
    };
    for (probe, sights) in probes.iter().zip(sights) {
        let mut board = sights[0]
            .last()
            .map_or(starts[0], |sight| sight.over(&starts[0]));
        let is_start = |sight: &Sight| starts.iter().any(|start| sight.shows(start));
        let has_start = sights[0].iter().any(is_start);
        fit.score += i32::from(has_start);
        fit.has_lapses |= rules.flips() && !has_start && !sights[0].is_empty();
        let (mut is_first, has_no_opening) = (true, sights[0].is_empty());
        for ((numbers, said), sights) in probe.replies.iter().zip(&sights[1..]) {
            let is_unread = sights.is_empty() && said.drawn_lines() >= board.rows();
            fit.has_lapses |= is_unread && !rules.flips() && board.pieces() > 0;
            let target = typing.target(&board, *numbers);
            fit.score -= HIT * i32::from(opens_elsewhere(rules, &board, sights, target));
            // A second try may go astray, so the probe ends with a move that draws nothing.
            let (Some(cell), Some(last)) = (target, sights.last()) else {
                break;
            };
            let mut assumed = board;
            let shown = |sight: &Sight| Some((sight.board.get(cell)?, sight.board));
            match sights.iter().find_map(shown) {
                // A key to the cells has a symbol in the typed cell too, and in many more.
                Some((side, drawn))
                    if !rules.flips() && drawn.count(side) > board.count(side) + 2 => {}
                Some(_) if follows_any_move(*numbers, last) => {}
                Some((side, _)) => {
                    let is_legal = Side::BOTH
                        .into_iter()
                        .any(|side| rules.allows(&board, cell, side));
                    fit.score += HIT + i32::from(is_legal);
                    fit.first_hits += usize::from(is_first);
                    fit.lean += i32::from(is_first) * if side == Side::First { 1 } else { -1 };
                }
                None if !legend.draws(cell) => assumed.set(cell, Some(Side::First)),
                None => fit.has_lapses |= !rules.flips() && board.pieces() > 0,
            }
            // With no board before it, a reply that shows no piece may have answered another question.
            is_first &= !legend.draws(cell) && !has_no_opening;
            // No piece ever leaves the board, so one that seems to is some other drawing.
            let loses_pieces = |sight: &&Sight| sight.over(&board).pieces() < board.pieces();
            fit.score -= sights.iter().filter(loses_pieces).count() as i32;
            board = last.over(&assumed);
            // Nor does a piece hang in the air.
            let hangs = |cell: Cell| {
                board.get(cell).is_some()
                    && board
                        .landing(cell.column)
                        .is_some_and(|it| it.row > cell.row && last.knows(it))
            };
            fit.score -= i32::from(rules.falls() && board.cells().any(hangs));
        }
    }
    fit
}

/// Whether `sights` show a round of two moves, of which the first was not on `typed`. A computer's reply
/// lies near the human's move, and so often on the very cell that a wrong numbering names.
fn opens_elsewhere(
    rules: &dyn Rules,
    board: &Board,
    sights: &[Sight],
    typed: Option<Cell>,
) -> bool {
    let Some(last) = sights.last().filter(|_| rules.flips()) else {
        return false;
    };
    let [one, two] = last.added_to(board)[..] else {
        return false;
    };
    let begins_with = |cell: Cell, reply: Cell| {
        let round = |side: Side| rules.after(&rules.after(board, cell, side), reply, side.other());
        match sights.iter().find(|it| it.added_to(board).len() == 1) {
            Some(between) => between.board.get(cell).is_some(),
            None => Side::BOTH.into_iter().any(|side| last.shows(&round(side))),
        }
    };
    match typed {
        Some(cell) if cell == one || cell == two => {
            let other = if cell == one { two } else { one };
            begins_with(other, cell) && !begins_with(cell, other)
        }
        _ => true,
    }
}

impl Legend {
    /// A digit among other digits that stand for free cells is no piece.
    fn has_both_pieces(&self) -> bool {
        let is_digit = |glyph: &Glyph| glyph.letter.is_ascii_digit();
        let is_numbered = self.empties.iter().filter(|it| is_digit(it)).count() > 1;
        self.pieces
            .iter()
            .all(|piece| piece.is_some_and(|it| !(is_numbered && is_digit(&it))))
    }

    /// The pieces are what stands on the starting squares or, in an empty start, what grows in number.
    fn learn_symbols(&mut self, spec: &Spec, rules: &dyn Rules, grids: &Drawn<Grid>) {
        let (start, empty) = (self.starts(rules)[0], self.layout.empty());
        let mut counts: BTreeMap<Glyph, i32> = BTreeMap::new();
        let mut count = |grid: &Grid, sign: i32| {
            let cells = start
                .cells()
                .filter(|&cell| !rules.flips() || start.get(cell).is_some());
            cells
                .filter_map(|cell| self.glyph(grid, cell))
                .for_each(|glyph| *counts.entry(glyph).or_default() += sign);
        };
        for probe in grids {
            let mut all = probe.iter().flatten();
            if let Some(first) = all.next() {
                let last = all.last().unwrap_or(first);
                count(last, 1);
                if rules.flips() || !probe[0].is_empty() {
                    count(first, if rules.flips() { 1 } else { -1 });
                }
            }
        }
        let mut symbols: Vec<Glyph> = counts
            .keys()
            .copied()
            .filter(|glyph| *glyph != empty && counts[glyph] > 0)
            .collect();
        // Where no empty board is drawn, free cells are counted too. Blanks and rules are never pieces,
        // nor is the end of a string that has spilt into the board.
        symbols.retain(|glyph| glyph.colour != 0 || !" _␀".contains(glyph.letter));
        symbols.sort_by_key(|glyph| -counts[glyph]);
        let first = symbols.first().copied();
        self.pieces = [
            first,
            symbols
                .iter()
                .copied()
                .find(|&glyph| first.is_some_and(|first| !first.is_like(glyph))),
        ];
        let all = || grids.iter().flatten().flatten();
        // A piece that goes by the other side's letter is that side's, whatever the start says.
        let is_letter = |piece: Option<Glyph>, side: usize| {
            piece
                .zip(spec.pieces)
                .is_some_and(|(piece, letters)| piece.letter.eq_ignore_ascii_case(&letters[side]))
        };
        let is_as = |[one, two]: [usize; 2]| {
            is_letter(self.pieces[0], one) || is_letter(self.pieces[1], two)
        };
        let corner = start
            .cells()
            .find(|&cell| start.get(cell) == Some(Side::First));
        let drawn_first = corner
            .zip(all().next())
            .and_then(|(cell, grid)| self.glyph(grid, cell));
        if rules.flips() && !is_as([0, 1]) && (is_as([1, 0]) || drawn_first == self.pieces[1]) {
            self.pieces.reverse();
        }
        self.empties = vec![empty];
        for glyph in all().flat_map(|grid| grid.cells()) {
            if !self.empties.contains(glyph)
                && !self
                    .pieces
                    .iter()
                    .flatten()
                    .any(|piece| piece.is_like(*glyph))
            {
                self.empties.push(*glyph);
            }
        }
    }
}
