//! A path -> a copy of the files in it that matter.

mod archive;
mod store;
mod streams;

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use walkdir::WalkDir;

use super::names::{self, Kind};
use super::{languages, recipe};
use crate::error::{Context, Error, Result};
use crate::grade::Problem;
use crate::process::Host;
use crate::screen::printable;
use crate::suite::{Language, Recipe};
pub use store::{MAX_ENTRIES, MAX_TOTAL_BYTES, Store, tidy, write_file};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Executable,
    File,
    Folder,
    Archive,
}

/// Why unpacking stopped.
#[derive(Clone)]
pub enum Stop {
    /// An archive is damaged, encrypted or of a kind that the grader cannot open.
    Unopened(Box<Problem>),
    /// Nothing in it can be built, but it may hold work.
    Unbuilt(Box<Problem>),
    /// It is over a limit, or holds no work.
    Refused(Box<Problem>),
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).replace('\n', " ")
}

fn reading(path: &Path) -> String {
    format!("read {}", shown(path))
}

/// Contents count before names, except that a source file is source whatever its mode.
pub fn identify(path: &Path, recipe: &Recipe) -> Result<Form> {
    let metadata = path.metadata().or_usage(reading(path))?;
    let refuse = |why: &str| Err(Error::Usage(format!("cannot grade {}: {why}", shown(path))));
    if metadata.is_dir() {
        return Ok(Form::Folder);
    } else if !metadata.is_file() {
        return refuse("it is not a regular file or a folder");
    }
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(512).read_to_end(&mut head));
    read.or_usage(reading(path))?;
    let name = file_name(path);
    let is_elf = head.starts_with(b"\x7fELF");
    let is_script = head.starts_with(b"#!");
    let may_run = metadata.permissions().mode() & 0o111 != 0;
    // A document of Word's is a zip too.
    if archive::sniff(&head).is_some() && !names::may_hold_work(&name) {
        return Ok(Form::Archive);
    }
    match Kind::of(&name) {
        _ if is_elf && may_run => Ok(Form::Executable),
        Kind::Unit | Kind::Header => Ok(Form::File),
        Kind::Zip | Kind::OtherArchive => Ok(Form::Archive),
        _ if is_script && may_run && !recipe::reads(recipe, &name) => Ok(Form::Executable),
        _ if is_foreign_program(&head) => {
            refuse("it is a program for Windows or macOS; give its source code instead")
        }
        _ if is_elf => refuse("it is not executable; `chmod +x` makes it so"),
        _ if recipe.has_commands() || may_be_work(&name) => Ok(Form::File),
        _ if is_script => refuse("it is not executable; `chmod +x` makes it so"),
        _ => refuse("it is not an executable, a source file, a folder or an archive"),
    }
}

