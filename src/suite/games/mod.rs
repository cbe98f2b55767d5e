//! What a suite can say about a game: its rules, rulings, goals and scripted moves.

mod goal;
pub mod keys;
pub mod moves;
pub mod rules;
mod ruling;
pub mod variant;

pub use goal::{ConnectNGoal, Goal, OthelloGoal};
pub use keys::GameName;
pub use ruling::{Ruling, RulingName, Rulings};
