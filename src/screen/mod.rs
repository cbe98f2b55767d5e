//! Bytes -> text -> boards. Pure.

mod discover;
mod glued;
mod layout;
mod printable;
#[cfg(test)]
mod properties;
mod terminal;
mod view;

pub use discover::{Shape, discover};
pub use layout::{Grid, Layout, Page};
pub use printable::printable;
pub use terminal::{Glyph, Screen};
