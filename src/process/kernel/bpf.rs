//! Compiles rules about system calls into a seccomp filter.
//!
//! The kernel compiles a filter anew for every run, and tries it on every call number, so this
//! makes a short one that searches by halves.

use std::collections::BTreeMap;

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use libc::{c_long, sock_filter};

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xc000_00b7;

/// Stands for the program's process id, which is known only once it has started.
pub const OWN_PID: u32 = 0x7fff_fff1;

// Offsets in `seccomp_data`.
const NUMBER_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

#[derive(Debug, Clone, PartialEq)]
pub enum Rule {
    Allow,
    /// Returns this error, or success for 0, without making the call.
    Fail(i32),
    /// Asks the grader.
    Notify,
    /// Chooses by the low half of an argument.
    If {
        argument: u32,
        mask: u32,
        among: Vec<u32>,
        then: Box<Rule>,
        otherwise: Box<Rule>,
    },
}

impl Rule {
    pub fn when(argument: u32, among: &[u32], then: Self, otherwise: Self) -> Self {
        Self::when_masked(argument, u32::MAX, among, then, otherwise)
    }

    pub fn when_masked(
        argument: u32,
        mask: u32,
        among: &[u32],
        then: Self,
        otherwise: Self,
    ) -> Self {
        Self::If {
            argument,
            mask,
            among: among.to_vec(),
            then: Box::new(then),
            otherwise: Box::new(otherwise),
        }
    }

    fn code(&self) -> Vec<sock_filter> {
        let verdict = |action| vec![statement(BPF_RET, action)];
        match self {
            Self::Allow => verdict(libc::SECCOMP_RET_ALLOW),
            Self::Fail(errno) => verdict(libc::SECCOMP_RET_ERRNO | *errno as u32),
            Self::Notify => verdict(libc::SECCOMP_RET_USER_NOTIF),
            Self::If {
                argument,
                mask,
                among,
                then,
                otherwise,
            } => {
                let mut code = vec![load(ARGUMENTS_AT + 8 * argument)];
                if *mask != u32::MAX {
                    code.push(statement(BPF_ALU | BPF_AND, *mask));
                }
                let otherwise = otherwise.code();
                for (later, &value) in (0..among.len()).rev().zip(among) {
                    let distance = u8::try_from(later + otherwise.len()).expect("rules are short");
                    code.push(jump(BPF_JEQ, value, distance, 0));
                }
                [code, otherwise, then.code()].concat()
            }
        }
    }
}

/// Calls without a rule are allowed below `first_unknown`, and do not exist from there on.
pub fn compile(rules: &BTreeMap<c_long, Rule>, first_unknown: c_long) -> Vec<sock_filter> {
    let missing = Rule::Fail(libc::ENOSYS);
    let last = rules.keys().copied().fold(first_unknown, c_long::max) + 1;
    let mut ranges: Vec<(u32, &Rule)> = (0..=last)
        .map(|number| match rules.get(&number) {
            Some(rule) => (number as u32, rule),
            None if number < first_unknown => (number as u32, &Rule::Allow),
            None => (number as u32, &missing),
        })
        .collect();
    ranges.dedup_by_key(|(_, rule)| *rule);
    let check = vec![load(ARCHITECTURE_AT), jump(BPF_JEQ, ARCHITECTURE, 1, 0)];
    [
        check,
        missing.code(),
        vec![load(NUMBER_AT)],
        search(&ranges),
    ]
    .concat()
}

fn search(ranges: &[(u32, &Rule)]) -> Vec<sock_filter> {
    if let [(_, rule)] = ranges {
        return rule.code();
    }
    let (lower, upper) = ranges.split_at(ranges.len() / 2);
    let (boundary, lower) = (upper[0].0, search(lower));
    let branch = match u8::try_from(lower.len()) {
        Ok(distance) => vec![jump(BPF_JGE, boundary, distance, 0)],
        Err(_) => vec![
            jump(BPF_JGE, boundary, 0, 1),
            statement(BPF_JMP | BPF_JA, lower.len() as u32),
        ],
    };
    [branch, lower, search(upper)].concat()
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn statement(code: u32, k: u32) -> sock_filter {
    let (code, jt, jf) = (code as u16, 0, 0);
    sock_filter { code, jt, jf, k }
}

fn jump(test: u32, k: u32, jt: u8, jf: u8) -> sock_filter {
    let code = (BPF_JMP | test) as u16;
    sock_filter { code, jt, jf, k }
}
