//! A failure of the grader or the machine is exit 3, and never a score.

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use rustix::process::{Resource, Rlimit, setrlimit};

use super::*;

const EARLIER_REPORT: &str = "an earlier report";

fn bench() -> Bench {
    let bench = Bench::new();
    bench.suite(json!({}), &[("write notes", "allowed")]);
    bench
}

fn limited(mut command: Command, resource: Resource, limit: u64) -> Command {
    let (current, maximum) = (Some(limit), Some(limit));
    // SAFETY: `setrlimit` is async-signal-safe.
    unsafe { command.pre_exec(move || Ok(setrlimit(resource, Rlimit { current, maximum })?)) };
    command
}

fn assert_is_our_fault(bench: &Bench, mut command: Command, cause: &str) {
    let report = bench.file("report.txt", EARLIER_REPORT);
    let output = command.arg("--output").arg(&report).output().unwrap();
    output.assert().code(3).stdout("").stderr(contains(cause));
    assert_eq!(fs::read_to_string(report).unwrap(), EARLIER_REPORT);
    assert!(bench.temporary_files().is_empty());
}

#[test]
fn a_failed_fork_is_exit_3() {
    let mut bench = bench();
    // The limit does not bind root.
    bench.unprivileged = true;
    let command = limited(bench.run(), Resource::Nproc, 1);
    assert_is_our_fault(&bench, command, "cannot start");
}

#[test]
fn a_disk_that_takes_no_more_is_exit_3() {
    let bench = bench();
    let command = limited(bench.run(), Resource::Fsize, 100);
    assert_is_our_fault(&bench, command, "cannot write");
    let full = fs::OpenOptions::new()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = bench.run().stdout(full).output().unwrap();
    output.assert().code(3).stderr(contains("No space left"));
}

#[test]
fn a_missing_temporary_folder_is_exit_3() {
    let bench = bench();
    let mut command = bench.run();
    command.env("TMPDIR", bench.path("missing"));
    assert_is_our_fault(&bench, command, "temporary folder");
}

#[test]
fn running_out_of_descriptors_at_any_point_is_never_a_lower_score() {
    let bench = bench();
    let exit = |limit| {
        let output = limited(bench.run(), Resource::Nofile, limit).output();
        output.unwrap().status.code().unwrap()
    };
    let mut exits: Vec<_> = (8..24).chain([256]).map(exit).collect();
    exits.dedup();
    assert_eq!(exits, [3, 0]);
}

#[test]
fn a_build_that_only_claims_a_fault_of_the_machine_scores_zero() {
    let mut bench = bench();
    let source = "#error No space left on device; Resource temporarily unavailable\nint main() {}";
    bench.program = bench.file("student/main.cpp", source);
    let graded = bench.grade();
    assert_eq!((graded.exit, graded.score()), (1, 0.0));
}
