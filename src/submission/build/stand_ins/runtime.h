/* What Microsoft's C runtime adds to the standard one. Compiles as C and as C++. */
#ifndef GRADER_RUNTIME_H
#define GRADER_RUNTIME_H
#pragma GCC system_header

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __cdecl
#define __stdcall
#define __forceinline inline
#define errno_t int
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))

#define _tmain main
#define wmain main
#define TCHAR char
#define _TCHAR char
#define _T(text) text
#define TEXT(text) text
#define _tprintf printf

#define _ASSERT(condition) ((void)0)
#define _CrtSetDbgFlag(flags) 0
#define _CrtSetReportMode(kind, mode) 0
#define _CrtDumpMemoryLeaks() 0
#define _sleep(milliseconds) ((void)(milliseconds))
#define _flushall() fflush(NULL)
#define _fileno fileno
#define _getpid() 1
#define _stricmp strcasecmp
#define _strcmpi strcasecmp
#define stricmp strcasecmp
#define strcmpi strcasecmp
#define _strdup strdup
#define strtok_s strtok_r
#define printf_s printf
#define fprintf_s fprintf
#define localtime_s(result, when) (localtime_r(when, result) == NULL)
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == NULL)

#define _O_TEXT 0x4000
#define _O_WTEXT 0x10000
#define _O_U16TEXT 0x20000
#define _O_U8TEXT 0x40000

/* Programs call this to print wide characters. */
static inline int _setmode(int file, int mode) {
    (void)file;
    if (mode != _O_TEXT) setlocale(LC_CTYPE, "C.UTF-8");
    return _O_TEXT;
}

static inline char *itoa(int value, char *text, int base) {
    sprintf(text, base == 16 ? "%x" : base == 8 ? "%o" : "%d", value);
    return text;
}
#define _itoa itoa

#if defined(__cplusplus) && __cplusplus >= 201103L
/* scanf_s takes a size after each text buffer. scanf wants the pointers alone. */
template <class T> static inline void grader_keep(void **&next, T *target) { *next++ = target; }
static inline void grader_keep(void **&, size_t) {}

template <class... Arguments>
static inline int scanf_s(const char *format, Arguments... arguments) {
    void *at[sizeof...(arguments) + 8] = {};
    void **next = at;
    int in_order[] = {0, (grader_keep(next, arguments), 0)...};
    (void)in_order;
    return scanf(format, at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]);
}

template <class... Arguments>
static inline int sprintf_s(char *text, size_t size, const char *format, Arguments... arguments) {
    return snprintf(text, size, format, arguments...);
}
template <size_t Size, class... Arguments>
static inline int sprintf_s(char (&text)[Size], const char *format, Arguments... arguments) {
    return snprintf(text, Size, format, arguments...);
}

static inline int strcpy_s(char *to, const char *from) { return !strcpy(to, from); }
static inline int strcat_s(char *to, const char *from) { return !strcat(to, from); }
static inline int wcscpy_s(wchar_t *to, const wchar_t *from) { return !wcscpy(to, from); }
#else
#define scanf_s scanf
#define sprintf_s snprintf
#endif

#define sscanf_s sscanf
static inline int strcpy_s(char *to, size_t size, const char *from) {
    return snprintf(to, size, "%s", from) < 0;
}
static inline int wcscpy_s(wchar_t *to, size_t size, const wchar_t *from) {
    return swprintf(to, size, L"%ls", from) < 0;
}
static inline int strcat_s(char *to, size_t size, const char *from) {
    return !strncat(to, from, size - strlen(to) - 1);
}

#endif
