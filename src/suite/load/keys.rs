//! The keys of suite files. The comments are the schema's help texts.
//!
//! Nearly every key is optional here, since `extends` may supply it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::suite::games::keys::{Deductions, GameKeys, RulesKeys};
use crate::suite::yaml::{At, Entries, Many, Text, as_typed};
use crate::suite::{Expect, Language, Level, Ruling, RulingName, SourceCase, Strict};

/// The newest format that this release reads.
pub const VERSION: u64 = 1;

/// A suite: the rubric, and the cases that earn its points.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SuiteFile {
    /// What reports call the suite. By default, its folder's name.
    pub name: Option<At<Text>>,
    /// The format of this file.
    #[serde(rename = "version")]
    _version: Option<u64>,
    /// The suite to start from: a built-in one, such as `connectn`, or a path from this file.
    #[serde(rename = "extends")]
    _extends: Option<String>,
    /// The game whose referee plays the cases. Leave it out for any other assignment.
    #[serde(default)]
    #[schemars(schema_with = "crate::suite::games::keys::game_names")]
    pub game: Option<At<String>>,
    /// This year's variant of the game.
    pub rules: Option<At<RulesKeys>>,
    /// How to treat what the handout leaves open.
    #[serde(default)]
    #[schemars(schema_with = "crate::suite::write::schema::rulings")]
    pub rulings: Option<Entries<RulingName, Ruling>>,
    /// What a fault costs of its item, by severity. With `trials`, an item earns the share of its trials that passed.
    pub deductions: Option<At<Deductions>>,
    /// What single faults cost, by code: points, or `minor`, `major` or `absent`.
    #[serde(default)]
    #[schemars(schema_with = "crate::suite::games::keys::fault_codes")]
    pub faults: Option<Entries<String, At<Text>>>,
    /// The answers to the questions before a game, in order.
    pub setup: Option<At<Many<Text>>>,
    /// Command-line arguments for every run, before a case's own.
    pub args: Option<At<Arguments>>,
    /// The solution: an executable, a source file or a folder, as a path from this file.
    pub reference: Option<At<String>>,
    /// The folder of the reference's transcripts, as a path from this file. By default, `snapshots`.
    pub snapshots: Option<At<String>>,
    /// The languages that may be handed in. By default, C, C++ and that of the reference.
    pub languages: Option<At<Many<Language>>>,
    /// The course's files, as paths from this file. They join every build, in place of a student's copies.
    pub provide: Option<Many<At<String>>>,
    /// A shell command that builds a submission. Without this and `run`, it is built by its language.
    pub build: Option<String>,
    /// A shell command that starts a submission.
    pub run: Option<String>,
    /// What a program may use.
    pub limits: Option<LimitsKeys>,
    /// The `compare` of cases that give none.
    pub compare: Option<At<Level>>,
    /// The `tolerance` of `input` cases that give none.
    pub tolerance: Option<At<f64>>,
    /// The `ignore` of `input` cases that give none.
    pub ignore: Option<Many<At<Text>>>,
    /// What a late submission costs in `grader class`.
    pub late: Option<At<crate::suite::late::LateKeys>>,
    /// How much a student is shown of where a fault is. By default, `line`. A marker sees everything.
    pub hints: Option<crate::suite::Hints>,
    /// The `strict` of cases that give none.
    pub strict: Option<Many<Strict>>,
    /// The `order` of cases that give none.
    pub order: Option<Order>,
    /// The `stderr` of cases that give none.
    pub stderr: Option<Stderr>,
    /// The items that earn points. One with an inherited `id` replaces the fields given.
    #[serde(rename = "rubric")]
    _rubric: Option<Vec<ItemKeys>>,
    /// The tests. One with an inherited `name` replaces the fields given.
    #[serde(rename = "cases")]
    _cases: Option<Vec<CaseKeys>>,
}

