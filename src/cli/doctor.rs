//! `grader doctor`.

use std::process::Command;

use crate::error::{Context, Error, Exit, Result};
use crate::output;
use crate::process::{Check, Host, Launch, Limits, SandboxPolicy};
use crate::submission::sanitized_file;

/// The C library's own `rand()` starts with that number.
const TRIAL: &str = r#"#include <cstdlib>
#include <iostream>
#include <vector>
int main() {
    std::vector<int> numbers(1);
    std::cin >> numbers[0];
    std::cout << "Twice that is " << 2 * numbers[0] << std::endl;
    std::cout << (std::rand() == 1804289383 ? "unseeded" : "steered") << std::endl;
    if (numbers[0] == 0) return numbers.data()[1];
}
"#;
const SUITE: &str = "name: trial
rubric: [{ id: works, points: 1 }]
cases:
  - { name: doubles, item: works, steps: [{ send: '21', says: Twice that is 42 }] }
  - { name: draws, item: works, steps: [{ send: '1', says: steered }] }
";

const COMPILER: Check = Check {
    name: "C++ compiler",
    present: false,
    protects: false,
    purpose: "builds a known program, which earns full marks",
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
    let built = grade_trial(&host);
    page += &describe_trial(COMPILER, &built);
    if built.is_ok() {
        page += &describe_trial(SANITIZERS, &sanitize_trial(&host));
    }
    let contained = host.shortfalls().is_empty();
    page += match contained {
        true => "\nThe whole sandbox is available.\n",
        false => {
            "\nPart of the sandbox is missing. Reports will say so, and --sandbox require exits 3.\n"
        }
    };
    if built.is_err() {
        page += "C and C++ source cannot be graded here.\n";
    }
    output::print(page)?;
    let suffices = contained || args.sandbox == SandboxPolicy::Auto;
    Ok(if suffices { Exit::Passed } else { Exit::Fault })
}

/// Grades a correct program with the very command that a user would give.
fn grade_trial(host: &Host) -> Result<()> {
    let folder = trial_folder(host)?;
    let mut grader = Command::new(std::env::current_exe().or_machine("find the grader")?);
    grader
        .arg("run")
        .arg(folder.path().join("trial.cpp"))
        .arg("--suite")
        .arg(folder.path().join("suite"));
    // What was built before says nothing about the compiler now.
    grader
        .env("XDG_CACHE_HOME", folder.path())
        .arg("--format=json");
    let graded = grader.output().or_machine("start the grader")?;
    let report: serde_json::Value = serde_json::from_slice(&graded.stdout).unwrap_or_default();
    match report["items"][0]["findings"][0]["message"].as_str() {
        _ if graded.status.success() => Ok(()),
        Some(finding) => Err(failure("a correct program lost points", finding.as_bytes())),
        None => Err(failure("a correct program was not graded", &graded.stderr)),
    }
}

/// Has the same program read past an array, which a sanitizer must see.
fn sanitize_trial(host: &Host) -> Result<()> {
    let folder = trial_folder(host)?;
    let program = sanitized_file(host, folder.path(), "trial.cpp")?;
    let launcher = host.launcher(&program, &Limits::default())?;
    let (mut session, first) = launcher.start(&Launch::default())?;
    let output = [first.output, session.send("0", &[])?.output].concat();
    match String::from_utf8_lossy(&output).contains("heap-buffer-overflow") {
        true => Ok(()),
        false => Err(failure("a memory error went unseen", &output)),
    }
}

fn trial_folder(host: &Host) -> Result<tempfile::TempDir> {
    let folder = host.work_folder()?;
    std::fs::create_dir(folder.path().join("suite"))
        .and_then(|()| std::fs::write(folder.path().join("suite/suite.yaml"), SUITE))
        .and_then(|()| std::fs::write(folder.path().join("trial.cpp"), TRIAL))
        .or_machine("write a trial program")?;
    Ok(folder)
}

fn failure(what: &str, output: &[u8]) -> Error {
    let output = String::from_utf8_lossy(output);
    let line = output.lines().next().unwrap_or_default();
    Error::Machine(format!("{what}: {:?}", line.trim_start_matches("error: ")))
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
