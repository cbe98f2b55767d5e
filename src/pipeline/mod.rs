//! Grades one submission: build it, judge every case, and score the evidence.

mod meter;
mod refereed;

use std::path::Path;
use std::time::Instant;

use crate::error::{Error, Result};
use crate::grade::{self, CaseResult, Evidence, Note, Provenance, Report, Scoring, Stats};
use crate::hints;
use crate::process::{Host, Launcher, Program};
use crate::referee::Contestant;
use crate::screen::printable;
use crate::shell;
use crate::submission::{self, Build, Submission};
use crate::suite::{self, Case, CaseKind, Hints, Level, Suite};
use crate::transcript;
use crate::workers::Workers;
use meter::{Meter, Metered};
pub use refereed::play_reference;

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub seed: u64,
    /// Overrides every case's own level.
    pub compare: Option<Level>,
    /// Judges this case alone.
    pub only_case: Option<String>,
    /// Scores a bare executable out of the whole rubric.
    pub require_source: bool,
    /// What follows `--suite` in a finding's replay command, with any `--cases`, quoted for a shell.
    pub suite_arguments: String,
    /// Who will read where the faults are. `None` skips the search.
    pub hints_for: Option<Reader>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Student,
    Marker,
}

impl Options {
    pub fn find_case<'a>(&self, suite: &'a Suite, name: &str) -> Result<&'a Case> {
        suite
            .cases
            .iter()
            .find(|case| case.name == name)
            .ok_or_else(|| {
                let visible = suite.cases.iter().filter(|case| !case.hidden);
                let names: Vec<_> = visible.map(|case| case.name.as_str()).collect();
                let advice = suite::did_you_mean(name, &names).unwrap_or_else(|| {
                    format!(
                        "`grader list --suite {}` shows them all",
                        self.suite_arguments
                    )
                });
                Error::Usage(format!("there is no case `{name}`; {advice}"))
            })
    }
}

pub struct Grader<'a> {
    pub host: &'a Host,
    pub suite: &'a Suite,
    pub options: &'a Options,
    pub workers: &'a Workers,
}

