//! Repairs that the compiler's messages point to. Each lets through only what some other
//! compiler accepts.

use std::ops::Range;

use super::diagnostics::{Diagnostic, Place};
use super::stand_ins;
use super::tree::{Edit, Tree};
use crate::submission::code::{self, FileId, SourceFile, Token, standard};

/// Names that glibc declares in standard headers, and Windows does not.
const TAKEN_NAMES: [&str; 10] = [
    "y0", "y1", "yn", "j0", "j1", "jn", "index", "rindex", "gamma", "random",
];
/// Types that crash the caller when a function fails to return one.
const OWNING_TYPES: [&str; 10] = [
    "string",
    "wstring",
    "vector",
    "list",
    "deque",
    "map",
    "set",
    "queue",
    "stack",
    "stringstream",
];

/// A header to add in front of a unit.
pub struct Header {
    pub name: String,
    pub place: Place,
    pub note: String,
}

pub fn headers(tree: &Tree, diagnostic: &Diagnostic, is_c: bool) -> Vec<Header> {
    let Some((place, line)) = diagnostic
        .place
        .and_then(|place| Some((place, line_at(tree, place)?)))
    else {
        return Vec::new();
    };
    let header_for = |name: &str| {
        let standard = standard::header_for(name, is_called(line, name), is_c)
            .or_else(|| diagnostic.suggested_header(name));
        let (header, note) = match standard {
            Some(header) => {
                let note = format!("`{name}` needs `#include <{header}>`, which was added.");
                (header, note)
            }
            None => (
                stand_ins::defining(name)?,
                format!("`{name}` exists only on Windows, so a stand-in was used."),
            ),
        };
        Some(Header {
            name: header,
            place,
            note,
        })
    };
    diagnostic
        .unknown_names()
        .into_iter()
        .filter_map(header_for)
        .collect()
}

/// Whether `line` calls `name` as a function, not as a method.
fn is_called(line: &str, name: &str) -> bool {
    line.match_indices(name).any(|(at, _)| {
        let is_member = [".", "->", ">::"]
            .iter()
            .any(|mark| line[..at].ends_with(mark));
        !is_member && line[at + name.len()..].trim_start().starts_with(['(', '<'])
    })
}

fn line_at(tree: &Tree, place: Place) -> Option<&str> {
    let file = tree.copies.get(&place.file)?;
    file.mask.code.get(file.line_range(place.line))
}

pub fn edits(tree: &Tree, diagnostic: &Diagnostic) -> Vec<Edit> {
    let Some((place, file)) = diagnostic
        .place
        .and_then(|place| Some((place, tree.copies.get(&place.file)?)))
    else {
        return Vec::new();
    };
    // clang does not always name what clashes, but it points at it.
    let pointed_at =
        || code::words(line_at(tree, place)?.get(place.column.checked_sub(1)?..)?).next();
    let name = diagnostic
        .quoted()
        .next()
        .map(declared_name)
        .or_else(pointed_at)
        .unwrap_or_default();
    let clashes = diagnostic.cites_system_header != diagnostic.is_in_system_header
        && diagnostic.says(&[
            "redeclared as different",
            "as different kind",
            "ambiguating new",
            "conflicting",
            "differ only in their return",
        ]);
    if is_missing_return(diagnostic) {
        Vec::from_iter(return_something(tree, file, place))
    } else if !diagnostic.is_error {
        Vec::new()
    } else if diagnostic.message.starts_with("reference to '") && diagnostic.cites_system_header {
        qualify(file, place, name)
    } else if diagnostic.says(&["variable-sized object may not be initialized"]) {
        Vec::from_iter(drop_zeros(file, place))
    } else if diagnostic.says(&["ordered comparison"]) {
        Vec::from_iter(compare_with_null(file, place))
    } else if clashes {
        rename(tree, name)
    } else if diagnostic.says(&[
        "cannot bind non-const lvalue reference",
        "cannot bind to a temporary",
    ]) && !diagnostic.is_in_system_header
    {
        bind_temporary(file, place)
    } else {
        let used = line_at(tree, place).into_iter().flat_map(code::words);
        let taken = used.filter(|word| TAKEN_NAMES.contains(word) && declares_type(tree, word));
        taken.flat_map(|name| rename(tree, name)).collect()
    }
}

/// The first group of `pattern`, in the rest of the line from `place`.
fn found_after(file: &SourceFile, place: &Place, pattern: &str) -> Option<Range<usize>> {
    let line = file.line_range(place.line);
    let from = line.start + place.column.checked_sub(1)?;
    let pattern = regex_lite::Regex::new(pattern).ok()?;
    let found = (pattern.captures(file.mask.code.get(from..line.end)?)?).get(1)?;
    Some(from + found.start()..from + found.end())
}

