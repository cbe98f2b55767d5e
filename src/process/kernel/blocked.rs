//! What a thread is waiting for.

use std::fs::{self, File};
use std::os::unix::fs::{FileExt, MetadataExt};

use super::legacy;
use super::notify::Call;
use super::terminal::Terminal;

const MOST_DESCRIPTORS: usize = 256;

/// The signals with which people and machines end a process. No mistake in a program raises one.
pub const OUTSIDE_SIGNALS: [i32; 7] = [
    libc::SIGKILL,
    libc::SIGTERM,
    libc::SIGINT,
    libc::SIGHUP,
    libc::SIGQUIT,
    libc::SIGSTOP,
    libc::SIGXCPU,
];

/// The calls that send a signal, and which of their arguments it is. The first is the receiver.
pub const SIGNAL_SENDERS: [(libc::c_long, u32); 5] = [
    (libc::SYS_kill, 1),
    (libc::SYS_tkill, 1),
    (libc::SYS_tgkill, 2),
    (libc::SYS_rt_sigqueueinfo, 1),
    (libc::SYS_rt_tgsigqueueinfo, 2),
];

impl Call {
    /// `None` if the thread is not in a call, or the kernel will not say.
    pub fn of(thread: i32) -> Option<Self> {
        let line = fs::read_to_string(format!("/proc/{thread}/syscall")).ok()?;
        let mut fields = line.split_whitespace();
        let number = fields.next()?.parse().ok()?;
        let mut args = [0; 6];
        for arg in &mut args {
            *arg = u64::from_str_radix(fields.next()?.strip_prefix("0x")?, 16).ok()?;
        }
        Some(Self {
            thread,
            number,
            args,
        })
    }

    /// The signal that the call sends.
    pub fn signal(&self) -> Option<i32> {
        let (_, argument) = SIGNAL_SENDERS.iter().find(|it| it.0 == self.number)?;
        Some(self.args[*argument as usize] as i32)
    }

    pub fn is_read(&self) -> bool {
        matches!(self.number, libc::SYS_read | libc::SYS_readv)
    }

    fn is_poll(&self) -> bool {
        self.number == libc::SYS_ppoll || legacy::POLL.contains(&self.number)
    }

    fn is_select(&self) -> bool {
        self.number == libc::SYS_pselect6 || legacy::SELECT.contains(&self.number)
    }

    fn is_epoll(&self) -> bool {
        matches!(self.number, libc::SYS_epoll_pwait | libc::SYS_epoll_pwait2)
            || legacy::EPOLL_WAIT.contains(&self.number)
    }

    /// Whether it polls nothing for a while, as older versions of Python do to sleep.
    pub fn only_sleeps(&self) -> bool {
        let on_nothing =
            self.is_poll() && self.args[1] == 0 || self.is_select() && self.args[0] == 0;
        on_nothing && !self.has_no_deadline()
    }

    /// Whether it is an event loop with a timer about to fire.
    pub fn awaits_timer(&self) -> bool {
        let in_milliseconds = self.is_epoll() && self.number != libc::SYS_epoll_pwait2;
        in_milliseconds && (1..=1000).contains(&(self.args[3] as i32))
    }

    /// Whether only another thread, or a signal, can end the call.
    pub fn has_no_deadline(&self) -> bool {
        match self.number {
            libc::SYS_read | libc::SYS_readv => !self.reads_timer(),
            libc::SYS_write | libc::SYS_writev | libc::SYS_openat => true,
            libc::SYS_wait4 | libc::SYS_waitid | libc::SYS_rt_sigsuspend => true,
            libc::SYS_futex => self.args[3] == 0,
            libc::SYS_rt_sigtimedwait => self.args[2] == 0,
            libc::SYS_ppoll => self.args[1] == 0 && self.args[2] == 0,
            _ if self.is_poll() => self.args[1] == 0 && (self.args[2] as i32) < 0,
            _ if self.is_select() => self.args[0] == 0 && self.args[4] == 0,
            number => legacy::PAUSE.contains(&number),
        }
    }

    fn reads_timer(&self) -> bool {
        let target = fs::read_link(self.descriptor_path(self.args[0] as i32));
        target.is_ok_and(|target| target.as_os_str() == "anon_inode:[timerfd]")
    }

    /// Whether the call reads the terminal, or asks whether it could.
    pub fn wants_input_from(&self, terminal: &Terminal) -> bool {
        let is_terminal = |fd: i32| {
            let file = fs::metadata(self.descriptor_path(fd));
            file.is_ok_and(|file| terminal.is_device(file.rdev()))
        };
        self.inputs()
            .unwrap_or_default()
            .into_iter()
            .any(is_terminal)
    }

    fn descriptor_path(&self, fd: i32) -> String {
        format!("/proc/{}/fd/{fd}", self.thread)
    }

    fn inputs(&self) -> Option<Vec<i32>> {
        if self.is_read() || self.number == libc::SYS_ioctl {
            Some(vec![self.args[0] as i32])
        } else if self.is_poll() {
            self.polled()
        } else if self.is_select() {
            self.selected()
        } else if self.is_epoll() {
            self.registered()
        } else {
            None
        }
    }

    fn polled(&self) -> Option<Vec<i32>> {
        let count = (self.args[1] as usize).min(MOST_DESCRIPTORS);
        let bytes = self.memory(self.args[0], count * size_of::<libc::pollfd>())?;
        let entries = bytes.as_chunks().0.iter().map(|it| u64::from_le_bytes(*it));
        let for_input = entries.filter(|entry| (entry >> 32) as i16 & libc::POLLIN != 0);
        Some(for_input.map(|entry| entry as i32).collect())
    }

    fn selected(&self) -> Option<Vec<i32>> {
        let count = (self.args[0] as usize).min(MOST_DESCRIPTORS);
        let bits = self.memory(self.args[1], count.div_ceil(8))?;
        let chosen = (0..count).filter(|fd| bits[fd / 8] >> (fd % 8) & 1 == 1);
        Some(chosen.map(|fd| fd as i32).collect())
    }

    fn registered(&self) -> Option<Vec<i32>> {
        let path = format!("/proc/{}/fdinfo/{}", self.thread, self.args[0] as i32);
        let for_input = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["tfd:", fd, "events:", events, ..] => {
                let events = u32::from_str_radix(events, 16).ok()?;
                (events & libc::EPOLLIN as u32 != 0).then(|| fd.parse().ok())?
            }
            _ => None,
        };
        Some(
            fs::read_to_string(path)
                .ok()?
                .lines()
                .filter_map(for_input)
                .collect(),
        )
    }

    fn memory(&self, address: u64, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length];
        let memory = File::open(format!("/proc/{}/mem", self.thread)).ok()?;
        memory.read_exact_at(&mut bytes, address).ok()?;
        Some(bytes)
    }
}
