//! Stored results and marks -> every file that people read.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::changes::History;
use super::gradebook::Gradebook;
use super::out::{self, Out, student_folder};
use super::results::{Graded, Results};
use super::roster::Student;
use super::state::{self, Class, Record};
use super::summary::Summary;
use super::{feedback, marks, pages, tables};
use crate::error::{Exit, Result};
use crate::report::{self, Look};

const STUDENT_FILES: [&str; 4] = ["report.json", "report.html", "report.txt", "review.html"];

/// `given` are the files that the command reads, which stay where they are.
pub fn publish(
    class: &Class,
    gradebook: Option<&Gradebook>,
    given: &[&PathBuf],
    out: &Out,
) -> Result<Exit> {
    let mut history = History::load(out.root())?;
    let results = Results::gather(class, out.root(), &mut history)?;
    write_students(&results, out)?;
    out.write(out::GRADES, tables::grades(&results))?;

    let is_given = |name: &str| {
        given
            .iter()
            .any(|path| out::is_within(path, &out.root().join(name)))
    };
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
    warnings.extend(feedback::warnings(class));
    let review_sheet = write_review_sheet(&results, out, is_given)?;
    out.write(
        out::INDEX,
        pages::index(&results, &warnings, review_sheet.as_deref()),
    )?;

    let (changes, moved) = history.advance(&results);
    out.write(out::CHANGES, changes)?;
    history.save(out.root())?;
    let summary = Summary {
        results: &results,
        root: out.root(),
        warnings,
        review_sheet,
        gradebook: filled.map(|filled| filled.summary),
        moved,
    };
    summary.print()
}

/// Rewrites only the students whose pages would differ, and the zip only if there are any.
fn write_students(results: &Results, out: &Out) -> Result<()> {
    const DIGESTS: &str = "pages";
    let root = out.root();
    let written: BTreeMap<String, String> = state::load_or_redo(root, DIGESTS)?.unwrap_or_default();
    let is_written = |(student, graded): &(&Student, &Graded)| {
        let folder = root.join(student_folder(&student.key));
        written.get(&student.key) == Some(&graded.digest)
            && STUDENT_FILES.iter().all(|name| folder.join(name).is_file())
    };
    let outdated: Vec<_> = results
        .graded()
        .filter(|graded| !is_written(graded))
        .collect();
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
    for (student, graded) in outdated {
        let mut full = Record::require(root, &student.key)?.report;
        marks::apply(&graded.decisions, &mut full);
        let source = root.join(out::source_folder(&student.key));
        let review = pages::review(student, graded, &full, &source)?;
        let contents = [
            report::json(&full),
            report::html(&full),
            report::terminal(&full, Look::PLAIN),
            review,
        ];
        for (name, contents) in STUDENT_FILES.iter().zip(contents) {
            out.write(
                &format!("{}/{name}", student_folder(&student.key)),
                contents,
            )?;
        }
    }
    out.write(out::FEEDBACK, feedback::archive(results, root)?)?;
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
