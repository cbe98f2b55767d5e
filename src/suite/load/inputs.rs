//! A case's `generate` and `each` -> its many inputs.

use std::path::Path;

use glob::{MatchOptions, Pattern};

use super::cases::{MAX_FILE_BYTES, lines};
use super::keys::GenerateKeys;
use super::layers::read_at_most;
use super::recipe::course_file;
use crate::suite::write::export::content_hash;
use crate::suite::yaml::{At, Documents, Fault, Text};
use crate::suite::{Inputs, ListedInput, Template};
use crate::text;

const DEFAULT_COUNT: usize = 100;
const MOST_INPUTS: usize = 10_000;
const EXPECTED_EXTENSIONS: [&str; 2] = ["out", "ans"];

pub fn generated(keys: &At<GenerateKeys>, documents: &Documents) -> Result<Inputs, Fault> {
    let count = match &keys.count {
        Some(count) if !(1..=MOST_INPUTS).contains(count) => {
            let fault = count.fault(format!("{} is out of range", count.value));
            return Err(fault.help(format!("use a number from 1 to {MOST_INPUTS}")));
        }
        count => count.as_deref().copied().unwrap_or(DEFAULT_COUNT),
    };
    match (&keys.input, &keys.with, &keys.recorded) {
        (Some(input), None, None) => {
            let mut template = Template::default();
            for written in &input.0 {
                for line in lines(written) {
                    (template.push_line(&line)).map_err(|(message, help)| written.fault(message).help(help))?;
                }
            }
            if !template.has_placeholders() {
                let help = "add one in quotes, such as '{int 1..100}', or use the case's own `input`";
                return Err(input.fault("this input has no placeholder, so it never varies").help(help));
            }
            Ok(Inputs::Drawn { count, template })
        }
        (None, Some(path), None) => {
            let script = course_file(documents, path)?;
            Ok(Inputs::Printed { count, hash: content_hash(&script.contents), script: Some(script) })
        }
        (None, None, Some(hash)) => Ok(Inputs::Printed { count, hash: hash.0.clone(), script: None }),
        _ => Err(keys
            .fault("`generate` needs either `input` or `with`")
            .help("give lines with placeholders as `input`, or a script that prints an input as `with`")),
    }
}

/// `has_standard` says whether an input can do without an expected file.
pub fn listed(
    pattern: &At<String>,
    documents: &Documents,
    has_standard: bool,
) -> Result<Inputs, Fault> {
    let folder = documents.folder(pattern.place);
    let whole = Path::new(&Pattern::escape(&folder.to_string_lossy())).join(&pattern.value);
    let options = MatchOptions {
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let found = glob::glob_with(&whole.to_string_lossy(), options).map_err(|cause| {
        (pattern.fault(format!("this is not a pattern for files: {}", cause.msg)))
            .help("write one such as 'tests/*.in'")
    })?;
    let unreadable = |message: String| {
        pattern
            .fault(message)
            .help("a pattern starts from this file's folder")
    };
    let mut paths = Vec::new();
    for path in found {
        let path = path.map_err(|cause| unreadable(cause.to_string()))?;
        let is_expected = path
            .extension()
            .is_some_and(|end| EXPECTED_EXTENSIONS.iter().any(|known| end == *known));
        paths.extend((path.is_file() && !is_expected).then_some(path));
    }
    match paths.len() {
        0 => return Err(unreadable(format!("no file matches `{}`", pattern.value))),
        count if count > MOST_INPUTS => {
            return Err(unreadable(format!("over {MOST_INPUTS} files match")));
        }
        _ => {}
    }
    let shares_folder = paths.iter().all(|path| path.parent() == paths[0].parent());
    let read = |path: &Path| {
        read_at_most(path, MAX_FILE_BYTES)
            .map(|bytes| text::read(&bytes))
            .map_err(unreadable)
    };
    let mut inputs = Vec::new();
    for path in &paths {
        let start = path.parent().filter(|_| shares_folder).unwrap_or(folder);
        let name = path.strip_prefix(start).unwrap_or(path).to_string_lossy();
        let name = name.trim_start_matches(['.', '/']).replace('/', "-");
        let beside = EXPECTED_EXTENSIONS.map(|extension| path.with_extension(extension));
        let expected = beside
            .iter()
            .find(|path| path.is_file())
            .map(|path| read(path))
            .transpose()?;
        if expected.is_none() && !has_standard {
            let fault = pattern.fault(format!("nothing says what is expected for `{name}`"));
            return Err(
                fault.help("put a .out or .ans file beside it, or give the suite a `reference`")
            );
        }
        let text = read(path)?;
        let lines = if text.is_empty() {
            Vec::new()
        } else {
            lines(&Text(text))
        };
        inputs.push(ListedInput {
            name,
            lines,
            expected,
        });
    }
    inputs.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(Inputs::Listed(inputs))
}
