//! What cannot be graded gets its cause named, and harms nothing.

use std::io::{Cursor, Write};
use std::os::unix::fs::{PermissionsExt, symlink};

use predicates::str::contains;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::kit::{Files, OK, OK_SUITE, assert_says, lone_file, run, suite};
use crate::support::{Graded, grade};

fn sound() -> Files {
    Files::of(&[("main.cpp", OK)])
}

fn grade_file(name: &str, contents: &[u8]) -> Graded {
    let (_folder, path) = lone_file(name, contents);
    grade(&path, suite(OK_SUITE).path().to_str().unwrap(), &[])
}

#[track_caller]
fn assert_refused(graded: &Graded, cause: &str) {
    assert_eq!(
        (graded.exit, graded.score()),
        (1, 0.0),
        "{}",
        graded.messages()
    );
    assert_says(&graded.messages(), &[cause]);
}

#[track_caller]
fn assert_unopened(graded: &Graded, cause: &str) {
    assert_eq!(
        (graded.exit, graded.score()),
        (4, 0.0),
        "{}",
        graded.messages()
    );
    assert_says(&graded.messages(), &[cause]);
}

/// Overwrites a field in every local and central header, given its offset in the local one.
fn patched(mut zip: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    for (magic, offset) in [(b"PK\x03\x04", offset), (b"PK\x01\x02", offset + 2)] {
        let starts: Vec<usize> = (0..zip.len())
            .filter(|at| zip[*at..].starts_with(magic))
            .collect();
        for start in starts {
            zip[start + offset..][..value.len()].copy_from_slice(value);
        }
    }
    zip
}

const FLAGS: usize = 6;
const METHOD: usize = 8;
const CHECKSUM: usize = 14;
const SIZE: usize = 22;

#[test]
fn an_archive_that_cannot_be_opened_is_left_to_a_person_and_says_why() {
    let zip = sound().zipped();
    assert_unopened(&grade_file("cut.zip", &zip[..zip.len() / 2]), "damaged");
    assert_unopened(
        &grade_file("crc.zip", &patched(zip.clone(), CHECKSUM, b"nope")),
        "damaged",
    );
    assert_unopened(
        &grade_file("lies.zip", &patched(zip.clone(), SIZE, &[1, 0, 0, 0])),
        "damaged",
    );
    assert_unopened(
        &grade_file("locked.zip", &patched(zip, FLAGS, &[1])),
        "encrypted",
    );
    assert_unopened(&grade_file("hw.rar", b"Rar!\x1a\x07\x00"), ".rar");
    assert_unopened(&grade_file("renamed.zip", b"7z\xbc\xaf\x27\x1c"), "damaged");
    assert_unopened(
        &Files::of(&[("hw.rar", "Rar!\x1a")]).grade_by(OK_SUITE),
        ".rar",
    );
    assert_unopened(
        &Files::of(&[("hw.zip", "text")]).grade_by(OK_SUITE),
        "`hw.zip` is damaged",
    );
}

#[test]
fn a_sound_zip_that_the_grader_cannot_inflate_is_left_to_a_person() {
    let graded = grade_file("bzip2.zip", &patched(sound().zipped(), METHOD, &[12]));
    assert_eq!(graded.exit, 4, "{}", graded.messages());
}

#[test]
fn a_damaged_leftover_zip_beside_the_code_costs_nothing() {
    assert_says(
        &sound().with("old.zip", "PK").assert_works(),
        &["`old.zip` cannot be opened"],
    );
}

#[test]
fn a_submission_with_no_code_says_what_it_holds() {
    let empty = Files::default().grade("connectn", &[]);
    assert_refused(&empty, "empty");
    assert_eq!(empty.report["max"], 50.0);
    assert_refused(
        &grade_file("empty.zip", &Files::default().zipped()),
        "empty",
    );
    assert_refused(&grade_file("zero.zip", b""), "empty");
    let project = Files::of(&[
        ("hw.sln", ""),
        ("hw.exe", "MZ"),
        ("__MACOSX/._main.cpp", ""),
    ]);
    assert_refused(
        &grade_file("hw.zip", &project.zipped()),
        "no C++ source code, only `hw.exe` and `hw.sln`",
    );
}

