//! The folder that holds a submission's copy, and the limits on what goes into it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::Stop;
use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::grade::{Note, Problem};
use crate::screen::printable;
use crate::submission::names::{self, Kind};
use crate::submission::recipe::is_source;
use crate::text;

const MB: u64 = 1 << 20;
pub const MAX_TOTAL_BYTES: u64 = 2048 * MB;
pub const MAX_ENTRIES: usize = 50_000;
const MAX_DEPTH: usize = 32;
const MAX_CODE_FILES: usize = 2_000;
const MAX_CODE_BYTES: u64 = 16 * MB;
const MAX_CODE_FILE_BYTES: u64 = 2 * MB;
const MAX_CODE_LINES: usize = 300_000;
/// Screenshots and data past this are left out, and cost nothing.
const MAX_OTHER_BYTES: u64 = 128 * MB;

#[derive(Clone)]
pub struct Store {
    folder: Arc<TempDir>,
    /// Whether archives inside it that are not zips are opened. Beside code they are data or backups.
    opens_every_archive: bool,
    /// Files that are read from here instead of from the folder.
    replaced: BTreeMap<String, Vec<u8>>,
    /// Those of them that are the course's.
    provided: BTreeSet<String>,
    /// Whether a file's name has been that of source code.
    has_met_source: bool,
    /// The copied files, each with its SHA-256.
    kept: BTreeMap<String, String>,
    /// The names of all files, copied or not.
    pub seen: BTreeSet<String>,
    pub notes: Vec<Note>,
    /// The first archive inside that could not be opened. It matters only if no code is found.
    pub unopened: Option<Stop>,
    entries: usize,
    total_bytes: u64,
    code_files: usize,
    code_bytes: u64,
    other_bytes: u64,
}

impl Store {
    pub fn new(folder: TempDir, opens_every_archive: bool) -> Self {
        Self {
            folder: Arc::new(folder),
            opens_every_archive,
            replaced: BTreeMap::new(),
            provided: BTreeSet::new(),
            has_met_source: false,
            kept: BTreeMap::new(),
            seen: BTreeSet::new(),
            notes: Vec::new(),
            unopened: None,
            entries: 0,
            total_bytes: 0,
            code_files: 0,
            code_bytes: 0,
            other_bytes: 0,
        }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The copied files, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.kept.keys().map(String::as_str)
    }

    /// The student's files, without the course's.
    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        self.names().filter(|name| !self.is_provided(name))
    }

    pub fn is_provided(&self, name: &str) -> bool {
        self.provided.contains(name)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        match self.replaced.get(name) {
            Some(contents) => Ok(contents.clone()),
            None => fs::read(self.folder().join(name)).or_machine("read the submission's copy"),
        }
    }

    /// This and the next two change what a build sees, and leave the folder as it was handed in.
    pub fn withhold(&mut self, name: &str) {
        self.kept.remove(name);
    }

    pub fn replace(&mut self, name: &str, contents: Vec<u8>) {
        self.kept.entry(name.to_owned()).or_default();
        self.replaced.insert(name.to_owned(), contents);
    }

    pub fn provide(&mut self, name: &str, contents: Vec<u8>) {
        self.replace(name, contents);
        self.provided.insert(name.to_owned());
    }

    /// Marks are tied to this, so files of [`Kind::Other`] count only where they can change a grade.
    pub fn hash(&self, with_other_files: bool) -> String {
        let mut digest = Digest::default();
        for (name, contents) in &self.kept {
            if with_other_files || Kind::of(name) != Kind::Other {
                digest.add(name).add(contents);
            }
        }
        digest.hex()
    }

    /// Counts a file or a folder.
    pub fn count_entry(&mut self, name: &str) -> Result<(), Stop> {
        self.entries += 1;
        self.has_met_source |= is_source(name);
        let excess = || format!("holds more than {MAX_ENTRIES} files and folders");
        self.check_bulk(self.entries <= MAX_ENTRIES, excess)?;
        check_depth(name)
    }

    /// Sound code may lie beside whatever is too much, so a person decides if any was seen.
    fn check_bulk(&self, is_within: bool, excess: impl Fn() -> String) -> Result<(), Stop> {
        within(is_within, excess).map_err(|stop| match stop {
            Stop::Refused(problem) if self.has_met_source => Stop::Unbuilt(problem),
            stop => stop,
        })
    }

    pub fn skip_link(&mut self, name: &str) {
        if Kind::of(name).is_code() {
            let message = format!("`{name}` is a link, and links are not followed.");
            self.notes.push(Note::new(message));
        }
    }

    /// Counts a file against the limits, and says whether its contents are needed.
    pub fn admit(&mut self, name: &str, size: u64) -> Result<bool, Stop> {
        self.seen.insert(name.to_owned());
        self.total_bytes = self.total_bytes.saturating_add(size);
        self.check_bulk(self.total_bytes <= MAX_TOTAL_BYTES, || {
            format!("is larger than {} MB when unpacked", MAX_TOTAL_BYTES / MB)
        })?;
        let is_wanted = match Kind::of(name) {
            Kind::Unit | Kind::Header => return self.admit_code(size).map(|()| true),
            Kind::Other if is_source(name) && size <= MAX_CODE_FILE_BYTES => {
                return self.admit_code(size).map(|()| true);
            }
            Kind::Zip => return Ok(true),
            Kind::OtherArchive => return Ok(self.opens_every_archive),
            Kind::Screenshot | Kind::Other => true,
            Kind::Project => size <= MB,
            Kind::Product => false,
        };
        let fits = is_wanted && self.other_bytes + size <= MAX_OTHER_BYTES;
        self.other_bytes += if fits { size } else { 0 };
        Ok(fits)
    }

    fn admit_code(&mut self, size: u64) -> Result<(), Stop> {
        self.code_files += 1;
        self.code_bytes += size;
        within(size <= MAX_CODE_FILE_BYTES, || {
            format!(
                "holds a source file of more than {} MB",
                MAX_CODE_FILE_BYTES / MB
            )
        })?;
        within(self.code_files <= MAX_CODE_FILES, || {
            format!("holds more than {MAX_CODE_FILES} source files")
        })?;
        within(self.code_bytes <= MAX_CODE_BYTES, || {
            format!("holds more than {} MB of source code", MAX_CODE_BYTES / MB)
        })
    }

    /// What reading the code takes grows with its lines, however short they are.
    pub fn check_lines(&self) -> Result<(), Stop> {
        let mut lines = 0;
        for name in self.names().filter(|name| Kind::of(name).is_code()) {
            lines += text::read(&self.read(name)?).lines().count();
        }
        within(lines <= MAX_CODE_LINES, || {
            format!("holds more than {MAX_CODE_LINES} lines of source code")
        })
    }

    /// Copies an admitted file. `unreadable` explains a failure to read `contents`.
    pub fn keep(
        &mut self,
        name: &str,
        size: u64,
        contents: &mut dyn Read,
        unreadable: impl Fn(io::Error) -> Stop,
    ) -> Result<(), Stop> {
        use ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
        let mut file = match create(self.folder(), name) {
            // A zip can use one name for a file and a folder, or a longer name than any disk.
            Err(cause)
                if [AlreadyExists, InvalidFilename, IsADirectory, NotADirectory]
                    .contains(&cause.kind()) =>
            {
                return Ok(());
            }
            file => file.or_machine("copy the submission")?,
        };
        if let Err(stop) = copy(contents, size, &mut file, unreadable) {
            self.kept.remove(name);
            fs::remove_file(self.folder().join(name)).or_machine("copy the submission")?;
            return Err(stop);
        }
        let hash = Digest::of_file(&self.folder().join(name), size);
        self.kept
            .insert(name.to_owned(), hash.or_machine("copy the submission")?);
        Ok(())
    }

    /// Removes what was copied into one folder.
    pub fn discard(&mut self, folder: &str) -> Result<()> {
        let prefix = format!("{folder}/");
        self.kept.retain(|name, _| !name.starts_with(&prefix));
        let path = self.folder().join(folder);
        if path.is_dir() {
            fs::remove_dir_all(path).or_machine("copy the submission")?;
        }
        Ok(())
    }
}

