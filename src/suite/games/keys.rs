//! The keys that only the games have. The comments are the schema's help texts.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::json;

use crate::games::{IllegalMove, KINDS, Start};
use crate::referee::{First, Opponent};
use crate::suite::yaml::{At, Entries, Many, Text};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RulesKeys {
    /// Connect N: the line lengths that a player may ask for.
    pub n: Option<At<Many<At<usize>>>>,
    /// Connect N: whether the program asks for N.
    pub ask_n: Option<At<bool>>,
    /// Connect N: how many more rows than N the board has.
    pub extra_rows: Option<At<usize>>,
    /// Connect N: how many more columns than N the board has.
    pub extra_columns: Option<At<usize>>,
    /// Connect N: the board's rows whatever N is, or `any`.
    pub rows: Option<At<Text>>,
    /// Connect N: the board's columns whatever N is, or `any`.
    pub columns: Option<At<Text>>,
    /// Othello: the squares along an edge; an even number from 4 to 10.
    pub size: Option<At<usize>>,
    /// Othello: what becomes of a square that flips nothing.
    pub illegal_move: Option<At<IllegalMove>>,
    /// Othello: where the four pieces start.
    pub start: Option<At<Start>>,
    /// Two visible characters, the human's or black's first, or `any`.
    pub pieces: Option<At<Pieces>>,
    /// Whom the human plays against.
    pub opponent: Option<At<Opponent>>,
    /// Who makes the first move.
    pub first: Option<At<First>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Pieces {
    List(Many<At<Text>>),
    Map(#[schemars(with = "BTreeMap<String, Text>")] Entries<String, At<Text>>),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GameKeys {
    /// Connect N: the line length, or several. By default, all that the rules allow.
    pub n: Option<At<Many<At<usize>>>>,
    /// Othello and tic-tac-toe: how many humans play.
    pub humans: Option<At<usize>>,
    /// Both sides' moves in turn. Connect N: columns from 1. Otherwise a row and a column from 0, as 24 or [2, 4].
    pub moves: Option<At<Vec<At<Many<Text>>>>>,
    /// What the referee should plan games for.
    #[serde(default)]
    #[schemars(schema_with = "goals")]
    pub goal: Option<At<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Deductions {
    Text(#[schemars(extend("const" = "trials"))] String),
    Map(Shares),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shares {
    /// What a corner case costs of its item. By default, 20%.
    pub minor: Option<At<Text>>,
    /// What a fault in ordinary play costs of its item. By default, 40%.
    pub major: Option<At<Text>>,
}

pub fn game_names(_: &mut SchemaGenerator) -> Schema {
    let names = KINDS
        .iter()
        .map(|kind| json!({ "const": kind.name, "description": kind.title }));
    json_schema!({ "anyOf": names.chain([json!({ "type": "null" })]).collect::<Vec<_>>() })
}

fn goals(_: &mut SchemaGenerator) -> Schema {
    let goals = KINDS.iter().flat_map(|kind| kind.goals.iter().map(|(name, help)| json!({ "const": name, "description": format!("{}: {help}", kind.title) })));
    json_schema!({ "anyOf": goals.chain([json!({ "type": "null" })]).collect::<Vec<_>>() })
}

/// A key for each fault that has a price, so that editors can offer and explain them.
pub fn fault_codes(generator: &mut SchemaGenerator) -> Schema {
    let price = json!([{ "type": "number", "minimum": 0 }, generator.subschema_for::<crate::referee::judge::Severity>()]);
    let priced = KINDS
        .iter()
        .rev()
        .flat_map(|kind| kind.all_faults())
        .filter(|fault| fault.severity.is_some());
    let keys: BTreeMap<_, _> = priced
        .map(|fault| {
            (
                fault.code,
                json!({ "description": fault.meaning, "anyOf": price }),
            )
        })
        .collect();
    json_schema!({ "type": ["object", "null"], "properties": keys, "additionalProperties": false })
}
