//! The driver, tried on small real programs.

mod copies;
mod endings;
mod interference;
mod preload;
mod waiting;

use std::path::Path;
use std::process::Command;

use super::sandbox::Sandbox;
use super::sandbox::features::Features;
use super::*;

const PRELUDE: &str = "
    #include <fcntl.h>
    #include <poll.h>
    #include <signal.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <termios.h>
    #include <time.h>
    #include <unistd.h>
    #include <sys/epoll.h>
    #include <sys/ioctl.h>
    #include <sys/wait.h>
    #define IS(name) (!strcmp(argv[1], name))
    char line[100000];
";

struct Built {
    program: Program,
    _folder: tempfile::TempDir,
}

fn build(source: &str, flags: &[&str]) -> Built {
    let folder = tempfile::tempdir().unwrap();
    let (file, executable) = (folder.path().join("a.cpp"), folder.path().join("a"));
    std::fs::write(&file, format!("{PRELUDE}{source}")).unwrap();
    let mut compiler = Command::new("c++");
    compiler
        .arg(&file)
        .args(["-w", "-o"])
        .arg(&executable)
        .args(flags);
    assert!(compiler.status().unwrap().success());
    Built {
        program: Program {
            executable,
            ..Program::default()
        },
        _folder: folder,
    }
}

fn installed(name: &str, args: &[&str]) -> Program {
    Program {
        executable: name.into(),
        args: args.iter().map(Into::into).collect(),
        ..Program::default()
    }
}

fn host() -> Host {
    Host::new(SandboxPolicy::Auto).unwrap()
}

fn without(disable: fn(&mut Features)) -> Host {
    let full = host();
    let mut features = full.sandbox.features.clone();
    disable(&mut features);
    let sandbox = Sandbox::with_features(full.sandbox.janitor, features).unwrap();
    Host { sandbox }
}

/// This machine as it is, and as it would be without each way of hearing from the kernel.
fn hosts() -> [Host; 3] {
    [
        host(),
        without(|it| it.notify = false),
        without(|it| (it.notify, it.seccomp, it.pidfd, it.landlock) = (false, false, false, 0)),
    ]
}

fn mode(name: &str) -> Launch {
    Launch {
        args: vec![name.into()],
        ..Launch::default()
    }
}

fn text(reply: &Reply) -> String {
    String::from_utf8_lossy(&reply.output).into()
}

/// The output of each turn, and how the last one ended.
fn converse(
    host: &Host,
    program: &Program,
    launch: &Launch,
    lines: &[&str],
) -> (Vec<String>, Option<Ending>) {
    let launcher = host.launcher(program, &Limits::default()).unwrap();
    let (mut session, mut reply) = launcher.start(launch).unwrap();
    let mut turns = vec![text(&reply)];
    for line in lines {
        reply = session.send(line, &[]).unwrap();
        turns.push(text(&reply));
    }
    (turns, reply.ending)
}

#[test]
fn a_tool_builds_a_program_that_then_runs() {
    for host in hosts() {
        let folder = host.work_folder().unwrap();
        let source = "extern \"C\" int puts(const char *); int main() { puts(\"built\"); }";
        std::fs::write(folder.path().join("a.cpp"), source).unwrap();
        let program = installed("c++", &["a.cpp", "-o", "a"]);
        let tool = Tool {
            program,
            folder: folder.path().into(),
        };
        let built = host.run_tool(&tool).unwrap();
        let messages = String::from_utf8_lossy(&built.output);
        assert_eq!(built.ending, Ending::Exited(0), "{messages}");
        let program = installed(folder.path().join("a").to_str().unwrap(), &[]);
        let (turns, ending) = converse(&host, &program, &Launch::default(), &[]);
        assert_eq!((&*turns[0], ending), ("built\n", Some(Ending::Exited(0))));
    }
}

#[test]
fn a_file_that_cannot_run_is_a_usage_error_that_names_the_cause() {
    use std::os::unix::fs::PermissionsExt;
    let real = std::fs::read("/bin/true").unwrap();
    let mut foreign = real.clone();
    foreign[18] = 8;
    let files: [(&[u8], u32, &str); 9] = [
        (&real, 0o644, "not executable"),
        (&real[..2000], 0o755, "damaged"),
        (&foreign, 0o755, "another kind of processor"),
        (b"MZ\x90\0", 0o755, "Windows program"),
        (b"", 0o755, "empty"),
        (b"hello", 0o755, "neither"),
        (b"#!/bin/sh\r\n", 0o755, "Windows line end"),
        (b"#!/no/such/shell\n", 0o755, "/no/such/shell"),
        (b"#!/usr/bin/env no-such-shell\n", 0o755, "no-such-shell"),
    ];
    let (host, folder) = (host(), tempfile::tempdir().unwrap());
    let complaint = |path: &Path| {
        let program = installed(path.to_str().unwrap(), &[]);
        match host.launcher(&program, &Limits::default()).map(drop) {
            Err(crate::error::Error::Usage(message)) => message,
            other => panic!("{other:?}"),
        }
    };
    let path = folder.path().join("program");
    assert!(complaint(&path).contains("no such file"));
    for (contents, permissions, cause) in files {
        std::fs::write(&path, contents).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(permissions)).unwrap();
        assert!(complaint(&path).contains(cause), "{}", complaint(&path));
    }
}

#[test]
fn nothing_carries_over_from_one_run_to_the_next() {
    let built = build(
        r#"int main(int, char **argv) {
            termios t; tcgetattr(0, &t);
            printf("%d %d %d\n", access("left", F_OK), !!(t.c_lflag & ICANON), fcntl(0, F_GETFL) & O_NONBLOCK);
            if (IS("file")) fclose(fopen("left", "w"));
            t.c_lflag &= ~ICANON; tcsetattr(0, TCSANOW, &t);
            read(0, line, 1);
            fcntl(0, F_SETFL, O_NONBLOCK);
            puts("one key");
        }"#,
        &[],
    );
    let host = host();
    let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
    for name in ["plain", "plain", "file", "plain"] {
        let (mut session, reply) = launcher.start(&mode(name)).unwrap();
        assert_eq!(text(&reply), "-1 1 0\n");
        assert_eq!(text(&session.send("unread", &[]).unwrap()), "one key\n");
    }
}

#[test]
fn files_go_in_and_come_out_but_links_are_not_followed() {
    let script = "cat data/in > out; ln -s /etc/passwd link; ln -s /etc up; mkfifo pipe";
    let launch = Launch {
        files: vec![("data/in".into(), b"given".to_vec())],
        ..Launch::default()
    };
    let (host, program) = (host(), installed("sh", &["-c", script]));
    let launcher = host.launcher(&program, &Limits::default()).unwrap();
    let (session, reply) = launcher.start(&launch).unwrap();
    assert_eq!(reply.ending, Some(Ending::Exited(0)), "{}", text(&reply));
    assert_eq!(session.read_file("out").unwrap(), b"given");
    for name in ["link", "up/passwd", "pipe", "data", "../x", "/etc/passwd"] {
        assert_eq!(session.read_file(name), None, "{name}");
    }
}
