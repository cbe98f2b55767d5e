//! Writes results: a file appears whole or not at all, and a closed pipe is no error.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Context, Error, Result};

/// Writes to standard output, as it is.
pub fn print(contents: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(contents.as_ref());
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.or_machine("write to standard output"),
    }
}

/// Replaces the file at `path` in one step. Its folder must exist.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).or_machine(format_args!("write {}", path.display()))
}

/// Finds a path that [`write`] would refuse, before the work that it is to hold.
pub fn check_writable(path: &Path) -> Result<()> {
    let doing = format!("write {}", path.display());
    let refuse = |why: &str| Err(Error::Usage(format!("cannot {doing}: {why}")));
    let target = resolved(path);
    if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        refuse("it is a folder; give a file's name")
    } else if is_stream(path) {
        Ok(())
    } else if !folder_of(&target).is_dir() {
        refuse("its folder does not exist")
    } else {
        match fs::metadata(&target) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error).or_usage(doing),
            // The cause alone: the whole error would name the temporary file.
            _ => draft_beside(&target)
                .map(drop)
                .map_err(|error| error.kind())
                .or_usage(doing),
        }
    }
}

/// Refuses to write over a file that the command reads.
pub fn check_not_among(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let target = resolved(path);
    if target.is_file() && inputs.iter().any(|input| resolved(input) == target) {
        let path = path.display();
        return Err(Error::Usage(format!(
            "cannot write {path}: this command reads that file"
        )));
    }
    Ok(())
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, contents);
    }
    let target = resolved(path);
    let mut draft = draft_beside(&target)?;
    draft.as_file_mut().write_all(contents)?;
    if let Ok(old) = fs::metadata(&target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(target)?;
    Ok(())
}

/// A device or a pipe, such as `/dev/null`, which a rename would destroy.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".grader-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder_of(path))
}
