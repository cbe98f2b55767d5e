//! Finds the values of `rand()` that send the computer to a chosen column.

use super::game::Game;
use super::planner::{self, Sketch};
use super::probe::Survey;
use super::stage::Stage;
use crate::error::Result;
use crate::referee::Brief;
use crate::reference::connectn::Board;
use crate::reference::connectn::Side;

const RAND_VALUES: u32 = 1 << 31;

#[derive(Debug, Clone)]
pub struct Steering {
    /// For each column, the values that were seen to send the computer there.
    pub table: Vec<Option<Vec<u32>>>,
    /// The program picks among the columns that have room, not among them all.
    pub counts_open_columns: bool,
}

impl Steering {
    pub fn reaches(&self, column: usize) -> bool {
        self.table[column].is_some()
    }

    pub fn draws(&self, board: &Board, column: usize) -> Vec<u32> {
        let open = board.open_columns();
        match open.iter().position(|&other| other == column) {
            Some(index) if self.counts_open_columns => {
                vec![choosing_among_open(index, open.len(), board.columns()); 2 * board.rows()]
            }
            _ => self.table[column].clone().unwrap_or_default(),
        }
    }
}

/// Values that pick choice `index` of `count`, whether they are taken modulo `count` or scaled.
///
/// They run through every remainder of `rows`, twice each, for a program that also draws a row and
/// tries again until that cell suits it.
pub fn choosing(index: usize, count: usize, rows: usize) -> Vec<u32> {
    let (index, count, rows) = (index as u32, count as u32, rows as u32);
    let band = RAND_VALUES / count;
    let middle = band * index + band / 2;
    let first = middle - middle % count + index;
    let steps_to_row_zero = (0..rows).find(|steps| (first + steps * count).is_multiple_of(rows));
    let value = |steps: u32| first + (steps_to_row_zero.unwrap_or(0) + steps) * count;
    (0..rows).flat_map(|steps| [value(steps); 2]).collect()
}

/// A value that picks open column `index` of `count`: modulo `count`, scaled, or modulo all `columns` first.
fn choosing_among_open(index: usize, count: usize, columns: usize) -> u32 {
    let value = choosing(index, count, 1)[0];
    value - value % (count * columns) as u32 + index as u32
}

/// What to try for a computer that uses `rand()` in some other way. Scattered values come last: they
/// reach whatever chance would, however many draws go into one move.
pub fn guesses(columns: usize, rows: usize) -> impl Iterator<Item = Vec<u32>> {
    let usual = (0..columns).map(move |column| choosing(column, columns, rows));
    let small = (0..columns as u32).map(move |value| vec![value; 2 * rows]);
    let scattered = (0..14 * columns as u64).map(move |seed| {
        crate::process::rand_stream(seed)
            .take(2 * columns)
            .collect()
    });
    usual.chain(small).chain(scattered)
}

impl Stage<'_> {
    pub fn learn_steering(&self, brief: &Brief, survey: &Survey) -> Result<Option<Steering>> {
        let (Some(piece), columns) = (self.reader.computer, self.start.columns()) else {
            return Ok(None);
        };
        let mut table: Vec<Option<Vec<u32>>> = vec![None; columns];
        for (index, probe) in survey.probes.iter().enumerate() {
            let column = survey
                .column_of(piece, index, self.reader.first_seen(Side::Computer))
                .map(|column| column + self.reader.hidden_left);
            if let Some(entry) = column.and_then(|column| table.get_mut(column)) {
                entry.get_or_insert(probe.draws.clone());
            }
        }
        let found = |table: &[Option<Vec<u32>>]| table.iter().flatten().count();
        // The usual values can all lead to one column, in a program that divides by the wrong number.
        for value in 1..4 {
            let draws = vec![value; 2 * self.start.rows()];
            if found(&table) < 2
                && let Some(column) = brief
                    .arena
                    .play(|pace| Game::first_reply(self, pace, brief.seed, &draws))?
            {
                table[column].get_or_insert(draws);
            }
        }
        if found(&table) < 2 {
            return Ok(None);
        }
        let drawn = self.reader.hidden_left..self.reader.hidden_left + self.reader.layout.columns();
        if columns != self.rules.board(self.n()).columns() {
            table.fill(None);
        }
        for column in (0..columns).filter(|column| !drawn.contains(column)) {
            table[column] = Some(choosing(column, columns, self.start.rows()));
        }
        for draws in guesses(columns, self.start.rows()) {
            if found(&table) == columns || brief.arena.is_closed() {
                break;
            }
            if let Some(column) = brief
                .arena
                .play(|pace| Game::first_reply(self, pace, brief.seed, &draws))?
            {
                table[column].get_or_insert(draws);
            }
        }
        Ok(Some(Steering {
            table,
            counts_open_columns: false,
        }))
    }

    /// A first move can be steered in programs whose later ones cannot, so a whole game is tried.
    pub fn confirm_steering(&mut self, brief: &Brief) -> Result<()> {
        let Some(game) = self.play_a_tie(brief)?.filter(|game| game.has_strayed) else {
            return Ok(());
        };
        let mut before = game.board.clone();
        if let Some(&(_, cell)) = game.moves.last() {
            before.set(cell, None);
        }
        if before.open_columns().len() < before.columns() {
            if let Some(steering) = &mut self.steering {
                steering.counts_open_columns = true;
            }
            if self
                .play_a_tie(brief)?
                .is_some_and(|game| !game.has_strayed)
            {
                return Ok(());
            }
        }
        self.steering = None;
        Ok(())
    }

    pub fn play_a_tie(&self, brief: &Brief) -> Result<Option<Game>> {
        let plan = |column| {
            planner::plan(
                &self.start,
                &Sketch::tie(&self.start, column),
                &self.limits(),
                0,
            )
        };
        let plan = (0..self.start.columns())
            .filter(|_| self.steering.is_some())
            .find_map(plan);
        let play = |moves: Vec<usize>| {
            brief
                .arena
                .play(|pace| Game::follow(self, pace, self.launch(brief.seed), &moves))
        };
        plan.map(play).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_value_serves_both_remainders_and_scaling() {
        for (rows, columns) in [(5, 6), (6, 7), (7, 8), (12, 12)] {
            for column in 0..columns {
                for value in choosing(column, columns, rows) {
                    assert_eq!(value as usize % columns, column);
                    assert_eq!(
                        (f64::from(value) / f64::from(i32::MAX) * columns as f64) as usize,
                        column
                    );
                }
            }
        }
    }
}
