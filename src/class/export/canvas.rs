//! Canvas: `name[_LATE]_userid_fileid_filename`, all in one folder.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::download::{Download, Entry, Kind};
use super::handin::Part;
use super::plain::has_extension;
use super::{Handin, Reading};
use crate::class::roster::Student;
use crate::class::sheet::values::is_digits;
use crate::text;

/// One way to read a file's name.
#[derive(Debug, Clone, PartialEq)]
struct Upload {
    name: String,
    late: bool,
    user: String,
    /// Grows with time. A text or a link has none.
    attachment: Option<u64>,
    file: String,
}

pub(super) fn read(entries: &[Entry]) -> Reading {
    let parse = |entry: &Entry| match entry.kind {
        Kind::Other => Vec::new(),
        _ => readings(&entry.name),
    };
    let parsed: Vec<Vec<Upload>> = entries.iter().map(parse).collect();
    let typical = parsed.iter().find_map(|ways| match &ways[..] {
        [only] if only.attachment.is_some() => Some(only.clone()),
        _ => None,
    });
    let mut reading = Reading::default();
    let mut by_user: BTreeMap<String, Vec<(Upload, &Entry)>> = BTreeMap::new();
    for (entry, ways) in entries.iter().zip(parsed) {
        match likeliest(ways, typical.as_ref()) {
            Some(upload) => by_user
                .entry(upload.user.clone())
                .or_default()
                .push((upload, entry)),
            None => reading.left_out.push(entry.name.clone()),
        }
    }
    for mut uploads in by_user.into_values() {
        // Names such as `ada_2025_10_hw.zip` only look like Canvas's.
        if uploads
            .iter()
            .any(|(upload, _)| upload.name != uploads[0].0.name)
        {
            let names = uploads.iter().map(|(_, entry)| entry.name.clone());
            reading.left_out.extend(names);
        } else {
            uploads.sort_by_key(|(upload, _)| upload.attachment);
            reading.handins.push(handin(&uploads));
        }
    }
    reading
}

fn handin(uploads: &[(Upload, &Entry)]) -> Handin {
    let (newest, _) = &uploads[uploads.len() - 1];
    let parts = |are_files: bool| {
        let wanted = uploads.iter();
        let wanted = wanted.filter(|(upload, _)| upload.attachment.is_some() == are_files);
        wanted
            .map(|(upload, entry)| Part::named(entry, &upload.file))
            .collect()
    };
    Handin {
        student: Student {
            id: newest.user.clone(),
            name: newest.name.clone(),
            late: Some(uploads.iter().any(|(upload, _)| upload.late)),
            feedback: feedback_name(uploads),
            ..Student::default()
        },
        parts: parts(true),
        entries: parts(false),
    }
}

/// Canvas renames feedback after the upload whose number it bears, so it must open as that kind of file.
fn feedback_name(uploads: &[(Upload, &Entry)]) -> Option<String> {
    const FORMS: [(&str, &[&str]); 3] = [
        ("html", &["html", "htm"]),
        ("zip", &["zip"]),
        (
            "txt",
            &[
                "txt", "md", "c", "cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "java", "py",
            ],
        ),
    ];
    FORMS.iter().find_map(|(form, extensions)| {
        let (upload, entry) = uploads.iter().rfind(|(upload, _)| {
            upload.attachment.is_some() && has_extension(&upload.file, extensions)
        })?;
        let prefix = entry.name.strip_suffix(&upload.file)?;
        Some(format!("{prefix}feedback.{form}"))
    })
}

/// Both the student's name and the file's may hold numbers between underscores.
fn readings(file_name: &str) -> Vec<Upload> {
    let words: Vec<&str> = file_name.split('_').collect();
    let id = |word: &str| (is_digits(word) && !word.starts_with('0')).then(|| word.parse().ok())?;
    let with_user_at = |at: usize| {
        let (name, late) = match &words[..at] {
            ["LATE", "anon"] => (&words[1..2], true),
            [name @ .., "LATE" | "late"] if !name.is_empty() => (name, true),
            name => (name, false),
        };
        let (attachment, file) = match &words[at + 1..] {
            entry @ ["text.html" | "link.html"] => (None, entry),
            [attachment, file @ ..] if !file.is_empty() => (Some(id(attachment)?), file),
            _ => return None,
        };
        (name == ["anon"] || id(words[at]).is_some()).then(|| Upload {
            name: name.join("_"),
            late,
            user: words[at].to_owned(),
            attachment,
            file: file.join("_"),
        })
    };
    (1..words.len()).filter_map(with_user_at).collect()
}

