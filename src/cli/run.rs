//! `grader run`.

use std::fs::OpenOptions;
use std::io::{IsTerminal, Write, stderr};
use std::path::{Component, Path, PathBuf};

use super::shared::GradingArgs;
use crate::error::{Context, Error, Exit, Result};
use crate::grade::Report;
use crate::output;
use crate::pipeline::{Grader, Options};
use crate::report::{self, Format, Look, words};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// An executable, a source file, a folder or a zip
    submission: PathBuf,
    #[command(flatten)]
    grading: GradingArgs,
    /// The kind of report [default: what --output's name ends in, or terminal]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the report to this file, not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Judge this case alone
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Exit 0 if the score reaches this percentage of the maximum
    #[arg(long, value_name = "PERCENT", value_parser = percentage, allow_negative_numbers = true)]
    min_score: Option<f64>,
    /// Score a bare executable out of the whole rubric
    #[arg(long)]
    require_source: bool,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or("give a number from 0 to 100")
}

pub fn run(args: Args) -> Result<Exit> {
    args.check_output()?;
    args.grade_and_report()
}

impl Args {
    fn check_output(&self) -> Result<()> {
        let Some(path) = &self.output else {
            return Ok(());
        };
        let mut inputs = self.grading.suite.cases.iter().chain([&self.submission]);
        if let Ok(target) = path.canonicalize()
            && inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target))
        {
            return Err(Error::Usage(format!(
                "--output would overwrite {}, which is being read",
                path.display()
            )));
        }
        output::check_writable(path)
    }

    fn grade_and_report(&self) -> Result<Exit> {
        let report = self.grade()?;
        let exit = report.exit(self.min_score);
        let named = self.output.as_deref().and_then(Format::for_file);
        let format = self.format.or(named).unwrap_or(Format::Terminal);
        let text = self.render(&report, format)?;
        if format == Format::Github {
            append_to_runner_file("GITHUB_STEP_SUMMARY", &report::step_summary(&report))?;
            append_to_runner_file("GITHUB_OUTPUT", &report::step_outputs(&report, exit))?;
        }
        match &self.output {
            None => output::print(text)?,
            Some(path) => {
                output::write(path, text)?;
                if stderr().is_terminal() {
                    let score = words::out_of(report.score, report.max);
                    let path = words::one_line(&path.to_string_lossy());
                    anstream::eprintln!("Earned {score}. The report is in {path}");
                }
            }
        }
        Ok(exit)
    }

    fn grade(&self) -> Result<Report> {
        let suite = self.grading.suite.load()?;
        let options = Options {
            only_case: self.case.clone(),
            require_source: self.require_source,
            ..self.grading.options()
        };
        let grader = Grader {
            host: &self.grading.machine.host()?,
            suite: &suite,
            options: &options,
            workers: &self.grading.machine.workers()?.with_progress("games"),
        };
        grader.grade(&self.submission)
    }

    fn render(&self, report: &Report, format: Format) -> Result<String> {
        let look = match self.output {
            Some(_) => Look::PLAIN,
            None => Look::of_stdout(),
        };
        Ok(match format {
            Format::Terminal => report::terminal(report, look),
            Format::Json => report::json(report),
            Format::Html => report::html(report),
            Format::Junit => report::junit(report)?,
            Format::Gradescope => report::gradescope(report),
            Format::Github => {
                let sources = source_folder(&self.submission);
                report::terminal(report, look) + &report::annotations(report, sources.as_deref())
            }
        })
    }
}

/// Where the submission's files are, from the repository's root. A zip's files are nowhere in it.
fn source_folder(submission: &Path) -> Option<PathBuf> {
    let is_zip = |ending: &std::ffi::OsStr| ending.eq_ignore_ascii_case("zip");
    let folder = if submission.is_dir() {
        submission
    } else if submission.extension().is_some_and(is_zip) {
        return None;
    } else {
        submission.parent()?
    };
    let parts = folder.components();
    Some(parts.filter(|part| *part != Component::CurDir).collect())
}

/// Adds to the file that the Actions runner names in `variable`. Elsewhere there is none.
fn append_to_runner_file(variable: &str, text: &str) -> Result<()> {
    let Some(path) = std::env::var_os(variable).filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let file = OpenOptions::new().append(true).create(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .or_machine(format_args!("write to ${variable}"))
}
