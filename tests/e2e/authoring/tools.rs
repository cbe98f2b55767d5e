//! `init`, `list`, `rubric`, `schema`, `completions` and `man`.

use std::fs;

use tempfile::tempdir;

use super::{printed, refusal, run_in};
use crate::support::{grade, in_project, write};

#[test]
fn a_new_assignment_passes_check_and_tells_right_from_wrong() {
    let dir = tempdir().unwrap();
    printed(dir.path(), &["init", "week 1: sums"]);
    let suite = dir.path().join("week 1: sums");
    run_in(&suite, &["check", "--suite", "."]).success();
    let solution = fs::read_to_string(suite.join("solution.cpp")).unwrap();
    let wrong = write(
        dir.path(),
        "wrong.cpp",
        solution
            .replace("count < 1", "count == 0 && !asked++")
            .replace("int count = 0;", "int count = 0, asked = 0;"),
    );
    let graded = grade(&wrong, suite.to_str().unwrap(), &[]);
    assert_eq!(graded.report["suite"], "week 1: sums");
    assert_eq!(graded.with_status("fail"), ["bad_count"]);
}

#[test]
fn a_suite_started_from_a_game_passes_check() {
    for game in ["connectn", "othello"] {
        let dir = tempdir().unwrap();
        printed(dir.path(), &["init", ".", "--from", game]);
        run_in(dir.path(), &["check", "--suite", "."]).success();
    }
}

#[test]
fn init_writes_nothing_if_it_would_overwrite() {
    for name in ["suite.yaml", "suite.yml", "solution.cpp"] {
        let dir = tempdir().unwrap();
        let file = write(dir.path(), name, "mine");
        assert!(refusal(dir.path(), &["init", "."]).contains(name));
        assert_eq!(fs::read_to_string(file).unwrap(), "mine");
        assert_eq!(dir.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn list_names_the_built_in_suites() {
    let listed = printed(tempdir().unwrap().path(), &["list"]);
    assert!(listed.contains("connectn: 50 points;"), "{listed}");
    assert!(
        listed.contains("othello: 100 points, and 30 extra;"),
        "{listed}"
    );
}

#[test]
fn the_handout_shows_the_variant_and_no_case() {
    let dir = tempdir().unwrap();
    let suite = "extends: connectn
rubric: [{ id: tie, points: 7.5 }]
rules: { n: [6, 4, 5], pieces: [X, O] }
rulings: { full_column_loses_turn: fail }
cases: [{ name: secret, item: main, hidden: true, input: [secret] }]";
    write(dir.path(), "suite.yaml", suite);
    let handout = printed(dir.path(), &["rubric", "--suite", "."]);
    for line in [
        "52.5 points.",
        "| `tie` | Ties | 7.5 |",
        "- N may be 4, 5 or 6.",
        "- The human is `X`, and the computer is `O`.",
        "| `full_column_loses_turn` | The human loses the turn on choosing a full column or a taken cell. | fail |",
    ] {
        assert!(
            handout.lines().any(|shown| shown == line),
            "{line}\n{handout}"
        );
    }
    assert!(!handout.contains("secret") && !handout.contains("|  |"));
}

#[test]
fn titles_stay_text_in_markdown_and_on_a_terminal() {
    let dir = tempdir().unwrap();
    let item = r#"{ id: "a`|b", title: "<b>x</b> | [y](z)\n# \e[2J", points: 1, manual: true }"#;
    write(dir.path(), "suite.yaml", format!("rubric: [{item}]"));
    let handout = printed(dir.path(), &["rubric", "--suite", "."]);
    let row = r"| a\`\|b | &lt;b&gt;x&lt;/b&gt; \| \[y\](z) \# ␛\[2J (marked by a person) | 1 |";
    assert!(handout.contains(row), "{handout}");
    assert!(printed(dir.path(), &["list", "."]).contains("[y](z) # ␛[2J"));
}

#[test]
fn the_committed_schemas_are_those_of_the_types() {
    for kind in ["suite", "cases"] {
        let file = format!("schema/{kind}.schema.json");
        let committed = fs::read_to_string(in_project(&file)).unwrap();
        let current = printed(&in_project(""), &["schema", kind]);
        assert!(committed == current, "run `grader schema {kind} > {file}`");
    }
}

#[test]
fn completions_and_the_man_page_cover_every_command() {
    let here = in_project("");
    let help = printed(&here, &["--help"]);
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let words = lines.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = words.filter(|&word| word != "help").collect();
    assert!(commands.contains(&"run"));
    let page = printed(&here, &["man"]);
    assert!(page.contains(r"\-\-min\-score") && page.contains("EXIT STATUS"));
    for command in &commands {
        assert!(page.contains(&format!(".SH \"GRADER {}\"", command.to_uppercase())));
    }
    for shell in ["bash", "zsh", "fish"] {
        let script = printed(&here, &["completions", shell]);
        assert!(script.contains("min-score"));
        assert!(commands.iter().all(|command| script.contains(command)));
    }
}
