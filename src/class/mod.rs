//! Many submissions: a platform's download -> grades, reports and a gradebook.
//!
//! `export` reads the download, and `grading` (or `merge`, for shards) stores the machine's result
//! for each student. `publish` then lays people's marks over those and writes every file, and
//! `review` does so again for each mark that is made in a browser.

mod changes;
mod evidence;
mod export;
#[cfg(fuzzing)]
pub mod fuzzing;
mod gradebook;
mod grading;
mod groups;
mod late;
mod marks;
mod merge;
mod out;
mod pages;
mod publish;
mod results;
mod review;
mod roster;
mod shard;
mod sheet;
mod state;
mod stored_suite;
mod time;

use std::num::NonZeroUsize;
use std::path::PathBuf;

pub use review::{Review, review};
pub use roster::Platform;
pub use shard::Shard;
pub use state::GradebookOptions;

use crate::error::{Error, Exit, Result};
use crate::grade::rounded;
use crate::pipeline::Grader;
use crate::report::{inert, words};
use crate::words::counted;
use changes::History;
use export::Export;
use gradebook::Gradebook;
use marks::Kept;
use out::{Out, shown};
use publish::Occasion;
use results::Unmarked;
use state::{Class, Record};

/// Where the results go, and what people add to them.
pub struct Destination {
    pub out: PathBuf,
    pub marks: Vec<PathBuf>,
    pub gradebook: Option<GradebookOptions>,
}

/// What to grade.
pub struct Batch {
    pub download: PathBuf,
    /// Without one, the names in the download say which it is.
    pub platform: Option<Platform>,
    pub shard: Option<Shard>,
    /// How many students to grade at once. Without it, one for every core.
    pub jobs: Option<NonZeroUsize>,
}

/// Grades whatever in the download has no current result.
pub fn grade(grader: &Grader, batch: &Batch, destination: &Destination) -> Result<Exit> {
    let (download, students) = (
        &batch.download,
        destination.out.join(out::student_folder("")),
    );
    if out::is_within(&students, download) || out::is_within(download, &students) {
        return Err(Error::Usage(format!(
            "the results would be written inside {}, and taken for submissions; give an --out beside it",
            shown(download)
        )));
    }
    let export = Export::read(download, batch.platform)?;
    let class = grading::describe(grader, &export, batch.shard);
    destination.fill(class, |class, out| {
        stored_suite::save(grader.suite, out.root())?;
        grading::grade_all(grader, &export, batch.jobs, class, out)
    })
}

/// Puts the shards of a class together, as if one run had graded it.
pub fn merge(folders: &[PathBuf], destination: &Destination) -> Result<Exit> {
    let shards = merge::Shards::read(folders, &destination.out)?;
    destination.fill(shards.whole(), |class, out| shards.copy_into(class, out))
}

impl Destination {
    /// People's files are read first, so that a mistake in one shows before the long wait.
    fn fill(
        &self,
        mut class: Class,
        store_results: impl FnOnce(&mut Class, &Out) -> Result<()>,
    ) -> Result<Exit> {
        let attach = |options| Gradebook::attach(options, &mut class);
        let gradebook = self.gradebook.as_ref().map(attach).transpose()?;
        if !self.marks.is_empty() {
            let mut files = self.marks.clone();
            files.retain(|path| !out::is_within(path, &self.out.join(out::MARKS)));
            class.marks = marks::read(&files, &class)?;
        }
        let kept = Kept::open(&self.out, &class)?.marks();
        let mut names = vec![out::GRADES, out::CHANGES, out::FEEDBACK, out::INDEX];
        names.extend(gradebook.as_ref().map(|_| out::GRADEBOOK));
        let out = Out::open(&self.out, &names)?;
        let root = out.root();
        let history = History::start(&out)?;
        let mut left_out = Vec::new();
        if let Some(earlier) = Class::load(root)? {
            clear_departed(&earlier, &class, &out)?;
            let last = history.marks.as_ref().unwrap_or(&earlier.marks);
            left_out = marks::left_out(last, &[&kept[..], &class.marks].concat());
        }
        Gradebook::store(gradebook.as_ref(), root)?;
        class.save(root)?;
        store_results(&mut class, &out)?;
        class.is_finished = true;
        class.save(root)?;

        let (unmarked, mut history) = (Unmarked::load(class, root)?, history);
        // Read again, for the marks that were made while the class was being graded.
        let mut results =
            publish::settle(&unmarked, &Kept::open(root, &unmarked.class)?, &mut history)?;
        results.problems.extend(left_out);
        let sheet = self.gradebook.as_ref().map(|options| &options.path);
        let given: Vec<_> = self.marks.iter().chain(sheet).collect();
        let summary = publish::publish(
            &results,
            history,
            gradebook.as_ref(),
            Occasion::Run(&given),
            &out,
        )?;
        out.close()?;
        summary.print(&results, &self.out)
    }
}

fn clear_departed(earlier: &Class, class: &Class, out: &Out) -> Result<()> {
    if class.shard.is_some() && class.shard != earlier.shard {
        let held = earlier
            .shard
            .map_or("the whole class".into(), |shard| format!("shard {shard}"));
        let root = shown(out.root());
        return Err(Error::Usage(format!(
            "{root} holds {held}; give each shard its own --out"
        )));
    }
    for student in earlier.students() {
        if class.students().all(|current| current.key != student.key) {
            forget(out, &student.key)?;
        }
    }
    Ok(())
}

/// The record goes first, since it vouches for the rest.
fn forget(out: &Out, key: &str) -> Result<()> {
    Record::remove(out.root(), key)?;
    out.remove(&out::student_folder(key))
}

/// Writes a line to standard error, which may be closed.
fn say(line: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{}", inert(&words::one_line(line)));
}

fn warn(line: &str) {
    say(&format!("warning: {line}"));
}
