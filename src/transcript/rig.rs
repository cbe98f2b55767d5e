//! The form of a program that a case runs: its own or a driver's, with or without its standard
//! error, plain or under the sanitizers. Also the course's own programs.

use tempfile::TempDir;

use crate::error::{Context, Error, Result};
use crate::grade::{Problem, Skip};
use crate::process::{Host, Launcher, Limits, Program};
use crate::screen::printable;
use crate::shell;
use crate::submission::{self, Build, Instrumented, Submission};
use crate::suite::{Case, CourseFile, Suite};

/// Where standard error goes when it is kept from the terminal.
pub const ERRORS: &str = ".grader-errors";
/// Python prints the prompt of `input()` on standard error when it is on a terminal.
const PROMPTS_ON_STDOUT: &str = include_str!("sitecustomize.py");
/// Instrumented code is a few times slower.
const SLOWDOWN: f64 = 3.0;
const HELPER_SECONDS: f64 = 5.0;

/// Cases with equal setups share a rig.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Setup<'a> {
    pub drivers: &'a [CourseFile],
    pub hides_errors: bool,
    checks_memory: bool,
}

impl<'a> Setup<'a> {
    pub fn of(case: &'a Case) -> Self {
        let checks_memory = case.input().is_some_and(|input| input.checks_memory);
        Self {
            drivers: &case.drivers,
            hides_errors: case.manner.ignores_stderr && !checks_memory,
            checks_memory,
        }
    }

    /// The places of the cases that have each setup, in order.
    pub fn groups(cases: &[&'a Case]) -> Vec<(Self, Vec<usize>)> {
        let mut groups: Vec<(Self, Vec<usize>)> = Vec::new();
        for (at, case) in cases.iter().enumerate() {
            let setup = Self::of(case);
            match groups.iter_mut().find(|(known, _)| *known == setup) {
                Some((_, places)) => places.push(at),
                None => groups.push((setup, vec![at])),
            }
        }
        groups
    }
}

pub struct Rig<'a> {
    /// First, so that it has gone before the folders of its program.
    pub launcher: Box<dyn Launcher + 'a>,
    /// The build with a driver, or of a helper.
    pub built: Option<Submission>,
    _support: Option<TempDir>,
}

/// Why a case has nothing to run.
pub enum Unrigged {
    Failed(Box<Problem>),
    Unsure(Box<Problem>),
    Skipped(Skip),
}

impl Unrigged {
    /// The suite's fault, where `what` is a program of its own.
    pub fn into_error(self, what: &str) -> Error {
        let why = match self {
            Self::Failed(problem) | Self::Unsure(problem) => format!(
                "{}\n{}",
                problem.message,
                problem.actual.unwrap_or_default()
            ),
            Self::Skipped(Skip::NeedsSource(why) | Skip::Other(why)) => why,
        };
        Error::Usage(printable(
            format!("{what} cannot be built: {why}").trim_end(),
        ))
    }
}

fn program_of(submission: &Submission) -> Result<Program, Unrigged> {
    match &submission.build {
        Build::Ready { program, harness } => {
            let no_main = || {
                Unrigged::Failed(
                    Problem::new("The code has no `main` function, so there is no program to run.")
                        .into(),
                )
            };
            program
                .as_ref()
                .or(harness.as_ref())
                .cloned()
                .ok_or_else(no_main)
        }
        Build::Failed(problem) => Err(Unrigged::Failed(problem.clone().into())),
        Build::Unsure(problem) => Err(Unrigged::Unsure(problem.clone().into())),
    }
}

