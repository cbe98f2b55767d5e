numbers = [int(word) for word in input("Type 3 integers > ").split()]
print("You typed", numbers)
print(sorted(numbers)[1], "is in the middle. Bye!")
