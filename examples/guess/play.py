"""Finds the program's number by halving. Each line that it reads is one whole reply."""

import sys
from pathlib import Path
from typing import NoReturn


def reject(why: str) -> NoReturn:
    Path(sys.argv[3], "teammessage.txt").write_text(why)
    sys.exit(43)


def reply() -> str:
    return sys.stdin.readline().lower() or reject("the program quit before its number was found")


reply()
low, high = 1, 100
while low <= high:
    guess = (low + high) // 2
    print(guess, flush=True)
    said = reply()
    if "too low" in said:
        low = guess + 1
    elif "too high" in said:
        high = guess - 1
    elif "correct" in said:
        sys.exit(42)
    else:
        reject(f'the reply to {guess} says none of "too low", "too high" and "correct"')
reject("no number from 1 to 100 fits all of the hints")
