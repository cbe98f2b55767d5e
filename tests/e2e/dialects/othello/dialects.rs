//! Correct Othello programs.

dialects! { loses_nothing:
    // One human, and the loop of 64 turns that can trap them at a full board.
    handout {}

    computers_play_a_second_game {
        GOES_ON = { someone_can_move() },
        AFTER_GAME = { no_humans(); play_game() },
        WINS = ("B=%d O=%d %c wins\n", black, orange, leader),
        TIE = "nobody wins?!\n32 : 32\n",
    }

    two_humans_only {
        IOSTREAM = true,
        STUCK_ON_BAD_INPUT = true,
        SET_UP = { two_humans("Ann", 'B', "Bob") },
        ASK_X = "Enter a number b/t 0 and 7 inclusive: ",
        X_IS_COLUMN = true,
        REPEATS_PROMPTS = false,
        FORFEITED = ' ',
    }

    three_modes {
        SET_UP = {
            int humans = choose("How many human players (0, 1 or 2)? ", 0, 2);
            interview(humans, "Name of player %d: ", "Colour (B or O): ")
        },
        GOES_ON = { someone_can_move() },
        EMPTY = '.',
        ABOVE = { labels(" ", " %d") },
        LEFT = ("%d ", r), BETWEEN = " ",
        BAD_SQUARE = "You can't go there.\n",
        WINS = ("%s wins, %d to %d!\n", winner.name, most, least),
        TIE = ("Nobody wins: %d to %d.\n", black, orange),
    }

    numbered_menu {
        IOSTREAM = true,
        SET_UP = {
            say("=== OTHELLO ===\n1. Player vs Player\n2. Player vs Computer\n3. Computer vs Computer\n");
            int humans = 3 - choose("Select: ", 1, 3);
            interview(humans, "Player %d, enter your name: ", "Black or Orange? ")
        },
        GOES_ON = { someone_can_move() },
        EMPTY = ' ',
        ABOVE = { labels("  ", "  %d "); rule(SIZE, "  +", "---", "+", "+") },
        LEFT = ("%d |", r), CELL = (" %c ", piece), BETWEEN = "|", RIGHT = "|",
        BETWEEN_ROWS = { rule(SIZE, "  +", "---", "+", "+") },
        BELOW = { rule(SIZE, "  +", "---", "+", "+") },
        X_IS_COLUMN = true,
        BAD_SQUARE = "Invalid square, try again.\n",
        COMPUTER_FORFEITS = ("%s has no move and passes.\n", player.name),
        WINS = ("Black: %d\nOrange: %d\n%s wins!\n", black, orange, colour(leader)),
        TIE = ("Black: %d\nOrange: %d\nIt's a draw!\n", black, orange),
        AFTER_GAME = { again = choose_letter("Play again (Y/N)? ", "YN") == 'Y' },
    }

    one_prompt {
        SET_UP = { one_human("Player", 'O') },
        GOES_ON = { turn < 61 },
        EMPTY = '-',
        ABOVE = { labels(" ", "%d") },
        LEFT = ("%d", r), BETWEEN = "",
        TURN = ("%c to move\n", player.piece),
        ASK_X = "Enter x y: ", ASK_Y = "",
        X_IS_COLUMN = true,
        REPEATS_PROMPTS = false,
        HUMAN_FORFEITS = "No flips. Turn lost.\n",
        COMPUTER_FORFEITS = "B passes.\n",
        PICK = { pick = rand() / (RAND_MAX + 1.0) * count },
        WINS = ("B=%d O=%d\n%c wins\n", black, orange, leader),
        TIE = ("B=%d O=%d\ntie\n", black, orange),
    }

    // The handout clears a forfeited square to a space, and here only `_` counts as free.
    sixty_turns {
        GOES_ON = { turn < 60 },
        X_IS_COLUMN = true,
        FORFEITED = ' ',
        FORFEITED_IS_FREE = false,
        BAD_SQUARE = "Square is taken or out of range\n",
        PICK = { srand(time(0)); pick = rand() % count },
    }

    until_full {
        SET_UP = { two_humans("Player 1", 'B', "Player 2") },
        GOES_ON = { pieces('B') + pieces('O') < 64 },
        EMPTY = ' ',
        ABOVE = { say("\n") },
        LEFT = "", CELL = ("[%c]", piece), BETWEEN = "", RIGHT = (" %d", r),
        BELOW = { labels("", " %d ") },
        ASK_X = "Row: ", ASK_Y = "Column: ",
        HUMAN_FORFEITS = ("%s flipped nothing and loses the turn.\n", player.name),
        WINS = ("Player 1 has %d pieces. Player 2 has %d pieces.\n%s is the winner!\n", black, orange, winner.name),
        TIE = ("Player 1 has %d pieces. Player 2 has %d pieces.\nThere is no winner!\n", black, orange),
    }

    scores_every_turn {
        SET_UP = { interview(1, "Enter your name: ", "Do you want to be B or O? ") },
        GOES_ON = { someone_can_move() },
        EMPTY = '*',
        ABOVE = { say("\nTurn %d\n", turn + 1); labels("  ", " %d ") },
        LEFT = ("%d ", r), CELL = (" %c ", piece), BETWEEN = "",
        BELOW = {
            int lead = pieces('B') - pieces('O');
            say("Score: B %d - O %d (%s)\n", pieces('B'), pieces('O'), lead > 0 ? "B is winning" : lead < 0 ? "O is winning" : "tied")
        },
        X_IS_COLUMN = true,
        COMPUTER_MOVED = ("Computer plays (%d, %d) and flips %d.\n", c, r, most),
        WINS = ("Game over! %s won with %d pieces against %d.\n", winner.name, most, least),
        TIE = ("Game over! Tie game with %d pieces each.\n", black),
    }

    one_based {
        GOES_ON = { someone_can_move() },
        FIRST_INDEX = 1,
        EMPTY = '.',
        ABOVE = { labels("  ", " %d") },
        LEFT = ("%d| ", r + 1), BETWEEN = " ", RIGHT = (" |%d", r + 1),
        BELOW = { labels("  ", " %d") },
        TURN = "Your turn.\n",
        ASK_X = "Row (1-8): ", ASK_Y = "Column (1-8): ",
        CHECKS_EACH_COORDINATE = true,
        BAD_SQUARE = "Not allowed.\n",
        HUMAN_FORFEITS = "You forfeit your turn.\n",
        PICK = { for (int i = 1; i < count; i++) if (rand() % 2) pick = i },
        WINS = ("You %s! You: %d, Computer: %d\n", winner.human ? "win" : "lose", black, orange),
        TIE = ("You tie! You: %d, Computer: %d\n", black, orange),
    }

    coloured_box {
        GOES_ON = { someone_can_move() },
        EMPTY = ' ',
        ABOVE = { say("\x1b[H\x1b[2J"); labels("  ", "  %d "); rule(SIZE, "  ╔", "═══", "╤", "╗") },
        LEFT = ("%d ║", r), BETWEEN = "│", RIGHT = "║",
        CELL = ("\x1b[42;%sm %c \x1b[0m", piece == 'B' ? "30" : "38;5;208", piece),
        BETWEEN_ROWS = { rule(SIZE, "  ╟", "───", "┼", "╢") },
        BELOW = { rule(SIZE, "  ╚", "═══", "╧", "╝") },
        TURN = ("%s's turn\n", colour(player.piece)),
        HUMAN_FORFEITS = "That flips nothing: turn forfeited.\n",
        WINS = ("%s loses, %d–%d.\n", colour(opposite(leader)), least, most),
        TIE = ("A dead heat, %d–%d.\n", black, orange),
    }

    move_hints {
        GOES_ON = { someone_can_move() },
        EMPTY = '.',
        ABOVE = { labels(" ", " %d") },
        LEFT = ("%d ", r), BETWEEN = " ",
        CELL = ("%c", players[mover].human && is_legal(r, c, 'B') ? '*' : piece),
        RIGHT = (r == 1 ? "    B: %d" : r == 2 ? "    O: %d" : r == 4 ? "    * = possible move" : "", pieces(r == 1 ? 'B' : 'O')),
        SKIPS_BLOCKED_HUMAN = true,
        HUMAN_FORFEITS = "Nothing to flip, so your turn is skipped.\n",
        X_IS_COLUMN = true,
        ASK_X = "x and y: ", ASK_Y = "",
        BAD_SQUARE = "Pick an empty square.\n",
    }

    chatty_computer {
        SET_UP = {
            say("Welcome to Othello! You are B and I am O. Whoever has more pieces wins;\n");
            say("32 versus 32 is a tie. If you flip nothing, you forfeit your turn.\n");
            ask("Press Enter to start...");
            wait_for_enter();
            one_human("Human", 'B')
        },
        GOES_ON = { someone_can_move() },
        PROMPTS = stderr,
        DRAWS_ONCE_A_ROUND = true,
        TURN = "Over to you.\n",
        PICK = { say("Thinking...\n"); sleep(1); rand(); pick = rand() % count },
        COMPUTER_MOVED = ("I go to row %d, column %d. %s\n", r, c, most > 2 ? "I'm going to win!" : "Hmm."),
        HUMAN_FORFEITS = "Ha, you forfeit!\n",
        COMPUTER_FORFEITS = "I'm stuck, go again.\n",
        WINS = ("%s, %d to %d.\n", winner.human ? "You beat me" : "I win", most, least),
        TIE = ("We're even, %d to %d.\n", black, orange),
    }

    windows_console {
        IOSTREAM = true,
        CRLF = true,
        GOES_ON = { turn < 64 && pieces('B') + pieces('O') < 64 },
        EMPTY = '\0',
        ABOVE = { labels(" ", " %d") },
        LEFT = ("%d%c", r, 179), BETWEEN = b"\xb3", RIGHT = b"\xb3",
        X_IS_COLUMN = true,
        AFTER_GAME = { std::cout.flush(); system("pause") },
    }

    bracketed_pieces {
        EMPTY = '.',
        ABOVE = { labels("   ", " x%d") },
        LEFT = ("y%d  ", r), CELL = (piece == '.' ? " %c " : "<%c>", piece), BETWEEN = "",
    }

    caption_in_line_with_the_squares {
        ABOVE = { labels(" ", " %d") },
        LEFT = ("%d ", r), BETWEEN = " ",
        TURN = ("%c's turn\n", player.piece),
        COMPUTER_MOVED = ("%c's turn\n", player.piece),
    }

    winner_on_its_own_line {
        SET_UP = { interview(2, "Name of player %d: ", "Colour (B or O): ") },
        WINS = ("The winner is...\n%s!\nBlack: %d\nOrange: %d\n", leader == 'B' ? "Black" : "Orange", black, orange),
    }

    no_first_board {
        DRAWS_FIRST_BOARD = false,
    }

    board_after_verdict {
        SET_UP = { one_human("Sam", 'O') },
        GOES_ON = { someone_can_move() },
        VERDICT_BEFORE_BOARD = true,
        EMPTY = 'x',
        ABOVE = { labels("   ", "%3d"); rule(SIZE, "   ", "---", "", "") },
        LEFT = ("%d: ", r), CELL = ("%3c", piece), BETWEEN = "",
        PICK = { pick = rand() % count + 1; pick-- },
        WINS = ("%s! Sam %d, computer %d\n", winner.human ? "You beat the computer" : "The computer beat you", orange, black),
        TIE = ("Stalemate! Sam %d, computer %d\n", orange, black),
        AFTER_GAME = { ask("Press Enter to quit"); wait_for_enter() },
    }
}

dialects! { fails_nothing:
    random_library {
        RANDOM_LIBRARY = true,
        GOES_ON = { someone_can_move() },
        PICK = { pick = std::uniform_int_distribution<int>(0, count - 1)(engine) },
    }

    linked_statically {
        LINKED_STATICALLY = true,
        GOES_ON = { someone_can_move() },
    }
}
