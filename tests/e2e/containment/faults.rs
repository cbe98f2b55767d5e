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
fn a_disk_that_fills_during_a_build_or_a_run_is_exit_3() {
    let mut bench = bench();
    bench.suite(json!({}), &[("file 2", "allowed")]);
    let on_small_disk = |bench: &Bench, grader: Command| {
        let mut command = Command::new("unshare");
        let script = r#"mount -t tmpfs -o size=200k small "$TMPDIR" && exec "$@""#;
        command.args(["--map-root-user", "--mount", "sh", "-c", script, "sh"]);
        command.arg(grader.get_program()).args(grader.get_args());
        command.envs(
            grader
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        command.current_dir(bench.path(""));
        command
    };
    let trial = on_small_disk(&bench, Command::new("true"))
        .env("TMPDIR", bench.path("tmp"))
        .output();
    if !trial.is_ok_and(|trial| trial.status.success()) {
        eprintln!("not tested: this machine lets no test mount a disk of its own");
        return;
    }
    assert_is_our_fault(&bench, on_small_disk(&bench, bench.run()), "is full");
    bench.program = bench.file("student/main.cpp", "char big[1 << 20] = {1}; int main() {}");
    assert_is_our_fault(&bench, on_small_disk(&bench, bench.run()), "is full");
}

/// Fails a thread's first look at the time after it starts a program, at which Rust's library
/// panics. The new process calls `dup2` while it still shares that thread's memory. A program's CPU
/// clock is left alone, since the grader expects that to fail once the program has gone.
const SABOTEUR: &str = r#"
    #include <sys/syscall.h>
    extern "C" long syscall(long, ...);
    const int MONOTONIC = 1;
    static thread_local bool broken;
    extern "C" int dup2(int from, int to) {
        broken = true;
        return syscall(SYS_dup3, from, to, 0);
    }
    extern "C" int clock_gettime(int clock, void *time) {
        if (!broken || clock != MONOTONIC) return syscall(SYS_clock_gettime, clock, time);
        broken = false;
        return -1;
    }
"#;

#[test]
fn a_panic_is_exit_3() {
    let (bench, saboteur) = (bench(), Bench::with(SABOTEUR, &["-shared", "-fPIC"]));
    let mut command = bench.run();
    command.env("LD_PRELOAD", &saboteur.program);
    assert_is_our_fault(&bench, command, "panicked");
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

/// A compiler outside the system's folders. It runs `sabotage` if its arguments hold `stage`.
fn unreliable_compiler(bench: &Bench, stage: &str, sabotage: &str) -> PathBuf {
    let script =
        format!("#!/bin/sh\ncase \"$*\" in *'{stage}'*) {sabotage};; esac\nexec c++ \"$@\"\n");
    bench.file("tools/bin/c++-unreliable", script)
}

#[test]
fn a_build_that_is_killed_at_any_stage_gives_no_grade_and_is_not_kept() {
    let mut bench = Bench::empty();
    bench.program = bench.file(
        "student/main.c",
        "#include <stdio.h>\nint main() { getchar(); puts(\"ok\"); }",
    );
    bench.suite(json!({}), &[("go", "ok")]);
    // The driver starts each of its programs through this one, which dies in place of `$victim`.
    bench.file(
        "tools/bin/killer",
        "#!/bin/sh\nvictim=$1; shift\ncase $1 in *$victim) kill -KILL $$;; esac\nexec \"$@\"\n",
    );
    let kill = |victim| {
        format!(
            "exec c++ -wrapper {},{victim} \"$@\"",
            bench.path("tools/bin/killer").display()
        )
    };
    for (stage, sabotage) in [
        ("-c main.c", "kill -KILL $$".to_owned()),
        ("-c main.c", kill("cc1")),
        ("-o program", kill("collect2")),
        ("-o program", "kill -TERM $$".to_owned()),
    ] {
        // Only the sabotage depends on this file, so the cache's keys are the same without it.
        let switch = bench.file("tools/lib/broken", "");
        let sabotage = format!("if [ -e {} ]; then {sabotage}; fi", switch.display());
        let compiler = unreliable_compiler(&bench, stage, &sabotage);
        let command = || {
            let mut command = bench.run();
            command.env("CXX", &compiler);
            command
        };
        assert_is_our_fault(&bench, command(), "in each of 3 tries");
        fs::remove_file(switch).unwrap();
        command().output().unwrap().assert().code(0);
    }
}

#[test]
fn a_low_ulimit_gives_the_right_grade_or_none() {
    let mut bench = Bench::empty();
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        int main() {
            char deep[4 << 20];
            memset(deep, getchar(), sizeof deep);
            memset(malloc(300 << 20), 1, 1);
            FILE *file = fopen("large", "w");
            fseek(file, 4 << 20, SEEK_SET), fputc(1, file), fclose(file);
            puts("ok");
        }"#;
    bench.program = bench.file("student/main.c", source);
    bench.suite(json!({}), &[("go", "ok")]);
    for (resource, limit, cause) in [
        (Resource::Data, 4 << 20, "ulimit -d"),
        (Resource::Data, 200 << 20, "ulimit -d"),
        (Resource::As, 250 << 20, "ulimit -v"),
        (Resource::Stack, 2 << 20, "ulimit -s"),
        (Resource::Fsize, 1 << 20, "ulimit -f"),
        (Resource::Nofile, 100, "ulimit -n"),
    ] {
        let mut command = bench.run();
        command.args(["--jobs", "1"]);
        assert_is_our_fault(&bench, limited(command, resource, limit), cause);
    }
    let mut command = bench.run();
    let soft = Rlimit {
        current: Some(250 << 20),
        maximum: None,
    };
    // SAFETY: `setrlimit` is async-signal-safe.
    unsafe { command.pre_exec(move || Ok(setrlimit(Resource::As, soft)?)) };
    command
        .args(["--jobs", "1"])
        .output()
        .unwrap()
        .assert()
        .code(0);
}
