//! The lines that a finding points to, who is shown them, and a suite's strength.

mod pointing;
mod showing;
mod strength;

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{grader, write};

/// Line 4 of each program adds to the sum.
const SUM_IN_C: &str = r#"#include <stdio.h>
int sum_to(int last) {
    int sum = 0;
    for (int i = 1; i <= last; i++) sum += i;
    return sum;
}
int main(void) {
    int last;
    if (scanf("%d", &last) == 1) printf("%d\n", sum_to(last));
}
"#;

const SUM_IN_PYTHON: &str = "def sum_to(last):
    total = 0
    for i in range(1, last + 1):
        total += i
    return total
print(sum_to(int(input())))
";

const SUITE: &str = "reference: solution.c
languages: [c, cpp, python]
rubric: [{ id: small, points: 5 }, { id: large, points: 5 }]
cases:
  - { name: zero, item: small, input: [0] }
  - { name: three, item: small, input: [3] }
  - { name: hundred, item: large, input: [100] }
";

fn stops_short() -> String {
    SUM_IN_C.replace("i <= last", "i < last")
}

/// A folder with a suite for the sum of the numbers up to one that is typed.
struct Sums(TempDir);

impl Sums {
    fn new(settings: &str) -> Self {
        Self::with_suite(&format!("{settings}\n{SUITE}"))
    }

    fn with_suite(suite: &str) -> Self {
        let sums = Self(tempfile::tempdir().unwrap());
        sums.write("suite/suite.yaml", suite);
        sums.write("suite/solution.c", SUM_IN_C);
        sums
    }

    fn write(&self, name: &str, text: &str) {
        write(self.0.path(), name, text);
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// What `grader WORDS --suite ./suite` prints.
    fn output(&self, words: &str) -> String {
        let mut command = with_hints(self.0.path());
        command.args(words.split(' ')).args(["--suite", "./suite"]);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    }

    fn report(&self, name: &str, text: &str) -> Value {
        self.write(name, text);
        serde_json::from_str(&self.output(&format!("run {name} --format json"))).unwrap()
    }
}

fn with_hints(folder: &Path) -> Command {
    let mut command = grader();
    command.env_remove("GRADER_NO_HINTS").current_dir(folder);
    command
}

fn findings(report: &Value) -> Vec<&Value> {
    let items = report["items"].as_array().unwrap().iter();
    items
        .flat_map(|item| item["findings"].as_array().unwrap())
        .collect()
}

/// The first suspect, as `file:line function`.
fn first_suspect(finding: &Value) -> String {
    let suspect = &finding["suspects"][0];
    let text = |field: &str| suspect[field].as_str().unwrap_or_default();
    format!("{}:{} {}", text("file"), suspect["line"], text("function"))
}
