/* Finds the shared page, and stands in for the calls that describe the process. */
#include "control.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static pid_t real_pid(void) { return (pid_t)syscall(SYS_getpid); }

/* Attaches on first use, since other libraries' constructors may run before ours. */
struct control *control(void) {
    static struct control *page;
    /* For a child whose parent closed the descriptor. */
    static struct control detached;
    if (page) {
        return page;
    }
    /* Raw calls, because a sanitizer's wrappers may not be ready yet. */
    long address = -1;
    if (syscall(SYS_fcntl, CONTROL_FD, F_GET_SEALS) > 0) {
        address = syscall(SYS_mmap, NULL, sizeof *page, PROT_READ | PROT_WRITE, MAP_SHARED,
                          CONTROL_FD, 0L);
    }
    page = address == -1 ? &detached : (struct control *)address;
    if (!page->first_pid) {
        page->first_pid = (uint64_t)real_pid();
    }
    return page;
}

__attribute__((constructor(PREPARE))) static void attach(void) {
    control();
    /* As on a terminal, though the output may go to a pipe. */
    static char line[1024];
    setvbuf(stdout, line, _IOLBF, sizeof line);
}

bool is_first_process(void) { return control()->first_pid == (uint64_t)real_pid(); }

static uintptr_t code_start, code_end;

static int note_code_range(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X)) {
            uintptr_t start = object->dlpi_addr + segment->p_vaddr;
            code_start = code_start ? code_start : start;
            code_end = start + segment->p_memsz;
        }
    }
    return 1; /* The executable comes first. */
}

bool in_main_executable(const void *address) {
    if (!code_end) {
        dl_iterate_phdr(note_code_range, NULL);
    }
    return code_start <= (uintptr_t)address && (uintptr_t)address < code_end;
}

/* Libraries get the real id, since they use it to find themselves in /proc. */
EXPORT pid_t getpid(void) {
    bool fake = control()->fake_pid && in_main_executable(CALLER) && is_first_process();
    return fake ? (pid_t)control()->fake_pid : real_pid();
}

EXPORT int kill(pid_t pid, int signal) {
    if (pid > 0 && (uint64_t)pid == control()->fake_pid) {
        pid = (pid_t)control()->first_pid;
    }
    return (int)syscall(SYS_kill, pid, signal);
}

/* The filter refuses these too. Here they are for machines that have no filter. */
static int stay_in_group(void) {
    errno = EPERM;
    return -1;
}

EXPORT pid_t setsid(void) { return stay_in_group(); }
EXPORT int setpgrp(void) { return stay_in_group(); }

EXPORT int setpgid(pid_t pid, pid_t group) {
    (void)pid, (void)group;
    return stay_in_group();
}

/* glibc's other name for it, which saves a lookup. */
extern long __sysconf(int name);

/* Runtimes size their heaps as a share of the machine's memory, so show one near the limit. */
EXPORT long sysconf(int name) {
    if (name == _SC_PHYS_PAGES && control()->memory_bytes) {
        return (long)(2 * control()->memory_bytes / (uint64_t)getpagesize());
    }
    return __sysconf(name);
}

static bool runs(const char *command, const char *name) {
    size_t length = strlen(name);
    return strncasecmp(command, name, length) == 0 && strchr(" \t\n>", command[length]);
}

/* Console commands, most of them from Windows, need no shell. */
EXPORT int system(const char *command) {
    static const char *const ignored[] = {"pause", "color", "title", "mode", "chcp", "timeout /t"};
    static const char clear[] = "\033[H\033[2J";
    if (!command) {
        return 1;
    }
    const char *start = command + strspn(command, " \t@");
    if (runs(start, "clear") || runs(start, "cls") || strncasecmp(start, "cls||", 5) == 0) {
        /* Anything after `;` or `&&` is a further command, which the shell must see. */
        if (!strpbrk(start, ";&")) {
            return write(STDOUT_FILENO, clear, sizeof clear - 1) < 0;
        }
    }
    for (size_t i = 0; i < sizeof ignored / sizeof *ignored; i++) {
        if (runs(start, ignored[i])) {
            return 0;
        }
    }
    int (*real)(const char *) = (int (*)(const char *))dlsym(RTLD_NEXT, "system");
    return real ? real(command) : -1;
}
