//! What every test needs.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// The binary, with a build cache that is not the user's, and no search for the lines at fault.
pub fn grader() -> Command {
    let mut command = cargo_bin_cmd!("grader");
    command.env("GRADER_NO_HINTS", "1").env(
        "XDG_CACHE_HOME",
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
    );
    command
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Writes a file, and the folders above it.
pub fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, contents).unwrap();
    path
}

/// Compiles one C++ file into `folder`.
pub fn compile(folder: &Path, source: &str, flags: &[&str]) -> PathBuf {
    let (file, program) = (write(folder, "program.cpp", source), folder.join("program"));
    let mut compiler = Command::new("c++");
    compiler.arg(file).arg("-o").arg(&program).args(flags);
    compiler.assert().success();
    program
}

/// A JSON report, and the exit code that came with it.
pub struct Graded {
    pub report: Value,
    pub exit: i32,
}

pub fn grade(submission: &Path, suite: &str, flags: &[&str]) -> Graded {
    let mut command = grader();
    command.arg("run").arg(submission).args(flags);
    let output = command
        .args(["--suite", suite, "--format", "json"])
        .output()
        .unwrap();
    let report = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("no report: {}", String::from_utf8_lossy(&output.stderr)));
    let exit = output.status.code().unwrap();
    Graded { report, exit }
}

impl Graded {
    fn items(&self) -> impl Iterator<Item = &Value> {
        self.report["items"].as_array().unwrap().iter()
    }

    pub fn item(&self, id: &str) -> &Value {
        self.items().find(|item| item["id"] == id).unwrap()
    }

    /// The ids of the items with this status, extra credit aside.
    pub fn with_status(&self, status: &str) -> Vec<&str> {
        self.items()
            .filter(|item| item["status"] == status && item["extra"] == false)
            .map(|item| item["id"].as_str().unwrap())
            .collect()
    }

    pub fn score(&self) -> f64 {
        self.report["score"].as_f64().unwrap()
    }

    /// Every finding and note, a line each, for assertions and their failure messages.
    pub fn messages(&self) -> String {
        let findings = self.items().flat_map(|item| {
            let findings = item["findings"].as_array().unwrap().iter();
            findings.map(move |finding| format!("{}: {}\n", item["id"], finding["message"]))
        });
        let notes = self.report["notes"].as_array().unwrap().iter();
        findings
            .chain(notes.map(|note| format!("note: {}\n", note["message"])))
            .collect()
    }
}

/// The first of these programs on `PATH`. Without one a test is skipped, but fails when `CI=true`.
pub fn optional_tool(names: &[&str]) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = names.iter().find_map(|name| {
        let mut places = std::env::split_paths(&path).map(|folder| folder.join(name));
        places.find(|place| place.is_file())
    });
    if found.is_none() {
        let message = format!("{} is not on PATH", names[0]);
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{message}");
        // Unlike `eprintln!`, this is shown for a test that passes.
        let notice = format!("skipped: {message}\n");
        let _ = std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes());
    }
    found
}

/// A `--cases` file that plays Connect N's many wins and near misses for one N alone.
pub fn one_size_of_connect_n(n: usize) -> String {
    let directions = ["row", "vertical", "right-diagonal", "left-diagonal"];
    let names = directions.map(|name| [format!("every-{name}"), format!("{name}-near-misses")]);
    let case = |name: &String| {
        format!(
            "  - {{ name: {name}, game: {{ n: {n}, goal: {} }} }}\n",
            name.replace('-', "_")
        )
    };
    "cases:\n".to_owned() + &names.as_flattened().iter().map(case).collect::<String>()
}