/// The ids of one course have about the same number of digits.
fn likeliest(ways: Vec<Upload>, typical: Option<&Upload>) -> Option<Upload> {
    let digits = |upload: &Upload| upload.attachment.map_or(0, u64::ilog10) as usize;
    let oddness = |upload: &Upload| match typical {
        Some(typical) => {
            upload.user.len().abs_diff(typical.user.len())
                + digits(upload).abs_diff(digits(typical))
        }
        None => usize::from(upload.user.len() < 3),
    };
    ways.into_iter()
        .min_by_key(|upload| (!upload.late, oddness(upload)))
}

/// Undoes the `-1` that Canvas adds when a name is uploaded again, and keeps the newest copy.
/// Also gives a note for each file that a newer one replaces.
pub(super) fn restore_names(download: &Download, parts: &[Part]) -> (Vec<Part>, Vec<String>) {
    let included = included_stems(download, parts);
    let mut kept: Vec<(&Part, String)> = Vec::new();
    let mut notes = Vec::new();
    for part in parts {
        // In `connect-4.h`, the number may be the student's own.
        let stem = part.name.split('.').next().unwrap_or_default();
        let name = if included.contains(&stem.to_lowercase()) {
            part.name.clone()
        } else {
            without_suffix(&part.name)
        };
        kept.retain(|(older, restored)| {
            let is_replaced = *restored == name || older.name == name;
            notes.extend(is_replaced.then(|| {
                format!(
                    "{} was left out, since {} is a newer upload.",
                    older.name, part.name
                )
            }));
            !is_replaced
        });
        kept.push((part, name));
    }
    let renamed = kept.into_iter().map(|(part, name)| Part {
        path: part.path.clone(),
        name,
    });
    (renamed.collect(), notes)
}

fn without_suffix(name: &str) -> String {
    static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
        let uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
        Regex::new(&format!(r"^(.+?)-(?:{uuid}|[1-9][0-9]?)(\.[^.]*)?$")).expect("a valid pattern")
    });
    SUFFIX.replace(name, "$1$2").into_owned()
}

fn included_stems(download: &Download, parts: &[Part]) -> HashSet<String> {
    static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^\W*#\s*include\s*["<](?:[^">]*[/\\])?([^".>]+)"#).expect("a valid pattern")
    });
    let mut stems = HashSet::new();
    for part in parts {
        // A file that cannot be read is reported when it is copied.
        let bytes = download.read(&part.path, 1 << 16).unwrap_or_default();
        let text = text::read(&bytes).to_lowercase();
        let lines = text.lines().filter(|line| line.contains("include"));
        stems.extend(lines.filter_map(|line| Some(INCLUDE.captures(line)?[1].to_owned())));
    }
    stems
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_names_are_not_taken_for_ids() {
        let typical = readings("sampleada_4021_98765_main.cpp").pop();
        for (file_name, expected) in [
            (
                "team_7_4022_98766_a.cpp",
                ("team_7", false, "4022", "a.cpp"),
            ),
            (
                "bo_4023_98767_20250101_hw.zip",
                ("bo", false, "4023", "20250101_hw.zip"),
            ),
            ("a_12_34_LATE_5_6_b_c.h", ("a_12_34", true, "5", "b_c.h")),
            (
                "LATE_anon_x7Kq2_98768_a.cpp",
                ("anon", true, "x7Kq2", "a.cpp"),
            ),
            ("cy_4024_text.html", ("cy", false, "4024", "text.html")),
        ] {
            let read = likeliest(readings(file_name), typical.as_ref()).unwrap();
            assert_eq!((&*read.name, read.late, &*read.user, &*read.file), expected);
        }
    }

    #[test]
    fn one_suffix_is_undone() {
        let uuid = "board-0f8fad5b-d9cb-469f-a165-708677289501.h";
        assert_eq!(without_suffix(uuid), "board.h");
        assert_eq!(without_suffix("connect-4-2.h"), "connect-4.h");
        assert_eq!(without_suffix("Makefile-1"), "Makefile");
        assert_eq!(without_suffix("hw-2025.zip"), "hw-2025.zip");
    }
}
