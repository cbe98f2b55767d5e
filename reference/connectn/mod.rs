//! Connect N: drop pieces into columns until N stand in a line.

mod program;
mod rules;
#[cfg(test)]
mod tests;

pub use program::Game;
pub use rules::Rules;
