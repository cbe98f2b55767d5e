//! The handed-in files that go with a program into the folder where it runs.

use std::collections::BTreeMap;

use super::intake::Store;
use super::names::{self, Kind};
use super::{languages, recipe};
use crate::error::Result;
use crate::suite::{CaseKind, Language, Suite};
use crate::text;

/// They are written again for every run.
const MOST_FILES: usize = 500;
const MOST_BYTES: usize = 32 << 20;

/// Whether a case supplies or expects a data file of this name, so that no copy may stand in for it.
pub fn is_withheld(suite: &Suite, name: &str) -> bool {
    let is_used = |kind: &CaseKind| {
        let CaseKind::Input(input) = kind else {
            return false;
        };
        let supplied = input.files.iter().map(|(name, _)| name);
        supplied
            .filter(|name| !recipe::is_source(name))
            .chain(&input.expect_files)
            .any(|used| used == name)
    };
    suite.cases.iter().any(|case| is_used(&case.kind))
}

/// The data files, and a Python program's modules, under the names by which `main` would reach
/// them: from its own folder, or from any folder above it, which an IDE may have run it in.
pub fn beside(main: &str, store: &Store, suite: &Suite) -> Result<Vec<(String, Vec<u8>)>> {
    let is_python = |name: &str| languages::of_file(name) == Some(Language::Python);
    let is_module = |name: &str| is_python(name) && is_python(main);
    let is_data = |name: &str| Kind::of(name) == Kind::Other && !recipe::is_source(name);
    let mut found: Vec<(String, &str)> = Vec::new();
    let mut folder = main;
    while !folder.is_empty() {
        folder = names::folder(folder);
        let inside = |name: &str| match folder {
            "" => Some(name.to_owned()),
            _ => Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned()),
        };
        let wanted = store
            .names()
            .filter(|name| is_module(name) || is_data(name));
        found.extend(wanted.filter_map(|name| Some((inside(name)?, name))));
    }
    found.sort_by_key(|(_, name)| (*name != main, !is_module(name)));
    let (mut files, mut bytes) = (BTreeMap::<String, Vec<u8>>::new(), 0);
    for (place, name) in found {
        let is_inside = |inner: &str, outer: &str| {
            inner
                .strip_prefix(outer)
                .is_some_and(|rest| rest.starts_with('/'))
        };
        let clashes = |known: &String| {
            *known == place || is_inside(known, &place) || is_inside(&place, known)
        };
        if files.len() == MOST_FILES || is_withheld(suite, &place) || files.keys().any(clashes) {
            continue;
        }
        let mut contents = store.read(name)?;
        if is_module(name) {
            contents = text::read(&contents).into_bytes();
        }
        if bytes + contents.len() <= MOST_BYTES {
            bytes += contents.len();
            files.insert(place, contents);
        }
    }
    Ok(files.into_iter().collect())
}
