//! Finds the file that a program names, and says plainly why it cannot run.

use std::fmt::Display;
use std::fs::File;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::elf::Linking;
use crate::error::{Error, Result};
use crate::process::sandbox::access::{self, is_executable, search_path};

const INTERPRETERS: &[&str] = &[
    "java", "python", "pypy", "node", "ruby", "perl", "sh", "bash",
];

pub struct Executable {
    /// Absolute, but with its links kept, since programs act on the name that they are run by.
    pub path: PathBuf,
    pub file: File,
    pub kind: Kind,
    /// It is the machine's and not a student's.
    pub installed: bool,
}

pub enum Kind {
    Native(Linking),
    Script { interpreter: PathBuf },
}

impl Executable {
    pub fn find(name: &Path) -> Result<Self> {
        let installed = name.components().count() == 1 && name.is_relative();
        let path = match installed {
            true => on_path(name).ok_or_else(|| unrunnable(name, "it is not on PATH"))?,
            false => std::path::absolute(name).map_err(|cause| unrunnable(name, cause))?,
        };
        let metadata = path.metadata().map_err(|cause| match cause.kind() {
            std::io::ErrorKind::NotFound => unrunnable(name, "there is no such file"),
            _ => unrunnable(name, cause),
        })?;
        if !metadata.is_file() {
            return Err(unrunnable(name, "it is not a file"));
        }
        let file = File::open(&path).map_err(|cause| unrunnable(name, cause))?;
        let kind = Kind::of(&file).map_err(|cause| unrunnable(name, cause))?;
        if metadata.mode() & 0o111 == 0 {
            return Err(unrunnable(name, "it is not executable; try chmod +x"));
        }
        Ok(Self {
            installed: installed || is_interpreter(&path),
            path,
            file,
            kind,
        })
    }

    /// Whether it is, or is run by, software of the machine's.
    pub fn is_runtime(&self) -> bool {
        self.installed || self.linking().is_none()
    }

    pub fn linking(&self) -> Option<&Linking> {
        match &self.kind {
            Kind::Native(linking) => Some(linking),
            Kind::Script { .. } => None,
        }
    }
}

impl Kind {
    fn of(file: &File) -> Result<Self, String> {
        let mut start = [0; 256];
        let length = file.read_at(&mut start, 0).map_err(|it| it.to_string())?;
        match &start[..length] {
            [0x7f, b'E', b'L', b'F', ..] => Self::native(file),
            [b'#', b'!', rest @ ..] => Self::script(&String::from_utf8_lossy(rest)),
            [] => Err("it is empty".into()),
            [b'M', b'Z', ..] => Err("it is a Windows program; give its source instead".into()),
            [0xcf | 0xce, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, ..8, ..] => {
                Err("it is a macOS program; give its source instead".into())
            }
            _ => Err("it is neither a Linux program nor a script that starts with #!".into()),
        }
    }

    fn native(file: &File) -> Result<Self, String> {
        let linking = Linking::read(file).map_err(|what| format!("it is {what}"))?;
        match &linking.loader {
            Some(loader) if !loader.exists() => Err(format!("its loader {loader:?} is missing")),
            _ => Ok(Self::Native(linking)),
        }
    }

    fn script(text: &str) -> Result<Self, String> {
        let line = text.split('\n').next().unwrap_or_default();
        if line.ends_with('\r') {
            return Err("its #! line has a Windows line end; save it with LF line ends".into());
        }
        let mut words = line.split_whitespace().map(Path::new);
        let first = words.next().ok_or("its #! line names no interpreter")?;
        let missing = |name: &Path| format!("its interpreter {name:?} is not installed");
        let is_plain = |word: &&Path| !word.to_string_lossy().contains(['=', '/']);
        let looked_up = words.next().filter(|_| first.ends_with("env"));
        let interpreter = match looked_up.filter(is_plain) {
            Some(name) if !name.to_string_lossy().starts_with('-') => {
                on_path(name).ok_or_else(|| missing(name))?
            }
            _ if first.is_file() => first.to_owned(),
            _ => return Err(missing(first)),
        };
        Ok(Self::Script { interpreter })
    }
}

/// For one named by its path, as in `/opt/jdk/bin/java`.
fn is_interpreter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let unversioned = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
    INTERPRETERS.contains(&unversioned) && access::is_installed(path)
}

pub fn unrunnable(name: &Path, cause: impl Display) -> Error {
    let name = name.to_string_lossy().replace(char::is_control, "?");
    Error::Usage(format!("cannot run {name}: {cause}"))
}

fn on_path(name: &Path) -> Option<PathBuf> {
    search_path()
        .iter()
        .map(|it| it.join(name))
        .find(|path| is_executable(path))
}
