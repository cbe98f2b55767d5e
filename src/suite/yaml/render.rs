//! Faults -> `file:line:column`, the line, a caret and a suggestion.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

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
    let line = Line::at(
        documents,
        fault.spot.unwrap_or(Spot::Node(Place::default())),
    );
    let span = line.before.len()..line.before.len() + word_length(&line.after);
    let snippet = Snippet::source(line.before + &line.after)
        .path(line.path)
        .line_start(line.number)
        .annotation(AnnotationKind::Primary.span(span));
    let title = Level::ERROR.primary_title(one_line(&fault.message));
    let mut group = title.element(snippet);
    if let Some(first) = fault.first {
        let Line { path, number, .. } = Line::at(documents, Spot::Node(first));
        group = group.element(Level::NOTE.message(format!("the first is at {path}:{number}")));
    }
    if let Some(help) = &fault.help {
        group = group.element(Level::HELP.message(one_line(help)));
    }
    Renderer::plain().render(&[group])
}

/// The line that holds a spot, split there, and safe to show.
struct Line {
    path: String,
    number: usize,
    before: String,
    after: String,
}

impl Line {
    fn at(documents: &[Document], spot: Spot) -> Self {
        let (file, offset) = match spot {
            Spot::Byte { file, offset } => (file, offset),
            Spot::Node(place) => (
                place.file,
                parse::locate(place, &documents[place.file].text),
            ),
        };
        let Document { path, text } = &documents[file];
        let offset = text.floor_char_boundary(offset.min(text.trim_end().len()));
        let (above, below) = text.split_at(offset);
        Self {
            path: one_line(&path.to_string_lossy()),
            number: above.matches('\n').count() + 1,
            before: printable(above.rsplit('\n').next().unwrap_or_default()),
            after: printable(below.lines().next().unwrap_or_default()),
        }
    }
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
