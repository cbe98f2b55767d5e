//! Reads zips, and recognises the archives that are not.

use std::fs::File;
use std::io::{BufReader, Read, Seek};

use zip::ZipArchive;
use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::store::{self, Store};
use super::{Form, Stop};
use crate::error::Context;
use crate::grade::{Note, Problem};
use crate::submission::names::{self, Kind};

const MAX_NESTING: usize = 4;
/// Each format's extension, and the offset and bytes of its signature.
const OTHER_FORMATS: [(&str, usize, &[u8]); 7] = [
    ("rar", 0, b"Rar!\x1a"),
    ("7z", 0, b"7z\xbc\xaf"),
    ("gz", 0, b"\x1f\x8b"),
    ("bz2", 0, b"BZh9"),
    ("xz", 0, b"\xfd7zXZ"),
    ("zst", 0, b"\x28\xb5\x2f\xfd"),
    ("tar", 257, b"ustar"),
];
const REZIP: &str = "Make a plain .zip of your source files, with no password, and hand that in.";

pub fn sniff(head: &[u8]) -> Option<Form> {
    if head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06") {
        return Some(Form::Zip);
    }
    let holds = |offset: usize, signature| {
        head.get(offset..)
            .is_some_and(|rest| rest.starts_with(signature))
    };
    let mut formats = OTHER_FORMATS.into_iter();
    let (format, ..) = formats.find(|(_, offset, signature)| holds(*offset, *signature))?;
    Some(Form::OtherArchive(format))
}

pub fn other_format(name: &str) -> &'static str {
    let mut formats = OTHER_FORMATS.into_iter().map(|(format, ..)| format);
    formats
        .find(|format| *format == names::extension(name))
        .unwrap_or("tgz")
}

pub fn not_a_zip(format: &str) -> Box<Problem> {
    rezip(format!(
        "The submission is a .{format} archive, and only a .zip can be opened."
    ))
}

fn rezip(message: String) -> Box<Problem> {
    Box::new(Problem {
        hint: Some(REZIP.into()),
        ..Problem::new(message)
    })
}

/// `label` is empty for the submission itself.
fn explain(label: &str, cause: ZipError) -> Stop {
    let zip = match label {
        "" => "The zip".to_owned(),
        name => format!("The zip `{name}`"),
    };
    // The reader wraps its own errors in those of `Read`.
    let cause = match cause {
        ZipError::Io(cause) => cause.downcast().unwrap_or_else(ZipError::Io),
        cause => cause,
    };
    match cause {
        ZipError::InvalidPassword | ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            Stop::Unreadable(rezip(format!("{zip} is encrypted: it needs a password.")))
        }
        ZipError::CompressionMethodNotSupported(_) => Stop::Unsupported(rezip(format!(
            "{zip} uses a compression method other than Deflate, which the grader cannot unpack."
        ))),
        _ => Stop::Unreadable(rezip(format!("{zip} is damaged, and cannot be opened."))),
    }
}

/// The files of a zip called `label` go into a folder of that name.
pub fn unpack(file: File, label: &str, nesting: usize, store: &mut Store) -> Result<(), Stop> {
    store::within(nesting <= MAX_NESTING, || {
        format!("has zips nested more than {MAX_NESTING} deep")
    })?;
    let fault = |cause| explain(label, cause);
    // The count comes first, as the full index of a huge zip would fill the memory.
    let listing = ZipIterable::try_new(BufReader::new(&file), Config::default());
    store.count_entries(listing.map_err(fault)?.len())?;
    let mut zip = ZipArchive::new(BufReader::new(&file)).map_err(fault)?;
    for (name, index, size) in admit_entries(&mut zip, label, store)? {
        match extract(&mut zip, index, &name, size, label, nesting, store) {
            // A screenshot that cannot be read is no reason to refuse the code.
            Err(Stop::Unreadable(_) | Stop::Unsupported(_))
                if Kind::of(&name) == Kind::Screenshot => {}
            outcome => outcome?,
        }
    }
    Ok(())
}

/// Holds every entry to the limits before any is inflated. Gives name, index and size.
fn admit_entries(
    zip: &mut ZipArchive<impl Read + Seek>,
    label: &str,
    store: &mut Store,
) -> Result<Vec<(String, usize, u64)>, Stop> {
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip
            .by_index_data(index)
            .map_err(|cause| explain(label, cause))?;
        // Many tools write UTF-8 names and do not say so.
        let own = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => entry.name().map_err(|cause| explain(label, cause))?,
        };
        let own = store::tidy(&own);
        if entry.is_dir() || own.is_empty() || own.split('/').any(names::is_clutter) {
            continue;
        }
        let name = store::tidy(&format!("{label}/{own}"));
        store::check_depth(&name)?;
        entries.push((name, index, entry.size(), entry.is_symlink()));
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

fn extract(
    zip: &mut ZipArchive<impl Read + Seek>,
    index: usize,
    name: &str,
    size: u64,
    label: &str,
    nesting: usize,
    store: &mut Store,
) -> Result<(), Stop> {
    let mut entry = zip.by_index(index).map_err(|cause| explain(label, cause))?;
    let unreadable = |cause| explain(label, ZipError::Io(cause));
    if Kind::of(name) != Kind::Zip {
        return store.keep(name, size, &mut entry, unreadable);
    }
    let mut inner = tempfile::tempfile_in(store.folder()).or_machine("copy the submission")?;
    store::copy(&mut entry, size, &mut inner, unreadable)?;
    unpack_inner(inner, name, nesting + 1, store)
}

/// A zip inside the submission may be a leftover, so a fault in it does not end the search.
pub fn unpack_inner(file: File, name: &str, nesting: usize, store: &mut Store) -> Result<(), Stop> {
    match unpack(file, name, nesting, store) {
        Err(stop @ (Stop::Unreadable(_) | Stop::Unsupported(_))) => {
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
