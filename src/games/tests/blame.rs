//! A bug fails its own goal, and no other.

use super::*;
use crate::reference::lines::Direction::{Column, LeftDiagonal, RightDiagonal, Row};

/// How many styles each game is played in, with no bug and with each bug.
const CORRECT_STYLES: u64 = 8;
const STYLES_A_BUG: u64 = 2;

fn check_all(game: &str, choices: Choices, bugs: &[(Bug, &str)]) {
    let choices = of_any_course(choices);
    for seed in 0..CORRECT_STYLES {
        check(game, &choices, (seed, Manner::Plain), None);
    }
    for &bug in bugs {
        for seed in 0..STYLES_A_BUG {
            check(game, &choices, (seed, Manner::Plain), Some(bug));
        }
    }
}

const LINE_BUGS: [(Bug, &str); 5] = [
    (Bug::NeverWins(Row), "every_row"),
    (Bug::NeverWins(Column), "every_vertical"),
    (Bug::BottomRowNeverWins, "every_row"),
    (Bug::NamesTheLoser, "verdicts"),
    (Bug::NeverTies, "ties"),
];

#[test]
fn in_tictactoe_only_a_bug_fails_and_only_its_own_goal() {
    let mut bugs = LINE_BUGS.to_vec();
    bugs.push((Bug::NeverWins(RightDiagonal), "every_diagonal"));
    bugs.push((Bug::NeverWins(LeftDiagonal), "every_diagonal"));
    bugs.push((Bug::TiesBeforeTheLastMove, "ties"));
    bugs.push((Bug::GoesOnAfterAColumn, "every_vertical"));
    bugs.push((Bug::GoesOnAfterALastCellWin, "last_cell_wins"));
    check_all("tictactoe", Choices::default(), &bugs);
}

#[test]
fn in_tictactoe_what_follows_a_taken_cell_is_its_fault() {
    let bugs = [
        (Bug::Overwrites, "taken_cell"),
        (Bug::CrashesOnSecondTry, "taken_cell"),
        (Bug::TrustsTheSecondTry, "taken_cell"),
        (Bug::NeverTakesTheSecondTry, "taken_cell"),
        (Bug::TakenCellPlaysTheFirst, "taken_cell"),
    ];
    check_all("tictactoe", Choices::default(), &bugs);
}

#[test]
fn in_connect_four_only_a_bug_fails_and_only_its_own_goal() {
    let mut bugs = LINE_BUGS.to_vec();
    bugs.push((Bug::NeverWins(RightDiagonal), "every_right_diagonal"));
    bugs.push((Bug::NeverWins(LeftDiagonal), "every_left_diagonal"));
    bugs.push((Bug::Overwrites, "human_full_column"));
    check_all("connectn", connect_four(), &bugs);
}

#[test]
fn in_reversi_only_a_bug_fails_and_only_its_own_goal() {
    let bugs = [
        (Bug::NeverFlips((0, 1)), "every_flip"),
        (Bug::NeverFlips((-1, -1)), "every_flip"),
        (Bug::NamesTheLoser, "results"),
        (Bug::FavoursTheFirst, "results"),
        (Bug::WantsAStraightNeighbour, "placement"),
        (Bug::NeverPasses, "whole_games"),
        (Bug::CrashesAtTheEdge, "no_false_flips"),
    ];
    check_all("othello", reversi(), &bugs);
}

#[test]
fn a_crash_on_one_directions_wins_and_on_other_boards_is_that_checks_fault() {
    let bug = Some((Bug::CrashesOnAFullDiagonal, "every_diagonal"));
    check(
        "tictactoe",
        &of_any_course(Choices::default()),
        (1, Manner::Plain),
        bug,
    );
}

#[test]
fn a_silent_win_on_the_last_cell_is_that_cases_fault() {
    let (choices, bug) = (
        of_any_course(Choices::default()),
        (Bug::SilentOnLastCell, "last_cell_wins"),
    );
    check("tictactoe", &choices, (1, Manner::Plain), Some(bug));
}

#[test]
fn a_win_that_is_announced_a_move_late_is_one_fault_and_no_lines() {
    let (choices, bug) = (
        of_any_course(Choices::default()),
        (Bug::WinsAMoveLate, "verdicts"),
    );
    let passed = check("tictactoe", &choices, (1, Manner::Plain), Some(bug));
    assert!(passed.contains(&"every_row"), "{passed:?}");
}

