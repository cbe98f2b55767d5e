//! The games: pure rules, and a terminal program for each. Imports nothing from the grader.

mod board;
pub mod connectn;
mod console;
pub mod lines;
pub mod othello;
pub mod random;
pub mod tictactoe;

pub use board::{Board, Cell, Outcome, Side, Step};
#[cfg(test)]
pub use console::screens;
pub use console::{Console, Stop};
