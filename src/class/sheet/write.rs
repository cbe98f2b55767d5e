//! The CSV files that the grader writes. No cell of them can act as a formula.

use super::values;
use crate::screen::printable;

/// A number, or an empty cell.
pub fn cell(points: Option<f64>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

pub struct Table(csv::Writer<Vec<u8>>);

impl Table {
    pub fn new<T: AsRef<str>>(header: impl IntoIterator<Item = T>) -> Self {
        let mut table = Self(csv::Writer::from_writer(Vec::new()));
        table.row(header);
        table
    }

    pub fn row<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.row_of_texts(
            cells
                .into_iter()
                .map(|cell| cell.as_ref().replace('\n', " ")),
        );
    }

    /// Its cells keep their line breaks.
    pub fn row_of_texts<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) {
        let cells = cells.into_iter().map(|cell| inert(cell.as_ref()));
        let written = self.0.write_record(cells);
        written.expect("a row is as long as its header");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let bytes = self.0.into_inner().expect("memory takes any write");
        // Excel misreads UTF-8 that lacks the mark, and some scripts misread the mark.
        let mark: &[u8] = if bytes.is_ascii() {
            b""
        } else {
            b"\xef\xbb\xbf"
        };
        [mark, &bytes].concat()
    }
}

/// Where commas are decimal, a spreadsheet also starts a cell after a semicolon.
fn inert(cell: &str) -> String {
    let is_negative_number = cell.strip_prefix('-').is_some_and(|number| {
        let (whole, part) = number.split_once('.').unwrap_or((number, "0"));
        values::is_digits(whole) && values::is_digits(part)
    });
    let cell = printable(cell).replace('\t', " ");
    let guarded = |part: &str| match values::starts_formula(part) && !is_negative_number {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    cell.split_inclusive(';').map(guarded).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_a_formula() {
        let mut table = Table::new(["=1+1", " @a", "\t-2", "a;+b", "-4.5"]);
        table.row(["＝x", "", "a-b", "\r=c", "\"=d"]);
        let expected = "\u{feff}'=1+1,' @a,' -2,a;'+b,-4.5\n'＝x,,a-b,␍=c,\"'\"\"=d\"\n";
        assert_eq!(String::from_utf8(table.into_bytes()).unwrap(), expected);
    }
}
