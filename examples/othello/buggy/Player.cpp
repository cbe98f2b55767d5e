// Author: Example Student

#include "Player.hpp"

Player::Player() {
    name = "computer";
    piece = 'O';
}

Player::Player(std::string playerName, char playerPiece) {
    name = playerName;
    piece = playerPiece;
}
