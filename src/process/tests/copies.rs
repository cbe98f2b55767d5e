//! A run that is a copy of a loaded program behaves as one that was started afresh.

use super::*;

/// Its global constructor prints, draws, reads the clock, a file and the keyboard, and allocates.
const BUSY_CONSTRUCTOR: &str = r#"
    #include <iostream>
    #include <pthread.h>
    #include <sys/mman.h>
    int *shared = (int *)mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0), runs;
    struct Early {
        Early() {
            FILE *given = fopen("given", "r");
            std::cout << rand() << ' ' << time(0) << ' ' << getpid() << ' ' << +*new char[9] << ' ';
            std::cout << ++*shared << ++runs << (given ? fgetc(given) : 0) << !getenv("LD_BIND_NOW") << '?';
            std::cin >> line;
        }
    } early;
    void *wake(void *main) { return (void *)(long)pthread_kill(*(pthread_t *)main, SIGUSR1); }
    int main(int count, char **argv) {
        std::ios::sync_with_stdio(false);
        std::cout << line << count << isatty(1);
        if (!strcmp(line, "abort")) abort();
        if (!strcmp(line, "group")) kill(0, SIGTERM);
        if (!strcmp(line, "stop")) kill(0, SIGSTOP);
        if (!strcmp(line, "fork") && !fork()) pause();
        if (!strcmp(line, "thread")) {
            pthread_t self = pthread_self(), other;
            pthread_create(&other, 0, wake, &self);
            pthread_join(other, 0);
        }
    }
"#;

#[test]
fn a_copy_does_what_a_fresh_start_does_whatever_the_last_run_did() {
    let built = build(BUSY_CONSTRUCTOR, &[]);
    let play = |host: Host| {
        let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
        let lines = [
            "a", "abort", "b", "group", "c", "stop", "d", "fork", "e", "thread", "f",
        ];
        let run = |(seed, line)| {
            let launch = Launch {
                seed,
                junk_memory: seed % 2 == 1,
                args: vec!["more".into(); usize::from(seed == 9)],
                files: vec![("given".into(), b"x".to_vec()); usize::from(seed % 3 == 0)],
                ..Launch::default()
            };
            let (mut session, first) = launcher.start(&launch).unwrap();
            let last = session.send(line, &[]).unwrap();
            (
                text(&first),
                first.rand_calls,
                text(&last),
                last.ending,
                session.heap(),
            )
        };
        (0..).zip(lines).map(run).collect::<Vec<_>>()
    };
    let afresh = play(without(|it| it.fork_server = false));
    assert_eq!(
        (&*afresh[0].2, afresh[0].3),
        ("a11", Some(Ending::Exited(0)))
    );
    assert_eq!(afresh[9].3, Some(Ending::Crashed(libc::SIGUSR1)));
    assert_eq!(play(host()), afresh);
    assert_eq!(play(without(|it| it.landlock = 0)), afresh);
}

#[test]
fn a_pipe_shows_just_what_the_terminal_does() {
    let print = |question: &str| {
        let source = format!(
            r#"int main() {{
                printf("line\nheld"); fputs(" error ", stderr); fgets(line, 9, stdin);
                FILE *named = fopen("/dev/stdout", "w");
                fputs("named", named); fclose(named);
                printf("%d\nlost", {question}); abort();
            }}"#
        );
        let (built, host) = (build(&source, &[]), host());
        let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
        let (mut session, first) = launcher.start(&Launch::default()).unwrap();
        [text(&first), text(&session.send("", &[]).unwrap())]
    };
    assert_eq!(print("isatty(1)"), ["line\n error held", "named1\n"]);
    assert_eq!(print("1"), print("isatty(1)"));
}

#[test]
fn runs_share_a_server_only_where_the_program_is_plain() {
    let source = r#"int main() { printf("%d", getsid(0)); }"#;
    let host = host();
    for (flags, is_served) in [
        (&[][..], host.sandbox.features.notify),
        (&["-static"], false),
    ] {
        let built = build(source, flags);
        let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
        let session = || text(&launcher.start(&Launch::default()).unwrap().1);
        assert_eq!(session() == session(), is_served, "{flags:?}");
    }
}
