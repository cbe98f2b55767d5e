//! Judges the board itself: where the pieces start, and how it is drawn.

use super::goals::Judge;
use crate::grade::Problem;
use crate::referee::tally::Tally;
use crate::referee::text;
use crate::reference::othello::{Board, Colour};
use crate::run::Transcript;
use crate::screen::{Grid, Screen};
use crate::suite::RulingName;

impl Judge<'_> {
    fn first_run(&self) -> Option<Transcript> {
        let opening = self.dialect.playable().first()?.openings.first()?;
        Some(opening.transcript.clone())
    }

    pub fn starting_position(&self, tally: &mut Tally) {
        let (right, start) = (Board::start(self.dialect.rules.size), &self.dialect.start);
        tally.check((right != *start).then(|| Problem {
            hint: Some(format!(
                "{} starts on the top left and the bottom right of the four middle squares.",
                self.dialect.rules.black
            )),
            expected: Some(self.dialect.picture(&right, "")),
            actual: Some(self.dialect.picture(start, "")),
            transcript: self.first_run(),
            ..Problem::new("The game does not start from the right position.")
        }));
    }

    /// Three trials: the squares, the rows' indices and the columns'.
    pub fn whole_board(&self, tally: &mut Tally) {
        let (reader, rules) = (&self.dialect.reader, self.dialect.rules);
        let transcripts = self.games().map(|game| &game.transcript);
        let drawn = transcripts
            .flat_map(|run| &run.exchanges)
            .find_map(|exchange| {
                let screen = Screen::render(&exchange.output);
                let grid = reader.layout.read(&screen).grids.into_iter().next()?;
                Some((screen, grid, exchange.output.contains(&b'\t')))
            });
        let Some((screen, grid, has_tabs)) = drawn else {
            return;
        };
        let about = |message: String| Problem {
            transcript: self.first_run(),
            ..Problem::new(message)
        };
        tally.pass(1);
        let indices = [
            ("rows", self.has_row_indices(&screen, &grid)),
            ("columns", has_column_indices(&screen, &grid, rules.size)),
        ];
        let missing: Vec<&str> = indices
            .iter()
            .filter(|(_, has)| !has)
            .map(|(what, _)| *what)
            .collect();
        tally.pass(indices.len() - missing.len());
        if !missing.is_empty() {
            let shown = &screen.lines[grid.lines.start.saturating_sub(2)..grid.lines.end];
            tally.rule_trial(RulingName::MissingIndices, Problem {
                hint: Some("Print the column indices above the board, and each row's index on its left.".into()),
                expected: Some(self.dialect.picture(&reader.board(&grid), "")),
                actual: Some(Screen { lines: shown.to_vec() }.text()),
                ..about(format!("The board is drawn without the indices of its {}, or with some of them missing.", text::list(missing)))
            });
        }
        if !has_tabs {
            tally.rule(
                RulingName::OtherSeparator,
                about("The squares are not separated by tabs.".into()),
            );
        }
        if Colour::BOTH.into_iter().any(|colour| {
            !reader
                .piece(colour)
                .letter
                .eq_ignore_ascii_case(&rules.letter(colour))
        }) {
            tally.rule(
                RulingName::OtherPieceSymbols,
                about(format!(
                    "The pieces are not drawn as `{}` and `{}`.",
                    rules.black, rules.orange
                )),
            );
        }
    }

    fn has_row_indices(&self, screen: &Screen, grid: &Grid) -> bool {
        let beside = self.dialect.reader.layout.beside_rows(screen, grid);
        let size = self.dialect.rules.size;
        // An axis may be named on one of the rows, so any of a row's words can be its index.
        let counts = |side: usize| {
            let rows: Vec<Vec<u32>> = beside.iter().map(|sides| indices(&sides[side])).collect();
            rows.windows(size).any(|rows| {
                let goes = |first: u32, step: i32| {
                    (0..size).all(|row| {
                        first
                            .checked_add_signed(step * row as i32)
                            .is_some_and(|index| rows[row].contains(&index))
                    })
                };
                rows[0]
                    .iter()
                    .any(|&first| goes(first, 1) || goes(first, -1))
            })
        };
        counts(0) || counts(1)
    }
}

fn has_column_indices(screen: &Screen, grid: &Grid, size: usize) -> bool {
    let nearby = screen
        .lines
        .iter()
        .take(grid.lines.end + 4)
        .skip(grid.lines.start.saturating_sub(5));
    nearby
        .map(|line| indices(&Screen::line_text(line)))
        .any(|indices| {
            let digits: Vec<u32> = indices
                .iter()
                .copied()
                .filter(|&index| index < u32::from(b'a'))
                .collect();
            [indices, digits].iter().any(|indices| {
                indices
                    .windows(size)
                    .any(|run| run.windows(2).all(|pair| pair[0] + 1 == pair[1]))
            })
        })
}

/// What may be an index: each number, and each letter by its code. A run such as "01234567" is many.
fn indices(line: &str) -> Vec<u32> {
    let mut indices = Vec::new();
    let letters: Vec<char> = line.to_lowercase().chars().collect();
    for run in letters.chunk_by(|one, two| one.is_ascii_digit() && two.is_ascii_digit()) {
        let number = run
            .iter()
            .collect::<String>()
            .parse::<u32>()
            .ok()
            .filter(|_| run.len() <= 2);
        let each = run
            .iter()
            .filter(|letter| letter.is_ascii_alphanumeric())
            .map(|&letter| letter.to_digit(10).unwrap_or(letter as u32));
        indices.extend(number.map_or_else(|| each.collect(), |number| vec![number]));
    }
    indices
}
