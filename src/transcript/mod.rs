//! Record, store and compare what a program was sent and what it printed.

mod compare;
mod condense;
mod escape;
mod expected;
mod format;
#[cfg(fuzzing)]
pub mod fuzzing;
mod judge;
mod new_case;
mod patience;
mod recording;
mod reference;
mod script;
mod steps;
mod store;

pub use expected::{require_snapshots, snapshots_to_pack};
pub use judge::{hold_to_reference, judge_verbatim};
pub use new_case::{CaseFile, NewCase};
pub use recording::Recording;
pub use reference::Reference;
use script::Conduct;
pub use store::{Change, changes};
