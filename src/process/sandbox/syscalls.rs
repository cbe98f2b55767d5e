//! Which system calls a contained program may make, and which the grader wants to hear of.

use std::collections::BTreeMap;

use libc::*;

use super::features::Features;
use crate::process::kernel::blocked::{OUTSIDE_SIGNALS, SIGNAL_SENDERS};
use crate::process::kernel::bpf::Rule::{Allow, Fail, Notify};
use crate::process::kernel::bpf::{self, OWN_PID, Rule};
use crate::process::kernel::legacy;

/// Calls from here on (`io_uring`, `clone3`, the new mount calls) seem not to exist, and libraries
/// fall back to older ones. So a future kernel adds nothing to what a program can do.
const FIRST_RECENT: c_long = 424;
const HARMLESS_RECENT: &[c_long] = &[SYS_close_range, SYS_faccessat2, SYS_epoll_pwait2];

#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // The network, and local servers.
    SYS_socket, SYS_connect, SYS_bind,
    // Leaving the process group, by which everything is ended.
    SYS_setsid, SYS_setpgid,
    // Other processes.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp, SYS_perf_event_open,
    SYS_setpriority, SYS_ioprio_set, SYS_sched_setparam, SYS_sched_setscheduler, SYS_sched_setattr,
    SYS_migrate_pages, SYS_move_pages,
    // Things that outlive a process, or hold memory that it is not charged for.
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl,
    SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink,
    SYS_add_key, SYS_request_key, SYS_keyctl, SYS_memfd_create,
    // What Landlock does not govern.
    SYS_fchown, SYS_fchownat, SYS_truncate, SYS_open_by_handle_at,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    SYS_inotify_add_watch, SYS_fanotify_init,
    // The kernel's larger surfaces.
    SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot,
    SYS_bpf, SYS_userfaultfd, SYS_syslog, SYS_seccomp, SYS_vhangup,
];
/// Build tools need these for what they write.
const DENIED_TO_PROGRAMS: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_utimensat];

/// Enough to use a terminal, and nothing that types into one or changes it for the next run.
#[rustfmt::skip]
const IOCTLS: &[Ioctl] = &[
    TCGETS, TCSETS, TCSETSW, TCSETSF, TCGETS2, TCSETS2, TCSETSW2, TCSETSF2, TCFLSH, TCSBRK,
    TIOCGWINSZ, TIOCGPGRP, FIONBIO, FIOCLEX, FIONCLEX,
];
const NEW_NAMESPACES: c_int = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET;
const F_SETOWN_EX: c_int = 15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Runs on a terminal.
    Program,
    Tool,
}

struct Rules {
    by_number: BTreeMap<c_long, Rule>,
    /// [`Notify`], where the kernel can do that.
    watched: Rule,
    /// The same for a call that is refused unless the grader allows it.
    judged: Rule,
}

pub fn filter(features: &Features, role: Role) -> Vec<sock_filter> {
    let mut rules = Rules {
        by_number: BTreeMap::new(),
        watched: if features.notify { Notify } else { Allow },
        judged: if features.notify { Notify } else { Fail(EPERM) },
    };
    rules.contain(features);
    if !features.landlock_scopes_signals() {
        rules.allow_signals_to_itself_only();
    }
    if features.notify {
        rules.watch_signals();
    }
    rules.watch_processes();
    if role == Role::Program {
        rules.set(
            &[DENIED_TO_PROGRAMS, legacy::DENIED_TO_PROGRAMS],
            Fail(EPERM),
        );
        rules.skip_sleeps();
        rules.watch_input();
    }
    bpf::compile(&rules.by_number, FIRST_RECENT)
}

impl Rules {
    fn set(&mut self, calls: &[&[c_long]], rule: Rule) {
        for call in calls.concat() {
            self.by_number.insert(call, rule.clone());
        }
    }

    fn contain(&mut self, features: &Features) {
        self.set(&[HARMLESS_RECENT], Allow);
        self.set(&[DENIED, legacy::DENIED], Fail(EPERM));
        // It can reserve space beyond the limit on a file's size.
        self.set(&[&[SYS_fallocate]], Fail(EOPNOTSUPP));
        // A datagram socket can send to any address, even as one of a pair.
        let stream = Rule::when_masked(1, 0xf, &[SOCK_STREAM as u32], Allow, Fail(EPERM));
        self.set(&[&[SYS_socketpair]], stream);
        let itself = Rule::when(0, &[0], Allow, Fail(EPERM));
        self.set(&[&[SYS_prlimit64, SYS_sched_setaffinity]], itself);
        let known: Vec<u32> = IOCTLS.iter().map(|&request| request as u32).collect();
        let others = Rule::when(1, &known, Allow, Fail(ENOTTY));
        let ioctl = Rule::when(1, &[FIONREAD as u32], self.watched.clone(), others);
        self.set(&[&[SYS_ioctl]], ioctl);
        if !features.landlock_governs_truncation() {
            let (mask, sly) = ((O_ACCMODE | O_TRUNC) as u32, (O_RDONLY | O_TRUNC) as u32);
            let rule = |flags| Rule::when_masked(flags, mask, &[sly], Fail(EACCES), Allow);
            self.set(&[legacy::OPEN], rule(1));
            self.set(&[&[SYS_openat]], rule(2));
        }
    }

    fn allow_signals_to_itself_only(&mut self) {
        // A server's copy has an id that only the grader knows.
        let rule = Rule::when(0, &[0, OWN_PID], Allow, self.judged.clone());
        self.set(&[&SIGNAL_SENDERS.map(|(call, _)| call)], rule);
        let owners = [F_SETOWN as u32, F_SETOWN_EX as u32];
        self.set(&[&[SYS_fcntl]], Rule::when(1, &owners, Fail(EPERM), Allow));
    }

    /// So that a signal from outside can be told from the program's own.
    fn watch_signals(&mut self) {
        let signals = OUTSIDE_SIGNALS.map(|signal| signal as u32);
        for (call, argument) in SIGNAL_SENDERS {
            let others = self.by_number.remove(&call).unwrap_or(Allow);
            self.set(&[&[call]], Rule::when(argument, &signals, Notify, others));
        }
    }

    fn watch_processes(&mut self) {
        let watched = self.watched.clone();
        let (own, sibling) = (watched.clone(), self.judged.clone());
        let plain = Rule::when_masked(0, CLONE_PARENT as u32, &[0], own, sibling);
        let clone = Rule::when_masked(0, NEW_NAMESPACES as u32, &[0], plain, Fail(EPERM));
        self.set(&[&[SYS_clone]], clone);
        self.set(&[legacy::FORK], watched);
    }

    /// For programs that the preload library cannot reach.
    fn skip_sleeps(&mut self) {
        self.set(&[&[SYS_nanosleep, SYS_clock_nanosleep]], Fail(0));
    }

    fn watch_input(&mut self) {
        let watched = self.watched.clone();
        let on_stdin = |argument| Rule::when(argument, &[0], watched.clone(), Allow);
        self.set(&[&[SYS_read, SYS_readv, SYS_close]], on_stdin(0));
        self.set(&[legacy::DUP2, &[SYS_dup3]], on_stdin(1));
        let polls = [SYS_ppoll, SYS_pselect6];
        self.set(&[legacy::POLL, legacy::SELECT, &polls], watched);
    }
}
