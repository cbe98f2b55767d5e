//! The zip of reports to hand back.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::class::out::{self, student_folder};
use crate::class::results::Results;
use crate::class::roster::{Platform, Student};
use crate::class::state::Class;
use crate::error::{Context, Result};
use crate::grade::Report;
use crate::suite;

/// The report as its student gets it: under their name, with commands that work on their machine.
pub fn as_handed_back(mut report: Report, student: &Student) -> Report {
    report.submission = student.label();
    let built_in = format!("--suite {} --case ", report.suite);
    for finding in report.items.iter_mut().flat_map(|item| &mut item.findings) {
        let Some((_, case)) = finding.replay.split_once(" --case ") else {
            continue;
        };
        finding.replay = if suite::built_in_names().contains(&&*report.suite)
            && finding.replay.contains(&built_in)
        {
            format!("grader replay . {built_in}{case}")
        } else {
            // The paths in a student's kit.
            format!("grader replay submission --suite ./suite --case {case}")
        };
    }
    report
}

/// Each report goes under the name by which the platform finds its student. Those that
/// `is_packed` are taken from the last zip, which saves compressing them again.
pub fn archive(
    results: &Results,
    root: &Path,
    is_packed: impl Fn(&Student) -> bool,
) -> Result<Vec<u8>> {
    let last = std::fs::read(root.join(out::FEEDBACK)).unwrap_or_default();
    let mut last = ZipArchive::new(Cursor::new(last)).ok();
    let mut pack = || -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (student, _) in results.graded() {
            let name = name_of(student);
            let last = last.as_mut().filter(|_| is_packed(student));
            if let Some(file) = last.and_then(|last| last.by_name(&name).ok()) {
                zip.raw_copy_file(file)?;
                continue;
            }
            let read = |name| std::fs::read(root.join(student_folder(&student.key)).join(name));
            let alone = match name.rsplit('.').next() {
                Some("zip") => zip_of(&name, &zip_of("report.html", &read("report.html")?)?),
                Some("txt") => zip_of(&name, &read("report.txt")?),
                _ => zip_of(&name, &read("report.html")?),
            };
            // Copied like the others, so that the zip's bytes do not depend on which were packed before.
            zip.raw_copy_file(ZipArchive::new(Cursor::new(alone?))?.by_index(0)?)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    pack().or_machine("pack the feedback")
}

fn name_of(student: &Student) -> String {
    (student.feedback.clone()).unwrap_or_else(|| format!("{}.html", student.key))
}

fn zip_of(name: &str, contents: &[u8]) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // These options have a fixed date, so the same reports give the same zip.
    zip.start_file(name, SimpleFileOptions::DEFAULT)?;
    zip.write_all(contents)?;
    Ok(zip.finish()?.into_inner())
}

/// What Canvas will not take back.
pub fn warnings(class: &Class) -> Vec<String> {
    if class.is_anonymous() {
        return vec![
            "The assignment is anonymous, and Canvas imports no grades for it. Enter them in SpeedGrader, or post the assignment and download it again.".into(),
        ];
    }
    let unfit = (class.students())
        .filter(|student| class.platform == Platform::Canvas && student.feedback.is_none());
    let warning = |student: &Student| {
        format!(
            "Canvas names feedback after an uploaded file, and {} uploaded no zip, page or source file. Attach `{}` from feedback.zip to a comment by hand.",
            student.label(),
            name_of(student)
        )
    };
    unfit.map(warning).collect()
}
