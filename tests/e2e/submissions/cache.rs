//! The build cache saves time and changes nothing else.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::kit::{Files, OK_SUITE, lone_file, run, stable_report, suite};
use crate::support::write;

/// It needs a repair, so a failed step is cached too.
fn project() -> Files {
    Files::of(&[
        ("main.cpp", "#include \"game.h\"\nint main() { play(); }"),
        ("game.h", "#define WORD \"ok\"\nvoid play();"),
        (
            "game.cpp",
            "#include \"game.h\"\nvoid play() { getchar(); puts(WORD); }",
        ),
    ])
}

/// Each entry, and its inode, which changes if the entry is written again.
fn entries(cache: &Path) -> Vec<(PathBuf, u64)> {
    let all = walkdir::WalkDir::new(cache)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let files = all.filter(|entry| entry.file_type().is_file());
    files
        .map(|entry| (entry.path().into(), entry.path().metadata().unwrap().ino()))
        .collect()
}

#[test]
fn the_report_is_the_same_cold_hot_damaged_and_unwritable() {
    let (submission, suite, cache) = (
        project().folder(),
        suite(OK_SUITE),
        tempfile::tempdir().unwrap(),
    );
    let report = |cache: &Path| {
        stable_report(run(submission.path(), suite.path()).env("XDG_CACHE_HOME", cache))
    };
    let cold = report(cache.path());
    assert_eq!(cold["score"], 1.0, "{cold}");
    let stored = entries(cache.path());
    assert!(!stored.is_empty());

    assert_eq!(report(cache.path()), cold);
    assert_eq!(
        entries(cache.path()),
        stored,
        "a hot build ran the compiler"
    );

    for (path, _) in &stored {
        let bytes = std::fs::read(path).unwrap();
        std::fs::write(path, &bytes[..bytes.len() - 9]).unwrap();
    }
    assert_eq!(report(cache.path()), cold);
    let (_folder, not_a_folder) = lone_file("file", "");
    assert_eq!(report(&not_a_folder), cold);
}

#[test]
fn a_changed_header_or_compiler_is_built_afresh() {
    let (submission, suite) = (project().folder(), suite(OK_SUITE));
    let command = || run(submission.path(), suite.path());
    command().assert().code(0);
    command().env("CXX", "c++ -Dputs=remove").assert().code(1);
    write(
        submission.path(),
        "game.h",
        "#define WORD \"no\"\nvoid play();",
    );
    command().assert().code(1);
}

#[test]
fn graders_that_share_a_cold_cache_agree() {
    let (submission, suite, cache) = (
        project().folder(),
        suite(OK_SUITE),
        tempfile::tempdir().unwrap(),
    );
    let report =
        || stable_report(run(submission.path(), suite.path()).env("XDG_CACHE_HOME", cache.path()));
    let reports = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(report))
            .map(|grader| grader.join().unwrap())
    });
    assert_eq!(reports[0]["score"], 1.0);
    assert!(reports.iter().all(|report| *report == reports[0]));
}

#[test]
fn the_hash_depends_on_names_and_contents_alone() {
    let suite = suite(OK_SUITE);
    let hash = |path: &Path| {
        stable_report(&mut run(path, suite.path()))["provenance"]["submission_hash"].clone()
    };
    let plain = hash(project().folder().path());
    let (_folder, zip) = lone_file("hw.zip", project().with("Debug/main.obj", "junk").zipped());
    assert_eq!(hash(&zip), plain);
    assert_ne!(
        hash(project().rename("main.cpp", "Main.cpp").folder().path()),
        plain
    );
    assert_ne!(
        hash(project().edit("game.h", "\n", "\n\n").folder().path()),
        plain
    );
}

#[test]
fn precompiled_headers_change_no_report() {
    let (suite, cache) = (suite(OK_SUITE), tempfile::tempdir().unwrap());
    let submission = tempfile::tempdir().unwrap();
    let report = |header: &str, cache: &Path| {
        let main = "#include \"game.h\"\n#include <array>\nint main() { std::array<int, 1> a; getchar(); puts(\"ok\"); }";
        let header = format!("#include <stdio.h>\n{header}");
        write(submission.path(), "main.cpp", main);
        write(submission.path(), "game.h", header);
        stable_report(run(submission.path(), suite.path()).env("XDG_CACHE_HOME", cache))
    };
    let precompiled = || {
        let mut files = entries(cache.path()).into_iter().map(|(path, _)| path);
        files.find(|path| path.ends_with("standard.h.gch"))
    };
    report("int first;", cache.path());
    assert_eq!(precompiled(), None, "one build is not worth it");
    let (_folder, no_cache) = lone_file("file", "");
    for header in [
        "class Game { int rows; };",
        "struct Game { std::array<int, 1> cells; };",
        "int twice; int twice;",
    ] {
        assert_eq!(
            report(header, cache.path()),
            report(header, &no_cache),
            "{header}"
        );
    }
    let Some(file) = precompiled() else {
        let notes = report("", &no_cache)["notes"].to_string();
        return assert!(notes.contains("Landlock"), "nothing was precompiled");
    };
    std::fs::write(file, "damaged").unwrap();
    assert_eq!(report("int last;", cache.path())["score"], 1.0);
    assert_eq!(precompiled(), None, "it was not read, or not thrown away");
}

#[test]
fn a_build_command_runs_once_for_the_same_files_unless_it_names_its_folder() {
    let cache = tempfile::tempdir().unwrap();
    // The failing case quotes what the program printed, which each real build changes.
    let said = |build: &str, source: &str| {
        let yaml = format!(
            "build: {build}; date +%N >> made.txt\nrun: read go; cat main.py made.txt\n{OK_SUITE}"
        );
        let submission = Files::of(&[("main.py", source)]).folder();
        let suite = suite(&yaml);
        let mut command = run(submission.path(), suite.path());
        let report = stable_report(command.env("XDG_CACHE_HOME", cache.path()));
        report["items"][0]["findings"][0]["actual"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let first = said("touch made.txt", "one");
    assert_eq!(said("touch made.txt", "one"), first);
    assert!(said("touch made.txt", "two").starts_with("two"));
    assert_ne!(said("touch other.txt", "one"), first);
    assert_ne!(
        said("pwd > place.txt", "one"),
        said("pwd > place.txt", "one")
    );
}
