//! A marks file -> marks. Its column names are a stored format: add to them, but drop none.

use std::path::{Path, PathBuf};

use super::{HASH_PREFIX, Mark, Target};
use crate::class::roster::Finder;
use crate::class::sheet::{Row, Sheet, values};
use crate::class::state::Class;
use crate::class::{groups, rounded};
use crate::error::{Error, Result};
use crate::grade::AdjustmentKind;
use crate::report::words::one_line;
use crate::suite::suggest;

/// Where a sheet has several, the first that is filled in counts.
const STUDENT: &[&str] = &[
    "id",
    "student id",
    "user id",
    "identifier",
    "sid",
    "username",
    "login",
    "student",
    "email",
    "email address",
    "name",
    "student name",
    "full name",
    "who",
    "student or group",
    "target",
];
const GROUP: &[&str] = &["bug", "bug group", "bug id", "group", "group id"];
const ITEM: &[&str] = &["item", "item id", "rubric item", "criterion"];
const POINTS: &[&str] = &["points", "score", "mark", "marks", "grade", "pts"];
const COMMENT: &[&str] = &[
    "comment", "comments", "feedback", "note", "notes", "remark", "reason",
];
const SUBMISSION: &[&str] = &["submission", "submission hash", "hash", "sha256"];
const REPLACES: &[&str] = &["replaces"];
const MARKER: &[&str] = &["marked by"];
const TIME: &[&str] = &["marked at"];
/// The titles of the columns that a mark is written to. The first of each is the usual one.
pub(super) const FIELDS: [&[&str]; 8] = [
    STUDENT, ITEM, POINTS, COMMENT, SUBMISSION, REPLACES, MARKER, TIME,
];
const EXAMPLE: &str = "student,item,points,comment";
const MOST_FAULTS: usize = 20;

/// Every wrong row is reported at once.
pub fn read(paths: &[PathBuf], class: &Class) -> Result<Vec<Mark>> {
    let (mut marks, mut faults) = (Vec::new(), Vec::new());
    for path in paths {
        let sheet = open(path)?;
        for (row, mark) in sheet.rows.iter().zip(marks_of(&sheet, class)?) {
            match mark {
                Ok(mark) => marks.extend(mark),
                Err(fault) => faults.push((sheet.place(row), fault)),
            }
        }
    }
    refuse(faults).map(|()| marks)
}

pub(super) fn open(path: &Path) -> Result<Sheet> {
    let known = [&FIELDS.concat(), GROUP].concat();
    let known: Vec<String> = known.into_iter().map(values::fold).collect();
    Sheet::read(path, &|cell| known.contains(&values::fold(cell)), EXAMPLE)
}

/// What each of the sheet's rows says.
pub(super) fn marks_of(sheet: &Sheet, class: &Class) -> Result<Vec<Read<Option<Mark>>>> {
    let finder = class.finder();
    let reader = MarkRows::new(sheet, class, &finder)?;
    Ok(sheet.rows.iter().map(|row| reader.mark(row)).collect())
}

/// `faults` are each a place, and what is wrong there.
pub(super) fn refuse(faults: Vec<(String, Fault)>) -> Result<()> {
    let line =
        |(place, fault): &(String, Fault)| one_line(&format!("error: {place}: {}", fault.message));
    let mut lines: Vec<String> = faults.iter().take(MOST_FAULTS).map(line).collect();
    if faults.len() > MOST_FAULTS {
        lines.push(format!("and {} more", faults.len() - MOST_FAULTS));
    }
    match lines.is_empty() {
        true => Ok(()),
        false => Err(Error::Diagnostic(lines.join("\n"))),
    }
}

pub(super) struct Fault {
    pub message: String,
    /// The row marks a particular submission, whose student is not in the download.
    pub is_of_absentee: bool,
}

impl<T: Into<String>> From<T> for Fault {
    fn from(message: T) -> Self {
        Self {
            message: message.into(),
            is_of_absentee: false,
        }
    }
}

struct MarkRows<'a> {
    sheet: &'a Sheet,
    class: &'a Class,
    finder: &'a Finder,
    student: Vec<usize>,
    group: Vec<usize>,
    item: usize,
    points: usize,
    comment: Option<usize>,
    submission: Option<usize>,
    /// The columns of [`REPLACES`], [`MARKER`] and [`TIME`].
    notes: [Option<usize>; 3],
}

type Read<T> = Result<T, Fault>;

