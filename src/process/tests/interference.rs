//! A run that is ended from outside is played again, and never reported as the program's fault.

use rustix::process::{Pid, Signal, kill_process};

use super::*;
use crate::error::Error;

/// Gives its real id in a file, so that its output repeats.
const ADDER: &str = r#"
    #include <sys/resource.h>
    #include <sys/syscall.h>
    int main(int, char **argv) {
        FILE *file = fopen("ids", "w");
        fprintf(file, "%ld %d", syscall(SYS_getpid), getsid(0)), fclose(file);
        if (IS("varies")) printf("%ld", syscall(SYS_getpid));
        if (IS("code")) return 137;
        // The kernel sends this signal, so to the grader it comes from outside, and every time.
        sigevent event = {{}, SIGKILL, SIGEV_SIGNAL}; timer_t timer; itimerspec soon = {{}, {0, 1}};
        if (IS("doomed")) timer_create(CLOCK_MONOTONIC, &event, &timer), timer_settime(timer, 0, &soon, 0), pause();
        for (int sum = 0, more; scanf("%d", &more) == 1;) printf("%d\n", sum += more + rand());
    }
"#;

/// `which` is 0 for the run's process, and 1 for the leader of its session.
fn send_signal(session: &dyn Session, which: usize, signal: Signal) {
    let ids = String::from_utf8(session.read_file("ids").unwrap()).unwrap();
    let id = ids.split(' ').nth(which).unwrap().parse().unwrap();
    kill_process(Pid::from_raw(id).unwrap(), signal).unwrap();
}

#[test]
fn a_run_that_is_killed_is_replayed_or_else_is_the_machines_fault() {
    let built = build(ADDER, &[]);
    for host in hosts() {
        let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
        let (mut session, _) = launcher.start(&mode("plain")).unwrap();
        let blows = [(0, Signal::KILL), (0, Signal::TERM), (1, Signal::KILL)];
        for (turn, (which, signal)) in (1..).zip(blows) {
            send_signal(&*session, which, signal);
            let reply = session.send("1", &[10]).unwrap();
            assert_eq!(
                (text(&reply), reply.ending),
                (format!("{}\n", 11 * turn), None)
            );
        }

        let (mut session, _) = launcher.start(&mode("varies")).unwrap();
        send_signal(&*session, 0, Signal::KILL);
        assert!(matches!(session.send("1", &[]), Err(Error::Machine(_))));

        let ending = |name| launcher.start(&mode(name)).map(|(_, reply)| reply.ending);
        assert_eq!(ending("code").unwrap(), Some(Ending::Exited(137)));
        if host.sandbox.features.notify {
            assert!(
                matches!(ending("doomed"), Err(Error::Machine(why)) if why.contains("signal 9"))
            );
        }
    }
}

#[test]
fn a_killed_build_is_tried_again_without_what_it_left_half_done() {
    let host = host();
    let folder = host.work_folder().unwrap();
    std::fs::write(folder.path().join("tries"), "").unwrap();
    let script = "[ -s tries ] || { echo 1 > tries; touch half; kill -KILL $$; }; ls";
    let tool = Tool {
        program: installed("sh", &["-c", script]),
        folder: folder.path().into(),
    };
    let built = host.run_tool(&tool).unwrap();
    assert_eq!(
        (&built.output[..], built.ending),
        (&b"tries\n"[..], Ending::Exited(0))
    );
}

#[test]
fn a_program_whose_library_is_out_of_reach_is_the_machines_fault() {
    let library = build("int answer() { return 0; }", &["-shared", "-fPIC"]);
    let path = library.program.executable.to_str().unwrap();
    let built = build("int answer(); int main() { return answer(); }", &[path]);
    std::fs::remove_file(path).unwrap();
    let host = host();
    let launcher = host.launcher(&built.program, &Limits::default()).unwrap();
    let started = launcher.start(&Launch::default()).map(|(_, reply)| reply);
    assert!(
        matches!(&started, Err(Error::Machine(why)) if why.contains(path)),
        "{started:?}"
    );
}
