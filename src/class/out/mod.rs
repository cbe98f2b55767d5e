//! The folder of results. It may hold other people's files, and none of those is ever lost.

mod ledger;

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use ledger::Ledger;

use crate::digest::Digest;
use crate::error::{Context, Error, Result};
use crate::output;
use crate::report::words::one_line;

/// Everything in this folder is the grader's own.
pub const STATE: &str = "grader-state";
pub const GRADES: &str = "grades.csv";
pub const CHANGES: &str = "changes.csv";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const FEEDBACK: &str = "feedback.zip";
/// People edit this one, so [`Out`] never writes it.
pub const MARKS: &str = "marks.csv";
pub const INDEX: &str = "index.html";

/// Where a student's files are, from the folder of results.
pub fn student_folder(key: &str) -> String {
    format!("students/{key}")
}

pub fn source_folder(key: &str) -> String {
    student_folder(key) + "/source"
}

const TURN: &str = "turn.lock";

pub struct Out {
    root: PathBuf,
    ledger: Mutex<Ledger>,
    _lock: File,
    /// Released after `_lock`, so that whoever waits for it finds the folder free.
    _turn: Option<File>,
}

impl Out {
    /// Refuses a folder where someone else's file has one of the names in `to_write`.
    pub fn open(root: &Path, to_write: &[&str]) -> Result<Self> {
        let _turn = wait_for_lock(root, TURN);
        Self::open_if_free(root, to_write)?.ok_or_else(|| {
            Error::Usage(format!(
                "another grader is writing to {}; wait for it, or give another --out",
                shown(root)
            ))
        })
    }

    /// For a moment's work, which a run that starts meanwhile waits for. `None` while a run has the folder.
    pub fn borrow(root: &Path) -> Result<Option<Self>> {
        let _turn = wait_for_lock(root, TURN);
        Ok(Self::open_if_free(root, &[])?.map(|out| Self { _turn, ..out }))
    }

    fn open_if_free(root: &Path, to_write: &[&str]) -> Result<Option<Self>> {
        let state = root.join(STATE);
        let ledger_path = state.join("files.jsonl");
        let refuse_others = |ledger: &Ledger| {
            let is_taken = |name: &&&str| root.join(name).symlink_metadata().is_ok();
            match to_write
                .iter()
                .filter(is_taken)
                .find(|name| !ledger.knows(name))
            {
                None => Ok(()),
                Some(name) => Err(Error::Usage(format!(
                    "{} is in the way, and the grader did not write it; move it, or give another --out",
                    shown(&root.join(name))
                ))),
            }
        };
        if !state.is_dir() {
            refuse_others(&Ledger::default())?;
        }
        let making = format!("write in {}", shown(root));
        for folder in ["results", "evidence"] {
            fs::create_dir_all(state.join(folder)).or_usage(&making)?;
        }
        let lock = File::create(state.join("lock")).or_usage(&making)?;
        // Some network file systems have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Ok(None);
        }
        let ledger = Ledger::open(&ledger_path)?;
        refuse_others(&ledger)?;
        Ok(Some(Self {
            root: root.to_owned(),
            ledger: Mutex::new(ledger),
            _lock: lock,
            _turn: None,
        }))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn has_written(&self, name: &str) -> bool {
        self.ledger().knows(name)
    }

    /// Whether `name` is free, or holds just what the grader wrote there.
    pub fn is_replaceable(&self, name: &str) -> bool {
        let path = self.root.join(name);
        match path.symlink_metadata() {
            Ok(found) if found.is_file() => fs::read(&path)
                .is_ok_and(|old| self.ledger().wrote(name, &Digest::default().add(old).hex())),
            Ok(_) => false,
            Err(_) => true,
        }
    }

    /// Writes a whole file. One there that a person has edited is kept under another name.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let (path, hash) = (self.root.join(name), Digest::default().add(&contents).hex());
        if self.ledger().knows(name) && fs::read(&path).is_ok_and(|old| old == contents.as_ref()) {
            return self.ledger().note(name, hash);
        }
        if !self.is_replaceable(name) {
            set_aside(&path)?;
        }
        let folder = path.parent().unwrap_or(&self.root);
        fs::create_dir_all(folder).or_machine(format_args!("make {}", shown(folder)))?;
        self.ledger().note(name, hash)?;
        output::write(&path, contents)
    }

    /// Makes the grader's files under `folder` those that are under `from`.
    pub fn mirror(&self, from: &Path, folder: &str) -> Result<()> {
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(from) {
            let entry = entry.or_machine("copy the source")?;
            if let (true, Ok(name)) = (entry.file_type().is_file(), entry.path().strip_prefix(from))
            {
                files.push((format!("{folder}/{}", name.to_string_lossy()), entry));
            }
        }
        let names: BTreeSet<&str> = files.iter().map(|(name, _)| &**name).collect();
        self.remove_where(folder, |name| !names.contains(name))?;
        for (name, entry) in &files {
            self.write(name, fs::read(entry.path()).or_machine("copy the source")?)?;
        }
        Ok(())
    }

    /// Removes the file `name`, or the files under it, as far as they are the grader's own.
    pub fn remove(&self, name: &str) -> Result<()> {
        self.remove_where(name, |_| true)
    }

    fn remove_where(&self, under: &str, is_unwanted: impl Fn(&str) -> bool) -> Result<()> {
        let mut names = self.ledger().names_under(under);
        names.retain(|name| is_unwanted(name) && self.is_replaceable(name));
        for name in names {
            remove_file(&self.root.join(&name))?;
            self.ledger().forget(&name);
            let folders = Path::new(&name).ancestors().skip(1);
            for folder in folders.take_while(|folder| *folder != Path::new("")) {
                // This fails, as it should, on a folder that still holds anything.
                let _ = fs::remove_dir(self.root.join(folder));
            }
        }
        Ok(())
    }

    pub fn close(self) -> Result<()> {
        self.ledger().compact()
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `None` where there are no results yet, or the file system has no locks.
pub fn wait_for_lock(root: &Path, name: &str) -> Option<File> {
    let file = File::create(root.join(STATE).join(name)).ok()?;
    file.lock().ok().map(|()| file)
}

pub fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}

/// A file that is already gone is no error.
pub fn remove_file(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other.or_machine(format_args!("remove {}", shown(path))),
    }
}

fn set_aside(path: &Path) -> Result<()> {
    let mut names = (1..).map(|number| {
        let mut name = path.with_extension(format!("edited-{number}"));
        if let Some(extension) = path.extension() {
            name.add_extension(extension);
        }
        name
    });
    let free = names.find(|name| name.symlink_metadata().is_err());
    let free = free.expect("the numbers do not end");
    fs::rename(path, &free).or_machine(format_args!("keep {}", shown(path)))?;
    super::warn(&format!(
        "{} was edited, and is kept as {}",
        shown(path),
        shown(&free)
    ));
    Ok(())
}

/// Whether `inner`, which need not exist yet, is `outer` or lies within it.
pub fn is_within(inner: &Path, outer: &Path) -> bool {
    let mut real = PathBuf::new();
    for part in std::path::absolute(inner).unwrap_or_default().components() {
        if part == std::path::Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    outer
        .canonicalize()
        .is_ok_and(|outer| real.starts_with(outer))
}