impl<'a> Rig<'a> {
    pub fn new(
        host: &'a Host,
        suite: &Suite,
        submission: &Submission,
        setup: Setup,
    ) -> Result<Result<Self, Unrigged>> {
        let needs_source = || {
            Unrigged::Skipped(Skip::NeedsSource(
                "This needs the source code, and the submission is an executable.".into(),
            ))
        };
        if !submission.has_source() && (setup.checks_memory || !setup.drivers.is_empty()) {
            return Ok(Err(needs_source()));
        }
        let built = match setup.drivers {
            [] => None,
            drivers => submission.with_driver(drivers, host, suite)?,
        };
        let submission = built.as_ref().unwrap_or(submission);
        let mut program = match program_of(submission) {
            Ok(program) => program,
            Err(unrigged) => return Ok(Err(unrigged)),
        };
        let (mut limits, mut support) = (suite.limits.clone(), None);
        if setup.checks_memory {
            limits.cpu_seconds *= SLOWDOWN;
            match submission.instrumented(host, suite)? {
                Instrumented::Ready(checked) => {
                    program = Program {
                        files: program.files,
                        ..checked
                    }
                }
                Instrumented::Needless => {}
                Instrumented::Impossible(why) => {
                    return Ok(Err(Unrigged::Unsure(Problem::new(why).into())));
                }
            }
        }
        if setup.hides_errors {
            let folder = support.insert(host.work_folder()?).path();
            let module = folder.join("sitecustomize.py");
            std::fs::write(&module, PROMPTS_ON_STDOUT)
                .and_then(|()| {
                    std::fs::set_permissions(
                        &module,
                        std::os::unix::fs::PermissionsExt::from_mode(0o644),
                    )
                })
                .or_machine("write to the work folder")?;
            let place = shell::quote(&folder.to_string_lossy()).to_string();
            program = behind_shell(
                program,
                &format!("export PYTHONPATH={place}; exec \"$@\" 2>{ERRORS}"),
            );
            program.readable.push(folder.to_owned());
        }
        let launcher = host.launcher(&program, &limits)?;
        Ok(Ok(Self {
            launcher,
            built,
            _support: support,
        }))
    }

    /// A checker or a generator: the first of `files`, with its standard error in [`ERRORS`].
    /// `redirection` is any more of that for the shell.
    pub fn helper(
        host: &'a Host,
        suite: &Suite,
        files: &[CourseFile],
        redirection: &str,
    ) -> Result<Self> {
        let (built, support) = submission::helper(host, suite, files)?;
        let name = files.first().map_or("", |file| &file.name);
        let program = program_of(&built).map_err(|why| why.into_error(&format!("`{name}`")))?;
        let program = behind_shell(program, &format!("exec \"$@\" 2>{ERRORS} {redirection}"));
        let limits = Limits {
            cpu_seconds: suite.limits.cpu_seconds.max(HELPER_SECONDS),
            output_kb: 16 << 10,
            file_mb: 64,
            ..Limits::default()
        };
        let launcher = host.launcher(&program, &limits)?;
        Ok(Self {
            launcher,
            built: Some(built),
            _support: Some(support),
        })
    }
}

fn behind_shell(program: Program, script: &str) -> Program {
    let mut args = vec![
        "-c".into(),
        script.into(),
        "sh".into(),
        program.executable.clone().into(),
    ];
    args.extend(program.args);
    let own = program
        .executable
        .is_absolute()
        .then_some(program.executable);
    Program {
        executable: "/bin/sh".into(),
        args,
        readable: program.readable.into_iter().chain(own).collect(),
        ..program
    }
}

/// The suite's fault: its checker or generator `name` did not do its job. `how` completes that.
pub fn helper_fault(case: &Case, name: &str, how: &str, errors: Option<Vec<u8>>) -> Error {
    let errors = String::from_utf8_lossy(&errors.unwrap_or_default()).into_owned();
    let last: Vec<&str> = errors.lines().rev().take(8).collect();
    let said: String = last
        .into_iter()
        .rev()
        .map(|line| format!("\n{}", super::compare::head(line, 200)))
        .collect();
    Error::Usage(printable(&format!(
        "in case `{}`, `{name}` {how}{said}",
        case.name
    )))
}
