//! Grades small edits of the correct examples. `docs/accuracy.md` gives the method.

mod build;
mod edits;
mod games;
mod lines;
#[path = "../../src/hints/code/slips.rs"]
mod slips;
mod summary;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::{Command, ExitCode};

use clap::{Parser, ValueEnum};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::Value;

use build::Example;
use edits::Mutant;
use games::{Baseline, Game};

#[derive(Parser)]
struct Args {
    /// Only this game [default: both]
    #[arg(long, value_enum)]
    game: Option<Game>,
    /// Only every K-th mutant
    #[arg(long, value_name = "K", default_value = "1")]
    every: NonZeroUsize,
    /// Start after this many mutants, for another sample
    #[arg(long, value_name = "N", default_value = "0")]
    skip: usize,
    /// Only the mutants whose name contains this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How many seeded games compare a mutant with the original
    #[arg(long, value_name = "N", default_value = "300")]
    games: NonZeroUsize,
    /// Measure how often the report points to the edited line, instead
    #[arg(long)]
    lines: bool,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`
    #[arg(long, hide = true)]
    bench: bool,
}

type Reasons = BTreeMap<String, String>;

/// The items that did not pass.
struct Grade {
    failed: Vec<String>,
    in_review: Vec<String>,
    /// Some finding was not borne out by its own transcript.
    is_unconfirmed: bool,
    /// The report says that no game can be played, or that the game does not work.
    is_game_broken: bool,
}

/// What became of a mutant that compiles.
struct Outcome {
    grade: Result<Grade, String>,
    plays_like_original: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    if !args.bench {
        return ExitCode::SUCCESS;
    }
    let mut settled = true;
    for &game in Game::value_variants() {
        if args.game.is_none_or(|only| only == game) {
            settled &= measure(game, &args);
        }
    }
    ExitCode::from(u8::from(!settled))
}

/// Prints one game's results, and tells whether nothing is left for a person to look at.
fn measure(game: Game, args: &Args) -> bool {
    let example = Example::new(game.suite());
    let mutants = edits::mutants(&example.sources);
    let explained = explanations(game, &mutants);
    let named = mutants.iter().filter(|it| it.name.contains(&args.only));
    let chosen: Vec<_> = named.skip(args.skip).step_by(args.every.get()).collect();
    if args.lines {
        lines::measure(game, &example, &chosen);
        return true;
    }

    let original = example.original();
    let full_marks = grade(&original.plain, game).unwrap();
    let lost = [full_marks.failed, full_marks.in_review].concat();
    assert!(lost.is_empty(), "the unchanged example loses {lost:?}");
    let baseline = Baseline::record(game, &original.harnessed, args.games.get());

    let progress = ProgressBar::new(chosen.len() as u64);
    let try_out = |mutant| {
        progress.inc(1);
        let built = example.mutated(mutant)?;
        let mut outcome = Outcome {
            grade: grade(&built.plain, game),
            plays_like_original: baseline.is_matched_by(&built.harnessed),
        };
        // An executable cannot show a mode that its menu no longer reaches.
        let is_uncaught = outcome.grade.as_ref().is_ok_and(|it| it.failed.is_empty());
        if is_uncaught && !outcome.plays_like_original {
            outcome.grade = grade(example.submission(mutant).path(), game);
        }
        Some((mutant, outcome))
    };
    let one_at_a_time = chosen.par_iter().copied().with_max_len(1);
    let outcomes: Vec<_> = one_at_a_time.filter_map(try_out).collect();
    progress.finish_and_clear();

    println!("\n{}: {} edits", game.suite(), chosen.len());
    let shared = of_game(include_str!("shared.yaml"), game);
    summary::print(&outcomes, &explained, &shared)
}

/// Why a person accepts each mutant that plays differently and yet loses nothing.
fn explanations(game: Game, mutants: &[Mutant]) -> Reasons {
    let explained = of_game(include_str!("explained.yaml"), game);
    for name in explained.keys() {
        let exists = mutants.iter().any(|mutant| mutant.name == *name);
        assert!(exists, "explained.yaml: there is no mutant `{name}`");
    }
    explained
}

fn of_game(yaml: &str, game: Game) -> Reasons {
    let mut games: BTreeMap<String, Reasons> = serde_yaml::from_str(yaml).unwrap();
    games.remove(game.suite()).unwrap_or_default()
}

fn grade(program: &Path, game: Game) -> Result<Grade, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_grader"))
        .arg("run")
        .arg(program)
        .args(["--suite", game.suite(), "--format", "json", "--jobs", "1"])
        .arg("--no-hints")
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout)
        .map_err(|_| String::from_utf8_lossy(&output.stderr).trim().to_owned())?;
    let with_status = |status: &str| {
        let items = report["items"].as_array().unwrap().iter();
        items
            .filter(|item| item["status"] == status && item["extra"] == false)
            .map(|item| item["id"].as_str().unwrap().to_owned())
            .collect()
    };
    let items = report["items"].as_array().into_iter().flatten();
    let findings = items.flat_map(|item| item["findings"].as_array().into_iter().flatten());
    let has = |code: &str| findings.clone().any(|finding| finding["code"] == code);
    Ok(Grade {
        is_unconfirmed: has("unconfirmed"),
        is_game_broken: has("never_plays") || has("game_does_not_work"),
        failed: with_status("fail"),
        in_review: with_status("review"),
    })
}
