/* Author: Example Student */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static char grid[3][3];

static void print_grid(void) {
    printf("\n  0 1 2\n");
    for (int y = 0; y < 3; y++)
        printf("%d %c %c %c\n", y, grid[y][0], grid[y][1], grid[y][2]);
}

static int three(char mark, int y, int x, int dy, int dx) {
    return grid[y][x] == mark && grid[y + dy][x + dx] == mark &&
           grid[y + 2 * dy][x + 2 * dx] == mark;
}

static int has_won(char mark) {
    for (int i = 0; i < 3; i++)
        if (three(mark, i, 0, 0, 1) || three(mark, 0, i, 1, 0))
            return 1;
    return three(mark, 0, 0, 1, 1);
}

static int is_full(void) { return memchr(grid, '.', sizeof grid) == NULL; }

static void human_turn(char mark) {
    int y, x;
    for (;;) {
        printf("%c to move. Row and column? ", mark);
        if (scanf("%d %d", &y, &x) != 2)
            exit(0);
        if (y >= 0 && y < 3 && x >= 0 && x < 3)
            break;
        printf("You can't play there.\n");
    }
    grid[y][x] = mark;
}

static void computer_turn(char mark) {
    int y, x;
    do {
        y = rand() % 3;
        x = rand() % 3;
    } while (grid[y][x] != '.');
    grid[y][x] = mark;
}

int main(void) {
    char answer, mark = 'x';
    srand(time(NULL));
    memset(grid, '.', sizeof grid);
    printf("Play against the computer (y/n)? ");
    if (scanf(" %c", &answer) != 1)
        return 0;
    print_grid();
    while (!is_full()) {
        if (answer == 'y' && mark == 'o')
            computer_turn(mark);
        else
            human_turn(mark);
        print_grid();
        if (has_won(mark)) {
            printf("%c has won.\n", mark);
            return 0;
        }
        mark = mark == 'x' ? 'o' : 'x';
    }
    printf("The game is a draw.\n");
    return 0;
}
