/* What the clocks of native code and of Java code share. */
#ifndef GRADER_CLOCK_H
#define GRADER_CLOCK_H

#include <stdint.h>
#include <time.h>

#define SECOND 1000000000ULL
#define MILLISECOND 1000000ULL
/* Not round, so that the low digits vary for programs that seed from them. */
#define TICK 1001003ULL
#define LONGEST_SLEEP (86400 * SECOND)

static inline uint64_t in_nanoseconds(const struct timespec *time) {
    return (uint64_t)time->tv_sec * SECOND + (uint64_t)time->tv_nsec;
}

/* How much further than usual the clock goes at this reading. */
uint64_t hurry(void);

/* Moves the clock on in place of a sleep. */
int skip(uint64_t nanoseconds);

#endif
