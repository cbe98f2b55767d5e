/* Gives memory from `new` known contents, and counts the arrays that the program never frees. */
#include "control.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { JUNK = '?', FIRST_CAPACITY = 256 };

EXPORT void *new_object(size_t size) __asm__("_Znwm");
EXPORT void *new_array(size_t size) __asm__("_Znam");
EXPORT void *new_array_or_null(size_t size, const void *tag) __asm__("_ZnamRKSt9nothrow_t");

/* The live arrays: a hash set with linear probing, at most half full. */
static void *first_table[FIRST_CAPACITY];
static void **table = first_table;
static size_t capacity = FIRST_CAPACITY;
static _Atomic size_t live;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool forked;

static size_t home(const void *array) {
    return ((uintptr_t)array * 0x9e3779b97f4a7c15ULL >> 32) & (capacity - 1);
}

/* Where `array` is, or where it would go. */
static size_t place(const void *array) {
    size_t at = home(array);
    while (table[at] && table[at] != array) {
        at = (at + 1) & (capacity - 1);
    }
    return at;
}

static bool grow(void) {
    void **old = table;
    size_t old_capacity = capacity;
    void **larger = mmap(NULL, 2 * capacity * sizeof *table, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (larger == MAP_FAILED) {
        return false;
    }
    table = larger;
    capacity *= 2;
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i]) {
            table[place(old[i])] = old[i];
        }
    }
    if (old != first_table) {
        munmap(old, old_capacity * sizeof *old);
    }
    return true;
}

static void *remember(void *array, const void *caller) {
    if (array && !forked && in_main_executable(caller)) {
        pthread_mutex_lock(&lock);
        if (2 * live < capacity || grow()) {
            table[place(array)] = array;
            live++;
            control()->arrays_made++;
        }
        pthread_mutex_unlock(&lock);
    }
    return array;
}

static bool remove_from_table(const void *array) {
    size_t at = place(array);
    if (!table[at]) {
        return false;
    }
    table[at] = NULL;
    /* Entries that probed past the new gap must be placed again. */
    for (at = (at + 1) & (capacity - 1); table[at]; at = (at + 1) & (capacity - 1)) {
        void *displaced = table[at];
        table[at] = NULL;
        table[place(displaced)] = displaced;
    }
    return true;
}

static void (*real_free)(void *);

static void find_real_free(void) {
    static volatile bool resolving;
    if (!real_free && !resolving) {
        resolving = true; /* dlsym may itself call free. */
        real_free = (void (*)(void *))dlsym(RTLD_NEXT, "free");
    }
}

/* Every form of `delete` ends here. */
EXPORT void free(void *memory) {
    if (!memory) {
        return;
    }
    if (live && !forked) {
        pthread_mutex_lock(&lock);
        if (remove_from_table(memory)) {
            live--;
            control()->arrays_freed++;
        }
        pthread_mutex_unlock(&lock);
    }
    find_real_free();
    if (real_free) {
        real_free(memory);
    }
}

static void *filled(size_t size) {
    void *memory = calloc(size ? size : 1, 1);
    if (!memory) {
        control()->out_of_memory = true;
    } else if (control()->junk_memory) {
        memset(memory, JUNK, size);
    }
    return memory;
}

static void *filled_or_throw(size_t size) {
    void *memory = filled(size);
    if (memory) {
        return memory;
    }
    /* The library's own operator runs the new-handler and throws std::bad_alloc. */
    return ((void *(*)(size_t))dlsym(RTLD_NEXT, "_Znwm"))(size);
}

void *new_object(size_t size) { return filled_or_throw(size); }

/* Goes through `new_object`, which a program may have replaced with its own. */
void *new_array(size_t size) { return remember(new_object(size), CALLER); }

void *new_array_or_null(size_t size, const void *tag) {
    (void)tag;
    return remember(filled(size), CALLER);
}

static void stop_counting(void) { forked = true; }

static bool replaced(const char *name) { return in_main_executable(dlsym(RTLD_DEFAULT, name)); }

static bool sees_all;

__attribute__((constructor(PREPARE))) static void look_for_replacements(void) {
    find_real_free();
    sees_all = !replaced("_Znwm") && !replaced("_Znam") && !replaced("_ZdlPv") && !replaced("_ZdaPv");
    pthread_atfork(NULL, NULL, stop_counting);
}

__attribute__((constructor(BEGIN_RUN))) static void start_counting(void) {
    forked = !is_first_process();
    if (!forked) {
        control()->heap_counted = sees_all;
    }
}
