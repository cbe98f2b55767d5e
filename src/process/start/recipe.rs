//! All that stays the same between the runs of one program.

use std::ffi::{CString, OsStr, OsString};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::thread::CapabilitySet;

use super::child::Child;
use super::executable::{self, Executable, Kind};
use super::group::Group;
use super::limits::Resources;
use super::server::Server;
use super::spawn::{Failure, Plan};
use crate::error::{Context, Result};
use crate::process::sandbox::access::Readable;
use crate::process::sandbox::identity::Identity;
use crate::process::sandbox::syscalls::{self, Role};
use crate::process::sandbox::{Sandbox, access};
use crate::process::session::{Limits, Program};

/// Leaks are counted elsewhere, and the leak checker needs `ptrace`.
const ASAN_OPTIONS: &str = "detect_leaks=0:verify_asan_link_order=0:color=never";
/// ASan's shadow memory and quarantine.
const SANITIZED_MEMORY_FACTOR: u64 = 4;
/// Passed on to tools and interpreters, since they say where software is and nothing else.
const INSTALLATION_VARIABLES: &[&str] = &["JAVA_HOME", "PYENV_ROOT", "PYENV_VERSION"];

pub struct Recipe<'a> {
    sandbox: &'a Sandbox,
    name: PathBuf,
    executable: Executable,
    /// Holds a copy of an executable that only root could run.
    _copy: Option<tempfile::TempDir>,
    args: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
    readable: Readable,
    passkey: Option<CapabilitySet>,
    filter: Option<Vec<libc::sock_filter>>,
    resources: Resources,
    sanitized: bool,
    pub limits: Limits,
    /// Nothing of the student's runs before the preload library can stop it.
    pub can_serve: bool,
    /// It has no way to find that its output is not the terminal.
    pub prints_to_pipe: bool,
}

/// What differs from run to run.
pub struct Start<'a> {
    pub args: &'a [String],
    pub folder: &'a Path,
    pub input: BorrowedFd<'a>,
    pub output: BorrowedFd<'a>,
    pub control: Option<BorrowedFd<'a>>,
    pub ruleset: Option<&'a OwnedFd>,
}

