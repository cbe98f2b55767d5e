//! Correct Connect N programs.

dialects! { loses_nothing:
    bars {}

    spaces_from_zero {
        IOSTREAM = true,
        STUCK_ON_BAD_INPUT = true,
        EMPTY = '.',
        ABOVE = { labels("", "%d ", 0) },
        LEFT = "", CELL = ("%c", piece), BETWEEN = " ", RIGHT = "",
        ASK_COLUMN = ("Column (0-%d)? ", cols - 1),
        READ_COLUMN = { read_int() },
        HUMAN_WINS = "You win!\n",
        COMPUTER_WINS = "You lose!\n",
        TIE = "Nobody wins.\n",
    }

    winner_in_another_sentence {
        HUMAN_WINS = "The game goes to the player. Well won!\n",
        COMPUTER_WINS = "The game goes to the computer. Well won!\n",
    }

    unknown_verdicts {
        HUMAN_WINS = "Player 1 takes the game.\n",
        COMPUTER_WINS = "Player 2 takes the game.\n",
        TIE = "Its a tye\n",
    }

    tabs {
        EMPTY = '_',
        ABOVE = { say("\n") },
        LEFT = "", CELL = ("%c\t", piece), BETWEEN = "", RIGHT = "",
        BAD_N = "", BAD_COLUMN = "", FULL_COLUMN = "",
        PICK = { col = rand() % cols + 1; col-- },
        HUMAN_WINS = "p wins\n",
        COMPUTER_WINS = "c wins\n",
        TIE = "tie\n",
    }

    brackets {
        ABOVE = { say("\n") },
        LEFT = "", CELL = ("[%c]", piece), BETWEEN = "", RIGHT = "",
        BELOW = { labels("", " %d ", 1) },
        ASK_COLUMN = "Player 1, pick a column: ",
        COMPUTER_MOVED = ("Player 2 picks column %d\n", col + 1),
        PICK = { col = rand() / (RAND_MAX + 1.0) * cols },
        HUMAN_WINS = "Player 1 wins!\n",
        COMPUTER_WINS = "Player 2 wins!\n",
        TIE = "Draw.\n",
    }

    unicode_box {
        IOSTREAM = true,
        ABOVE = { labels("", "  %d ", 1); rule(cols, "┌", "───", "┬", "┐") },
        LEFT = "│", BETWEEN = "│", RIGHT = "│",
        BETWEEN_ROWS = { rule(cols, "├", "───", "┼", "┤") },
        BELOW = { rule(cols, "└", "───", "┴", "┘") },
        HUMAN_WINS = "🎉 Congratulations! 🎉\n",
        COMPUTER_WINS = "Sorry — better luck next time.\n",
        TIE = "Stalemate…\n",
    }

    code_page_437 {
        CRLF = true,
        ABOVE = { rule(cols, b"\xc9", b"\xcd\xcd\xcd", b"\xcb", b"\xbb") },
        LEFT = b"\xba", BETWEEN = b"\xba", RIGHT = b"\xba",
        BETWEEN_ROWS = { rule(cols, b"\xcc", b"\xcd\xcd\xcd", b"\xce", b"\xb9") },
        BELOW = { rule(cols, b"\xc8", b"\xcd\xcd\xcd", b"\xca", b"\xbc") },
        BEFORE_COMPUTER = { srand(time(0)) },
        HUMAN_WINS = "HUMAN WON\n",
        COMPUTER_WINS = "CPU WON\n",
        TIE = "NO WINNER\n",
    }

    // Nothing parts the cells, or one board from the next.
    packed {
        EMPTY = '-',
        ABOVE = {},
        LEFT = "", CELL = ("%c", piece), BETWEEN = "", RIGHT = "",
        ASK_N = "n?\n",
        ASK_COLUMN = "col?\n",
        READ_COLUMN = { read_int() },
        REPEATS_PROMPTS = false,
        BAD_N = "", BAD_COLUMN = "", FULL_COLUMN = "",
        HUMAN_WINS = "winner: p",
        COMPUTER_WINS = "winner: c",
        TIE = "winner: none",
    }

    no_outer_border {
        ABOVE = { say("\n") },
        LEFT = "", RIGHT = "",
        BETWEEN_ROWS = { rule(cols, "", "---", "+", "") },
        PICK = { rand(); col = rand() % cols },
        HUMAN_WINS = "The computer loses.\n",
        COMPUTER_WINS = "The player loses.\n",
        TIE = "Nobody loses.\n",
    }

    no_left_border {
        EMPTY = '*',
        ABOVE = { labels("", "%d|", 0) },
        LEFT = "", CELL = ("%c", piece),
        READ_COLUMN = { read_int() },
        PICK = { int r; do { r = rand() % rows; col = rand() % cols; } while (board[r][col] != EMPTY) },
        TIE = "The board is full. Game over.\n",
    }

    no_right_border {
        IOSTREAM = true,
        ABOVE = { say("\n") },
        CELL = ("%c", piece), RIGHT = "",
        BELOW = { rule(cols, "", "==", "", "") },
        FULL_COLUMN = "That column is full, so you lose your turn.\n",
        FULL_COLUMN_LOSES_TURN = true,
        HUMAN_WINS = "You beat the computer!\n",
        COMPUTER_WINS = "The computer beat you!\n",
        TIE = "Cat's game!\n",
    }

    letter_for_empty {
        EMPTY = 'o',
        ABOVE = { say("\nCurrent board:\n") },
        LEFT = "", CELL = ("%c ", piece), BETWEEN = "", RIGHT = "",
        DRAWS_EMPTY_BOARD = false,
        ASK_COLUMN = ("Enter a column between 1 and %d: ", cols),
        REPEATS_PROMPTS = false,
        BAD_N = "Try again: ", BAD_COLUMN = "Try again: ", FULL_COLUMN = "Try again: ",
        HUMAN_WINS = "Game over. The winner is the user.\n",
        COMPUTER_WINS = "Game over. The winner is the computer.\n",
        TIE = "Game over. There is no winner.\n",
    }

    // A terminal shows nothing for a NUL, so the columns do not line up.
    nul_for_empty {
        EMPTY = '\0',
        ABOVE = { say("\n") },
        CELL = ("%c", piece),
        READ_COLUMN = { read_int() },
    }

    row_labels {
        EMPTY = '\0',
        ABOVE = { labels("  ", " %d", 0) },
        LEFT = ("%d  ", r), CELL = ("%c", piece ? piece : '.'), BETWEEN = " ", RIGHT = "",
        READ_COLUMN = { read_int() },
        BEFORE_COMPUTER = { srand(time(0)) },
        HUMAN_WINS = ("Player p connected %d!\n", n),
        COMPUTER_WINS = ("Player c connected %d!\n", n),
        TIE = ("No one connected %d.\n", n),
    }

    lettered_columns {
        EMPTY = '.',
        ABOVE = { labels("  ", "  %c ", 'A') },
        LEFT = ("%d |", rows - r),
        ASK_COLUMN = ("Your move (A-%c): ", 'A' + cols - 1),
        READ_COLUMN = { read_letter() - 'A' },
        COMPUTER_MOVED = ("Computer plays %c\n", 'A' + col),
    }

    header_disagrees_with_input {
        EMPTY = '_',
        ABOVE = { labels("", " %d", 1) },
        CELL = ("%c", piece),
        READ_COLUMN = { read_int() },
        HUMAN_WINS = "You won :)\n",
        COMPUTER_WINS = "You lost :(\n",
        TIE = "You tied :|\n",
    }

    // It reads beside the board for a column that is out of range, and calls it full.
    unchecked_columns {
        EMPTY = '-',
        ABOVE = { labels("", "  %d ", 0) },
        CHECKS_RANGE = false,
        STUCK_ON_BAD_INPUT = true,
        DRAWS_ONCE_A_ROUND = true,
    }

    colours {
        WELCOME = { say("You are \x1b[31mRed\x1b[0m and the computer is \x1b[33mYellow\x1b[0m.\n") },
        ABOVE = { say("\x1b[2J\x1b[1;1H"); labels("", "  %d ", 1) },
        LEFT = "\x1b[34m|\x1b[0m", BETWEEN = "\x1b[34m|\x1b[0m", RIGHT = "\x1b[34m|\x1b[0m",
        CELL = (" \x1b[1;%dm%c\x1b[0m ", piece == 'p' ? 31 : 33, piece),
        ASK_COLUMN = "Red, choose a column: ",
        HUMAN_WINS = "\x1b[31mRed wins!\x1b[0m\n",
        COMPUTER_WINS = "\x1b[33mYellow wins!\x1b[0m\n",
    }

    windows_console {
        IOSTREAM = true,
        CRLF = true,
        ABOVE = { std::cout.flush(); system("cls"); labels("", "  %d ", 1) },
        DRAWS_ONCE_A_ROUND = true,
        AFTER_GAME = { std::cout.flush(); system("pause") },
    }

    board_after_verdict {
        EMPTY = '.',
        DRAWS_EMPTY_BOARD = false,
        DRAWS_ONCE_A_ROUND = true,
        VERDICT_BEFORE_BOARD = true,
        HUMAN_WINS = "You are the winner! Final board:\n",
        COMPUTER_WINS = "The computer is the winner! Final board:\n",
        TIE = "Tie game! Final board:\n",
    }

    asks_name {
        IOSTREAM = true,
        WELCOME = { ask("What is your name? "); read_line(name); say("Hello, %s!\n", name) },
        ASK_COLUMN = ("%s, it's your turn: ", name),
        HUMAN_WINS = ("%s wins!\n", name),
        COMPUTER_WINS = "HAL wins!\n",
        COMPUTER_MOVED = ("HAL chose %d.\n", col + 1),
        AFTER_GAME = { ask("Press Enter to exit..."); wait_for_enter() },
    }

    name_and_colour_after_n {
        BEFORE_GAME = {
            ask("Enter your name: ");
            read_word(name);
            bool red = choose_letter("Pick a colour, (R)ed or (Y)ellow: ", "RY") == 'R';
            say("%s plays %s.\n", name, red ? "red" : "yellow")
        },
        HUMAN_WINS = ("Well done %s, you won!\n", name),
        COMPUTER_WINS = ("Sorry %s, the computer won!\n", name),
        TIE = ("Good game %s, it is a draw!\n", name),
    }

    menu_of_modes {
        WELCOME = {
            int mode = choose("1) Player vs Player\n2) Player vs Computer\n3) Quit\n> ", 1, 3);
            if (mode == 3) return 0;
            two_humans = mode == 1
        },
        HUMAN_WINS = "Player 1 (p) wins!\n",
        COMPUTER_WINS = ("%s (c) wins!\n", two_humans ? "Player 2" : "Computer"),
    }

    banner_and_rules {
        WELCOME = {
            say("*********************\n*     CONNECT N     *\n*********************\n");
            say("You are p, the computer is c. Get N in a row and you win:\n\n");
            say("  . . . .\n  . c c .\n  p p p .\n\n");
            say("If the computer gets there first, the computer wins and you lose.\n");
            say("If the board fills up, it's a tie.\n");
            ask("Press Enter to begin.");
            wait_for_enter()
        },
        EMPTY = '.',
        LEFT = "  ", CELL = ("%c", piece), BETWEEN = " ", RIGHT = "",
        ABOVE = { labels(" ", " %d", 1) },
        ASK_N = "How many in a row to win? ",
        ASK_COLUMN = ("Connect %d to win, don't settle for a tie! Column: ", n),
        HUMAN_WINS = "***********\n* YOU WIN *\n***********\n",
        COMPUTER_WINS = "*************\n* GAME OVER *\n*************\nThe computer wins.\n",
    }

    play_again {
        IOSTREAM = true,
        BELOW = { rule(cols, "+", "---", "+", "+") },
        AFTER_GAME = {
            again = choose_letter("Play again? (y/n): ", "YN") == 'Y';
            if (!again) say("Thanks for playing!\n")
        },
    }

    play_again_by_number {
        EMPTY = '_',
        DRAWS_ONCE_A_ROUND = true,
        FULL_COLUMN = "Full! Turn skipped.\n",
        FULL_COLUMN_LOSES_TURN = true,
        PICK = { col = rand() / (RAND_MAX / cols + 1) },
        HUMAN_WINS = ("Player won after %d moves. Player 1, Computer 0\n", moves),
        COMPUTER_WINS = ("Computer won after %d moves. Player 0, Computer 1\n", moves),
        TIE = ("Tied after %d moves. Player 0, Computer 0\n", moves),
        AFTER_GAME = { again = choose("Enter 1 to try to win again, 0 to quit: ", 0, 1) == 1 },
    }

    standard_error {
        PROMPTS = stderr,
        OUTPUT = stderr,
        EMPTY = '.',
        ABOVE = { say("\n") },
        LEFT = "", CELL = ("%3c", piece), BETWEEN = "", RIGHT = "",
    }

    chatty_computer {
        PROMPTS = stderr,
        BEFORE_COMPUTER = {
            say("Hmm, let me think");
            for (int i = 0; i < 3; i++) { say("."); fflush(stdout); usleep(300000); }
            sleep(1);
            say("\n%s\n", moves % 3 == 0 ? "I'm going to win!" : moves % 3 == 1 ? "Nice move." : "You can't beat me.")
        },
        COMPUTER_MOVED = ("I'll take column %d.\n", col + 1),
        HUMAN_WINS = "Argh, I lose.\n",
        COMPUTER_WINS = "I win!\n",
        TIE = "Let's call it even.\n",
    }

    upside_down {
        UPSIDE_DOWN = true,
        EMPTY = '.',
        ABOVE = { say("\n") },
        LEFT = ("Row %d: ", line), CELL = ("%c", piece), BETWEEN = ", ", RIGHT = "",
        READ_COLUMN = { read_int() },
    }

    side_panel_and_hints {
        ABOVE = { say("\n--- Move %d ---\n", moves); labels("", "  %d ", 1); labels("", "  v ", 1) },
        RIGHT = ("|   %s", line == 0 ? "p = player" : line == 1 ? "c = computer" : line == 3 ? "a line wins" : ""),
        BELOW = {
            say("Open columns:");
            for (int c = 0; c < cols; c++) if (board[0][c] == EMPTY) say(" %d", c + 1);
            say("\n")
        },
    }

    tall_cells {
        ABOVE = { rule(cols, " ", "_____", "_", " "); rule(cols, "|", "     ", "|", "|") },
        CELL = ("  %c  ", piece),
        BETWEEN_ROWS = { rule(cols, "|", "_____", "|", "|"); rule(cols, "|", "     ", "|", "|") },
        BELOW = { rule(cols, "|", "_____", "|", "|"); labels("", "  (%d) ", 1) },
        HUMAN_WINS = "Victory is yours!\n",
        COMPUTER_WINS = "You have been defeated.\n",
        TIE = "No more moves.\n",
    }

    arrow_at_the_top_row {
        LEFT = ("%s|", r == 0 && board[0][0] != EMPTY ? "-> " : "   "),
        HUMAN_WINS = "VICTORY!\n",
        COMPUTER_WINS = "DEFEAT\n",
        TIE = "The end, there is not a winner.\n",
    }

    top_row_after_a_caption {
        EMPTY = '.',
        ABOVE = { say("Board: ") },
        LEFT = "", CELL = ("%c", piece), BETWEEN = "\t", RIGHT = "",
    }

    top_row_after_a_message {
        ABOVE = {},
        BELOW = { say("\n") },
        COMPUTER_MOVED = "My turn.",
    }

    text_after_the_bottom_row {
        EMPTY = '-',
        ABOVE = { say("\n") },
        LEFT = "", CELL = ("%c", piece), BETWEEN = "", RIGHT = "",
        ENDS_BOTTOM_ROW = false,
        BEFORE_COMPUTER = { say("now the computer goes") },
    }

    prompt_against_the_wall {
        ABOVE = { say("\n") },
        LEFT = ":", CELL = ("%c", piece), BETWEEN = ":", RIGHT = ":",
        ENDS_BOTTOM_ROW = false,
        ASK_COLUMN = "column? ",
    }

    pause_in_the_first_round {
        DRAWS_EMPTY_BOARD = false,
        BEFORE_COMPUTER = { ask("Press Enter for the computer's turn"); wait_for_enter() },
    }

    debugging_output {
        BELOW = { for (int i = 0; i < moves % 11; i++) say("checking "); say("win=%d tie=0\n", moves > 4) },
    }

    named_robot {
        PICK = { col = -1; for (int spins = rand() % cols; spins >= 0; spins--) do col = (col + 1) % cols; while (is_full(col)) },
        HUMAN_WINS = "The human wins!\n",
        COMPUTER_WINS = "Hal wins! Poor human.\n",
    }
}

dialects! { fails_nothing:
    random_library {
        RANDOM_LIBRARY = true,
        PICK = { col = std::uniform_int_distribution<int>(0, cols - 1)(engine) },
    }

    linked_statically {
        LINKED_STATICALLY = true,
    }
}
