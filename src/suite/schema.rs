//! The JSON Schema of suite files, and the descriptions in it.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, schema_for};
use serde::Serialize;
use serde_json::json;

use super::format::{CaseFile, SuiteFile};
use super::layers::ANCHOR_PREFIX;

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
pub enum FileKind {
    /// suite.yaml
    #[default]
    Suite,
    /// Any other YAML file of a suite, or a --cases file
    Cases,
}

pub fn schema(kind: FileKind) -> String {
    // Draft 7 is the newest that editors' YAML support reads in full.
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = match kind {
        FileKind::Suite => generator.into_root_schema_for::<SuiteFile>(),
        FileKind::Cases => generator.into_root_schema_for::<CaseFile>(),
    };
    let anchors = json!({ "description": "A place for anchors. It means nothing itself." });
    let pattern = format!("^{ANCHOR_PREFIX}");
    schema.insert("patternProperties".into(), json!({ pattern: anchors }));
    format!("{:#}\n", schema.as_value())
}

/// How a choice is spelt in YAML, and its doc comment.
pub fn describe<T: Serialize + JsonSchema>(choice: T) -> (String, String) {
    let (word, schema) = (json!(choice), schema_for!(T));
    let choices = schema.as_value()["oneOf"].as_array().into_iter().flatten();
    let mut matching = choices.filter(|choice| choice["const"] == word);
    let description = matching.find_map(|choice| choice["description"].as_str());
    (
        word.as_str().unwrap_or_default().to_owned(),
        description.unwrap_or_default().replace('\n', " "),
    )
}
