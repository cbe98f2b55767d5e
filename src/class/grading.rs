//! Grades each student who has no current result, and stores it at once.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::evidence::Shelf;
use super::export::{Export, Handin, STAGED, Staged};
use super::out::{Out, source_folder};
use super::shard::Shard;
use super::state::{Class, Record, RubricItem, Setup};
use super::{counted, say};
use crate::error::{Error, Result};
use crate::grade::{Note, Problem};
use crate::pipeline::Grader;
use crate::report::words;
use crate::submission::{self, Build, Submission};
use crate::suite::{Case, CaseKind, Item};
use crate::workers::Workers;

pub fn describe(grader: &Grader, export: &Export, shard: Option<Shard>) -> Class {
    let Grader { suite, options, .. } = grader;
    let item = |item: &Item| RubricItem {
        id: item.id.clone(),
        title: item.title.clone(),
        points: item.points,
        extra: item.extra,
        manual: item.manual,
    };
    let is_opaque = |case: &&Case| case.hidden || matches!(case.kind, CaseKind::Input(_));
    let opaque_cases = suite.cases.iter().filter(is_opaque);
    Class {
        suite: words::one_line(&suite.name),
        rubric: suite.rubric.iter().map(item).collect(),
        opaque_cases: opaque_cases.map(|case| case.name.clone()).collect(),
        setup: Setup {
            suite_hash: suite.hash.clone(),
            seed: options.seed,
            compare: options.compare.map(|level| format!("{level:?}")),
            require_source: options.require_source,
            grader: env!("CARGO_PKG_VERSION").to_owned(),
            compiler: submission::toolchain(grader.host, suite),
            has_prices: suite.prices.is_some(),
            has_hints: options.hints_for.is_some(),
        },
        platform: export.platform,
        assignment: export.assignment.clone(),
        roster: export
            .handins
            .iter()
            .map(|handin| handin.student.clone())
            .collect(),
        left_out: export.left_out.clone(),
        shard,
        late: suite.late.clone(),
        hints: suite.hints,
        ..Class::default()
    }
}

/// A fault of the grader's or the machine's goes into `class.faults`, and stops nobody else.
/// A fault in the suite would meet everyone, and ends the run.
pub fn grade_all(
    grader: &Grader,
    export: &Export,
    jobs: Option<NonZeroUsize>,
    class: &mut Class,
    out: &Out,
) -> Result<()> {
    let job = Job {
        grader,
        export,
        setup: &class.setup,
        shelf: Shelf::new(out.root(), grader.suite, &class.setup)?,
        out,
    };
    let is_own = |(at, _): &(usize, _)| class.shard.is_none_or(|shard| shard.holds(*at));
    let own: Vec<(usize, &Handin)> = export.handins.iter().enumerate().filter(is_own).collect();
    let (mut pending, mut unchanged, mut scored) = (Vec::new(), 0, 0);
    for (_, handin) in &own {
        match job.reuse(handin)? {
            Reuse::Unchanged => unchanged += 1,
            Reuse::ScoredAgain => scored += 1,
            Reuse::Impossible => pending.push(*handin),
        }
    }
    let scored = (scored > 0).then(|| format!(", {scored} scored again"));
    say(&format!(
        "Read as {}: {}, {} to grade, {unchanged} unchanged{}.",
        export.platform.describe(),
        counted(own.len(), "student"),
        pending.len(),
        scored.unwrap_or_default()
    ));
    let done = AtomicUsize::new(0);
    let workers = Workers::new(jobs.or_else(two_for_each_core))?.with_progress("submissions");
    let faults = workers.map(&pending, |handin| {
        let (score, fault) = match catch_unwind(AssertUnwindSafe(|| job.grade(handin))) {
            Ok(Ok(score)) => (score, None),
            Ok(Err(Error::Machine(cause))) => ("not graded".into(), Some(words::one_line(&cause))),
            Ok(Err(error)) => return Err(error),
            Err(_) => ("not graded".into(), Some("the grader crashed".into())),
        };
        // A terminal has the bar.
        if !std::io::stderr().is_terminal() {
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            say(&format!(
                "[{done}/{}] {}: {score}",
                pending.len(),
                handin.student.label()
            ));
        }
        Ok(fault.map(|cause| (handin.student.key.clone(), cause)))
    })?;
    class.faults.extend(faults.into_iter().flatten());
    Ok(())
}

/// The grader and a student's program take turns, and a core would idle at each handover.
fn two_for_each_core() -> Option<NonZeroUsize> {
    NonZeroUsize::new(2 * std::thread::available_parallelism().ok()?.get())
}

