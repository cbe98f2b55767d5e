# Goes before the first statement of each woven Python file. switch.rs describes the table.
def _grader_open(words: int, steps: int) -> "memoryview":
    import mmap
    import os

    try:
        return memoryview(mmap.mmap(os.open(".grader-probes", os.O_RDWR), 0)).cast("I")
    except OSError:
        table = memoryview(bytearray(4 * words)).cast("I")
        table[0], table[2] = 0xFFFFFFFF, steps
        return table


def _grader_at(mark: int) -> bool:
    _grader_table[5 + mark] = _grader_table[3] = _grader_table[3] + 1
    if _grader_table[3] > _grader_table[2]:
        __import__("os")._exit(99)
    return mark == _grader_table[0] and _grader_table[3] > _grader_table[4]


def _grader_is(edit: int) -> bool:
    return edit == _grader_table[1]


# weave.rs gives the real arguments.
_grader_table = _grader_open(5, 0)
