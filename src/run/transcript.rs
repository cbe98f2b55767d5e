//! A run's inputs and outputs, with enough to run it again.

use serde::{Deserialize, Serialize};

use super::{Breakdown, breakdown};
use crate::process::{Ending, Launch};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    /// Stored evidence is scored, and never run again.
    #[serde(skip)]
    pub launch: Launch,
    /// The first has no input: it holds what was printed at the start.
    pub exchanges: Vec<Exchange>,
    /// `None` if the program was still waiting for input.
    pub ending: Option<Ending>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub input: Option<String>,
    /// The values that `rand()` was given for this exchange.
    pub draws: Vec<u32>,
    #[serde(with = "byte_text")]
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

/// Each byte as the character with its number, which is lossless and a quarter the size of a list.
mod byte_text {
    use encoding_rs::mem::decode_latin1;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&decode_latin1(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        let text = String::deserialize(deserializer)?;
        let bytes: Result<Vec<u8>, _> = text.chars().map(u8::try_from).collect();
        bytes.map_err(serde::de::Error::custom)
    }
}
