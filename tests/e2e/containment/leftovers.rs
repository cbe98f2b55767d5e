//! No process and no file outlives the grader, however it ends.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::*;

const NOTHING: [PathBuf; 0] = [];

impl Bench {
    /// The program's processes, and the grader's own.
    fn processes(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir("/proc").unwrap().flatten();
        let is_ours = |process: &PathBuf| {
            let folder = fs::read_link(process.join("cwd"));
            folder.is_ok_and(|folder| folder.starts_with(self.folder.path()))
        };
        entries.map(|it| it.path()).filter(is_ours).collect()
    }

    fn start_lingering(&self) -> Child {
        self.suite(json!({ "cpu_seconds": 50 }), &[("linger on", "allowed")]);
        let mut command = self.run();
        // Test runners may ignore SIGINT, which the grader would respect.
        // SAFETY: `signal` is async-signal-safe.
        unsafe { command.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL))) };
        let command = command
            .args(["--output", "report.txt"])
            .stdout(Stdio::null());
        let grader = command.spawn().unwrap();
        eventually(|| {
            self.temporary_files()
                .iter()
                .any(|it| it.ends_with("lingering"))
        });
        assert!(self.processes().len() >= 2);
        grader
    }
}

fn eventually(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed() < Duration::from_secs(30),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn nothing_is_left_after_a_program_that_tries_setsid() {
    let mut bench = Bench::new();
    for (disabled, unprivileged) in [("", false), ("", true), ("seccomp", true)] {
        (bench.disabled, bench.unprivileged) = (disabled, unprivileged);
        bench.assert_answers(json!({}), &[("litter now", "allowed")]);
        assert_eq!(bench.processes(), NOTHING, "{disabled}");
        assert_eq!(bench.temporary_files(), NOTHING);
    }
}

#[test]
fn an_interrupted_grader_cleans_up_and_writes_no_report() {
    let bench = Bench::new();
    for signal in [Signal::INT, Signal::TERM] {
        let mut grader = bench.start_lingering();
        kill_process(Pid::from_child(&grader), signal).unwrap();
        assert_eq!(grader.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(bench.temporary_files(), NOTHING);
        assert!(!bench.path("report.txt").exists());
        eventually(|| bench.processes().is_empty());
    }
}

#[test]
fn programs_die_with_a_killed_grader() {
    let mut bench = Bench::new();
    for unprivileged in [false, true] {
        bench.unprivileged = unprivileged;
        let mut grader = bench.start_lingering();
        grader.kill().unwrap();
        grader.wait().unwrap();
        eventually(|| bench.processes().is_empty() && bench.temporary_files().is_empty());
    }
}
