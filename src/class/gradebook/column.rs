//! Which column of a gradebook is this assignment's, and what it is out of.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::class::sheet::{Row, Sheet, values};
use crate::class::state::Class;
use crate::error::{Error, Result};
use crate::report::words::one_line;

/// Moodle's title in several languages, and those of a sheet of one's own.
const GRADE: &[&str] = &[
    "grade",
    "bewertung",
    "calificación",
    "cijfer",
    "valutazione",
    "nota",
    "score",
    "total score",
    "points",
    "mark",
];
const MOODLE_MAXIMUM: &[&str] = &[
    "maximum grade",
    "bestwertung",
    "note maximale",
    "calificación máxima",
    "maximumcijfer",
    "voto massimo",
    "valutazione massima",
    "nota máxima",
];

/// Canvas's `Othello (5512)`, or Blackboard's `Othello [Total Pts: 100 Score] |5512`.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)^(.*?)\s*(?:\(\d+\)|(?:\[[^\[]*?([\d.,]+)[^\[\d]*\])?\s*\|\d+)$")
        .expect("a valid pattern")
});

pub struct Column {
    pub index: usize,
    pub max: Option<f64>,
    /// Whether the platform skips a grade above `max`.
    pub is_capped: bool,
    has_decimal_comma: bool,
}

pub fn is_title(cell: &str, wanted: Option<&str>) -> bool {
    let folded = values::fold(cell);
    let mut known = GRADE.iter().chain(MOODLE_MAXIMUM).copied().chain(wanted);
    ASSIGNMENT.is_match(&values::narrowed(cell))
        || !folded.is_empty() && known.any(|title| values::fold(title) == folded)
}

impl Column {
    pub fn find(sheet: &Sheet, wanted: Option<&str>, class: &Class) -> Result<Self> {
        let index = choose(sheet, wanted, class)?;
        let first_number = |column: &usize| {
            sheet
                .rows
                .iter()
                .find_map(|row| values::number(row.cell(*column)))
        };
        let moodle = sheet.columns(MOODLE_MAXIMUM).first().and_then(first_number);
        let blackboard = ASSIGNMENT.captures(sheet.header.cell(index));
        let blackboard = blackboard.and_then(|title| values::number(title.get(2)?.as_str()));
        let is_maxima = |row: &&Row| {
            row.cells()
                .any(|cell| values::fold(cell) == "pointspossible")
        };
        let canvas = sheet
            .rows
            .iter()
            .find(is_maxima)
            .and_then(|row| values::number(row.cell(index)));
        let other = || {
            sheet
                .columns(&["max points", "max"])
                .first()
                .and_then(first_number)
        };
        let is_decimal = |cell: &str| {
            let (whole, part) = cell.split_once(',').unwrap_or_default();
            values::is_digits(whole) && values::is_digits(part) && part.len() <= 2
        };
        Ok(Self {
            index,
            max: moodle.or(blackboard).or(canvas).or_else(other),
            is_capped: moodle.is_some(),
            has_decimal_comma: sheet.rows.iter().flat_map(Row::cells).any(is_decimal),
        })
    }

    /// A number, written as the sheet writes its own.
    pub fn format(&self, grade: f64) -> String {
        grade
            .to_string()
            .replace('.', if self.has_decimal_comma { "," } else { "." })
    }
}

fn choose(sheet: &Sheet, wanted: Option<&str>, class: &Class) -> Result<usize> {
    let titles: Vec<&str> = sheet.header.cells().collect();
    let all: Vec<usize> = (0..titles.len())
        .filter(|&at| !titles[at].is_empty())
        .collect();
    let name_of = |at: usize| {
        Some(values::fold(
            &ASSIGNMENT.captures(&values::narrowed(titles[at]))?[1],
        ))
    };
    // Blackboard's sums have ids as well.
    let is_sum = |name: &str| ["total", "weightedtotal"].contains(&name);
    let assignments = those(&all, |at| name_of(at).is_some_and(|name| !is_sum(&name)));
    let named = |among: &[usize], name: &str| {
        let name = values::fold(name);
        let whole = those(among, |at| {
            values::fold(titles[at]) == name || name_of(at).as_ref() == Some(&name)
        });
        let partial = those(among, |at| {
            !name.is_empty() && values::fold(titles[at]).contains(&name)
        });
        if whole.is_empty() { partial } else { whole }
    };
    let tries = match wanted {
        Some(wanted) => vec![named(&assignments, wanted), named(&all, wanted)],
        None => vec![
            named(
                &assignments,
                class.assignment.as_deref().unwrap_or_default(),
            ),
            named(&assignments, &class.suite),
            assignments.clone(),
            sheet.columns(GRADE),
            // In French this is the grade, and in English it is not.
            sheet
                .columns(&["note maximale"])
                .iter()
                .flat_map(|_| sheet.columns(&["note"]))
                .collect(),
            sheet.columns(&[&class.suite]),
        ],
    };
    let found = tries
        .into_iter()
        .find(|found| !found.is_empty())
        .unwrap_or_default();
    if let [column] = found[..] {
        return Ok(column);
    }
    let (fault, choices) = match (wanted, found.is_empty()) {
        (Some(wanted), true) => (format!("no column is called `{wanted}`"), &all),
        (None, true) => ("no column is clearly the one for these grades".into(), &all),
        (_, false) => (
            "several columns could be the one for these grades".into(),
            &found,
        ),
    };
    let choices: Vec<&str> = choices.iter().map(|&at| titles[at]).collect();
    Err(Error::Usage(one_line(&format!(
        "{}: {fault}; give --column one of `{}`",
        sheet.place(&sheet.header),
        choices.join("`, `")
    ))))
}

fn those(columns: &[usize], is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    columns
        .iter()
        .copied()
        .filter(|&at| is_wanted(at))
        .collect()
}
