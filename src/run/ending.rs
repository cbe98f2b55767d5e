//! Decides whether a run broke down. An exit code alone does not say: an interpreter exits when
//! its program dies, and so does a shell.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::process::Ending;

/// How much of the end of the output is searched for a runtime's last words.
const LAST_BYTES: usize = 128 << 10;
const TRACE_LINES: usize = 14;
const LINE_CHARS: usize = 200;
/// What a shell prints when a signal has killed its child.
const SHELL_REPORTS: [(&str, i32); 6] = [
    ("Segmentation fault", libc::SIGSEGV),
    ("Floating point exception", libc::SIGFPE),
    ("Illegal instruction", libc::SIGILL),
    ("Bus error", libc::SIGBUS),
    ("Trace/breakpoint trap", libc::SIGTRAP),
    ("Aborted", libc::SIGABRT),
];

/// Any end but the program's own exit: a crash, an uncaught exception, a hang or the like.
#[derive(Debug, Clone, PartialEq)]
pub struct Breakdown {
    /// The signal, even where a shell has turned it into an exit code.
    pub ending: Ending,
    pub exception: Option<Exception>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Exception {
    /// Such as `NameError`.
    pub name: String,
    /// The innermost file and line of the program's own code.
    pub place: Option<(String, u32)>,
    /// The runtime's report, cut to a few lines.
    pub trace: String,
    /// How many bytes it takes in full, at the end of the output.
    pub length: usize,
}

/// `output` is what the program printed last. `None` if it still waits, or ended by itself.
pub fn breakdown(ending: Option<Ending>, output: &[u8]) -> Option<Breakdown> {
    let ending = ending?;
    let last = String::from_utf8_lossy(&output[output.len().saturating_sub(LAST_BYTES)..]);
    let (ending, exception) = match ending {
        Ending::Exited(code) => match (signal_behind_shell(code, &last), code) {
            (Some(signal), _) => (Ending::Crashed(signal), cpp(&last)),
            (None, 0) => (ending, Some(java(&last)?)),
            (None, _) => (ending, Some(java(&last).or_else(|| python(&last))?)),
        },
        Ending::Crashed(libc::SIGABRT) => (ending, cpp(&last)),
        Ending::Raised => (ending, java(&last).or_else(|| python(&last))),
        _ => (ending, None),
    };
    Some(Breakdown { ending, exception })
}

/// The module that Python could not import, if `output` ends with its report of that.
pub fn missing_module(output: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(output.trim_ascii_end());
    let name = text
        .lines()
        .last()?
        .strip_prefix("ModuleNotFoundError: No module named '")?;
    Some(name.split('\'').next()?.to_owned())
}

impl Breakdown {
    /// Never a plain exit, which an uncaught exception can look like.
    pub fn kind(&self) -> Ending {
        match self.ending.is_breakdown() {
            true => self.ending,
            false => Ending::Raised,
        }
    }

