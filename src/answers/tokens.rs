//! A line -> its numbers, words and marks.

use crate::suite::{Manner, Strict};

/// Left out where they touch a word or a number, unless the case is strict about them.
const PUNCTUATION: &str = ".,;:!?\"'()[]{}`";
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Number {
        value: f64,
        places: usize,
    },
    Word,
    /// A symbol, or a letter that stands alone.
    Mark,
}

#[derive(Debug, Clone)]
pub struct Token {
    /// Equal for tokens that count as the same.
    pub text: String,
    pub shown: String,
    pub kind: Kind,
    /// A colon, an equals sign or a bracket parts it from the token before.
    pub follows_break: bool,
    /// A number, or a word or mark that is data rather than wording.
    pub is_value: bool,
}

impl Token {
    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number { .. })
    }

    /// A word in lower case and in the singular.
    pub fn stem(&self) -> String {
        let word = self.text.to_lowercase();
        if word.ends_with("n't") {
            return "not".into();
        }
        let word = word
            .split('\'')
            .next()
            .filter(|_| self.kind == Kind::Word)
            .unwrap_or(&word);
        let is_plural = word.len() > 3 && word.ends_with('s') && !word.ends_with("ss");
        word[..word.len() - usize::from(is_plural)].to_owned()
    }
}

/// The length of a number with commas between its thousands, if `text` starts with one.
pub fn grouped_length(text: &str) -> Option<usize> {
    let sign = usize::from(text.starts_with(['-', '+']));
    let is_part = |byte: &u8| byte.is_ascii_digit() || *byte == b',';
    let length = text[sign..].bytes().take_while(is_part).count();
    let whole = text[sign..sign + length].trim_end_matches(',');
    let (first, rest) = whole.split_once(',')?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(',').all(|group| group.len() == 3);
    let end = sign + whole.len();
    is_grouped.then(|| end + fraction_length(&text[end..]))
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn fraction_length(text: &str) -> usize {
    let decimals = text.strip_prefix('.').map_or(0, digits);
    decimals + decimals.min(1)
}

/// Whether a comma in `text` parts two numbers, so that "100,200" would be two as well.
pub fn lists_with_bare_commas(text: &str) -> bool {
    let runs = text.split(|letter: char| !letter.is_ascii_digit() && letter != ',');
    let mut runs = runs.map(|run| run.trim_matches(','));
    runs.any(|run| run.contains(',') && grouped_length(run).is_none())
}

pub fn tokens(line: &str, manner: &Manner, groups_thousands: bool) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut push = |shown: &str, text: String, kind, follows_break| {
        let is_value = matches!(kind, Kind::Number { .. });
        tokens.push(Token {
            text,
            shown: shown.to_owned(),
            kind,
            follows_break,
            is_value,
        });
    };
    let line = line.trim_end();
    let (mut at, mut is_broken) = (0, false);
    while let Some(letter) = line[at..].chars().next() {
        let (before, rest) = line.split_at(at);
        let length = if letter.is_whitespace() {
            let length = rest.len() - rest.trim_start().len();
            if manner.is_strict(Strict::Spacing) && (length > 1 || at == 0) {
                push(
                    &rest[..length],
                    rest[..length].to_owned(),
                    Kind::Mark,
                    false,
                );
            }
            length
        } else if let Some((length, text, kind)) = number(before, rest, groups_thousands) {
            push(&rest[..length], text, kind, std::mem::take(&mut is_broken));
            length
        } else if letter.is_alphabetic() {
            let word = &rest[..word_length(rest)];
            let kind = if word.len() == letter.len_utf8() {
                Kind::Mark
            } else {
                Kind::Word
            };
            // What a division by zero prints is a number, and a wrong one.
            let kind = word
                .parse()
                .map_or(kind, |value| Kind::Number { value, places: 0 });
            let text = if manner.is_strict(Strict::Case) {
                word.to_owned()
            } else {
                word.to_lowercase()
            };
            push(word, text, kind, std::mem::take(&mut is_broken));
            word.len()
        } else {
            let touches = before.ends_with(|last: char| !last.is_whitespace())
                || rest[letter.len_utf8()..].starts_with(char::is_alphanumeric);
            let is_quoted = before.ends_with('\'') && rest[letter.len_utf8()..].starts_with('\'');
            if !PUNCTUATION.contains(letter)
                || !touches
                || is_quoted
                || manner.is_strict(Strict::Punctuation)
            {
                push(&rest[..letter.len_utf8()], letter.into(), Kind::Mark, false);
            }
            is_broken |= matches!(letter, ':' | '=') || letter == '(' && before.ends_with(' ');
            letter.len_utf8()
        };
        at += length;
    }
    tokens
}

fn word_length(text: &str) -> usize {
    let letters = |text: &str| text.len() - text.trim_start_matches(char::is_alphabetic).len();
    let first = letters(text);
    let tail = text[first..].strip_prefix('\'').map_or(0, letters);
    first + tail + tail.min(1)
}

/// The length of the number that `rest` starts with, its plainest spelling, and its kind.
fn number(before: &str, rest: &str, groups_thousands: bool) -> Option<(usize, String, Kind)> {
    // In "3-5" and "No.5", the sign and the point belong to no number.
    let is_free = !before.ends_with(|last: char| last.is_alphanumeric() || ").".contains(last));
    let signed = rest.strip_prefix('-').filter(|_| is_free);
    let body = signed.map_or(rest, |body| body.strip_prefix(CURRENCIES).unwrap_or(body));
    let whole = digits(body);
    let grouped = groups_thousands.then(|| grouped_length(body)).flatten();
    let plain = grouped.unwrap_or(whole + fraction_length(&body[whole..]));
    if whole == 0 && (plain == 0 || !is_free) {
        return None;
    }
    let exponent = body[plain..].strip_prefix(['e', 'E']).and_then(|after| {
        let sign = usize::from(after.starts_with(['-', '+']));
        let length = digits(&after[sign..]);
        (length > 0 && (sign > 0 || plain > whole)).then_some(1 + sign + length)
    });
    let end = plain + exponent.unwrap_or(0);
    let spelt = body[..end].replace(',', "");
    let size: f64 = spelt.parse().ok()?;
    let (units, decimals) = spelt.split_once('.').unwrap_or((&spelt, ""));
    let places = digits(decimals).saturating_add_signed(
        -body[plain..end]
            .get(1..)
            .and_then(|power| power.parse::<i16>().ok())
            .map_or(0, isize::from),
    );
    let value = if signed.is_some() && size != 0.0 {
        -size
    } else {
        size
    };
    // Large whole numbers that differ can be the same `f64`.
    let text =
        match exponent.is_none() && decimals.bytes().all(|digit| digit == b'0') && size != 0.0 {
            true => format!(
                "{}{}",
                if value < 0.0 { "-" } else { "" },
                units.trim_start_matches('0')
            ),
            false => value.to_string(),
        };
    Some((
        rest.len() - body.len() + end,
        text,
        Kind::Number { value, places },
    ))
}
