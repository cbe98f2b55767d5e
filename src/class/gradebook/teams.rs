//! Moodle's teams: a folder bears the group's name and id, and the worksheet has a row for each member.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::class::sheet::{Row, Sheet};
use crate::class::state::Class;

const GROUP: &[&str] = &["group", "gruppe", "groupe", "grupo", "gruppo", "groep"];

/// For each row, the submissions that bear its group's name. `None` unless teams handed in.
///
/// `by_number` gives the submission whose id is a row's participant number, and `names` are the
/// columns of people's names.
pub fn members(
    sheet: &Sheet,
    class: &Class,
    names: &[usize],
    by_number: impl Fn(&Row) -> Option<usize>,
) -> Option<Vec<Vec<usize>>> {
    let mut teams: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, team) in class.roster.iter().enumerate() {
        teams.entry(as_folder(&team.name)).or_default().push(at);
    }
    let named = |cell: &str| {
        // Moodle may write `&` for HTML before it drops the signs that a file's name cannot hold.
        let spellings = [as_folder(cell), as_folder(&cell.replace('&', "&amp;"))];
        let found = spellings.iter().find_map(|name| teams.get(name));
        found.cloned().unwrap_or_default()
    };
    let titled = sheet.columns(GROUP);
    // Under a translated title, a group's name stands beside other numbers than its own.
    let holds_teams = |column: &usize| {
        let (mut own, mut other) = (0, 0);
        for row in &sheet.rows {
            match (&named(row.cell(*column))[..], by_number(row)) {
                ([], _) => {}
                (found, Some(student)) if found.contains(&student) => own += 1,
                _ => other += 1,
            }
        }
        other > own || titled.contains(column) && own > 0
    };
    let mut columns = (0..sheet.header.cells().count()).filter(|column| !names.contains(column));
    let column = columns.find(holds_teams)?;
    Some(
        sheet
            .rows
            .iter()
            .map(|row| named(row.cell(column)))
            .collect(),
    )
}

/// A name as Moodle puts it into a folder's.
fn as_folder(name: &str) -> String {
    let kept = name
        .nfc()
        .filter(|letter| !"&<>\"`|':\\/".contains(*letter));
    let spaced = kept.collect::<String>().replace('_', " ");
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}
