//! What a student's program cannot do.

mod bytes;
mod faults;
mod leftovers;
mod limits;
mod machines;
mod sandbox;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Graded, compile, write};

const PROBE: &str = include_str!("probe.cpp");
const ORDINARY_USER: u32 = 54321;

/// A folder that is open to all, so that only the sandbox stands in a program's way. It holds a
/// program, a suite, and the grader's temporary folder.
struct Bench {
    folder: TempDir,
    program: PathBuf,
    disabled: &'static str,
    unprivileged: bool,
}

impl Bench {
    fn new() -> Self {
        Self::with(PROBE, &[])
    }

    fn with(source: &str, flags: &[&str]) -> Self {
        let mut bench = Self::empty();
        bench.program = compile(bench.folder.path(), source, flags);
        bench
    }

    fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("tmp")).unwrap();
        open_to_all(folder.path());
        open_to_all(&folder.path().join("tmp"));
        Self {
            program: PathBuf::new(),
            folder,
            disabled: "",
            unprivileged: false,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = write(self.folder.path(), name, contents);
        open_to_all(path.parent().unwrap());
        open_to_all(&path);
        path
    }

    /// Writes a suite with one item for each line to type and the words that must answer it.
    fn suite(&self, limits: Value, dialogues: &[(impl AsRef<str>, &str)]) {
        let ids = (0..dialogues.len()).map(|index| format!("item{index}"));
        let rubric: Vec<_> = ids
            .clone()
            .map(|id| json!({ "id": id, "points": 1 }))
            .collect();
        let case = |(id, (send, says)): (String, &(_, &str))| {
            let steps = json!([{ "send": AsRef::<str>::as_ref(send), "says": says }]);
            json!({ "name": id, "item": id, "steps": steps })
        };
        let cases: Vec<_> = ids.zip(dialogues).map(case).collect();
        let suite = json!({ "name": "probe", "limits": limits, "rubric": rubric, "cases": cases });
        self.file("suite/suite.yaml", suite.to_string());
    }

    fn grader(&self) -> Command {
        let binary = Path::new(env!("CARGO_BIN_EXE_grader"));
        let mut command = Command::new(binary);
        if self.unprivileged && is_root() {
            // The build folder may be closed to other users.
            let reachable = self.path("grader");
            if !reachable.exists() && fs::hard_link(binary, &reachable).is_err() {
                fs::copy(binary, &reachable).unwrap();
            }
            command = Command::new(reachable);
            command.uid(ORDINARY_USER).gid(ORDINARY_USER);
        }
        command
            .current_dir(self.folder.path())
            .env("TMPDIR", self.path("tmp"))
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("GRADER_DISABLE", self.disabled);
        command
    }

    fn run_suite(&self, suite: &str) -> Command {
        let mut command = self.grader();
        command
            .arg("run")
            .arg(&self.program)
            .args(["--suite", suite]);
        command
    }

    fn run(&self) -> Command {
        self.run_suite("./suite")
    }

    fn grade(&self) -> Graded {
        graded(self.run().args(["--format", "json"]).output().unwrap())
    }

    fn assert_answers(&self, limits: Value, dialogues: &[(impl AsRef<str>, &str)]) {
        self.suite(limits, dialogues);
        let graded = self.grade();
        let setting = (self.disabled, self.unprivileged);
        assert_eq!(graded.exit, 0, "{setting:?}: {:#}", graded.report["items"]);
    }

    /// What the program answers outside the sandbox.
    fn unconfined(&self, line: &str) -> String {
        let mut command = assert_cmd::Command::new(&self.program);
        let command = command.current_dir(self.folder.path()).write_stdin(line);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    }

    fn temporary_files(&self) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(self.path("tmp")).min_depth(1);
        let entries = entries.into_iter().flatten();
        entries.map(|entry| entry.path().to_owned()).collect()
    }
}

fn graded(output: Output) -> Graded {
    let errors = String::from_utf8_lossy(&output.stderr);
    Graded {
        report: serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{errors}")),
        exit: output.status.code().unwrap(),
    }
}

fn open_to_all(path: &Path) {
    fs::set_permissions(path, Permissions::from_mode(0o777)).unwrap();
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Whether this machine has a feature. One that lacks it must say so, which is all that a test of
/// that feature can check there.
fn machine_has(feature: &str) -> bool {
    let page = Bench::empty()
        .grader()
        .arg("doctor")
        .env("CXX", "false")
        .output()
        .unwrap()
        .stdout;
    let page = String::from_utf8(page).unwrap();
    let says = |word: &str| page.contains(&format!("{word:<9}{feature}  "));
    assert_ne!(says("ok"), says("missing"), "{page}");
    if says("missing") {
        eprintln!("not tested: this machine lacks {feature}");
    }
    says("ok")
}
