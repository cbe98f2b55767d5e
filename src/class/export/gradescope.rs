//! Gradescope: `submission_<id>` folders, and `submission_metadata.yml` to say whose they are.

use std::collections::{BTreeMap, HashMap};
use std::io;

use serde::Deserialize;

use super::download::{Download, Entry, Kind};
use super::handin::Part;
use super::{Handin, Reading};
use crate::class::roster::Student;
use crate::class::sheet::values::is_digits;
use crate::suite::foreign::{self, Loose};
use crate::text;

const METADATA: &str = "submission_metadata.yml";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    #[serde(rename = ":submitters", alias = "submitters")]
    submitters: Option<Vec<Submitter>>,
    /// Text, or one of Ruby's objects.
    #[serde(rename = ":created_at", alias = "created_at")]
    created_at: Loose,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Submitter {
    #[serde(rename = ":name", alias = "name")]
    name: Option<String>,
    #[serde(rename = ":sid", alias = "sid")]
    sid: Option<String>,
    #[serde(rename = ":email", alias = "email")]
    email: Option<String>,
}

pub(super) fn read(download: &Download, entries: &[Entry]) -> io::Result<Reading> {
    let mut reading = Reading::default();
    let Some(file) = entries.iter().find(|entry| entry.name == METADATA) else {
        return Ok(reading);
    };
    let text = text::read(&download.read(&file.path, u64::MAX)?);
    let mut metadata =
        parse(&text).map_err(|cause| io::Error::other(format!("{METADATA}: {cause}")))?;
    let mut folders = Vec::new();
    for entry in entries.iter().filter(|entry| entry.name != METADATA) {
        match entry.name.strip_prefix("submission_") {
            Some(number) if is_digits(number) && entry.kind == Kind::Folder => {
                folders.push((
                    entry,
                    number,
                    metadata.remove(&entry.name).unwrap_or_default(),
                ));
            }
            _ => reading.left_out.push(entry.name.clone()),
        }
    }
    // Numbers grow with time, so each student is left with the newest.
    folders.sort_by_key(|(_, number, _)| (number.len(), *number));
    let mut by_person = BTreeMap::new();
    for (entry, number, metadata) in folders {
        let submitters = metadata.submitters.filter(|known| !known.is_empty());
        for submitter in submitters.unwrap_or_else(|| vec![Submitter::default()]) {
            let student = student(
                &submitter,
                &entry.name,
                number,
                metadata.created_at.text("utc"),
            );
            let person = (student.id.clone(), submitter.email, submitter.name);
            let parts = vec![Part::named(entry, "")];
            let entries = Vec::new();
            by_person.insert(
                person,
                Handin {
                    student,
                    parts,
                    entries,
                },
            );
        }
    }
    reading.handins = by_person.into_values().collect();
    Ok(reading)
}

fn student(who: &Submitter, folder: &str, number: &str, time: Option<&str>) -> Student {
    let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
    let id = given(&who.sid).or(given(&who.email));
    let id = id.unwrap_or_else(|| number.to_owned());
    Student {
        name: given(&who.name).unwrap_or_else(|| id.clone()),
        id,
        aliases: given(&who.email)
            .into_iter()
            .chain([folder.to_owned()])
            .collect(),
        submitted_at: time.map(String::from),
        ..Student::default()
    }
}

/// The file also holds the results of every earlier attempt, which can be tens of megabytes, and
/// the parser needs many times that. So it gets one submission at a time, unless aliases join them.
fn parse(text: &str) -> Result<HashMap<String, Metadata>, String> {
    let starts = text.match_indices("\nsubmission_").map(|(at, _)| at + 1);
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let mut all = HashMap::new();
    for pair in bounds.windows(2) {
        match foreign::read::<Option<HashMap<_, _>>>(&text[pair[0]..pair[1]]) {
            Ok(some) => all.extend(some.unwrap_or_default()),
            Err(_) => return foreign::read(text),
        }
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn submissions_are_read_one_at_a_time_and_a_fault_names_its_line() {
        let text =
            "---\nsubmission_1:\n  :score: 1\nsubmission_2:\n  :submitters: [{ ':sid': 007 }]\n";
        let all = parse(text).unwrap();
        assert_eq!(all.len(), 2);
        assert_eq!(
            all["submission_2"].submitters.as_ref().unwrap()[0]
                .sid
                .as_deref(),
            Some("007")
        );
        let fault = parse(&format!("{text}submission_3:\n  :submitters: 5\n"))
            .err()
            .unwrap();
        assert!(fault.contains("line 7"), "{fault}");
    }
}
