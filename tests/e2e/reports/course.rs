//! A tiny assignment, doubling a number, with a right and a wrong answer.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process;
use std::sync::LazyLock;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

use crate::support::{compile, in_project, write};

pub const GRADER: &str = env!("CARGO_BIN_EXE_grader");
pub const FORMATS: [&str; 6] = ["terminal", "json", "html", "junit", "gradescope", "github"];

/// The hidden case's input, what the solution prints for it, and what `wrong` prints.
pub const SECRETS: [&str; 3] = ["7351919", "14703838", "22055757"];

const SUITE: &str = "\
name: doubler
reference: solution
rubric:
  - { id: zero, title: Doubles zero, points: 6 }
  - { id: small, title: Doubles a small number, points: 3 }
  - { id: large, title: Doubles a large number, points: 1 }
cases:
  - { name: zero, item: zero, input: [Sam, 0] }
  - { name: twenty-one, item: small, input: [Sam, 21] }
  - { name: millions, item: large, input: [Sam, 7351919], hidden: true }
";

/// A small part of Connect N, which the buggy example fails twice.
const GAME: &str = "\
name: rows
game: connectn
rubric:
  - { id: row_win, title: Horizontal wins, points: 5 }
  - { id: destructor, title: Frees the board, points: 2 }
cases:
  - { name: every-row, item: row_win, game: { n: 3, goal: every_row } }
  - { name: freed-memory, item: destructor, game: { n: 3, goal: freed_memory } }
";

pub struct Course(TempDir);

impl Course {
    /// Holds `suite/`, and the programs `right` and `wrong`. The wrong one earns 6 of 10.
    pub fn new() -> Self {
        let course = Self(tempfile::tempdir().unwrap());
        write(course.root(), "suite/suite.yaml", SUITE);
        course.script("suite/solution", &multiplier(2));
        course.script("right", &multiplier(2));
        course.script("wrong", &multiplier(3));
        course
    }

    /// Holds `suite/` for a game, and the buggy example as the executable `wrong`.
    pub fn of_game() -> Self {
        static BUILT: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let (folder, example) = (
                tempfile::tempdir().unwrap(),
                in_project("examples/connectn/buggy"),
            );
            let source = "#include \"ConnectNGame.cpp\"\n#include \"main.cpp\"\n";
            fs::read(compile(
                folder.path(),
                source,
                &["-I", example.to_str().unwrap()],
            ))
            .unwrap()
        });
        let course = Self::new();
        write(course.root(), "suite/suite.yaml", GAME);
        write(course.root(), "wrong", &*BUILT);
        course
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn script(&self, name: &str, body: &str) -> PathBuf {
        let path = write(self.root(), name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(&path, Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// A program to run in this folder, cut off from the CI that may be running the tests.
    pub fn program(&self, program: impl AsRef<OsStr>) -> process::Command {
        let mut command = process::Command::new(program);
        command.current_dir(self.root());
        command.env("XDG_CACHE_HOME", self.path("cache"));
        for name in [
            "GITHUB_STEP_SUMMARY",
            "GITHUB_OUTPUT",
            "NO_COLOR",
            "CLICOLOR_FORCE",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn process(&self, args: &[&str]) -> process::Command {
        let mut command = self.program(GRADER);
        command.args(args);
        command
    }

    pub fn grader(&self, args: &[&str]) -> Command {
        self.process(args).into()
    }

    pub fn run(&self, submission: &str, flags: &[&str]) -> Command {
        let mut command = self.grader(&["run", submission, "--suite", "./suite"]);
        command.args(flags);
        command
    }

    /// A program, with an awkward name, that prints what each format treats as special.
    pub fn awkward(&self) -> &'static str {
        let name = "<b id=mine>##[error]\n::error::name";
        let lines = [
            r"::error::mine\n  ::add-mask::0\nx\r::stop-commands::x\na ##[error]mine 100%%0A",
            r"</pre><script>document.title=1</script><b id=mine>&amp; ]]> \140\140\140\n\n# Mine",
            r"\033]0;title\007\033[31m\000\001\357\277\276\357\277\277",
        ];
        let printing = lines.map(|line| format!("printf '{line}\\n'\n")).concat();
        self.script(name, &format!("read name; read number\n{printing}"));
        name
    }
}

pub fn multiplier(factor: u32) -> String {
    format!(
        "printf 'Name? '; read name; printf 'Hello. Number? '; read number\n\
         echo \"Result: $((number * {factor}))\""
    )
}

pub fn stdout(outcome: Assert) -> String {
    String::from_utf8(outcome.get_output().stdout.clone()).unwrap()
}

/// The lines that the GitHub Actions runner would obey.
pub fn workflow_commands(log: &str) -> Vec<&str> {
    let obeyed = |line: &&str| line.trim_start().starts_with("::") || line.contains("##[");
    log.split(['\n', '\r']).filter(obeyed).collect()
}
