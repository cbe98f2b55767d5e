//! The zip of reports to hand back.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::out::student_folder;
use super::results::Results;
use crate::error::{Context, Result};

/// Each report goes under the name by which the platform finds its student.
pub fn archive(results: &Results, root: &Path) -> Result<Vec<u8>> {
    let pack = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (student, _) in results.graded() {
            let name = student
                .feedback
                .clone()
                .unwrap_or(format!("{}.html", student.key));
            // These options have a fixed date, so the same reports give the same zip.
            zip.start_file(name, SimpleFileOptions::DEFAULT)?;
            let report = root.join(student_folder(&student.key)).join("report.html");
            zip.write_all(&std::fs::read(report)?)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    pack().or_machine("pack the feedback")
}
