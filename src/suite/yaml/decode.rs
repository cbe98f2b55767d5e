//! Tree -> any type that derives `Deserialize`, with a place for every fault.
//!
//! The type decides what a value is: `007` is the text "007" for a `String`, and 7 for a number.

use std::borrow::Cow;
use std::fmt::{self, Formatter};
use std::marker::PhantomData;
use std::ops::Deref;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::render::MAX_SHOWN;
use super::{Fault, Node, Place, Value};

/// A value, and where it was written.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct At<T> {
    pub value: T,
    pub place: Place,
}

/// An enum with these variants is chosen by the value's shape, not by a word.
const SHAPES: [&str; 3] = ["Text", "List", "Map"];
/// The name by which [`At`] asks for a place.
const AT: &str = "$at";

/// Reports every fault that it can, by cutting each from a copy of the tree and trying again.
pub fn decode<T: DeserializeOwned>(node: &Node) -> Result<T, Vec<Fault>> {
    let mut tree = Cow::Borrowed(node);
    let (mut faults, mut damaged) = (Vec::new(), Vec::new());
    while faults.len() <= MAX_SHOWN {
        let fault = match T::deserialize(tree.as_ref()) {
            Ok(value) if faults.is_empty() => return Ok(value),
            Ok(_) => break,
            Err(fault) => fault.or_at(node.place),
        };
        let place = fault.place().unwrap_or(node.place);
        if !(fault.is_missing_key && damaged.contains(&place)) {
            faults.push(fault);
        }
        match cut(tree.to_mut(), place) {
            Some(parent) => damaged.push(parent),
            None => break,
        }
    }
    Err(faults)
}

/// Removes the entry or element at `place`, and says what held it.
fn cut(node: &mut Node, place: Place) -> Option<Place> {
    match &mut node.value {
        Value::List(elements) => match elements.iter().position(|node| node.place == place) {
            Some(index) => drop(elements.remove(index)),
            None => return elements.iter_mut().find_map(|node| cut(node, place)),
        },
        Value::Map(entries) => {
            let is_it = |(key, value): &(Node, Node)| key.place == place || value.place == place;
            match entries.iter().position(is_it) {
                Some(index) => drop(entries.remove(index)),
                None => return entries.iter_mut().find_map(|(_, node)| cut(node, place)),
            }
        }
        _ => return None,
    }
    Some(node.place)
}

impl Node {
    /// Reads `true` and `false`, however they are usually spelt.
    pub fn truth(&self) -> Option<bool> {
        match self.text()?.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    fn is_not(&self, wanted: &str, help: &str) -> Fault {
        let found = match (&self.value, self.text()) {
            (_, Some("")) => "nothing".to_owned(),
            (_, Some(text)) => format!("`{text}`"),
            (Value::List(_), _) => "a list".to_owned(),
            _ => "keys".to_owned(),
        };
        Fault::new(self.place, format!("expected {wanted}, found {found}")).help(help)
    }

    fn number<T: FromStr>(&self, wanted: &str, help: &str) -> Result<T, Fault> {
        let number = self.text().and_then(|text| text.trim().parse().ok());
        number.ok_or_else(|| self.is_not(wanted, help))
    }

    fn placed<T>(&self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|fault| fault.or_at(self.place))
    }

    fn entry_access(&self) -> impl MapAccess<'_, Error = Fault> {
        MapDeserializer::new(self.entries().iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> IntoDeserializer<'de, Fault> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! numbers {
    ($visit:ident, $wanted:literal, $help:literal: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.placed(visitor.$visit(self.number($wanted, $help)?))
        }
    )*};
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Fault;

    numbers!(visit_u64, "a whole number", "write digits alone, with no sign or unit; a list is written [1, 2]":
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    numbers!(visit_i64, "a whole number", "write digits alone":
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    numbers!(visit_f64, "a number", "write it like 5 or 2.5, with no unit":
        deserialize_f32 deserialize_f64);

    serde::forward_to_deserialize_any!(bytes byte_buf unit unit_struct tuple tuple_struct);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match (&self.value, self.exact_literal()) {
            (_, Some(literal)) => {
                let value = literal.deserialize_any(visitor);
                value.map_err(|error| Fault::new(self.place, error))
            }
            (Value::Null(_), _) => self.placed(visitor.visit_unit()),
            (Value::List(_), _) => self.deserialize_seq(visitor),
            (Value::Map(_), _) => self.deserialize_map(visitor),
            _ => self.deserialize_str(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.truth() {
            Some(truth) => self.placed(visitor.visit_bool(truth)),
            None => Err(self.is_not("`true` or `false`", "write one of the two")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let help = "text that has `: ` in it, or begins with a bracket, needs 'single quotes'";
        let text = self.text().ok_or_else(|| self.is_not("text", help))?;
        self.placed(visitor.visit_borrowed_str(text))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(match self.is_null() {
            true => visitor.visit_none(),
            false => visitor.visit_some(self),
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(SeqDeserializer::new(self.elements().iter()).deserialize_any(visitor))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value {
            Value::Map(_) | Value::Null(_) => self.placed(visitor.visit_map(self.entry_access())),
            _ => Err(self.is_not("keys", "write `key: value`, with a space after the colon")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if name == AT {
            let place = vec![self.place.file, self.place.node];
            return visitor.visit_map(MapDeserializer::new([(place, self)].into_iter()));
        }
        match (&self.value, keys.first()) {
            (Value::Map(_) | Value::Null(_), _) | (_, None) => self.deserialize_map(visitor),
            (_, Some(key)) => Err(self.is_not("keys", &format!("begin with `{key}: `"))),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.placed(visitor.visit_newtype_struct(self))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if variants.iter().all(|variant| SHAPES.contains(variant)) {
            let shape = match self.value {
                Value::Map(_) => "Map",
                Value::List(_) if variants.contains(&"List") => "List",
                _ => variants[0],
            };
            let entry = MapDeserializer::new([(shape, self)].into_iter());
            return self.placed(visitor.visit_enum(MapAccessDeserializer::new(entry)));
        }
        self.placed(match (self.text(), self.entries()) {
            (Some(word), _) => visitor.visit_enum(word.into_deserializer()),
            (_, [_]) => visitor.visit_enum(MapAccessDeserializer::new(self.entry_access())),
            _ => Err(self.is_not("one word", &super::suggest("", variants))),
        })
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(AT, &[], AtVisitor(PhantomData))
    }
}

struct AtVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for AtVisitor<T> {
    type Value = At<T>;

    fn expecting(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str("a value with its place")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<At<T>, A::Error> {
        let entry = map.next_entry()?;
        let ((file, node), value) = entry.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let place = Place { file, node };
        Ok(At { place, value })
    }
}

impl<T> At<T> {
    pub fn fault(&self, message: impl fmt::Display) -> Fault {
        Fault::new(self.place, message)
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}
