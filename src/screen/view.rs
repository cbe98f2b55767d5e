//! Ways to look at a line so that a board's cells fall into columns.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::Glyph;

/// Unicode's discs and other pictures come after its lines and blocks.
const FIRST_SHAPE: char = '■';
/// Stands for any free cell of a numbered board.
pub const NUMBERED: Glyph = Glyph::plain('1');
/// Stands for a negative number, which is no dash.
pub const MINUS: char = '−';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// As printed. Any board that looks straight to a person is read this way.
    Aligned,
    /// One column for each character, for a board whose full-width blanks are as wide as its discs.
    Characters,
    /// Without blanks, for a board whose pieces are wider than its empty cells.
    Squeezed,
    /// One column for whatever lies between two bars, for a crooked board with blank cells.
    Fields,
    /// One column for each letter, disc or number, for a crooked board whose cells are numbered.
    Tokens,
    /// One column for each word, for a board whose cells are such as `None`, `P1` or `-1`.
    Words,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct View {
    pub spacing: Spacing,
    /// Whether colour tells symbols apart. Mostly it only decorates them.
    pub by_colour: bool,
    /// The digits or letters from this one up are one symbol, as the free cells of a numbered board are.
    pub numbered_from: Option<char>,
}

impl View {
    pub const PLAIN: Self = Self {
        spacing: Spacing::Aligned,
        by_colour: false,
        numbered_from: None,
    };

    pub const FIELDS: Self = Self {
        spacing: Spacing::Fields,
        ..Self::PLAIN
    };

    /// The likeliest first.
    pub const ALL: [Self; 12] = [
        Self::PLAIN,
        Self {
            numbered_from: Some('1'),
            ..Self::PLAIN
        },
        Self {
            numbered_from: Some('0'),
            ..Self::PLAIN
        },
        Self {
            by_colour: true,
            ..Self::PLAIN
        },
        // Without its blanks, `-1` would pass for two pieces.
        Self {
            spacing: Spacing::Words,
            ..Self::PLAIN
        },
        Self {
            spacing: Spacing::Words,
            by_colour: true,
            ..Self::PLAIN
        },
        Self {
            spacing: Spacing::Squeezed,
            ..Self::PLAIN
        },
        Self::FIELDS,
        Self {
            spacing: Spacing::Tokens,
            numbered_from: Some('1'),
            ..Self::PLAIN
        },
        Self {
            spacing: Spacing::Squeezed,
            numbered_from: Some('1'),
            ..Self::PLAIN
        },
        Self {
            numbered_from: Some('A'),
            ..Self::PLAIN
        },
        Self {
            numbered_from: Some('a'),
            ..Self::PLAIN
        },
    ];

    /// Colour is left to the caller, which sees few of a line's glyphs: see [`Self::symbol`].
    pub fn line<'a>(self, line: &'a [Glyph]) -> Cow<'a, [Glyph]> {
        let is_ink = |glyph: &&Glyph| !glyph.is_blank();
        match self.spacing {
            Spacing::Aligned => Cow::Borrowed(line),
            Spacing::Characters => line
                .iter()
                .filter(|&&it| it != Glyph::FILLER)
                .copied()
                .collect(),
            Spacing::Squeezed => line.iter().filter(is_ink).copied().collect(),
            Spacing::Fields => Cow::Owned(fields(line)),
            Spacing::Tokens => {
                let is_number = |one: &Glyph, two: &Glyph| {
                    one.letter.is_ascii_digit() && two.letter.is_ascii_digit()
                };
                line.chunk_by(is_number)
                    .map(|token| token[0])
                    .filter(|glyph| glyph.letter.is_alphanumeric() || glyph.letter >= FIRST_SHAPE)
                    .collect()
            }
            Spacing::Words => Cow::Owned(words(line)),
        }
    }

    /// What stands in column `x`. A line is blank past its end.
    pub fn symbol(self, line: &[Glyph], x: usize) -> Glyph {
        match line.get(x) {
            Some(glyph)
                if self
                    .numbered_from
                    .is_some_and(|first| labels(first).contains(&glyph.letter)) =>
            {
                NUMBERED
            }
            // On a board of crossing lines, free cells differ only by the edge that they are on.
            Some(Glyph {
                letter: '┌' | '┬' | '┐' | '├' | '┤' | '└' | '┴' | '┘',
                ..
            }) => Glyph::plain('┼'),
            Some(&glyph) if self.by_colour && (glyph.colour > 0xff || !glyph.is_blank()) => glyph,
            Some(glyph) if !glyph.is_blank() => Glyph::plain(glyph.letter),
            _ => Glyph::BLANK,
        }
    }
}

