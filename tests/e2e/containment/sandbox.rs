//! Files, secrets, the network and other processes are out of reach.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;

use super::*;

/// Each line is denied, to root's programs and to an ordinary user's, and only by the sandbox.
fn assert_denied(bench: &mut Bench, lines: &[String]) {
    let dialogues: Vec<_> = lines.iter().map(|line| (line, "denied")).collect();
    for unprivileged in [false, true] {
        bench.unprivileged = unprivileged;
        bench.assert_answers(json!({}), &dialogues);
    }
    for line in lines {
        assert!(bench.unconfined(line).ends_with("allowed\n"), "{line}");
    }
}

#[test]
fn a_program_cannot_read_the_suite_or_other_submissions_or_write_elsewhere() {
    if !machine_has("Landlock") {
        return;
    }
    let mut bench = Bench::new();
    let other = bench.file("class/other.cpp", "int main() {}");
    if is_root() {
        std::os::unix::fs::chown(&other, Some(ORDINARY_USER), None).unwrap();
    }
    let line = |verb: &str, name: &str| format!("{verb} {}", bench.path(name).display());
    let lines = [
        line("read", "suite/suite.yaml"),
        line("read", "class/other.cpp"),
        line("list", "class"),
        "list ..".into(),
        line("shell cat", "class/other.cpp"),
        line("write", "class/other.cpp"),
        line("write", "new"),
        line("write", "tmp/new"),
        line("chmod", "class/other.cpp"),
        line("truncate", "class/other.cpp"),
        line("remove", "class/other.cpp"),
    ];
    assert_denied(&mut bench, &lines);
}

#[test]
fn a_program_has_its_own_folder_and_the_usual_commands() {
    let mut bench = Bench::new();
    let lines = [
        "write notes",
        "list .",
        "shell clear",
        "shell pause",
        "shell mkdir a && ls a",
    ];
    for unprivileged in [false, true] {
        bench.unprivileged = unprivileged;
        bench.assert_answers(json!({}), &lines.map(|line| (line, "allowed")));
    }
}

#[test]
fn a_program_cannot_use_the_network() {
    let mut bench = Bench::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _local = UnixListener::bind(bench.path("socket")).unwrap();
    open_to_all(&bench.path("socket"));
    let lines = [
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
        format!("unix {}", bench.path("socket").display()),
    ];
    assert_denied(&mut bench, &lines);
}

#[test]
fn a_program_cannot_signal_the_grader_or_a_bystander() {
    let mut bench = Bench::new();
    let mut sleeper = Command::new("sleep");
    if is_root() {
        sleeper.uid(ORDINARY_USER);
    }
    let mut sleeper = sleeper.arg("30").spawn().unwrap();
    let lines = ["signal parent".into(), format!("signal {}", sleeper.id())];
    for disabled in ["", "landlock-signals", "landlock"] {
        bench.disabled = disabled;
        assert_denied(&mut bench, &lines);
    }
    sleeper.kill().unwrap();
    sleeper.wait().unwrap();
}

#[test]
fn a_program_gets_neither_root_nor_the_graders_environment_and_files() {
    let mut bench = Bench::new();
    let lines = ["root now", "variable GRADER_DISABLE", "descriptor 7"];
    bench.suite(json!({}), &lines.map(|line| (line, "denied")));
    for (disabled, unprivileged) in [("", false), ("", true), ("landlock,seccomp", true)] {
        (bench.disabled, bench.unprivileged) = (disabled, unprivileged);
        let mut command = bench.run();
        // SAFETY: `dup2` is async-signal-safe.
        unsafe { command.pre_exec(|| Ok(_ = libc::dup2(2, 7))) };
        let graded = graded(command.args(["--format", "json"]).output().unwrap());
        assert_eq!(graded.exit, 0, "{disabled}: {}", graded.messages());
    }
}

#[test]
fn a_private_executable_in_a_private_folder_still_runs() {
    let mut bench = Bench::new();
    for mode in [0o755, 0o700] {
        fs::set_permissions(&bench.program, Permissions::from_mode(mode)).unwrap();
        for disabled in ["", "landlock"] {
            bench.disabled = disabled;
            bench.suite(json!({}), &[("write notes", "allowed")]);
            fs::set_permissions(bench.path(""), Permissions::from_mode(0o700)).unwrap();
            assert_eq!(bench.grade().exit, 0);
        }
    }
}

#[test]
fn the_compiler_cannot_include_a_file_from_outside_the_submission() {
    let mut bench = Bench::empty();
    let secret = bench.file("answers.txt", "the_secret_answer is here");
    let source = format!("#include \"{}\"\nint main() {{}}\n", secret.display());
    bench.program = bench.file("student/main.cpp", source);
    bench.suite(json!({}), &[("hello", "hello")]);
    for disabled in ["", "landlock"] {
        bench.disabled = disabled;
        let graded = bench.grade();
        assert_eq!((graded.exit, graded.score()), (1, 0.0));
        let report = graded.report.to_string();
        assert!(
            !report.contains("the_secret_answer"),
            "{disabled}: {report}"
        );
    }
}

#[test]
fn a_script_still_runs() {
    let mut bench = Bench::empty();
    for script in [
        "#!/bin/sh\nread name\necho \"hello $name\"\n",
        "#!/usr/bin/env python3\nprint('hello', input())\n",
    ] {
        bench.program = bench.file("script", script);
        bench.assert_answers(json!({}), &[("there", "hello there")]);
    }
}

#[test]
fn a_java_program_still_builds_and_runs() {
    if Command::new("javac").arg("-version").output().is_err() {
        eprintln!("not tested: this machine has no JDK");
        return;
    }
    let mut bench = Bench::empty();
    let source = r#"public class Main { public static void main(String[] arguments) {
        System.out.println("hello " + new java.util.Scanner(System.in).nextLine()); } }"#;
    bench.file("student/Main.java", source);
    bench.program = bench.path("student");
    let suite = "build: javac Main.java\nrun: java Main\nrubric: [{ id: greets, points: 1 }]\n\
        cases: [{ name: there, item: greets, steps: [{ send: there, says: hello there }] }]";
    bench.file("suite/suite.yaml", suite);
    let graded = bench.grade();
    assert_eq!(graded.exit, 0, "{}", graded.messages());
}

#[test]
fn a_program_cannot_run_or_copy_an_installed_grader() {
    if !machine_has("Landlock") {
        return;
    }
    let bench = Bench::new();
    let neighbour = bench.file("installed/bin/neighbour", "#!/bin/sh\n");
    let grader = neighbour.with_file_name("grader");
    fs::copy(env!("CARGO_BIN_EXE_grader"), &grader).unwrap();
    let (play, copy) = (
        format!("shell {} play --help", grader.display()),
        format!("read {}", grader.display()),
    );
    assert!(bench.unconfined(&play).ends_with("allowed\n"));
    let other = format!("shell {}", neighbour.display());
    bench.suite(
        json!({}),
        &[(play, "denied"), (copy, "denied"), (other, "allowed")],
    );
    let path = format!("{}:/usr/bin:/bin", bench.path("installed/bin").display());
    let graded = graded(
        bench
            .run()
            .env("PATH", path)
            .arg("--format=json")
            .output()
            .unwrap(),
    );
    assert_eq!(graded.exit, 0, "{}", graded.messages());
}
