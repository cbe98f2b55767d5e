/* Author: Example Student */

#include <stdio.h>
#include <string.h>

#define HEIGHT 6
#define WIDTH 7

static char grid[HEIGHT][WIDTH]; /* Row 0 is the bottom. */
static int filled[WIDTH];

static void print_grid(void) {
    printf("\n0 1 2 3 4 5 6\n");
    for (int y = HEIGHT - 1; y >= 0; y--) {
        for (int x = 0; x < WIDTH; x++)
            printf("%c ", grid[y][x]);
        printf("\n");
    }
}

static int four(char disc, int y, int x, int dy, int dx) {
    for (int i = 0; i < 4; i++)
        if (grid[y + i * dy][x + i * dx] != disc)
            return 0;
    return 1;
}

static int has_won(char disc) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (x + 3 < WIDTH && four(disc, y, x, 0, 1))
                return 1;
            if (y + 4 < HEIGHT && four(disc, y, x, 1, 0))
                return 1;
            if (y + 3 < HEIGHT && x + 3 < WIDTH && four(disc, y, x, 1, 1))
                return 1;
            if (y + 3 < HEIGHT && x >= 3 && four(disc, y, x, 1, -1))
                return 1;
        }
    }
    return 0;
}

static int is_full(void) {
    for (int x = 0; x < WIDTH - 1; x++)
        if (filled[x] < HEIGHT)
            return 0;
    return 1;
}

int main(void) {
    int red = 1;
    memset(grid, '.', sizeof grid);
    print_grid();
    for (;;) {
        const char *name = red ? "Red" : "Yellow";
        int x;
        printf("%s to move. Column? ", name);
        if (scanf("%d", &x) != 1)
            return 0;
        if (x < 0 || x >= WIDTH || filled[x] == HEIGHT) {
            printf("You can't play there.\n");
            continue;
        }
        grid[filled[x]++][x] = name[0];
        print_grid();
        if (has_won(name[0])) {
            printf("%s has won.\n", name);
            return 0;
        }
        if (is_full()) {
            printf("The game is a draw.\n");
            return 0;
        }
        red = !red;
    }
}
