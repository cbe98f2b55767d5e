//! `forbids`: keywords, names, headers and global variables that the code must do without.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::{Code, Fault};
use crate::submission::code::{SourceFile, Token};
use crate::submission::languages;
use crate::suite::{Language, SourceCase};

const GLOBALS: &str = "global_variables";

pub fn faults(code: &Code, source: &SourceCase) -> Vec<Fault> {
    let files = || code.files.iter().copied().chain(code.scripts);
    let first_use = |name: &String| {
        files().find_map(|file| {
            let (at, message) = match name.as_str() {
                GLOBALS => {
                    let (at, variable) = global(file)?;
                    (at, format!("`{variable}` is a global variable, which this assignment forbids."))
                }
                _ => (usage(code, file, name)?, format!("The code uses `{name}`, which this assignment forbids.")),
            };
            let hint = (name == GLOBALS).then_some("Make it a constant, or a local variable that is passed to the functions that need it.");
            let fault = Fault::new(message).at(file.location(at));
            Some(hint.into_iter().fold(fault, Fault::hint))
        })
    };
    source.forbids.iter().filter_map(first_use).collect()
}

/// Python with its comments and the insides of its strings blanked, so that it reads as C++ does.
pub fn without_python_text(text: &str) -> String {
    static TEXT: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r##"(?s)#[^\n]*|""".*?"""|'''.*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|//"##;
        Regex::new(pattern).expect("the pattern is a constant")
    });
    let blank = |found: &Captures| {
        found[0]
            .bytes()
            .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
            .collect::<String>()
    };
    TEXT.replace_all(text, blank).into_owned()
}

fn global(file: &SourceFile) -> Option<(usize, String)> {
    let tokens = file.mask.tokens();
    let named = |token: &Token| (token.start, token.text.to_owned());
    match languages::of_file(&file.name)? {
        Language::Cpp | Language::C => file.outline().globals.first().cloned(),
        Language::Python => tokens
            .windows(2)
            .find(|pair| pair[0].text == "global")
            .map(|pair| named(&pair[1])),
        Language::Java => {
            let statements = tokens.split(|token| matches!(token.text, ";" | "{" | "}"));
            let mut heads = statements
                .filter_map(|statement| statement.split(|token| token.text == "=").next());
            let field = heads.find(|head| {
                let has = |words: &[&str]| head.iter().any(|token| words.contains(&token.text));
                head.len() > 2
                    && has(&["static"])
                    && !has(&["final", "(", "class", "enum", "interface", "import"])
            });
            field?.iter().rfind(|token| token.is_word()).map(named)
        }
    }
}

/// Where the file first uses a header such as `<map>`, or a name such as `goto` or `std::sort`.
fn usage(code: &Code, file: &SourceFile, name: &str) -> Option<usize> {
    if name.starts_with('<') {
        let mut includes = file
            .mask
            .directives
            .iter()
            .filter(|line| line.name == "include" && line.is_live);
        return includes
            .find(|line| line.argument.trim() == name)
            .map(|line| line.range.start);
    }
    let parts: Vec<&str> = name
        .split([':', '.'])
        .filter(|part| !part.is_empty())
        .collect();
    let (&last, scope) = parts.split_last()?;
    let files = || code.files.iter().copied().chain(code.scripts);
    let is_own = files().any(|file| defines(file, last));
    // `using namespace std` or `from math import sqrt` lets the name stand alone.
    let opens_scope = |file: &SourceFile| {
        let opens = |line: &str| {
            let words: Vec<&str> = crate::submission::code::words(line).collect();
            let brings_name =
                words.contains(&"namespace") || words.contains(&last) || line.contains('*');
            words
                .iter()
                .any(|word| ["using", "from", "static"].contains(word))
                && scope.last().is_some_and(|scope| words.contains(scope))
                && brings_name
        };
        file.mask.code.lines().any(opens)
    };
    let may_stand_alone = scope.is_empty() || files().any(opens_scope);
    let tokens = file.mask.tokens();
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let is_use = |&at: &usize| {
        let (before, owner) = (text(at.wrapping_sub(1)), text(at.wrapping_sub(2)));
        match before {
            "::" | "." if scope.last() == Some(&owner) => true,
            "::" if scope.is_empty() && owner == "std" => true,
            "::" | "." | "->" => scope.is_empty() && !is_own,
            _ if scope.is_empty() && is_keyword(last) => true,
            // A variable may have any name.
            _ => may_stand_alone && !is_own && !is_variable(&tokens, last),
        }
    };
    (0..tokens.len())
        .filter(|&at| text(at) == last)
        .find(is_use)
        .map(|at| tokens[at].start)
}

