#include <cstdio>

#include "Account.h"

int main() {
    int saved, taken;
    if (std::scanf("%d %d", &saved, &taken) != 2) {
        return 1;
    }
    Account account;
    account.deposit(saved);
    std::printf("withdraw(%d) of %d gives %s\n", taken, saved, account.withdraw(taken) ? "true" : "false");
    std::printf("balance: %d\n", account.balance());
}
