#include "Account.h"

void Account::deposit(int amount) { cents += amount > 0 ? amount : 0; }

bool Account::withdraw(int amount) {
    bool is_covered = amount <= cents;
    cents -= is_covered ? amount : 0;
    return is_covered;
}

int main() {
    Account mine;
    mine.deposit(5);
}