/// Only g++ takes `int cells[n] = {0}`. A local variable starts as zero without that.
fn drop_zeros(file: &SourceFile, place: Place) -> Option<Edit> {
    let zeros = found_after(file, &place, r"(\]\s*=?\s*\{[\s{]*(0|false)?[\s}]*\})")?;
    Some(Edit::new(place.file, zeros, "]"))
}

/// Visual Studio, and g++ before 11, take `pointer < 0`.
fn compare_with_null(file: &SourceFile, place: Place) -> Option<Edit> {
    let zero = found_after(file, &place, r"^[<>]=?\s*(0|NULL)\b")?;
    let note = "A pointer is compared with zero by size, which newer compilers refuse. It was let through, but a `*` may be missing.";
    Some(Edit::new(place.file, zero, "(void *)0").noted(note))
}

/// The `y1` of `int y1`, and the `pause` of `void pause()`.
fn declared_name(declaration: &str) -> &str {
    let head = declaration.split(['(', '[']).next().unwrap_or_default();
    code::words(head).last().unwrap_or_default()
}

fn declares_type(tree: &Tree, name: &str) -> bool {
    let mut classes = tree
        .copies
        .values()
        .filter(|file| file.mask.code.contains(name))
        .flat_map(|file| &file.outline().classes);
    classes.any(|class| class.name == name)
}

/// The uses of `name` in `range`, apart from those after one of `unless_after`.
fn uses<'a>(
    tokens: &'a [Token],
    name: &'a str,
    range: Range<usize>,
    unless_after: &'a [&str],
) -> impl Iterator<Item = Range<usize>> {
    let is_use = move |(at, token): &(usize, &Token)| {
        let before = |back| at.checked_sub(back).map_or("", |at| tokens[at].text);
        let is_library = before(1) == "::" && before(2) == "std";
        token.text == name
            && range.contains(&token.start)
            && !is_library
            && !unless_after.contains(&before(1))
    };
    tokens
        .iter()
        .enumerate()
        .filter(is_use)
        .map(|(_, token)| token.range())
}

/// The student's global `byte` or `count`, against the one that `using namespace std` brings.
fn qualify(file: &SourceFile, place: Place, name: &str) -> Vec<Edit> {
    let tokens = file.mask.tokens();
    let note = format!("`{name}` is also a name in `std`, so yours was read as `::{name}`.");
    let found = uses(
        &tokens,
        name,
        file.line_range(place.line),
        &["::", ".", "->"],
    );
    found
        .map(|range| Edit::new(place.file, range, format!(" ::{name}")).noted(&note))
        .collect()
}

/// The student's `y1` or `index`, against the C library's.
fn rename(tree: &Tree, name: &str) -> Vec<Edit> {
    // A name from the standard itself clashes everywhere.
    if name.is_empty()
        || name.ends_with("_yours")
        || standard::header_for(name, true, true).is_some_and(|header| header != "unistd.h")
    {
        return Vec::new();
    }
    let note = format!("`{name}` is also a name in this system's C library, so yours was renamed.");
    let in_file = |(id, file): (&FileId, &SourceFile)| -> Vec<Edit> {
        let tokens = file.mask.tokens();
        let is_included = |range: &Range<usize>| {
            file.mask
                .directives
                .iter()
                .any(|line| line.name == "include" && line.range.contains(&range.start))
        };
        let has_member = |file: &SourceFile| {
            let mut classes = file.outline().classes.iter();
            classes.any(|class| {
                class.fields.iter().any(|field| field.name == name)
                    || class.methods.iter().any(|(_, method)| method.name == name)
            })
        };
        // `file.read()` keeps its name, unless the member is the student's own.
        let others: &[&str] = if tree.copies.values().any(has_member) {
            &[]
        } else {
            &[".", "->"]
        };
        let found =
            uses(&tokens, name, 0..file.text.len(), others).filter(|range| !is_included(range));
        found
            .map(|range| Edit::new(*id, range, format!("{name}_yours")).noted(&note))
            .collect()
    };
    tree.copies.iter().flat_map(in_file).collect()
}

/// Visual Studio lets `f(Position &)` take the result of a call.
fn bind_temporary(file: &SourceFile, place: Place) -> Vec<Edit> {
    let offset = file.line_range(place.line).start + place.column.saturating_sub(1);
    let is_object = |range: &Range<usize>| {
        let text = &file.mask.code[range.clone()];
        text.ends_with([')', '}']) && !text.starts_with("[](")
    };
    let is_argument =
        |range: &Range<usize>| !file.mask.code[..range.start].trim_end().ends_with('=');
    let Some(range) = code::argument_at(&file.mask, offset)
        .filter(is_object)
        .filter(is_argument)
    else {
        return Vec::new();
    };
    let note = "A temporary value is passed by non-const reference, which only Visual Studio allows. It was let through.";
    let open = "[](auto &&value) -> decltype(value = value) { return value; }(";
    vec![
        Edit::new(place.file, range.start..range.start, open).noted(note),
        Edit::new(place.file, range.end..range.end, ")"),
    ]
}

