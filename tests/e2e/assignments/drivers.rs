use super::Course;

const TWO_ITEMS: &str = "rubric: [{ id: twice, points: 5 }, { id: half, points: 5 }]";

#[test]
fn a_driver_that_does_not_link_fails_alone_and_a_hidden_one_is_not_shown() {
    let driver = |name: &str| {
        format!(
            "#include <stdio.h>\nint {name}(int);\nint main(void) {{ printf(\"%d SECRET\", {name}(8)); }}"
        )
    };
    let twice = "int twice(int n) { return 2 * n; }\n";
    let solution = format!("{twice}int half(int n) {{ return n / 2; }}\n");
    let files = [
        ("solution.c", &*solution),
        ("try_twice.c", &driver("twice")),
        ("try_half.c", &driver("half")),
    ];
    let settings = format!("reference: solution.c\n{TWO_ITEMS}");
    let cases = [
        "{ name: twice, item: twice, driver: try_twice.c }",
        "{ name: half, item: half, driver: try_half.c }",
    ];
    let partial = format!("{twice}int main(void) {{ return 1; }}");
    let graded = Course::new(&settings, &cases, &files).expect(
        ("lab.c", &partial),
        1,
        &["`half` is used but never defined"],
    );
    assert_eq!(graded.with_status("pass"), ["twice"]);

    let hidden = [
        cases[0].replace(" }", ", hidden: true }"),
        cases[1].to_owned(),
    ];
    let files = [
        files[0],
        files[1],
        ("try_half.c", &driver("half").replace("SECRET", "")),
    ];
    let course = Course::new(&settings, &[&hidden[0], &hidden[1]], &files);
    let prying = "#include \"try_twice.c\"\nint half(int n) { return n; }";
    assert!(
        !course
            .expect(("lab.c", prying), 1, &[])
            .report
            .to_string()
            .contains("SECRET")
    );
}

#[test]
fn python_and_java_each_get_their_own_driver() {
    let files = [
        ("solution/maths.py", "def twice(n): return 2 * n\n"),
        ("try_twice.py", "from maths import twice\nprint(twice(8))\n"),
        (
            "TryTwice.java",
            "public class TryTwice { public static void main(String[] a) { System.out.println(Maths.twice(8)); } }",
        ),
    ];
    let case = "{ name: twice, item: works, driver: [try_twice.py, TryTwice.java] }";
    let course = Course::new(
        "reference: solution\nlanguages: [python, java, c]",
        &[case],
        &files,
    );
    course.expect(
        (
            "Maths-1.py",
            "def twice(n): return n + n\ndef main(): input()\nmain()\n",
        ),
        0,
        &[],
    );
    course.expect(
        ("maths.py", "def double(n): return n + n\n"),
        1,
        &["ImportError", "cannot import name 'twice'"],
    );
    course.expect(
        (
            "src/Maths.java",
            "package lab;\nclass Maths { static int twice(int n) { return 2 * n; } }",
        ),
        0,
        &[],
    );
    course.expect(
        ("maths.c", "int twice(int n) { return 2 * n; }"),
        4,
        &["no test program"],
    );
}
