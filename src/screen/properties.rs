//! Draws random games in random layouts, and reads them back.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Layout, Screen, Shape, discover, printable};

/// Row 0 is the top. A cell is 0 when empty, or else its side.
type Cells = Vec<Vec<usize>>;

#[derive(Debug, Clone)]
struct Style {
    symbols: [&'static str; 3],
    between: &'static str,
    borders: (bool, bool),
    row_labels: bool,
    header: bool,
    rule: Option<&'static str>,
    coloured: bool,
    line_end: &'static str,
    before: &'static str,
}

impl Style {
    /// Blank cells between tabs have nothing to go by, unless they start at a tab stop.
    fn is_legible(&self) -> bool {
        !(self.symbols[0] == " " && self.between == "\t" && self.row_labels && !self.borders.0)
    }

    fn draw(&self, cells: &Cells) -> String {
        let paint = |cell: &usize| match self.symbols[*cell] {
            symbol if self.coloured && *cell > 0 => format!("\x1b[1;3{cell}m{symbol}\x1b[0m"),
            symbol => symbol.to_owned(),
        };
        let border = |shown: bool| if shown { self.between } else { "" };
        let line = |label: String, cells: Vec<String>| {
            let label = if self.row_labels {
                label
            } else {
                String::new()
            };
            let (left, right) = (border(self.borders.0), border(self.borders.1));
            format!(
                "{label}{left}{}{right}{}",
                cells.join(self.between),
                self.line_end
            )
        };
        let mut text = self.before.to_owned();
        if self.header {
            text += &line(
                "  ".into(),
                (1..=cells[0].len())
                    .map(|column| column.to_string())
                    .collect(),
            );
        }
        for (index, row) in cells.iter().enumerate() {
            text += &line(format!("{index} "), row.iter().map(paint).collect());
            if let Some(rule) = self.rule {
                text += &(rule.repeat(row.len()) + self.line_end);
            }
        }
        text + "Pick a column to win: "
    }
}

fn styles() -> impl Strategy<Value = Style> {
    let empty = select(&[" ", ".", "_", "-", "*", "e", "\0", "·"][..]);
    let pieces = select(&[("p", "c"), ("B", "O"), ("X", "O"), ("●", "○"), ("@", "#")][..]);
    let between = select(&["", " ", "  ", "\t", "|", " | ", "][", " │ ", "║", ", "][..]);
    let rule = proptest::option::of(select(&["===", "+---", "───┼", ""][..]));
    let before = select(&["", "\n", "\x1b[2J\x1b[H", "The computer plays c.\n"][..]);
    let flags = any::<[bool; 6]>();
    (empty, pieces, between, rule, before, flags).prop_map(
        |(empty, pieces, between, rule, before, flags)| Style {
            symbols: [empty, pieces.0, pieces.1],
            between,
            borders: (flags[0], flags[1]),
            row_labels: flags[2],
            header: flags[3],
            rule,
            coloured: flags[4],
            line_end: if flags[5] { "\r\n" } else { "\n" },
            before,
        },
    )
}

/// The positions of a game in which pieces are dropped into `columns`.
fn positions(shape: Shape, columns: impl IntoIterator<Item = usize>) -> Vec<Cells> {
    let mut cells = vec![vec![0; shape.columns]; shape.rows];
    let drop_piece = |(turn, column): (usize, usize)| {
        let column = column % shape.columns;
        let row = cells.iter().rposition(|row| row[column] == 0)?;
        cells[row][column] = 1 + turn % 2;
        Some(cells.clone())
    };
    columns
        .into_iter()
        .enumerate()
        .filter_map(drop_piece)
        .collect()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_random_board_in_a_random_layout_reads_back(
        style in styles().prop_filter("a person could read it", Style::is_legible),
        (rows, columns) in (4..9usize, 5..9usize),
        moves in proptest::collection::vec(0..64usize, 1..60),
    ) {
        let shape = Shape { rows, columns };
        let show = |cells: &Cells| Screen::render(style.draw(cells).as_bytes());
        let probes = (0..columns).flat_map(|column| positions(shape, [column, column + 2, column, column + 1]));
        let probes: Vec<Screen> = probes.map(|cells| show(&cells)).collect();

        let cells = positions(shape, moves).pop().unwrap();
        let drawn: String = cells.iter().flatten().map(|&cell| style.symbols[cell]).collect();
        let reads_back = |layout: Layout| match &layout.read(&show(&cells)).grids[..] {
            [grid] => grid.cells().iter().map(|glyph| glyph.letter).eq(printable(&drawn).chars()),
            _ => false,
        };
        prop_assert!(discover(&probes, shape).flatten().any(reads_back));
    }

    #[test]
    fn any_bytes_become_harmless_text(
        screens in proptest::collection::vec(proptest::collection::vec(
            prop_oneof![any::<u8>(), select(&b"\x1b[;0123HJKm\n\n\r\t||  ..pc"[..])], 0..300), 0..6),
    ) {
        let screens: Vec<Screen> = screens.iter().map(|bytes| Screen::render(bytes)).collect();
        let layouts: Vec<Layout> = discover(&screens, Shape { rows: 5, columns: 6 }).flatten().collect();
        for screen in &screens {
            prop_assert!(screen.text().chars().all(|letter| letter == '\n' || !letter.is_control()));
            for grid in layouts.iter().flat_map(|layout| layout.read(screen).grids) {
                prop_assert_eq!(grid.cells().len(), grid.rows * grid.columns);
            }
        }
    }
}

#[test]
fn a_board_of_the_wrong_shape_is_found_as_it_is() {
    let drawn = Shape {
        rows: 6,
        columns: 7,
    };
    let draw = |cells: Cells| {
        let row = |row: &Vec<usize>| {
            row.iter()
                .map(|&cell| ["| ", "|p", "|c"][cell])
                .collect::<String>()
                + "|\n"
        };
        Screen::render(cells.iter().map(row).collect::<String>().as_bytes())
    };
    let screens: Vec<Screen> = (0..5)
        .flat_map(|column| positions(drawn, [column, 1, column]))
        .map(draw)
        .collect();
    let layout = discover(
        &screens,
        Shape {
            rows: 5,
            columns: 6,
        },
    )
    .flatten()
    .next()
    .unwrap();
    assert_eq!((layout.rows(), layout.columns()), (6, 7));
}
