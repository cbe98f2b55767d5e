//! Works out from the probes which symbol is whose, which way up the board is, and how columns are typed.

use super::probe::{Alphabet, Survey};
use super::reader::Reader;
use crate::error::Result;
use crate::reference::connectn::{Rules, Side};
use crate::screen::Glyph;

/// Why probes that show a board still leave the program unplayable.
pub enum Puzzle {
    NoHumanPiece,
    /// Both sides' pieces look the same.
    OneSymbol,
    /// The computer's move is drawn only after the human's next one.
    LateDrawing,
}

pub fn reader(rules: &Rules, n: usize, survey: &Survey) -> Result<Reader, Puzzle> {
    if let Some(reader) = without_bottom_row(rules, n, survey) {
        return Ok(reader);
    }
    let first_round = survey.symbols(&[1]);
    let merit = |symbol: &Glyph| (survey.obedience(*symbol), symbol.letter == rules.human);
    let human = first_round
        .iter()
        .copied()
        .max_by_key(merit)
        .ok_or(Puzzle::NoHumanPiece)?;
    let computer = first_round.iter().copied().find(|&symbol| symbol != human);
    if computer.is_none() {
        if (0..survey.probes.len())
            .filter(|&probe| survey.arrivals(probe, 1).len() > 1)
            .count()
            > 1
        {
            return Err(Puzzle::OneSymbol);
        } else if human.is_like(Glyph::plain(rules.computer)) {
            return Err(Puzzle::NoHumanPiece);
        } else if survey.symbols(&[2]).len() > 1 {
            return Err(Puzzle::LateDrawing);
        }
    }
    let (rows, resting) = (
        survey.layout.rows(),
        survey.resting_row().ok_or(Puzzle::NoHumanPiece)?,
    );
    let is_upside_down = resting < rows / 2;
    let below = if is_upside_down {
        resting
    } else {
        rows - 1 - resting
    };
    Ok(Reader {
        layout: survey.layout.clone(),
        human,
        computer,
        is_upside_down,
        floor: below.min(rows.saturating_sub(rules.board(n).rows())),
        hidden_left: 0,
        hidden_below: 0,
    })
}

/// A board that is a row short, on which pieces show only once they are stacked.
fn without_bottom_row(rules: &Rules, n: usize, survey: &Survey) -> Option<Reader> {
    let human = *survey.symbols(&[2]).first()?;
    let computer = survey
        .symbols(&[3])
        .into_iter()
        .find(|&symbol| symbol != human);
    let shows_first_move =
        (0..survey.probes.len()).any(|probe| survey.column_of(human, probe, 1).is_some());
    (survey.layout.rows() + 1 == rules.board(n).rows() && !shows_first_move && computer.is_some())
        .then(|| Reader {
            layout: survey.layout.clone(),
            human,
            computer,
            is_upside_down: false,
            floor: 0,
            hidden_left: 0,
            hidden_below: 1,
        })
}

/// The numbering of the columns that agrees with the most probes.
pub fn labels(reader: &Reader, columns: usize, alphabet: Alphabet, survey: &Survey) -> Vec<String> {
    let number = |(first, is_mirrored): (usize, bool), column: usize| {
        first
            + if is_mirrored {
                columns - 1 - column
            } else {
                column
            }
    };
    let agreement = |numbering: &(usize, bool)| {
        let agrees = |(index, probe): &(usize, &super::probe::Probe)| {
            let column = survey
                .column_of(reader.human, *index, reader.first_seen(Side::Human))
                .map(|column| column + reader.hidden_left);
            column
                .is_some_and(|column| column < columns && number(*numbering, column) == probe.typed)
        };
        survey.probes.iter().enumerate().filter(agrees).count()
    };
    let numberings = [(0, true), (1, true), (0, false), (1, false)];
    let best = numberings
        .into_iter()
        .max_by_key(agreement)
        .unwrap_or((1, false));
    (0..columns)
        .map(|column| alphabet.spell(number(best, column)))
        .collect()
}