pub fn is_text_in_single_quotes(warning: &Diagnostic) -> bool {
    ["multi-character", "character constant too long"]
        .iter()
        .any(|start| warning.message.starts_with(start))
}

pub fn unset_variable_note(warning: &Diagnostic) -> Option<String> {
    let name = warning
        .quoted()
        .next()
        .filter(|_| warning.says(&["uninitialized"]))?;
    let is_variable = name.chars().all(|it| it.is_alphanumeric() || it == '_');
    is_variable.then(|| {
        format!("`{name}` may be read before it is given a value. If that happens, the program may do something else on your machine than it does here.")
    })
}

pub fn is_missing_return(diagnostic: &Diagnostic) -> bool {
    !diagnostic.is_error
        && diagnostic.says(&[
            "reaches end of non-void",
            "no return statement",
            "does not return a value",
        ])
}

pub fn missing_return_note(file: &SourceFile, line: u32) -> String {
    // The warning is at the closing brace, which may be that of a function inside another.
    let ends_there = |it: &&code::Function| file.line_of(it.range.end - 1) == line;
    let function = function_at(file, line)
        .filter(ends_there)
        .map(|function| format!("`{}`", function.signature.name));
    format!(
        "The compiler warns that {} may reach its end without `return`. If it does and its result is used, that works only by luck.",
        function.as_deref().unwrap_or("a function")
    )
}

fn function_at(file: &SourceFile, line: u32) -> Option<&code::Function> {
    let mut functions = file.outline().functions.iter();
    functions.find(|function| {
        (file.line_of(function.range.start)..=file.line_of(function.range.end)).contains(&line)
    })
}

/// A number or a plain struct is left to luck, as `-O0` leaves it: programs come to rely on that.
fn return_something(tree: &Tree, file: &SourceFile, place: Place) -> Option<Edit> {
    let function = function_at(file, place.line)?;
    let end = function.range.end - 1;
    let is_done = file.mask.code.get(..end)?.ends_with("return {};");
    let is_needed = owns_memory(tree, &function.signature.returns, 0)
        && !is_done
        && file.mask.code[end..].starts_with('}');
    is_needed.then(|| {
        Edit::new(place.file, end..end, "return {};").noted(missing_return_note(file, place.line))
    })
}

fn owns_memory(tree: &Tree, kind: &str, depth: usize) -> bool {
    let name = code::words(kind.split('<').next().unwrap_or_default())
        .last()
        .unwrap_or_default();
    let holds_memory = |class: &code::Class| {
        let mut constructors = class
            .methods
            .iter()
            .filter(|(_, method)| method.name == class.name)
            .peekable();
        let can_be_empty =
            constructors.peek().is_none() || constructors.any(|(_, method)| method.accepts(0));
        can_be_empty
            && class
                .fields
                .iter()
                .any(|field| owns_memory(tree, &field.kind, depth + 1))
    };
    let mut classes = tree
        .copies
        .values()
        .flat_map(|file| &file.outline().classes);
    !kind.ends_with(['*', '&'])
        && (OWNING_TYPES.contains(&name)
            || (depth < 2 && classes.any(|class| class.name == name && holds_memory(class))))
}

/// Visual Studio needs no definition for `static const int ROWS = 8;` in a class.
pub fn define_constants(tree: &Tree, undefined_names: &[String]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (owner, member) in undefined_names
        .iter()
        .filter_map(|name| name.rsplit_once("::"))
    {
        for (id, file) in &tree.copies {
            let classes = file
                .outline()
                .classes
                .iter()
                .filter(|class| owner.ends_with(&class.name));
            for field in classes
                .flat_map(|class| &class.fields)
                .filter(|field| field.name == member && field.is_constant)
            {
                let start = file.mask.code[..field.at]
                    .rfind([';', '{', '}'])
                    .unwrap_or(0);
                let head = &file.mask.code[start..field.at];
                let has_value = file.mask.code[field.at + member.len()..]
                    .trim_start()
                    .starts_with(['=', '{']);
                if let Some(at) = head
                    .rfind("static")
                    .filter(|_| has_value && !head.contains("inline"))
                {
                    let note = format!(
                        "`{member}` is a static constant with no definition outside its class, so it was made `inline`."
                    );
                    edits.push(Edit::new(*id, start + at..start + at, "inline ").noted(note));
                }
            }
        }
    }
    edits
}
