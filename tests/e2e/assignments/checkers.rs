use predicates::str::contains;

use super::Course;

const CASE: &str = "{ name: twelve, item: works, input: [12], checker: check }";

#[test]
fn a_checker_gets_the_input_the_references_output_and_the_students() {
    let checker = "#!/bin/sh\nread n < $1; read known < $2; read a b\n[ $((a * b)) = $n ] && exit 42\n\
        echo \"$a and $b are no factors, as $known are\" > $3/teammessage.txt; exit 43";
    let course = Course::new(
        "reference: solution.py",
        &[CASE],
        &[("check", checker), ("solution.py", "input(); print(2, 6)")],
    );
    course.expect(("a.py", "input(); print(4, 3)"), 0, &[]);
    course.expect(
        ("a.py", "input(); print(5, 3)"),
        1,
        &["5 and 3 are no factors, as 2 6 are"],
    );
    course.expect(("a.py", "input(); print(4, 3); oops"), 1, &["NameError"]);
}

#[test]
fn a_checker_that_breaks_is_the_suites_fault() {
    for (body, says) in [
        ("echo why >&2; exit 0", "42 or 43"),
        ("kill -SEGV $$", "crashed"),
        ("kill -STOP $$", "stopped"),
    ] {
        let files = [
            ("check", &*format!("#!/bin/sh\n{body}")),
            ("a.py", "print(1)"),
        ];
        let course = Course::new("languages: [python]", &[CASE], &files);
        course
            .command("run a.py")
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(says));
    }
}
