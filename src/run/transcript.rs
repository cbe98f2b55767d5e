//! A run's inputs and outputs, with enough to run it again.

use super::{Breakdown, breakdown};
use crate::process::{Ending, Launch};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Transcript {
    pub launch: Launch,
    /// The first has no input: it holds what was printed at the start.
    pub exchanges: Vec<Exchange>,
    /// `None` if the program was still waiting for input.
    pub ending: Option<Ending>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Exchange {
    pub input: Option<String>,
    /// The values that `rand()` was given for this exchange.
    pub draws: Vec<u32>,
    pub output: Vec<u8>,
}

impl Transcript {
    pub fn inputs(&self) -> Vec<String> {
        let typed = self.exchanges.iter().filter_map(|step| step.input.clone());
        typed.collect()
    }

    pub fn is_input_closed(&self) -> bool {
        self.exchanges
            .iter()
            .skip(1)
            .any(|step| step.input.is_none())
    }

    /// `None` if the program still waits, or ended by itself.
    pub fn breakdown(&self) -> Option<Breakdown> {
        let last = self.exchanges.last().map(|exchange| &exchange.output[..]);
        breakdown(self.ending, last.unwrap_or_default())
    }

    /// The run as far as the exchange with this index.
    pub fn up_to(&self, last: usize) -> Self {
        let mut start = self.clone();
        if last + 1 < start.exchanges.len() {
            start.exchanges.truncate(last + 1);
            start.ending = None;
        }
        start
    }
}
