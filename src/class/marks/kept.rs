//! `marks.csv` in the results: the marks that apply on every run. People and the browser both edit it.
//!
//! Each change from the browser first goes into a journal, and the title of the file's last column
//! counts the changes that the file has. A spreadsheet that was opened earlier writes an older count
//! back, and the changes since then are made again. So is one that a kill cut short.

use std::fs::{self, File, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::read::{self, FIELDS};
use super::{HASH_PREFIX, Mark, Target};
use crate::class::out::{self, MARKS, STATE, shown};
use crate::class::sheet::{Sheet, Table, values};
use crate::class::state::Class;
use crate::class::{counted, warn};
use crate::error::{Context, Error, Result};
use crate::output;

const JOURNAL: &str = "marks.jsonl";
const REVISION: &str = "revision ";
/// The titles of a new file, in the order of [`FIELDS`].
const TITLES: [&str; 8] = [
    "student",
    "item",
    "points",
    "comment",
    "submission",
    "replaces",
    "marked_by",
    "marked_at",
];

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Change {
    pub removed: Vec<Mark>,
    pub added: Vec<Mark>,
}

/// The file as it is now. While this lives, no other grader changes it.
pub struct Kept {
    root: PathBuf,
    header: Vec<String>,
    /// Each with the cells that a person may have added, and its mark if it is one.
    rows: Vec<(Vec<String>, Option<Mark>)>,
    journal: Vec<Change>,
    /// Rows that are not used, a sentence each.
    pub problems: Vec<String>,
    _lock: Option<File>,
}

impl Kept {
    pub fn open(root: &Path, class: &Class) -> Result<Self> {
        let mut kept = Self {
            _lock: out::wait_for_lock(root, "marks.lock"),
            root: root.to_owned(),
            header: Vec::new(),
            rows: Vec::new(),
            journal: read_journal(&root.join(STATE).join(JOURNAL))?,
            problems: Vec::new(),
        };
        let path = root.join(MARKS);
        if !path.exists() && !kept.journal.is_empty() {
            // Some programs save a file by removing it first.
            std::thread::sleep(Duration::from_millis(300));
        }
        if !path.exists() {
            kept.start_over()?;
            return Ok(kept);
        }
        let revision = kept.take_in(&read::open(&path)?, class)?;
        let missed = kept.journal.get(revision..).unwrap_or_default().to_vec();
        if !missed.is_empty() {
            missed.iter().for_each(|change| kept.make(change));
            kept.write()?;
            warn(&format!(
                "{} lacked {} from the browser, which it now has again",
                shown(&path),
                counted(missed.len(), "change")
            ));
            kept.take_in(&read::open(&path)?, class)?;
        }
        Ok(kept)
    }

    pub fn marks(&self) -> Vec<Mark> {
        self.rows
            .iter()
            .filter_map(|(_, mark)| mark.clone())
            .collect()
    }

    /// Gives the change's number, for [`Self::undo`].
    pub fn save(mut self, change: Change) -> Result<usize> {
        // Otherwise a kill could leave a journal with no file, which reads as marks thrown away.
        if self.header.is_empty() {
            self.write()?;
        }
        let path = self.root.join(STATE).join(JOURNAL);
        let line = serde_json::to_string(&change).or_machine("store a mark")?;
        let journal = OpenOptions::new().create(true).append(true).open(&path);
        // The break comes first, to end a line that a kill or a full disk cut short.
        journal
            .and_then(|mut file| {
                file.write_all(format!("\n{line}").as_bytes())
                    .and_then(|()| file.sync_data())
            })
            .or_machine(format_args!("write {}", shown(&path)))?;
        self.make(&change);
        self.journal.push(change);
        self.write()?;
        Ok(self.journal.len())
    }

    pub fn undo(self, number: usize) -> Result<()> {
        let change = number.checked_sub(1).and_then(|at| self.journal.get(at));
        let marks = self.marks();
        let stands = |change: &&Change| {
            let is_touched = |mark: &&Mark| {
                (change.added.iter().chain(&change.removed))
                    .any(|own| own.subject() == mark.subject())
            };
            let now: Vec<&Mark> = marks.iter().filter(is_touched).collect();
            now.len() == change.added.len()
                && now
                    .iter()
                    .all(|mark| change.added.iter().any(|own| own.says_as(mark)))
        };
        let Change { removed, added } = change.filter(stands).cloned().ok_or_else(|| {
            Error::Usage("That mark has changed since, so it was not undone.".into())
        })?;
        self.save(Change {
            removed: added,
            added: removed,
        })
        .map(drop)
    }

    /// Whoever removes the file means its marks to go. The journal is set aside, not lost.
    fn start_over(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.journal).is_empty() {
            let path = self.root.join(STATE).join(JOURNAL);
            fs::rename(&path, path.with_extension("old.jsonl"))
                .or_machine(format_args!("set {} aside", shown(&path)))?;
        }
        Ok(())
    }

    /// Gives the number of the journal's changes that the sheet has.
    fn take_in(&mut self, sheet: &Sheet, class: &Class) -> Result<usize> {
        let (mut faults, marks) = (Vec::new(), read::marks_of(sheet, class)?);
        self.header = sheet.header.cells().map(String::from).collect();
        self.problems.clear();
        let notes = sheet.above.iter().map(|row| {
            let note = row.cells().collect::<Vec<_>>().join(" ");
            (
                vec![format!(
                    "# {}",
                    note.trim_start_matches(['#', ' ']).trim_end()
                )],
                None,
            )
        });
        self.rows = notes.collect();
        for (row, mark) in sheet.rows.iter().zip(marks) {
            let mark = match mark {
                Ok(mark) => mark,
                Err(fault) if fault.is_of_absentee => {
                    self.problems.push(format!(
                        "{}: its student is not in the download, so the mark is not used.",
                        sheet.place(row)
                    ));
                    None
                }
                Err(fault) => {
                    faults.push((sheet.place(row), fault));
                    None
                }
            };
            let plain = |cell: &str| {
                if cell.starts_with('=') {
                    values::unguarded(cell)
                } else {
                    cell
                }
                .to_owned()
            };
            let mut cells: Vec<String> = row.cells().map(plain).collect();
            // What runs past the header is the rest of a comment with commas in it.
            let last = self
                .header
                .iter()
                .rposition(|title| !title.is_empty())
                .unwrap_or(0);
            for rest in cells
                .split_off(cells.len().min(self.header.len()))
                .iter()
                .filter(|cell| !cell.is_empty())
            {
                cells[last] += &format!(", {rest}");
            }
            self.rows.push((cells, mark));
        }
        read::refuse(faults)?;
        let count = |title: &String| title.strip_prefix(REVISION)?.parse().ok();
        Ok(self.header.iter().find_map(count).unwrap_or(0))
    }

    fn make(&mut self, change: &Change) {
        let is_among = |mark: &Mark, marks: &[Mark]| marks.iter().any(|other| other.says_as(mark));
        self.rows.retain(|(_, mark)| {
            !mark.as_ref().is_some_and(|mark| {
                is_among(mark, &change.removed) || is_among(mark, &change.added)
            })
        });
        let columns = self.columns();
        for mark in &change.added {
            let mut cells = vec![String::new(); self.header.len()];
            for (column, value) in columns.iter().zip(cells_of(mark)) {
                cells[*column] = value;
            }
            self.rows.push((cells, Some(mark.clone())));
        }
    }

    /// The column of each of [`FIELDS`]. Those that the file lacks are added.
    fn columns(&mut self) -> [usize; 8] {
        std::array::from_fn(|field| {
            let titled = |title: &&str| {
                self.header
                    .iter()
                    .position(|own| values::fold(own) == values::fold(title))
            };
            FIELDS[field].iter().find_map(titled).unwrap_or_else(|| {
                self.header.push(TITLES[field].into());
                self.header.len() - 1
            })
        })
    }

    fn write(&mut self) -> Result<()> {
        let [_, _, _, comment, ..] = self.columns();
        let revision = format!("{REVISION}{}", self.journal.len());
        match self
            .header
            .iter_mut()
            .find(|title| title.starts_with(REVISION))
        {
            Some(title) => *title = revision,
            None => self.header.push(revision),
        }
        let mut table = Table::new(&self.header);
        for (cells, _) in &mut self.rows {
            cells.resize(self.header.len(), String::new());
            // After whole points, a bare number would read as their decimals.
            if values::is_digits(&cells[comment]) {
                cells[comment].insert(0, '\'');
            }
            table.row_of_texts(cells);
        }
        output::write(&self.root.join(MARKS), table.into_bytes())
    }
}

/// In the order of [`FIELDS`].
fn cells_of(mark: &Mark) -> [String; 8] {
    let comment = mark.comment.clone().unwrap_or_default();
    let replaces: Vec<String> = mark.replaces.iter().map(f64::to_string).collect();
    [
        match &mark.target {
            Target::Student(name) | Target::Group(name) => name.clone(),
            Target::All => "all".into(),
        },
        mark.item.clone(),
        mark.points
            .map(|points| points.to_string())
            .unwrap_or_default(),
        if comment.starts_with('\'') {
            format!("'{comment}")
        } else {
            comment
        },
        mark.submission
            .as_ref()
            .map(|hash| format!("{HASH_PREFIX}{hash}"))
            .unwrap_or_default(),
        replaces.join(" "),
        mark.marker.clone(),
        mark.time.clone(),
    ]
}

/// A line that was cut short is a change that nobody was told had been saved.
fn read_journal(path: &Path) -> Result<Vec<Change>> {
    let bytes = match fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Vec::new()
        }
        other => other.or_machine(format_args!("read {}", shown(path)))?,
    };
    let lines = bytes.split(|&byte| byte == b'\n');
    Ok(lines.flat_map(serde_json::from_slice).collect())
}