/// More cases for a suite.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    /// The tests. One with an inherited `name` replaces the fields given.
    #[serde(rename = "cases")]
    _cases: Option<Vec<CaseKeys>>,
    /// The format of this file.
    #[serde(rename = "version")]
    _version: Option<u64>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LimitsKeys {
    /// CPU time between one line of input and the next.
    pub cpu_seconds: Option<At<f64>>,
    /// Memory, in megabytes.
    pub memory_mb: Option<At<u64>>,
    /// The stack, in megabytes.
    pub stack_mb: Option<At<u64>>,
    /// Processes at once.
    pub processes: Option<At<u64>>,
    /// The largest file that it may write, in megabytes.
    pub file_mb: Option<At<u64>>,
    /// Output between one line of input and the next, in kilobytes.
    pub output_kb: Option<At<u64>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemKeys {
    /// The name by which cases and reports know the item.
    pub id: At<Text>,
    /// What students read. By default, the id.
    pub title: Option<Text>,
    /// What it is worth.
    pub points: Option<At<f64>>,
    /// Extra credit: outside the maximum, and never fails a run.
    pub extra: Option<bool>,
    /// Marked by a person, so it needs no cases.
    pub manual: Option<bool>,
    /// Removes an inherited item, with its cases.
    #[serde(rename = "drop")]
    _drop: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseKeys {
    /// The name by which reports, `--case` and snapshots know the case.
    pub name: At<Text>,
    /// The id of the item whose points it earns.
    pub item: Option<At<Text>>,
    /// Its share of the item, 1 by default. With 0 it earns nothing, but can still fail the item.
    pub weight: Option<At<f64>>,
    /// Counts, but shows a student neither input nor output.
    pub hidden: Option<bool>,
    /// Seeds the program's `rand()`.
    pub seed: Option<u64>,
    /// How closely the transcript must agree with the reference's.
    pub compare: Option<At<Level>>,
    /// Removes an inherited case.
    #[serde(rename = "drop")]
    _drop: Option<bool>,
    /// A dialogue: lines to type, and what should follow each.
    pub steps: Option<At<Vec<At<StepKeys>>>>,
    /// A game: scripted with `moves`, planned with `goal`, and otherwise seeded.
    pub game: Option<At<GameKeys>>,
    /// What the code must hold.
    pub source: Option<At<SourceCase>>,
    /// The lines to type: a list, or a block of text.
    #[serde(default, deserialize_with = "as_typed")]
    pub input: Option<At<Many<Text>>>,
    /// Command-line arguments.
    pub args: Option<At<Arguments>>,
    /// Files for the program's folder: paths from this file, or names with their contents.
    pub files: Option<At<Files>>,
    /// Files that the program must write as the reference does.
    pub expect_files: Option<At<Many<At<Text>>>>,
    /// Ends the input after the last line, as Ctrl-D does.
    pub eof: Option<At<bool>>,
    /// The code with which the program must exit. By default, any.
    pub exit_code: Option<At<u64>>,
    /// How far a number may be from the reference's, at the `text` and `answers` levels.
    pub tolerance: Option<At<f64>>,
    /// Regular expressions for text to leave out of the comparison.
    pub ignore: Option<At<Many<At<Text>>>>,
    /// Many seeded inputs, in place of `input`.
    pub generate: Option<At<GenerateKeys>>,
    /// A pattern for input files, such as 'tests/*.in'. Each is held to the .out or .ans file beside it, or else to the reference.
    pub each: Option<At<String>>,
    /// A Kattis output validator that judges the output, and any files that it needs, as paths from this file.
    pub checker: Option<At<Many<At<String>>>>,
    /// The checker converses with the program.
    pub interactive: Option<At<bool>>,
    /// Judges the run by the sanitizers, and not by its output.
    pub memory: Option<At<Memory>>,
    /// A program that takes the place of the student's `main`, or one for each language, as paths from this file.
    pub driver: Option<At<Many<At<String>>>>,
    /// What counts too, at the `text` and `answers` levels.
    pub strict: Option<At<Many<Strict>>>,
    /// Whether the lines must come in the reference's order.
    pub order: Option<At<Order>>,
    /// Whether standard error is part of the output.
    pub stderr: Option<At<Stderr>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GenerateKeys {
    /// How many inputs to make, 100 by default.
    pub count: Option<At<usize>>,
    /// Lines with placeholders: {int A..B}, {real A..B}, {one_of X Y} and {text REGEX}.
    pub input: Option<At<Many<At<Text>>>>,
    /// A program that prints an input for the seed in its first argument, as a path from this file.
    pub with: Option<At<String>>,
    /// Stands for `with` in a student kit, whose snapshots hold the inputs.
    pub recorded: Option<Text>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Memory {
    /// No memory error, no undefined behaviour and no leak.
    Clean,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Same,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stderr {
    Compare,
    Ignore,
}

/// The keys that make a case an `input` case.
pub const INPUT_KEYS: [&str; 13] = [
    "input",
    "args",
    "files",
    "expect_files",
    "eof",
    "exit_code",
    "tolerance",
    "ignore",
    "generate",
    "each",
    "checker",
    "interactive",
    "memory",
];

/// The keys that each say where the typed lines come from.
pub const LINES_KEYS: [&str; 3] = ["input", "generate", "each"];

/// The keys that each make a case of their own kind.
pub const KIND_KEYS: [&str; 3] = ["steps", "game", "source"];

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StepKeys {
    /// The line to type.
    pub send: At<Text>,
    /// What the program should do next.
    pub expect: Option<Expect>,
    /// Words that the reply must hold, ignoring case and spacing.
    #[serde(default, deserialize_with = "as_typed")]
    pub says: Option<Text>,
    /// Phrases of which the reply must hold at least one.
    pub says_any: Option<At<Many<Text>>>,
    /// Phrases of which the reply must hold none.
    pub says_none: Option<At<Many<Text>>>,
    /// A regular expression that must match somewhere in the reply.
    pub matches: Option<At<Text>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Arguments {
    Text(Text),
    List(Vec<Text>),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Files {
    List(Many<At<Text>>),
    Map(#[schemars(with = "BTreeMap<String, Contents>")] Entries<String, Contents>),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Contents {
    Text(Text),
    Map(CopiedFile),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CopiedFile {
    /// The file to copy, as a path from this file.
    pub from: At<String>,
}
