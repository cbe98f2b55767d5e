//! Libraries that a program may need and this machine may lack.

use super::diagnostics::Diagnostic;
use super::stand_ins;
use crate::submission::code::{FileId, Include, Sources, same_name, standard};

const CURSES: &str = "ncurses";
/// How an include's path starts, in lower case, and what its library is called.
const LIBRARIES: [(&str, &str); 19] = [
    ("curses", CURSES),
    ("ncurses", CURSES),
    ("sfml/", "SFML"),
    ("sdl", "SDL"),
    ("gl/", "OpenGL"),
    ("glut/", "OpenGL"),
    ("glfw/", "GLFW"),
    ("opengl/", "OpenGL"),
    ("raylib", "raylib"),
    ("allegro", "Allegro"),
    ("graphics.h", "graphics.h"),
    ("qt", "Qt"),
    ("wx/", "wxWidgets"),
    ("gtk", "GTK"),
    ("fl/", "FLTK"),
    ("x11/", "X11"),
    ("ftxui/", "FTXUI"),
    ("opencv", "OpenCV"),
    ("boost/", "Boost"),
];

fn includes<'a>(
    sources: &'a Sources,
    units: &[FileId],
) -> impl Iterator<Item = &'a Include> + use<'a> {
    let all = sources
        .closure(units)
        .into_iter()
        .flat_map(|id| &sources.includes[id]);
    all.filter(|include| include.is_live)
}

fn known(include: &Include) -> Option<&'static str> {
    let path = include.path.to_lowercase();
    let (start, name) = LIBRARIES
        .into_iter()
        .find(|(start, _)| path.starts_with(start))?;
    // A student's own `Graphics.h` is no library, whether or not it was handed in.
    let may_be_own = !include.is_angled
        && (start == "graphics.h" || (include.target.is_some() && !path.contains('/')));
    (!may_be_own).then_some(name)
}

pub fn link_flags(sources: &Sources, units: &[FileId]) -> Option<&'static str> {
    includes(sources, units)
        .any(|include| known(include) == Some(CURSES))
        .then_some("-lncurses")
}

/// A known library that these units include.
pub fn used(sources: &Sources, units: &[FileId]) -> Option<&'static str> {
    includes(sources, units).find_map(known)
}

/// The library whose absence explains `error`, as words that follow "needs".
pub fn missing(sources: &Sources, unit: FileId, error: &Diagnostic) -> Option<String> {
    if let Some(header) = error.missing_header() {
        let include = includes(sources, &[unit]).find(|include| include.path == header)?;
        let is_foreign = include.is_angled
            && standard::nearest_header(header).is_none_or(|nearest| nearest == header);
        return known(include)
            .map(str::to_owned)
            .or_else(|| is_foreign.then(|| format!("`<{header}>`")));
    }
    let name = error
        .quoted()
        .next()
        .filter(|_| error.is_about_unknown_name())?;
    from_windows(sources, &[unit], name)
}

/// The same for a `name` that nothing declares or defines, if it seems to come with Windows.
pub fn from_windows(sources: &Sources, units: &[FileId], name: &str) -> Option<String> {
    let has_stand_in = includes(sources, units)
        .any(|include| include.target.is_none() && stand_ins::is_windows_api(&include.path));
    let looks_foreign = name.starts_with(|first: char| first.is_uppercase() || first == '_')
        || name.ends_with("_s")
        || matches!(name, "gotoxy" | "clrscr" | "textcolor" | "delay");
    // Visual Studio has a checked twin of many library functions, in that function's own header.
    let is_twin = (name.strip_suffix("_s"))
        .is_some_and(|stem| standard::header_for(stem, true, true).is_some());
    ((is_twin || has_stand_in && looks_foreign) && !is_students(sources, name))
        .then(|| format!("`{name}` from Windows"))
}

/// Whether `name` is one of the student's own, or a slip for one.
fn is_students(sources: &Sources, name: &str) -> bool {
    sources.files.iter().any(|file| {
        let outline = file.outline();
        let is_defined = outline
            .functions
            .iter()
            .any(|function| function.signature.name == name)
            || outline.classes.iter().any(|class| class.name == name);
        is_defined
            || file.words().any(|word| {
                word != name
                    && (same_name(word, name)
                        || (name.len() > 4 && strsim::damerau_levenshtein(word, name) == 1))
            })
    })
}