fn is_foreign_program(head: &[u8]) -> bool {
    let magic: [&[u8]; 3] = [b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    magic.iter().any(|start| head.starts_with(start))
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn may_be_work(name: &str) -> bool {
    recipe::is_source(name) || names::may_hold_work(name)
}

/// A copy of the hand-in, and why nothing in it can be built if that is so.
pub fn receive(
    host: &Host,
    path: &Path,
    form: Form,
    recipe: &Recipe,
) -> Result<(Store, Result<(), Stop>)> {
    let attempt = |opens_every_archive| {
        let mut store = Store::new(host.work_folder()?, opens_every_archive);
        let outcome =
            unpack(path, form, &mut store).and_then(|()| require_code(&mut store, recipe));
        Ok((store, outcome))
    };
    let (store, outcome) = attempt(false)?;
    match outcome.is_err()
        && store
            .seen
            .iter()
            .any(|name| Kind::of(name) == Kind::OtherArchive)
    {
        true => attempt(true),
        false => Ok((store, outcome)),
    }
}

fn unpack(path: &Path, form: Form, store: &mut Store) -> Result<(), Stop> {
    let open = || File::open(path).or_usage(reading(path));
    match form {
        Form::Folder => copy_folder(path, store),
        Form::Archive => archive::unpack(open()?, "", 1, store),
        Form::File | Form::Executable => {
            let name = store::tidy(&file_name(path));
            copy_file(path, &name, store)
        }
    }
}

fn copy_folder(root: &Path, store: &mut Store) -> Result<(), Stop> {
    let walk = WalkDir::new(root)
        .sort_by_file_name()
        .min_depth(1)
        .into_iter();
    let is_work = |name: &std::ffi::OsStr| !names::is_clutter(&name.to_string_lossy());
    let own = store.folder().to_owned();
    for entry in walk.filter_entry(|entry| is_work(entry.file_name()) && entry.path() != own) {
        let entry = entry.or_usage(reading(root))?;
        let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
        let name = store::tidy(&relative.to_string_lossy());
        store.count_entry(&name)?;
        if entry.file_type().is_symlink() {
            store.skip_link(&name);
        } else if entry.file_type().is_file() {
            copy_file(entry.path(), &name, store)?;
        }
    }
    Ok(())
}

fn copy_file(path: &Path, name: &str, store: &mut Store) -> Result<(), Stop> {
    let size = path.metadata().or_usage(reading(path))?.len();
    if !store.admit(name, size)? {
        return Ok(());
    }
    let mut file = File::open(path).or_usage(reading(path))?;
    if Kind::of(name).is_archive() {
        return archive::unpack_inner(file, name, 1, store);
    }
    store.keep(name, size, &mut file, |cause| {
        Error::Usage(format!("cannot {}: {cause}", reading(path))).into()
    })
}

/// Names the cause if nothing that was unpacked can be built.
fn require_code(store: &mut Store, recipe: &Recipe) -> Result<(), Stop> {
    let is_students = |word: &&str| {
        let is_provided = recipe.provided.iter().any(|file| file.name == *word);
        languages::of_file(word).is_some() && !word.starts_with('/') && !is_provided
    };
    let names_language = recipe::words(recipe).any(|word| is_students(&word));
    let is_named = |name: &str| {
        recipe::words(recipe).any(|word| names::extension(word) == names::extension(name))
    };
    let is_code = |name: &str| match (recipe.has_commands(), names_language) {
        (true, false) => !names::may_hold_work(name) || is_named(name),
        (true, true) => recipe::reads(recipe, name),
        (false, _) => {
            recipe::reads(recipe, name)
                || Kind::of(name) == Kind::Header && !recipe.provided.is_empty()
        }
    };
    if store.names().any(is_code) {
        return store.check_lines();
    } else if let Some(stop) = store.unopened.take() {
        return Err(stop);
    }
    let mut accepted: Vec<String> = recipe.languages.iter().map(ToString::to_string).collect();
    if recipe.languages.contains(&Language::Cpp) {
        accepted.retain(|language| language != "C");
    }
    let wanted = match recipe.has_commands() {
        true if store.names().any(|name| languages::of_file(name).is_some()) => {
            "source code in the assignment's language".to_owned()
        }
        true => "source code".to_owned(),
        false => format!("{} source code", accepted.join(" or ")),
    };
    let seen = Vec::from_iter(&store.seen);
    let problem = Box::new(Problem {
        hint: Some("Hand in the source files themselves, not only a project file, a program or a document.".into()),
        ..Problem::new(match seen.is_empty() {
            true => format!("The submission is empty: it holds no {wanted}."),
            false => format!("The submission holds no {wanted}, only {}.", names::listed(&seen)),
        })
    });
    // A source file may have lost its extension.
    let is_bare = |name: &str| Kind::of(name) == Kind::Other && names::extension(name).is_empty();
    Err(
        match seen.iter().any(|name| may_be_work(name) || is_bare(name)) {
            true => Stop::Unbuilt(problem),
            false => Stop::Refused(problem),
        },
    )
}
