//! One student's part of a download: whether it has changed, and how to get it out.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::download::{Entry, Kind, inside};
use super::{Export, canvas};
use crate::class::roster::{Platform, Student};
use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::submission::{MAX_ENTRIES, MAX_TOTAL_BYTES};

#[derive(Debug, Clone, Default)]
pub struct Handin {
    pub student: Student,
    /// Oldest first.
    pub(super) parts: Vec<Part>,
    /// What was typed into the platform's page, or linked from it. It counts if there are no files.
    pub(super) entries: Vec<Part>,
}

/// A file or a folder of the download.
#[derive(Debug, Clone)]
pub(super) struct Part {
    pub path: PathBuf,
    /// What the student called it. Empty for a folder that the platform made.
    pub name: String,
}

impl Part {
    pub fn named(entry: &Entry, name: &str) -> Self {
        let path = entry.path.clone();
        let is_nameless = entry.kind == Kind::File && inside(name) == Path::new("");
        let name = if is_nameless { "file" } else { name }.to_owned();
        Self { path, name }
    }
}

impl Handin {
    fn work(&self) -> &[Part] {
        match self.parts.is_empty() {
            true => &self.entries,
            false => &self.parts,
        }
    }
}

/// Where [`Export::stage`] puts the files, within the work folder.
pub const STAGED: &str = "submission";

/// One file of a submission.
struct Handed {
    from: PathBuf,
    to: PathBuf,
    size: u64,
    stamp: String,
}

pub enum Staged {
    /// What to grade, and anything that the student should know about how it was put together.
    Ready(PathBuf, Vec<String>),
    /// Why a person must look at it.
    Unread(String),
}

impl Export {
    /// Reads no contents. While this stays the same, so does [`Self::content`].
    pub fn stamp(&self, handin: &Handin) -> Result<String> {
        let mut digest = Digest::default();
        for file in self.files(handin.work())? {
            digest.add(file.from.as_os_str().as_encoded_bytes());
            digest.add(file.to.as_os_str().as_encoded_bytes());
            digest.add(format!("{} {}", file.size, file.stamp));
        }
        Ok(digest.hex())
    }

    /// A hash of the files and their names, which downloading them again does not change.
    pub fn content(&self, handin: &Handin) -> Result<String> {
        let files = self.files(handin.work())?;
        let (mut digest, is_readable) = (Digest::default(), excess(&files).is_none());
        for file in &files {
            digest.add(file.to.as_os_str().as_encoded_bytes());
            digest.add(file.size.to_le_bytes());
            if is_readable {
                self.copy(file, &mut digest)?;
            }
        }
        Ok(digest.hex())
    }

    /// Puts the files under the student's own names, in `work` unless they can stay where they are.
    pub fn stage(&self, handin: &Handin, work: &Path) -> Result<Staged> {
        let (parts, notes) = match self.platform {
            Platform::Canvas => canvas::restore_names(&self.download, handin.work()),
            _ => (handin.work().to_vec(), Vec::new()),
        };
        let files = self.files(&parts)?;
        if let Some(excess) = excess(&files) {
            return Ok(Staged::Unread(excess));
        }
        if let [Part { path, name }] = &parts[..]
            && name.is_empty()
            && files.len() > 1
            && !handin.parts.is_empty()
            && let Some(folder) = self.download.on_disk(path)
        {
            return Ok(Staged::Ready(folder, notes));
        }
        let folder = work.join(STAGED);
        fs::create_dir(&folder).or_machine("make a work folder")?;
        for file in &files {
            let path = folder.join(&file.to);
            let mut copy = create(&path).or_machine(format_args!("unpack {:?}", file.to))?;
            self.copy(file, &mut copy)?;
        }
        Ok(match &files[..] {
            [_, ..] if handin.parts.is_empty() => Staged::Unread(
                "The submission has no files, only a link or text on the course's site.".into(),
            ),
            [only] => Staged::Ready(folder.join(&only.to), notes),
            _ => Staged::Ready(folder, notes),
        })
    }

    fn files(&self, parts: &[Part]) -> Result<Vec<Handed>> {
        let mut files = Vec::new();
        for part in parts {
            let found = self.download.files(&part.path, MAX_ENTRIES + 1);
            for file in found.or_machine(format_args!("read {:?} in the download", part.path))? {
                let mut to = inside(&part.name);
                to.extend(file.path.iter().skip(part.path.iter().count()));
                files.push(Handed {
                    from: file.path,
                    to,
                    size: file.size,
                    stamp: file.stamp,
                });
            }
        }
        Ok(files)
    }

    /// A file that the download has damaged is no fault of the student's.
    fn copy(&self, file: &Handed, to: &mut dyn Write) -> Result<()> {
        // Only a read past the end has the zip's checksum verified.
        let copied = self.download.copy(&file.from, file.size + 1, to);
        copied
            .map(drop)
            .or_machine(format_args!("copy {:?} from the download", file.from))
    }
}

fn create(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = File::create(path)?;
    // A platform forgets that an upload was executable.
    file.set_permissions(Permissions::from_mode(0o755))?;
    Ok(file)
}

fn excess(files: &[Handed]) -> Option<String> {
    let bytes = (files.iter()).fold(0, |sum: u64, file| sum.saturating_add(file.size));
    let advice = "Hand in the source code alone.";
    if files.len() > MAX_ENTRIES {
        Some(format!(
            "The submission has more than {MAX_ENTRIES} files. {advice}"
        ))
    } else if bytes > MAX_TOTAL_BYTES {
        let megabytes = MAX_TOTAL_BYTES >> 20;
        Some(format!(
            "The submission is larger than {megabytes} MB. {advice}"
        ))
    } else {
        None
    }
}
