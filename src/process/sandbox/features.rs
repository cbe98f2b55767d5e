//! What this machine's kernel offers, found by trying it.

use std::io;

use super::identity::{self, Identity};
use crate::error::{Context, Error, Result};
use crate::process::kernel::{bpf, clone};

/// Names features to do without, separated by commas.
const DISABLE: &str = "GRADER_DISABLE";
const SWITCHES: [&str; 8] = [
    "landlock",
    "landlock-signals",
    "seccomp",
    "seccomp-notify",
    "drop-root",
    "inspection",
    "pidfd",
    "fork-server",
];
const LANDLOCK_VERSION: libc::c_uint = 1;

#[derive(Debug, Clone)]
pub struct Features {
    /// The version of Landlock's interface, or 0.
    pub landlock: u32,
    pub seccomp: bool,
    pub notify: bool,
    pub pidfd: bool,
    /// Runs may be copies of a program that was loaded once. Needs `notify` too.
    pub fork_server: bool,
    pub fixed_addresses: bool,
    pub identity: Identity,
    /// `/proc` says what a process is blocked on.
    pub shows_calls: bool,
}

/// One line of `grader doctor`.
#[derive(Debug, Clone)]
pub struct Check {
    pub name: &'static str,
    pub present: bool,
    /// Part of the sandbox, and not only an aid.
    pub protects: bool,
    /// What it does for the grader.
    pub purpose: &'static str,
    /// What happens without it. A sentence.
    pub loss: &'static str,
    pub remedy: &'static str,
}

impl Features {
    pub fn detect() -> Result<Self> {
        let disabled = disabled()?;
        let wanted = |name: &str| !disabled.iter().any(|off| off == name);
        let works = |trial: &dyn Fn() -> io::Result<()>| {
            clone::succeeds_in_child(trial).or_machine("start a process")
        };
        let allow_all = bpf::compile(&Default::default(), 1024);
        let filters = |listen| works(&|| clone::install_filter(&allow_all, listen).map(drop));
        let seccomp = wanted("seccomp") && filters(false)?;
        let identity = if !rustix::process::geteuid().is_root() {
            Identity::User
        } else if wanted("drop-root") && works(&|| Identity::Nobody.assume(None))? {
            Identity::Nobody
        } else {
            Identity::Root
        };
        Ok(Self {
            landlock: match (wanted("landlock"), wanted("landlock-signals")) {
                (false, _) => 0,
                (true, false) => landlock_version().min(5),
                (true, true) => landlock_version(),
            },
            seccomp,
            // Letting a watched call proceed came a little after watching it.
            notify: seccomp && wanted("seccomp-notify") && kernel() >= (5, 5) && filters(true)?,
            pidfd: wanted("pidfd"),
            fork_server: wanted("fork-server"),
            fixed_addresses: works(&clone::fix_addresses)?,
            identity,
            shows_calls: wanted("inspection") && identity::may_inspect_children(),
        })
    }

    pub fn landlock_governs_truncation(&self) -> bool {
        self.landlock >= 3
    }

    pub fn landlock_scopes_signals(&self) -> bool {
        self.landlock >= 6
    }

    pub fn checks(&self) -> Vec<Check> {
        vec![
            Check {
                name: "Landlock",
                present: self.landlock > 0,
                protects: true,
                purpose: "keeps programs away from your files",
                loss: "Landlock is not available, so programs could read and change files outside their own folder.",
                remedy: "Use Linux 5.13 or later, with landlock in the lsm= boot option. In a container, use Docker 23 or later.",
            },
            Check {
                name: "seccomp",
                present: self.seccomp,
                protects: true,
                purpose: "keeps programs off the network and away from other processes",
                loss: "seccomp is not available, so programs could use the network and disturb other processes.",
                remedy: "Use a kernel built with CONFIG_SECCOMP_FILTER, and no emulator such as qemu-user or Rosetta.",
            },
            Check {
                name: "seccomp notification",
                present: self.notify,
                protects: true,
                purpose: "counts a program's processes, and tells at once when it reads",
                loss: "seccomp notification is not available, so the limit on processes is loose and grading is slower.",
                remedy: "Use Linux 5.5 or later, outside any sandbox that uses seccomp notification itself.",
            },
            Check {
                name: "ordinary user",
                present: self.identity != Identity::Root,
                protects: true,
                purpose: "programs do not run as root",
                loss: "The grader cannot switch to another user, so programs run as root, without its capabilities.",
                remedy: "Run the grader as an ordinary user, or give it CAP_SETUID and CAP_SETGID and a user 65534.",
            },
            Check {
                name: "process inspection",
                present: self.shows_calls,
                protects: false,
                purpose: "shows what a program is blocked on",
                loss: "Hangs take seconds to find, and programs that wait in poll or select are graded slowly.",
                remedy: "Set the sysctl kernel.yama.ptrace_scope to 1.",
            },
            Check {
                name: "fixed addresses",
                present: self.fixed_addresses,
                protects: false,
                purpose: "makes reads outside an array repeat",
                loss: "A program that reads outside its arrays may behave differently from run to run.",
                remedy: "Allow personality(ADDR_NO_RANDOMIZE) in the container's seccomp profile.",
            },
        ]
    }
}

fn disabled() -> Result<Vec<String>> {
    let list = std::env::var_os(DISABLE).unwrap_or_default();
    let list = list.to_string_lossy();
    let names = list
        .split(',')
        .map(str::trim)
        .filter(|name| !name.is_empty());
    names
        .map(|name| match SWITCHES.contains(&name) {
            true => Ok(name.to_owned()),
            false => Err(Error::Usage(format!(
                "{DISABLE} names {name:?}, which is not one of {}",
                SWITCHES.join(", ")
            ))),
        })
        .collect()
}

fn landlock_version() -> u32 {
    let call = libc::SYS_landlock_create_ruleset;
    // SAFETY: with this flag the call reads no memory and only returns a number.
    let version = unsafe { libc::syscall(call, 0usize, 0usize, LANDLOCK_VERSION) };
    version.try_into().unwrap_or(0)
}

fn kernel() -> (u32, u32) {
    let system = rustix::system::uname();
    let release = system.release().to_string_lossy();
    let mut numbers = release
        .split(['.', '-'])
        .map(|part| part.parse().unwrap_or(0));
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}
