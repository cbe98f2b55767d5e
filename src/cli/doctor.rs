//! `grader doctor`.

use crate::error::{Context, Error, Exit, Result};
use crate::output;
use crate::process::{Check, Ending, Host, Launch, Limits, Program, SandboxPolicy, Tool};
use crate::submission::compiler_command;

const TRIAL: &str = r#"
#include <cstdio>
#include <cstdlib>
int main() { delete[] new char[1]; std::printf("%d", std::rand()); return std::getchar(); }
"#;
const DRAW: u32 = 12345;

const COMPILER: Check = Check {
    name: "C++ compiler",
    present: false,
    protects: false,
    purpose: "builds a program that the grader can run and steer",
    loss: "Only executables can be graded.",
    remedy: "Install g++, or set CXX to a compiler.",
};
const SANITIZERS: Check = Check {
    name: "sanitizers",
    present: false,
    protects: false,
    purpose: "find memory errors, for the notes in a report",
    loss: "Reports have no notes on memory errors. Scores are the same.",
    remedy: "Install the compiler's ASan and UBSan libraries (libasan and libubsan).",
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// With `require`, exit 3 if part of the sandbox is missing
    #[arg(long, value_enum, default_value_t)]
    sandbox: SandboxPolicy,
}

pub fn run(args: Args) -> Result<Exit> {
    let host = Host::new(SandboxPolicy::Auto)?;
    let checks = host.checks();
    let mut page: String = checks.iter().map(|it| describe(it, None)).collect();
    let built = build_and_run(&host, &[]);
    page += &describe_trial(COMPILER, &built);
    if built.is_ok() {
        page += &describe_trial(
            SANITIZERS,
            &build_and_run(&host, &["-fsanitize=address,undefined"]),
        );
    }
    let contained = host.shortfalls().is_empty();
    page += match contained {
        true => "\nThe whole sandbox is available.\n",
        false => {
            "\nPart of the sandbox is missing. Reports will say so, and --sandbox require exits 3.\n"
        }
    };
    output::print(page)?;
    let suffices = contained || args.sandbox == SandboxPolicy::Auto;
    Ok(if suffices { Exit::Passed } else { Exit::Fault })
}

/// Takes a small program all the way that a submission goes.
fn build_and_run(host: &Host, flags: &[&str]) -> Result<()> {
    let folder = host.work_folder()?;
    std::fs::write(folder.path().join("trial.cpp"), TRIAL).or_machine("write a trial program")?;
    let mut compiler = compiler_command()?;
    let args = [flags, &["trial.cpp", "-o", "trial"]].concat();
    compiler.args.extend(args.iter().map(Into::into));
    let built = host.run_tool(&Tool {
        program: compiler,
        folder: folder.path().into(),
    })?;
    if built.ending != Ending::Exited(0) {
        return Err(failure("the trial did not build", &built.output));
    }
    let program = Program {
        executable: folder.path().join("trial"),
        ..Program::default()
    };
    let launcher = host.launcher(&program, &Limits::default())?;
    let (_, reply) = launcher.start(&Launch {
        draws: vec![DRAW],
        ..Launch::default()
    })?;
    match reply.ending.is_none() && reply.output == DRAW.to_string().as_bytes() {
        true => Ok(()),
        false => Err(failure("the trial did not run as it should", &reply.output)),
    }
}

fn failure(what: &str, output: &[u8]) -> Error {
    let output = String::from_utf8_lossy(output);
    Error::Machine(format!(
        "{what}: {:?}",
        output.lines().next().unwrap_or_default()
    ))
}

fn describe_trial(check: Check, outcome: &Result<()>) -> String {
    let present = outcome.is_ok();
    describe(&Check { present, ..check }, outcome.as_ref().err())
}

fn describe(check: &Check, cause: Option<&Error>) -> String {
    let word = if check.present { "ok" } else { "missing" };
    let mut text = format!("{word:<9}{:<22}{}\n", check.name, check.purpose);
    if !check.present {
        let cause = cause.map(|cause| format!("({cause})"));
        for detail in cause
            .as_deref()
            .into_iter()
            .chain([check.loss, check.remedy])
        {
            text += &format!("{:9}{detail}\n", "");
        }
    }
    text
}
