//! A program's processes and threads, as `/proc` shows them.

use std::fs;
use std::io;
use std::path::Path;
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitOptions};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Active,
    Asleep,
    /// Waiting in the kernel, usually for a disk.
    Stuck,
    Stopped,
    Dead,
}

/// One line of `/proc/PID/stat`.
struct Stat {
    state: State,
    parent: i32,
    session: i32,
    threads: u64,
    reaped_ticks: u64,
    resident_pages: u64,
    caught_signals: u64,
}

/// All of a program at one moment.
#[derive(Debug, Default)]
pub struct Survey {
    pub threads: Vec<(i32, State)>,
    pub cpu: Duration,
    pub resident_bytes: u64,
    /// It has a handler for `SIGALRM`, so a timer may wake it.
    pub catches_alarm: bool,
}

impl Survey {
    pub fn of(processes: &[i32]) -> io::Result<Self> {
        let mut survey = Self::default();
        for &pid in processes {
            survey.cpu += cpu_time(pid);
            let Some(stat) = Stat::read(format!("/proc/{pid}/stat"))? else {
                // It ended just now, which may have woken another.
                survey.threads.push((pid, State::Active));
                continue;
            };
            let reaped = stat.reaped_ticks as f64 / rustix::param::clock_ticks_per_second() as f64;
            survey.cpu += Duration::from_secs_f64(reaped);
            survey.resident_bytes += stat.resident_pages * rustix::param::page_size() as u64;
            survey.catches_alarm |= stat.caught_signals >> (libc::SIGALRM - 1) & 1 == 1;
            match stat.threads {
                0 | 1 => survey.threads.push((pid, stat.state)),
                _ => survey.threads.extend(thread_states(pid)?),
            }
        }
        Ok(survey)
    }

    pub fn any(&self, state: State) -> bool {
        self.threads.iter().any(|&(_, other)| other == state)
    }

    pub fn is_idle(&self) -> bool {
        let busy = self.any(State::Active) || self.any(State::Stuck);
        !busy && (self.any(State::Asleep) || self.any(State::Stopped))
    }

    pub fn sleepers(&self) -> impl Iterator<Item = i32> {
        let asleep = self.threads.iter().filter(|it| it.1 == State::Asleep);
        asleep.map(|&(thread, _)| thread)
    }
}

fn thread_states(pid: i32) -> io::Result<Vec<(i32, State)>> {
    let Some(threads) = unless_gone(numbered_entries(format!("/proc/{pid}/task")))? else {
        return Ok(vec![(pid, State::Active)]);
    };
    let state = |thread| {
        let stat = Stat::read(format!("/proc/{pid}/task/{thread}/stat"))?;
        Ok((thread, stat.map_or(State::Active, |stat| stat.state)))
    };
    threads.into_iter().map(state).collect()
}

fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.raw_os_error(), Some(libc::ENOENT | libc::ESRCH)) => Ok(None),
        other => other.map(Some),
    }
}

impl Stat {
    fn read(path: String) -> io::Result<Option<Self>> {
        Ok(unless_gone(fs::read(path))?.and_then(|line| Self::parse(&line)))
    }

    fn parse(line: &[u8]) -> Option<Self> {
        // The program chooses its name, which may hold any bytes, brackets included.
        let after_name = line.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<&str> = str::from_utf8(after_name)
            .ok()?
            .split_whitespace()
            .collect();
        // Numbered as in proc(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            state: match *fields.first()? {
                "S" => State::Asleep,
                "D" => State::Stuck,
                "T" => State::Stopped,
                "Z" | "X" => State::Dead,
                _ => State::Active,
            },
            parent: field(4)? as i32,
            session: field(6)? as i32,
            reaped_ticks: field(16)? + field(17)?,
            threads: field(20)?,
            resident_pages: field(24)?,
            caught_signals: field(34)?,
        })
    }
}

pub fn numbered_entries(folder: impl AsRef<Path>) -> io::Result<Vec<i32>> {
    let names = fs::read_dir(folder)?.flatten().map(|it| it.file_name());
    Ok(names
        .filter_map(|name| name.to_str()?.parse().ok())
        .collect())
}

/// The processes in the session that `leader` began.
pub fn members(leader: Pid) -> io::Result<Vec<i32>> {
    let mut processes = numbered_entries("/proc")?;
    // SAFETY: takes a number.
    processes.retain(|&pid| unsafe { libc::getsid(pid) } == leader.as_raw_pid());
    Ok(processes)
}

/// Of all threads of one process, to the nanosecond.
pub fn cpu_time(pid: i32) -> Duration {
    // The kernel's encoding of a process's CPU clock, as in `clock_getcpuclockid`.
    let clock = (!pid << 3) | 2;
    let (tv_sec, tv_nsec) = (0, 0);
    let mut time = libc::timespec { tv_sec, tv_nsec };
    // SAFETY: writes one `timespec`, or nothing if the process has gone.
    unsafe { libc::clock_gettime(clock, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Without seccomp a process can leave its group. Once orphaned it is the grader's child, and is
/// told from the grader's other children by being in a session that nothing accounts for.
pub fn end_strays(accounted_for: impl Fn(i32) -> bool) {
    let grader = process::getpid().as_raw_pid();
    let Ok(Some(own)) = Stat::read(format!("/proc/{grader}/stat")) else {
        return;
    };
    let is_stray = |pid: &i32| {
        Stat::read(format!("/proc/{pid}/stat"))
            .ok()
            .flatten()
            .is_some_and(|stat| {
                let elsewhere = stat.session != own.session && !accounted_for(stat.session);
                stat.parent == grader && elsewhere
            })
    };
    loop {
        let mut strays = numbered_entries("/proc").unwrap_or_default();
        strays.retain(is_stray);
        if strays.is_empty() {
            return;
        }
        for stray in strays.into_iter().filter_map(Pid::from_raw) {
            let _ = process::kill_process(stray, Signal::KILL);
            let _ = process::waitpid(Some(stray), WaitOptions::empty());
        }
    }
}
