// Author: Example Student

#include <iostream>
#include <string>

const int ROWS = 6;
const int COLS = 7;
const char EMPTY = ' ';

char board[ROWS][COLS];

int ReadNumber() {
    std::string word;
    std::cin >> word;
    if (word.empty() || word.size() > 4 || word.find_first_not_of("0123456789") != word.npos) {
        return -1;
    }
    return std::stoi(word);
}

void Display() {
    std::cout << std::endl;
    for (int c = 0; c < COLS; c++) {
        std::cout << "  " << c + 1 << " ";
    }
    std::cout << std::endl;
    for (int r = 0; r < ROWS; r++) {
        for (int c = 0; c < COLS; c++) {
            std::cout << "| " << board[r][c] << " ";
        }
        std::cout << "|" << std::endl;
    }
    std::cout << std::string(4 * COLS + 1, '-') << std::endl;
}

// Returns a column with room in it, or -1 once input has ended.
int AskColumn(char piece) {
    while (true) {
        std::cout << "Player " << piece << ", choose a column (1-" << COLS << "): ";
        int col = ReadNumber() - 1;
        if (!std::cin) {
            return -1;
        } else if (col < 0 || col >= COLS) {
            std::cout << "There is no such column." << std::endl;
        } else if (board[0][col] != EMPTY) {
            std::cout << "That column is full." << std::endl;
        } else {
            return col;
        }
    }
}

// Returns the row in which the piece lands.
int Drop(int col, char piece) {
    int row = ROWS - 1;
    while (board[row][col] != EMPTY) {
        row--;
    }
    board[row][col] = piece;
    return row;
}

// Counts the matching pieces beyond (row, col) in one direction.
int Run(int row, int col, int dr, int dc) {
    int count = 0;
    int r = row + dr;
    int c = col + dc;
    while (r >= 0 && r < ROWS && c >= 0 && c < COLS && board[r][c] == board[row][col]) {
        count++;
        r += dr;
        c += dc;
    }
    return count;
}

bool Wins(int row, int col) {
    const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (const auto &step : steps) {
        if (1 + Run(row, col, step[0], step[1]) + Run(row, col, -step[0], -step[1]) >= 4) {
            return true;
        }
    }
    return false;
}

int main() {
    for (auto &row : board) {
        for (char &cell : row) {
            cell = EMPTY;
        }
    }
    Display();
    for (int turn = 0; turn < ROWS * COLS; turn++) {
        char piece = turn % 2 == 0 ? 'X' : 'O';
        int col = AskColumn(piece);
        if (col < 0) {
            return 0;
        }
        int row = Drop(col, piece);
        Display();
        if (Wins(row, col)) {
            std::cout << "Player " << piece << " wins!" << std::endl;
            return 0;
        }
    }
    std::cout << "It's a tie!" << std::endl;
}
