//! Moodle: `Full Name_number_assignsubmission_file`, as a folder or in front of each file's name.

use std::collections::BTreeMap;

use super::download::{Entry, Kind};
use super::handin::Part;
use super::{Handin, Reading};
use crate::class::roster::Student;
use crate::class::sheet::values::is_digits;

pub(super) fn read(entries: &[Entry]) -> Reading {
    let mut left_out = Vec::new();
    let mut by_number: BTreeMap<&str, Handin> = BTreeMap::new();
    for entry in entries {
        let parsed = parse(&entry.name).filter(|_| entry.kind != Kind::Other);
        let Some((name, number, plugin, file)) = parsed else {
            left_out.push(entry.name.clone());
            continue;
        };
        let handin = by_number.entry(number).or_default();
        handin.student = Student {
            id: if number.is_empty() { name } else { number }.to_owned(),
            name: name.to_owned(),
            feedback: (!number.is_empty())
                .then(|| format!("{name}_{number}_assignsubmission_file_feedback.html")),
            ..Student::default()
        };
        match plugin {
            "file" => handin.parts.push(Part::named(entry, file)),
            _ => handin.entries.push(Part::named(entry, file)),
        }
    }
    Reading {
        handins: by_number.into_values().collect(),
        left_out,
        ..Reading::default()
    }
}

/// The student's name and number, the kind of submission, and the file's own name.
fn parse(entry: &str) -> Option<(&str, &str, &str, &str)> {
    let (who, what) = entry.split_once("_assignsubmission_")?;
    // Students in no group hand in as the default group, which has no number.
    let (name, number) = match who.rsplit_once('_') {
        Some((_, number)) if !is_digits(number) => return None,
        parts => parts.unwrap_or((who, "")),
    };
    let (plugin, file) = what.split_once('_').unwrap_or((what, ""));
    Some((name, number, plugin, file))
}
