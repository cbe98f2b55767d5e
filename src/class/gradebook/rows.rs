//! Whose row is whose in a gradebook.

use super::teams;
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

pub struct Owners {
    /// For each row, the key of the submission that earns its grade.
    pub keys: Vec<Option<String>>,
    pub are_teams: bool,
    pub warnings: Vec<String>,
}

pub fn owners(sheet: &Sheet, grades: usize, class: &Class) -> Result<Owners> {
    if class.is_anonymous() {
        return Err(Error::Usage(format!(
            "the download is anonymous, so {} cannot be filled in, and Canvas would not import it; leave --gradebook out",
            sheet.name()
        )));
    }
    let finder = Finder::new(&class.roster, class.platform == Platform::Moodle);
    let ids = id_column(sheet, grades, class.platform, &finder);
    let by_number = |row: &Row| finder.by_id(row.cell(ids?)).first().copied();
    let teams = (class.platform == Platform::Moodle)
        .then(|| teams::members(sheet, class, &sheet.columns(NAMES), by_number))
        .flatten();
    let mut warnings = Vec::new();
    let owners = match &teams {
        Some(teams) => unless_ambiguous(sheet, class, teams, &mut warnings),
        None if class.platform == Platform::Brightspace => {
            by_name_alone(sheet, class, &finder, &mut warnings)
        }
        None => individuals(sheet, class, &finder, ids)?,
    };
    if owners.iter().all(Option::is_none) && warnings.is_empty() {
        let (name, example) = (sheet.name(), class.roster[0].label());
        return Err(Error::Usage(format!(
            "{name} has no row for anyone in the download, such as {example}; is it this assignment's sheet?"
        )));
    }
    if teams.is_none() {
        warnings.extend(check_names(sheet, class, &owners)?);
    }
    let key = |owner: Option<usize>| Some(class.roster[owner?].key.clone());
    Ok(Owners {
        keys: owners.into_iter().map(key).collect(),
        are_teams: teams.is_some(),
        warnings,
    })
}

fn name_in(sheet: &Sheet, row: &Row) -> String {
    let columns = sheet.columns(&[NAMES, NAME_PARTS].concat());
    let parts: Vec<&str> = columns.into_iter().map(|column| row.cell(column)).collect();
    parts.join(" ")
}

/// A number beside another name is a team's. In Canvas it is one member's, and in Moodle nobody's.
fn check_names(sheet: &Sheet, class: &Class, owners: &[Option<usize>]) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for (row, owner) in sheet.rows.iter().zip(owners) {
        let Some(student) = owner.map(|at| &class.roster[at]) else {
            continue;
        };
        let (name, label) = (name_in(sheet, row), student.label());
        match class.platform {
            _ if !student.is_named_unlike(&name) => {}
            Platform::Moodle => {
                let fault = format!(
                    "this is {name}, but the submission with this number is {label}; for teams, the worksheet needs its `Group` column"
                );
                return Err(refuse(sheet, row, &fault));
            }
            Platform::Canvas => warnings.push(format!(
                "{}: {label} looks like a group, and the download names only {name} of its members. Check that the others get the grade.",
                sheet.place(row)
            )),
            _ => {}
        }
    }
    Ok(warnings)
}

/// Brightspace's sheet holds none of the ids in its download. Namesakes are left to a person.
fn by_name_alone(
    sheet: &Sheet,
    class: &Class,
    finder: &Finder,
    warnings: &mut Vec<String>,
) -> Vec<Option<usize>> {
    let found = |row| finder.by_name(&name_in(sheet, row)).to_vec();
    let found: Vec<Vec<usize>> = sheet.rows.iter().map(found).collect();
    let mut owners = unless_ambiguous(sheet, class, &found, warnings);
    let mut rows_of = vec![0; class.roster.len()];
    owners.iter().flatten().for_each(|&at| rows_of[at] += 1);
    for (row, owner) in sheet.rows.iter().zip(&mut owners) {
        if let Some(at) = owner.take_if(|at| rows_of[*at] > 1) {
            let (place, label) = (sheet.place(row), class.roster[at].label());
            warnings.push(format!(
                "{place}: several rows could be {label}, so this one is left as it was."
            ));
        }
    }
    owners
}

fn unless_ambiguous(
    sheet: &Sheet,
    class: &Class,
    found: &[Vec<usize>],
    warnings: &mut Vec<String>,
) -> Vec<Option<usize>> {
    let owner = |(row, found): (&Row, &Vec<usize>)| {
        if let [one, other, ..] = found[..] {
            let [one, other] = [one, other].map(|at| class.roster[at].label());
            let place = sheet.place(row);
            warnings.push(format!(
                "{place}: this could be {one} or {other}, so it is left as it was."
            ));
            return None;
        }
        found.first().copied()
    };
    sheet.rows.iter().zip(found).map(owner).collect()
}

fn individuals(
    sheet: &Sheet,
    class: &Class,
    finder: &Finder,
    ids: Option<usize>,
) -> Result<Vec<Option<usize>>> {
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
        let mut found = by_other_cells(sheet, row, finder, has_own_ids);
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
    Ok(owners)
}

/// The titles under which a platform's sheet has the ids that are in its file names.
fn own_titles(platform: Platform) -> &'static [&'static str] {
    match platform {
        Platform::Canvas => &["id"],
        Platform::Moodle => &["identifier"],
        Platform::Blackboard => &["username"],
        Platform::Brightspace | Platform::Gradescope | Platform::Plain => &[],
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
