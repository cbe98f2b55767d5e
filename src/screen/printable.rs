//! Makes a stranger's text safe to show.

/// Replaces what could act on a terminal, reorder a line or break XML. Line breaks and tabs stay.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

pub(super) fn visible(letter: char) -> char {
    match letter {
        '\n' | '\t' => letter,
        // Unicode has a picture for each of these, such as ␛.
        '\0'..='\x1f' => char::from_u32(0x2400 + letter as u32).unwrap_or('\u{fffd}'),
        '\x7f'..='\u{9f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'
        | '\u{ffff}' => '\u{fffd}',
        _ => letter,
    }
}
