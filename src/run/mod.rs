//! One run of a program: what was typed, what it printed, and how it ended.

mod ending;
mod recorder;
mod transcript;

pub use ending::{Breakdown, breakdown, missing_module};
pub use recorder::Recorder;
pub use transcript::{Exchange, Transcript};
