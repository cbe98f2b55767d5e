//! Builds an example once, and then each mutant by compiling only the file that changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::edits::Mutant;

const STANDARD_HEADERS: [&str; 5] = ["cstdlib", "ctime", "iostream", "string", "vector"];

pub struct Example {
    /// The text of each `.cpp` file, by name.
    pub sources: BTreeMap<String, String>,
    folder: PathBuf,
    objects: TempDir,
}

pub struct Built {
    pub plain: PathBuf,
    /// The same code, linked with `harness.cpp`.
    pub harnessed: PathBuf,
    _folder: TempDir,
}

impl Example {
    pub fn new(suite: &str) -> Self {
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
        let folder = examples.join(suite).join("correct");
        let example = Self {
            sources: read_sources(&folder),
            folder,
            objects: scratch(),
        };
        let objects = example.objects.path();
        let includes = STANDARD_HEADERS.map(|name| format!("#include <{name}>\n"));
        fs::write(objects.join("standard.h"), includes.concat()).unwrap();
        let precompiled = succeeds(compiler(objects).args(["-x", "c++-header", "standard.h"]));
        assert!(precompiled, "the standard headers do not compile");
        let sources = example.sources.iter().map(|(a, b)| (&**a, &**b));
        for (file, source) in sources.chain([("harness.cpp", include_str!("harness.cpp"))]) {
            let object = example.compile(objects, file, source);
            assert!(object.is_some(), "{file} does not compile");
        }
        example
    }

    pub fn original(&self) -> Built {
        let objects: Vec<_> = self.sources.keys().map(|it| self.object(it)).collect();
        self.link(scratch(), &objects).expect("the example links")
    }

    /// `None` if the edit is not valid C++.
    pub fn mutated(&self, mutant: &Mutant) -> Option<Built> {
        let folder = scratch();
        let changed = self.compile(folder.path(), &mutant.file, &mutant.source)?;
        let others = self.sources.keys().filter(|file| **file != mutant.file);
        let objects: Vec<_> = others.map(|it| self.object(it)).chain([changed]).collect();
        self.link(folder, &objects)
    }

    /// The mutant as a student would hand it in.
    pub fn submission(&self, mutant: &Mutant) -> TempDir {
        let folder = scratch();
        for entry in fs::read_dir(&self.folder).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        fs::write(folder.path().join(&mutant.file), &mutant.source).unwrap();
        folder
    }

    fn object(&self, file: &str) -> PathBuf {
        self.objects.path().join(file).with_extension("o")
    }

    fn compile(&self, folder: &Path, file: &str, source: &str) -> Option<PathBuf> {
        fs::write(folder.join(file), source).unwrap();
        let mut command = compiler(folder);
        command.args(["-c", file, "-I"]).arg(&self.folder);
        let standard = self.objects.path().join("standard.h");
        succeeds(command.arg("-include").arg(standard))
            .then(|| folder.join(file).with_extension("o"))
    }

    fn link(&self, folder: TempDir, objects: &[PathBuf]) -> Option<Built> {
        let link = |name: &str, extra: Option<PathBuf>| {
            let mut command = compiler(folder.path());
            succeeds(command.args(objects).args(extra).args(["-o", name]))
                .then(|| folder.path().join(name))
        };
        Some(Built {
            plain: link("plain", None)?,
            harnessed: link("harnessed", Some(self.object("harness.cpp")))?,
            _folder: folder,
        })
    }
}

fn read_sources(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let read = |name: String| {
        let text = fs::read_to_string(folder.join(&name)).unwrap();
        (name, text)
    };
    let sources = names.filter(|name| name.ends_with(".cpp"));
    sources.map(read).collect()
}

fn scratch() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn compiler(folder: &Path) -> Command {
    let mut command = Command::new("c++");
    command.current_dir(folder).args(["-O0", "-w"]);
    command
}

fn succeeds(command: &mut Command) -> bool {
    command.output().expect("c++ runs").status.success()
}
