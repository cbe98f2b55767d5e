//! Othello: enclose the other side's pieces to flip them.

mod rules;

pub use rules::{Board, Colour, DIRECTIONS, Direction, Rules, Square};
