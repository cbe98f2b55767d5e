//! The referee against programs that need no process: no style is a fault, and a bug costs its own goal.

mod blame;
mod bug;
mod looks;
mod manner;
mod program;
mod reading;
mod run;
mod speech;
mod style;
mod wording;

use super::{Choices, IllegalMove, Start, find};
use crate::referee::judge::{Judgement, faults};
use crate::referee::play::{Request, Task};
use crate::referee::{self, Conditions, Contestant, First, Opponent};
use crate::workers::Workers;
use bug::Bug;
use manner::Manner;
use program::Program;
use style::Style;

/// The budget, and one game that is begun just before it is spent.
const MOST_SIMULATED_SECONDS: f64 = 400.0;

/// The goals that only the C++ assignments have.
const UNASKED: &str =
    "allowed_n invalid_n empty_board junk_memory freed_memory modes varied_computer beats_greedy";
/// Rulings that the suites for other courses let pass.
const ALLOWED: &str = "draws_once_a_round full_column_asks_again full_column_loses_turn missing_indices other_separator x_is_column";

/// The goals that were asked for, their judgement, and a name for the program in a failed assertion.
fn judge(
    game: &str,
    choices: &Choices,
    (seed, manner): (u64, Manner),
    bug: Option<Bug>,
) -> (Vec<&'static str>, Judgement, String) {
    let kind = find(game).unwrap();
    let variant = (kind.configure)(choices).ok().unwrap();
    let (size, rules) = &variant.spec().sizes[0];
    let program = Program {
        rules: &**rules,
        size: *size,
        style: Style::new(seed, &rules.starts()[0], manner),
        bug,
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
    (goals, judgement, name)
}

/// Asserts that the program of this seed fails its bug's goals, if it has one, and no other.
/// Returns the goals that passed some trial.
fn check(
    game: &str,
    choices: &Choices,
    (seed, manner): (u64, Manner),
    bug: Option<(Bug, &str)>,
) -> Vec<&'static str> {
    let (mut goals, judgement, name) = judge(game, choices, (seed, manner), bug.map(|it| it.0));
    for (&goal, verdict) in goals.iter().zip(&judgement.verdicts) {
        let mut failures = Vec::new();
        for remark in &verdict.remarks {
            let code = remark.fault.code;
            assert_ne!(code, faults::UNCONFIRMED.code, "{goal}: {name}");
            assert_ne!(code, faults::SAME_WORDS_FOR_BOTH.code, "{name}");
            assert_ne!(code, "stuck_without_a_move", "{name}");
            let never_wins = matches!(
                bug,
                Some((Bug::NeverWins(_), "every_row" | "every_vertical"))
            );
            assert!(!never_wins || !remark.message.starts_with("Some"), "{name}");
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
                    Manner::NoFirstBoard | Manner::AsksWithARemark | Manner::StarsWherePiecesLand
                ) | (
                    "missing_counts",
                    Manner::TellsTheTime
                        | Manner::NamesTheLastSquare
                        | Manner::MenuAfterTheResult
                        | Manner::Speaks(_)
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
        Manner::UnevenBlankRows
            | Manner::StarsWherePiecesLand
            | Manner::UnevenColumns
            | Manner::BackgroundBelowTheTopRow
            | Manner::TwoMovesABoard
            | Manner::DrawsTheComputerLate
    ) || bug.is_some_and(|(_, own)| own.is_empty());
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
