//! The grade is the same on a lesser machine and on a busy one.

use std::process::Stdio;

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

use super::*;
use crate::support::in_project;

/// Draws, sleeps, prints more than a terminal holds, and then does what it is told.
const DICE: &str = r#"
    #include <cstdio>
    #include <cstdlib>
    #include <ctime>
    #include <unistd.h>
    int main() {
        alarm(60);
        srand(time(nullptr));
        for (int lines; printf("Lines? "), scanf("%d", &lines) == 1;) {
            if (lines == -1) abort();
            if (lines == -2) pause();
            for (volatile int i = 0; i < 5000000; i = i + 1) {}
            for (int i = 0; i < lines; i++) sleep(1), printf("%d at %ld\n", rand(), time(nullptr));
        }
    }
"#;

fn dice() -> Bench {
    let bench = Bench::with(DICE, &[]);
    let dialogues = [
        ("3", "at"),
        ("2000", "at"),
        ("5", "never"),
        ("-1", "at"),
        ("-2", "at"),
    ];
    bench.suite(json!({ "cpu_seconds": 0.5 }), &dialogues);
    bench
}

fn without_stats(mut graded: Graded) -> Value {
    graded.report["stats"].take();
    graded.report
}

#[test]
fn each_fallback_gives_the_same_grade_and_is_named_in_the_report() {
    let mut bench = dice();
    let full = bench.grade();
    assert_eq!(full.with_status("pass"), ["item0", "item1"]);
    let mut switches = vec![
        ("landlock", "Landlock is not available"),
        ("seccomp", "seccomp is not available"),
        ("seccomp-notify", "seccomp notification is not available"),
        ("landlock,seccomp,pidfd", "seccomp is not available"),
    ];
    switches.extend(is_root().then_some(("drop-root", "run as root")));
    for (disabled, note) in switches {
        bench.disabled = disabled;
        let lesser = bench.grade();
        assert_eq!(lesser.report["items"], full.report["items"], "{disabled}");
        assert!(lesser.messages().contains(note), "{}", lesser.messages());
        let required = bench.run().args(["--sandbox", "require"]).output().unwrap();
        required
            .assert()
            .code(3)
            .stdout("")
            .stderr(contains("grader doctor"));
    }
}

#[test]
fn doctor_says_what_is_missing_and_how_to_get_it() {
    let mut bench = Bench::empty();
    let doctor = |bench: &Bench| bench.grader().arg("doctor").output().unwrap().assert();
    doctor(&bench)
        .success()
        .stdout(contains("ok       C++ compiler"));
    bench.disabled = "landlock";
    let mut command = bench.grader();
    command
        .args(["doctor", "--sandbox", "require"])
        .env("CXX", "no-such-compiler");
    let page = command.output().unwrap().assert().code(3);
    let page = page
        .stdout(contains("missing  Landlock"))
        .stdout(contains("Linux 5.13"));
    page.stdout(contains("missing  C++ compiler"))
        .stdout(contains("Install g++"));
    bench.disabled = "landlok";
    doctor(&bench).code(2).stderr(contains("landlok"));
}

fn assert_sixteen_agree_with_one(bench: &Bench, suite: &str, flags: &[&str]) {
    let start = || {
        let mut command = bench.run_suite(suite);
        command.args(["--format", "json"]).args(flags);
        command.stdout(Stdio::piped()).spawn().unwrap()
    };
    let finish =
        |grader: std::process::Child| without_stats(graded(grader.wait_with_output().unwrap()));
    let alone = finish(start());
    assert!(alone["score"].as_f64() > Some(0.0), "{alone:#}");
    let crowd: Vec<_> = (0..16).map(|_| start()).collect();
    for report in crowd.into_iter().map(finish).collect::<Vec<_>>() {
        assert_eq!(report, alone);
    }
}

#[test]
fn sixteen_graders_at_once_give_the_report_that_one_gives_alone() {
    assert_sixteen_agree_with_one(&dice(), "./suite", &[]);
}

