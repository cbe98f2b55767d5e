//! Runs a compiler or a build command to its end.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::interference::{self, TRIES};
use super::watch::{Event, Watch};
use crate::error::{Context, Error, Result};
use crate::process::kernel::notify::Answer;
use crate::process::kernel::poll;
use crate::process::sandbox::syscalls::Role;
use crate::process::sandbox::{Sandbox, scratch};
use crate::process::session::{Ending, Limits, Program};
use crate::process::start::recipe::{Recipe, Start};

const PREPARING: &str = "prepare the build folder";
const LIMITS: Limits = Limits {
    cpu_seconds: 60.0,
    memory_mb: 2048,
    stack_mb: 8,
    processes: 128,
    file_mb: 512,
    output_kb: 256,
};

/// A command that runs to its end without a terminal, such as the compiler.
#[derive(Debug, Clone, Default)]
pub struct Tool {
    pub program: Program,
    /// Its working directory, and the only place where it may write.
    pub folder: PathBuf,
}

#[derive(Debug, Clone)]
pub struct ToolOutput {
    /// Standard output and standard error together, capped.
    pub output: Vec<u8>,
    pub ending: Ending,
}

pub fn run(sandbox: &Sandbox, tool: &Tool) -> Result<ToolOutput> {
    let recipe = Recipe::new(sandbox, &tool.program, &LIMITS, Role::Tool)?;
    let folder = std::path::absolute(&tool.folder).or_machine(PREPARING)?;
    let _loan = Loan::of(sandbox, &folder).or_machine(PREPARING)?;
    let given = contents(&folder);
    let mut tries = 1;
    loop {
        let ran = attempt(sandbox, &recipe, &folder)?;
        if ran.ending == Ending::Exited(0) {
            return Ok(ran);
        }
        sandbox.check_build_failure(&folder, &ran.output)?;
        let output = String::from_utf8_lossy(&ran.output);
        let shortage = recipe
            .shortage()
            .filter(|_| !interference::blames_code(&output));
        match (shortage, interference::in_build(ran.ending, &output)) {
            (Some(shortage), _) => {
                return Err(Error::Machine(format!("the build failed, and {shortage}")));
            }
            (None, None) => return sandbox.check_processes().map(|()| ran),
            (None, Some(what)) if tries == TRIES => {
                return Err(interference::gave_up("the build", &what));
            }
            (None, Some(_)) => tries += 1,
        }
        // `make` would take a half-written file for a finished one.
        for made in contents(&folder).difference(&given) {
            let _ = std::fs::remove_file(made).or_else(|_| scratch::remove_tree(made));
        }
    }
}

fn contents(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).collect()
}

fn attempt(sandbox: &Sandbox, recipe: &Recipe, folder: &Path) -> Result<ToolOutput> {
    let ruleset = recipe.ruleset(&[folder]).or_machine(PREPARING)?;
    let nothing = File::open("/dev/null").or_machine("open /dev/null")?;
    let (reader, writer) = poll::pipe().or_machine("make a pipe")?;
    let child = recipe.start(&Start {
        args: &[],
        folder,
        input: nothing.as_fd(),
        output: writer.as_fd(),
        control: None,
        ruleset: ruleset.as_ref(),
    })?;
    let mut watch = Watch::new(sandbox, child, LIMITS, folder);
    follow(&mut watch, reader.as_fd()).or_machine("follow the build")
}

/// A folder that belongs to the tools' user for as long as any tool works in it.
struct Loan<'a> {
    sandbox: &'a Sandbox,
    folder: &'a Path,
}

/// Holds a folder once for each loan of it.
fn lent_folders() -> MutexGuard<'static, Vec<PathBuf>> {
    static LENT: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    LENT.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Loan<'a> {
    fn of(sandbox: &'a Sandbox, folder: &'a Path) -> io::Result<Self> {
        lent_folders().push(folder.into());
        let loan = Self { sandbox, folder };
        sandbox.features.identity.lend_tree(folder).map(|()| loan)
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let mut lent = lent_folders();
        if let Some(index) = lent.iter().position(|other| other == self.folder) {
            lent.swap_remove(index);
        }
        let overlaps =
            |other: &PathBuf| other.starts_with(self.folder) || self.folder.starts_with(other);
        // Landlock keeps programs from changing a build, whoever owns it.
        if self.sandbox.features.landlock == 0 && !lent.iter().any(overlaps) {
            let _ = self.sandbox.features.identity.reclaim_tree(self.folder);
        }
    }
}

fn follow(watch: &mut Watch, source: BorrowedFd) -> io::Result<ToolOutput> {
    let mut output = Vec::new();
    let mut collect = || {
        let limit = LIMITS.output_bytes();
        poll::drain(source, &mut output, 2 * limit).map(|()| output.truncate(limit))
    };
    let ending = loop {
        match watch.next(source)? {
            Event::Output => collect()?,
            Event::Request(request) => watch.answer(request, Answer::Proceed)?,
            Event::Asleep(survey) => match watch.judge_sleep(&survey)? {
                Some(ending) => break ending,
                None => continue,
            },
            Event::Ended(ending) => break ending,
        }
    };
    let ending = watch.finish(ending, false);
    collect()?;
    Ok(ToolOutput { output, ending })
}
