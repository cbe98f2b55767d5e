// Author: Example Student

#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

const int SIZE = 8;
const char EMPTY = '.';
const char PLAYER = 'X';
const char COMPUTER = 'O';

struct Square {
    int row;
    int col;
};

std::vector<std::string> board(SIZE, std::string(SIZE, EMPTY));

int ReadNumber() {
    std::string word;
    std::cin >> word;
    if (word.empty() || word.size() > 4 || word.find_first_not_of("0123456789") != word.npos) {
        return -1;
    }
    return std::stoi(word);
}

bool OnBoard(int row, int col) {
    return row >= 0 && row < SIZE && col >= 0 && col < SIZE;
}

void Display() {
    std::cout << std::endl << "  1 2 3 4 5 6 7 8" << std::endl;
    for (int r = 0; r < SIZE; r++) {
        std::cout << r + 1;
        for (char cell : board[r]) {
            std::cout << " " << cell;
        }
        std::cout << std::endl;
    }
}

// The pieces that a move would flip. A move is legal when there are some.
std::vector<Square> Flips(Square move, char piece) {
    std::vector<Square> flips;
    if (!OnBoard(move.row, move.col) || board[move.row][move.col] != EMPTY) {
        return flips;
    }
    char other = piece == PLAYER ? COMPUTER : PLAYER;
    for (int dr = -1; dr <= 1; dr++) {
        for (int dc = -1; dc <= 1; dc++) {
            std::vector<Square> run;
            int r = move.row + dr;
            int c = move.col + dc;
            while (OnBoard(r, c) && board[r][c] == other) {
                run.push_back({r, c});
                r += dr;
                c += dc;
            }
            if (OnBoard(r, c) && board[r][c] == piece) {
                flips.insert(flips.end(), run.begin(), run.end());
            }
        }
    }
    return flips;
}

std::vector<Square> LegalMoves(char piece) {
    std::vector<Square> moves;
    for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++) {
            if (!Flips({r, c}, piece).empty()) {
                moves.push_back({r, c});
            }
        }
    }
    return moves;
}

void Place(Square move, char piece) {
    for (Square square : Flips(move, piece)) {
        board[square.row][square.col] = piece;
    }
    board[move.row][move.col] = piece;
    Display();
}

void PlayerMove() {
    if (LegalMoves(PLAYER).empty()) {
        std::cout << "You have no move, so you pass." << std::endl;
        return;
    }
    while (std::cin) {
        std::cout << "Enter a row and a column (1-8): ";
        int row = ReadNumber() - 1;
        int col = ReadNumber() - 1;
        if (!Flips({row, col}, PLAYER).empty()) {
            Place({row, col}, PLAYER);
            return;
        }
        std::cout << "That is not a legal move." << std::endl;
    }
}

void ComputerMove() {
    std::vector<Square> moves = LegalMoves(COMPUTER);
    if (moves.empty()) {
        std::cout << "The computer has no move, so it passes." << std::endl;
        return;
    }
    Square move = moves[std::rand() % moves.size()];
    std::cout << "The computer plays " << move.row + 1 << " " << move.col + 1 << "." << std::endl;
    Place(move, COMPUTER);
}

int Count(char piece) {
    int count = 0;
    for (const std::string &row : board) {
        for (char cell : row) {
            count += cell == piece;
        }
    }
    return count;
}

int main() {
    std::srand(std::time(nullptr));
    board[3][4] = board[4][3] = PLAYER;
    board[3][3] = board[4][4] = COMPUTER;
    std::cout << "You are " << PLAYER << "." << std::endl;
    Display();

    bool playersTurn = true;
    while (!LegalMoves(PLAYER).empty() || !LegalMoves(COMPUTER).empty()) {
        playersTurn ? PlayerMove() : ComputerMove();
        if (!std::cin) {
            return 0;
        }
        playersTurn = !playersTurn;
    }

    int player = Count(PLAYER);
    int computer = Count(COMPUTER);
    std::cout << "You: " << player << ", computer: " << computer << std::endl;
    if (player == computer) {
        std::cout << "It's a tie!" << std::endl;
    } else {
        std::cout << (player > computer ? "You win!" : "The computer wins!") << std::endl;
    }
}