fn is_keyword(word: &str) -> bool {
    let keywords = "goto for while do break continue switch if else new delete try catch throw auto static lambda import global int long float double char";
    keywords.split(' ').any(|keyword| keyword == word)
}

/// Whether the name is given a value somewhere, or declared after a built-in type.
fn is_variable(tokens: &[Token], name: &str) -> bool {
    tokens.windows(3).any(|run| {
        let is_typed = [
            "int", "long", "float", "double", "char", "bool", "boolean", "string", "String",
        ]
        .contains(&run[0].text);
        run[1].text == name && (run[2].text == "=" || is_typed && run[2].text != "(")
    })
}

/// Whether the student wrote a function or a class of this name.
fn defines(file: &SourceFile, name: &str) -> bool {
    if languages::of_file(&file.name).is_some_and(Language::is_native) {
        let outline = file.outline();
        return outline
            .functions
            .iter()
            .any(|function| function.signature.name == name)
            || outline.classes.iter().any(|class| class.name == name);
    }
    let tokens = file.mask.tokens();
    let is_python = languages::of_file(&file.name) == Some(Language::Python);
    tokens.windows(3).any(|run| {
        let is_method = !is_python
            && (run[0].is_word() || run[0].text == "]")
            && !["new", "return", "else"].contains(&run[0].text)
            && run[2].text == "(";
        run[1].text == name && (is_method || ["def", "class"].contains(&run[0].text))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn is_found(name: &str, file: &str, text: &str) -> bool {
        let text = if file.ends_with(".py") {
            without_python_text(text)
        } else {
            text.to_owned()
        };
        let file = SourceFile::new(file, text, encoding_rs::UTF_8);
        let code = Code {
            handed_in: &BTreeSet::new(),
            files: vec![&file],
            scripts: &[],
            entry: None,
        };
        !faults(
            &code,
            &SourceCase {
                forbids: vec![name.into()],
                ..SourceCase::default()
            },
        )
        .is_empty()
    }

    #[test]
    fn only_a_real_use_counts() {
        for (name, file, used, unused) in [
            (
                "goto",
                "a.c",
                "void f() { a: goto a; }",
                "/* goto */ const char *s = \"goto\";",
            ),
            (
                "std::sort",
                "a.cpp",
                "void f() { std::sort(a, b); }",
                "using namespace std; void f() { l.sort(); }",
            ),
            (
                "std::sort",
                "a.cpp",
                "using namespace std;\nvoid f() { sort(a, b); }",
                "using namespace std;\nvoid sort(int *a) {} void f() { sort(a); }",
            ),
            (
                "max",
                "a.cpp",
                "int f() { return max(1, 2); }",
                "int f() { int max = 0; return max; }",
            ),
            (
                "<map>",
                "a.cpp",
                "#include <map>\n",
                "#include <unordered_map>\n",
            ),
            (
                GLOBALS,
                "a.cpp",
                "namespace n { static int count; }",
                "const int N = 1; constexpr int M = 2; const char *S = \"\"; int f(); extern int e; struct A { int x; }; int g() { static int y; int z; }",
            ),
            (
                GLOBALS,
                "a.py",
                "def f():\n    global n\n",
                "N = 1  # global\n",
            ),
            (
                GLOBALS,
                "A.java",
                "class A { static int n = f(); }",
                "class A { static final int N = 1; static void f() {} static class B {} }",
            ),
            (
                "sorted",
                "a.py",
                "x = 7 // 2 + sorted(y)[0]",
                "'''sorted'''\ndef sorted(y): pass\nsorted(1)",
            ),
            (
                "Arrays.sort",
                "A.java",
                "class A { void f() { java.util.Arrays.sort(a); } }",
                "class A { void f() { list.sort(null); } }",
            ),
        ] {
            assert!(is_found(name, file, used), "{used}");
            assert!(!is_found(name, file, unused), "{unused}");
        }
    }
}
