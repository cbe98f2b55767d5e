//! The folder that a program works in. It may hold anything that a program can make.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::identity::Identity;

/// What an entry counts for, so that endless empty files reach the limit too.
const LEAST_ENTRY_BYTES: u64 = 16 * 1024;
const DEEPEST: usize = 64;

pub struct Scratch {
    path: PathBuf,
    identity: Identity,
}

impl Scratch {
    pub fn new(root: &Path, identity: Identity) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.permissions(PermissionsExt::from_mode(0o700));
        let path = builder
            .prefix("run-")
            .rand_bytes(12)
            .tempdir_in(root)?
            .keep();
        identity.lend(&path)?;
        Ok(Self { path, identity })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder's name is new in each run, and would show in a traceback and so in a report.
    pub fn without_its_path(&self, mut output: Vec<u8>) -> Vec<u8> {
        let path = self.path().as_os_str().as_encoded_bytes();
        let mut from = 0;
        while output[from..].contains(&b'/')
            && let Some(at) = output[from..]
                .windows(path.len())
                .position(|part| part == path)
        {
            from += at;
            output.splice(from..from + path.len(), *b".");
        }
        output
    }

    pub fn clear(&self) -> io::Result<()> {
        fs::read_dir(&self.path)?.try_for_each(|entry| {
            let entry = entry?;
            match entry.file_type()?.is_dir() {
                true => remove_tree(&entry.path()),
                false => fs::remove_file(entry.path()),
            }
        })
    }

    pub fn add(&self, files: &[(String, Vec<u8>)]) -> io::Result<()> {
        for (name, contents) in files {
            let outside = || io::Error::other(format!("{name:?} is not a name inside the folder"));
            let path = self
                .path
                .join(plain_parts(name).ok_or_else(outside)?.join("/"));
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            fs::write(path, contents)?;
        }
        if files.is_empty() {
            return Ok(());
        }
        self.identity.lend_tree(&self.path)
    }

    /// Follows no link, since the grader can read what the program cannot.
    pub fn read(&self, name: &str, most_bytes: u64) -> Option<Vec<u8>> {
        let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let mut fd = rustix::fs::open(&self.path, flags, Mode::empty()).ok()?;
        for part in plain_parts(name)? {
            fd = rustix::fs::openat(&fd, part, flags, Mode::empty()).ok()?;
        }
        let file = File::from(fd);
        file.metadata().ok().filter(fs::Metadata::is_file)?;
        let mut contents = Vec::new();
        file.take(most_bytes).read_to_end(&mut contents).ok()?;
        Some(contents)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove_tree(&self.path);
    }
}

fn plain_parts(name: &str) -> Option<Vec<&str>> {
    let parts = Path::new(name).components();
    parts
        .filter(|part| *part != Component::CurDir)
        .map(|part| match part {
            Component::Normal(part) => part.to_str(),
            _ => None,
        })
        .collect()
}

pub fn holds_more_than(folder: &Path, bytes: u64) -> bool {
    let mut total = 0;
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter();
    entries.flatten().any(|entry| {
        let size = fs::symlink_metadata(entry.path()).map_or(0, |it| it.blocks() * 512);
        total += size.max(LEAST_ENTRY_BYTES);
        total > bytes || entry.depth() > DEEPEST
    })
}

/// Removes a folder, even one that holds folders made without permissions.
pub fn remove_tree(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(_) => {
            unlock(folder);
            fs::remove_dir_all(folder)
        }
        removed => removed,
    }
}

fn unlock(folder: &Path) {
    let _ = fs::set_permissions(folder, PermissionsExt::from_mode(0o700));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unlock(&entry.path());
        }
    }
}
