//! Packs the grader and a suite into one zip: an autograder for Gradescope or Classroom 50, or a kit for students.

mod binary;

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub use binary::Binary;
use binary::Processor;

use crate::error::{Context, Error, Result};
use crate::process::Host;
use crate::report::words;
use crate::suite::{self, Case, CaseKind, Export, ExportedFile, Suite};
use crate::transcript::snapshots_to_pack;
use crate::workers::Workers;

pub struct Contents<'a> {
    pub host: &'a Host,
    pub suite: &'a Suite,
    pub binary: Binary,
    /// Debian or Ubuntu packages, besides those that the suite plainly needs.
    pub packages: &'a [String],
}

pub fn gradescope(contents: Contents, seed: u64) -> Result<Vec<u8>> {
    if contents.binary.processor != Processor::X86_64 {
        return Err(Error::Usage(
            "Gradescope runs x86-64 programs; give a grader built for that with --binary".into(),
        ));
    }
    let everything = Export {
        hidden_cases: true,
        reference: true,
    };
    let mut files = contents.suite_files(everything, seed)?;
    files.extend([
        program("setup.sh", include_str!("gradescope/setup.sh")),
        program("run_autograder", include_str!("gradescope/run_autograder")),
        text("packages.txt", contents.packages().join("\n") + "\n"),
        text("seed.txt", format!("{seed}\n")),
        program("grader", contents.binary.bytes),
    ]);
    zip(&files, &[])
}

/// Classroom 50 publishes the bundle on a site that needs no login, so it holds nothing secret.
pub fn classroom50(contents: Contents, seed: u64) -> Result<Vec<u8>> {
    const MOST_BYTES: usize = 10 << 20;
    let public = Export {
        hidden_cases: false,
        reference: false,
    };
    let mut files = contents.suite_files(public, seed)?;
    files.extend([
        text("autograder.py", include_str!("classroom50/autograder.py")),
        text("seed.txt", format!("{seed}\n")),
        program("grader", contents.binary.bytes),
    ]);
    let packed = zip(&files, &[])?;
    if packed.len() > MOST_BYTES {
        return Err(Error::Usage(
            "the bundle is over the 10 MB that Classroom 50 fetches; give a release build with --binary, or make the suite's files smaller".into(),
        ));
    }
    Ok(packed)
}

/// With a `second` build for another processor, the kit runs whichever suits the student's.
pub fn student(contents: Contents, second: Option<Binary>) -> Result<Vec<u8>> {
    let processor = contents.binary.processor;
    let platform = match &second {
        Some(second) if second.processor == processor => {
            return Err(Error::Usage(
                "--second-binary must be for another processor than the first".into(),
            ));
        }
        Some(_) => "$BUILDPLATFORM",
        None => processor.docker_platform(),
    };
    let fill = |template: &str| {
        template
            .replace("@PACKAGES@", &contents.packages().join(" "))
            .replace("@PLATFORM@", platform)
            .replace("@SUITE@", &words::one_line(&contents.suite.name))
    };
    let public = Export {
        hidden_cases: false,
        reference: false,
    };
    let mut files = contents.suite_files(public, 0)?;
    let container = include_str!("student/devcontainer.json");
    files.extend([
        text("README.md", fill(include_str!("student/README.md"))),
        text(".devcontainer/devcontainer.json", container),
        text(
            ".devcontainer/Dockerfile",
            fill(include_str!("student/Dockerfile")),
        ),
        program("check.sh", include_str!("student/check.sh")),
    ]);
    match second {
        Some(second) => {
            let own =
                |it: Binary| program(&format!("bin/grader-{}", it.processor.name()), it.bytes);
            files.extend([contents.binary, second].map(own));
            files.push(program("bin/grader", include_str!("student/choose.sh")));
        }
        None => files.push(program("bin/grader", contents.binary.bytes)),
    }
    zip(&files, &["submission"])
}

impl Contents<'_> {
    fn suite_files(&self, what: Export, seed: u64) -> Result<Vec<ExportedFile>> {
        let mut files = suite::export(self.suite, what)?;
        for snapshot in self.snapshots(what, seed)? {
            files.retain(|file| file.path != snapshot.path);
            files.push(snapshot);
        }
        for file in &mut files {
            file.path = Path::new("suite").join(&file.path);
        }
        Ok(files)
    }

    /// A kit has no reference to run, and an autograder should not be the first to find it broken.
    fn snapshots(&self, what: Export, seed: u64) -> Result<Vec<ExportedFile>> {
        let is_wanted = |case: &&Case| {
            let is_verbatim = match case.kind {
                CaseKind::Input(_) => true,
                CaseKind::Steps(_) => self.suite.game.is_none() || case.is_beyond_referee(),
                CaseKind::Game(_) | CaseKind::Source(_) => false,
            };
            is_verbatim && (what.hidden_cases || !case.hidden)
        };
        let cases: Vec<_> = self.suite.cases.iter().filter(is_wanted).collect();
        let workers = Workers::new(None)?;
        let snapshots = snapshots_to_pack(self.host, self.suite, &cases, seed, &workers)?;
        let file = |(name, contents)| text(&format!("snapshots/{name}"), contents);
        Ok(snapshots.into_iter().map(file).collect())
    }

    /// The C++ compiler, the tools that `build:` and `run:` name, and whatever was asked for.
    fn packages(&self) -> Vec<&str> {
        let recipe = &self.suite.recipe;
        let commands = recipe.build.iter().chain(&recipe.run);
        let words = commands.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric()));
        let implied = words.filter_map(|word| match word {
            "python" => Some("python-is-python3"),
            "python3" => Some("python3"),
            "java" | "javac" => Some("default-jdk-headless"),
            "make" => Some("make"),
            "clang" => Some("clang"),
            _ => None,
        });
        let by_language = recipe
            .languages
            .iter()
            .filter_map(|language| match language {
                suite::Language::Python => Some("python3"),
                suite::Language::Java => Some("default-jdk-headless"),
                suite::Language::Cpp | suite::Language::C => None,
            });
        let implied = implied.chain(by_language);
        let asked = self.packages.iter().map(String::as_str);
        let all: BTreeSet<_> = implied.chain(asked).chain(["g++"]).collect();
        all.into_iter().collect()
    }
}

fn text(path: &str, contents: impl Into<Vec<u8>>) -> ExportedFile {
    ExportedFile {
        path: path.into(),
        contents: contents.into(),
        executable: false,
    }
}

fn program(path: &str, contents: impl Into<Vec<u8>>) -> ExportedFile {
    ExportedFile {
        executable: true,
        ..text(path, contents)
    }
}

/// Holds no times, so the same contents give the same bytes.
fn zip(files: &[ExportedFile], empty_folders: &[&str]) -> Result<Vec<u8>> {
    let pack = || -> zip::result::ZipResult<_> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_level(Some(2));
        for folder in empty_folders {
            archive.add_directory(*folder, SimpleFileOptions::default())?;
        }
        for file in files {
            let mode = if file.executable { 0o755 } else { 0o644 };
            archive.start_file(file.path.to_string_lossy(), options.unix_permissions(mode))?;
            archive.write_all(&file.contents)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    pack().or_machine("make the zip")
}
