//! Whose row is whose in a gradebook.

use crate::class::roster::{Finder, Platform};
use crate::class::sheet::{Row, Sheet, values};
use crate::class::state::Class;
use crate::error::{Error, Result};
use crate::report::words::one_line;

const IDS: &[&str] = &[
    "sid",
    "student id",
    "sis user id",
    "sis login id",
    "username",
    "login",
    "id",
    "user id",
    "identifier",
    "identifiant",
    "identificador",
    "identificativo",
    "id number",
    "benutzername",
    "email",
    "email address",
];
const NAMES: &[&str] = &[
    "student",
    "name",
    "full name",
    "student name",
    "vollständiger name",
    "nom complet",
    "nombre completo",
];
const NAME_PARTS: &[&str] = &["first name", "last name", "surname"];

pub fn is_title(cell: &str) -> bool {
    let folded = values::fold(cell);
    [IDS, NAMES, NAME_PARTS]
        .concat()
        .iter()
        .any(|title| values::fold(title) == folded)
}

/// For each row, the key of the student whose row it is.
pub fn owners(sheet: &Sheet, grades: usize, class: &Class) -> Result<Vec<Option<String>>> {
    let finder = Finder::new(&class.roster, class.platform);
    let ids = id_column(sheet, grades, class.platform, &finder);
    let single = |row: &Row, found: &[usize]| match found {
        [] => Ok(None),
        [student] => Ok(Some(*student)),
        [one, other, ..] => {
            let (one, other) = (class.roster[*one].label(), class.roster[*other].label());
            Err(refuse(
                sheet,
                row,
                &format!("this could be {one} or {other}; write the id in full"),
            ))
        }
    };
    let by_id = |row| {
        single(
            row,
            ids.map_or(&[], |ids| finder.by_id(Row::cell(row, ids))),
        )
    };
    let sure: Vec<Option<usize>> = sheet.rows.iter().map(by_id).collect::<Result<_>>()?;
    let mut owners = sure.clone();
    let has_own_ids = !own_titles(class.platform).is_empty();
    for (at, row) in sheet.rows.iter().enumerate() {
        let id = ids.map_or("", |ids| row.cell(ids));
        // A row with another id from the same platform is another student, whatever the name.
        if sure[at].is_some() || has_own_ids && !id.is_empty() && !values::is_scientific(id) {
            continue;
        }
        let mut found = by_other_cells(sheet, row, &finder, has_own_ids);
        found.retain(|student| !sure.contains(&Some(*student)));
        if let Some(student) = single(row, &found)? {
            if let Some(earlier) = owners.iter().position(|owner| *owner == Some(student)) {
                let (name, earlier) = (class.roster[student].label(), sheet.rows[earlier].number);
                let fault =
                    format!("this row and row {earlier} could both be {name}; write the id in one");
                return Err(refuse(sheet, row, &fault));
            }
            owners[at] = Some(student);
        }
    }
    if owners.iter().all(Option::is_none) {
        let (name, example) = (sheet.name(), class.roster[0].label());
        return Err(Error::Usage(format!(
            "{name} has no row for anyone in the download, such as {example}; is it this assignment's sheet?"
        )));
    }
    let key = |owner: Option<usize>| Some(class.roster[owner?].key.clone());
    Ok(owners.into_iter().map(key).collect())
}

/// The titles under which a platform's sheet has the ids that are in its file names.
fn own_titles(platform: Platform) -> &'static [&'static str] {
    match platform {
        Platform::Canvas => &["id"],
        Platform::Moodle => &["identifier"],
        Platform::Blackboard => &["username"],
        Platform::Gradescope | Platform::Plain => &[],
    }
}

/// The platform's own column or, since titles are translated, the one that knows most students.
fn id_column(sheet: &Sheet, grades: usize, platform: Platform, finder: &Finder) -> Option<usize> {
    let known = |column: &usize| {
        let rows = sheet.rows.iter();
        rows.filter(|row| !finder.by_id(row.cell(*column)).is_empty())
            .count()
    };
    let best = |columns: Vec<usize>| {
        columns
            .into_iter()
            .rev()
            .filter(|column| known(column) > 0)
            .max_by_key(known)
    };
    let titled = sheet.columns(IDS);
    // The columns after the grades hold more numbers, and no ids.
    let untitled = (0..grades).filter(|_| titled.is_empty()).collect();
    (sheet.columns(own_titles(platform)).first().copied())
        .or_else(|| best(titled))
        .or_else(|| best(untitled))
}

fn by_other_cells(sheet: &Sheet, row: &Row, finder: &Finder, has_own_ids: bool) -> Vec<usize> {
    let cells = |titles| {
        sheet
            .columns(titles)
            .into_iter()
            .map(|column| row.cell(column))
    };
    // A number in another column is of another kind, and would match by chance.
    let ids = || cells(IDS).filter(|cell| !has_own_ids && values::whole_number(cell).is_none());
    let full_name = cells(NAME_PARTS).collect::<Vec<_>>().join(" ");
    let names = cells(NAMES).chain([&*full_name]).chain(ids());
    let mut tries = (ids().chain(cells(NAMES)).map(|cell| finder.by_id(cell)))
        .chain(names.map(|cell| finder.by_name(cell)));
    tries
        .find(|found| !found.is_empty())
        .unwrap_or_default()
        .to_vec()
}

fn refuse(sheet: &Sheet, row: &Row, fault: &str) -> Error {
    Error::Usage(one_line(&format!("{}: {fault}", sheet.place(row))))
}
