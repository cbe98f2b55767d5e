//! Starts one program many times, reusing whatever a run leaves as it found it.

use std::io;
use std::ops::Deref;
use std::os::fd::OwnedFd;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::control::Control;
use super::dialogue::Dialogue;
use super::recipe::{Recipe, Run};
use super::scratch::Scratch;
use super::syscalls::Role;
use super::terminal::Terminal;
use super::{Host, Launch, Launcher, Limits, Program, Reply, Session};
use crate::error::{Context, Result};

pub struct TerminalLauncher<'a> {
    host: &'a Host,
    recipe: Recipe<'a>,
    vacant: Mutex<Vec<Seat>>,
}

/// What one run at a time needs.
pub struct Seat {
    pub terminal: Terminal,
    pub scratch: Scratch,
    pub control: Control,
    ruleset: Option<OwnedFd>,
}

/// A seat in use. Drop it only when the program has no process left.
pub struct Lease<'a> {
    seat: Option<Seat>,
    launcher: &'a TerminalLauncher<'a>,
}

impl<'a> TerminalLauncher<'a> {
    pub fn new(host: &'a Host, program: &Program, limits: &Limits) -> Result<Self> {
        Ok(Self {
            host,
            recipe: Recipe::new(host, program, limits, Role::Program)?,
            vacant: Mutex::default(),
        })
    }

    fn vacant(&self) -> MutexGuard<'_, Vec<Seat>> {
        self.vacant.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_seat(&self) -> io::Result<Seat> {
        let identity = self.host.features.identity;
        let terminal = Terminal::open()?;
        // Only for programs that open `/dev/stdout` by name, so not worth failing over.
        let _ = identity.lend(terminal.path());
        let scratch = Scratch::new(self.host.janitor.root(), identity)?;
        let writable = [scratch.path(), terminal.path(), "/dev/tty".as_ref()];
        Ok(Seat {
            ruleset: self.recipe.ruleset(&writable)?,
            control: Control::new()?,
            terminal,
            scratch,
        })
    }

    fn lease(&self, launch: &Launch) -> io::Result<Lease<'_>> {
        let vacant = self.vacant().pop();
        let mut seat = vacant.map_or_else(|| self.new_seat(), Ok)?;
        seat.control
            .begin_run(launch, self.recipe.limits.memory_bytes());
        seat.scratch.add(&launch.files)?;
        Ok(Lease {
            seat: Some(seat),
            launcher: self,
        })
    }
}

impl Launcher for TerminalLauncher<'_> {
    fn start(&self, launch: &Launch) -> Result<(Box<dyn Session + '_>, Reply)> {
        let lease = self.lease(launch);
        self.host.janitor.halt_if_closing();
        let lease = lease.or_machine("prepare a terminal and a folder for the program")?;
        let watch = self.recipe.start(&Run {
            args: &launch.args,
            folder: lease.scratch.path(),
            input: lease.terminal.program_end(),
            output: lease.terminal.program_end(),
            control: Some(lease.control.fd()),
            ruleset: lease.ruleset.as_ref(),
            cpu_seconds: launch.cpu_seconds,
        })?;
        let mut dialogue = Dialogue::new(self.host, &self.recipe.limits, lease, watch);
        let reply = dialogue.reply()?;
        Ok((Box::new(dialogue), reply))
    }
}

impl Deref for Lease<'_> {
    type Target = Seat;

    fn deref(&self) -> &Seat {
        self.seat.as_ref().expect("the seat is held until the drop")
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        // Without the filter, a program can change its terminal and folder in too many ways.
        let filtered = self.launcher.host.features.seccomp;
        let as_new = |seat: &Seat| seat.scratch.is_empty() && seat.terminal.reset().is_ok();
        if let Some(seat) = self.seat.take().filter(|seat| filtered && as_new(seat)) {
            self.launcher.vacant().push(seat);
        }
    }
}
