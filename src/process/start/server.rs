//! A program that is loaded once, and copied for each run. Its side is `preload/server.c`.
//!
//! The server is inside the sandbox, and asks to copy itself over and over. The filter holds that
//! call until the grader wants a run, so the two need no channel, and nothing that the server says
//! has to be believed.

use std::io;
use std::time::Duration;

use rustix::process::Pid;

use super::group::Group;
use crate::process::kernel::family::{State, Survey};
use crate::process::kernel::notify::{Answer, Call, Request};
use crate::process::kernel::poll::readable;

const COPY_FLAGS: i32 =
    libc::CLONE_PARENT | libc::CLONE_CHILD_SETTID | libc::CLONE_CHILD_CLEARTID | libc::SIGCHLD;
const PAUSE: Duration = Duration::from_millis(10);
/// Far more than loading a program takes.
const MOST_CPU: Duration = Duration::from_secs(1);
/// Looks at a server that does not run, before it is given up.
const MOST_IDLE_LOOKS: u32 = 50;

pub struct Server<'a> {
    pub group: Group<'a>,
    /// Its call to make the next copy.
    held: Request,
}

impl<'a> Server<'a> {
    /// `None` if the program did anything but ask to be copied.
    pub fn greet(group: Group<'a>) -> io::Result<Option<Self>> {
        let held = hear(&group)?.filter(|request| asks_for_copy(&group, &request.call));
        Ok(held.map(|held| Self { group, held }))
    }

    /// Starts a run, and gives its process. `None` if the server no longer serves.
    pub fn copy(self) -> io::Result<Option<(Self, Pid)>> {
        let Self { group, held } = self;
        let Some(listener) = &group.listener else {
            return Ok(None);
        };
        if !listener.answer(held, Answer::Proceed)? {
            return Ok(None);
        }
        let Some(first) = hear(&group)? else {
            return Ok(None);
        };
        let (held, greeting) = match hear(&group)? {
            Some(second) if asks_for_copy(&group, &first.call) => (first, second),
            Some(second) if asks_for_copy(&group, &second.call) => (second, first),
            _ => return Ok(None),
        };
        let copy = Pid::from_raw(greeting.call.thread).filter(|pid| *pid != group.leader);
        let is_running = listener.answer(greeting, Answer::ReturnZero)?;
        Ok(copy
            .filter(|_| is_running)
            .map(|pid| (Self { group, held }, pid)))
    }
}

fn asks_for_copy(group: &Group, call: &Call) -> bool {
    call.thread == group.leader.as_raw_pid()
        && call.number == libc::SYS_clone
        && call.args[0] == COPY_FLAGS as u64
}

/// The group's next call, or `None` if none will come. A wrong `None` only costs a fresh start.
fn hear(group: &Group) -> io::Result<Option<Request>> {
    let Some(listener) = &group.listener else {
        return Ok(None);
    };
    let (mut idle_looks, mut cpu_before) = (0, None);
    while idle_looks < MOST_IDLE_LOOKS {
        if readable([Some(std::os::fd::AsFd::as_fd(listener))], PAUSE)? == [true] {
            return listener.receive();
        }
        group.sandbox.janitor.halt_if_closing();
        let server = Survey::of(&[group.leader.as_raw_pid()])?;
        if server.any(State::Dead) || server.cpu > *cpu_before.get_or_insert(server.cpu) + MOST_CPU
        {
            break;
        }
        idle_looks += u32::from(!server.any(State::Active));
    }
    Ok(None)
}
