//! Tells archives apart by their contents, and reads zips.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::os::unix::fs::FileExt;

use zip::ZipArchive;
use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::store::{self, Store};
use super::{Stop, streams};
use crate::error::Context;
use crate::grade::{Note, Problem};
use crate::submission::names::{self, Kind};

const MAX_NESTING: usize = 4;
/// With hidden files, which count towards no other limit. A zip's index is held in memory.
const MAX_INDEXED: usize = 8 * store::MAX_ENTRIES;
/// Each format's extension, and the offset and bytes of its signature.
const FORMATS: [(&str, usize, &[u8]); 9] = [
    ("zip", 0, b"PK\x03\x04"),
    ("zip", 0, b"PK\x05\x06"),
    ("rar", 0, b"Rar!\x1a"),
    ("7z", 0, b"7z\xbc\xaf"),
    ("gz", 0, b"\x1f\x8b"),
    ("bz2", 0, b"BZh9"),
    ("xz", 0, b"\xfd7zXZ"),
    ("zst", 0, b"\x28\xb5\x2f\xfd"),
    ("tar", 257, b"ustar"),
];
const REZIP: &str = "Make a plain .zip of your source files, with no password, and hand that in.";

/// The extension that an archive with this start usually has.
pub fn sniff(head: &[u8]) -> Option<&'static str> {
    let holds = |offset: usize, signature| {
        head.get(offset..)
            .is_some_and(|rest| rest.starts_with(signature))
    };
    let found = FORMATS
        .into_iter()
        .find(|(_, offset, signature)| holds(*offset, *signature));
    found.map(|(format, ..)| format)
}

/// Where an archive lies. Its files go into a folder of its name.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// Empty for the submission itself.
    pub label: &'a str,
    pub nesting: usize,
    /// What messages call it: a zip or an archive.
    noun: &'static str,
}

impl Place<'_> {
    fn stop(self, why: &str) -> Stop {
        let message = match self.label {
            "" => format!("The {} {why}.", self.noun),
            name => format!("The {} `{name}` {why}.", self.noun),
        };
        Stop::Unopened(Box::new(Problem {
            hint: Some(REZIP.into()),
            ..Problem::new(message)
        }))
    }

    pub fn damaged(self) -> Stop {
        self.stop("is damaged, and cannot be opened")
    }

    pub fn encrypted(self) -> Stop {
        self.stop("is encrypted: it needs a password")
    }

    pub fn unsupported(self) -> Stop {
        self.stop("is packed in a way that the grader cannot unpack")
    }

    pub fn too_cluttered(self) -> Stop {
        self.stop("holds too much to be opened, counting hidden folders such as `.git`")
    }

    /// Counts an entry, and gives its name in the submission. `None` for clutter.
    pub fn name(self, own: &str, store: &mut Store) -> Result<Option<String>, Stop> {
        let own = store::tidy(own);
        if own.is_empty() || own.split('/').any(names::is_clutter) {
            return Ok(None);
        }
        let name = store::tidy(&format!("{}/{own}", self.label));
        store.count_entry(&name)?;
        Ok(Some(name))
    }

    fn explain(self, cause: ZipError) -> Stop {
        // The reader wraps its own errors in those of `Read`.
        let cause = match cause {
            ZipError::Io(cause) => cause.downcast().unwrap_or_else(ZipError::Io),
            cause => cause,
        };
        match cause {
            ZipError::InvalidPassword
            | ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => self.encrypted(),
            ZipError::CompressionMethodNotSupported(_) => self.unsupported(),
            _ => self.damaged(),
        }
    }
}

