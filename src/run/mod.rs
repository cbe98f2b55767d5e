//! One run of a program: what was typed, what it printed, and how it ended.

mod recorder;
mod transcript;

pub use recorder::Recorder;
pub use transcript::{Exchange, Transcript};
