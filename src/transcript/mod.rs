//! Record, store and compare what a program was sent and what it printed.

mod compare;
mod escape;
mod expected;
mod format;
#[cfg(fuzzing)]
pub mod fuzzing;
mod inputs;
mod judge;
mod new_case;
mod recording;
mod reference;
mod rig;
mod script;
mod store;

pub use expected::{require_snapshots, snapshots_to_pack};
pub use judge::{Judge, Retrial, Tested, hold_to_reference, untelling_cases};
pub use new_case::{CaseFile, NewCase};
pub use recording::Recording;
pub use reference::Reference;
use script::Conduct;
pub use store::{Change, changes};
