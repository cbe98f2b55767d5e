//! Tells an ending that came from outside from one that a program or a build brought on itself.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::error::Error;
use crate::process::kernel::blocked::OUTSIDE_SIGNALS;
use crate::process::session::Ending;

/// How often a run or a build is tried before the grader gives up.
pub const TRIES: u32 = 3;

/// A compiler's driver, `make` or a shell, on a process of its own. A message about the student's
/// code starts with a line number, so `#error` cannot pass for one.
static LOST_PROCESS: LazyLock<Regex> = LazyLock::new(|| {
    let signal = "(Killed|Terminated|Interrupt|Hangup|Quit|CPU time limit exceeded)";
    let reports = [
        &format!("{signal} signal terminated program"),
        &format!("unable to execute command: {signal}"),
        &format!(r"terminated with signal \d+ \[{signal}\]"),
        &format!(r"\*\*\* \[.*\] {signal}$"),
        "Resource temporarily unavailable|Cannot fork",
    ];
    let pattern = format!(r"(?m)^[^\s:]+: .*({})", reports.join("|"));
    Regex::new(&pattern).expect("the pattern is valid")
});
static FAULT_IN_CODE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r":\d+: (fatal )?error: |undefined (reference|symbol)";
    Regex::new(pattern).expect("the pattern is valid")
});

#[derive(Debug, Clone, PartialEq)]
pub enum Interference {
    /// Completes "the program ...".
    Certain(String),
    /// The program may have done it itself, and did if it happens every time.
    Possible,
}

/// `signalled` says whether the run sent such a signal itself, where that is known.
pub fn in_run(ending: Ending, signalled: Option<bool>, output: &[u8]) -> Option<Interference> {
    let signal = outside_signal(ending).filter(|_| signalled != Some(true))?;
    let is_certain = match ending {
        // A program can exit with any code, so this takes the word of its shell.
        Ending::Exited(_) => output.ends_with(b"Killed\n") || output.ends_with(b"Terminated\n"),
        _ => true,
    };
    Some(match is_certain && signalled.is_some() {
        true => Interference::Certain(from_outside(signal)),
        false => Interference::Possible,
    })
}

/// Completes "the build ...".
pub fn in_build(ending: Ending, output: &str) -> Option<String> {
    let reported = || {
        LOST_PROCESS
            .find(output)
            .filter(|_| matches!(ending, Ending::Exited(1..)))
    };
    let quoted = || reported().map(|line| format!("lost a process ({})", line.as_str()));
    outside_signal(ending).map(from_outside).or_else(quoted)
}

/// Whether a failed build has a cause that no shortage explains.
pub fn blames_code(output: &str) -> bool {
    FAULT_IN_CODE.is_match(output)
}

pub fn gave_up(subject: &str, what: &str) -> Error {
    Error::Machine(format!(
        "{subject} {what} in each of {TRIES} tries; the machine may be short of memory or processes"
    ))
}

fn outside_signal(ending: Ending) -> Option<i32> {
    let signal = match ending {
        Ending::Crashed(signal) => signal,
        Ending::Stopped => libc::SIGSTOP,
        // As a shell or a JVM passes a signal on.
        Ending::Exited(code) => code - 128,
        _ => return None,
    };
    OUTSIDE_SIGNALS.contains(&signal).then_some(signal)
}

fn from_outside(signal: i32) -> String {
    format!("was ended from outside, by signal {signal},")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tools_own_words_show_a_lost_process() {
        let is_lost = |output| in_build(Ending::Exited(1), output).is_some();
        for output in [
            "g++: fatal error: Killed signal terminated program cc1plus\ncompilation terminated.",
            "collect2: fatal error: ld terminated with signal 9 [Killed]",
            "clang++: error: unable to execute command: Terminated",
            "make[1]: *** [Makefile:4: main.o] Killed\n",
            "g++: fatal error: cannot execute 'as': vfork: Resource temporarily unavailable",
            "/bin/sh: 1: Cannot fork",
        ] {
            assert!(is_lost(output), "{output}");
        }
        for output in [
            "a.cpp:1:2: error: #error g++: fatal error: Killed signal terminated program cc1plus",
            "    1 | #error g++: Resource temporarily unavailable",
            "a.cpp: In function 'void Killed()':",
            "collect2: fatal error: ld terminated with signal 11 [Segmentation fault]",
        ] {
            assert!(!is_lost(output), "{output}");
        }
    }
}
