//! The kernel's limits on a process: those that the grader sets, and those that it inherits.

use rustix::process::{Resource, getrlimit};

use super::control::CONTROL_FD;
use crate::error::{Error, Result};
use crate::process::sandbox::features::Features;
use crate::process::session::Limits;

const DESCRIPTORS: u64 = 256;
/// Address space beyond a program's memory: for its libraries, or for what a JVM reserves.
const SPARE_ADDRESSES: u64 = 128 << 20;
const RUNTIME_SPARE_ADDRESSES: u64 = 3 << 30;

pub struct Resources {
    pub values: Vec<(Resource, u64)>,
    /// Names a limit of the machine's that leaves a program less than it is promised.
    pub shortage: Option<String>,
}

impl Resources {
    /// A program that is not `plain` maps far more than it uses, as runtimes and sanitizers do, so
    /// only its resident size is judged.
    pub fn new(features: &Features, limits: &Limits, plain: bool) -> Result<Self> {
        let descriptors = hard_limit(Resource::Nofile);
        if descriptors <= CONTROL_FD as u64 {
            return Err(Error::Machine(format!(
                "only {descriptors} files may be open here; raise `ulimit -n` to {DESCRIPTORS}"
            )));
        }
        let (memory, stack) = (
            limits.memory_bytes(),
            limits.stack_mb.saturating_mul(1 << 20),
        );
        // This counts all threads of the user, so it has to leave room for the others.
        let threads = || threads_on_machine().saturating_add(limits.processes.saturating_add(1024));
        let wanted = [
            // One byte, unlike none, also stops a dump that is piped to a crash reporter.
            (Resource::Core, 1),
            (Resource::Fsize, limits.file_bytes()),
            (Resource::Nofile, DESCRIPTORS),
            (Resource::Stack, stack),
            (Resource::Data, if plain { memory } else { u64::MAX }),
            (
                Resource::Nproc,
                if features.notify { u64::MAX } else { threads() },
            ),
            (Resource::As, u64::MAX),
            (Resource::Cpu, u64::MAX),
        ];
        let spare = if plain {
            SPARE_ADDRESSES
        } else {
            RUNTIME_SPARE_ADDRESSES
        };
        let needed = [
            (
                Resource::As,
                memory.saturating_add(spare),
                "memory (`ulimit -v`)",
            ),
            (Resource::Data, memory, "memory (`ulimit -d`)"),
            (Resource::Stack, stack, "the stack (`ulimit -s`)"),
            (
                Resource::Fsize,
                limits.file_bytes(),
                "a file's size (`ulimit -f`)",
            ),
            (Resource::Nproc, limits.processes, "processes (`ulimit -u`)"),
        ];
        let short = needed
            .iter()
            .find(|(resource, least, _)| hard_limit(*resource) < *least);
        let within_reach =
            |(resource, limit): (_, u64)| (resource, limit.min(hard_limit(resource)));
        Ok(Self {
            values: wanted.map(within_reach).into(),
            shortage: short.map(|(.., what)| format!("this machine's limit on {what} is too low")),
        })
    }
}

fn hard_limit(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

fn threads_on_machine() -> u64 {
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let count = load.split(['/', ' ']).nth(4).and_then(|it| it.parse().ok());
    count.unwrap_or(4096)
}
