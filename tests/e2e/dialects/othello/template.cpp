// Othello. A dialect changes the #defines; with none changed, this is the handout's program.

#include "../console.h"

// Around the game. Lower-case words in a value are the variables in scope where it is used.
#define SET_UP one_human("b1", 'B')
#define GOES_ON turn < 64
#define AFTER_GAME

// The board.
#define EMPTY '_'
#define FIRST_INDEX 0
#define ABOVE labels("", "\t%d")
#define LEFT "%d\t", r + FIRST_INDEX
#define CELL "%c", piece
#define BETWEEN "\t"
#define RIGHT ""
#define BETWEEN_ROWS
#define BELOW
#define DRAWS_FIRST_BOARD true
#define DRAWS_ONCE_A_ROUND false
#define VERDICT_BEFORE_BOARD false

// The human's move.
#define TURN "%s (%c) choose your square: \n", player.name, player.piece
#define ASK_X "Enter the x coordinate: "
#define ASK_Y "Enter the y coordinate: "
#define X_IS_COLUMN false
#define CHECKS_EACH_COORDINATE false
#define BAD_SQUARE ""
#define REPEATS_PROMPTS true
#define HUMAN_FORFEITS "Player forfeits turn\n"
#define FORFEITED EMPTY
#define FORFEITED_IS_FREE true
#define SKIPS_BLOCKED_HUMAN false

// The computer's move.
#define PICK pick = rand() % count
#define COMPUTER_MOVED ""
#define COMPUTER_FORFEITS "computer forfeits turn\n"

// The verdicts.
#define WINS "%s(%c) won with: %d versus %d\n", winner.name, winner.piece, most, least
#define TIE "Tie: %d versus %d\n", black, orange

const int SIZE = 8;

struct Player {
    char name[WORD];
    char piece;
    bool human;
};

Player players[2];
int turn, mover;
// Row after row, with room to spare, so that a bug which leaves the board always does the same.
char squares[2 * SIZE * SIZE];

char &at(int r, int c) {
    return squares[r * SIZE + c];
}

char opposite(char piece) {
    return piece == 'B' ? 'O' : 'B';
}

const char *colour(char piece) {
    return piece == 'B' ? "Black" : "Orange";
}

void seat(int index, const char *name, char piece, bool human) {
    snprintf(players[index].name, WORD, "%s", name);
    players[index].piece = piece;
    players[index].human = human;
}

void no_humans() {
    seat(0, "computer1", 'B', false);
    seat(1, "computer2", 'O', false);
}

void one_human(const char *name, char piece) {
    seat(0, name, piece, true);
    seat(1, "computer", opposite(piece), false);
}

void two_humans(const char *name, char piece, const char *other) {
    seat(0, name, piece, true);
    seat(1, other, opposite(piece), true);
}

// Asks for the names of this many humans, and the first one's colour.
void interview(int humans, const char *ask_name, const char *ask_colour) {
    if (humans == 0) return no_humans();
    char name[WORD], other[WORD];
    ask(ask_name, 1);
    read_line(name);
    char piece = choose_letter(ask_colour, "BO");
    if (humans == 1) return one_human(name, piece);
    ask(ask_name, 2);
    read_line(other);
    two_humans(name, piece, other);
}

void makemat() {
    memset(squares, EMPTY, SIZE * SIZE);
    at(3, 3) = at(4, 4) = 'B';
    at(3, 4) = at(4, 3) = 'O';
}

bool is_free(int r, int c) {
    return at(r, c) == EMPTY || (FORFEITED_IS_FREE && at(r, c) == FORFEITED);
}

int pieces(char piece) {
    int count = 0;
    for (int i = 0; i < SIZE * SIZE; i++) count += squares[i] == piece;
    return count;
}

// How many squares lie between (r, c) and the piece that closes a run in one direction.
int run_length(int r, int c, int dr, int dc, char piece) {
    for (int run = 0;; run++) {
        r += dr;
        c += dc;
        if (r < 0 || r >= SIZE || c < 0 || c >= SIZE) return 0;
        if (at(r, c) == piece) return run;
        if (at(r, c) != opposite(piece)) return 0;
    }
}

