//! Faults -> `file:line:column`, the line, a caret and a suggestion.

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};

use super::fault::Spot;
use super::{Document, Fault, Place, parse};
use crate::screen::printable;

/// More than this many are counted, not shown.
pub const MAX_SHOWN: usize = 10;

pub fn render(documents: &[Document], mut faults: Vec<Fault>) -> String {
    faults.sort_by_key(|fault| fault.spot);
    faults.dedup();
    let shown = faults.iter().take(MAX_SHOWN);
    let mut parts: Vec<_> = shown.map(|fault| render_one(documents, fault)).collect();
    // A fault under an anchor comes again with each alias.
    parts.dedup();
    if faults.len() > MAX_SHOWN {
        parts.push(format!("There are more errors than these {MAX_SHOWN}."));
    }
    parts.join("\n\n")
}

fn render_one(documents: &[Document], fault: &Fault) -> String {
    let spot = fault.spot.unwrap_or(Spot::Node(Place::default()));
    let mut group = Level::ERROR
        .primary_title(one_line(&fault.message))
        .element(snippet(documents, spot, AnnotationKind::Primary, None));
    if let Some(first) = fault.first {
        let (kind, label) = (AnnotationKind::Context, Some("first given here"));
        group = group.element(snippet(documents, Spot::Node(first), kind, label));
    }
    if let Some(help) = &fault.help {
        group = group.element(Level::HELP.message(one_line(help)));
    }
    Renderer::plain().render(&[group])
}

fn snippet<'a>(
    documents: &[Document],
    spot: Spot,
    kind: AnnotationKind,
    label: Option<&'a str>,
) -> Snippet<'a, Annotation<'a>> {
    let (file, offset) = match spot {
        Spot::Byte { file, offset } => (file, offset),
        Spot::Node(place) => (
            place.file,
            parse::locate(place, &documents[place.file].text),
        ),
    };
    let Document { path, text } = &documents[file];
    let (above, below) = text.split_at(text.floor_char_boundary(offset.min(text.trim_end().len())));
    let before = printable(above.rsplit('\n').next().unwrap_or_default());
    let after = printable(below.lines().next().unwrap_or_default());
    let span = before.len()..before.len() + word_length(&after);
    Snippet::source(before + &after)
        .path(one_line(&path.to_string_lossy()))
        .line_start(above.matches('\n').count() + 1)
        .annotation(kind.span(span).label(label))
}

/// How much of `text` to underline: a quoted text, a word, or one character.
fn word_length(text: &str) -> usize {
    let Some(first) = text.chars().next() else {
        return 0;
    };
    let end = match first {
        '"' | '\'' => text[1..].find(first).map(|closing| closing + 2),
        _ => text.find([' ', '\t', ',', ':', '[', ']', '{', '}']),
    };
    end.unwrap_or(text.len()).max(first.len_utf8())
}

fn one_line(text: &str) -> String {
    const LONGEST: usize = 1000;
    let kept = &text[..text.floor_char_boundary(LONGEST)];
    printable(&kept.replace('\n', "\\n"))
}
