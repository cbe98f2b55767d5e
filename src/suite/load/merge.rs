//! Lays each suite over the one that it extends.

use std::collections::HashMap;

use super::keys::{INPUT_KEYS, KIND_KEYS, LINES_KEYS};
use super::layers::Layer;
use crate::suite::Origin;
use crate::suite::yaml::{Fault, Node, Place, Value, suggest};

#[derive(Default)]
pub struct Merged {
    /// The suite file's keys as they stand after each layer, without `rubric` and `cases`.
    pub settings: Vec<Node>,
    pub items: Vec<Node>,
    pub cases: Vec<MergedCase>,
    /// For an item, where one of its inherited cases was last dropped or changed.
    pub weakened: HashMap<String, Place>,
}

pub struct MergedCase {
    pub node: Node,
    /// The last layer that said what the case plays, and so the rules that it was written for.
    pub layer: usize,
    pub origin: Origin,
}

/// Keys that describe one suite, and are not handed down.
const OWN_KEYS: [&str; 4] = ["name", "version", "extends", "snapshots"];

pub fn merge(layers: Vec<Layer>, faults: &mut Vec<Fault>) -> Merged {
    let mut merged = Merged::default();
    for Layer { mut root, cases } in layers {
        let rubric = root.remove("rubric").filter(|rubric| !rubric.is_null());
        merged.add_items(rubric.as_ref().map_or(&[], Node::elements), faults);
        merged.add_cases(cases, faults);
        root.remove("cases");
        merged.add_settings(root, faults);
    }
    merged
}

impl Merged {
    pub fn item_ids(&self) -> Vec<&str> {
        let ids = self.items.iter().filter_map(|item| item.get("id")?.text());
        ids.collect()
    }

    fn add_settings(&mut self, root: Node, faults: &mut Vec<Fault>) {
        let mut settings = self.settings.last().unwrap_or(&root).clone();
        // The layer of `--cases` has no suite file.
        if !root.entries().is_empty() {
            settings.place = root.place;
            for key in OWN_KEYS {
                settings.remove(key);
            }
        }
        if let (Some(old), Some(new)) = (settings.get_text("game"), root.get("game"))
            && new.text() != Some(old)
        {
            let fault = Fault::new(new.place, format!("this suite extends one for `{old}`"));
            faults.push(fault.help("remove `game`, which is inherited"));
            return self.settings.push(settings);
        }
        for (key, value) in root.entries() {
            let key = key.text().unwrap_or_default();
            match settings.get(key) {
                Some(old)
                    if matches!(old.value, Value::Map(_))
                        && (value.is_null() || value.text().is_none()) =>
                {
                    settings.set(key, overlaid(old, value));
                }
                _ => settings.set(key, value.clone()),
            }
        }
        self.settings.push(settings);
    }

    fn add_items(&mut self, items: &[Node], faults: &mut Vec<Fault>) {
        let mut names = Names::new("item", "id", self.items.iter());
        let mut dropped = Vec::new();
        for item in items {
            match names.change(item, faults) {
                Some(Change::Add) => self.items.push(overlaid(item, item)),
                Some(Change::Replace(index)) => {
                    self.items[index] = overlaid(&self.items[index], item)
                }
                Some(Change::Drop(_)) => dropped.push(item.get_text("id")),
                None => {}
            }
        }
        let stays = |node: &Node, key| !dropped.contains(&node.get_text(key));
        self.items.retain(|item| stays(item, "id"));
        self.cases.retain(|case| stays(&case.node, "item"));
    }

