// Connect N: asks for the length of a winning line, then plays one game.
// Author: Example Student

#include <cstdlib>
#include <ctime>
#include <iostream>

#include "ConnectNGame.h"

int main() {
    srand(time(nullptr));

    std::cout << "How many in a row to win (3, 4 or 5)? ";
    int n = ReadNumber();
    while (std::cin && (n < 3 || n > 5)) {
        std::cout << "Please enter 3, 4 or 5: ";
        n = ReadNumber();
    }

    if (std::cin) {
        ConnectNGame game(n);
        game.Play();
    }
    return 0;
}
