//! From logs to findings. A game's blame fills a [`Sheet`]; this module words each finding from its own
//! transcript, and holds it against that transcript before it can cost a point.

mod claims;
pub mod common;
mod endings;
mod exhibit;
pub mod faults;
mod learnt;
mod missteps;
mod names;
mod refrain;
mod sheet;
mod verdicts;
mod verify;

pub use endings::{Endings, Heard};
pub use exhibit::{Did, Sighting};
pub use faults::{Fault, Severity};
pub use missteps::{Departure, Passage};
pub use names::Names;
pub use sheet::{Finding, Sheet, Unfit};
pub use verdicts::{Judgement, Remark, Verdict, conclude};
