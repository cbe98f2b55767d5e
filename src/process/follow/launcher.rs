//! Starts one program many times.

use super::dialogue::Dialogue;
use super::seat::Seats;
use super::watch::Watch;
use crate::error::Result;
use crate::process::sandbox::Sandbox;
use crate::process::session::{Launch, Launcher, Limits, Program, Reply, Session};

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
        let (recipe, mut lease) = (&self.seats.recipe, self.seats.lease(launch)?);
        let child = lease.start(launch)?;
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
