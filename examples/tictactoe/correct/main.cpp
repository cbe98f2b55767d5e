// Author: Example Student

#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>

const int CELLS = 9;
const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                         {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

std::string board = "123456789";  // A free cell shows its number.

// Asks until it gets a number from 1 to `most`. Returns 0 once input has ended.
int AskNumber(const std::string &prompt, int most) {
    std::string word;
    while (std::cout << prompt && std::cin >> word) {
        if (word.size() == 1 && word[0] >= '1' && word[0] <= '0' + most) {
            return word[0] - '0';
        }
        std::cout << "Enter a number from 1 to " << most << "." << std::endl;
    }
    return 0;
}

bool IsFree(int cell) {
    return board[cell] != 'X' && board[cell] != 'O';
}

void Display() {
    std::cout << std::endl;
    for (int i = 0; i < CELLS; i += 3) {
        std::cout << " " << board[i] << " | " << board[i + 1] << " | " << board[i + 2] << std::endl;
        std::cout << (i + 3 < CELLS ? "---+---+---" : "") << std::endl;
    }
}

// Returns a free cell, or -1 once input has ended.
int PlayerMove(char piece) {
    while (true) {
        int cell = AskNumber(std::string("Player ") + piece + ", choose a cell (1-9): ", CELLS) - 1;
        if (cell < 0 || IsFree(cell)) {
            return cell;
        }
        std::cout << "That cell is taken." << std::endl;
    }
}

int ComputerMove() {
    int cell;
    do {
        cell = std::rand() % CELLS;
    } while (!IsFree(cell));
    std::cout << "The computer chooses " << cell + 1 << "." << std::endl;
    return cell;
}

bool Wins(char piece) {
    for (const auto &line : LINES) {
        if (board[line[0]] == piece && board[line[1]] == piece && board[line[2]] == piece) {
            return true;
        }
    }
    return false;
}

int main() {
    std::srand(std::time(nullptr));
    int humans = AskNumber("How many players (1 or 2)? ", 2);
    if (humans == 0) {
        return 0;
    }
    Display();
    for (int turn = 0; turn < CELLS; turn++) {
        char piece = turn % 2 == 0 ? 'X' : 'O';
        int cell = humans == 1 && piece == 'O' ? ComputerMove() : PlayerMove(piece);
        if (cell < 0) {
            return 0;
        }
        board[cell] = piece;
        Display();
        if (Wins(piece)) {
            std::cout << "Player " << piece << " wins!" << std::endl;
            return 0;
        }
    }
    std::cout << "It's a tie!" << std::endl;
}