#[test]
fn wins_that_an_empty_line_hides_for_a_move_are_their_lines_fault() {
    let bug = (Bug::StopsAtAnEmptyLine, "every_row every_vertical");
    check(
        "tictactoe",
        &of_any_course(Choices::default()),
        (1, Manner::Plain),
        Some(bug),
    );
}

#[test]
fn a_crash_on_every_illegal_move_leaves_the_rest_graded() {
    let (choices, bug) = (
        of_any_course(reversi()),
        (Bug::CrashesOnRefusal, "forfeits"),
    );
    for seed in 0..2 {
        let passed = check("othello", &choices, (seed, Manner::Plain), Some(bug));
        assert!(passed.contains(&"every_flip"), "{passed:?}");
    }
}

#[test]
fn a_false_win_for_a_line_with_holes_is_that_lines_fault() {
    let choices = of_any_course(Choices::default());
    for bug in [
        (Bug::CornersWin, "row_near_misses"),
        (Bug::EmptyColumnWins, "vertical_near_misses"),
        (Bug::EmptyFirstColumnWins, "vertical_near_misses"),
        (Bug::EmptyDiagonalWinsForTheCorner, "diagonal_near_misses"),
    ] {
        check("tictactoe", &choices, (1, Manner::Plain), Some(bug));
    }
}

#[test]
fn gaps_that_are_filled_cost_the_flips_and_not_the_end_of_the_game() {
    let bug = Some((Bug::FillsGaps, "no_false_flips"));
    for seed in 0..2 {
        let passed = check(
            "othello",
            &of_any_course(reversi()),
            (seed, Manner::Plain),
            bug,
        );
        assert!(passed.contains(&"results"), "{passed:?}");
    }
}

#[test]
fn a_computer_that_passes_at_first_is_still_a_computer() {
    let bug = Some((Bug::ComputerWakesLate, "greedy_computer"));
    check(
        "othello",
        &of_any_course(reversi()),
        (0, Manner::Plain),
        bug,
    );
}

#[test]
fn squares_typed_after_a_game_is_given_up_show_nothing_of_flips() {
    let (choices, bug) = (
        of_any_course(reversi()),
        (Bug::GivesUpAtAPass, "whole_games"),
    );
    for manner in [Manner::Plain, Manner::DrawsOnceARound] {
        check("othello", &choices, (0, manner), Some(bug));
    }
}

#[test]
fn the_second_of_two_humans_is_given_a_taken_cell_too() {
    for (game, choices, goal) in [
        ("tictactoe", Choices::default(), "taken_cell"),
        ("connectn", connect_four(), "human_full_column"),
        ("othello", reversi(), "bad_squares"),
    ] {
        let bug = (Bug::SecondSideTakesTakenCells, goal);
        check(game, &of_any_course(choices), (1, Manner::Plain), Some(bug));
    }
}

#[test]
fn where_a_bad_square_may_forfeit_a_second_one_may_still_not_be_played() {
    let mut choices = of_any_course(reversi());
    choices.illegal_move = Some(IllegalMove::Any);
    check(
        "othello",
        &choices,
        (1, Manner::Plain),
        Some((Bug::TrustsASecondTakenSquare, "bad_squares")),
    );
}

#[test]
fn a_list_that_offers_a_square_which_flips_nothing_is_found_out() {
    let bug = Some((Bug::ListsAnIdleSquare, "forfeits"));
    let choices = of_any_course(reversi());
    check("othello", &choices, (1, Manner::ListedMoves), bug);
}

#[test]
fn each_diagonal_answers_for_its_own_step_round_the_top() {
    let goals = "right_diagonal_near_misses left_diagonal_near_misses";
    let bug = Some((Bug::DiagonalsWrapAtTheTop, goals));
    check(
        "connectn",
        &of_any_course(connect_four()),
        (1, Manner::Plain),
        bug,
    );
}

#[test]
fn a_fault_of_the_whole_game_is_charged_to_no_line_and_no_computer() {
    let choices = of_any_course(Choices::default());
    for bug in [
        (Bug::SecondSideNeverWins, "verdicts"),
        (Bug::SecondSideAndColumnsNeverWin, "verdicts every_vertical"),
        (Bug::NamesAWinnerAfterATie, "ties"),
        (Bug::StopsAtAFullBottomRow, "ties last_cell_wins"),
        (Bug::CrashesAfterTheFirstMove, "turns"),
        (Bug::RefusesTheFirstCell, "every_cell"),
    ] {
        check("tictactoe", &choices, (1, Manner::Plain), Some(bug));
    }
}

