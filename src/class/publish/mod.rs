//! Stored results and marks -> every file that people read.

mod feedback;
mod summary;
mod tables;

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::changes::History;
use super::gradebook::Gradebook;
use super::marks::{self, Kept};
use super::out::{self, Out, student_folder};
use super::results::{Graded, Results, Unmarked};
use super::roster::Student;
use super::state::{self, Record};
use super::{late, pages};
use crate::error::Result;
use crate::report::{self, Look};
pub use summary::Summary;

const STUDENT_FILES: [&str; 4] = ["report.json", "report.html", "report.txt", "review.html"];

pub enum Occasion<'a> {
    /// The end of a command, which read these files. They stay where they are.
    Run(&'a [&'a PathBuf]),
    /// A mark has changed since.
    Mark,
}

/// Lays `marks.csv` and the class's own marks over the machine's results.
pub fn settle(unmarked: &Unmarked, kept: &Kept, history: &mut History) -> Result<Results> {
    let marks = marks::in_force(&kept.marks(), &unmarked.class.marks);
    let mut results = unmarked.mark(marks, &mut history.marks_first_seen);
    results.problems.extend(kept.problems.clone());
    results.check_groups(&mut history.groups)?;
    Ok(results)
}

pub fn publish(
    results: &Results,
    mut history: History,
    gradebook: Option<&Gradebook>,
    occasion: Occasion,
    out: &Out,
) -> Result<Summary> {
    let class = &results.class;
    write_students(results, out)?;
    out.write(out::GRADES, tables::grades(results))?;
    let filled = gradebook.map(|gradebook| gradebook.fill(&results.outcomes, class.platform));
    match &filled {
        Some(filled) => out.write(out::GRADEBOOK, &filled.bytes)?,
        // One from an earlier run could be uploaded with grades that are out of date.
        None => out.remove(out::GRADEBOOK)?,
    }
    let mut warnings = results.problems.clone();
    warnings.extend(filled.iter().flat_map(|filled| filled.warnings.clone()));
    warnings.extend(class.left_out.iter().map(|name| {
        format!("`{name}` in the download is no student's submission, and was left out.")
    }));
    warnings.extend(late::warnings(class));
    warnings.extend(feedback::warnings(class));
    let (given, (changes, moved)) = match occasion {
        Occasion::Run(given) => (given, history.advance(results)),
        Occasion::Mark => (&[][..], history.extend(results)),
    };
    let is_given =
        |name: &str| (given.iter()).any(|path| out::is_within(path, &out.root().join(name)));
    let review_sheet = write_review_sheet(results, out, is_given)?;
    out.write(
        out::INDEX,
        pages::index(results, &warnings, review_sheet.as_deref()),
    )?;
    out.write(out::CHANGES, changes)?;
    history.marks = Some(results.marks.clone());
    history.save(out.root())?;
    Ok(Summary {
        warnings,
        review_sheet,
        gradebook: filled.map(|filled| filled.summary),
        moved,
    })
}

/// Rewrites only the students whose pages would differ, and the zip only if there are any.
fn write_students(results: &Results, out: &Out) -> Result<()> {
    const DIGESTS: &str = "pages";
    let root = out.root();
    let written: BTreeMap<String, String> = state::load_or_redo(root, DIGESTS)?.unwrap_or_default();
    let is_outdated = |(student, graded): &(&Student, &Graded)| {
        let folder = root.join(student_folder(&student.key));
        written.get(&student.key) != Some(&graded.digest)
            || !STUDENT_FILES.iter().all(|name| folder.join(name).is_file())
    };
    let outdated = results.graded().filter(is_outdated);
    let outdated: BTreeMap<_, _> = outdated.map(|graded| (&graded.0.key, graded)).collect();
    let digests: BTreeMap<_, _> = results
        .graded()
        .map(|(student, graded)| (&student.key, &graded.digest))
        .collect();
    if outdated.is_empty() && written.len() == digests.len() && root.join(out::FEEDBACK).is_file() {
        return Ok(());
    }
    // If the run is cut short from here on, the next one trusts none of the pages.
    state::remove(root, DIGESTS)?;
    for (student, _) in results.faults() {
        for name in STUDENT_FILES {
            out.remove(&format!("{}/{name}", student_folder(&student.key)))?;
        }
    }
    for (student, graded) in outdated.values() {
        let full = graded.marked(Record::require(root, &student.key)?.report);
        let source = root.join(out::source_folder(&student.key));
        let (json, review) = (
            report::json(&full),
            pages::review(student, graded, &full, &source)?,
        );
        let theirs = feedback::as_handed_back(full.for_student(results.class.hints), student);
        let contents = [
            json,
            report::html(&theirs),
            report::terminal(&theirs, Look::PLAIN),
            review,
        ];
        for (name, contents) in STUDENT_FILES.iter().zip(contents) {
            out.write(
                &format!("{}/{name}", student_folder(&student.key)),
                contents,
            )?;
        }
    }
    let is_own_zip = out.is_replaceable(out::FEEDBACK);
    let is_packed = |student: &Student| is_own_zip && !outdated.contains_key(&student.key);
    out.write(out::FEEDBACK, feedback::archive(results, root, is_packed)?)?;
    state::save(root, DIGESTS, &digests)
}

/// A marker may fill in the sheet where it lies. Then it is theirs, and the queue gets a new name.
fn write_review_sheet(
    results: &Results,
    out: &Out,
    is_given: impl Fn(&str) -> bool,
) -> Result<Option<String>> {
    let name_of = |number: usize| match number {
        1 => "review.csv".to_owned(),
        _ => format!("review-{number}.csv"),
    };
    let is_free = |name: &String| out.is_replaceable(name) && !is_given(name);
    let name = (1..)
        .map(name_of)
        .find(is_free)
        .expect("the numbers do not end");
    match tables::review(results) {
        Some(sheet) => out.write(&name, sheet).map(|()| Some(name)),
        None => out.remove(&name).map(|()| None),
    }
}
