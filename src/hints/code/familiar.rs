//! Weighs each edit by whether it makes the code look more like the rest of the program.
//!
//! A slip is often the one place where a student departs from their own habits.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::Site;
use crate::submission::OwnFile;

/// How many tokens make a phrase.
const PHRASE: RangeInclusive<usize> = 3..=5;
const LEAST_FACTOR: f64 = 0.4;
const MOST_FACTOR: f64 = 4.0;
/// Habits that a program may be too short to show.
const IDIOMS: &str = "{ int n = 0; for (int i = 0; i < n; i++) { n++; }
    for (int i = n - 1; i >= 0; i--) { if (i >= 0 && i < n && a[i] == b) { return true; } }
    for (i = 0; i < n; i++) { if (i < 0 || i >= n) { n += i; } } return false; }";
const KEYWORDS: [&str; 9] = [
    "for", "while", "if", "else", "return", "int", "bool", "true", "false",
];

fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"\w+|"[^"\n]*"|'[^'\n]*'|[-+<>=!]=|\+\+|--|&&|\|\||<<|>>|\S"#;
        Regex::new(pattern).expect("the pattern is fixed")
    });
    TOKEN.find_iter(text).map(|it| (it.start(), it.as_str()))
}

fn as_written(token: &str) -> &str {
    token
}

/// Any name is as good as another, and so is any number but 0 and 1.
fn shape(token: &str) -> &str {
    match token {
        _ if token.starts_with(char::is_alphabetic) && !KEYWORDS.contains(&token) => "name",
        _ if token.parse::<u32>().is_ok_and(|number| number > 1) => "2",
        _ => token,
    }
}

/// The phrases that touch the `changed` tokens or, if there are none, that span their place.
fn phrases<'w, 't>(
    words: &'w [&'t str],
    changed: Range<usize>,
) -> impl Iterator<Item = &'w [&'t str]> {
    PHRASE.flat_map(move |length| {
        let Range { start, end } = changed;
        let touching = move |(at, _): &(usize, _)| at + length > start && *at < end;
        let all = words.windows(length).enumerate();
        all.filter(touching).map(|(_, phrase)| phrase)
    })
}

type Counts<'a> = HashMap<&'a [&'a str], usize>;

/// How much more often the rest of the program has the `new` tokens than the `old`, as a logarithm.
fn gain(counts: &Counts, old: &[&str], new: &[&str]) -> f64 {
    let pairs = old.iter().zip(new);
    let start = pairs.take_while(|(old, new)| old == new).count();
    let pairs = old[start..].iter().rev().zip(new[start..].iter().rev());
    let rest = pairs.take_while(|(old, new)| old == new).count();
    let own = Vec::from_iter(phrases(old, start..old.len() - rest));
    let familiarity = |words: &[&str]| {
        let (mut sum, mut number) = (0.0, 0.0);
        for phrase in phrases(words, start..words.len() - rest) {
            let here = own.iter().filter(|it| **it == phrase).count();
            let elsewhere = counts.get(phrase).map_or(0, |it| it.saturating_sub(here));
            (sum, number) = (sum + (elsewhere as f64).ln_1p(), number + 1.0);
        }
        sum / f64::max(number, 1.0)
    };
    familiarity(new) - familiarity(old)
}

/// Edits that add or drop a whole statement keep their weights.
pub fn weigh(files: &[OwnFile], sites: &mut [Site]) {
    let texts = files.iter().map(|file| file.bare.as_str()).chain([IDIOMS]);
    let texts = Vec::from_iter(texts.map(|text| Vec::from_iter(tokens(text))));
    let views: [fn(&str) -> &str; 2] = [as_written, shape];
    let words = views.map(|view| Vec::from_iter(texts.iter().flatten().map(|it| view(it.1))));
    let counts = words.each_ref().map(|words| {
        let mut counts = Counts::new();
        for phrase in phrases(words, 0..words.len()) {
            *counts.entry(phrase).or_default() += 1;
        }
        counts
    });
    for site in sites {
        let (text, reach) = (&texts[site.file], PHRASE.end() - 1);
        let is_whole = |range: &Range<usize>| {
            range.is_empty() || files[site.file].bare[range.clone()].ends_with(';')
        };
        for edit in site.edits.iter_mut().filter(|it| !is_whole(&it.range)) {
            let [start, end] =
                [edit.range.start, edit.range.end].map(|at| text.partition_point(|it| it.0 < at));
            let before = &text[start.saturating_sub(reach)..start];
            let after = &text[end..text.len().min(end + reach)];
            let new = Vec::from_iter(tokens(&edit.text));
            let gains = views.iter().zip(&counts).map(|(view, counts)| {
                let [old, new] = [&text[start..end], &new].map(|middle| {
                    let all = before.iter().chain(middle).chain(after);
                    Vec::from_iter(all.map(|it| view(it.1)))
                });
                gain(counts, &old, &new)
            });
            let gain = gains.sum::<f64>() / views.len() as f64;
            edit.weight *= gain.exp().clamp(LEAST_FACTOR, MOST_FACTOR);
        }
        (site.edits).sort_by(|one, other| other.weight.total_cmp(&one.weight));
    }
}
