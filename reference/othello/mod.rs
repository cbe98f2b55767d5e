//! Othello: enclose the other side's pieces to flip them.

mod game;
mod program;
mod rules;
mod setup;

pub use game::{Game, Player};
pub use program::play;
pub use rules::{Board, Colour, DIRECTIONS, Direction, Rules, Square};
pub use setup::Setup;
