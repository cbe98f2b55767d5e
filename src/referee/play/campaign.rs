//! All the games of one submission, played in waves for as long as each mode's share of time lasts.

use std::collections::BTreeMap;

use super::Log;
use crate::error::Result;
use crate::referee::learn::{Dialect, Mode};
use crate::referee::talk::{Budget, Pace, Patience, Topic};
use crate::referee::{Opponent, Spec};
use crate::reference::Cell;

/// The CPU seconds that the modes share. Prices are rounded up, so a quarter to all of it is used.
/// It covers every planned game of a program that is only slow to start, as Python and Java are.
const ALLOWANCE: f64 = 120.0;
const ALLOWANCE_FOR_THINKING: f64 = 60.0;
/// A mode is played no more after this many hangs and floods.
const MOST_RUNAWAYS: usize = 24;
const MOST_OTHER_LEVELS: usize = 2;
const SMALLEST_WAVE: usize = 8;
const LARGEST_WAVE: usize = 64;

/// What a case asks of the referee.
#[derive(Debug, Clone, PartialEq)]
pub enum Task {
    Goal(&'static str),
    /// Both sides' moves, in turn.
    Moves(Vec<Cell>),
    /// A game of the reference's choosing.
    Seeded,
    /// The game that the reference would play, given these lines.
    Typed(Vec<String>),
    Steps(Vec<String>),
}

#[derive(Debug, Clone)]
pub struct Request {
    pub task: Task,
    /// Empty means all that the rules allow.
    pub sizes: Vec<usize>,
    pub humans: Option<usize>,
    pub seed: u64,
}

impl Request {
    pub fn covers(&self, size: usize) -> bool {
        self.sizes.is_empty() || self.sizes.contains(&size)
    }
}

/// One game to play.
pub struct Job<Aim> {
    pub mode: usize,
    pub aim: Aim,
    pub seed: u64,
    pub request: Option<usize>,
}

#[derive(Default)]
struct Account {
    games: usize,
    replies: usize,
    seconds: f64,
    runaways: usize,
    /// The replies that it may have in all, from the highest price so far. That is rounded to a power
    /// of four, so that the machine's load does not change which games are played.
    quota: Option<usize>,
}

pub struct Campaign<'a> {
    pub spec: &'a Spec,
    pub dialect: Dialect<'a>,
    pub budget: &'a Budget<'a>,
    pub requests: &'a [Request],
    pub seed: u64,
    pub logs: Vec<Log>,
    /// How many planned games there was no time for.
    pub unplayed: usize,
    accounts: BTreeMap<usize, Account>,
}

impl<'a> Campaign<'a> {
    pub fn new(
        spec: &'a Spec,
        dialect: Dialect<'a>,
        budget: &'a Budget<'a>,
        requests: &'a [Request],
        seed: u64,
    ) -> Self {
        Self {
            spec,
            dialect,
            budget,
            requests,
            seed,
            logs: Vec::new(),
            unplayed: 0,
            accounts: BTreeMap::new(),
        }
    }

