//! The two games: pure rules, and a terminal program for each. Imports nothing from the grader.

pub mod connectn;
mod console;
pub mod othello;
pub mod random;

#[cfg(test)]
pub use console::screens;
pub use console::{Console, Stop};
