//! What the preload library serves and counts.

use super::*;

fn numbers(reply: &Reply) -> Vec<u64> {
    let text = text(reply);
    text.split_whitespace()
        .map(|it| it.parse().unwrap())
        .collect()
}

#[test]
fn rand_serves_each_turns_draws_and_then_the_stream() {
    let built = build(
        r#"#include <sys/random.h>
        int main() {
            do {
                srand(time(0)); getrandom(line, 16, 0);
                for (int i = 0; i < 50; i++) printf("%d ", rand());
            } while (getchar() != EOF);
        }"#,
        &[],
    );
    let launch = Launch {
        seed: 7,
        draws: vec![5, 6],
        ..Launch::default()
    };
    let host = host();
    let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
    let (mut session, first) = launcher.start(&launch).unwrap();
    let second = session.send("", &[9]).unwrap();
    let mut stream = rand_stream(7).map(u64::from);
    for (reply, draws) in [(first, vec![5, 6]), (second, vec![9])] {
        let expected: Vec<_> = draws.into_iter().chain(&mut stream).take(50).collect();
        assert_eq!(numbers(&reply), expected);
        assert_eq!(reply.rand_calls, Some(50));
    }
}

#[test]
fn clocks_ids_devices_and_addresses_depend_on_the_seed_alone() {
    let built = build(
        r#"#include <chrono>
        #include <random>
        int main() {
            time_t start = time(0);
            sleep(1000); usleep(900000);
            while (time(0) < start + 2000);
            for (clock_t end = clock() + 100 * CLOCKS_PER_SEC; clock() < end;);
            long now = std::chrono::system_clock::now().time_since_epoch().count();
            printf("%ld %ld %d %u ", start, now, getpid(), std::random_device()());
            printf("%lu\n", (unsigned long)&start);
        }"#,
        &[],
    );
    let host = host();
    let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
    let run = |seed| {
        let (_, reply) = launcher
            .start(&Launch {
                seed,
                ..Launch::default()
            })
            .unwrap();
        assert_eq!(reply.rand_calls, Some(0));
        numbers(&reply)
    };
    let (first, again, other) = (run(1), run(1), run(2));
    let repeatable = if host.sandbox.features.fixed_addresses {
        5
    } else {
        4
    };
    assert_eq!(first[..repeatable], again[..repeatable]);
    assert!((0..4).all(|index| first[index] != other[index]));
}

#[test]
fn a_search_that_deepens_until_its_time_is_up_ends_if_it_is_hurried() {
    let source = r#"int main() {
        clock_t start = clock();
        for (long steps = 1; clock() - start < 5 * CLOCKS_PER_SEC; steps *= 2)
            for (volatile long step = 0; step < steps; step = step + 1);
    }"#;
    let (built, host) = (build(source, &[]), host());
    let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
    let ending = |hurries_searches| {
        let launch = Launch {
            hurries_searches,
            ..Launch::default()
        };
        launcher.start(&launch).unwrap().1.ending
    };
    assert_eq!(ending(true), Some(Ending::Exited(0)));
    assert_eq!(ending(false), Some(Ending::Spun));
}

#[test]
fn a_static_programs_sleeps_are_skipped_too() {
    let source =
        "int main() { timeval t = {30}; sleep(30); poll(0, 0, 30000); select(0, 0, 0, 0, &t); }";
    let (built, host) = (build(source, &["-static"]), host());
    let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
    let (_, reply) = launcher.start(&Launch::default()).unwrap();
    assert_eq!(
        (reply.ending, reply.rand_calls),
        (Some(Ending::Exited(0)), None)
    );
}

#[test]
fn console_commands_are_quiet_and_never_wait() {
    let source = r#"int main() {
        system("CLS"); system("pause"); system("color 0A"); system("pause>nul"); system("echo on");
    }"#;
    let (turns, ending) = converse(&host(), &build(source, &[]).program, &mode(""), &[]);
    assert_eq!(
        (&*turns[0], ending),
        ("\x1b[H\x1b[2Jon\n", Some(Ending::Exited(0)))
    );
    let (turns, _) = converse(
        &host(),
        &build(source, &["-static"]).program,
        &mode(""),
        &[],
    );
    assert_eq!(turns, ["on\n"]);
}

