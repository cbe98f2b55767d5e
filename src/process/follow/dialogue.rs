//! Types to a running program, and decides when it is waiting for more.

use std::io;

use super::interference::{self, Interference};
use super::seat::Lease;
use super::watch::{Event, Watch};
use crate::error::{Context, Error, Result};
use crate::process::kernel::family::Survey;
use crate::process::kernel::legacy;
use crate::process::kernel::notify::{Answer, Call, Request};
use crate::process::sandbox::Sandbox;
use crate::process::session::{Ending, Heap, Reply, Session};
use crate::process::start::recipe::Recipe;

/// A program that looks for a key this often, without blocking, is waiting for one.
const MOST_PEEKS: u32 = 200;
/// A program that reads on past this many ends of input will never stop.
const MOST_ENDS_OF_INPUT: usize = 2000;
/// A whole run may print this many times what one turn may.
const TURNS_OF_OUTPUT: usize = 8;
/// The part of its limit that is kept of a flood. A program that prints this much while it uses up
/// its CPU time has flooded too, or the machine's speed would decide which limit it met.
const FLOOD_SHARE: usize = 16;

pub struct Dialogue<'s, 'a> {
    watch: Watch<'a>,
    lease: Lease<'s, 'a>,
    sandbox: &'a Sandbox,
    recipe: &'s Recipe<'a>,
    /// The ending may have come from outside.
    pub interference: Option<Interference>,
    untyped: Vec<u8>,
    closed: bool,
    /// The call in which the program is waiting.
    held: Option<Request>,
    /// Descriptor 0 may no longer be the terminal.
    stdin_moved: bool,
    /// The last wait was found by looking, so the next one probably will be.
    waits_unheard: bool,
    ending: Option<Ending>,

    printed: usize,
    output: Vec<u8>,
    peeks: u32,
    ends_of_input: usize,
}

enum Step {
    Running,
    Waiting,
    Ended(Ending),
}

