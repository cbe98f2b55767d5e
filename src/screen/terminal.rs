//! What a person would see of some output: a terminal with endless paper.
//!
//! Clearing the screen starts a new page below the last, so that no board is lost.

use std::borrow::Cow;
use std::sync::LazyLock;

use unicode_width::UnicodeWidthChar;

use super::printable::visible;

const MAX_COLUMNS: usize = 2000;
const MAX_LINES: usize = 20_000;
/// How far a cursor movement can go.
const PAGE_SIDE: usize = 200;
const TAB: usize = 8;

/// The upper half of code page 437, which Windows consoles use.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ";

/// One column of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glyph {
    pub letter: char,
    /// The background in the high byte and the ink in the low one; 0 is the terminal's own.
    pub colour: u16,
}

impl Glyph {
    pub const BLANK: Self = Self::plain(' ');
    /// The second column of a wide character.
    pub(super) const FILLER: Self = Self::plain('\u{200b}');

    pub const fn plain(letter: char) -> Self {
        Self { letter, colour: 0 }
    }

    pub fn is_blank(self) -> bool {
        self.letter == ' ' || self == Self::FILLER
    }

    /// The same symbol, perhaps in the other case, as a highlighted piece often is.
    pub fn is_like(self, other: Self) -> bool {
        self.colour == other.colour && self.letter.eq_ignore_ascii_case(&other.letter)
    }

    /// The name of its ink or else its background, if that is one of the eight standard colours.
    pub fn colour_name(self) -> Option<&'static str> {
        const NAMES: [&str; 8] = [
            "black", "red", "green", "yellow", "blue", "purple", "cyan", "white",
        ];
        match self.colour.to_be_bytes() {
            [_, code @ (30..=37 | 90..=97)] | [code @ (40..=47 | 100..=107), 0] => {
                Some(NAMES[usize::from(code % 10)])
            }
            _ => None,
        }
    }

    /// A row of a board has few, and a sentence has many.
    pub fn distinct_letters(line: &[Self]) -> usize {
        let letters = line.iter().filter(|glyph| glyph.letter.is_alphabetic());
        let bit = |glyph: &Self| 1u128 << (glyph.letter.to_ascii_lowercase() as u32 % 128);
        letters.fold(0, |set, glyph| set | bit(glyph)).count_ones() as usize
    }
}

#[derive(Debug, Clone, Default)]
pub struct Screen {
    pub lines: Vec<Vec<Glyph>>,
}

impl Screen {
    pub fn render(output: &[u8]) -> Self {
        let mut paper = Paper::default();
        vte::Parser::new().advance(&mut paper, decode(output).as_bytes());
        Self { lines: paper.lines }
    }

    pub fn line_text(line: &[Glyph]) -> String {
        let shown = line.iter().filter(|&&glyph| glyph != Glyph::FILLER);
        let mut text: String = shown.map(|glyph| glyph.letter).collect();
        text.truncate(text.trim_end().len());
        text
    }

    /// Plain text, with no control characters but line breaks.
    pub fn text(&self) -> String {
        let lines: Vec<_> = self
            .lines
            .iter()
            .map(|line| Self::line_text(line))
            .collect();
        lines.join("\n")
    }
}

/// Output that is not UTF-8 was most likely written for a Windows console.
fn decode(output: &[u8]) -> Cow<'_, str> {
    static UPPER_HALF: LazyLock<Vec<char>> = LazyLock::new(|| CP437.chars().collect());
    let from_cp437 = |byte: &u8| UPPER_HALF[usize::from(byte & 0x7f)];
    if let Ok(text) = str::from_utf8(output) {
        return Cow::Borrowed(text);
    }
    let letter = |byte: &u8| {
        if byte.is_ascii() {
            char::from(*byte)
        } else {
            from_cp437(byte)
        }
    };
    // Pairs of code page bytes can pass for UTF-8 by chance; longer characters hardly ever do.
    let mut text = String::new();
    for chunk in output.utf8_chunks() {
        for valid in chunk.valid().chars() {
            match valid.len_utf8() {
                2 => text.extend(valid.encode_utf8(&mut [0; 2]).as_bytes().iter().map(letter)),
                _ => text.push(valid),
            }
        }
        text.extend(chunk.invalid().iter().map(letter));
    }
    Cow::Owned(text)
}

#[derive(Default)]
struct Paper {
    lines: Vec<Vec<Glyph>>,
    page_top: usize,
    row: usize,
    column: usize,
    /// The row and the column that the program has asked to come back to.
    saved: (usize, usize),
    /// The last row with a full-width sign. It was written for a terminal on which discs are as wide.
    full_width_row: Option<usize>,
    ink: u8,
    background: u8,
}

