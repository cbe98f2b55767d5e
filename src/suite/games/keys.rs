//! The keys that only the games have. The comments are the schema's help texts.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ConnectNGoal, OthelloGoal};
use crate::suite::yaml::{At, Entries, Many, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[value(rename_all = "lower")]
pub enum GameName {
    ConnectN,
    Othello,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RulesKeys {
    /// Connect N: the line lengths that a player may ask for.
    pub n: Option<At<Many<At<usize>>>>,
    /// Connect N: how many more rows than N the board has.
    pub extra_rows: Option<At<usize>>,
    /// Connect N: how many more columns than N the board has.
    pub extra_columns: Option<At<usize>>,
    /// Othello: the squares along an edge; an even number from 4 to 10.
    pub size: Option<At<usize>>,
    /// Two letters: the human's and the computer's, or black's and orange's.
    pub pieces: Option<At<Pieces>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Pieces {
    List(Many<At<String>>),
    Map(#[schemars(with = "BTreeMap<String, String>")] Entries<String, At<String>>),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GameKeys {
    /// Connect N: the line length, or several. By default, all that the rules allow.
    pub n: Option<At<Many<At<usize>>>>,
    /// Othello: how many humans play.
    pub humans: Option<At<usize>>,
    /// Both sides' moves in turn. Connect N: columns from 1. Othello: row and column from 0, as 24 or [2, 4].
    pub moves: Option<At<Vec<At<Many<Text>>>>>,
    /// What the referee should plan games for.
    #[schemars(with = "Option<AnyGoal>")]
    pub goal: Option<At<String>>,
}

#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "it only describes `goal` in the schema")]
enum AnyGoal {
    ConnectN(ConnectNGoal),
    Othello(OthelloGoal),
}
