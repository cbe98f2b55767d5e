//! A submission's CPU time. It tells a slow program from a stuck one by experiment.
//!
//! A run first gets a glance: several times the longest that the program has yet needed. One that
//! outlasts it is made again with more time, for as long as more time brings more output. Runs go in
//! waves, and nothing is decided within a wave, so the number of threads changes nothing.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::process::{Ending, Reply};
use crate::words;
use crate::workers::Workers;

const SHORTEST_GLANCE: f64 = 0.05;
const HEADROOM: f64 = 8.0;
/// The most that any one reply is given.
const LONGEST_WAIT: f64 = 40.0;
/// No run is begun after this many CPU seconds.
const ALL_SECONDS: f64 = 200.0;
/// Nor after this long by the clock, for a program that waits in some way that is not skipped.
const DEADLINE: Duration = Duration::from_secs(420);
/// A game is left once it has taken this many CPU seconds.
const LONGEST_GAME: f64 = 90.0;
/// An answer that takes longer marks a program that thinks.
const THOUGHT: f64 = 0.15;
/// A search may take this many times as long on one board as it has on any other.
const SPREAD_OF_A_SEARCH: f64 = 30.0;
const MOST_STUCK_PLACES: usize = 3;
/// More than this, and a run that spun may only have been flooding slowly.
const FLOOD_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// For a run that may hang through no fault of the program's.
    Glance,
    /// Up to the suite's limit, for a run that can be made again if nothing quicker will do.
    Brief,
    Usual,
    /// A silence may be a computer's search, and is waited out beyond the suite's limit.
    Thinking,
}

/// The time that one run has, and how it used it.
#[derive(Default)]
pub struct Pace {
    pub cpu_seconds: f64,
    spent: Cell<f64>,
    replies: Cell<usize>,
    /// The longest reply that did come, and the longest such answer to an input.
    longest: Cell<(f64, f64)>,
    /// A breakdown that is costly to wait for, how much that reply held, and its last line.
    runaway: RefCell<Option<(Ending, usize, String)>>,
}

impl Pace {
    pub fn is_spent(&self) -> bool {
        self.spent.get() > LONGEST_GAME
    }

    pub fn note(&self, reply: &Reply) {
        self.spent.set(self.spent.get() + reply.cpu_seconds);
        let is_answer = self.replies.replace(self.replies.get() + 1) > 0;
        match reply
            .ending
            .filter(|ending| ending.is_breakdown() && !ending.is_crash())
        {
            Some(ending) => {
                let last = reply
                    .output
                    .trim_ascii_end()
                    .rsplit(|&byte| byte == b'\n')
                    .next();
                let place = words::signature(&String::from_utf8_lossy(last.unwrap_or_default()));
                self.runaway
                    .borrow_mut()
                    .get_or_insert((ending, reply.output.len(), place));
            }
            None => {
                let (any, answer) = self.longest.get();
                let seconds = reply.cpu_seconds;
                self.longest.set((
                    any.max(seconds),
                    if is_answer {
                        answer.max(seconds)
                    } else {
                        answer
                    },
                ));
            }
        }
    }
}

pub struct Timed<R> {
    pub outcome: R,
    /// It was stopped while it was still getting on, so it did not hang.
    pub is_out_of_time: bool,
    pub runaway: Option<Ending>,
    pub seconds: f64,
    pub replies: usize,
}

impl<R> Timed<R> {
    /// What it counts for among hangs and floods. To fill the memory takes as long as several.
    pub fn runaways(&self) -> usize {
        match self.runaway {
            Some(Ending::OutOfMemory) => 8,
            runaway => usize::from(runaway.is_some()),
        }
    }
}

pub struct Budget<'a> {
    pub workers: &'a Workers,
    limit: f64,
    begun: Instant,
    spent: Cell<f64>,
    longest: Cell<f64>,
    longest_answer: Cell<f64>,
    is_slow: Cell<bool>,
    has_waited: Cell<bool>,
    /// The last lines before the hangs that more time did not cure.
    stuck_places: RefCell<Vec<String>>,
}

