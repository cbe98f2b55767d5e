//! Follows a started program until it waits or ends.

mod dialogue;
pub mod launcher;
mod seat;
pub mod tool;
mod watch;
