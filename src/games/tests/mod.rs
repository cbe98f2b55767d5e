//! The referee against programs that need no process: no style is a fault, and a bug costs its own goal.

mod bug;
mod looks;
mod manner;
mod program;
mod run;
mod style;

use std::ops::Range;

use super::kind::Extent;
use super::{Choices, IllegalMove, Start, find};
use crate::referee::judge::faults;
use crate::referee::play::{Request, Task};
use crate::referee::{self, Conditions, Contestant, First, Opponent};
use crate::reference::lines::Direction::{Column, LeftDiagonal, RightDiagonal, Row};
use crate::workers::Workers;
use bug::Bug;
use manner::Manner;
use program::Program;
use style::Style;

/// How many styles each game is played in, with no bug and with each bug.
const CORRECT_STYLES: u64 = 8;
const STYLES_A_BUG: u64 = 2;
/// The budget, and one game that is begun just before it is spent.
const MOST_SIMULATED_SECONDS: f64 = 400.0;

/// The goals that only the C++ assignments have.
const UNASKED: &str =
    "allowed_n invalid_n empty_board junk_memory freed_memory modes varied_computer beats_greedy";
/// Rulings that the suites for other courses let pass.
const ALLOWED: &str = "draws_once_a_round full_column_asks_again full_column_loses_turn missing_indices other_separator x_is_column";

/// Asserts that the program of this seed fails its bug's goals, if it has one, and no other.
/// Returns the goals that passed some trial.
fn check(
    game: &str,
    choices: &Choices,
    (seed, manner): (u64, Manner),
    bug: Option<(Bug, &str)>,
) -> Vec<&'static str> {
    let kind = find(game).unwrap();
    let variant = (kind.configure)(choices).ok().unwrap();
    let (size, rules) = &variant.spec().sizes[0];
    let program = Program {
        rules: &**rules,
        size: *size,
        style: Style::new(seed, &rules.starts()[0], manner),
        bug: bug.map(|(bug, _)| bug),
        runs: Default::default(),
        seconds: Default::default(),
    };
    let contestant = Contestant {
        program: Some(&program),
        harness: None,
        has_source: false,
        setup: &[],
    };
    let mut goals: Vec<&'static str> = kind.goals.iter().map(|(goal, _)| *goal).collect();
    goals.retain(|goal| !UNASKED.split(' ').any(|unasked| unasked == *goal));
    let request = |goal: &'static str| Request {
        task: Task::Goal(goal),
        sizes: Vec::new(),
        humans: None,
        seed,
    };
    let requests: Vec<Request> = goals.iter().copied().map(request).collect();
    let workers = Workers::serial();
    let conditions = Conditions {
        seed,
        cpu_seconds: 2.0,
        workers: &workers,
    };
    let judgement = referee::judge(&*variant, contestant, &requests, &conditions).unwrap();

    let name = format!("seed {seed}, {bug:?}, {:?}", program.style);
    let seconds = *program.seconds.lock().unwrap();
    assert!(seconds < MOST_SIMULATED_SECONDS, "{seconds} s: {name}");
    for (&goal, verdict) in goals.iter().zip(&judgement.verdicts) {
        let mut failures = Vec::new();
        for remark in &verdict.remarks {
            let code = remark.fault.code;
            assert_ne!(code, faults::UNCONFIRMED.code, "{goal}: {name}");
            assert_ne!(code, faults::SAME_WORDS_FOR_BOTH.code, "{name}");
            assert_ne!(code, "stuck_without_a_move", "{name}");
            let is_clear = matches!(
                manner,
                Manner::NamedComputer | Manner::GluedNumbers | Manner::SpeaksPortuguese
            );
            assert!(!is_clear || code != faults::UNCLEAR_RESULT.code, "{name}");
            assert_ne!((code, manner), ("breaks_down", Manner::LoopsOnALetter));
            let is_its_manner = matches!(
                (code, manner),
                (
                    "no_empty_board",
                    Manner::NoFirstBoard | Manner::AsksWithARemark
                ) | (
                    "missing_counts",
                    Manner::TellsTheTime | Manner::MenuAfterTheResult
                )
            );
            if remark.is_sure
                && !is_its_manner
                && !ALLOWED.split(' ').any(|allowed| allowed == code)
            {
                failures.push([&remark.message, &remark.expected, &remark.actual]);
            }
        }
        let is_right =
            failures.is_empty() == bug.is_none_or(|(_, own)| own.split(' ').all(|it| it != goal));
        assert!(is_right, "{goal}: {failures:?}: {name}");
    }
    let mut verdicts = judgement.verdicts.iter();
    goals.retain(|_| verdicts.next().unwrap().passed > 0);
    let may_await_review = matches!(
        manner,
        Manner::UnevenBlankRows | Manner::UnevenColumns | Manner::TwoMovesABoard
    );
    assert!(
        may_await_review || !goals.is_empty(),
        "nothing passed: {name}"
    );
    goals
}

