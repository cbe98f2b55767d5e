//! Bytes -> text -> boards. Pure.

mod discover;
mod glued;
mod layout;
mod picture;
mod printable;
#[cfg(test)]
mod properties;
mod row;
mod terminal;
mod view;

pub use discover::{Shape, discover, discover_full_width};
pub use layout::{Grid, Layout, Page};
pub use picture::{Content, layouts_showing};
pub use printable::printable;
pub use terminal::{Glyph, Screen};
pub use view::MINUS;
