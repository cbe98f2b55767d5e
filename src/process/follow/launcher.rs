//! Starts one program many times.

use super::dialogue::Dialogue;
use super::seat::Seats;
use super::watch::Watch;
use crate::error::{Context, Result};
use crate::process::sandbox::Sandbox;
use crate::process::session::{Launch, Launcher, Limits, Program, Reply, Session};
use crate::process::start::recipe::Run;

pub struct TerminalLauncher<'a> {
    sandbox: &'a Sandbox,
    seats: Seats<'a>,
}

impl<'a> TerminalLauncher<'a> {
    pub fn new(sandbox: &'a Sandbox, program: &Program, limits: &Limits) -> Result<Self> {
        let seats = Seats::new(sandbox, program, limits)?;
        Ok(Self { sandbox, seats })
    }
}

impl Launcher for TerminalLauncher<'_> {
    fn start(&self, launch: &Launch) -> Result<(Box<dyn Session + '_>, Reply)> {
        let (recipe, lease) = (&self.seats.recipe, self.seats.lease(launch));
        self.sandbox.janitor.halt_if_closing();
        let lease = lease.or_machine("prepare a terminal and a folder for the program")?;
        let child = recipe.start(&Run {
            args: &launch.args,
            folder: lease.scratch.path(),
            input: lease.terminal.program_end(),
            output: lease.terminal.program_end(),
            control: Some(lease.control.fd()),
            ruleset: lease.ruleset.as_ref(),
        })?;
        let limits = Limits {
            cpu_seconds: launch.cpu_seconds.unwrap_or(recipe.limits.cpu_seconds),
            ..recipe.limits.clone()
        };
        let watch = Watch::new(self.sandbox, child, limits, lease.scratch.path());
        let mut dialogue = Dialogue::new(self.sandbox, &recipe.limits, lease, watch);
        let reply = dialogue.reply()?;
        Ok((Box::new(dialogue), reply))
    }
}
