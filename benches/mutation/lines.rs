//! How often a caught mutant's report points to the edited line, and what that costs.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use indicatif::ProgressIterator;
use serde_json::Value;

use crate::build::Example;
use crate::edits::Mutant;
use crate::games::Game;

/// A mutant that fails an item when it is graded from source.
struct Pointed<'a> {
    mutant: &'a Mutant,
    /// The place of the edited line among the suspects of the first finding that has any.
    rank: Option<usize>,
    has_suspects: bool,
    /// The time of the grade with its hints, over that without.
    slowdown: f64,
}

pub fn measure(game: Game, example: &Example, mutants: &[&Mutant]) {
    let work = tempfile::tempdir().unwrap();
    let point = |mutant| point(game, example, mutant, work.path());
    let caught: Vec<Pointed> = mutants
        .iter()
        .copied()
        .progress()
        .filter_map(point)
        .collect();
    println!(
        "\n{}: {} edits, {} caught",
        game.suite(),
        mutants.len(),
        caught.len()
    );
    println!("| Edits | Caught | First suspect | Among the three | No suspect |");
    for (kind, is_omission) in [("changed", false), ("left out", true)] {
        let own = || {
            caught
                .iter()
                .filter(|it| it.mutant.is_omission == is_omission)
        };
        let count = |fits: fn(&&Pointed) -> bool| own().filter(fits).count();
        println!(
            "| {kind} | {} | {} | {} | {} |",
            own().count(),
            count(|it| it.rank == Some(0)),
            count(|it| it.rank.is_some()),
            count(|it| !it.has_suspects),
        );
    }
    let mut slowdowns: Vec<f64> = caught.iter().map(|it| it.slowdown).collect();
    slowdowns.sort_by(f64::total_cmp);
    if let Some(most) = slowdowns.last() {
        let median = slowdowns[slowdowns.len() / 2];
        println!("With hints / without: median {median:.1}, at most {most:.1}");
    }
    println!("\nnot the first suspect:");
    for Pointed { mutant, rank, .. } in caught.iter().filter(|it| it.rank != Some(0)) {
        let rank = rank.map_or("none".to_owned(), |rank| (rank + 1).to_string());
        println!("  {rank:4}  {:32}  {}", mutant.name, mutant.line);
    }
}

/// A statement that is gone has no line, so the nearest that is not blank counts, on either side.
fn faulty_lines(mutant: &Mutant) -> Vec<usize> {
    let lines = (1..).zip(mutant.source.lines());
    let inked = lines.filter(|(_, text)| !text.trim().is_empty());
    let inked: Vec<usize> = inked.map(|(number, _)| number).collect();
    match inked.binary_search(&mutant.line_number) {
        Err(next) if mutant.is_omission => inked[next - 1..=next].to_vec(),
        _ => vec![mutant.line_number],
    }
}

fn point<'a>(
    game: Game,
    example: &Example,
    mutant: &'a Mutant,
    work: &Path,
) -> Option<Pointed<'a>> {
    // One that does not compile would fail every item, with no finding to point from.
    example.mutated(mutant)?;
    let grade = |flags: &[&str]| {
        // A file that the cache has seen would flatter the second grade.
        let folder = example.submission(mutant);
        let text = format!("{}// {flags:?}\n", mutant.source);
        std::fs::write(folder.path().join(&mutant.file), text).unwrap();
        let mut grader = Command::new(env!("CARGO_BIN_EXE_grader"));
        grader
            .env("XDG_CACHE_HOME", work)
            .arg("run")
            .arg(folder.path());
        grader.args(["--suite", game.suite()]);
        let start = Instant::now();
        let output = grader
            .args(["--format", "json"])
            .args(flags)
            .output()
            .unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        (start.elapsed().as_secs_f64(), report)
    };
    let (plain, report) = grade(&["--no-hints"]);
    let mut items = report["items"].as_array()?.iter();
    items.find(|item| item["status"] == "fail")?;
    let (seconds, report) = grade(&[]);
    let items = report["items"].as_array()?.iter();
    let mut findings = items.flat_map(|item| item["findings"].as_array().into_iter().flatten());
    let finding = findings.find(|finding| finding["suspects"].is_array());
    let lines = faulty_lines(mutant);
    let is_it =
        |it: &Value| it["file"] == *mutant.file && lines.iter().any(|line| it["line"] == *line);
    Some(Pointed {
        mutant,
        rank: finding.and_then(|it| it["suspects"].as_array()?.iter().position(is_it)),
        has_suspects: finding.is_some(),
        slowdown: seconds / plain,
    })
}
