// Othello: asks who is playing, then plays one game.
// Author: Example Student

#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>

#include "Othello.hpp"

static std::string askName(int number) {
    std::string name;
    std::cout << "Name of player " << number << ": ";
    std::cin >> name;
    return name;
}

static char askPiece(std::string name) {
    std::string piece;
    while (std::cin && piece != "B" && piece != "O") {
        std::cout << name << ", choose your colour (B or O): ";
        std::cin >> piece;
    }
    return piece == "O" ? 'O' : 'B';
}

int main() {
    srand(time(nullptr));

    int humans = -1;
    while (std::cin && (humans < 0 || humans > 2)) {
        std::cout << "How many human players (0, 1 or 2)? ";
        humans = readDigit();
    }

    if (humans == 0) {
        Othello game;
        game.playGame();
    } else if (humans == 1) {
        std::string name = askName(1);
        Othello game(name, askPiece(name));
        game.playGame();
    } else if (humans == 2) {
        std::string name1 = askName(1);
        char piece1 = askPiece(name1);
        std::string name2 = askName(2);
        Othello game(name1, piece1, name2, piece1 == 'B' ? 'O' : 'B');
        game.playGame();
    }
    return 0;
}
