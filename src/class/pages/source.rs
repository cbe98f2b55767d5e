//! A student's screenshots and source, for the review page.

use std::io::Read;
use std::path::Path;

use maud::{Markup, html};

use super::link;
use crate::error::{Context, Result};
use crate::report::words::one_line;
use crate::screen::printable;
use crate::text;

/// Files past this much text are only linked.
const TEXT_BYTES: usize = 512 << 10;
/// SVG is not among them, since it can hold a script.
const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "jfif", "gif", "bmp", "webp"];
const DOCUMENTS: [&str; 9] = [
    "pdf", "doc", "docx", "odt", "rtf", "pages", "heic", "tif", "tiff",
];

pub fn files(folder: &Path) -> Result<Markup> {
    if !folder.is_dir() {
        return Ok(html! { h2 { "Source" } p.muted { "There is none." } });
    }
    let (mut pictures, mut texts, mut others) = (Vec::new(), Vec::new(), Vec::new());
    let mut room = TEXT_BYTES;
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.or_machine("read the unpacked source")?;
        if !entry.file_type().is_file() {
            continue;
        }
        let path = entry.path();
        let name = path
            .strip_prefix(folder)
            .unwrap_or(path)
            .to_string_lossy()
            .into_owned();
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if PICTURES.contains(&&*extension) {
            pictures.push(name);
        } else if !DOCUMENTS.contains(&&*extension)
            && let Some(text) = text_of(path, room)?
        {
            room = room.saturating_sub(text.len());
            texts.push((name, text));
        } else {
            others.push(name);
        }
    }
    let address = |name: &str| link(&format!("source/{name}"));
    Ok(html! {
        @if !pictures.is_empty() { h2 { "Screenshots" } }
        @for name in &pictures {
            figure.screenshot {
                figcaption { (one_line(name)) }
                img src=(address(name)) alt=(one_line(name));
            }
        }
        @if !others.is_empty() {
            h2 { "Other files" }
            ul { @for name in &others { li { a href=(address(name)) { (one_line(name)) } } } }
        }
        h2 { "Source" }
        @for (name, text) in &texts {
            details open {
                summary { code { (one_line(name)) } }
                pre.source tabindex="0" { @for line in text.lines() { span { (printable(line)) } "\n" } }
            }
        }
    })
}

/// `None` for a file that is not text, or is longer than `room`.
fn text_of(path: &Path, room: usize) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(room as u64 + 1).read_to_end(&mut bytes))
        .or_machine("read the unpacked source")?;
    let text = text::read(&bytes);
    let is_binary = text
        .chars()
        .filter(|letter| letter.is_control() && !letter.is_whitespace())
        .count()
        * 50
        > text.len();
    Ok((bytes.len() <= room && !is_binary).then_some(text))
}
