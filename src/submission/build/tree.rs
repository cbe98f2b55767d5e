//! The copy of the code that the compiler sees: one flat folder, plain names, repaired text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::diagnostics::Owner;
use super::{harness, portability, stand_ins};
use crate::digest::Digest;
use crate::error::Result;
use crate::grade::{Location, Note};
use crate::submission::code::{FileId, SourceFile, Sources, standard};
use crate::submission::intake::write_file;
use crate::submission::names;
use crate::text;

/// A change to one file's copy. It never moves a line, so messages fit the student's own file.
#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub file: FileId,
    pub range: Range<usize>,
    pub text: String,
    pub note: Option<String>,
}

impl Edit {
    pub fn new(file: FileId, range: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            file,
            range,
            text: text.into(),
            note: None,
        }
    }

    pub fn noted(self, note: impl Into<String>) -> Self {
        Self {
            note: Some(note.into()),
            ..self
        }
    }
}

pub struct Tree {
    pub sources: Arc<Sources>,
    /// Each file's name in the build folder.
    names: Vec<String>,
    /// The files that some unit has needed so far.
    pub copies: BTreeMap<FileId, SourceFile>,
    unsaved: BTreeSet<FileId>,
    notes: Vec<(FileId, Note)>,
}

impl Tree {
    pub fn new(sources: Arc<Sources>) -> Self {
        let mut taken = BTreeSet::new();
        let mut plain_name = |(id, file): (FileId, &SourceFile)| {
            let is_plain = |letter: &char| letter.is_ascii_alphanumeric() || *letter == '_';
            let stem: String = names::stem(&file.name)
                .chars()
                .filter(is_plain)
                .take(60)
                .collect();
            let name = format!("{stem}.{}", names::extension(&file.name));
            // A student's `time.h` must not hide the system's, now that all files are neighbours.
            let is_free =
                !stem.is_empty() && !standard::is_header(&name) && taken.insert(name.clone());
            if is_free {
                name
            } else {
                format!("{id}-{name}")
            }
        };
        Self {
            names: sources
                .files
                .iter()
                .enumerate()
                .map(&mut plain_name)
                .collect(),
            sources,
            copies: BTreeMap::new(),
            unsaved: BTreeSet::new(),
            notes: Vec::new(),
        }
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.names[file]
    }

    pub fn owner_of(&self, path: &str) -> Owner {
        let local = path.trim_start_matches("./");
        let in_includes = path
            .rsplit_once("/include/")
            .is_some_and(|(_, rest)| !rest.contains("../"));
        match self.names.iter().position(|name| name == local) {
            Some(file) => Owner::Student(file),
            None if harness::is_own(local) => Owner::Harness,
            None if stand_ins::is_own(local) || path.starts_with('<') => Owner::System,
            None if path.starts_with('/') && in_includes => Owner::System,
            None => Owner::Stranger,
        }
    }

    /// Every file that the compiler could open for `unit`, under any `#if`.
    fn inputs(&self, unit: FileId) -> BTreeSet<FileId> {
        self.sources.reach(&[unit], |_| true)
    }

    /// Copies what `unit` needs, with the repairs that need no compiler.
    pub fn adopt(&mut self, unit: FileId) {
        let sources = Arc::clone(&self.sources);
        for id in self.inputs(unit) {
            if self.copies.contains_key(&id) {
                continue;
            }
            let file = &sources.files[id];
            self.copies.insert(
                id,
                SourceFile::new(&file.name, file.text.clone(), file.saved),
            );
            self.unsaved.insert(id);
            if text::is_wide(file.saved) {
                self.note(
                    id,
                    1,
                    format!(
                        "`{}` is saved as UTF-16, and was converted to UTF-8.",
                        file.name
                    ),
                );
            }
            let edits = portability::edits(self, id);
            self.apply(edits);
        }
    }

    /// Of edits that overlap, the first counts. Says whether any text changed.
    pub fn apply(&mut self, mut edits: Vec<Edit>) -> bool {
        edits.sort_by_key(|edit| (edit.file, edit.range.start, edit.range.end));
        edits.dedup_by(|later, earlier| later.file == earlier.file && later.range == earlier.range);
        let mut changed = false;
        for edits in edits.chunk_by(|one, other| one.file == other.file) {
            let id = edits[0].file;
            let old = self
                .copies
                .remove(&id)
                .expect("only a copied file is edited");
            let (mut text, mut done) = (String::new(), 0);
            for edit in edits {
                let Some(kept) = old.text.get(done..edit.range.start) else {
                    continue;
                };
                let breaks = old.text[edit.range.clone()].matches('\n');
                text.extend([kept, &edit.text].into_iter().chain(breaks));
                done = edit.range.end;
                if let Some(note) = &edit.note {
                    self.note(id, old.line_of(edit.range.start), note.clone());
                }
            }
            text += &old.text[done..];
            changed |= text != old.text;
            self.copies
                .insert(id, SourceFile::new(&old.name, text, old.saved));
            self.unsaved.insert(id);
        }
        changed
    }

    pub fn save(&mut self, folder: &Path) -> Result<()> {
        for id in std::mem::take(&mut self.unsaved) {
            let copy = &self.copies[&id];
            write_file(folder, &self.names[id], &copy.saved.encode(&copy.text).0)?;
        }
        Ok(())
    }

    /// Adds the files that `unit` can read to `digest`, and gives their names.
    pub fn add_inputs(&self, unit: FileId, digest: &mut Digest) -> Vec<String> {
        let add = |id: FileId| {
            let copy = &self.copies[&id];
            digest
                .add(&self.names[id])
                .add(copy.saved.encode(&copy.text).0);
            self.names[id].clone()
        };
        self.inputs(unit).into_iter().map(add).collect()
    }

    pub fn location(&self, file: FileId, line: u32) -> Location {
        Location {
            file: self.sources.files[file].name.clone(),
            line,
        }
    }

    pub fn note(&mut self, file: FileId, line: u32, message: String) {
        let location = Some(self.location(file, line));
        self.notes.push((file, Note { message, location }));
    }

    pub fn forget_notes(&mut self, about: &str) {
        self.notes.retain(|(_, note)| !note.message.contains(about));
    }

    /// The notes on `files`, each message once, at its first place.
    pub fn notes_on(&self, files: &BTreeSet<FileId>) -> Vec<Note> {
        let on_files = self.notes.iter().filter(|(file, _)| files.contains(file));
        let mut notes: Vec<Note> = on_files.map(|(_, note)| note.clone()).collect();
        notes.sort_by(|one, other| one.location.cmp(&other.location));
        let mut said = BTreeSet::new();
        notes.retain(|note| said.insert(note.message.clone()));
        notes
    }
}