#[test]
fn a_move_that_the_computer_covers_before_it_is_drawn_is_the_computers_fault() {
    let bug = Some((Bug::ComputerCoversTheMove, "computer_cells"));
    let choices = of_any_course(Choices::default());
    check("tictactoe", &choices, (0, Manner::DrawsOnceARound), bug);
}

#[test]
fn a_move_that_the_computer_wipes_out_before_it_is_drawn_is_the_computers_fault() {
    let bug = Some((Bug::ComputerEmptiesTheTopRow, "computer_columns"));
    let choices = of_any_course(connect_four());
    check("connectn", &choices, (0, Manner::DrawsOnceARound), bug);
}

#[test]
fn a_crash_on_lines_that_are_one_short_is_their_directions_fault() {
    let bug = Some((Bug::CrashesOnThreeInAColumn, "every_vertical"));
    let choices = of_any_course(connect_four());
    check("connectn", &choices, (1, Manner::Plain), bug);
}

#[test]
fn a_letter_that_sends_a_program_round_is_no_way_to_pass() {
    let bug = Some((Bug::NeverPasses, "whole_games"));
    let choices = of_any_course(reversi());
    check("othello", &choices, (1, Manner::LoopsOnALetter), bug);
}

#[test]
fn a_win_with_a_piece_above_the_board_is_the_computers_fault() {
    let bug = Some((Bug::ComputerPlaysAboveTheBoard, "computer_full_column"));
    let choices = of_any_course(connect_four());
    check("connectn", &choices, (0, Manner::Plain), bug);
}

#[test]
fn a_move_that_is_drawn_only_after_the_next_was_not_refused() {
    let bug = Some((Bug::ComputerAsksForHelp, "computer_full_column"));
    let choices = of_any_course(connect_four());
    check("connectn", &choices, (0, Manner::DrawsOnceARound), bug);
}

#[test]
fn a_last_move_that_is_not_drawn_before_a_new_game_was_not_refused() {
    let bug = Some((Bug::StartsOverAtAPass, "whole_games results"));
    check(
        "othello",
        &of_any_course(reversi()),
        (0, Manner::Plain),
        bug,
    );
}

#[test]
fn a_second_computer_is_played_too() {
    let bug = Some((Bug::HardComputerMissesATurn, "computer_cells"));
    let choices = of_any_course(Choices::default());
    check("tictactoe", &choices, (0, Manner::NestedMenus), bug);
}

#[test]
fn false_wins_of_two_checks_cost_each_its_own_direction() {
    let goals = "row_near_misses right_diagonal_near_misses";
    let (choices, bug) = (
        of_any_course(connect_four()),
        (Bug::CountsAreCarriedOver, goals),
    );
    check("connectn", &choices, (1, Manner::Plain), Some(bug));
}

#[test]
fn in_an_unknown_language_a_bug_still_costs_its_own_goal() {
    let choices = of_any_course(Choices::default());
    for bug in [
        (Bug::CornersWin, "row_near_misses"),
        (Bug::WinsAMoveLate, "verdicts"),
    ] {
        check(
            "tictactoe",
            &choices,
            (1, Manner::SpeaksPolishToTheWinner),
            Some(bug),
        );
    }
}

#[test]
fn a_game_with_a_full_column_is_played_to_its_tie() {
    let bug = Some((Bug::CountsRefusedMoves, "ties"));
    check(
        "connectn",
        &of_any_course(connect_four()),
        (1, Manner::Plain),
        bug,
    );
}

#[test]
fn a_crash_on_lines_that_are_too_long_is_each_directions_fault() {
    let goals = "every_row every_right_diagonal every_left_diagonal";
    let bug = Some((Bug::CrashesOnAnOverlongLine, goals));
    check(
        "connectn",
        &of_any_course(connect_four()),
        (1, Manner::Plain),
        bug,
    );
}

#[test]
fn a_win_that_the_computers_extra_move_overtakes_was_not_missed() {
    let bug = Some((Bug::ComputerOvertakesAWin, "turns"));
    let choices = of_any_course(Choices::default());
    check("tictactoe", &choices, (0, Manner::DrawsOnceARound), bug);
}

#[test]
fn a_check_that_strays_into_another_direction_costs_its_own_alone() {
    let bug = Some((Bug::RowCheckStepsDown, "every_row row_near_misses"));
    check(
        "connectn",
        &of_any_course(connect_four()),
        (1, Manner::Plain),
        bug,
    );
}

