//! YAML -> [`Suite`], with diagnostics.

mod builtin;
mod games;
mod generate;
mod input;
mod language;
mod late;
mod load;
mod model;
mod snapshots;
pub mod source;
#[cfg(test)]
mod tests;
mod write;
mod yaml;

pub use builtin::names as built_in_names;
pub use games::{Price, Prices, Ruling, RulingName, Rulings};
pub use generate::{Draw, Template, complexity};
pub use input::{InputCase, Inputs, ListedInput, Manner, Strict};
pub use language::Language;
pub use late::LatePolicy;
pub use load::load;
pub use load::values::is_name;
pub use model::*;
pub use snapshots::Snapshots;
pub use source::SourceCase;
pub use write::export::{Export, ExportedFile, evidence_hash, export};
pub use write::handout::handout;
pub use write::outline::{outline, summary};
pub use write::schema::{FileKind, schema};
pub use write::starter::starter;
pub use yaml::{did_you_mean, foreign, suggest};
