//! What holds in every format, and what each platform reads.

use serde_json::Value;

use super::course::{Course, FORMATS, SECRETS, stdout, workflow_commands};
use crate::support::write;

#[test]
fn a_hidden_case_counts_but_shows_nothing_in_any_format() {
    let course = Course::new();
    for format in FORMATS {
        let mut command = course.run("wrong", &["--format", format]);
        command.env("GITHUB_STEP_SUMMARY", write(course.root(), "summary", ""));
        let all = stdout(command.assert().code(1).stderr("")) + &course.read("summary");
        assert!(
            all.contains("Result: ") && all.contains("A hidden case"),
            "{all}"
        );
        for secret in SECRETS {
            assert!(!all.contains(secret), "{format} shows {secret}: {all}");
        }
    }
}

#[test]
fn a_hidden_game_is_not_shown_as_another_cases_finding() {
    let course = Course::of_game();
    // Only the hidden game meets the example's bug, a win that reaches the last column.
    let suite = "\
name: rows
game: connectn
rubric: [{ id: row_win, title: Rows, points: 1 }, { id: play, title: Plays, points: 1 }]
cases:
  - { name: open, item: row_win, game: { n: 3, moves: [1, 1, 2, 2, 3] } }
  - { name: secret, item: play, hidden: true, game: { n: 3, moves: [4, 1, 5, 1, 6] } }
";
    write(course.root(), "suite/suite.yaml", suite);
    let text = stdout(course.run("wrong", &[]).assert().code(1));
    assert!(!text.contains("3, 4, 5, 6"), "{text}");
    write(
        course.root(),
        "suite/suite.yaml",
        suite.replace("hidden: true,", ""),
    );
    let text = stdout(course.run("wrong", &[]).assert().code(1));
    assert!(text.contains("3, 4, 5, 6"), "{text}");
}

#[test]
fn the_same_case_shows_all_that_once_it_is_not_hidden() {
    let course = Course::new();
    let open = course
        .read("suite/suite.yaml")
        .replace(", hidden: true", "");
    write(course.root(), "suite/suite.yaml", open);
    for format in FORMATS {
        let all = stdout(course.run("wrong", &["--format", format]).assert().code(1));
        assert!(SECRETS.iter().all(|secret| all.contains(secret)), "{all}");
    }
}

#[test]
fn a_students_text_acts_on_no_terminal_and_no_log_in_any_format() {
    let course = Course::new();
    let name = course.awkward();
    for format in FORMATS {
        let log = stdout(course.run(name, &["--format", format]).assert().code(1));
        assert!(log.contains("mine"), "{log}");
        let acts = |letter: char| letter != '\n' && letter.is_control() || letter == '\u{ffff}';
        assert!(!log.contains(acts), "{format}: {log:?}");
        let is_ours = |line: &&str| {
            let annotation =
                line.starts_with("::error title=") || line.starts_with("::notice title=");
            format == "github" && annotation && !line.contains("##[")
        };
        let commands = workflow_commands(&log);
        assert!(commands.iter().all(is_ours), "{format}: {commands:?}");
    }
}

#[test]
fn an_error_that_names_a_file_is_no_command_either() {
    let outcome = Course::new()
        .run("a\n::error::b ##[error]\x1b[2J", &[])
        .assert()
        .code(2);
    let log = String::from_utf8_lossy(&outcome.get_output().stderr);
    assert!(log.contains("error::b") && !log.contains('\x1b'), "{log}");
    assert_eq!(workflow_commands(&log), [""; 0]);
}

#[test]
fn json_keeps_a_students_text_as_it_was() {
    let course = Course::new();
    let text = stdout(course.run(course.awkward(), &["--format", "json"]).assert());
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(report["submission"], course.awkward());
}

#[test]
fn github_adds_to_the_summary_and_the_outputs() {
    let course = Course::new();
    let mut command = course.run("wrong", &["--format", "github", "--min-score", "50"]);
    command.env(
        "GITHUB_STEP_SUMMARY",
        write(course.root(), "summary", "Earlier.\n\n"),
    );
    command.env(
        "GITHUB_OUTPUT",
        write(course.root(), "outputs", "earlier=1\n"),
    );
    let log = stdout(command.assert().code(0));
    assert!(
        log.contains("\n::error title=Doubles a small number::"),
        "{log}"
    );
    assert!(
        course
            .read("summary")
            .starts_with("Earlier.\n\n<h2>doubler: 6 / 10</h2>")
    );
    assert_eq!(
        course.read("outputs"),
        "earlier=1\nscore=6\nmax=10\nawaiting-review=0\nnot-graded=0\nextra-credit=0\nresult=pass\n"
    );
}

#[test]
fn no_line_of_the_summary_is_a_students_markdown_or_html() {
    let course = Course::new();
    let mut command = course.run(course.awkward(), &["--format", "github"]);
    command.env("GITHUB_STEP_SUMMARY", course.path("summary"));
    command.assert().code(1);
    let summary = course.read("summary");
    assert!(
        summary.contains("&lt;b id=mine&gt;") && !summary.contains("<b "),
        "{summary}"
    );
    let ours = ["<h2>", "<h3>", "<pre>", "<table>"];
    for line in summary.lines().filter(|line| !line.is_empty()) {
        assert!(ours.iter().any(|tag| line.starts_with(tag)), "{line}");
    }
}

#[test]
fn a_compile_error_is_annotated_on_its_line() {
    let course = Course::new();
    write(
        course.root(),
        "work/main.cpp",
        "int main() {\n  return missing;\n}\n",
    );
    let log = stdout(
        course
            .run("./work", &["--format", "github"])
            .assert()
            .code(1),
    );
    assert!(
        log.contains("\n::error file=work/main.cpp,line=2,title="),
        "{log}"
    );
}

#[test]
fn gradescope_gets_the_score_and_plain_text() {
    let text = stdout(
        Course::new()
            .run("wrong", &["--format", "gradescope"])
            .assert(),
    );
    let results: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(results["score"], 6.0);
    for field in ["output_format", "test_output_format", "test_name_format"] {
        assert_eq!(results[field], "text");
    }
    assert_eq!(results["tests"][1]["max_score"], 3.0);
    assert_eq!(results["tests"][1]["status"], "failed");
}