#[test]
fn sixteen_graders_at_once_agree_on_a_game() {
    let mut bench = Bench::empty();
    let files = fs::read_dir(in_project("examples/connectn/buggy")).unwrap();
    let files = files.map(|entry| entry.unwrap().path());
    let sources = files.filter(|path| path.extension().is_some_and(|it| it == "cpp"));
    bench.program = bench.path("buggy");
    let mut compiler = Command::new("c++");
    compiler
        .args(sources)
        .arg("-o")
        .arg(&bench.program)
        .assert()
        .success();
    assert_sixteen_agree_with_one(&bench, "connectn", &["--case", "bottom-row"]);
}

#[test]
fn a_game_gets_the_same_report_from_copies_as_from_fresh_starts() {
    let mut bench = Bench::empty();
    bench.program = in_project("examples/othello/buggy");
    let report = |bench: &Bench| {
        without_stats(graded(
            bench
                .run_suite("othello")
                .args(["--format=json", "--no-hints"])
                .output()
                .unwrap(),
        ))
    };
    let copied = report(&bench);
    assert!(copied["score"].as_f64() > Some(0.0), "{copied:#}");
    bench.disabled = "fork-server";
    assert_eq!(report(&bench), copied);
}

#[test]
fn a_compiler_that_brings_its_own_library_grades_alike_and_doctor_tries_it() {
    let mut bench = Bench::empty();
    // Stands for a newer libstdc++: programs need it, and only this installation has it.
    let library = bench.file("tools/lib/libnewer.so", "");
    let flags = ["-shared", "-fPIC", "-Wl,-soname,libnewer.so"];
    fs::rename(
        compile(&bench.path("tools"), "int newer;", &flags),
        &library,
    )
    .unwrap();
    let compiler = |answer: &Path| {
        let script = format!(
            "#!/bin/sh\ncase $1 in -print-file-name=*) exec echo {};; -pthread) set -- \"$@\" -Wl,--no-as-needed {};; esac\nexec c++ \"$@\"\n",
            answer.display(),
            library.display()
        );
        bench.file("tools/bin/newer-c++", script)
    };
    let doctor = |compiler: PathBuf| {
        bench
            .grader()
            .arg("doctor")
            .env("CXX", compiler)
            .output()
            .unwrap()
            .assert()
    };
    doctor(compiler("unknown".as_ref()))
        .stdout(contains("missing  C++ compiler"))
        .stdout(contains("libnewer.so"));
    let compiler = compiler(&library);
    bench.program = bench.file(
        "student/main.c",
        "#include <stdio.h>\nint main() { getchar(); puts(\"ok\"); }",
    );
    bench.suite(json!({}), &[("go", "ok")]);
    bench
        .run()
        .env("CXX", compiler)
        .output()
        .unwrap()
        .assert()
        .code(0);
}

/// The kernel hands a marked executable to an interpreter, as it does a foreign one to an emulator.
#[test]
fn a_program_starts_under_emulation() {
    let bench = Bench::new();
    bench.suite(json!({}), &[("write notes", "allowed")]);
    let mut bytes = fs::read(&bench.program).unwrap();
    // In the header's flags, which no loader reads.
    bytes[48..52].copy_from_slice(b"mark");
    fs::write(&bench.program, bytes).unwrap();
    let formats = bench.file("formats/keep", "").with_file_name("");
    let script = r#"mount -t binfmt_misc none "$0" &&
        echo ":marked:M:48:mark::$(echo /lib*/ld-linux-*.so.? | cut -d ' ' -f 1):F" > "$0/register" && exec "$@""#;
    let emulated = |grader: Command| {
        let mut command = Command::new("unshare");
        command
            .args(["--map-root-user", "--mount", "sh", "-c", script])
            .arg(&formats);
        command.arg(grader.get_program()).args(grader.get_args());
        command.current_dir(bench.path("")).output()
    };
    if !emulated(Command::new("true")).is_ok_and(|trial| trial.status.success()) {
        eprintln!("not tested: this machine lets no test have binary formats of its own");
        return;
    }
    emulated(bench.run()).unwrap().assert().code(0);
}
