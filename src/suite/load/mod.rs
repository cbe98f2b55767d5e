//! Files -> a checked [`Suite`].
//!
//! `layers` reads the files of a suite and of those that it extends, `merge` lays them over each
//! other, and `assemble` checks the result.

mod assemble;
mod cases;
mod inputs;
pub mod keys;
pub mod layers;
mod merge;
mod recipe;
pub mod values;

use std::path::{Path, PathBuf};

use super::Suite;
use super::write::export;
use crate::error::{Error, Result};
use crate::screen::printable;
use assemble::Assembler;
use layers::{LayerReader, Location};

/// Loads a built-in suite by name, or any other by path, and adds the cases in `extra_cases`.
pub fn load(suite: &str, extra_cases: &[PathBuf]) -> Result<Suite> {
    let location = Location::find(suite, Path::new(""))
        .map_err(|(message, help)| Error::Usage(printable(&format!("{message}; {help}"))))?;
    let mut reader = LayerReader::default();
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
