//! A suite's folder of snapshots: reading one, and bringing them all up to date.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::json;
use sha2::{Digest, Sha256};
use similar::TextDiff;

use super::format::{Snapshot, as_written, is_snapshot};
use super::recording::{Recording, forgives_variation};
use super::script::{Conduct, Script};
use crate::digest::hex;
use crate::error::{Context, Error, Result};
use crate::output;
use crate::reference::Cell;
use crate::screen::printable;
use crate::suite::{Case, CaseKind, GameCase, InputCase, Inputs, Level, Suite};
use crate::text;

const LONGEST_DIFF: usize = 200;

/// Whether the reference has a part in the case, if the suite has one.
pub fn runs_reference(case: &Case) -> bool {
    match &case.kind {
        CaseKind::Input(input) if input.is_interactive || input.checks_memory => false,
        CaseKind::Input(InputCase {
            inputs: Inputs::Listed(inputs),
            ..
        }) => inputs.iter().any(|input| input.expected.is_none()),
        CaseKind::Steps(_) | CaseKind::Input(_) => true,
        CaseKind::Game(game) => game.goal.is_none(),
        CaseKind::Source(_) => false,
    }
}

/// A script's inputs are kept even where no run of the reference is.
pub fn has_snapshot(case: &Case) -> bool {
    runs_reference(case)
        || case
            .input()
            .is_some_and(|input| matches!(input.inputs, Inputs::Printed { .. }))
}

/// The stored runs of a case, unless they were recorded for other inputs.
pub fn read(suite: &Suite, case: &Case, seed: u64) -> Result<Option<Vec<Conduct>>> {
    let Some(stored) = suite.snapshots.read(&file_name(case))? else {
        return Ok(None);
    };
    let snapshot = Snapshot::parse(&as_written(&stored)).map_err(|damage| {
        let path = suite.snapshots.folder.join(file_name(case));
        let message = format!(
            "{}:{damage}; `grader snapshot` records it again",
            path.display()
        );
        Error::Usage(printable(&message))
    })?;
    Ok((snapshot.inputs == fingerprint(suite, case, seed)).then_some(snapshot.runs))
}

pub fn snapshot(suite: &Suite, case: &Case, seed: u64, runs: Vec<Conduct>) -> Snapshot {
    Snapshot {
        case: case.name.clone(),
        inputs: fingerprint(suite, case, seed),
        runs,
    }
}

pub fn file_name(case: &Case) -> String {
    format!("{}.txt", case.name)
}

/// A hash of all that decides what the reference is given. It is stored, so its recipe is fixed.
fn fingerprint(suite: &Suite, case: &Case, seed: u64) -> String {
    let rules =
        (suite.game.as_ref()).map(|game| [vec![json!(seed)], game.variant.fingerprint()].concat());
    let falls = suite.game.as_ref().is_some_and(|game| game.falls());
    let game = match &case.kind {
        CaseKind::Game(GameCase {
            n, humans, moves, ..
        }) => {
            let numbers = |cell: &Cell| [cell.row, cell.column].into_iter().skip(falls.into());
            let moves: Option<Vec<_>> = moves
                .as_ref()
                .map(|moves| moves.iter().flat_map(numbers).collect());
            Some(json!([n, humans, moves]))
        }
        _ => None,
    };
    let Script {
        launch,
        lines,
        eof,
        expect_files,
        hides_errors,
    } = Script::new(case, seed);
    let files: Vec<_> = (launch.files.iter())
        .map(|(name, contents)| (name, short_hash(contents)))
        .collect();
    let mut inputs = json!([
        rules,
        game,
        launch.seed,
        launch.args,
        files,
        lines,
        eof,
        expect_files
    ]);
    let course = suite.recipe.provided.iter().chain(&case.drivers);
    let course: Vec<_> = course
        .map(|file| {
            (
                &file.name,
                short_hash(text::read(&file.contents).as_bytes()),
            )
        })
        .collect();
    let many = case.input().and_then(|input| match &input.inputs {
        Inputs::Written => None,
        Inputs::Drawn { count, template } => Some(json!([count, template.written])),
        Inputs::Printed { count, hash, .. } => Some(json!([count, hash])),
        Inputs::Listed(inputs) => Some(
            inputs
                .iter()
                .filter(|input| input.expected.is_none())
                .map(|input| json!(input.lines))
                .collect(),
        ),
    });
    // A case without these keys keeps the hash that it had before they existed.
    if hides_errors || !course.is_empty() || many.is_some() {
        inputs = json!([inputs, hides_errors, course, many]);
    }
    short_hash(inputs.to_string().as_bytes())
}

