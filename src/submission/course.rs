//! Lays the course's files over a student's.

use std::collections::BTreeSet;
use std::path::Path;

use super::code::{Mask, main_function};
use super::intake::Store;
use super::languages::{self, java, python};
use super::names::{self, Kind};
use crate::error::Result;
use crate::suite::{CourseFile, Language};
use crate::text;

/// What a student's `main` is called once the course has brought its own.
const SET_ASIDE: &str = "grader_unused_main";

/// Adds each file in the place of the student's copies, or else beside the student's code.
pub fn provide(store: &mut Store, files: &[CourseFile]) -> Result<()> {
    for file in files {
        add(store, file);
    }
    let text = |file: &CourseFile| text::read(&file.contents);
    let has_main = |file: &CourseFile| main_function(&Mask::of(&text(file)).tokens()).is_some();
    if files
        .iter()
        .any(|file| Kind::of(&file.name).is_code() && has_main(file))
    {
        set_mains_aside(store, None)?;
    }
    let is_java = |file: &&CourseFile| languages::of_file(&file.name) == Some(Language::Java);
    if files
        .iter()
        .filter(is_java)
        .any(|file| java::Unit::of(&text(file)).package.is_none())
    {
        leave_packages(store)?;
    }
    Ok(())
}

/// Gives the name that the file has among the student's.
fn add(store: &mut Store, file: &CourseFile) -> String {
    let is_copy = |name: &&str| {
        let is_like = Kind::of(name) == Kind::Header && Kind::of(&file.name) == Kind::Header;
        let stem = names::stem(&file.name).to_lowercase();
        let is_namesake =
            names::stem(name).to_lowercase() == stem || names::plain_stem(name) == stem;
        is_namesake && (is_like || names::extension(name) == names::extension(&file.name))
    };
    let copies: Vec<String> = store.names().filter(is_copy).map(str::to_owned).collect();
    let code = store
        .own_names()
        .filter(|name| languages::of_file(name).is_some());
    let place = |name: &&str| (names::discard_marks(name), names::distance("", name));
    let neighbour = copies
        .iter()
        .map(String::as_str)
        .min_by_key(place)
        .or(code.min_by_key(place));
    let name = match names::folder(neighbour.unwrap_or_default()) {
        "" => file.name.clone(),
        folder => format!("{folder}/{}", file.name),
    };
    for copy in copies {
        store.withhold(&copy);
    }
    store.provide(&name, file.contents.clone());
    name
}

/// Lines stay where they were, so messages still fit the student's files.
fn edit(
    store: &mut Store,
    is_wanted: impl Fn(&str) -> bool,
    change: impl Fn(&str) -> String,
) -> Result<()> {
    let names: Vec<String> = store
        .names()
        .filter(|name| is_wanted(name))
        .map(str::to_owned)
        .collect();
    for name in names {
        let (old, encoding) = text::decode(&store.read(&name)?);
        let old = text::plain(&old);
        let new = change(&old);
        if new != old {
            store.replace(&name, encoding.encode(&new).0.into_owned());
        }
    }
    Ok(())
}

/// Adds a driver in the place of the student's `main`, and gives its name among the files.
pub fn drive(store: &mut Store, driver: &CourseFile, language: Language) -> Result<String> {
    let name = add(store, driver);
    let text = text::read(&driver.contents);
    match language {
        Language::Cpp | Language::C => set_mains_aside(store, Some(&name))?,
        Language::Java if java::Unit::of(&text).package.is_none() => leave_packages(store)?,
        Language::Java => {}
        Language::Python => import_quietly(store, &name, &text)?,
    }
    Ok(name)
}

/// Keeps an unguarded `main()` from running on import, and lets a module that is misnamed be found.
fn import_quietly(store: &mut Store, driver: &str, text: &str) -> Result<()> {
    let is_python = |name: &str| languages::of_file(name) == Some(Language::Python);
    edit(store, is_python, |text| {
        let quiet = |line| {
            if str::trim_end(line) == "main()" {
                "pass\n"
            } else {
                line
            }
        };
        text.split_inclusive('\n').map(quiet).collect()
    })?;
    let own: Vec<String> = store
        .own_names()
        .filter(|name| is_python(name))
        .map(str::to_owned)
        .collect();
    for module in python::imports(text) {
        let plain = |name: &str| names::plain_stem(name).replace(['_', '-', ' '], "");
        let wanted = Path::new(driver)
            .with_file_name(format!("{module}.py"))
            .to_string_lossy()
            .into_owned();
        let namesake = own.iter().find(|name| plain(name) == plain(&wanted));
        if let Some(namesake) = namesake.filter(|_| !store.names().any(|name| name == wanted)) {
            store.replace(&wanted, store.read(namesake)?);
        }
    }
    Ok(())
}

/// A driver sets aside the course's `main` too.
fn set_mains_aside(store: &mut Store, driver: Option<&str>) -> Result<()> {
    let kept: Vec<String> = match driver {
        Some(driver) => vec![driver.to_owned()],
        None => store
            .names()
            .filter(|name| store.is_provided(name))
            .map(str::to_owned)
            .collect(),
    };
    edit(
        store,
        |name| Kind::of(name).is_code() && !kept.iter().any(|kept| kept == name),
        |text| {
            let (mask, mut text) = (Mask::of(text), text.to_owned());
            let tokens = mask.tokens();
            if let Some(main) = main_function(&tokens) {
                // Only `main` may leave out its `return`, and it is never called.
                text.replace_range(tokens[main.start].range(), SET_ASIDE);
            }
            text
        },
    )
}

/// The course's classes are in no package, and could not see those that an IDE put into one.
fn leave_packages(store: &mut Store) -> Result<()> {
    let files = languages::texts(store, Language::Java)?;
    let packages: BTreeSet<String> = files
        .iter()
        .filter_map(|file| java::Unit::of(&file.text).package)
        .collect();
    let names_package = |statement: &str| {
        let imported = statement
            .strip_prefix("import ")
            .and_then(|name| name.trim().rsplit_once('.'));
        statement.starts_with("package ")
            || imported.is_some_and(|(package, _)| packages.contains(package))
    };
    edit(
        store,
        |name| languages::of_file(name) == Some(Language::Java),
        |text| {
            let without = |line| match str::split_once(line, ';') {
                Some((statement, rest)) if names_package(statement.trim()) => rest,
                _ => line,
            };
            text.split_inclusive('\n').map(without).collect()
        },
    )
}
