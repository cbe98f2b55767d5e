//! Which files make a suite.

use std::fs;

use tempfile::tempdir;

use super::printed;
use crate::support::{in_project, write};

const SUITE: &str = "name: mine
extends: connectn
rubric:
  - { id: tie, title: Égalité, points: 10 }

cases:
  - name: nine
    item: main
    steps:
      - { send: 9, expect: reprompt }
";

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let list = |name: &str, bytes: Vec<u8>| {
        let dir = tempdir().unwrap();
        write(dir.path(), name, bytes);
        printed(dir.path(), &["list", "."])
    };
    let clean = list("suite.yaml", SUITE.into());
    assert!(clean.contains("tie (10 points): Égalité") && clean.contains("nine"));
    let windows = format!("\u{feff}{}", SUITE.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(list("suite.yml", utf16), clean);
    for text in [
        windows,
        format!("---\n{SUITE}---\n"),
        SUITE.replace("\n\n", "\n\t\n\t# a comment\n"),
        SUITE.replace("points: 10", "points: \"10\""),
        SUITE.replace("\n  ", "\n\u{a0}\u{a0}"),
    ] {
        assert_eq!(list("Suite.YAML", text.clone().into()), clean, "{text}");
    }
}

#[test]
fn a_built_in_name_never_means_a_nearby_folder() {
    let dir = tempdir().unwrap();
    write(dir.path(), "connectn/suite.yaml", SUITE);
    assert!(printed(dir.path(), &["list", "connectn"]).starts_with("connectn: 50 points"));
    assert!(printed(dir.path(), &["list", "./connectn"]).starts_with("mine: 55 points"));
}

#[test]
fn a_copy_of_a_built_in_folder_is_the_same_suite() {
    for name in ["connectn", "othello"] {
        let dir = tempdir().unwrap();
        for entry in in_project("cases").join(name).read_dir().unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), dir.path().join(entry.file_name())).unwrap();
        }
        assert_eq!(
            printed(dir.path(), &["list", "."]),
            printed(dir.path(), &["list", name])
        );
    }
}

#[test]
fn a_cases_file_that_is_already_in_the_folder_is_read_once() {
    let dir = tempdir().unwrap();
    write(dir.path(), "suite.yaml", SUITE);
    write(
        dir.path(),
        "more.yml",
        "cases: [{ name: added, item: tie, game: { n: 3 } }]",
    );
    let listed = printed(dir.path(), &["list", "suite.yaml", "--cases", "./more.yml"]);
    assert_eq!(listed.matches("  added ").count(), 1);
}
