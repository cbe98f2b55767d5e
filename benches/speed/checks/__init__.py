"""Three games of Connect N, played with check50's usual calls."""

import itertools

import check50


def play(n: int) -> None:
    program = check50.run("./program").stdin(str(n))
    for column in itertools.islice(itertools.cycle("12345"), 100):
        try:
            program.stdin(column)
        except check50.Failure:  # Raised at once when the program has ended.
            break
    program.exit(0)


@check50.check()
def three() -> None:
    """plays Connect 3"""
    play(3)


@check50.check()
def four() -> None:
    """plays Connect 4"""
    play(4)


@check50.check()
def five() -> None:
    """plays Connect 5"""
    play(5)
