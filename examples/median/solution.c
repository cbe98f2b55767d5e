#include <stdio.h>

int main(void) {
    int a, b, c;
    printf("Three numbers: ");
    if (scanf("%d %d %d", &a, &b, &c) != 3) {
        return 1;
    }
    int low = a < b ? a : b, high = a < b ? b : a;
    printf("The median is %d.\n", c < low ? low : c > high ? high : c);
}
