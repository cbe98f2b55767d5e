//! Text -> tree.
//!
//! `serde_yaml` tells a value's shape or its spelling, never both, and tells a position only in an
//! error. So one pass builds the tree, a second reads the spelling of numbers (`1.50`, `+7`), and a
//! value is located by a pass that fails on purpose when it gets there.

use std::fmt::{self, Formatter};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Fault, Node, Place, Value, syntax};

/// Limits on a file with its aliases expanded.
const MAX_VALUES: usize = 200_000;
const MAX_TEXT_BYTES: usize = 8 << 20;
const MAX_DEPTH: usize = 32;

pub fn parse(file: usize, text: &str) -> Result<Node, Fault> {
    syntax::screen(file, text)?;
    let explain = |error| syntax::explain(file, text, &error);
    let mut documents = serde_yaml::Deserializer::from_str(text);
    let mut builder = Builder::new(file, text, None);
    let mut next = || {
        let node = builder.deserialize(documents.next()?);
        Some(node.map_err(|error| match builder.refusal.take() {
            Some((message, help)) => Fault::at_byte(file, offset(&error), message).help(help),
            None => explain(error),
        }))
    };
    let mut root = next().unwrap_or(Ok(Node::new(Value::Null(String::new()))))?;
    while let Some(further) = next().transpose()? {
        if !further.is_null() {
            let start = text.rfind("\n---").map_or(0, |newline| newline + 1);
            let fault = Fault::at_byte(file, start, "the file holds a second YAML document");
            return Err(fault.help("remove the `---`, or put what follows in a file of its own"));
        }
    }
    if let Some(document) = first_document(text).filter(|_| !root.is_null()) {
        Speller(&mut root).deserialize(document).map_err(explain)?;
    }
    Ok(root)
}

/// The byte at which a value begins. One that came through an alias is found at its anchor.
pub fn locate(place: Place, text: &str) -> usize {
    let mut builder = Builder::new(place.file, text, Some(place.node));
    let stopped = first_document(text).and_then(|document| builder.deserialize(document).err());
    stopped.as_ref().map_or(0, offset)
}

pub fn offset(error: &serde_yaml::Error) -> usize {
    error.location().map_or(0, |location| location.index())
}

fn first_document(text: &str) -> Option<serde_yaml::Deserializer<'_>> {
    serde_yaml::Deserializer::from_str(text).next()
}

struct Builder<'a> {
    source: &'a str,
    next: Place,
    stop_at: Option<usize>,
    text_bytes: usize,
    depth: usize,
    /// Why the builder gave up, and what to do about it.
    refusal: Option<(String, &'static str)>,
}

impl<'a> Builder<'a> {
    fn new(file: usize, source: &'a str, stop_at: Option<usize>) -> Self {
        Self {
            source,
            next: Place { file, node: 0 },
            stop_at,
            text_bytes: 0,
            depth: 0,
            refusal: None,
        }
    }

    fn refuse<E: de::Error>(&mut self, message: String, help: &'static str) -> E {
        self.refusal = Some((message, help));
        E::custom("refused")
    }

    fn begin<E: de::Error>(&mut self) -> Result<Place, E> {
        let place = self.next;
        self.next.node += 1;
        if self.stop_at == Some(place.node) {
            return Err(E::custom("found"));
        }
        if place.node >= MAX_VALUES || self.text_bytes > MAX_TEXT_BYTES {
            let message = format!(
                "with its aliases expanded, the file has over {MAX_VALUES} values or {} MB of text",
                MAX_TEXT_BYTES >> 20
            );
            return Err(self.refuse(message, "use fewer aliases, or split the file"));
        }
        if self.depth > MAX_DEPTH {
            let message = format!("values are nested over {MAX_DEPTH} deep");
            let help = "look for brackets left open, or an alias inside its own anchor";
            return Err(self.refuse(message, help));
        }
        Ok(place)
    }

    fn scalar<E: de::Error>(&mut self, value: Value) -> Result<Node, E> {
        let place = self.begin()?;
        Ok(Node { place, value })
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        self.depth += 1;
        let node = deserializer.deserialize_any(&mut *self);
        self.depth -= 1;
        node
    }
}

macro_rules! literals {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, _: $type) -> Result<Node, E> {
            self.scalar(Value::Literal(String::new()))
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Builder<'_> {
    type Value = Node;

    fn expecting(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str("a YAML value")
    }

    literals!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.scalar(Value::Null(String::new()))
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Node, E> {
        match syntax::misreading(self.source, text) {
            Some((message, help)) => Err(self.refuse(message.to_owned(), help)),
            None => self.visit_str(text),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.text_bytes += text.len();
        self.scalar(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let (place, mut elements) = (self.begin()?, Vec::new());
        while let Some(element) = list.next_element_seed(&mut *self)? {
            elements.push(element);
        }
        let value = Value::List(elements);
        Ok(Node { place, value })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let (place, mut entries) = (self.begin()?, Vec::new());
        while let Some(key) = map.next_key_seed(&mut *self)? {
            entries.push((key, map.next_value_seed(&mut *self)?));
        }
        let value = Value::Map(entries);
        Ok(Node { place, value })
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        let message = "`!` begins a YAML tag, and suites have none".to_owned();
        Err(self.refuse(message, syntax::QUOTE))
    }
}

/// Fills in the spelling of every value that was not read as text.
struct Speller<'a>(&'a mut Node);

impl<'de> DeserializeSeed<'de> for Speller<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match &mut self.0.value {
            Value::Null(text) | Value::Literal(text) => {
                *text = String::deserialize(deserializer)?;
                // No number is this long, and aliases could multiply it unchecked.
                const LONGEST: usize = 400;
                match text.len() {
                    ..=LONGEST => Ok(()),
                    _ => Err(de::Error::custom("a number is too long")),
                }
            }
            Value::Text(_) => IgnoredAny::deserialize(deserializer).map(drop),
            Value::List(_) | Value::Map(_) => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Speller<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str("what the first pass saw")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        if let Value::List(elements) = &mut self.0.value {
            for element in elements {
                list.next_element_seed(Speller(element))?;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        if let Value::Map(entries) = &mut self.0.value {
            for (key, value) in entries {
                map.next_entry_seed(Speller(key), Speller(value))?;
            }
        }
        Ok(())
    }
}
