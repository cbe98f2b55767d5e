//! A terminal, a folder and a server for each run, which are reset and used again.

use std::io;
use std::ops::{Deref, DerefMut};
use std::os::fd::OwnedFd;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Context, Result};
use crate::process::kernel::terminal::Terminal;
use crate::process::sandbox::Sandbox;
use crate::process::sandbox::scratch::Scratch;
use crate::process::sandbox::syscalls::Role;
use crate::process::session::{Launch, Limits, Program};
use crate::process::start::child::Child;
use crate::process::start::control::Control;
use crate::process::start::recipe::{Recipe, Start};
use crate::process::start::server::Server;

/// New servers that may fail before every run of a program is started afresh.
const MOST_REFUSALS: u32 = 3;
const PREPARING: &str = "prepare a terminal and a folder for the program";

pub struct Seats<'a> {
    sandbox: &'a Sandbox,
    pub recipe: Recipe<'a>,
    files: Vec<(String, Vec<u8>)>,
    vacant: Mutex<Vec<Seat<'a>>>,
    refusals: AtomicU32,
}

/// What one run at a time needs.
pub struct Seat<'a> {
    /// First, so that it has gone before its terminal and its folder.
    pub server: Option<Server<'a>>,
    /// Those that the server was started with.
    args: Vec<String>,
    pub terminal: Terminal,
    pub scratch: Scratch,
    pub control: Control,
    ruleset: Option<OwnedFd>,
}

/// A seat in use. Drop it only when the run has no process left.
pub struct Lease<'s, 'a> {
    seat: Option<Seat<'a>>,
    seats: &'s Seats<'a>,
}

impl<'a> Seats<'a> {
    pub fn new(sandbox: &'a Sandbox, program: &Program, limits: &Limits) -> Result<Self> {
        Ok(Self {
            sandbox,
            recipe: Recipe::new(sandbox, program, limits, Role::Program)?,
            files: program.files.clone(),
            vacant: Mutex::default(),
            refusals: AtomicU32::new(0),
        })
    }

    fn vacant(&self) -> MutexGuard<'_, Vec<Seat<'a>>> {
        self.vacant.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_seat(&self) -> io::Result<Seat<'a>> {
        let identity = self.sandbox.features.identity;
        let terminal = Terminal::open(self.recipe.prints_to_pipe)?;
        // Only for programs that open `/dev/stdout` by name, so not worth failing over.
        let _ = identity.lend(terminal.path());
        let scratch = Scratch::new(self.sandbox.janitor.root(), identity)?;
        let writable = [scratch.path(), terminal.path(), "/dev/tty".as_ref()];
        Ok(Seat {
            server: None,
            args: Vec::new(),
            ruleset: self.recipe.ruleset(&writable)?,
            control: Control::new()?,
            terminal,
            scratch,
        })
    }

    pub fn lease(&self, launch: &Launch) -> Result<Lease<'_, 'a>> {
        let vacant = {
            let mut vacant = self.vacant();
            let suited = vacant.iter().rposition(|seat| seat.args == launch.args);
            suited.map(|at| vacant.remove(at)).or_else(|| vacant.pop())
        };
        let seat = vacant.map_or_else(|| self.new_seat(), Ok);
        let seat = seat.and_then(|seat| seat.scratch.add(&self.files).map(|()| seat));
        let seat = seat.and_then(|seat| seat.scratch.add(&launch.files).map(|()| seat));
        self.sandbox.janitor.halt_if_closing();
        Ok(Lease {
            seat: Some(seat.or_machine(PREPARING)?),
            seats: self,
        })
    }
}

impl<'a> Lease<'_, 'a> {
    /// Copies the program if it can be copied, and otherwise starts it afresh.
    pub fn start(&mut self, launch: &Launch) -> Result<Child<'a>> {
        let Seats {
            recipe, refusals, ..
        } = self.seats;
        if self.args != launch.args {
            (self.server, self.args) = (None, launch.args.clone());
        }
        if let Some(child) = self.copy(launch)? {
            return Ok(child);
        }
        while recipe.can_serve && refusals.load(Relaxed) < MOST_REFUSALS {
            self.control.begin_serving();
            self.server = recipe.serve(&self.run())?;
            if let Some(child) = self.copy(launch)? {
                return Ok(child);
            }
            refusals.fetch_add(1, Relaxed);
            self.terminal.reset().or_machine(PREPARING)?;
        }
        self.control.begin_run(launch, recipe.limits.memory_bytes());
        recipe.start(&self.run())
    }

    fn copy(&mut self, launch: &Launch) -> Result<Option<Child<'a>>> {
        let Some(server) = self.server.take() else {
            return Ok(None);
        };
        let memory_bytes = self.seats.recipe.limits.memory_bytes();
        self.control.begin_run(launch, memory_bytes);
        Child::copy_of(server).or_machine("start a process")
    }

    fn run(&self) -> Start<'_> {
        Start {
            args: &self.args,
            folder: self.scratch.path(),
            input: self.terminal.keyboard(),
            output: self.terminal.screen(),
            control: Some(self.control.fd()),
            ruleset: self.ruleset.as_ref(),
        }
    }
}

impl<'a> Deref for Lease<'_, 'a> {
    type Target = Seat<'a>;

    fn deref(&self) -> &Seat<'a> {
        self.seat.as_ref().expect("the seat is held until the drop")
    }
}

impl<'a> DerefMut for Lease<'_, 'a> {
    fn deref_mut(&mut self) -> &mut Seat<'a> {
        self.seat.as_mut().expect("the seat is held until the drop")
    }
}

impl Drop for Lease<'_, '_> {
    fn drop(&mut self) {
        // Without the filter, a program can change its terminal and folder in too many ways.
        let filtered = self.seats.sandbox.features.seccomp;
        let as_new = |seat: &Seat| seat.scratch.clear().is_ok() && seat.terminal.reset().is_ok();
        if let Some(seat) = self.seat.take().filter(|seat| filtered && as_new(seat)) {
            self.seats.vacant().push(seat);
        }
    }
}
