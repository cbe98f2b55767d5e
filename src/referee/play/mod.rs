//! Plays games in a known dialect, and logs each turn as the program's boards show it.

mod campaign;
mod follow;
mod live;
mod log;
mod steps;

pub use campaign::{Campaign, Job, Request, Task};
pub use follow::MAX_MERGED;
pub use live::{LiveGame, Steer};
pub use log::{Basis, Deed, Log, Stop, Turn};
pub use steps::{StepSeen, take_steps};
