//! The grader's speed, as ratios within one run. `docs/performance.md` gives the method.

mod case;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use serde_json::Value;

const ROUNDS: usize = 3;
/// The yardstick: as many starts as the Connect N suite of version 0.1.0 made.
const STARTS: usize = 834;
const RUNAWAYS: [(&str, &str); 3] = [
    ("takes 2 GB", "HOG"),
    ("spins", "SPIN"),
    ("floods", "FLOOD"),
];

struct Game {
    suite: &'static str,
    source: PathBuf,
    executable: PathBuf,
    /// Holds the build cache, and each new submission.
    work: PathBuf,
}

/// One timed run of the grader.
struct Grading {
    seconds: f64,
    runs: f64,
    exchanges: f64,
}

enum Target {
    AtMost(f64),
    AtLeast(f64),
}

/// A ratio from one round, and the measurements behind it.
struct Ratio {
    name: String,
    value: f64,
    target: Target,
    basis: String,
}

impl Game {
    fn new(suite: &'static str, work: &Path) -> Self {
        fs::create_dir(work.join(suite)).unwrap();
        Self {
            suite,
            source: in_project("examples").join(suite).join("correct"),
            executable: work.join(suite).join("program"),
            work: work.into(),
        }
    }

    fn build_plainly(&self) -> f64 {
        let files = fs::read_dir(&self.source)
            .unwrap()
            .map(|it| it.unwrap().path());
        let units = files.filter(|path| path.extension().is_some_and(|it| it == "cpp"));
        timed(
            Command::new("g++")
                .args(units)
                .arg("-o")
                .arg(&self.executable),
        )
        .0
    }

    /// A copy of the example that shares no compiled file with any other.
    fn new_submission(&self, example: &str) -> PathBuf {
        let folder = tempfile::tempdir_in(&self.work).unwrap().keep();
        let source = self.source.with_file_name(example);
        for file in fs::read_dir(source).unwrap().map(Result::unwrap) {
            let text = fs::read_to_string(file.path()).unwrap();
            let text = format!("{text}// {}\n", folder.display());
            fs::write(folder.join(file.file_name()), text).unwrap();
        }
        folder
    }

    fn grade(&self, submission: &Path, flags: &[&str]) -> Grading {
        self.grade_expecting(0, submission, flags)
    }

    fn grade_expecting(&self, exit: i32, submission: &Path, flags: &[&str]) -> Grading {
        let mut grader = Command::new(env!("CARGO_BIN_EXE_grader"));
        grader.env("XDG_CACHE_HOME", &self.work).env_remove("CXX");
        grader.arg("run").arg(submission).args(flags);
        grader.args(["--suite", self.suite, "--format", "json"]);
        let (seconds, output) = timed_expecting(exit, &mut grader);
        let report: Value = serde_json::from_slice(&output).unwrap();
        let count = |name: &str| report["stats"][name].as_f64().unwrap();
        Grading {
            seconds,
            runs: count("runs"),
            exchanges: count("exchanges"),
        }
    }

    fn grade_on_one_thread(&self) -> Grading {
        self.grade(&self.executable, &["--jobs", "1"])
    }

    /// The example ends as soon as it finds no input.
    fn only_start(&self) -> f64 {
        let mut program = Command::new(&self.executable);
        // Cargo's library path would slow each start, and flatter the grader.
        program
            .env_clear()
            .stdin(Stdio::null())
            .stdout(Stdio::null());
        let start = Instant::now();
        for _ in 0..STARTS {
            assert!(program.status().unwrap().success());
        }
        start.elapsed().as_secs_f64()
    }
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Seconds and standard output of a command that must succeed.
fn timed(command: &mut Command) -> (f64, Vec<u8>) {
    timed_expecting(0, command)
}

fn timed_expecting(exit: i32, command: &mut Command) -> (f64, Vec<u8>) {
    command.env_remove("LD_LIBRARY_PATH");
    let start = Instant::now();
    let output = command.output().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(exit),
        "{command:?}: {}\n{errors}",
        output.status
    );
    (seconds, output.stdout)
}

fn against_starting(game: &Game, suite: &Grading) -> Ratio {
    let (seconds, runs) = (suite.seconds, suite.runs);
    let starting = game.only_start();
    Ratio {
        name: format!("Connect N suite / {STARTS} bare starts"),
        value: seconds / starting,
        target: Target::AtMost(1.0),
        basis: format!("{seconds:.2} s for {runs} runs / {starting:.2} s"),
    }
}

fn against_check50(game: &Game, suite: &Grading) -> Ratio {
    let mut check50 = Command::new("check50");
    check50
        .args(["--dev", "--output=json"])
        .arg(in_project("benches/speed/checks"));
    check50
        .env("CHECK50_WORKERS", "1")
        .env("PYTHONDONTWRITEBYTECODE", "1");
    let (seconds, output) = timed(check50.current_dir(game.executable.parent().unwrap()));
    let report: Value = serde_json::from_slice(&output).unwrap();
    let games = report["results"].as_array().unwrap();
    assert!(
        games.iter().all(|game| game["passed"] == true),
        "{report:#}"
    );
    let (ours, theirs) = (suite.runs / suite.seconds, games.len() as f64 / seconds);
    Ratio {
        name: "games a second / check50's".into(),
        value: ours / theirs,
        target: Target::AtLeast(300.0),
        basis: format!("{ours:.0} / {theirs:.2}"),
    }
}

