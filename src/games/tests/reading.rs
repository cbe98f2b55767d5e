//! No way of drawing, asking or speaking is a fault.

use std::ops::Range;

use super::*;
use crate::games::kind::Extent;
use crate::reference::lines::Direction::Row;

/// The bug shows that the program was played, and not only left for review.
fn check_manners(game: &str, choices: Choices, manners: &[(Manner, Range<u64>)], bug: (Bug, &str)) {
    let choices = of_any_course(choices);
    for (manner, seeds) in manners {
        for seed in seeds.clone() {
            check(game, &choices, (seed, *manner), None);
        }
        check(game, &choices, (seeds.end - 1, *manner), Some(bug));
    }
}

#[test]
fn in_tictactoe_a_manner_is_no_fault_and_hides_none() {
    use Manner::*;
    let manners = [
        (PausesAtRefusal, 0..4),
        (MenuBeforeEachMove, 0..2),
        (NamedCells, 0..2),
        (NumberedFromZero, 0..4),
        (NoFirstBoard, 0..4),
        (OwnToss, 0..3),
        (TossesThePiece, 0..3),
        (FarRows, 0..2),
        (ChoosesMarks, 1..2),
        (NarrowCells, 0..2),
        (ShowsOnlyTheWinner, 0..2),
        (KeyAfterAQuestion, 0..4),
        (NoughtsAndCrosses, 0..2),
        (OffersUndo, 0..2),
        (LabelledNumbers, 1..2),
        (SignedNumbers, 0..4),
        (UnevenRows, 1..2),
        (NoFrame, 1..4),
        (AsksWhoseMoveItIs, 1..2),
        (OffersAnotherGame, 1..2),
        (StartsAnotherGame, 1..2),
        (UnshownCommand, 1..2),
        (UnshownBrackets, 1..2),
        (RulesBelowPieces, 1..2),
        (CheersTheWinner, 1..2),
        (AsksEachPlayer, 1..2),
        (ShowsAnExample, 0..2),
        (LetteredCells, 0..2),
        (ForeseesATie, 0..2),
        (UnevenNumberedColumns, 1..2),
        (UnseededToss, 1..4),
        (WantsASmallLetter, 1..2),
        (WantsALongName, 1..2),
        (FillsTheLastCell, 0..2),
        (ClearsTheBoardSlowly, 0..2),
        (OffersATie, 1..2),
        (RowsFromTheBottom, 1..2),
        (DebuggingLines, 0..2),
        (RowAndColumnInitials, 1..2),
        (PromptOfTheMoves, 1..2),
        (TwoQuestionsOnePrompt, 1..2),
    ];
    let bug = (Bug::NamesTheLoser, "verdicts");
    check_manners("tictactoe", Choices::default(), &manners, bug);
}

#[test]
fn in_connect_four_a_manner_is_no_fault_and_hides_none() {
    use Manner::*;
    let manners = [
        (PausesAtRefusal, 1..2),
        (MenuBeforeEachMove, 0..2),
        (TypesLandingCell, 0..2),
        (Sideways, 0..2),
        (TallColouredCells, 0..2),
        (ColouredDiscs, 0..2),
        (WordCells, 1..2),
        (DashedCells, 1..2),
        (EmptyStrings, 1..2),
        (WantsANumberToGoOn, 1..2),
        (NumberedCells, 1..2),
        (AsksForTheKindOfMove, 1..2),
        (AsksForTheKindInWords, 1..2),
        (WidePieces, 1..2),
        (SquareBlocks, 1..2),
        (ColouredBlocks, 0..3),
        (BracketCells, 0..1),
        (AsksWithARemark, 0..1),
        (NamedMenuBeforeEachMove, 1..2),
        (TypesLandingCellOnceARound, 0..1),
        (NumberInTheTitle, 0..1),
        (OffersToResume, 0..1),
        (OnePromptForAll, 0..2),
        (PromptOfTheMenus, 0..2),
        (UnseededToss, 1..2),
    ];
    let bug = (Bug::NeverWins(Row), "every_row");
    check_manners("connectn", connect_four(), &manners, bug);
}

