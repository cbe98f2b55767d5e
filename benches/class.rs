//! Grades a small and a large class of distinct submissions. `docs/class.md` gives the method.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

#[derive(Parser)]
struct Args {
    /// Students in the small class
    #[arg(long, default_value_t = 30)]
    small: usize,
    /// Students in the large class
    #[arg(long, default_value_t = 300)]
    large: usize,
    /// The built-in suite, whose examples the submissions are made from
    #[arg(long, default_value = "connectn")]
    suite: String,
    /// Also look for the faulty lines, as `grader class` does by default
    #[arg(long)]
    hints: bool,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Measurement {
    seconds: f64,
    /// Of the grader and all that it started, as a share of what the cores could give.
    cpu_share: f64,
    /// Of the grader's own process.
    peak_megabytes: f64,
}

fn main() -> ExitCode {
    let args = Args::parse();
    if !args.bench {
        return ExitCode::SUCCESS;
    }
    println!("{} on {} cores\n", args.suite, cores());
    println!("| students | first run | a student | CPU use | grader's peak memory | second run |");
    println!("|---|---|---|---|---|---|");
    let (small, _) = measure(args.small, &args);
    let (large, again) = measure(args.large, &args);
    let growth = (large.seconds / args.large as f64) / (small.seconds / args.small as f64);
    let (busy, second) = (
        100.0 * large.cpu_share,
        100.0 * again.seconds / large.seconds,
    );
    let peak = large.peak_megabytes;
    let plain = args.large as f64 * compiling_seconds(&args.suite);
    let against_compiling = large.seconds / plain;
    let targets = [
        (
            "the large class over compiling it with g++",
            against_compiling,
            "at most 2",
            against_compiling <= 2.0,
        ),
        (
            "time a student, large over small",
            growth,
            "at most 1.2",
            growth <= 1.2,
        ),
        ("CPU use, %", busy, "at least 90", busy >= 90.0),
        ("peak memory, MB", peak, "under 200", peak < 200.0),
        (
            "second run, % of the first",
            second,
            "under 1",
            second < 1.0,
        ),
    ];
    println!();
    for (name, figure, target, is_met) in targets {
        println!(
            "{name}: {figure:.2} ({target}: {})",
            if is_met { "met" } else { "MISSED" }
        );
    }
    ExitCode::from(u8::from(targets.iter().any(|(.., is_met)| !is_met)))
}

/// A first run with an empty build cache, and a second with nothing changed.
fn measure(students: usize, args: &Args) -> (Measurement, Measurement) {
    let folder = tempfile::tempdir().unwrap();
    write_download(&folder.path().join("download.zip"), students, &args.suite);
    let (first, second) = (run(folder.path(), args), run(folder.path(), args));
    check_grades(&folder.path().join("out/grades.csv"), students);
    println!(
        "| {students} | {:.1} s | {:.2} s | {:.0}% | {:.0} MB | {:.3} s |",
        first.seconds,
        first.seconds / students as f64,
        100.0 * first.cpu_share,
        first.peak_megabytes,
        second.seconds
    );
    (first, second)
}

/// What plain `g++` takes for one student, with every core compiling.
fn compiling_seconds(suite: &str) -> f64 {
    const STUDENTS_A_CORE: usize = 6;
    let examples = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("examples")
        .join(suite);
    let compile_some = || {
        let out = tempfile::tempdir().unwrap();
        for student in 0..STUDENTS_A_CORE {
            let files = examples.join(example_for(student)).read_dir().unwrap();
            let files = files.map(|file| file.unwrap().path());
            let mut compiler = Command::new("g++");
            compiler.args(files.filter(|path| path.extension().is_some_and(|it| it == "cpp")));
            compiler.env_remove("LD_LIBRARY_PATH").current_dir(&out);
            assert!(compiler.status().unwrap().success());
        }
    };
    let started = Instant::now();
    thread::scope(|scope| (0..cores()).for_each(|_| drop(scope.spawn(compile_some))));
    started.elapsed().as_secs_f64() / (STUDENTS_A_CORE * cores()) as f64
}

fn example_for(student: usize) -> &'static str {
    if student % 3 == 1 { "buggy" } else { "correct" }
}

/// A Canvas download with a zip from each student.
fn write_download(path: &Path, students: usize, suite: &str) {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("examples")
        .join(suite);
    let mut download = ZipWriter::new(File::create(path).unwrap());
    for student in 0..students {
        let example = example_for(student);
        let mut own = ZipWriter::new(Cursor::new(Vec::new()));
        for (number, file) in examples.join(example).read_dir().unwrap().enumerate() {
            let path = file.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap();
            own.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
            own.write_all(&fs::read(&path).unwrap()).unwrap();
            // No file that is compiled is the same for two students, so no build is shared.
            if name.ends_with(".cpp") {
                writeln!(own, "\nint student_{number}() {{ return {student}; }}").unwrap();
            }
        }
        let name = format!(
            "{example}_{}_{}_hw.zip",
            10_000 + student,
            500_000 + student
        );
        download
            .start_file(name, SimpleFileOptions::DEFAULT)
            .unwrap();
        download
            .write_all(&own.finish().unwrap().into_inner())
            .unwrap();
    }
    download.finish().unwrap();
}

/// A fast run counts only if its grades are right.
fn check_grades(path: &Path, students: usize) {
    let mut reader = csv::Reader::from_path(path).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), students);
    for row in rows {
        assert_eq!(
            row["score"] == row["max"],
            row["name"] == "correct",
            "{row:?}"
        );
    }
}

fn run(folder: &Path, args: &Args) -> Measurement {
    let (started, cpu_before) = (Instant::now(), children_cpu_seconds());
    let mut grader = Command::new(env!("CARGO_BIN_EXE_grader"))
        .args([
            "class",
            "download.zip",
            "--suite",
            &args.suite,
            "--out",
            "out",
        ])
        .args((!args.hints).then_some("--no-hints"))
        .current_dir(folder)
        .env("XDG_CACHE_HOME", folder.join("cache"))
        .stdout(Stdio::null())
        .stderr(File::create(folder.join("log")).unwrap())
        .spawn()
        .unwrap();
    let (id, has_ended) = (grader.id(), AtomicBool::new(false));
    thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            let mut peak = 0.0;
            while !has_ended.load(Ordering::Relaxed) {
                peak = peak_megabytes(id).unwrap_or(peak);
                thread::sleep(Duration::from_millis(5));
            }
            peak
        });
        let exit = grader.wait().unwrap().code();
        let seconds = started.elapsed().as_secs_f64();
        has_ended.store(true, Ordering::Relaxed);
        assert!(
            matches!(exit, Some(0 | 4)),
            "{}",
            fs::read_to_string(folder.join("log")).unwrap()
        );
        Measurement {
            seconds,
            cpu_share: (children_cpu_seconds() - cpu_before) / seconds / cores() as f64,
            peak_megabytes: watcher.join().unwrap(),
        }
    })
}

/// The kernel's high-water mark for one process, which leaves out the compilers that it starts.
fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

fn children_cpu_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let after_name = stat.rsplit_once(") ").unwrap().1;
    // `cutime` and `cstime`, in hundredths of a second.
    let ticks = after_name.split(' ').skip(13).take(2);
    ticks
        .map(|ticks| ticks.parse::<f64>().unwrap())
        .sum::<f64>()
        / 100.0
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
