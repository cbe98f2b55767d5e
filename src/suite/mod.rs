//! YAML -> [`Suite`], with diagnostics.

mod goal;
mod input;
mod model;
mod ruling;
pub mod source;

use std::path::PathBuf;

pub use goal::{ConnectNGoal, Goal, OthelloGoal};
pub use input::InputCase;
pub use model::*;
pub use ruling::{Ruling, RulingName, Rulings};
pub use source::SourceCase;

use crate::error::Result;

/// Loads a built-in suite by name, or any other by path, and adds the cases in `extra_cases`.
pub fn load(_suite: &str, _extra_cases: &[PathBuf]) -> Result<Suite> {
    todo!()
}
