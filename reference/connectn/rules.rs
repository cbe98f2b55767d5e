//! A course's variant of Connect N.

use crate::reference::Board;
use crate::reference::lines::{Lines, Players};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    /// The line lengths that a player may ask for, in rising order.
    pub n: Vec<usize>,
    /// If not, there is one N.
    pub asks_n: bool,
    /// How many more rows than N the board has.
    pub extra_rows: usize,
    /// How many more columns than N the board has.
    pub extra_columns: usize,
    /// A size that does not follow N.
    pub rows: Option<usize>,
    pub columns: Option<usize>,
    /// The human's and the computer's.
    pub pieces: [char; 2],
    pub players: Players,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            n: vec![3, 4, 5],
            asks_n: true,
            extra_rows: 2,
            extra_columns: 3,
            rows: None,
            columns: None,
            pieces: ['p', 'c'],
            players: Players {
                humans: Some(1),
                is_start_random: false,
            },
        }
    }
}

impl Rules {
    /// With shorter lines the first player cannot help winning.
    pub const MIN_N: usize = 3;

    pub fn lines(n: usize) -> Lines {
        Lines { n, falls: true }
    }

    /// The rows and the columns.
    pub fn shape(&self, n: usize) -> [usize; 2] {
        [
            (self.rows, self.extra_rows),
            (self.columns, self.extra_columns),
        ]
        .map(|(fixed, extra)| fixed.unwrap_or(n.saturating_add(extra)))
    }

    pub fn board(&self, n: usize) -> Board {
        let [rows, columns] = self.shape(n);
        Board::new(rows, columns)
    }
}
