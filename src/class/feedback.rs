//! The zip of reports to hand back.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::out::student_folder;
use super::results::Results;
use super::roster::{Platform, Student};
use super::state::Class;
use crate::error::{Context, Result};

/// Each report goes under the name by which the platform finds its student.
pub fn archive(results: &Results, root: &Path) -> Result<Vec<u8>> {
    let files = results.graded().map(|(student, _)| {
        let name = name_of(student);
        let read = |name| std::fs::read(root.join(student_folder(&student.key)).join(name));
        let contents = match name.rsplit('.').next() {
            Some("zip") => pack([Ok(("report.html".into(), read("report.html")?))].into_iter())?,
            Some("txt") => read("report.txt")?,
            _ => read("report.html")?,
        };
        Ok((name, contents))
    });
    pack(files).or_machine("pack the feedback")
}

fn name_of(student: &Student) -> String {
    (student.feedback.clone()).unwrap_or_else(|| format!("{}.html", student.key))
}

fn pack(files: impl Iterator<Item = ZipResult<(String, Vec<u8>)>>) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let (name, contents) = file?;
        // These options have a fixed date, so the same reports give the same zip.
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(&contents)?;
    }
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
