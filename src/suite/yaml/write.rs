//! Tree -> text.

use serde::{Serialize, Serializer};

use super::{Node, Value};
use crate::error::{Context, Result};

/// YAML that reads back as the same tree.
pub fn to_text(node: &Node) -> Result<String> {
    serde_yaml::to_string(node).or_machine("write YAML")
}

impl Node {
    /// A number or a truth value, if it would be written out again just as it was typed.
    pub(super) fn exact_literal(&self) -> Option<serde_json::Value> {
        let Value::Literal(text) = &self.value else {
            return None;
        };
        let value: serde_json::Value = text.parse().ok()?;
        let written = value.to_string();
        (written == *text && !text.contains("e+")).then_some(value)
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (&self.value, self.exact_literal()) {
            (_, Some(literal)) => literal.serialize(serializer),
            (Value::List(elements), _) => serializer.collect_seq(elements),
            (Value::Map(entries), _) => serializer.collect_map(entries.iter().map(|(k, v)| (k, v))),
            (Value::Null(text) | Value::Literal(text) | Value::Text(text), _) => {
                serializer.serialize_str(text)
            }
        }
    }
}
