/* Serves random numbers: the grader's draws for this exchange, then a ChaCha8 stream. */
#include "control.h"

#include <stddef.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

static uint32_t rotate(uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

static inline void quarter_round(uint32_t *x, int a, int b, int c, int d) {
    x[a] += x[b], x[d] = rotate(x[d] ^ x[a], 16);
    x[c] += x[d], x[b] = rotate(x[b] ^ x[c], 12);
    x[a] += x[b], x[d] = rotate(x[d] ^ x[a], 8);
    x[c] += x[d], x[b] = rotate(x[b] ^ x[c], 7);
}

/* Computed afresh each time, so that threads and child processes share nothing but a counter. */
static uint32_t stream_word(uint64_t position) {
    uint32_t x[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    for (int i = 0; i < 8; i++) {
        x[4 + i] = control()->key[i];
    }
    x[12] = (uint32_t)(position / 16);
    x[13] = (uint32_t)(position / 16 >> 32);
    uint32_t input = x[position % 16];
    for (int round = 0; round < 8; round += 2) {
        quarter_round(x, 0, 4, 8, 12), quarter_round(x, 1, 5, 9, 13);
        quarter_round(x, 2, 6, 10, 14), quarter_round(x, 3, 7, 11, 15);
        quarter_round(x, 0, 5, 10, 15), quarter_round(x, 1, 6, 11, 12);
        quarter_round(x, 2, 7, 8, 13), quarter_round(x, 3, 4, 9, 14);
    }
    return x[position % 16] + input;
}

static uint32_t next_31_bits(struct cursor *cursor) {
    uint64_t call = cursor->calls++;
    if (call < control()->draw_count && call < MAX_DRAWS) {
        return control()->draws[call] & RAND_MAX;
    }
    return stream_word(cursor->streamed++) >> 1;
}

/* Has a cursor of its own, so that a runtime seeding its hash tables does not shift rand(). */
static uint32_t entropy(void) {
    uint32_t value = next_31_bits(&control()->entropy);
    /* Distributions scale by the whole range, so the top bit must vary too. */
    return value | ((value * 0x9e3779b1U) & 0x80000000U);
}

static void fill(void *buffer, size_t length) {
    uint32_t word = 0;
    for (size_t i = 0; i < length; i++) {
        word = i % 4 ? word >> 8 : entropy();
        ((unsigned char *)buffer)[i] = (unsigned char)word;
    }
}

EXPORT int rand(void) { return (int)next_31_bits(&control()->rand); }
EXPORT long random(void) { return next_31_bits(&control()->rand); }
EXPORT long lrand48(void) { return next_31_bits(&control()->rand); }
EXPORT double drand48(void) { return next_31_bits(&control()->rand) / (RAND_MAX + 1.0); }
EXPORT void srand(unsigned seed) { (void)seed; }
EXPORT void srandom(unsigned seed) { (void)seed; }

EXPORT uint32_t arc4random(void) { return entropy(); }
EXPORT uint32_t arc4random_uniform(uint32_t bound) { return bound ? entropy() % bound : 0; }
EXPORT void arc4random_buf(void *buffer, size_t length) { fill(buffer, length); }

EXPORT int getentropy(void *buffer, size_t length) {
    fill(buffer, length);
    return 0;
}

EXPORT ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
    (void)flags;
    fill(buffer, length);
    return (ssize_t)length;
}

/* std::random_device::operator(), in libstdc++ and in libc++. */
EXPORT uint32_t gnu_random_device(void) __asm__("_ZNSt13random_device9_M_getvalEv");
EXPORT uint32_t llvm_random_device(void) __asm__("_ZNSt3__113random_deviceclEv");
uint32_t gnu_random_device(void) { return entropy(); }
uint32_t llvm_random_device(void) { return entropy(); }
