//! Runs independent jobs in parallel. Results keep their order, so `--jobs` never changes a grade.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::error::{Context, Result};

pub struct Workers {
    pool: Option<rayon::ThreadPool>,
    progress: ProgressBar,
}

impl Workers {
    /// `jobs` threads, or one for every core.
    pub fn new(jobs: Option<NonZeroUsize>) -> Result<Self> {
        let jobs = jobs.or_else(|| std::thread::available_parallelism().ok());
        let mut workers = Self::serial();
        if let Some(jobs) = jobs.filter(|jobs| jobs.get() > 1) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get());
            workers.pool = Some(pool.build().or_machine("start worker threads")?);
        }
        Ok(workers)
    }

    /// Runs every job on the calling thread.
    pub fn serial() -> Self {
        Self {
            pool: None,
            progress: ProgressBar::hidden(),
        }
    }

    /// Draws a bar on standard error, if that is a terminal, until the workers are dropped.
    pub fn with_progress(mut self, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        self.progress = ProgressBar::new(0).with_style(style).with_message(unit);
        self
    }

    pub fn map<T: Sync, R: Send>(
        &self,
        jobs: &[T],
        work: impl Fn(&T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.expect(jobs.len());
        self.map_expected(jobs, work)
    }

    /// Tells the progress bar of jobs that [`Self::map_expected`] will run, a part at a time.
    pub fn expect(&self, jobs: usize) {
        self.progress.inc_length(jobs as u64);
    }

    pub fn map_expected<T: Sync, R: Send>(
        &self,
        jobs: &[T],
        work: impl Fn(&T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let results: Vec<Mutex<Option<R>>> = jobs.iter().map(|_| Mutex::new(None)).collect();
        self.for_each(jobs.len(), &|at| {
            let result = work(&jobs[at])?;
            *results[at].lock().expect("each job has a slot of its own") = Some(result);
            Ok(())
        })?;
        let filled = |slot: Mutex<Option<R>>| slot.into_inner().ok().flatten();
        Ok(results.into_iter().filter_map(filled).collect())
    }

    /// Not generic, so that Rayon is compiled once and not for every caller.
    fn for_each(&self, jobs: usize, work: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
        let counted = |at| work(at).inspect(|()| self.progress.inc(1));
        match &self.pool {
            Some(pool) => pool.install(|| {
                (0..jobs)
                    .into_par_iter()
                    .with_max_len(1)
                    .try_for_each(counted)
            }),
            None => (0..jobs).try_for_each(counted),
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}

/// At most `most` of `jobs`, evenly spaced, from the first.
pub fn spread<T>(jobs: Vec<T>, most: usize) -> Vec<T> {
    let count = jobs.len();
    let is_chosen = |(at, _): &(usize, T)| at * most % count < most;
    let chosen = jobs.into_iter().enumerate().filter(is_chosen);
    chosen.map(|(_, job)| job).collect()
}
