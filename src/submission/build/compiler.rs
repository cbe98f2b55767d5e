//! The machine's compiler: finding it, its flags, and one cached run of it.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::cache::{self, Cache, Entry, MAX_ENTRY_BYTES};
use super::flags::flags_for;
use super::precompiled::{self, HeaderSet, Precompiled};
use crate::digest::Digest;
use crate::error::{Context, Error, Result};
use crate::process::{self, Ending, Host, Program, Tool, ToolOutput};
use crate::screen::printable;
use crate::submission::intake::{shown, write_file};

pub struct Compiler {
    program: Program,
    /// The first line of `--version`.
    pub version: String,
    pub flags: Vec<String>,
    /// Has programs use the C++ library that came with a compiler outside the system's folders.
    pub link_flag: Option<String>,
    /// Where that library, and whatever else came with it, is.
    libraries: Vec<PathBuf>,
    identity: Digest,
    cache: Option<Cache>,
    precompiled: Option<Precompiled>,
}

/// One run of the compiler that makes one file.
pub struct Step {
    args: Vec<String>,
    /// The files that it reads, in the build folder.
    inputs: Vec<String>,
    pub product: String,
    /// Covers the compiler, the arguments and every file that is read.
    pub key: String,
    /// Headers that may be read first, from a precompiled copy.
    opening: Option<HeaderSet>,
}

impl Step {
    pub fn opening_with(self, headers: HeaderSet) -> Self {
        let opening = (!headers.names.is_empty()).then_some(headers);
        Self { opening, ..self }
    }
}

pub struct Outcome {
    pub output: String,
    pub ending: Ending,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

impl Compiler {
    pub fn find(host: &Host, folder: &Path) -> Result<Self> {
        let program = chosen_program()?;
        let asked = run(host, &program, folder, &["--version".to_owned()])?;
        let about = String::from_utf8_lossy(&asked.output);
        let version = printable(about.lines().next().unwrap_or_default());
        if asked.ending != Ending::Exited(0) {
            let name = shown(&program.executable);
            return Err(Error::Machine(format!(
                "the C++ compiler {name} does not run: {version}"
            )));
        }
        let file = program
            .executable
            .metadata()
            .or_machine("read the C++ compiler")?;
        let mut identity = Digest::default();
        identity.add(&*about).add(std::env::consts::ARCH);
        identity.add(format!(
            "{program:?} {} {:?}",
            file.len(),
            file.modified().ok()
        ));
        let library = own_library(host, &program, folder)?;
        let headers = cache::user_folder().filter(|_| host.confines_files());
        Ok(Self {
            link_flag: library
                .as_ref()
                .map(|folder| format!("-Wl,-rpath,{}", folder.display())),
            libraries: library.map_or_else(Vec::new, |folder| {
                [process::installation_of(&program.executable), vec![folder]].concat()
            }),
            precompiled: headers.map(|folder| Precompiled::new(folder.join("headers-1"))),
            flags: flags_for(&version),
            program,
            version,
            identity,
            cache: Cache::for_user(),
        })
    }

    /// A program that this compiler linked.
    pub fn made(&self, executable: PathBuf) -> Program {
        Program {
            executable,
            readable: self.libraries.clone(),
            ..Program::default()
        }
    }

    /// `contents` must cover all of `inputs`.
    pub fn step(
        &self,
        mut args: Vec<String>,
        inputs: Vec<String>,
        contents: &Digest,
        product: &str,
    ) -> Step {
        args.extend(["-o".to_owned(), product.to_owned()]);
        let key = self
            .identity
            .clone()
            .add(args.join("\0"))
            .add(contents.hex())
            .hex();
        Step {
            args,
            inputs,
            product: product.to_owned(),
            key,
            opening: None,
        }
    }