/// One column for each word. Quotes or brackets with nothing between them are a word too.
fn words(line: &[Glyph]) -> Vec<Glyph> {
    let is_around = |glyph: &Glyph| "'[]()".contains(glyph.letter);
    let mut symbols = Vec::new();
    for item in line.split(|glyph| glyph.letter == ',' || is_wall(glyph)) {
        let mut opening: Option<Glyph> = None;
        for part in item.split_inclusive(is_around) {
            let closing = part.last().copied().filter(is_around);
            let inside = &part[..part.len() - usize::from(closing.is_some())];
            let before = symbols.len();
            symbols.extend(inside.split(|glyph| glyph.is_blank()).filter_map(symbol_of));
            let pair = opening
                .zip(closing)
                .map(|(one, two)| [one.letter, two.letter]);
            let is_pair = matches!(pair, Some(['[', ']'] | ['(', ')'] | ['\'', '\'']));
            if is_pair && symbols.len() == before {
                symbols.extend(opening);
            }
            opening = closing.filter(|_| !is_pair);
        }
    }
    symbols
}

/// What stands for `word`: its initial, unless that is the same for both sides, as in `P1` and `P2`.
fn symbol_of(word: &[Glyph]) -> Option<Glyph> {
    let start = word.iter().position(|it| it.letter != '_').unwrap_or(0);
    let end = word.iter().rposition(|it| it.letter != '_');
    match word[start..end.map_or(word.len(), |at| at + 1)] {
        [sign, digit] if sign.letter == '-' && digit.letter.is_ascii_digit() => Some(Glyph {
            letter: MINUS,
            ..sign
        }),
        [first, .., last] if first.letter.is_alphabetic() && last.letter.is_ascii_digit() => {
            Some(last)
        }
        ref word => word.first().copied(),
    }
}

pub fn is_wall(glyph: &Glyph) -> bool {
    matches!(glyph.letter, '|' | '｜' | '│' | '║' | '┃')
}

/// What stands in the free cells of a board that is numbered from `first`.
fn labels(first: char) -> RangeInclusive<char> {
    match first {
        'A' => first..='I',
        'a' => first..='i',
        _ => first..='9',
    }
}

/// Two columns for each field: its symbol, and the bar that closes it.
fn fields(line: &[Glyph]) -> Vec<Glyph> {
    let is_bar = |glyph: &Glyph| is_wall(glyph) || matches!(glyph.letter, '[' | ']');
    let field = |field: &[Glyph]| {
        let (inside, close) = match field.split_last() {
            Some((last, inside)) if is_bar(last) => (inside, Glyph::plain('|')),
            _ => (field, Glyph::BLANK),
        };
        let ink = Vec::from_iter(inside.iter().filter(|glyph| !glyph.is_blank()).copied());
        match ink[..] {
            [] => [Glyph::BLANK, close],
            [one] => [one, close],
            [one, two] if two.letter.is_ascii_digit() => [symbol_of(&ink).unwrap_or(one), close],
            // A word must not pass for the piece that it starts with.
            [one, two, ..] => [one, two],
        }
    };
    line.split_inclusive(is_bar).flat_map(field).collect()
}
