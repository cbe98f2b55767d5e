//! Tells code from comments, strings and switched-off lines, without parsing it.

use std::ops::Range;

#[derive(Debug, Clone, Default)]
pub struct Mask {
    /// The text with all but code blanked. Offsets and line numbers stay the same, and so do the
    /// quotes around a literal.
    pub code: String,
    pub comments: Vec<Range<usize>>,
    pub directives: Vec<Directive>,
}

#[derive(Debug, Clone)]
pub struct Directive {
    pub range: Range<usize>,
    /// Such as `include`.
    pub name: String,
    /// What follows the name, without comments.
    pub argument: String,
    /// False under `#if 0`, or under a test for another operating system.
    pub is_live: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_word(&self) -> bool {
        self.text
            .starts_with(|first: char| first.is_alphabetic() || first == '_')
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

pub fn blank(bytes: &mut [u8]) {
    bytes
        .iter_mut()
        .filter(|byte| **byte != b'\n')
        .for_each(|byte| *byte = b' ');
}

fn line_end(text: &str, from: usize) -> usize {
    text[from..].find('\n').map_or(text.len(), |end| from + end)
}

/// A backslash at the end of a line joins the next to it.
fn joined_line_end(text: &str, from: usize) -> usize {
    let mut end = line_end(text, from);
    while end < text.len() && text[..end].ends_with('\\') {
        end = line_end(text, end + 1);
    }
    end
}

impl Mask {
    pub fn of(text: &str) -> Self {
        let mut mask = Self::default();
        let mut code = text.as_bytes().to_vec();
        let mut at = 0;
        while at < code.len() {
            at = match (code[at], code.get(at + 1)) {
                (b'/', Some(&second @ (b'/' | b'*'))) => {
                    let close = || {
                        text[at + 2..]
                            .find("*/")
                            .map_or(text.len(), |end| at + end + 4)
                    };
                    let end = if second == b'/' {
                        joined_line_end(text, at)
                    } else {
                        close()
                    };
                    blank(&mut code[at..end]);
                    mask.comments.push(at..end);
                    end
                }
                (b'"' | b'\'', _) => blank_literal(text, &mut code, at),
                _ => at + 1,
            };
        }
        // Only whole characters were blanked, so nothing is lost here.
        mask.code = String::from_utf8_lossy(&code).into_owned();
        mask.find_directives(text);
        mask.blank_dead_branches();
        mask
    }

    fn find_directives(&mut self, text: &str) {
        let mut at = 0;
        while at < self.code.len() {
            let end = joined_line_end(&self.code, at);
            let line = self.code[at..end].trim_start_matches(|letter: char| {
                letter.is_whitespace() || matches!(letter, '\\' | '\u{feff}' | '\u{200b}')
            });
            if let Some(rest) = line.strip_prefix('#').or_else(|| line.strip_prefix("%:")) {
                let body = end - rest.len()..end - (rest.len() - rest.trim_end().len());
                let spelled = self
                    .without_comments(text, body.clone())
                    .replace("\\\n", "");
                let spelled = spelled.trim();
                let name_end = spelled
                    .bytes()
                    .take_while(|byte| is_word_byte(*byte))
                    .count();
                self.directives.push(Directive {
                    range: end - line.len()..body.end,
                    name: spelled[..name_end].to_owned(),
                    argument: spelled[name_end..].trim().to_owned(),
                    is_live: true,
                });
            }
            at = end + 1;
        }
    }

    fn without_comments(&self, text: &str, range: Range<usize>) -> String {
        let mut bytes = text.as_bytes()[range.clone()].to_vec();
        let first = self
            .comments
            .partition_point(|comment| comment.start < range.start);
        for comment in self.comments[first..]
            .iter()
            .take_while(|comment| comment.start < range.end)
        {
            blank(
                &mut bytes[comment.start - range.start..comment.end.min(range.end) - range.start],
            );
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn blank_dead_branches(&mut self) {
        let mut code = std::mem::take(&mut self.code).into_bytes();
        // For each open conditional: is this branch dead, and was one before it surely taken?
        let mut open: Vec<(bool, bool)> = Vec::new();
        let (mut dead_levels, mut from) = (0, 0);
        for directive in &mut self.directives {
            directive.is_live = dead_levels == 0;
            if !directive.is_live {
                blank(&mut code[from..directive.range.end]);
            }
            from = directive.range.end;
            let closed = match directive.name.as_str() {
                "if" | "ifdef" | "ifndef" => None,
                "elif" | "else" | "endif" => open.pop(),
                _ => continue,
            };
            let (was_dead, was_taken) = closed.unwrap_or_default();
            dead_levels -= usize::from(was_dead);
            if directive.name != "endif" {
                let holds = directive.known_condition();
                let is_dead = was_taken || holds == Some(false);
                dead_levels += usize::from(is_dead);
                open.push((is_dead, was_taken || holds == Some(true)));
            }
        }
        self.code = String::from_utf8_lossy(&code).into_owned();
    }

    /// Words, literals and signs. `::` and `->` are one token each.
    pub fn tokens(&self) -> Vec<Token<'_>> {
        let bytes = self.code.as_bytes();
        let (mut tokens, mut start) = (Vec::new(), 0);
        while start < bytes.len() {
            let rest = &bytes[start..];
            let length = match rest {
                [first, ..] if first.is_ascii_whitespace() => {
                    start += 1;
                    continue;
                }
                [quote @ (b'"' | b'\''), inside @ ..] => inside
                    .iter()
                    .position(|byte| byte == quote)
                    .map_or(1, |end| end + 2),
                [b':', b':', ..] | [b'-', b'>', ..] => 2,
                _ => rest
                    .iter()
                    .take_while(|byte| is_word_byte(**byte))
                    .count()
                    .max(1),
            };
            tokens.push(Token {
                text: &self.code[start..start + length],
                start,
            });
            start += length;
        }
        tokens
    }
}

impl Directive {
    fn known_condition(&self) -> Option<bool> {
        const ELSEWHERE: [&str; 9] = [
            "_WIN32",
            "_WIN64",
            "WIN32",
            "__WIN32__",
            "_MSC_VER",
            "__MINGW32__",
            "__APPLE__",
            "0",
            "false",
        ];
        let condition = self
            .argument
            .replace("defined", "")
            .replace(['(', ')', ' ', '\t'], "");
        let is_false =
            |condition: &str| condition.split("||").all(|term| ELSEWHERE.contains(&term));
        let negated = condition
            .strip_prefix('!')
            .filter(|rest| !rest.contains('|'));
        match self.name.as_str() {
            "ifndef" => is_false(&condition).then_some(true),
            _ if condition == "1" || negated.is_some_and(is_false) => Some(true),
            _ => is_false(&condition).then_some(false),
        }
    }
}

/// Blanks the inside of the literal that opens at `at`, and gives the offset after it.
fn blank_literal(text: &str, code: &mut [u8], at: usize) -> usize {
    let quote = code[at];
    let prefix = code[..at]
        .iter()
        .rev()
        .take(40)
        .take_while(|byte| is_word_byte(**byte))
        .count();
    let prefix = &code[at - prefix..at];
    if quote == b'\'' && prefix.first().is_some_and(u8::is_ascii_digit) {
        // A digit separator, as in 1'000.
        code[at] = b'0';
        return at + 1;
    }
    let is_raw = quote == b'"' && matches!(prefix, b"R" | b"LR" | b"uR" | b"UR" | b"u8R");
    let close = if is_raw {
        raw_close(text, at)
    } else {
        plain_close(code, at)
    };
    match close {
        Ok(close) => blank(&mut code[at + 1..close]),
        // An apostrophe in `#error` or under `#if 0` takes the rest of its line.
        Err(end) => blank(&mut code[at..end]),
    }
    close.map_or_else(|end| end, |close| close + 1)
}

/// The closing quote, or else where the search gave up.
fn plain_close(code: &[u8], open: usize) -> Result<usize, usize> {
    let mut at = open + 1;
    while at < code.len() && code[at] != b'\n' {
        if code[at] == code[open] {
            return Ok(at);
        }
        at += if code[at] == b'\\' { 2 } else { 1 };
    }
    Err(at.min(code.len()))
}

fn raw_close(text: &str, open: usize) -> Result<usize, usize> {
    let (delimiter, _) = text[open + 1..].split_once('(').ok_or(text.len())?;
    let closer = format!("){delimiter}\"");
    let found = text[open..].find(&closer).ok_or(text.len())?;
    Ok(open + found + closer.len() - 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(text: &str) -> String {
        let mask = Mask::of(text);
        let tokens = mask.tokens().into_iter().filter(Token::is_word);
        tokens.map(|token| token.text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_literals_are_not_code() {
        let text = "a /* no */ b // no \\\n no\n c \"n\\\"o\" '\"' d 1'000 e R\"x(no)\" no)x\" f";
        assert_eq!(words(text), "a b c d e R f");
    }

    #[test]
    fn branches_for_other_systems_are_not_code() {
        let text = "#if 0\ndon't\n#if X\nno\n#endif\n#else\na\n#endif\n\
                    #ifndef _WIN32\nb\n#else\nno\n#endif\n#ifdef X\nc\n#else\nd\n#endif";
        assert_eq!(
            words(text),
            "if a endif ifndef _WIN32 b else ifdef X c else d endif"
        );
    }

    #[test]
    fn a_disguised_directive_is_found() {
        let mask = Mask::of("/**/ %: /* x */ inc\\\nlude \"/a\" // b");
        let found = &mask.directives[0];
        assert_eq!((&*found.name, &*found.argument), ("include", "\"/a\""));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn masking_keeps_every_offset(text in r##"(["'/*\\\n#R() é1]|#if 0\n|#else|#endif){0,40}"##) {
            let mask = Mask::of(&text);
            prop_assert_eq!(mask.code.len(), text.len());
            for token in mask.tokens() {
                prop_assert!(text.get(token.range()).is_some());
            }
        }
    }
}