const ARRAYS: &str = r#"
    int main(int, char **argv) {
        free(memset(malloc(40), 'x', 40));
        char *first = new char[40];
        printf("%d\n", first[30]);
        static char *rows[1000];
        for (char *&row : rows) row = new char[8];
        for (int i = 3; i < 1000; i++) delete[] rows[i];
        delete rows[2]; free(rows[1]);
        sleep(1000);
        if (IS("exit")) _exit(0);
        delete[] rows[0]; delete[] first;
    }
"#;

fn heap_and_first_byte(program: &Program, launch: &Launch) -> (Option<(u64, u64)>, Vec<u64>) {
    let host = host();
    let launcher = host.launcher(program, &Limits::default()).unwrap();
    let (session, reply) = launcher.start(launch).unwrap();
    assert_eq!(reply.ending, Some(Ending::Exited(0)));
    let counts = session.heap().map(|it| (it.arrays_made, it.arrays_left));
    (counts, numbers(&reply))
}

#[test]
fn arrays_are_counted_and_filled() {
    let built = build(ARRAYS, &[]);
    let junk = Launch {
        junk_memory: true,
        ..mode("exit")
    };
    let run = |launch| heap_and_first_byte(&built.program, launch);
    assert_eq!(run(&junk), (Some((1001, 2)), vec![b'?'.into()]));
    assert_eq!(run(&mode("return")), (Some((1001, 0)), vec![0]));
}

#[test]
fn arrays_that_cannot_be_seen_are_not_counted() {
    let own = "void *operator new[](size_t n) { return malloc(n); }";
    for (extra, flag) in [("", "-static"), ("", "-static-libstdc++"), (own, "-O0")] {
        let built = build(&format!("{extra}{ARRAYS}"), &[flag]);
        assert_eq!(heap_and_first_byte(&built.program, &mode("exit")).0, None);
    }
}

#[test]
fn a_sanitized_program_is_steered_and_names_the_faulty_line() {
    let source = r#"int main() { int *a = new int[3]; return a[rand()]; }"#;
    let launch = Launch {
        draws: vec![3],
        ..Launch::default()
    };
    let built = build(source, &["-g", "-fsanitize=address,undefined"]);
    let (turns, ending) = converse(&host(), &built.program, &launch, &[]);
    assert_eq!(ending, Some(Ending::Exited(1)));
    let report = &turns[0];
    assert!(
        report.contains("heap-buffer-overflow") && report.contains("a.cpp:"),
        "{report}"
    );
}

#[cfg(target_arch = "x86_64")]
#[test]
fn frames_are_zeroed_for_a_compiler_that_cannot_do_it() {
    let source = r#"
        template <int N> long sum() { long cells[N], all; for (long cell : cells) all |= cell; return all; }
        template <int N> long calls(double x) { char cells[N]; int n; new int(getpid()); return cells[0] | cells[N - 1] | n | (x != 1.5); }
        void dirty() { memset(alloca(99999), 1, 99999); }
        #define TRY(call) dirty(), printf("%ld ", call)
        int main() {
            TRY(sum<1>()), TRY(sum<12>()), TRY(sum<20>()), TRY(sum<30>()), TRY(sum<5000>());
            TRY(calls<1>(1.5)), TRY(calls<100>(1.5)), TRY(calls<9000>(1.5));
        }"#;
    let printed = |flags| {
        converse(&host(), &build(source, flags).program, &mode(""), &[])
            .0
            .concat()
    };
    assert_eq!(
        printed(&["-pg", "-mfentry", "-fno-stack-clash-protection"][..]),
        "0 ".repeat(8)
    );
    assert_ne!(printed(&[]), "0 ".repeat(8));
}
