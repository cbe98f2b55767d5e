//! Short games that show how a program draws its board and takes its columns.

use std::collections::{BTreeMap, BTreeSet};

use super::steering;
use crate::error::Result;
use crate::process::Launch;
use crate::referee::Brief;
use crate::referee::entry::Entry;
use crate::referee::table::Said;
use crate::run::Transcript;
use crate::screen::{self, Glyph, Layout, Page, Screen, Shape};

/// How columns are typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    Numbers,
    /// From this letter on.
    Letters(u8),
}

impl Alphabet {
    pub fn spell(self, number: usize) -> String {
        match self {
            Self::Numbers => number.to_string(),
            Self::Letters(first) => char::from(first + number as u8).to_string(),
        }
    }
}

/// Three rounds, too few for any win: the same column twice, and then its neighbour.
pub struct Probe {
    pub typed: usize,
    /// What `rand()` returned in the first round.
    pub draws: Vec<u32>,
    /// The opening, and then each round.
    pub replies: Vec<Said>,
    pub transcript: Transcript,
}

/// The probes, read with the layout that explains them.
pub struct Survey {
    pub probes: Vec<Probe>,
    pub layout: Layout,
    /// One for each of a probe's replies.
    pub pages: Vec<Vec<Page>>,
}

/// A symbol that a round added to the board.
#[derive(Debug, Clone, Copy)]
pub struct Arrival {
    pub symbol: Glyph,
    pub row: usize,
    pub column: usize,
}

/// Probes with every label that may be a column, and the layout if one can be found.
pub fn survey(
    brief: &Brief,
    entry: &Entry,
    launch: &Launch,
    alphabet: Alphabet,
    shape: Shape,
) -> Result<Result<Survey, Vec<Probe>>> {
    let columns = shape.columns;
    let probe = |&typed: &usize, pace: &_| {
        let (mut table, opening) = entry.enter(pace, launch.clone())?;
        let steer =
            |offset: usize| steering::choosing((typed + offset) % columns, columns, shape.rows);
        let neighbour = 1 + typed % (columns - 1);
        let mut replies = vec![opening];
        for (number, offset) in [(typed, 2), (typed, 3), (neighbour, 2)] {
            if replies.last().is_some_and(|said| said.ending.is_none()) {
                replies.push(table.say(&alphabet.spell(number), &steer(offset))?);
            }
        }
        Ok(Probe {
            typed,
            draws: steer(2),
            replies,
            transcript: table.into_transcript(),
        })
    };
    let mut probes = brief
        .arena
        .play_all(&(1..columns).collect::<Vec<_>>(), probe)?;
    // One of these is out of range, and the program may do as it likes with that.
    for typed in [0, columns] {
        if typed == 0 || alphabet == Alphabet::Numbers {
            probes.push(brief.arena.glance(|pace| probe(&typed, pace))?);
        }
    }
    let replies = probes.iter().flat_map(|probe| &probe.replies);
    let readable = replies.filter(|said| said.screen.lines.len() < 400);
    let screens: Vec<Screen> = readable.map(|said| said.screen.clone()).collect();
    let Some(layout) = screen::discover(&screens, shape) else {
        return Ok(Err(probes));
    };
    let read = |probe: &Probe| {
        probe
            .replies
            .iter()
            .map(|said| layout.read(&said.screen))
            .collect()
    };
    let pages = probes.iter().map(read).collect();
    Ok(Ok(Survey {
        probes,
        layout,
        pages,
    }))
}

impl Survey {
    /// What round `round` (from 1) of a probe added.
    pub fn arrivals(&self, probe: usize, round: usize) -> Vec<Arrival> {
        let pages = &self.pages[probe];
        let Some(after) = pages.get(round).and_then(|page| page.grids.last()) else {
            return Vec::new();
        };
        let before = pages[..round]
            .iter()
            .rev()
            .find_map(|page| page.grids.last());
        let empty = self.layout.empty();
        let places =
            (0..after.rows).flat_map(|row| (0..after.columns).map(move |column| (row, column)));
        places
            .map(|(row, column)| Arrival {
                symbol: after.get(row, column),
                row,
                column,
            })
            .filter(|new| {
                new.symbol != empty
                    && before.is_none_or(|grid| grid.get(new.row, new.column) == empty)
            })
            .collect()
    }

    pub fn column_of(&self, symbol: Glyph, probe: usize, round: usize) -> Option<usize> {
        let arrivals = self.arrivals(probe, round);
        arrivals
            .iter()
            .find(|new| new.symbol == symbol)
            .map(|new| new.column)
    }

    /// The symbols that arrive, the most frequent first.
    pub fn symbols(&self, rounds: &[usize]) -> Vec<Glyph> {
        let mut counts: BTreeMap<Glyph, usize> = BTreeMap::new();
        for probe in 0..self.probes.len() {
            for new in rounds.iter().flat_map(|&round| self.arrivals(probe, round)) {
                *counts.entry(new.symbol).or_default() += 1;
            }
        }
        let mut symbols: Vec<Glyph> = counts.keys().copied().collect();
        symbols.sort_by_key(|symbol| std::cmp::Reverse(counts[symbol]));
        symbols
    }

    /// In how many columns `symbol` did as the human does: went there, and stayed for a second round.
    pub fn obedience(&self, symbol: Glyph) -> usize {
        let stayed = |probe: usize| {
            let first = self.column_of(symbol, probe, 1)?;
            self.column_of(symbol, probe, 2)
                .is_none_or(|second| second == first)
                .then_some(first)
        };
        (0..self.probes.len())
            .filter_map(stayed)
            .collect::<BTreeSet<_>>()
            .len()
    }

    /// The row, counted from the top, where most first pieces come to rest.
    pub fn resting_row(&self) -> Option<usize> {
        let rows: Vec<usize> = (0..self.probes.len())
            .flat_map(|probe| self.arrivals(probe, 1))
            .map(|new| new.row)
            .collect();
        rows.iter()
            .copied()
            .max_by_key(|row| rows.iter().filter(|other| *other == row).count())
    }
}
