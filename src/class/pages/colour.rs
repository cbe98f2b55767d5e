//! Colours source code by its tokens alone, which works on code that does not parse.

use std::sync::LazyLock;

use maud::{Markup, html};
use regex_lite::Regex;

use crate::screen::printable;

/// The class of each group of the patterns.
const KINDS: [&str; 4] = ["comment", "string", "keyword", "literal"];
const KEYWORDS: &str = "auto|bool|boolean|break|case|catch|char|class|const|continue|def|default|delete|do|double|elif|else|enum|except|extends|false|False|final|float|for|from|if|import|int|long|namespace|new|None|null|nullptr|private|protected|public|return|static|struct|switch|template|this|throw|true|True|try|unsigned|using|virtual|void|while";

static C_LIKE: LazyLock<Regex> = LazyLock::new(|| tokens(r"//[^\n]*|(?s:/\*.*?\*/)"));
static PYTHON: LazyLock<Regex> = LazyLock::new(|| tokens(r#"#[^\n]*|(?s:""".*?""")"#));

fn tokens(comment: &str) -> Regex {
    let string = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#;
    let pattern = format!(r"({comment})|({string})|(#\w+|\b(?:{KEYWORDS})\b)|(\b\d[\w.]*)");
    Regex::new(&pattern).expect("a valid pattern")
}

/// A piece of markup for each line.
pub fn coloured(name: &str, text: &str) -> Vec<Markup> {
    let text = printable(text);
    let pattern = if name.ends_with(".py") {
        &PYTHON
    } else {
        &C_LIKE
    };
    let (mut pieces, mut done) = (Vec::new(), 0);
    for found in pattern.captures_iter(&text) {
        let mut groups = KINDS.iter().zip(found.iter().skip(1));
        if let Some((kind, token)) = groups.find_map(|(kind, token)| Some((kind, token?))) {
            pieces.extend([
                (None, &text[done..token.start()]),
                (Some(kind), token.as_str()),
            ]);
            done = token.end();
        }
    }
    pieces.push((None, text[done..].trim_end()));
    let mut lines = vec![Vec::new()];
    for (kind, piece) in pieces {
        for (at, part) in piece.split('\n').enumerate() {
            lines.extend((at > 0).then(Vec::new));
            lines
                .last_mut()
                .into_iter()
                .for_each(|line| line.push((kind, part)));
        }
    }
    let markup = |line: Vec<(Option<&&str>, &str)>| {
        html! {
            @for (kind, part) in line {
                @if let Some(kind) = kind { b.(kind) { (part) } } @else { (part) }
            }
        }
    };
    lines.into_iter().map(markup).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_spans_lines_and_text_stays_text() {
        let lines = coloured("a.cpp", "int a; /* <b>\nif */ f(\"//\");\n");
        let lines: Vec<String> = lines.into_iter().map(Markup::into_string).collect();
        assert_eq!(
            lines,
            [
                r#"<b class="keyword">int</b> a; <b class="comment">/* &lt;b&gt;</b>"#,
                r#"<b class="comment">if */</b> f(<b class="string">&quot;//&quot;</b>);"#
            ]
        );
    }
}
