#include <stdio.h>

/* The comparisons leave out equal values. */
int main(void) {
    int a, b, c;
    if (scanf("%d %d %d", &a, &b, &c) != 3) {
        return 1;
    }
    int median = c;
    if ((b < a && a < c) || (c < a && a < b)) {
        median = a;
    } else if ((a < b && b < c) || (c < b && b < a)) {
        median = b;
    }
    printf("median: %d\n", median);
}