int countandflippieces(int r, int c, char piece, bool flip) {
    int total = 0;
    for (int dr = -1; dr <= 1; dr++) {
        for (int dc = -1; dc <= 1; dc++) {
            if (dr == 0 && dc == 0) continue;
            for (int i = run_length(r, c, dr, dc, piece); i > 0; i--) {
                char &square = at(r + i * dr, c + i * dc);
                if (square != opposite(piece)) continue;
                if (flip) square = piece;
                total++;
            }
        }
    }
    return total;
}

bool is_legal(int r, int c, char piece) {
    return is_free(r, c) && countandflippieces(r, c, piece, false) > 0;
}

bool can_move(char piece) {
    for (int i = 0; i < SIZE * SIZE; i++) {
        if (is_legal(i / SIZE, i % SIZE, piece)) return true;
    }
    return false;
}

bool someone_can_move() {
    return can_move('B') || can_move('O');
}

void labels(const char *indent, const char *format) {
    say("%s", indent);
    for (int c = 0; c < SIZE; c++) say(format, c + FIRST_INDEX);
    say("\n");
}

void printmat() {
    ABOVE;
    for (int r = 0; r < SIZE; r++) {
        if (r > 0) {
            BETWEEN_ROWS;
        }
        say(LEFT);
        for (int c = 0; c < SIZE; c++) {
            char piece = at(r, c);
            if (c > 0) say(BETWEEN);
            say(CELL);
        }
        say(RIGHT);
        say("\n");
    }
    BELOW;
}

bool in_range(int index) {
    return index >= 0 && index < SIZE;
}

int read_index(const char *prompt, bool prompts) {
    while (true) {
        if (prompts) ask("%s", prompt);
        int index = read_int() - FIRST_INDEX;
        if (!CHECKS_EACH_COORDINATE || in_range(index)) return index;
        say(BAD_SQUARE);
    }
}

void read_square(int &r, int &c, bool prompts) {
    (X_IS_COLUMN ? c : r) = read_index(ASK_X, prompts);
    (X_IS_COLUMN ? r : c) = read_index(ASK_Y, prompts);
}

void placepiece(const Player &player) {
    if (SKIPS_BLOCKED_HUMAN && !can_move(player.piece)) return say(HUMAN_FORFEITS);
    say(TURN);
    int r, c;
    read_square(r, c, true);
    while (!in_range(r) || !in_range(c) || !is_free(r, c)) {
        say(BAD_SQUARE);
        read_square(r, c, REPEATS_PROMPTS);
    }
    at(r, c) = player.piece;
    if (countandflippieces(r, c, player.piece, true) == 0) {
        say(HUMAN_FORFEITS);
        at(r, c) = FORFEITED;
    }
}

void compplacepiece(const Player &player) {
    int best[SIZE * SIZE], count = 0, most = 1;
    for (int i = 0; i < SIZE * SIZE; i++) {
        if (!is_free(i / SIZE, i % SIZE)) continue;
        int flips = countandflippieces(i / SIZE, i % SIZE, player.piece, false);
        if (flips > most) most = flips, count = 0;
        if (flips == most) best[count++] = i;
    }
    if (count == 0) return say(COMPUTER_FORFEITS);
    int pick = 0;
    PICK;
    int r = best[pick] / SIZE, c = best[pick] % SIZE;
    at(r, c) = player.piece;
    countandflippieces(r, c, player.piece, true);
    say(COMPUTER_MOVED);
}

void ckwin() {
    int black = pieces('B'), orange = pieces('O');
    if (black == orange) return say(TIE);
    char leader = black > orange ? 'B' : 'O';
    [[maybe_unused]] const Player &winner = players[players[0].piece == leader ? 0 : 1];
    [[maybe_unused]] int most = black > orange ? black : orange, least = black + orange - most;
    say(WINS);
}

void play_game() {
    makemat();
    mover = rand() % 2;
    for (turn = 0; GOES_ON; turn++) {
        const Player &player = players[mover];
        if ((DRAWS_FIRST_BOARD || turn > 0) && (!DRAWS_ONCE_A_ROUND || player.human)) printmat();
        if (player.human) placepiece(player);
        else compplacepiece(player);
        mover = 1 - mover;
    }
    if (!VERDICT_BEFORE_BOARD) printmat();
    ckwin();
    if (VERDICT_BEFORE_BOARD) printmat();
}

int main() {
    srand(time(0));
    for (bool again = true; again;) {
        again = false;
        SET_UP;
        play_game();
        AFTER_GAME;
    }
}
