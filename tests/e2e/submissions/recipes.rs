//! A suite's own `build:` and `run:` commands.

use predicates::str::contains;

use super::kit::{Files, OK_SUITE, assert_says, lone_file, run, stable_report, suite};

const C: &str = "#include <stdio.h>\nint main(void) { getchar(); puts(\"ok\"); }";

#[test]
fn c_is_built_by_the_suites_command_and_needs_no_run() {
    let graded =
        Files::of(&[("hw/main.c", C)]).grade_by(&format!("{OK_SUITE}build: cc *.c -o game"));
    assert_eq!(graded.exit, 0, "{}", graded.report);
}

#[test]
fn python_runs_with_its_own_modules_under_another_file_name() {
    let files = Files::of(&[
        (
            "hw/Main-1.py",
            "\u{feff}import words\r\ninput()\r\nprint(words.GOOD)\r\n",
        ),
        ("hw/words.py", "GOOD = 'ok'"),
    ]);
    let (_folder, zip) = lone_file("hw.zip", files.zipped());
    let report = stable_report(&mut run(
        &zip,
        suite(&format!("{OK_SUITE}run: python3 main.py")).path(),
    ));
    assert_eq!(report["score"], 1.0, "{report}");
    assert_says(&report["notes"].to_string(), &["`hw/Main-1.py` was used"]);
}

#[test]
fn java_is_compiled_and_run() {
    let text = "\u{feff}public class Main { public static void main(String[] args) throws Exception {\n\
                System.in.read(); System.out.println(\"ok\"); } }";
    let (_folder, file) = lone_file("Main.java", text);
    let suite = suite(&format!("{OK_SUITE}build: javac *.java\nrun: java Main"));
    let report = stable_report(&mut run(&file, suite.path()));
    assert_eq!(report["score"], 1.0, "{report}");
}

#[test]
fn a_failed_build_shows_the_same_errors_each_time() {
    let submission =
        Files::of(&[("main.c", "void lost(void);\nint main(void) { lost(); }")]).folder();
    let suite = suite(&format!("{OK_SUITE}build: cc main.c\nrun: ./a.out"));
    let report = stable_report(&mut run(submission.path(), suite.path()));
    assert_says(
        report["items"][0]["findings"][0]["actual"]
            .as_str()
            .unwrap(),
        &["undefined reference", "lost"],
    );
    assert_eq!(
        stable_report(&mut run(submission.path(), suite.path())),
        report
    );
}

#[test]
fn a_tool_that_is_not_installed_is_the_machines_fault() {
    let submission = Files::of(&[("main.c", C)]).folder();
    for recipe in [
        "run: no-such-tool main.c",
        "build: true && no-such-tool main.c",
    ] {
        let suite = suite(&format!("{OK_SUITE}{recipe}"));
        run(submission.path(), suite.path())
            .assert()
            .code(3)
            .stderr(contains("no-such-tool"));
    }
}
