//! Knowing when a program waits, however it does so.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

const READERS: &str = r#"
    void raw(bool on, int least) {
        termios t; tcgetattr(0, &t);
        if (on) t.c_lflag &= ~(ICANON | ECHO); else t.c_lflag |= ICANON | ECHO;
        t.c_cc[VMIN] = least; tcsetattr(0, TCSANOW, &t);
    }
    bool ready(timeval *wait) { fd_set s; FD_ZERO(&s); FD_SET(0, &s); return select(1, &s, 0, 0, wait); }
    int main(int, char **argv) {
        FILE *in = IS("tty") ? fopen("/dev/tty", "r") : IS("dup") ? fdopen(dup(0), "r") : stdin;
        for (int turn = 0; turn < 2; turn++) {
            printf("ask %d\n", isatty(0) && isatty(1));
            pollfd p = {0, POLLIN}; epoll_event e = {EPOLLIN}; timeval zero = {}; int n = 0;
            if (IS("poll")) poll(&p, 1, -1);
            if (IS("timed-poll")) while (!poll(&p, 1, 50));
            if (IS("select")) ready(0);
            if (IS("kbhit")) while (!ready(&zero)) usleep(100);
            if (IS("fionread")) while (!n) ioctl(0, FIONREAD, &n);
            if (IS("epoll")) { n = epoll_create(1); epoll_ctl(n, EPOLL_CTL_ADD, 0, &e); epoll_wait(n, &e, 1, -1); }
            if (IS("shell")) { system("read x; echo got $x"); continue; }
            if (IS("getch") || IS("no-wait")) {
                memset(line, 0, 99);
                do { raw(true, IS("getch")); while (read(0, line + n, 1) < 1); raw(false, 1); } while (line[n++] != '\n');
            } else fgets(line, sizeof line, in);
            fprintf(stderr, "got %s", line);
        }
    }
"#;

fn assert_takes_turns(host: &Host, program: &Program, launch: &Launch) {
    let (turns, ending) = converse(host, program, launch, &["a", "b"]);
    let context = format!("{launch:?} with {:?}", host.sandbox.features);
    assert_eq!(turns, ["ask 1\n", "got a\nask 1\n", "got b\n"], "{context}");
    assert_eq!(ending, Some(Ending::Exited(0)), "{context}");
}

#[test]
fn every_way_of_blocking_on_the_terminal_is_a_wait() {
    let built = build(READERS, &[]);
    #[rustfmt::skip]
    let ways = ["plain", "tty", "dup", "poll", "timed-poll", "select", "epoll", "shell", "getch"];
    for host in hosts() {
        for way in ways {
            assert_takes_turns(&host, &built.program, &mode(way));
        }
    }
}

#[test]
fn waits_are_found_even_where_proc_shows_no_calls() {
    let (built, host) = (build(READERS, &[]), without(|it| it.shows_calls = false));
    for way in ["tty", "poll", "shell"] {
        assert_takes_turns(&host, &built.program, &mode(way));
    }
}

#[test]
fn looking_for_a_key_again_and_again_is_a_wait() {
    let (built, host) = (build(READERS, &[]), host());
    for way in ["kbhit", "fionread", "no-wait"] {
        assert_takes_turns(&host, &built.program, &mode(way));
    }
}

#[test]
fn scripts_take_turns_even_through_a_pipeline() {
    let shell = "for i in 1 2; do echo ask 1; read x; echo got $x >> /dev/stdout; done";
    let piped = "for i in 1 2; do echo ask 1; read x; echo got $x; done | cat | cat";
    let python = "import time\nfor _ in 1, 2: time.sleep(99); print('got', input('ask 1\\n'))";
    for host in hosts() {
        for (name, script) in [("bash", shell), ("sh", piped), ("python3", python)] {
            assert_takes_turns(&host, &installed(name, &["-c", script]), &Launch::default());
        }
    }
}

#[test]
fn reading_a_file_as_standard_input_is_not_a_wait() {
    let source = r#"int main() { freopen("in", "r", stdin); puts(fgets(line, 9, stdin)); }"#;
    let launch = Launch {
        files: vec![("in".into(), b"filed".to_vec())],
        ..Launch::default()
    };
    let (turns, ending) = converse(&host(), &build(source, &[]).program, &launch, &[]);
    assert_eq!((&*turns[0], ending), ("filed\n", Some(Ending::Exited(0))));
}

#[test]
fn any_line_arrives_whole_and_comes_back_unchanged() {
    for host in hosts() {
        let program = installed("cat", &[]);
        let launcher = host.launcher(&program, &Limits::default()).unwrap();
        let session = std::cell::RefCell::new(launcher.start(&Launch::default()).unwrap().0);
        let config = Config {
            cases: 24,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let lines = ("[\\x00-\\x7fé\u{ff}\u{10ffff}]{0,200}", 1..500usize);
        let echoes = |(piece, times): (String, usize)| {
            let line = piece.repeat(times);
            let reply = session.borrow_mut().send(&line, &[]).unwrap();
            prop_assert!(reply.ending.is_none() && text(&reply) == line + "\n");
            Ok(())
        };
        TestRunner::new(config).run(&lines, echoes).unwrap();
    }
}

#[test]
fn closed_input_stays_closed() {
    let built = build(
        r#"int main(int, char **argv) {
            if (IS("thrice")) for (int i = 0; i < 3; i++) printf("%zd", read(0, line, 9));
            else for (int i = 0; i < 100000; i++) read(0, line, 9);
        }"#,
        &[],
    );
    for host in hosts() {
        let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
        let close = |name| {
            launcher
                .start(&mode(name))
                .unwrap()
                .0
                .close_input()
                .unwrap()
        };
        let reply = close("thrice");
        assert_eq!(
            (&*text(&reply), reply.ending),
            ("000", Some(Ending::Exited(0)))
        );
        assert_eq!(close("on and on").ending, Some(Ending::Spun));
    }
}
