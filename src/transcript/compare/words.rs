//! The `text` level: words, numbers and symbols must agree, but not case, spacing or punctuation.

use crate::answers::grouped_length;

/// Each flag makes something count that otherwise does not.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rules {
    pub tolerance: Option<f64>,
    pub case: bool,
    pub punctuation: bool,
    pub spacing: bool,
}

impl Rules {
    pub fn is_strict(self) -> bool {
        self.case || self.punctuation || self.spacing
    }

    /// Lines with the same key agree.
    pub fn key(self, line: &str) -> String {
        match self.is_strict() {
            true => line.trim_end().to_owned(),
            false => line
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .to_lowercase(),
        }
    }

    /// Where two texts first disagree, in each of them.
    pub fn first_difference(self, expected: &str, actual: &str) -> Option<(usize, usize)> {
        let (mut expected, mut actual) = (Cursor::new(expected), Cursor::new(actual));
        loop {
            expected.skip_spaces(self.spacing);
            actual.skip_spaces(self.spacing);
            if let Some((ours, theirs)) = agreeing_start(&expected, &actual, self) {
                expected.at += ours;
                actual.at += theirs;
            } else if self.punctuation || !expected.skip_punctuation() && !actual.skip_punctuation()
            {
                let is_done = expected.rest().is_empty() && actual.rest().is_empty();
                return (!is_done).then_some((expected.at, actual.at));
            }
        }
    }

    /// Whether `words` stand somewhere in `text`, and not as a part of a longer word or number.
    pub fn contains(self, text: &str, words: &str) -> bool {
        let mut start = Cursor::new(text);
        while let Some(letter) = start.letter() {
            let (rest, number) = (start.rest(), start.number());
            let is_whole = |end: usize| {
                let (found, after) = rest.split_at(end);
                !(found.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic))
            };
            if !letter.is_whitespace() {
                match self.first_difference(words, rest) {
                    Some((ours, theirs)) if ours < words.len() || !is_whole(theirs) => {}
                    _ => return true,
                }
            }
            let word = rest.len() - rest.trim_start_matches(char::is_alphabetic).len();
            start.at += number.map_or(word.max(letter.len_utf8()), str::len);
        }
        false
    }
}

/// The lengths of the number or the letter that both go on with.
fn agreeing_start(expected: &Cursor, actual: &Cursor, rules: Rules) -> Option<(usize, usize)> {
    if let Some((ours, theirs)) = expected.number().zip(actual.number()) {
        let lengths = |ours: &str, theirs: &str| {
            let agree = numbers_agree(
                &ours.replace(',', ""),
                &theirs.replace(',', ""),
                rules.tolerance,
            );
            agree.then_some((ours.len(), theirs.len()))
        };
        // "100,200" is one number, unless the other text shows it to be a list.
        return match (expected.grouped_number(), actual.grouped_number()) {
            (Some(ours), Some(theirs)) => lengths(ours, theirs),
            (None, None) => lengths(ours, theirs),
            (one, other) => lengths(one.unwrap_or(ours), other.unwrap_or(theirs))
                .or_else(|| lengths(ours, theirs)),
        };
    }
    let (ours, theirs) = expected.letter().zip(actual.letter())?;
    let is_same = ours == theirs || !rules.case && ours.to_uppercase().eq(theirs.to_uppercase());
    is_same.then_some((ours.len_utf8(), theirs.len_utf8()))
}

fn numbers_agree(expected: &str, actual: &str, tolerance: Option<f64>) -> bool {
    if without_sign_of_zero(expected).eq_ignore_ascii_case(without_sign_of_zero(actual)) {
        return true;
    }
    let Some(tolerance) = tolerance else {
        return false;
    };
    // Large whole numbers that differ can be the same `f64`.
    if let (Ok(expected), Ok(actual)) = (expected.parse::<i128>(), actual.parse::<i128>()) {
        return expected.abs_diff(actual) as f64 <= tolerance;
    }
    let (Ok(expected), Ok(actual)) = (expected.parse::<f64>(), actual.parse::<f64>()) else {
        return false;
    };
    // 1.01 - 1.00 is a little more than 0.01 in binary.
    let rounding = 2.0 * f64::EPSILON * expected.abs().max(actual.abs());
    rounding.is_finite() && (expected - actual).abs() <= tolerance + rounding
}

/// A sum that should be 0 can round to "-0.00".
fn without_sign_of_zero(number: &str) -> &str {
    let is_zero = |digits: &&str| digits.bytes().all(|byte| b"0.".contains(&byte));
    number.strip_prefix('-').filter(is_zero).unwrap_or(number)
}

