//! The program that students are compared with, and what it does in each case.

use super::Run;
use super::compare::{Standard, breakdown};
use super::run::Script;
use super::store::has_snapshot;
use crate::error::{Context, Error, Result};
use crate::grade::{CaseResult, Problem};
use crate::process::{Host, Launcher, Program};
use crate::screen::printable;
use crate::submission::{self, Build, Submission};
use crate::suite::{Case, CaseKind, Game, Level, Suite};
use crate::workers::Workers;

/// How often the reference is run again, to see that it repeats itself.
const REPEATS: usize = 2;

/// Has the referee play cases on the reference.
pub type Referee<'a> = &'a dyn Fn(&[&Case]) -> Result<Vec<CaseResult>>;

pub struct Reference<'a> {
    host: &'a Host,
    suite: &'a Suite,
    pub submission: Submission,
}

/// The reference's run of one case.
pub struct Recording<'a> {
    pub case: &'a Case,
    pub(super) run: Run,
    /// Its runs differed, though only in ways that the case forgives.
    pub(super) varies: bool,
    /// Why the run is no standard for students. Completes "the reference ...".
    flaw: Option<String>,
}

impl<'a> Reference<'a> {
    /// The suite's own solution, built like a submission, or else the game in this binary.
    pub fn open(host: &'a Host, suite: &'a Suite) -> Result<Self> {
        let submission = match (&suite.reference, &suite.game) {
            (Some(path), _) => submission::prepare(host, suite, path)?,
            (None, Some(game)) => Submission::of_program(reference_program(game)?),
            (None, None) => return Err(Error::Usage("the suite has no `reference:`".into())),
        };
        Ok(Self {
            host,
            suite,
            submission,
        })
    }

    pub fn launcher(&self) -> Result<Box<dyn Launcher + 'a>> {
        match &self.submission.build {
            Build::Ready { program, harness } => match program.as_ref().or(harness.as_ref()) {
                Some(program) => self.host.launcher(program, &self.suite.limits),
                None => Err(Error::Usage("the reference has no `main`".into())),
            },
            Build::Failed(problem) | Build::Unsure(problem) => {
                let Problem {
                    message, actual, ..
                } = problem;
                let details = actual.as_deref().unwrap_or_default();
                let why = format!("the reference cannot be built: {message}\n{details}");
                Err(Error::Usage(printable(why.trim_end())))
            }
        }
    }

    /// Runs every case that has a snapshot, with the default seed.
    pub fn record(&self, workers: &Workers, referee: Referee) -> Result<Vec<Recording<'a>>> {
        let cases = self.suite.cases.iter().filter(|case| has_snapshot(case));
        let (verbatim, refereed): (Vec<&Case>, Vec<&Case>) = cases
            .partition(|case| self.suite.game.is_none() || matches!(case.kind, CaseKind::Input(_)));
        let mut recordings = refereed_recordings(&refereed, referee)?;
        for _ in 0..REPEATS {
            let again = refereed_recordings(&refereed, referee)?;
            for (recording, again) in recordings.iter_mut().zip(again) {
                recording.compare_with_repeat(&again.run);
            }
        }
        recordings.extend(self.record_verbatim(&verbatim, 0, workers)?);
        Ok(recordings)
    }

    pub(super) fn record_verbatim<'c>(
        &self,
        cases: &[&'c Case],
        seed: u64,
        workers: &Workers,
    ) -> Result<Vec<Recording<'c>>> {
        let program = self.launcher()?;
        workers.map(cases, |case| {
            let script = Script::new(case, seed);
            let mut recording = Recording::new(case, script.perform(&*program)?.run());
            let mut files = script.expect_files.iter();
            if let Some(name) = files.find(|name| recording.run.file(name).is_none()) {
                (recording.flaw).get_or_insert(format!("does not write the file {name}"));
            }
            for _ in 0..REPEATS {
                if recording.flaw.is_none() {
                    recording.compare_with_repeat(&script.perform(&*program)?.run());
                }
            }
            Ok(recording)
        })
    }
}

