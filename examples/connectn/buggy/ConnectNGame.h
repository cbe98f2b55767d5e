// A game of Connect N between a person and the computer.
// Author: Example Student

#ifndef CONNECTNGAME_H
#define CONNECTNGAME_H

// A cell of the board. Row 0 is the top row.
struct Position {
    int row;
    int col;
};

// Reads one number. Gives -1 for anything else, and at the end of input.
int ReadNumber();

class ConnectNGame {
public:
    ConnectNGame(int n);
    ~ConnectNGame();
    void Play();

private:
    char **board;
    int length;
    int rows;
    int cols;

    void DisplayGameBoard();
    Position PlayerMove();
    Position ComputerMove();
    bool CheckRowWin(Position last);
    bool CheckColumnWin(Position last);
    bool CheckRightDiagonalWin(Position last);
    bool CheckLeftDiagonalWin(Position last);
    bool CheckTie(Position last);

    bool IsFull(int col);
    Position Drop(int col, char piece);
    int CountMatches(Position from, int rowStep, int colStep);
};

#endif
