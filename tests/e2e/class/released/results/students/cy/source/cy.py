a, b = map(int, input("Numbers? ").split())
print(abs(a) + abs(b))
