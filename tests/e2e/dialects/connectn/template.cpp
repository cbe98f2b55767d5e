// Connect N. A dialect changes the #defines; with none changed, the program is correct.

#include "../console.h"

// Around the game. Lower-case words in a value are the variables in scope where it is used.
#define WELCOME
#define ASK_N "Enter N (3, 4 or 5): "
#define BAD_N "Invalid N.\n"
#define REPEATS_PROMPTS true
#define BEFORE_GAME
#define AFTER_GAME

// The board.
#define EMPTY ' '
#define ABOVE labels("", "  %d ", 1)
#define LEFT "|"
#define CELL " %c ", piece
#define BETWEEN "|"
#define RIGHT "|"
#define BETWEEN_ROWS
#define BELOW
#define ENDS_BOTTOM_ROW true
#define UPSIDE_DOWN false
#define DRAWS_EMPTY_BOARD true
#define DRAWS_ONCE_A_ROUND false
#define VERDICT_BEFORE_BOARD false

// The moves.
#define ASK_COLUMN "Choose a column: "
#define READ_COLUMN read_int() - 1
#define CHECKS_RANGE true
#define BAD_COLUMN "No such column.\n"
#define FULL_COLUMN "That column is full.\n"
#define FULL_COLUMN_LOSES_TURN false
#define BEFORE_COMPUTER
#define PICK col = rand() % cols
#define COMPUTER_MOVED ""

// The verdicts.
#define HUMAN_WINS "Player wins!\n"
#define COMPUTER_WINS "Computer wins!\n"
#define TIE "It's a tie!\n"

const int NO_MOVE = -1;

char **board;
int n, rows, cols, moves;
char name[WORD];
bool two_humans = false;

void create_board() {
    rows = n + 2;
    cols = n + 3;
    board = new char *[rows];
    for (int r = 0; r < rows; r++) {
        board[r] = new char[cols];
        for (int c = 0; c < cols; c++) board[r][c] = EMPTY;
    }
}

void free_board() {
    for (int r = 0; r < rows; r++) delete[] board[r];
    delete[] board;
}

void labels(const char *indent, const char *format, int first) {
    say("%s", indent);
    for (int c = 0; c < cols; c++) say(format, first + c);
    say("\n");
}

void draw() {
    ABOVE;
    for (int line = 0; line < rows; line++) {
        int r = UPSIDE_DOWN ? rows - 1 - line : line;
        if (line > 0) {
            BETWEEN_ROWS;
        }
        say(LEFT);
        for (int c = 0; c < cols; c++) {
            char piece = board[r][c];
            if (c > 0) say(BETWEEN);
            say(CELL);
        }
        say(RIGHT);
        if (ENDS_BOTTOM_ROW || line < rows - 1) say("\n");
    }
    BELOW;
}

bool is_full(int col) {
    return board[0][col] != EMPTY;
}

void drop(int col, char piece) {
    int r = rows - 1;
    while (board[r][col] != EMPTY) r--;
    board[r][col] = piece;
    moves++;
}

int human_column() {
    ask(ASK_COLUMN);
    while (true) {
        int col = READ_COLUMN;
        if (CHECKS_RANGE && (col < 0 || col >= cols)) {
            say(BAD_COLUMN);
        } else if (is_full(col)) {
            say(FULL_COLUMN);
            if (FULL_COLUMN_LOSES_TURN) return NO_MOVE;
        } else {
            return col;
        }
        if (REPEATS_PROMPTS) ask(ASK_COLUMN);
    }
}

int computer_column() {
    BEFORE_COMPUTER;
    int col;
    do {
        PICK;
    } while (is_full(col));
    say(COMPUTER_MOVED);
    return col;
}

bool row_win(char piece) {
    for (int r = 0; r < rows; r++) {
        for (int c = 0, run = 0; c < cols; c++) {
            if (board[r][c] == piece) run++;
            else run = 0;
            if (run == n) return true;
        }
    }
    return false;
}

bool column_win(char piece) {
    for (int c = 0; c < cols; c++) {
        for (int r = 0, run = 0; r < rows; r++) {
            if (board[r][c] == piece) run++;
            else run = 0;
            if (run == n) return true;
        }
    }
    return false;
}

bool rising_line(int r, int c, int step, char piece) {
    for (int i = 0; i < n; i++) {
        if (board[r - i][c + i * step] != piece) return false;
    }
    return true;
}

bool right_diagonal_win(char piece) {
    for (int r = n - 1; r < rows; r++) {
        for (int c = 0; c <= cols - n; c++) {
            if (rising_line(r, c, 1, piece)) return true;
        }
    }
    return false;
}

bool left_diagonal_win(char piece) {
    for (int r = n - 1; r < rows; r++) {
        for (int c = n - 1; c < cols; c++) {
            if (rising_line(r, c, -1, piece)) return true;
        }
    }
    return false;
}

bool has_won(char piece) {
    return row_win(piece) || column_win(piece) || right_diagonal_win(piece) ||
           left_diagonal_win(piece);
}

void announce(bool won, char piece) {
    if (!won) say(TIE);
    else if (piece == 'p') say(HUMAN_WINS);
    else say(COMPUTER_WINS);
}

void play() {
    moves = 0;
    if (DRAWS_EMPTY_BOARD) draw();
    for (char piece = 'p';; piece = piece == 'p' ? 'c' : 'p') {
        int col = piece == 'p' || two_humans ? human_column() : computer_column();
        if (col != NO_MOVE) drop(col, piece);
        bool won = has_won(piece);
        bool full = moves == rows * cols;
        if (won || full) {
            if (!VERDICT_BEFORE_BOARD) draw();
            announce(won, piece);
            if (VERDICT_BEFORE_BOARD) draw();
            return;
        }
        if (!DRAWS_ONCE_A_ROUND || piece == 'c') draw();
    }
}

void read_n() {
    ask(ASK_N);
    for (n = read_int(); n < 3 || n > 5; n = read_int()) {
        say(BAD_N);
        if (REPEATS_PROMPTS) ask(ASK_N);
    }
}

int main() {
    srand(time(0));
    WELCOME;
    for (bool again = true; again;) {
        again = false;
        read_n();
        BEFORE_GAME;
        create_board();
        play();
        free_board();
        AFTER_GAME;
    }
}
