//! CSV as spreadsheets save it, and as they may safely open it.

mod split;
pub mod values;
mod write;

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

pub use split::Row;
pub use write::{Table, cell};

use crate::error::{Context, Error, Result};
use crate::report::words::one_line;

const MAX_BYTES: u64 = 32 << 20;
/// Titles, notes and blank rows may stand above the header.
const ROWS_TO_SEARCH: usize = 50;

pub struct Sheet {
    name: String,
    text: String,
    encoding: &'static Encoding,
    has_bom: bool,
    delimiter: char,
    /// Titles and notes.
    pub above: Vec<Row>,
    pub header: Row,
    /// The rows below the header that hold anything.
    pub rows: Vec<Row>,
}

impl Sheet {
    /// The header is the row with the most cells that `is_title` knows. `example` shows one.
    pub fn read(path: &Path, is_title: &dyn Fn(&str) -> bool, example: &str) -> Result<Self> {
        let name = one_line(&path.to_string_lossy());
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .or_usage(format_args!("read {name}"))?;
        Self::parse(name, &bytes, is_title, example)
    }

    pub fn parse(
        name: String,
        bytes: &[u8],
        is_title: &dyn Fn(&str) -> bool,
        example: &str,
    ) -> Result<Self> {
        let refuse = |why: &str| Error::Usage(format!("{name} {why}"));
        if bytes.len() as u64 > MAX_BYTES {
            return Err(refuse(
                "is larger than 32 MB, which is the limit for a sheet",
            ));
        }
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(refuse("is a workbook; save it as CSV"));
        }
        let (text, encoding) = crate::text::decode(bytes);
        let (delimiter, at) = find_header(&text, is_title)
            .ok_or_else(|| refuse(&format!("has no header row, such as `{example}`")))?;
        let mut rows: Vec<Row> = split::rows(&text, delimiter).collect();
        let mut above: Vec<Row> = rows.drain(..at).collect();
        above.retain(|row| !row.cells().all(str::is_empty) && !row.cell(0).starts_with("sep="));
        if let Some(row) = rows.iter().find(|row| row.is_unclosed) {
            let number = row.number;
            return Err(refuse(&format!(
                "row {number}: a quote is opened and never closed"
            )));
        }
        let header = rows.remove(0);
        let is_repeat = |row: &Row| row.cells().eq(header.cells());
        rows.retain(|row| !row.cells().all(str::is_empty) && !is_repeat(row));
        Ok(Self {
            name,
            text,
            encoding,
            has_bom: Encoding::for_bom(bytes).is_some(),
            delimiter,
            above,
            header,
            rows,
        })
    }

    /// The same sheet, under another name in messages.
    pub fn called(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a cell and the next could be one number that was typed with a decimal comma.
    pub fn may_split_number(&self, row: &Row, column: usize) -> bool {
        let is_bare = |column| values::is_digits(row.cell(column)) && !row.is_quoted(column);
        self.delimiter == ',' && is_bare(column) && is_bare(column + 1)
    }

    /// `marks.csv row 3`, numbered as a spreadsheet shows it.
    pub fn place(&self, row: &Row) -> String {
        format!("{} row {}", self.name, row.number)
    }

    /// The columns with any of these titles, in the order of `titles`.
    pub fn columns(&self, titles: &[&str]) -> Vec<usize> {
        let own: Vec<String> = self.header.cells().map(values::fold).collect();
        let own = &own;
        let titled = |title: &&str| {
            let title = values::fold(title);
            (0..own.len()).filter(move |&column| own[column] == title)
        };
        titles.iter().flat_map(titled).collect()
    }

    /// The file with these cells of one column replaced, and every other byte as it was.
    /// The rows must be in order, and the values must be numbers or empty.
    pub fn with_cells(&self, column: usize, cells: &[(&Row, String)]) -> Vec<u8> {
        let mut text = String::from(if self.has_bom { "\u{feff}" } else { "" });
        let mut copied = 0;
        for (row, value) in cells {
            let (span, missing) = row.span(column);
            text += &self.text[copied..span.start];
            text.extend(std::iter::repeat_n(self.delimiter, missing));
            if self.text[span.clone()].starts_with('"') || value.contains(self.delimiter) {
                text += &format!("\"{value}\"");
            } else {
                text += value;
            }
            copied = span.end;
        }
        text += &self.text[copied..];
        match self.encoding {
            wide if wide == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            wide if wide == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            narrow => narrow.encode(&text).0.into_owned(),
        }
    }
}

/// The delimiter, and how many rows stand above the header.
fn find_header(text: &str, is_title: &dyn Fn(&str) -> bool) -> Option<(char, usize)> {
    let (mut best, mut most) = (None, 0);
    for delimiter in [',', ';', '\t', '|'] {
        let rows = split::rows(text, delimiter).take(ROWS_TO_SEARCH);
        for (at, row) in rows.enumerate() {
            let known = row.cells().filter(|cell| is_title(cell)).count();
            if known > most && row.cells().count() > 1 {
                (best, most) = (Some((delimiter, at)), known);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(bytes: &[u8]) -> Result<Sheet> {
        let is_title = |cell: &str| ["id", "grade"].contains(&cell);
        Sheet::parse("s.csv".into(), bytes, &is_title, "id,grade")
    }

    fn utf16(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn every_way_of_saving_reads_alike() {
        for bytes in [
            "id,grade\nZoë,5\n".into(),
            "\u{feff}\"id\",\"grade\"\r\n\"Zoë\",\"5\"".into(),
            "sep=;\r\nMarks, week 2;\r\n;\r\nid;grade\r\n\r\n Zoë ; 5\r\n;\r\n".into(),
            b"id,grade\rZo\xeb,5\r".to_vec(),
            utf16("\u{feff}id\tgrade\r\nZoë\t5\r\n"),
            utf16("id\tgrade\r\nZoë\t5\r\n"),
        ] {
            let sheet = sheet(&bytes).unwrap();
            let rows: Vec<Vec<_>> = sheet.rows.iter().map(|row| row.cells().collect()).collect();
            assert_eq!(rows, [["Zoë", "5"]]);
        }
    }

    #[test]
    fn rows_are_numbered_as_in_a_spreadsheet() {
        let sheet = sheet(b"Title\r\n\r\nid,grade\r\n\"two\r\nlines\",1\r\nlast,2").unwrap();
        assert_eq!(sheet.place(&sheet.rows[1]), "s.csv row 5");
    }

    #[test]
    fn filling_a_column_changes_no_other_byte() {
        let sheet = sheet(b"id,grade,x\r\n\"Zo\xeb\",\"\", a \r\n\r\nshort\r\nb,9,c").unwrap();
        let values = ["1", "2,5", ""].map(String::from);
        let cells: Vec<_> = sheet.rows.iter().zip(values).collect();
        let filled = b"id,grade,x\r\n\"Zo\xeb\",\"1\", a \r\n\r\nshort,\"2,5\"\r\nb,,c";
        assert_eq!(sheet.with_cells(1, &cells), filled);
    }

    #[test]
    fn a_quote_left_open_names_its_row() {
        let error = sheet(b"id,grade\na,\"5\nb,4\n").err().unwrap();
        assert!(error.to_string().starts_with("s.csv row 2: a quote"));
    }
}
