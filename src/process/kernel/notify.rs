//! Hears from the kernel of the system calls that the filter watches.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

const SET_FLAGS: libc::Ioctl = 0x4008_2104;
const SYNC_WAKE_UP: libc::c_ulong = 1;

/// A system call that a thread is in.
#[derive(Debug, Clone, Copy)]
pub struct Call {
    pub thread: i32,
    pub number: libc::c_long,
    pub args: [u64; 6],
}

/// A call that is held until the grader answers.
#[derive(Debug)]
pub struct Request {
    id: u64,
    pub call: Call,
}

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    Proceed,
    ReturnZero,
    Fail(i32),
}

pub struct Listener(OwnedFd);

impl Listener {
    pub fn new(fd: OwnedFd) -> Self {
        // The two sides take turns, so one core serves them best. Older kernels refuse, harmlessly.
        // SAFETY: this request takes its flags by value.
        unsafe { libc::ioctl(fd.as_raw_fd(), SET_FLAGS, SYNC_WAKE_UP) };
        Self(fd)
    }

    /// Call only when the listener is readable. `None` if a signal has withdrawn the request.
    pub fn receive(&self) -> io::Result<Option<Request>> {
        // SAFETY: the struct is plain integers, and the kernel wants it zeroed.
        let mut notice: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        let received = self.exchange(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice)?;
        Ok(received.then_some(Request {
            id: notice.id,
            call: Call {
                thread: notice.pid as i32,
                number: notice.data.nr.into(),
                args: notice.data.args,
            },
        }))
    }

    /// False if the thread is no longer waiting.
    pub fn answer(&self, request: Request, answer: Answer) -> io::Result<bool> {
        let (error, flags) = match answer {
            Answer::Proceed => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Answer::ReturnZero => (0, 0),
            Answer::Fail(errno) => (-errno, 0),
        };
        let mut response = libc::seccomp_notif_resp {
            id: request.id,
            val: 0,
            error,
            flags,
        };
        self.exchange(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response)
    }

    /// False if the thread is no longer waiting.
    fn exchange<T>(&self, request: libc::Ioctl, data: &mut T) -> io::Result<bool> {
        loop {
            // SAFETY: both callers pass the struct that their request is defined with.
            if unsafe { libc::ioctl(self.0.as_raw_fd(), request, std::ptr::from_mut(data)) } == 0 {
                return Ok(true);
            }
            let error = io::Error::last_os_error();
            match error.raw_os_error() {
                Some(libc::EINTR) => {}
                Some(libc::ENOENT) => return Ok(false),
                _ => return Err(error),
            }
        }
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
