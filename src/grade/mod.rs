//! Evidence -> [`Report`]. The only place where points are counted.

mod adjustment;
mod charges;
mod evidence;
mod finding;
mod model;
mod pointer;
mod score;
mod totals;

pub use adjustment::{Adjustment, AdjustmentKind};
pub use evidence::{CaseResult, Evidence, Problem, Skip};
pub use finding::full as finding;
pub use model::*;
pub use pointer::{Edit, Pointer, Suspect};
pub use score::{Scoring, score};
pub use totals::rounded;
