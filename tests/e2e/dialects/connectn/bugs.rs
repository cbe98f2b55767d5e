//! Connect N programs with one bug each.

use super::dialects::{bars, packed, tabs};
use crate::dialects::fails_only;
use crate::dialects::program::Edit;

bugs! {
    any_n_accepted costs main in spaces_from_zero {
        read_n: "n < 3 || n > 5" => "n < 3 && n > 5",
    }

    only_exactly_n_wins costs row_win in bars {
        row_win: "run == n" => "run == n && (c + 1 == cols || board[r][c + 1] != piece)",
    }

    last_column_not_drawn costs display in bars {
        draw: "c < cols" => "c < cols - 1",
    }

    bottom_row_not_drawn costs display in bars {
        draw: "line < rows;" => "line < rows - 1;",
    }

    // Only a program whose empty cell is 0 seems to work without this loop.
    uninitialised_board costs constructor in nul_for_empty, row_labels {
        create_board: "for (int c = 0; c < cols; c++) board[r][c] = EMPTY;" => "",
    }

    leaked_rows costs destructor in tabs {
        free_board: "for (int r = 0; r < rows; r++) delete[] board[r];" => "",
    }

    exit_before_destructor costs destructor in board_after_verdict {
        play: "return;" => "if (won) exit(0); else return;",
    }

    goes_on_after_a_win costs play in bars {
        play: "if (won || full)" => "if (won) announce(won, piece); won = false; if (full)",
    }

    wrong_winner costs play in bars {
        announce: "piece == 'p'" => "piece == 'c'",
    }

    crash_on_full_column costs player_move in lettered_columns {
        human_column: "is_full(col)" => "false",
    }

    overwrite_on_full_column costs player_move in packed {
        human_column: "is_full(col)" => "false",
        drop: "while (" => "while (r > 0 && ",
    }

    computer_loses_turn costs computer_move in board_after_verdict {
        computer_column: "while (is_full(col));" => "while (false); if (is_full(col)) return NO_MOVE;",
    }

    computer_without_rand costs computer_move in tabs {
        computer_column: "int col;" => "static int col = -1;",
        computer_column: "PICK;" => "col = (col + 1) % cols;",
    }

    top_row_missed costs row_win in colours {
        row_win: "r = 0" => "r = 1",
    }

    false_row_across_gap costs row_win in brackets {
        row_win: "else run" => "else if (board[r][c] != EMPTY) run",
    }

    last_column_missed costs column_win in asks_name {
        column_win: "c < cols" => "c < cols - 1",
    }

    false_column_round_edge costs column_win in bars {
        column_win: "c = 0" => "c = 0, run = 0",
        column_win: "r = 0, run = 0" => "r = 0",
    }

    third_of_diagonals_missed costs right_diagonal_win in banner_and_rules {
        right_diagonal_win: "r = n - 1" => "r = n",
    }

    diagonal_never_checked costs left_diagonal_win in tall_cells {
        has_won: "left_diagonal_win" => "right_diagonal_win",
    }

    no_tie costs tie in unicode_box {
        play: "moves == rows * cols" => "moves > rows * cols",
    }

    early_tie costs tie in unknown_verdicts {
        play: "moves == rows * cols" => "moves == rows * cols - 1",
    }

    last_cell_win_called_tie costs tie in play_again_by_number {
        play: "announce(won, piece)" => "announce(won && !full, piece)",
    }
}

#[test]
fn two_checks_that_count_past_the_other_sides_piece_are_both_found() {
    let edits = ["row_win", "column_win"].map(|function| Edit {
        function,
        old: "else run",
        new: "else if (board[r][c] == EMPTY) run",
    });
    let graded = bars::program().with_bug("counts_past", &edits).grade();
    assert_eq!(graded.with_status("fail"), ["row_win", "column_win"]);
}

#[test]
fn pieces_that_stop_above_the_floor_are_not_taken_for_a_smaller_board() {
    let edit = Edit {
        function: "drop",
        old: "rows - 1",
        new: "rows - 2",
    };
    let graded = bars::program().with_bug("above_the_floor", &[edit]).grade();
    assert_ne!(
        graded.item("constructor")["status"],
        "fail",
        "{}",
        graded.messages()
    );
}

#[test]
fn a_crash_after_each_valid_n_is_the_programs_own() {
    let edit = Edit {
        function: "create_board",
        old: "rows = n + 2;",
        new: "abort();",
    };
    let graded = bars::program().with_bug("crash_after_n", &[edit]).grade();
    assert_eq!(graded.item("play")["status"], "fail");
}

#[test]
fn the_other_sizes_are_graded_when_the_smallest_is_refused() {
    let edit = Edit {
        function: "read_n",
        old: "n < 3",
        new: "n <= 3",
    };
    let program = packed::program().with_bug("smallest_n_refused", &[edit]);
    fails_only("main", &program.grade_every_size());
}

#[test]
fn a_refused_first_column_is_one_finding_and_keeps_a_tie_out_of_reach() {
    let edit = Edit {
        function: "human_column",
        old: "col < 0",
        new: "col <= 0",
    };
    let graded = tabs::program()
        .with_bug("first_column_refused", &[edit])
        .grade();
    assert_eq!(graded.with_status("fail"), ["player_move"]);
    assert_eq!(graded.with_status("review"), ["tie"]);
    let findings = graded.item("player_move")["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 1, "{}", graded.messages());
}

#[test]
fn a_board_that_refuses_every_column_is_found_to_be_uninitialised() {
    let edit = Edit {
        function: "create_board",
        old: "board[r][c] = EMPTY",
        new: "",
    };
    let graded = bars::program().with_bug("never_emptied", &[edit]).grade();
    assert_eq!(graded.with_status("fail"), ["constructor"]);
}

#[test]
fn a_column_that_is_never_emptied_costs_the_constructor_alone() {
    let edit = Edit {
        function: "create_board",
        old: "c = 0",
        new: "c = 1",
    };
    let graded = bars::program().with_bug("half_emptied", &[edit]).grade();
    assert_eq!(graded.with_status("fail"), ["constructor"]);
}

#[test]
fn a_game_that_notices_no_result_earns_no_win_by_its_scripts() {
    let edit = Edit {
        function: "play",
        old: "if (won || full)",
        new: "if (false)",
    };
    let graded = bars::program().with_bug("no_result", &[edit]).grade();
    assert_eq!(graded.with_status("fail"), ["play"]);
    assert_eq!(graded.item("row_win")["status"], "review");
}

#[test]
fn a_column_that_the_computer_only_spills_into_is_not_picked() {
    let spill = Edit {
        function: "computer_column",
        old: "PICK;",
        new: "col = rand() % (cols - 1); while (is_full(col)) col = (col + 1) % cols;",
    };
    let graded = bars::program().with_bug("spills", &[spill]).grade();
    assert_eq!(graded.with_status("fail"), ["computer_move"]);
}
