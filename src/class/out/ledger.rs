//! What the grader has written: a line of `[name, hash]` for each file.
//!
//! A line is added before its file is written, so no interruption leaves a file unaccounted for.

use std::collections::BTreeMap;
use std::fs::OpenOptions;
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use crate::error::{Context, Result};
use crate::output;

#[derive(Default)]
pub struct Ledger {
    path: PathBuf,
    /// The last hash is the newest. A write that was cut short leaves the one before.
    files: BTreeMap<String, Vec<String>>,
}

impl Ledger {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            other => other.or_machine(format_args!("read {}", path.display()))?,
        };
        let lines = bytes.split(|&byte| byte == b'\n');
        let mut files: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (name, hash) in lines.flat_map(serde_json::from_slice::<(String, String)>) {
            let is_plain = |part| matches!(part, Component::Normal(_));
            if Path::new(&name).components().all(is_plain) {
                files.entry(name).or_default().push(hash);
            }
        }
        let path = path.to_owned();
        Ok(Self { path, files })
    }

    pub fn knows(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    pub fn wrote(&self, name: &str, hash: &str) -> bool {
        (self.files.get(name)).is_some_and(|hashes| hashes.iter().any(|known| known == hash))
    }

    pub fn names_under(&self, folder: &str) -> Vec<String> {
        let names = self.files.range(folder.to_owned()..).map(|(name, _)| name);
        let near = names.take_while(|name| name.starts_with(folder));
        near.filter(|name| Path::new(name).starts_with(folder))
            .cloned()
            .collect()
    }

    pub fn note(&mut self, name: &str, hash: String) -> Result<()> {
        let hashes = self.files.entry(name.to_owned()).or_default();
        if hashes.last() != Some(&hash) {
            let file = OpenOptions::new()
                .create(true)
                .append(true)
                .open(&self.path);
            file.and_then(|mut file| file.write_all(line(name, &hash).as_bytes()))
                .or_machine(format_args!("write {}", self.path.display()))?;
            hashes.push(hash);
        }
        Ok(())
    }

    pub fn forget(&mut self, name: &str) {
        self.files.remove(name);
    }

    /// Drops the lines that are out of date.
    pub fn compact(&self) -> Result<()> {
        let recent = self.files.iter().flat_map(|(name, hashes)| {
            hashes[hashes.len().saturating_sub(2)..]
                .iter()
                .map(|hash| line(name, hash))
        });
        output::write(&self.path, recent.collect::<String>())
    }
}

/// The break comes first, to end a line that a full disk cut short.
fn line(name: &str, hash: &str) -> String {
    format!("\n{}", serde_json::json!([name, hash]))
}
