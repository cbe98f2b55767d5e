import random

secret = random.randint(1, 100)
while (guess := int(input("Your guess? "))) != secret:
    print("Too low." if guess < secret else "Too high.")
print("Correct!")
