// Author: Example Student

#include "Othello.hpp"

#include <cstdlib>
#include <iostream>
#include <vector>

const int SIZE = 8;
const char EMPTY = '_';

static char opposite(char piece) {
    return piece == 'B' ? 'O' : 'B';
}

static bool onboard(int x, int y) {
    return x >= 0 && x < SIZE && y >= 0 && y < SIZE;
}

int readDigit() {
    std::string word;
    std::cin >> word;
    if (word.size() != 1 || word[0] < '0' || word[0] > '9') {
        return -1;
    }
    return word[0] - '0';
}

Othello::Othello() {
    player1 = Player("computer1", 'B');
    player2 = Player("computer2", 'O');
    numplayers = 0;
    makemat();
}

Othello::Othello(std::string name, char piece) {
    player1 = Player(name, piece);
    player2 = Player("computer", opposite(piece));
    numplayers = 1;
    makemat();
}

Othello::Othello(std::string name1, char piece1, std::string name2, char piece2) {
    player1 = Player(name1, piece1);
    player2 = Player(name2, piece2 == piece1 ? opposite(piece1) : piece2);
    numplayers = 2;
    makemat();
}

void Othello::playGame() {
    bool firstPlayersTurn = rand() % 2 == 0;
    printmat();
    while (mostflips('B') > 0 || mostflips('O') > 0) {
        Player player = firstPlayersTurn ? player1 : player2;
        if (numplayers == 2 || (numplayers == 1 && firstPlayersTurn)) {
            placepiece(player);
            if (!std::cin) {
                return;
            }
        } else {
            compplacepiece(player);
        }
        printmat();
        firstPlayersTurn = !firstPlayersTurn;
    }
    ckwin();
}

void Othello::makemat() {
    for (int x = 0; x < SIZE; x++) {
        for (int y = 0; y < SIZE; y++) {
            board[x][y] = EMPTY;
        }
    }
    board[3][3] = 'B';
    board[4][4] = 'B';
    board[3][4] = 'O';
    board[4][3] = 'O';
}

void Othello::printmat() {
    for (int y = 0; y < SIZE; y++) {
        std::cout << "\t" << y;
    }
    std::cout << std::endl;
    for (int x = 0; x < SIZE; x++) {
        std::cout << x;
        for (int y = 0; y < SIZE; y++) {
            std::cout << "\t" << board[x][y];
        }
        std::cout << std::endl;
    }
    std::cout << std::endl;
}

void Othello::placepiece(Player player) {
    std::cout << player.name << " (" << player.piece << ") choose your square: " << std::endl;
    while (std::cin) {
        std::cout << "Enter the x coordinate: ";
        int x = readDigit();
        std::cout << "Enter the y coordinate: ";
        int y = readDigit();
        if (onboard(x, y) && board[x][y] == EMPTY) {
            board[x][y] = player.piece;
            if (countandflippieces(x, y, player.piece, true) == 0) {
                std::cout << "Player forfeits turn" << std::endl;
                board[x][y] = EMPTY;
            }
            return;
        }
        std::cout << "Pick an empty square, with x and y from 0 to 7." << std::endl;
    }
}

void Othello::compplacepiece(Player player) {
    int most = mostflips(player.piece);
    if (most == 0) {
        std::cout << player.name << " forfeits turn" << std::endl;
        return;
    }

    std::vector<int> best;
    for (int x = 0; x < SIZE; x++) {
        for (int y = 0; y < SIZE; y++) {
            if (board[x][y] == EMPTY && countandflippieces(x, y, player.piece, false) == most) {
                best.push_back(x * SIZE + y);
            }
        }
    }
    int square = best[rand() % best.size()];
    int x = square / SIZE;
    int y = square % SIZE;
    board[x][y] = player.piece;
    countandflippieces(x, y, player.piece, true);
    std::cout << player.name << " (" << player.piece << ") plays " << x << ", " << y << std::endl;
}

// Counts the pieces that a move at (x, y) captures, and turns them over if `flip` is set.
int Othello::countandflippieces(int x, int y, char piece, bool flip) {
    int total = 0;
    for (int dx = -1; dx <= 1; dx++) {
        for (int dy = -1; dy <= 1; dy++) {
            int run = countrun(x, y, dx, dy, piece);
            total += run;
            for (int i = 1; flip && i <= run; i++) {
                board[x + i * dx][y + i * dy] = piece;
            }
        }
    }
    return total;
}

void Othello::ckwin() {
    int count1 = countpieces(player1.piece);
    int count2 = countpieces(player2.piece);
    if (count1 > count2) {
        std::cout << player1.name << "(" << player1.piece << ") won with: ";
        std::cout << count1 << " versus " << count2 << std::endl;
    } else if (count2 > count1) {
        std::cout << player2.name << "(" << player2.piece << ") won with: ";
        std::cout << count2 << " versus " << count1 << std::endl;
    } else {
        std::cout << "It's a tie: " << count1 << " versus " << count2 << std::endl;
    }
}

// The length of the opposing run next to (x, y), or 0 if no piece of ours closes it.
int Othello::countrun(int x, int y, int dx, int dy, char piece) {
    int run = 0;
    x += dx;
    y += dy;
    while (onboard(x, y) && board[x][y] == opposite(piece)) {
        run++;
        x += dx;
        y += dy;
    }
    if (onboard(x, y) && board[x][y] == piece) {
        return run;
    }
    return 0;
}

// The most pieces that one move can capture: 0 when this side cannot move.
int Othello::mostflips(char piece) {
    int most = 0;
    for (int x = 0; x < SIZE; x++) {
        for (int y = 0; y < SIZE; y++) {
            if (board[x][y] == EMPTY) {
                int flips = countandflippieces(x, y, piece, false);
                if (flips > most) {
                    most = flips;
                }
            }
        }
    }
    return most;
}

int Othello::countpieces(char piece) {
    int count = 0;
    for (int x = 0; x < SIZE; x++) {
        for (int y = 0; y < SIZE; y++) {
            if (board[x][y] == piece) {
                count++;
            }
        }
    }
    return count;
}