pub(super) fn refereed_recordings<'a>(
    cases: &[&'a Case],
    referee: Referee,
) -> Result<Vec<Recording<'a>>> {
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let results = referee(cases)?;
    let recording = |&case: &&'a Case| {
        let result = results.iter().find(|result| result.case == case.name);
        match result.and_then(|result| result.transcript.clone()) {
            Some(transcript) => Recording::new(case, transcript.into()),
            None => Recording {
                flaw: Some("could not be played".into()),
                ..Recording::new(case, Run::default())
            },
        }
    };
    Ok(cases.iter().map(recording).collect())
}

impl<'a> Recording<'a> {
    fn new(case: &'a Case, run: Run) -> Self {
        let ending = breakdown(&run.transcript).and(run.transcript.ending);
        Self {
            case,
            run,
            varies: false,
            flaw: ending.map(|ending| ending.describe()),
        }
    }

    /// What makes this run unfit to hold students to.
    pub fn fault(&self) -> Option<String> {
        let (case, flaw) = (&self.case.name, self.flaw.as_ref()?);
        Some(printable(&format!(
            "in case `{case}`, the reference {flaw}"
        )))
    }

    /// A sign that the case does not test what its author meant it to.
    pub fn warning(&self) -> Option<String> {
        let Run { transcript, files } = &self.run;
        let is_silent = (transcript.exchanges.iter()).all(|exchange| exchange.output.is_empty());
        let warning = format!(
            "in case `{}`, the reference prints nothing and waits for more input; \
             does the case need `eof: true`?",
            printable(&self.case.name)
        );
        let is_idle = is_silent && files.is_empty() && transcript.ending.is_none();
        (is_idle && self.flaw.is_none()).then_some(warning)
    }

    /// How `other` differs from this run, in anything that the case does not forgive.
    pub(super) fn difference(&self, other: &Run, level: Level) -> Option<String> {
        let standard = Standard::new(self.case, level).with_any_exit_code();
        let problem = standard
            .problem(&self.run, other)
            .map(|problem| problem.message);
        let ends_alike = self.run.transcript.ending == other.transcript.ending;
        problem.or_else(|| (!ends_alike).then(|| "The exit code is another.".to_owned()))
    }

    pub(super) fn level(&self) -> Level {
        self.case.compare.unwrap_or(Level::Text)
    }

    fn compare_with_repeat(&mut self, again: &Run) {
        let Some(exactly) = self.difference(again, Level::Exact) else {
            return;
        };
        self.varies = true;
        let difference = match forgives_variation(self.case) {
            true => self.difference(again, self.level()),
            false => Some(exactly),
        };
        if let Some(difference) = difference {
            self.flaw.get_or_insert(format!(
                "does not repeat itself. {difference} Use rand(), which the grader seeds, \
                 or list what varies under `ignore:`"
            ));
        }
    }
}

/// Whether the case has an `ignore:` or a `tolerance:`.
pub(super) fn forgives_variation(case: &Case) -> bool {
    matches!(&case.kind, CaseKind::Input(input) if input.tolerance.is_some() || !input.ignore.is_empty())
}

/// This binary, playing `game`. The rules go in flags, since a contained program cannot read a suite.
pub fn reference_program(game: &Game) -> Result<Program> {
    let mut args = vec!["play".to_owned()];
    match game {
        Game::ConnectN(rules) => {
            let allowed: Vec<_> = rules.n.iter().map(usize::to_string).collect();
            args.extend([
                "connectn".to_owned(),
                format!("--allowed-n={}", allowed.join(",")),
                format!("--extra-rows={}", rules.extra_rows),
                format!("--extra-columns={}", rules.extra_columns),
                format!("--human-piece={}", rules.human),
                format!("--computer-piece={}", rules.computer),
            ]);
        }
        Game::Othello(rules) => args.extend([
            "othello".to_owned(),
            format!("--size={}", rules.size),
            format!("--black-piece={}", rules.black),
            format!("--orange-piece={}", rules.orange),
        ]),
    }
    Ok(Program {
        executable: std::env::current_exe().or_machine("find the grader's own executable")?,
        args: args.into_iter().map(Into::into).collect(),
        ..Program::default()
    })
}
