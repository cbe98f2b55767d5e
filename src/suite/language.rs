//! The languages that are built without `build:` and `run:`.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Cpp,
    C,
    Python,
    Java,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Cpp, Self::C, Self::Python, Self::Java];
    pub const DEFAULT: [Self; 2] = [Self::Cpp, Self::C];

    /// `None` for a header, which both C and C++ have.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "cpp" | "cc" | "cxx" | "c++" | "cp" => Some(Self::Cpp),
            "c" => Some(Self::C),
            "py" => Some(Self::Python),
            "java" => Some(Self::Java),
            _ => None,
        }
    }

    pub fn of_file(name: &str) -> Option<Self> {
        Self::of_extension(name.rsplit_once('.')?.1)
    }

    /// Built by the C++ compiler.
    pub fn is_native(self) -> bool {
        matches!(self, Self::Cpp | Self::C)
    }

    /// As a suite spells it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Cpp => "cpp",
            Self::C => "c",
            Self::Python => "python",
            Self::Java => "java",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cpp => "C++",
            Self::C => "C",
            Self::Python => "Python",
            Self::Java => "Java",
        })
    }
}
