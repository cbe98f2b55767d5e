//! The tree.

use std::collections::HashMap;

use super::Fault;

/// A value in a file. Its line and column are found only if a fault is reported there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Files are numbered in the order in which they were read.
    pub(super) file: usize,
    /// Values are numbered in the order in which they begin.
    pub(super) node: usize,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub place: Place,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub enum Value {
    /// Nothing, `~` or `null`, as typed.
    Null(String),
    /// An unquoted number, `true` or `false`, as typed.
    Literal(String),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    /// A value that no file holds.
    pub fn new(value: Value) -> Self {
        let place = Place::default();
        Self { place, value }
    }

    pub fn from_text(text: &str) -> Self {
        Self::new(Value::Text(text.to_owned()))
    }

    /// A single value, exactly as it was typed.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Null(text) | Value::Literal(text) | Value::Text(text) => Some(text),
            Value::List(_) | Value::Map(_) => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null(_))
    }

    /// Wherever a list is wanted, one value stands for a list of one.
    pub fn elements(&self) -> &[Self] {
        match &self.value {
            Value::List(elements) => elements,
            Value::Null(text) if text.is_empty() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entries(&self) -> &[(Self, Self)] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let mut entries = self.entries().iter();
        entries.find_map(|(name, value)| (name.text() == Some(key)).then_some(value))
    }

    /// The single value under `key`.
    pub fn get_text(&self, key: &str) -> Option<&str> {
        self.get(key).filter(|value| !value.is_null())?.text()
    }

    /// Replaces the value under `key`, or adds it at the end.
    pub fn set(&mut self, key: &str, value: Self) {
        self.put(Self::from_text(key), value);
    }

    /// As [`Self::set`], with a key that has a place.
    pub fn put(&mut self, key: Self, value: Self) {
        if !matches!(self.value, Value::Map(_)) {
            self.value = Value::Map(Vec::new());
        }
        if let Value::Map(entries) = &mut self.value {
            match entries.iter_mut().find(|(old, _)| old.text() == key.text()) {
                Some(entry) => *entry = (key, value),
                None => entries.push((key, value)),
            }
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Value::Map(entries) = &mut self.value else {
            return None;
        };
        let mut keys = entries.iter().map(|(name, _)| name.text());
        let index = keys.position(|name| name == Some(key))?;
        Some(entries.remove(index).1)
    }

    /// Whether `place` is this value or one inside it.
    pub fn holds(&self, place: Place) -> bool {
        self.place == place
            || match &self.value {
                Value::List(elements) => elements.iter().any(|element| element.holds(place)),
                Value::Map(entries) => entries
                    .iter()
                    .any(|(k, v)| k.holds(place) || v.holds(place)),
                _ => false,
            }
    }

    /// Reports repeated keys, and applies `<<`, under which a key written in place wins.
    pub(super) fn settle_keys(&mut self, faults: &mut Vec<Fault>) {
        match &mut self.value {
            Value::List(elements) => elements
                .iter_mut()
                .for_each(|node| node.settle_keys(faults)),
            Value::Map(entries) => {
                for (_, value) in entries.iter_mut() {
                    value.settle_keys(faults);
                }
                *entries = settled(std::mem::take(entries), faults);
            }
            _ => {}
        }
    }
}

fn settled(entries: Vec<(Node, Node)>, faults: &mut Vec<Fault>) -> Vec<(Node, Node)> {
    let (merges, mut entries): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .partition(|(key, _)| key.text() == Some("<<"));
    let mut seen = HashMap::new();
    entries.retain(|(key, _)| {
        let Some(name) = key.text() else { return true };
        let first = *seen.entry(name.to_owned()).or_insert(key.place);
        if first != key.place {
            let fault = Fault::new(key.place, format!("the key `{name}` is given twice"));
            let help =
                "keep one of the two; if this begins a new entry of a list, put `- ` before it";
            faults.push(fault.first_at(first).help(help));
        }
        first == key.place
    });
    for source in merges.iter().flat_map(|(_, sources)| sources.elements()) {
        if !matches!(source.value, Value::Map(_)) {
            let fault = Fault::new(source.place, "`<<` takes keys, and this has none");
            faults.push(fault.help("write `<<: *name`, where `&name` marks a group of keys"));
        }
        for (key, value) in source.entries() {
            let name = key.text().unwrap_or_default().to_owned();
            if seen.insert(name, key.place).is_none() {
                entries.push((key.clone(), value.clone()));
            }
        }
    }
    entries
}
