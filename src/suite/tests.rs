//! What files become. Their faults' messages are tested through the binary.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use tempfile::{TempDir, tempdir};

use super::*;
use crate::reference::Cell;

const EVERYTHING: Export = Export {
    hidden_cases: true,
    reference: true,
};

fn folder(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

fn load_from(path: &Path) -> Suite {
    load(path.to_str().unwrap(), &[]).unwrap_or_else(|error| panic!("{error}"))
}

fn suite(yaml: &str) -> Suite {
    load_from(folder(&[("suite.yaml", yaml)]).path())
}

fn exported(suite: &Suite, what: Export) -> TempDir {
    let files = export(suite, what).unwrap().into_iter();
    let files: Vec<_> = files.map(|file| (file.path, file.contents)).collect();
    folder(&files)
}

fn case<'a>(suite: &'a Suite, name: &str) -> Option<&'a Case> {
    suite.cases.iter().find(|case| case.name == name)
}

fn game<'a>(suite: &'a Suite, name: &str) -> &'a GameCase {
    match &case(suite, name).unwrap().kind {
        CaseKind::Game(game) => game,
        other => panic!("{other:?}"),
    }
}

fn input<'a>(suite: &'a Suite, name: &str) -> &'a InputCase {
    match &case(suite, name).unwrap().kind {
        CaseKind::Input(input) => input,
        other => panic!("{other:?}"),
    }
}

fn with_case(keys: &str) -> String {
    format!("name: s\nrubric: [{{ id: i, points: 1 }}]\ncases:\n- name: c\n  item: i\n  {keys}\n")
}

#[test]
fn unquoted_values_are_kept_as_typed_even_through_an_export() {
    let typed = "007, yes, No, 1.50, 2.5, +7, -0, 0x1F, 1e3, 1e+30, 1_000, null, ~, TRUE, .inf, 12:30, \
                 123456789012345678901234567890123456789012";
    let original = suite(&with_case(&format!("input: [{typed}]\n  args: [{typed}]")));
    for suite in [load_from(exported(&original, EVERYTHING).path()), original] {
        assert_eq!(input(&suite, "c").lines.join(", "), typed);
        assert_eq!(input(&suite, "c").args.join(", "), typed);
    }
}

#[test]
fn input_is_a_list_a_block_or_one_line() {
    for (keys, lines) in [
        ("input: |\n    3\n\n    a b", &["3", "", "a b"][..]),
        ("input: ['', 2]", &["", "2"]),
        ("input: 007", &["007"]),
        ("input: null", &["null"]),
        ("input:", &[]),
        ("seed: 1", &[]),
    ] {
        assert_eq!(input(&suite(&with_case(keys)), "c").lines, lines, "{keys}");
    }
}

#[test]
fn othello_moves_have_four_spellings() {
    let suite = suite(
        "extends: othello\ncases: [{ name: c, item: ckwin, game: { moves: ['24', 23, 07, [2, 2]] } }]",
    );
    let Some(moves) = &game(&suite, "c").moves else {
        panic!("no squares");
    };
    let expected = [(2, 4), (2, 3), (0, 7), (2, 2)].map(|(row, column)| Cell { row, column });
    assert_eq!(*moves, expected);
}

#[test]
fn merge_keys_yield_to_keys_written_in_place() {
    let suite = suite(
        "extends: connectn
x-usual: &usual { item: tie, weight: 3, hidden: yes, game: { n: 3 } }
cases: [{ name: c, weight: 2, <<: *usual }]",
    );
    let case = case(&suite, "c").unwrap();
    assert_eq!(
        (case.item.as_deref(), case.weight, case.hidden),
        (Some("tie"), 2.0, true)
    );
}

#[test]
fn an_inherited_case_keeps_the_fields_not_given() {
    let suite = suite(
        "extends: connectn
cases:
  - { name: every-row, game: { n: 4 } }
  - { name: bottom-row, weight: 5 }
  - { name: seeded, game: { goal: turns } }
  - { name: rejects-seven, input: [7] }",
    );
    assert_eq!(game(&suite, "every-row").n, [4]);
    assert!(game(&suite, "every-row").goal.is_some());
    assert!(game(&suite, "bottom-row").moves.is_some());
    assert!(game(&suite, "seeded").n.is_empty());
    assert_eq!(input(&suite, "rejects-seven").lines, ["7"]);
    let origin = |name| case(&suite, name).unwrap().origin;
    assert_eq!(origin("bottom-row"), Origin::BuiltIn);
    assert_eq!(origin("rejects-seven"), Origin::Folder);
}

#[test]
fn dropping_an_item_drops_its_cases() {
    let suite = suite(
        "extends: connectn\nrubric: [{ id: tie, drop: true }]\ncases: [{ name: seeded, drop: yes }]",
    );
    assert!(suite.rubric.iter().all(|item| item.id != "tie"));
    assert!(case(&suite, "full-board").is_none() && case(&suite, "seeded").is_none());
    assert!(case(&suite, "bottom-row").is_some());
}

#[test]
fn paths_and_settings_are_inherited_from_where_they_were_written() {
    let files = folder(&[
        (
            "base/suite.yml",
            "reference: main.py\nrun: python3 main.py\ncompare: exact\ntolerance: 0.5\nlimits: { memory_mb: 64, processes: 2 }\nrubric: [{ id: i, points: 1 }]",
        ),
        (
            "base/more.YAML",
            "cases: [{ name: c, item: i, files: [data/a.txt] }]",
        ),
        ("base/._more.yaml", "\0\x05"),
        ("base/main.py", ""),
        ("base/data/a.txt", "a"),
        (
            "top/suite.yaml",
            "extends: ../base\nlimits: { processes: 3 }",
        ),
    ]);
    let suite = load_from(&files.path().join("top"));
    assert_eq!(suite.name, "top");
    assert!(suite.reference.as_ref().unwrap().ends_with("base/main.py"));
    assert_eq!(suite.snapshots.folder, files.path().join("top/snapshots"));
    assert_eq!((suite.limits.memory_mb, suite.limits.processes), (64, 3));
    assert_eq!(suite.cases[0].compare, Some(Level::Exact));
    assert_eq!(input(&suite, "c").tolerance, Some(0.5));
    assert_eq!(
        input(&suite, "c").files,
        [("data/a.txt".into(), b"a".into())]
    );
}

