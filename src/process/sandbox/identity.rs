//! Who a contained program runs as.

use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::process::{Gid, Uid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

const NOBODY: u32 = 65534;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Identity {
    /// The grader's own ordinary user.
    User,
    /// The grader is root, and programs are not.
    Nobody,
    /// The grader is root and cannot be anyone else, as in a user namespace with one id.
    Root,
}

impl Identity {
    /// Gives up every privilege of the calling thread but `keep`. Allocates nothing.
    pub fn assume(self, keep: Option<CapabilitySet>) -> io::Result<()> {
        if self == Self::Nobody {
            if keep.is_some() {
                // Without this bit only `access` ignores the capability, so it is optional.
                let bits = CapabilitiesSecureBits::NO_SETUID_FIXUP;
                let _ = thread::set_capabilities_secure_bits(bits);
                thread::set_keep_capabilities(true)?;
            }
            let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
            thread::set_thread_groups(&[])?;
            thread::set_thread_res_gid(group, group, group)?;
            thread::set_thread_res_uid(user, user, user)?;
        }
        let kept = keep.unwrap_or(CapabilitySet::empty());
        let sets = CapabilitySets {
            effective: kept,
            permitted: kept,
            inheritable: kept,
        };
        thread::set_capabilities(None, sets)?;
        if let Some(kept) = keep {
            thread::configure_capability_in_ambient_set(kept, true)?;
        }
        Ok(thread::set_no_new_privs(true)?)
    }

    /// The least capability that lets a program pass through root's private folders.
    pub fn passkey(self) -> Option<CapabilitySet> {
        let held = thread::capabilities(None).ok()?.permitted;
        [CapabilitySet::DAC_READ_SEARCH, CapabilitySet::DAC_OVERRIDE]
            .into_iter()
            .find(|&capability| self == Self::Nobody && held.contains(capability))
    }

    /// Whether a program can read `path` without a [`Self::passkey`].
    pub fn can_reach(self, path: &Path) -> bool {
        let open_to_all = |path: &Path, bits| path.metadata().is_ok_and(|it| it.mode() & bits != 0);
        self != Self::Nobody
            || open_to_all(path, 0o004) && path.ancestors().skip(1).all(|up| open_to_all(up, 0o001))
    }

    /// Lets programs write to `path`.
    pub fn lend(self, path: &Path) -> io::Result<()> {
        match self {
            Self::Nobody => std::os::unix::fs::lchown(path, Some(NOBODY), Some(NOBODY)),
            _ => Ok(()),
        }
    }

    pub fn lend_tree(self, folder: &Path) -> io::Result<()> {
        self.for_tree(folder, |entry| self.lend(entry.path()))
    }

    /// Leaves what a tool made readable to programs, and out of their power to change.
    pub fn reclaim_tree(self, folder: &Path) -> io::Result<()> {
        self.for_tree(folder, |entry| {
            std::os::unix::fs::lchown(entry.path(), Some(0), Some(0))?;
            if entry.path_is_symlink() {
                return Ok(());
            }
            let runs = entry.file_type().is_dir() || entry.path().metadata()?.mode() & 0o100 != 0;
            let mode = if runs { 0o755 } else { 0o644 };
            std::fs::set_permissions(entry.path(), PermissionsExt::from_mode(mode))
        })
    }

    fn for_tree(
        self,
        folder: &Path,
        change: impl Fn(&walkdir::DirEntry) -> io::Result<()>,
    ) -> io::Result<()> {
        if self != Self::Nobody {
            return Ok(());
        }
        let mut entries = walkdir::WalkDir::new(folder).into_iter();
        entries.try_for_each(|entry| {
            match entry.map_err(io::Error::from).and_then(|it| change(&it)) {
                // Another tool in the same folder has removed a file of its own.
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                other => other,
            }
        })
    }

    /// Runs `look` with the right to see inside programs in `/proc`. Root in a container lacks
    /// `CAP_SYS_PTRACE`, and gets that right only by posing as their user.
    pub fn inspecting<T>(self, look: impl FnOnce() -> T) -> T {
        let held = (self == Self::Nobody).then(|| thread::capabilities(None).ok());
        let lacking = |held: &CapabilitySets| !held.effective.contains(CapabilitySet::SYS_PTRACE);
        let Some(held) = held.flatten().filter(lacking) else {
            return look();
        };
        let pose = |user: u32, group: u32| {
            // SAFETY: these take plain numbers, and affect this thread alone.
            unsafe { (libc::setfsgid(group), libc::setfsuid(user)) };
            let _ = thread::set_capabilities(None, held);
        };
        pose(NOBODY, NOBODY);
        let seen = look();
        pose(0, rustix::process::getegid().as_raw());
        seen
    }
}

pub fn may_inspect_children() -> bool {
    let scope = std::fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
    let privileged = thread::capabilities(None)
        .is_ok_and(|held| held.effective.contains(CapabilitySet::SYS_PTRACE));
    let allowed = match scope.trim() {
        "2" => privileged,
        level => level != "3",
    };
    allowed && Path::new("/proc/self/syscall").exists()
}
