//! Mistakes in suite files. Each file in `mistakes/` has one, beside a snapshot of its message.

use tempfile::tempdir;

use super::refusal;
use crate::support::{in_project, write};

#[test]
fn each_mistake_gets_its_place_and_a_suggestion() {
    let folder = in_project("tests/e2e/authoring/mistakes");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // These lists grow with the product.
    settings.add_filter(r"(the choices are `\w+`, `\w+`, `\w+`), .*", "$1, ...");
    let _bound = settings.bind_to_scope();
    let mut seen = 0;
    for entry in folder.read_dir().unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        if let Some(name) = file.strip_suffix(".yaml") {
            let message = refusal(&folder, &["list", "--suite", &file]);
            assert!(message.contains(&format!("--> {file}:")), "{message}");
            assert!(message.contains("= help: "), "{message}");
            insta::assert_snapshot!(name, message);
            seen += 1;
        }
    }
    assert!(seen > 0);
}

#[test]
fn a_cycle_through_several_folders_is_named() {
    let dir = tempdir().unwrap();
    write(dir.path(), "a/suite.yaml", "extends: ../b");
    write(dir.path(), "b/suite.yaml", "name: b\nextends: ../a");
    let message = refusal(dir.path(), &["list", "a"]);
    assert!(message.contains("a cycle of `extends`"), "{message}");
    assert!(message.contains("b/suite.yaml:2:10"), "{message}");
}

#[test]
fn a_name_used_in_two_files_shows_both() {
    let dir = tempdir().unwrap();
    let case = "cases: [{ name: mine, item: tie, game: { n: 3 } }]";
    write(
        dir.path(),
        "s/suite.yaml",
        format!("extends: connectn\n{case}"),
    );
    write(dir.path(), "extra.yaml", case);
    let message = refusal(dir.path(), &["list", "s", "--cases", "extra.yaml"]);
    assert!(message.contains("--> extra.yaml:1:17"), "{message}");
    assert!(
        message.contains("the first is at s/suite.yaml:2"),
        "{message}"
    );
}

#[test]
fn columns_count_letters_in_any_encoding() {
    let dir = tempdir().unwrap();
    let text = "\u{feff}cases:\r\n- { name: éé, item: tei, game: { n: 3 } }\r\n";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    write(dir.path(), "extra.yaml", bytes);
    let message = refusal(dir.path(), &["list", "connectn", "--cases", "extra.yaml"]);
    assert!(message.contains("extra.yaml:2:21"), "{message}");
}

#[test]
fn files_past_the_limits_are_refused_by_name() {
    let row = |word: &str, count| vec![word; count].join(", ");
    let nested: String = (1..12)
        .map(|level| {
            format!(
                "x-{level}: &a{level} [{}]\n",
                row(&format!("*a{}", level - 1), 9)
            )
        })
        .collect();
    for (text, cause) in [
        (format!("x-0: &a0 [a]\n{nested}"), "aliases"),
        (
            format!("x-0: &a [{}]\nx-1: [{}]", row("a", 1000), row("*a", 1000)),
            "aliases",
        ),
        (
            format!(
                "x-0: &a {}\nx-1: [{}]",
                "a".repeat(100_000),
                row("*a", 1000)
            ),
            "aliases",
        ),
        (format!("x-0: {}", "[".repeat(100_000)), "brackets"),
        ("#".repeat(3 << 20), "limit of 2 MB"),
        (String::new(), "is empty"),
    ] {
        let dir = tempdir().unwrap();
        write(dir.path(), "big.yaml", text);
        let message = refusal(dir.path(), &["list", "connectn", "--cases", "big.yaml"]);
        assert!(
            message.contains(cause) && message.contains("big.yaml"),
            "{message}"
        );
        assert!(message.len() < 2000, "{message}");
    }
}

#[test]
fn a_suite_that_is_not_there_gets_one_line() {
    let dir = tempdir().unwrap();
    for (arguments, cause) in [
        (&["list", "otello"][..], "did you mean `othello`?"),
        (&["list", "."], "has no suite.yaml"),
        (
            &["list", "othello", "--cases", "none.yaml"],
            "cannot read none.yaml",
        ),
    ] {
        let message = refusal(dir.path(), arguments);
        assert!(
            message.contains(cause) && message.lines().count() == 1,
            "{message}"
        );
    }
}
