//! A process that outlives the grader just long enough to end its programs and remove its files.
//!
//! It waits on a socket. However the grader ends, even by `SIGKILL`, the socket closes.

use std::io::{self, Read};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::time::Duration;

use rustix::process::{self, DumpableBehavior, Pid, Resource, Signal, WaitOptions};

use super::scratch;
use crate::error::{Context, Result};
use crate::process::kernel::family;
use crate::process::kernel::shared::{Shared, Zeroable};

const RESERVED: i32 = -1;
const ENDING_SIGNALS: [i32; 4] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];

static JANITOR: OnceLock<Result<Janitor>> = OnceLock::new();

struct Register {
    closing: AtomicI32,
    /// The process group of each running program.
    groups: [AtomicI32; 4095],
}

// SAFETY: it holds only atomic integers.
unsafe impl Zeroable for Register {}

pub struct Janitor {
    root: PathBuf,
    register: Shared<Register>,
    line: UnixStream,
    pid: Pid,
}

/// A place in the register, held for as long as a program may have processes.
pub struct Entry {
    register: &'static Register,
    group: &'static AtomicI32,
}

impl Janitor {
    /// The first call makes the grader's temporary folder, inside `parent`.
    pub fn get(parent: &Path) -> Result<&'static Self> {
        static HOOKED: AtomicBool = AtomicBool::new(false);
        let janitor = JANITOR.get_or_init(|| Self::start(parent));
        if !HOOKED.swap(true, SeqCst) {
            hook_endings();
        }
        janitor.as_ref().map_err(Clone::clone)
    }

    fn start(parent: &Path) -> Result<Self> {
        prepare_grader().or_machine("prepare to run programs")?;
        let register = Shared::anonymous().or_machine("map memory")?;
        let (line, far_end) = UnixStream::pair().or_machine("make a socket pair")?;
        let making = format!("make a temporary folder in {}", parent.display());
        let root = tempfile::Builder::new()
            .prefix("grader-")
            .tempdir_in(parent);
        let root = root.or_machine(&making)?;
        // Programs may pass through, but not list each other's folders.
        std::fs::set_permissions(&root, PermissionsExt::from_mode(0o711)).or_machine(&making)?;
        // SAFETY: the child only makes system calls and allocates, which glibc allows after a fork.
        match unsafe { libc::fork() } {
            -1 => Err(io::Error::last_os_error()).or_machine("start a process"),
            0 => serve(far_end, &register, root.path()),
            pid => Ok(Self {
                root: root.keep(),
                register,
                line,
                pid: Pid::from_raw(pid).expect("a child's id is positive"),
            }),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn reserve(&'static self) -> io::Result<Entry> {
        let register = &*self.register;
        let take = |group: &&AtomicI32| group.compare_exchange(0, RESERVED, SeqCst, SeqCst).is_ok();
        let group = register.groups.iter().find(take);
        let group = group.ok_or_else(|| io::Error::other("too many programs at once"))?;
        Ok(Entry { register, group })
    }

    /// Whether `session` is the janitor's or a running program's.
    pub fn knows(&self, session: i32) -> bool {
        let starting_or_same = |group: &AtomicI32| group.load(SeqCst) == session;
        session == self.pid.as_raw_pid() || self.register.groups.iter().any(starting_or_same)
    }

    /// Never returns once the grader is being ended: what programs do then must not be judged.
    pub fn halt_if_closing(&self) {
        while self.register.closing.load(SeqCst) != 0 {
            std::thread::park();
        }
    }

    /// Has everything cleaned up, and waits for that. Safe in a signal handler.
    fn dismiss(&self) {
        self.register.closing.store(1, SeqCst);
        let _ = self.line.shutdown(std::net::Shutdown::Write);
        let _ =
            rustix::io::retry_on_intr(|| process::waitpid(Some(self.pid), WaitOptions::empty()));
    }
}

impl Entry {
    /// Called by the new process itself, so that there is no moment when it runs unregistered.
    pub fn sign(&self, pid: Pid) -> io::Result<()> {
        self.group.store(pid.as_raw_pid(), SeqCst);
        match self.register.closing.load(SeqCst) {
            0 => Ok(()),
            _ => Err(io::ErrorKind::Interrupted.into()),
        }
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.group.store(0, SeqCst);
    }
}

fn prepare_grader() -> io::Result<()> {
    // Orphans come to the grader, so that it can wait until all of a program has gone.
    let _ = process::set_child_subreaper(Some(process::getpid()));
    // Whoever started the grader may have left it ignoring its children.
    // SAFETY: restores the default action.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    // A limit on the size of its own files is then an error that it can report.
    // SAFETY: installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    let mut files = process::getrlimit(Resource::Nofile);
    files.current = files.maximum;
    let _ = process::setrlimit(Resource::Nofile, files);
    for fd in open_descriptors()?.into_iter().filter(|&fd| fd > 2) {
        // SAFETY: sets a flag, which is harmless even if the descriptor has closed.
        unsafe { libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
    // Hides the grader's environment and memory from programs of the same user.
    Ok(process::set_dumpable_behavior(
        DumpableBehavior::NotDumpable,
    )?)
}

fn open_descriptors() -> io::Result<Vec<RawFd>> {
    family::numbered_entries("/proc/self/fd")
        .map_err(|error| io::Error::other(format!("/proc must be mounted: {error}")))
}

fn hook_endings() {
    extern "C" fn at_exit() {
        if let Some(Ok(janitor)) = JANITOR.get() {
            janitor.dismiss();
        }
    }
    extern "C" fn on_signal(signal: i32) {
        at_exit();
        // SAFETY: all are async-signal-safe. The first process of a container is immune to its
        // own signals, and so reaches `_exit`.
        unsafe {
            let mut pending = std::mem::zeroed();
            libc::sigemptyset(&mut pending);
            libc::sigaddset(&mut pending, signal);
            libc::signal(signal, libc::SIG_DFL);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &pending, std::ptr::null_mut());
            libc::raise(signal);
            libc::_exit(128 + signal);
        }
    }
    // SAFETY: the handlers make only async-signal-safe calls.
    unsafe {
        libc::atexit(at_exit);
        for signal in ENDING_SIGNALS {
            // `nohup` asks for a signal to stay ignored.
            if libc::signal(signal, on_signal as *const () as usize) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

fn serve(mut line: UnixStream, register: &Register, root: &Path) -> ! {
    // Out of reach of signals sent to the grader's group, or to everything with its name.
    let _ = process::setsid();
    let _ = rustix::thread::set_name(c"janitor");
    for signal in ENDING_SIGNALS {
        // SAFETY: installs no handler.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    for fd in open_descriptors().unwrap_or_default() {
        if fd != line.as_raw_fd() {
            // SAFETY: this process never returns to the code that owns these descriptors.
            unsafe { libc::close(fd) };
        }
    }
    let _ = line.read_to_end(&mut Vec::new());
    register.closing.store(1, SeqCst);
    let groups = register.groups.iter().map(|group| group.load(SeqCst));
    for group in groups.filter(|&group| group > 0).filter_map(Pid::from_raw) {
        let _ = process::kill_process_group(group, Signal::KILL);
    }
    remove_while_in_use(root);
    // SAFETY: ends this process without running the grader's exit handlers.
    unsafe { libc::_exit(0) }
}

/// The grader's other threads, and dying programs, may still be writing.
fn remove_while_in_use(root: &Path) {
    let moved = root.with_extension("gone");
    let root = std::fs::rename(root, &moved).map_or(root, |()| &moved);
    for _ in 0..100 {
        if scratch::remove_tree(root).is_ok() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}
