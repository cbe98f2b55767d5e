#include <cstdio>

#include "Account.h"

int main() {
    Account account;
    account.deposit(7);
    account.deposit(-2);
    std::printf("balance after deposit(7) and deposit(-2): %d\n", account.balance());
}
