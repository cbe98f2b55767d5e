//! Values of `rand()` that send the computer to a chosen column.

use crate::reference::connectn::Board;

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
            Some(index) if self.counts_open_columns => choosing(index, open.len(), board.rows()),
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
