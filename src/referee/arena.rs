//! Plays many games at once, and keeps a program that hangs from using up the day.
//!
//! A game first gets a glance: a short CPU limit, which nearly every program meets. The first game
//! to exceed it is played again with the full limit, to tell a slow program from a stuck one. Games
//! go in waves, and nothing is decided within a wave, so the number of threads changes nothing.

use std::cell::Cell;

use crate::error::Result;
use crate::process::{Ending, Reply};
use crate::workers::Workers;

const GLANCE: f64 = 0.05;
/// The CPU seconds that hangs and floods may cost before no more games are played.
const HANG_BUDGET: f64 = 4.4;
/// The same for a program that is merely slow.
const SLOW_BUDGET: f64 = 240.0;
const SMALLEST_WAVE: usize = 8;
const LARGEST_WAVE: usize = 64;

/// The time that one game has, and how it used it.
#[derive(Default)]
pub struct Pace {
    pub cpu_seconds: Option<f64>,
    hang: Cell<Option<Ending>>,
    was_printing: Cell<bool>,
    spent: Cell<f64>,
}

impl Pace {
    pub fn note(&self, reply: &Reply) {
        self.spent.set(self.spent.get() + reply.cpu_seconds);
        let hang = reply
            .ending
            .filter(|ending| !matches!(ending, Ending::Exited(_) | Ending::Crashed(_)));
        if hang.is_some() && self.hang.get() != Some(Ending::Spun) {
            self.hang.set(hang);
            self.was_printing.set(reply.output.len() > 8 * 1024);
        }
    }
}

pub struct Arena<'a> {
    workers: &'a Workers,
    limit: f64,
    is_slow: Cell<bool>,
    is_stuck: Cell<bool>,
    wasted: Cell<f64>,
    spent: Cell<f64>,
}

impl<'a> Arena<'a> {
    pub fn new(workers: &'a Workers, limit: f64) -> Self {
        Self {
            workers,
            limit,
            is_slow: Cell::new(limit <= GLANCE),
            is_stuck: Cell::new(false),
            wasted: Cell::new(0.0),
            spent: Cell::new(0.0),
        }
    }

    /// Whether hangs have used up their time, or a slow program its own.
    pub fn is_closed(&self) -> bool {
        self.has_hung_too_often() || self.spent.get() > SLOW_BUDGET
    }

    pub fn has_hung_too_often(&self) -> bool {
        self.wasted.get() > HANG_BUDGET
    }

    pub fn play<R>(&self, game: impl Fn(&Pace) -> Result<R>) -> Result<R> {
        let pace = self.pace();
        let outcome = game(&pace)?;
        self.settle(outcome, pace, game)
    }

    /// Plays a game that is expected to hang and costs no points, so that a glance is enough.
    pub fn glance<R>(&self, game: impl Fn(&Pace) -> Result<R>) -> Result<R> {
        game(&self.pace())
    }

    /// The outcomes of `jobs`, in order. They stop short if the arena closes.
    pub fn play_all<Job: Sync, R: Send>(
        &self,
        jobs: &[Job],
        game: impl Fn(&Job, &Pace) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let mut outcomes = Vec::with_capacity(jobs.len());
        let mut size = SMALLEST_WAVE;
        self.workers.expect(jobs.len());
        while outcomes.len() < jobs.len() && !self.is_closed() {
            let (wasted, cpu_seconds) = (self.wasted.get(), self.pace().cpu_seconds);
            let is_costly = self.is_slow.get() && (wasted > 0.0 || outcomes.is_empty());
            let wave = &jobs[outcomes.len()..];
            let wave = &wave[..wave.len().min(if is_costly { 2 } else { size })];
            let played = self.workers.map_expected(wave, |job| {
                let pace = Pace {
                    cpu_seconds,
                    ..Pace::default()
                };
                Ok((game(job, &pace)?, pace))
            })?;
            for (job, (outcome, pace)) in wave.iter().zip(played) {
                outcomes.push(self.settle(outcome, pace, |pace| game(job, pace))?);
            }
            size = if self.wasted.get() > wasted {
                2 * SMALLEST_WAVE
            } else {
                (size * 2).min(LARGEST_WAVE)
            };
        }
        Ok(outcomes)
    }

    fn pace(&self) -> Pace {
        Pace {
            cpu_seconds: (!self.is_slow.get()).then_some(GLANCE),
            ..Pace::default()
        }
    }

    /// Plays a game again if its glance may have been too short, and keeps the accounts.
    fn settle<R>(
        &self,
        mut outcome: R,
        mut pace: Pace,
        game: impl Fn(&Pace) -> Result<R>,
    ) -> Result<R> {
        let was_cut_short = pace.cpu_seconds.is_some() && pace.hang.get() == Some(Ending::Spun);
        // A flood can outlast a glance, and must be called the same thing whether it does or not.
        if was_cut_short && (self.is_slow.get() || !self.is_stuck.get() || pace.was_printing.get())
        {
            pace = Pace::default();
            outcome = game(&pace)?;
            match pace.hang.get() {
                None => self.is_slow.set(true),
                Some(Ending::Spun) => self.is_stuck.set(true),
                Some(_) => {}
            }
        }
        let cost = match pace.hang.get() {
            None => 0.0,
            Some(Ending::Spun) => pace
                .cpu_seconds
                .unwrap_or(self.limit.min(HANG_BUDGET / 2.0)),
            Some(_) => 2.0 * GLANCE,
        };
        self.wasted.set(self.wasted.get() + cost);
        self.spent.set(self.spent.get() + pace.spent.get());
        Ok(outcome)
    }
}
