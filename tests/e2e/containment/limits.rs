//! Each limit stops a program, says so, and can be changed by a suite.

use std::process::Stdio;

use super::*;

#[test]
fn a_suite_sets_each_limit_and_a_program_is_told_which_it_met() {
    let bench = Bench::new();
    let tight = json!({ "memory_mb": 64, "processes": 8, "file_mb": 2, "output_kb": 64 });
    let excesses = [
        ("memory 100", "out of memory"),
        ("file 3", "more to its files"),
        ("print 100", "flooded"),
        ("processes 9", "denied"),
    ];
    let dialogues = excesses.map(|(line, _)| (line, "allowed"));
    bench.assert_answers(json!({}), &dialogues);
    bench.suite(tight, &dialogues);
    let graded = bench.grade();
    assert_eq!(graded.score(), 0.0);
    for (index, (line, words)) in excesses.into_iter().enumerate() {
        let item = graded.item(&format!("item{index}")).to_string();
        assert!(item.contains(words), "{line}: {item}");
    }
}

#[test]
fn the_default_limits_hold() {
    let bench = Bench::new();
    bench.assert_answers(json!({}), &[("processes 100", "denied")]);
    let lines = ["memory 600", "file 17", "files 400", "print 600"];
    bench.suite(json!({}), &lines.map(|line| (line, "allowed")));
    let graded = bench.grade();
    assert_eq!(graded.with_status("fail").len(), 4, "{}", graded.messages());
}

#[test]
fn a_global_array_over_the_limit_is_not_called_a_bad_pointer() {
    let bench = Bench::with(
        "char table[1 << 30];\nint main(int count, char **) { return table[count]; }\n",
        &[],
    );
    bench.suite(json!({}), &[("hello", "allowed")]);
    let messages = bench.grade().messages();
    assert!(messages.contains("ran out of memory"), "{messages}");
}

/// Returns the report, the CPU seconds of the grader and all its programs, and the largest size in
/// megabytes that any of them reached.
fn grade_and_measure(bench: &Bench, suite: &str) -> (Graded, i64, i64) {
    let mut command = bench.run_suite(suite);
    command.args(["--format", "json", "--jobs", "2", "--output", "report.json"]);
    let pid = command.stdout(Stdio::null()).spawn().unwrap().id();
    // SAFETY: `rusage` is plain integers, which the call fills in.
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (0, std::mem::zeroed::<libc::rusage>());
        assert!(libc::wait4(pid as i32, &mut status, 0, &mut usage) > 0);
        (status, usage)
    };
    let graded = Graded {
        report: serde_json::from_slice(&fs::read(bench.path("report.json")).unwrap()).unwrap(),
        exit: libc::WEXITSTATUS(status),
    };
    let seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
    (graded, seconds, usage.ru_maxrss / 1024)
}

#[test]
fn a_runaway_in_every_game_earns_nothing_is_told_why_and_costs_little() {
    for (verb, words, suite) in [
        ("spin", "endless loop", "connectn"),
        ("print", "flooded", "connectn"),
        ("hang", "hung", "othello"),
        ("stop", "stopped itself", "othello"),
    ] {
        let bench = Bench::with(PROBE, &[&format!("-DALWAYS=\"{verb}\"")]);
        let (graded, cpu_seconds, megabytes) = grade_and_measure(&bench, suite);
        assert_eq!((graded.exit, graded.score()), (1, 0.0), "{verb}");
        assert!(graded.messages().contains(words), "{}", graded.messages());
        assert!(
            cpu_seconds < 10 && megabytes < 100,
            "{verb}: {cpu_seconds} s, {megabytes} MB"
        );
    }
}

#[test]
fn a_program_that_spins_is_stopped_at_the_suites_limit() {
    let bench = Bench::new();
    bench.suite(json!({ "cpu_seconds": 0.1 }), &[("spin now", "allowed")]);
    let (graded, cpu_seconds, _) = grade_and_measure(&bench, "./suite");
    assert!(
        graded.messages().contains("CPU time"),
        "{}",
        graded.messages()
    );
    assert!(cpu_seconds < 2, "the default limit was used");
}
