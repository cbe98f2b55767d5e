//! Evidence -> [`Report`]. The only place where points are counted.

mod evidence;
mod model;
mod totals;

pub use evidence::{CaseResult, Evidence, Problem, Skip};
pub use model::*;
