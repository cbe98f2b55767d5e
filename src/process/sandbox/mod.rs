//! What contains programs on this machine, and the folders and files that they are given.

pub mod access;
pub mod features;
pub mod identity;
pub mod janitor;
pub mod scratch;
pub mod syscalls;

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::StatVfsMountFlags;

use super::kernel::clone;
use crate::error::{Context, Error, Result};
use features::Features;
use janitor::Janitor;

const PRELOAD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));
/// Also replaces `new`, so it suits only C++ programs without a sanitizer.
const PRELOAD_HEAP: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload-heap.so"));

/// From Windows. The preload library deals with these, but a static program asks a shell for them.
const CONSOLE_COMMANDS: [&str; 5] = ["cls", "CLS", "pause", "PAUSE", "color"];
/// A shell, a compiler's driver, `collect2` and the linker, with some to spare.
const SPARE_PROCESSES: usize = 8;

pub struct Sandbox {
    pub features: Features,
    pub janitor: &'static Janitor,
    pub software: Vec<PathBuf>,
    pub graders: Vec<PathBuf>,
    pub preload: PathBuf,
    pub preload_heap: PathBuf,
    /// Holds the libraries, and stand-ins for commands.
    pub support: tempfile::TempDir,
}

impl Sandbox {
    pub fn new() -> Result<Self> {
        let janitor = Janitor::get(&temporary_folder())?;
        Self::with_features(janitor, Features::detect()?)
    }

    pub fn with_features(janitor: &'static Janitor, features: Features) -> Result<Self> {
        let support = public_folder(janitor)?;
        let unpack = |name: &str, bytes: &[u8]| {
            let path = support.path().join(name);
            std::fs::write(&path, bytes)
                .and_then(|()| std::fs::set_permissions(&path, PermissionsExt::from_mode(0o555)))
                .or_machine(format_args!("write to {}", janitor.root().display()))?;
            Ok(path)
        };
        for name in CONSOLE_COMMANDS {
            unpack(name, b"#!/bin/sh\n")?;
        }
        let mut software = access::installed_software();
        software.push(support.path().into());
        Ok(Self {
            features,
            janitor,
            software,
            graders: access::graders(),
            preload: unpack("preload.so", PRELOAD)?,
            preload_heap: unpack("preload-heap.so", PRELOAD_HEAP)?,
            support,
        })
    }

    pub fn work_folder(&self) -> Result<tempfile::TempDir> {
        public_folder(self.janitor)
    }

    /// A program that ended while the disk was full may have ended because of it.
    pub fn check_disk(&self, folder: &Path) -> Result<()> {
        self.require_space(folder, 1)
    }

    /// A build's messages can be forged with `#error`, so the machine must bear them out.
    pub fn check_build_failure(&self, folder: &Path, output: &[u8]) -> Result<()> {
        let output = String::from_utf8_lossy(output);
        // A compiler removes what it could not finish, which leaves some space again.
        let complains = output.contains("No space left on device");
        self.require_space(folder, if complains { 256 << 20 } else { 1 })?;
        if output.contains("Disk quota exceeded") {
            let trial = || {
                std::io::Write::write_all(&mut tempfile::tempfile_in(folder)?, &vec![1; 8 << 20])
            };
            trial().or_machine("write the build's files")?;
        }
        Ok(())
    }

    /// A program that failed after starting a process or a thread may have been refused one.
    pub fn check_processes(&self) -> Result<()> {
        clone::has_room_for(SPARE_PROCESSES).or_machine("start more processes")
    }

    fn require_space(&self, folder: &Path, bytes: u64) -> Result<()> {
        let Ok(disk) = rustix::fs::statvfs(folder) else {
            return Ok(());
        };
        let no_blocks = disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < bytes;
        if no_blocks || disk.f_files > 0 && disk.f_favail == 0 {
            let place = self.janitor.root().parent().unwrap_or(folder).display();
            return Err(Error::Machine(format!(
                "the disk that holds {place} is full; free some space, or set TMPDIR"
            )));
        }
        Ok(())
    }
}

fn public_folder(janitor: &Janitor) -> Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    let folder = builder
        .prefix("work-")
        .rand_bytes(12)
        .tempdir_in(janitor.root());
    janitor.halt_if_closing();
    let making = format!("make a folder in {}", janitor.root().display());
    let folder = folder.or_machine(&making)?;
    std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).or_machine(&making)?;
    Ok(folder)
}

/// The usual one, unless programs could not be run or preloaded from there.
fn temporary_folder() -> PathBuf {
    let usual = std::env::temp_dir();
    let Ok(usual) = usual.canonicalize() else {
        return usual;
    };
    let suits = |folder: &PathBuf| {
        // `LD_PRELOAD` is split at these.
        let splits = |byte: &u8| b" :".contains(byte);
        let allows_programs = rustix::fs::statvfs(folder)
            .is_ok_and(|disk| !disk.f_flag.contains(StatVfsMountFlags::NOEXEC));
        allows_programs && !folder.as_os_str().as_bytes().iter().any(splits)
    };
    let others = ["/tmp", "/var/tmp", "/dev/shm"].map(PathBuf::from);
    let mut candidates = [usual.clone()].into_iter().chain(others);
    candidates.find(suits).unwrap_or(usual)
}