impl<'a> MarkRows<'a> {
    fn new(sheet: &'a Sheet, class: &'a Class, finder: &'a Finder) -> Result<Self> {
        let refuse = |why: String| Error::Usage(format!("{}: {why}", sheet.place(&sheet.header)));
        let missing = |title| {
            refuse(format!(
                "there is no `{title}` column; the header can be `{EXAMPLE}`"
            ))
        };
        let only = |titles: &[&'static str]| match sheet.columns(titles)[..] {
            [] => Err(missing(titles[0])),
            [column] => Ok(column),
            [one, other, ..] => {
                let (one, other) = (sheet.header.cell(one), sheet.header.cell(other));
                let why = format!(
                    "`{one}` and `{other}` could both be the {}; rename one",
                    titles[0]
                );
                Err(refuse(one_line(&why)))
            }
        };
        let (student, group) = (sheet.columns(STUDENT), sheet.columns(GROUP));
        if student.is_empty() && group.is_empty() {
            return Err(missing("student"));
        }
        Ok(Self {
            sheet,
            class,
            finder,
            student,
            group,
            item: only(ITEM)?,
            points: only(POINTS)?,
            comment: sheet.columns(COMMENT).first().copied(),
            submission: sheet.columns(SUBMISSION).first().copied(),
            notes: [REPLACES, MARKER, TIME].map(|titles| sheet.columns(titles).first().copied()),
        })
    }

    /// `None` for a row that nobody has filled in yet, and for a sum under the rest.
    fn mark(&self, row: &Row) -> Read<Option<Mark>> {
        if row.cell(0).starts_with('#') {
            return Ok(None);
        }
        let (points, comment) = (row.cell(self.points), self.comment(row)?);
        let is_sum = |cell| ["total", "sum", "average", "mean"].contains(&&*values::fold(cell));
        let is_footer = row.cell(self.item).is_empty() && row.cells().any(is_sum);
        if points.is_empty() && comment.is_none() || is_footer {
            return Ok(None);
        }
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let submission = Some(cell(self.submission)).filter(|cell| !cell.is_empty());
        let target = self.target(row, submission.is_some())?;
        let item = self.item(values::unguarded(row.cell(self.item)))?;
        let [replaces, marker, time] = self.notes.map(|column| values::unguarded(cell(column)));
        Ok(Some(Mark {
            place: self.sheet.place(row),
            target,
            item: item.to_owned(),
            points: (!points.is_empty())
                .then(|| points_for(points, item, self.class))
                .transpose()?,
            comment,
            submission: submission.map(hash_digits).transpose()?,
            replaces: replaces.split(' ').filter_map(values::number).collect(),
            marker: marker.to_owned(),
            time: time.to_owned(),
        }))
    }

    /// A comment that is typed last, by hand, may have commas without quotes.
    fn comment(&self, row: &Row) -> Read<Option<String>> {
        let titles: Vec<&str> = self.sheet.header.cells().collect();
        let last = titles
            .iter()
            .rposition(|title| !title.is_empty())
            .unwrap_or(0);
        let beyond: Vec<&str> = row
            .cells()
            .skip(titles.len())
            .filter(|cell| !cell.is_empty())
            .collect();
        let comment = self
            .comment
            .map(|column| values::unguarded_text(row.cell(column)))
            .unwrap_or_default();
        let is_split_number = values::is_digits(row.cell(self.points + 1));
        if !beyond.is_empty() && (self.comment != Some(last) || is_split_number) {
            return Err(
                "it has more cells than the header; put quotes around a cell that holds a comma"
                    .into(),
            );
        }
        if self.comment == Some(self.points + 1) && self.sheet.may_split_number(row, self.points) {
            let points = row.cell(self.points);
            return Err(format!(
                "`{points},{comment}` is ambiguous: write `{points}.{comment}` for the number, or `{points},\"{comment}\"` for {points} points and a comment"
            ).into());
        }
        let whole = [&[&*comment], &beyond[..]].concat().join(", ");
        Ok(Some(whole.replace("\r\n", "\n").replace('\r', "\n")).filter(|text| !text.is_empty()))
    }

    fn target(&self, row: &Row, has_hash: bool) -> Read<Target> {
        let filled = |columns: &[usize]| {
            columns
                .iter()
                .map(|&column| row.cell(column))
                .find(|cell| !cell.is_empty())
        };
        let as_group = |cell: &str| Some(cell.to_lowercase()).filter(|id| groups::is_id(id));
        let cell = match (filled(&self.student), filled(&self.group)) {
            (Some(cell), _) => cell,
            (None, Some(cell)) => {
                let fault = || format!("`{cell}` is not a bug group's id, such as `bug-3fa9c1e0`");
                return Ok(Target::Group(as_group(cell).ok_or_else(fault)?));
            }
            (None, None) => return Err("it names no student".into()),
        };
        if let Some(id) = as_group(cell) {
            return Ok(Target::Group(id));
        }
        let key = |&at: &usize| &*self.class.roster[at].key;
        match self.find(cell) {
            [at] => self.confirm(*at, cell, row),
            [] if cell.eq_ignore_ascii_case("all") => Ok(Target::All),
            [] => Err(Fault {
                message: unknown_student(cell),
                is_of_absentee: has_hash,
            }),
            // One student's folder may be another's id. The hash then guards against a mix-up.
            several if has_hash && several.iter().any(|at| key(at) == cell) => {
                Ok(Target::Student(cell.to_owned()))
            }
            several => {
                let keys: Vec<&str> = several.iter().map(key).collect();
                let keys = keys.join("` or `");
                Err(format!("`{cell}` could be several students; write `{keys}`").into())
            }
        }
    }

