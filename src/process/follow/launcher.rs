//! Starts one program many times, and plays a run again if it was ended from outside.

use std::hash::{DefaultHasher, Hasher};

use super::dialogue::Dialogue;
use super::interference::{self, Interference, TRIES};
use super::seat::Seats;
use super::watch::Watch;
use crate::error::{Error, Result};
use crate::process::sandbox::Sandbox;
use crate::process::session::{Heap, Launch, Launcher, Limits, Program, Reply, Session};

pub struct TerminalLauncher<'a> {
    sandbox: &'a Sandbox,
    seats: Seats<'a>,
}

/// A run, and all that it takes to bring a new one to the same point.
struct Replayable<'s, 'a> {
    launcher: &'s TerminalLauncher<'a>,
    launch: Launch,
    dialogue: Dialogue<'s, 'a>,
    inputs: Vec<Input>,
    /// Of the output that the caller has been given.
    heard: DefaultHasher,
}

enum Input {
    Line(String, Vec<u32>),
    End,
}

impl<'a> TerminalLauncher<'a> {
    pub fn new(sandbox: &'a Sandbox, program: &Program, limits: &Limits) -> Result<Self> {
        let seats = Seats::new(sandbox, program, limits)?;
        Ok(Self { sandbox, seats })
    }

    fn open(&self, launch: &Launch) -> Result<(Dialogue<'_, 'a>, Reply)> {
        let (recipe, mut lease) = (&self.seats.recipe, self.seats.lease(launch)?);
        let child = lease.start(launch)?;
        let limits = Limits {
            cpu_seconds: launch.cpu_seconds.unwrap_or(recipe.limits.cpu_seconds),
            ..recipe.limits.clone()
        };
        let watch = Watch::new(self.sandbox, child, limits, lease.scratch.path());
        let mut dialogue = Dialogue::new(self.sandbox, recipe, lease, watch);
        let reply = dialogue.reply()?;
        Ok((dialogue, reply))
    }
}

impl Launcher for TerminalLauncher<'_> {
    fn start(&self, launch: &Launch) -> Result<(Box<dyn Session + '_>, Reply)> {
        let (dialogue, reply) = self.open(launch)?;
        let mut run = Replayable {
            launcher: self,
            launch: launch.clone(),
            dialogue,
            inputs: Vec::new(),
            heard: DefaultHasher::new(),
        };
        let reply = run.settle(reply)?;
        Ok((Box::new(run), reply))
    }
}

impl Input {
    fn give(&self, dialogue: &mut Dialogue) -> Result<Reply> {
        match self {
            Self::Line(line, draws) => dialogue.send(line, draws),
            Self::End => dialogue.close_input(),
        }
    }
}

impl Replayable<'_, '_> {
    fn exchange(&mut self, input: Input) -> Result<Reply> {
        let reply = input.give(&mut self.dialogue)?;
        self.inputs.push(input);
        self.settle(reply)
    }

    /// Gives `reply`, or what an undisturbed run says in its place.
    fn settle(&mut self, mut reply: Reply) -> Result<Reply> {
        let mut tries = 1;
        while let Some(interference) = self.dialogue.interference.take() {
            match interference {
                _ if tries < TRIES => reply = self.replay()?,
                Interference::Possible => {}
                Interference::Certain(what) => {
                    return Err(interference::gave_up("the program", &what));
                }
            }
            tries += 1;
        }
        self.heard.write(&reply.output);
        Ok(reply)
    }

    fn replay(&mut self) -> Result<Reply> {
        let (mut reply, mut heard);
        ((self.dialogue, reply), heard) = (self.launcher.open(&self.launch)?, DefaultHasher::new());
        for input in &self.inputs {
            if self.dialogue.interference.is_some() {
                return Ok(reply);
            }
            heard.write(&reply.output);
            reply = input.give(&mut self.dialogue)?;
        }
        match heard.finish() == self.heard.finish() {
            true => Ok(reply),
            false => Err(Error::Machine(
                "a run was ended by a signal, and did not repeat itself when started again".into(),
            )),
        }
    }
}

impl Session for Replayable<'_, '_> {
    fn send(&mut self, line: &str, draws: &[u32]) -> Result<Reply> {
        self.exchange(Input::Line(line.to_owned(), draws.to_vec()))
    }

    fn close_input(&mut self) -> Result<Reply> {
        self.exchange(Input::End)
    }

    fn heap(&self) -> Option<Heap> {
        self.dialogue.heap()
    }

    fn read_file(&self, name: &str) -> Option<Vec<u8>> {
        self.dialogue.read_file(name)
    }
}
