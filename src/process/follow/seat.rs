//! A terminal and a folder for each run, reused if the run leaves them as it found them.

use std::io;
use std::ops::Deref;
use std::os::fd::OwnedFd;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Result;
use crate::process::kernel::terminal::Terminal;
use crate::process::sandbox::Sandbox;
use crate::process::sandbox::scratch::Scratch;
use crate::process::sandbox::syscalls::Role;
use crate::process::session::{Launch, Limits, Program};
use crate::process::start::control::Control;
use crate::process::start::recipe::Recipe;

pub struct Seats<'a> {
    sandbox: &'a Sandbox,
    pub recipe: Recipe<'a>,
    vacant: Mutex<Vec<Seat>>,
}

/// What one run at a time needs.
pub struct Seat {
    pub terminal: Terminal,
    pub scratch: Scratch,
    pub control: Control,
    pub ruleset: Option<OwnedFd>,
}

/// A seat in use. Drop it only when the program has no process left.
pub struct Lease<'a> {
    seat: Option<Seat>,
    seats: &'a Seats<'a>,
}

impl<'a> Seats<'a> {
    pub fn new(sandbox: &'a Sandbox, program: &Program, limits: &Limits) -> Result<Self> {
        Ok(Self {
            sandbox,
            recipe: Recipe::new(sandbox, program, limits, Role::Program)?,
            vacant: Mutex::default(),
        })
    }

    fn vacant(&self) -> MutexGuard<'_, Vec<Seat>> {
        self.vacant.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_seat(&self) -> io::Result<Seat> {
        let identity = self.sandbox.features.identity;
        let terminal = Terminal::open()?;
        // Only for programs that open `/dev/stdout` by name, so not worth failing over.
        let _ = identity.lend(terminal.path());
        let scratch = Scratch::new(self.sandbox.janitor.root(), identity)?;
        let writable = [scratch.path(), terminal.path(), "/dev/tty".as_ref()];
        Ok(Seat {
            ruleset: self.recipe.ruleset(&writable)?,
            control: Control::new()?,
            terminal,
            scratch,
        })
    }

    pub fn lease(&self, launch: &Launch) -> io::Result<Lease<'_>> {
        let vacant = self.vacant().pop();
        let mut seat = vacant.map_or_else(|| self.new_seat(), Ok)?;
        seat.control
            .begin_run(launch, self.recipe.limits.memory_bytes());
        seat.scratch.add(&launch.files)?;
        Ok(Lease {
            seat: Some(seat),
            seats: self,
        })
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
        let filtered = self.seats.sandbox.features.seccomp;
        let as_new = |seat: &Seat| seat.scratch.is_empty() && seat.terminal.reset().is_ok();
        if let Some(seat) = self.seat.take().filter(|seat| filtered && as_new(seat)) {
            self.seats.vacant().push(seat);
        }
    }
}
