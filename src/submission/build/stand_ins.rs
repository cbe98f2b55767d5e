//! Headers of ours for those that exist only on Windows.

use std::path::Path;
use std::sync::LazyLock;

use crate::digest::Digest;
use crate::error::Result;
use crate::submission::code::words;
use crate::submission::intake::write_file;
use crate::submission::names;

const FOLDER: &str = "stand-ins/";
const WINDOWS: &str = "windows.h";
const CONIO: &str = "conio.h";
const RUNTIME: &str = "runtime.h";
const FILES: [(&str, &str); 3] = [
    (RUNTIME, include_str!("stand_ins/runtime.h")),
    (CONIO, include_str!("stand_ins/conio.h")),
    (WINDOWS, include_str!("stand_ins/windows.h")),
];

pub static DIGEST: LazyLock<String> = LazyLock::new(|| {
    Digest::default()
        .add(FILES.map(|(_, text)| text).concat())
        .hex()
});

pub fn paths() -> impl Iterator<Item = String> {
    FILES.iter().map(|(name, _)| format!("{FOLDER}{name}"))
}

pub fn write(folder: &Path) -> Result<()> {
    paths()
        .zip(FILES)
        .try_for_each(|(path, (_, text))| write_file(folder, &path, text.as_bytes()))
}

pub fn is_own(path: &str) -> bool {
    paths().any(|own| own == path)
}

/// What to write in place of an include of `path`: nothing, if the header holds nothing needed.
pub fn include_line(path: &str) -> Option<String> {
    let stand_in = match names::base(path).to_lowercase().as_str() {
        "windows.h" | "winbase.h" | "wincon.h" | "windef.h" | "winuser.h" | "synchapi.h"
        | "mmsystem.h" | "dos.h" => WINDOWS,
        "conio.h" => CONIO,
        "io.h" if path.contains('/') => return None,
        "tchar.h" | "io.h" | "process.h" | "direct.h" | "crtdbg.h" => RUNTIME,
        "stdafx.h" | "pch.h" | "framework.h" | "targetver.h" | "sdkddkver.h" | "vld.h"
        | "xstring" | "xutility" | "xiosbase" | "xmemory" | "corecrt.h" | "vcruntime.h" => {
            return Some(String::new());
        }
        _ => return None,
    };
    Some(format!("#include \"{FOLDER}{stand_in}\""))
}

/// Whether an include of `path` brings in part of the Windows API, of which a stand-in has little.
pub fn is_windows_api(path: &str) -> bool {
    include_line(path).is_some_and(|line| line.contains(WINDOWS) || line.contains(CONIO))
}

pub fn note(header: &str) -> String {
    format!("`{header}` comes with Windows or Visual Studio, so a stand-in was used.")
}

/// The stand-in that defines `name` as a function or a macro.
pub fn defining(name: &str) -> Option<String> {
    let defines = |line: &str| {
        let head = line
            .strip_prefix("#define ")
            .or_else(|| line.strip_prefix("static inline "));
        head.is_some_and(|head| match line.starts_with('#') {
            true => words(head).next() == Some(name),
            false => head.split('(').next().and_then(|head| words(head).last()) == Some(name),
        })
    };
    // Of the Windows API, only this is used with its header left out.
    let mut files = FILES
        .iter()
        .filter(|(file, _)| *file != WINDOWS || name == "Sleep");
    let (file, _) = files.find(|(_, text)| text.lines().any(defines))?;
    Some(format!("{FOLDER}{file}"))
}
