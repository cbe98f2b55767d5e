//! Repairs that can be seen in the text, before the compiler runs.

use super::stand_ins;
use super::tree::{Edit, Tree};
use crate::submission::code::{FileId, Include, SourceFile, Token, main_function, standard};
use crate::submission::names;

pub fn edits(tree: &Tree, id: FileId) -> Vec<Edit> {
    let file = &tree.sources.files[id];
    let text = Text {
        id,
        file,
        tokens: file.mask.tokens(),
    };
    let includes = tree.sources.includes[id].iter();
    let mut edits: Vec<Edit> = includes
        .filter_map(|include| redirect(tree, id, include))
        .collect();
    edits.extend(text.line_directives());
    edits.extend(text.invisible_letters());
    edits.extend(text.comment_backslashes());
    edits.extend(text.void_main());
    let has_conio = || {
        (tree.sources.includes.iter().flatten())
            .any(|include| include.is_live && include.path.eq_ignore_ascii_case("conio.h"))
    };
    for at in 0..text.tokens.len() {
        edits.extend(match text.word(at) {
            "getch" | "_getch" | "getche" | "_getche" if has_conio() => {
                text.skip_call(at, "A pause")
            }
            "clrscr" if has_conio() => text.skip_call(at, "Clearing the screen"),
            "RAND_MAX" => text.rand_max(at),
            "scanf" => text.scan_into_nothing(at),
            "for" => text.for_each(at),
            "unsigned" => text.two_word_cast(at),
            "exception" => text.exception_with_message(at),
            _ => continue,
        });
    }
    edits
}

/// Points an include at the copy or at a stand-in, and never out of the submission.
fn redirect(tree: &Tree, id: FileId, include: &Include) -> Option<Edit> {
    let path = &include.path;
    let (line, note) = if let Some(target) = include.target {
        let found = &tree.sources.files[target].name;
        let is_as_written = names::base(path) == names::base(found)
            && !path.starts_with('/')
            && !path.contains(':');
        let note = format!(
            "The code includes `{}`, which was taken to mean `{found}`.",
            names::base(path)
        );
        (
            format!("#include \"{}\"", tree.name(target)),
            (!is_as_written).then_some(note),
        )
    } else if let Some(line) = stand_ins::include_line(path) {
        (line, Some(stand_ins::note(names::base(path))))
    } else if path.is_empty() {
        (
            "#error an #include must name a file, as in <iostream> or \"Game.h\"".to_owned(),
            None,
        )
    } else if let Some(modern) = modern_header(path) {
        (
            format!("#include <{modern}>"),
            Some(format!(
                "The standard header `{path}` was taken to mean `{modern}`."
            )),
        )
    } else if path.starts_with('/') || path.contains("..") || path.contains(':') {
        (
            format!("#include \"{}\"", names::base(path).replace('"', "")),
            None,
        )
    } else if include.is_angled {
        (format!("#include <{path}>"), None)
    } else {
        (format!("#include \"{path}\""), None)
    };
    Some(Edit {
        note: note.filter(|_| include.is_live),
        ..Edit::new(id, include.range.clone(), line)
    })
}

/// For `<IOStream>` or `<iostream.h>`.
fn modern_header(path: &str) -> Option<String> {
    let lower = path.to_lowercase();
    let is_old_stream = matches!(lower.as_str(), "iostream.h" | "iomanip.h" | "fstream.h");
    let modern = if is_old_stream {
        lower.trim_end_matches(".h").to_owned()
    } else {
        lower
    };
    (modern != path && standard::is_header(&modern)).then_some(modern)
}

struct Text<'a> {
    id: FileId,
    file: &'a SourceFile,
    tokens: Vec<Token<'a>>,
}

