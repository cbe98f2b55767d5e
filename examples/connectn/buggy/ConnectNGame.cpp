// Author: Example Student

#include "ConnectNGame.h"

#include <cstdlib>
#include <iostream>
#include <string>

const char EMPTY = ' ';
const char PLAYER = 'p';
const char COMPUTER = 'c';

int ReadNumber() {
    std::string word;
    std::cin >> word;
    if (word.empty() || word.size() > 4 || word.find_first_not_of("0123456789") != word.npos) {
        return -1;
    }
    return std::stoi(word);
}

ConnectNGame::ConnectNGame(int n) {
    length = n;
    rows = n + 2;
    cols = n + 3;
    board = new char *[rows];
    for (int r = 0; r < rows; r++) {
        *(board + r) = new char[cols];
        for (int c = 0; c < cols; c++) {
            *(*(board + r) + c) = EMPTY;
        }
    }
}

ConnectNGame::~ConnectNGame() {
    delete[] board;
}

void ConnectNGame::Play() {
    bool playersTurn = true;
    DisplayGameBoard();
    while (true) {
        Position last = playersTurn ? PlayerMove() : ComputerMove();
        if (!std::cin) {
            return;
        }
        DisplayGameBoard();

        if (CheckRowWin(last) || CheckColumnWin(last) || CheckRightDiagonalWin(last) ||
            CheckLeftDiagonalWin(last)) {
            std::cout << (playersTurn ? "You win!" : "The computer wins!") << std::endl;
            return;
        }
        if (CheckTie(last)) {
            std::cout << "It's a tie!" << std::endl;
            return;
        }
        playersTurn = !playersTurn;
    }
}

void ConnectNGame::DisplayGameBoard() {
    std::cout << std::endl;
    for (int c = 0; c < cols; c++) {
        std::cout << "  " << c + 1 << " ";
    }
    std::cout << std::endl;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            std::cout << "| " << *(*(board + r) + c) << " ";
        }
        std::cout << "|" << std::endl;
    }
    std::cout << std::string(4 * cols + 1, '-') << std::endl;
}

Position ConnectNGame::PlayerMove() {
    while (std::cin) {
        std::cout << "Choose a column (1-" << cols << "): ";
        int col = ReadNumber() - 1;
        if (col < 0 || col >= cols) {
            std::cout << "There is no such column." << std::endl;
        } else if (IsFull(col)) {
            std::cout << "That column is full." << std::endl;
        } else {
            return Drop(col, PLAYER);
        }
    }
    return Position();  // Input has ended, and Play() stops.
}

Position ConnectNGame::ComputerMove() {
    int col = rand() % cols;
    while (IsFull(col)) {
        col = rand() % cols;
    }
    std::cout << "The computer chooses column " << col + 1 << "." << std::endl;
    return Drop(col, COMPUTER);
}

bool ConnectNGame::CheckRowWin(Position last) {
    char piece = *(*(board + last.row) + last.col);
    int count = 0;
    for (int c = 0; c < cols - 1; c++) {
        count = *(*(board + last.row) + c) == piece ? count + 1 : 0;
        if (count == length) {
            return true;
        }
    }
    return false;
}

// Nothing can be above the piece that was just dropped.
bool ConnectNGame::CheckColumnWin(Position last) {
    return 1 + CountMatches(last, 1, 0) >= length;
}

bool ConnectNGame::CheckRightDiagonalWin(Position last) {
    return CountMatches(last, 1, -1) + 1 + CountMatches(last, -1, 1) >= length;
}

bool ConnectNGame::CheckLeftDiagonalWin(Position last) {
    return CountMatches(last, -1, -1) + 1 + CountMatches(last, 1, 1) >= length;
}

// Only a piece in the top row can fill the board.
bool ConnectNGame::CheckTie(Position last) {
    for (int c = 0; c < cols; c++) {
        if (!IsFull(c)) {
            return false;
        }
    }
    return last.row == 0;
}

bool ConnectNGame::IsFull(int col) {
    return *(*board + col) != EMPTY;
}

// Puts a piece in the lowest free cell of a column that is not full.
Position ConnectNGame::Drop(int col, char piece) {
    int row = rows - 1;
    while (*(*(board + row) + col) != EMPTY) {
        row--;
    }
    *(*(board + row) + col) = piece;
    return Position{row, col};
}

// Counts the pieces like the one at `from` that follow it in one direction.
int ConnectNGame::CountMatches(Position from, int rowStep, int colStep) {
    char piece = *(*(board + from.row) + from.col);
    int count = 0;
    int r = from.row + rowStep;
    int c = from.col + colStep;
    while (r >= 0 && r < rows && c >= 0 && c < cols && *(*(board + r) + c) == piece) {
        count++;
        r += rowStep;
        c += colStep;
    }
    return count;
}
