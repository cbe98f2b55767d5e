//! What one generated case of a C program costs, at the `answers` level.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::{Ratio, Target, in_project, timed};

const INPUTS: usize = 2000;

/// The program is the median example's solution in other words, so that no output is the same.
pub fn against_starting(work: &Path) -> Ratio {
    let folder = tempfile::tempdir_in(work).unwrap().keep();
    let example = |name| fs::read_to_string(in_project("examples/median").join(name)).unwrap();
    let (solution, suite) = (example("solution.c"), example("suite.yaml"));
    fs::write(
        folder.join("student.c"),
        solution.replace("The median is", "Middle:"),
    )
    .unwrap();
    fs::write(folder.join("solution.c"), solution).unwrap();
    fs::write(
        folder.join("suite.yaml"),
        suite.replace("count: 40", &format!("count: {INPUTS}")),
    )
    .unwrap();
    fs::write(folder.join("input"), "2 6 8\n").unwrap();
    timed(
        Command::new("gcc")
            .args(["student.c", "-o", "student"])
            .current_dir(&folder),
    );
    let grader = |words: &str| {
        let mut grader = Command::new(env!("CARGO_BIN_EXE_grader"));
        grader.env("XDG_CACHE_HOME", work).current_dir(&folder);
        timed(grader.args(words.split(' ')).args(["--suite", "."])).0
    };
    grader("snapshot");
    let grading = grader("run ./student --jobs 1 --format json");

    let mut program = Command::new(folder.join("student"));
    program.env_clear().stdout(Stdio::null());
    let start = Instant::now();
    for _ in 0..INPUTS {
        let input = fs::File::open(folder.join("input")).unwrap();
        assert!(program.stdin(input).status().unwrap().success());
    }
    let [case, start] =
        [grading, start.elapsed().as_secs_f64()].map(|all| 1e6 * all / INPUTS as f64);
    Ratio {
        name: "a case of a C program / a bare start".into(),
        value: case / start,
        target: Target::AtMost(2.0),
        basis: format!("{case:.0} µs / {start:.0} µs"),
    }
}
