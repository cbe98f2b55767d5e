//! Plays a game against a program: learn its dialect, plan the moves, judge each turn.

use crate::error::Result;
use crate::grade::Evidence;
use crate::process::Launcher;
use crate::suite::{Case, Game, Suite};
use crate::workers::Workers;

/// What the referee plays against.
#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub program: Option<&'a dyn Launcher>,
    /// The student's classes under a `main` of ours.
    pub harness: Option<&'a dyn Launcher>,
    pub has_source: bool,
}

/// Judges `cases` at the `game` level. A scripted, seeded or `steps` case keeps its transcript.
pub fn judge(
    _suite: &Suite,
    _game: &Game,
    _cases: &[&Case],
    _contestant: Contestant,
    _seed: u64,
    _workers: &Workers,
) -> Result<Evidence> {
    todo!()
}