impl<'a> Recipe<'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        program: &Program,
        limits: &Limits,
        role: Role,
    ) -> Result<Self> {
        let mut executable = Executable::find(&program.executable)?;
        executable.installed |= role == Role::Tool;
        let copy = copy_if_private(sandbox, &mut executable)?;
        let sanitized = program.sanitized || executable.linking().is_some_and(|it| it.sanitized);
        let mut limits = limits.clone();
        if sanitized {
            limits.memory_mb = limits.memory_mb.saturating_mul(SANITIZED_MEMORY_FACTOR);
        }
        let own_files = own_files(program, &executable);
        let features = &sandbox.features;
        let needs_passkey =
            features.landlock > 0 || !features.identity.can_reach(&sandbox.preload) || {
                let by_path = executable.linking().is_none() || executable.installed;
                let mut paths = own_files.iter().skip(usize::from(!by_path));
                paths.any(|path| path.exists() && !features.identity.can_reach(path))
            };
        let mut readable = [&sandbox.software[..], &own_files].concat();
        if sanitized {
            readable.push("/proc".into());
        }
        let is_plain = !sanitized && !executable.is_runtime();
        let linking = executable
            .linking()
            .filter(|it| is_plain && it.needs_only_standard_libraries());
        Ok(Self {
            can_serve: linking.is_some() && features.notify && features.fork_server,
            prints_to_pipe: linking.is_some_and(|it| !it.examines_output),
            sandbox,
            name: program.executable.clone(),
            args: program.args.clone(),
            environment: environment(sandbox, program, &executable, role, sanitized),
            readable: Readable::new(&readable, &sandbox.graders, &executable.path),
            passkey: features.identity.passkey().filter(|_| needs_passkey),
            filter: features.seccomp.then(|| syscalls::filter(features, role)),
            resources: Resources::new(features, &limits, is_plain)?,
            sanitized,
            limits,
            executable,
            _copy: copy,
        })
    }

    /// Whether its global arrays alone are over the limit. The kernel then ends it as for a bad pointer.
    pub fn is_too_large_to_load(&self) -> bool {
        (self.executable.linking()).is_some_and(|it| it.loaded_bytes > self.limits.memory_bytes())
    }

    /// Why a failure of this program may be the machine's. A sanitized run costs no points.
    pub fn shortage(&self) -> Option<&str> {
        self.resources
            .shortage
            .as_deref()
            .filter(|_| !self.sanitized)
    }

    /// Whether the preload library is sure to run before anything of the program's own.
    pub fn is_preloaded(&self) -> bool {
        let has_library = self
            .environment
            .iter()
            .any(|(name, _)| *name == "LD_PRELOAD");
        has_library && !self.sanitized && !self.executable.is_runtime()
    }

    pub fn ruleset(&self, writable: &[&Path]) -> io::Result<Option<OwnedFd>> {
        let writable = [writable, &[Path::new("/dev/null")]].concat();
        access::ruleset(&self.sandbox.features, &self.readable, &writable)
    }

    pub fn start(&self, run: &Start) -> Result<Child<'a>> {
        self.spawn(run, &[]).map(Child::leading)
    }

    /// The page must ask for a server. `None` if the program will not be one.
    pub fn serve(&self, run: &Start) -> Result<Option<Server<'a>>> {
        // Or each copy would look up the same symbols again.
        let group = self.spawn(run, &[("LD_BIND_NOW", "1".into())])?;
        Server::greet(group).or_machine("start a process")
    }

    fn spawn(&self, run: &Start, variables: &[(&'static str, OsString)]) -> Result<Group<'a>> {
        let path = self.executable.path.as_os_str();
        // A program that prints its name must print the same wherever it was built.
        let own_name = Path::new(".").join(self.name.file_name().unwrap_or_default());
        let is_anonymous = run.control.is_some() && !self.executable.is_runtime();
        let args = [if is_anonymous {
            own_name.as_ref()
        } else {
            path
        }]
        .into_iter();
        let args = args.chain(self.args.iter().map(OsString::as_os_str));
        let args = args.chain(run.args.iter().map(OsStr::new));
        let folders = ["HOME", "TMPDIR"].map(|name| (name, run.folder.into()));
        let variables = self.environment.iter().chain(&folders).chain(variables);
        let assign = |(name, value): &(&str, OsString)| {
            c_string(&[OsStr::new(name), value].join(OsStr::new("=")))
        };
        let file = &self.executable.file;
        let plan = Plan {
            features: &self.sandbox.features,
            path: &c_string(path)?,
            file: self.executable.linking().map(|_| file.as_fd()),
            args: &args.map(c_string).collect::<Result<Vec<_>>>()?,
            environment: &variables.map(assign).collect::<Result<Vec<_>>>()?,
            folder: &c_string(run.folder.as_os_str())?,
            input: run.input,
            output: run.output,
            control: run.control,
            limits: &self.resources.values,
            passkey: self.passkey,
            ruleset: run.ruleset.map(AsFd::as_fd),
            filter: self.filter.as_deref(),
        };
        match Group::start(self.sandbox, &plan) {
            Ok(group) => Ok(group),
            Err(Failure::Execute(cause)) if is_fault_of_file(&cause) => {
                Err(executable::unrunnable(&self.name, cause))
            }
            Err(Failure::Execute(cause) | Failure::Setup(cause)) => {
                Err(cause).or_machine("start a process")
            }
        }
    }
}

fn c_string(text: &OsStr) -> Result<CString> {
    CString::new(text.as_bytes()).or_usage(format_args!("pass {text:?} to a program"))
}

fn is_fault_of_file(error: &io::Error) -> bool {
    use libc::{E2BIG, EACCES, EINVAL, ELIBBAD, ELOOP, ENOENT, ENOEXEC, ETXTBSY};
    let of_file = [
        E2BIG, EACCES, EINVAL, ELIBBAD, ELOOP, ENOENT, ENOEXEC, ETXTBSY,
    ];
    error.raw_os_error().is_some_and(|it| of_file.contains(&it))
}

fn copy_if_private(
    sandbox: &Sandbox,
    executable: &mut Executable,
) -> Result<Option<tempfile::TempDir>> {
    let is_public = |it: std::fs::Metadata| it.mode() & 0o005 == 0o005;
    // A copy of an installed command would not find the rest of its installation.
    if sandbox.features.identity != Identity::Nobody
        || executable.installed
        || executable.file.metadata().is_ok_and(is_public)
    {
        return Ok(None);
    }
    let folder = sandbox.work_folder()?;
    let copy = folder
        .path()
        .join(executable.path.file_name().unwrap_or_default());
    executable.file = std::fs::copy(&executable.path, &copy)
        .and_then(|_| std::fs::set_permissions(&copy, PermissionsExt::from_mode(0o755)))
        .and_then(|()| std::fs::File::open(&copy))
        .or_machine("copy the program")?;
    executable.path = copy;
    Ok(Some(folder))
}

/// The executable comes first.
fn own_files(program: &Program, executable: &Executable) -> Vec<PathBuf> {
    let mut files = vec![executable.path.clone()];
    let absolute = |path| std::path::absolute(path).ok();
    files.extend(program.readable.iter().filter_map(absolute));
    if executable.installed {
        files.extend(access::installation_of(&executable.path));
    }
    // A student writes the `#!` line, so it must not open up whatever it names.
    if let Kind::Script { interpreter } = &executable.kind
        && interpreter
            .canonicalize()
            .is_ok_and(|it| access::is_installed(&it))
    {
        files.extend(access::installation_of(interpreter));
    }
    files
}

fn is_cpp(linking: &super::elf::Linking) -> bool {
    linking.needs("libstdc++.") || linking.needs("libc++.")
}

fn environment(
    sandbox: &Sandbox,
    program: &Program,
    executable: &Executable,
    role: Role,
    sanitized: bool,
) -> Vec<(&'static str, OsString)> {
    let joined = |folders: Vec<PathBuf>| std::env::join_paths(folders).unwrap_or_default();
    let mut variables = vec![("LANG", "C.UTF-8".into()), ("TZ", "UTC0".into())];
    if executable.is_runtime() {
        variables.push(("PATH", joined(access::search_path())));
        let inherit = |&name: &&'static str| Some((name, std::env::var_os(name)?));
        variables.extend(INSTALLATION_VARIABLES.iter().filter_map(inherit));
    } else {
        let system = std::env::split_paths(access::SYSTEM_PATH);
        variables.push((
            "PATH",
            joined(system.chain([sandbox.support.path().into()]).collect()),
        ));
    }
    let libraries = joined(access::library_path());
    variables.extend((!libraries.is_empty()).then_some(("LD_LIBRARY_PATH", libraries)));
    if role == Role::Tool {
        return variables;
    }
    variables.push(("TERM", "xterm".into()));
    // What an interpreter thinks of the code is not the program's output.
    variables.push(("PYTHONWARNINGS", "ignore".into()));
    variables.push(("NODE_NO_WARNINGS", "1".into()));
    variables.push(("ASAN_OPTIONS", ASAN_OPTIONS.into()));
    variables.push(("UBSAN_OPTIONS", "color=never".into()));
    let successor = program
        .successor
        .as_deref()
        .and_then(|path| Executable::find(path).ok());
    let is_plain_cpp = |successor: &&Executable| {
        successor
            .linking()
            .is_some_and(|linking| is_cpp(linking) && !linking.sanitized)
    };
    let executable = successor
        .as_ref()
        .filter(is_plain_cpp)
        .unwrap_or(executable);
    let library = match executable.linking() {
        // Static, or linked with another C library.
        Some(linking) if !linking.needs("libc.so.6") => return variables,
        Some(linking) if is_cpp(linking) => match sanitized || executable.is_runtime() {
            true => &sandbox.preload,
            false => &sandbox.preload_heap,
        },
        _ => &sandbox.preload,
    };
    variables.push(("LD_PRELOAD", library.into()));
    variables
}
