//! A platform's download -> who handed in what.

mod blackboard;
mod brightspace;
mod canvas;
mod download;
mod gradescope;
mod handin;
mod moodle;
mod plain;

use std::collections::HashMap;
use std::io;
use std::path::Path;

use download::{Download, Kind};
pub use handin::{Handin, STAGED, Staged};

use super::roster::{Platform, Student};
use crate::error::{Context, Error, Result};
use crate::report::words::one_line;

pub struct Export {
    download: Download,
    pub platform: Platform,
    /// Sorted by the students' keys.
    pub handins: Vec<Handin>,
    /// The assignment's title, where the download gives it.
    pub assignment: Option<String>,
    /// The names of what belongs to no student.
    pub left_out: Vec<String>,
}

/// What one platform's rules make of a folder.
#[derive(Default)]
struct Reading {
    handins: Vec<Handin>,
    assignment: Option<String>,
    left_out: Vec<String>,
}

impl Export {
    /// Without a `platform`, the names of the files say which it is.
    pub fn read(path: &Path, platform: Option<Platform>) -> Result<Self> {
        let name = one_line(&path.to_string_lossy());
        let download = Download::open(path)?;
        let found = identify(&download, platform).or_usage(format_args!("read {name}"))?;
        let Some((platform, mut reading)) = found.filter(|(_, found)| !found.handins.is_empty())
        else {
            let layout = platform.map(|platform| format!(", as {}", platform.describe()));
            let layout = layout.unwrap_or_default();
            return Err(Error::Usage(format!("{name} holds no submissions{layout}")));
        };
        assign_keys(&mut reading.handins);
        Ok(Self {
            download,
            platform,
            handins: reading.handins,
            assignment: reading.assignment,
            left_out: reading.left_out,
        })
    }
}

fn identify(
    download: &Download,
    wanted: Option<Platform>,
) -> io::Result<Option<(Platform, Reading)>> {
    use Platform::*;
    let top = download.list(Path::new(""))?;
    let mut entries = top.clone();
    for depth in 0.. {
        for platform in [Gradescope, Moodle, Blackboard, Brightspace, Canvas] {
            let reading = match platform {
                _ if wanted.is_some_and(|wanted| wanted != platform) => continue,
                Gradescope => gradescope::read(download, &entries)?,
                Moodle => moodle::read(&entries),
                Blackboard => blackboard::read(download, &entries)?,
                Brightspace => brightspace::read(&entries)?,
                _ => canvas::read(&entries),
            };
            let could_be_students = entries.iter().filter(|entry| !plain::is_paperwork(entry));
            let unread = could_be_students.filter(|entry| reading.left_out.contains(&entry.name));
            let is_mostly_read = reading.handins.len() > unread.count();
            if is_mostly_read || wanted.is_some() && !reading.handins.is_empty() {
                return Ok(Some((platform, reading)));
            }
        }
        // Unpacking, or packing again, often puts a folder around a download.
        entries.retain(|entry| !plain::is_paperwork(entry));
        match &entries[..] {
            [only] if only.kind == Kind::Folder && depth < 3 => {
                entries = download.list(&only.path)?
            }
            _ => break,
        }
    }
    match wanted {
        None | Some(Plain) => Ok(Some((Plain, plain::read(download, top)?))),
        Some(_) => Ok(None),
    }
}

/// Gives every student a folder's name, which differs from the others in more than case.
fn assign_keys(handins: &mut [Handin]) {
    handins.sort_by(|one, other| one.student.id.cmp(&other.student.id));
    let mut taken = HashMap::new();
    for Handin { student, .. } in &mut *handins {
        let key = key_of(student);
        let times = taken.entry(key.to_lowercase()).or_insert(0);
        *times += 1;
        student.key = match *times {
            1 => key,
            times => format!("{key}~{times}"),
        };
        (student.id, student.name) = (one_line(&student.id), one_line(&student.name));
    }
    handins.sort_by_cached_key(|handin| handin.student.key.to_lowercase());
}

fn key_of(student: &Student) -> String {
    const LONGEST_PART: usize = 80;
    let safe = |text: &str| {
        let is_unsafe = |letter: char| !letter.is_alphanumeric() && !"-._".contains(letter);
        let words: Vec<_> = text
            .split(is_unsafe)
            .filter(|word| !word.is_empty())
            .collect();
        let joined = words.join("_");
        let kept = &joined[..joined.floor_char_boundary(LONGEST_PART)];
        kept.trim_matches(['-', '.']).to_owned()
    };
    let mut parts = vec![safe(&student.name), safe(&student.id)];
    parts.dedup();
    parts.retain(|part| !part.is_empty());
    if parts.is_empty() {
        "student".into()
    } else {
        parts.join("_")
    }
}
