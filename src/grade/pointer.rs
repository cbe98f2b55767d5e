//! Where in the student's code a finding may come from, and how much of that the student is shown.

use serde::{Deserialize, Serialize};

use super::{Location, Report};
use crate::suite::Hints;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pointer {
    /// At most three, the likeliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suspects: Vec<Suspect>,
    /// The program was graded with this edit, lost the finding and gained none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit: Option<Edit>,
    /// The findings of a report that one edit clears have the same number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bug: Option<u32>,
    /// It comes from a hidden case, whose input the lines would tell of.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub marker_only: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Suspect {
    /// Relative to the submission.
    pub file: String,
    /// 0 where only the function is shown.
    #[serde(skip_serializing_if = "is_zero")]
    pub line: u32,
    /// Empty outside any function.
    pub function: String,
    /// The line, and for the first suspect those around it, each after its number.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub source: Vec<(u32, String)>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edit {
    pub file: String,
    pub line: u32,
    /// Whole lines.
    pub before: String,
    pub after: String,
}

fn is_zero(line: &u32) -> bool {
    *line == 0
}

impl Suspect {
    pub fn location(&self) -> Location {
        Location {
            file: self.file.clone(),
            line: self.line,
        }
    }
}

impl Report {
    /// Takes out what only a marker may see.
    pub fn for_student(mut self, hints: Hints) -> Self {
        for finding in self.items.iter_mut().flat_map(|item| &mut item.findings) {
            let pointer = &mut finding.pointer;
            if hints == Hints::None || pointer.marker_only {
                *pointer = Pointer::default();
            }
            if hints != Hints::Edit {
                pointer.edit = None;
            }
            if hints == Hints::Function {
                for suspect in std::mem::take(&mut pointer.suspects) {
                    let function = Suspect {
                        line: 0,
                        source: Vec::new(),
                        ..suspect
                    };
                    if !pointer.suspects.contains(&function) {
                        pointer.suspects.push(function);
                    }
                }
            }
        }
        self
    }
}