fn short_hash(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes)[..8])
}

/// A file that is not as it should be. `None` stands for no file.
pub struct Change {
    pub path: PathBuf,
    pub stored: Option<String>,
    pub recorded: Option<String>,
}

/// What keeps the suite's folder from holding `recordings`, and no other snapshot.
pub fn changes(suite: &Suite, recordings: &[Recording]) -> Result<Vec<Change>> {
    let folder = &suite.snapshots.folder;
    let (mut changes, mut wanted) = (Vec::new(), Vec::new());
    for recording in recordings {
        let path = folder.join(file_name(recording.case));
        let snapshot = snapshot(suite, recording.case, 0, recording.runs.clone());
        let (stored, recorded) = (stored_text(&path)?, Some(snapshot.to_text()));
        wanted.push(path.clone());
        let still_serves = |text: &String| differs_harmlessly(text, &snapshot, recording);
        if stored != recorded && !stored.as_ref().is_some_and(still_serves) {
            changes.push(Change {
                path,
                stored,
                recorded,
            });
        }
    }
    for path in text_files(folder)?
        .into_iter()
        .filter(|path| !wanted.contains(path))
    {
        // Anything else in the folder is the user's own.
        let stored = stored_text(&path)?.filter(|text| is_snapshot(text));
        changes.extend(stored.is_some().then_some(Change {
            path,
            stored,
            recorded: None,
        }));
    }
    changes.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(changes)
}

/// Whether a stored snapshot differs from a new one only where the reference is allowed to vary.
fn differs_harmlessly(stored: &str, snapshot: &Snapshot, recording: &Recording) -> bool {
    let level = if recording.varies {
        recording.level()
    } else {
        Level::Exact
    };
    forgives_variation(recording.case)
        && Snapshot::parse(stored).is_ok_and(|stored| {
            stored.inputs == snapshot.inputs && recording.difference(&stored.runs, level).is_none()
        })
}

fn stored_text(path: &Path) -> Result<Option<String>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => (read.map(|bytes| Some(as_written(&bytes))))
            .or_usage(format!("read {}", path.display())),
    }
}

fn text_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.or_usage(format!("read {}", folder.display()))?,
    };
    let is_text =
        |path: &PathBuf| path.is_file() && path.extension().is_some_and(|end| end == "txt");
    Ok(entries
        .flatten()
        .map(|entry| entry.path())
        .filter(is_text)
        .collect())
}

impl Change {
    /// `None` for a file that is only missing or left over.
    pub fn diff(&self) -> Option<String> {
        let diff = TextDiff::from_lines(self.stored.as_ref()?, self.recorded.as_ref()?);
        let diff = diff
            .unified_diff()
            .header("stored", "reference")
            .to_string();
        let mut shown: String = diff.split_inclusive('\n').take(LONGEST_DIFF).collect();
        if shown.len() < diff.len() {
            shown += "[the rest is cut]\n";
        }
        Some(printable(&shown))
    }

    pub fn apply(&self) -> Result<()> {
        let Some(text) = &self.recorded else {
            let doing = format!("remove {}", self.path.display());
            return fs::remove_file(&self.path).or_machine(doing);
        };
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder).or_machine(format!("create {}", folder.display()))?;
        }
        output::write(&self.path, text)
    }
}
