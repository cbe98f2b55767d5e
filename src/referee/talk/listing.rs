//! The numbers or letters that a program gives the legal moves, one of which a player picks.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::screen::{Layout, Screen};

/// Where the keys are shown.
#[derive(Debug, Clone)]
pub enum Keys {
    InAList,
    /// None is shown, and a square goes by its place in a list, counting from this number.
    ByPlace(usize),
    OnTheBoard(Box<Layout>),
}

impl Keys {
    pub fn on(&self, screen: &Screen) -> Listing {
        let layout = match self {
            Self::InAList => return Listing::on(screen),
            Self::ByPlace(first) => return Listing::by_place(screen, *first),
            Self::OnTheBoard(layout) => layout,
        };
        let keys = layout.keys_on(screen).into_iter();
        let entry = |(key, [row, column]): (String, [usize; 2])| (key, format!("{row} {column}"));
        Listing(keys.map(entry).collect())
    }
}

/// What is typed for each listed square. A square is its two indices, with a blank between them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Listing(Vec<(String, String)>);

impl Listing {
    /// The last list on `screen`. Its keys count up from 0, 1 or A.
    fn on(screen: &Screen) -> Self {
        let mut entries: Vec<(String, String)> = Vec::new();
        for (key, square) in screen.text().lines().flat_map(keyed_squares) {
            let next = entries.last().and_then(|(last, _)| Some(rank(last)? + 1));
            if next.is_some() && rank(&key) == next {
                entries.push((key, square));
            } else if ["0", "1", "a", "A"].contains(&key.as_str()) {
                entries = vec![(key, square)];
            }
        }
        Self(entries)
    }

    /// The squares on the last line of `screen` that has any.
    fn by_place(screen: &Screen, first: usize) -> Self {
        let text = screen.text();
        let line = text
            .lines()
            .rfind(|it| SQUARE.is_match(it))
            .unwrap_or_default();
        let keys = (first..).map(|place| place.to_string());
        Self(
            keys.zip(SQUARE.captures_iter(line).map(|it| indices(&it)))
                .collect(),
        )
    }

    pub fn squares(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|(_, square)| square.as_str())
    }

    pub fn key_of(&self, square: &str) -> Option<&str> {
        let entry = self.0.iter().find(|it| it.1.eq_ignore_ascii_case(square));
        entry.map(|(key, _)| key.as_str())
    }
}

/// Numbers and letters do not follow each other.
fn rank(key: &str) -> Option<u32> {
    let letter = || Some(1000 + u32::from(key.chars().next()?));
    key.parse().ok().or_else(letter)
}

static SQUARE: LazyLock<Regex> = LazyLock::new(|| {
    let index = r"(\d\d?|[A-La-l])";
    let bracketed = format!(r"[(\[] *{index} *(?:[, ]|\] *\[) *{index} *[)\]]");
    let labelled = format!(r"(?i:row|col\w*|\b[xy])\W*{index}\W+(?i:row|col\w*|[xy])\W*{index}\b");
    let bare = r"\b(\d) *, *(\d)\b|\b([A-La-l])[,-]? ?(\d)\b|\b(\d)[,-]?([A-La-l])\b";
    Regex::new(&format!("{bracketed}|{labelled}|{bare}")).expect("the pattern is valid")
});

fn indices(square: &Captures) -> String {
    Vec::from_iter(square.iter().skip(1).flatten().map(|it| it.as_str())).join(" ")
}

/// Each square that `line` names, after the key that stands just before it or else just after.
fn keyed_squares(line: &str) -> Vec<(String, String)> {
    let is_key = |word: &&str| word.len() == 1 || word.len() == 2 && word.parse::<u8>().is_ok();
    let words = |text| str::split(text, |it: char| !it.is_ascii_alphanumeric());
    let squares = Vec::from_iter(SQUARE.captures_iter(line));
    let (mut found, mut start, is_alone) = (Vec::new(), 0, squares.len() == 1);
    for square in squares {
        let Some(whole) = square.get(0) else { continue };
        let before = words(&line[start..whole.start()]).rfind(|it| !it.is_empty());
        let after = words(&line[whole.end()..]).find(|it| !it.is_empty());
        let key = before.or(after.filter(|_| is_alone)).filter(is_key);
        found.extend(key.map(|key| (key.to_owned(), indices(&square))));
        start = whole.end();
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(text: &str) -> Listing {
        Listing::on(&Screen::render(text.as_bytes()))
    }

    #[test]
    fn a_key_stands_before_its_square_or_after_it() {
        for (text, square, key) in [
            ("0: [2,3]\n1: [3,2]\nChoose wisely:", "3 2", "1"),
            ("Valid moves: 1. 3-e   2. 4-f", "4 f", "2"),
            ("1:[2][3]\n2:[3][2]\n", "3 2", "2"),
            ("1) (2, 3)  2) (3, 2)  3) (4, 5)", "4 5", "3"),
            ("2 | . . |  1. D3\n3 | X O |  2. C4", "c 4", "2"),
            ("(d, 3) -> A\n(c, 4) -> B", "c 4", "B"),
            (
                "Move 1: row 2, column 3\nMove 2: row 3, column 2",
                "3 2",
                "2",
            ),
            ("1. a1\n2. b1\nI take 2\n1. c1\n2. d1\n", "d 1", "2"),
        ] {
            assert_eq!(listing(text).key_of(square), Some(key), "{text}");
        }
    }

    #[test]
    fn squares_with_no_keys_are_no_list() {
        for text in [
            "Valid moves: (2,3) (3,2) (4,5)",
            "[d3, c4, f5, e6]",
            "  a b c\n1 . . .\n2 . X O\n",
            "1 0 0 0\n2 0 1 2\n",
        ] {
            assert_eq!(listing(text), Listing::default(), "{text}");
        }
    }
}