    /// Leaves the product in `folder`.
    pub fn run(&self, host: &Host, folder: &Path, step: &Step) -> Result<Outcome> {
        let product = folder.join(&step.product);
        if let Some(entry) = self.cache.as_ref().and_then(|cache| cache.get(&step.key)) {
            if let Some(bytes) = &entry.product {
                write_executable(&product, bytes).or_machine("write to the work folder")?;
            }
            let ending = Ending::Exited(i32::from(entry.product.is_none()));
            return Ok(Outcome {
                output: entry.output,
                ending,
            });
        }
        // Steps run side by side, and each sees only what its key covers.
        let own = host.work_folder()?;
        for name in &step.inputs {
            let bytes = fs::read(folder.join(name)).or_machine("read the work folder")?;
            write_file(own.path(), name, &bytes)?;
        }
        let ran = self.run_afresh(host, own.path(), step)?;
        let outcome = Outcome {
            output: without_folder(&ran.output, own.path()),
            ending: ran.ending,
        };
        if outcome.succeeded() {
            fs::rename(own.path().join(&step.product), &product)
                .or_machine("find what the compiler made")?;
        }
        self.remember(step, &outcome, &product);
        Ok(outcome)
    }

    /// Only a silent success with precompiled headers counts, so messages are a plain build's.
    fn run_afresh(&self, host: &Host, folder: &Path, step: &Step) -> Result<ToolOutput> {
        let plainly = || run(host, &self.program, folder, &step.args);
        let (Some(store), Some(set)) = (&self.precompiled, &step.opening) else {
            return plainly();
        };
        let mut key = self.identity.clone();
        let key = key
            .add(set.flags.join("\0"))
            .add(Vec::from_iter(set.names.clone()).join(" "))
            .hex();
        let run_with = |header: &Path, folder: &Path, args: &[String]| {
            let readable = Vec::from_iter(header.parent().map(Path::to_owned));
            run(
                host,
                &Program {
                    readable,
                    ..self.program.clone()
                },
                folder,
                args,
            )
        };
        let is_silent = |ran: &ToolOutput| ran.ending == Ending::Exited(0) && ran.output.is_empty();
        let precompile = |header: &Path| {
            let tail = [
                "-x",
                "c++-header",
                "-c",
                header.to_str()?,
                "-o",
                precompiled::PRODUCT,
            ];
            let args = [&set.flags[..], &tail.map(str::to_owned)].concat();
            let own = host.work_folder().ok()?;
            run_with(header, own.path(), &args)
                .ok()
                .filter(is_silent)
                .map(|_| own)
        };
        let Some(header) = store.header(&key, set, precompile) else {
            return plainly();
        };
        let first = ["-Winvalid-pch", "-include", &header.to_string_lossy()].map(str::to_owned);
        let quick = run_with(&header, folder, &[&first[..], &step.args].concat());
        if let Some(ran) = quick.ok().filter(is_silent) {
            return Ok(ran);
        }
        let ran = plainly()?;
        if is_silent(&ran) {
            store.discard(&key);
        }
        Ok(ran)
    }

    /// Before a failure with no clear cause is held against a student, a sound program must build.
    pub fn prove_itself(&self, host: &Host) -> Result<()> {
        let folder = host.work_folder()?;
        write_file(
            folder.path(),
            "sound.cpp",
            b"#include <new>\nint main() { delete new int; }\n",
        )?;
        let args = [&self.flags[..], &["sound.cpp".to_owned()]].concat();
        let ran = run(host, &self.program, folder.path(), &args)?;
        if ran.ending == Ending::Exited(0) {
            return Ok(());
        }
        let output = without_folder(&ran.output, folder.path());
        let cause = output
            .lines()
            .next()
            .map_or_else(|| format!("it {}", ran.ending.describe()), printable);
        let name = shown(&self.program.executable);
        Err(Error::Machine(format!(
            "the C++ compiler {name} cannot build a correct program: {cause}"
        )))
    }

