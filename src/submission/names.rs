//! What the name of a submitted file says about it. Names are relative, with `/` between folders.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// C or C++ that is compiled.
    Unit,
    Header,
    /// An image, or a document that may hold one.
    Screenshot,
    /// An IDE's list of files, which is read as evidence and never run.
    Project,
    Zip,
    OtherArchive,
    /// What a compiler made on the student's machine.
    Product,
    Other,
}

impl Kind {
    pub fn of(name: &str) -> Self {
        match extension(name).as_str() {
            "cpp" | "cc" | "cxx" | "c++" | "cp" | "c" => Self::Unit,
            "h" | "hpp" | "hh" | "hxx" | "h++" | "inl" | "inc" | "ipp" | "tpp" => Self::Header,
            "png" | "jpg" | "jpeg" | "jfif" | "gif" | "bmp" | "webp" | "heic" | "tif" | "tiff"
            | "pdf" | "doc" | "docx" | "odt" | "rtf" | "pages" => Self::Screenshot,
            "vcxproj" | "pbxproj" | "cbp" | "dev" => Self::Project,
            "zip" => Self::Zip,
            "rar" | "7z" | "tar" | "gz" | "tgz" | "txz" | "bz2" | "xz" | "zst" => {
                Self::OtherArchive
            }
            "o" | "obj" | "exe" | "dll" | "so" | "dylib" | "a" | "lib" | "pdb" | "ilk" | "idb"
            | "pch" | "gch" | "ipch" | "sdf" | "tlog" | "pyc" | "class" => Self::Product,
            _ => match base(name).to_lowercase().as_str() {
                "makefile" | "cmakelists.txt" => Self::Project,
                _ => Self::Other,
            },
        }
    }

    pub fn is_archive(self) -> bool {
        matches!(self, Self::Zip | Self::OtherArchive)
    }

    pub fn is_code(self) -> bool {
        matches!(self, Self::Unit | Self::Header)
    }
}

pub fn base(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

pub fn folder(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The stem and the extension. Notepad saves `main.cpp` as `main.cpp.txt`.
fn split(name: &str) -> (&str, &str) {
    let base = base(name);
    let inner = base.strip_suffix(".txt").filter(|rest| rest.contains('.'));
    inner.unwrap_or(base).rsplit_once('.').unwrap_or((base, ""))
}

pub fn stem(name: &str) -> &str {
    split(name).0
}

pub fn extension(name: &str) -> String {
    split(name).1.to_lowercase()
}

/// The stem in lower case, without the `-1` or ` (1)` that a second upload or download adds.
pub fn plain_stem(name: &str) -> String {
    let stem = stem(name).trim().to_lowercase();
    let numbered = stem.trim_end_matches(')');
    let bare = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match bare.strip_suffix(['-', '(', ' ']) {
        Some(bare) if bare.len() + 1 < numbered.len() => bare.trim_end().to_owned(),
        _ => stem,
    }
}

/// Whether a person might find a program in it: text, a document, a picture or a link.
pub fn may_hold_work(name: &str) -> bool {
    const READABLE: [&str; 12] = [
        "txt", "text", "md", "html", "htm", "url", "webloc", "ipynb", "tex", "pptx", "jar", "bak",
    ];
    let kind = Kind::of(name);
    kind == Kind::Screenshot || kind == Kind::Other && READABLE.contains(&extension(name).as_str())
}

/// A file or folder that an editor, an IDE or an operating system keeps for itself.
pub fn is_clutter(component: &str) -> bool {
    const FOLDERS: [&str; 9] = [
        "__MACOSX",
        "CMakeFiles",
        "DerivedData",
        "xcuserdata",
        "ipch",
        "node_modules",
        "site-packages",
        "venv",
        "__pycache__",
    ];
    // A file can be saved with no name before its extension.
    component.starts_with('.') && ![".c", ".cpp", ".py", ".java"].contains(&component)
        || component.starts_with("cmake-build-")
        || component.ends_with(".dSYM")
        || FOLDERS.contains(&component)
}

/// How many words of the name mark it as a backup or an experiment, as `old/main_test.cpp` has two.
pub fn discard_marks(name: &str) -> usize {
    const MARKS: [&str; 21] = [
        "old",
        "older",
        "backup",
        "backups",
        "bak",
        "copy",
        "test",
        "tests",
        "tester",
        "testing",
        "unused",
        "draft",
        "scratch",
        "temp",
        "tmp",
        "orig",
        "previous",
        "broken",
        "abandoned",
        "trash",
        "attempt",
    ];
    let mut spaced = String::new();
    let mut follows_lower = false;
    for letter in name.chars() {
        if letter.is_uppercase() && follows_lower {
            spaced.push(' ');
        }
        follows_lower = letter.is_lowercase();
        spaced.push(letter.to_ascii_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| MARKS.contains(word)).count()
}

/// The number of steps from one file's folder to another's.
pub fn distance(from: &str, to: &str) -> usize {
    let parts = |name| -> Vec<&str> { folder(name).split_terminator('/').collect() };
    let (from, to) = (parts(from), parts(to));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    from.len() + to.len() - 2 * shared
}

/// "`a`, `b` and `c`", cut short if the list is long.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 8;
    let quoted = names.iter().map(|name| format!("`{}`", name.as_ref()));
    let mut shown: Vec<String> = quoted.take(SHOWN).collect();
    if names.len() > SHOWN {
        shown.push(format!("{} more", names.len() - SHOWN));
    }
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_upload_suffix_is_dropped_from_a_stem() {
        for name in ["a/Board-1.h", "board (2).h", "board(12).hpp", "BOARD.h.txt"] {
            assert_eq!(plain_stem(name), "board", "{name}");
        }
        assert_eq!(plain_stem("connect4.cpp"), "connect4");
        assert_eq!(plain_stem("board-.h"), "board-");
    }

    #[test]
    fn discard_marks_are_whole_words() {
        assert_eq!(discard_marks("old/mainTest2.cpp"), 2);
        assert_eq!(discard_marks("goldberg/latest.cpp"), 0);
    }
}
