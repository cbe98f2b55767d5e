//! What a cell means, after a spreadsheet has had its way with it.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The words of a name or a title, without case, accents or punctuation.
pub fn words(text: &str) -> Vec<String> {
    let bare = text.nfkd().filter(|&letter| !is_combining_mark(letter));
    let bare = bare.collect::<String>().to_lowercase();
    let words = bare.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// `Student ID`, `student_id` and `StudentId` all fold to the same.
pub fn fold(text: &str) -> String {
    words(text).concat()
}

/// Undoes the two ways of keeping a cell as text: `'007` and `="007"`.
pub fn unguarded(cell: &str) -> &str {
    let quoted = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    quoted.or(cell.strip_prefix('\'')).unwrap_or(cell)
}

pub fn starts_formula(text: &str) -> bool {
    let bare = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
    bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// [`unguarded`], for a sentence, in which what follows a semicolon may be guarded too.
pub fn unguarded_text(cell: &str) -> String {
    let parts = unguarded(cell).split_inclusive(';');
    let bare = parts.map(|part| {
        part.strip_prefix('\'')
            .filter(|rest| starts_formula(rest))
            .unwrap_or(part)
    });
    bare.collect()
}

/// Full-width digits and brackets, and the kinds of space, as their ordinary forms.
pub fn narrowed(cell: &str) -> String {
    cell.nfkc().collect()
}

/// A number with a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    let plain = narrowed(unguarded(cell).trim())
        .replace(',', ".")
        .replace('−', "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a whole number: `004021`, `4021.0`, `4,021` and `4.021E+03` all give `4021`.
pub fn whole_number(cell: &str) -> Option<String> {
    let cell = &narrowed(cell);
    let groups: Vec<&str> = cell.split([',', '.', ' ', '\'', '’']).collect();
    let digits = if is_scientific(cell) {
        number(cell)
            .filter(|number| number.fract() == 0.0)?
            .to_string()
    } else {
        let groups = match groups.split_last() {
            Some((&("0" | "00"), whole)) if !whole.is_empty() => whole,
            _ => &groups,
        };
        let are_thousands = groups[1..].iter().all(|group| group.len() == 3);
        are_thousands.then(|| groups.concat())?
    };
    is_digits(&digits).then(|| digits.trim_start_matches('0').to_owned())
}

/// `1.23457E+11`: a long id, which may have lost its last digits.
pub fn is_scientific(cell: &str) -> bool {
    cell.to_ascii_lowercase().contains("e+") && number(cell).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_survives_being_taken_for_a_number() {
        for cell in [
            "4021",
            "004021",
            "4021.0",
            "4,021",
            "4.021,00",
            "4,021E+03",
            "４\u{a0}０２１",
        ] {
            assert_eq!(whole_number(cell).as_deref(), Some("4021"), "{cell}");
        }
        for cell in ["", "40.21", "4e2", "s4021", "4021.5"] {
            assert_eq!(whole_number(cell), None, "{cell}");
        }
    }
}