    pub fn mode(&self, log: &Log) -> &Mode<'a> {
        &self.dialect.modes[log.mode]
    }

    /// Further computers that the program offers, beside those of the modes that are `chosen`.
    pub fn other_levels(&self, chosen: &[usize]) -> Vec<usize> {
        let modes = &self.dialect.modes;
        let is_level = |index: &usize| {
            let mode = &modes[*index];
            let differs_in_one_answer = |&other: &usize| {
                let [own, others] = [mode, &modes[other]].map(|it| &it.entry.answers);
                let changes = own.iter().zip(others).filter(|(one, two)| one != two);
                let topics = Vec::from_iter(changes.map(|(answer, _)| answer.topic));
                modes[other].humans == 1
                    && modes[other].legend.blank == mode.legend.blank
                    && own.len() == others.len()
                    && matches!(topics[..], [Topic::Offered | Topic::Piece])
            };
            mode.humans == 1
                && mode.oddity.is_none()
                && !chosen.contains(index)
                && chosen.iter().any(differs_in_one_answer)
        };
        let is_wanted = self.spec.opponent == Opponent::Offered && !self.budget.is_slow();
        let levels = (0..modes.len()).filter(is_level).filter(|_| is_wanted);
        levels.take(MOST_OTHER_LEVELS).collect()
    }

    pub fn wants(&self, goal: &str, size: usize) -> bool {
        self.requests.iter().any(|request| {
            matches!(request.task, Task::Goal(own) if own == goal) && request.covers(size)
        })
    }

    pub fn wants_at_any_size(&self, goal: &str) -> bool {
        (self.spec.sizes.iter()).any(|(size, _)| self.wants(goal, *size))
    }

    pub fn has_goals(&self) -> bool {
        self.requests
            .iter()
            .any(|request| matches!(request.task, Task::Goal(_)))
    }

    /// A seed for one game. It depends on what the game is for, not on which other games are played.
    pub fn seed_for(&self, purpose: &str, numbers: &[usize]) -> u64 {
        // FNV-1a, since the standard hasher may change between releases of Rust.
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let numbers = numbers
            .iter()
            .flat_map(|&number| (number as u32).to_le_bytes());
        purpose
            .bytes()
            .chain(numbers)
            .fold(self.seed ^ 0xcbf2_9ce4_8422_2325, mix)
    }

    pub fn patience(&self) -> Patience {
        if self.spec.may_think() && self.budget.is_slow() {
            Patience::Thinking
        } else {
            Patience::Usual
        }
    }

    /// Keeps a game that was played outside any wave, and returns its index.
    pub fn keep(&mut self, mode: usize, request: Option<usize>, log: Log) -> usize {
        self.logs.push(Log {
            mode,
            request,
            ..log
        });
        self.logs.len() - 1
    }

    /// Plays `jobs`, those that tell most first. Returns the index of each one's log, if it was played.
    pub fn play<Aim: Sync>(
        &mut self,
        jobs: &[Job<Aim>],
        game: impl Fn(&Job<Aim>, &Mode, &Pace) -> Result<Option<Log>> + Sync,
    ) -> Result<Vec<Option<usize>>> {
        let (mut played, mut next, mut size) = (vec![None; jobs.len()], 0, SMALLEST_WAVE);
        self.budget.workers.expect(jobs.len());
        while next < jobs.len() {
            let mut wave: Vec<usize> = Vec::new();
            while next < jobs.len() && wave.len() < if self.budget.is_slow() { 2 } else { size } {
                let begun = wave
                    .iter()
                    .filter(|&&other| jobs[other].mode == jobs[next].mode)
                    .count();
                match self.admits(&jobs[next], begun) {
                    true => wave.push(next),
                    false => self.unplayed += 1,
                }
                next += 1;
            }
            let modes = &self.dialect.modes;
            let outcomes = self.budget.wave(&wave, self.patience(), |&at, pace| {
                game(&jobs[at], &modes[jobs[at].mode], pace)
            })?;
            size = if outcomes.iter().any(|timed| timed.runaway.is_some()) {
                SMALLEST_WAVE
            } else {
                (2 * size).min(LARGEST_WAVE)
            };
            for (&at, timed) in wave.iter().zip(outcomes) {
                let runaways = timed.runaways() * usize::from(!timed.is_out_of_time);
                let Some(log) = timed.outcome else { continue };
                let account = self.accounts.entry(jobs[at].mode).or_default();
                account.games += 1;
                account.runaways += runaways;
                if runaways == 0 {
                    account.replies += timed.replies;
                    account.seconds += timed.seconds;
                }
                played[at] = Some(self.keep(
                    jobs[at].mode,
                    jobs[at].request,
                    log.timed_out_if(timed.is_out_of_time),
                ));
            }
            self.fix_quotas(jobs);
        }
        Ok(played)
    }

    fn admits<Aim>(&self, job: &Job<Aim>, begun: usize) -> bool {
        let has_room = |account: &Account| {
            let foreseen = account.replies + begun * account.replies / account.games.max(1);
            account.runaways < MOST_RUNAWAYS
                && (job.request.is_some() || account.quota.is_none_or(|quota| foreseen < quota))
        };
        !self.budget.is_spent() && self.accounts.get(&job.mode).is_none_or(has_room)
    }

    fn fix_quotas<Aim>(&mut self, jobs: &[Job<Aim>]) {
        let mut modes: Vec<usize> = jobs
            .iter()
            .map(|job| job.mode)
            .chain(self.accounts.keys().copied())
            .collect();
        modes.sort_unstable();
        modes.dedup();
        let (least_games, allowance) = match self.budget.is_slow() {
            true => (1, ALLOWANCE_FOR_THINKING),
            false => (4, ALLOWANCE),
        };
        for account in self
            .accounts
            .values_mut()
            .filter(|account| account.games >= least_games && account.replies > 0)
        {
            let price = 4f64.powf(
                (account.seconds / account.replies as f64)
                    .max(1e-9)
                    .log(4.0)
                    .ceil(),
            );
            let quota = (allowance / modes.len() as f64 / price) as usize;
            account.quota = Some(account.quota.map_or(quota, |known| known.min(quota)));
        }
    }
}
