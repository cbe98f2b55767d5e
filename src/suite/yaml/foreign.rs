//! YAML that another program wrote, which needs no diagnostics.

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_yaml::from_str(text).map_err(|cause| cause.to_string())
}

/// A value of any shape, with any tag.
#[derive(Default, Deserialize)]
pub struct Loose(serde_yaml::Value);

impl Loose {
    /// The value itself if it is text, or else the text under its `key`.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.as_str().or_else(|| self.0.get(key)?.as_str())
    }
}
