//! Follows a started program until it waits or ends.

mod dialogue;
mod interference;
pub mod launcher;
mod seat;
pub mod tool;
mod watch;
