//! The files with which `grader init` starts a suite.

use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use super::schema::schema;
use crate::error::{Context, Result};
use crate::suite::FileKind;
use crate::suite::load::keys::VERSION;
use crate::suite::yaml::{self, Node};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/suite/write/starters");

const SCHEMA_FILE: &str = "suite.schema.json";

/// Each file's name and text. With no suite to extend, it is a small assignment with a reference.
pub fn starter(name: &str, extends: Option<&str>) -> Result<Vec<(PathBuf, String)>> {
    let folder = extends.unwrap_or("generic");
    let name = yaml::to_text(&Node::from_text(name))?;
    let mut files = vec![(SCHEMA_FILE.into(), schema(FileKind::Suite))];
    for file in STARTERS.get_dir(folder).into_iter().flat_map(Dir::files) {
        let path = file
            .path()
            .strip_prefix(folder)
            .or_machine("find a starter")?;
        let mut text = String::from_utf8_lossy(file.contents()).into_owned();
        if path.ends_with("suite.yaml") {
            let editor = format!("# yaml-language-server: $schema={SCHEMA_FILE}");
            text = format!("{editor}\nversion: {VERSION}\nname: {name}\n{text}");
        }
        files.push((path.to_owned(), text));
    }
    Ok(files)
}