    fn remember(&self, step: &Step, outcome: &Outcome, product: &Path) -> Option<()> {
        // What the machine lacks today may be installed tomorrow.
        const MAY_CHANGE: [&str; 10] = [
            "No such file",
            "not found",
            "cannot find",
            "Permission denied",
            "internal compiler error",
            "memory",
            "signal",
            "No space",
            "quota",
            "temporarily",
        ];
        let is_lasting = !MAY_CHANGE
            .iter()
            .any(|words| outcome.output.contains(words));
        let product = match outcome.ending {
            Ending::Exited(0) if product.metadata().ok()?.len() <= MAX_ENTRY_BYTES => {
                Some(fs::read(product).ok()?)
            }
            Ending::Exited(1) if is_lasting => None,
            _ => return None,
        };
        let entry = Entry {
            output: outcome.output.clone(),
            product,
        };
        self.cache.as_ref()?.put(&step.key, &entry).ok()
    }
}

fn run(host: &Host, compiler: &Program, folder: &Path, args: &[String]) -> Result<ToolOutput> {
    let mut program = compiler.clone();
    program.args.extend(args.iter().map(OsString::from));
    let ran = host.run_tool(&Tool {
        program,
        folder: folder.to_owned(),
    });
    // A compiler that cannot start is never the caller's or the student's mistake.
    ran.map_err(|error| Error::Machine(error.to_string()))
}

/// The folder of the compiler's C++ library, unless that is the system's.
fn own_library(host: &Host, compiler: &Program, folder: &Path) -> Result<Option<PathBuf>> {
    if compiler
        .executable
        .canonicalize()
        .is_ok_and(|real| real.starts_with("/usr/bin"))
    {
        return Ok(None);
    }
    let asked = run(
        host,
        compiler,
        folder,
        &["-print-file-name=libstdc++.so".to_owned()],
    )?;
    let named = PathBuf::from(String::from_utf8_lossy(&asked.output).trim());
    let library = named
        .is_absolute()
        .then(|| named.canonicalize().ok())
        .flatten();
    let is_systems = |it: &PathBuf| {
        ["/usr/lib", "/usr/lib64", "/lib", "/lib64"]
            .iter()
            .any(|system| it.starts_with(system))
    };
    Ok(library
        .filter(|it| !is_systems(it))
        .and_then(|it| Some(it.parent()?.to_owned())))
}

/// A tool's output with plain quotes, and with no trace of where it ran.
pub fn without_folder(output: &[u8], folder: &Path) -> String {
    let folder = folder.to_string_lossy();
    let text = String::from_utf8_lossy(output).replace(['‘', '’'], "'");
    text.replace(&format!("{folder}/"), "")
        .replace(&*folder, ".")
}

/// A process that another thread starts shares our open files for a moment, and a file that is
/// open for writing cannot be run. The lock is held until the last of them has let go.
fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.set_permissions(Permissions::from_mode(0o755))?;
    if file.lock().is_ok() {
        drop(file);
        File::open(path)?.lock_shared()?;
    }
    Ok(())
}

fn chosen_program() -> Result<Program> {
    let chosen = std::env::var("CXX").unwrap_or_default();
    let mut words: Vec<&str> = match Path::new(&chosen).is_file() {
        true => vec![&chosen],
        false => chosen.split_whitespace().collect(),
    };
    // These launchers keep caches of their own, outside the sandbox.
    words.retain(|word| !word.ends_with("ccache"));
    let (executable, args) = match words.split_first() {
        Some((name, args)) => (
            locate(name).ok_or_else(|| {
                format!(
                    "CXX names `{}`, which is not a program here",
                    printable(name)
                )
            }),
            args,
        ),
        None => {
            let found = ["g++", "c++", "clang++"].into_iter().find_map(locate);
            (
                found.ok_or_else(|| "install g++, or set CXX".to_owned()),
                &[][..],
            )
        }
    };
    let executable = executable.or_machine("find a C++ compiler")?;
    Ok(Program {
        args: args.iter().map(OsString::from).collect(),
        executable,
        ..Program::default()
    })
}

pub fn locate(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return std::path::absolute(name)
            .ok()
            .filter(|path| process::is_executable(path));
    }
    let folders = process::search_path()
        .into_iter()
        .filter(|folder| !folder.ends_with("ccache"));
    folders
        .map(|folder| folder.join(name))
        .find(|path| process::is_executable(path))
}
