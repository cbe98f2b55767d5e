/* Goes at the end of each woven file of C or C++. switch.rs describes the table.
 * It includes nothing, and every name has a prefix, since the student's macros are still in force. */
#ifndef GRADER_PROBES
#define GRADER_PROBES

long grader_open(const char *, long, ...) __asm__("open");
void *grader_map(void *, unsigned long, long, long, long, long) __asm__("mmap");
void grader_exit(long) __asm__("_exit");

__attribute__((weak)) unsigned *grader_table;

/* It runs at every step of a program that is not optimised. */
#ifndef __clang__
__attribute__((__optimize__("O2")))
#endif
__attribute__((weak)) unsigned grader_at(unsigned grader_mark) {
    static unsigned grader_unwatched[GRADER_WORDS] = {~0u, 0, GRADER_STEPS};
    if (!grader_table) {
        /* O_RDWR; then PROT_READ | PROT_WRITE and MAP_SHARED. */
        void *grader_file =
            grader_map(0, sizeof grader_unwatched, 3, 1, grader_open(".grader-probes", 2), 0);
        grader_table = grader_file == (void *)-1L ? grader_unwatched : (unsigned *)grader_file;
    }
    grader_table[5 + grader_mark] = ++grader_table[3];
    if (grader_table[3] > grader_table[2]) {
        grader_exit(99);
    }
    return grader_mark == grader_table[0] && grader_table[3] > grader_table[4];
}

__attribute__((weak)) unsigned grader_is(unsigned grader_edit) {
    return grader_edit == grader_table[1];
}

#endif
