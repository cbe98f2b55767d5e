// One side of a game of Othello.
// Author: Example Student

#ifndef PLAYER_HPP
#define PLAYER_HPP

#include <string>

class Player {
public:
    Player();
    Player(std::string playerName, char playerPiece);

    std::string name;
    char piece;
};

#endif