#[test]
fn in_reversi_a_manner_is_no_fault_and_hides_none() {
    use Manner::*;
    let manners = [
        (PausesAtRefusal, 0..2),
        (Brackets, 0..2),
        (TypedPass, 0..2),
        (TellsTheTime, 1..2),
        (CommandWord, 0..2),
        (DrawsOnceARound, 0..3),
        (UntoldPass, 0..2),
        (PausesBeforeResult, 1..2),
        (Crossings, 1..2),
        (SortsThePieces, 0..2),
        (WantsTwoPasses, 1..2),
        (NumberedDiscs, 1..2),
        (NumberedCells, 1..2),
        (MenuAfterTheResult, 1..2),
        (ZeroQuits, 1..2),
        (WideHints, 1..2),
        (NarrowPieces, 1..2),
        (FullWidthBlanks, 1..2),
        (MenuOfSizes, 1..2),
        (KeyLikeAPiece, 1..2),
        (ListedMoves, 0..2),
        (UnnumberedList, 0..2),
        (NumberInTheLabel, 0..1),
        (NamesTheLastSquare, 0..2),
        (KeysOnTheBoard, 1..2),
        (GridOfHints, 1..2),
        (GridOfChanges, 0..2),
        (FlipsOneAtATime, 0..2),
        (SkipsTheLastBoard, 0..3),
        (MenuOfSlowGames, 1..2),
        (MenuForEachSide, 1..2),
        (PausesBeforeItsBoard, 0..1),
        (CrashesOnQuitting, 0..2),
        (PassOfTwoLines, 0..2),
        (NumberedPassBeforeResult, 1..2),
        (UnseededToss, 1..2),
    ];
    let bug = (Bug::NamesTheLoser, "results");
    check_manners("othello", reversi(), &manners, bug);
}

#[test]
fn a_board_of_any_size_has_all_its_cells_and_no_more() {
    let mut choices = of_any_course(connect_four());
    (choices.rows, choices.columns) = (Some(Extent::Any), Some(Extent::Any));
    for manner in [
        Manner::WordBesideTopRows,
        Manner::RuleAboveTheBoard,
        Manner::WideAndOpen,
        Manner::DropsFromHighUp,
    ] {
        let seed = u64::from(manner != Manner::DropsFromHighUp);
        let passed = check("connectn", &choices, (seed, manner), None);
        let goal = ["human_full_column", "ties"][seed as usize];
        assert!(passed.contains(&goal), "{manner:?}: {passed:?}");
    }
}

#[test]
fn where_an_illegal_move_may_forfeit_so_may_a_taken_square() {
    let mut choices = of_any_course(reversi());
    choices.illegal_move = Some(IllegalMove::Any);
    for (seed, manner) in [
        (0, Manner::ForfeitsAnySquare),
        (1, Manner::ForfeitsAnySquare),
        (1, Manner::GivesThreeTries),
    ] {
        let passed = check("othello", &choices, (seed, manner), None);
        assert!(passed.contains(&"bad_squares"), "{passed:?}");
    }
}

#[test]
fn a_computers_reply_is_not_taken_for_the_typed_move() {
    let mut choices = of_any_course(reversi());
    choices.illegal_move = Some(IllegalMove::Any);
    for seed in (0..40).step_by(2) {
        let passed = check("othello", &choices, (seed, Manner::OpensByItself), None);
        assert!(passed.contains(&"every_flip"), "seed {seed}: {passed:?}");
    }
}

#[test]
fn a_verdict_need_not_call_the_winner_as_the_prompt_does() {
    let choices = of_any_course(Choices::default());
    for manner in [
        Manner::TwoLanguages,
        Manner::SpeaksToTheWinner,
        Manner::KeepsScore,
        Manner::IntroducesThePlayers,
        Manner::NamesAboveTheBoard,
        Manner::ColoursInWords,
        Manner::SpeaksPortuguese,
        Manner::TakesAnyMark,
        Manner::TakesAnyNames,
    ] {
        let passed = check("tictactoe", &choices, (1, manner), None);
        assert!(passed.contains(&"verdicts"), "{manner:?}: {passed:?}");
    }
}

#[test]
fn no_true_verdict_fails_however_it_is_put() {
    let choices = of_any_course(Choices::default());
    for (seed, speech) in (0..).zip(speech::all()) {
        let passed = check("tictactoe", &choices, (seed, Manner::Speaks(speech)), None);
        assert!(passed.contains(&"every_row"), "{speech:?}: {passed:?}");
    }
}

#[test]
fn a_verdict_that_runs_on_into_other_words_is_still_read() {
    let (choices, bug) = (
        of_any_course(Choices::default()),
        (Bug::NamesTheLoser, "verdicts"),
    );
    for speech in [0, 2, 3].map(|at| &speech::all()[at]) {
        check(
            "tictactoe",
            &choices,
            (0, Manner::Speaks(speech)),
            Some(bug),
        );
    }
}

#[test]
fn a_star_where_a_piece_will_land_is_not_taken_for_one() {
    let choices = of_any_course(connect_four());
    for seed in [1, 3, 5, 7] {
        check(
            "connectn",
            &choices,
            (seed, Manner::StarsWherePiecesLand),
            None,
        );
    }
}

