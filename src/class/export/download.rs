//! A zip or a folder, read in place as one tree of files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use crate::error::{Context, Error, Result};
use crate::report::words::one_line;
use crate::submission::{is_clutter, tidy};

pub enum Download {
    Folder(PathBuf),
    Zip {
        archive: Mutex<ZipArchive<BufReader<File>>>,
        members: BTreeMap<PathBuf, Member>,
    },
}

#[derive(Clone, Copy)]
pub struct Member {
    index: usize,
    kind: Kind,
    size: u64,
    crc: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A link or a device, which is never opened.
    Other,
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// From the download's root.
    pub path: PathBuf,
    /// With its accents composed, which macOS takes apart.
    pub name: String,
    pub kind: Kind,
}

/// A file, and what can be known of it without reading it.
pub struct Stamped {
    pub path: PathBuf,
    pub size: u64,
    /// Changes whenever the contents do.
    pub stamp: String,
}

impl Download {
    pub fn open(path: &Path) -> Result<Self> {
        let name = one_line(&path.to_string_lossy());
        if path.is_dir() {
            return Ok(Self::Folder(path.to_owned()));
        }
        let file = File::open(path).or_usage(format_args!("read {name}"))?;
        let damaged = |cause| {
            Error::Usage(format!(
                "{name} is neither a folder nor a whole zip file ({cause}); download it again"
            ))
        };
        let archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        let mut members = BTreeMap::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(damaged)?;
            if entry.encrypted() {
                return Err(Error::Usage(format!(
                    "{name} needs a password; unpack it, and give the folder"
                )));
            }
            // Many programs write UTF-8 without saying so.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.into(),
                Err(_) => entry.name().map_err(damaged)?,
            };
            let kind = match (entry.is_symlink(), name.ends_with(['/', '\\'])) {
                (true, _) => Kind::Other,
                (_, true) => Kind::Folder,
                _ => Kind::File,
            };
            let (size, crc) = (entry.size(), entry.crc32());
            let member = Member {
                index,
                kind,
                size,
                crc,
            };
            members.insert(inside(&name), member);
        }
        let archive = Mutex::new(archive);
        Ok(Self::Zip { archive, members })
    }

    /// Where a file or folder can be used without unpacking it.
    pub fn on_disk(&self, path: &Path) -> Option<PathBuf> {
        match self {
            Self::Folder(root) => Some(root.join(path)),
            Self::Zip { .. } => None,
        }
    }

    /// What lies directly in `folder`, by name, without what operating systems leave about.
    pub fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let mut found = BTreeMap::new();
        match self {
            Self::Folder(root) => {
                for entry in fs::read_dir(root.join(folder))? {
                    let entry = entry?;
                    found.insert(entry.file_name(), kind_of(entry.file_type()?));
                }
            }
            Self::Zip { members, .. } => {
                for (path, member) in below(members, folder) {
                    let mut names = path.iter().skip(folder.iter().count());
                    if let Some(name) = names.next() {
                        let kind = names.next().map_or(member.kind, |_| Kind::Folder);
                        found.insert(name.to_owned(), kind);
                    }
                }
            }
        }
        let entries = found.into_iter().map(|(name, kind)| Entry {
            path: folder.join(&name),
            name: spelt(name.as_encoded_bytes()).nfc().collect(),
            kind,
        });
        Ok(entries.filter(|entry| !is_litter(&entry.name)).collect())
    }

    /// The file at `path`, or the first `most` files under it, in order.
    pub fn files(&self, path: &Path, most: usize) -> io::Result<Vec<Stamped>> {
        match self {
            Self::Folder(root) => files_on_disk(root, path, most),
            Self::Zip { members, .. } => {
                let is_work =
                    |file: &Path| !file.iter().any(|name| is_litter(&name.to_string_lossy()));
                let files = below(members, path)
                    .filter(|(file, member)| member.kind == Kind::File && is_work(file));
                let stamped = files.take(most).map(|(path, member)| Stamped {
                    path: path.clone(),
                    size: member.size,
                    stamp: member.crc.to_string(),
                });
                Ok(stamped.collect())
            }
        }
    }

    /// Copies at most `most` bytes of a file.
    pub fn copy(&self, path: &Path, most: u64, to: &mut dyn Write) -> io::Result<u64> {
        match self {
            Self::Folder(root) => io::copy(&mut File::open(root.join(path))?.take(most), to),
            Self::Zip { archive, members } => {
                let member = members.get(path).ok_or(io::ErrorKind::NotFound)?;
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                io::copy(&mut archive.by_index(member.index)?.take(most), to)
            }
        }
    }

    /// The first `most` bytes of a file.
    pub fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(path, most, &mut bytes)?;
        Ok(bytes)
    }
}

/// A path that cannot leave the folder that it is joined to.
pub fn inside(name: &str) -> PathBuf {
    const LONGEST_NAME: usize = 255;
    let name = tidy(name);
    // The end of a name is the part that says what the file is.
    let cut = |name: &str| name.ceil_char_boundary(name.len().saturating_sub(LONGEST_NAME));
    name.split_terminator('/')
        .map(|name| &name[cut(name)..])
        .collect()
}

/// A byte that is not UTF-8 is spelt out, so that names which differ in one still differ.
fn spelt(name: &[u8]) -> String {
    let chunk =
        |chunk: std::str::Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    name.utf8_chunks().map(chunk).collect()
}

fn is_litter(name: &str) -> bool {
    is_clutter(name) || ["Thumbs.db", "desktop.ini"].contains(&name)
}

fn kind_of(kind: fs::FileType) -> Kind {
    match (kind.is_file(), kind.is_dir()) {
        (true, _) => Kind::File,
        (_, true) => Kind::Folder,
        _ => Kind::Other,
    }
}

fn below<'a>(
    members: &'a BTreeMap<PathBuf, Member>,
    path: &'a Path,
) -> impl Iterator<Item = (&'a PathBuf, &'a Member)> {
    let from = members.range(path.to_owned()..);
    from.take_while(move |(member, _)| member.starts_with(path))
}

fn files_on_disk(root: &Path, path: &Path, most: usize) -> io::Result<Vec<Stamped>> {
    let mut files = Vec::new();
    let walk = walkdir::WalkDir::new(root.join(path))
        .sort_by_file_name()
        .into_iter();
    for entry in walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if files.len() == most {
            break;
        }
        if entry.file_type().is_file() {
            let file = entry.path().symlink_metadata()?;
            let path = entry.path().strip_prefix(root).map_err(io::Error::other)?;
            files.push(Stamped {
                path: path.to_owned(),
                size: file.len(),
                // Unlike the time of modification, this one cannot be set back.
                stamp: format!("{} {}.{}", file.ino(), file.ctime(), file.ctime_nsec()),
            });
        }
    }
    Ok(files)
}
