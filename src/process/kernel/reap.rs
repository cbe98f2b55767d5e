//! How a child of the grader ended, and how large it grew.

use std::io;

use rustix::process::{self, Pid, WaitId, WaitIdOptions, WaitIdStatus};

/// Leaves the process unreaped, so that its id still names it and nothing else.
pub fn peek(pid: Pid) -> io::Result<Option<WaitIdStatus>> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(process::waitid(WaitId::Pid(pid), options)?)
}

/// Waits for a process to end, and returns its peak size.
pub fn one(pid: Pid) -> Option<u64> {
    wait(pid.as_raw_pid())
}

/// The same for any process of a group, or `None` when there are no more.
pub fn one_of_group(group: Pid) -> Option<u64> {
    wait(-group.as_raw_pid())
}

fn wait(target: i32) -> Option<u64> {
    loop {
        // SAFETY: `rusage` is plain integers, which the call fills in.
        let (reaped, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            let reaped = libc::wait4(target, std::ptr::null_mut(), libc::__WALL, &mut usage);
            (reaped, usage)
        };
        if reaped > 0 {
            return Some(usage.ru_maxrss as u64 * 1024);
        }
        if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return None;
        }
    }
}

pub fn own_peak_bytes() -> u64 {
    // SAFETY: `rusage` is plain integers, which the call fills in.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.ru_maxrss as u64 * 1024
    }
}
