//! The CSV files that the grader writes. No cell of them can act as a formula.

use crate::screen::printable;

pub struct Table(csv::Writer<Vec<u8>>);

impl Table {
    pub fn new<T: AsRef<str>>(header: impl IntoIterator<Item = T>) -> Self {
        let mut table = Self(csv::Writer::from_writer(Vec::new()));
        table.row(header);
        table
    }

    pub fn row<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) {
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

const STARTS_FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Where commas are decimal, a spreadsheet also starts a cell after a semicolon.
fn inert(cell: &str) -> String {
    let cell = printable(cell).replace(['\n', '\t'], " ");
    let guarded = |part: &str| {
        let bare = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let guard = if bare.starts_with(STARTS_FORMULA) {
            "'"
        } else {
            ""
        };
        format!("{guard}{part}")
    };
    cell.split_inclusive(';').map(guarded).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_a_formula() {
        let mut table = Table::new(["=1+1", " @a", "\t-2", "a;+b", "4.5"]);
        table.row(["＝x", "", "a-b", "\r=c", "\"=d"]);
        let expected = "\u{feff}'=1+1,' @a,' -2,a;'+b,4.5\n'＝x,,a-b,␍=c,\"'\"\"=d\"\n";
        assert_eq!(String::from_utf8(table.into_bytes()).unwrap(), expected);
    }
}