#[test]
fn a_fault_in_one_case_of_a_small_board_is_found_and_costs_its_own_goal() {
    let choices = of_any_course(Choices::default());
    for bug in [
        (Bug::CallsOneDiagonalATie, "every_diagonal"),
        (Bug::CallsATieAfterAWin, "verdicts"),
        (Bug::SwapsNamesAfterARefusal, "taken_cell"),
        (Bug::OverwritesOneCell, "taken_cell"),
        (Bug::TiesWithTheFirstCellFree, "ties"),
        (Bug::WinsWithTheLastColumnFree, "ties"),
        (Bug::OnlyCountsToATie, "ties"),
        (Bug::TiesEarlyAndRefusesAlike, "ties"),
    ] {
        check("tictactoe", &choices, (1, Manner::Plain), Some(bug));
    }
}

#[test]
fn a_hang_or_a_crash_before_the_round_is_drawn_is_the_computers() {
    let choices = of_any_course(Choices::default());
    for bug in [
        Bug::ComputerHangsOnAFullCorner,
        Bug::ComputerCrashesOnAFullTopRow,
    ] {
        let bug = Some((bug, "computer_cells"));
        check("tictactoe", &choices, (0, Manner::DrawsOnceARound), bug);
    }
}

#[test]
fn a_question_between_a_move_and_its_board_is_no_end_of_the_game() {
    let bug = Some((Bug::ComplainsOfTheTopPiece, ""));
    check(
        "connectn",
        &of_any_course(connect_four()),
        (1, Manner::Plain),
        bug,
    );
}

#[test]
fn a_winner_that_is_named_at_the_first_full_column_is_the_ties_fault() {
    let choices = of_any_course(connect_four());
    for seed in [0, 1] {
        let bug = Some((Bug::OneFullColumnWins, "ties"));
        check("connectn", &choices, (seed, Manner::Plain), bug);
    }
}

#[test]
fn in_reversi_what_a_bug_leads_to_is_no_second_fault() {
    let choices = of_any_course(reversi());
    for (seed, bug) in [
        (1, (Bug::OverlooksTheRightHalf, "whole_games")),
        (0, (Bug::ComputerCrashesOnItsOnlyMove, "greedy_computer")),
        (0, (Bug::ComputerMovesTwice, "greedy_computer")),
        (1, (Bug::QuitsAfterOneRound, "whole_games")),
        (1, (Bug::QuitsAfterTwoTries, "whole_games results")),
        (0, (Bug::SwapsSidesAtARefusal, "bad_squares")),
        (1, (Bug::PlaysRefusedSquaresToo, "forfeits")),
    ] {
        check("othello", &choices, (seed, Manner::Plain), Some(bug));
    }
}

#[test]
fn wrong_flips_do_not_hide_a_game_that_ends_at_a_pass() {
    let bug = Some((Bug::NeverFlipsRightOrPasses, "every_flip whole_games"));
    check(
        "othello",
        &of_any_course(reversi()),
        (1, Manner::Plain),
        bug,
    );
}

#[test]
fn a_cell_that_is_drawn_wrongly_fails_no_move_and_no_line() {
    let choices = of_any_course(Choices::default());
    for bug in [Bug::DrawsACellTwice, Bug::NeverDrawsTheLastCell] {
        check("tictactoe", &choices, (1, Manner::Plain), Some((bug, "")));
    }
}

#[test]
fn a_game_against_the_computer_that_crashes_at_once_is_not_taken_for_absent() {
    let bug = Some((Bug::CrashesAgainstTheComputer, "computer_cells"));
    check(
        "tictactoe",
        &of_any_course(Choices::default()),
        (0, Manner::NestedMenus),
        bug,
    );
}

#[test]
fn against_a_computer_a_line_is_tried_on_several_boards() {
    let bug = Some((Bug::StopsAtAnEmptyLine, "every_row every_vertical"));
    for seed in [0, 2, 4] {
        check(
            "tictactoe",
            &of_any_course(Choices::default()),
            (seed, Manner::Plain),
            bug,
        );
    }
}

#[test]
fn a_hang_after_the_verdict_leaves_the_lines_graded() {
    let (choices, bug) = (
        of_any_course(connect_four()),
        (Bug::HangsAfterAWin, "turns"),
    );
    let passed = check("connectn", &choices, (1, Manner::Plain), Some(bug));
    assert!(passed.contains(&"every_left_diagonal"), "{passed:?}");
}

#[test]
fn a_new_game_after_an_early_result_is_no_fault_of_the_moves() {
    let bug = Some((Bug::StartsOverAtTheLastCell, "ties"));
    let choices = of_any_course(Choices::default());
    check("tictactoe", &choices, (1, Manner::Plain), bug);
}

