//! A new process that borrows the grader's memory until it executes, as with `vfork`.
//!
//! So a start costs the same however large the grader is. Until then the process must not
//! allocate, lock or panic.

use std::ffi::{c_int, c_void};
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::ptr::null_mut;

use libc::sock_filter;
use rustix::process::{self, Pid, WaitOptions};

/// A descriptor that a child may replace.
pub const RESERVED_FD: i32 = 199;
const STACK_BYTES: usize = 128 * 1024;

/// Tries something that cannot be undone. `trial` must not allocate.
pub fn succeeds_in_child(trial: &dyn Fn() -> io::Result<()>) -> io::Result<bool> {
    let (pid, result) = in_child(&mut || trial().is_ok().into())?;
    reap(pid)?;
    Ok(result == Some(1))
}

/// Fails if the machine would not let this many more processes exist at once.
pub fn has_room_for(processes: usize) -> io::Result<()> {
    let started: Vec<_> = (0..processes).map(|_| in_child(&mut || 0)).collect();
    let reaped: Vec<_> = started.into_iter().map(|pid| reap(pid?.0)).collect();
    reaped.into_iter().collect()
}

pub fn reap(pid: Pid) -> io::Result<()> {
    rustix::io::retry_on_intr(|| process::waitpid(Some(pid), WaitOptions::empty()))?;
    Ok(())
}

/// Runs `work` in a new process. Gives its result, or `None` once it has executed a file.
pub fn in_child(work: &mut dyn FnMut() -> i32) -> io::Result<(Pid, Option<i32>)> {
    // An emulator makes a true fork, which neither shares memory nor waits, so a pipe does both.
    let (mut reader, mut writer) = io::pipe()?;
    if writer.as_raw_fd() == RESERVED_FD {
        writer = writer.try_clone()?;
    }
    let pid = start(&mut || _ = (&writer).write(&work().to_ne_bytes()))?;
    drop(writer);
    let mut result = [0; 4];
    let has_returned = reader.read_exact(&mut result).is_ok();
    Ok((pid, has_returned.then(|| i32::from_ne_bytes(result))))
}

fn start(mut work: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn enter(work: *mut c_void) -> c_int {
        // SAFETY: points at `work` below, whose thread is suspended meanwhile.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut stack = Vec::<u128>::with_capacity(STACK_BYTES / size_of::<u128>());
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the stack and `work` outlive the child's use of them, and blocking all signals keeps
    // the grader's handlers from running in the child.
    unsafe {
        let (mut all, mut before) = (std::mem::zeroed(), std::mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let pid = libc::clone(enter, top.cast(), flags, (&raw mut work).cast());
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error);
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, null_mut());
        pid
    }
}

pub fn install_filter(filter: &[sock_filter], listen: bool) -> io::Result<Option<OwnedFd>> {
    rustix::thread::set_no_new_privs(true)?;
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_ptr().cast_mut(),
    };
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER * libc::c_ulong::from(listen);
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: the kernel only reads `program`, and returns a new descriptor if asked for one.
    unsafe {
        let fd = check(libc::syscall(libc::SYS_seccomp, mode, flags, &program))?;
        Ok(listen.then(|| OwnedFd::from_raw_fd(fd as c_int)))
    }
}

pub fn fix_addresses() -> io::Result<()> {
    // SAFETY: takes a number.
    check(unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) }.into()).map(drop)
}

pub fn check(result: libc::c_long) -> io::Result<libc::c_long> {
    match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(result),
    }
}
