// Asks for N, and then runs away as HOG, SPIN or FLOOD says.
#include <unistd.h>

#include <cstdio>
#include <cstring>

int main() {
    alarm(60);
    int n = 0;
    std::printf("How many in a row to win (3, 4 or 5)? ");
    if (std::scanf("%d", &n) != 1) return 0;
#if defined(HOG)
    for (int i = 0; i < 2048; i++) std::memset(new char[1 << 20], 1, 1 << 20);
#elif defined(FLOOD)
    for (;;) std::puts("Choose a column:");
#else
    for (volatile int spin = 1; spin;) {
    }
#endif
}
