//! Which files a contained program may use, enforced by Landlock.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use landlock::{ABI, Access, AccessFs, AccessNet, Scope, path_beneath_rules};
use landlock::{Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError};

use super::features::Features;

pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// Not the whole of `/usr`, `/opt` or `/etc`, where people also keep suites and secrets.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/usr/share", "/nix/store", "/gnu/store", "/sys/devices/system/cpu",
    "/etc/ld.so.cache", "/etc/localtime", "/etc/locale.alias", "/etc/terminfo", "/etc/inputrc",
    "/etc/ssl/openssl.cnf", "/etc/crypto-policies", "/dev/zero", "/dev/random", "/dev/urandom",
];
const SYSTEM_PREFIXES: &[&str] = &["/", "/usr", "/usr/local"];
/// Starts of the names in `/etc` that runtimes read.
const SETTINGS: &[&str] = &["java", "python", "perl", "clang"];
/// What an installation keeps its software in, be it `/usr`, a JDK, conda, a venv or pyenv.
#[rustfmt::skip]
const SOFTWARE: &[&str] = &[
    "bin", "sbin", "lib", "lib64", "libexec", "include", "pyvenv.cfg",
    "shims", "versions", "version", "plugins", "pyenv.d", "rbenv.d", "installs", "toolchains",
];
const JDK_ONLY: &[&str] = &["conf", "release"];

/// The machine's software, which every program may read and run.
pub fn installed_software() -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = SYSTEM.iter().map(PathBuf::from).collect();
    paths.extend(entries("/etc".as_ref(), |name| {
        SETTINGS.iter().any(|start| name.starts_with(start))
    }));
    for prefix in SYSTEM_PREFIXES {
        paths.extend(software_in(prefix.as_ref()));
    }
    for folder in search_path() {
        paths.extend(installation_around(&folder));
    }
    paths.extend(library_path());
    let real = paths.iter().filter_map(|path| path.canonicalize().ok());
    real.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The grader's `PATH`, without the entries that depend on the working directory.
pub fn search_path() -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.into());
    let folders = std::env::split_paths(&path);
    folders.filter(|folder| folder.is_absolute()).collect()
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|it| it.is_file() && it.mode() & 0o111 != 0)
}

/// Where the grader's own environment says that shared libraries are.
pub fn library_path() -> Vec<PathBuf> {
    let path = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let is_for_libraries = |it: &PathBuf| it.iter().any(|part| part == "lib" || part == "lib64");
    let folders = std::env::split_paths(&path).filter(|folder| folder.is_absolute());
    folders.filter(is_for_libraries).collect()
}

/// What an installed command needs, wherever its links lead.
pub fn installation_of(command: &Path) -> Vec<PathBuf> {
    let real = command.canonicalize().unwrap_or_else(|_| command.into());
    let folders = [command.parent(), real.parent()].into_iter().flatten();
    let around = folders.flat_map(installation_around);
    around.chain([real.clone()]).collect()
}

/// Whether `command` lies where installations keep their commands.
pub fn is_installed(command: &Path) -> bool {
    command.parent().and_then(prefix_of).is_some()
}

fn installation_around(commands: &Path) -> Vec<PathBuf> {
    prefix_of(commands).map(software_in).unwrap_or_default()
}

fn prefix_of(commands: &Path) -> Option<&Path> {
    let is_conventional = commands.ends_with("bin") || commands.ends_with("shims");
    // `~/bin` and `~/lib` are personal.
    let is_home = |prefix: &Path| std::env::home_dir().is_some_and(|home| home == prefix);
    commands
        .parent()
        .filter(|prefix| is_conventional && !is_home(prefix))
}

fn software_in(prefix: &Path) -> Vec<PathBuf> {
    let is_jdk = prefix.join("lib/modules").is_file();
    entries(prefix, |name| {
        // A compiler's own root has a name such as `x86_64-conda-linux-gnu`.
        SOFTWARE.contains(&name)
            || name.ends_with("-linux-gnu")
            || is_jdk && JDK_ONLY.contains(&name)
    })
}

fn entries(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let all = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let chosen = all.filter(|entry| entry.file_name().to_str().is_some_and(&wanted));
    chosen.map(|entry| entry.path()).collect()
}

/// This grader, and any other that is installed. Each holds the reference programs.
pub fn graders() -> Vec<PathBuf> {
    let system = std::env::split_paths(SYSTEM_PATH);
    let installed = search_path()
        .into_iter()
        .chain(system)
        .map(|folder| folder.join("grader"));
    let all = installed.chain(std::env::current_exe());
    all.filter_map(|path| path.canonicalize().ok())
        .filter(|path| path.is_file())
        .collect()
}

/// What a program may read and run.
#[derive(Default)]
pub struct Readable {
    whole: BTreeSet<PathBuf>,
    /// Folders in which only the names may be read.
    listed: BTreeSet<PathBuf>,
}

impl Readable {
    /// `executable` is allowed even if it is withheld, as when the grader runs its reference.
    pub fn new(paths: &[PathBuf], withheld: &[PathBuf], executable: &Path) -> Self {
        let mut readable = Self::default();
        for path in paths.iter().filter_map(|path| path.canonicalize().ok()) {
            readable.add(path, withheld);
        }
        readable.whole.insert(executable.into());
        readable
    }

    /// Landlock cannot leave a file out of a folder, so its neighbours are named one by one.
    fn add(&mut self, path: PathBuf, withheld: &[PathBuf]) {
        if !withheld.iter().any(|file| file.starts_with(&path)) {
            self.whole.insert(path);
        } else if path.is_dir() && self.listed.insert(path.clone()) {
            // A link gives no access to its target, which has its own rule or none.
            for entry in entries(&path, |_| true)
                .into_iter()
                .filter(|it| !it.is_symlink())
            {
                self.add(entry, withheld);
            }
        }
    }
}

/// `None` where there is no Landlock.
pub fn ruleset(
    features: &Features,
    readable: &Readable,
    writable: &[&Path],
) -> io::Result<Option<OwnedFd>> {
    if features.landlock == 0 {
        return Ok(None);
    }
    let ruleset = build(features, readable, writable).map_err(io::Error::other)?;
    let refused = || io::Error::other("the kernel refused the Landlock rules");
    ruleset.ok_or_else(refused).map(Some)
}

fn build(
    features: &Features,
    readable: &Readable,
    writable: &[&Path],
) -> Result<Option<OwnedFd>, RulesetError> {
    // The crate leaves out whatever an older kernel does not know.
    let abi = ABI::V6;
    let mut ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .handle_access(AccessNet::from_all(abi))?;
    if features.landlock_scopes_signals() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let write = AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let ruleset = ruleset
        .create()?
        .add_rules(path_beneath_rules(
            &readable.whole,
            AccessFs::from_read(abi),
        ))?
        .add_rules(path_beneath_rules(&readable.listed, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(writable, write))?;
    Ok(ruleset.into())
}
