//! A submission's C and C++ files, read but not compiled.

mod includes;
mod legible;
mod mask;
mod outline;
mod parse;
pub mod standard;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;

use super::intake::Store;
use super::names::Kind;
use crate::digest::Digest;
use crate::error::Result;
use crate::grade::Location;
use crate::text::{self, Encoding};
pub use includes::Include;
pub use mask::{Directive, Mask, Token};
pub use outline::{Class, Field, Function, Outline, Signature, same_name};
pub use parse::{argument_at, parse, tree};

/// Each costs a scan of the file.
const MAX_MENTIONS_OF_MAIN: usize = 64;

/// A file's place in [`Sources::files`].
pub type FileId = usize;

#[derive(Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    /// The compiler gets a code page's bytes back, because a `char` literal must stay one byte long.
    pub saved: &'static Encoding,
    pub mask: Mask,
    line_starts: OnceLock<Vec<usize>>,
    outline: OnceLock<Outline>,
}

impl SourceFile {
    pub fn new(name: &str, text: String, saved: &'static Encoding) -> Self {
        Self {
            name: name.to_owned(),
            mask: Mask::of(&text),
            text,
            saved,
            line_starts: OnceLock::new(),
            outline: OnceLock::new(),
        }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| parse::outline(&self.mask))
    }

    fn line_starts(&self) -> &[usize] {
        let after_breaks = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        self.line_starts
            .get_or_init(|| [0].into_iter().chain(after_breaks()).collect())
    }

    pub fn line_of(&self, offset: usize) -> u32 {
        self.line_starts().partition_point(|start| *start <= offset) as u32
    }

    /// Empty past the last line.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start_of = |index: usize| {
            self.line_starts()
                .get(index)
                .copied()
                .unwrap_or(self.text.len())
        };
        start_of(line.saturating_sub(1) as usize)..start_of(line as usize)
    }

    pub fn location(&self, offset: usize) -> Location {
        Location {
            file: self.name.clone(),
            line: self.line_of(offset),
        }
    }

    /// The identifiers and keywords in a part of the code.
    pub fn words_in(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        words(&self.mask.code[range])
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        words(&self.mask.code)
    }

    /// Whether the code has this word, in any case.
    pub fn mentions(&self, name: &str) -> bool {
        self.words().any(|word| same_name(word, name))
    }

    pub fn defines_main(&self) -> bool {
        self.mask.code.contains("main") && main_function(&self.mask.tokens()).is_some()
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty())
}

/// The tokens of `main`, from its name to its closing brace.
pub fn main_function(tokens: &[Token]) -> Option<Range<usize>> {
    let is_main = |at: &usize| {
        let is_member = at
            .checked_sub(1)
            .is_some_and(|before| tokens[before].text == "::");
        matches!(tokens[*at].text, "main" | "_tmain" | "wmain") && !is_member
    };
    (0..tokens.len())
        .filter(is_main)
        .take(MAX_MENTIONS_OF_MAIN)
        .find_map(|name| {
            let parameters_end = closing(tokens, name + 1, "(", ")")?;
            let is_try = tokens.get(parameters_end + 1)?.text == "try";
            let open = parameters_end + 1 + usize::from(is_try);
            // A `main` that lacks its last brace is still the one to compile and report on.
            let close = || closing(tokens, open, "{", "}").unwrap_or(tokens.len() - 1);
            (tokens.get(open)?.text == "{").then(|| name..close() + 1)
        })
}

/// The token that closes the bracket at `at`.
fn closing(tokens: &[Token], at: usize, open: &str, close: &str) -> Option<usize> {
    tokens.get(at).filter(|token| token.text == open)?;
    let mut depth = 0;
    (at..tokens.len()).find(|index| {
        depth += i32::from(tokens[*index].text == open) - i32::from(tokens[*index].text == close);
        depth == 0
    })
}

#[derive(Debug, Default)]
pub struct Sources {
    /// In the order of their names.
    pub files: Vec<SourceFile>,
    /// Each file's `#include` lines.
    pub includes: Vec<Vec<Include>>,
}

impl Sources {
    pub fn read(store: &Store) -> Result<Self> {
        let read = |name| {
            let (text, saved) = text::decode(&store.read(name)?);
            Ok(SourceFile::new(name, text::plain(&text), saved))
        };
        let code = store.names().filter(|name| Kind::of(name).is_code());
        Ok(Self::new(code.map(read).collect::<Result<_>>()?))
    }

    pub fn new(files: Vec<SourceFile>) -> Self {
        Self {
            includes: includes::resolve(&files),
            files,
        }
    }

    pub fn units(&self) -> impl Iterator<Item = FileId> {
        (0..self.files.len()).filter(|id| Kind::of(&self.files[*id].name) == Kind::Unit)
    }

    /// `roots`, and all that they include on this system.
    pub fn closure(&self, roots: &[FileId]) -> BTreeSet<FileId> {
        self.reach(roots, |include| include.is_live)
    }

    pub fn reach(&self, roots: &[FileId], follows: fn(&Include) -> bool) -> BTreeSet<FileId> {
        let (mut found, mut waiting) = (BTreeSet::new(), roots.to_vec());
        while let Some(file) = waiting.pop() {
            if found.insert(file) {
                let followed = self.includes[file]
                    .iter()
                    .filter(|include| follows(include));
                waiting.extend(followed.filter_map(|include| include.target));
            }
        }
        found
    }
}

/// Ignores file names, comments, spacing and encoding, so that partners' copies hash alike.
pub fn fingerprint<'a>(files: impl Iterator<Item = &'a SourceFile>) -> String {
    let of_file = |file: &SourceFile| {
        let mut digest = Digest::default();
        for token in file.mask.tokens() {
            digest.add(&file.text[token.range()]);
        }
        digest.hex()
    };
    let parts: BTreeSet<String> = files.map(of_file).collect();
    Digest::default().add(String::from_iter(parts)).hex()
}
