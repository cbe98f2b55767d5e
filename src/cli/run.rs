//! `grader run`.

use std::fs::OpenOptions;
use std::io::{IsTerminal, Write, stderr};
use std::path::{Component, Path, PathBuf};

use super::shared::{GradingArgs, HintArgs};
use super::watch::{self, Watch};
use crate::error::{Context, Exit, Result};
use crate::grade::Report;
use crate::output;
use crate::pipeline::{Grader, Options, Reader};
use crate::process::Host;
use crate::report::{self, Format, Look, words};
use crate::suite::{self, Suite};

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
    #[command(flatten)]
    hints: HintArgs,
    /// Grade again whenever the submission or the suite is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or("give a number from 0 to 100")
}

pub fn run(args: Args) -> Result<Exit> {
    let suite = args.grading.suite.load()?;
    if let Some(path) = &args.output {
        output::check_not_among(path, &args.inputs(&suite))?;
        output::check_writable(path)?;
    }
    let host = args.grading.machine.host()?;
    if args.watch {
        keep_grading(&args, &host, &suite)
    } else {
        args.deliver(&args.grade(&host, &suite)?)
    }
}

fn keep_grading(args: &Args, host: &Host, suite: &Suite) -> Result<Exit> {
    let mut watch = Watch::new(args.inputs(suite), args.output.as_deref());
    // A mistake in the call ends it at once. A later one is in a file that is being edited.
    let mut exit = args.deliver(&args.grade(host, suite)?)?;
    while watch.wait_for_change() {
        let suite = args.grading.suite.load();
        let report = suite.and_then(|suite| args.grade(host, &suite));
        watch::clear_screen()?;
        let delivered = report.and_then(|report| args.deliver(&report));
        exit = delivered.unwrap_or_else(|error| {
            super::complain(&error);
            error.exit()
        });
    }
    Ok(exit)
}

impl Args {
    /// The files and folders that a grade is made from.
    fn inputs(&self, suite: &Suite) -> Vec<PathBuf> {
        let mut inputs = vec![self.submission.clone()];
        inputs.extend(suite.files.iter().chain(&suite.reference).cloned());
        // Its folder too, for snapshots, data and case files that are yet to be written.
        if !suite::built_in_names().contains(&self.grading.suite.suite.as_str()) {
            inputs.push(self.grading.suite.suite.clone().into());
        }
        inputs
    }

    fn deliver(&self, report: &Report) -> Result<Exit> {
        let exit = report.exit(self.min_score);
        let named = self.output.as_deref().and_then(Format::for_file);
        let format = self.format.or(named).unwrap_or(Format::Terminal);
        let text = self.render(report, format)?;
        if format == Format::Github {
            append_to_runner_file("GITHUB_STEP_SUMMARY", &report::step_summary(report))?;
            append_to_runner_file("GITHUB_OUTPUT", &report::step_outputs(report, exit))?;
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

    fn grade(&self, host: &Host, suite: &Suite) -> Result<Report> {
        let options = Options {
            only_case: self.case.clone(),
            require_source: self.require_source,
            hints_for: self.hints.wanted_for(Reader::Student),
            ..self.grading.options()
        };
        let grader = Grader {
            host,
            suite,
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
