//! A copy of the suite with the results, from which `grader review` builds and runs a student's program.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::out::{STATE, shown};
use crate::error::{Context, Error, Result};
use crate::suite::{self, Export, ExportedFile, Suite};

fn folder(root: &Path) -> PathBuf {
    root.join(STATE).join("suite")
}

/// Markers may be given the results, so the copy has neither the solution nor the hidden cases.
pub fn save(suite: &Suite, root: &Path) -> Result<()> {
    let public = Export {
        hidden_cases: false,
        reference: false,
    };
    let mut files = suite::export(suite, public)?;
    files.retain(|file| !file.path.starts_with("snapshots"));
    replace(&folder(root), &files).or_machine(format_args!("write in {}", shown(root)))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    match folder(from).is_dir() {
        true => save(&suite::load(&folder(from).to_string_lossy(), &[])?, to),
        false => Ok(()),
    }
}

/// `name` is the suite's, for results from before there was a copy.
pub fn load(root: &Path, name: &str) -> Result<Suite> {
    if folder(root).is_dir() {
        suite::load(&folder(root).to_string_lossy(), &[])
    } else if suite::built_in_names().contains(&name) {
        suite::load(name, &[])
    } else {
        let advice = "these results hold no copy of their suite; run `grader class` again";
        Err(Error::Usage(advice.into()))
    }
}

fn replace(folder: &Path, files: &[ExportedFile]) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    for file in files {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, &file.contents)?;
        if file.executable {
            fs::set_permissions(&path, PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(())
}