impl Grader<'_> {
    pub fn grade(&self, path: &Path) -> Result<Report> {
        // A wrong call is reported before the build, which can take seconds.
        self.cases()?;
        let started = Instant::now();
        let submission = submission::prepare(self.host, self.suite, path)?;
        let mut report = self.grade_prepared(&submission, &path.to_string_lossy())?;
        report.stats.seconds = seconds_since(started);
        Ok(report.for_student(self.suite.hints))
    }

    /// `name` is what the report and its replay commands call the submission.
    pub fn grade_prepared(&self, submission: &Submission, name: &str) -> Result<Report> {
        Ok(self.grade_with_evidence(submission, name)?.0)
    }

    pub fn grade_with_evidence(
        &self,
        submission: &Submission,
        name: &str,
    ) -> Result<(Report, Evidence)> {
        let (started, meter) = (Instant::now(), Meter::default());
        let gather = || self.gather_from_best(submission, &meter);
        let will_sanitize = self.suite.game.is_some() && self.options.only_case.is_none();
        let (mut evidence, other) = match will_sanitize {
            true => submission.sanitize_soon(self.host, gather)?,
            false => gather()?,
        };
        let submission = other.as_ref().unwrap_or(submission);
        if self.options.only_case.is_none() && submission.has_source() {
            submission.sanitize(self.host, self.suite, &mut evidence, self.workers)?;
        }
        let for_marker = self.options.hints_for == Some(Reader::Marker);
        let for_student = self.options.hints_for.is_some() && self.suite.hints != Hints::None;
        // One case alone is no grade to hold an edit to.
        if (for_marker || for_student) && self.options.only_case.is_none() {
            self.with_context(|context| hints::add(context, submission, &mut evidence, for_marker));
        }
        evidence.notes.extend(submission.notes.iter().cloned());
        let shortfalls = self.host.shortfalls();
        evidence.notes.extend(shortfalls.into_iter().map(Note::new));

        let facts = Report {
            submission: printable(name),
            provenance: Provenance {
                compiler: submission.compiler.clone(),
                submission_hash: submission.hash.clone(),
                ..Provenance::default()
            },
            stats: Stats {
                runs: meter.runs(),
                exchanges: meter.exchanges(),
                seconds: seconds_since(started),
            },
            ..Report::default()
        };
        Ok((self.score(&evidence, facts, name), evidence))
    }

    /// Lends what it takes to edit a program and judge it again.
    pub fn with_context<T>(&self, work: impl FnOnce(&hints::Context) -> T) -> T {
        let examine = |submission: &Submission, only_case: Option<&str>| {
            let options = &Options {
                only_case: only_case.map(str::to_owned),
                ..self.options.clone()
            };
            Grader { options, ..*self }.gather(submission, &Meter::default())
        };
        let is_verbatim =
            |case: &&Case| !matches!(case.kind, CaseKind::Source(_)) && !self.needs_referee(case);
        work(&hints::Context {
            judge: self.judge(),
            examine: &examine,
            verbatim: &Vec::from_iter(self.suite.cases.iter().filter(is_verbatim)),
        })
    }

    /// Runs nothing. `facts` is a report of the run that gave the evidence, whatever its points.
    pub fn score(&self, evidence: &Evidence, facts: Report, name: &str) -> Report {
        let scoring = Scoring {
            suite: self.suite,
            require_source: self.options.require_source,
            replay: &|case| self.replay_command(name, case),
        };
        Report {
            submission: facts.submission,
            seed: self.options.seed,
            provenance: Provenance {
                grader: env!("CARGO_PKG_VERSION").to_owned(),
                suite_hash: self.suite.hash.clone(),
                ..facts.provenance
            },
            stats: facts.stats,
            ..grade::score(&scoring, evidence)
        }
    }

    /// Every case's outcome and transcript, before scoring.
    pub fn examine(&self, submission: &Submission) -> Result<Evidence> {
        Ok(self.gather_from_best(submission, &Meter::default())?.0)
    }

    /// Where the likeliest program of a hand-in earns nothing, gives the first other one that does. So too
    /// where it should be a game and takes no input, as the `main` that tests a class does.
    fn gather_from_best(
        &self,
        submission: &Submission,
        meter: &Meter,
    ) -> Result<(Evidence, Option<Submission>)> {
        let evidence = self.gather(submission, meter)?;
        let played = |case: &&Case| !matches!(case.kind, CaseKind::Source(_));
        let played: Vec<&Case> = self.cases()?.into_iter().filter(played).collect();
        let earns = |evidence: &Evidence| {
            let mut passed = evidence.results.iter().filter(|result| result.passed > 0);
            passed.any(|result| played.iter().any(|case| case.name == result.case))
        };
        let is_deaf = || self.suite.game.is_some() && meter.exchanges() == 0;
        let lack = match earns(&evidence) {
            true => is_deaf().then_some("took no input"),
            false => (!played.is_empty()).then_some("earned nothing"),
        };
        if let Some(lack) = lack {
            for main in submission.other_programs(self.suite)? {
                if let Some(other) = submission.with_only(&main, lack, self.host, self.suite)? {
                    let second = self.gather(&other, meter)?;
                    if earns(&second) && !(earns(&evidence) && is_deaf()) {
                        return Ok((second, Some(other)));
                    }
                }
            }
        }
        Ok((evidence, None))
    }

    fn cases(&self) -> Result<Vec<&Case>> {
        if self.suite.game.is_none() && self.options.compare == Some(Level::Game) {
            let message =
                "--compare game needs a suite for one of the games; use answers, text or exact";
            return Err(Error::Usage(message.into()));
        }
        let Some(name) = &self.options.only_case else {
            return Ok(self.suite.cases.iter().collect());
        };
        Ok(vec![self.options.find_case(self.suite, name)?])
    }

    fn gather(&self, submission: &Submission, meter: &Meter) -> Result<Evidence> {
        let cases = self.cases()?;
        let (source, played): (Vec<&Case>, Vec<&Case>) =
            (cases.iter()).partition(|case| matches!(case.kind, CaseKind::Source(_)));
        // A driver has a build of its own, which may work where the program's does not.
        let has_drivers =
            self.suite.cases.iter().any(|case| !case.drivers.is_empty()) && submission.has_code();
        let (driven, played): (Vec<&Case>, Vec<&Case>) = played
            .iter()
            .partition(|case| has_drivers && !case.drivers.is_empty());
        let mut evidence = match &submission.build {
            Build::Failed(problem) if !has_drivers => {
                return Ok(Evidence::alike(&cases, CaseResult::fail, problem));
            }
            Build::Failed(problem) => Evidence::alike(&played, CaseResult::fail, problem),
            Build::Unsure(problem) => Evidence::alike(&played, CaseResult::review, problem),
            Build::Ready { program, harness } => {
                let (refereed, verbatim): (Vec<&Case>, Vec<&Case>) =
                    played.iter().partition(|case| self.needs_referee(case));
                let launch = |program: &Option<Program>| {
                    let metered = |program| self.launcher(program, meter);
                    program
                        .as_ref()
                        .filter(|_| !refereed.is_empty())
                        .map(metered)
                        .transpose()
                };
                let (program, harness) = (launch(program)?, launch(harness)?);
                let contestant = Contestant {
                    program: program.as_ref().map(|program| program as &dyn Launcher),
                    harness: harness.as_ref().map(|harness| harness as &dyn Launcher),
                    has_source: submission.has_source(),
                    setup: &self.suite.setup,
                };
                let mut evidence = self.referee(&refereed, contestant)?;
                evidence
                    .results
                    .extend(self.run_as_written(&verbatim, submission, meter)?);
                evidence
            }
        };
        evidence
            .results
            .extend(self.run_as_written(&driven, submission, meter)?);
        for problem in evidence
            .results
            .iter_mut()
            .flat_map(|result| &mut result.problems)
        {
            let own = problem
                .location
                .as_ref()
                .and_then(|place| submission.locate(place));
            problem.location = own.or(problem.location.take());
        }
        evidence.absorb(submission.check_source(self.suite, &source)?);
        Ok(evidence)
    }

    fn launcher<'a>(&'a self, program: &Program, meter: &'a Meter) -> Result<Metered<'a>> {
        Ok(meter.wrap(self.host.launcher(program, &self.suite.limits)?))
    }

    fn run_as_written<'a>(
        &'a self,
        cases: &[&'a Case],
        submission: &Submission,
        meter: &'a Meter,
    ) -> Result<Vec<CaseResult>> {
        let wrap = &|launcher| Box::new(meter.wrap(launcher)) as _;
        self.judge().judge(cases, submission, wrap)
    }

    fn judge(&self) -> transcript::Judge<'_> {
        transcript::Judge {
            host: self.host,
            suite: self.suite,
            seed: self.options.seed,
            level: self.options.compare,
            workers: self.workers,
        }
    }

    fn needs_referee(&self, case: &Case) -> bool {
        let level = self.options.compare.or(case.compare).unwrap_or(Level::Game);
        let is_verbatim = matches!(case.kind, CaseKind::Input(_)) && level != Level::Game;
        self.suite.game.is_some() && !is_verbatim && !case.is_beyond_referee()
    }

    fn referee(&self, cases: &[&Case], contestant: Contestant) -> Result<Evidence> {
        if cases.is_empty() {
            return Ok(Evidence::default());
        }
        let seed = self.options.seed;
        let mut evidence = refereed::judge(self.suite, cases, contestant, seed, self.workers)?;
        let record_live = |cases: &[&Case]| {
            let reference = transcript::Reference::open(self.host, self.suite)?;
            play_reference(self.suite, &reference, cases, seed, self.workers)
        };
        let (level, results) = (self.options.compare, &mut evidence.results);
        transcript::hold_to_reference(self.suite, seed, level, &record_live, results)?;
        Ok(evidence)
    }

    fn replay_command(&self, submission: &str, case: &str) -> String {
        let mut command = format!(
            "grader replay {} --suite {} --case {}",
            shell::quote(submission),
            self.options.suite_arguments,
            shell::quote(case)
        );
        if self.options.seed != 0 {
            command += &format!(" --seed {}", self.options.seed);
        }
        match self.options.compare {
            Some(Level::Exact) => command + " --compare exact",
            Some(Level::Text) => command + " --compare text",
            Some(Level::Answers) => command + " --compare answers",
            Some(Level::Game) => command + " --compare game",
            None => command,
        }
    }
}

fn seconds_since(start: Instant) -> f64 {
    start.elapsed().as_millis() as f64 / 1000.0
}
