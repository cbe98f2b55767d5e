//! Starts a contained process. What runs in it before it executes must not allocate.

use std::convert::Infallible;
use std::ffi::{CStr, CString, c_char};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixDatagram;
use std::ptr::{null, null_mut};

use libc::sock_filter;
use rustix::net::{self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use rustix::thread::CapabilitySet;

use super::control::CONTROL_FD;
use crate::process::kernel::bpf::OWN_PID;
use crate::process::kernel::clone::{check, fix_addresses, in_child, install_filter, reap};
use crate::process::sandbox::features::Features;
use crate::process::sandbox::janitor::Entry;

/// Everything that the child needs, made ready beforehand.
pub struct Plan<'a> {
    pub features: &'a Features,
    pub path: &'a CStr,
    /// Executed in place of `path`, which the program's user may be unable to reach.
    pub file: Option<BorrowedFd<'a>>,
    pub args: &'a [CString],
    pub environment: &'a [CString],
    pub folder: &'a CStr,
    pub input: BorrowedFd<'a>,
    pub output: BorrowedFd<'a>,
    /// The preload library's page. A program that has one runs on a terminal.
    pub control: Option<BorrowedFd<'a>>,
    pub limits: &'a [(Resource, u64)],
    pub passkey: Option<CapabilitySet>,
    pub ruleset: Option<BorrowedFd<'a>>,
    pub filter: Option<&'a [sock_filter]>,
}

#[derive(Debug)]
pub enum Failure {
    /// The kernel would not execute the file.
    Execute(io::Error),
    Setup(io::Error),
}

impl Failure {
    /// As one number, which the child can hand back.
    fn code(self) -> i32 {
        match self {
            Self::Execute(error) => error.raw_os_error().unwrap_or(libc::EINTR),
            Self::Setup(error) => -error.raw_os_error().unwrap_or(libc::EINTR),
        }
    }

    fn of_code(code: i32) -> Self {
        let error = io::Error::from_raw_os_error(code.abs());
        if code > 0 {
            Self::Execute(error)
        } else {
            Self::Setup(error)
        }
    }
}

impl<E: Into<io::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Setup(error.into())
    }
}

/// Returns the process, which leads a session of its own, and its filter's listener.
pub fn spawn(plan: &Plan, entry: &Entry) -> Result<(Pid, Option<OwnedFd>), Failure> {
    let (args, environment) = (pointers(plan.args), pointers(plan.environment));
    let mut filter = plan.filter.map(<[_]>::to_vec);
    let channel = plan.features.notify.then(UnixDatagram::pair).transpose()?;
    let grader = process::getpid();
    let mut start = || -> Result<Infallible, Failure> {
        entry.sign(process::getpid())?;
        process::setsid()?;
        confine(plan, grader)?;
        if let Some(filter) = &mut filter {
            seal(filter, channel.as_ref().map(|(_, far_end)| far_end))?;
        }
        reset_signals();
        Err(Failure::Execute(execute(plan, &args, &environment)))
    };
    let (pid, failure) =
        in_child(&mut || start().map_or_else(Failure::code, |never| match never {}))?;
    let listener = match failure.map(Failure::of_code) {
        Some(failure) => Err(failure),
        None => Ok(channel.map(|(near_end, _)| receive_fd(&near_end))),
    };
    let listener = listener.and_then(|listener| Ok(listener.transpose()?));
    if listener.is_err() {
        let _ = process::kill_process(pid, Signal::KILL);
        reap(pid)?;
    }
    Ok((pid, listener?))
}

fn confine(plan: &Plan, grader: Pid) -> io::Result<()> {
    rustix::stdio::dup2_stdin(plan.input)?;
    rustix::stdio::dup2_stdout(plan.output)?;
    rustix::stdio::dup2_stderr(plan.output)?;
    process::chdir(plan.folder)?;
    process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    if plan.control.is_some() {
        process::ioctl_tiocsctty(plan.input)?;
    }
    if plan.features.fixed_addresses {
        fix_addresses()?;
    }
    plan.features.identity.assume(plan.passkey)?;
    // Set after the change of user, which clears it.
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    if process::getppid() != Some(grader) {
        return Err(io::ErrorKind::Interrupted.into());
    }
    if let Some(ruleset) = plan.ruleset {
        // SAFETY: takes a descriptor and flags.
        check(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })?;
    }
    Ok(())
}

