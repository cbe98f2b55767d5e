//! A file as an editor saved it -> text with plain line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Saved {
    Utf8,
    Utf16,
    /// One byte a letter, in some code page. The compiler gets the same bytes back, because a
    /// `char` literal must stay one byte long.
    Bytes,
}

pub fn decode(bytes: &[u8]) -> (String, Saved) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let bytes = &bytes[mark..];
    let (encoding, saved) = match encoding == UTF_8 {
        true if std::str::from_utf8(bytes).is_ok() => (UTF_8, Saved::Utf8),
        true => (WINDOWS_1252, Saved::Bytes),
        false => (encoding, Saved::Utf16),
    };
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    let text = text
        .trim_end_matches(['\x1a', '\0'])
        .replace("\r\r\n", "\n");
    (
        text.replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\0', " "),
        saved,
    )
}

/// Code is mostly ASCII, so UTF-16 shows as a zero in every other byte.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(256)];
    let zeros = |first| {
        head.iter()
            .skip(first)
            .step_by(2)
            .filter(|byte| **byte == 0)
            .count()
    };
    match (zeros(0) > head.len() / 4, zeros(1) > head.len() / 4) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ => UTF_8,
    }
}

pub fn encode(text: &str, saved: Saved) -> Vec<u8> {
    match saved {
        Saved::Bytes => WINDOWS_1252.encode(text).0.into_owned(),
        Saved::Utf8 | Saved::Utf16 => text.as_bytes().to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let units = || "int é;\r\nint b;\r\n".encode_utf16();
        let saved: [Vec<u8>; 5] = [
            b"\xef\xbb\xbfint \xc3\xa9;\nint b;\n".into(),
            b"int \xe9;\rint b;\r\x1a".into(),
            [0xfeff]
                .into_iter()
                .chain(units())
                .flat_map(u16::to_be_bytes)
                .collect(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).0, "int é;\nint b;\n");
        }
    }

    #[test]
    fn bytes_of_a_code_page_survive() {
        let bytes: Vec<u8> = (0x20..=0xff).collect();
        let (text, saved) = decode(&bytes);
        assert_eq!(encode(&text, saved), bytes);
    }
}
