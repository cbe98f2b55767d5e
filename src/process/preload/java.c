/* The clock that Java code reads, and seeds `Random` from. The JVM's own threads keep the real one. */
#include "clock.h"
#include "control.h"

#include <dlfcn.h>
#include <errno.h>
#include <gnu/lib-names.h>
#include <pthread.h>
#include <string.h>
#include <sys/random.h>

/* Without this flag, compiled methods read the real clock, and the two must not be mixed. */
#define CALLS_EVERY_CLOCK "-XX:DisableIntrinsic=_nanoTime,_currentTimeMillis"

static bool is_seeded;
static uint32_t start_ms;
static _Atomic uint64_t elapsed_ns;
static __thread bool has_read_the_clock;

__attribute__((constructor(BEGIN_RUN))) static void look_for_flag(int count, char **args) {
    for (int i = 1; i < count; i++) {
        is_seeded |= strcmp(args[i], CALLS_EVERY_CLOCK) == 0;
    }
    if (is_seeded) {
        getentropy(&start_ms, sizeof start_ms);
    }
}

static uint64_t read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return in_nanoseconds(&time);
}

static uint64_t java_time(clockid_t clock) {
    if (!is_seeded) {
        return read_clock(clock);
    }
    /* The runtime's background threads each read it once, at a moment that varies. */
    uint64_t step = has_read_the_clock ? TICK + hurry() : 0;
    has_read_the_clock = true;
    return control()->epoch_ns + start_ms * MILLISECOND + (elapsed_ns += step);
}

EXPORT int64_t JVM_NanoTime(void *env, void *type) {
    (void)env, (void)type;
    return (int64_t)java_time(CLOCK_MONOTONIC);
}

EXPORT int64_t JVM_CurrentTimeMillis(void *env, void *type) {
    (void)env, (void)type;
    return (int64_t)(java_time(CLOCK_REALTIME) / MILLISECOND);
}

/* Thread.sleep, from JDK 22 and before it. Inside the JVM it is a wait like any other. */
EXPORT void JVM_SleepNanos(void *env, void *thread, int64_t nanoseconds) {
    (void)env, (void)thread;
    uint64_t length = nanoseconds > 0 ? (uint64_t)nanoseconds : 0;
    elapsed_ns += length < LONGEST_SLEEP ? length : LONGEST_SLEEP;
    skip(length);
}

EXPORT void JVM_Sleep(void *env, void *thread, int64_t milliseconds) {
    int64_t longest = LONGEST_SLEEP / MILLISECOND;
    int64_t length = milliseconds < longest ? milliseconds : longest;
    JVM_SleepNanos(env, thread, length * (int64_t)MILLISECOND);
}

/* Java code whose wait timed out expects the clock to have moved as far, or it waits again. */
EXPORT int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  const struct timespec *deadline) {
    static typeof(pthread_cond_timedwait) *_Atomic real;
    if (!real) {
        /* Before glibc 2.36, RTLD_NEXT finds the oldest version, whose conditions differ. */
        real = dlsym(dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD), "pthread_cond_timedwait");
    }
    if (!has_read_the_clock) {
        return real(condition, mutex, deadline);
    }
    uint64_t start = read_clock(CLOCK_MONOTONIC);
    int result = real(condition, mutex, deadline);
    elapsed_ns += result == ETIMEDOUT ? read_clock(CLOCK_MONOTONIC) - start : 0;
    return result;
}
