#pragma once

class Account {
  public:
    // Ignores an amount that is not positive.
    void deposit(int amount);
    // Gives false, and changes nothing, if the balance is too small.
    bool withdraw(int amount);
    int balance() const { return cents; }

  private:
    int cents = 0;
};
