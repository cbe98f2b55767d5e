// A game of Othello for 0, 1 or 2 people.
// Author: Example Student

#ifndef OTHELLO_HPP
#define OTHELLO_HPP

#include <string>

#include "Player.hpp"

// Reads one digit. Gives -1 for anything else, and at the end of input.
int readDigit();

class Othello {
public:
    Othello();
    Othello(std::string name, char piece);
    Othello(std::string name1, char piece1, std::string name2, char piece2);
    void playGame();

private:
    char board[8][8];
    Player player1;
    Player player2;
    int numplayers;

    void makemat();
    void printmat();
    void placepiece(Player player);
    void compplacepiece(Player player);
    int countandflippieces(int x, int y, char piece, bool flip);
    void ckwin();

    int countrun(int x, int y, int dx, int dy, char piece);
    int mostflips(char piece);
    int countpieces(char piece);
};

#endif
