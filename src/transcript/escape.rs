//! One line of any bytes as readable text that editors and git leave alone, and back.

use std::fmt::Write as _;

use crate::screen::printable;

pub fn escape(line: &[u8]) -> String {
    let mut text = String::new();
    for chunk in line.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '\\' => text.push_str(r"\\"),
                '\n' => text.push_str(r"\n"),
                '\r' => text.push_str(r"\r"),
                '\x1b' => text.push_str(r"\e"),
                '\t' | ' '..='~' => text.push(letter),
                _ if is_visible(letter) => text.push(letter),
                _ => push_hex(&mut text, letter.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        push_hex(&mut text, chunk.invalid());
    }
    text
}

/// Like [`escape`], and shows a last space or tab, which editors trim and eyes miss.
pub fn escape_line(line: &[u8]) -> String {
    match line.split_last() {
        Some((b' ', rest)) => escape(rest) + r"\s",
        Some((b'\t', rest)) => escape(rest) + r"\t",
        _ => escape(line),
    }
}

/// `None` for an escape that [`escape_line`] does not write.
pub fn unescape(text: &str) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        if byte != b'\\' {
            line.push(byte);
            continue;
        }
        line.push(match bytes.next()? {
            b'\\' => b'\\',
            b'n' => b'\n',
            b'r' => b'\r',
            b'e' => 0x1b,
            b's' => b' ',
            b't' => b'\t',
            b'x' => {
                let mut digit = || char::from(bytes.next()?).to_digit(16);
                (digit()? * 16 + digit()?) as u8
            }
            _ => return None,
        });
    }
    Some(line)
}

fn is_visible(letter: char) -> bool {
    let alone = letter.to_string();
    !letter.is_whitespace() && letter != '\u{feff}' && printable(&alone) == alone
}

fn push_hex(text: &mut String, bytes: &[u8]) {
    for byte in bytes {
        // Writing to a `String` cannot fail.
        let _ = write!(text, r"\x{byte:02x}");
    }
}