#[test]
fn all_that_stops_working_after_a_taken_cell_is_one_fault() {
    let bug = Some((Bug::StaysInTheRetryLoop, "taken_cell"));
    let choices = of_any_course(Choices::default());
    check("tictactoe", &choices, (0, Manner::NestedMenus), bug);
    let bug = Some((Bug::ResumesAfterARetry, "taken_cell"));
    check("tictactoe", &choices, (1, Manner::Plain), bug);
}

#[test]
fn a_game_that_ends_only_where_the_computer_should_move_again_is_its_fault() {
    let bug = Some((Bug::ComputerGivesUpLate, "greedy_computer"));
    let choices = of_any_course(reversi());
    check("othello", &choices, (0, Manner::Plain), bug);
}

#[test]
fn a_new_piece_that_is_flipped_itself_is_no_second_move_of_the_other_side() {
    let (choices, bug) = (of_any_course(reversi()), Some(Bug::FlipsTheNewPiece));
    let judgement = judge("othello", &choices, (1, Manner::Plain), bug).1;
    let remarks = judgement.verdicts.iter().flat_map(|it| &it.remarks);
    let codes = Vec::from_iter(remarks.filter(|it| it.is_sure).map(|it| it.fault.code));
    assert!(codes.iter().any(|it| !ALLOWED.contains(it)), "{codes:?}");
    assert!(!codes.contains(&"turns_do_not_alternate"), "{codes:?}");
}

#[test]
fn wins_that_are_missed_after_the_computers_move_alone_are_its_fault() {
    let bug = Some((Bug::GoesOnAfterTheComputersWin, "computer_cells"));
    let choices = of_any_course(Choices::default());
    check("tictactoe", &choices, (0, Manner::NestedMenus), bug);
}

#[test]
fn a_line_that_bends_at_the_centre_is_a_diagonals_fault() {
    let bug = Some((Bug::DiagonalBendsAtTheCentre, "diagonal_near_misses"));
    let choices = of_any_course(Choices::default());
    check("tictactoe", &choices, (1, Manner::Plain), bug);
}

#[test]
fn free_squares_that_count_for_one_side_are_found_in_a_wipeout() {
    let bug = Some((Bug::CountsFreeSquares, "results"));
    let mut choices = of_any_course(reversi());
    choices.size = Some(8);
    check("othello", &choices, (1, Manner::Plain), bug);
}

#[test]
fn lines_that_are_only_looked_for_on_a_full_board_are_one_fault() {
    let bug = Some((Bug::LooksForLinesWhenFull, "verdicts"));
    let choices = of_any_course(Choices::default());
    let passed = check("tictactoe", &choices, (1, Manner::Plain), bug);
    assert!(passed.contains(&"every_row"), "{passed:?}");
}

#[test]
fn a_full_board_that_two_humans_get_past_is_the_computers_fault() {
    let bug = Some((Bug::ComputerCrashesOnAFullBoard, "computer_cells"));
    let choices = of_any_course(Choices::default());
    check("tictactoe", &choices, (0, Manner::NestedMenus), bug);
}

#[test]
fn a_tie_that_a_third_player_wins_is_no_tie() {
    let bug = Some((Bug::TieIsPlayerMinusOnes, "ties"));
    let choices = of_any_course(Choices::default());
    check("tictactoe", &choices, (1, Manner::Plain), bug);
}

#[test]
fn a_game_in_which_the_computers_column_is_asked_for_has_not_stopped() {
    let bug = Some((Bug::ComputerTakesTheNextColumn, "computer_full_column"));
    let choices = of_any_course(connect_four());
    check("connectn", &choices, (0, Manner::Plain), bug);
}

#[test]
fn a_crash_on_a_tie_alone_costs_the_result() {
    let bug = Some((Bug::CrashesOnATie, "results"));
    check(
        "othello",
        &of_any_course(reversi()),
        (1, Manner::Plain),
        bug,
    );
}

#[test]
fn a_game_that_ends_when_the_computer_is_lost_is_its_fault() {
    let bug = Some((Bug::ComputerQuitsWhenLost, "computer_columns"));
    let choices = of_any_course(connect_four());
    check("connectn", &choices, (0, Manner::Plain), bug);
}

#[test]
fn a_player_with_no_move_is_not_asked_for_one_that_must_lose() {
    let mut choices = of_any_course(reversi());
    choices.illegal_move = Some(IllegalMove::Any);
    let bug = Some((Bug::NeverPasses, "whole_games"));
    check("othello", &choices, (0, Manner::LosesAtOnce), bug);
    check("othello", &choices, (0, Manner::LosesAtOnce), None);
}
