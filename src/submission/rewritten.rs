//! The student's own code, parsed, and the hand-in built again with other text in its files.

use tree_sitter::Tree;

use super::code::{self, SourceFile};
use super::source::Source;
use super::{Build, Submission, languages, names};
use crate::error::{Error, Result};
use crate::process::{Host, Program};
use crate::suite::{Language, Suite};
use crate::text;

pub struct OwnFile {
    pub name: String,
    pub text: String,
    /// In C and C++, the text with spaces for its comments.
    pub bare: String,
    pub is_python: bool,
    /// `None` for Java, and for a file that is too large to parse.
    pub tree: Option<Tree>,
}

impl Submission {
    /// The files that the program is made of, without the course's.
    pub fn own_files(&self) -> Result<Vec<OwnFile>> {
        let Some(source) = &self.source else {
            return Ok(Vec::new());
        };
        let mut files: Vec<OwnFile> = (source.used().into_iter())
            .map(|id| native(&source.code.files[id]))
            .collect();
        for language in [Language::Python, Language::Java] {
            let mut texts = languages::texts(&source.store, language)?;
            texts.retain(|file| source.built.is_none() && !source.store.is_provided(&file.name));
            let marks = texts.iter().map(|it| names::discard_marks(&it.name)).min();
            texts.retain(|file| Some(names::discard_marks(&file.name)) == marks);
            let is_python = language == Language::Python;
            let parse =
                |text: &str| code::parse(text.as_bytes(), &tree_sitter_python::LANGUAGE.into());
            files.extend(texts.into_iter().map(|file| OwnFile {
                tree: is_python.then(|| parse(&file.text)).flatten(),
                name: file.name,
                bare: file.text.clone(),
                text: file.text,
                is_python,
            }));
        }
        Ok(files)
    }

    /// The built programs alone, with one more file in the folder of every run. They last as long as `self`.
    pub fn with_file(&self, file: (String, Vec<u8>)) -> Self {
        let mut built = Self::of_program(Program::default());
        if let Build::Ready { program, harness } = &self.build {
            let [program, harness] = [program, harness].map(|program| {
                let mut program = program.clone()?;
                program.files.push(file.clone());
                Some(program)
            });
            built.build = Build::Ready { program, harness };
        }
        built
    }

    /// `texts` are the names of some of [`Self::own_files`], each with its new text.
    pub fn with_texts(&self, texts: &[(&str, String)], host: &Host, suite: &Suite) -> Result<Self> {
        let Some(whole) = &self.source else {
            return Err(Error::Machine("an executable has no text to change".into()));
        };
        let mut source = Source::new(whole.store.clone());
        source.main = whole.main.clone();
        for (name, text) in texts {
            let (_, saved) = text::decode(&source.store.read(name)?);
            source
                .store
                .replace(name, saved.encode(text).0.into_owned());
        }
        let build = source.build(host, suite)?;
        Ok(Self::of_source(source, build, String::new()))
    }
}

fn native(file: &SourceFile) -> OwnFile {
    let mut bare = file.text.clone().into_bytes();
    for comment in &file.mask.comments {
        bare[comment.clone()].fill(b' ');
    }
    OwnFile {
        name: file.name.clone(),
        text: file.text.clone(),
        bare: String::from_utf8_lossy(&bare).into_owned(),
        is_python: false,
        tree: code::tree(&file.mask),
    }
}
