//! The compiler's output -> messages that are tied to the student's own lines.

use crate::submission::code::{FileId, standard, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub file: FileId,
    pub line: u32,
    /// In bytes, from 1.
    pub column: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Diagnostic {
    pub is_error: bool,
    pub message: String,
    /// For a message from inside a system header, the student's line that led there.
    pub place: Option<Place>,
    pub is_in_system_header: bool,
    /// One of its notes points into a system header.
    pub cites_system_header: bool,
    pub is_in_harness: bool,
    pub notes: Vec<String>,
}

/// Whose file a path in the compiler's output is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Student(FileId),
    Harness,
    System,
    /// Outside the submission. Nothing from such a file may be shown.
    Stranger,
}

impl Diagnostic {
    /// The text inside each pair of quotes, apart from the compiler's suggestions.
    pub fn quoted(&self) -> impl Iterator<Item = &str> {
        let stated = self
            .message
            .split("; did you mean")
            .next()
            .unwrap_or_default();
        stated.split('\'').skip(1).step_by(2)
    }

    pub fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.message.contains(phrase))
    }

    pub fn missing_header(&self) -> Option<&str> {
        let by_clang = || {
            self.message
                .split_once("' file not found")?
                .0
                .strip_prefix('\'')
        };
        self.message
            .strip_suffix(": No such file or directory")
            .or_else(by_clang)
    }

    /// The names that a missing header could explain.
    pub fn unknown_names(&self) -> Vec<&str> {
        let is_incomplete = self.says(&["incomplete type", "undefined template"]);
        let is_unknown = self.is_about_unknown_name()
            || self.says(&[
                "not a member of",
                "no member named",
                "no matching function",
                "no template named",
                "no type named",
            ]);
        // C, and `-fpermissive` in a template, only warn of a function that they do not know.
        let is_let_through = self.says(&["implicit declaration", "no arguments to"]);
        let counts = is_let_through || (self.is_error && (is_incomplete || is_unknown));
        if !counts || self.is_in_system_header {
            return Vec::new();
        }
        // Of `f(std::vector<int>)`, only `f` is missing.
        let quoted = self.quoted().take(if is_incomplete { 2 } else { 1 });
        quoted
            .flat_map(|text| words(text.split(['(', '<']).next().unwrap_or_default()))
            .collect()
    }

    /// g++ knows the headers of many more names than our own list does.
    pub fn suggested_header(&self, name: &str) -> Option<String> {
        let lead = format!("{name}' is defined in header '<");
        let (header, _) = self
            .notes
            .iter()
            .find_map(|note| note.split_once(&lead)?.1.split_once('>'))?;
        standard::is_header(header).then(|| header.to_owned())
    }

    pub fn is_about_unknown_name(&self) -> bool {
        self.says(&[
            "not declared",
            "not been declared",
            "does not name a",
            "undeclared",
            "unknown type name",
            "implicit declaration",
        ])
    }
}

/// Splits `file:line:column: rest`. The column may be absent.
fn located(line: &str) -> Option<(&str, u32, usize, &str)> {
    let line = line.trim_start();
    let line = ["In file included from ", "from "]
        .iter()
        .find_map(|lead| line.strip_prefix(lead))
        .unwrap_or(line);
    let (file, rest) = line.split_once(':')?;
    let (number, rest) = rest.split_once([':', ','])?;
    let column = rest
        .split_once(':')
        .and_then(|(digits, rest)| Some((digits.parse().ok()?, rest)));
    let (column, rest) = column.unwrap_or((1, rest));
    Some((file, number.parse().ok()?, column, rest.trim_start()))
}

/// Gives nothing at all if the compiler spoke of a stranger's file, as any message may quote it.
pub fn parse(output: &str, owner_of: impl Fn(&str) -> Owner) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    // The last lines that said how the compiler came to be where it is.
    let (mut way_in, mut via_harness) = (None, false);
    for (path, line, column, rest) in output.lines().filter_map(located) {
        let owner = owner_of(path);
        let place = match owner {
            Owner::Stranger => return Vec::new(),
            Owner::Student(file) => Some(Place { file, line, column }),
            Owner::Harness | Owner::System => None,
        };
        match rest.split_once(": ") {
            Some((severity @ ("error" | "fatal error" | "warning"), message)) => {
                found.push(Diagnostic {
                    is_error: severity != "warning",
                    message: message.to_owned(),
                    place: place.or(way_in),
                    is_in_system_header: owner == Owner::System,
                    is_in_harness: owner == Owner::Harness || (place.is_none() && via_harness),
                    ..Diagnostic::default()
                })
            }
            Some(("note", note)) => {
                if let Some(last) = found.last_mut() {
                    last.notes.push(note.to_owned());
                    last.cites_system_header |= owner == Owner::System;
                    last.place = last.place.or(place);
                }
            }
            _ if owner == Owner::System => {}
            _ => {
                (way_in, via_harness) = (
                    place.or(way_in),
                    owner == Owner::Harness && !rest.is_empty(),
                )
            }
        }
    }
    found
}

/// The names that the linker could not find, as in `Game::Play()`.
pub fn undefined_names(output: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for line in output.lines() {
        let marks = ["undefined reference to ", "undefined symbol: "];
        if let Some((_, name)) = marks.iter().find_map(|mark| line.split_once(mark)) {
            let name = simplified(name.trim_matches(['`', '\'', ' ']));
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    names
}

/// Spells the library's types as a beginner wrote them.
pub fn simplified(message: &str) -> String {
    const STRINGS: [&str; 2] = [
        "std::basic_string<char, std::char_traits<char>, std::allocator<char> >",
        "std::basic_string<char>",
    ];
    let message = message.replace("__cxx11::", "").replace("[abi:cxx11]", "");
    STRINGS.iter().fold(message, |message, long| {
        message.replace(long, "std::string")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owner(path: &str) -> Owner {
        match path {
            "main.cpp" => Owner::Student(0),
            "/usr/include/sort.h" => Owner::System,
            _ => Owner::Stranger,
        }
    }

    #[test]
    fn an_error_in_the_library_is_placed_on_the_line_that_caused_it() {
        let output =
            "main.cpp:7:9:   required from here\n/usr/include/sort.h:45:2: error: no match";
        let place = Place {
            file: 0,
            line: 7,
            column: 9,
        };
        assert_eq!(parse(output, owner)[0].place, Some(place));
    }

    #[test]
    fn nothing_is_kept_once_a_strangers_file_is_named() {
        let output = "main.cpp:2:1: error: did you mean 'answer'?\n/home/a/key.h:1:5: note: here";
        assert!(parse(output, owner).is_empty());
    }
}