pub fn unpack(mut file: File, label: &str, nesting: usize, store: &mut Store) -> Result<(), Stop> {
    store::within(nesting <= MAX_NESTING, || {
        format!("has zips nested more than {MAX_NESTING} deep")
    })?;
    let mut head = [0; 512];
    let length = file
        .read_at(&mut head, 0)
        .or_machine("read the submission")?;
    file.rewind().or_machine("read the submission")?;
    let format = sniff(&head[..length]);
    let is_zip = format.map_or(Kind::of(label) != Kind::OtherArchive, |format| {
        format == "zip"
    });
    let noun = if is_zip { "zip" } else { "archive" };
    let place = Place {
        label,
        nesting,
        noun,
    };
    match format {
        _ if length == 0 => Ok(()),
        Some("zip") | None => unzip(&file, place, store),
        Some("tar") => streams::tar(BufReader::new(file), place, store),
        Some("gz") => streams::tar(streams::gzip(file), place, store),
        Some("xz") => streams::tar(streams::xz(file), place, store),
        Some("7z") => streams::seven_zip(file, place, store),
        Some(other) => {
            Err(place.stop(&format!("is a .{other} file, which the grader cannot open")))
        }
    }
}

fn unzip(file: &File, place: Place, store: &mut Store) -> Result<(), Stop> {
    let fault = |cause| place.explain(cause);
    let listing = ZipIterable::try_new(BufReader::new(file), Config::default());
    if listing.map_err(fault)?.len() > MAX_INDEXED {
        return Err(place.too_cluttered());
    }
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(fault)?;
    for (name, index, size) in admit_entries(&mut zip, place, store)? {
        let extracted = zip.by_index(index).map_err(fault).and_then(|mut entry| {
            let unreadable = |cause| fault(ZipError::Io(cause));
            extract(&mut entry, &name, size, place, store, unreadable)
        });
        match extracted {
            // A screenshot that cannot be read is no reason to refuse the code.
            Err(Stop::Unopened(_)) if Kind::of(&name) == Kind::Screenshot => {}
            outcome => outcome?,
        }
    }
    Ok(())
}

/// Holds every entry to the limits before any is inflated. Gives name, index and size.
fn admit_entries(
    zip: &mut ZipArchive<impl Read + Seek>,
    place: Place,
    store: &mut Store,
) -> Result<Vec<(String, usize, u64)>, Stop> {
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip
            .by_index_data(index)
            .map_err(|cause| place.explain(cause))?;
        // Many tools write UTF-8 names and do not say so.
        let own = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => entry.name().map_err(|cause| place.explain(cause))?,
        };
        if let Some(name) = place.name(&own, store)?.filter(|_| !entry.is_dir()) {
            entries.push((name, index, entry.size(), entry.is_symlink()));
        }
    }
    entries.sort();
    let mut admitted = Vec::new();
    for (name, index, size, is_link) in entries {
        if is_link {
            store.skip_link(&name);
        } else if store.admit(&name, size)? {
            admitted.push((name, index, size));
        }
    }
    Ok(admitted)
}

/// Copies an admitted entry, or unpacks it if it is an archive itself.
pub fn extract(
    contents: &mut dyn Read,
    name: &str,
    size: u64,
    place: Place,
    store: &mut Store,
    unreadable: impl Fn(io::Error) -> Stop,
) -> Result<(), Stop> {
    if !Kind::of(name).is_archive() {
        return store.keep(name, size, contents, unreadable);
    }
    let mut inner = tempfile::tempfile_in(store.folder()).or_machine("copy the submission")?;
    store::copy(contents, size, &mut inner, unreadable)?;
    unpack_inner(inner, name, place.nesting + 1, store)
}

/// An archive inside the submission may be a leftover, so a fault in it does not end the search.
pub fn unpack_inner(file: File, name: &str, nesting: usize, store: &mut Store) -> Result<(), Stop> {
    match unpack(file, name, nesting, store) {
        Err(stop @ Stop::Unopened(_)) => {
            store.discard(name)?;
            store.notes.push(Note::new(format!(
                "`{name}` cannot be opened, and was left out."
            )));
            store.unopened.get_or_insert(stop);
            Ok(())
        }
        outcome => outcome,
    }
}