impl<'s, 'a> Dialogue<'s, 'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        recipe: &'s Recipe<'a>,
        lease: Lease<'s, 'a>,
        watch: Watch<'a>,
    ) -> Self {
        Self {
            watch,
            lease,
            sandbox,
            recipe,
            interference: None,
            untyped: Vec::new(),
            closed: false,
            held: None,
            stdin_moved: false,
            waits_unheard: false,
            ending: None,

            printed: 0,
            output: Vec::new(),
            peeks: 0,
            ends_of_input: 0,
        }
    }

    /// Lets the program run until it waits or ends.
    pub fn reply(&mut self) -> Result<Reply> {
        let ending = self.run().or_machine("follow the program")?;
        if let Some(ending) = ending {
            self.end(ending).or_machine("read the program's output")?;
            self.clear_the_machine()?;
        }
        self.printed += self.output.len();
        let cpu_used = self.watch.cpu_used();

        Ok(Reply {
            output: self
                .lease
                .scratch
                .without_its_path(std::mem::take(&mut self.output)),
            ending: self.ending,
            rand_calls: self.lease.control.rand_calls(),
            cpu_seconds: cpu_used.as_secs_f64(),
        })
    }

    /// Fails if the machine may be why the program ended as it did.
    fn clear_the_machine(&mut self) -> Result<()> {
        self.sandbox.check_disk(self.lease.scratch.path())?;
        let Some(ending) = self.ending.filter(|ending| *ending != Ending::Exited(0)) else {
            return Ok(());
        };
        self.interference = interference::in_run(ending, self.watch.signalled, &self.output);
        if !matches!(
            ending,
            Ending::Exited(_) | Ending::Crashed(_) | Ending::OutOfMemory
        ) {
            return Ok(());
        }
        if let Some(shortage) = self.recipe.shortage() {
            return Err(Error::Machine(format!(
                "the program failed, and {shortage}"
            )));
        }
        if let Some(complaint) = self.loaders_complaint(ending) {
            return Err(Error::Machine(format!(
                "cannot load the program: {complaint}"
            )));
        }
        match self.watch.may_have_multiplied() {
            true => self.sandbox.check_processes(),
            false => Ok(()),
        }
    }

    /// What the loader said, if it gave up before any of the program ran.
    fn loaders_complaint(&self, ending: Ending) -> Option<String> {
        let never_ran = self.recipe.is_preloaded() && self.lease.control.rand_calls().is_none();
        let output = never_ran.then(|| String::from_utf8_lossy(&self.output))?;
        let line = output
            .lines()
            .next()
            .filter(|_| matches!(ending, Ending::Exited(_)))?;
        // Global arrays that fill the program's memory leave none for its libraries.
        let lacks_memory = ["map segment", "zero-fill", "allocate"]
            .iter()
            .any(|it| line.contains(it));
        (!lacks_memory).then(|| line.to_owned())
    }

    fn exchange(&mut self, draws: &[u32]) -> Result<Reply> {
        self.lease.control.begin_exchange(draws);
        if self.ending.is_some() {
            return Ok(Reply {
                ending: self.ending,
                rand_calls: self.lease.control.rand_calls().map(|_| 0),
                ..Reply::default()
            });
        }
        self.watch.begin_turn();
        let held = self.held.take();
        self.supply(held).or_machine("type to the program")?;
        self.reply()
    }

    fn run(&mut self) -> io::Result<Option<Ending>> {
        loop {
            let step = match self.watch.next(self.lease.terminal.output())? {
                Event::Output => self.collect(Step::Running)?,
                Event::Request(request) => self.consider(request)?,
                Event::Asleep(survey) => self.consider_sleep(&survey)?,
                Event::Ended(ending) => Step::Ended(ending),
            };
            match step {
                Step::Running => {}
                Step::Waiting => return Ok(None),
                Step::Ended(ending) => return Ok(Some(ending)),
            }
        }
    }

    fn output_limit(&self) -> usize {
        let turn = self.recipe.limits.output_bytes();
        turn.min(
            turn.saturating_mul(TURNS_OF_OUTPUT)
                .saturating_sub(self.printed),
        )
    }

    /// Takes in the output so far. The step is `next`, unless that was too much.
    fn collect(&mut self, next: Step) -> io::Result<Step> {
        let limit = self.output_limit();
        self.lease.terminal.drain(&mut self.output, limit)?;
        Ok(match self.output.len() > limit {
            true => Step::Ended(Ending::Flooded),
            false => next,
        })
    }

    fn end(&mut self, ending: Ending) -> io::Result<()> {
        let lacked_memory = self.lease.control.new_failed() || self.recipe.is_too_large_to_load();
        let ending = self.watch.finish(ending, lacked_memory);
        let too_much = matches!(self.collect(Step::Running)?, Step::Ended(_));
        let kept = self.recipe.limits.output_bytes() / FLOOD_SHARE;
        let flooded = too_much || ending == Ending::Spun && self.output.len() > kept;
        self.ending = Some(if flooded { Ending::Flooded } else { ending });
        if flooded {
            self.output.truncate(kept);
            self.output.shrink_to_fit();
        }
        Ok(())
    }

    fn consider(&mut self, request: Request) -> io::Result<Step> {
        if self.is_wait(&request.call)? {
            self.waits_unheard = false;
            return self.supply(Some(request));
        }
        let skipped = request.call.only_sleeps();
        self.watch.answer(
            request,
            if skipped {
                Answer::ReturnZero
            } else {
                Answer::Proceed
            },
        )?;
        Ok(Step::Running)
    }

    fn is_wait(&mut self, call: &Call) -> io::Result<bool> {
        let terminal = &self.lease.terminal;
        if matches!(call.number, libc::SYS_close | libc::SYS_dup3)
            || legacy::DUP2.contains(&call.number)
        {
            self.stdin_moved = true;
            return Ok(false);
        }
        if terminal.has_unread_input()? {
            return Ok(false);
        }
        let identity = self.sandbox.features.identity;
        let wants_input = || identity.inspecting(|| call.wants_input_from(terminal));
        if call.is_read() && terminal.reads_block()? {
            // Other processes may have more to print, so a look must show that all are asleep.
            let alone = self.closed || !self.watch.may_have_children();
            if alone && (!self.stdin_moved || wants_input()) {
                return Ok(true);
            }
        } else {
            self.peeks += 1;
            if self.peeks.is_multiple_of(MOST_PEEKS) && wants_input() {
                return Ok(true);
            }
        }
        // Rust's runtime polls its standard streams as it starts, which is no sign of a wait.
        if call.is_read() || self.waits_unheard {
            self.watch.look_soon();
        }
        Ok(false)
    }

    fn consider_sleep(&mut self, survey: &Survey) -> io::Result<Step> {
        // The program may be asleep only because its output has filled the terminal.
        let before = self.output.len();
        let step = self.collect(Step::Running)?;
        if self.output.len() > before {
            self.watch.look_soon();
            return Ok(step);
        }
        let starved = !self.lease.terminal.has_unread_input()?;
        if starved && self.sleeps_for_input(survey) && self.watch.still_sleeps(survey)? {
            self.waits_unheard = true;
            return self.supply(None);
        }
        Ok(self.watch.judge_sleep(survey)?.map_or(step, Step::Ended))
    }

    fn sleeps_for_input(&self, survey: &Survey) -> bool {
        let (terminal, features) = (&self.lease.terminal, &self.sandbox.features);
        if terminal.has_reader() {
            return true;
        }
        if !features.shows_calls {
            // If this guess is wrong, the next line stays unread and the hang shows then.
            return self.watch.has_settled();
        }
        let is_done = |call: &Call| !call.awaits_timer() || self.watch.has_slept_long();
        let wants_input = |thread| {
            Call::of(thread)
                .filter(is_done)
                .is_some_and(|it| it.wants_input_from(terminal))
        };
        features
            .identity
            .inspecting(|| survey.sleepers().any(wants_input))
    }

    /// Gives a waiting program what there is to give. `request` is the call that it waits in.
    fn supply(&mut self, request: Option<Request>) -> io::Result<Step> {
        self.peeks = 0;
        let mut answer = Answer::Proceed;
        if !self.untyped.is_empty() {
            let typed = self.lease.terminal.type_some(&self.untyped)?;
            self.untyped.drain(..typed);
        } else if !self.closed {
            self.held = request;
            return self.collect(Step::Waiting);
        } else if self.ends_of_input == MOST_ENDS_OF_INPUT {
            return self.collect(Step::Ended(Ending::Spun));
        } else {
            self.ends_of_input += 1;
            match request.as_ref().is_some_and(|it| it.call.is_read()) {
                true => answer = Answer::ReturnZero,
                false => self.lease.terminal.type_end_of_input()?,
            }
        }
        match request {
            Some(request) => self.watch.answer(request, answer)?,
            None => self.watch.look_soon(),
        }
        Ok(Step::Running)
    }
}

impl Drop for Dialogue<'_, '_> {
    fn drop(&mut self) {
        // The processes must have gone before the seat is given back.
        self.lease.server = self.watch.release();
    }
}

impl Session for Dialogue<'_, '_> {
    fn send(&mut self, line: &str, draws: &[u32]) -> Result<Reply> {
        self.untyped = [line.as_bytes(), b"\n"].concat();
        self.exchange(draws)
    }

    fn close_input(&mut self) -> Result<Reply> {
        self.closed = true;
        self.exchange(&[])
    }

    fn heap(&self) -> Option<Heap> {
        self.lease.control.heap()
    }

    fn read_file(&self, name: &str) -> Option<Vec<u8>> {
        let scratch = &self.lease.scratch;
        let contents = scratch.read(name, self.recipe.limits.file_bytes())?;
        Some(scratch.without_its_path(contents))
    }
}
