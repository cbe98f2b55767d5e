//! A process group that the grader started. None of its processes can leave it.

use std::io;
use std::time::Duration;

use rustix::process::{self, Pid, Signal};

use super::spawn::{self, Failure, Plan};
use crate::process::kernel::notify::Listener;
use crate::process::kernel::{family, reap};
use crate::process::sandbox::Sandbox;
use crate::process::sandbox::janitor::Entry;

const BUSY_FILE_TRIES: u32 = 200;

/// Dropping it ends every process.
pub struct Group<'a> {
    pub sandbox: &'a Sandbox,
    pub leader: Pid,
    pub listener: Option<Listener>,
    /// `None` once every process has gone.
    entry: Option<Entry>,
}

impl<'a> Group<'a> {
    pub fn start(sandbox: &'a Sandbox, plan: &Plan) -> Result<Self, Failure> {
        let entry = sandbox.janitor.reserve()?;
        let mut tries = 1..BUSY_FILE_TRIES;
        let (leader, listener) = loop {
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
        Ok(Self {
            sandbox,
            leader,
            listener: listener.map(Listener::new),
            entry: Some(entry),
        })
    }

    /// Ends every process, waits until all have gone, and gives the largest one's peak size.
    pub fn kill(&mut self) -> u64 {
        let Some(entry) = self.entry.take() else {
            return 0;
        };
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        let peak_bytes = std::iter::from_fn(|| reap::one_of_group(self.leader)).max();
        drop(entry);
        if !self.sandbox.features.seccomp {
            family::end_strays(|session| self.sandbox.janitor.knows(session));
        }
        peak_bytes.unwrap_or(0)
    }
}

impl Drop for Group<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}
