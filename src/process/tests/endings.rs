//! Each way in which a program can end is told from the others.

use super::*;

/// Each runaway stops by itself, in case the limits fail.
const RUNAWAYS: &str = r#"
    #include <pthread.h>
    #include <sys/mman.h>
    void spin() { for (volatile long i = 0; i < 5000000000; i = i + 1); }
    int main(int, char **argv) {
        alarm(60);
        puts("started");
        int ends[2]; pipe(ends);
        if (IS("exit")) return 3;
        if (IS("segv")) *(volatile int *)0 = 1;
        if (IS("abort")) abort();
        if (IS("kill")) kill(getpid(), SIGTERM);
        if (IS("spin")) spin();
        if (IS("child-spins")) { if (!fork()) spin(); wait(0); }
        if (IS("flood")) for (int i = 0; i < 1000000; i++) puts("again and again");
        if (IS("pause")) pause();
        if (IS("pipe")) read(ends[0], line, 1);
        if (IS("deadlock")) { static pthread_mutex_t m; pthread_mutex_lock(&m); pthread_mutex_lock(&m); }
        if (IS("sleep")) for (int i = 0; i < 2000000; i++) sleep(1);
        if (IS("long-poll")) { pollfd p = {ends[0], POLLIN}; poll(&p, 1, 30000); }
        if (IS("stop")) raise(SIGSTOP);
        if (IS("alarm")) { signal(SIGALRM, [](int) {}); ualarm(200000, 0); pause(); }
        if (IS("new")) for (int i = 0; i < 1000; i++) memset(new char[1 << 20], 1, 1 << 20);
        if (IS("malloc")) for (int i = 0; i < 1000; i++) memset(malloc(1 << 20), 1, 1 << 20);
        if (IS("shared")) { memset(mmap(0, 1 << 29, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, 1 << 29); spin(); }
    }
"#;

#[test]
fn each_ending_is_named_and_earlier_output_is_kept() {
    let built = build(RUNAWAYS, &[]);
    let limits = Limits {
        cpu_seconds: 0.3,
        memory_mb: 128,
        output_kb: 64,
        ..Limits::default()
    };
    let endings = [
        ("exit", Ending::Exited(3)),
        ("segv", Ending::Crashed(libc::SIGSEGV)),
        ("abort", Ending::Crashed(libc::SIGABRT)),
        ("kill", Ending::Crashed(libc::SIGTERM)),
        ("spin", Ending::Spun),
        ("child-spins", Ending::Spun),
        ("flood", Ending::Flooded),
        ("pause", Ending::Stalled),
        ("pipe", Ending::Stalled),
        ("deadlock", Ending::Stalled),
        ("sleep", Ending::Stalled),
        ("long-poll", Ending::Stalled),
        ("stop", Ending::Stopped),
        ("alarm", Ending::Exited(0)),
        ("new", Ending::OutOfMemory),
        ("malloc", Ending::OutOfMemory),
        ("shared", Ending::OutOfMemory),
    ];
    let [full, _, bare] = hosts();
    for host in [full, bare] {
        let launcher = host.launcher(&built.program, &limits).unwrap();
        for (name, ending) in endings {
            let mut launch = mode(name);
            launch.cpu_seconds = (ending == Ending::OutOfMemory).then_some(10.0);
            let (mut session, reply) = launcher.start(&launch).unwrap();
            assert_eq!(
                reply.ending,
                Some(ending),
                "{name}, {:?}",
                host.sandbox.features
            );
            assert!(text(&reply).starts_with("started\n"), "{name}");
            if ending == Ending::Spun {
                assert!(reply.cpu_seconds > limits.cpu_seconds, "{name}");
            }
            let later = session.send("more", &[]).unwrap();
            assert_eq!((later.ending, later.output.len()), (Some(ending), 0));
        }
    }
}
