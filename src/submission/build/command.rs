//! Keeps what a whole build command made, such as a suite's `build:` or `javac`.

use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use object::{Object, ObjectSection};
use walkdir::WalkDir;

use super::cache::{Cache, Entry, MAX_ENTRY_BYTES};
use super::compiler::locate;
use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::process::{Ending, Host, Tool, ToolOutput};

/// What a command may start without naming it, as `make` does.
const USUAL_TOOLS: [&str; 9] = [
    "cc", "c++", "gcc", "g++", "clang", "ld", "as", "javac", "python3",
];
const SETTINGS: [&str; 4] = ["PATH", "LD_LIBRARY_PATH", "JAVA_HOME", "PYENV_VERSION"];

/// Runs `tool`, or leaves its folder as an earlier run on the same files did. Only a success is
/// kept, since any command may fail for a reason that passes.
pub fn run_cached(host: &Host, tool: &Tool) -> Result<ToolOutput> {
    let Some((cache, key)) = Cache::for_user().zip(key(tool).ok()) else {
        return host.run_tool(tool);
    };
    if let Some(Entry {
        output,
        product: Some(archive),
    }) = cache.get(&key)
    {
        restore(&tool.folder, &archive).or_machine("write to the work folder")?;
        let (output, ending) = (output.into_bytes(), Ending::Exited(0));
        return Ok(ToolOutput { output, ending });
    }
    let ran = host.run_tool(tool)?;
    if ran.ending == Ending::Exited(0)
        && let Some(archive) = pack(&tool.folder)
    {
        let output = super::without_folder(&ran.output, &tool.folder);
        let _ = cache.put(
            &key,
            &Entry {
                output,
                product: Some(archive),
            },
        );
    }
    Ok(ran)
}

fn contents(folder: &Path) -> walkdir::IntoIter {
    WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
}

fn key(tool: &Tool) -> io::Result<String> {
    let mut digest = Digest::default();
    let command = [tool.program.executable.as_os_str()].into_iter();
    let command: Vec<_> = command
        .chain(tool.program.args.iter().map(AsRef::as_ref))
        .map(|it| it.to_string_lossy())
        .collect();
    let command = command.join("\0");
    digest.add(std::env::consts::ARCH).add(&command);
    for name in SETTINGS {
        digest.add(
            std::env::var_os(name)
                .unwrap_or_default()
                .as_encoded_bytes(),
        );
    }
    let words =
        command.split(|letter: char| letter.is_whitespace() || "\0\"';&|<>()".contains(letter));
    let installed = words
        .filter(|word| !word.starts_with('.'))
        .chain(USUAL_TOOLS)
        .filter_map(locate);
    for program in installed {
        let file = program.metadata()?;
        digest.add(format!(
            "{} {} {}",
            program.display(),
            file.len(),
            file.mtime()
        ));
    }
    for entry in contents(&tool.folder) {
        let entry = entry?;
        let name = entry
            .path()
            .strip_prefix(&tool.folder)
            .map_err(io::Error::other)?;
        digest.add(name.as_os_str().as_encoded_bytes());
        if entry.file_type().is_file() {
            digest.add(fs::read(entry.path())?);
        }
    }
    Ok(digest.hex())
}

/// `None` if the folder is too large, holds a link, or would not work in another place.
fn pack(folder: &Path) -> Option<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    for entry in contents(folder) {
        let entry = entry.ok()?;
        let size = archive.get_ref().len() as u64 + entry.path().symlink_metadata().ok()?.len();
        let is_portable = || fs::read(entry.path()).is_ok_and(|bytes| !depends_on(folder, &bytes));
        let kind = entry.file_type();
        (size <= MAX_ENTRY_BYTES && (kind.is_dir() || kind.is_file() && is_portable()))
            .then_some(())?;
        let name = entry.path().strip_prefix(folder).ok()?;
        archive.append_path_with_name(entry.path(), name).ok()?;
    }
    archive.into_inner().ok()
}

/// Whether a file names `folder`, outside its debug information.
fn depends_on(folder: &Path, file: &[u8]) -> bool {
    let path = folder.as_os_str().as_encoded_bytes();
    let names_it = |bytes: &[u8]| bytes.windows(path.len()).any(|part| part == path);
    let Ok(object) = object::File::parse(file) else {
        return names_it(file);
    };
    let mut used = object
        .sections()
        .filter(|it| !it.name().is_ok_and(|name| name.starts_with(".debug")));
    used.any(|section| section.data().is_ok_and(names_it))
}

fn restore(folder: &Path, archive: &[u8]) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
    }
    tar::Archive::new(archive).unpack(folder)
}
