//! Follows a running program, and holds it to its limits.
//!
//! The clock only says when to look. What ends a program is the CPU time that it used, or being
//! seen with every thread asleep, so a busy machine changes no outcome.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::process::kernel::blocked::OUTSIDE_SIGNALS;
use crate::process::kernel::family::{self, State, Survey};
use crate::process::kernel::legacy;
use crate::process::kernel::notify::{Answer, Call, Request};
use crate::process::kernel::poll::readable;
use crate::process::sandbox::{Sandbox, scratch};
use crate::process::session::{Ending, Limits};
use crate::process::start::child::Child;
use crate::process::start::server::Server;

/// Between looks, when only a look can show that the program waits.
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const USUAL_PAUSE: Duration = Duration::from_millis(5);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// Longer than a wait in passing.
const SETTLING_TIME: Duration = Duration::from_millis(30);
/// For waits that `/proc` does not show as sleep, such as a parent's in `vfork`.
const LONGEST_STUCK: Duration = Duration::from_secs(60);
const MOST_THREADS: usize = 512;

pub enum Event {
    Output,
    /// A call that may concern the terminal. It must be answered.
    Request(Request),
    /// Every thread is asleep.
    Asleep(Survey),
    Ended(Ending),
}

pub struct Watch<'a> {
    sandbox: &'a Sandbox,
    child: Child<'a>,
    limits: Limits,
    folder: Box<Path>,
    /// Upper bounds, brought down to the truth when they reach a limit.
    processes: u64,
    threads: usize,
    /// It sent a signal of the kind that comes from outside. `None` if that cannot be heard.
    pub signalled: Option<bool>,
    /// CPU time when it was last measured.
    cpu: Duration,
    turn: Turn,
}

/// From one wait for input to the next.
struct Turn {
    cpu: Duration,
    pause: Duration,
    next_look: Instant,
    /// Output is left alone at first, since waking for each line costs more than all the rest.
    wants_output: bool,
    /// Time for which no thread could run, though not all were asleep.
    stuck: Duration,
    slept: Duration,
    slept_unbroken: Duration,
}

impl Turn {
    fn new(pause: Duration) -> Self {
        Self {
            cpu: Duration::ZERO,
            pause,
            next_look: Instant::now() + pause,
            wants_output: false,
            stuck: Duration::ZERO,
            slept: Duration::ZERO,
            slept_unbroken: Duration::ZERO,
        }
    }
}

impl<'a> Watch<'a> {
    pub fn new(sandbox: &'a Sandbox, child: Child<'a>, limits: Limits, folder: &Path) -> Self {
        let unheard = child.listener().is_none();
        Self {
            sandbox,
            child,
            limits,
            folder: folder.into(),
            processes: 1,
            threads: 1,
            signalled: (!unheard).then_some(false),
            cpu: Duration::ZERO,
            turn: Turn::new(if unheard { SHORTEST_PAUSE } else { USUAL_PAUSE }),
        }
    }

    pub fn begin_turn(&mut self) {
        self.turn = Turn::new(USUAL_PAUSE);
    }

    pub fn look_soon(&mut self) {
        self.turn.pause = SHORTEST_PAUSE;
        self.turn.next_look = self.turn.next_look.min(Instant::now() + SHORTEST_PAUSE);
    }

    pub fn may_have_children(&self) -> bool {
        self.child.has_forked
    }

    pub fn may_have_multiplied(&self) -> bool {
        self.child.has_forked || self.threads > 1
    }

    /// CPU time used in this turn.
    pub fn cpu_used(&mut self) -> Duration {
        if !self.child.has_forked {
            self.charge(family::cpu_time(self.child.pid.as_raw_pid()));
        }
        self.turn.cpu
    }

    pub fn next(&mut self, output: BorrowedFd) -> io::Result<Event> {
        loop {
            let event = match self.turn.next_look.checked_duration_since(Instant::now()) {
                Some(patience) => self.listen(output, patience),
                None => self.look(),
            };
            self.sandbox.janitor.halt_if_closing();
            if let Some(event) = event? {
                return Ok(event);
            }
        }
    }

