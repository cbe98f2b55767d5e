//! The games. Each folder holds one game's keys, planner, blame and words; `lines` is shared by those
//! that N in a line win.

mod connectn;
mod kind;
mod lines;
mod othello;
#[cfg(test)]
mod tests;
mod tictactoe;

pub use kind::{Choices, Extent, Game, IllegalMove, Kind, Mistake, Start};

pub static KINDS: &[&Kind] = &[&connectn::KIND, &othello::KIND, &tictactoe::KIND];

pub fn find(name: &str) -> Option<&'static Kind> {
    KINDS.iter().copied().find(|kind| kind.name == name)
}
