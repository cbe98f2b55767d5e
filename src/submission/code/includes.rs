//! Finds the submitted file that each `#include` means.

use std::collections::HashMap;
use std::ops::Range;

use super::mask::Directive;
use super::{FileId, SourceFile, standard};
use crate::submission::names::{self, Kind};

const MAX_NAMESAKES: usize = 100;

#[derive(Debug, Clone)]
pub struct Include {
    /// The whole directive.
    pub range: Range<usize>,
    /// As written, but with `/` for `\`. Empty if it cannot be told without compiling.
    pub path: String,
    pub is_angled: bool,
    pub is_live: bool,
    pub target: Option<FileId>,
}

pub fn resolve(files: &[SourceFile]) -> Vec<Vec<Include>> {
    let mut by_stem: HashMap<String, Vec<FileId>> = HashMap::new();
    let mut macros: HashMap<&str, &str> = HashMap::new();
    for (id, file) in files.iter().enumerate() {
        by_stem
            .entry(names::plain_stem(&file.name))
            .or_default()
            .push(id);
        let defines = file
            .mask
            .directives
            .iter()
            .filter(|line| line.name == "define" && line.is_live);
        macros.extend(defines.filter_map(|line| line.argument.split_once(char::is_whitespace)));
    }
    let resolve_one = |from: FileId, directive: &Directive| {
        let written = macros.get(directive.argument.as_str()).copied();
        let (path, is_angled) = header_name(written.unwrap_or(&directive.argument).trim());
        let namesakes = by_stem
            .get(&names::plain_stem(&path))
            .into_iter()
            .flatten()
            .copied()
            .take(MAX_NAMESAKES);
        let ranked =
            namesakes.filter_map(|id| Some((rank(files, from, id, &path, is_angled)?, id)));
        Include {
            range: directive.range.clone(),
            target: ranked.min().map(|(_, id)| id),
            is_live: directive.is_live,
            is_angled,
            path,
        }
    };
    let of_file = |(from, file): (FileId, &SourceFile)| {
        let directives = file.mask.directives.iter();
        let includes = directives
            .filter(|line| matches!(&*line.name, "include" | "include_next" | "import" | "embed"));
        includes
            .map(|directive| resolve_one(from, directive))
            .collect()
    };
    files.iter().enumerate().map(of_file).collect()
}

fn header_name(argument: &str) -> (String, bool) {
    let between = |open, close| Some(argument.strip_prefix(open)?.split_once(close)?.0);
    let angled = between('<', '>');
    let path = angled.or_else(|| between('"', '"')).unwrap_or_default();
    (
        path.trim().replace("\\\\", "/").replace('\\', "/"),
        angled.is_some(),
    )
}

/// Lower is better. `None` if `candidate` cannot be what was meant.
fn rank(
    files: &[SourceFile],
    from: FileId,
    candidate: FileId,
    path: &str,
    is_angled: bool,
) -> Option<impl Ord + use<>> {
    let (here, name) = (&files[from].name, &files[candidate].name);
    let (wanted, found) = (names::base(path), names::base(name));
    let is_renamed = !wanted.eq_ignore_ascii_case(found);
    let is_system = standard::is_header(&path.to_lowercase());
    let wanted_kind = match Kind::of(path) {
        Kind::Other if !is_angled && !wanted.contains('.') => Kind::Header,
        kind => kind,
    };
    if (is_system && (is_angled || is_renamed))
        || (is_renamed && wanted_kind != Kind::of(name))
        || (candidate == from && wanted != found)
    {
        return None;
    }
    let meant = joined(names::folder(here), path);
    let ends_alike = name.to_lowercase().ends_with(&path.to_lowercase());
    // `<sys/time.h>` is not the student's `Time.h`.
    if is_angled
        && path.contains('/')
        && !ends_alike
        && !path.contains(':')
        && !path.starts_with(['/', '.'])
    {
        return None;
    }
    Some((
        *name != meant,
        !name.eq_ignore_ascii_case(&meant),
        names::discard_marks(name).saturating_sub(names::discard_marks(here)),
        names::distance(here, name) > 0 && !ends_alike,
        names::distance(here, name),
        is_renamed,
        !names::stem(name).eq_ignore_ascii_case(names::stem(path)),
        // Of `board-1.h` and `board-2.h`, the later upload.
        std::cmp::Reverse(candidate),
    ))
}

fn joined(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target<'a>(include: &str, others: &[&'a str]) -> Option<&'a str> {
        let file = |name, text| SourceFile::new(name, text, encoding_rs::UTF_8);
        let mut files = vec![file(
            "src/main.cpp",
            format!("#define H \"b.h\"\n#include {include}"),
        )];
        files.extend(others.iter().map(|name| file(name, String::new())));
        resolve(&files)[0][0].target.map(|id| others[id - 1])
    }

    #[test]
    fn an_include_finds_the_nearest_likely_file() {
        let files = [
            "include/A.hpp",
            "old/a.h",
            "src/B.H",
            "src/c-1.h",
            "src/c-2.h",
        ];
        assert_eq!(
            target(r#""..\include\a.hpp""#, &files),
            Some("include/A.hpp")
        );
        assert_eq!(target(r#""a.h""#, &files), Some("include/A.hpp"));
        assert_eq!(target(r#""C:\Users\me\b.h""#, &files), Some("src/B.H"));
        assert_eq!(target("H", &files), Some("src/B.H"));
        assert_eq!(target("<c.h>", &files), Some("src/c-2.h"));
        assert_eq!(target(r#""c.cpp""#, &files), None);
    }

    #[test]
    fn a_system_header_is_not_mistaken_for_the_students() {
        for include in ["<time.h>", "<sys/time.h>", "<random>", "\"random\""] {
            assert_eq!(
                target(include, &["src/Random.h", "src/Time.h"]),
                None,
                "{include}"
            );
        }
    }
}
