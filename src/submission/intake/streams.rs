//! Reads tar and 7z archives, whose files come in one stream and are measured as they come.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read};

use sevenz_rust2::{ArchiveEntry, ArchiveReader, EntryDecision, Password};

use super::Stop;
use super::archive::{self, Place};
use super::store::{MAX_TOTAL_BYTES, Store};

/// What a decoder may ask for. The strongest setting of `xz` needs 65 MB, and of 7-Zip 256 MB.
const MEMORY_KB: u32 = 300 << 10;
/// Hidden files count towards no limit, but have to be inflated to be passed.
const MOST_INFLATED: u64 = 2 * MAX_TOTAL_BYTES;
/// Room for an entry's headers, which the `tar` crate holds in memory.
const HEADER_BYTES: u64 = 1 << 20;
const LEAST_ENTRY_BYTES: u64 = 4096;

pub fn gzip(file: File) -> impl Read {
    flate2::read::MultiGzDecoder::new(file)
}

pub fn xz(file: File) -> impl Read {
    lzma_rust2::XzReader::new_mem_limit(BufReader::new(file), true, MEMORY_KB)
}

/// Fails once more is read than has been allowed.
struct Rationed<'a, R> {
    source: R,
    left: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let left = self.left.get().checked_sub(count as u64);
        self.left.set(left.ok_or(io::ErrorKind::InvalidData)?);
        Ok(count)
    }
}

pub fn tar(source: impl Read, place: Place, store: &mut Store) -> Result<(), Stop> {
    let damaged = |_| place.damaged();
    let (left, mut inflated) = (Cell::new(HEADER_BYTES), 0u64);
    let mut tar = tar::Archive::new(Rationed {
        source,
        left: &left,
    });
    for entry in tar.entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        let (size, kind) = (entry.size(), entry.header().entry_type());
        let headers = HEADER_BYTES.saturating_sub(left.get());
        inflated = inflated.saturating_add(size.max(headers).max(LEAST_ENTRY_BYTES));
        left.set(size.saturating_add(HEADER_BYTES));
        if let Some(name) = place.name(&String::from_utf8_lossy(&entry.path_bytes()), store)? {
            if kind.is_symlink() || kind.is_hard_link() {
                store.skip_link(&name);
            } else if kind.is_file() && store.admit(&name, size)? {
                archive::extract(&mut entry, &name, size, place, store, damaged)?;
            }
        }
        if inflated > MOST_INFLATED {
            return Err(place.too_cluttered());
        }
    }
    // The checksum is at the very end.
    io::copy(&mut tar.into_inner(), &mut io::sink()).map_err(damaged)?;
    Ok(())
}

pub fn seven_zip(file: File, place: Place, store: &mut Store) -> Result<(), Stop> {
    use sevenz_rust2::Error;
    let explain = |cause| match cause {
        Error::PasswordRequired | Error::MaybeBadPassword(_) => place.encrypted(),
        Error::UnsupportedCompressionMethod(_)
        | Error::Unsupported(_)
        | Error::MaxMemLimited { .. } => place.unsupported(),
        _ => place.damaged(),
    };
    let opened = ArchiveReader::new_with_memory_limit(
        BufReader::new(file),
        Password::empty(),
        MEMORY_KB as usize,
    );
    let mut reader = opened.map_err(explain)?;
    reader.set_thread_count(1);
    let (mut outcome, mut inflated) = (Ok(()), 0u64);
    let mut take = |entry: &ArchiveEntry, contents: &mut dyn Read| {
        if let Some(name) = place.name(entry.name(), store)?
            && !entry.is_directory()
            && store.admit(&name, entry.size())?
        {
            archive::extract(contents, &name, entry.size(), place, store, |_| {
                place.damaged()
            })?;
        }
        inflated = inflated.saturating_add(entry.size());
        match inflated > MOST_INFLATED {
            true => Err(place.too_cluttered()),
            false => Ok(()),
        }
    };
    let read = reader.for_each_entries_with_decision(|entry, contents| {
        outcome = take(entry, contents);
        Ok(match outcome {
            Ok(()) => EntryDecision::Continue,
            Err(_) => EntryDecision::Stop,
        })
    });
    outcome.and(read.map_err(explain))
}
