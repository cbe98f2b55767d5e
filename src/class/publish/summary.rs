//! What the command says when it is done, and its exit code.

use std::path::Path;

use crate::class::out::{self, shown};
use crate::class::results::Results;
use crate::class::{counted, say, warn};
use crate::error::{Exit, Result};
use crate::report::{inert, words};
use crate::{output, shell};

pub struct Summary {
    pub warnings: Vec<String>,
    pub review_sheet: Option<String>,
    /// What was filled in.
    pub gradebook: Option<String>,
    pub moved: usize,
}

impl Summary {
    pub fn print(&self, results: &Results, root: &Path) -> Result<Exit> {
        self.warnings.iter().for_each(|warning| warn(warning));
        for (student, cause) in results.faults() {
            say(&format!(
                "error: {} was not graded: {cause}",
                student.label()
            ));
        }
        let (waiting, failed) = (results.queue().count(), results.faults().count());
        let path = |name: &str| shown(&root.join(name));
        let mut lines = vec![format!(
            "{}: {} with a final grade, {waiting} awaiting review, {failed} not graded.",
            counted(results.outcomes.len(), "student"),
            results.outcomes.len() - waiting - failed
        )];
        lines.push(format!("  Overview   {}", path(out::INDEX)));
        lines.push(format!("  Grades     {}", path(out::GRADES)));
        if self.moved > 0 {
            let moved = counted(self.moved, "grade");
            lines.push(format!(
                "  Changes    {} ({moved} moved)",
                path(out::CHANGES)
            ));
        }
        if let Some(filled) = &self.gradebook {
            lines.push(format!("  Upload     {} ({filled})", path(out::GRADEBOOK)));
        }
        lines.push(format!("  Hand back  {}", path(out::FEEDBACK)));
        if let Some(sheet) = self.review_sheet.as_ref().filter(|_| waiting > 0) {
            let sheet = path(sheet);
            lines.push(format!(
                "Mark them in a browser with: grader review {}",
                shell::quote(&shown(root))
            ));
            lines.push(format!(
                "Or fill in the points in {sheet}, and run this again, adding --marks {sheet}"
            ));
        }
        if failed > 0 {
            lines.push(
                "The grader or the machine failed on some. Run this again to retry them.".into(),
            );
        }
        let text: String = lines
            .iter()
            .map(|line| words::one_line(line) + "\n")
            .collect();
        output::print(inert(&text))?;
        Ok(match (failed, waiting) {
            (1.., _) => Exit::Fault,
            // A shard's reviews are settled once the shards are merged.
            (_, 1..) if results.class.shard.is_none() => Exit::Review,
            _ => Exit::Passed,
        })
    }
}