/// The keyboard's character for one that a word processor puts in its place.
pub fn as_typed(letter: char) -> char {
    match letter {
        '‘' | '’' | '‚' | '′' | 'ʼ' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '‐' | '‑' | '–' | '—' | '−' => '-',
        '…' => '.',
        _ => letter,
    }
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn before(&self) -> &'a str {
        &self.text[..self.at]
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn letter(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Where spacing counts, it still does not at the end of a line or of the text.
    fn skip_spaces(&mut self, counts: bool) {
        let (on_line, anywhere) = (
            self.rest().trim_start_matches([' ', '\t']),
            self.rest().trim_start(),
        );
        if !counts || anywhere.is_empty() {
            self.at = self.text.len() - anywhere.len();
        } else if on_line.starts_with('\n') {
            self.at = self.text.len() - on_line.len();
        }
    }

    /// The number that starts here, with its sign and its exponent.
    fn number(&self) -> Option<&'a str> {
        let rest = self.rest();
        let digits_end = |from: usize| {
            let digits = rest[from..].bytes().take_while(u8::is_ascii_digit).count();
            (digits > 0).then_some(from + digits)
        };
        let past = |marks: &[char], at: usize| rest[at..].starts_with(marks).then_some(at + 1);
        let fraction_end = |at| digits_end(past(&['.'], at)?);
        let start = past(&['-', '+'], 0).unwrap_or(0);
        let end = match digits_end(start) {
            Some(whole) => fraction_end(whole).unwrap_or(whole),
            None => fraction_end(start)?,
        };
        let exponent_end =
            past(&['e', 'E'], end).and_then(|at| digits_end(past(&['-', '+'], at).unwrap_or(at)));
        Some(&rest[..exponent_end.unwrap_or(end)])
    }

    fn grouped_number(&self) -> Option<&'a str> {
        let is_in_list = self
            .before()
            .strip_suffix(',')
            .is_some_and(|before| before.ends_with(|last: char| last.is_ascii_digit()));
        Some(&self.rest()[..grouped_length(self.rest()).filter(|_| !is_in_list)?])
    }

    /// Steps over marks that only punctuate a sentence. In a drawing or a formula they count.
    fn skip_punctuation(&mut self) -> bool {
        let (before, rest) = (self.before(), self.rest());
        let ends_phrase =
            before.ends_with(|last: char| last.is_alphanumeric() || ")]%\"'".contains(last));
        let after = match self.letter() {
            Some('"' | '\'') => &rest[1..],
            Some(',' | ';' | ':') if ends_phrase => &rest[1..],
            Some(':' | '=') if ends_label(before) && !rest[1..].starts_with('=') => &rest[1..],
            Some('.' | '!' | '?') if ends_phrase => {
                let after = rest.trim_start_matches(['.', '!', '?']);
                if after.starts_with(|next: char| !next.is_whitespace()) {
                    return false;
                }
                after
            }
            _ => return false,
        };
        self.at = self.text.len() - after.len();
        true
    }
}

/// Whether `text` ends in a word of two letters or more, as in "Total = 5".
fn ends_label(text: &str) -> bool {
    let last = text.trim_end_matches([' ', '\t']).chars().rev();
    last.take(2).filter(|letter| letter.is_alphabetic()).count() == 2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(pairs: &[(&str, &str)], tolerance: Option<f64>, agree: bool) {
        for &(one, other) in pairs {
            for (expected, actual) in [(one, other), (other, one)] {
                let difference = Rules {
                    tolerance,
                    ..Rules::default()
                }
                .first_difference(expected, actual);
                assert_eq!(difference.is_none(), agree, "{expected:?} and {actual:?}");
            }
        }
    }

    #[test]
    fn case_spacing_and_punctuation_are_ignored() {
        let pairs = [
            ("Total: 5\n", "  TOTAL :5"),
            ("Total: 5.", "total = 5"),
            ("Hello, Zoë!", "hello ZOË..."),
            ("3-5 = -2", "3 - 5=-2"),
            ("p . c", "p.c"),
            ("It's 'ok'", "its \"ok\""),
            ("1, 2, 3", "1 2\n3"),
            ("1e5", "1E5"),
            ("-0.00", "0.00"),
            ("$1,234.50", "$1234.50"),
            ("100,200,300", "100, 200, 300"),
        ];
        check(&pairs, None, true);
    }

    #[test]
    fn words_numbers_and_symbols_count() {
        let pairs = [
            ("1 2", "12"),
            ("5", "-5"),
            ("2.5", "2.50"),
            ("2.5", "2 5"),
            ("3 < 5", "3 > 5"),
            ("ab != cd", "ab == cd"),
            ("ab <= cd", "ab < cd"),
            ("Grade B-", "Grade B"),
            ("* *\n*", "* *"),
            (". p . .", "p . . ."),
            ("p..c", "p.c."),
            ("win", "wins"),
            ("", "0"),
        ];
        check(&pairs, None, false);
    }

    #[test]
    fn only_whole_words_and_numbers_are_found() {
        let text = "That is INVALID:  total=125, or -3.\n";
        for found in ["invalid", "that is", "Total: 125", "-3", "invalid!"] {
            assert!(Rules::default().contains(text, found), "{found}");
        }
        for absent in ["valid", "tha", "12", "25", "3", "is total"] {
            assert!(!Rules::default().contains(text, absent), "{absent}");
        }
    }

    #[test]
    fn a_tolerance_compares_numbers_by_value() {
        let near = [
            ("1.00", "1.01"),
            ("0.00", "-0.004"),
            ("1e3", "1000"),
            (".5", "0.50"),
            ("1,000.00", "999.995"),
        ];
        check(&near, Some(0.01), true);
        let far = [
            ("1.00", "1.02"),
            ("1", "-1"),
            ("1", "nan"),
            ("1", "1e999"),
            ("2432902008176640000", "2432902008176640001"),
        ];
        check(&far, Some(0.01), false);
        check(
            &[("13,500", "12,500"), ("13,500", "12500")],
            Some(1.0),
            false,
        );
    }
}