impl Text<'_> {
    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    fn reads(&self, at: usize, words: &[&str]) -> bool {
        (at..).zip(words).all(|(at, word)| self.word(at) == *word)
    }

    /// Replaces the tokens from `first` to `last`.
    fn replace(&self, first: usize, last: usize, text: &str) -> Edit {
        Edit::new(
            self.id,
            self.tokens[first].start..self.tokens[last].range().end,
            text,
        )
    }

    /// `#line` would put messages on the wrong lines.
    fn line_directives(&self) -> impl Iterator<Item = Edit> {
        let directives = self.file.mask.directives.iter();
        let moves_lines =
            directives.filter(|line| line.name == "line" || line.name.parse::<u32>().is_ok());
        moves_lines.map(|line| Edit::new(self.id, line.range.clone(), ""))
    }

    fn invisible_letters(&self) -> impl Iterator<Item = Edit> {
        let found = self
            .file
            .mask
            .code
            .match_indices(['\u{a0}', '\u{200b}', '\u{feff}', '\u{3000}']);
        found.map(|(at, letter)| {
            let note = "An invisible character, probably from copying and pasting, was replaced by a space.";
            Edit::new(self.id, at..at + letter.len(), " ").noted(note)
        })
    }

    /// Only g++ and clang join the next line to a comment that ends in a backslash and a space.
    /// In a double-byte code page, a last backslash is half of a letter.
    fn comment_backslashes(&self) -> impl Iterator<Item = Edit> {
        self.file.mask.comments.iter().filter_map(|range| {
            let comment = &self.file.text[range.clone()];
            let kept = comment.trim_end().strip_suffix('\\').filter(|_| comment.starts_with("//"))?;
            let at = range.start + kept.len();
            let note = "A comment ends in `\\`, which would hide the next line from g++. The `\\` was ignored.";
            Some(Edit::new(self.id, at..at + 1, "|").noted(note))
        })
    }

    fn void_main(&self) -> Vec<Edit> {
        let Some(main) =
            main_function(&self.tokens).filter(|main| self.before(main.start) == "void")
        else {
            return Vec::new();
        };
        let kind = self.replace(main.start - 1, main.start - 1, "int");
        let has_lambda = main.clone().any(|at| self.reads(at, &["]", "("]));
        let returns = main.filter(|at| self.reads(*at, &["return", ";"]) && !has_lambda);
        let mut edits: Vec<Edit> = returns.map(|at| self.replace(at, at, "return 0")).collect();
        edits.push(kind.noted("`void main` was read as `int main`, which the standard requires."));
        edits
    }

    /// Leaves out a call whose value is not used: a key that is thrown away is only a pause.
    fn skip_call(&self, at: usize, deed: &str) -> Vec<Edit> {
        let is_statement = matches!(self.before(at), ";" | "{" | "}" | ")" | ":" | "else")
            && self.reads(at + 1, &["(", ")", ";"]);
        let note = format!("{deed} with `{}()` was skipped.", self.word(at));
        Vec::from_iter(is_statement.then(|| self.replace(at, at + 2, "0").noted(note)))
    }

    /// `RAND_MAX` is 32767 on Windows, where `rand() * n / (RAND_MAX + 1)` fits in an `int`.
    fn rand_max(&self, at: usize) -> Vec<Edit> {
        let statement = (at.saturating_sub(40)..at)
            .rev()
            .take_while(|at| !matches!(self.word(*at), ";" | "{" | "}"));
        let is_product = |at: &usize| {
            let is_cast = self.before(*at) == ")";
            self.reads(*at, &["rand", "(", ")"])
                && !is_cast
                && (self.word(at + 3) == "*" || self.before(*at) == "*")
        };
        let calls = statement.filter(is_product).map(|call| {
            let first = if self.before(call) == "::" {
                call.saturating_sub(2)
            } else {
                call
            };
            self.replace(first, call, "(long long)rand")
        });
        let sum = self.reads(at + 1, &["+", "1"]) && self.word(at + 3) != ".";
        let edits = calls.chain(sum.then(|| self.replace(at + 2, at + 2, "1LL")));
        let note = "`RAND_MAX` is the largest `int` here, so an `int` on this line was made a `long long`, in case the calculation overflows.";
        edits.map(|edit| edit.noted(note)).collect()
    }

    /// `scanf("%c")` is a common way to drop a line's end. It writes wherever a register happens to point.
    fn scan_into_nothing(&self, at: usize) -> Vec<Edit> {
        let has_one_argument = self.word(at + 1) == "(" && self.word(at + 3) == ")";
        let format = (self.tokens.get(at + 2)).and_then(|it| self.file.text.get(it.range()));
        let format = format.filter(|it| has_one_argument && it.replace(' ', "") == r#""%c""#);
        let note = "This `scanf` has no variable to read into, which works only by luck. It was read as `%*c`, which skips a character.";
        let edit = |format: &str| self.replace(at + 2, at + 2, &format.replace('%', "%*"));
        Vec::from_iter(format.map(|it| edit(it).noted(note)))
    }

    fn for_each(&self, at: usize) -> Vec<Edit> {
        let separator = (at + 3..at + 24).find(|at| self.word(*at) == "in");
        let Some(separator) = separator.filter(|_| self.reads(at + 1, &["each", "("])) else {
            return Vec::new();
        };
        let note = "Visual Studio's `for each (x in y)` was read as `for (x : y)`.";
        vec![
            self.replace(at + 1, at + 1, "").noted(note),
            self.replace(separator, separator, ":"),
        ]
    }

    /// As in `srand(unsigned int(time(0)))`.
    fn two_word_cast(&self, at: usize) -> Vec<Edit> {
        let is_cast =
            self.reads(at + 1, &["int", "("]) && matches!(self.before(at), "(" | "=" | "return");
        let note = "Only Visual Studio allows `unsigned int(x)`, so it was read as `unsigned(x)`.";
        Vec::from_iter(is_cast.then(|| self.replace(at + 1, at + 1, "").noted(note)))
    }

    fn exception_with_message(&self, at: usize) -> Vec<Edit> {
        let is_thrown = self.before(at) == "throw"
            || self.reads(at.wrapping_sub(3).min(at), &["throw", "std", "::"]);
        let has_message = self.word(at + 1) == "(" && self.word(at + 2).starts_with('"');
        let note = "Only Visual Studio's `exception` takes a message, so `runtime_error` was used.";
        Vec::from_iter(
            (is_thrown && has_message).then(|| self.replace(at, at, "runtime_error").noted(note)),
        )
    }
}
