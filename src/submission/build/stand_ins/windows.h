/* The console calls of the Windows API. Colours, sounds and waits do nothing, and the cursor
   moves by escape codes. Compiles as C and as C++. */
#ifndef GRADER_WINDOWS_H
#define GRADER_WINDOWS_H
#pragma GCC system_header

#include "runtime.h"

typedef void *HANDLE, *HWND, *HMODULE, *LPVOID;
typedef int BOOL, INT, LONG;
typedef short SHORT;
typedef char CHAR, *LPSTR;
typedef wchar_t WCHAR;
typedef const char *LPCSTR, *LPCTSTR;
typedef const wchar_t *LPCWSTR;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned long DWORD, *LPDWORD;

typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct _SMALL_RECT { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct tagRECT { LONG left, top, right, bottom; } RECT;
typedef struct _CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;
typedef struct _CONSOLE_FONT_INFOEX {
    DWORD cbSize, nFont;
    COORD dwFontSize;
    UINT FontFamily, FontWeight;
    WCHAR FaceName[32];
} CONSOLE_FONT_INFOEX;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define WINAPI
#define MAX_PATH 260
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define CP_UTF8 65001
#define ENABLE_PROCESSED_OUTPUT 0x1
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 0x4
#define FOREGROUND_BLUE 0x1
#define FOREGROUND_GREEN 0x2
#define FOREGROUND_RED 0x4
#define FOREGROUND_INTENSITY 0x8
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80
#define FF_DONTCARE 0
#define FW_NORMAL 400
#define FW_BOLD 700

static inline BOOL grader_done(void) { return TRUE; }

/* Macros, so that their arguments may name anything else of Windows. */
#define SetConsoleTitle(...) grader_done()
#define SetConsoleTitleA(...) grader_done()
#define SetConsoleTitleW(...) grader_done()
#define SetConsoleMode(...) grader_done()
#define SetConsoleCursorInfo(...) grader_done()
#define GetConsoleCursorInfo(...) grader_done()
#define SetConsoleScreenBufferSize(...) grader_done()
#define SetConsoleWindowInfo(...) grader_done()
#define SetCurrentConsoleFontEx(...) grader_done()
#define GetCurrentConsoleFontEx(...) grader_done()
#define FlushConsoleInputBuffer(...) grader_done()
#define FillConsoleOutputAttribute(...) grader_done()
#define GetWindowRect(...) grader_done()
#define MoveWindow(...) grader_done()
#define ShowWindow(...) grader_done()
#define CloseHandle(...) grader_done()
#define MessageBeep(...) grader_done()
#define PlaySound(...) grader_done()
#define PlaySoundA(...) grader_done()

#define FillConsoleOutputCharacter(...) (fputs("\033[H\033[2J", stdout) >= 0)
#define FillConsoleOutputCharacterA FillConsoleOutputCharacter
#define ZeroMemory(start, size) memset(start, 0, size)

static inline void Sleep(DWORD milliseconds) { (void)milliseconds; }
static inline BOOL Beep(DWORD pitch, DWORD length) { return (void)pitch, (void)length, TRUE; }
static inline BOOL SetConsoleOutputCP(UINT page) { return (void)page, TRUE; }
static inline BOOL SetConsoleCP(UINT page) { return (void)page, TRUE; }
static inline UINT GetConsoleOutputCP(void) { return CP_UTF8; }
static inline HANDLE GetStdHandle(DWORD which) { return (void)which, stdout; }
static inline HWND GetConsoleWindow(void) { return stdout; }
static inline DWORD GetLastError(void) { return 0; }

static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colours) {
    /* A board's pieces may differ in colour alone. Windows has blue where a terminal has red. */
    static const int ansi[8] = {0, 4, 2, 6, 1, 5, 3, 7};
    int ink = colours & 15, paper = colours >> 4 & 15;
    printf("\033[0");
    if (ink != 7) printf(";%d", (ink & 8 ? 90 : 30) + ansi[ink & 7]);
    if (paper != 0) printf(";%d", (paper & 8 ? 100 : 40) + ansi[paper & 7]);
    printf("m");
    return console != NULL;
}

static inline BOOL GetConsoleMode(HANDLE console, DWORD *mode) {
    *mode = ENABLE_PROCESSED_OUTPUT;
    return console != NULL;
}

static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
    CONSOLE_SCREEN_BUFFER_INFO usual = {{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    *info = usual;
    return console != NULL;
}

static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) {
    printf("\033[%d;%dH", place.Y + 1, place.X + 1);
    return console != NULL;
}

static inline DWORD GetTickCount(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (DWORD)now.tv_sec * 1000 + (DWORD)now.tv_nsec / 1000000;
}
#define GetTickCount64 GetTickCount

#endif
