//! A run made by hand, as a case in a YAML file.

use std::io::ErrorKind;
use std::path::Path;

use serde_yaml::Value;

use crate::error::{Context, Error, Result};
use crate::output;
use crate::process::Ending;
use crate::reference::Cell;
use crate::run::Transcript;
use crate::screen::printable;
use crate::suite::Case;

pub struct NewCase {
    pub name: String,
    /// `key: value`, a line each.
    keys: Vec<String>,
}

impl NewCase {
    pub fn new(name: &str, item: &str) -> Self {
        Self {
            name: name.to_owned(),
            keys: vec![
                format!("name: {}", scalar(name)),
                format!("item: {}", scalar(item)),
            ],
        }
    }

    /// One run of a case that generates its inputs, as a case of its own.
    pub fn like(case: &Case, name: &str, run: &Transcript) -> Self {
        let mut new = Self::new(name, case.item.as_deref().unwrap_or_default());
        new.keys.push(format!("input: {}", list(&run.inputs())));
        new.keys.extend(case.other_keys.iter().cloned());
        new
    }

    pub fn is_good_name(name: &str) -> bool {
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
        let has_good_ends =
            name.starts_with(char::is_alphanumeric) && name.ends_with(char::is_alphanumeric);
        has_good_ends && name.chars().count() <= 60 && name.chars().all(is_plain)
    }

    pub fn set_columns(&mut self, n: usize, moves: &[Cell]) {
        let moves: Vec<usize> = moves.iter().map(|cell| cell.column + 1).collect();
        self.keys
            .push(format!("game: {{ n: {n}, moves: {moves:?} }}"));
    }

    pub fn set_squares(&mut self, moves: &[Cell]) {
        let moves: Vec<String> = moves
            .iter()
            .map(|cell| format!("{}{}", cell.row, cell.column))
            .collect();
        self.keys
            .push(format!("game: {{ moves: {} }}", list(&moves)));
    }

    pub fn set_input(&mut self, run: &Transcript) {
        self.keys.push(format!("seed: {}", run.launch.seed));
        if !run.launch.args.is_empty() {
            self.keys.push(format!("args: {}", list(&run.launch.args)));
        }
        self.keys.push(format!("input: {}", list(&run.inputs())));
        if run.is_input_closed() {
            self.keys.push("eof: true".into());
        }
        if let Some(Ending::Exited(code @ 1..)) = run.ending {
            self.keys.push(format!("exit_code: {code}"));
        }
    }

    /// A file that holds this case alone.
    pub fn alone(&self) -> String {
        format!("cases:\n{}", self.entry("  "))
    }

    pub fn entry(&self, indent: &str) -> String {
        format!("{indent}- {}\n", self.keys.join(&format!("\n{indent}  ")))
    }
}

fn list(texts: &[String]) -> String {
    let scalars: Vec<_> = texts.iter().map(|text| scalar(text)).collect();
    format!("[{}]", scalars.join(", "))
}

/// Bare if every YAML reader takes it for text, and otherwise in quotes.
fn scalar(text: &str) -> String {
    const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "y", "n", "on", "off"];
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let is_word = text.starts_with(char::is_alphabetic) && text.chars().all(is_plain);
    if is_word && !KEYWORDS.contains(&text.to_lowercase().as_str()) {
        return text.to_owned();
    }
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\0'..='\x1f'
        | '\x7f'..='\u{9f}'
        | '\u{2028}'
        | '\u{2029}'
        | '\u{feff}'
        | '\u{fffe}'
        | '\u{ffff}' => {
            format!("\\u{:04x}", u32::from(letter))
        }
        _ => letter.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// A user's YAML file, which is added to as text so that its comments and its layout stay.
pub struct CaseFile<'a> {
    path: &'a Path,
    text: String,
    cases: Vec<Value>,
}

impl<'a> CaseFile<'a> {
    /// Fails unless a case can be added. The file need not exist.
    pub fn open(path: &'a Path) -> Result<Self> {
        output::check_writable(path)?;
        let doing = printable(&format!("add a case to {}", path.display()));
        let text = match std::fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read.or_usage(&doing)?,
        };
        let cases = cases_in(&text).or_usage(&doing)?;
        let file = Self { path, text, cases };
        file.with(&NewCase::new("trial", "trial"))?;
        Ok(file)
    }

    pub fn has(&self, name: &str) -> bool {
        self.cases.iter().any(|case| case["name"] == name)
    }

    pub fn append(&self, case: &NewCase) -> Result<()> {
        output::write(self.path, self.with(case)?)
    }

    /// The text with `case` last in its list, read back to see that the other cases are unchanged.
    fn with(&self, case: &NewCase) -> Result<String> {
        let body = self.text.trim_start_matches('\u{feff}');
        let mut text = insert(body, case);
        if body.contains("\r\n") {
            text = text.replace('\n', "\r\n");
        }
        let wanted = [
            self.cases.clone(),
            cases_in(&case.alone()).or_machine("write the case")?,
        ]
        .concat();
        if cases_in(&text).ok() != Some(wanted) {
            return Err(Error::Usage(printable(&format!(
                "cannot add a case to {}: its `cases:` is not a list with a `-` for each case; give another file",
                self.path.display()
            ))));
        }
        Ok(self.text[..self.text.len() - body.len()].to_owned() + &text)
    }
}

fn cases_in(text: &str) -> serde_yaml::Result<Vec<Value>> {
    let file: Value = serde_yaml::from_str(text.trim_start_matches('\u{feff}'))?;
    Ok(file["cases"].as_sequence().cloned().unwrap_or_default())
}

fn insert(text: &str, case: &NewCase) -> String {
    let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    let Some(key) = lines.iter().position(|line| line.starts_with("cases:")) else {
        return lines.concat() + &case.alone();
    };
    lines[key] = lines[key].replacen(" []", "", 1);
    let is_remark = |line: &str| line.trim().is_empty() || line.starts_with('#');
    let block = (lines.iter().enumerate().skip(key + 1))
        .filter(|(_, line)| !is_remark(line))
        .take_while(|(_, line)| line.starts_with([' ', '-']));
    let mut entries = block
        .clone()
        .filter(|(_, line)| line.trim_start().starts_with('-'));
    let indent = entries.next().and_then(|(_, line)| line.split('-').next());
    let entry = case.entry(indent.unwrap_or("  "));
    let last = block.last().map_or(key, |(index, _)| index);
    lines.insert(last + 1, entry);
    lines.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_reads_back_as_it_was_typed() {
        let lines = [
            "",
            "007",
            "no",
            "a #1",
            "x: \"\\y\"",
            " [é],\t",
            "\x1b\0\u{85}\u{2028}",
            "word",
        ];
        let lines = lines.map(String::from);
        assert_eq!(
            serde_yaml::from_str::<Vec<String>>(&list(&lines)).unwrap(),
            lines
        );
    }

    #[test]
    fn a_case_goes_last_in_its_list_in_the_files_own_layout() {
        let added = |text| insert(text, &NewCase::new("b", "i"));
        let new = "  - name: b\n    item: i\n";
        assert_eq!(added(""), format!("cases:\n{new}"));
        assert_eq!(added("name: x"), format!("name: x\ncases:\n{new}"));
        assert_eq!(added("cases: [] # none\n"), format!("cases: # none\n{new}"));
        assert_eq!(
            added("cases:\n# one\n- name: a\n\n# points\nrubric: []\n"),
            "cases:\n# one\n- name: a\n- name: b\n  item: i\n\n# points\nrubric: []\n"
        );
    }
}
