// Asks how many numbers there are, reads them, and prints their total.
#include <cstdio>

int main() {
    int count = 0;
    while (count < 1) {
        std::printf("How many numbers? ");
        if (std::scanf("%d", &count) != 1) {
            return 1;
        }
    }

    long total = 0;
    for (int i = 1; i <= count; ++i) {
        long number = 0;
        std::printf("Number %d: ", i);
        if (std::scanf("%ld", &number) != 1) {
            return 1;
        }
        total += number;
    }
    std::printf("The total is %ld.\n", total);
    return 0;
}
