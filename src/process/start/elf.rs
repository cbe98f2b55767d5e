//! Reads from an executable how it is linked. The file is a stranger's, so any part may be wrong.

use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use object::elf::{self, FileHeader64, ProgramHeader64};
use object::read::elf::{Dyn, FileHeader, ProgramHeader};
use object::{LittleEndian as LE, ReadCache, ReadRef, StringTable};

#[cfg(target_arch = "x86_64")]
const MACHINE: elf::Machine = elf::EM_X86_64;
#[cfg(target_arch = "aarch64")]
const MACHINE: elf::Machine = elf::EM_AARCH64;

const LARGEST_TABLE: u64 = 1 << 20;
const MOST_LIBRARIES: usize = 64;
#[rustfmt::skip]
const STANDARD: &[&str] = &[
    "libc.so.", "libm.so.", "libpthread.so.", "libdl.so.", "librt.so.", "ld-linux-", "libgcc_s.so.",
    "libstdc++.so.", "libc++.so.", "libc++abi.so.", "libunwind.so.",
];
const SANITIZER_ENTRIES: [&[u8]; 3] = [b"__asan_init", b"__tsan_init", b"__msan_init"];
/// Parts of those functions' names.
#[rustfmt::skip]
const EXAMINERS: &[&str] = &[
    "tty", "ioctl", "tcget", "tcset", "fstat", "fxstat", "syscall", "dlsym", "fork", "exec", "popen", "spawn",
];

#[derive(Debug, Default)]
pub struct Linking {
    /// `None` for a static executable.
    pub loader: Option<PathBuf>,
    libraries: Vec<Vec<u8>>,
    /// It has AddressSanitizer in it, or a relative.
    pub sanitized: bool,
    /// It imports a function that can tell a terminal from a pipe, or have another program do so.
    pub examines_output: bool,
    /// What its code and its global variables take.
    pub loaded_bytes: u64,
}

impl Linking {
    /// The error completes "it is ...".
    pub fn read(file: &File) -> Result<Self, &'static str> {
        let damaged = "a damaged or incomplete executable";
        let data = &ReadCache::new(file);
        let header: &FileHeader64<LE> = data.read_at(0).or(Err(damaged))?;
        if !header.is_class_64() || !header.is_little_endian() || header.e_machine(LE) != MACHINE {
            return Err("built for another kind of processor");
        }
        if ![elf::ET_EXEC, elf::ET_DYN].contains(&header.e_type(LE)) {
            return Err("an object file, not a linked program");
        }
        let length = data.len().or(Err(damaged))?;
        let segments = header.program_headers(LE, data).or(Err(damaged))?;
        let mut ranges = segments.iter().map(|segment| segment.file_range(LE));
        if ranges.any(|(offset, size)| size > 0 && offset.saturating_add(size) > length) {
            return Err(damaged);
        }
        let loader = tables(segments).find_map(|it| it.interpreter(LE, data).ok()?);
        let loaded = segments.iter().filter(|it| it.p_type(LE) == elf::PT_LOAD);
        Ok(Self {
            loaded_bytes: loaded.fold(0, |sum, it| it.p_memsz(LE).saturating_add(sum)),
            loader: loader.map(|path| OsStr::from_bytes(path).into()),
            ..Self::libraries(data, segments).unwrap_or_default()
        })
    }

    /// Goes by the segments, as the loader does, since a program can do without sections.
    fn libraries<'a>(data: impl ReadRef<'a>, segments: &[ProgramHeader64<LE>]) -> Option<Self> {
        let dynamic = tables(segments).find_map(|it| it.dynamic(LE, data).ok()?)?;
        let values = |tag| {
            let tagged = dynamic.iter().filter(move |entry| entry.tag(LE) == tag);
            tagged.map(|entry| entry.val(LE))
        };
        let address = values(elf::DT_STRTAB).next()?;
        let size = values(elf::DT_STRSZ).next()?.min(LARGEST_TABLE);
        let mut loaded = segments.iter().filter(|it| it.p_type(LE) == elf::PT_LOAD);
        let offset = loaded.find_map(|segment| {
            let within = address.checked_sub(segment.p_vaddr(LE))?;
            (within < segment.p_filesz(LE)).then(|| segment.p_offset(LE) + within)
        })?;
        let names = data.read_bytes_at(offset, size).ok()?;
        let table: StringTable = StringTable::new(names);
        let name_at = |at: u64| Some(table.get(at.try_into().ok()?).ok()?.to_vec());
        let starts_sanitizer =
            |name: &[u8]| SANITIZER_ENTRIES.contains(&name) || name.starts_with(b"liblsan.");
        let text = String::from_utf8_lossy(names);
        let needed = values(elf::DT_NEEDED).take(MOST_LIBRARIES);
        Some(Self {
            loader: None,
            loaded_bytes: 0,
            libraries: needed.filter_map(name_at).collect(),
            sanitized: names.split(|&byte| byte == 0).any(starts_sanitizer),
            examines_output: EXAMINERS.iter().any(|part| text.contains(part)),
        })
    }

    /// Whether it loads the C library and its usual companions, and nothing else.
    pub fn needs_only_standard_libraries(&self) -> bool {
        let is_standard =
            |name: &Vec<u8>| STANDARD.iter().any(|it| name.starts_with(it.as_bytes()));
        self.needs("libc.so.6") && self.libraries.iter().all(is_standard)
    }

    pub fn needs(&self, library: &str) -> bool {
        let prefix = library.as_bytes();
        self.libraries.iter().any(|name| name.starts_with(prefix))
    }
}

/// The segments that are small enough to read whole.
fn tables(segments: &[ProgramHeader64<LE>]) -> impl Iterator<Item = &ProgramHeader64<LE>> {
    segments
        .iter()
        .filter(|it| it.p_filesz(LE) <= LARGEST_TABLE)
}
