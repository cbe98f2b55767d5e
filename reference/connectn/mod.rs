//! Connect N: drop pieces into columns until N stand in a line.

mod rules;

pub use rules::{Board, Cell, Direction, Outcome, Rules, Side};
