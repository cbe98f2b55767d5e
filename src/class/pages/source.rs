//! A student's screenshots and source, for the review page.

use std::io::Read;
use std::path::Path;

use maud::{Markup, html};

use super::colour::coloured;
use super::link;
use crate::error::{Context, Result};
use crate::grade::Location;
use crate::report::words::one_line;
use crate::screen::printable;
use crate::text;

/// Files past this much text are only linked.
const TEXT_BYTES: usize = 512 << 10;
/// SVG is not among them, since it can hold a script.
const PICTURES: [(&str, &str); 7] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("jfif", "image/jpeg"),
    ("gif", "image/gif"),
    ("bmp", "image/bmp"),
    ("webp", "image/webp"),
];
const DOCUMENTS: [&str; 9] = [
    "pdf", "doc", "docx", "odt", "rtf", "pages", "heic", "tif", "tiff",
];

#[derive(Default)]
pub struct Files {
    pictures: Vec<String>,
    /// Each with its name.
    texts: Vec<(String, String)>,
    others: Vec<String>,
}

/// The type of an image that a browser shows, by the file's name.
pub fn picture_type(name: &str) -> Option<&'static str> {
    let extension = name.rsplit_once('.')?.1.to_lowercase();
    let known = PICTURES.iter().find(|(known, _)| *known == extension);
    known.map(|(_, kind)| *kind)
}

fn sort_out(folder: &Path) -> Result<Files> {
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
        if picture_type(&name).is_some() {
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
    Ok(Files {
        pictures,
        texts,
        others,
    })
}

impl Files {
    pub fn read(folder: &Path) -> Result<Self> {
        match folder.is_dir() {
            true => sort_out(folder),
            false => Ok(Self::default()),
        }
    }

    /// For a page in the student's own folder.
    pub fn plain(&self) -> Markup {
        html! {
            (self.attachments("source"))
            h2 { "Source" }
            @if self.texts.is_empty() { p.muted { "There is none." } }
            @for (name, text) in &self.texts {
                (listing(name, text.lines().map(|line| html! { (printable(line)) }), 0))
            }
        }
    }

    /// The screenshots and what cannot be shown. `folder` is where they are, from the page.
    pub fn attachments(&self, folder: &str) -> Markup {
        let address = |name: &str| link(&format!("{folder}/{name}"));
        html! {
            @if !self.pictures.is_empty() { h2 { "Screenshots" } }
            @for name in &self.pictures {
                figure.screenshot {
                    figcaption { (one_line(name)) }
                    img src=(address(name)) alt=(one_line(name));
                }
            }
            @if !self.others.is_empty() {
                h2 { "Other files" }
                ul { @for name in &self.others { li { a href=(address(name)) { (one_line(name)) } } } }
            }
        }
    }

    /// The source in colour, with one line picked out.
    pub fn highlighted(&self, place: Option<&Location>) -> Markup {
        html! {
            @if self.texts.is_empty() { p.muted { "There is none." } }
            @for (name, text) in &self.texts {
                @let line = place.filter(|place| place.file == *name).map_or(0, |place| place.line);
                (listing(name, coloured(name, text).into_iter(), line))
            }
        }
    }

    /// Where a function is defined that is called as `id` is, in any case and with any underscores.
    pub fn definition(&self, id: &str) -> Option<Location> {
        let bare = |name: &str| name.replace('_', "").to_lowercase();
        let defines = |line: &str| {
            let head = line.split_once('(').map_or("", |(head, _)| head.trim_end());
            let mut words = head.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let is_statement = line.trim_end().ends_with(';')
                || head.contains(['=', '.', '/'])
                || head.trim_start().starts_with("return");
            words.next().is_some_and(|name| bare(name) == bare(id))
                && words.any(|word| !word.is_empty())
                && !is_statement
        };
        self.texts.iter().find_map(|(name, text)| {
            let (_, line) = text.lines().zip(1..).find(|(line, _)| defines(line))?;
            Some(Location {
                file: name.clone(),
                line,
            })
        })
    }
}

/// `focus` counts from 1.
fn listing(name: &str, lines: impl Iterator<Item = Markup>, focus: u32) -> Markup {
    html! {
        details open {
            summary { code { (one_line(name)) } }
            pre.source tabindex="0" {
                @for (line, number) in lines.zip(1..) {
                    @if number == focus { span.focus { (line) } } @else { span { (line) } }
                    "\n"
                }
            }
        }
    }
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
