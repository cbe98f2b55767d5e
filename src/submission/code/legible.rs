//! Rewrites common code that tree-sitter's grammar misreads. Offsets stay the same.

use super::mask::{self, Mask, Token};

pub fn rewrite(mask: &Mask) -> Vec<u8> {
    let mut code = mask.code.as_bytes().to_vec();
    let tokens = mask.tokens();
    for (at, token) in tokens.iter().enumerate() {
        let is_raw_prefix =
            token.text.ends_with('R') && mask.code[token.range().end..].starts_with('"');
        if token.text.starts_with('\'') {
            // A blanked `'\n'` is two spaces, and so no longer one character.
            code[token.range()].fill(b'1');
        } else if is_raw_prefix {
            mask::blank(&mut code[token.range()]);
        } else if token.text == "delete" {
            // As in `delete[] *(rows + i)`.
            if let [open, close, star, ..] = tokens[at + 1..]
                && [open.text, close.text, star.text] == ["[", "]", "*"]
            {
                mask::blank(&mut code[open.start..close.range().end]);
            }
        } else if token.text == "new" {
            // As in `new char *[rows]`.
            let kind = tokens[at + 1..]
                .iter()
                .take(8)
                .take_while(|next| next.is_word() || matches!(next.text, "::" | "*"));
            kind.filter(|next| next.text == "*")
                .for_each(|star| code[star.start] = b' ');
        }
    }
    blank_extra_qualification(&tokens, &mut code);
    for directive in &mask.directives {
        mask::blank(&mut code[directive.range.clone()]);
    }
    code
}

/// The `Game::` of `class Game { void Game::play(); };`, which Visual Studio allows.
fn blank_extra_qualification(tokens: &[Token], code: &mut [u8]) {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    // For each open brace, the class that it belongs to, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut announced = None;
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "class" | "struct" => announced = Some(text(at + 1)),
            ";" | "(" => announced = None,
            "{" => open.push(announced.take()),
            "}" => drop(open.pop()),
            name if open.last() == Some(&Some(name))
                && text(at + 1) == "::"
                && text(at + 2) != "*" =>
            {
                mask::blank(&mut code[token.start..tokens[at + 1].range().end]);
            }
            _ => {}
        }
    }
}
