//! Reads what a program says without knowing its wording. Pure.

mod lexicon;
mod template;

pub use lexicon::{Sense, is_english, is_known};
pub use template::{are_alike, has_word, is_number, numbers, signature, template, words};

/// "a, b and c", with `last` in the place of "and".
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1 student", "2.5 points"
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
