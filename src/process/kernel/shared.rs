//! Memory that another process maps too.

use std::io;
use std::ops::Deref;
use std::os::fd::BorrowedFd;
use std::ptr::null_mut;

use rustix::mm::{self, MapFlags, ProtFlags};

/// # Safety
///
/// The type must consist of atomic integers, so that any bytes, written at any time, are valid.
pub unsafe trait Zeroable: Sync {}

pub struct Shared<T: Zeroable>(*mut T);

// SAFETY: the mapping belongs to no thread, and `T` is `Sync`.
unsafe impl<T: Zeroable> Send for Shared<T> {}
// SAFETY: as above.
unsafe impl<T: Zeroable> Sync for Shared<T> {}

const ACCESS: ProtFlags = ProtFlags::READ.union(ProtFlags::WRITE);

impl<T: Zeroable> Shared<T> {
    /// Shared with processes forked later.
    pub fn anonymous() -> io::Result<Self> {
        // SAFETY: a new mapping, at an address that the kernel picks.
        let address =
            unsafe { mm::mmap_anonymous(null_mut(), size_of::<T>(), ACCESS, MapFlags::SHARED) }?;
        Ok(Self(address.cast()))
    }

    /// `file` must be as long as `T`, and stay so.
    pub fn of_file(file: BorrowedFd) -> io::Result<Self> {
        // SAFETY: a new mapping, at an address that the kernel picks.
        let address = unsafe {
            mm::mmap(
                null_mut(),
                size_of::<T>(),
                ACCESS,
                MapFlags::SHARED,
                file,
                0,
            )
        }?;
        Ok(Self(address.cast()))
    }

    pub fn clear(&mut self) {
        // SAFETY: the mapping holds one `T`, for which zeros are valid, and nothing borrows it.
        unsafe { self.0.write_bytes(0, 1) }
    }
}

impl<T: Zeroable> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the mapping lives as long as `self`, and any bytes are a valid `T`.
        unsafe { &*self.0 }
    }
}

impl<T: Zeroable> Drop for Shared<T> {
    fn drop(&mut self) {
        // SAFETY: this is our own mapping, and nothing borrows it any more.
        let _ = unsafe { mm::munmap(self.0.cast(), size_of::<T>()) };
    }
}
