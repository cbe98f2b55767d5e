//! The keys that say how a submission is built -> a [`Recipe`].

use std::path::Path;

use walkdir::WalkDir;

use super::cases::{MAX_FILE_BYTES, arguments};
use super::keys::SuiteFile;
use super::layers::read_at_most;
use crate::suite::yaml::{At, Documents, Fault, Many};
use crate::suite::{CourseFile, Language, Recipe};

pub fn recipe(
    file: &SuiteFile,
    documents: &Documents,
    reference: Option<&Path>,
) -> Result<Recipe, Fault> {
    let provided = course_files(documents, file.provide.as_ref())?;
    let mut recipe = Recipe {
        build: file.build.clone(),
        run: file.run.clone(),
        args: file.args.as_ref().map_or(Ok(Vec::new()), arguments)?,
        languages: Language::DEFAULT.into(),
        provided,
    };
    match &file.languages {
        Some(listed) if listed.0.is_empty() => {
            let help = "list some of `cpp`, `c`, `python` and `java`";
            return Err(listed.fault("no language is listed").help(help));
        }
        Some(listed) => recipe.languages.clone_from(&listed.0),
        None if recipe.has_commands() => {}
        None => recipe.languages.extend(reference.and_then(interpreted)),
    }
    Ok(recipe)
}

/// The language of a reference that has no C or C++.
fn interpreted(reference: &Path) -> Option<Language> {
    let files = WalkDir::new(reference).max_depth(8).into_iter().flatten();
    let languages = files.filter_map(|file| Language::of_file(file.file_name().to_str()?));
    languages.min().filter(|language| !language.is_native())
}

/// Reads a file of the course's, which is known by its own name wherever it lies.
pub fn course_file(documents: &Documents, written: &At<String>) -> Result<CourseFile, Fault> {
    let path = documents.folder(written.place).join(&written.value);
    let contents = read_at_most(&path, MAX_FILE_BYTES).map_err(|message| {
        (written.fault(message)).help("name a file, by its path from this file's folder")
    })?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(CourseFile {
        name: name.into_owned(),
        contents,
    })
}

pub fn course_files(
    documents: &Documents,
    written: Option<&Many<At<String>>>,
) -> Result<Vec<CourseFile>, Fault> {
    let mut files: Vec<CourseFile> = Vec::new();
    for path in written.iter().flat_map(|paths| &paths.0) {
        let file = course_file(documents, path)?;
        if files.iter().any(|known| known.name == file.name) {
            let fault = path.fault(format!("two files are called `{}`", file.name));
            return Err(fault.help("they go into one folder, so rename one of them"));
        }
        files.push(file);
    }
    Ok(files)
}
