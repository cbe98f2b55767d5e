//! A path -> a copy of the files in it that matter.

mod archive;
mod store;

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use walkdir::WalkDir;

use super::names::{self, Kind};
use crate::error::{Context, Error, Result};
use crate::grade::Problem;
use crate::screen::printable;
use crate::suite::Recipe;
pub use store::{MAX_ENTRIES, MAX_TOTAL_BYTES, Store, tidy, write_file};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Executable,
    File,
    Folder,
    Zip,
    /// An archive that is not a zip, by its usual extension.
    OtherArchive(&'static str),
}

/// Why unpacking stopped.
pub enum Stop {
    /// An archive is damaged or encrypted.
    Unreadable(Box<Problem>),
    /// An archive is sound, but uses a feature that the grader lacks.
    Unsupported(Box<Problem>),
    /// It is over a limit, or holds no code.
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
    if let Some(form) = archive::sniff(&head) {
        return Ok(form);
    }
    match Kind::of(&name) {
        _ if is_elf && may_run => Ok(Form::Executable),
        Kind::Unit | Kind::Header => Ok(Form::File),
        Kind::Zip => Ok(Form::Zip),
        Kind::OtherArchive => Ok(Form::OtherArchive(archive::other_format(&name))),
        _ if is_script && may_run && !super::recipe::reads(recipe, &name) => Ok(Form::Executable),
        _ if is_foreign_program(&head) => {
            refuse("it is a program for Windows or macOS; give its source code instead")
        }
        _ if !is_elf && super::recipe::applies(recipe) => Ok(Form::File),
        _ if is_elf || is_script => refuse("it is not executable; `chmod +x` makes it so"),
        _ => refuse("it is not an executable, a C or C++ source file, a folder or a zip"),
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

pub fn unpack(path: &Path, form: Form, store: &mut Store) -> Result<(), Stop> {
    let open = || File::open(path).or_usage(reading(path));
    match form {
        Form::Folder => copy_folder(path, store),
        Form::Zip => archive::unpack(open()?, "", 1, store),
        Form::OtherArchive(format) => Err(Stop::Unreadable(archive::not_a_zip(format))),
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
        store.count_entries(1)?;
        store::check_depth(&name)?;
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
    if Kind::of(name) == Kind::Zip {
        return archive::unpack_inner(file, name, 1, store);
    }
    store.keep(name, size, &mut file, |cause| {
        Error::Usage(format!("cannot {}: {cause}", reading(path))).into()
    })
}

/// Names the cause if nothing that was unpacked can be built.
pub fn require_code(store: &mut Store, has_recipe: bool) -> Result<(), Stop> {
    let is_code = |name: &str| {
        if has_recipe {
            Kind::of(name) != Kind::Screenshot
        } else {
            Kind::of(name).is_code()
        }
    };
    if store.names().any(is_code) {
        return store.check_lines();
    } else if let Some(stop) = store.unopened.take() {
        return Err(stop);
    }
    let seen = Vec::from_iter(&store.seen);
    if let Some(name) = seen
        .iter()
        .find(|name| Kind::of(name) == Kind::OtherArchive)
    {
        return Err(Stop::Refused(archive::not_a_zip(archive::other_format(
            name,
        ))));
    }
    let wanted = if has_recipe {
        "source code"
    } else {
        "C++ source code"
    };
    Err(Stop::Refused(Box::new(Problem {
        hint: Some(
            "Hand in the source files themselves, not only a project file or a program.".into(),
        ),
        ..Problem::new(match seen.is_empty() {
            true => format!("The submission is empty: it holds no {wanted}."),
            false => format!(
                "The submission holds no {wanted}, only {}.",
                names::listed(&seen)
            ),
        })
    })))
}
