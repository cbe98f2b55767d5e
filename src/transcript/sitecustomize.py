"""Makes input() print its prompt on standard output, as it does when there is no terminal."""

import builtins
import sys

_read = builtins.input


def _input(prompt: object = "", /) -> str:
    sys.stdout.write(str(prompt))
    sys.stdout.flush()
    return _read()


builtins.input = _input
