//! All that a simulated program says, to the last line break.

use serde::Deserialize;

/// Each pair is the first side's and then the second's.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Speech {
    pub humans: usize,
    pub pieces: [char; 2],
    pub intro: String,
    /// The computer's is said as it moves.
    pub prompt: [String; 2],
    pub moved: [String; 2],
    pub refusal: String,
    pub win: [String; 2],
    pub tie: String,
    /// Follows every result.
    pub after: String,
    /// A question that takes `y` or `n`. With none, the program quits.
    pub again: String,
}

pub fn read(yaml: &str) -> &'static [Speech] {
    Vec::leak(serde_yaml::from_str(yaml).unwrap())
}

pub fn all() -> &'static [Speech] {
    read(include_str!("speech.yaml"))
}
