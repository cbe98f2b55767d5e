//! A case that runs a program on given input, and judges what it does.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{CourseFile, Template};

#[derive(Debug, Clone, Default)]
pub struct InputCase {
    /// `input:`, typed a line at a time.
    pub lines: Vec<String>,
    /// Whether the lines come from elsewhere instead, for many runs.
    pub inputs: Inputs,
    /// `args:`
    pub args: Vec<String>,
    /// `files:`, put in the program's folder: a relative name, and the contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// `expect_files:`, which must come out as the reference's do.
    pub expect_files: Vec<String>,
    /// `eof:` ends the input after the last line.
    pub eof: bool,
    /// `exit_code:`. `None` accepts any.
    pub exit_code: Option<i32>,
    /// `tolerance:`, how far a number may be from the reference's at the `text` level.
    pub tolerance: Option<f64>,
    /// `ignore:`, patterns removed from both transcripts before they are compared.
    pub ignore: Vec<regex_lite::Regex>,
    /// `checker:`, the program first and then any files that it needs.
    pub checker: Vec<CourseFile>,
    /// `interactive:`
    pub is_interactive: bool,
    /// `memory: clean`
    pub checks_memory: bool,
}

#[derive(Debug, Clone, Default)]
pub enum Inputs {
    #[default]
    Written,
    /// `generate:` with placeholders.
    Drawn { count: usize, template: Template },
    /// `generate:` with a script. A student kit has only its hash, and the inputs in a snapshot.
    Printed {
        count: usize,
        script: Option<CourseFile>,
        hash: String,
    },
    /// `each:`
    Listed(Vec<ListedInput>),
}

#[derive(Debug, Clone)]
pub struct ListedInput {
    pub name: String,
    pub lines: Vec<String>,
    pub expected: Option<String>,
}

/// What counts in a program's output, beyond its level.
#[derive(Debug, Clone, Default)]
pub struct Manner {
    pub strict: Vec<Strict>,
    pub any_order: bool,
    pub ignores_stderr: bool,
}

impl Manner {
    pub fn is_strict(&self, about: Strict) -> bool {
        self.strict.contains(&about)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Strict {
    /// Capitals and small letters differ.
    Case,
    /// The punctuation of sentences counts.
    Punctuation,
    /// Spaces and line breaks count, except at the end of a line.
    Spacing,
}