/// What became of a student's stored result.
enum Reuse {
    Unchanged,
    ScoredAgain,
    Impossible,
}

struct Job<'a> {
    grader: &'a Grader<'a>,
    export: &'a Export,
    setup: &'a Setup,
    shelf: Shelf<'a>,
    out: &'a Out,
}

impl Job<'_> {
    fn reuse(&self, handin: &Handin) -> Result<Reuse> {
        let (root, key) = (self.out.root(), &handin.student.key);
        // What cannot be read is reported when it is graded.
        let (Some(mut record), Ok(stamp)) = (Record::load(root, key)?, self.export.stamp(handin))
        else {
            return Ok(Reuse::Impossible);
        };
        let lacks_source = record.source_hash.is_some() && !root.join(source_folder(key)).is_dir();
        let is_touched = record.stamp != stamp;
        if lacks_source
            || is_touched && self.export.content(handin).ok().as_ref() != Some(&record.content)
        {
            return Ok(Reuse::Impossible);
        }
        record.stamp = stamp;
        if record.setup == *self.setup {
            if is_touched {
                record.save(root, key)?;
            }
            return Ok(Reuse::Unchanged);
        }
        let Some(evidence) = self.shelf.load(key, &record)? else {
            return Ok(Reuse::Impossible);
        };
        let name = record.report.submission.clone();
        record.report = self.grader.score(&evidence, record.report, &name);
        record.setup = self.setup.clone();
        record.save(root, key)?;
        Ok(Reuse::ScoredAgain)
    }

    /// Gives the score, as text.
    fn grade(&self, handin: &Handin) -> Result<String> {
        let key = &handin.student.key;
        // Taken first, so that a file that changes meanwhile is graded again.
        let (stamp, content) = (self.export.stamp(handin)?, self.export.content(handin)?);
        let work = self.grader.host.work_folder()?;
        let mut submission = match self.export.stage(handin, work.path())? {
            Staged::Ready(path, notes) => {
                let mut submission = self.prepare(&path)?;
                submission.notes.extend(notes.into_iter().map(Note::new));
                submission
            }
            Staged::Unread(cause) => self.unread(cause)?,
        };
        let source_hash = submission.source_hash();
        let holds_no_code =
            source_hash.is_none() && !matches!(submission.build, Build::Ready { .. });
        // Otherwise all that holds no code would hash alike, and a mark could outlive its subject.
        if holds_no_code {
            submission.hash = content.clone();
        }
        // From the folder of results, the report's replay commands then work as they stand.
        let source = source_folder(key);
        let name = if source_hash.is_some() { &source } else { key };
        let (report, evidence) = self.grader.grade_with_evidence(&submission, name)?;
        let record = Record {
            stamp,
            content,
            setup: self.setup.clone(),
            source_hash,
            report,
        };
        Record::remove(self.out.root(), key)?;
        // The marker needs whatever the grader could not open.
        let unopened = Some(work.path().join(STAGED)).filter(|staged| {
            holds_no_code && matches!(submission.build, Build::Unsure(_)) && staged.is_dir()
        });
        match unopened.as_deref().or(submission.source_folder()) {
            Some(folder) => self.out.mirror(folder, &source)?,
            None => self.out.remove(&source)?,
        }
        self.shelf.save(key, &record, evidence)?;
        record.save(self.out.root(), key)?;
        Ok(words::out_of(record.report.score, record.report.max))
    }

    /// A file that `grader run` would turn down as a wrong call may still hold the student's work.
    fn prepare(&self, path: &Path) -> Result<Submission> {
        let Grader { host, suite, .. } = self.grader;
        let runnable = submission::prepare(host, suite, path).and_then(|submission| {
            if let Build::Ready {
                program: Some(program),
                ..
            } = &submission.build
                && !submission.has_source()
            {
                host.launcher(program, &suite.limits)?;
            }
            Ok(submission)
        });
        match (runnable, path.parent().filter(|_| path.is_file())) {
            (Err(Error::Usage(cause)), Some(folder)) => {
                let cause = cause.replace(&format!("{}/", folder.display()), "");
                self.unread(format!("The grader {cause}."))
            }
            (Err(Error::Usage(cause)), None) => Err(Error::Machine(cause)),
            (other, _) => other,
        }
    }

    fn unread(&self, cause: String) -> Result<Submission> {
        let Grader { host, suite, .. } = self.grader;
        let mut submission = submission::prepare(host, suite, host.work_folder()?.path())?;
        submission.build = Build::Unsure(Problem::new(cause));
        Ok(submission)
    }
}