#[test]
fn a_computer_behind_a_second_menu_or_a_bare_question_is_found() {
    let choices = of_any_course(connect_four());
    for manner in [
        Manner::NestedMenus,
        Manner::AsksForABot,
        Manner::FriendOrAi,
        Manner::MenusInALine,
        Manner::ThirdPieceForTheComputer,
        Manner::LetterForTheComputer,
    ] {
        let passed = check("connectn", &choices, (0, manner), None);
        assert!(passed.contains(&"computer_columns"), "{passed:?}");
    }
}

#[test]
fn a_computer_that_thinks_long_is_graded_on_a_sample() {
    let choices = of_any_course(Choices::default());
    let passed = check("tictactoe", &choices, (0, Manner::ThinksLong), None);
    assert!(passed.contains(&"computer_cells"), "{passed:?}");
}

#[test]
fn what_the_grader_cannot_follow_fails_nothing() {
    use Manner::*;
    for manner in [
        UnevenBlankRows,
        UnevenColumns,
        TwoMovesABoard,
        SpeaksSpanishToTheWinner,
        SpeaksPolishToTheWinner,
    ] {
        check(
            "tictactoe",
            &of_any_course(Choices::default()),
            (1, manner),
            None,
        );
    }
}

#[test]
fn a_verdict_may_use_the_programs_own_names_for_the_sides() {
    let (four, reversi) = (of_any_course(connect_four()), of_any_course(reversi()));
    let passed = check("connectn", &four, (0, Manner::NamedComputer), None);
    assert!(passed.contains(&"verdicts"), "{passed:?}");
    let passed = check("othello", &reversi, (1, Manner::GluedNumbers), None);
    assert!(passed.contains(&"results"), "{passed:?}");
}

#[test]
fn a_board_of_any_look_is_read_whole() {
    let games = [
        ("tictactoe", Choices::default()),
        ("connectn", connect_four()),
        ("othello", reversi()),
    ]
    .map(|(game, choices)| (game, of_any_course(choices)));
    // These have cells of several characters, or digits for both pieces and labels.
    for seed in [6, 10, 15, 16, 22, 47, 79, 150, 219, 281, 291, 348] {
        let (game, choices) = &games[seed as usize % 3];
        let passed = check(game, choices, (seed / 3, Manner::Looks(seed)), None);
        assert!(
            passed.contains(&"whole_board") && passed.len() > 4,
            "{seed}: {passed:?}"
        );
    }
}

#[test]
fn a_computer_whose_moves_are_drawn_a_round_late_fails_nothing() {
    for (game, choices) in [
        ("tictactoe", Choices::default()),
        ("connectn", connect_four()),
    ] {
        check(
            game,
            &of_any_course(choices),
            (0, Manner::DrawsTheComputerLate),
            None,
        );
    }
}

#[test]
fn a_board_whose_first_column_is_full_of_wide_pieces_is_still_read() {
    let choices = of_any_course(reversi());
    for seed in 0..2 {
        let passed = check(
            "othello",
            &choices,
            (seed, Manner::PiecesOfThreeSymbols),
            None,
        );
        assert!(passed.contains(&"whole_games"), "{passed:?}");
    }
}

#[test]
fn a_top_row_in_other_colours_is_not_taken_for_missing() {
    let choices = of_any_course(reversi());
    check(
        "othello",
        &choices,
        (1, Manner::BackgroundBelowTheTopRow),
        None,
    );
}

#[test]
fn a_pause_that_puts_a_moves_two_lines_out_of_step_is_no_missing_pass() {
    check(
        "othello",
        &of_any_course(reversi()),
        (1, Manner::PausesAtAPass),
        None,
    );
}

#[test]
fn a_move_that_is_drawn_before_the_last_question_is_part_of_the_game() {
    let (choices, style) = (of_any_course(reversi()), (0, Manner::AsksAfterItsOpening));
    let passed = check("othello", &choices, style, None);
    assert!(passed.contains(&"every_flip"), "{passed:?}");
}

#[test]
fn a_game_that_an_illegal_move_has_lost_did_not_end_early() {
    let mut choices = of_any_course(reversi());
    choices.illegal_move = Some(IllegalMove::Any);
    let passed = check("othello", &choices, (0, Manner::LosesAfterTheAnswer), None);
    assert!(passed.contains(&"whole_games"), "{passed:?}");
}

#[test]
fn a_cell_with_an_unknown_piece_is_not_taken_for_free() {
    let choices = of_any_course(Choices::default());
    for seed in [2, 4, 8, 10] {
        let style = (seed, Manner::AnyLetterForTheComputer);
        check("tictactoe", &choices, style, None);
    }
}

#[test]
fn an_undrawn_win_that_follows_a_lost_turn_is_no_false_result() {
    let choices = of_any_course(Choices::default());
    for seed in [0, 2, 4, 6] {
        let style = (seed, Manner::ForfeitsAndSkipsTheLastBoard);
        check("tictactoe", &choices, style, None);
        check("connectn", &of_any_course(connect_four()), style, None);
    }
}
