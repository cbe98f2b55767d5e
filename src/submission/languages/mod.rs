//! Which language a hand-in is in, and which of its files could be the program.

pub mod java;
pub mod python;

use std::path::Path;

use super::build::locate;
use super::code::Sources;
use super::intake::Store;
use super::names::{self, Kind};
use crate::error::{Error, Result};
use crate::process::{Host, Program, Tool, ToolOutput};
use crate::suite::Language;
use crate::text;

/// A header counts as C++.
pub fn of_file(name: &str) -> Option<Language> {
    let header = (Kind::of(name) == Kind::Header).then_some(Language::Cpp);
    Language::of_extension(&names::extension(name)).or(header)
}

/// Whether a file of this name is source in one of the languages. C++ takes C too.
pub fn is_accepted(accepted: &[Language], name: &str) -> bool {
    match of_file(name) {
        Some(Language::C) => accepted.iter().any(|language| language.is_native()),
        Some(language) => accepted.contains(&language),
        None => false,
    }
}

/// The accepted language that most of the student's code is in. C counts as C++.
pub fn chosen(accepted: &[Language], store: &Store) -> Result<Language> {
    let mut bytes = [Language::Java, Language::Python, Language::Cpp].map(|language| (language, 0));
    let own = store.own_names().filter(|name| is_accepted(accepted, name));
    for name in own {
        let language = of_file(name).filter(|language| !language.is_native());
        for (_, total) in bytes
            .iter_mut()
            .filter(|(it, _)| *it == language.unwrap_or(Language::Cpp))
        {
            *total += 1 + store.read(name)?.len();
        }
    }
    let most = bytes.into_iter().max_by_key(|&(_, total)| total);
    Ok(most.map_or(Language::Cpp, |(language, _)| language))
}

/// Every file that starts a program, in any language.
pub fn entries(store: &Store, code: &Sources) -> Result<Vec<String>> {
    let native = code.files.iter().filter(|file| file.defines_main());
    let mut entries: Vec<String> = native.map(|file| file.name.clone()).collect();
    entries.extend(python::entries(&texts(store, Language::Python)?));
    entries.extend(java::entries(&texts(store, Language::Java)?));
    Ok(entries)
}

pub struct Text {
    pub name: String,
    pub text: String,
}

pub fn texts(store: &Store, language: Language) -> Result<Vec<Text>> {
    let read = |name: &str| {
        Ok(Text {
            name: name.to_owned(),
            text: text::read(&store.read(name)?),
        })
    };
    let names = store.names().filter(|name| of_file(name) == Some(language));
    names.map(read).collect()
}

/// Lower is likelier to be the program that was meant.
fn rank(file: &Text) -> impl Ord + use<> {
    (
        names::discard_marks(&file.name),
        names::plain_stem(&file.name) != "main",
        std::cmp::Reverse(file.text.len()),
        names::distance("", &file.name),
    )
}

/// A program of the machine's, which `language` needs.
fn installed(command: &str, language: Language, args: &[String]) -> Result<Program> {
    locate(command).ok_or_else(|| {
        Error::Machine(format!(
            "{language} needs `{command}`, which is not installed"
        ))
    })?;
    Ok(Program {
        executable: command.into(),
        args: args.iter().map(Into::into).collect(),
        ..Program::default()
    })
}

fn run_in(host: &Host, folder: &Path, program: Program) -> Result<ToolOutput> {
    let folder = folder.to_owned();
    super::build::run_cached(host, &Tool { program, folder })
}
