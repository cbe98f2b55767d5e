//! See [`crate::fuzzing`].

use std::collections::HashSet;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::export::Export;
use super::roster::Student;
use super::state::{Class, RubricItem};
use crate::fuzz_support::{assert_inert, file};

/// File names, one a line. Every file holds what follows the first blank line.
pub fn download(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (names, contents) = text.split_once("\n\n").unwrap_or((&text, ""));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for name in names.lines().take(12) {
        if zip.start_file(name, options).is_ok() {
            zip.write_all(contents.as_bytes()).unwrap();
        }
    }
    let path = file("download.zip", zip.finish().unwrap().get_ref());
    let handins = Export::read(&path, None).map(|export| export.handins);
    let mut keys = HashSet::new();
    for key in handins
        .unwrap_or_default()
        .into_iter()
        .map(|it| it.student.key)
    {
        assert_inert(&key);
        assert!(
            !key.is_empty() && !key.starts_with('.') && !key.contains('/'),
            "{key:?}"
        );
        assert!(
            keys.insert(key.to_lowercase()),
            "two students have the folder {key:?}"
        );
    }
}

pub fn marks(bytes: &[u8]) {
    let student = Student {
        key: "sample-731".into(),
        id: "731".into(),
        name: "Sample Student".into(),
        ..Student::default()
    };
    let item = RubricItem {
        id: "tie".into(),
        points: 5.0,
        ..RubricItem::default()
    };
    let class = Class {
        roster: vec![student],
        rubric: vec![item],
        ..Class::default()
    };
    match super::marks::read(&[file("marks.csv", bytes)], &class) {
        Ok(marks) => {
            let mut points = marks.iter().filter_map(|mark| mark.points);
            assert!(
                points.all(|points| (-5.0..=5.0).contains(&points)),
                "{marks:?}"
            );
        }
        Err(error) => assert_inert(&anstream::adapter::strip_str(&error.to_string()).to_string()),
    }
}
