//! Finds the Python file that is the program, and runs it beside its modules.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::{Text, installed, rank, run_in, texts};
use crate::error::{Error, Result};
use crate::process::{Ending, Host, Program};
use crate::screen::printable;
use crate::submission::code::words;
use crate::submission::intake::Store;
use crate::submission::names;
use crate::suite::Language;

/// Every name in the file's `import` lines.
pub fn imports(text: &str) -> impl Iterator<Item = &str> {
    let is_import = |line: &&str| matches!(words(line).next(), Some("import" | "from"));
    let lines = text
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'));
    lines.filter(is_import).flat_map(words)
}

/// The files that no likelier one imports, best first.
pub fn entries(files: &[Text]) -> Vec<String> {
    let mut files: Vec<&Text> = files.iter().collect();
    files.sort_by_cached_key(|file| rank(file));
    let fewest_marks = files.first().map(|file| names::discard_marks(&file.name));
    let current =
        (files.iter()).filter(|file| Some(names::discard_marks(&file.name)) == fewest_marks);
    let imported: BTreeSet<&str> = current
        .flat_map(|file| imports(&file.text).filter(|name| *name != names::stem(&file.name)))
        .chain(["__init__"])
        .collect();
    // Stable, and modules that import each other leave the best of them.
    let is_module = |file: &Text| imported.contains(names::stem(&file.name));
    files.sort_by_key(|file| is_module(file));
    let starts = files.iter().filter(|file| !is_module(file)).count().max(1);
    files
        .iter()
        .take(starts)
        .map(|file| file.name.clone())
        .collect()
}

/// Runs the file of this name in the program's folder.
pub fn program(host: &Host, name: &str) -> Result<Program> {
    let args = [interpreter(host)?, "-B".into(), format!("./{name}")];
    installed("env", Language::Python, &args)
}

/// A file of the course's that imports the student's comes first.
pub fn main_file(store: &Store) -> Result<Option<String>> {
    let (provided, own): (Vec<Text>, Vec<Text>) = texts(store, Language::Python)?
        .into_iter()
        .partition(|file| store.is_provided(&file.name));
    let is_own = |module: &str| own.iter().any(|file| names::stem(&file.name) == module);
    let caller = provided.iter().find(|file| imports(&file.text).any(is_own));
    Ok(caller
        .map(|file| file.name.clone())
        .or(entries(&own).into_iter().next()))
}

/// The interpreter itself, since a version manager's `python3` is a script that starts slowly.
fn interpreter(host: &Host) -> Result<String> {
    static FOUND: OnceLock<String> = OnceLock::new();
    if let Some(path) = FOUND.get() {
        return Ok(path.clone());
    }
    let args = ["-S", "-c", "import sys; print(sys.executable)"].map(String::from);
    let asking = installed("python3", Language::Python, &args)?;
    let ran = run_in(host, host.work_folder()?.path(), asking)?;
    let said = String::from_utf8_lossy(&ran.output);
    let last = said.lines().last().unwrap_or_default();
    if ran.ending != Ending::Exited(0) || !last.starts_with('/') {
        let cause = printable(last);
        return Err(Error::Machine(format!("`python3` does not work: {cause}")));
    }
    Ok(FOUND.get_or_init(|| last.to_owned()).clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(files: &[(&str, &str)]) -> Vec<String> {
        let text = |&(name, text): &(&str, &str)| Text {
            name: name.into(),
            text: text.into(),
        };
        entries(&files.iter().map(text).collect::<Vec<_>>())
    }

    #[test]
    fn the_program_is_the_file_that_only_tests_import() {
        let board = ("board.py", "class Board: pass  # the longest file");
        let game = ("game.py", "from board import Board");
        let test = ("test_game.py", "import game");
        assert_eq!(best(&[board, game, test]), ["game.py", "test_game.py"]);
        assert_eq!(
            best(&[("a.py", "import main"), ("main.py", "import a")]),
            ["main.py"]
        );
    }
}