    /// Completes "The program ...", in a beginner's words.
    pub fn describe(&self) -> String {
        match (&self.exception, self.ending) {
            (Some(Exception { name, place, .. }), Ending::Exited(_) | Ending::Raised) => {
                match place {
                    Some((file, line)) => format!("crashed with {name}, at line {line} of {file}"),
                    None => format!("crashed with {name}"),
                }
            }
            _ => self.ending.describe(),
        }
    }
}

fn signal_behind_shell(code: i32, output: &str) -> Option<i32> {
    let ends_line = |words: &str| {
        let mut lines = output.lines();
        lines.any(|line| line.trim_end_matches(" (core dumped)").ends_with(words))
    };
    let reported = SHELL_REPORTS.into_iter().find(|&(words, signal)| {
        // A later command hides the code. "Aborted" is then too common a word to go by alone.
        let is_plain = signal != libc::SIGABRT || cpp(output).is_some();
        output.contains(words) && (code == 128 + signal || is_plain && ends_line(words))
    });
    reported.map(|(_, signal)| signal)
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a constant")
}

fn cpp(output: &str) -> Option<Exception> {
    static THROWN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^terminate called after throwing an instance of '(.+)'"));
    let trace = &output[output.rfind("terminate called")?..];
    Some(Exception {
        name: THROWN.captures(trace)?[1].to_owned(),
        place: None,
        length: trace.len(),
        trace: shortened(trace.lines().take(2)),
    })
}

fn java(output: &str) -> Option<Exception> {
    const START: &str = "Exception in thread \"main\" ";
    // The library's frames have their module in front, as in `java.base/`.
    static OWN_FRAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\n\tat [^/(\s]+\(([^:()]+):(\d+)\)"));
    let trace = &output[output.rfind(START)?..];
    let name = trace[START.len()..].split([':', '\n']).next()?;
    let frame = OWN_FRAME.captures(trace);
    trace.contains("\n\tat ").then(|| Exception {
        name: shortened(name.rsplit('.').take(1)),
        place: frame.and_then(|frame| Some((frame[1].to_owned(), frame[2].parse().ok()?))),
        trace: shortened(trace.lines().take(TRACE_LINES)),
        length: trace.len(),
    })
}

/// A syntax error has a frame, but no "Traceback" above it.
fn python(output: &str) -> Option<Exception> {
    const START: &str = "Traceback (most recent call last):";
    static FRAME: LazyLock<Regex> = LazyLock::new(|| pattern(r#"  File "(.+)", line (\d+)"#));
    static RAISED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\n([A-Za-z_][\w.<>]*)(:|\n|$)"));
    let start = output.rfind(START).or_else(|| output.find("  File \""))?;
    let trace = &output[start..];
    let frames: Vec<_> = FRAME.captures_iter(trace).collect();
    let name = RAISED.captures(&trace[frames.last()?.get(0)?.end()..])?;
    let own = frames
        .iter()
        .rfind(|frame| !frame[1].starts_with(['/', '<']));
    let lines: Vec<&str> = trace.lines().collect();
    Some(Exception {
        name: shortened(name[1].rsplit('.').take(1)),
        place: own.and_then(|frame| {
            let file = frame[1].trim_start_matches("./");
            Some((file.to_owned(), frame[2].parse().ok()?))
        }),
        trace: shortened(
            lines[lines.len().saturating_sub(TRACE_LINES)..]
                .iter()
                .copied(),
        ),
        length: trace.len(),
    })
}

fn shortened<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let cut = |line: &str| line.chars().take(LINE_CHARS).collect::<String>();
    lines.map(cut).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACEBACK: &str = "Age? Traceback (most recent call last):\n  \
        File \"./main.py\", line 9, in <module>\n    load()\n  \
        File \"./data.py\", line 2, in load\n    json.loads('')\n  \
        File \"/usr/lib/python3/json/decoder.py\", line 355, in raw_decode\n    raise\n\
        json.decoder.JSONDecodeError: Expecting value\n";

    fn told(code: i32, output: &str) -> Option<String> {
        breakdown(Some(Ending::Exited(code)), output.as_bytes()).map(|it| it.describe())
    }

    #[test]
    fn an_uncaught_exception_is_named_with_the_programs_own_line() {
        let syntax = "  File \"./main.py\", line 1\n    print(\n         ^\nSyntaxError: '(' was never closed\n";
        let java = "Exception in thread \"main\" java.util.InputMismatchException\n\
            \tat java.base/java.util.Scanner.next(Scanner.java:1594)\n\tat hw.Main.main(Main.java:4)\n";
        for (output, words) in [
            (TRACEBACK, "JSONDecodeError, at line 2 of data.py"),
            (syntax, "SyntaxError, at line 1 of main.py"),
            (java, "InputMismatchException, at line 4 of Main.java"),
        ] {
            assert_eq!(told(1, output), Some(format!("crashed with {words}")));
        }
    }

    #[test]
    fn a_shell_does_not_hide_a_crash() {
        let crashed = |signal| Some(Ending::Crashed(signal).describe());
        let thrown = "terminate called after throwing an instance of 'int'\nAborted\nbye\n";
        assert_eq!(
            told(139, "42\nSegmentation fault\n"),
            crashed(libc::SIGSEGV)
        );
        assert_eq!(
            told(0, "42Segmentation fault (core dumped)\nbye\n"),
            crashed(libc::SIGSEGV)
        );
        assert_eq!(told(134, "Aborted\n"), crashed(libc::SIGABRT));
        assert_eq!(told(0, thrown), crashed(libc::SIGABRT));
    }

    #[test]
    fn a_programs_own_exit_is_no_breakdown() {
        for (code, output) in [
            (0, TRACEBACK),
            (1, "Error: no such file\n"),
            (1, "Aborted\n"),
            (139, "bye\n"),
            (255, ""),
        ] {
            assert_eq!(told(code, output), None, "{output}");
        }
        assert_eq!(breakdown(None, TRACEBACK.as_bytes()), None);
    }
}
