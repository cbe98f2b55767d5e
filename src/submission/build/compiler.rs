//! The machine's compiler: finding it, its flags, and one cached run of it.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::cache::{Cache, Entry, MAX_ENTRY_BYTES};
use crate::digest::Digest;
use crate::error::{Context, Error, Result};
use crate::process::{self, Ending, Host, Program, Tool, ToolOutput};
use crate::screen::printable;
use crate::submission::intake::{shown, write_file};

/// The same code for the same source on every distribution and on every day.
const FLAGS: [&str; 16] = [
    "-O0",
    "-pipe",
    "-pthread",
    "-fno-lto",
    "-fsigned-char",
    "-fno-stack-protector",
    "-ffunction-sections",
    "-fdata-sections",
    "-Uunix",
    "-Ulinux",
    "-D__DATE__=\"Jan  1 2025\"",
    "-D__TIME__=\"00:00:00\"",
    "-Wno-builtin-macro-redefined",
    "-Wno-write-strings",
    "-Wno-narrowing",
    "-Wreturn-type",
];
const GCC_FLAGS: [&str; 4] = [
    "-fpermissive",
    "-fmax-errors=40",
    "-fno-diagnostics-show-caret",
    "-fdiagnostics-color=never",
];
const CLANG_FLAGS: [&str; 7] = [
    "-fms-extensions",
    "-fno-strict-return",
    "-Wno-error=return-type",
    "-Wno-register",
    "-ferror-limit=40",
    "-fno-caret-diagnostics",
    "-fno-color-diagnostics",
];

pub struct Compiler {
    program: Program,
    /// The first line of `--version`.
    pub version: String,
    pub flags: Vec<String>,
    identity: Digest,
    cache: Option<Cache>,
}

/// One run of the compiler that makes one file.
pub struct Step {
    args: Vec<String>,
    /// The files that it reads, in the build folder.
    inputs: Vec<String>,
    pub product: String,
    /// Covers the compiler, the arguments and every file that is read.
    pub key: String,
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
        Ok(Self {
            flags: flags_for(&version),
            program,
            version,
            identity,
            cache: Cache::for_user(),
        })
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
        let ran = run(host, &self.program, own.path(), &step.args)?;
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

pub fn chosen_program() -> Result<Program> {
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

fn flags_for(version: &str) -> Vec<String> {
    // As in "g++ (Debian 12.2.0-14) 12.2.0" or "Ubuntu clang version 18.1.3 (1ubuntu1)".
    let is_clang = version.contains("clang");
    let rest = version
        .split_once(if is_clang { "version " } else { ") " })
        .unwrap_or_default()
        .1;
    let major: u32 = rest
        .split('.')
        .next()
        .and_then(|digits| digits.parse().ok())
        .unwrap_or(0);
    let by_version = [
        (!is_clang && major >= 11, "-fdiagnostics-column-unit=byte"),
        // A local variable that was never set reads the same on every run.
        (
            major >= if is_clang { 16 } else { 12 },
            "-ftrivial-auto-var-init=zero",
        ),
        (!is_clang && major >= 13, "-fno-unreachable-traps"),
    ];
    let family: &[&str] = if is_clang { &CLANG_FLAGS } else { &GCC_FLAGS };
    let extra = by_version
        .into_iter()
        .filter_map(|(applies, flag)| applies.then_some(flag));
    FLAGS
        .iter()
        .chain(family)
        .copied()
        .chain(extra)
        .map(str::to_owned)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_gets_only_the_flags_that_it_knows() {
        let has = |version, flag: &str| {
            flags_for(version)
                .iter()
                .any(|given| given.starts_with(flag))
        };
        assert!(has(
            "g++ (Ubuntu 13.2.0-23ubuntu4) 13.2.0",
            "-fno-unreachable-traps"
        ));
        assert!(!has(
            "g++ (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0",
            "-ftrivial"
        ));
        assert!(has("Ubuntu clang version 18.1.3 (1ubuntu1)", "-ftrivial"));
        assert!(!has("Debian clang version 14.0.6", "-fpermissive"));
    }
}