fn between_games(othello: &Grading, connectn: &Grading) -> Ratio {
    let [othello, connectn] = [othello, connectn].map(|it| 1e6 * it.seconds / it.exchanges);
    Ratio {
        name: "Othello exchange / Connect N exchange".into(),
        value: othello / connectn,
        target: Target::AtMost(2.0),
        basis: format!("{othello:.0} µs / {connectn:.0} µs"),
    }
}

fn from_source(game: &Game) -> Ratio {
    let build = game.build_plainly();
    let whole = game.grade(&game.new_submission("correct"), &[]).seconds;
    Ratio {
        name: format!("{} from source / g++", game.suite),
        value: whole / build,
        target: Target::AtMost(1.5),
        basis: format!("{whole:.2} s / {build:.2} s"),
    }
}

fn with_hints(game: &Game) -> Ratio {
    let grade = |flags| {
        game.grade_expecting(1, &game.new_submission("buggy"), flags)
            .seconds
    };
    let (plain, whole) = (grade(&["--no-hints"]), grade(&[]));
    Ratio {
        name: format!("buggy {} with hints / without", game.suite),
        value: whole / plain,
        target: Target::AtMost(3.0),
        basis: format!("{whole:.2} s / {plain:.2} s"),
    }
}

fn runaways(game: &Game) -> [Ratio; 3] {
    let correct = game.grade(&game.executable, &[]).seconds;
    RUNAWAYS.map(|(name, switch)| {
        let program = game.work.join(switch);
        let mut compiler = Command::new("g++");
        compiler
            .arg(in_project("benches/speed/runaway.cpp"))
            .arg(format!("-D{switch}"));
        timed(compiler.arg("-o").arg(&program));
        let seconds = game.grade_expecting(1, &program, &[]).seconds;
        Ratio {
            name: format!("a program that {name} / a correct one"),
            value: seconds / correct,
            target: Target::AtMost(3.0),
            basis: format!("{seconds:.2} s / {correct:.2} s"),
        }
    })
}

fn round(connectn: &Game, othello: &Game, has_check50: bool) -> Vec<Ratio> {
    let builds = [from_source(connectn), from_source(othello)];
    let suite = connectn.grade_on_one_thread();
    let mut ratios = vec![against_starting(connectn, &suite)];
    ratios.extend(has_check50.then(|| against_check50(connectn, &suite)));
    ratios.push(between_games(&othello.grade_on_one_thread(), &suite));
    ratios.extend(builds);
    ratios.extend([connectn, othello].map(with_hints));
    ratios.extend(runaways(connectn));
    ratios.push(case::against_starting(&connectn.work));
    ratios
}

/// Prints a row for one ratio's rounds, and says whether the median meets its target.
fn report(mut rounds: Vec<&Ratio>) -> bool {
    rounds.sort_by(|one, other| one.value.total_cmp(&other.value));
    let (least, most) = (rounds[0].value, rounds[rounds.len() - 1].value);
    let Ratio {
        name,
        value,
        target,
        basis,
    } = rounds[rounds.len() / 2];
    let (met, target) = match *target {
        Target::AtMost(bound) => (*value <= bound, format!("at most {bound}")),
        Target::AtLeast(bound) => (*value >= bound, format!("at least {bound}")),
    };
    let verdict = if met { "" } else { ": missed" };
    println!("| {name} | {target}{verdict} | {value:.2} | {least:.2} to {most:.2} | {basis} |");
    met
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let work = tempfile::tempdir().unwrap();
    let [connectn, othello] = ["connectn", "othello"].map(|suite| Game::new(suite, work.path()));
    let has_check50 = Command::new("check50").arg("--help").output().is_ok();
    if !has_check50 {
        eprintln!("check50 is not on PATH, so its row is left out (pip install check50)");
    }
    for game in [&connectn, &othello].repeat(2) {
        // The second build that wants a set of headers precompiles it.
        game.grade(&game.new_submission("correct"), &[]);
    }
    let measure = |number| {
        eprintln!("round {number} of {ROUNDS}");
        round(&connectn, &othello, has_check50)
    };
    let rounds: Vec<_> = (1..=ROUNDS).map(measure).collect();
    println!("| Ratio | Target | Median | Range | The median's parts |\n|---|---|---|---|---|");
    let row = |index: usize| rounds.iter().map(|round| &round[index]).collect();
    let missed = (0..rounds[0].len()).filter(|&index| !report(row(index)));
    ExitCode::from(u8::from(missed.count() > 0))
}
