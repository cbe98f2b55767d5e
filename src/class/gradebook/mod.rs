//! Fills one column of the platform's own sheet.

mod column;
mod rows;
mod teams;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::out::{self, STATE, shown};
use super::results::Outcome;
use super::roster::{Platform, Student};
use super::sheet::{Row, Sheet, values};
use super::state::{Class, GradebookOptions};
use super::{counted, rounded};
use crate::error::{Error, Result};
use crate::output;
use column::Column;

const COPY: &str = "gradebook-sheet";

pub struct Gradebook {
    sheet: Sheet,
    column: Column,
    /// For each of the sheet's rows, the key of its student.
    owners: Vec<Option<String>>,
    is_of_teams: bool,
    scale: bool,
    warnings: Vec<String>,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub summary: String,
    pub warnings: Vec<String>,
}

impl Gradebook {
    /// Reads the sheet, and gives the class what it says of teams and times.
    pub fn attach(options: &GradebookOptions, class: &mut Class) -> Result<Self> {
        let gradebook = Self::read(&options.path, options, class)?;
        gradebook.add_times(&mut class.roster);
        class.is_of_teams = gradebook.is_of_teams;
        class.gradebook = Some(options.clone());
        Ok(gradebook)
    }

    /// Keeps a copy with the results, so that later marks reach `gradebook.csv`.
    pub fn store(gradebook: Option<&Self>, root: &Path) -> Result<()> {
        let path = root.join(STATE).join(COPY);
        match gradebook {
            Some(gradebook) => output::write(&path, gradebook.sheet.with_cells(0, &[])),
            None => out::remove_file(&path),
        }
    }

    pub fn stored(root: &Path, class: &Class) -> Result<Option<Self>> {
        let read = |options| Self::read(&root.join(STATE).join(COPY), options, class);
        class.gradebook.as_ref().map(read).transpose()
    }

    fn read(path: &Path, options: &GradebookOptions, class: &Class) -> Result<Self> {
        let wanted = options.column.as_deref();
        let is_title = |cell: &str| rows::is_title(cell) || column::is_title(cell, wanted);
        let sheet = Sheet::read(path, &is_title, "ID,Name,Grade")?.called(shown(&options.path));
        let column = Column::find(&sheet, wanted, class)?;
        let owners = rows::owners(&sheet, column.index, class)?;
        let present: HashSet<&String> = owners.keys.iter().flatten().collect();
        let absent = class
            .students()
            .filter(|student| !present.contains(&student.key));
        let warnings = absent.map(|student| {
            format!(
                "{} has no row for {}, who has a submission.",
                sheet.name(),
                student.label()
            )
        });
        let mut gradebook = Self {
            warnings: owners.warnings.into_iter().chain(warnings).collect(),
            sheet,
            column,
            owners: owners.keys,
            is_of_teams: owners.are_teams,
            scale: options.scale,
        };
        gradebook.check_maximum(class.max())?;
        Ok(gradebook)
    }

    fn check_maximum(&mut self, rubric: f64) -> Result<()> {
        let name = self.sheet.name();
        match self.column.max {
            None if self.scale => Err(Error::Usage(format!(
                "{name} does not say what the assignment is out of, which --scale needs"
            ))),
            Some(max) if !self.scale && max != rubric => {
                let mismatch = format!("{name} is out of {max}, but the rubric is out of {rubric}");
                if self.column.is_capped && max < rubric {
                    return Err(Error::Usage(format!(
                        "{mismatch}, and Moodle skips a grade above its maximum; add --scale, or change the maximum in Moodle"
                    )));
                }
                let advice = "The rubric's points are filled in; --scale converts them.";
                self.warnings.push(format!("{mismatch}. {advice}"));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Moodle's download does not say when work came in, or that it was late, but its worksheet does.
    fn add_times(&self, roster: &mut [Student]) {
        let column = |title| self.sheet.columns(&[title]).first().copied();
        let (Some(time), Some(status)) = (column("last modified (submission)"), column("status"))
        else {
            return;
        };
        for (row, key) in self.sheet.rows.iter().zip(&self.owners) {
            let is_owner = |student: &&mut Student| Some(&student.key) == key.as_ref();
            if let Some(student) = roster.iter_mut().find(is_owner) {
                let says = |word: &str| values::words(row.cell(status)).contains(&word.into());
                student.late.get_or_insert(says("late"));
                student.has_extension = says("extension");
                if !matches!(row.cell(time), "" | "-") {
                    student
                        .submitted_at
                        .get_or_insert(row.cell(time).to_owned());
                }
            }
        }
    }

    pub fn fill(&self, outcomes: &[Outcome], platform: Platform) -> Filled {
        let mut warnings = self.warnings.clone();
        let mut cells: Vec<(&Row, String)> = Vec::new();
        let by_key: HashMap<_, _> = outcomes.iter().map(|one| (&one.student.key, one)).collect();
        let mut replaced = Vec::new();
        for (row, key) in self.sheet.rows.iter().zip(&self.owners) {
            let Some(outcome) = key.as_ref().and_then(|key| by_key.get(key)) else {
                continue;
            };
            let (place, student) = (self.sheet.place(row), outcome.student.label());
            if platform != Platform::Moodle && values::fold(row.cell(self.column.index)) == "ex" {
                warnings.push(format!("{place}: {student} is excused, and stays so."));
                continue;
            }
            let skipped = outcome
                .graded()
                .map_or(0.0, |graded| graded.report.not_graded);
            if skipped > 0.0 && !self.scale {
                warnings.push(format!(
                    "{place}: {skipped} points of {student} were not graded, and count as 0; mark them, or add --scale."
                ));
            }
            let mut grade = self.grade_of(outcome);
            if let (Some(points), Some(max)) = (grade, self.column.max)
                && self.column.is_capped
                && points > max
            {
                warnings.push(format!(
                    "{place}: {student} earned {points}, which is cut to Moodle's maximum of {max}."
                ));
                grade = Some(max);
            }
            if let Some(old) =
                values::number(row.cell(self.column.index)).filter(|old| grade != Some(*old))
            {
                let new = grade.map_or("blank".into(), |grade| grade.to_string());
                replaced.push(format!("row {} ({old} to {new})", row.number));
            }
            cells.push((
                row,
                grade
                    .map(|grade| self.column.format(grade))
                    .unwrap_or_default(),
            ));
        }
        warnings.extend(self.replacing(&replaced));
        let blank = cells.iter().filter(|(_, cell)| cell.is_empty()).count();
        Filled {
            bytes: self.sheet.with_cells(self.column.index, &cells),
            summary: format!(
                "{} under `{}`, {blank} left blank",
                counted(cells.len() - blank, "grade"),
                self.sheet.header.cell(self.column.index),
            ),
            warnings,
        }
    }

    fn replacing(&self, rows: &[String]) -> Option<String> {
        const MOST_NAMED: usize = 10;
        let more = if rows.len() > MOST_NAMED {
            ", and more"
        } else {
            ""
        };
        (!rows.is_empty()).then(|| {
            format!(
                "gradebook.csv replaces {} already under `{}` in {}: {}{more}.",
                counted(rows.len(), "mark"),
                self.sheet.header.cell(self.column.index),
                self.sheet.name(),
                rows[..rows.len().min(MOST_NAMED)].join(", ")
            )
        })
    }

    fn grade_of(&self, outcome: &Outcome) -> Option<f64> {
        let (total, out_of) = (outcome.total()?, outcome.graded()?.report.max);
        Some(match self.column.max {
            Some(max) if self.scale && out_of > 0.0 => rounded(total * max / out_of),
            _ => total,
        })
    }
}
