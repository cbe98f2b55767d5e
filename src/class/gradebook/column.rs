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

/// Canvas's `Othello (5512)`, Blackboard's `Othello [Total Pts: 100 Score] |5512`, or Brightspace's
/// `Othello Points Grade <Numeric MaxPoints:20>`.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?si)^(.*?)\s*(?:\(\d+\)|(?:\[[^\[]*?([\d.,]+)[^\[\d]*\])?\s*\|\d+|Points Grade(?:\s*<.*?(?:MaxPoints:([\d.,]+).*)?>)?)$")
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
        let title = ASSIGNMENT.captures(sheet.header.cell(index));
        let titled =
            title.and_then(|title| values::number(title.get(2).or(title.get(3))?.as_str()));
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
            max: moodle.or(titled).or(canvas).or_else(other),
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
        Some(spelling(
            &ASSIGNMENT.captures(&values::narrowed(titles[at]))?[1],
        ))
    };
    // Blackboard's sums have ids as well.
    let is_sum = |name: &str| ["total", "weightedtotal"].contains(&name);
    let assignments = those(&all, |at| name_of(at).is_some_and(|name| !is_sum(&name)));
    let named = |among: &[usize], name: &str| {
        let name = spelling(name);
        those(among, |at| {
            !name.is_empty()
                && (spelling(titles[at]) == name || name_of(at).as_ref() == Some(&name))
        })
    };
    let holding = |among: &[usize], part: &str| those(among, |at| holds(titles[at], part));
    let assignment = class.assignment.as_deref().unwrap_or_default();
    let tries = match wanted {
        Some(wanted) => vec![
            named(&assignments, wanted),
            named(&all, wanted),
            holding(&assignments, wanted),
            holding(&all, wanted),
        ],
        None if !assignments.is_empty() => vec![
            named(&assignments, assignment),
            named(&assignments, &class.suite),
        ],
        None => vec![
            sheet.columns(GRADE),
            // In French this is the grade, and in English it is not.
            sheet
                .columns(&["note maximale"])
                .iter()
                .flat_map(|_| sheet.columns(&["note"]))
                .collect(),
            named(&all, &class.suite),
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
        (None, true) if !assignments.is_empty() => (
            format!("no assignment is called `{}`", class.suite),
            &assignments,
        ),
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

/// A title without case, spaces or punctuation, except between numbers: `HW 1.1` is not `HW 11`.
fn spelling(title: &str) -> String {
    let is_digit = |letter: char| letter.is_numeric();
    let mut joined = String::new();
    for word in values::words(title) {
        if joined.ends_with(is_digit) && word.starts_with(is_digit) {
            joined.push(' ');
        }
        joined += &word;
    }
    joined
}

/// Whether `part` is in `title`, and cuts no number in two: `lab1` is not in `Lab10`.
fn holds(title: &str, part: &str) -> bool {
    let (title, part) = (spelling(title), spelling(part));
    let parts_number = |at: usize| {
        title[..at].ends_with(char::is_numeric) && title[at..].starts_with(char::is_numeric)
    };
    let mut found = title.match_indices(&part);
    !part.is_empty() && found.any(|(at, _)| !parts_number(at) && !parts_number(at + part.len()))
}

fn those(columns: &[usize], is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    columns
        .iter()
        .copied()
        .filter(|&at| is_wanted(at))
        .collect()
}