#[test]
fn a_submission_over_a_limit_is_refused() {
    let nested = (0..4).fold(sound().zipped(), |zip, _| {
        Files::default().with("in.zip", zip).zipped()
    });
    assert_refused(&grade_file("deep.zip", &nested), "zips nested more than 4");
    let stated = |name, size: u32| {
        patched(
            Files::of(&[(name, "x")]).zipped(),
            SIZE,
            &size.to_le_bytes(),
        )
    };
    assert_refused(
        &grade_file("bomb.zip", &stated("zeros.bin", 3 << 30)),
        "larger than 2048 MB",
    );
    assert_refused(
        &grade_file("bomb.zip", &stated("main.cpp", 17 << 20)),
        "source file of more than 2 MB",
    );
    assert_refused(
        &grade_file("long.cpp", "#a\n".repeat(300_001).as_bytes()),
        "300000 lines",
    );
    assert_refused(
        &sound().inside(&"a/".repeat(33)).grade_by(OK_SUITE),
        "nested more than 32",
    );

    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    (0..50_001).for_each(|name| {
        many.add_directory(name.to_string(), SimpleFileOptions::default())
            .unwrap()
    });
    assert_refused(
        &grade_file("many.zip", many.finish().unwrap().get_ref()),
        "50000 files",
    );
}

#[test]
fn an_ide_folder_of_several_hundred_megabytes_is_within_the_limits() {
    let folder = sound()
        .with("Debug/hw.pdb", "")
        .with(".vs/hw.ipch", "")
        .folder();
    for name in ["Debug/hw.pdb", ".vs/hw.ipch"] {
        let file = std::fs::File::create(folder.path().join(name)).unwrap();
        file.set_len(300 << 20).unwrap();
    }
    run(folder.path(), suite(OK_SUITE).path())
        .assert()
        .success();
}

#[test]
fn no_entry_is_written_outside_the_work_folder_and_no_link_is_followed() {
    let outside = Files::of(&[("Game.h", "#error followed")]).folder();
    let (target, escape) = (
        outside.path().join("Game.h"),
        outside.path().join("escape.h"),
    );
    let options = SimpleFileOptions::default();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("door", outside.path().display(), options)
        .unwrap();
    zip.add_symlink("Game.h", target.display(), options)
        .unwrap();
    let (absolute, long) = (escape.display().to_string(), "x".repeat(300) + ".h");
    let climbing = format!("../../../../../..{absolute}");
    for name in [
        "main.cpp",
        "main.cpp/inside.h",
        "door/escape.h",
        &absolute,
        &climbing,
        &long,
    ] {
        zip.start_file(name, options).unwrap();
        zip.write_all(OK.as_bytes()).unwrap();
    }
    let graded = grade_file("hw.zip", zip.finish().unwrap().get_ref());
    assert_eq!(graded.exit, 0, "{}", graded.messages());
    assert_says(&graded.messages(), &["`Game.h` is a link"]);
    assert!(!escape.exists());

    let folder = Files::of(&[("main.cpp", "#include \"Game.h\"\nint main() {}")]).folder();
    symlink(&target, folder.path().join("Game.h")).unwrap();
    symlink(".", folder.path().join("loop")).unwrap();
    let graded = grade(folder.path(), "connectn", &[]);
    assert_refused(&graded, "Game.h: No such file");
}

#[test]
fn a_file_that_is_no_submission_is_a_usage_error() {
    let suite = suite(OK_SUITE);
    for (name, contents, says) in [
        ("essay.xyz", "words", "not an executable"),
        ("game.exe", "MZ", "Windows or macOS"),
        ("game", "#!/bin/sh\n", "chmod +x"),
    ] {
        let (_folder, path) = lone_file(name, contents);
        run(&path, suite.path())
            .assert()
            .code(2)
            .stderr(contains(says));
    }
}

#[test]
fn the_executable_bit_makes_a_script_a_program_and_leaves_source_as_source() {
    for (name, text) in [
        ("game", "#!/bin/sh\nread line\necho ok\n"),
        ("game.cpp", OK),
    ] {
        let (_folder, path) = lone_file(name, text);
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        run(&path, suite(OK_SUITE).path()).assert().success();
    }
}

#[test]
fn a_missing_or_broken_compiler_is_the_machines_fault() {
    let (submission, suite) = (sound().folder(), suite(OK_SUITE));
    for compiler in [
        "no-such-compiler",
        "false",
        "c++ -nostdinc++",
        "c++ -lno-such-library",
    ] {
        let mut command = run(submission.path(), suite.path());
        command
            .env("CXX", compiler)
            .assert()
            .code(3)
            .stdout("")
            .stderr(contains("compiler"));
    }
    let mut command = run(submission.path(), suite.path());
    command
        .env_remove("CXX")
        .env("PATH", suite.path())
        .assert()
        .code(3)
        .stderr(contains("install g++"));
}
