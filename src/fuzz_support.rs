//! What the fuzzing entry points of several modules share.

use std::path::PathBuf;
use std::sync::LazyLock;

/// For the parsers that take a path. Alone in its folder, and rewritten for each input.
pub fn file(name: &str, contents: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    let path = FOLDER.path().join(name);
    std::fs::write(&path, contents).unwrap();
    path
}

pub fn assert_inert(text: &str) {
    let acts = |letter: char| letter.is_control() && !"\n\t".contains(letter);
    assert!(!text.contains(acts), "{text:?} could act on a terminal");
}
