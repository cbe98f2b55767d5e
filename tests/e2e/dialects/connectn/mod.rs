//! Connect N programs.

mod bugs;
mod dialects;

use std::fs;

use super::program::Game;
use crate::support;

const GAME: Game = Game {
    suite: "connectn",
    template: include_str!("template.cpp"),
};

/// Visibility does not show in an executable, so this grades the example's source.
fn grade_example_with_header(edit: impl Fn(String) -> String) -> support::Graded {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(support::in_project("examples/connectn/correct")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let header = folder.path().join("ConnectNGame.h");
    fs::write(&header, edit(fs::read_to_string(&header).unwrap())).unwrap();
    support::grade(folder.path(), GAME.suite, &[])
}

#[test]
fn a_class_with_no_private_part_costs_header() {
    let graded = grade_example_with_header(|header| header.replace("private:", ""));
    super::fails_only("header", &graded);
}

#[test]
fn a_class_with_two_public_parts_costs_header() {
    let graded = grade_example_with_header(|header| header.replace("private:", "public:"));
    super::fails_only("header", &graded);
}
