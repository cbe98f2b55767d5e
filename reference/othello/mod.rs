//! Othello: enclose the other side's pieces to flip them.

mod game;
mod program;
mod rules;
mod setup;
mod smart;
#[cfg(test)]
mod tests;
pub mod tui;

pub use game::{Computer, Game, Player};
pub use program::play;
pub use rules::{DIRECTIONS, Discs, Rules};
pub use setup::Setup;
