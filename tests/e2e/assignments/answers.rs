use predicates::str::contains;

use super::Course;
use crate::support::{grade, grader, in_project};

const PARITY: (&str, &str) = (
    "solution.py",
    "n = int(input('N? '))\nprint(n, 'is', 'odd' if n % 2 else 'even')\n",
);

#[test]
fn the_examples_tell_their_correct_programs_from_their_buggy_ones() {
    for (name, failed, says) in [
        ("median", "median", "For the input"),
        ("account", "withdraw", "was expected"),
        ("guess", "hints", "The checker says"),
    ] {
        let folder = in_project(&format!("examples/{name}"));
        let suite = folder.to_str().unwrap();
        grader()
            .args(["snapshot", "--check", "--suite", suite])
            .assert()
            .success();
        let correct = grade(&folder.join("correct"), suite, &[]);
        assert_eq!(correct.exit, 0, "{}", correct.messages());
        let buggy = grade(&folder.join("buggy"), suite, &[]);
        assert_eq!(buggy.with_status("fail"), [failed], "{}", buggy.messages());
        assert!(buggy.messages().contains(says), "{}", buggy.messages());
    }
}

#[test]
fn all_who_wrote_the_same_phrases_get_the_same_question() {
    let cases = [
        "{ name: one, item: works, input: [1] }",
        "{ name: some, item: works, generate: { input: '{int 2..4}' } }",
    ];
    let course = Course::new(
        "reference: solution.py\ncompare: answers",
        &cases,
        &[PARITY],
    );
    course.expect(
        ("a.py", "print(['Even!', 'Odd!'][int(input()) % 2])"),
        0,
        &[],
    );
    course.expect(
        ("a.py", "print(['Odd!', 'Even!'][int(input()) % 2])"),
        1,
        &["For the input \"1\", the program's answer is \"Even!\" where \"1 is odd\""],
    );
    let spanish = "print(['par', 'impar'][int(input(PROMPT)) % 2])";
    let [one, other] = ["'Dime: '", "''"].map(|prompt| {
        course
            .expect(
                ("a.py", &spanish.replace("PROMPT", prompt)),
                4,
                &["\"impar\", \"par\""],
            )
            .messages()
    });
    assert_eq!(one, other);

    crate::support::write(
        course.0.path(),
        "a.py",
        "print(['Even!', 'Odd!'][int(input()) % 2])",
    );
    course.command("run a.py --case one").assert().success();
}

#[test]
fn check_says_when_the_cases_are_too_alike() {
    let cases = ["{ name: only, item: works, input: [1] }"];
    let course = Course::new(
        "reference: solution.py\ncompare: answers",
        &cases,
        &[PARITY],
    );
    course.command("check").assert().success().stderr(contains(
        "too few or too alike to tell wording from answers: only",
    ));
    course.expect(
        ("a.py", "input(); print('odd')"),
        4,
        &["too few or too alike"],
    );
}

#[test]
fn another_use_of_chance_goes_to_a_person_and_a_wrong_one_fails() {
    let die = |face: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ for (int i = 0; i < 9; i++) printf(\"%d \", {face}); }}"
        )
    };
    let settings = "reference: solution.c\nlanguages: [c, python]";
    let course = Course::new(
        settings,
        &["{ name: rolls, item: works }"],
        &[("solution.c", &die("rand() % 6 + 1"))],
    );
    let fair = course.expect(
        (
            "a.py",
            "import random\nprint(*random.choices(range(1, 7), k=9))",
        ),
        4,
        &["random numbers"],
    );
    let finding = &fair.item("works")["findings"][0];
    assert!(
        ["expected", "actual"]
            .iter()
            .all(|side| finding[side].as_str().unwrap().len() == 17),
        "{finding}"
    );
    course.expect(("a.c", &die("rand() / (RAND_MAX / 6 + 1) + 1")), 4, &[]);
    course.expect(("a.c", &die("rand() % 6")), 1, &[]);
    course.expect(("a.py", "import random\nprint(4)"), 1, &[]);
}

#[test]
fn a_lone_mark_is_an_answer_though_the_text_level_would_skip_it() {
    let case = "{ name: codes, item: works, generate: { input: '{one_of 39 65 66}' } }";
    let solution = "print('It is', chr(int(input())))";
    let course = Course::new(
        "reference: solution.py\ncompare: answers",
        &[case],
        &[("solution.py", solution)],
    );
    course.expect(
        ("a.py", &solution.replace("())))", "())).strip(\"'\"))")),
        1,
        &["For the input \"39\""],
    );
}
