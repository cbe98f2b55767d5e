//! The faults that only Connect N can have.

use crate::referee::judge::faults::faults;

faults! {
    NEVER_ASKS_FOR_N = "never_asks_for_n", Absent: "The program never asks for N.", "";
    ALLOWED_N_REFUSED = "allowed_n_refused", Major: "N = {} is allowed, but the program does not start a game with it.", "",
        "An allowed N starts no game.";
    ALLOWED_N_ENDS = "allowed_n_refused", Major: "With N = {} the program {} instead of starting a game.", "";
    ACCEPTS_ANY_N = "accepts_any_n", Major: "N is not asked for again after an invalid value ({}).",
        "Keep asking, in a loop, until N is allowed.", "Most invalid values of N are not asked for again.";
    ACCEPTS_SOME_N = "accepts_some_n", Minor: "N is not asked for again after an invalid value ({}).",
        "Check both ends of the range that is allowed.", "An invalid N next to the allowed ones is not asked for again.";
    ASKS_FOR_N_ONCE = "asks_for_n_once", Minor: "N is asked for again once, but not after several invalid values in a row.",
        "Keep asking, in a loop, until N is allowed.";
    WRONG_BOARD_SIZE = "wrong_board_size", Major: "With N = {} the board has {}, but it should have {}.",
        "Work out the rows and the columns from N, and check that they are not swapped.", "The board has the wrong size.";
    BOARD_NOT_EMPTY = "board_not_empty", Major: "The board is not empty when the game starts.",
        "Set every cell to empty in the constructor.";
    UNINITIALISED_BOARD = "uninitialised_board", Major:
        "The board's cells are not all initialised, so the game depends on what was in memory before.",
        "`new` does not clear memory: set every cell to empty in the constructor.";
    NO_ALLOCATION = "no_allocation", Absent: "Nothing is allocated with new[], so the destructor has no board to free.",
        "Make the board a `char **`, with new[].";
    FREES_NOTHING = "frees_nothing", Absent: "When {}, none of the {} arrays made with new[] is freed.",
        "The destructor must run and delete[] the board. exit() skips it, and so does an object made with new and never deleted.",
        "The board is never freed.";
    SOMETIMES_FREES_NOTHING = "leaks", Major: "When {}, none of the {} arrays made with new[] is freed.",
        "The destructor must run and delete[] the board. exit() skips it, and so does an object made with new and never deleted.",
        "Some arrays are not freed, or none after some endings.";
    LEAKS = "leaks", Major: "When {}, {} of the {} arrays made with new[] are not freed.",
        "Each new[] needs its own delete[]: every row, and then the array of rows.";
    SIZE_NOT_UNDERSTOOD = "size_not_understood", Review: "With N = {} the grader could not follow this program's board.", "";
    NEVER_QUITS = "never_quits", Review:
        "The grader found no way to make the program quit after a game, so it cannot see the board freed.",
        "The program should quit once the game is over.";
}
