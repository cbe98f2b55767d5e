//! The reference's runs of a case, and whether students can be held to them.

use super::Conduct;
use super::compare::{Standard, head};
use super::store::runs_reference;
use crate::process::Ending;
use crate::screen::printable;
use crate::suite::{Case, CaseKind, Level};

pub struct Recording<'a> {
    pub case: &'a Case,
    pub(super) runs: Vec<Conduct>,
    /// Its runs differed, though only in ways that the case forgives.
    pub(super) varies: bool,
    /// Why the run is no standard for students. Completes "the reference ...".
    flaw: Option<String>,
}

impl<'a> Recording<'a> {
    pub(super) fn new(case: &'a Case, runs: Vec<Conduct>) -> Self {
        let exit_code = match &case.kind {
            CaseKind::Input(input) => input.exit_code.map(Ending::Exited),
            _ => None,
        };
        // A case that names the exit code of an exception asks for it.
        let flaw = runs.iter().find_map(|run| {
            let breakdown = run
                .transcript
                .breakdown()
                .filter(|it| Some(it.ending) != exit_code)?;
            Some(match runs.len() {
                1 => breakdown.describe(),
                _ => format!(
                    "{}, for the input \"{}\"",
                    breakdown.describe(),
                    head(&run.lines().join("\", \""), 80)
                ),
            })
        });
        Self {
            case,
            runs,
            varies: false,
            flaw,
        }
    }

    /// Only the first flaw is kept.
    pub(super) fn reject(&mut self, flaw: String) {
        self.flaw.get_or_insert(flaw);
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
        let Conduct {
            transcript, files, ..
        } = self.runs.first().filter(|_| runs_reference(self.case))?;
        let is_silent = (transcript.exchanges.iter()).all(|exchange| exchange.output.is_empty());
        let warning = format!(
            "in case `{}`, the reference prints nothing and waits for more input; \
             does the case need `eof: true`?",
            printable(&self.case.name)
        );
        let is_idle = is_silent && files.is_empty() && transcript.ending.is_none();
        (is_idle && self.flaw.is_none()).then_some(warning)
    }

    /// How `others` differ from the first runs, in anything that the case does not forgive.
    pub(super) fn difference(&self, others: &[Conduct], level: Level) -> Option<String> {
        let standard = Standard::new(self.case, level).with_any_exit_code();
        self.runs.iter().zip(others).find_map(|(run, other)| {
            let problem = standard.problem(run, other).map(|problem| problem.message);
            let ends_alike = run.transcript.ending == other.transcript.ending;
            problem.or_else(|| (!ends_alike).then(|| "The exit code differs.".to_owned()))
        })
    }

    pub(super) fn level(&self) -> Level {
        self.case
            .compare
            .filter(|&level| level == Level::Exact)
            .unwrap_or(Level::Text)
    }

    pub(super) fn compare_with_repeat(&mut self, again: &[Conduct]) {
        let Some(exactly) = self.difference(again, Level::Exact) else {
            return;
        };
        self.varies = true;
        let difference = match forgives_variation(self.case) {
            true => self.difference(again, self.level()),
            false => Some(exactly),
        };
        if let Some(difference) = difference {
            self.reject(format!(
                "does not repeat itself. {difference} Use rand(), which the grader seeds, \
                 or list what varies under `ignore:`"
            ));
        }
    }
}

/// Whether the case has an `ignore:`, a `tolerance:` or the like.
pub(super) fn forgives_variation(case: &Case) -> bool {
    matches!(&case.kind, CaseKind::Input(input) if input.tolerance.is_some() || !input.ignore.is_empty())
        || case.manner.any_order
        || case.has_own_standard()
}
