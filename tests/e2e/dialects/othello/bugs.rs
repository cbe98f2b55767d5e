//! Othello programs with one bug each.
//!
//! As in students' programs, the computer counts with the function that flips, so a bug there
//! also changes the moves that it picks. That is still one bug.

use super::dialects::three_modes;
use crate::dialects::program::Edit;

const NEED_A_COMPUTER: [&str; 3] = ["compplacepiece", "compplacepiece_random", "working_game"];

bugs! {
    computer_always_orange costs constructors in numbered_menu {
        one_human: "opposite(piece)" => "'O'",
    }

    mirrored_start costs makemat in one_based {
        makemat: "= 'B'" => "= opposite('B')",
        makemat: "= 'O'" => "= opposite('O')",
    }

    starting_piece_missing costs makemat in three_modes {
        makemat: "at(3, 3) = " => "",
    }

    first_row_never_emptied costs makemat in three_modes {
        makemat: "squares, EMPTY, SIZE * SIZE" => "squares + SIZE, EMPTY, SIZE * SIZE - SIZE",
    }

    // The computer's moves there cannot be seen.
    first_row_not_drawn costs printmat in three_modes {
        printmat: "r = 0" => "r = 1",
    }

    // A forfeit there is asked for again, so the turn is not whose it seems.
    index_0_refused costs placepiece in three_modes {
        in_range: ">= 0" => "> 0",
    }

    no_forfeit costs placepiece in three_modes {
        placepiece: "== 0" => "< 0",
    }

    forfeited_piece_stays costs placepiece in handout {
        placepiece: "at(r, c) = FORFEITED;" => "",
    }

    forfeit_missed_between_two_pieces costs placepiece in two_humans_only {
        placepiece: "== 0" => "== 0 && !(r > 0 && at(r - 1, c) == player.piece && at(r + 1, c) == opposite(player.piece))",
    }

    // Column 8 is the next row's column 0.
    eight_accepted costs placepiece in handout {
        in_range: "< SIZE" => "<= SIZE",
    }

    second_try_swaps_x_and_y costs placepiece in board_after_verdict {
        placepiece: "read_square(r, c, REPEATS_PROMPTS)" => "read_square(c, r, REPEATS_PROMPTS)",
    }

    second_try_may_be_occupied costs placepiece in three_modes {
        placepiece: "REPEATS_PROMPTS);" => "REPEATS_PROMPTS); if (in_range(r) && in_range(c)) break;",
    }

    // The line belongs to the human's move, and the constructors gave the right colours.
    turn_never_passes costs working_game in three_modes {
        play_game: "mover = 1 - mover;" => "",
    }

    wrong_colour_in_turn_line costs working_game in handout {
        placepiece: "say(TURN);" => "{ Player shown = player; shown.piece = 'O'; const Player &player = shown; say(TURN); }",
    }

    only_first_direction_flips costs countandflippieces in until_full {
        countandflippieces: "dr == 0 && dc == 0" => "total > 0 || (dr == 0 && dc == 0)",
    }

    one_direction_never_flips costs countandflippieces in one_prompt {
        countandflippieces: "dr == 0 && dc == 0" => "(dr == 0 && dc == 0) || (dr == 1 && dc == -1)",
    }

    // The computer often has no move either, which makes a forfeit look like a second try.
    only_downward_runs_flip costs countandflippieces in three_modes {
        countandflippieces: "dr == 0 && dc == 0" => "dr < 1",
    }

    row_0_never_closes_a_run costs countandflippieces in two_humans_only {
        run_length: "r < 0" => "r <= 0",
    }

    column_0_never_closes_a_run costs countandflippieces in one_based {
        run_length: "c < 0" => "c <= 0",
    }

    runs_cross_gaps costs countandflippieces in handout {
        run_length: "at(r, c) != opposite(piece)" => "run == 0 && at(r, c) != opposite(piece)",
    }

    // Reading past the end of a row finds the start of the next.
    reads_outside_the_board costs countandflippieces in scores_every_turn {
        run_length: "c < 0 || c >= SIZE" => "r * SIZE + c < 0",
    }

    // This shows only well into a game.
    long_runs_never_flip costs countandflippieces in two_humans_only {
        run_length: "return run;" => "return run < 5 ? run : 0;",
    }

    silent_on_tie costs ckwin in three_modes {
        ckwin: "return say(TIE);" => "return;",
    }

    wrong_winner costs ckwin in handout {
        ckwin: "leader = black > orange" => "leader = black < orange",
    }

    one_winner_never_named costs ckwin in handout {
        ckwin: "say(WINS);" => "if (winner.human) say(\"%d versus %d\\n\", most, least); else say(WINS);",
    }

    wrong_final_count costs ckwin in one_prompt {
        ckwin: "pieces('O');" => "64 - black;",
    }

    computer_on_occupied_square costs compplacepiece in move_hints {
        compplacepiece: "if (!is_free(i / SIZE, i % SIZE)) continue;" => "",
    }

    computer_not_greedy costs compplacepiece in one_prompt {
        compplacepiece: "if (flips > most) most = flips, count = 0;" => "",
        compplacepiece: "flips == most" => "flips >= most",
    }

    computer_divides_by_zero costs compplacepiece in three_modes {
        compplacepiece: "if (count == 0) return say(COMPUTER_FORFEITS);" => "",
    }

    computer_never_varies costs compplacepiece_random in sixty_turns {
        compplacepiece: "PICK;" => "",
    }
}

#[test]
fn counts_in_place_of_every_result_are_one_fault() {
    let edit = Edit {
        function: "ckwin",
        old: "if (black == orange) return say(TIE);",
        new: r#"return say("Game ended.\nB has %d.\nO has %d.\n", black, orange);"#,
    };
    let program = three_modes::program().with_bug("counts_alone", &[edit]);
    let graded = program.grade();
    crate::dialects::fails_only("ckwin", &graded);
    let findings = graded.item("ckwin")["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 1, "{}", graded.messages());
}

fn with_computer_that(name: &str, first_statement: &'static str) -> crate::support::Graded {
    let edit = Edit {
        function: "compplacepiece",
        old: "int pick = 0;",
        new: first_statement,
    };
    three_modes::program().with_bug(name, &[edit]).grade()
}

#[test]
fn a_computer_that_never_moves_is_not_taken_for_a_second_human() {
    let graded = with_computer_that("idle_computer", "return; int pick = 0;");
    assert_eq!(graded.with_status("fail"), NEED_A_COMPUTER);
    assert_eq!(graded.with_status("review"), [""; 0]);
}

#[test]
fn a_computer_that_always_crashes_leaves_the_game_for_two_humans() {
    let graded = with_computer_that("crashing_computer", "abort(); int pick = 0;");
    assert_eq!(graded.item("countandflippieces")["status"], "pass");
    assert_eq!(graded.with_status("fail"), NEED_A_COMPUTER);
    assert!(
        graded.messages().contains("crashed"),
        "{}",
        graded.messages()
    );
}
