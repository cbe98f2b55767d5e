//! The suites that are compiled into the binary.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");

pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = CASES.dirs().filter_map(|dir| dir.path().to_str()).collect();
    names.sort_unstable();
    names
}

/// The name as the binary holds it, if `name` is that of a built-in suite.
pub fn find(name: &str) -> Option<&'static str> {
    names().into_iter().find(|&built_in| built_in == name)
}

/// A suite's files, under their paths in the project.
pub fn files(name: &str) -> Vec<(PathBuf, &'static [u8])> {
    let files = CASES.get_dir(name).into_iter().flat_map(Dir::files);
    let named = files.map(|file| (Path::new("cases").join(file.path()), file.contents()));
    named.collect()
}

/// A suite's snapshots, by file name.
pub fn snapshots(name: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = SNAPSHOTS.get_dir(name).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents())))
}
