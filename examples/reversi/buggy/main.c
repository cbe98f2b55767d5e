/* Author: Example Student */

#include <stdio.h>
#include <string.h>

#define N 8

static const int DY[8] = {-1, -1, -1, 0, 0, 1, 1, 1};
static const int DX[8] = {-1, 0, 1, -1, 1, -1, 0, 1};
static char grid[N][N];

static void print_grid(void) {
    printf("\n    a   b   c   d   e   f   g   h\n");
    for (int y = 0; y < N; y++) {
        printf("%d |", y + 1);
        for (int x = 0; x < N; x++)
            printf(" %c |", grid[y][x]);
        printf("\n");
    }
}

static char enemy(char disc) { return disc == 'B' ? 'W' : 'B'; }

static int inside(int y, int x) { return y >= 0 && y < N && x >= 0 && x < N; }

/* How many discs a move at (y, x) traps in direction d. */
static int trapped(char disc, int y, int x, int d) {
    int count = 0;
    for (y += DY[d], x += DX[d]; inside(y, x); y += DY[d], x += DX[d]) {
        if (grid[y][x] != enemy(disc))
            return grid[y][x] == disc ? count : 0;
        count++;
    }
    return 0;
}

static int is_legal(char disc, int y, int x) {
    if (!inside(y, x) || grid[y][x] != ' ')
        return 0;
    for (int d = 0; d < 8; d++)
        if (trapped(disc, y, x, d))
            return 1;
    return 0;
}

static int can_move(char disc) {
    for (int i = 0; i < N * N; i++)
        if (is_legal(disc, i / N, i % N))
            return 1;
    return 0;
}

static void play(char disc, int y, int x) {
    grid[y][x] = disc;
    for (int d = 0; d < 7; d++)
        for (int i = trapped(disc, y, x, d); i > 0; i--)
            grid[y + i * DY[d]][x + i * DX[d]] = disc;
}

static void print_result(void) {
    int black = 0, white = 0;
    for (int i = 0; i < N * N; i++) {
        black += grid[i / N][i % N] == 'B';
        white += grid[i / N][i % N] == 'W';
    }
    printf("Black %d, White %d\n", black, white);
    if (black == white)
        printf("The game is a draw.\n");
    else
        printf("%s has won.\n", black < white ? "Black" : "White");
}

int main(void) {
    char disc = 'B';
    memset(grid, ' ', sizeof grid);
    grid[3][4] = grid[4][3] = 'B';
    grid[3][3] = grid[4][4] = 'W';
    print_grid();
    while (can_move('B') || can_move('W')) {
        const char *name = disc == 'B' ? "Black" : "White";
        char square[16];
        if (can_move(disc)) {
            printf("%s to move. Square (such as d3)? ", name);
            if (scanf("%15s", square) != 1)
                return 0;
            int x = square[0] - 'a', y = square[1] - '1';
            if (strlen(square) != 2 || !is_legal(disc, y, x)) {
                printf("You can't play there.\n");
                continue;
            }
            play(disc, y, x);
            print_grid();
        } else {
            printf("%s must pass.\n", name);
        }
        disc = enemy(disc);
    }
    print_result();
    return 0;
}
