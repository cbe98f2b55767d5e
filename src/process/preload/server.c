/* Stops the program once it is loaded, and makes a copy of it for each run. See ../start/server.rs.
 *
 * The program's own constructors have not run yet, so each copy runs them for itself. */
#include "control.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* std::ios_base::Init, which sets up the standard streams the first time that one is made. */
extern void open_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void flush_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

/* As fork() does, but the copy is the grader's child. The grader holds this call between runs. */
static long copy_process(int *thread_id) {
    long flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
    /* Processors differ on which of the last two is the thread id. The other is ignored. */
    return syscall(SYS_clone, flags, NULL, NULL, thread_id, thread_id);
}

__attribute__((constructor(SERVE))) static void serve(void) {
    if (!control()->serves) {
        return;
    }
    int *thread_id;
    void *robust_list;
    size_t robust_size;
    if (prctl(PR_GET_TID_ADDRESS, &thread_id) ||
        syscall(SYS_get_robust_list, 0, &robust_list, &robust_size)) {
        _exit(1);
    }
    if (open_streams && flush_streams) {
        char object;
        open_streams(&object);
        flush_streams(&object);
    }
    unsetenv("LD_BIND_NOW");
    /* The server outlives the thread that started it, and ends when the grader stops listening. */
    prctl(PR_SET_PDEATHSIG, 0);
    /* No run may signal the server or write to its memory. */
    sigset_t all, usual;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &usual);
    int dumpable = prctl(PR_GET_DUMPABLE);
    prctl(PR_SET_DUMPABLE, 0);

    for (long copy; (copy = copy_process(thread_id));) {
        if (copy < 0) {
            _exit(1);
        }
    }
    control()->first_pid = (uint64_t)syscall(SYS_getpid);
    syscall(SYS_set_robust_list, robust_list, robust_size);
    prctl(PR_SET_DUMPABLE, dumpable);
    /* The grader hears of this call, and so learns the copy's id from the kernel. */
    syscall(SYS_read, 0, NULL, 0);
    sigprocmask(SIG_SETMASK, &usual, NULL);
}
