//! Plays a game against a program: learn its dialect, plan the moves, judge each turn.

mod arena;
mod claim;
mod connectn;
mod entry;
mod othello;
mod question;
mod setup;
mod table;
mod tally;
mod text;
mod verdict;

use crate::error::Result;
use crate::grade::Evidence;
use crate::process::Launcher;
use crate::suite::{Case, Game, Suite};
use crate::workers::Workers;
use arena::Arena;

/// What the referee plays against.
#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub program: Option<&'a dyn Launcher>,
    /// The student's classes under a `main` of ours.
    pub harness: Option<&'a dyn Launcher>,
    pub has_source: bool,
}

impl<'a> Contestant<'a> {
    /// An executable, with no source.
    pub fn only(program: &'a dyn Launcher) -> Self {
        Self {
            program: Some(program),
            harness: None,
            has_source: false,
        }
    }
}

/// What a game's referee is asked to judge.
struct Brief<'a> {
    suite: &'a Suite,
    cases: &'a [&'a Case],
    contestant: Contestant<'a>,
    seed: u64,
    arena: Arena<'a>,
}

/// Judges `cases` at the `game` level. A scripted, seeded or `steps` case keeps its transcript.
pub fn judge(
    suite: &Suite,
    game: &Game,
    cases: &[&Case],
    contestant: Contestant,
    seed: u64,
    workers: &Workers,
) -> Result<Evidence> {
    let brief = Brief {
        suite,
        cases,
        contestant,
        seed,
        arena: Arena::new(workers, suite.limits.cpu_seconds),
    };
    match game {
        Game::ConnectN(rules) => connectn::judge(&brief, rules),
        Game::Othello(rules) => othello::judge(&brief, rules),
    }
}

impl Brief<'_> {
    /// A seed for one game. It depends on what the game is for, not on which other games are played.
    fn seed_for(&self, purpose: impl std::fmt::Debug) -> u64 {
        let text = format!("{purpose:?}");
        // FNV-1a, since the standard hasher may change between releases of Rust.
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        text.bytes().fold(self.seed ^ 0xcbf2_9ce4_8422_2325, mix)
    }
}