/// Copies at most `size` bytes, and keeps a fault in the source apart from a full disk.
pub fn copy(
    from: &mut dyn Read,
    size: u64,
    to: &mut File,
    unreadable: impl Fn(io::Error) -> Stop,
) -> Result<(), Stop> {
    let (mut buffer, mut left) = (vec![0; 64 << 10], size);
    loop {
        let count = from.read(&mut buffer).map_err(&unreadable)?;
        if count == 0 {
            return Ok(());
        }
        let overrun = || unreadable(io::Error::other("it is larger than its stated size"));
        left = left.checked_sub(count as u64).ok_or_else(overrun)?;
        to.write_all(&buffer[..count])
            .or_machine("copy the submission")?;
    }
}

pub fn within(is_within: bool, excess: impl Fn() -> String) -> Result<(), Stop> {
    if is_within {
        return Ok(());
    }
    Err(Stop::Refused(Box::new(Problem {
        hint: Some("Hand in only your source files and screenshots.".into()),
        ..Problem::new(format!(
            "The submission {}, which is over the limit.",
            excess()
        ))
    })))
}

fn check_depth(name: &str) -> Result<(), Stop> {
    within(name.matches('/').count() <= MAX_DEPTH, || {
        format!("has folders nested more than {MAX_DEPTH} deep")
    })
}

/// A name that is safe to show, and that stays inside any folder that it is joined to.
pub fn tidy(name: &str) -> String {
    let name = printable(name).replace(['\n', '\t'], " ");
    let is_drive = |part: &str| part.len() == 2 && part.ends_with(':');
    let parts = name.split(['/', '\\']);
    let parts = parts.filter(|part| !matches!(*part, "" | "." | "..") && !is_drive(part));
    parts.collect::<Vec<_>>().join("/")
}

/// Tools may run as another user, so the modes must not depend on the umask.
fn create(root: &Path, name: &str) -> io::Result<File> {
    let mut path = root.to_owned();
    for part in names::folder(name).split_terminator('/') {
        path.push(part);
        if !path.is_dir() {
            fs::create_dir(&path)?;
            fs::set_permissions(&path, Permissions::from_mode(0o755))?;
        }
    }
    let file = File::create(root.join(name))?;
    file.set_permissions(Permissions::from_mode(0o644))?;
    Ok(file)
}

/// Writes a file into a work folder, with the folders above it.
pub fn write_file(root: &Path, name: &str, contents: &[u8]) -> Result<()> {
    let written = create(root, name).and_then(|mut file| file.write_all(contents));
    written.or_machine("write to the work folder")
}