    fn find(&self, cell: &str) -> &[usize] {
        let by_id = Some(self.finder.by_id(cell)).filter(|found| !found.is_empty());
        by_id.unwrap_or_else(|| self.finder.by_name(cell))
    }

    /// An id beside someone else's name means that a column was sorted on its own, or mistyped.
    fn confirm(&self, student: usize, cell: &str, row: &Row) -> Read<Target> {
        let mut cells = self.student.iter().map(|&column| row.cell(column));
        match cells
            .find(|other| !self.find(other).is_empty() && !self.find(other).contains(&student))
        {
            Some(other) => Err(format!("`{cell}` and `{other}` are different students").into()),
            None => Ok(Target::Student(self.class.roster[student].key.clone())),
        }
    }

    fn item(&self, cell: &str) -> Result<&'a str, String> {
        let (rubric, folded) = (&self.class.rubric, values::fold(cell));
        let is_like = |text: &str| !folded.is_empty() && values::fold(text) == folded;
        (rubric.iter().find(|item| item.id == cell))
            .or_else(|| rubric.iter().find(|item| is_like(&item.id)))
            .or_else(|| rubric.iter().find(|item| is_like(&item.title)))
            .map(|item| &*item.id)
            .or_else(|| {
                AdjustmentKind::ALL
                    .map(AdjustmentKind::name)
                    .into_iter()
                    .find(|name| is_like(name))
            })
            .ok_or_else(|| {
                let ids: Vec<&str> = rubric.iter().map(|item| &*item.id).collect();
                format!("there is no item `{cell}`; {}", suggest(cell, &ids))
            })
    }
}

fn unknown_student(cell: &str) -> String {
    let advice = if values::is_scientific(cell) {
        "a spreadsheet has rounded the id, so type it again in a column formatted as text"
    } else {
        "grades.csv lists the ids"
    };
    format!("unknown student `{cell}`, who has no submission in the download; {advice}")
}

/// `id` is that of an item, or the name of a kind of adjustment.
pub fn points_for(cell: &str, id: &str, class: &Class) -> Result<f64, String> {
    let item = class.rubric.iter().find(|item| item.id == id);
    let kind = class.adjustment_named(id);
    let max = item.map_or(class.max(), |item| item.points);
    let is_added = kind == Some(AdjustmentKind::Adjustment);
    let points = match (
        &*cell.to_lowercase(),
        cell.split_once('/'),
        cell.strip_suffix('%'),
    ) {
        ("full" | "max" | "pass", ..) => Some(max),
        ("fail", ..) => Some(0.0),
        (_, Some((points, of)), _) if values::number(of) == Some(max) => values::number(points),
        (_, _, Some(percent)) => values::number(percent).map(|percent| percent * max / 100.0),
        // Is `+2` two points, or two more? It is the same only for what is added.
        _ if cell.starts_with('+') && !is_added && !item.is_some_and(|item| item.extra) => None,
        _ => values::number(cell),
    };
    // A total may hold all the extra credit.
    let most = match kind {
        None | Some(AdjustmentKind::Late) => max,
        Some(_) => rounded(class.rubric.iter().map(|item| item.points).sum()),
    };
    let least = if is_added { -most } else { 0.0 };
    match points {
        None => Err(format!(
            "`{cell}` is not a mark for `{id}`; give a number from {least} to {most}"
        )),
        Some(points) if points < least => Err(match kind {
            None => {
                format!("{cell} is below 0; give the points that `{id}` earns, not those taken off")
            }
            Some(AdjustmentKind::Late) => {
                format!("{cell} is below 0; give the points that lateness costs")
            }
            Some(_) => format!("{cell} is below the minimum of {least} for `{id}`"),
        }),
        Some(points) if rounded(points) > most => {
            Err(format!("{cell} is above the maximum of {most} for `{id}`"))
        }
        Some(points) => Ok(rounded(points)),
    }
}

fn hash_digits(cell: &str) -> Result<String, String> {
    let hash = values::unguarded(cell).to_lowercase();
    let digits = hash.strip_prefix(HASH_PREFIX).unwrap_or(&hash);
    if digits.len() >= 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        Ok(digits.to_owned())
    } else {
        Err(format!(
            "`{cell}` is not a submission's hash; copy it from grades.csv, or leave it out"
        ))
    }
}
