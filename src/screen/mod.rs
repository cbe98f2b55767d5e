//! Bytes -> text -> boards. Pure.

mod printable;
mod terminal;

pub use printable::printable;
pub use terminal::{Glyph, Screen};
