//! A report says what was seen, as the program showed it.

use super::*;
use crate::games::kind::Extent;
use crate::referee::judge::Remark;
use crate::reference::lines::Direction::RightDiagonal;

fn remarks(game: &str, choices: Choices, style: (u64, Manner), bug: Bug) -> Vec<Remark> {
    let judgement = judge(game, &of_any_course(choices), style, Some(bug)).1;
    let remarks = judgement.verdicts.into_iter().flat_map(|it| it.remarks);
    Vec::from_iter(remarks.filter(|it| it.is_sure && !ALLOWED.contains(it.fault.code)))
}

#[test]
fn a_diagonal_slants_as_it_is_drawn() {
    for manner in [Manner::Plain, Manner::RowsFromTheBottom] {
        let bug = Bug::NeverWins(RightDiagonal);
        let found = remarks("tictactoe", Choices::default(), (1, manner), bug);
        assert!(found[0].message.contains("(/)"), "{found:?}");
    }
}

#[test]
fn the_way_in_has_its_pauses() {
    let choices = of_any_course(Choices::default());
    let judgement = judge("tictactoe", &choices, (1, Manner::WaitsToBegin), None).1;
    assert_eq!(
        judgement.learnt[0],
        "After typing Enter, the grader played both sides."
    );
}

#[test]
fn a_move_that_brings_no_board_is_not_said_to_show_one() {
    let bug = Bug::RefusesTheFirstCell;
    let found = remarks("tictactoe", Choices::default(), (1, Manner::Plain), bug);
    let said = "It drew no board after the last input. It said: There is no such cell.";
    assert!(found[0].actual.contains(said), "{found:?}");
}

#[test]
fn a_tie_that_only_goes_wrong_after_a_taken_cell_says_so() {
    let hint = |bug| remarks("tictactoe", Choices::default(), (1, Manner::Plain), bug)[0].hint;
    assert!(hint(Bug::CountsRefusedMoves).contains("such a try"));
    assert!(!hint(Bug::NeverTies).contains("such a try"));
}

#[test]
fn a_row_that_takes_pieces_is_the_boards_though_the_game_ends_before_it_is_full() {
    let mut choices = of_any_course(connect_four());
    (choices.rows, choices.columns) = (Some(Extent::Any), Some(Extent::Any));
    let bug = Some(Bug::CountsSixOfSevenRows);
    let learnt = judge("connectn", &choices, (1, Manner::Plain), bug)
        .1
        .learnt;
    assert!(learnt[1].contains("7 rows and 7 columns"), "{learnt:?}");
}

#[test]
fn a_stop_that_happens_to_come_with_a_line_is_no_unnamed_winner() {
    let bug = Bug::StopsAtTheLastCell;
    let found = remarks("tictactoe", Choices::default(), (1, Manner::Plain), bug);
    let has = |code| found.iter().any(|it| it.fault.code == code);
    assert!(has("stops_early") && !has("winner_not_named"), "{found:?}");
}

#[test]
fn nothing_is_said_to_be_learnt_of_a_program_that_was_misread() {
    let (choices, bug) = (
        of_any_course(Choices::default()),
        Some(Bug::DrawsACellTwice),
    );
    let learnt = judge("tictactoe", &choices, (1, Manner::Plain), bug)
        .1
        .learnt;
    assert_eq!(learnt, [""; 0]);
}

#[test]
fn wins_that_an_empty_line_hides_get_that_hint() {
    let hint = |bug| remarks("tictactoe", Choices::default(), (1, Manner::Plain), bug)[0].hint;
    assert!(hint(Bug::StopsAtAnEmptyLine).contains("line of empty cells"));
    assert!(!hint(Bug::BottomRowNeverWins).contains("line of empty cells"));
}

#[test]
fn only_a_player_who_is_still_in_the_game_is_said_to_be_stuck() {
    let is_stuck = |bug, seed| {
        let found = remarks("othello", reversi(), (seed, Manner::Plain), bug);
        found.iter().any(|it| it.fault.code == "cannot_pass")
    };
    for seed in 0..3 {
        assert!(is_stuck(Bug::NeverPassesButUndoes, seed), "{seed}");
        assert!(!is_stuck(Bug::ReturnsToItsMenuAtAPass, seed), "{seed}");
    }
}

#[test]
fn a_turn_that_the_computer_lost_undrawn_is_shown_without_the_next_input() {
    let (style, bug) = ((0, Manner::DrawsOnceARound), Bug::ComputerAsksForHelp);
    let found = remarks("connectn", connect_four(), style, bug);
    let said = "It drew no board after the last input.";
    assert!(found[0].actual.contains(said), "{found:?}");
}

#[test]
fn a_move_that_is_played_and_then_refused_is_one_fault_and_no_lost_move() {
    for (game, choices) in [("connectn", connect_four()), ("othello", reversi())] {
        let bug = Bug::PlaysAndRefusesTheTopRow;
        let found = remarks(game, choices, (1, Manner::Plain), bug);
        let messages = Vec::from_iter(found.iter().map(|it| &it.message));
        assert_eq!(messages, [faults::MOVES_AGAIN_UNDRAWN.sentence], "{game}");
    }
}

#[test]
fn a_computers_second_piece_is_not_what_it_should_have_added() {
    let bug = Bug::ComputerMovesOnFromTheTop;
    let found = remarks("connectn", connect_four(), (0, Manner::Plain), bug);
    assert!(
        found[0].message.contains("more than one piece"),
        "{found:?}"
    );
    assert!(found[0].expected.contains("the player's turn"), "{found:?}");
}

#[test]
fn rows_with_no_frame_are_counted_by_filling_a_column() {
    let mut choices = of_any_course(connect_four());
    (choices.rows, choices.columns) = (Some(Extent::Any), Some(Extent::Any));
    let style = (1, Manner::TallWithNoFrame);
    check("connectn", &choices, style, None);
    let learnt = judge("connectn", &choices, style, None).1.learnt;
    assert!(learnt[1].contains("8 rows and 7 columns"), "{learnt:?}");
}

#[test]
fn a_list_of_the_cells_announces_no_win() {
    let bug = Bug::OnlyListsTheFullBoard;
    let found = remarks("tictactoe", Choices::default(), (1, Manner::Plain), bug);
    let has = |code| found.iter().any(|it| it.fault.code == code);
    assert!(!found.is_empty() && !has("win_noticed_late"), "{found:?}");
}

#[test]
fn words_that_most_open_games_have_announce_no_result() {
    let bug = Bug::TalksOfWinsAndMissesADiagonal;
    let found = remarks("tictactoe", Choices::default(), (1, Manner::Plain), bug);
    let codes = Vec::from_iter(found.iter().map(|it| it.fault.code));
    assert_eq!(codes, ["misses_many_wins"], "{found:?}");
}
