//! Files as editors and spreadsheets save them -> text, and back.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;

/// The text with its line ends as they were, and the encoding in which it was saved.
pub fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A western domain settles a close call for Windows-1252, as with one accent in a short file.
    let likeliest = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let (text, encoding, _) = likeliest.decode(bytes);
    (text.replace('\0', ""), encoding)
}

/// With `\n` line ends, and without the end mark of old editors.
pub fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .trim_end_matches('\x1a')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

pub fn read(bytes: &[u8]) -> String {
    plain(&decode(bytes).0)
}

pub fn is_wide(encoding: &'static Encoding) -> bool {
    encoding.output_encoding() != encoding
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let units = || "a:\r\n  b: café\r\n".encode_utf16();
        let marked = || [0xfeff].into_iter().chain(units());
        let saved: [Vec<u8>; 6] = [
            "\u{feff}a:\n  b: café\n".into(),
            b"a:\r  b: caf\xe9\r\x1a".into(),
            marked().flat_map(u16::to_le_bytes).collect(),
            marked().flat_map(u16::to_be_bytes).collect(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            assert_eq!(read(&bytes), "a:\n  b: café\n", "{bytes:?}");
        }
    }

    #[test]
    fn short_texts_in_a_code_page_are_read_as_written() {
        let western = "Zoë|José Núñez|Åsa Øre|Müller|François|São João|Þór|Très bien|20°C|£5|5 €|\
            it’s “right”|3 × 4 ÷ 2|½|a – b|à|¿Qué?|Groß|µs|\u{a0}\u{a0}a";
        let others = [
            (WINDOWS_1251, "Введите число от одного до десяти"),
            (GBK, "请输入一个整数，然后按回车键"),
        ];
        let western = western.split('|').map(|text| (WINDOWS_1252, text));
        let mut misread = Vec::new();
        for (encoding, text) in western.chain(others) {
            let line = format!("1001,adds,4,{text}\n");
            let found = read(&encoding.encode(&line).0);
            misread.extend((found != line).then_some(found));
        }
        assert_eq!(misread, Vec::<String>::new());
    }

    #[test]
    fn bytes_of_a_code_page_survive() {
        for bytes in [
            Vec::from_iter(0x20..=0xff),
            b"c = '\xdb'; // \xc9\xcd\xbb".into(),
        ] {
            let (text, encoding) = decode(&bytes);
            assert_eq!(encoding.encode(&text).0, bytes);
        }
    }
}
