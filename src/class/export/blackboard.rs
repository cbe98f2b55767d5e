//! Blackboard: `Assignment_username_attempt_time_filename`, and a receipt for each attempt.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::download::{Download, Entry, Kind};
use super::handin::Part;
use super::{Handin, Reading};
use crate::class::roster::Student;
use crate::text;

#[derive(Default)]
struct Attempt<'a> {
    receipt: Option<&'a Entry>,
    files: Vec<(&'a Entry, &'a str)>,
}

/// Wording varies with the language, so a receipt is read by its shape.
#[derive(Default)]
struct Receipt {
    /// The full name and the username.
    who: Option<(String, String)>,
    /// From the name in the download to the student's own.
    originals: HashMap<String, String>,
}

pub(super) fn read(download: &Download, entries: &[Entry]) -> io::Result<Reading> {
    let mut reading = Reading::default();
    let mut by_owner: BTreeMap<&str, BTreeMap<&str, Attempt>> = BTreeMap::new();
    for entry in entries {
        let parsed = parse(&entry.name).filter(|_| entry.kind != Kind::Other);
        let Some((owner, time, rest)) = parsed else {
            reading.left_out.push(entry.name.clone());
            continue;
        };
        let attempt = by_owner.entry(owner).or_default().entry(time).or_default();
        match rest.strip_prefix('_') {
            Some(file) => attempt.files.push((entry, file)),
            None => attempt.receipt = Some(entry),
        }
    }
    let mut latest = Vec::new();
    for (owner, attempts) in &by_owner {
        // An attempt with only a comment does not take back the files before it.
        let attempts = attempts.iter();
        let newest = attempts.max_by_key(|(time, attempt)| (!attempt.files.is_empty(), *time));
        if let Some((time, attempt)) = newest {
            let bytes = attempt
                .receipt
                .map(|receipt| download.read(&receipt.path, 1 << 16));
            let receipt = Receipt::parse(&bytes.transpose()?.unwrap_or_default(), owner);
            latest.push((*owner, *time, attempt, receipt));
        }
    }
    let told = latest.iter().find_map(|(owner, _, _, receipt)| {
        owner
            .strip_suffix(&receipt.who.as_ref()?.1)?
            .strip_suffix('_')
    });
    let title = told.unwrap_or_else(|| shared_start(by_owner.keys().copied()));
    for (owner, time, attempt, receipt) in &latest {
        let rest = owner
            .strip_prefix(title)
            .and_then(|rest| rest.strip_prefix('_'));
        reading
            .handins
            .push(handin(rest.unwrap_or(owner), time, attempt, receipt));
    }
    reading.assignment = Some(title.to_owned());
    Ok(reading)
}

fn handin(username: &str, time: &str, attempt: &Attempt, receipt: &Receipt) -> Handin {
    let part = |(entry, file): &(&Entry, &str)| {
        let original = receipt.originals.get(&entry.name);
        Part::named(entry, original.map_or(file, String::as_str))
    };
    let unnamed = || (username.to_owned(), username.to_owned());
    let (name, id) = receipt.who.clone().unwrap_or_else(unnamed);
    Handin {
        student: Student {
            id,
            name,
            submitted_at: Some(format!("{} {}", &time[..10], time[11..].replace('-', ":"))),
            ..Student::default()
        },
        parts: attempt.files.iter().map(part).collect(),
        entries: Vec::from_iter(
            attempt
                .receipt
                .map(|entry| Part::named(entry, "receipt.txt")),
        ),
    }
}

/// The title with the username, the time, and `.txt` or `_filename`.
fn parse(name: &str) -> Option<(&str, &str, &str)> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)^(.+?_.+?)_[^_]+_(\d{4}(?:-\d\d){5})(\.txt|_.+)$")
            .expect("a valid pattern")
    });
    let (_, [owner, time, rest]) = NAME.captures(name)?.extract();
    Some((owner, time, rest))
}

/// The longest run of whole words that all begin with, leaving each at least one.
fn shared_start<'a>(mut owners: impl Iterator<Item = &'a str>) -> &'a str {
    let shorter = |title: &'a str| title.rsplit_once('_').map_or("", |(start, _)| start);
    let mut title = owners.next().map_or("", shorter);
    for owner in owners {
        while !title.is_empty() && !owner.starts_with(&format!("{title}_")) {
            title = shorter(title);
        }
    }
    title
}

impl Receipt {
    fn parse(bytes: &[u8], owner: &str) -> Self {
        let text = text::read(bytes);
        let value = |line: &str| Some(line.split_once([':', '：'])?.1.trim().to_owned());
        let who = text.lines().next().and_then(value).and_then(|who| {
            let (name, username) = who.strip_suffix(')')?.rsplit_once('(')?;
            let is_own = owner.ends_with(&format!("_{username}"));
            is_own.then(|| (name.trim().to_owned(), username.to_owned()))
        });
        let indented = text.lines().filter(|line| line.starts_with('\t'));
        let names: Vec<String> = indented.filter_map(value).collect();
        let pairs = names.windows(2).filter(|pair| pair[1].starts_with(owner));
        let originals = pairs
            .map(|pair| (pair[1].clone(), pair[0].clone()))
            .collect();
        Self { who, originals }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_receipts_the_title_is_what_all_names_share() {
        assert_eq!(
            shared_start(["HW_2_a_sample", "HW_2_bo"].into_iter()),
            "HW_2"
        );
        assert_eq!(shared_start(["HW_2_ada", "HW_2_adam"].into_iter()), "HW_2");
    }

    #[test]
    fn the_word_for_attempt_may_be_translated() {
        let parsed = parse("HW_2_a_b_Versuch_2025-03-01-10-20-30_my_main.cpp");
        assert_eq!(
            parsed,
            Some(("HW_2_a_b", "2025-03-01-10-20-30", "_my_main.cpp"))
        );
    }
}
