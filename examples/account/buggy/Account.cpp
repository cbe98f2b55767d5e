#include "Account.h"

void Account::deposit(int amount) {
    if (amount > 0) {
        cents += amount;
    }
}

bool Account::withdraw(int amount) {
    if (amount >= cents) {
        return false;
    }
    cents -= amount;
    return true;
}
