//! A started program: its first process, and the group that holds all the others.

use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions};

use super::spawn::{self, Failure, Plan};
use crate::process::kernel::family;
use crate::process::kernel::notify::Listener;
use crate::process::sandbox::Sandbox;
use crate::process::sandbox::janitor::Entry;
use crate::process::session::Ending;

const BUSY_FILE_TRIES: u32 = 200;

pub struct Child<'a> {
    sandbox: &'a Sandbox,
    pub pid: Pid,
    pub listener: Option<Listener>,
    /// Becomes readable when the first process ends.
    pub exit_notice: Option<OwnedFd>,
    /// `None` once every process has gone.
    entry: Option<Entry>,
    peak_bytes: u64,
}

impl<'a> Child<'a> {
    pub fn start(sandbox: &'a Sandbox, plan: &Plan) -> Result<Self, Failure> {
        let entry = sandbox.janitor.reserve()?;
        let mut tries = 1..BUSY_FILE_TRIES;
        let (pid, listener) = loop {
            let started = spawn::spawn(plan, &entry);
            sandbox.janitor.halt_if_closing();
            match started {
                // Another thread's child, yet to execute, still has the new file open for writing.
                Err(Failure::Execute(error))
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && tries.next().is_some() =>
                {
                    std::thread::sleep(Duration::from_millis(5));
                }
                started => break started?,
            }
        };
        let open = || process::pidfd_open(pid, PidfdFlags::empty()).ok();
        Ok(Self {
            sandbox,
            pid,
            listener: listener.map(Listener::new),
            exit_notice: sandbox.features.pidfd.then(open).flatten(),
            entry: Some(entry),
            peak_bytes: 0,
        })
    }

    /// Leaves the process unreaped, so that its id still names the group and nothing else.
    pub fn ending(&self) -> io::Result<Option<Ending>> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = process::waitid(WaitId::Pid(self.pid), options)?;
        Ok(status.and_then(|status| {
            let exited = status.exit_status().map(Ending::Exited);
            exited.or(status.terminating_signal().map(Ending::Crashed))
        }))
    }

    /// Ends every process, and waits until all have gone.
    pub fn kill(&mut self) {
        let Some(entry) = self.entry.take() else {
            return;
        };
        let _ = process::kill_process_group(self.pid, Signal::KILL);
        while let Some(peak_bytes) = reap_one(self.pid) {
            self.peak_bytes = self.peak_bytes.max(peak_bytes);
        }
        drop(entry);
        if !self.sandbox.features.seccomp {
            family::end_strays(|session| self.sandbox.janitor.knows(session));
        }
    }

    /// Whether a process that has gone was ever larger than this.
    pub fn grew_beyond(&self, bytes: u64) -> bool {
        // A process starts out with the grader's own peak.
        self.peak_bytes > bytes && self.peak_bytes > own_peak_bytes()
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Returns the peak size of a process of the group, or `None` when there are no more.
fn reap_one(group: Pid) -> Option<u64> {
    loop {
        // SAFETY: `rusage` is plain integers, which the call fills in.
        let (reaped, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            let status = std::ptr::null_mut();
            let reaped = libc::wait4(-group.as_raw_pid(), status, libc::__WALL, &mut usage);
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

fn own_peak_bytes() -> u64 {
    // SAFETY: `rusage` is plain integers, which the call fills in.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.ru_maxrss as u64 * 1024
    }
}