impl<'a> Budget<'a> {
    pub fn new(workers: &'a Workers, limit: f64) -> Self {
        Self {
            workers,
            limit,
            begun: Instant::now(),
            spent: Cell::default(),
            longest: Cell::default(),
            longest_answer: Cell::default(),
            is_slow: Cell::default(),
            has_waited: Cell::default(),
            stuck_places: RefCell::default(),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.spent.get() > ALL_SECONDS || self.begun.elapsed() > DEADLINE
    }

    /// Whether the program takes its time over a move.
    pub fn is_slow(&self) -> bool {
        self.is_slow.get()
    }

    pub fn run<R>(&self, patience: Patience, run: impl Fn(&Pace) -> Result<R>) -> Result<R> {
        Ok(self.run_until(patience, |_| false, run)?.outcome)
    }

    /// One try with the suite's limit, from which nothing is learnt of the program's pace.
    pub fn run_once<R>(&self, run: impl Fn(&Pace) -> Result<R>) -> Result<R> {
        let pace = pace(self.limit);
        let outcome = run(&pace);
        self.spent.set(self.spent.get() + pace.spent.get());
        outcome
    }

    /// Gives no more time once the outcome `is_enough`.
    pub fn run_until<R>(
        &self,
        patience: Patience,
        is_enough: impl Fn(&R) -> bool,
        run: impl Fn(&Pace) -> Result<R>,
    ) -> Result<Timed<R>> {
        let pace = pace(self.glance());
        self.settle((run(&pace)?, pace), patience, is_enough, run)
    }

    /// The outcomes of `jobs`, in order.
    pub fn wave<Job: Sync, R: Send>(
        &self,
        jobs: &[Job],
        patience: Patience,
        run: impl Fn(&Job, &Pace) -> Result<R> + Sync,
    ) -> Result<Vec<Timed<R>>> {
        let glance = self.glance();
        let glanced = self.workers.map_expected(jobs, |job| {
            let pace = pace(glance);
            Ok((run(job, &pace)?, pace))
        })?;
        let settle = |(job, first)| self.settle(first, patience, |_| false, |pace| run(job, pace));
        jobs.iter().zip(glanced).map(settle).collect()
    }

    fn glance(&self) -> f64 {
        let usual = (HEADROOM * self.longest.get()).max(SHORTEST_GLANCE);
        usual.min(if self.is_slow() {
            LONGEST_WAIT
        } else {
            self.limit
        })
    }

    fn settle<R>(
        &self,
        (mut outcome, mut tried): (R, Pace),
        patience: Patience,
        is_enough: impl Fn(&R) -> bool,
        run: impl Fn(&Pace) -> Result<R>,
    ) -> Result<Timed<R>> {
        let (mut printed_before, mut seconds) = (None, 0.0);
        let is_out_of_time = loop {
            self.book(&tried);
            seconds += tried.spent.get();
            let Some((Ending::Spun, printed, place)) = tried.runaway.borrow().clone() else {
                break false;
            };
            if patience == Patience::Brief && tried.cpu_seconds >= self.limit {
                break true;
            }
            let mut stuck = self.stuck_places.borrow_mut();
            // A program that thinks is silent at the same place on every turn, so that shows no hang.
            if stuck.contains(&place) && printed < FLOOD_BYTES {
                break self.is_slow();
            }
            let progress = (tried.replies.get(), printed);
            let (had_full_time, has_grown) = (
                tried.cpu_seconds >= self.limit,
                printed_before.is_none_or(|before| progress > before),
            );
            // It may have been seen to think only since this wave began.
            let thinks =
                patience == Patience::Thinking || patience == Patience::Usual && self.is_slow();
            let may_be_thinking = thinks && progress > (1, 0);
            let is_overdue = || {
                self.has_waited.replace(true)
                    && tried.cpu_seconds >= SPREAD_OF_A_SEARCH * self.longest_answer.get()
            };
            if had_full_time && !has_grown && (!may_be_thinking || is_overdue()) {
                stuck.push(place);
                break false;
            }
            let is_given_up = patience == Patience::Glance
                || stuck.len() == MOST_STUCK_PLACES
                || tried.cpu_seconds >= LONGEST_WAIT.max(self.limit);
            // A first glance may end while a runtime is still starting, whatever has been printed.
            let is_pace_known = had_full_time || self.longest.get() > 0.0;
            if is_given_up || is_pace_known && is_enough(&outcome) || self.is_spent() {
                self.is_slow
                    .set(self.is_slow() || (had_full_time && !is_given_up));
                break true;
            }
            printed_before = Some(progress);
            tried = pace(if had_full_time {
                (4.0 * tried.cpu_seconds).min(LONGEST_WAIT).max(self.limit)
            } else {
                self.limit
            });
            outcome = run(&tried)?;
        };
        let runaway = tried.runaway.take().map(|(ending, ..)| ending);
        Ok(Timed {
            outcome,
            is_out_of_time,
            runaway,
            seconds,
            replies: tried.replies.get(),
        })
    }

    fn book(&self, pace: &Pace) {
        let (any, answer) = pace.longest.get();
        self.spent.set(self.spent.get() + pace.spent.get());
        self.longest.set(self.longest.get().max(any));
        self.longest_answer
            .set(self.longest_answer.get().max(answer));
        self.is_slow
            .set(self.is_slow() || answer > THOUGHT || any > self.limit);
    }
}

fn pace(cpu_seconds: f64) -> Pace {
    Pace {
        cpu_seconds,
        ..Pace::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each run is taken to hang, if its one answer needs so many seconds.
    fn hangs(patience: Patience, needs: &[f64]) -> Vec<bool> {
        let workers = Workers::serial();
        let answer = |&need: &f64, pace: &Pace| {
            for need in [0.0, need] {
                pace.note(&Reply {
                    output: b"Thinking".into(),
                    ending: (need > pace.cpu_seconds).then_some(Ending::Spun),
                    rand_calls: None,
                    cpu_seconds: need.min(pace.cpu_seconds),
                });
            }
            Ok(())
        };
        let runs = Budget::new(&workers, 2.0).wave(needs, patience, answer);
        let is_hang = |run: Timed<()>| run.runaway.is_some() && !run.is_out_of_time;
        runs.unwrap().into_iter().map(is_hang).collect()
    }

    #[test]
    fn a_search_that_outlasts_the_limit_more_than_once_is_no_hang() {
        assert_eq!(
            hangs(Patience::Thinking, &[3.0, 2.5, 0.5, 20.0, 60.0]),
            [false; 5]
        );
        assert_eq!(hangs(Patience::Usual, &[1.5, 30.0, 60.0]), [false; 3]);
    }

    #[test]
    fn a_hang_in_one_game_makes_none_of_a_search_in_another() {
        let needs = [0.2, f64::INFINITY, 0.4];
        assert_eq!(hangs(Patience::Thinking, &needs), [false, true, false]);
    }

    #[test]
    fn a_slow_start_is_waited_for_however_much_it_has_printed() {
        let workers = Workers::serial();
        let start = |pace: &Pace| {
            let ending = (pace.cpu_seconds < 0.2).then_some(Ending::Spun);
            pace.note(&Reply {
                output: b"A tall board".into(),
                ending,
                rand_calls: None,
                cpu_seconds: pace.cpu_seconds.min(0.2),
            });
            Ok(ending)
        };
        let run = Budget::new(&workers, 2.0).run_until(Patience::Usual, |_| true, start);
        assert_eq!(run.unwrap().outcome, None);
    }

    #[test]
    fn a_silence_far_beyond_any_answer_is_a_hang() {
        let for_ever = f64::INFINITY;
        assert_eq!(
            hangs(Patience::Thinking, &[0.1, for_ever, for_ever]),
            [false, true, true]
        );
    }
}
