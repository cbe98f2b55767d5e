//! Assignments that are graded by their answers, by generated inputs, by drivers and by checkers.

mod answers;
mod checkers;
mod drivers;
mod inputs;
mod keys;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::support::{Graded, grade, grader, write};

/// A suite's folder.
struct Course(TempDir);

impl Course {
    /// With one item, `works`, of 10 points, unless `settings` has a rubric.
    fn new(settings: &str, cases: &[&str], files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let rubric = if settings.contains("rubric:") {
            ""
        } else {
            "rubric: [{ id: works, points: 10 }]"
        };
        let cases: String = cases.iter().map(|case| format!("  - {case}\n")).collect();
        write(
            folder.path(),
            "suite.yaml",
            format!("{settings}\n{rubric}\ncases:\n{cases}"),
        );
        for (name, text) in files {
            write(folder.path(), name, text);
        }
        Self(folder)
    }

    /// `grader WORDS --suite .`, in the suite's folder.
    fn command(&self, words: &str) -> Command {
        let mut command = grader();
        command
            .current_dir(self.0.path())
            .args(words.split(' '))
            .args(["--suite", "."]);
        command
    }

    fn grade(&self, files: &[(&str, &str)]) -> Graded {
        let hand_in = tempfile::tempdir().unwrap();
        for (name, text) in files {
            write(hand_in.path(), name, text);
        }
        grade(hand_in.path(), self.0.path().to_str().unwrap(), &[])
    }

    /// Grades one file, and wants this exit code and these phrases in the report.
    #[track_caller]
    fn expect(&self, file: (&str, &str), exit: i32, phrases: &[&str]) -> Graded {
        let graded = self.grade(&[file]);
        let report = graded.report.to_string().replace("\\\"", "\"");
        assert_eq!(graded.exit, exit, "{report}");
        for phrase in phrases {
            assert!(report.contains(phrase), "{phrase} is not in {report}");
        }
        graded
    }

    /// The suite as a student kit holds it.
    fn kit(&self) -> Self {
        self.command("bundle student --out kit.zip")
            .assert()
            .success();
        let (folder, zip) = (
            tempfile::tempdir().unwrap(),
            std::fs::File::open(self.0.path().join("kit.zip")),
        );
        let mut zip = zip::ZipArchive::new(zip.unwrap()).unwrap();
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index).unwrap();
            let name = entry.name().unwrap().into_owned();
            if let Some(name) = name.strip_prefix("suite/").filter(|_| entry.is_file()) {
                write(
                    folder.path(),
                    name,
                    std::io::read_to_string(&mut entry).unwrap(),
                );
            }
        }
        Self(folder)
    }
}
