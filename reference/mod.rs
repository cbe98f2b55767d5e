//! The two games: pure rules, and a terminal program for each. Imports nothing from the grader.

pub mod connectn;
pub mod othello;
