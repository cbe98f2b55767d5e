//! YAML files as trees that remember where each value was written. Only this module uses `serde_yaml`.

mod decode;
mod fault;
pub mod foreign;
mod forms;
mod node;
mod parse;
mod render;
mod syntax;
mod text;
mod write;

use std::path::{Path, PathBuf};

pub use decode::{At, decode};
pub use fault::{Fault, did_you_mean, suggest};
pub use forms::{Entries, Many, Text, as_typed};
pub use node::{Node, Place, Value};
pub use render::MAX_SHOWN;
pub use write::to_text;

use crate::error::Error;

/// The largest YAML file that is read.
pub const MAX_BYTES: usize = 2 << 20;

struct Document {
    path: PathBuf,
    text: String,
}

/// Every file read for one suite. A [`Place`] points into one of them.
#[derive(Default)]
pub struct Documents(Vec<Document>);

impl Documents {
    /// Reads one file, with its aliases expanded and its `<<` keys merged.
    pub fn parse(&mut self, path: &Path, bytes: &[u8], faults: &mut Vec<Fault>) -> Option<Node> {
        let file = self.0.len();
        self.0.push(Document {
            path: path.to_owned(),
            text: text::clean(bytes),
        });
        match parse::parse(file, &self.0[file].text) {
            Ok(mut root) => {
                root.settle_keys(faults);
                Some(root)
            }
            Err(fault) => {
                faults.push(fault);
                None
            }
        }
    }

    /// The folder from which a path written at `place` starts.
    pub fn folder(&self, place: Place) -> &Path {
        self.0[place.file].path.parent().unwrap_or(Path::new(""))
    }

    /// The faults as a compiler would print them, in the order of the files.
    pub fn error(&self, faults: Vec<Fault>) -> Error {
        Error::Diagnostic(render::render(&self.0, faults))
    }
}
