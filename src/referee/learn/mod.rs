//! Learns by experiment how to play a program.
//!
//! `menus` searches the questions before a game. At each place, `probes` types first moves blind, and
//! `calibrate` finds the `legend` under which the screens obey the rules. `mode` then sees who plays.

mod attempt;
mod broken;
mod calibrate;
mod dialect;
mod legend;
mod menus;
mod mode;
mod probes;
mod question;
mod refusals;
mod typing;

pub use dialect::{Contestant, Dialect};
pub use legend::{Legend, Sight};
pub use menus::Impasse;
pub use mode::{IdleMove, Mode, Oddity, prompt_among};
pub use probes::choosing;
pub use typing::Typing;

use super::Spec;
use super::talk::{Budget, Patience};

/// What every experiment needs.
#[derive(Clone, Copy)]
struct Lab<'a> {
    spec: &'a Spec,
    budget: &'a Budget<'a>,
    seed: u64,
    /// Nothing else has worked, so readings that are rare, and easily mistaken, are tried too.
    is_last_resort: bool,
}

impl Lab<'_> {
    fn patience(&self) -> Patience {
        if self.spec.may_think() {
            Patience::Thinking
        } else {
            Patience::Usual
        }
    }
}
