mod phrases;
mod values;

use super::*;
use crate::suite::Strict;

/// From the typed text to the output. Lines are typed one by one, and `~` ends a reply.
type Program<'a> = &'a dyn Fn(&str) -> String;

fn verdicts(
    manner: &Manner,
    inputs: &[&str],
    reference: Program,
    program: Program,
) -> Vec<Verdict> {
    let trial = |input: &&str| {
        let typed: Vec<String> = input.lines().map(str::to_owned).collect();
        let output = |program: Program| {
            let mut replies: Vec<String> = program(input).split('~').map(str::to_owned).collect();
            while replies.len() <= typed.len() {
                replies.insert(replies.len() - 1, String::new());
            }
            Output {
                replies,
                reads: typed.len(),
            }
        };
        let (expected, actual) = (output(reference), Some(output(program)));
        Trial {
            input: Input {
                typed,
                ..Input::default()
            },
            expected,
            actual,
            manner,
            tolerance: None,
        }
    };
    judge(&inputs.iter().map(trial).collect::<Vec<_>>())
}

/// For each input: `.` for right, `x` for wrong and `?` for unsure.
fn marks_under(manner: &Manner, inputs: &[&str], reference: Program, program: Program) -> String {
    let mark = |verdict: &Verdict| match verdict {
        Verdict::Right => '.',
        Verdict::Wrong(_) => 'x',
        Verdict::Unsure(_) => '?',
    };
    verdicts(manner, inputs, reference, program)
        .iter()
        .map(mark)
        .collect()
}

#[track_caller]
fn check(inputs: &[&str], reference: Program, programs: &[(&str, Program)]) {
    let found = programs
        .iter()
        .map(|(_, program)| marks_under(&Manner::default(), inputs, reference, *program));
    let expected = programs.iter().map(|(marks, _)| marks.to_string());
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

fn numbers(input: &str) -> Vec<i64> {
    input
        .split_whitespace()
        .map(|number| number.parse().unwrap())
        .collect()
}

fn number(input: &str) -> i64 {
    numbers(input)[0]
}

fn sorted(input: &str) -> Vec<i64> {
    let mut numbers = numbers(input);
    numbers.sort_unstable();
    numbers
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, gap: &str) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(gap)
}
