//! Says in plain words why a text is not YAML.

use super::Fault;
use super::parse::offset;

pub const QUOTE: &str = "put the text in 'single quotes'";
const ALIGN: &str = "line this up with the keys or dashes above it";

/// Refuses what the parser would report without a position, or take minutes over.
pub fn screen(file: usize, text: &str) -> Result<(), Fault> {
    const MAX_OPEN_BRACKETS: usize = 2000;
    let mut open = 0_usize;
    for (at, letter) in text.char_indices() {
        match letter {
            '[' | '{' => open += 1,
            ']' | '}' => open = open.saturating_sub(1),
            '\n' | '\t' => {}
            _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => {
                let message = format!("the control character U+{:04X} is not text", letter as u32);
                let help =
                    r#"save the file as plain text; in "double quotes", write a code like \x1b"#;
                return Err(Fault::at_byte(file, at, message).help(help));
            }
            _ => {}
        }
        if open > MAX_OPEN_BRACKETS {
            let message = format!("over {MAX_OPEN_BRACKETS} brackets are open");
            return Err(Fault::at_byte(file, at, message).help("close them"));
        }
    }
    Ok(())
}

/// Finds unquoted text that is good YAML, but is unlikely to say what its author meant.
/// `value` is a slice of `source`.
pub fn misreading(source: &str, value: &str) -> Option<(&'static str, &'static str)> {
    let start = value.as_ptr().addr().checked_sub(source.as_ptr().addr())?;
    let after = source.get(start + value.len()..)?;
    let comment = after.strip_prefix(" #").unwrap_or_default();
    if comment.starts_with(|letter: char| letter.is_ascii_digit()) {
        let help = "put the text in 'single quotes', or a space after the `#` if it is a comment";
        return Some(("`#` begins a comment, which cuts this text short", help));
    }
    let quoted = source[..start].ends_with(['"', '\'']);
    if !quoted && value.starts_with(['“', '‘']) {
        let help = "type straight ones; if these are meant, put straight ones round them";
        return Some(("curly quotes do not quote in YAML", help));
    }
    None
}

pub fn explain(file: usize, text: &str, error: &serde_yaml::Error) -> Fault {
    let said = error.to_string();
    let at = text.floor_char_boundary(offset(error));
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let indent = line.len() - line.trim_start_matches([' ', '\t', '-']).len();
    if let Some(tab) = line[..indent].find('\t') {
        let fault = Fault::at_byte(file, start + tab, "a tab cannot indent YAML");
        return fault.help("use spaces, two for each level");
    }
    if let Some(fault) = pasted(file, &text[..start + line.len()]) {
        return fault;
    }
    let problem = said.split(" at line ").next().unwrap_or_default();
    // The parser notices an unfinished thing only later, but says where it began.
    let began = || context_offset(text, &said).unwrap_or(at);
    let says = |words| said.contains(words);
    let (at, message, help) = if says("unknown escape") || says("hexadecimal number") {
        (
            at,
            r#"in "double quotes", a backslash begins an escape"#,
            QUOTE,
        )
    } else if says("quoted scalar") {
        (began(), "this quote is never closed", "close it")
    } else if says("mapping values are not allowed") {
        match line[..at - start].contains(": ") {
            true => (
                at,
                "a colon and a space make the text before them a key",
                QUOTE,
            ),
            false => (
                at,
                "this key is indented as if it were part of a value",
                ALIGN,
            ),
        }
    } else if says("expected ',' or") || says("parsing a flow node") {
        return unclosed(file, text, began(), at);
    } else if says("could not find expected ':'") {
        let help = "write `key: value`, with a space after the colon";
        (began(), "this line has no key", help)
    } else if says("unknown anchor") {
        let help = "mark a value with `&name` first, or put the text in 'single quotes'";
        (at, "`*` begins an alias, and no anchor has this name", help)
    } else if says("repetition limit") {
        (at, "the file's aliases expand too far", "use fewer aliases")
    } else if at == start + indent || line[..at - start].trim().is_empty() {
        (at, "this line does not fit those above it", ALIGN)
    } else {
        let message = format!("this is not YAML: {problem}");
        let help = "put the whole text in 'single quotes', and write a quote inside it twice";
        return Fault::at_byte(file, at, message).help(help);
    };
    Fault::at_byte(file, at, message).help(help)
}

/// Finds what copying from a web page or a chat leaves behind, in the text up to a syntax error.
fn pasted(file: usize, text: &str) -> Option<Fault> {
    if text.trim_start().starts_with("```") {
        let fault = Fault::at_byte(file, text.find('`')?, "this is Markdown's fence round YAML");
        return Some(fault.help("remove both lines of backticks"));
    }
    let before = text.rfind(":\u{a0}").or_else(|| text.rfind("-\u{a0}"))?;
    let fault = Fault::at_byte(
        file,
        before + 1,
        "this is a no-break space, which YAML reads as a letter",
    );
    Some(fault.help("type an ordinary space in its place"))
}

/// A `[` or `{` at `opened` was still open when something unexpected came at `noticed`.
fn unclosed(file: usize, text: &str, opened: usize, noticed: usize) -> Fault {
    let inside = &text[opened.min(noticed)..noticed];
    let Some((first_line, _)) = inside.split_once('\n') else {
        let fault = Fault::at_byte(
            file,
            noticed,
            "a comma or a closing bracket should come here",
        );
        return fault.help("add it; text with any of `,:[]{}` in it needs 'single quotes'");
    };
    match first_line
        .find(" #")
        .filter(|_| inside.starts_with(['[', '{']))
    {
        Some(space) => {
            let message = "`#` begins a comment, which hides the closing bracket";
            Fault::at_byte(file, opened + space + 1, message).help(QUOTE)
        }
        None => Fault::at_byte(file, opened, "this bracket is never closed")
            .help("close it, and put commas between its values"),
    }
}

/// Reads the last position in "... at line 3 column 1, while parsing ... at line 2 column 9".
fn context_offset(text: &str, said: &str) -> Option<usize> {
    let (line, column) = said.rsplit_once(" at line ")?.1.split_once(" column ")?;
    let (line, column): (usize, usize) = (line.parse().ok()?, column.parse().ok()?);
    let above = text.split_inclusive('\n').take(line.checked_sub(1)?);
    let start: usize = above.map(str::len).sum();
    let (within, _) = text[start..].char_indices().nth(column.checked_sub(1)?)?;
    Some(start + within)
}
