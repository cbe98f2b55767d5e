//! Keeps a student's text from acting as a command in a GitHub Actions log.
//!
//! The runner obeys `::` at the start of a line and `##[` anywhere, in whatever a step prints.

use unicode_width::UnicodeWidthChar;

/// Plain text, with a space put into each command's marker.
pub fn inert(text: &str) -> String {
    respell(text, " :", " [")
}

/// JSON that parses to the same value. No line of it starts with a colon.
pub(super) fn inert_json(text: &str) -> String {
    respell(text, ":", r"\u005b")
}

/// HTML or XML that reads the same.
pub(super) fn inert_markup(text: &str) -> String {
    respell(text, "&#58;", "&#91;")
}

/// Replaces the last character of each marker.
fn respell(text: &str, colon: &str, bracket: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    let (mut hashes, mut on_line, mut previous) = (0, 0, '\n');
    for letter in text.chars() {
        match letter {
            ':' if on_line == 1 && previous == ':' => safe += colon,
            '[' if hashes >= 2 => safe += bracket,
            _ => safe.push(letter),
        }
        // A comparison by locale passes over characters with no width, so they part nothing.
        if letter.width() == Some(0) {
            continue;
        }
        hashes = if letter == '#' { hashes + 1 } else { 0 };
        on_line = match letter {
            '\n' | '\r' => 0,
            _ if on_line == 0 && letter.is_whitespace() => 0,
            _ => on_line + 1,
        };
        previous = letter;
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_are_broken_wherever_the_runner_would_see_them() {
        assert_eq!(
            inert("::error::a\n \t::b\r::c\nd ###[e] #\u{200b}#[f]"),
            ": :error::a\n \t: :b\r: :c\nd ### [e] #\u{200b}# [f]"
        );
    }

    #[test]
    fn ordinary_code_is_left_alone() {
        let code = "std::cout << board[0]; // #[1]\n: a::b";
        assert_eq!(inert(code), code);
    }

    #[test]
    fn json_keeps_its_value() {
        let safe = inert_json(r###"["##[error]"]"###);
        assert!(!safe.contains("##["));
        let parsed: Vec<String> = serde_json::from_str(&safe).unwrap();
        assert_eq!(parsed, ["##[error]"]);
    }
}
