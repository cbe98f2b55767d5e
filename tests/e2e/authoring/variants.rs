//! `rules:` changes the game, and the reference and the planner follow.

use tempfile::tempdir;

use super::run_in;
use crate::support::write;

fn passes_check(suite: &str) {
    let dir = tempdir().unwrap();
    write(dir.path(), "suite.yaml", suite);
    run_in(dir.path(), &["check", "--suite", "."]).success();
}

#[test]
fn the_reference_earns_full_marks_in_a_connect_n_variant() {
    passes_check(
        "extends: connectn\nrules: { n: [4, 7], extra_rows: 1, extra_columns: 2, pieces: [X, O] }",
    );
}

#[test]
fn the_reference_earns_full_marks_in_an_othello_variant() {
    passes_check("extends: othello\nrules: { size: 6, pieces: { orange: W } }");
}