fn of_any_course(mut choices: Choices) -> Choices {
    choices.pieces = Some(None);
    choices.opponent = Some(Opponent::Offered);
    choices.first = Some(First::Any);
    choices
}

fn connect_four() -> Choices {
    Choices {
        n: Some(vec![4]),
        ask_n: Some(false),
        ..Choices::default()
    }
}

fn reversi() -> Choices {
    Choices {
        size: Some(6),
        illegal_move: Some(IllegalMove::AskAgain),
        start: Some(Start::Standard),
        ..Choices::default()
    }
}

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
    check_all("tictactoe", Choices::default(), &bugs);
}

#[test]
fn in_tictactoe_what_follows_a_taken_cell_is_its_fault() {
    let bugs = [
        (Bug::Overwrites, "taken_cell"),
        (Bug::CrashesOnSecondTry, "taken_cell"),
        (Bug::TrustsTheSecondTry, "taken_cell"),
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
        (FarRows, 0..2),
        (ChoosesMarks, 1..2),
        (NarrowCells, 0..2),
        (KeyAfterAQuestion, 0..4),
        (NoughtsAndCrosses, 0..2),
        (OffersUndo, 0..2),
        (LabelledNumbers, 1..2),
        (SignedNumbers, 1..2),
        (UnevenRows, 1..2),
        (NoFrame, 1..4),
        (AsksWhoseMoveItIs, 1..2),
        (OffersAnotherGame, 1..2),
        (StartsAnotherGame, 1..2),
        (UnshownCommand, 1..2),
        (RulesBelowPieces, 1..2),
        (CheersTheWinner, 1..2),
        (AsksEachPlayer, 1..2),
        (ShowsAnExample, 0..2),
        (LetteredCells, 0..2),
        (ForeseesATie, 0..2),
        (UnevenNumberedColumns, 1..2),
        (UnseededToss, 1..4),
        (WantsASmallLetter, 1..2),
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
        (WidePieces, 1..2),
        (BracketCells, 0..1),
        (AsksWithARemark, 0..1),
        (NamedMenuBeforeEachMove, 1..2),
        (TypesLandingCellOnceARound, 0..1),
        (NumberInTheTitle, 0..1),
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
        (MenuOfSizes, 1..2),
        (KeyLikeAPiece, 1..2),
        (ListedMoves, 0..2),
        (KeysOnTheBoard, 1..2),
        (GridOfHints, 1..2),
        (SkipsTheLastBoard, 0..3),
        (MenuOfSlowGames, 1..2),
        (MenuForEachSide, 1..2),
        (UnseededToss, 1..2),
    ];
    let bug = (Bug::NamesTheLoser, "results");
    check_manners("othello", reversi(), &manners, bug);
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
fn a_board_of_any_size_has_all_its_rows_and_no_more() {
    let mut choices = of_any_course(connect_four());
    choices.rows = Some(Extent::Any);
    for manner in [Manner::WordBesideTopRows, Manner::RuleAboveTheBoard] {
        let passed = check("connectn", &choices, (1, manner), None);
        assert!(passed.contains(&"ties"), "{manner:?}: {passed:?}");
    }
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
fn where_an_illegal_move_may_forfeit_so_may_a_taken_square() {
    let mut choices = of_any_course(reversi());
    choices.illegal_move = Some(IllegalMove::Any);
    for seed in 0..2 {
        let passed = check("othello", &choices, (seed, Manner::ForfeitsAnySquare), None);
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
    ] {
        check("tictactoe", &choices, (1, Manner::Plain), Some(bug));
    }
}

#[test]
fn gaps_that_are_filled_cost_the_flips_and_not_the_end_of_the_game() {
    let bug = Some((Bug::FillsGaps, "no_false_flips"));
    let passed = check(
        "othello",
        &of_any_course(reversi()),
        (1, Manner::Plain),
        bug,
    );
    assert!(passed.contains(&"results"), "{passed:?}");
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
    ] {
        let passed = check("tictactoe", &choices, (1, manner), None);
        assert!(passed.contains(&"verdicts"), "{manner:?}: {passed:?}");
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
fn a_computer_behind_a_second_menu_with_the_same_prompt_is_found() {
    let choices = of_any_course(connect_four());
    let passed = check("connectn", &choices, (0, Manner::NestedMenus), None);
    assert!(passed.contains(&"computer_columns"), "{passed:?}");
}

#[test]
fn a_list_that_offers_a_square_which_flips_nothing_is_found_out() {
    let bug = Some((Bug::ListsAnIdleSquare, "forfeits"));
    let choices = of_any_course(reversi());
    check("othello", &choices, (1, Manner::ListedMoves), bug);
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
fn a_verdict_may_use_the_programs_own_names_for_the_sides() {
    let (four, reversi) = (of_any_course(connect_four()), of_any_course(reversi()));
    let passed = check("connectn", &four, (0, Manner::NamedComputer), None);
    assert!(passed.contains(&"verdicts"), "{passed:?}");
    let passed = check("othello", &reversi, (1, Manner::GluedNumbers), None);
    assert!(passed.contains(&"results"), "{passed:?}");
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
