//! The JSON Schema of suite files, and the descriptions in it.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema, schema_for};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::suite::load::keys::{CaseFile, SuiteFile};
use crate::suite::load::layers::ANCHOR_PREFIX;
use crate::suite::{Ruling, RulingName};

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

/// A key for each ruling, so that editors can offer and explain them.
pub(in crate::suite) fn rulings(generator: &mut SchemaGenerator) -> Schema {
    let ruling = generator.subschema_for::<Ruling>();
    let key = |(name, description)| {
        (
            name,
            json!({ "description": description, "allOf": [ruling] }),
        )
    };
    let keys: Map<_, _> = choices::<RulingName>().into_iter().map(key).collect();
    json_schema!({ "type": ["object", "null"], "properties": keys, "additionalProperties": false })
}

/// How a choice is spelt in YAML, and its doc comment.
pub fn describe<T: Serialize + JsonSchema>(choice: T) -> (String, String) {
    let word = json!(choice);
    let mut choices = choices::<T>().into_iter();
    choices.find(|(name, _)| word == *name).unwrap_or_default()
}

fn choices<T: JsonSchema>() -> Vec<(String, String)> {
    let schema = schema_for!(T);
    let choices = schema.as_value()["oneOf"].as_array().into_iter().flatten();
    let text = |choice: &Value, key| choice[key].as_str().unwrap_or_default().replace('\n', " ");
    let described = choices.map(|choice| (text(choice, "const"), text(choice, "description")));
    described.collect()
}
