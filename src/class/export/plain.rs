//! A plain folder: each student has a folder, a zip, or files that differ only in their extension.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;

use super::download::{Download, Entry, Kind};
use super::handin::Part;
use super::{Handin, Reading};
use crate::class::roster::Student;

const SOURCES: [&str; 10] = [
    "cpp", "cc", "cxx", "c", "h", "hpp", "hh", "hxx", "py", "java",
];
const PACKAGES: [&str; 14] = [
    "zip", "rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "jar", "exe", "out", "sh", "pdf", "docx",
];
const PAPERWORK: [&str; 11] = [
    "csv", "tsv", "xls", "xlsx", "ods", "txt", "md", "html", "json", "yml", "yaml",
];

pub(super) fn read(download: &Download, top: Vec<Entry>) -> io::Result<Reading> {
    let (left_out, entries): (Vec<_>, Vec<_>) = unwrapped(download, top)?
        .into_iter()
        .partition(|entry| entry.kind == Kind::Other || is_paperwork(entry));
    let folders = entries.iter().filter(|entry| entry.kind == Kind::Folder);
    let folders: HashSet<&str> = folders.map(|entry| &*entry.name).collect();
    let mut by_name: BTreeMap<(&str, Option<&Path>), Vec<Part>> = BTreeMap::new();
    for entry in &entries {
        let (student, name) = match (entry.kind, stem(&entry.name)) {
            (Kind::Folder, _) => (&*entry.name, ""),
            // `ada.zip` beside `ada/` may be another version, so both are graded.
            (_, stem) if folders.contains(stem) => (&*entry.name, &*entry.name),
            (_, stem) => (stem, &*entry.name),
        };
        // Two folders are two students, even if their names read alike.
        let folder = (entry.kind == Kind::Folder).then_some(&*entry.path);
        by_name
            .entry((student, folder))
            .or_default()
            .push(Part::named(entry, name));
    }
    let handin = |((name, _), parts): ((&str, _), _)| Handin {
        student: Student {
            id: name.to_owned(),
            name: name.to_owned(),
            ..Student::default()
        },
        parts,
        entries: Vec::new(),
    };
    Ok(Reading {
        handins: by_name.into_iter().map(handin).collect(),
        left_out: left_out.into_iter().map(|entry| entry.name).collect(),
        ..Reading::default()
    })
}

/// A lone folder holds the class, unless it holds a program: then it is the only student so far.
fn unwrapped(download: &Download, top: Vec<Entry>) -> io::Result<Vec<Entry>> {
    let only = match &top[..] {
        [only] if only.kind == Kind::Folder => only,
        _ => return Ok(top),
    };
    let within = download.list(&only.path)?;
    let is_student =
        |entry: &&Entry| entry.kind == Kind::Folder || has_extension(&entry.name, &PACKAGES);
    let is_program = |entry: &Entry| {
        has_extension(&entry.name, &["h", "hpp", "sln", "xcodeproj"])
            || ["main", "src"].contains(&&*stem(&entry.name).to_lowercase())
    };
    let is_zip = download.on_disk(&only.path).is_none();
    let has_several = within.iter().filter(is_student).count() > 1 || is_zip && within.len() > 1;
    let is_class = has_several && !within.iter().any(is_program);
    Ok(if is_class { within } else { top })
}

/// What an instructor keeps beside the submissions.
pub(super) fn is_paperwork(entry: &Entry) -> bool {
    entry.kind == Kind::File && (has_extension(&entry.name, &PAPERWORK) || entry.name == "README")
}

/// Only known extensions are cut, since `ada.li` may be a whole username.
fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((start, _)) if has_extension(name, &SOURCES) || has_extension(name, &PACKAGES) => {
            start.strip_suffix(".tar").unwrap_or(start)
        }
        _ => name,
    }
}

pub(super) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let extension = name.rsplit_once('.').map(|(_, end)| end.to_lowercase());
    extension.is_some_and(|extension| extensions.contains(&&*extension))
}