    fn add_cases(&mut self, cases: Vec<(Node, Origin)>, faults: &mut Vec<Fault>) {
        let layer = self.settings.len();
        let mut names = Names::new("case", "name", self.cases.iter().map(|case| &case.node));
        let mut dropped = Vec::new();
        for (node, origin) in &cases {
            let change = names.change(node, faults);
            if let Some(Change::Replace(index) | Change::Drop(index)) = change
                && let Some(item) = self.cases[index].node.get_text("item")
            {
                self.weakened.insert(item.to_owned(), node.place);
            }
            match change {
                Some(Change::Add) => self.cases.push(MergedCase {
                    node: overlaid(node, node),
                    layer,
                    origin: *origin,
                }),
                Some(Change::Replace(index)) => self.cases[index].replace(node, layer, *origin),
                Some(Change::Drop(_)) => dropped.push(node.get_text("name")),
                None => {}
            }
        }
        let is_dropped = |case: &MergedCase| dropped.contains(&case.node.get_text("name"));
        self.cases.retain(|case| !is_dropped(case));
    }
}

impl MergedCase {
    fn replace(&mut self, new: &Node, layer: usize, origin: Origin) {
        let gives = |keys: &[&str]| keys.iter().any(|key| new.get(key).is_some());
        let old_game = self.node.get("game").cloned();
        if gives(&KIND_KEYS) || gives(&LINES_KEYS) {
            for key in KIND_KEYS.into_iter().chain(LINES_KEYS) {
                self.node.remove(key);
            }
        }
        if gives(&KIND_KEYS) {
            for key in INPUT_KEYS {
                self.node.remove(key);
            }
        }
        if gives(&KIND_KEYS) || gives(&INPUT_KEYS) || gives(&["seed"]) {
            self.origin = origin;
        }
        if gives(&KIND_KEYS) {
            self.layer = layer;
        }
        self.node = overlaid(&self.node, new);
        if let (Some(old), Some(new)) = (old_game, new.get("game")) {
            let brings = |key| new.get(key).is_some() && old.get(key).is_none();
            if !brings("moves") && !brings("goal") {
                self.node.set("game", overlaid(&old, new));
            }
        }
    }
}

/// `old` with the keys of `new`, and in its place.
fn overlaid(old: &Node, new: &Node) -> Node {
    let mut node = old.clone();
    node.place = new.place;
    for (key, value) in new.entries() {
        node.put(key.clone(), value.clone());
    }
    node.remove("drop");
    node
}

enum Change {
    Add,
    Replace(usize),
    Drop(usize),
}

/// The names of inherited items or cases, and those that one layer has used so far.
struct Names {
    noun: &'static str,
    key: &'static str,
    inherited: Vec<String>,
    used: HashMap<String, Place>,
}

impl Names {
    fn new<'a>(noun: &'static str, key: &'static str, old: impl Iterator<Item = &'a Node>) -> Self {
        let name = |node: &Node| node.get_text(key).unwrap_or_default().to_owned();
        Self {
            noun,
            key,
            inherited: old.map(name).collect(),
            used: HashMap::new(),
        }
    }

    fn change(&mut self, node: &Node, faults: &mut Vec<Fault>) -> Option<Change> {
        let (noun, key) = (self.noun, self.key);
        let (name, place) = (node.get(key)?.text()?, node.get(key)?.place);
        if let Some(&first) = self.used.get(name) {
            let fault = Fault::new(place, format!("duplicate {noun} {key} `{name}`"));
            let help = format!("give each {noun} its own {key}");
            faults.push(fault.first_at(first).help(help));
            return None;
        }
        self.used.insert(name.to_owned(), place);
        let index = self.inherited.iter().position(|old| old == name);
        match (index, node.get("drop").and_then(Node::truth)) {
            (Some(index), Some(true)) => Some(Change::Drop(index)),
            (Some(index), _) => Some(Change::Replace(index)),
            (None, Some(true)) => {
                let names: Vec<_> = self.inherited.iter().map(String::as_str).collect();
                let message = format!("there is no inherited {noun} `{name}` to drop");
                faults.push(Fault::new(place, message).help(suggest(name, &names)));
                None
            }
            (None, _) => Some(Change::Add),
        }
    }
}