    pub fn answer(&self, request: Request, answer: Answer) -> io::Result<()> {
        let listener = self.child.listener();
        listener.map_or(Ok(()), |listener| {
            listener.answer(request, answer).map(drop)
        })
    }

    /// Ends every process, and names the cause behind `ending` if that was memory.
    pub fn finish(&mut self, ending: Ending, allocation_failed: bool) -> Ending {
        self.cpu_used();
        self.child.kill();
        let nearly_all = self.limits.memory_bytes() / 10 * 9;
        match ending {
            Ending::Crashed(_) if allocation_failed || self.child.grew_beyond(nearly_all) => {
                Ending::OutOfMemory
            }
            _ => ending,
        }
    }

    /// Ends the run, and gives its server if that can serve again.
    pub fn release(&mut self) -> Option<Server<'a>> {
        self.child.release()
    }

    fn listen(&mut self, output: BorrowedFd, patience: Duration) -> io::Result<Option<Event>> {
        let sources = [
            self.turn.wants_output.then_some(output),
            self.child.listener().map(AsFd::as_fd),
            self.child.exit_notice.as_ref().map(AsFd::as_fd),
        ];
        let [has_output, has_request, has_ended] = readable(sources, patience)?;
        if has_ended {
            return Ok(self.child.ending()?.map(Event::Ended));
        }
        if has_output || has_request {
            self.turn.slept_unbroken = Duration::ZERO;
        }
        if has_output {
            return Ok(Some(Event::Output));
        }
        match self.child.listener().filter(|_| has_request) {
            Some(listener) => listener.receive()?.map_or(Ok(None), |it| self.handle(it)),
            None => Ok(None),
        }
    }

    fn handle(&mut self, request: Request) -> io::Result<Option<Event>> {
        let Call { number, args, .. } = request.call;
        let has_flag = |flag: i32| number == libc::SYS_clone && args[0] & flag as u64 != 0;
        let (allowed, refusal) = if has_flag(libc::CLONE_PARENT) {
            (false, libc::EPERM)
        } else if has_flag(libc::CLONE_THREAD) {
            (self.admit_thread()?, libc::EAGAIN)
        } else if number == libc::SYS_clone || legacy::FORK.contains(&number) {
            (self.admit_process()?, libc::EAGAIN)
        } else if request.call.signal().is_some() {
            (self.admit_signal(&request.call), libc::EPERM)
        } else {
            return Ok(Some(Event::Request(request)));
        };
        let refusal = Answer::Fail(refusal);
        self.answer(request, if allowed { Answer::Proceed } else { refusal })?;
        Ok(None)
    }

    fn admit_signal(&mut self, call: &Call) -> bool {
        let to_itself = [0, self.child.pid.as_raw_pid()].contains(&(call.args[0] as i32));
        if call
            .signal()
            .is_some_and(|signal| OUTSIDE_SIGNALS.contains(&signal))
        {
            self.signalled = Some(true);
        }
        to_itself || self.sandbox.features.landlock_scopes_signals()
    }

    fn admit_process(&mut self) -> io::Result<bool> {
        self.child.has_forked = true;
        if self.processes >= self.limits.processes {
            self.processes = self.child.members()?.len() as u64;
        }
        self.processes += 1;
        Ok(self.processes <= self.limits.processes)
    }

    fn admit_thread(&mut self) -> io::Result<bool> {
        if self.threads >= MOST_THREADS {
            self.threads = Survey::of(&self.child.members()?)?.threads.len();
        }
        self.threads += 1;
        Ok(self.threads <= MOST_THREADS)
    }

    fn look(&mut self) -> io::Result<Option<Event>> {
        let survey = Survey::of(&self.child.members()?)?;
        self.charge(survey.cpu);
        if survey.any(State::Stuck) && !survey.any(State::Active) {
            self.turn.stuck += self.turn.pause;
        }
        let ending = self.child.ending()?.or_else(|| self.excess(&survey));
        let event = match ending {
            Some(ending) => Some(Event::Ended(ending)),
            None if survey.is_idle() && !self.has_request()? => Some(Event::Asleep(survey)),
            None => None,
        };
        self.turn.wants_output = true;
        self.turn.pause = (self.turn.pause * 3 / 2).min(LONGEST_PAUSE);
        self.turn.next_look = Instant::now() + self.turn.pause;
        Ok(event)
    }

    fn charge(&mut self, total: Duration) {
        if total != self.cpu {
            self.turn.slept_unbroken = Duration::ZERO;
        }
        // The total falls when a child ends unwaited for.
        self.turn.cpu += total.saturating_sub(self.cpu);
        self.cpu = total;
    }

    fn excess(&self, survey: &Survey) -> Option<Ending> {
        let unhurried = self.turn.pause >= USUAL_PAUSE;
        if survey.resident_bytes > self.limits.memory_bytes() {
            Some(Ending::OutOfMemory)
        } else if self.turn.cpu.as_secs_f64() > self.limits.cpu_seconds {
            Some(Ending::Spun)
        } else if unhurried && scratch::holds_more_than(&self.folder, self.limits.folder_bytes()) {
            Some(Ending::Crashed(libc::SIGXFSZ))
        } else if self.turn.stuck > LONGEST_STUCK {
            Some(Ending::Stalled)
        } else {
            None
        }
    }

    /// Threads are read one by one, so only a second survey shows that all slept at once, and that
    /// what was learnt about them in between still holds.
    pub fn still_sleeps(&self, survey: &Survey) -> io::Result<bool> {
        let again = Survey::of(&self.child.members()?)?;
        Ok(again.threads == survey.threads && again.cpu == survey.cpu && !self.has_request()?)
    }

    /// A thread that waits for the grader's answer looks asleep, but is not.
    fn has_request(&self) -> io::Result<bool> {
        let listener = self.child.listener().map(AsFd::as_fd);
        Ok(readable([listener], Duration::ZERO)? == [true])
    }

    /// Whether the timers of an event loop have had their chance in this turn.
    pub fn has_slept_long(&self) -> bool {
        self.turn.slept.as_secs_f64() >= self.sleep_allowance() / 3.0
    }

    /// Whether it has slept for longer than a passing wait would last.
    pub fn has_settled(&self) -> bool {
        self.turn.slept_unbroken > SETTLING_TIME
    }

    /// Seconds of a sleep that may end by itself. It shrinks with the CPU limit, so that a short
    /// limit makes every kind of hang cheap.
    fn sleep_allowance(&self) -> f64 {
        let cpu = self.limits.cpu_seconds;
        (3.0 * cpu)
            .min(cpu + 1.0)
            .max(2.0 * SETTLING_TIME.as_secs_f64())
    }

    /// Judges a sleep that is not a wait for input.
    pub fn judge_sleep(&mut self, survey: &Survey) -> io::Result<Option<Ending>> {
        let seen_before = !self.turn.slept_unbroken.is_zero();
        // Counts the pause that was asked for, not the time that a busy machine took.
        self.turn.slept += self.turn.pause;
        self.turn.slept_unbroken += self.turn.pause;
        let over = self.turn.slept.as_secs_f64() > self.sleep_allowance()
            || seen_before && self.nothing_can_wake(survey) && self.still_sleeps(survey)?;
        Ok(over.then(|| match survey.any(State::Stopped) {
            true => Ending::Stopped,
            false => Ending::Stalled,
        }))
    }

    fn nothing_can_wake(&self, survey: &Survey) -> bool {
        let for_good = |thread| Call::of(thread).is_some_and(|call| call.has_no_deadline());
        let timer_can = survey.catches_alarm && survey.any(State::Asleep);
        let identity = self.sandbox.features.identity;
        // Without the filter, a process may have left the session unseen.
        let sees_all = self.sandbox.features.shows_calls && self.sandbox.features.seccomp;
        sees_all && !timer_can && identity.inspecting(|| survey.sleepers().all(for_good))
    }
}
