//! Runs a program and talks to it, with no idea of a game.

mod budget;
mod conversation;
mod entry;
mod listing;
pub mod offers;

pub use budget::{Budget, Pace, Patience};
pub use conversation::{Aside, Conversation, Said, WAYS_OUT};
pub use entry::{Answer, Entry, NAMES, Topic, launch, list_typed};
pub use listing::Keys;
