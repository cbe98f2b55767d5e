//! Plays any game against a program: learn its dialect, play, and say what was seen.
//!
//! The layers are `talk`, `learn`, `play` and `judge`, and each uses only those before it. A game adds
//! its rules, its planner, its blame and its words, through [`Game`].

pub mod judge;
pub mod learn;
pub mod play;
mod rules;
pub mod talk;

pub use learn::Contestant;
pub use rules::{Call, First, Opponent, Rules, Spec};

use crate::error::Result;
use crate::workers::Workers;
use judge::{Judgement, Sheet};
use learn::Dialect;
use play::{Campaign, Request};
use talk::Budget;

pub trait Game: Send + Sync {
    fn spec(&self) -> &Spec;

    /// Plays the games that the campaign's requests call for, and writes down what they show.
    fn examine(&self, campaign: &mut Campaign, sheet: &mut Sheet) -> Result<()>;
}

/// How a program is to be played.
pub struct Conditions<'a> {
    pub seed: u64,
    /// The suite's limit on CPU time between two inputs.
    pub cpu_seconds: f64,
    pub workers: &'a Workers,
}

/// One verdict for each of `requests`.
pub fn judge(
    game: &dyn Game,
    contestant: Contestant,
    requests: &[Request],
    conditions: &Conditions,
) -> Result<Judgement> {
    let (spec, seed) = (game.spec(), conditions.seed);
    let budget = Budget::new(conditions.workers, conditions.cpu_seconds);
    let dialect = Dialect::learn(spec, contestant, &budget, seed)?;
    let mut campaign = Campaign::new(spec, dialect, &budget, requests, seed);
    let mut sheet = Sheet::default();
    game.examine(&mut campaign, &mut sheet)?;
    Ok(judge::conclude(&campaign, sheet))
}
