use predicates::str::contains;

use super::Course;

const DOUBLE: (&str, &str) = (
    "solution.c",
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }",
);

#[test]
fn a_failing_input_is_shrunk_and_a_kit_needs_neither_solution_nor_script() {
    let cases = [
        "{ name: drawn, item: works, generate: { count: 30, input: '{int 0..100000}' } }",
        "{ name: made, item: works, generate: { count: 3, with: make.sh } }",
        "{ name: given, item: works, each: 'tests/*.in' }",
    ];
    let files = [
        DOUBLE,
        ("make.sh", "#!/bin/sh\r\necho 1$1; echo unread\r\n"),
        ("tests/a.in", "5"),
        ("tests/b.in", "6\r\n"),
        ("tests/b.ans", "12\r\n"),
    ];
    let course = Course::new("reference: solution.c", &cases, &files);
    let wrong = DOUBLE.1.replace("2 * n", "n < 777 ? 2 * n : 0");
    let graded = course.expect(
        ("a.c", &wrong),
        1,
        &["For the input \"777\", the output has \"0\" where \"1554\""],
    );

    let kit = course.kit();
    let names = walkdir::WalkDir::new(kit.0.path())
        .into_iter()
        .map(|entry| entry.unwrap().file_name().to_owned());
    assert!(
        !names
            .into_iter()
            .any(|name| name == "make.sh" || name == "solution.c")
    );
    kit.expect(("a.c", DOUBLE.1), 0, &[]);
    assert_eq!(kit.expect(("a.c", &wrong), 1, &[]).score(), graded.score());
    kit.expect(
        (
            "a.c",
            &DOUBLE.1.replace("2 * n", "n == 11 || n == 5 ? 0 : 2 * n"),
        ),
        1,
        &["For the input \"11\", \"unread\"", "For the input in a.in"],
    );
}

#[test]
fn a_script_or_a_reference_that_fails_on_an_input_is_the_suites_fault() {
    let made = "{ name: made, item: works, generate: { count: 1, with: make.py } }";
    let course = Course::new(
        "reference: solution.c",
        &[made],
        &[DOUBLE, ("make.py", "print(oops)")],
    );
    course
        .command("run solution.c")
        .assert()
        .code(2)
        .stderr(contains("`make.py` quit with exit code 1"))
        .stderr(contains("NameError"));

    let drawn = "{ name: drawn, item: works, generate: { input: '{int 0..1}' } }";
    let course = Course::new(
        "reference: solution.py",
        &[drawn],
        &[("solution.py", "print(1 / int(input()))")],
    );
    course.command("snapshot").assert().code(1).stderr(contains(
        "ZeroDivisionError, at line 1 of solution.py, for the input \"0\"",
    ));
}
