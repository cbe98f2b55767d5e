// Linked into a program to make its games repeatable and bounded, and its use of memory visible.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iostream>
#include <sys/resource.h>

static long live_arrays = 0;

void *operator new[](size_t size) {
    void *memory = malloc(size);
    if (!memory) abort();
    live_arrays++;
    return memset(memory, '?', size);
}

void operator delete[](void *memory) noexcept {
    if (memory) live_arrays--;
    free(memory);
}

void operator delete[](void *memory, size_t) noexcept {
    operator delete[](memory);
}

extern "C" time_t time(time_t *) noexcept {
    return atol(getenv("SEED"));
}

// The digits of DRAWS, and after them the stream that srand() seeded.
extern "C" int rand() noexcept {
    static const char *draws = getenv("DRAWS");
    return *draws ? *draws++ - '0' : random();
}

// What a program does at the end of input carries no points, so the game stops there.
class Input : public std::streambuf {
    char next;

    int underflow() override {
        int byte = getchar();
        if (byte == EOF) {
            fflush(stdout);
            _Exit(0);
        }
        next = byte;
        setg(&next, &next, &next + 1);
        return byte;
    }
};

static void limit(int resource, rlim_t most) {
    rlimit both{most, most};
    if (setrlimit(resource, &both) != 0) abort();
}

static struct Harness {
    Input input;

    Harness() {
        limit(RLIMIT_CPU, 1);
        limit(RLIMIT_AS, 256 << 20);
        limit(RLIMIT_CORE, 0);
        std::cin.rdbuf(&input);
    }

    ~Harness() { printf("\nunfreed arrays: %ld\n", live_arrays); }
} harness;
