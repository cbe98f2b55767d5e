/* Reports the memory that a program can no longer reach when it ends. It is linked in beside
 * AddressSanitizer, whose own leak checker needs ptrace, which the sandbox refuses. */
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
void __sanitizer_symbolize_pc(void *pc, const char *format, char *text, size_t size);
size_t __asan_get_alloc_stack(void *address, void **trace, size_t size, int *thread);
void *__asan_get_current_fake_stack(void);
void *__asan_addr_is_in_fake_stack(void *stack, void *address, void **start, void **end);
void __real_exit(int code);
void __wrap_exit(int code);
extern char __executable_start, etext, __data_start, end;
extern void *__libc_stack_end;

enum { SLOTS = 1 << 20, MOST_FRAMES = 12, MOST_LEAKS = 3 };

struct block {
    uintptr_t start;
    size_t size;
    bool is_reached;
};

/* A table with linear probing, outside the memory that is searched for pointers. */
static struct block *blocks;
static size_t live, *waiting, waiting_count;
static atomic_flag busy = ATOMIC_FLAG_INIT;
static bool is_off, called_exit;

static size_t home(uintptr_t start) { return (size_t)(start * 0x9e3779b97f4a7c15U >> 44); }

static void note_allocation(const volatile void *address, size_t size) {
    while (atomic_flag_test_and_set(&busy)) {
    }
    is_off |= live == SLOTS / 2;
    if (!is_off) {
        size_t at = home((uintptr_t)address);
        while (blocks[at].start) {
            at = (at + 1) % SLOTS;
        }
        blocks[at] = (struct block){(uintptr_t)address, size, false};
        live++;
    }
    atomic_flag_clear(&busy);
}

static void note_release(const volatile void *address) {
    while (atomic_flag_test_and_set(&busy)) {
    }
    size_t hole = home((uintptr_t)address);
    while (!is_off && blocks[hole].start && blocks[hole].start != (uintptr_t)address) {
        hole = (hole + 1) % SLOTS;
    }
    if (!is_off && blocks[hole].start) {
        for (size_t at = (hole + 1) % SLOTS; blocks[at].start; at = (at + 1) % SLOTS) {
            if ((at - home(blocks[at].start)) % SLOTS >= (at - hole) % SLOTS) {
                blocks[hole] = blocks[at];
                hole = at;
            }
        }
        blocks[hole].start = 0;
        live--;
    }
    atomic_flag_clear(&busy);
}

static void *pages(size_t size) {
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

__attribute__((constructor(101))) static void watch(void) {
    blocks = pages(SLOTS * sizeof *blocks);
    waiting = pages(SLOTS * sizeof *waiting);
    is_off = blocks == MAP_FAILED || waiting == MAP_FAILED;
    if (!is_off) {
        __sanitizer_install_malloc_and_free_hooks(note_allocation, note_release);
    }
}

void __wrap_exit(int code) {
    called_exit = true;
    __real_exit(code);
}

static int by_start(const void *one, const void *other) {
    uintptr_t ours = ((const struct block *)one)->start;
    uintptr_t theirs = ((const struct block *)other)->start;
    return (ours > theirs) - (ours < theirs);
}

static void reach(size_t at) {
    if (!blocks[at].is_reached) {
        blocks[at].is_reached = true;
        waiting[waiting_count++] = at;
    }
}

static void search(uintptr_t from, uintptr_t to, bool is_stack) {
    const size_t word = sizeof(uintptr_t);
    for (from = (from + word - 1) / word * word; from + word <= to; from += word) {
        uintptr_t value = *(volatile uintptr_t *)from;
        size_t low = 0, high = live;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (blocks[middle].start <= value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if (low > 0 && value <= blocks[low - 1].start + blocks[low - 1].size) {
            reach(low - 1);
        }
        void *start, *stop, *frames = is_stack ? __asan_get_current_fake_stack() : NULL;
        if (frames && __asan_addr_is_in_fake_stack(frames, (void *)value, &start, &stop)) {
            search((uintptr_t)start, (uintptr_t)stop, false);
        }
    }
}

/* Fills `trace`, or gives 0 for a block that a library asked for. */
static size_t own_trace(size_t at, void **trace) {
    int thread;
    size_t frames = __asan_get_alloc_stack((void *)blocks[at].start, trace, MOST_FRAMES, &thread);
    uintptr_t caller = frames > 1 ? (uintptr_t)trace[1] : 0;
    return caller >= (uintptr_t)&__executable_start && caller < (uintptr_t)&etext ? frames : 0;
}

__attribute__((destructor(101))) static void report(void) {
    if (is_off) {
        return;
    }
    is_off = true;
    for (size_t at = 0, kept = 0; kept < live; at++) {
        if (blocks[at].start) {
            blocks[kept++] = blocks[at];
        }
    }
    qsort(blocks, live, sizeof *blocks, by_start);
    void *trace[MOST_FRAMES];
    search((uintptr_t)&__data_start, (uintptr_t)&end, false);
    /* Once main has returned, the stack holds only stale pointers. */
    if (called_exit) {
        search((uintptr_t)__builtin_frame_address(0), (uintptr_t)__libc_stack_end, true);
    }
    for (size_t at = 0; at < live; at++) {
        if (!own_trace(at, trace)) {
            reach(at);
        }
    }
    while (waiting_count > 0) {
        struct block block = blocks[waiting[--waiting_count]];
        search(block.start, block.start + block.size, false);
    }
    for (size_t at = 0, leaks = 0; at < live && leaks < MOST_LEAKS; at++) {
        size_t frames = blocks[at].is_reached ? 0 : own_trace(at, trace);
        if (frames > 0) {
            leaks++;
            fflush(stdout);
            fputs("\nERROR: AddressSanitizer: memory-leak\n", stderr);
        }
        for (size_t frame = 1; frame < frames; frame++) {
            char place[512];
            __sanitizer_symbolize_pc(trace[frame], "%s:%l", place, sizeof place);
            fprintf(stderr, "    #%zu %s\n", frame, place);
        }
    }
}
