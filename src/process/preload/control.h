/* The page that the grader shares with a program. Mirrors `Page` in ../start/control.rs. */
#ifndef GRADER_CONTROL_H
#define GRADER_CONTROL_H

#include <stdbool.h>
#include <stdint.h>

#define EXPORT __attribute__((visibility("default")))
#define CALLER __builtin_return_address(0)

enum { CONTROL_FD = 199, MAX_DRAWS = 960 };

/* The order of the constructors. What comes before SERVE is done once for all runs. */
enum { PREPARE = 101, SERVE, BEGIN_RUN };

/* A place in "this exchange's draws, then the stream". */
struct cursor {
    _Atomic uint64_t calls;
    _Atomic uint64_t streamed;
};

struct control {
    uint64_t serves;
    uint64_t junk_memory;
    uint64_t hurries_searches;
    uint64_t memory_bytes;
    uint64_t fake_pid;
    uint64_t epoch_ns;
    uint64_t draw_count;
    uint64_t first_pid;
    uint64_t heap_counted;
    uint64_t out_of_memory;
    _Atomic uint64_t elapsed_ns;
    _Atomic uint64_t clock_reads;
    _Atomic uint64_t arrays_made;
    _Atomic uint64_t arrays_freed;
    struct cursor rand;
    struct cursor entropy;
    uint32_t key[8];
    uint32_t draws[MAX_DRAWS];
};

struct control *control(void);
bool is_first_process(void);
bool in_main_executable(const void *address);

#endif
