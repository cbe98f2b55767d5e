//! One run of a program: its first process, and the group that holds all the others.

use std::io;
use std::os::fd::OwnedFd;

use rustix::process::{self, Pid, PidfdFlags, Signal};

use super::group::Group;
use super::server::Server;
use crate::process::kernel::notify::Listener;
use crate::process::kernel::{family, reap};
use crate::process::session::Ending;

/// Dropping it ends every process.
pub struct Child<'a> {
    pub pid: Pid,
    home: Option<Home<'a>>,
    /// Becomes readable when the first process ends.
    pub exit_notice: Option<OwnedFd>,
    /// It may have started other processes.
    pub has_forked: bool,
    has_gone: bool,
    peak_bytes: u64,
}

enum Home<'a> {
    Own(Group<'a>),
    /// It is a copy, in its server's group.
    Shared(Server<'a>),
}

impl<'a> Child<'a> {
    pub fn leading(group: Group<'a>) -> Self {
        Self::new(group.leader, Home::Own(group))
    }

    /// `None` if the server no longer serves.
    pub fn copy_of(server: Server<'a>) -> io::Result<Option<Self>> {
        let copied = server.copy()?;
        Ok(copied.map(|(server, pid)| Self::new(pid, Home::Shared(server))))
    }

    fn new(pid: Pid, home: Home<'a>) -> Self {
        let (Home::Own(group) | Home::Shared(Server { group, .. })) = &home;
        let open = || process::pidfd_open(pid, PidfdFlags::empty()).ok();
        Self {
            pid,
            exit_notice: group.sandbox.features.pidfd.then(open).flatten(),
            has_forked: group.listener.is_none(),
            has_gone: false,
            peak_bytes: 0,
            home: Some(home),
        }
    }

    fn group(&self) -> Option<&Group<'a>> {
        let (Home::Own(group) | Home::Shared(Server { group, .. })) = self.home.as_ref()?;
        Some(group)
    }

    pub fn listener(&self) -> Option<&Listener> {
        self.group()?.listener.as_ref()
    }

    /// Its processes, without a server.
    pub fn members(&self) -> io::Result<Vec<i32>> {
        let Some(group) = self.group().filter(|_| self.has_forked) else {
            return Ok(vec![self.pid.as_raw_pid()]);
        };
        let mut members = family::members(group.leader)?;
        members.retain(|&pid| group.leader == self.pid || pid != group.leader.as_raw_pid());
        Ok(members)
    }

    pub fn ending(&self) -> io::Result<Option<Ending>> {
        Ok(reap::peek(self.pid)?.and_then(|status| {
            let exited = status.exit_status().map(Ending::Exited);
            exited.or(status.terminating_signal().map(Ending::Crashed))
        }))
    }

    /// Ends every process, and waits until all have gone. A server is spared if the run was alone.
    pub fn kill(&mut self) {
        if std::mem::replace(&mut self.has_gone, true) {
            return;
        }
        if matches!(self.home, Some(Home::Shared(_))) && !self.has_forked {
            let _ = process::kill_process(self.pid, Signal::KILL);
            self.peak_bytes = reap::one(self.pid).unwrap_or(0);
        } else if let Some(Home::Own(mut group) | Home::Shared(Server { mut group, .. })) =
            self.home.take()
        {
            self.peak_bytes = group.kill();
        }
    }

    /// Ends the run, and gives its server if that can serve again.
    pub fn release(&mut self) -> Option<Server<'a>> {
        self.kill();
        match self.home.take()? {
            Home::Shared(server) => Some(server),
            Home::Own(_) => None,
        }
    }

    /// Whether a process that has gone was ever larger than this.
    pub fn grew_beyond(&self, bytes: u64) -> bool {
        // A process starts out with the grader's own peak.
        self.peak_bytes > bytes && self.peak_bytes > reap::own_peak_bytes()
    }
}
