//! A small assignment, students' answers to it, and a folder to grade them in.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{grader, write};

/// Earns 10 of 10.
pub const RIGHT: &str = r#"#include <cstdio>
int main() {
    int a, b;
    std::scanf("%d %d", &a, &b);
    std::printf("%d\n", a + b);
}
"#;

/// Earns 0.
pub const BROKEN: &str = "int main( {";

const SUITE: &str = "name: sums
reference: solution.cpp
rubric:
  - { id: adds, title: Adds two numbers, points: 6 }
  - { id: signs, title: Adds a negative number, points: 4 }
  - { id: polish, title: Looks good, points: 3, extra: true, manual: true }
cases:
  - { name: small, item: adds, input: [2 3] }
  - { name: negative, item: signs, input: [7 -4] }
";

/// Earns 6: it loses `signs`.
pub fn unsigned() -> String {
    RIGHT.replace("a + b", "a + (b < 0 ? -b : b)")
}

/// [`RIGHT`] in two files: `main.cpp`, and the header that it includes.
pub fn in_two_files(header: &str) -> (String, &'static str) {
    let main = format!(
        "#include \"{header}\"\n{}",
        RIGHT.replace("a + b", "add(a, b)")
    );
    (main, "inline int add(int a, int b) { return a + b; }\n")
}

/// Its files are stored as they are, so that a test can find their bytes.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
    for (name, contents) in files {
        zip.start_file(name, stored).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn zipped(source: &str) -> Vec<u8> {
    zip(&[("hw/main.cpp", source.as_bytes())])
}

pub fn unzipped(zip: &[u8], name: &str) -> Vec<u8> {
    let (mut zip, mut contents) = (zip::ZipArchive::new(Cursor::new(zip)).unwrap(), Vec::new());
    std::io::copy(&mut zip.by_name(name).unwrap(), &mut contents).unwrap();
    contents
}

pub fn damaged_zip() -> Vec<u8> {
    zipped(RIGHT)[..60].to_vec()
}

pub type Row = BTreeMap<String, String>;

pub struct Course(TempDir);

impl Course {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn new() -> Self {
        let course = Self::empty();
        course.write("suite/solution.cpp", RIGHT);
        course.write_suite(|suite| suite);
        course
    }

    /// `ada` is right, and `bo` and `cy` share a bug, in a plain folder called `export`.
    pub fn of_three() -> Self {
        let course = Self::new();
        course.write("export/ada/main.cpp", RIGHT);
        course.write("export/bo.cpp", unsigned());
        course.write("export/cy.zip", zipped(&unsigned()));
        course
    }

    pub fn write_suite(&self, edit: impl Fn(String) -> String) {
        self.write("suite/suite.yaml", edit(SUITE.into()));
        self.grader()
            .args(["snapshot", "--suite", "./suite"])
            .assert()
            .success();
    }

    /// Adds `style`, of 2 points, which a person must mark for everyone.
    pub fn with_review(self) -> Self {
        let item = "  - { id: style, title: Readable code, points: 2, manual: true }\ncases:";
        self.write_suite(|suite| suite.replace("cases:", item));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        write(self.0.path(), name, contents);
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn grader(&self) -> Command {
        let mut command = grader();
        command.current_dir(self.0.path());
        command
    }

    /// Grades `export`, which is a zip or a folder, into `out`.
    pub fn grade(&self, flags: &[&str]) -> Assert {
        self.grade_into("out", flags)
    }

    pub fn grade_into(&self, out: &str, flags: &[&str]) -> Assert {
        let mut command = self.grader();
        command.args(["class", "export", "--suite", "./suite", "--out", out]);
        command.args(flags).assert()
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// These cells of every row, joined by `|`.
    pub fn cells(&self, name: &str, columns: &[&str]) -> Vec<String> {
        let pick = |row: Row| {
            columns
                .iter()
                .map(|column| &*row[*column])
                .collect::<Vec<_>>()
                .join("|")
        };
        self.rows(name).into_iter().map(pick).collect()
    }

    pub fn totals(&self) -> Vec<String> {
        self.cells("out/grades.csv", &["id", "total"])
    }

    pub fn feedback(&self) -> Vec<String> {
        let file = std::fs::File::open(self.path("out/feedback.zip")).unwrap();
        let zip = zip::ZipArchive::new(file).unwrap();
        zip.file_names()
            .map(|name| name.unwrap().into_owned())
            .collect()
    }

    pub fn feedback_file(&self, name: &str) -> Vec<u8> {
        unzipped(&std::fs::read(self.path("out/feedback.zip")).unwrap(), name)
    }

    /// The id of the largest bug group.
    pub fn first_group(&self) -> String {
        let index = self.read("out/index.html");
        index[index.find("id=\"bug-").unwrap() + 4..][..12].to_owned()
    }
}

/// What people read in a folder of results, without the times that the grading took.
pub fn published(out: &Path) -> BTreeMap<PathBuf, String> {
    let entries = walkdir::WalkDir::new(out).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    let mut found = BTreeMap::new();
    for path in files.map(|entry| entry.path().to_owned()) {
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let lines = text
            .split_inclusive('\n')
            .filter(|line| !line.contains("\"seconds\":"));
        found.insert(path.strip_prefix(out).unwrap().to_owned(), lines.collect());
    }
    found.retain(|name, _| !name.starts_with("grader-state"));
    found
}
