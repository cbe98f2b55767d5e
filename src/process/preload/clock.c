/* A clock that depends only on the seed and on what the program does, and sleeps that move it. */
#include "clock.h"
#include "control.h"

#include <linux/futex.h>
#include <sys/epoll.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#define ENDLESS_SLEEPS 1000000
/* Fewer readings in one turn only time something, or seed a generator. */
#define READS_OF_A_SEARCH 3
#define LONG_STEP (100 * MILLISECOND)
#define PAST_ANY_DEADLINE (600 * SECOND)

static uint64_t advance(uint64_t nanoseconds) { return control()->elapsed_ns += nanoseconds; }

/* A search that goes deeper until its time is up would never see that, at one tick for each depth. */
uint64_t hurry(void) {
    static __thread uint64_t last;
    if (!control()->hurries_searches || ++control()->clock_reads < READS_OF_A_SEARCH) {
        last = 0;
        return 0;
    }
    struct timespec used = {0, 0};
    syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &used);
    uint64_t before = last;
    last = in_nanoseconds(&used);
    return before && last > before + LONG_STEP ? PAST_ANY_DEADLINE : 0;
}

static uint64_t origin(clockid_t clock) {
    return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ? control()->epoch_ns : 0;
}

/* Threads wait on deadlines that the kernel judges by the real clock, so they must see that one. */
static struct timespec now(clockid_t clock) {
    struct timespec time = {0, 0};
    if (__libc_single_threaded) {
        uint64_t fake = origin(clock) + advance(TICK + hurry());
        time = (struct timespec){(time_t)(fake / SECOND), (long)(fake % SECOND)};
    } else {
        syscall(SYS_clock_gettime, clock, &time);
    }
    return time;
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *time) {
    *time = now(clock);
    return 0;
}

EXPORT int timespec_get(struct timespec *time, int base) {
    *time = now(CLOCK_REALTIME);
    return base;
}

EXPORT int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    (void)zone;
    struct timespec precise = now(CLOCK_REALTIME);
    *time = (struct timeval){precise.tv_sec, precise.tv_nsec / 1000};
    return 0;
}

/* Large steps, since a loop that reseeds from this repeats itself until the second changes. */
EXPORT time_t time(time_t *copy) {
    time_t seconds = (time_t)((control()->epoch_ns + advance(100 * TICK + hurry())) / SECOND);
    if (copy) {
        *copy = seconds;
    }
    return seconds;
}

EXPORT clock_t clock(void) {
    return (clock_t)(advance(TICK + hurry()) / (SECOND / CLOCKS_PER_SEC));
}

int skip(uint64_t nanoseconds) {
    static uint64_t skipped;
    advance(nanoseconds < LONGEST_SLEEP ? nanoseconds : LONGEST_SLEEP);
    if (!__libc_single_threaded) {
        /* A short real wait, or a thread that naps in the background would use up the CPU time. */
        int never_woken = 0;
        struct timespec nap = {0, (long)(nanoseconds < MILLISECOND ? nanoseconds : MILLISECOND)};
        syscall(SYS_futex, &never_woken, FUTEX_WAIT_PRIVATE, 0, &nap);
    } else if (++skipped > ENDLESS_SLEEPS) {
        /* Block, so that the grader sees a hang at once and not a spin later. */
        pause();
    }
    return 0;
}

EXPORT unsigned sleep(unsigned seconds) { return (unsigned)skip(seconds * SECOND); }
EXPORT int usleep(useconds_t microseconds) { return skip(microseconds * 1000ULL); }

EXPORT int nanosleep(const struct timespec *length, struct timespec *left) {
    (void)left;
    return skip(in_nanoseconds(length));
}

EXPORT int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                           struct timespec *left) {
    (void)left;
    uint64_t end = in_nanoseconds(time), start = 0;
    if (flags & TIMER_ABSTIME) {
        struct timespec present = now(clock);
        start = in_nanoseconds(&present);
    }
    return skip(end > start ? end - start : 0);
}

/* An event loop whose wait timed out expects the clock to have moved as far. */
EXPORT int epoll_wait(int set, struct epoll_event *events, int capacity, int milliseconds) {
    int ready = epoll_pwait(set, events, capacity, milliseconds, NULL);
    if (ready == 0 && milliseconds > 0) {
        advance((uint64_t)milliseconds * MILLISECOND);
    }
    return ready;
}
