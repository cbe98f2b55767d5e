//! Finds the standard headers that can be read before a unit without changing its meaning.
//!
//! These are the ones that it includes at its start, or after nothing but declarations that do
//! not touch the library. Anything else ends the search, which only costs time.

use std::collections::BTreeSet;

use crate::submission::code::{Directive, SourceFile, Token, standard};

/// After one of these, a new name is being declared.
const TYPES: &str = "bool char class double enum float int long short signed struct unsigned void";
const KEYWORDS: &str = "const constexpr explicit extern false friend namespace nullptr operator \
    override private protected public static std true typedef using virtual";
/// What `<iostream>` is sure to declare.
const STREAM_NAMES: [&str; 3] = ["string", "istream", "ostream"];
const DEEPEST: usize = 32;

/// Gives the file that an include in quotes names.
pub type Files<'a> = &'a dyn Fn(&str) -> Option<&'a SourceFile>;

/// `forced` are the headers that are put in front of `unit`.
pub fn headers<'a>(
    unit: &'a SourceFile,
    forced: &'a BTreeSet<String>,
    files: Files<'a>,
) -> BTreeSet<String> {
    let mut walk = Walk::default();
    if forced.iter().all(|header| walk.include(header).is_some()) {
        walk.file(unit, files, 0);
    }
    let has_streams = walk.headers.contains("iostream");
    // C's headers are quick to read, and leaving them out lets more units share a set.
    let is_slow = |header: &&str| {
        *header == "cmath"
            || standard::is_cpp_header(header) && !(has_streams && *header == "string")
    };
    walk.headers
        .into_iter()
        .filter(is_slow)
        .map(str::to_owned)
        .collect()
}

/// Each method gives `None` where the search must end.
#[derive(Default)]
struct Walk<'a> {
    headers: BTreeSet<&'a str>,
    /// Names that mean the same whatever is included later.
    known: BTreeSet<&'a str>,
    /// Files that a second include skips.
    guarded: BTreeSet<&'a str>,
    /// The last token, apart from `*`, `&` and `>`.
    previous: &'a str,
    in_expression: bool,
    open_braces: i32,
}

impl<'a> Walk<'a> {
    fn file(&mut self, file: &'a SourceFile, files: Files<'a>, depth: usize) -> Option<()> {
        if self.guarded.contains(&*file.name) {
            return Some(());
        }
        let directives = &file.mask.directives;
        let mut tokens = file.mask.tokens().into_iter().peekable();
        for (index, directive) in directives.iter().enumerate() {
            while let Some(token) = tokens.next_if(|token| token.start < directive.range.end) {
                if token.start < directive.range.start {
                    self.token(token)?;
                }
            }
            let argument = directive.argument.trim();
            match (&*directive.name, argument) {
                ("pragma", "once") => _ = self.guarded.insert(&file.name),
                ("ifndef", _) if index == 0 && self.is_guard(argument, directives.get(1)?) => {
                    self.guarded.insert(&file.name);
                    self.known.insert(argument);
                }
                ("define", _) if index == 1 && directives[0].name == "ifndef" => {}
                ("define", _) => self.define(argument)?,
                ("endif", _) => {}
                ("include", _) if argument.starts_with('<') => {
                    self.include(argument[1..].strip_suffix('>')?)?;
                }
                ("include", _) if depth < DEEPEST => {
                    self.file(files(argument.trim_matches('"'))?, files, depth + 1)?;
                }
                _ => return None,
            }
        }
        tokens.try_for_each(|token| self.token(token))
    }

    fn include(&mut self, header: &'a str) -> Option<()> {
        let is_between_declarations = matches!(self.previous, "" | ";") && self.open_braces == 0;
        (standard::is_header(header) && is_between_declarations).then_some(())?;
        self.headers.insert(header);
        self.known.insert(header);
        self.known
            .extend(STREAM_NAMES.iter().filter(|_| header == "iostream"));
        Some(())
    }

    fn is_guard(&self, name: &str, next: &Directive) -> bool {
        let plain = name.trim_matches('_').to_lowercase();
        let is_librarys = standard::is_header(&plain.replace('_', "."));
        let is_defined = next.name == "define" && next.argument.trim() == name;
        is_defined && plain.contains("_h") && !is_librarys && !self.known.contains(name)
    }

    /// Lets a constant such as `ROWS 8` pass. The library's own names are lower case or start
    /// with `_`, and the compiler warns if one of its macros is defined again.
    fn define(&mut self, argument: &'a str) -> Option<()> {
        let (name, value) = argument.split_once(char::is_whitespace)?;
        let is_plain = name
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        let is_setting = name.starts_with('_') || name == "NDEBUG";
        let is_literal = value.trim().starts_with('\'') || value.trim().parse::<i64>().is_ok();
        (is_plain && !is_setting && is_literal).then(|| _ = self.known.insert(name))
    }

    fn token(&mut self, token: Token<'a>) -> Option<()> {
        let is_among = |list: &str, word| list.split(' ').any(|entry| entry == word);
        let is_type = |word| is_among(TYPES, word) || self.known.contains(word);
        let is_known = is_type(token.text) || is_among(KEYWORDS, token.text);
        match token.text {
            "*" | "&" | ">" => return Some(()),
            "=" | "[" => self.in_expression = true,
            ";" => self.in_expression = false,
            // A function's body may call what the library overloads.
            "{" | ":" if matches!(self.previous, ")" | "const" | "override") => return None,
            "{" => self.open_braces += 1,
            "}" => self.open_braces -= 1,
            word if token.is_word() && !is_known => {
                (is_type(self.previous) && !self.in_expression).then_some(())?;
                self.known.insert(word);
            }
            _ => {}
        }
        self.previous = token.text;
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is found for a unit that includes `header`, and then `<iostream>`.
    fn after(header: &str) -> String {
        let file = |name, text: &str| SourceFile::new(name, text.to_owned(), encoding_rs::UTF_8);
        let header = file("game.h", header);
        let unit = "#include \"game.h\"\n#include <cstdlib>\n#include <iostream>\nint main() {}\n#include <map>";
        let (unit, forced) = (file("main.cpp", unit), BTreeSet::new());
        Vec::from_iter(headers(&unit, &forced, &|_| Some(&header))).join(" ")
    }

    #[test]
    fn headers_move_only_past_code_that_cannot_notice() {
        for header in [
            "#pragma once\n#include \"game.h\"\nusing namespace std;",
            "#ifndef Game_h\n#define Game_h\n#define ROWS 8\nclass Game { public: Game(int n); ~Game(); \
             char **board; char *spare() const; int cells[ROWS]; };\n#endif",
            "#include <string>\nstruct Player { std::string name; bool is(const Player &other); };",
        ] {
            assert_eq!(after(header), "iostream", "{header}");
        }
        for header in [
            "struct Player { std::string name; };",
            "int count(const size_t *cells);",
            "const int two = 2; int cells[two * BUFSIZ];",
            "int abs(int); int half(double x) { return abs(x); }",
            "#define size 8",
            "#define NDEBUG 1",
            "#define _GLIBCXX_DEBUG 1",
            "#ifndef _TIME_H\n#define _TIME_H\n#endif",
            "#ifndef EOF\n#define EOF 0\n#endif",
            "#if 0\n#include <vector>\n#endif",
            "class Game { int rows;",
            "class Game {}",
            "namespace game {",
            "#include <conio.h>",
            "#include \"game.h\"",
        ] {
            assert_eq!(after(header), "", "{header}");
        }
    }
}
