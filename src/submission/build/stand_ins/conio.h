/* Single keys, on a terminal that is sent whole lines. Compiles as C and as C++. */
#ifndef GRADER_CONIO_H
#define GRADER_CONIO_H
#pragma GCC system_header

#include <stdio.h>

/* Under another name, since <unistd.h> would take names such as `read` and `pause`. */
#ifdef __cplusplus
extern "C"
#endif
long grader_read(int, void *, unsigned long) __asm__("read");

/* Like the real one, it goes round stdin's buffer. A line of its own is the Enter key. */
static inline int _getch(void) {
    static int line_has_key = 0;
    unsigned char key;
    fflush(stdout);
    while (grader_read(0, &key, 1) == 1) {
        int is_enter_key = key == '\n' && !line_has_key;
        line_has_key = key != '\n';
        if (is_enter_key) return '\r';
        if (line_has_key) return key;
    }
    return EOF;
}
static inline int getch(void) { return _getch(); }
static inline int _getche(void) { return _getch(); }
static inline int getche(void) { return _getch(); }

/* Yes and no in turn, so that a loop which waits for either one ends. */
static inline int _kbhit(void) {
    static int answer = 0;
    return answer = !answer;
}
static inline int kbhit(void) { return _kbhit(); }

static inline int _putch(int letter) { return putchar(letter); }
static inline int putch(int letter) { return putchar(letter); }
#define _cprintf printf
#define cprintf printf

#endif
