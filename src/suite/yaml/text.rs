//! Bytes as editors save them -> plain text with `\n` line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub fn clean(bytes: &[u8]) -> String {
    // `decode` prefers a byte order mark to the guess.
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\0', '\x1a'])
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    text.split_inclusive('\n').map(plain_indent).collect()
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Mends indents whose meaning is in no doubt: the no-break spaces of text pasted from a web
/// page, and tabs before a comment or on an empty line.
fn plain_indent(line: &str) -> String {
    let content = line.trim_start_matches([' ', '\t']);
    if line.starts_with('\t') && (content.trim().is_empty() || content.starts_with('#')) {
        return content.to_owned();
    }
    let rest = line.trim_start_matches([' ', '\u{a0}']);
    line[..line.len() - rest.len()].replace('\u{a0}', " ") + rest
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "a:\r\n  b: café\r\n";
        let units = || text.encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
            b"a:\r  b: caf\xe9\r\x1a".to_vec(),
            "a:\n\u{a0} b: café\n".into(),
        ] {
            assert_eq!(clean(&bytes), "a:\n  b: café\n", "{bytes:?}");
        }
    }
}
