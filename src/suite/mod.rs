//! YAML -> [`Suite`], with diagnostics.
//!
//! `layers` reads the files of a suite and of those that it extends, `merge` lays them over each
//! other, and `assemble` checks the result.

mod assemble;
mod builtin;
mod cases;
mod export;
mod format;
mod games;
mod goal;
mod handout;
mod input;
mod layers;
mod merge;
mod model;
mod outline;
mod rules;
mod ruling;
mod schema;
mod snapshots;
pub mod source;
mod starter;
mod values;
mod variant;
mod yaml;

use std::path::{Path, PathBuf};

pub use builtin::names as built_in_names;
pub use export::{Export, ExportedFile, export};
pub use format::GameName;
pub use goal::{ConnectNGoal, Goal, OthelloGoal};
pub use handout::handout;
pub use input::InputCase;
pub use model::*;
pub use outline::{outline, summary};
pub use ruling::{Ruling, RulingName, Rulings};
pub use schema::{FileKind, schema};
pub use snapshots::Snapshots;
pub use source::SourceCase;
pub use starter::starter;
pub use values::is_name;
pub use yaml::{did_you_mean, foreign, suggest};

use crate::error::{Error, Result};
use crate::screen::printable;
use assemble::Assembler;
use layers::{Location, Reader};

/// Loads a built-in suite by name, or any other by path, and adds the cases in `extra_cases`.
pub fn load(suite: &str, extra_cases: &[PathBuf]) -> Result<Suite> {
    let location = Location::find(suite, Path::new(""))
        .map_err(|(message, help)| Error::Usage(printable(&format!("{message}; {help}"))))?;
    let mut reader = Reader::default();
    let layers = reader.read(&location, extra_cases)?;
    let merged = merge::merge(layers, &mut reader.faults);
    let assembler = Assembler {
        documents: &reader.documents,
        location: &location,
        faults: reader.faults,
    };
    let assembled = assembler.assemble(&merged);
    let mut suite = assembled.map_err(|faults| reader.documents.error(faults))?;
    suite.files = reader.files;
    suite.hash = export::hash(&suite)?;
    Ok(suite)
}

#[cfg(test)]
mod tests;
