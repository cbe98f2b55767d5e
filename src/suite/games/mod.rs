//! What a suite can say about a game: its rules, rulings, prices and scripted moves.

pub mod keys;
pub mod moves;
pub mod prices;
pub mod rules;
mod ruling;
pub mod variant;

pub use prices::{Price, Prices};
pub use ruling::{Ruling, RulingName, Rulings};
