// Input, output and drawing that both templates share.

#define IOSTREAM false
#define RANDOM_LIBRARY false
#define LINKED_STATICALLY false
#define OUTPUT stdout
#define PROMPTS stdout
#define CRLF false
// Whether a failed read leaves the input as it is, so that the question repeats and repeats.
#define STUCK_ON_BAD_INPUT false

#include <cctype>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <unistd.h>
#if IOSTREAM
#include <iostream>
#endif
#if RANDOM_LIBRARY
#include <random>
std::mt19937 engine{std::random_device{}()};
#endif

// Every loop prints or reads, so this ends a runaway program even where nothing else does.
void count_step() {
    static long steps = 0;
    if (++steps > 2000000) _Exit(1);
}

void write_to(FILE *stream, const char *format, va_list arguments) {
    count_step();
    char text[1024], bytes[2048];
    int length = vsnprintf(text, sizeof text, format, arguments), size = 0;
    for (int i = 0; i < length; i++) {
        if (CRLF && text[i] == '\n') bytes[size++] = '\r';
        bytes[size++] = text[i];
    }
#if IOSTREAM
    (stream == stderr ? std::cerr : std::cout).write(bytes, size);
#else
    fwrite(bytes, 1, size, stream);
#endif
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_to(OUTPUT, format, arguments);
    va_end(arguments);
}

void ask(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_to(PROMPTS, format, arguments);
    va_end(arguments);
}

// A horizontal line of a board that is `cells` wide.
void rule(int cells, const char *left, const char *cell, const char *join, const char *right) {
    say("%s", left);
    for (int i = 0; i < cells; i++) say("%s%s", i > 0 ? join : "", cell);
    say("%s\n", right);
}

const int WORD = 64;

// Whether the last read stopped before the end of its line.
bool mid_line = false;

void read_word(char *word) {
    mid_line = true;
#if IOSTREAM
    std::string text;
    if (!(std::cin >> text)) exit(0);
    snprintf(word, WORD, "%s", text.c_str());
#else
    if (scanf("%63s", word) != 1) exit(0);
#endif
}

void read_line(char *line) {
    if (mid_line) {
        mid_line = false;
        read_line(line);
    }
#if IOSTREAM
    std::string text;
    if (!std::getline(std::cin, text)) exit(0);
    snprintf(line, WORD, "%s", text.c_str());
#else
    if (!fgets(line, WORD, stdin)) exit(0);
    line[strcspn(line, "\n")] = '\0';
#endif
}

void wait_for_enter() {
    char line[WORD];
    read_line(line);
}

// The first letter of the next word, in upper case.
char read_letter() {
    char word[WORD];
    read_word(word);
    return toupper(word[0]);
}

// Gives -1 for what is not a number.
int read_int() {
    count_step();
    mid_line = true;
    int number;
#if IOSTREAM
    if (std::cin >> number) return number;
    if (!STUCK_ON_BAD_INPUT) std::cin.clear();
#else
    if (scanf("%d", &number) == 1) return number;
#endif
    if (!STUCK_ON_BAD_INPUT) read_letter();
    return -1;
}

int choose(const char *menu, int lowest, int highest) {
    while (true) {
        ask("%s", menu);
        int choice = read_int();
        if (choice >= lowest && choice <= highest) return choice;
    }
}

char choose_letter(const char *question, const char *letters) {
    while (true) {
        ask("%s", question);
        char letter = read_letter();
        if (strchr(letters, letter)) return letter;
    }
}
