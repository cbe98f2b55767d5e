//! Reads from an executable how it is linked. The file is a stranger's, so any part may be wrong.

use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

#[cfg(target_arch = "x86_64")]
const MACHINE: u64 = libc::EM_X86_64 as u64;
#[cfg(target_arch = "aarch64")]
const MACHINE: u64 = libc::EM_AARCH64 as u64;

const HEADER_BYTES: u64 = 64;
const SEGMENT_BYTES: u64 = 56;
const LARGEST_TABLE: u64 = 1 << 20;
const DT_NEEDED: u64 = 1;
const DT_STRTAB: u64 = 5;
const DT_STRSZ: u64 = 10;

#[derive(Debug, Default)]
pub struct Linking {
    /// `None` for a static executable.
    pub loader: Option<PathBuf>,
    libraries: Vec<Vec<u8>>,
    /// It has AddressSanitizer in it, or a relative.
    pub sanitized: bool,
}

struct Segment {
    kind: u32,
    offset: u64,
    address: u64,
    size: u64,
}

impl Linking {
    /// The error completes "it is ...".
    pub fn read(file: &File) -> Result<Self, &'static str> {
        let damaged = "a damaged or incomplete executable";
        let header = bytes(file, 0, HEADER_BYTES).ok_or(damaged)?;
        let little_endian_64_bit = header[4..6] == [2, 1];
        if !little_endian_64_bit || number(&header[18..20]) != MACHINE {
            return Err("built for another kind of processor");
        }
        if ![libc::ET_EXEC, libc::ET_DYN].contains(&(number(&header[16..18]) as u16)) {
            return Err("an object file, not a linked program");
        }
        let length = file.metadata().map_or(0, |it| it.len());
        let segments = segments(file, &header).ok_or(damaged)?;
        if segments
            .iter()
            .any(|it| it.size > 0 && it.offset.saturating_add(it.size) > length)
        {
            return Err(damaged);
        }
        let mut linking = Self::libraries(file, &segments).unwrap_or_default();
        linking.loader = contents(file, &segments, libc::PT_INTERP)
            .map(|path| OsStr::from_bytes(until_nul(&path)).into());
        Ok(linking)
    }

    fn libraries(file: &File, segments: &[Segment]) -> Option<Self> {
        let dynamic = contents(file, segments, libc::PT_DYNAMIC)?;
        let values = |tag| {
            let entries = dynamic.chunks_exact(16);
            let tagged = entries.filter(move |entry| number(&entry[..8]) == tag);
            tagged.map(|entry| number(&entry[8..]))
        };
        let address = values(DT_STRTAB).next()?;
        let offset = segments.iter().find_map(|segment| {
            let within = address.checked_sub(segment.address)?;
            (segment.kind == libc::PT_LOAD && within < segment.size)
                .then(|| segment.offset + within)
        })?;
        let names = bytes(file, offset, values(DT_STRSZ).next()?)?;
        let name_at = |at: u64| Some(until_nul(names.get(at as usize..)?).to_vec());
        let starts_sanitizer = |name: &[u8]| {
            [b"__asan_init", b"__tsan_init", b"__msan_init"]
                .iter()
                .any(|it| name == *it)
                || name.starts_with(b"liblsan.")
        };
        Some(Self {
            loader: None,
            libraries: values(DT_NEEDED).take(64).filter_map(name_at).collect(),
            sanitized: names.split(|&byte| byte == 0).any(starts_sanitizer),
        })
    }

    pub fn needs(&self, library: &str) -> bool {
        let prefix = library.as_bytes();
        self.libraries.iter().any(|name| name.starts_with(prefix))
    }
}

fn segments(file: &File, header: &[u8]) -> Option<Vec<Segment>> {
    let (offset, count) = (number(&header[32..40]), number(&header[56..58]));
    let table = bytes(file, offset, count * SEGMENT_BYTES)?;
    let segment = |entry: &[u8]| Segment {
        kind: number(&entry[..4]) as u32,
        offset: number(&entry[8..16]),
        address: number(&entry[16..24]),
        size: number(&entry[32..40]),
    };
    Some(
        table
            .chunks_exact(SEGMENT_BYTES as usize)
            .map(segment)
            .collect(),
    )
}

fn contents(file: &File, segments: &[Segment], kind: u32) -> Option<Vec<u8>> {
    let segment = segments.iter().find(|segment| segment.kind == kind)?;
    bytes(file, segment.offset, segment.size)
}

fn bytes(file: &File, offset: u64, length: u64) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length.min(LARGEST_TABLE) as usize];
    file.read_exact_at(&mut bytes, offset).ok()?;
    Some(bytes)
}

fn number(bytes: &[u8]) -> u64 {
    let from_high_end = bytes.iter().rev();
    from_high_end.fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn until_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}
