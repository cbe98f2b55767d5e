//! Bytes as editors save them -> text that YAML's rules for indents allow.

use crate::text;

pub fn clean(bytes: &[u8]) -> String {
    let text = text::read(bytes);
    text.split_inclusive('\n').map(plain_indent).collect()
}

/// Mends indents whose meaning is in no doubt: the no-break spaces of text pasted from a web
/// page, and tabs before a comment or on an empty line.
fn plain_indent(line: &str) -> String {
    let content = line.trim_start_matches([' ', '\t']);
    if line.starts_with('\t') && (content.trim().is_empty() || content.starts_with('#')) {
        return content.to_owned();
    }
    let rest = line.trim_start_matches([' ', '\u{a0}']);
    line[..line.len() - rest.len()].replace('\u{a0}', " ") + rest
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn indents_pasted_from_a_web_page_are_spaces() {
        let pasted = "a:\r\n\u{a0} b: café\r\n\t# c\r\n";
        assert_eq!(clean(pasted.as_bytes()), "a:\n  b: café\n# c\n");
    }
}
