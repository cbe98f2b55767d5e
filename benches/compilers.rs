//! Grades the same programs with several compilers. `docs/performance.md` gives the method.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;
use serde_json::Value;

const GAMES: [&str; 2] = ["connectn", "othello"];

#[derive(Parser)]
struct Args {
    /// The compilers, as CXX would name them
    compilers: Vec<String>,
    /// A folder of further programs, each in a folder whose name starts with its suite's
    #[arg(long, default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/dialects"))]
    programs: PathBuf,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Program {
    name: String,
    source: PathBuf,
    suite: PathBuf,
}

fn examples() -> Vec<Program> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let suites = GAMES.map(|game| (game, PathBuf::from(game)));
    let suites = suites
        .into_iter()
        .chain([("rainfall", root.join("rainfall/suite"))]);
    let pair = |(name, suite): (&str, PathBuf)| {
        ["correct", "buggy"].map(|kind| Program {
            name: format!("{name}/{kind}"),
            source: root.join(name).join(kind),
            suite: suite.clone(),
        })
    };
    suites.flat_map(pair).collect()
}

fn further(folder: &Path) -> Vec<Program> {
    let program = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let suite = GAMES
            .into_iter()
            .find(|game| name.starts_with(game))?
            .into();
        let source = entry.path();
        Some(Program {
            name,
            source,
            suite,
        })
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut programs: Vec<_> = entries.filter_map(program).collect();
    programs.sort_by(|one, other| one.name.cmp(&other.name));
    programs
}

/// The total, and each item's status and points.
fn grade(program: &Program, compiler: &str, cache: &Path) -> (f64, Vec<String>) {
    let mut grader = Command::new(env!("CARGO_BIN_EXE_grader"));
    grader
        .arg("run")
        .arg(&program.source)
        .arg("--suite")
        .arg(&program.suite);
    grader
        .env("CXX", compiler)
        .env("XDG_CACHE_HOME", cache)
        .env_remove("LD_LIBRARY_PATH");
    let output = grader.arg("--format=json").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{compiler}: {}", String::from_utf8_lossy(&output.stderr)));
    let describe = |item: &Value| {
        let score = item["score"].as_f64().unwrap();
        format!("{} {} {score}", item["id"], item["status"])
    };
    let items = report["items"].as_array().unwrap().iter().map(describe);
    (report["score"].as_f64().unwrap(), items.collect())
}

fn main() -> ExitCode {
    let args = Args::parse();
    if !args.bench || args.compilers.len() < 2 {
        eprintln!("not run: name two or more compilers, as in `-- g++-11 clang++`");
        return ExitCode::SUCCESS;
    }
    let cache = tempfile::tempdir().unwrap();
    let programs: Vec<_> = examples()
        .into_iter()
        .chain(further(&args.programs))
        .collect();
    println!(
        "| program | {} | items that differ |",
        args.compilers.join(" | ")
    );
    println!("|---|{}---|", "---|".repeat(args.compilers.len()));
    let mut agreed = 0;
    for program in &programs {
        let compilers = args.compilers.iter();
        let grades: Vec<_> = compilers
            .map(|it| grade(program, it, cache.path()))
            .collect();
        let is_shared = |item: &&String| grades.iter().all(|(_, items)| items.contains(item));
        let differing: Vec<_> = grades[0]
            .1
            .iter()
            .filter(|it| !is_shared(it))
            .cloned()
            .collect();
        let totals: Vec<_> = grades.iter().map(|(total, _)| total.to_string()).collect();
        println!(
            "| {} | {} | {} |",
            program.name,
            totals.join(" | "),
            differing.join(", ")
        );
        agreed += usize::from(differing.is_empty());
    }
    println!(
        "\nThe compilers agree on {agreed} of {} programs.",
        programs.len()
    );
    ExitCode::from(u8::from(agreed < programs.len()))
}
