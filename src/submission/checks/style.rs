//! Pointers against subscripts, and students' names in their files.

use std::collections::BTreeSet;

use super::{Code, Fault, files, types};
use crate::submission::code::{SourceFile, words};
use crate::suite::{RulingName, SourceCase};

const LINES_NAMED: usize = 10;

pub fn faults(code: &Code, source: &SourceCase) -> Vec<Fault> {
    let mut faults = Vec::new();
    if source.no_subscripts {
        let grids = grids(code, source.class.as_deref());
        faults.extend(
            code.files
                .iter()
                .filter_map(|file| subscripts(file, &grids)),
        );
    }
    let must_be_signed = |file: &&&SourceFile| {
        source
            .names_in
            .iter()
            .any(|wanted| files::is_called(&file.name, wanted))
    };
    for file in code
        .files
        .iter()
        .filter(must_be_signed)
        .filter(|file| !is_signed(file))
    {
        let fault = Fault::new(format!(
            "`{}` does not seem to have your name in a comment.",
            file.name
        ));
        faults.push(fault.at(file.location(0)).under(RulingName::MissingName));
    }
    faults
}

/// The names of two-dimensional fields.
fn grids<'a>(code: &Code<'a>, class: Option<&str>) -> BTreeSet<&'a str> {
    let chosen = class.and_then(|name| code.class(name));
    let classes = code
        .classes()
        .filter(|found| chosen.is_none_or(|chosen| std::ptr::eq(chosen.class, found.class)));
    let is_grid = |kind: &str| types::plain(code, kind).matches(['*', '[', '<']).count() >= 2;
    let fields = classes.flat_map(|found| &found.class.fields);
    fields
        .filter(|field| is_grid(&field.kind))
        .map(|field| field.name.as_str())
        .collect()
}

fn subscripts(file: &SourceFile, grids: &BTreeSet<&str>) -> Option<Fault> {
    let outline = Some(file.outline()).filter(|outline| !outline.is_damaged)?;
    let on_grid = outline
        .subscripts
        .iter()
        .filter(|(_, names)| names.iter().any(|name| grids.contains(name.as_str())));
    let places: BTreeSet<usize> = on_grid.map(|(at, _)| *at).collect();
    let lines: BTreeSet<u32> = places.iter().map(|at| file.line_of(*at)).collect();
    let mut others: Vec<String> = lines
        .iter()
        .skip(1)
        .take(LINES_NAMED)
        .map(u32::to_string)
        .collect();
    others.extend((lines.len() > LINES_NAMED + 1).then(|| "more".to_owned()));
    let also = match others.as_slice() {
        [] => String::new(),
        [line] => format!(" (also on line {line})"),
        lines => format!(" (also on lines {})", lines.join(", ")),
    };
    let fault = Fault::new(format!(
        "A cell is reached with `[]`, but the assignment asks for `*`{also}."
    ));
    Some(
        fault
            .at(file.location(*places.first()?))
            .hint("Write `*(*(board + r) + c)` for `board[r][c]`.")
            .under(RulingName::Subscripts),
    )
}

/// The grader does not know the name, so anything that could be one counts.
fn is_signed(file: &SourceFile) -> bool {
    let in_code: BTreeSet<String> = file.words().map(str::to_lowercase).collect();
    let body = file.mask.code.find('{').unwrap_or(file.text.len());
    let end = file.mask.code.trim_end().len();
    file.mask.comments.iter().any(|comment| {
        let is_outside_code = comment.start < body || comment.start >= end;
        let mut lines = file.text[comment.clone()].lines();
        lines.any(|line| has_label(line) || (is_outside_code && has_name(line, &in_code)))
    })
}

/// As in "Author: Ada" or "Created by ada on 1/2/25".
fn has_label(line: &str) -> bool {
    const LABELS: [&str; 9] = [
        "author",
        "authors",
        "name:",
        "names:",
        "student:",
        "partner",
        "partners",
        "created by",
        "written by",
    ];
    let line = line.to_lowercase();
    let line = line.trim_start_matches(|letter: char| !letter.is_alphabetic());
    let rest = LABELS
        .iter()
        .rev()
        .find_map(|label| line.strip_prefix(label));
    rest.is_some_and(|rest| rest.contains(char::is_alphabetic))
}

/// Two capitalised words in a row, or a short line, that are neither code nor a heading.
fn has_name(line: &str, in_code: &BTreeSet<String>) -> bool {
    const COMMON: &str = "a all an and assignment author board by class constructor constructors cpp date default \
        definition definitions description file for function functions game h header homework hpp \
        implementation in include includes is lab method methods name of othello player project \
        reserved rights source the this to two with";
    let may_be_name = |word: &str| {
        let lower = word.to_lowercase();
        word.chars().all(char::is_alphabetic)
            && !in_code.contains(&lower)
            && !COMMON.split(' ').any(|common| common == lower)
    };
    let words: Vec<&str> = words(line).collect();
    let is_capitalised = |word: &&str| may_be_name(word) && !word.starts_with(char::is_lowercase);
    words.windows(2).any(|pair| pair.iter().all(is_capitalised))
        || ((1..=3).contains(&words.len()) && words.iter().all(|word| may_be_name(word)))
}