/// Installs the filter, and passes its listener to the grader.
fn seal(filter: &mut [sock_filter], channel: Option<&UnixDatagram>) -> io::Result<()> {
    let pid = process::getpid().as_raw_pid() as u32;
    for instruction in filter.iter_mut().filter(|it| it.k == OWN_PID) {
        instruction.k = pid;
    }
    match (install_filter(filter, channel.is_some())?, channel) {
        (Some(listener), Some(channel)) => send_fd(channel, listener.as_fd()),
        _ => Ok(()),
    }
}

fn reset_signals() {
    // SAFETY: restores default actions in the child, which has its own table of them.
    unsafe {
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, null_mut());
    }
}

fn execute(plan: &Plan, args: &[*const c_char], environment: &[*const c_char]) -> io::Error {
    let (args, environment) = (args.as_ptr(), environment.as_ptr());
    // SAFETY: the child has its own descriptor table, and both lists end with a null pointer.
    unsafe {
        let mut file = plan.file.map(|file| file.as_raw_fd());
        if file == Some(CONTROL_FD) {
            file = Some(libc::fcntl(CONTROL_FD, libc::F_DUPFD_CLOEXEC, 3));
        }
        if let Some(control) = plan.control {
            libc::dup2(control.as_raw_fd(), CONTROL_FD);
            libc::fcntl(CONTROL_FD, libc::F_SETFD, 0);
        }
        // Last, since the limit on descriptors may be below those that the grader has open.
        set_limits(plan.limits);
        let (folder, path, flags) = match file {
            Some(file) => (file, c"", libc::AT_EMPTY_PATH),
            None => (libc::AT_FDCWD, plan.path, 0),
        };
        let path = path.as_ptr();
        libc::syscall(libc::SYS_execveat, folder, path, args, environment, flags);
        if file.is_some() && io::Error::last_os_error().kind() == io::ErrorKind::NotFound {
            // An emulator opens the program again by its descriptor, which must stay open for that.
            libc::fcntl(folder, libc::F_SETFD, 0);
            libc::syscall(libc::SYS_execveat, folder, path, args, environment, flags);
        }
        if io::Error::last_os_error().raw_os_error() == Some(libc::ENOSYS) {
            // QEMU before 8 knows only the older call.
            libc::execve(plan.path.as_ptr(), args, environment);
        }
    }
    io::Error::last_os_error()
}

fn set_limits(limits: &[(Resource, u64)]) {
    for &(resource, limit) in limits {
        let (current, maximum) = (Some(limit), Some(limit));
        let _ = process::setrlimit(resource, Rlimit { current, maximum });
    }
}

fn send_fd(channel: &UnixDatagram, fd: BorrowedFd) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut rights = SendAncillaryBuffer::new(&mut space);
    let fds = [fd];
    rights.push(SendAncillaryMessage::ScmRights(&fds));
    let byte = [IoSlice::new(&[0])];
    net::sendmsg(channel, &byte, &mut rights, SendFlags::empty())?;
    Ok(())
}

fn receive_fd(channel: &UnixDatagram) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut rights = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC | RecvFlags::DONTWAIT;
    net::recvmsg(
        channel,
        &mut [IoSliceMut::new(&mut [0])],
        &mut rights,
        flags,
    )?;
    let fd = rights.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut fds) => fds.next(),
        _ => None,
    });
    fd.ok_or_else(|| io::Error::from_raw_os_error(libc::EMFILE))
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    let pointers = strings.iter().map(|string| string.as_ptr());
    pointers.chain([null()]).collect()
}