#[test]
fn a_variant_leaves_out_only_the_cases_that_no_longer_fit() {
    let base = "game: connectn
rubric: [{ id: i, points: 0 }]
cases:
  - { name: seven, item: i, steps: [{ send: 7, expect: reprompt }, { send: 4, expect: accepted }] }
  - { name: edge, item: i, game: { n: 3, moves: [6] } }
  - { name: win, item: i, game: { n: 3, moves: [1, 1, 2, 2, 3] } }
  - { name: planned, item: i, game: { n: [3, 4], goal: ties } }
  - { name: tie, item: i, game: { n: 3, moves: [1,2,3,4,5,6,1,2,3,4,5,6,2,1,4,3,6,5,2,1,4,3,6,5,1,2,3,4,5,6] } }";
    for (rules, unfit, planned) in [
        ("{ pieces: [X, O] }", &[][..], &[3, 4][..]),
        ("{ n: [3, 4, 7] }", &["seven"], &[3, 4]),
        ("{ n: 4 }", &["edge", "win", "tie"], &[4]),
        ("{ extra_rows: 3 }", &["tie"], &[3, 4]),
        ("{ extra_columns: 2 }", &["edge", "tie"], &[3, 4]),
    ] {
        let top = format!("extends: base.yaml\nrules: {rules}");
        let files = folder(&[("base.yaml", base), ("top.yaml", &top)]);
        let suite = load_from(&files.path().join("top.yaml"));
        assert_eq!(suite.unfit, unfit, "{rules}");
        assert_eq!(game(&suite, "planned").n, planned, "{rules}");
        assert_eq!(
            load_from(exported(&suite, EVERYTHING).path()).hash,
            suite.hash
        );
    }
}

#[test]
fn the_hash_follows_the_content_and_not_its_place_or_line_ends() {
    let yaml = with_case("files: [a.txt]") + "reference: r.cpp\n";
    let hash = |yaml: &str, data: &str, reference: &str| {
        let files = [("suite.yaml", yaml), ("a.txt", data), ("r.cpp", reference)];
        load_from(folder(&files).path()).hash
    };
    let original = hash(&yaml, "a\n", "r\n");
    assert_eq!(
        original,
        hash(&yaml.replace('\n', " # c\r\n"), "a\r\n", "r\r\n")
    );
    assert_ne!(
        original,
        hash(&yaml.replace("points: 1", "points: 2"), "a\n", "r\n")
    );
    assert_ne!(original, hash(&yaml, "b\n", "r\n"));
    assert_ne!(original, hash(&yaml, "a\n", "s\n"));
}

#[test]
fn a_built_in_suite_exports_to_a_folder_that_loads_the_same() {
    for name in built_in_names() {
        let suite = load(name, &[]).unwrap();
        let copy = load_from(exported(&suite, EVERYTHING).path());
        assert_eq!(copy.hash, suite.hash);
        let shown = |suite: &Suite| {
            let kinds: Vec<_> = suite.cases.iter().map(|case| &case.kind).collect();
            format!("{kinds:?}{}{}", handout(suite), outline(suite))
        };
        assert_eq!(shown(&copy), shown(&suite));
    }
}

#[test]
fn an_export_for_students_holds_nothing_secret_and_still_loads() {
    let yaml = "reference: .
rubric: [{ id: open, points: 1 }, { id: closed, points: 1 }]
cases:
  - { name: shown, item: open, input: [1] }
  - { name: secret, item: closed, hidden: true, input: [secret], files: { a.txt: secret } }";
    let files = folder(&[
        ("suite.yaml", yaml),
        ("main.cpp", "secret"),
        ("snapshots/secret.txt", "secret"),
        ("snapshots/shown.txt", "1"),
    ]);
    let original = load_from(files.path());
    let for_students = Export {
        hidden_cases: false,
        reference: false,
    };
    let written = export(&original, for_students).unwrap();
    let paths: Vec<_> = written
        .iter()
        .map(|file| file.path.to_str().unwrap())
        .collect();
    assert_eq!(paths, ["snapshots/shown.txt", "suite.yaml"]);
    assert!(!String::from_utf8_lossy(&written[1].contents).contains("secret"));
    assert!(load_from(exported(&original, for_students).path()).rubric[1].manual);
    assert_eq!(
        load_from(exported(&original, EVERYTHING).path()).hash,
        original.hash
    );
}

proptest! {
    #[test]
    fn no_damage_to_a_file_causes_a_panic(
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-:,#&*!|>'\"\\[\\]{}\n\t é\u{2028}0]{0,3}"), 1..4),
    ) {
        let mut text: Vec<String> = "game: connectn\nrubric:\n  - &a { id: i, points: 1 }\ncases:\n  - name: c\n    item: i\n    game: { n: 3, moves: [1, 2] }\n"
            .chars().map(String::from).collect();
        for (index, replacement) in edits {
            *index.get_mut(&mut text) = replacement;
        }
        let files = folder(&[("suite.yaml", text.concat())]);
        if let Err(error) = load(files.path().to_str().unwrap(), &[]) {
            prop_assert!(error.to_string().contains("suite.yaml:"), "{error}");
        }
    }
}