impl Paper {
    fn put(&mut self, glyph: Glyph) {
        if self.row >= MAX_LINES || self.column >= MAX_COLUMNS {
            return;
        }
        if self.lines.len() <= self.row {
            self.lines.resize_with(self.row + 1, Vec::new);
        }
        let line = &mut self.lines[self.row];
        if line.len() > self.column {
            line[self.column] = glyph;
        } else {
            line.reserve(48usize.saturating_sub(line.len()));
            line.resize(self.column, Glyph::BLANK);
            line.push(glyph);
        }
        self.column += 1;
    }

    fn new_page(&mut self) {
        self.page_top = self.lines.len();
        (self.row, self.column) = (self.page_top, 0);
    }

    fn restore_cursor(&mut self) {
        (self.row, self.column) = (self.saved.0.max(self.page_top), self.saved.1);
    }

    fn set_colours(&mut self, params: &vte::Params) {
        let mut codes = params.iter().flatten().copied();
        while let Some(code) = codes.next() {
            let mut extended = || {
                let values = if codes.next() == Some(2) { 3 } else { 1 };
                let mixed = codes.by_ref().take(values).fold(0u8, |mixed, value| {
                    mixed.wrapping_mul(31).wrapping_add(value as u8)
                });
                mixed.max(1)
            };
            match code {
                0 => (self.ink, self.background) = (0, 0),
                30..=37 | 90..=97 => self.ink = code as u8,
                40..=47 | 100..=107 => self.background = code as u8,
                38 => self.ink = extended(),
                48 => self.background = extended(),
                39 => self.ink = 0,
                49 => self.background = 0,
                _ => {}
            }
        }
    }
}

impl vte::Perform for Paper {
    fn print(&mut self, letter: char) {
        let colour = u16::from_be_bytes([self.background, self.ink]);
        if letter.is_ascii_graphic() || letter == ' ' {
            return self.put(Glyph { letter, colour });
        }
        if letter == '\u{3000}' || ('！'..='～').contains(&letter) {
            self.full_width_row = Some(self.row);
        }
        let shown = if letter.is_whitespace() {
            ' '
        } else {
            visible(letter)
        };
        let (letter, width) = match self.full_width_row == Some(self.row) {
            true => (shown, letter.width_cjk().unwrap_or(1)),
            false => (shown, shown.width().unwrap_or(1)),
        };
        if width > 0 {
            self.put(Glyph { letter, colour });
        }
        if width > 1 {
            self.put(Glyph::FILLER);
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' | 0x0b | 0x0c => {
                (self.row, self.column) = (self.row + 1, 0);
                if self.lines.len() < self.row.min(MAX_LINES) {
                    self.lines.resize_with(self.row.min(MAX_LINES), Vec::new);
                }
            }
            b'\r' => self.column = 0,
            b'\t' => self.column = (self.column / TAB + 1) * TAB,
            0x08 => self.column = self.column.saturating_sub(1),
            0x07 => {}
            // A Windows console gives the others a column each, and boards rely on it for NUL.
            _ => self.print(char::from(byte)),
        }
    }

    fn csi_dispatch(&mut self, params: &vte::Params, _: &[u8], _: bool, action: char) {
        let mut numbers = params.iter().map(|param| usize::from(param[0]));
        let (first, second) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        let (count, column) = (first.clamp(1, PAGE_SIDE), second.clamp(1, PAGE_SIDE));
        match action {
            'm' => self.set_colours(params),
            'J' if first >= 2 => self.new_page(),
            'H' | 'f' if (count, column) == (1, 1) => self.new_page(),
            'H' | 'f' => (self.row, self.column) = (self.page_top + count - 1, column - 1),
            'A' => self.row = self.row.saturating_sub(count).max(self.page_top),
            'B' => self.row += count,
            'C' => self.column += count,
            'D' => self.column = self.column.saturating_sub(count),
            'G' => self.column = count - 1,
            's' => self.saved = (self.row, self.column),
            'u' => self.restore_cursor(),
            'K' => {
                if let Some(line) = self.lines.get_mut(self.row) {
                    line.truncate(if first == 0 { self.column } else { 0 });
                }
            }
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        match byte {
            b'c' => self.new_page(),
            b'7' => self.saved = (self.row, self.column),
            b'8' => self.restore_cursor(),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn among_full_width_signs_a_disc_and_a_space_are_as_wide() {
        let screen = Screen::render("１＊\u{3000}＊\n２＊●＊\n●|".as_bytes());
        assert_eq!(Vec::from_iter(screen.lines.iter().map(Vec::len)), [8, 8, 2]);
    }

    #[test]
    fn the_cursor_comes_back_to_where_it_was_saved() {
        for [save, restore] in [["\x1b[s", "\x1b[u"], ["\x1b7", "\x1b8"]] {
            let output = format!("..\n..\n{save}\x1b[2A\x1b[3CScore{restore}Move?");
            let text = Screen::render(output.as_bytes()).text();
            assert_eq!(text, ".. Score\n..\nMove?");
        }
    }
}
